"""Lines that end where the page did."""

import pytest

from tests.importing.questions.quizzes import BANK, assert_whole, each, quiz
from tests.importing.questions.reading import keys, notes, only, options

LEAD = "On a cluster that has many nodes and several partitions, tell"


def test_a_key_list_may_say_each_wrapped_question_again():
    head = f"{{n}}. {LEAD}\nme: {{stem}}"
    assert_whole(quiz(head, end=["Answers", *each(head + "\nAnswer: {key}) {text}\n")]))


@pytest.mark.parametrize("second", ["me: {stem}", "### me: {stem}"])
def test_a_heading_may_be_wrapped(second):
    found = notes(
        quiz(f"### {LEAD}\n{second}\n", right="- [x] {t}", other="- [ ] {t}"), markdown=True
    )
    assert [" ".join(note.stem.split()) for note in found] == each(LEAD + " me: {stem}")


@pytest.mark.parametrize("end", ["(Pick 2\ncorrect answers)", "\n**(Pick 2 correct answers)**"])
def test_the_last_words_of_a_question_open_no_key_list(end):
    asked = (
        f"1. Which commands list something in Slurm? {end}\n1. **sinfo**\n2. lsblk\n3. **squeue**"
    )
    assert keys(asked, markdown=True) == ["AC"]


def test_a_key_that_ends_in_a_separator_goes_on_below():
    asked = "1. Which are daemons?\nA. Slurmd\nB. Sinfo\nC. Munged\nD. Slurmdbd\n"
    assert keys(asked + "Answer: Slurmd | Munged |\nSlurmdbd") == ["ACD"]


def test_a_setting_that_opens_a_line_is_no_cue():
    texts = [
        f"scontrol update NodeName=gpu07 State={state}\nReason=Fan" for state in ("DOWN", "DRAIN")
    ]
    note = only(f"1. Which lets jobs finish?\nA) {texts[0]}\nB) {texts[1]}\nAnswer: B")
    assert options(note) == texts


def test_a_rule_may_run_into_the_next_number():
    found = notes(quiz("-" * 30 + " {n}. {stem}", tail="Answer: {key}"))
    assert [note.stem for note in found] == [stem for stem, _, _ in BANK]


def test_bullets_that_all_come_before_their_items_are_left_out():
    assert_whole(quiz("{n}. {stem}\n•\n•\n•\n", tail="Answer: {key}\n"))


def test_a_watermark_is_no_part_of_an_option():
    assert_whole(quiz(other="{L}. {t}\nhttps://www.example.org/", tail="Answer: {key}\n"))


def test_bare_page_numbers_are_no_part_of_a_card():
    lines = "\n".join([quiz("{stem}", tail="Answer: {key}")] * 4).split("\n")
    pages = [
        "\n".join([*lines[at : at + 18], str(at // 18 + 1)]) for at in range(0, len(lines), 18)
    ]
    found = notes("\n".join(pages))
    assert [(note.stem, options(note)) for note in found] == [one[:2] for one in BANK] * 4
