import json

import pytest

from gpucards.domain.drafts import ColumnRole
from gpucards.importing.files.sources import ReadOptions, read_bytes

ASKED = [
    ("Which command submits a script?", ["srun", "sbatch", "squeue"], "B"),
    ("Which tool lists the GPUs?", ["nvidia-smi", "lsblk", "ibstat"], "A"),
    ("Which daemon runs on each node?", ["slurmctld", "slurmdbd", "slurmd"], "C"),
    ("Which command cancels a job?", ["scancel", "sacct", "sprio"], "A"),
]
KEYS = [(1,), (0,), (2,), (0,)]
NONE = [None] * 4


def keys(text, name, **options):
    drafts = read_bytes(text.encode(), name, ReadOptions(**options)).drafts
    return [None if draft.note.held else draft.note.correct for draft in drafts]


def as_table(heading, **more):
    rows = [["Question", "A", "B", "C", heading, *more]]
    rows += [[stem, *options, key, *more.values()] for stem, options, key in ASKED]
    return "\n".join(map(",".join, rows)), "bank.csv"


def as_json(heading, **more):
    bank = [{"question": stem, "options": each, heading: key} | more for stem, each, key in ASKED]
    return json.dumps(bank), "bank.json"


def as_page(option, after=""):
    def item(letter, text, key):
        return (option if letter == key else "<li>{}</li>").format(f"{letter}. {text}")

    questions = (
        f"<p>{number}. {stem}</p><ul>{''.join(map(item, 'ABC', each, key * 3))}</ul>"
        + after.format(key)
        for number, (stem, each, key) in enumerate(ASKED, 1)
    )
    return f"<html><body>{''.join(questions)}</body></html>", "page.html"


@pytest.mark.parametrize("saved", [as_table, as_json])
@pytest.mark.parametrize(
    ("heading", "more", "expected"),
    [
        ("answer", {}, KEYS),
        ("stated_answer", {"result": "correct"}, KEYS),
        ("version", {}, NONE),
        ("response", {}, NONE),
        ("answer", {"result": "Wrong"}, NONE),
        ("answer", {"correct": "no"}, NONE),
        ("answer", {"ground_truth": "A"}, [None, (0,), None, (0,)]),
    ],
)
def test_letters_are_a_key_only_if_named_so_and_not_denied(saved, heading, more, expected):
    assert keys(*saved(heading, **more)) == expected


def test_a_data_sets_label_must_agree_with_the_answer():
    assert keys(*as_json("answer", label="A")) == NONE[:1] + KEYS[1:2] + NONE[:1] + KEYS[3:]
    assert keys(*as_json("answer", label="Scheduling")) == KEYS


def test_explanations_outweigh_a_zero_that_stands_for_no_key():
    bank = [
        {"question": stem, "options": [*each, "top"], "answer": at + 1, "why": f"{each[at]} does."}
        for (stem, each, _), (at,) in zip(ASKED, KEYS, strict=True)
    ]
    bank.append({"question": "Which lists nodes?", "options": ["sinfo", "top"], "answer": 0})
    assert keys(json.dumps(bank), "bank.json") == [*KEYS, None]


def test_the_user_can_confirm_a_column_as_the_answer():
    roles = (ColumnRole.QUESTION, *[ColumnRole.OPTION] * 3, ColumnRole.ANSWER)
    assert keys(*as_table("version"), column_roles=roles) == KEYS


def test_false_beside_its_letter_is_no_denial():
    text = "Question,A,B,Answer,Correct answer\nSlurm needs no controller.,True,False,False,B\n"
    assert keys(text, "bank.csv") == [(1,)]


def test_a_key_follows_the_labels_of_shuffled_options():
    bank = [{"question": "Which lists jobs?", "options": ["B. squeue", "A. sinfo"], "answer": "B"}]
    assert keys(json.dumps(bank), "bank.json") == [(0,)]


@pytest.mark.parametrize(
    ("option", "after", "expected"),
    [
        ("<li><b>{}</b></li>", "", KEYS),
        ("<li class='selected correct'><b>{}</b></li>", "", KEYS),
        ("<li><s><b>{}</b></s></li>", "", NONE),
        ("<li class='wrong'><b>{}</b></li>", "", NONE),
        ("<li style='background:yellow;text-decoration:line-through'>{}</li>", "", NONE),
        ("<li style='color:red'><b>{}</b></li>", "<p style='color:green'>Next</p>", NONE),
        ("<li>{}</li>", "<div><p>Answer: {}</p></div>", KEYS),
        ("<li>{}</li>", "<div class='comment'><p>Answer: {}</p></div>", NONE),
    ],
)
def test_a_pages_picks_and_comments_give_no_key(option, after, expected):
    assert keys(*as_page(option, after)) == expected


def test_a_doubtful_column_stays_doubtful_with_a_row_per_option():
    rows = [f"{stem},{option},{key}" for stem, each, key in ASKED for option in each]
    assert keys("\n".join(["Question,Options,Answer", *rows]), "bank.csv") == KEYS
    assert keys("\n".join(["Question,Options,Response", *rows]), "bank.csv") == NONE


@pytest.mark.parametrize("flag", ["status", "state", "value"])
def test_a_bare_flag_only_suggests_the_key_and_yields_to_a_stated_one(flag):
    options = [{"text": text, flag: text == "sinfo"} for text in ("sinfo", "squeue", "sacct")]
    entry = {"question": "Which lists jobs?", "options": options}
    bank = json.dumps([entry, entry | {"answer": "B"}])
    flagged, stated = (draft.note for draft in read_bytes(bank.encode(), "bank.json").drafts)
    assert flagged.held
    assert (flagged.correct, stated.correct, stated.held) == ((0,), (1,), None)


def test_red_in_a_list_of_mistakes_is_no_key():
    page, name = as_page("<li style='color:red'>{}</li>")
    assert keys(page, name) == KEYS
    assert keys(page.replace("<body>", "<body><h1>What I got wrong</h1>"), name) == NONE


def test_many_zeros_outweigh_explanations_that_speak_of_other_options():
    bank = [
        {"question": stem, "options": [*each, "top"], "answer": 3, "why": f"{each[2]} does."}
        for stem, each, _ in ASKED
    ]
    bank += [{"question": stem, "options": each, "answer": 0} for stem, each, _ in ASKED]
    assert keys(json.dumps(bank), "bank.json") == [(3,)] * 4 + [(0,)] * 4


def test_elements_that_a_scraper_printed_as_a_list_are_read_as_html():
    elements = (
        f"<p>{stem}<br/>\nA. {a}<br/>\nB. {b}<br/>\nC. {c}<br/>\nAns: {key}</p>"
        for stem, (a, b, c), key in ASKED
    )
    drafts = read_bytes(f"[{', '.join(elements)}]".encode(), "scraped.txt").drafts
    found = [(one.note.stem, one.note.correct, one.note.explanation) for one in drafts]
    assert found == [(stem, key, "") for (stem, _, _), key in zip(ASKED, KEYS, strict=True)]
