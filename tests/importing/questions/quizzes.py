"""One small quiz, written in any layout."""

from tests.importing.questions.reading import key, notes, options

BANK = [
    ("Which command lists jobs?", ["sinfo", "squeue", "sacct"], 1),
    ("Which command lists nodes?", ["sinfo", "sprio", "sshare"], 0),
    ("Which command ends a job?", ["salloc", "sattach", "scancel"], 2),
    ("Which command shows GPUs?", ["lsblk", "nvidia-smi", "ibstat"], 1),
]
RIGHT = list("BACB")
HELD = [None] * 4


def each(form):
    return [
        form.format(n=n, stem=stem, key="ABC"[right], place=right + 1, text=texts[right])
        for n, (stem, texts, right) in enumerate(BANK, 1)
    ]


def quiz(head="{n}. {stem}", right="{L}. {t}", other="{L}. {t}", tail="", end=()):
    parts = []
    for top, below, (_, texts, place) in zip(each(head), each(tail), BANK, strict=True):
        forms = [right if at == place else other for at in range(3)]
        lines = [form.format(L=L, t=t) for form, L, t in zip(forms, "ABC", texts, strict=True)]
        parts.append("\n".join([top, *lines, below]))
    return "\n".join([*parts, *end])


def assert_whole(text, **how):
    found = [(options(note), key(note)) for note in notes(text, **how)]
    assert found == [(texts, "ABC"[right]) for _, texts, right in BANK]
