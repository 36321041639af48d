import pytest

from tests.importing.questions.reading import keys, notes

ASKED = [
    "1. Which command lists jobs?\nA. sinfo\nB. squeue\nC. sacct\n",
    "2. Which command lists nodes?\nA. sinfo\nB. sprio\nC. sshare\n",
    "3. Which command ends a job?\nA. salloc\nB. sattach\nC. scancel\n",
]
LIST = "1. B\n2. A\n3. C\n"


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (f"Answers\n{LIST}", ["B", "A", "C"]),
        (f"Teacher's answers\n{LIST}", ["B", "A", "C"]),
        (f"Classmate's answers\n{LIST}", [None] * 3),
        (f"Comments\nvisitor\n{LIST}", [None] * 3),
        (f"Answers\n{LIST}\nErratum: read sprio for question 2.", ["B", None, "C"]),
    ],
)
def test_a_key_list_counts_unless_it_is_someones_own_or_corrected(ending, expected):
    assert keys("\n".join([*ASKED, ending])) == expected


@pytest.mark.parametrize(("between", "expected"), [("", "C"), ("\n(scan omitted)\n", None)])
def test_an_answer_beside_a_gap_in_the_numbers_must_adjoin_its_options(between, expected):
    assert keys(f"{ASKED[0]}{between}Answer: C\n\n{ASKED[2]}Answer: C") == [expected, "C"]


@pytest.mark.parametrize(("summary", "expected"), [("Check", "B"), ("My attempt", None)])
def test_a_fold_gives_no_key_if_it_holds_an_attempt(summary, expected):
    fold = f"<details><summary>{summary}</summary>\n\nB\n</details>\n"
    text = "\n".join(one + fold for one in ASKED)
    assert keys(text, markdown=True) == [expected] * 3


@pytest.mark.parametrize(("first", "expected"), [("Answer: B\n", ["B", "AB"]), ("", [None, None])])
def test_two_letters_may_answer_two_questions(first, expected):
    assert keys(f"{ASKED[0]}{first}\n{ASKED[1]}Answer: B, A") == expected


def test_a_question_that_asks_for_two_keeps_both_letters():
    asked = ASKED[1].replace("?", "? (Choose two.)")
    assert keys(f"{ASKED[0]}\n{asked}Answer: A, B") == [None, "AB"]


@pytest.mark.parametrize(
    "last",
    [
        "3. Which is a language?\nA. C\nB. Slurm\nC. Helm\nAnswer: C",
        "3. Which schedule jobs?\nA. Slurm\nB. PBS\nC. Both A and B\nAnswer: A and B",
        "3. Which makes an object?\nA. new\nB. __init__\nC. make",
        "3. It has (1) and (2).\n(1) A. x B. y C. z\n(2) A. u B. v C. w\nAnswer: A B",
    ],
)
def test_an_odd_question_among_plain_ones_is_held_if_it_reads_two_ways(last):
    found = keys(f"{ASKED[0]}Answer: B\n\n{ASKED[1]}Answer: A\n\n{last}", markdown=True)
    assert found[:2] == ["B", "A"]
    assert set(found[2:]) == {None}


@pytest.mark.parametrize(
    ("legend", "expected"), [("", ["B", "A", "C"]), ("Levels: A = easy, B = hard", [None] * 3)]
)
def test_letters_in_the_stems_are_no_keys_if_a_legend_explains_them(legend, expected):
    marked = (one.replace("?", f"? [{letter}]") for one, letter in zip(ASKED, "BAC", strict=True))
    assert keys("\n".join([*marked, legend])) == expected


def test_feedback_under_every_last_option_marks_none_of_them():
    page = "Question {}\nWhich lists jobs?\n1 / 1 point\nsinfo\nsqueue\nsacct\nCorrect\n{}\n"
    remarks = ["Well done, that lists them.", "Correct! That lists them.", "That lists them."]
    assert keys("".join(page.format(*pair) for pair in enumerate(remarks, 1))) == [None] * 3


def test_tags_that_frame_every_question_are_no_marked_options():
    framed = "@Q\nWhich command does task {}?\n@A\n2\nsinfo\nsqueue\nsacct\n@E\n\n"
    assert keys("".join(map(framed.format, range(6)))) == [None] * 6


def test_a_lone_letter_may_be_the_right_option_of_a_few_questions():
    asked = "".join(ASKED) + "4. What is Slurm written in?\nA. Go\nB. C\nC. Rust\n"
    assert keys(f"{asked}Answers\n{LIST}4. B. C\n") == ["B", "A", "C", "B"]


def test_one_bold_line_in_an_answer_among_open_questions_is_no_key():
    text = "".join(f"{n}. What is item {n}?\n\nIt is part {n}.\n\n" for n in range(1, 12))
    text += "12. What is the sum made of?\n\nOne is the rack\nOne is the node\n**Sum of both**"
    assert [bool(note.held or note.answer) for note in notes(text, markdown=True)] == [True] * 12
