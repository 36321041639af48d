"""Lines and lists that fit the options as a key would, and say that they are none."""

import pytest

from tests.importing.questions.quizzes import HELD, RIGHT, each, quiz
from tests.importing.questions.reading import keys, notes, only


@pytest.mark.parametrize("labels", [{}, {"right": "{t}", "other": "{t}"}])
@pytest.mark.parametrize(
    "tail",
    [
        "Explanation for {key}", "Correct? {key}", "Related:\n{text}", "Selected\n{text}",
        "{key} - guessed", "{key}\n❌",
        "Response: {key}\nStatus: Incorrect", "Score: 0 | Answer: {key}", "Answer: {key} Not sure",
        "{{% warning %}}\n{key}. {text}\n{{% end %}}",
    ],
)  # fmt: skip
def test_words_beside_a_line_may_show_that_it_is_no_key(tail, labels):
    assert not any(keys(quiz(tail=tail + "\n", **labels)))


@pytest.mark.parametrize("answer", ["A/C", "A | C (40%)", "A, C Fails on Windows"])
def test_loosely_joined_letters_count_only_where_several_are_asked_for(answer):
    asked = "5. Which?{}\nA. one\nB. two\nC. three\nAnswer: " + answer
    for instruction, expected in [("", None), (" (Choose two.)", "AC")]:
        assert keys(quiz(tail="Answer: {key}\n", end=[asked.format(instruction)]))[-1] == expected


@pytest.mark.parametrize(
    ("caption", "entry"),
    [
        ("Answers (unchecked)", "{n}. {key}"),
        ("Le mie risposte", "{n}. {key}"),
        ("Difficulty", "{n}. {key}"),
        ("Answers - Quiz 2", "{n}. {key}"),
        ("Answers\nQ Yours Correct", "{n} A {key}"),
        ("Answers\nQ Domain Answer", "{n} A {key}"),
        ("Answers", "{n}. Common trap - {key}"),
    ],
)
def test_a_caption_may_show_that_a_list_is_no_key(caption, entry):
    assert keys("Quiz 1\n\n" + quiz(end=[caption, *each(entry)])) == HELD


def test_a_doubt_under_every_bare_key_is_no_furniture():
    assert keys(quiz(tail="{key}\n(my guess)\n")) == HELD


def test_numbers_in_a_list_may_be_the_values_of_the_options():
    asked = "{}. How many does node {} hold?\nA. 2 GPUs\nB. 3 GPUs\nC. 1 GPU\nD. 4 GPUs\n\n"
    text = "".join(asked.format(n, n) for n in (1, 2, 3)) + "Answers\n1. 3\n2. 1\n3. 2"
    assert all(got in (None, right) for got, right in zip(keys(text), "BCA", strict=True))


def test_an_option_with_numbered_steps_does_not_turn_the_flags_around():
    page = "Question {}\nPick the fix.\nWait\nCorrect answer\n{}\nIgnore it\n\n"
    text = page.format(1, "Drain it") + page.format(2, "1. Drain it, 2. reboot it")
    assert all(note.held or note.correct != (0,) for note in notes(text))


def test_a_word_for_answer_before_every_option_keys_none_of_them():
    text = quiz(right="answer-wrong: {t}", other="answer: {t}")
    assert all(note.held for note in notes(text))


def test_a_tick_before_the_learners_pick_does_not_mark_the_last_option():
    asked = quiz().replace("\n\n", " ✓ Your answer: A\n\n").rstrip() + " ✓ Your answer: B"
    assert keys(asked) == HELD


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Answer sheet of Ada", HELD),
        ("Answers by Ada Moss", HELD),
        ("Ada's answer sheet", HELD),
        ("Answers by Topic", RIGHT),
        ("Answers from the book", RIGHT),
    ],
)
def test_a_list_that_bears_someones_name_is_no_key(title, expected):
    assert keys(quiz(end=[title, *each("{n}. {key}")])) == expected


@pytest.mark.parametrize("head", ["{n}. {stem} (wrong)", "{n}. ❌ {stem}"])
def test_a_mark_under_a_question_that_is_called_wrong_is_a_pick(head):
    assert keys(quiz(head=head, right="**{L}. {t}**"), markdown=True) == HELD


def test_the_ticks_of_a_study_plan_are_no_keys():
    text = "# Study plan\n\n" + quiz(right="- [x] {t}", other="- [ ] {t}")
    assert keys(text, markdown=True) == HELD


def test_notes_that_stress_the_first_item_of_each_list_give_no_keys():
    part = "### What are the parts of {}?\n- **a server**\n- a client\n- a store\n\n"
    text = "".join(map(part.format, ["Slurm", "DCGM", "Triton"]))
    assert all(note.held for note in notes(text, markdown=True))


def test_a_recurring_line_that_disowns_the_key_is_not_left_out():
    text = quiz(right="{t}", other="{t}", tail="{key}\n(my guess)\n")
    assert all(note.held for note in notes(text))


def test_a_picture_between_true_and_false_does_not_make_the_first_the_answer():
    text = "1. MIG slices share memory.\nAnswer:\nTrue\n[picture]\nFalse"
    assert keys(text) == [None]


def test_stars_on_items_to_match_are_no_key():
    task = "5. Match each pattern with its files.\nA. log*\nB. core\nC. tmp*"
    assert keys(quiz(right="{L}. {t} *") + "\n" + task) == [*RIGHT, None]


@pytest.mark.parametrize(
    "layout",
    [
        {"tail": "Response: {key}"},
        {"tail": "Response: {text}"},
        {"right": "{L}. {t} (response)"},
        {"right": "Response: {t}", "other": "Option: {t}"},
        {"end": ["Responses", *each("{n}. {key}")]},
    ],
)
def test_a_response_may_be_someones_pick(layout):
    assert not any(keys(quiz(**layout)))


def test_a_response_that_agrees_with_the_answer_holds_nothing():
    assert keys(quiz(tail="Response: {key}\nCorrect answer: {key}")) == RIGHT


@pytest.mark.parametrize("patch", ["- a={n}\n- b=0\n+ a=9", "@@ -1 +1 @@\n+ a={n}\n- b=0\n- c=0"])
def test_a_patch_is_no_list_of_options(patch):
    text = "\n\n".join(each(f"{{n}}. {{stem}}\n```diff\n{patch}\n```"))
    assert [note.options for note in notes(text, markdown=True)] == [()] * 4


def test_an_explanation_that_rejects_part_of_the_key_holds_the_card():
    why = "Explanation: Nodes are no jobs; thus, answer C is also incorrect."
    assert keys(f"Which list jobs?\nA. sinfo\nB. squeue\nC. sprio\nAnswer: B, C\n{why}") == [None]


def test_a_line_that_may_be_the_first_option_holds_the_card():
    under = "{t}\n{L}."
    assert keys(quiz(right=under, other=under, tail="Sheet {n}x\nAnswer: {key}")) == [None] * 4


def test_options_after_a_plural_cue_are_no_answer():
    assert only("Question 1\nThe quickest memory is\nAnswers: RAM /Cache /Disk").held


def test_feedback_in_place_of_an_option_holds_the_card():
    praise = "- That's correct. It lists the jobs."
    text = f"Question 1\nWhich list jobs?\n- **squeue**\n  {praise}\n- sinfo\n{praise}\n  {praise}"
    assert "feedback" in only(text, markdown=True).held


def test_a_long_option_with_a_verdict_is_no_part_of_an_open_answer():
    long = "Let the scheduler place the job wherever it fits, " * 4
    text = "".join(
        f"{n}. What is step {n}?\n\n{long}(Correct)\n\nReboot\n\nLeave\n\n" for n in "123"
    )
    assert keys(text) == ["A"] * 3
