import pytest

from tests.importing.questions.quizzes import assert_whole, quiz
from tests.importing.questions.reading import key, keys, notes, only, options

QUESTION = "1. Which tools read GPU metrics?\nA. lsblk\nB. nvidia-smi\nC. whoami\nD. dcgmi dmon\n"


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("Answer: B", "B"), ("ANSWER:b", "B"), ("Ans. (b)", "B"), ("Answer - B.", "B"),
        ("Answer B", "B"), ("Correct answers: BD", "BD"), ("Answer: B, D", "BD"),
        ("Answer: B and D", "BD"), ("Answer: B & D", "BD"), ("Answer: B D", "BD"),
        ("Answer: B, C, and D", "BCD"), ("Answer: (b) and (d)", "BD"), ("Answer: Option B", "B"),
        ("Answer: B) nvidia-smi", "B"), ("Answer: nvidia-smi", "B"), ("Answer: b nvidia-smi", "B"),
        ("Answer: B. nvidia-smi, D. dcgmi dmon", "BD"), ("Answer: nvidia-smi, dcgmi dmon", "BD"),
        ("Answer: B (nvidia-smi) and D (dcgmi dmon)", "BD"), ("Answer: option 2", "B"),
        ("Answer: B. nvidia-smi\nD. dcgmi dmon", "BD"), ("Answer:\nB", "B"),
        ("Answer:\nB\nD", "BD"),
        ("Answers:\n- nvidia-smi\n- dcgmi dmon", "BD"), ("The correct answer is B.", "B"),
        ("The correct answer is: nvidia-smi", "B"), ("✅ **Correct Answer:** B", "B"),
        ("Solution: B", "B"), ("Correct: B", "B"), ("Show Answer\nB", "B"), ("[Answer: B]", "B"),
        ("View Answer\nAnswer: b", "B"), ("Answer: B - it reads NVML", "B"), ("=> Answer: B", "B"),
        ("Respuesta correcta: B y D", "BD"), ("Gabarito: Letra B", "B"), ("Lösung: B und D", "BD"),
        ("Resposta: B e D", "BD"), ("Réponse : B et D", "BD"), ("Reponse: B", "B"),
        ("【答案】BD", "BD"), ("正确答案：B、D", "BD"), ("Your answer: C\nCorrect answer: B", "B"),
        ("我的答案:C;正确答案:B", "B"), ("Answer: B\nAnswer: B", "B"), ("Answer: A, E", None),
        ("Answer: E", None), ("Answer: 2", None), ("Answer: B or D", None), ("Answer: B?", None),
        ("Answer: C) nvidia-smi", None), ("Answer: top", None), ("Answer: B\nAnswer: C", None),
        ("Answer: A tool that reads NVML", None), ("Answer: not B", None), ("Answer:", None),
        ("Answer: nvidia-smi, top", None), ("Answer: B, but D works too", None),
        ("Answer: B. Also D", None), ("Answer: A is incorrect", None), ("Your answer: B", None),
        ("Selected Answer: B", None), ("Answering B is tempting", None), ("Answer: B/D", None),
        ("Comments\nAnswer: B", None), ("reader 2 days ago\nAnswer: B", None),
        ("Answer: B\nExplanation: The correct answer is C.", None), ("F. top\nAnswer: B", None),
        ("Answer: B\nOption B is incorrect because it is slow.", None), ("Answer: B-D", None),
        ("\nNow put the daemons in the order in which they start.\n\nAnswer: B", None),
        ("Community vote distribution\nB (100%)", None), ("Answer: Both B and D", "BD"),
        ("\nChoose the correct answer.\n\nAnswer: B", "B"), ("R: B", "B"),
        ("Answer:\n\nIs it up?\nyes\nno\nperhaps not\nnever\nat times\nAnswer: B", None),
    ],
)  # fmt: skip
def test_an_answer_line_gives_the_key_or_holds_the_card(line, right):
    assert key(notes(QUESTION + line)[0]) == right


@pytest.mark.parametrize(
    "marked",
    [
        "*b) squeue", "b) squeue ✅", "✔ b) squeue", "b) ✓ squeue", "b) squeue (correct)",
        "b) squeue [Correct Answer]", "b) squeue <-- correct", "b) squeue - Correct",
        "**b) squeue**",
        "b) **squeue**", "**b)** squeue", "b) <mark>squeue</mark>", "b) squeue\n(Correct)",
        "b) squeue :white_check_mark:", "b) **squeue** ✅", "b) squeue **(Correct)**",
        'b) <span style="color:green">squeue</span>', "b) squeue (Correcta)", "b) squeue\uf00c",
    ],
)  # fmt: skip
def test_a_mark_gives_the_key_and_leaves_no_trace(marked):
    note = only(f"1. Which lists jobs?\na) sinfo\n{marked}\nc) sacct", markdown=True)
    assert (options(note), key(note)) == (["sinfo", "squeue", "sacct"], "B")


def test_a_closing_star_is_a_key_only_where_the_text_makes_a_habit_of_it():
    starred = "Which?\nA. one\nB. two*\n\n"
    assert [(options(note), key(note)) for note in notes(starred * 2)] == [
        (["one", "two"], "B")
    ] * 2
    note = only("Which query is valid?\nA. SELECT *\nB. PICK ALL")
    assert (options(note)[0], key(note)) == ("SELECT *", None)


def test_one_bold_option_in_a_text_without_keys_is_no_key():
    text = "Which?\nA. one\nB. two\n\n" * 5 + "Which?\nA. one\nB. **two**"
    assert keys(text, markdown=True) == [None] * 6


def test_a_mark_that_disagrees_with_the_answer_line_holds_the_card():
    note = only("Which?\nA. one ✅\nB. two\nAnswer: B")
    assert "different" in note.held


@pytest.mark.parametrize("verdict", ["Incorrect", "0 / 1 point", "Your answer is incorrect."])
def test_a_tick_on_a_failed_attempt_is_no_key(verdict):
    assert keys(f"Question 1\nWhich?\n[x] one\n[ ] two\n{verdict}") == [None]


def test_a_results_page_gives_its_key_and_not_the_learners_pick():
    note = only("""
        Question 1Incorrect
        Which lists jobs?
        Your answer is incorrect
        sinfo
        sacct
        Correct answer
        squeue
        Overall explanation
        It reads the queue.
    """)
    assert (note.stem, options(note)) == ("Which lists jobs?", ["sinfo", "sacct", "squeue"])
    assert (key(note), note.explanation) == ("C", "It reads the queue.")


@pytest.mark.parametrize(
    "shape",
    [
        "{n}. Which is {n}?\nAnswer: {k}\nA. one\nB. two\n",
        "Which is {n}?\nAnswer: {k}\nA. one\nB. two\n",
        "Question {n} (Answer: {k})\nWhich is {n}?\nA. one\nB. two\n",
        "Question {n}\nAnswer: {k}\nWhich is {n}?\nA. one\nB. two\n",
        "{n}、哪个是{n}（ {k} ）\nA、one\nB、two\n",
    ],
)
def test_the_key_may_come_before_the_options(shape):
    text = "\n".join(shape.format(n=n, k=right) for n, right in enumerate("BAAB", 1))
    assert keys(text) == list("BAAB")
    assert all("B" not in note.stem for note in notes(text))


def test_a_key_above_an_unnumbered_stem_is_never_given_to_the_question_before():
    text = "".join(f"Answer: {right}\nWhich?\nA. one\nB. two\n\n" for right in "BAB")
    assert all(got in (None, right) for got, right in zip(keys(text), "BAB", strict=True))


def test_verdicts_give_the_key_and_a_note_on_each_option():
    note = only("Which?\nA. one\nB. two\nExplanation\nA. Incorrect. Too few.\nB. Correct. Enough.")
    assert (key(note), [option.note for option in note.options]) == ("B", ["Too few.", "Enough."])


@pytest.mark.parametrize(
    ("stem", "answer", "is_held"),
    [
        ("Which? (Choose two.)", "A", True), ("Which? (Choose two.)", "AB", False),
        ("Which TWO apply?", "ABC", True), ("Which apply? Select 3.", "AB", True),
        ("Which one applies?", "AB", True), ("¿Cuáles? (Elija dos).", "A", True),
        ("Wählen Sie zwei Antworten.", "A", True), ("(单选题)哪个", "AB", True),
        ("What does SELECT 2 FROM t return?", "A", False),
        ("How do you select two rows?", "A", False),
        ("Select all that apply.", "AC", False), ("Which two-phase step is last?", "A", False),
        ("Which apply? Select one or more.", "AC", False),
    ],
)  # fmt: skip
def test_the_key_must_fit_the_number_asked_for(stem, answer, is_held):
    note = only(f"1. {stem}\nA. x\nB. y\nC. z\nD. w\nAnswer: {answer}")
    assert bool(note.held) is is_held
    assert len(note.correct) == len(answer)


@pytest.mark.parametrize("labels", ["ABD", "ABB", "BCD", "ACB"])
def test_labels_that_skip_or_repeat_hold_the_card(labels):
    listed = "\n".join(f"{label}. item {n}" for n, label in enumerate(labels))
    assert keys(f"1. Which?\n{listed}\nAnswer: B") == [None]


@pytest.mark.parametrize(
    ("numbers", "rights"), [("13", ["A", "C"]), ("02", ["A", "C"]), ("12", [None, None])]
)
def test_a_number_counts_from_where_the_file_proves(numbers, rights):
    assert keys("".join(f"Which?\n- x\n- y\n- z\nAnswer: {n}\n\n" for n in numbers)) == rights


def test_a_letter_that_is_also_an_options_text_needs_the_files_habit():
    doubtful = "Which language?\nA. C\nB. Go\nC. Rust\nAnswer: C\n\n"
    assert keys(doubtful) == [None]
    assert keys(doubtful + "Which?\nA. x\nB. y\nAnswer: B\n\n" * 4) == list("CBBBB")


def test_letter_case_tells_options_apart():
    assert keys("Which flag?\nA. -g\nB. -G\nAnswer: -G") == ["B"]


def test_a_reworded_answer_counts_unless_it_changes_the_sense():
    question = "What happens?\n- It adds a row to the table\n- It fails\nAnswer: "
    assert keys(question + "It adds a new row to the table") == ["A"]
    assert keys(question + "It never adds a row to the table") == [None]


def test_a_vote_against_the_key_is_shown_with_the_explanation():
    note = only(QUESTION + "Correct Answer: B\nCommunity vote distribution\nD (80%)\nB (20%)")
    assert (key(note), note.explanation) == ("B", "Most readers voted for: dcgmi dmon")
    note = only("Which?\nA. one Most Voted\nB. two\nCorrect Answer: B")
    assert (options(note), note.explanation) == (["one", "two"], "Most readers voted for: one")


@pytest.mark.parametrize("marked", ["two ##", "## two", "two <<", "=two", "two //Ans", "two X"])
def test_any_symbol_that_singles_out_options_throughout_is_a_key(marked):
    cards = notes(f"Which?\n• one\n• {marked}\n• three\n\n" * 3)
    assert [(options(note), key(note)) for note in cards] == [(["one", "two", "three"], "B")] * 3


@pytest.mark.parametrize("right", ["- [x] two", "- ✅ two"])
def test_only_the_right_option_of_a_list_may_have_a_box(right):
    note = only(f"1. Which?\n\n- one\n{right}\n- three")
    assert (options(note), key(note)) == (["one", "two", "three"], "B")


def test_fields_may_stand_between_an_early_key_and_the_options():
    note = only("Question (5): Which?\nTopics: mig\nAnswer: b.\nChoices:\na. one\nb. two")
    assert (note.stem, key(note), note.tags) == ("Which?", "B", ("mig",))


def test_a_symbol_on_most_options_is_no_key():
    assert keys("Which?\nA. one X\nB. two\nC. three X\n\n" * 3) == [None] * 3


def judged(*rights, verdict="\nCorrect", above=False):
    def option(letter, right):
        wording = f"{letter}. item {letter}"
        if letter not in right:
            return wording
        return f"{verdict.strip()}\n{wording}" if above else wording + verdict

    return "".join(
        f"{number}. Which apply?\n" + "".join(option(letter, right) + "\n" for letter in "ABC")
        for number, right in enumerate(rights, 1)
    )


@pytest.mark.parametrize("verdict", ["\nCorrect", "\n(Correct)", "\nCorrect! It does."])
def test_a_verdict_under_the_last_option_counts_like_the_others(verdict):
    assert keys(judged("AC", "B", "A", verdict=verdict)) == ["AC", "B", "A"]


def test_a_verdict_that_may_judge_something_else_is_no_key():
    assert keys(judged("C", "C", "C")) == [None] * 3
    assert keys(judged("A", "B", "C", above=True)) == [None] * 3


def test_a_readers_answer_is_no_key():
    assert keys(QUESTION + "reader says:\nAnswer: B") == [None]


def test_a_letter_is_no_key_for_lines_that_seem_to_have_lost_their_labels():
    damaged = "2. Which?\none\ntwo C three\nfour\nfive\nAnswer: C"
    assert keys(f"{QUESTION}Answer: B\n{damaged}") == ["B", None]


def test_true_or_false_may_stand_in_brackets_under_a_statement():
    assert keys("1、显卡需要驱动。\n（正确）\n2、交换机是显卡。\n（错误）") == ["A", "B"]


def signed(right, wrong="{L}. {text}", places=(1, 0, 2, 1, 0)):
    def question(place):
        lines = [
            (right if at == place else wrong).format(L="ABC"[at], text=text)
            for at, text in enumerate(["one", "two", "three"])
        ]
        return "1. Which?\n" + "\n".join(lines)

    return "\n\n".join(f"{n}{question(place)[1:]}" for n, place in enumerate(places, 1))


@pytest.mark.parametrize(
    "shapes",
    [
        ["{L}. {text} (benar)"], ["{L}. {text} Correct"], ["{L}. {text} // correct"],
        ["{L}. {text} ◀"], ["{L}. _{text}_"], ["*{L}. {text}*"], ["{L}. {text}: Correct. So."],
        ["{L}. {text} (True)", "{L}. {text} (False)"], ["{L}. {text} | 1", "{L}. {text} | 0"],
        ["● {text}", "○ {text}"], ["+ {text}", "* {text}"], ["- [✅] {text}", "- [ ] {text}"],
    ],
)  # fmt: skip
def test_a_sign_that_singles_out_an_option_throughout_is_the_key_and_leaves_no_trace(shapes):
    cards = notes(signed(*shapes), markdown=True)
    assert [(options(note), key(note)) for note in cards] == [
        (["one", "two", "three"], right) for right in "BACBA"
    ]


@pytest.mark.parametrize(
    "sign", ["(selected)", "(?)", "(wrong)", "❌", "🚩", "(old)", "<- my answer"]
)
def test_a_sign_of_doubt_or_of_a_pick_is_no_key(sign):
    assert keys(signed("{L}. {text} " + sign)) == [None] * 5


def test_words_that_always_end_the_last_option_are_no_sign():
    assert keys(signed("{L}. {text} (other)", places=[2] * 6)) == [None] * 6


def test_an_icon_before_every_option_is_no_mark():
    note = only("Which?\nA) 🔴 one\nB) 📊 two\nC) 🎯 three\nAnswer: A) 🔴 one")
    assert (options(note), key(note)) == (["one", "two", "three"], "A")


@pytest.mark.parametrize(
    ("after", "right"),
    [
        ("Answer:\n```\nB\n```", "B"), ("Answer:\n\nOption: B", "B"), ("Answer: b b c", None),
        ("Answer: C) b = 2", "C"), ("▶ Answer\n\n**Correct: C.** So.", "C"),
        ("Answer: b) 4 bytes", "B"), ("Answer: A. A $p$ is it.", "A"), ("Answer: B) D)", "BD"),
    ],
)  # fmt: skip
def test_only_labels_of_one_kind_make_a_key(after, right):
    assert keys(QUESTION + after, markdown=True) == [right]


def test_every_option_may_be_ticked_only_where_others_are_not():
    every = "1. Why use it?\n✅ It is fast\n✅ It is small\n"
    assert keys(every) == [None]
    assert keys(every + "2. Which?\n✅ one\n⬜ two") == ["AB", "A"]


def test_letters_in_the_quoted_option_are_no_part_of_the_key():
    asked = "Which?\na) one\nb) two\nc) Both a and b\n"
    assert keys(asked + "Answer: c) Both a and b - they are alike.") == ["C"]


def test_a_small_f_is_not_false():
    assert only("Q: Which flag forces it?\nAnswer: f").options == ()


def test_a_legend_may_say_that_the_marks_are_someones_picks():
    text = "My wrong answers are in bold.\n\n" + signed("{L}. **{text}**")
    assert keys(text, markdown=True) == [None] * 5


@pytest.mark.parametrize(
    "after",
    [
        "Answer: B, C is for something else", "Answer: A / B / C / D", "Answer: C/C++",
        "Answer: C is tempting, but the correct answer is B.", "Answer: C\nUPDATE: should be B",
        "Reply from a reader: The correct answer is C", "Answer: nvidia-smi --gpu-reset",
        "Answer: C\nScore: 0 out of 1", "Answer: C\nNot quite, try again.",
        "Answer: B (I guess)",
        "Answer: C\nReal answer: B", "Answer:\nA is out, C is out. That leaves B.",
        "Answer: B) nvidia-smi. C) whoami is for something else.",
    ],
)  # fmt: skip
def test_a_key_that_is_taken_back_or_is_not_the_texts_own_holds_the_card(after):
    assert keys(QUESTION + after) == [None]


@pytest.mark.parametrize(
    "after",
    [
        "Answer: B (D only applies to the older kind of nodes)",
        "Explanation: B is correct. D is correct syntax but the wrong tool.",
    ],
)
def test_a_letter_in_a_remark_does_not_join_the_key(after):
    assert keys(QUESTION + after) == ["B"]


def test_replies_that_are_rejected_throughout_are_no_keys():
    asked = "".join(f"{n}{QUESTION[1:]}Answer: A\nWrong! Try again\n" for n in range(1, 6))
    assert keys(asked) == [None] * 5


def test_a_bold_chinese_cue_runs_straight_into_its_key():
    assert_whole(quiz(tail="\n**正确答案**{text}\n"), markdown=True)


@pytest.mark.parametrize(
    "answer",
    [
        "Answer: A. sinfo\nB. squeue\nC. sacct",
        "Answer:\n- sinfo\n- squeue\n- sacct",
        "Correct answer:\nsinfo\nsqueue\nsacct",
    ],
)
@pytest.mark.parametrize(
    ("instruction", "letters"), [("Select all that apply.", "ABC"), ("", None)]
)
def test_an_answer_that_lists_every_option_is_never_the_first_alone(answer, instruction, letters):
    text = f"1. Which belong to Slurm? {instruction}\nA. sinfo\nB. squeue\nC. sacct\n{answer}"
    assert keys(text) == [letters]
