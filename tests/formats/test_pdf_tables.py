"""Ruled tables in a PDF, drawn as word processors and browsers draw them."""

from itertools import accumulate, pairwise

import pytest

from gpucards.formats.pdf.document import read_pdf
from gpucards.importing.files.sources import read_bytes
from tests.formats.made_files import pdf, picture_at, text_at

HEADER = ["*Question", "*Answer"]
PAIRS = [
    ["Which command lists the jobs\nin the queue?", "squeue"],
    ["What does a drained node do?", "It finishes the jobs that it has\nand takes no new ones."],
    ["Which daemon runs on a node?", "slurmd"],
]
STYLES = {
    "no rules": "",
    "rules between rows": "{x} {y} m {r} {y} l S\n",
    "stroked cells": "{x} {y} {w} {h} re S\n",
    "lines": "{x} {y} m {r} {y} l S {x} {t} m {r} {t} l S {x} {y} m {x} {t} l S"
    " {r} {y} m {r} {t} l S\n",
    "thin bars": "{x} {y} {w} 0.5 re f {x} {t} {w} 0.5 re f {x} {y} 0.5 {h} re f"
    " {r} {y} 0.5 {h} re f\n",
}


def table(rows, widths=(165, 165), top=700, style="lines"):
    """A cell that opens with a star is bold."""
    drawn = ""
    for row in rows:
        height = 14 * max(cell.count("\n") + 1 for cell in row) + 6
        for cell, (x, right) in zip(row, pairwise(accumulate(widths, initial=60)), strict=True):
            drawn += STYLES[style].format(
                x=x, y=top - height, w=right - x, h=height, r=right, t=top
            )
            for at, line in enumerate(cell.split("\n"), 1):
                font = "Bold" if line.startswith("*") else "Plain"
                drawn += text_at(top - 14 * at, line.lstrip("*"), font, x + 4)
        top -= height
    return drawn


def notes(*pages):
    return [draft.note for draft in read_bytes(pdf(*pages), "cards.pdf").drafts]


def sides(*pages):
    return [[note.stem, note.answer] for note in notes(*pages) if not note.held]


def unwrapped(rows):
    return [[cell.replace("\n", " ") for cell in row] for row in rows]


@pytest.mark.parametrize("style", STYLES)
def test_each_row_under_question_and_answer_is_a_card(style):
    assert sides(table([HEADER, *PAIRS], style=style)) == unwrapped(PAIRS)


@pytest.mark.parametrize("style", ["lines", "no rules"])
@pytest.mark.parametrize("again", [[], [HEADER]])
def test_a_table_goes_on_over_the_page_with_or_without_its_header(again, style):
    first = table([HEADER, *PAIRS[:2]], top=200, style=style)
    assert sides(first, table([*again, PAIRS[2]], top=780, style=style)) == unwrapped(PAIRS)


def test_text_after_a_table_without_rules_is_no_row_of_it():
    after = (
        text_at(590, "Sources", x=64) + text_at(30, "Handbook", x=64) + text_at(30, "p. 7", x=300)
    )
    assert sides(table([HEADER, *PAIRS], style="no rules") + after) == unwrapped(PAIRS)


def test_a_row_is_read_where_the_page_cuts_off_its_last_rule():
    drawn = table([HEADER, *PAIRS], style="no rules")
    uprights = "".join(f"{x} 592 m {x} 700 l S\n" for x in (60, 225, 390))
    levels = "".join(f"60 {y} m 390 {y} l S\n" for y in (700, 680, 646, 612))
    assert sides(drawn + uprights + levels) == unwrapped(PAIRS)


@pytest.mark.parametrize(
    ("above", "below"),
    [
        (["What does a drained node do?", "It finishes the jobs that it has"], ["", "and rests."]),
        (
            ["What does a drained node do", "It finishes the jobs that it has"],
            ["now?", "and rests."],
        ),
    ],
)
def test_a_row_that_the_page_cuts_is_whole(above, below):
    pages = table([HEADER, PAIRS[0], above], top=200), table([below, PAIRS[2]], top=780)
    assert sides(*pages)[1] == [f"{a} {b}".strip() for a, b in zip(above, below, strict=True)]


def test_a_question_without_an_answer_at_the_top_of_a_page_is_its_own():
    pages = table([HEADER, *PAIRS], top=200), table([["What is MIG?", ""]], top=780)
    assert sides(*pages) == unwrapped(PAIRS)


def test_options_in_columns_keep_their_key():
    header = ["Question", "Option A", "Option B", "Option C", "Answer"]
    rows = [
        ["Which command\nlists the jobs?", "sinfo", "squeue", "sacct", "B"],
        ["Which command\nends a job?", "sbatch", "srun", "scancel", "C"],
    ]
    found = notes(table([header, *rows], widths=(100, 70, 70, 70, 60)))
    assert [note.options[note.correct[0]].text for note in found] == ["squeue", "scancel"]


def test_a_bold_option_in_a_cell_is_the_key():
    rows = [["1.", "Which command lists jobs?"], ["a.", "sinfo"], ["b.", "*squeue"], ["c.", "srun"]]
    (note,) = notes(table(rows, widths=(30, 300)))
    assert (note.correct, note.held) == ((1,), None)


def test_a_table_in_an_answer_keeps_its_columns():
    states = table(
        [["*State", "*Meaning"], ["idle", "Free <b>"], ["drain", "No new jobs"]], top=660
    )
    (note,) = notes(text_at(700, "Q: What are the states?") + text_at(680, "A: Two:") + states)
    assert note.answer.endswith("State | Meaning\nidle | Free <b>\ndrain | No new jobs")


def test_a_frame_around_two_columns_of_text_is_no_table():
    frame = "".join(STYLES["lines"].format(x=x, r=x + 240, y=40, t=760) for x in (60, 300))
    columns = text_at(700, "Left one") + text_at(686, "Left two") + text_at(700, "Right", x=320)
    assert read_pdf(pdf(frame + columns)).shown == ("Left one", "Left two", "Right")


def test_a_picture_in_a_table_stays_beside_its_text():
    rows = [["Which board is this?\n\n\n\n\n", "HGX"], ["Next", "row"]]
    lines = [
        line
        for line in read_pdf(pdf(table(rows) + picture_at(620))).lines
        if line.text or line.media
    ]
    assert [bool(line.media) for line in lines][-2:] == [True, False]
