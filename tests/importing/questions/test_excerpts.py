"""A text that was copied from the middle of a longer one."""

import pytest

from gpucards.importing.questions.keys.tails import SHIFTED_ANSWERS
from tests.importing.questions.quizzes import BANK, quiz
from tests.importing.questions.reading import key, keys, notes, options

WHOLE = {stem: (texts, "ABC"[right]) for stem, texts, right in BANK}


@pytest.mark.parametrize("head", ["{n}. {stem}", "{stem}", "### Question {n}\n{stem}"])
@pytest.mark.parametrize(
    "tail",
    [
        "Answer: {key}",
        "Answer: {key}\n",
        "\nAnswer: {key}\n",
        "\nAnswer: {key}",
        "Answer: {key}) {text}",
        "Answer: {key}\nExplanation: It does.\n",
        "\nCorrect Answer\n{key}. {text}\n",
    ],
)
def test_no_stretch_of_a_quiz_gives_a_wrong_key(head, tail):
    lines = quiz(head, tail=tail).split("\n")
    for start in range(len(lines) // 2):
        for end in range(start + 2, len(lines) + 1):
            text = "\n".join(lines[start:end])
            if head == "{stem}" and tail == "\nAnswer: {key}" and text.lstrip().startswith("Ans"):
                continue  # it is set just as a text with its keys above would be
            for note in notes(text, markdown=True):
                if not note.held and note.stem in WHOLE:
                    assert (options(note), key(note)) == WHOLE[note.stem], text


def test_keys_that_cling_to_the_options_stay_with_them():
    text = quiz(tail="Answer: {key}\n").strip().split("\n")
    assert keys("\n".join(text[4:-1])) == ["A", "C", None]


def test_keys_that_quote_their_options_show_their_side():
    text = quiz(tail="Answer: {key}) {text}").split("\n")
    assert keys("\n".join(text[4:-1])) == ["A", "C", None]
    above = quiz("Answer: {key}) {text}\n1{n}. {stem}").replace("\n\n", "\n")
    assert keys(above) == list("BACB")


def test_where_nothing_shows_the_side_the_cards_are_held():
    text = quiz(tail="Answer: {key}").split("\n")
    assert [note.held for note in notes("\n".join(text[4:-1]))[:2]] == [SHIFTED_ANSWERS] * 2


def test_a_last_option_that_nothing_crosses_out_is_not_yet_right():
    text = (
        quiz(right="{L}. {t} ✅", other="{L}. {t} ❌")
        + "\n5. Which holds a job?\nA. sinfo ❌\nB. sprio"
    )
    assert keys(text) == [*"BACB", None]


@pytest.mark.parametrize(
    "stem", ["Select two tools.", "Prompt: Select TWO tools", "Which? (chose 2 correct answers)"]
)
def test_a_question_that_lost_one_of_two_marks_is_held(stem):
    assert keys(f"1. {stem}\n- [x] sinfo\n- [ ] lsblk\n- [ ] ibstat", markdown=True) == [None]


def test_a_question_without_its_mark_is_no_part_of_the_option_above():
    text = quiz(right="- [x] {t}", other="- [ ] {t}")
    text += (
        "\n5. Is it up?\n- [ ] Yes\n- [x] No\nPick the plan.\n- [x] Basic\n- [ ] Gold\n- [ ] Pro"
    )
    assert keys(text, markdown=True)[4] in (None, "B")


@pytest.mark.parametrize(
    ("listed", "wanted"),
    [
        ("A) sinfo\nB) squeue\nC) sacct", None),
        ("- [ ] sinfo\n- [x] squeue", "B"),
        ("1) sinfo\n2) **squeue**\n3) sacct", "B"),
        ("* True\n* **False**", "B"),
    ],
)
def test_one_statement_pasted_alone_is_a_question(listed, wanted):
    assert keys(f"16. The waiting jobs are shown by\n{listed}", markdown=True) == [wanted]


def test_a_checklist_pasted_alone_is_not():
    assert notes("Rack 4\n- [x] Drain it\n- [ ] Swap the fan", markdown=True) == []
