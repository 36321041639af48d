import json

import pytest

from gpucards.importing.files.sources import read_bytes
from tests.importing.questions.quizzes import BANK, HELD, RIGHT, assert_whole, quiz
from tests.importing.questions.reading import found, key, keys, notes, only, options

EXPECTED = [(texts, letter) for (_, texts, _), letter in zip(BANK, RIGHT, strict=True)]
SIGNS = ["@", "#", "$", "++", "**", ">>", "=>", "★", "√", "(+)", "(*)", "[v]", ":white_check_mark:"]


def read(text):
    return [(options(note), key(note)) for note in notes(text)]


@pytest.mark.parametrize("sign", SIGNS)
@pytest.mark.parametrize("shape", ["{s}{L}. {t}", "{s} {L}. {t}", "{L}. {s} {t}", "{L}. {t} {s}"])
def test_a_sign_marks_the_key_wherever_it_stands(sign, shape):
    assert_whole(quiz(right=shape.replace("{s}", sign)))


@pytest.mark.parametrize("sign", ["✓", "✅", "=>", "→", ">", "x", "[x]", "★", "*"])
@pytest.mark.parametrize("bullet", ["-", "•"])
def test_a_sign_may_replace_the_bullet(sign, bullet):
    assert_whole(quiz(other=f"{bullet} {{t}}", right=f"{sign} {{t}}"))


@pytest.mark.parametrize(
    ("empty", "ticked"), [("[ ]", "[+]"), ("[ ]", "[ x ]"), ("[_]", "[v]"), ("( )", "(✓)")]
)
@pytest.mark.parametrize("bullet", ["", "- ", "{L}. "])
def test_a_box_may_be_ticked_in_many_ways(empty, ticked, bullet):
    assert_whole(quiz(other=f"{bullet}{empty} {{t}}", right=f"{bullet}{ticked} {{t}}"))


def test_a_box_may_touch_its_bullet():
    assert_whole(quiz(other="-[ ] {t}", right="-[x] {t}"))


def test_a_tick_before_a_label_never_goes_to_the_option_above():
    assert read(quiz(right="√ {L}. {t}").partition("\n2. ")[0]) == EXPECTED[:1]


@pytest.mark.parametrize("sign", ["!", "~", "?", "🚫", "(later)"])
def test_a_sign_that_may_rule_an_option_out_gives_no_key(sign):
    assert keys(quiz(right=f"{{L}}. {{t}} {sign}")) == HELD


def test_a_remark_under_an_option_is_no_option():
    text = quiz(other="- {t}", right="- {t}\n→ Asked in most exams")
    assert not any(
        note.right_options[0].text.startswith("Asked") for note in notes(text) if key(note)
    )
    assert all(len(note.options) <= 3 for note in notes(text))


def test_a_drawing_of_folders_is_no_run_of_options():
    text = "1. Which is built?\nsrc\n|-- A.java\n|-- B.java\n\nA. Either\nB. Neither\nAnswer: A"
    assert read(text) == [(["Either", "Neither"], "A")]


def bank(shape):
    entries = [
        {
            "question": stem,
            "options": [shape.format(t) if at == right else t for at, t in enumerate(texts)],
        }
        for stem, texts, right in BANK
    ]
    drafts = read_bytes(json.dumps(entries).encode(), "bank.json").drafts
    return [(options(draft.note), key(draft.note)) for draft in drafts]


@pytest.mark.parametrize("shape", ["@{}", "+{}", "[x] {}", "{} <--", "{} (correct answer)"])
def test_a_bank_without_keys_may_mark_its_options_as_a_text_does(shape):
    assert bank(shape) == EXPECTED


@pytest.mark.parametrize("shape", ["!{}", "{} ✓ (your answer)", "{} (most voted)"])
def test_a_doubtful_mark_in_a_bank_gives_no_key(shape):
    assert [key for _, key in bank(shape)] == HELD


@pytest.mark.parametrize("verdict", ["`(Correct answer)`", "// Correct answer - as the guide says"])
def test_a_verdict_may_be_set_as_code_or_as_a_comment(verdict):
    assert read(quiz(right=f"{{L}}. {{t}} {verdict}").partition("\n2. ")[0]) == EXPECTED[:1]


@pytest.mark.parametrize(
    ("right", "other"),
    [
        ("{L}(correct). {t}", "{L}. {t}"),
        ("- {t} **Correct Option**", "- {t}"),
        ("{L}. {t} _**Correct Answer**_", "{L}. {t}"),
        ("{L}. {t} \uf058", "{L}. {t}"),
        ("<i class='fas fa-check-square'></i> &nbsp;{t}\n", "<i class='far fa-square'></i> {t}\n"),
    ],
)
def test_a_verdict_in_the_label_a_caption_or_an_icon_marks_the_key(right, other):
    assert_whole(quiz(right=right, other=other), markdown=True)


def test_statements_with_one_ticked_box_each_are_questions():
    asked = (
        f"Name the tool that handles part {n} of a job.\n"
        + "".join(f"- [{'x' if at == n % 3 else ' '}] tool{at}\n" for at in range(3))
        for n in range(6)
    )
    assert keys("\n".join(asked), markdown=True) == list("ABCABC")


def test_the_bullets_of_a_stem_are_no_options_beside_boxes():
    text = "Which fits?\n- It is fast\n- It is small\n* [ ] sinfo\n* [x] squeue\n* [ ] sacct"
    assert options(only(text, markdown=True)) == ["sinfo", "squeue", "sacct"]


def test_beside_a_typed_tick_an_x_is_no_key():
    text = "".join(
        f"{n}. Which is {n}?\nA. one x\nB. two{' v' * (n > 2)}\nC. ten\n\n" for n in range(1, 9)
    )
    assert keys(text) == [None] * 8
    assert [draft.marked for draft in found(text).drafts] == [(), (), *[(1,)] * 6]


def test_a_root_is_no_tick():
    note = only("How many steps does it take?\nA) n\nB) √n\nC) log n")
    assert (options(note), key(note)) == (["n", "√n", "log n"], None)


def test_a_box_after_a_letter_is_read_above_more_text():
    text = quiz(right="{L}. [+] {t}\nand so on", other="{L}. [ ] {t}\nand so on")
    assert keys(text) == RIGHT
