"""Notes on a quiz often keep only the right option, or answer one question in words."""

from collections.abc import Sequence

from gpucards.formats.styled.containers import SUMMARY_LEVEL
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import SENTENCE_ENDS
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.forms import is_only_labels, starts_with_key
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.keys.tails import answer_text
from gpucards.importing.questions.open_questions.sections import (
    cued_answer,
    is_bare_letter,
    possible_options,
    section_of,
)
from gpucards.importing.questions.rows import Row, asks, has_question_mark, offers_choice

_SHORTEST_ESSAY = 100


def with_lone_answer(outline: Outline) -> Outline | None:
    rows = outline.rows
    if any(row.role is roles.PICK or (row.role is roles.BOX and not row.verdict) for row in rows):
        return None
    at = next((at for at in range(1, len(rows)) if _is_lone_answer(rows, at)), None)
    if at is None:
        return None if any(row.role is roles.BOX for row in rows) else _with_essay(outline)
    row = rows[at]
    if row.role is not roles.TEXT and sum(_is_sibling(row, other) for other in rows) > 1:
        return None
    body = row.text[2:] if row.role is roles.TEXT else row.body
    tail = [Row(roles.ANSWER, row.line, body, False, body), *rows[at + 1 :]]
    return Outline(rows[:at], [], tail, outline.is_headed, preface=outline.preface)


def is_cut_short(outline: Outline, others: Sequence[Outline]) -> bool:
    """Where the other questions list their options, this one may have lost all but its first."""
    items = [row for row in outline.rows[1:] if row.role in (roles.LETTERED, roles.BULLET)]
    if not items or items[0].value or has_mark(items[0]):
        return False
    alike = sum(
        one.options[0][0].role is items[0].role
        if one.options
        else starts_with_key(answer_text(one.tail))
        for one in others
    )
    return alike * 2 >= len(others)


def _is_sibling(row: Row, other: Row) -> bool:
    return other.role is row.role and other.style == row.style


def _is_lone_answer(rows: Sequence[Row], position: int) -> bool:
    row, above = rows[position], rows[position - 1]
    if row.role is roles.LETTERED:
        is_after_stem = above.text.endswith(SENTENCE_ENDS) or asks(above)
        return is_after_stem and bool(row.body) and not is_only_labels(row.text)
    if not has_question_mark(above) or not above.text.endswith(SENTENCE_ENDS):
        return False
    if row.role in (roles.BULLET, roles.BOX):
        return "](" not in row.text and not has_question_mark(row)
    return is_bare_letter(above, row)


def _with_essay(outline: Outline) -> Outline | None:
    if outline.options or outline.tail or not outline.is_headed:
        return None
    section = section_of(outline.stem)
    first = section.rest[0] if section.has_answer else None
    if first is None or first.role is not roles.TEXT:
        return None
    is_set_off = first.line.text.startswith(">") or outline.stem[0].line.heading == SUMMARY_LEVEL
    if len(first.text) < _SHORTEST_ESSAY and not is_set_off:
        return None
    is_asked = asks(section.stem[-1]) and not offers_choice(section.stem)
    if not is_asked or possible_options(section) or any(map(has_question_mark, section.rest)):
        return None
    return Outline(section.stem, [], cued_answer(section, set()), True, preface=outline.preface)
