import pytest

from tests.importing.questions.reading import keys, notes

CLAIMS = [
    ("A partition is a set of nodes.", "True"),
    ("A job step can outlive its job.", "False"),
    ("The controller keeps the queue on disk.", "True"),
    ("Each node runs its own controller.", "False"),
    ("A reservation can set nodes aside for a user.", "True"),
]
KEYS = ["A", "B", "A", "B", "A"]


def judged(shape, claims=CLAIMS, first=1):
    return "".join(shape.format(n=n, s=s, t=t) + "\n\n" for n, (s, t) in enumerate(claims, first))


@pytest.mark.parametrize("head", ["{n}. {s}", "{s}", "- {s}"])
@pytest.mark.parametrize(
    "verdict", ["\n{t}", " {t}", " ({t})", "\n- {t}", "\n{t} - See the guide."]
)
def test_statements_are_judged_with_or_without_numbers(head, verdict):
    text = judged(head + verdict)
    assert [note.stem for note in notes(text)] == [stem for stem, _ in CLAIMS]
    assert keys(text) == KEYS


def test_the_reason_after_a_verdict_is_the_explanation():
    assert {note.explanation for note in notes(judged("{n}. {s}\n{t}. So it is."))} == {"So it is."}


def test_a_section_of_statements_may_follow_many_choices():
    choices = "".join(f"{n}. Is {n} odd?\nA. Odd\nB. Even\nAnswer: A\n\n" for n in range(1, 9))
    assert keys(choices + judged("{n}. {s} {t}", first=9))[8:] == KEYS


def test_a_sentence_that_opens_with_false_is_no_verdict():
    text = judged("{n}. {s}\n{t} alarms are rare here.")
    assert not any(note.options for note in notes(text))


def test_unnumbered_statements_may_have_boxes():
    text = "".join(
        f"{stem}\n- [{'x' * (t == 'True'):1}] True\n- [{'x' * (t == 'False'):1}] False\n\n"
        for stem, t in CLAIMS
    )
    assert keys(text) == KEYS


def test_several_lines_of_true_and_false_are_a_programs_output():
    (note,) = notes("Q1. What is printed?\nprint(a is b)\nprint(a == b)\nAnswer:\nFalse\nTrue")
    assert (note.options, note.answer) == ((), "False\nTrue")
