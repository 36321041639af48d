import pytest

from tests.importing.questions.quizzes import assert_whole, each, quiz
from tests.importing.questions.reading import key, keys, notes, options

KEYS = ["B", "A", "C"]
WORDS = {"A": "one", "B": "two", "C": "three"}


def bank(layout):
    return "".join(layout.format(n=n, k=k, K=k.lower(), t=WORDS[k]) for n, k in enumerate(KEYS, 1))


OPTIONS = "A. one\nB. two\nC. three\n"


@pytest.mark.parametrize("line", ["Jawaban: {k}", "Svar {k}", "T{n}SOL={k}", "=> {k}", "{K}"])
def test_an_unknown_answer_cue_is_learned(line):
    assert keys(bank("{n}. Which is {n}?\n" + OPTIONS + line + "\n")) == KEYS


@pytest.mark.parametrize(
    "line",
    [
        "Jawaban: {t}",
        "✅ {t}",
        "-> {t}",
        "> {t}",
        "Cevap\n{k}",
        "Explanation: {k}.",
        "A{n}. {k}",
    ],
)
def test_a_line_that_keeps_naming_an_option_is_the_answer(line):
    assert keys(bank("{n}. Which is {n}?\n" + OPTIONS + line + "\n")) == KEYS


@pytest.mark.parametrize(
    "stem",
    ["{n}. Which? ({k})", "{n}. Which? -> {k}", "( {K} ) {n}. Which?", "{n}. [{k}] Which?"],
)
def test_a_letter_in_the_same_place_of_every_stem_is_the_key(stem):
    found = notes(bank(stem + "\n" + OPTIONS))
    assert [(note.stem, key(note)) for note in found] == [("Which?", one) for one in KEYS]


def test_letters_in_the_stems_are_no_keys_where_the_text_has_others():
    assert keys(bank("{n}. Which? ({k})\n" + OPTIONS + "Answer: A\n")) == ["A"] * 3
    assert keys(bank("{n}. Which? (E)\n" + OPTIONS)) == [None] * 3
    assert keys(bank("{n}. What is P({k})\n" + OPTIONS)) == [None] * 3


@pytest.mark.parametrize(
    "line",
    [
        "Picked: {k}", "My guess: {k}", "Grade: {k}", "Shelf: A", "Trap: {k}", "❌ {t}",
        "Explanation: {k}. {t} is wrong.", "Your answer:\n{k}",
    ],
)  # fmt: skip
def test_a_letter_that_is_not_the_key_is_not_learned(line):
    assert keys(bank("{n}. Which is {n}?\n" + OPTIONS + line + "\n")) == [None] * 3


@pytest.mark.parametrize("header", ["NO.{n} ", "Soal {n}: ", "{n}\n"])
def test_an_unknown_header_is_learned(header):
    found = notes(
        bank(header + "A node fails.\n\nWhat now?\n" + OPTIONS + "Answer: {k}\nAs said.\n")
    )
    assert [(note.stem, key(note)) for note in found] == [
        ("A node fails.\n\nWhat now?", one) for one in KEYS
    ]


def test_short_lines_around_every_stem_are_left_out():
    layout = "Question {n}\nSeen by {n}0 people\nWhich is it?\n(open)\n00:0{n}\n"
    found = notes(bank(layout + OPTIONS + "Answer: {k}\n"))
    assert {note.stem for note in found} == {"Which is it?"}


def test_a_recurring_banner_may_stand_above_the_answer():
    banner = "Try the full set of questions today.\n"
    found = notes(bank("{n}. Which?\n" + OPTIONS + "\n" + banner + "Answer: {k}\n"))
    assert [(key(note), note.explanation) for note in found] == [(one, "") for one in KEYS]


def test_open_questions_run_until_the_next_however_long_their_answers():
    text = "".join(f"What is part {n}?\nIt is small.\n\nIt is also fast.\n\n" for n in range(5))
    found = notes(text + "Explain the whole.\n\nIt has five parts.")
    assert [note.answer for note in found[-2:]] == [
        "It is small.\n\nIt is also fast.",
        "It has five parts.",
    ]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [("one\ntwo\nthree\ntwo\n", "B"), ("one\n>two\nthree\n", "B"), ("one\ntwo\nthree\n\n", None)],
)
def test_as_many_short_lines_under_each_question_are_options(lines, expected):
    found = notes(bank("How many is {n}?\n" + lines))
    assert [(options(note), key(note)) for note in found] == [
        (["one", "two", "three"], expected)
    ] * 3


def test_a_ticked_list_among_questions_needs_no_question_mark():
    asked = "## Which?\n1. [x] one\n2. [ ] two\n"
    text = asked * 2 + "## The true statements\n- [ ] one\n- [x] two\n"
    assert keys(text, markdown=True) == ["A", "A", "B"]


def test_an_unreadable_item_in_a_numbered_series_is_held_rather_than_lost():
    text = "".join(f"{n}. Which?\n{OPTIONS}Answer: A\n" for n in range(1, 6))
    assert keys(text + "6. Convert 9 to binary.") == ["A"] * 5 + [None]


@pytest.mark.parametrize("line", ["Ruled out: {k}", "Ravi said: {k}", "Yesterday's answer: {k}"])
def test_a_repeated_line_in_other_words_only_suggests_its_option(line):
    found = notes(bank("{n}. Which is {n}?\n" + OPTIONS + line + "\n"))
    assert [(note.correct, key(note)) for note in found] == [((n,), None) for n in (1, 0, 2)]


def test_an_answer_line_above_every_question_belongs_to_the_one_below():
    assert keys(bank("Answer: {k}\n{n}. Which is {n}?\n" + OPTIONS)) == KEYS


def test_a_key_list_may_be_written_as_in_a_program():
    assert_whole(quiz(end=[f"ANSWERS = {each('{text}')}"]))
    assert_whole(quiz(end=[f"answers = {each('{key}')}"]))


def test_a_first_question_without_its_number_shares_the_habits_of_the_rest():
    assert_whole(quiz(right="{L}. {t} *").removeprefix("1. "))


def test_a_title_that_opens_like_a_header_swallows_no_questions():
    assert_whole("MCQ - Slurm\n\n1. Two daemons\n\n" + quiz("1{n}. {stem}", tail="Answer: {key}"))


def test_lists_of_any_length_are_options_among_true_and_false():
    lists = [["True", "False"]] * 3 + [["Fans", "Rails", "Trays"], list("uvwxy")]
    text = "\n".join(
        f"### {n}) Rack {n} is cooled:\n" + "\n".join(f"- {one}" for one in texts)
        for n, texts in enumerate(lists, 1)
    )
    assert [options(note) for note in notes(text, markdown=True)] == lists


def test_many_answered_questions_are_read_among_more_without_an_answer():
    text = "\n".join(
        f"{n}. What is part {n}?" + f"\nA fan for tray {n}" * (n % 3 == 0) for n in range(1, 41)
    )
    assert sum(not note.held for note in notes(text)) == 13


def test_an_entry_of_a_key_list_may_go_through_the_other_options():
    entries = [
        f"Question {n} - Answer: {right}\nIt does so.\nWhy the others are wrong:\n"
        + "\n".join(f"- {letter}. It does not" for letter in "ABC" if letter != right)
        for n, right in enumerate("BACB", 1)
    ]
    assert_whole(quiz("Question {n}\n{stem}", end=entries))


@pytest.mark.parametrize("shown", ["{key}", "- [x] {text}"])
def test_a_fold_with_the_answer_may_stand_above_the_options(shown):
    head = f"### {{n}}. {{stem}}\n<details><summary>Answer</summary>\n\n{shown}\n</details>\n"
    assert_whole(quiz(head), markdown=True)


def test_options_may_count_from_zero_under_their_answer():
    text = quiz("### {n}. {stem}\n<details><summary>Answer</summary>\n\n{text}\n</details>\n")
    for number, letter in enumerate("ABC"):
        text = text.replace(f"{letter}. ", f"{number}. ")
    assert_whole(text, markdown=True)


def test_an_entry_may_answer_to_the_name_of_its_question():
    entries = each("### A7.{n}\n**Correct: {key}** → {text}")
    assert_whole(quiz("### Q7.{n}\n{stem}", end=["# Answers", *entries]), markdown=True)


def test_white_text_hides_an_answer():
    assert_whole(quiz("{stem}", tail="\n<font color=white>{text}</font>\n"), markdown=True)


def test_a_line_of_several_numbers_is_not_keyed_by_one_of_them():
    asked = "Which ports are open on rack {}?\n- 20\n- 989\n- 990\n\n{}\n\n"
    lines = ["989, 990", "20, 989", "990", "20", "989, 20"]
    assert not {"A", "B", "C"} & set(keys("".join(map(asked.format, "vwxyz", lines)))[:2])


def test_statements_in_a_row_take_their_keys_from_a_list():
    text = "\n".join(f"{n}. True or False: rack {n} is cooled." for n in (1, 2, 3))
    assert keys(f"{text}\n\nAnswers\n1. True | 2. False | 3. True") == ["A", "B", "A"]


def test_a_problem_under_the_key_opens_its_explanation():
    found = notes(quiz(tail="Answer: {key}\nProblem: the queue is long."))
    assert [note.explanation for note in found] == ["Problem: the queue is long."] * 4


def test_bold_on_too_few_options_need_only_agree_with_the_answer():
    text = quiz("{n}. {stem} (Choose two.)", "**{L}. {t}**", tail="Answer: A, B")
    assert keys(text, markdown=True) == ["AB", "AB", None, "AB"]


def test_a_task_may_fold_its_commands():
    fold = "<details><summary>Get the jobs of queue {0}</summary>\n\n```\nsq {0}\n```\n</details>\n"
    found = notes("\n".join(map(fold.format, ["red", "green", "blue", "grey"])), markdown=True)
    assert [note.answer for note in found][::3] == ["```\nsq red\n```", "```\nsq grey\n```"]


def test_the_blank_with_the_key_may_have_wrapped():
    text = quiz("{n}. 哪个命令是第{n}个？（{key}）").replace("？（C）", "？\n(C)")
    assert keys(text) == list("BACB")
