import pytest

from tests.importing.questions.reading import keys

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
