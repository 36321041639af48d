import textwrap

import pytest

from tests.importing.questions.quizzes import BANK, assert_whole, each, quiz
from tests.importing.questions.reading import key, keys, notes, only, options

STEM = "Which command lists jobs?"
COMMANDS = ["sinfo", "squeue", "sacct", "scancel"]


@pytest.mark.parametrize(
    "shape",
    [
        "{L}. {t}", "{l}) {t}", "({l}) {t}", "{L}: {t}", "[{L}] {t}", "{L} - {t}", "{L}.) {t}",
        "{L} {t}", "{L}{t}", "{L}\n{t}", "{L}.\n{t}\n", "- {L}\n{t}", "• {L}.{t}", "{L}、{t}",
        "{n}. {t}", "({n}) {t}", "- {t}", "• {t}", "- [ ] {t}", "- [ ] {L}. {t}", "{n}. {l}) {t}",
        "Option {L}: {t}", "**{L}.** {t}", "- `{L}. {t}`", "| {L} | {t} |", "{L}\t{t}", "{t}",
    ],
)  # fmt: skip
@pytest.mark.parametrize("header", ["", "7. ", "Question 7\n"])
def test_options_lose_their_labels(shape, header):
    listed = "\n".join(
        shape.format(L="ABCD"[place], l="abcd"[place], n=place + 1, t=text)
        for place, text in enumerate(COMMANDS)
    )
    note = only(f"{header}{STEM}\n{listed}\nAnswer: B")
    assert (note.stem, options(note), key(note)) == (STEM, COMMANDS, "B")


@pytest.mark.parametrize(
    "text",
    [
        f"1. {STEM} (a) sinfo (b) squeue (c) sacct (d) scancel\nAns: (b)",
        f"1. {STEM}\nA. sinfo   B. squeue\nC. sacct   D. scancel\nAnswer: B",
        f"1. {STEM}\nA: sinfo B: squeue C: sacct D:\nscancel\nAnswer: B",
        f"1. {STEM} A. sinfo\nB. squeue\nC. sacct\nD. scancel\nAnswer: B",
        f"1. {STEM} A) sinfo B) squeue C) sacct D) scancel Answer: B",
        f"Q1. {STEM}\n(1) sinfo (2) squeue (3) sacct (4) scancel\nAnswer: 2",
    ],
)
def test_options_may_share_a_line(text):
    note = only(text)
    assert (note.stem, options(note), key(note)) == (STEM, COMMANDS, "B")


@pytest.mark.parametrize(
    "header",
    [
        "1. ", "1) ", "(1) ", "1] ", "1、", "1 - ", "1.\n", "Q1. ", "Q.1 ", "Q1) ", "Q: ", "1 ",
        "QUESTION NO: 1\n", "Question #1\n", "Question 1 of 60\n", "NEW QUESTION 1\n",
        "Q. No. 1\n", "Pregunta 1: ", "Questão 1 - ", "Frage 1: ", "Question n°1 : ", "第1题 ",
        "Question 1 (2 points)\n", "Question #1 Topic 2\n", "Question 1\nPoints: 1\n",
    ],
)  # fmt: skip
def test_the_header_is_no_part_of_the_stem(header):
    assert only(f"{header}{STEM}\nA. sinfo\nB. squeue\nAnswer: B").stem == STEM


def test_an_option_that_cites_others_stays_whole():
    note = only("Which?\n(a) both (b) and (c)\n(b) one\n(c) two\n(d) A) and B)\nAnswer: a")
    assert options(note) == ["both (b) and (c)", "one", "two", "A) and B)"]


def test_options_that_happen_to_start_with_a_b_and_c_keep_their_first_letter():
    note = only("Which is a protocol?\n- AWS\n- BGP\n- CUDA\nAnswer: BGP")
    assert (options(note), key(note)) == (["AWS", "BGP", "CUDA"], "B")


def test_twelve_options_are_read():
    listed = "\n".join(f"{letter}. port {n}" for n, letter in enumerate("ABCDEFGHIJKL"))
    note = only(f"Which port?\n{listed}\nAnswer: L")
    assert (len(note.options), key(note)) == (12, "L")


def test_wrapped_lines_are_joined():
    note = only("""
        QUESTION 4
        Which setting makes the scheduler start small jobs early when that does
        not delay a larger job?
        A. The backfill scheduler, which is chosen with SchedulerType in the main
        configuration file
        B. The fair-share factor, which is weighted with PriorityWeightFairshare in
        the same file
        Correct Answer: A
    """)
    assert "\n" not in note.stem + "".join(options(note))
    assert options(note)[1].endswith("in the same file")


def test_the_last_option_may_hold_several_sentences():
    note = only(
        "1. How?\nA. Drain it.\nThen reboot.\nB. Reboot it.\nThen drain.\nAnd wait.\nAnswer: A"
    )
    assert (options(note)[1], key(note)) == ("Reboot it.\nThen drain.\nAnd wait.", "A")


@pytest.mark.parametrize("first", ["1", "2"])
def test_a_numbered_list_in_the_stem_stays_there(first):
    text = f"{first}. Consider these steps:\n1. drain\n2. reboot\n3. resume\nWhich comes first?\n"
    note = only(text + "A. 1\nB. 2\nC. 3\nAnswer: A")
    assert "2. reboot\n3. resume" in note.stem
    assert key(note) == "A"


def test_lettered_statements_may_precede_numbered_options():
    note = only("5. Which hold?\na) MIG isolates\nb) MPS isolates\n1. Only a\n2. Only b\nAnswer: 1")
    assert (options(note), key(note)) == (["Only a", "Only b"], "A")


def test_numbered_options_are_told_from_numbered_questions():
    text = "\n".join(f"{n}. Is it {n}?\n1. one\n2. two\n3. three" for n in range(1, 7))
    assert [options(note) for note in notes(text)] == [["one", "two", "three"]] * 6


def test_a_numbered_list_in_an_explanation_is_no_question():
    explained = (
        "\nA. yes\nB. no\nAnswer: A\nExplanation:\n1. First this.\n2. Then that.\n3. Last.\n"
    )
    first, second = notes(f"1. Is it up?{explained}2. Is it down?{explained}")
    assert first.explanation == "1. First this.\n2. Then that.\n3. Last."
    assert second.stem == "Is it down?"


def test_code_keeps_its_lines_in_stem_and_options():
    note = only(
        """
        ### Q1. What does it print?

        ```python
        if ready:
            print("A. up")
        ```

        - [x] A

        ```
        up
        ```

        - [ ] B

        ```
        down
        ```
        """,
        markdown=True,
    )
    assert note.stem.endswith('```python\nif ready:\n    print("A. up")\n```')
    assert (options(note), key(note)) == (["```\nup\n```", "```\ndown\n```"], "A")


def test_the_outer_items_of_a_nested_list_are_questions():
    text = "- Which is parallel\n    - [x] map\n    - [ ] tail\n"
    text += "- Which is not\n    - [ ] map\n    - [x] tail"
    assert keys(text) == ["A", "B"]


@pytest.mark.parametrize(
    ("word", "right"),
    [("True", "A"), ("false", "B"), ("F", "B"), ("Vrai", "A"), ("错", "B"), ("❌", "B")],
)
def test_true_and_false_are_implied_options(word, right):
    note = notes(f"1. Which?\nA. x\nB. y\nAnswer: B\n2. A warp is 32 wide.\nAnswer: {word}")[1]
    assert (options(note), key(note)) == (["True", "False"], right)


@pytest.mark.parametrize(
    "shape",
    [
        "Q: {q}\nA: {a}\n", "Q{n}. {q}\nAns. {a}\n", "{q}\nAnswer: {a}", "{n}. {q}\n{a}\n",
        "{n}] {q}\n\nans- {a}\n-----", "Question: {q}\nAnswer:\n{a}\n", "{n}. {q}\nC. {a}\n",
        "{q}\n{a}\n",
    ],
)  # fmt: skip
def test_open_questions_become_basic_cards(shape):
    pairs = [(f"What is port {n} for?", f"Service number {n}.") for n in range(1, 4)]
    text = "\n".join(shape.format(n=n, q=q, a=a) for n, (q, a) in enumerate(pairs, 1))
    assert [(note.stem, note.answer, note.held) for note in notes(text)] == [
        (*pair, None) for pair in pairs
    ]


def test_unnumbered_stems_are_parted_from_the_explanation_above():
    question = "Which is it?\nA. this\nB. that\nAnswer: B\nExplanation: It is that.\nNot this.\n"
    for gap in ("", "\n"):
        first, second = notes(question + gap + question)
        assert (first.explanation, second.stem) == ("It is that.\nNot this.", "Which is it?")


@pytest.mark.parametrize("header", ["", "{}. "])
def test_options_without_labels_or_a_key_never_become_an_answer(header):
    text = "Which of these lists jobs?\nsinfo\nsqueue\nsacct\n\n"
    cards = notes("".join(header.format(number) + text for number in (1, 2, 3)))
    assert [(options(note), key(note)) for note in cards] == [(COMMANDS[:3], None)] * 3


def test_the_word_answers_may_head_the_options():
    note = only(f"1. {STEM}\nAnswers\n1. sinfo\n2. squeue\n3. sacct")
    assert (options(note), key(note)) == (COMMANDS[:3], None)


def test_a_stem_may_run_over_several_headings():
    note = only(f"### 1. A job waits.\n### {STEM}\n- [x] squeue\n- [ ] sinfo", markdown=True)
    assert note.stem == f"A job waits.\n{STEM}"


@pytest.mark.parametrize("odd", ["A", "12 Large racks", "3: the third"])
def test_a_bullet_that_resembles_a_label_is_an_ordinary_option(odd):
    note = only(f"1. Which?\n- {odd}\n- TXT ✅\n- MX")
    assert (options(note), key(note)) == ([odd, "TXT", "MX"], "B")


def test_a_doubtful_cue_is_an_answer_when_it_quotes_an_option():
    note = only(f"1. {STEM}\nSolution: Ask Slurm.\nA. sinfo\nB. squeue\nSolution: squeue")
    assert (note.stem, key(note)) == (f"{STEM}\nSolution: Ask Slurm.", "B")


@pytest.mark.parametrize("place", range(4))
def test_one_label_may_lack_its_full_stop(place):
    listed = [f"{'ABCD'[n]}{'' if n == place else '.'} {text}" for n, text in enumerate(COMMANDS)]
    note = only("\n".join([f"1. {STEM}", *listed, "Answer: B"]))
    assert (options(note), key(note)) == (COMMANDS, "B")


def test_questions_may_be_the_headings_of_numbered_sections():
    asked = "### What is the purpose of a partition?\n\nIt sets limits.\n\n"
    cards = notes(f"## 1. Slurm\n{asked * 2}## 2. More\n{asked}", markdown=True)
    assert [(note.stem[:4], note.answer) for note in cards] == [("What", "It sets limits.")] * 3


@pytest.mark.parametrize("marked", ["[CORRECT] B. squeue", "B. [Correct] squeue"])
def test_a_verdict_in_brackets_before_an_option_is_its_mark(marked):
    note = only(f"1. {STEM}\nA. sinfo\n{marked}\nC. sacct\nD. scancel")
    assert (options(note), key(note)) == (COMMANDS, "B")


def test_an_icon_after_the_key_is_no_explanation():
    assert only(f"{STEM}\nA. sinfo\nB. squeue\nAnswer: B 🗳️").explanation == ""


def test_one_key_is_too_few_where_the_question_asks_for_several():
    note = only(f"{STEM} (choose multiple)\nA. sinfo\nB. squeue\nC. sacct\nAnswer: B")
    assert "several" in note.held


def three_questions(option, closing="Answer: B\n", joined="\n"):
    listed = joined.join(
        option.format(L="ABCD"[at], l="abcd"[at], n=at + 1, c="абвг"[at], text=text)
        for at, text in enumerate(COMMANDS)
    )
    return "".join(f"{n}. {STEM}\n{listed}\n{closing}\n" for n in (1, 2, 3))


@pytest.mark.parametrize(
    "option",
    ["{l}> {text}", "<{L}> {text}", "{L} = {text}", "({L}): {text}", "🔵 {L}) {text}", "~ {text}"],
)
def test_a_label_of_any_shape_is_learned(option):
    assert [(options(note), key(note)) for note in notes(three_questions(option))] == [
        (COMMANDS, "B")
    ] * 3


@pytest.mark.parametrize(
    ("option", "closing"),
    [("{c}) {text}", "Answer: б\n"), ("O{n}. {text}", "Answer: 2\n"), ("{text}", "squeue\n")],
)
def test_a_key_follows_the_learned_labels(option, closing):
    assert [key(note) for note in notes(three_questions(option, closing))] == ["B"] * 3


def test_a_bare_number_under_bare_options_counts_as_the_text_proves():
    text = "".join(f"{n}. {STEM}\n" + "\n".join([*COMMANDS, f"{n + 1}\n\n"]) for n in (1, 2, 3))
    assert [(options(note), key(note)) for note in notes(text)] == [(COMMANDS, k) for k in "BCD"]


def test_quantities_that_rise_are_no_labels():
    sizes = "".join(f"Q{n}. How much?\n1 GB\n2 GB\n3 GB\nAnswer: 2 GB\n" for n in (1, 2, 3))
    others = "".join(f"Q{n}. How many?\nten\nsix\ntwo\nAnswer: six\n" for n in range(4, 9))
    assert options(notes(sizes + others)[0]) == ["1 GB", "2 GB", "3 GB"]


@pytest.mark.parametrize("width", [40, 45, 70, 1000])
def test_options_and_whole_questions_may_run_on_in_a_paragraph(width):
    text = " ".join(three_questions("{l}) {text} on the head node").split())
    found = notes(textwrap.fill(text, width))
    assert [(" ".join(note.stem.split()), key(note)) for note in found] == [(STEM, "B")] * 3
    assert [" ".join(text.split()) for text in options(found[2])] == [
        f"{command} on the head node" for command in COMMANDS
    ]


def test_options_in_two_columns_are_read_downwards():
    note = only(f"{STEM}\na) sinfo    c) sacct\nb) squeue   d) scancel\nAnswer: b")
    assert (options(note), key(note)) == (COMMANDS, "B")


def test_feedback_between_bare_options_is_no_option():
    asked = f"{STEM}\n\nsinfo\n\nsqueue\nCorrect\nWell done.\n\nsacct\n\nscancel\n\n\n\n"
    assert [(options(note), key(note)) for note in notes(asked * 3)] == [(COMMANDS, "B")] * 3


def test_labels_that_were_learned_also_count_under_a_long_listing():
    odd = {"right": ".{L} : {t}", "other": ".{L} : {t}", "tail": "Answer: {key}\n"}
    assert_whole(quiz(**odd).replace("GPUs?", "GPUs?\na = 1;\nb = 2;\nc = 3;\nd = 4;"))


@pytest.mark.parametrize("shape", ["{t}{L}.", "{t} {L})", "{t}\n{L}."])
def test_a_label_may_follow_its_option(shape):
    assert_whole(quiz(right=shape, other=shape, tail="Answer: {key}"))
    assert_whole(quiz("{stem}", shape, shape, end=["Answers", *each("{n}. {key}")]))


def test_a_letter_that_ends_an_option_may_be_its_wording():
    text = quiz(right="Class {L}.", other="Class {L}.", tail="Answer: Class {key}.")
    assert options(notes(text)[0]) == ["Class A.", "Class B.", "Class C."]


def test_an_arrow_may_point_at_a_bold_label():
    assert_whole(quiz(right="-> **{L}:** {t}", other="**{L}:** {t}"), markdown=True)


def test_empty_labels_under_the_options_are_room_to_write_in():
    assert_whole(quiz(tail="\nA.\nB.\nC.\n\nCorrect: {key}"))


def test_a_state_of_being_picked_is_no_part_of_an_option():
    assert_whole(quiz(right="[ ] **{t}**未选", other="[ ] **{t}**", tail="答案：{text}"))


def test_an_explanation_may_run_on_from_the_last_option():
    note = only("Which lists jobs?\nA. squeue\nB. sinfo Explanation: See the queue.\nAnswer: A")
    assert (options(note), note.explanation) == (["squeue", "sinfo"], "See the queue.")


def test_only_the_last_option_may_be_a_list_of_steps():
    note = only("Question 1\nWhat next?\nA. Wait\nB.\n1. Drain it\n2. Reboot it\n\nAnswer: B")
    assert (options(note), key(note)) == (["Wait", "1. Drain it\n2. Reboot it"], "B")


def test_a_verdict_may_have_a_bullet_of_its_own():
    assert_whole(quiz(right="● {t}\n● (correct)", other="● {t}", tail="Notes"))


def test_a_wrapped_line_that_opens_with_a_mention_is_no_option():
    entries = each("{n}. {key} — It does so, unlike\n(A), or else (B), which do not.")
    assert_whole(quiz(end=["### Answer Key — Part 1", *entries]), markdown=True)


def test_a_line_of_code_is_no_title_of_a_question():
    note = only("1. What does it do?\ncircuit.h(q0)\ncircuit.x(q1)\nA. Flips\nB. Waits\nAnswer: A")
    assert note.stem.endswith("circuit.x(q1)")


def test_a_bullet_may_stand_above_its_option():
    head = "Question {n}\nThe cluster has:\n- two racks\n- one queue\n{stem}"
    assert_whole(quiz(head, right="-\n{t}\n(Correct)", other="-\n{t}"))


@pytest.mark.parametrize(("tag", "named"), [("ol", "{place}"), ('ol type="A"', "{key}")])
def test_a_list_in_html_has_the_labels_that_a_browser_draws(tag, named):
    head, item = "**{n}: {stem}**\n\n<" + tag + ">", "<li>{t}</li>"
    tail = "</ol>\n\n<b>Solution: " + named + ".</b> See the manual.\n"
    assert_whole(quiz(head, item, item, tail), markdown=True)


def test_the_first_label_may_be_in_another_case():
    assert_whole(quiz(tail="Answer: {key}").replace("\nA. ", "\na. "))


def test_a_hash_may_follow_the_number():
    assert notes(quiz("{n}# {stem}", tail="Answer: {key}"))[1].stem == BANK[1][0]


@pytest.mark.parametrize("title", ["# 05. Scheduling\n\nA few to try.", "# Slurm\n\n## Question"])
def test_a_title_does_not_swallow_the_first_question(title):
    text = f"{title}\n\n" + quiz(end=["Answer key", *each("{n}. {key}")])
    assert_whole(text, markdown=True)
    assert notes(text, markdown=True)[0].stem == BANK[0][0]


def test_a_vote_in_spanish_is_no_part_of_its_option():
    assert_whole(quiz(right="{L}. {t} Más votados", tail="Respuesta: {key}"))


def test_a_flag_keeps_its_dashes_behind_a_glued_label():
    found = only("1. Which asks for nodes?\nA.--gres\nB.-N\nC.--time\nAnswer: B")
    assert options(found) == ["--gres", "-N", "--time"]


def test_one_praised_option_among_spaced_ones_is_the_key():
    assert_whole("1) Scheduling\n\n" + quiz("{n}. {stem}\n", "{t}\nCorrect. It does.\n", "{t}\n"))


def test_a_verdict_indented_between_bullets_ends_the_first():
    assert keys("1. Which lists jobs?\n- sinfo\n- squeue\n  Correct option\n- sacct") == ["B"]


def test_boxes_may_be_written_as_emoji_codes():
    text = quiz(right=":white_check_mark: {t}\n", other=":black_large_square: {t}\n")
    assert_whole(text, markdown=True)


def test_two_of_two_is_no_choice():
    text = "1. Which list jobs? (Choose two.)\n\n✅ squeue\n\nsinfo\n\n✅ sacct\n"
    assert keys(text + "\n2. Which lists nodes?\n✅ sinfo\n⬜ sacct") == [None, "A"]


def test_a_chinese_page_number_opens_no_question():
    assert_whole(quiz(tail="第 {place} 页", end=["答案：", *each("{n}. {key}")]))


def test_labels_may_change_case():
    assert keys("1. Which?\nA. one\nb. two\nc. three\nAnswer: c") == ["C"]


def test_an_inverted_question_mark_is_no_bullet():
    text = "".join(f"¿Qué orden es la {n}?\n- uno\n- dos\n- tres\n\n" for n in range(5))
    assert [options(note) for note in notes(text)] == [["uno", "dos", "tres"]] * 5


def test_a_padded_number_on_its_own_line_starts_a_question():
    text = "".join(
        f"0{n}\nWhich of the racks is {n} rows away?\n" + "one\ntwo\n" + "six\n" * (n % 2) + "ten\n"
        for n in range(1, 7)
    )
    found = notes(f"```\n{text}```", markdown=True)
    assert [note.stem for note in found] == [
        f"Which of the racks is {n} rows away?" for n in range(1, 7)
    ]


def test_a_bold_letter_is_a_label_before_a_number_too():
    note = only("1. How many?\n- **A** 3\n- **B** 4\n- **C** 5\n\nAnswer: C", markdown=True)
    assert (options(note), key(note)) == (["3", "4", "5"], "C")


def test_a_question_may_lack_the_labels_that_the_others_have():
    text = quiz(right="{L}. **{t}**") + "\n5. Which holds a job?\nsinfo\n**scontrol**\nsprio\n"
    assert keys(text, markdown=True) == list("BACBB")


def test_two_options_that_share_a_line_and_a_letter_are_held():
    whole = "{}. Which lists jobs?\nA) sinfo\nB) squeue\nC) sacct\nD) srun\nAnswer: B\n"
    slip = "4. Which lists nodes?\nA) sinfo\nB) squeue\nC) sacct C) srun\nAnswer: A"
    assert keys("".join(map(whole.format, (1, 2, 3))) + slip) == ["B", "B", "B", None]


def test_empty_brackets_are_a_box_and_double_braces_hold_its_feedback():
    note = only("Which lists jobs?\n() sinfo{{It lists nodes.}}\n(x) squeue{{Yes.}}\n() sacct")
    assert (options(note), key(note)) == (["sinfo", "squeue", "sacct"], "B")
    assert note.options[0].note == "It lists nodes."


def test_single_letters_may_name_the_question_the_answer_and_the_explanation():
    note = only("Q: Which lists jobs?\n1. sinfo\n2. squeue\n3. sacct\nA: 2\nE: It shows the queue.")
    assert (key(note), note.explanation) == ("B", "It shows the queue.")


def test_rows_of_numbers_stay_in_their_option():
    note = only("1. What then?\n(A)\n1 4 10\n2 4 8\n1 8 6\n(B)\n3 4 5\n1 5 9\n2 5 7\nAnswer: A")
    assert options(note)[1] == "3 4 5\n1 5 9\n2 5 7"


def test_a_form_without_its_table_has_only_spaces_after_its_captions():
    form = "Question Which is {}?\nOption A sinfo\nOption B squeue\nOption C sacct\nAnswer B\n"
    found = notes("\n".join(map(form.format, range(3))))
    assert [(note.stem, options(note)[1], key(note)) for note in found] == [
        (f"Which is {n}?", "squeue", "B") for n in range(3)
    ]


def test_an_option_under_its_label_starts_no_question_though_it_is_in_step_with_them():
    def asked(count):
        listed = "".join(f"{label}.\nnode {label * 3}\n" for label in "ABCDE"[:count])
        return f"Which of {count} nodes fails?\n{listed}Answer: A\n"

    assert [len(note.options) for note in notes(asked(2) * 2 + asked(5))] == [2, 2, 5]


@pytest.mark.parametrize("between", ["", "\n", "---\n"])
def test_a_letter_under_options_in_two_columns_is_their_key(between):
    asked = "Which is {}?\nA) sinfo    B) squeue\nC) sacct    D) srun\n{}\n"
    found = notes(between.join(asked.format(n, letter) for n, letter in enumerate("BCDA")))
    assert [(len(note.options), key(note)) for note in found] == [(4, one) for one in "BCDA"]
