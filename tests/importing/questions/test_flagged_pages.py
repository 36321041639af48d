"""A page with "Correct answer" above the right option, and one question that is hard to cut."""

import pytest

from tests.importing.questions.quizzes import quiz
from tests.importing.questions.reading import found, key, notes, options

STEPS = ["Drain the node", "Reset the GPU", "Update the driver"]
YAML = ["limits:\n  gpu: 1", "requests:\n  gpu: 1", "spec:\n  - gpu"]
SCRIPTS = ["#SBATCH -N 2\n#SBATCH -G 8", "#SBATCH -n 2\n#SBATCH -G 8", "#SBATCH -N 8\n#SBATCH -G 2"]


def last_card(stem, texts, place, is_explained):
    note = "\nExplanation\nThe manual is clear on {t!r}." * is_explained
    right, other, tail = (
        "Correct answer\n{t}" + note,
        "{t}" + note,
        "Overall explanation\nSo it is.",
    )
    lines = [(right if at == place else other).format(t=text) for at, text in enumerate(texts)]
    text = quiz("Question {n}\n{stem}", right, other, tail, ["Question 5", stem, *lines, tail])
    *usual, last = notes(text)
    assert [key(one) for one in usual] == list("BACB")
    return last


@pytest.mark.parametrize("is_explained", [False, True])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    "stem",
    [
        "A pod shows:\nStatus: Pending\nReason: Unschedulable\nWhat should be done?",
        "Consider this:\nI. The link is down.\nII. The GPU is hot.\nIII. It hangs.\nWhat helps?",
        "What should be done, given these needs?\n- Low latency\n- No downtime",
        "What should be done?\nNOTE: Each correct selection is worth one point.",
    ],
)
def test_lists_and_cues_stay_in_the_stem(stem, place, is_explained):
    note = last_card(stem, STEPS, place, is_explained)
    assert (note.stem.split(), options(note), key(note)) == (stem.split(), STEPS, "ABC"[place])


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(("texts", "is_explained"), [(YAML, False), (YAML, True), (SCRIPTS, True)])
def test_an_option_may_have_several_lines(texts, is_explained, place):
    note = last_card("Which asks for the GPUs?", texts, place, is_explained)
    assert (options(note), key(note)) == (texts, "ABC"[place])


@pytest.mark.parametrize("place", range(3))
def test_it_is_held_where_nothing_shows_which_lines_belong_together(place):
    assert "unclear where each begins" in last_card("Which is it?", SCRIPTS, place, False).held


@pytest.mark.parametrize("place", range(3))
def test_a_question_pasted_alone_may_have_numbers_for_options(place):
    lines = ["2", "4", "7"]
    lines.insert(place, "Correct answer")
    (note,) = notes(
        "\n".join(["Question 8", "How many fit?", *lines, "Overall explanation", "So."])
    )
    assert (options(note), key(note)) == (["2", "4", "7"], "ABC"[place])


def test_options_that_cannot_be_told_apart_are_no_open_answer():
    (note,) = notes("Question 8\nWhich language is it?\nC\nCorrect answer\nC++\nC#\nF#")
    assert "no options could be told apart" in note.held


def test_a_letter_under_short_options_is_not_one_of_them():
    (note,) = notes(
        "Question 8\nWhich is it?\nsinfo\nsqueue\nsacct\nCorrect answer\nB\nExplanation\nSo."
    )
    assert options(note) == ["sinfo", "squeue", "sacct"]


@pytest.mark.parametrize("answer", ["B", "B. Reset the GPU"])
def test_a_question_from_another_page_may_have_its_key_under_the_same_words(answer):
    lettered = [f"{letter}. {text}" for letter, text in zip("ABC", STEPS, strict=True)]
    last = ["Question 5", "What helps?", *lettered, "Correct answer", answer]
    note = notes(quiz("Question {n}\n{stem}", "Correct answer\n{t}", "{t}", end=last))[-1]
    assert (options(note), key(note)) == (STEPS, "B")


def test_the_line_that_gave_the_key_belongs_to_its_card():
    first, *_ = found(quiz("Question {n}\n{stem}", "Correct answer\n{t}", "{t}")).drafts
    assert sorted(first.lines) == [1, 2, 3, 4, 5, 6]


def test_a_result_beside_its_icon_is_no_option_and_a_button_no_part_of_the_stem():
    result = "[Incorrect] Incorrect. Refer to lesson {n}."
    text = quiz("{n}. {stem} Mark for Review\n(1) Points", "{t} (*)", "{t}", result)
    lost_number = ["Which is a GPU?", "(1) Points", "A100 (*)", "EPYC", "Xeon", "[Correct] Correct"]
    cards = notes("\n".join([text, *lost_number]))
    assert (cards[0].stem, options(cards[0])) == (
        "Which command lists jobs?",
        ["sinfo", "squeue", "sacct"],
    )
    assert [key(note) for note in cards] == list("BACBA")


def test_a_buttons_name_may_be_the_end_of_a_sentence():
    stem = "Nothing is ordered when the user clicks Save for Later"
    assert notes(f"1. {stem}\nA. True\nB. False\nAnswer: A")[0].stem == stem


def test_a_stem_that_holds_another_questions_marked_option_is_held():
    last = ["5. Is it so?", "True (*)", "False", "Which is a GPU?", "A100 (*)", "EPYC", "Xeon"]
    assert "run together" in notes(quiz(right="{t} (*)", other="{t}", end=last))[-1].held
