"""Options that could pass for a label, a cue or a key."""

import pytest

from tests.importing.questions.quizzes import quiz
from tests.importing.questions.reading import key, keys, notes, only, options

WHY = "Overall explanation\nThe manual says so."
LAYOUTS = {
    "flagged": ("{t}", "Correct answer\n{t}", WHY),
    "plain": ("{t}", "{t}", "Correct answer: {text}"),
    "bullets": ("- {t}", "- {t}", "Answer: {text}"),
    "labels above": ("{L}.\n{t}", "{L}.\n{t}", "Answer: {key}"),
}
LOOKALIKES = [
    ["2", "4", "7"],
    ["3", "2", "1"],
    ["16 A", "32 A", "63 A"],
    ["PD", "R", "CG"],
    ["P0", "P2", "P8"],
    ["$?", "$!", "$#"],
    ["* * * * *", "0 * * * *", "*/5 * * * *"],
    ["Reason: Resources", "Reason: Priority", "Reason: Dependency"],
    ["Next", "Submit", "Continue"],
    ["/etc/slurm", r"C:\slurm", "~/.slurm"],
    ["Select the newer driver.", "Reboot the node.", "Reseat the card."],
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("texts", LOOKALIKES, ids=" ".join)
@pytest.mark.parametrize("place", range(3))
def test_they_are_read_as_the_other_questions_options_are(layout, texts, place):
    other, right, tail = LAYOUTS[layout]
    lines = [
        (right if at == place else other).format(L="ABC"[at], t=text)
        for at, text in enumerate(texts)
    ]
    last = ["Question 5", "Which of them is it?", *lines]
    last.append(tail.format(text=texts[place], key="ABC"[place]))
    *usual, note = notes(quiz("Question {n}\n{stem}", right, other, tail, last))
    assert [key(one) for one in usual] == list("BACB")
    assert (note.stem, options(note), key(note)) == ("Which of them is it?", texts, "ABC"[place])


def test_a_letter_under_the_cue_is_still_the_key_of_the_options_above():
    assert keys(quiz(right="{t}", other="{t}", tail="Correct answer\n{key}")) == list("BACB")


@pytest.mark.parametrize("below", ["Answer: Yes, it is", "Explanation: It answers a ping."])
def test_a_shorter_question_does_not_take_the_next_line_for_an_option(below):
    last = ["5. Is the node up?", "Yes, it is", "No, it is down", below, "Answer: Yes, it is"]
    *_, note = notes(quiz(right="{t}", other="{t}", tail="Answer: {text}", end=last))
    assert options(note) == ["Yes, it is", "No, it is down"]


@pytest.mark.parametrize("text", ["*.log", "SELECT * FROM jobs", "COUNT(*)"])
def test_a_star_in_the_starred_option_does_not_end_italics(text):
    note = only(f"1. Which takes all?\na) none\n*b) {text}\nc) some")
    assert (options(note), key(note)) == (["none", text, "some"], "B")


def test_cuda_qualifiers_are_not_bold_type():
    last = ["5. Which marks a kernel?", "A. __device__", "B. **__global__**", "C. __host__"]
    *_, note = notes(quiz(right="{L}. **{t}**", end=last), markdown=True)
    assert (options(note), key(note)) == (["__device__", "__global__", "__host__"], "B")


def test_a_redirection_sign_alone_is_an_option_and_no_empty_quote():
    text = "Question 1\nWhich sign appends to a file?\n<\n>\nCorrect answer\n>>\n|\n"
    first, _ = notes(text + "Question 2\nWhich sign pipes?\n&\n>\nCorrect answer\n|\n;")
    assert (options(first), key(first)) == (["<", ">", ">>", "|"], "C")


@pytest.mark.parametrize("mark", ["(Correct)", "[correct answer]", "- Correct"])
def test_a_marked_option_that_shows_something_is_no_button(mark):
    note = only(f"Question 1\nWhich tells most?\nsinfo\nscontrol show job {mark}\nsqueue\nsprio")
    assert (options(note)[1], key(note)) == ("scontrol show job", "B")
