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


@pytest.mark.parametrize(
    "line",
    [
        "Ans {text}",
        "#answer {key}) {text}",
        "<answer>{text}</answer>",
        "<!-- {key}. {text} -->",
        "<!--\n{text}\n-->",
    ],
)
def test_a_line_that_only_wraps_one_option_is_the_key(line):
    assert_whole(quiz(tail=line + "\n"), markdown=True)


@pytest.mark.parametrize("line", ["Skip {text}", "not {text}", "~~{text}~~", "<!-- D. sdiag -->"])
def test_a_line_that_says_more_of_an_option_is_no_key(line):
    assert keys(quiz(tail=line + "\n"), markdown=True) == [None] * 4


@pytest.mark.parametrize(
    ("head", "entry"), [("1. {stem}", "{n}. {key}"), ("{n}. {stem}", "1. {key}")]
)
def test_numbers_that_are_all_one_are_counted(head, entry):
    assert keys(quiz(head=head, end=["Answers", *each(entry)])) == RIGHT


def test_questions_that_are_all_number_one_need_a_list_of_their_length():
    assert keys(quiz(head="1. {stem}", end=["Answers", *each("{n}. {key}")[:3]])) == [None] * 4


@pytest.mark.parametrize("entry", ["{n} -> {key}", "{n}. [{key}]", "| {n}\\. {key} |"])
def test_keys_on_one_line_may_have_arrows_brackets_or_escapes(entry):
    line = " ".join(each(entry)).replace("| |", "|")
    assert keys(quiz(end=["## Answers", line]), markdown=True) == RIGHT


@pytest.mark.parametrize("field", ["Difficulty: easy", "Topic: jobs", "-----"])
def test_a_field_may_stand_above_options_without_labels(field):
    assert_whole(
        quiz(head="{n}. {stem}\n" + field, right="{t}", other="{t}", tail="Answer: {text}\n")
    )


def test_an_option_without_a_label_may_be_one_letter():
    note = only("1. Which tag makes text bold?\np\nimg\nb\ndiv\nAnswer: div")
    assert options(note) == ["p", "img", "b", "div"]


def test_quoted_questions_part_their_tick_boxes():
    assert_whole(quiz(**{**BOXES, "head": "> {stem}\n"}), markdown=True)


def test_brackets_around_every_stem_go():
    found = notes(quiz(head="?[{stem}]", tail="Answer: {key}\n"))
    assert [note.stem for note in found] == [stem for stem, _, _ in BANK]


def test_a_long_scenario_stays_with_its_header():
    head = "Question {n}\n\nA node is down.\n\nJobs wait.\n\nUsers call.\n\nYou log in.\n\n{stem}\n"
    found = notes(quiz(head=head, right="- {t}", other="- {t}"))
    assert [note.stem[:6] for note in found] == ["A node"] * 4


def test_a_page_that_offers_to_flag_questions_shows_picks():
    head = "Question {n} 5 pts\n\n{stem}\n"
    found = notes(quiz(head=head, right="{t} X", other="{t}", tail="\nFlag this Question"))
    assert [(note.stem, bool(note.held)) for note in found] == [(one[0], True) for one in BANK]


def test_sections_numbered_by_chapter_need_no_question_mark():
    text = "".join(f"1.{n} The use of tool {n}\nAnswer\nIt does job {n}.\n\n" for n in range(1, 5))
    assert [note.stem for note in notes(text)] == [f"The use of tool {n}" for n in range(1, 5)]


def test_statements_to_judge_or_to_finish_are_questions():
    parts = [
        "MIG splits a GPU.\nTRUE",
        "NCCL moves...\nTensors",
        "Slurm runs...\nJobs",
        "DCGM is a disk.\nFALSE",
    ]
    text = "".join(f"### {n}. {part}\n\n" for n, part in enumerate(parts, 1))
    assert answers(text, markdown=True) == ["", "Tensors", "Jobs", ""]


def test_open_questions_may_count_from_one_again():
    numbers = [1, 2, 3, 1, 2, 3]
    text = "".join(
        f"{n}. What is tool {at}?\nIt does job {at}.\n\n" for at, n in enumerate(numbers)
    )
    assert answers(text) == [f"It does job {at}." for at in range(6)]


def test_a_header_without_a_number_parts_options_without_labels():
    found = notes(quiz(head="Question\n{stem}", right="{t}", other="{t}"))
    assert [options(note) for note in found] == [texts for _, texts, _ in BANK]


def test_a_key_list_may_be_one_line_of_a_listing():
    listed = ["```", "Answer key", "  ".join(each("{n}.{key}")), "```"]
    assert keys(quiz(end=listed), markdown=True) == RIGHT


def test_the_boxes_of_a_question_that_lost_its_stem_are_not_keyed_with_the_last():
    text = quiz(**BOXES).replace("### Which command ends a job?\n", "")
    assert keys(text, markdown=True) == ["B", None, "B"]


def test_open_questions_may_all_be_number_one():
    assert answers("\n".join(each("1. {stem}\n{text}\n"))) == each("{text}")


def test_a_box_for_a_question_may_hold_one_for_its_answer():
    part = "> [!question] {stem}\n>> [!success]- Answer\n>> {text}\n"
    assert answers("\n".join(each(part)), markdown=True) == each("{text}")


def test_a_short_quiz_of_statements_may_count_from_one_again():
    marked = {"right": "- **{t}**", "other": "- {t}"}
    again = quiz(head="{n}. Tool {n} is called", **marked)
    assert keys(f"{quiz(**marked)}\nQuiz 2\n\n{again}", markdown=True) == RIGHT * 2


@pytest.mark.parametrize(
    ("last", "answer"),
    [
        ("### 5. What slices a GPU?\n✅ MIG", "MIG"),
        ("<details>\n<summary>5. What slices a GPU?</summary>\nMIG\n</details>", "MIG"),
    ],
)
def test_one_question_among_choices_may_have_only_its_answer(last, answer):
    text = quiz(head="### {n}. {stem}", right="{L}. {t} ✅") + "\n" + last
    assert answers(text, markdown=True)[-1] == answer


def test_a_sentence_that_judges_an_option_is_no_part_of_the_next_stem():
    assert_whole(quiz(head="{stem}", tail="\n{key} is correct because it does just that.\n"))


def test_statements_to_judge_may_be_bulleted():
    text = "- MIG splits a GPU.\nAnswer: True\n\n- DCGM is a disk.\nAnswer: False\n\n"
    assert keys(text + "- NCCL moves tensors.\nAnswer: True") == ["A", "B", "A"]


@pytest.mark.parametrize("mark", [" `(Correct Answer)`", " // Correct answer - it does that"])
def test_a_verdict_may_be_set_as_code_or_as_a_comment(mark):
    assert_whole(quiz(right="{L}. {t}" + mark), markdown=True)


@pytest.mark.parametrize("line", ["Hint: think of job {n}.", "Topic: jobs", "Responses:"])
def test_a_line_above_the_options_does_not_hide_an_unnumbered_stem(line):
    found = notes(quiz(head="{stem}\n" + line, tail="Answer: {key}\n"))
    assert [(note.stem, note.held) for note in found] == [(stem, None) for stem, _, _ in BANK]


@pytest.mark.parametrize("word", ["options", "resources", "comments", "domain"])
def test_the_wrapped_last_word_of_an_option_is_no_cue(word):
    long = "List every job together with its"
    note = only(f"What does it do?\nA. {long}\n{word}\nB. Ends a job\nC. Nothing\nAnswer: B")
    assert (options(note)[0], note.held) == (f"{long} {word}", None)
