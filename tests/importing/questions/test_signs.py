import json

import pytest

from gpucards.importing.files.sources import read_bytes
from tests.importing.questions.quizzes import BANK, HELD, RIGHT, assert_whole, quiz
from tests.importing.questions.reading import key, keys, notes, options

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
