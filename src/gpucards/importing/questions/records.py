"""One row of a table or one record of a bank, under the same rules as a question in a text."""

from collections.abc import Sequence

from gpucards.domain.documents import Line
from gpucards.domain.notes import Kind, Markup, Note, Option
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.choice_cards import TRUE_FALSE
from gpucards.importing.questions.cards.options import read_choices, with_even_stops
from gpucards.importing.questions.keys.evidence import (
    NO_KEY,
    NO_STEM,
    Clue,
    Evidence,
    reason_to_hold,
)
from gpucards.importing.questions.keys.forms import Convention, truth_of
from gpucards.importing.questions.keys.reading import read_key
from gpucards.importing.questions.keys.signs import learn_signs, take_signs
from gpucards.importing.questions.lines.labels import are_in_order, labelled
from gpucards.importing.questions.roles import Role
from gpucards.importing.questions.rows import Row

_NO_LINE = Line(0, "")
_MOSTLY = 0.8


def keyed_note(
    stem: str, options: Sequence[str], key_text: str, *, markup: Markup = Markup.PLAIN
) -> Note:
    """Without options, the key is the back of a basic card, unless it is true or false."""
    stem, key_text = stem.strip(), key_text.strip()
    texts = [option.strip() for option in options]
    while texts and not texts[-1]:
        texts.pop()
    if not texts and (truth_of(key_text.upper()) is None or len(key_text.split()) > 1):
        held = None if stem and key_text else NO_KEY if stem else NO_STEM
        return Note(Kind.BASIC, stem, answer=key_text, markup=markup, held=held)
    texts, labels = _without_labels(texts or list(TRUE_FALSE))
    first_number = 1 if labels is roles.NUMBERED else None
    by_label = labels is (roles.NUMBERED if key_text.isdecimal() else roles.LETTERED)
    evidence = Evidence()
    if key_text:
        key = read_key(key_text, texts, Convention(first_number, by_label))
        if key.fault:
            evidence.faults.append(key.fault)
        else:
            evidence.keys.append(Clue(key.indexes))
    correct = evidence.best.indexes if evidence.best else None
    if correct:
        texts = with_even_stops(texts, correct)
    held = reason_to_hold(stem, texts, evidence)
    return Note(Kind.CHOICE, stem, tuple(map(Option, texts)), correct, markup=markup, held=held)


def marked_options(
    questions: Sequence[Sequence[Option]],
) -> list[tuple[tuple[Option, ...], tuple[int, ...]]]:
    """Each question's options without their marks, and the right ones.

    Empty unless most have a mark: a few stars are only part of the text.
    """
    asked = [read_choices([[_row(one.text)] for one in options]) for options in questions]
    if any(one.is_picked or one.is_voted for choices in asked for one in choices):
        return []
    signs = learn_signs(asked)
    found = []
    for options, choices in zip(questions, asked, strict=True):
        signed = take_signs(choices, signs) if signs.is_plain else []
        right = [at for at, one in enumerate(choices) if one.verdict] or signed
        bare = tuple(
            Option(_text(one.rows), option.note or _text(one.note))
            for option, one in zip(options, choices, strict=True)
        )
        found.append((bare, tuple(right) if len(right) < len(choices) else ()))
    return found if sum(bool(right) for _, right in found) >= max(2, _MOSTLY * len(found)) else []


def _row(text: str) -> Row:
    return Row(roles.TEXT, _NO_LINE, text, False, text)


def _text(rows: Sequence[Row]) -> str:
    return "".join(row.text for row in rows)


def _without_labels(texts: list[str]) -> tuple[list[str], Role | None]:
    rows = labelled(texts)
    return ([row.body for row in rows], rows[0].role) if are_in_order(rows) else (texts, None)
