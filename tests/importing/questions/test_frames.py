"""What stands around a question, and is neither its wording nor another question."""

import pytest

from tests.importing.questions.reading import key, keys, notes, only, options
from tests.importing.questions.test_rereading import KEYS, QUIZ, assert_whole, lettered, quoted


def numbered(frame, question=lettered):
    return "\n\n".join(
        frame.format(n=n, question=question(*one)) for n, one in enumerate(QUIZ, start=1)
    )


@pytest.mark.parametrize("heading", ["Why not the others?", "❌ Wrong picks", "What about them?"])
def test_a_heading_that_goes_through_the_options_starts_no_question(heading):
    remarks = f"## {heading}\n\n**a. It is older**\n\n**b. It is slower**\n\n**d. It is gone**"
    assert_whole(numbered("# Question {n}\n\n{question}\n\n" + remarks), markdown=True)


def test_a_recurring_heading_with_a_key_of_its_own_is_a_question():
    text = "\n\n".join(
        f"## What is printed?\n\n```\nprint({n})\n```\n\nA. {n}\nB. none\n\nAnswer: A"
        for n in range(4)
    )
    assert keys(text, markdown=True) == ["A"] * 4


def test_a_ticked_heading_is_the_answer_line():
    text = "Which is a scheduler?\n\nA. NCCL\nB. Slurm\n\n## ✅ Correct Answer\n\n**B. Slurm**"
    assert key(only(text, markdown=True)) == "B"


@pytest.mark.parametrize(
    "frame",
    [
        "Question {n}\tPrepSite\n{question}",
        "Question {n} — Part {n}\nDifficulty: easy\n{question}",
        "Question {n}\n**Kind**: item {n}\nQuestion: {question}",
        "{n}/6 {question}",
        "( ) {n}. {question}",
        "Question {n}\nFrom a forum\n\nQuestion #: {n}\n{question}",
        "Question {n}\n{question}\nQuestion {n} - Explanation\nIt is so by design.",
    ],
)
def test_headers_leave_nothing_in_the_stem(frame):
    assert_whole(numbered(frame))


def test_a_header_that_says_how_many_to_choose_is_kept():
    text = "Question 1 (Select two)\nTopic: tools\nWhich are daemons?\nA. x\nB. y\nC. z\nAnswer: AB"
    assert "Select two" in only(text).stem


def test_questions_named_again_in_a_review_list_give_no_cards():
    review = "\n".join(f"- Q{n}: Chapter {n}" for n in range(1, 7))
    assert keys(numbered("Q{n}. {question}") + f"\n\nTo read again\n\n{review}") == KEYS


def test_a_status_under_unlabelled_options_is_no_option():
    def question(*parts):
        return quoted(*parts).replace("\nAnswer", "\nUnattempted\nAnswer")

    assert_whole(numbered("Question {n}\n{question}", question))


def test_an_option_that_most_questions_share_is_kept():
    def question(stem, texts, right):
        return quoted(stem, [*texts, "None of these"], right)

    found = notes(numbered("Question {n}\n{question}", question))
    assert {options(note)[-1] for note in found} == {"None of these"}


def test_feedback_under_an_unlabelled_option_is_no_option():
    def question(stem, texts, right):
        judged = (text + "\nCorrect\nYes, it does so." * (text == texts[right]) for text in texts)
        return "\n".join([stem, *judged])

    assert_whole(numbered("Question {n}\n{question}", question))


def test_lettered_statements_belong_to_the_stem_of_options_that_combine_them():
    note = only("""
        1. Which are daemons?
        A. slurmd
        B. sbatch
        C. munged
        A. A and B only
        B. A and C only
        C. B and C only
        Answer: B
    """)
    assert note.stem.endswith("C. munged")
    assert (options(note)[1], key(note)) == ("A and C only", "B")


def test_an_option_may_be_a_list_of_steps():
    note = only("""
        What should you do?
        A.
        1. Drain the node
        2. Reboot it
        B.
        1. Reboot the node
        2. Drain it
        Answer: A
    """)
    assert options(note) == ["1. Drain the node\n2. Reboot it", "1. Reboot the node\n2. Drain it"]


def test_a_program_under_an_open_question_is_no_list_of_options():
    note = only("1. What is printed?\nint main() {\nint a = 5;\nprint(a * 6);\n}\nAnswer: 30")
    assert (note.answer, note.held) == ("30", None)


def test_a_tick_may_take_the_place_of_a_radio_button():
    def question(stem, texts, right):
        return "\n".join([stem, *(f"{'✅' if t == texts[right] else '🔘'} {t}" for t in texts)])

    assert_whole(numbered("{n}. {question}", question))


@pytest.mark.parametrize("label", ["{letter}. ", "- ", ""])
@pytest.mark.parametrize("number", ["{n}. ", ""])
def test_statements_to_complete_are_questions_where_a_mark_moves_among_their_options(number, label):
    def question(n, texts, right):
        listed = (
            label.format(letter=letter) + (f"**{text}**" if text == texts[right] else text)
            for letter, text in zip("ABCD", texts, strict=True)
        )
        return "\n".join([f"{number.format(n=n)}The pick for rack {n} is", *listed])

    text = "\n\n".join(question(n, *one[1:]) for n, one in enumerate(QUIZ, 1))
    assert keys(text, markdown=True) == KEYS


def test_a_sentence_under_every_key_does_not_join_the_next_question():
    assert_whole(numbered("{question}\nThe manual says so.").replace("\n\n", "\n"))


def test_the_speakers_of_a_chat_are_left_out():
    assert_whole(numbered("You said:\n{question}").replace("\nAnswer", "\nBot said:\nAnswer"))


def test_options_gone_through_before_the_answer_are_no_new_question():
    def question(*parts):
        remarks = "".join(
            f"{c}. {text} - a remark\n" for c, text in zip("ABCD", parts[1], strict=True)
        )
        return lettered(*parts).replace("Answer", f"\nIn turn:\n{remarks}\nAnswer")

    assert_whole(numbered("{n}. {question}", question))


def test_code_above_unlabelled_options_belongs_to_the_stem():
    program = "Question 7\nWhat is printed?\nx = 2\nprint(x * 2)\ntwo\nfour\nsix\nten\nAnswer: four"
    last = notes(numbered("Question {n}\n{question}", quoted) + f"\n\n{program}")[-1]
    assert (last.stem, key(last)) == ("What is printed?\nx = 2\nprint(x * 2)", "B")


def test_a_statement_to_judge_is_found_among_unnumbered_questions():
    def question(stem, texts, right):
        return "\n".join([stem, "1 point", *texts, f"Answer: {texts[right]}"])

    judged = question("MIG shares memory.", ["True", "False"], 1)
    assert keys(numbered("{question}", question) + f"\n\n{judged}") == [*KEYS, "B"]


def test_a_line_under_every_last_option_does_not_join_a_long_one():
    long = "Drain the node and run the diagnostics at the longest level to find the device"
    last = lettered("What comes first?", ["Wait", "Reboot", "Reinstall", long], 3)
    text = f"{numbered('{n}. {question}')}\n\n7. {last}".replace("\nAns", "\nShare this page\nAns")
    assert options(notes(text)[-1])[-1] == long


def test_feedback_between_the_question_and_its_options_is_the_explanation():
    note = only("1) Which is a scheduler?\n~ Slurm queues jobs.\na. NCCL\n*b. Slurm")
    assert (note.stem, note.explanation) == ("Which is a scheduler?", "Slurm queues jobs.")


def test_options_on_a_line_of_their_own_are_parted_where_the_answer_is_one_of_them():
    note = only("1. Does it meet the goal?\n- Options: Yes, No\n- Answer: No")
    assert (options(note), key(note)) == (["Yes", "No"], "B")


def test_an_option_in_a_box_may_be_only_a_letter():
    note = only("What is printed?\n- [ ] B\n- [x] A\n- [ ] C\n- [ ] An error", markdown=True)
    assert (options(note), key(note)) == (["B", "A", "C", "An error"], "B")


def test_lists_of_features_with_more_ticks_than_crosses_are_no_quiz():
    text = "\n\n".join(f"What is in plan {n}?\n- ✅ Slurm\n- ✅ MIG\n- ❌ Fees" for n in range(3))
    assert notes(text, markdown=True) == []
