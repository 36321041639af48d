"""Pages that show an attempt at a quiz: their verdicts, and the picks that are no keys."""

import pytest

from tests.importing.questions.quizzes import HELD, RIGHT, assert_whole, quiz
from tests.importing.questions.reading import keys, notes, options

BARE = {"right": "{t}", "other": "{t}"}
FAILED = "Question {n}\n0 / 1 point\n{stem}"


@pytest.mark.parametrize("labels", [{}, BARE])
@pytest.mark.parametrize(
    "tail", ["Correct\nWell done", "Correct\nCorrect! It does.\nSee the video", "(Correct)"]
)
def test_a_verdict_that_closes_every_question_names_no_option(labels, tail):
    assert keys(quiz("Question {n}\n{stem}\n1 / 1 point", tail=tail, **labels)) == HELD


@pytest.mark.parametrize("label", ["{L}. ", ""])
@pytest.mark.parametrize("form", ["{}{{t}}\nCorrect answer", "{}{{t}}   Correct answer"])
def test_a_verdict_may_follow_its_option(label, form):
    assert_whole(quiz(right=form.format(label), other=label + "{t}"))


@pytest.mark.parametrize("mark", [" (Correct)", "\n(Correct)", " (*)"])
def test_a_failed_attempt_may_show_the_key(mark):
    assert keys(quiz(FAILED, right="{L}. {t}" + mark)) == RIGHT


@pytest.mark.parametrize(
    ("right", "other"), [("{L}. {t}", "{L}. {t} Incorrect"), ("{L}. {t}right", "{L}. {t}wrong")]
)
def test_the_text_of_an_icon_is_no_part_of_its_option(right, other):
    assert_whole(quiz(right=right, other=other, tail="The correct answer is: {text}"))


def test_an_option_may_be_a_verdict():
    asked = "Is the script sound?\nA. Correct\nB. It lacks a partition\nAnswer: B\n\n"
    assert {options(note)[0] for note in notes(asked * 3)} == {"Correct"}


@pytest.mark.parametrize("labels", [{}, BARE])
@pytest.mark.parametrize(
    ("front", "head", "tail"),
    [
        ("", FAILED, "{key}"),
        ("", FAILED, "Answer: {key}"),
        ("", "Question {n}\nAnswer saved\n{stem}", "{text}"),
        ("", "{n}. {stem}", "Your answer\n{text}"),
        ("", "{n}. {stem}", "Answer: {key}\nPoints: 0/1"),
        ("Your score: 1/4\n\n", "{n}. {stem}", "{text}"),
        ("My attempt\n\n", "{n}. {stem}", "{key}"),
    ],
)
def test_an_answer_on_the_page_of_an_attempt_may_be_the_pick(labels, front, head, tail):
    assert keys(front + quiz(head, tail=tail + "\n", **labels)) == HELD


def test_an_explained_answer_under_a_failed_attempt_is_the_key():
    assert keys(quiz(FAILED, tail="Answer: {key}\nExplanation: It does so.")) == RIGHT


def test_feedback_among_options_without_labels_is_never_drilled():
    text = quiz(right="{t}\nCorrect. It does.", other="{t}\nIncorrect. No.", tail="Answer: {key}")
    assert all(note.held or len(note.options) == 3 for note in notes(text))


@pytest.mark.parametrize("mark", ["{L}. {t} ✓", "**{L}. {t}**"])
@pytest.mark.parametrize(
    ("front", "end", "expected"),
    [
        ("Grade: 50%", "", HELD),
        ("Results\n\n2 of 4 correct", "", HELD),
        ("Review your attempt", "", HELD),
        ("Your answers are shown in red.", "", HELD),
        ("Drill", "Your score: 2/4", HELD),
        ("Grade: 100%", "", RIGHT),
        ("In PDF format, with answers marked: https://shop.example/?me", "", RIGHT),
        ("Drill", "Score 75% or more to pass.", RIGHT),
    ],
)
def test_marks_may_be_picks_if_the_page_tells_of_mistakes(mark, front, end, expected):
    assert keys(f"{front}\n\n" + quiz(right=mark, end=[end]), markdown=True) == expected


def test_the_reply_to_a_pick_gives_the_key_and_the_pick_does_not():
    assert keys(quiz(tail="You said:\nA\nBot said:\nThanks. The answer is {key}.\n")) == RIGHT
    assert keys(quiz(tail="You said:\n{key}\nBot said:\nCorrect! Well done.\n")) == RIGHT
    assert keys(quiz(tail="You said:\nI am sure. The answer is {key}.\n")) == HELD


def test_a_page_may_explain_between_its_verdict_and_its_answer():
    tail = "Correct\nSee {text}.\nThe guide says so.\nHence, the answer is option {place}.\n"
    assert keys(quiz(tail=tail)) == RIGHT


@pytest.mark.parametrize(
    "tail", ["Try again", "(I got this wrong)", "❌", "Actually it is srun.", "Incorrect"]
)
@pytest.mark.parametrize("label", ["- ", ""])
def test_a_mark_that_the_next_line_takes_back_is_no_key(tail, label):
    failed = "5. Which starts a step?\n" + "".join(
        f"{label}{text}\n" for text in ("**sinfo**", "srun", "sprio")
    )
    text = quiz(right=label + "**{t}**", other=label + "{t}", end=[failed + "\n" + tail])
    assert keys(text, markdown=True) == [*RIGHT, None]


@pytest.mark.parametrize("answer", ["A Guess", "A TODO check", "A Oops it was srun"])
def test_a_word_or_two_after_a_letter_may_take_it_back(answer):
    failed = f"5. Which starts a step?\nA. sinfo\nB. srun\nAnswer: {answer}"
    assert keys(quiz(tail="Answer: {key}\n", end=[failed])) == [*RIGHT, None]


def test_a_cheer_between_two_options_may_be_for_either():
    asked = "Question {}\nWhich lists jobs?\nA. sinfo\nCorrect!\nB. squeue\nC. sacct\n\n"
    assert keys("".join(map(asked.format, "123"))) == [None] * 3


def test_the_end_of_a_bold_chinese_cue_parts_it_from_the_answer():
    text = "1. 哪个命令提交作业？\nA. sinfo\nB. sbatch\nC. sacct\n**正确答案**sbatch\n"
    assert keys(text, markdown=True) == ["B"]


def test_what_was_typed_into_a_blank_is_the_answer_if_it_was_right():
    text = (
        "Question 1\nCorrect\nThe command __ lists jobs.\n\nYour answer is correct\nsqueue\n\n"
        "Explanation\nIt shows the queue.\n\n"
        "Question 2\nIncorrect\nThe command __ lists nodes.\n\nYour answer is incorrect\nsprio\n"
        "Correct answer\nsinfo\n\nExplanation\nIt shows partitions."
    )
    assert [(note.answer, note.held) for note in notes(text)] == [("squeue", None), ("sinfo", None)]


def test_a_verdict_that_closes_each_question_is_not_on_its_last_option():
    head = "Pregunta {n}\nSe puntúa 1,00 sobre 1,00\n{stem}"
    text = quiz(head, right="{L}. {t} ✓", tail="\nRespuesta correcta")
    text = text.replace("\nPregunta 3", "\nCurso de Slurm, segunda hoja\nPregunta 3")
    text += "\nPregunta 5\nIncorrecta\n¿Cuál?\nA. uno ✗\nB. dos\nC. tres\nRespuesta incorrecta."
    found = keys(text)
    assert found[0] == "B"
    assert all(got in (None, right) for got, right in zip(found, "BACB?", strict=True))
