"""One bad question does not cost its neighbours, nor one recurring line the text."""

import pytest

from tests.importing.questions.quizzes import BANK, RIGHT, assert_whole, each, quiz
from tests.importing.questions.reading import keys, notes, only, options

BOXES = {"head": "### {stem}\n", "right": "- [x] {t}", "other": "- [ ] {t}"}
BULLETS = {"right": "- {t}", "other": "- {t}", "tail": "Answer: {key}\n"}


def answers(text, **how):
    return [None if note.held else note.answer for note in notes(text, **how)]


def test_a_stray_fence_does_not_turn_later_questions_into_code():
    text = quiz(**BOXES).replace("sacct\n", "sacct\n\n```\n")
    assert_whole(text, markdown=True)


def test_a_listing_after_a_stray_fence_is_still_code():
    text = quiz(**BOXES).replace("sacct\n", "sacct\n\n```\n")
    text = text.replace("GPUs?\n", "GPUs?\n```bash\n- [x] ls\n```\n")
    assert keys(text, markdown=True) == RIGHT


@pytest.mark.parametrize("slip", ["1. ", "2. ", "4. "])
def test_a_misnumbered_question_is_keyed_by_its_place(slip):
    text = quiz().replace("3. ", slip) + "\nAnswers\n" + "\n".join(each("{n}. {key}"))
    assert keys(text) == RIGHT


def test_a_question_that_was_copied_twice_does_not_take_the_next_key():
    first, second, _, last = quiz().split("\n\n")
    text = "\n\n".join([first, second, second, last, "Answers", *each("{n}. {key}")])
    assert keys(text) == ["B", None, None, "B"]


def test_the_count_goes_on_after_a_question_with_a_count_of_its_own():
    odd = "5. Pick a plan.\nAnswer: none\n\n1. Is it cheap?\n- yes\n- no\nAnswer: A\n\n"
    last = "6. The scheduler is\n- Slurm\n- Helm\nAnswer: A"
    assert notes(quiz(**BULLETS) + "\n" + odd + last)[-1].stem == "The scheduler is"


@pytest.mark.parametrize(
    ("last", "expected"), [("4. B. It shows them.", RIGHT), ("4. A. It does.", [*"BAC", None])]
)
def test_explanations_of_only_the_later_keys_must_agree_with_the_list(last, expected):
    listed = ["Answers", "1.B 2.A 3.C 4.B", "", "3. C. It ends one.", last]
    assert keys(quiz(end=listed)) == expected


def test_a_question_that_is_asked_again_is_no_key_for_the_first():
    marked = quiz(right="{L}. {t} (Correct)")
    again = "\n".join(each("1{n}. {stem}\nAnswer: {text}\n"))
    assert len(notes(f"{marked}\n{again}")) == len(BANK) * 2


def test_a_recurring_line_does_not_join_a_long_last_option():
    text = quiz(
        right="{L}. {t}, as it is run on the login node",
        other="{L}. {t}, as it is run on the login node",
        tail="https://example.org/q/{n}\nAnswer: {key}\n",
    )
    assert all(options(note)[-1].endswith("node") for note in notes(text))
    assert keys(text) == RIGHT


def test_a_word_above_every_question_parts_them():
    text = quiz(head="ITEM\n{stem}", right="{t}", other="{t}").replace("\n\n", "\n")
    found = notes(text + "ITEM\nWhich is a queue?\nbatch\nroot\nhome\nscratch")
    assert [options(note) for note in found[:4]] == [texts for _, texts, _ in BANK]


def test_a_footer_is_known_by_the_page_number_beside_it():
    lines = "\n".join([quiz(tail="Answer: {key}\n")] * 4).split("\n")
    for page, at in enumerate((78, 54, 31, 7)):
        lines.insert(at, f"Cluster Training Handbook\n{4 - page}")
    assert not any("Handbook" in repr(note) for note in notes("\n".join(lines)))


def test_a_task_without_a_question_mark_starts_the_next_open_question():
    text = "1. Basics\nWhat is MIG?\nAnswer: Slices.\n\nExplain NVLink.\nAnswer: A link."
    assert answers(text) == ["Slices.", "A link."]


def test_a_fold_answers_each_of_the_questions_above_it():
    part = "## Check\n1. What is {0}?\n2. Who runs {0}?\n3. Why use {0}?\n\n<details>\n"
    part += "<summary>Show answers</summary>\n\n1. A tool.\n2. Root.\n3. Speed.\n</details>\n\n"
    tips = "## Tips\n1. Read first\n   - slowly\n   - twice\n2. Rest\n\n"
    text = part.format("DCGM") + tips + part.format("Slurm")
    assert answers(text, markdown=True) == ["A tool.", "Root.", "Speed."] * 2


def test_a_number_that_is_said_twice_is_one_header():
    text = "\n".join(each("{n}. Question {n}\n{stem}\n-> {text}\n"))
    text += "\n5. Question 5\nThe scheduler is called\n\n-> Slurm"
    assert notes(text)[-1].stem == "The scheduler is called"


def test_ticked_lists_in_the_notes_around_a_quiz_are_no_questions():
    pros = "### {0}\nIt stores data.\n\nTrade-offs:\n- ✅ Cheap\n- ❌ Slow\n- ❌ Old\n\n"
    prose = "".join(f"Sentence {n} of the notes.\n\n" for n in range(30))
    asked = quiz(head="### {n}. {stem}", right="{L}. {t} ✅").split("\n\n")
    text = "\n\n".join([*asked[:2], pros.format("Tape"), prose, pros.format("Disk"), *asked[2:]])
    assert keys(text, markdown=True) == RIGHT


@pytest.mark.parametrize("mark", ["===>correct answer", " <=correct"])
def test_an_arrow_needs_no_space_before_its_verdict(mark):
    assert_whole(quiz(right="{L}. {t}" + mark))


def test_an_icon_before_a_key_is_no_part_of_it():
    assert_whole(quiz(tail="Answer\n💡 {key}) {text}\n"))


def test_a_tag_that_is_a_whole_option_stays_text():
    text = "Which is inline?\nA. <div>\nB. <span>\nAnswer: B\n\n<div><span>x</span></div>"
    assert options(only(text, markdown=True)) == ["<div>", "<span>"]


def test_a_backslash_after_a_bracket_only_breaks_the_line():
    note = only(
        "Which lists jobs? (Choose one)\\\nA. sinfo\\\nB. squeue\\\nAnswer: B", markdown=True
    )
    assert note.stem == "Which lists jobs? (Choose one)"
