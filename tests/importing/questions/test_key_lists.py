import pytest

from tests.importing.questions.quizzes import assert_whole, each, quiz
from tests.importing.questions.reading import found, keys, notes


def questions(*numbers):
    return "".join(f"{n}. Which is item {n}?\na) one\nb) two\nc) three\n\n" for n in numbers)


THREE = questions(1, 2, 3)
UNNUMBERED = "Which?\na) one\nb) two\n\n" * 3
LISTS = [
    "1. B\n2. A\n3. C", "1) b\n2) a\n3) c", "1-B, 2-A, 3-C", "1.B 2.A 3.C", "1 B\n2 A\n3 C",
    "Q1: B\nQ2: A\nQ3: C", "1. b) two\n2. a) one\n3. c) three", "1-3 BAC", "1\tB\n2\tA\n3\tC",
    "1. Answer: B\n2. Answer: A\n3. Answer: C", "1 2 3\nB A C",
    "Answer 1: B\nAnswer 2: A\nAnswer 3: C",
    "| Q | Key |\n|---|---|\n| 1 | B |\n| 2 | A |\n| 3 | C |", "| 1 | B | 3 | C |\n| 2 | A |",
    "| Q | 1 | 2 | 3 |\n|-|-|-|-|\n| Key | B | A | C |", "- 1: B\n- 2: A\n- 3: C",
    "Question 1\nAnswer: B\nQuestion 2\nAnswer: A\nQuestion 3\nAnswer: C",
    "1. **B** - So it is.\n2. **A** - So it is.\n3. **C** - So it is.",
]  # fmt: skip


@pytest.mark.parametrize("listed", LISTS)
@pytest.mark.parametrize("heading", ["Answer key\n", "Gabarito\n", "Answers:\n", ""])
def test_a_list_at_the_end_is_matched_by_number(listed, heading):
    assert keys(THREE + heading + listed) == ["B", "A", "C"]


@pytest.mark.parametrize("listed", [*LISTS, "B\nA\nC", "1. two\n2. one\n3. three"])
def test_a_key_file_is_read_like_a_list(listed):
    result = found(THREE, key=listed)
    assert [draft.note.correct for draft in result.drafts] == [(1,), (0,), (2,)]
    assert {draft.note.source.key_origin for draft in result.drafts} == {"the key file"}
    assert result.drafts[0].lines == (1, 2, 3, 4)


def test_a_list_brings_its_explanations():
    listed = "Answers\n1. B\nExplanation: Two it is.\n2. A - One will do.\n3. C"
    assert [note.explanation for note in notes(THREE + listed)] == [
        "Two it is.",
        "One will do.",
        "",
    ]


def test_a_gap_in_the_list_shifts_nothing():
    assert keys(THREE + "Answers\n1. B\n3. C") == ["B", None, "C"]


def test_a_number_used_twice_gets_no_key():
    assert keys(questions(1, 2, 2, 3) + "Answers\n1. B\n2. A\n3. C") == ["B", None, None, "C"]


@pytest.mark.parametrize(
    "text",
    [
        f"{questions(1, 2)}Answers\n1. b\n2. a\n\nPart 2\n\n{questions(1, 2)}Answers\n1. c\n2. b",
        f"{questions(1, 2, 1, 2)}Answers\nPart 1\n1. b\n2. a\nPart 2\n1. c\n2. b",
    ],
)
def test_each_part_has_its_own_list_when_numbers_restart(text):
    assert keys(text) == ["B", "A", "C", "B"]


def test_one_list_for_two_parts_is_not_guessed():
    result = found(questions(1, 2, 1, 2) + "Answers\n1. b\n2. a")
    assert all(draft.note.held for draft in result.drafts)
    assert "could not be matched" in result.notices[0]


def test_unnumbered_questions_are_counted_only_when_the_key_ends_where_they_do():
    assert keys(UNNUMBERED, key="1. B\n3. A") == ["B", None, "A"]
    assert keys(UNNUMBERED, key="1. B\n2. A\n3. A\n4. B") == [None] * 3


@pytest.mark.parametrize("key", ["41. B\n42. A", "Nothing of use here.", "B\nA"])
def test_a_key_file_that_fits_nothing_is_reported(key):
    result = found(THREE, key=key)
    assert "key file" in result.notices[0]
    assert all(draft.note.held for draft in result.drafts)


def test_a_list_that_often_misfits_is_trusted_nowhere():
    assert keys(THREE, key="1. E\n2. A\n3. D") == [None] * 3


def test_a_key_file_that_contradicts_the_text_holds_the_card():
    assert keys("1. Which?\na) one\nb) two\nAnswer: a", key="1. B") == [None]


def test_open_questions_take_their_answers_from_a_list():
    text = "1. What lists jobs?\n2. What ends one?\n\nAnswers\n1. squeue\n2. scancel"
    assert [note.answer for note in notes(text)] == ["squeue", "scancel"]


def test_a_table_in_a_stem_is_no_key_list():
    (note,) = notes("1. Given these ranks, which wins?\n| 1 | B |\n| 2 | A |\na) one\nb) two")
    assert "| 2 | A |" in note.stem
    assert note.held


def test_a_table_may_have_long_numbers_further_columns_and_several_parts():
    head = "| Q | Key | Topic |\n|-|-|-|\n"
    listed = f"# Answers\n{head}| Q11 | B | MIG |\n### Q12-Q13\n{head}| Q12 | A, C ★ | IB |\n"
    assert keys(questions(11, 12) + listed, markdown=True) == ["B", "AC"]


def test_a_numbered_list_after_the_key_is_no_second_key():
    tips = "\n\nTips\n\n1. Sleep well.\n2. Read twice.\n\n"
    text = f"{questions(1, 2)}Answers\n1. b\n2. a{tips}{questions(1, 2)}Answers\n1. c\n2. b{tips}"
    assert keys(text) == ["B", "A", "C", "B"]


@pytest.mark.parametrize(
    "entry",
    [
        "#{n} {k}", "A{n}: {k}", "{n} -> {k}", "[^{n}]: {k}", "{n}. {k}) {t}",
        "{n}. Which is item {n}? {k}", "{n}. Which is item {n}?\n   - {t}",
        "**Q{n} — {k}.** Why not the others? They are odd.",
        "### {n}. Correct Answer: {k}\n* **Why so:** It fits.\n* **The others:** They do not.",
    ],
)  # fmt: skip
def test_lines_that_go_through_the_questions_again_need_no_known_heading(entry):
    pairs = enumerate([("B", "two"), ("A", "one"), ("C", "three")], 1)
    listed = "\n".join(entry.format(n=n, k=k, t=t) for n, (k, t) in pairs)
    assert keys(f"{THREE}## Check yourself\n{listed}", markdown=True) == ["B", "A", "C"]


@pytest.mark.parametrize(
    "listed",
    [
        "B\nA\nC", "B, A, C", "- two\n- one\n- three", "b) two\na) one\nc) three\nWell done.",
        "1. B · 2. A · 3. C", "1.  B   3.  C\n2.  A",
        "| Q | Mine | Correct |\n|-|-|-|\n| 1 | A | B |\n| 2 | A | A |\n| 3 | B | C |",
        "Q | Answer | Why\n1 | two | It fits.\n2 | one | It fits.\n3 | three | It fits.",
    ],
)  # fmt: skip
def test_keys_under_a_heading_may_lack_numbers_or_share_a_line(listed):
    assert keys(f"{THREE}Answers\n{listed}") == ["B", "A", "C"]


@pytest.mark.parametrize("listed", ["B\nA", "B\nA\nC\nA"])
def test_an_unnumbered_list_needs_exactly_one_key_for_each_question(listed):
    assert keys(f"{THREE}Answer key\n{listed}")[:2] == [None, None]


def test_each_part_may_have_an_unnumbered_list():
    text = f"{UNNUMBERED}Answers\nB\nA\n\n{UNNUMBERED}Answers\nB\nA\nB"
    assert keys(text)[-3:] == ["B", "A", "B"]


@pytest.mark.parametrize(
    "listed",
    [
        "My answers\n1. B\n2. A\n3. C", "Wrong answers:\n1-B, 2-A, 3-C",
        "My guesses (attempt 1)\n1. B\n2. A\n3. C", "Reply in this format:\n1-B, 2-A, 3-C",
        "Glossary\n1. two\n2. one\n3. three", "Answers: A, B, C",
        "| Q | Domain |\n|-|-|\n| 1 | B |\n| 2 | A |\n| 3 | C |",
        "| Q | Your answer |\n|-|-|\n| 1 | B |\n| 2 | A |\n| 3 | C |",
        "Answer sheet\n1. A B C D\n2. A B C D\n3. A B C D", "Answer sheet\n1. ___\n2. ___\n3. ___",
    ],
)  # fmt: skip
def test_an_attempt_or_a_blank_sheet_is_no_key(listed):
    assert keys(THREE + listed) == [None] * 3


def test_a_short_key_and_its_explained_copy_must_agree():
    explained = "In detail\n1. B - So.\n2. A - So.\n3. A - So."
    result = found(f"{THREE}Answers\n1-B, 2-A, 3-C\n\n{explained}")
    cards = [draft.note for draft in result.drafts]
    assert [bool(note.held) for note in cards] == [False, False, True]
    assert cards[0].explanation == "So."
    assert not result.notices


@pytest.mark.parametrize(
    "listed",
    [
        "BAC", "b, a, c", "Q1=B\nQ2=A\nQ3=C",
        "Key\n#1 B\n#2 A\n#3 C", '{"1": "B", "2": "A", "3": "C"}',
        "".join(
            f"{n}. Which is item {n}?\na) three\nb) two\nc) one\nAnswer: {k}\n"
            for n, k in enumerate("bca", 1)
        ),
    ],
)  # fmt: skip
def test_a_key_file_may_be_bare_letters_or_a_solved_copy(listed):
    assert keys(THREE, key=listed) == ["B", "A", "C"]


def test_the_solved_copy_of_another_text_gives_no_keys():
    other = "".join(f"{n}. Which?\na) one\nb) ten\nAnswer: a\n" for n in (1, 2, 3))
    assert keys(THREE, key=other) == [None] * 3


def test_a_list_of_steps_does_not_take_the_answers_of_a_self_check():
    text = "1. Log in.\n2. Start a job.\n\n## Check\n1. What lists jobs?\n2. What ends one?\n\n"
    cards = notes(text + "## Answers\n1. squeue\n2. scancel", markdown=True)
    assert [note.answer for note in cards] == ["squeue", "scancel"]


def test_a_grid_that_was_shown_as_a_list_gets_its_first_numbers_back():
    grid = "Answers\n1. B 2. A 3. C 4. A\n2. C 6. B (two) 7. A 8. B"
    assert keys(questions(*range(1, 9)) + grid) == list("BACACBAB")


def test_a_grid_entry_that_is_called_wrong_is_no_key():
    assert keys(THREE + "Answers\n1. B (wrong) 2. A 3. C")[0] is None


def test_a_section_that_names_its_only_question_does_not_take_its_key():
    text = quiz("**Question {n}:** {stem}").replace(
        "**Question 4", "## Part 2: GPUs (Question 4)\n\n**Question 4"
    )
    keyed = ["## Answer Key", "### Multiple Choice Answers", *each("{n}. {key}")]
    assert_whole("\n".join([text, *keyed]), markdown=True)


def test_numbered_options_that_are_letters_are_no_key_list():
    first = "Q1 Which lists jobs?\nA. sinfo\nB. squeue\nQ2 Which lists nodes?\nA. sinfo\nB. sacct"
    last = "class Printer {\n}\nChoose the output\n1. b\n2. a"
    assert keys(f"{first}\n\n{last}")[:2] == [None, None]


def test_an_answer_in_words_may_stand_under_its_header_in_the_key_list():
    key_list = "Answer key\n1. b\n2. a\n3. c\n\nQuestion 4:\nIt splits one GPU."
    assert notes(f"{THREE}4. What does MIG do?\n\n{key_list}")[-1].answer == "It splits one GPU."


def test_a_heading_may_give_the_first_option_as_the_key_above_remarks_on_the_others():
    asked = "".join(
        f"## Question {n}\nWhich is {n}?\n\nA) one\nB) two\nC) three\n\n" for n in (1, 2)
    )
    listed = "## Question 1: Correct Answer - A) one\n\n- B) Too many\n- C) Far too many\n\n"
    listed += "## Question 2: Correct Answer - B) two\n"
    assert keys(f"{asked}# Answer key\n\n{listed}", markdown=True) == ["A", "B"]
