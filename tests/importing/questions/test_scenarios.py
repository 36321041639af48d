"""What stands above "Question:" may belong to it."""

import pytest

from tests.importing.questions.quizzes import RIGHT, each, quiz
from tests.importing.questions.reading import key, notes


@pytest.mark.parametrize(
    "top", ["## Question Set {n}\n", "**Context:**\n", "## A case\n\nScenario: ", "背景：\n"]
)
def test_a_scenario_stays_with_its_question(top):
    head = top + "The {n} racks are new.\n- It has {n} users.\n\n**Question:**\n{stem}"
    found = notes(quiz(head, tail="\nAnswer: {key}\n"), markdown=True)
    assert [key(note) for note in found] == RIGHT
    for note, scenario, stem in zip(found, each("The {n} racks"), each("{stem}"), strict=True):
        assert note.stem.startswith(scenario)
        assert note.stem.endswith(stem)


def test_notes_without_a_caption_are_no_scenario():
    found = notes(quiz("It is {text} that does it.\n\nQuestion: {stem}", tail="Answer: {key}\n"))
    assert [note.stem for note in found] == each("{stem}")
