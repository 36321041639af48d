"""Ways of giving a key that only their recurrence, or their place, explains."""

import pytest

from tests.importing.questions.quizzes import BANK, HELD, RIGHT, assert_whole, each, quiz
from tests.importing.questions.reading import keys, notes


@pytest.mark.parametrize(
    "tail",
    [
        "{text}", "`{text}`", "[{text}]", "`{key} is correct`", "Anwser: {key}", "Ans:-{key}",
        "CorrectOption: {key}", "| Answer | {key} |", "La risposta corretta è {key}",
        "Answer: $\\boxed{{{key}}}$", "Answer: It is {key}", "Level: easy | Answer: {key}",
        "Answer\nJawaban benar: {key}", "Answer» {key}. {text}", "Ans{key}",
        "Answer: {key} (not D!)",
        "The best choice here is {key}. {text}. It fits.", "Answer: {key} Slurm says so",
        "Key:{key} That one fits.", "{{% expand %}}\n{key}\n{{% end %}}",
        "```\nCorrect answer: {text}\n```",

    ],
)  # fmt: skip
def test_a_line_that_names_an_option_under_each_question_is_its_key(tail):
    assert_whole(quiz(tail=tail + "\n"))


@pytest.mark.parametrize(
    "tail",
    [
        "Sample: {key}",
        "Model: {key}",
        "Tempting answer: {key}",
        "See table {key}",
        "Answer: {key} would fail",
    ],
)
def test_a_line_that_does_not_speak_of_the_answer_gives_no_key(tail):
    assert keys(quiz(tail=tail + "\n")) == HELD


def test_options_that_are_each_said_again_give_no_key():
    asked = (
        f"{n}. {stem}\n" + "".join(f"- {text}\n" for text in texts)
        + "".join(f"\n**{text}**\nIt is a command.\n" for text in texts)
        for n, (stem, texts, _) in enumerate(BANK, 1)
    )  # fmt: skip
    assert keys("\n".join(asked), markdown=True) == HELD


def test_a_lone_letter_keys_options_without_labels():
    assert_whole(quiz(right="{t}", other="{t}", tail="{key}\n"))


@pytest.mark.parametrize(("sign", "two"), [("", "AC"), ("=> ", "A, C"), ("✔ ", "A, C")])
def test_a_key_without_a_cue_may_have_several_letters(sign, two):
    asked = f"5. Which two are commands?\nA. sinfo\nB. rack\nC. srun\n{sign}{two}"
    assert keys(quiz(tail=sign + "{key}\n", end=[asked])) == [*RIGHT, "AC"]


@pytest.mark.parametrize("end", [" ✔✔{key}. {text}", " - CORRECT ANSWER {text}", " ANS:{key}"])
def test_a_key_may_run_on_from_the_last_option(end):
    questions = quiz(tail="\n").split("\n\n\n")
    pairs = zip(questions, each(end), strict=True)
    assert_whole("\n".join(one.rstrip() + key for one, key in pairs))


def test_a_tick_before_another_options_label_marks_neither_in_a_lone_question():
    assert keys("Which lists jobs?\nA. squeue\nB. sinfo ✔ A. squeue") == [None]


def test_f_is_no_verdict_where_other_answers_are_letters():
    asked = (f"Q: Which is item {n}?\nA: {key}. It fits.\n\n" for n, key in enumerate("BFD"))
    assert notes("".join(asked))[1].held


@pytest.mark.parametrize(
    ("right", "other"),
    [
        ("(Correct) {L}. {t}", "{L}. {t}"),
        ("Ans: {L}. {t}", "{L}. {t}"),
        ("Correct answer\n{L}. {t}", "{L}. {t}"),
        ("Correct!\n{L}. {t}", "{L}. {t}"),
        ("Your answer is correct\n{L}. {t}", "{L}. {t}"),
        ("{L}. ( Correct ) {t}", "{L}. {t}"),
        ("{L}. {t} (Correct selection)", "{L}. {t}"),
        ("`{L}. {t}`", "{L}. {t}"),
        ("Correct: {t}", "Wrong: {t}"),
        ("Correct answer\t{t}", "{t}"),
        ("{L}) ( X ) {t}", "{L}) (   ) {t}"),
        ("{L}. {t} oui", "{L}. {t} non"),
        ("{L}. {t}", "{L}. ~~{t}~~"),
        ("- {L}. {t}", "- ~~{L}~~. {t}"),
        ("=={L}. {t}==", "{L}. {t}"),
        ("X {L}. {t}", "_ {L}. {t}"),
    ],
)
def test_a_verdict_may_stand_on_any_side_of_its_option(right, other):
    assert_whole(quiz(right=right, other=other))


def test_the_key_of_a_failed_attempt_counts_where_the_page_names_it():
    text = quiz(head="Question {n}\nIncorrect\n{stem}", right="{L}. {t} (Correct answer)")
    assert keys(text) == RIGHT


def test_a_result_that_is_set_as_an_item_is_no_right_option():
    text = quiz(right="- {t}", other="- {t}", tail="- **Correct**\n")
    assert keys(text, markdown=True) == HELD


@pytest.mark.parametrize(
    ("head", "entry"),
    [
        ("### NET-0{n} {stem}", "- **NET-0{n}** — Correct: {key}. It fits."),
        ("### G{n}. {stem}", "| G{n} | **{key}** | It fits. |"),
        ("2.{n} {stem}", "2.{n} {key}"),
        ("{n}. {stem}", "{stem} {text}"),
        ("{n}. {stem}", "**{stem}**\nAnswer: {key}"),
        ("{n}. {stem}", "{n}. **Commands** - {key}"),
        ("{n}. {stem}", "{n}\n{key}"),
        ("{n}. {stem}", "✅ {place}"),
        ("{n}. {stem}", "{n}. You chose D. Correct: {key} – It fits."),
        ("{n}°) {stem}", "{n}°) Réponse {key}"),
        ("{n}. {stem}", "{n} {key} Slurm keeps that list"),
        ("{stem}", "{key} – It is the one that\nthe guide names."),
        ("{n}. {stem}", "{n} {key} OPS-1.{n} K2"),
        ("{n}. {stem}", "{n}. ✅ {place}"),
    ],
)
def test_a_list_may_name_its_questions_and_options_in_any_way(head, entry):
    assert_whole(quiz(head, end=["## Answers", *each(entry)]), markdown=True)


def test_a_name_that_two_questions_share_gets_no_key():
    text = quiz("### NET-0{n} {stem}") * 2 + "\n".join(["## Answers", *each("NET-0{n}: {key}")])
    assert not any(keys(text, markdown=True))


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("Risposte", RIGHT),
        ("Answers (no peeking!)", RIGHT),
        ("Answers\nLook at these only when done.", RIGHT),
        ("Answers\nThese are my own guesses.", HELD),
        ("Seating", HELD),
    ],
)
def test_keys_without_numbers_need_a_caption_that_speaks_of_answers(caption, expected):
    assert keys(quiz(end=[caption, *each("{key}")])) == expected


@pytest.mark.parametrize("entry", ["✅ {place}", "{key}"])
def test_keys_without_numbers_serve_options_without_labels(entry):
    bare = {"right": "{t}", "other": "{t}"}
    assert_whole(quiz(end=["Answers", *each(entry)], **bare))
    assert not any(keys(quiz(end=["Answers", *each(entry)[1:]], **bare)))
    assert not any(
        keys(quiz(end=["## Answers that I picked", *each(entry)], **bare), markdown=True)
    )


def test_numbers_in_a_key_file_do_not_show_where_they_count_from():
    assert keys(quiz(), key="1. 2\n2. 1\n3. 1\n4. 2") == HELD


def test_notes_that_list_only_the_right_options_give_open_cards():
    text = "What lists things? (Select two.)\n- [x] sinfo\n- [x] squeue\n\n"
    listed, unsure = notes(text + "What is installed?\n- [x] Slurm\n- [x] Helm")
    assert (listed.answer, listed.held) == ("- sinfo\n- squeue", None)
    assert unsure.held


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ("Answer: B\n\nA\nIt lists nodes instead.", "B"),
        ("Answer: B\nA\nIt lists nodes instead.", None),
        ("Answer: B\nC\nF\nA", None),
        ("Answer: A\nC", "AC"),
        ("Answer: C. sinfo with flags", None),
    ],
)
def test_what_follows_a_key_adds_no_other_option_to_it(tail, expected):
    assert keys(f"1. Which lists jobs?\nA. sinfo\nB. squeue\nC. sacct\n{tail}") == [expected]


def test_the_key_under_its_cue_may_be_followed_by_remarks_on_the_others():
    tail = "Answer\n**B.** It fits.\n\nWhy the rest are wrong:\n- A: nodes\n- C: history"
    assert keys(f"1. Which lists jobs?\nA. sinfo\nB. squeue\nC. sacct\n{tail}") == ["B"]


def test_a_sheet_of_bubbles_to_fill_in_is_no_key():
    fifth = "5. Which is a shell?\nA. bash\nB. sed\nC. awk\n"
    sheet = ["Answers", "1 2 3 4 5", *(" ".join(letter * 5) for letter in "ABC")]
    assert not any(keys(quiz(end=[fifth, *sheet])))


@pytest.mark.parametrize("gap", [" ", "\nExplanation: "])
def test_the_explanation_of_a_not_question_may_call_the_others_right(gap):
    asked = "Which is NOT a command?\nA. sinfo\nB. squeue\nC. rack\nAnswer: C."
    assert keys(f"{asked}{gap}Options A and B are correct statements.") == ["C"]
    assert keys(f"{asked}\nExplanation: The correct answer is B.") == [None]


@pytest.mark.parametrize("tail", ["D is the answer.", "解析：故选D。"])
def test_a_letter_in_a_sentence_may_be_a_label_or_an_options_text(tail):
    assert keys(f"Which language?\nA. R\nB. Go\nC. D\nD. C\n{tail}") == [None]


def test_a_sign_on_all_options_but_one_marks_none():
    asked = "Which lists jobs?\n> A. sinfo\nB. squeue\n> C. sacct\n> D. sprio\n\n"
    assert keys(asked * 3) == [None] * 3


def test_bold_on_one_of_the_ticked_options_changes_nothing():
    assert keys("Which?\n- [x] **one**\n- [x] two\n- [ ] three", markdown=True) == ["AB"]


def test_letters_straight_above_a_remark_may_only_head_it():
    asked = "5. Which is a command?\nA. rack\nB. srun\nC. cable\nA C\nThese are hardware."
    assert keys(quiz(tail="{key}\n", end=[asked])) == [*RIGHT, None]


def test_true_and_false_under_a_cue_are_the_options():
    (note,) = notes("Question 1\nMIG splits a GPU.\nAnswer:\nFalse\nCorrect True")
    assert note.held or note.correct == (0,)


@pytest.mark.parametrize(("quoted", "expected"), [("squeue", "B"), ("sinfo", None)])
def test_an_option_that_is_said_again_must_be_the_marked_one(quoted, expected):
    assert keys(f"Which lists jobs?\n- sinfo\n- squeue ✓\n- sacct\n\n> {quoted}.") == [expected]


def test_a_list_that_fits_no_count_does_not_answer_the_last_question():
    assert not any(keys(quiz("{stem}", end=["Answers", *each("{key} – It fits.")[1:]])))


def test_a_chat_may_ask_the_questions_again_with_their_answers():
    again = each("{stem}\nAnswer: {key}) {text}\n")
    assert_whole(quiz("{stem}", end=["Here you are:\n", *again]))


def test_each_option_may_have_a_bullet_with_its_verdict():
    assert_whole(quiz(right="{L}. {t}\n• Correct: It does.", other="{L}. {t}\n• Incorrect: No."))


def test_a_wrapped_sentence_about_answers_is_no_answer_line():
    assert_whole(quiz(tail="Answer: {key}\nIt fits, and the other\nanswers (a, b, c) do not.\n"))


@pytest.mark.parametrize(
    "end",
    [
        "Quick key: 1\u2011B · 2\u2011A · 3\u2011C · 4\u2011B",
        "Q.No 1 2 3 4\nAns B A C B",
        "Question\nAnswer\n1\nB\n2\nA\n3\nC\n4\nB",
        "Q\tYour answer\tCorrect answer\tResult\n"
        "1\tA\tB\t❌\n2\tA\tA\t✅\n3\tA\tC\tIncorrect\n4\tB\tB\tCorrect",
    ],
)
def test_a_key_table_needs_no_heading(end):
    assert keys(quiz(end=[end])) == RIGHT


def test_a_key_that_quotes_its_own_option_keeps_its_punctuation():
    assert keys("Which selects a class?\na) #gpu\nb) .gpu\nc) gpu\nAnswer: b) .gpu") == ["B"]


def test_labels_after_a_caption_for_the_others_are_no_part_of_the_key():
    answer = "Answer: B. It fits. Distractors: A (sinfo) lists nodes; C (sacct) is history."
    assert keys(f"Which lists jobs?\nA. sinfo\nB. squeue\nC. sacct\n{answer}") == ["B"]


@pytest.mark.parametrize(
    "tail",
    [
        "\n```\n{key}. {text}\n```",
        "Answer:\n```diff\n+ {text}\n```",
        "**```Answer: {key}```**",
        "### Answer ❓\n\n{key}",
        "Show Answer **Correct answer:** {key}",
        "Answer Correct answer: {key}",
        "The best answer here is:\n{key}",
        "Answer: {text} 💡 It is made for that",
    ],
)
def test_a_key_may_be_fenced_adorned_or_run_on_from_its_button(tail):
    assert_whole(quiz(tail=tail + "\n"), markdown=True)


def test_options_that_are_gone_through_under_the_key_are_no_part_of_it():
    review = "A. sinfo\n- It lists nodes.\nB. sprio\n- It ranks jobs.\nC. squeue\n- It lists jobs."
    asked = "1. Which lists jobs?\nA. sinfo\nB. sprio\nC. squeue\nAnswer: C. squeue\n"
    assert keys(asked + review) == ["C"]


def test_a_sentence_may_be_built_around_its_option():
    asked = (
        "1. Why drain a node?\nA. To let running jobs finish\nB. To erase its local disks\nAnswer: "
    )
    assert keys(asked + "Admins mostly drain before repairs to let running jobs finish.") == ["A"]
    assert keys(asked + "Admins never drain before repairs to let running jobs finish.") == [None]


def test_a_foreign_caption_may_stand_above_the_key():
    assert_whole(quiz("{stem}", "- {t}", "- {t}", "\nPoprawne:\n- {text}\n\nIt does.\n"))


def test_a_foreign_word_for_the_answer_may_stand_before_a_number():
    assert_whole(quiz(right="- {t}", other="- {t}", tail="Risposta corretta: {place}"))
