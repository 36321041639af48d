"""Long questions as a PDF viewer copies them: wrapped at one width, without empty lines."""

import textwrap

import pytest

from tests.importing.questions.reading import found, key, notes, options

STORY = (
    "A team runs its training jobs on a shared cluster, and some of them wait for hours although"
    " several nodes stand idle. The administrator has checked the limits of each account and found"
    " nothing unusual in any of them."
)
OPTIONS = [
    "The {} idle nodes have been put into a reservation that belongs to the Platform Team",
    "The partition of case {} admits only jobs that were handed in by someone more than 2 days ago",
    "Nothing is wrong in case {}",
]
BANK = [
    (f"{STORY} What explains case {n}?", [one.format(n) for one in OPTIONS], n % 3)
    for n in range(1, 6)
]
EXPECTED = [(stem, texts, "ABC"[right]) for stem, texts, right in BANK]
REMARK = (
    "{}. The scheduler weighs this for every job that waits in the queue of the Slurm Controller."
)


def written(option, right, remark=""):
    paragraphs = []
    for n, (stem, texts, place) in enumerate(BANK, 1):
        paragraphs.append(f"{n}. {stem}")
        for at, text in enumerate(texts):
            paragraphs.append((right if at == place else option).format(L="ABC"[at], t=text))
            paragraphs += [remark.format("Correct" if at == place else "Incorrect")] * bool(remark)
    return "\n".join(textwrap.fill(one, 82) for one in paragraphs)


def read(text):
    return [(note.stem, options(note), key(note)) for note in notes(text)]


@pytest.mark.parametrize(
    ("option", "right"),
    [
        ("{L}. {t}", "{L}. ✅ {t}"),
        ("• {t}", "• {t} ✓"),
        ("• {t}", "• ✅ {t}"),
        ("{L}) {t}", "{L}) {t} *"),
    ],
)
def test_wrapping_loses_no_option_and_no_mark(option, right):
    assert read(written(option, right)) == EXPECTED


@pytest.mark.parametrize("option", ["{L}. {t}", "• {t}"])
def test_the_remark_under_each_option_stays_out_of_it(option):
    assert read(written(option, option, f"• {REMARK}")) == EXPECTED


def test_every_wrapped_line_belongs_to_its_card():
    text = written("• {t}", "• {t} ✓")
    used = {line for draft in found(text).drafts for line in draft.lines}
    assert used == set(range(1, text.count("\n") + 2))


def test_a_date_that_ends_a_wrapped_option_is_no_comment():
    long = "A. It lists the files that were last changed more\nthan 2 weeks ago"
    (note,) = notes(f"1. What does it list?\n{long}\nB. Nothing\nAnswer: B")
    assert (options(note)[0], key(note)) == (long[3:].replace("\n", " "), "B")


def test_a_mark_may_open_an_option_of_several_lines():
    (note,) = notes("1. What then?\nA. Wait.\nB. ✅ Drain the node.\nThen reboot it.\nC. Leave.")
    assert (options(note)[1], key(note)) == ("Drain the node.\nThen reboot it.", "B")


def test_options_that_could_not_be_told_from_their_remarks_are_no_answer():
    text = "Q: Which lists jobs?\nAnswer:\nsinfo\nIncorrect. Nodes.\nsqueue\nCorrect. Jobs."
    assert [bool(note.held or note.options) for note in notes(text)] == [True]


def test_an_empty_line_within_a_wrapped_item_loses_no_later_one():
    long = "• Put the idle nodes back into service, for that is what\n\nthe jobs wait for"
    (note,) = notes(f"1. What then?\n• Wait ✓\n{long}\n• Leave")
    assert (len(note.options), key(note)) == (3, "A")


def test_a_list_that_goes_on_under_a_stray_line_is_held():
    (note,) = notes("1. What then?\n• Wait ✓\n• Reboot\nCluster Handbook\n• Leave")
    assert note.held or "Leave" in options(note)


def test_where_every_break_is_a_wrap_a_capital_or_a_full_stop_ends_no_option():
    long = (
        "Let the scheduler place the job on whichever node has enough of the"
        " GPUs that it asks for, and then wait until that node is idle again."
        " Slurm then starts it and writes the time of its start into the log"
        " of the controller"
    )
    paragraphs = []
    for n in range(1, 7):
        paragraphs += [f"{n}. What is step {n}?", f"{long} (Correct)", "Reboot", "Leave"]
    text = "\n\n".join(textwrap.fill(one, 68) for one in paragraphs)
    assert [(options(note), key(note)) for note in notes(text)] == [
        ([long, "Reboot", "Leave"], "A")
    ] * 6


def test_a_date_that_ends_the_last_option_is_no_comment():
    long = "B. It lists the files that were last changed more\nthan 2 weeks ago"
    (note,) = notes(f"1. What does it list?\nA. Nothing\n{long}\nAnswer: B")
    assert (options(note)[1], key(note)) == (long[3:].replace("\n", " "), "B")


def test_a_wrapped_last_word_that_is_also_an_option_is_no_key_above_an_answer_line():
    note = notes(
        "1. What then?\nA. reboot\nB. drain the node, wait a little and then\nreboot\nAnswer: B"
    )[0]
    assert (options(note)[1], key(note)) == ("drain the node, wait a little and then reboot", "B")
