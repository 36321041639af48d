"""People paste several pages together. Each keeps its own deck and its own habits."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import SENTENCE_ENDS
from gpucards.importing.questions.cards.naming import deck_name, exam_code
from gpucards.importing.questions.cues import mentions
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.rows import OPENING_ROLES, PAGE_TITLE, Row, asks, has_answer_line

_GLUED = re.compile(r"(?:[.!?)。]|\b[a-z]+)(?=[A-Z])")
_LONGEST_TITLE = 90
_MOST_FRONT_ROWS = 20
_MOST_ROWS_TO_OPTIONS = 30
_TITLE_ROLES = (roles.TEXT, roles.HEADING)
_IN_STEM_AFTER = {
    **dict.fromkeys(OPENING_ROLES, True),
    **dict.fromkeys((roles.LETTERED, roles.BOX, roles.ANSWER), False),
}
_WITHIN_QUESTION = frozenset({roles.ANSWER, roles.REVEAL, roles.EXPLANATION, roles.COMMENTS})


class Page(Struct):
    front: list[Row]  # what stands above its first question
    questions: list[Outline]
    deck: str


def with_titles(rows: Sequence[Row]) -> list[Row]:
    """The title of a later page becomes a heading, even where it runs on from the page before."""
    marked: list[Row] = []
    in_stem = False
    for position, row in enumerate(rows):
        in_stem = _IN_STEM_AFTER.get(row.role, in_stem)
        may_end_in_title = row.text.find("-", 1) > 0 and not row.text.endswith(SENTENCE_ENDS)
        if not position or not may_end_in_title or row.role is roles.CODE:
            marked.append(row)
            continue
        glued = list(_GLUED.finditer(row.text, max(len(row.text) - _LONGEST_TITLE, 3)))
        cut = next((one.end() for one in reversed(glued) if exam_code(row.text[one.end() :])), 0)
        title = classified(row.line, row.text[cut:], True) if cut else row
        is_free = not in_stem or title.role is roles.HEADER
        if not (is_free and _names_exam(title) and _opens_page(rows, position)):
            marked.append(row)
            continue
        if cut:
            marked.append(classified(row.line, row.text[:cut], row.spaced))
        is_plain = title.role in _TITLE_ROLES
        marked.append(title._replace(role=roles.HEADING, style=PAGE_TITLE) if is_plain else title)
    return marked


def _names_exam(row: Row) -> bool:
    if row.role not in _TITLE_ROLES and row.style != "title":
        return False
    is_titled = len(row.text) <= _LONGEST_TITLE and exam_code(row.text) and not asks(row)
    return bool(is_titled) and mentions(row.text, Cue.EXAM)


def _opens_page(rows: Sequence[Row], position: int) -> bool:
    """Unlike a running header in the middle of a question."""
    for row in rows[position + 1 : position + _MOST_ROWS_TO_OPTIONS]:
        if row.role in _WITHIN_QUESTION or (row.role is roles.LETTERED and row.value):
            return False
        if row.role in OPENING_ROLES or asks(row):
            return True
        if row.role in (roles.LETTERED, roles.BOX):
            return row is not rows[position + 1]
    return False


def pages_of(title: str, rows: Sequence[Row], questions: Sequence[Outline]) -> Iterator[Page]:
    numbers = [row.line.number for row in rows]
    titles = [
        at
        for at, row in enumerate(rows)
        if row.style in (PAGE_TITLE, "title")
        or (row.role is roles.HEADING and row.line.heading == 1)
    ]
    starts = [bisect_left(numbers, question.stem[0].line.number) for question in questions]
    cuts = [0] + [
        place
        for place in range(1, len(questions))
        if _restarts(questions[place - 1], questions[place])
        or bisect_left(titles, starts[place - 1] + 1) < bisect_left(titles, starts[place] + 2)
    ]
    page, layout = None, None
    for first, end in pairwise([*cuts, len(questions)]):
        part = list(questions[first:end])
        low = bisect_left(titles, starts[first - 1] + 1)
        above = titles[low : bisect_left(titles, starts[first] + 2)] if page else [0]
        front = _front(rows, above[-1], part[0]) if above else []
        deck = deck_name(title if page is None else "", front)
        own_layout = Counter(map(_layout, part[:_MOST_FRONT_ROWS])).most_common(1)[0][0]
        is_other_exam = page is not None and exam_code(deck) and deck != page.deck
        if page is None or is_other_exam or own_layout != layout:
            if page:
                yield page
                is_named = is_other_exam or mentions(deck, Cue.EXAM)
                deck = deck if is_named and not _is_section(deck) else page.deck
            page, layout = Page(front, part, deck), own_layout
        else:
            page.questions += part
    if page:
        yield page


def _is_section(name: str) -> bool:
    return mentions(name, Cue.TOPIC) or mentions(name, Cue.QUESTION_TYPE)


def _restarts(earlier: Outline, later: Outline) -> bool:
    one, other = earlier.number, later.number
    if one is None and other == 2:
        return False  # the copy began after the first number
    return (one is None) != (other is None) or (other or 1) <= (one or 0)


def _layout(question: Outline) -> tuple[object, ...]:
    return *question.layout, has_answer_line(question.tail[:3])


def _front(rows: Sequence[Row], start: int, first: Outline) -> list[Row]:
    line = first.stem[0].line.number
    return [
        row
        for row in rows[start : start + _MOST_FRONT_ROWS]
        if row.line.number < line or (row.line.number == line and row.style == "title")
    ]
