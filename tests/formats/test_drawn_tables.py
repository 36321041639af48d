"""Tables in characters, as terminals and converters draw them."""

from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpucards.formats.drawn_tables import drawn_tables
from gpucards.importing.files.sources import read_bytes

CARDS = [
    ("Which command lists the jobs?", "squeue"),
    ("What is drain?", "A state with no new jobs."),
    ("What is MIG?", "A parted GPU"),
]
LAYOUTS = {
    "box": """
        ┌─────────────────┬──────────────┐
        │ Question        │ Answer       │
        ├─────────────────┼──────────────┤
        │ Which command   │ squeue       │
        │ lists the jobs? │              │
        ├─────────────────┼──────────────┤
        │ What is drain?  │ A state with │
        │                 │ no new jobs. │
        ├─────────────────┼──────────────┤
        │ What is MIG?    │ A parted GPU │
        └─────────────────┴──────────────┘
    """,
    "one rule": """
         Question        | Answer
        -----------------+--------------
         Which command   | squeue
         lists the jobs? |
         What is drain?  | A state with
                         | no new jobs.
         What is MIG?    | A parted GPU
    """,
    "dashes": """
        #  Question         Answer
        =  ===============  ============
        1  Which command    squeue
           lists the jobs?
        2  What is drain?   A state with
                            no new jobs.
        3  What is MIG?     A parted GPU
    """,
    "paragraphs": """
        --------------- ------------
        Question        Answer

        Which command   squeue
        lists the jobs?

        What is drain?  A state with
                        no new jobs.

        What is MIG?    A parted GPU
        --------------- ------------
    """,
}


def drafts(text):
    return read_bytes(dedent(text).encode(), "cards.txt").drafts


@pytest.mark.parametrize("around", ["Your cards:\n{}\nGood luck.", "# Cards\n\n```\n{}```\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_wrapped_cells_give_whole_cards(layout, around):
    found = drafts(around.format(dedent(LAYOUTS[layout])))
    assert [(one.note.stem, one.note.answer) for one in found] == CARDS
    assert [len(one.lines) for one in found] == [2, 2, 1]


def test_options_in_a_cell_keep_their_key_and_an_answer_its_pipe():
    choice, piped = drafts("""
        +-------------------+-----------+--------------+
        | Question          | Options   | Answer       |
        +===================+===========+==============+
        | Which lists jobs? | A. sinfo  | B            |
        |                   | B. squeue |              |
        +-------------------+-----------+--------------+
        | How many are on?  |           | sinfo | wc   |
        +-------------------+-----------+--------------+
    """)
    assert [option.text for option in choice.note.right_options] == ["squeue"]
    assert piped.note.answer == "sinfo | wc"


def test_a_program_s_table_stays_in_its_question():
    shown = "+-----+------+\n| GPU | Temp |\n+-----+------+\n| 0   | 91C  |\n+-----+------+"
    (one,) = drafts(f"1. What is wrong?\n{shown}\nA. It is hot\nB. It is idle\nAnswer: A")
    assert one.note.stem.endswith(shown)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from("".join(LAYOUTS.values()).splitlines()), max_size=20))
def test_any_mix_of_lines_puts_each_in_one_row_at_most(lines):
    used = [line for rows in drawn_tables(lines) for row in rows for line in row.lines]
    assert len(used) == len(set(used))
    assert all(lines[line - 1].strip() for line in used)
