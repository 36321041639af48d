import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importing.questions.quizzes import assert_whole, quiz
from tests.importing.questions.reading import key, keys, only, options

QUESTION = "1. Which is it?\nA. red, or pink\nB. green (lime)\nC. blue\n"
THREE = "".join(f"{n}. Which is {n}?\nA. one\nB. two\nC. three\n" for n in (1, 2, 3))


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("Answer:\nA. P(A or B)=0.3+0.4.", "A"),
        ("Answer: A. P(A or B)=0.3+0.4.", "A"),
        ("Answer:\nA. This is one view.\nB. This is another.", None),
        ("Answer: (a) one thing, (b) another, (c) a third", None),
        ("Answer: C, A, B", None),
        ('Answer: "C"', "C"),
        ("Answer: The correct answer is B.", "B"),
        ("Answer: B, 2 parts yellow", "B"),
        ("Answer: green", "B"),
        ("The correct answers are: red, or pink, blue", "AC"),
        ("Correct Answers\n1. red, or pink\n2. blue", "AC"),
        ("Explanation: It is cold. Therefore, the correct answer is C.", "C"),
        ("Explanation: Some say the correct answer is C.", None),
        ("Feedback\nA and C are correct.", "AC"),
        ("View AnswerAnswer: b", "B"),
        ("Show Answer\n\nA. It is warm.", "A"),
        ("C. blue", "C"),
        ("A. red, or pink\nIt is warm.\nB. green (lime)\nIt is sour.\nC. blue\nIt is cold.", None),
        ("Answer: A\nIncorrect", None),
        ("Answer: A ❌", None),
        ("Answer: A (wrong)", None),
        ("Answer: A\nCorrection: the correct answer is B.", None),
        ("Answer: B. green (lime) and\nC. blue", "BC"),
        ("Explanation: A is correct as it is warm. C is correct as it is cold.", "AC"),
        ("Share this page\nAnswer: B", "B"),
    ],
)
def test_what_follows_the_options_gives_the_key_or_holds_the_card(after, expected):
    note = only(QUESTION + after)
    assert (len(note.options), key(note)) == (3, expected)


def test_a_button_is_the_cue_of_an_open_answer():
    note = only("What does MIG do?\nShow Answer\n\nA. It splits a GPU.")
    assert (note.answer.endswith("It splits a GPU."), note.held) == (True, None)


@pytest.mark.parametrize(
    "text",
    [
        "1. Which?\ni. one\nii. two\niii. three\nAnswer: ii",
        "Which?\n(I) one\n(II) two\n(III) three\nAnswer: (II) two",
        "1. Which?\nⒶ one\nⒷ two\nⒸ three\nAnswer: B",
        "Which?\n🔹 one\n🔹 two\n🔹 three\nAnswer: two",
        "1. Which?\nA. one\n-> B. two\nC. three",
        "1. Which? A) one, B) two, C) three Answer: B) two",
        "Which?\nA. one\nB. two\nC. three\tB. two",
        "Q1. Which?\na) one\nb) two\nc) three\nA: b",
        "1. Which?\n| Option | Text | Key |\n|---|---|---|\n| A | one | |\n| B | two | ✅ |\n"
        "| C | three | |",
    ],
)
def test_less_usual_labels_and_marks_are_read(text):
    note = only(text)
    assert (note.stem, options(note), key(note)) == ("Which?", ["one", "two", "three"], "B")


@pytest.mark.parametrize(
    "text",
    [
        "1. Which?\n   1. one\n   1. **two**",
        "1. Which?\n- one\n- ==two==",
        '---\nquestion: "Which?"\n---\n- [ ] one\n- [x] two',
        'Which?\n<label><input type="radio"> one</label>\n'
        '<label><input type="radio" checked> two</label>',
    ],
)
def test_markdown_habits_are_read_as_they_would_be_shown(text):
    note = only(text, markdown=True)
    assert (note.stem, options(note), key(note)) == ("Which?", ["one", "two"], "B")


def test_numerals_above_lettered_options_stay_in_the_stem():
    note = only("Consider these.\nI. Slurm\nII. Bash\nWhich?\nA. I only\nB. II only\nAnswer: A")
    assert ("II. Bash" in note.stem, key(note)) == (True, "A")


@pytest.mark.parametrize(
    "listed",
    [
        "Answers: 1. B 2. A 3. C",
        "Answer Key\nPart 1: 1-B, 2-A, 3-C",
        "## Answer Key\n```\nQ1: B, the second\nQ2: A, the first\nQ3: C, the last\n```",
        "## ✅ Answers with reasons\n**Q1 → B.** So.\n- A: no\n- C: no\n\nQ2: A\n\nQ3: C",
        "**Q1. Answer: B**\n- A: no\n- C: no\n- D: no\n\n**Q2. Answer: A**\n\n**Q3. Answer: C**",
        "# Answer Key\n## Answer 1\n**B**\n## Answer 2\n**A**\n## Answer 3\nCorrect: C",
        "## Answers\n1. Which is 1?\n**B. two**\n2. Which is 2?\nA. one\n3. Which is 3?\nAnswer: C",
    ],
)
def test_key_lists_of_many_shapes_are_matched(listed):
    assert keys(THREE + listed, markdown=True) == ["B", "A", "C"]


def test_options_that_could_not_be_parted_do_not_make_an_open_card():
    assert only("Q: Which link?\nOptions: NVLink SATA USB\nAnswer: NVLink").held


@pytest.mark.parametrize(
    "text",
    [
        "Q: Which link is fast? A. The\nfirst B. The second C. The\nthird\nAnswer: the first one",
        "Q: What is fast?\nNVLink\nSATA\nUSB\nAnswer: 1",
    ],
)
def test_a_choice_question_is_never_ready_as_an_open_one(text):
    note = only(text)
    assert note.options or note.held


def test_the_last_option_may_be_wrapped_in_double_spaced_text():
    long = "Replace the cable between the leaf switch and the server, and then clear the"
    note = only(f"1. What now?\n\nA. Wait.\n\nB. {long}\n\ncounters.\n\nAnswer: B")
    assert (options(note)[1].split()[-2:], key(note)) == (["the", "counters."], "B")


def test_one_remark_is_not_the_whole_key_to_a_question_with_several():
    asked = "1. Which? Select all that apply.\nA. one\nB. two\nC. three\n"
    assert only(asked + "Explanation: A is correct, and so is the last.").held


@pytest.mark.parametrize(
    "after",
    [
        "Ans-c", "Answer ➜ C", "Answer: Option-C",
        "Answer: C Explanation: It is cold.", "ANS: C PTS: 1",
        "Answer: C It is cold.", "Answer: ~~A~~ C",
        "Answer: C. A/B tests of the colours show it well.",
        "The right choice is C.", "答案：C解析：冷", "Answer: c) A cold colour",
        "Explanation: Option C is right because it is cold.", "解析：很冷，故选C。",
        "Explanation: The correct answer is blue.", "Explanation: blue is the correct answer.",
        "❌ Incorrect. The correct answer is C.", "Your answer: C ✅", "Your answer: C\nCorrect!",
        "My answer: A | Correct: C", "La bonne réponse est la réponse C.",
    ],
)  # fmt: skip
def test_an_answer_may_be_dressed_in_many_ways(after):
    assert keys(QUESTION + after) == ["C"]


@pytest.mark.parametrize("result", ["❌ Wrong", "Result: Incorrect", "0 / 1 point"])
def test_an_answer_that_the_page_rejects_is_no_key(result):
    assert keys(f"{QUESTION}Answer: A\n{result}") == [None]


REMEDIES = """What cures it?
- Raise the batch size of the training job
- Restart the scheduler on 2 login nodes
- Run it with -g
- Run it with -G
Answer: """


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("You should raise the training job's batch size", None),
        ("Raising the batch size of a training job", "A"),
        ("Raise the batch size of the job", "A"),
        ("Raise the batch size of the slow training job. It idles.", "A"),
        ("Lower the batch size of the training job", None),
        ("Don't raise the batch size of the training job", None),
        ("Anything but raise the batch size of the training job", None),
        ("Raise the batch size of the training job and restart", None),
        ("Restart the scheduler on 3 login nodes", None),
        ("Run with -G", "D"),
        ("Run it", None),
        ("Restart the scheduler on 2 login-nodes", "B"),
    ],
)
def test_a_paraphrase_counts_when_it_only_adds_or_drops_harmless_words(answer, expected):
    assert keys(REMEDIES + answer) == [expected]


LIKE_LABELS = [
    "A node fails", "a pod", "Both a and b", "A and C", "B only", "4 bytes", "1, 2, 3", "C++",
    "D flip-flop", "B+ tree", "-b", "a = b", "(a) and (b)", "C. elegans", "Not A", "CD", "D: drive",
]  # fmt: skip
FORMS = ["{K}. {text}", "{k}) {text}", "{K} {text}", "{K} ({text})", "{text}", "{text} ({K})"]
REMARKS = ["", " - it is so.", " (see chapter 2)", ", because a node needs it."]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(
    st.lists(st.sampled_from(LIKE_LABELS), min_size=4, max_size=4, unique=True),
    st.integers(0, 3),
    st.sampled_from(FORMS),
    st.sampled_from(REMARKS),
)
def test_an_option_that_looks_like_labels_never_gives_a_wrong_key(texts, right, form, remark):
    listed = "".join(f"{label}. {text}\n" for label, text in zip("ABCD", texts, strict=True))
    answer = form.format(K="ABCD"[right], k="abcd"[right], text=texts[right])
    assert keys(f"1. Which?\n{listed}Answer: {answer}{remark}")[0] in ("ABCD"[right], None)


def test_a_number_and_its_options_text_agree_though_both_are_numbers():
    assert keys("Q1: How many?\n1. 2\n2. 1\n3. 3\nAnswer: 1. 2") == ["A"]


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("Correct answers:\n- red, or pink\n\nIt is warm.\n\n- blue\n\nIt is cold.", "AC"),
        ("Answer:\nA. red, or pink\nIt is warm.\nC. blue\nIt is cold.", None),
        ("Answer:\nA. red, or pink\nThe wrong one is this:\nC. blue", "A"),
        ("Answer: A. It is warm.\nC. It is cold.", None),
        ("Answer: A. It is warm.\nC. It is not.", "A"),
        ("Answer: A-True, B-False, C-True, as the table shows", None),
        ("Answers:\n1. A\n2. C", None),
        ("Answer: (A)(C)", "AC"),
        ("✅ Click to see the answer\nAnswers: A and C", "AC"),
    ],
)
def test_a_key_of_several_options_is_never_taken_in_part(after, expected):
    assert keys(QUESTION + after) == [expected]


@pytest.mark.parametrize("judged", ["\n{}", "\n**{}**", " {}", " ({})", " -> {}"])
def test_numbered_statements_may_be_called_true_or_false_without_a_cue(judged):
    truths = enumerate(["True", "False", "True"], 1)
    text = "".join(f"{n}. A node has {n} links.{judged.format(truth)}\n" for n, truth in truths)
    assert keys(text, markdown=True) == ["A", "B", "A"]


def test_true_and_false_under_each_statement_are_its_options():
    text = "".join(f"{n}. Has a node {n} links?\nTrue\nFalse\n" for n in (1, 2, 3))
    assert not any(keys(text))


def test_a_button_that_shows_the_answer_may_be_an_item_of_a_list():
    assert keys(QUESTION + "- View answer\n- B. The guide says so in its second part.") == ["B"]


def test_a_key_may_join_two_options_that_it_says_in_other_words():
    asked = "What helps?\na) Add two spare fans\nb) Paint the rack\nc) Clean all air filters\n"
    assert keys(asked + "Answer: a) Two spare fans and c) Clean filters") == ["AC"]
    assert keys(asked + "Answer: a) Two spare fans and c) whatever else") == [None]


def test_a_list_that_judges_the_options_is_no_part_of_the_key_above_it():
    asked = "Which lists jobs?\n- A) squeue\n- B) sinfo\n- C) sprio\nAnswer:\n"
    judged = "\n\n- A) ✅ It shows the queue\n- B) ❌ It shows nodes\n- C) ❌ It ranks"
    assert keys(asked + "A — The queue holds the jobs." + judged) == ["A"]


def test_a_dash_before_a_small_letter_is_a_flag_only_among_flags():
    assert keys("1. Which shows free space?\na) ls\nb) df\nans:-b") == ["B"]
    assert keys("1. Which escapes names?\na) ls -b\nb) ls -h\nans:-b") != ["B"]


def test_why_the_others_are_wrong_is_no_question_in_portuguese():
    remarks = "\n**Por que as outras estão incorretas?**\n- A) Lista nós.\n- C) Lista contas.\n"
    assert_whole(quiz(right="- [x] {L}) {t}", other="- [ ] {L}) {t}", tail=remarks), markdown=True)
