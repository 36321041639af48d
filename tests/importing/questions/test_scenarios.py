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


def test_a_heading_within_a_numbered_question_keeps_its_scenario():
    choice = "A. idle\nB. drain\n\nAnswer: B\n\n"
    text = "".join(f"## {n}. What is state {n}?\n{choice}" for n in (1, 2, 3))
    text += f"## 4. A node has failed its check.\n### It takes no jobs.\n\n## It is ____\n{choice}"
    last = notes(text, markdown=True)[-1]
    assert last.stem.split()[:2] + last.stem.split()[-3:] == ["A", "node", "It", "is", "____"]
