import csv
import io

import pytest

from gpucards.importing.files.sources import read_bytes

ASKED = [
    ("Which command submits a script?", ["srun", "sbatch", "squeue"], 1),
    ("Which tool lists the GPUs?", ["nvidia-smi", "lsblk", "ibstat"], 0),
    ("Which daemon runs on each node?", ["slurmctld", "slurmdbd", "slurmd"], 2),
    ("Which fabric has the lowest delay?", ["Ethernet", "InfiniBand", "Wi-Fi"], 1),
    ("Which command cancels a job?", ["scancel", "sacct", "sprio"], 0),
]


def notes(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return [draft.note for draft in read_bytes(text.getvalue().encode(), "bank.csv").drafts]


def flagged(options, key, yes, no):
    return [cell for at, text in enumerate(options) for cell in (text, yes if at == key else no)]


def each_option():
    for number, (stem, options, key) in enumerate(ASKED, 1):
        for at, text in enumerate(options):
            yield number, stem, text, at, key


SHAPES = {
    "a verdict after each option": [
        ["MC", stem, *flagged(options, key, "correct", "incorrect")] for stem, options, key in ASKED
    ],
    "named flags": [
        ["question", "answer1", "is_correct1", "answer2", "is_correct2", "answer3", "is_correct3"],
        *([stem, *flagged(options, key, 1, 0)] for stem, options, key in ASKED),
    ],
    "decimal flags before their options": [
        ["question", "correct1", "answer1", "correct2", "answer2", "correct3", "answer3"],
        *([stem, *flagged(each[::-1], 2 - key, 1.0, 0.0)[::-1]] for stem, each, key in ASKED),
    ],
    "crosses under repeated headings": [
        ["Question", *["Choice", "Correct"] * 3],
        *([stem, *flagged(options, key, "x", "")] for stem, options, key in ASKED),
    ],
    "a block of flags": [
        ["Question", "A", "B", "C", "A correct", "B correct", "C correct"],
        *([stem, *options, *(at == key for at in range(3))] for stem, options, key in ASKED),
    ],
    "a row per option": [
        ["id", "question", "option", "is_correct"],
        *([number, stem, text, at == key] for number, stem, text, at, key in each_option()),
    ],
    "a row per option, under merged cells": [
        ["Question", "Options", "Answer"],
        *(
            ["", text, ""] if at else [stem, text, "ABC"[key]]
            for _, stem, text, at, key in each_option()
        ),
    ],
    "labels in the first column": [
        row
        for number, (stem, options, key) in enumerate(ASKED, 1)
        for row in ([number, stem], *zip("ABC", options, strict=True), ["Answer", "ABC"[key]])
    ],
    "names in the first column, with credit": [
        row
        for stem, options, key in ASKED
        for row in (
            ["NewQuestion", "MC"],
            ["QuestionText", stem],
            *(["Option", 100 * (at == key), text] for at, text in enumerate(options)),
        )
    ],
    "a word before the right option's label": [
        ["Question", "A", "B", "C"],
        *(
            [stem, *(f"{'CORRECT:' * (at == key)}{'ABC'[at]}. {each[at]}" for at in range(3))]
            for stem, each, key in ASKED
        ),
    ],
    "a translated copy of every column": [
        ["Question", "A", "B", "C", "Answer"] * 2,
        *(
            [stem, *options, "ABC"[key], "Laquelle ?", "un", "deux", "trois", "ABC"[key]]
            for stem, options, key in ASKED
        ),
    ],
    "lettered options in one cell, without a header": [
        [
            stem,
            "A. {} B. {} C. {}".format(*options),
            "ABC"[key],
            f"It is {options[key]}, of course.",
        ]
        for stem, options, key in ASKED
    ],
    "a back that says it is the answer": [
        ["{}<br>A. {}<br>B. {}<br>C. {}".format(stem, *options), f"Correct answer: {'ABC'[key]}"]
        for stem, options, key in ASKED
    ],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_cards(shape):
    found = [
        (note.stem, [option.text for option in note.options], note.correct, note.held)
        for note in notes(SHAPES[shape])
    ]
    assert found == [(stem, options, (key,), None) for stem, options, key in ASKED]


@pytest.mark.parametrize("heading", ["Selected", "Your answer"])
def test_a_learners_own_ticks_give_no_key(heading):
    beside = [["Question", "A", heading, "B", heading, "C", heading]]
    beside += [[stem, *flagged(options, key, "x", "")] for stem, options, key in ASKED]
    below = [["Question", "Option 1", heading]]
    below += [[stem, text, at == key] for _, stem, text, at, key in each_option()]
    assert all(note.held for note in notes(beside) + notes(below))


def test_a_flag_that_cannot_be_read_holds_its_card():
    rows = [list(row) for row in SHAPES["named flags"]]
    rows[1][2] = "maybe"
    assert [bool(note.held) for note in notes(rows)] == [True, False, False, False, False]


def test_options_that_never_hold_the_answer_are_the_wrong_ones():
    rows = [["Question", "Answer", "Option 1", "Option 2"]]
    rows += [[stem, each[key], *each[:key], *each[key + 1 :]] for stem, each, key in ASKED]
    found = notes(rows)
    assert [len(note.options) for note in found] == [3] * 5
    assert [note.right_options[0].text for note in found] == [each[key] for _, each, key in ASKED]


def test_ids_that_name_no_option_are_not_made_options():
    rows = [["Question", "Answer", "A", "B", "C"]]
    rows += [[stem, f"opt-9{len(stem)}{key}", *options] for stem, options, key in ASKED]
    assert all(note.held for note in notes(rows))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("explained", [True, False])
def test_explanations_show_where_keys_count_from(first, explained):
    rows = [["Question", "Options", "Answer", "Explanation"]]
    for stem, options, key in ASKED:
        listed = ["top", options[key], "none of them", "all of them"]
        why = f"Only {options[key]} does that." if explained else "See the manual."
        rows.append([stem, "|".join(listed), 1 + first, why])
    assert {note.correct for note in notes(rows)} == {(1,) if explained else None}


@pytest.mark.parametrize("name", ["quiz.csv", "quiz.txt"])
def test_a_comma_in_the_text_of_one_row_holds_only_its_card(name):
    text = (
        "Which command lists jobs?,sinfo,squeue,sacct,sdiag,B\n"
        "Which command submits a script?,sbatch,sprio,srun,sshare,A\n"
        "How many nodes does n[1, 2, 3] name?,1,2,3,4,C\n"
        "Which daemon runs on a node?,slurmctld,munged,slurmdbd,slurmd,D\n"
        "Which file lists the GPUs?,mpi.conf,oci.conf,gres.conf,acct.conf,C\n"
    )
    found = [draft.note for draft in read_bytes(text.encode(), name).drafts]
    assert [None if note.held else note.correct for note in found] == [(1,), (0,), None, (3,), (2,)]


def test_a_list_under_an_unknown_heading_is_never_taken_for_the_answer():
    rows = [["question", "fel", "ratt"]]
    for stem, options, key in ASKED:
        rows.append([stem, repr(options[:key] + options[key + 1 :]), options[key]])
    for note, (_, options, key) in zip(notes(rows), ASKED, strict=True):
        assert [option.text for option in note.right_options] == [options[key]]
