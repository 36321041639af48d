"""An output or a case that several questions share."""

import pytest

from tests.importing.questions.reading import key, notes

PASSAGE = "gpu01 is drained, and gpu02 is idle."


def quiz(caption):
    asked = [f"{n}. Which is node {n}?\nA. gpu01\nB. gpu02\nAnswer: B\n" for n in range(1, 5)]
    return notes("\n".join([asked[0], caption, PASSAGE, "", *asked[1:]]))


@pytest.mark.parametrize(
    "caption",
    [
        "Use the following output to answer the next two questions.",
        "Information for questions 2-3",
        "Questions 2 and 3 refer to the following case:",
    ],
)
def test_each_of_its_questions_shows_the_passage(caption):
    found = quiz(caption)
    assert [note.stem for note in found] == [
        f"{PASSAGE}\n\n" * (n in (2, 3)) + f"Which is node {n}?" for n in range(1, 5)
    ]
    assert [(key(note), note.explanation) for note in found] == [("B", "")] * 4


@pytest.mark.parametrize(
    "caption", ["Nodes (Questions 2-3)", "Take a minute to answer questions 2-3."]
)
def test_a_section_s_title_or_instruction_shares_nothing(caption):
    assert [PASSAGE in note.stem for note in quiz(caption)] == [False] * 4
