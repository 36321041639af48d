import pytest

from tests.importing.questions.quizzes import quiz
from tests.importing.questions.reading import notes

STEMS = ["Which tool lists GPUs?", "A node fails. What now?", "MIG splits a GPU into:", "Why?"]


def stems(layout):
    text = "".join(
        layout.format(n=n, q=stem, level=["Easy", "Hard"][n % 2])
        + "\nA. one\nB. two\nAnswer: A\n\n"
        for n, stem in enumerate(STEMS, 1)
    )
    return [note.stem for note in notes(text, markdown=True)]


@pytest.mark.parametrize(
    "layout",
    [
        "question: {q}",
        "## {n}. **Question {n}**: {q}",
        "Q{n}. {n}. {q}",
        "3.{n} {q}",
        "{n}º) {q}",
        "✅ {n}. {q}",
        "- {q}",
        "**Q{n} (D{n}) ★.** {q}",
        "{n}. [{level}] {q}",
        "{n}. {q} *({level})*",
        "{n}. {q} (2 marks)",
        "{n}. {q} ⭐⭐",
        "### Q{n} — Part {n} of the rack\n\n{q}",
        "Question {n}\n**Kind:** {level}\n\n{q}",
        "{n}. {q}\n\nRead every option before you reply.",
    ],
)
def test_what_most_stems_have_around_them_is_left_out(layout):
    assert stems(layout) == STEMS


@pytest.mark.parametrize(
    "wording", ["{q} (Choose one.)", "Input: x = {n}\n{q}", "{q}\nThe rack has {n} nodes in it."]
)
def test_what_the_learner_needs_stays(wording):
    assert stems("Question {n}\n" + wording) == [
        wording.format(n=n, q=stem) for n, stem in enumerate(STEMS, 1)
    ]


def test_a_bold_stem_that_wraps_keeps_its_first_line():
    text = quiz(head="**{n}. On cluster number {n}**\n**{stem}**", tail="Answer: {key}\n")
    assert all(note.stem.startswith("On cluster") for note in notes(text, markdown=True))


def test_a_title_stays_where_the_wording_needs_it():
    wordings = [f"Part {n} of the cluster is a switch." for n in range(4)] + ["Kind (MC):"]
    text = "".join(
        f"## {n}. Topic number {n}\n\n{one}\n\nA. This\nB. That\n\nAnswer: B\n\n"
        for n, one in enumerate(wordings, 1)
    )
    assert ["Topic" in one.stem for one in notes(text, markdown=True)] == [False] * 4 + [True]
