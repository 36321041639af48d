"""Headers in words that no table lists, known by how they repeat."""

import re
from collections import defaultdict
from itertools import pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import leading
from gpucards.importing.questions.furniture import is_slight
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import Row, has_question_mark

_HEADER = re.compile(r"(\D{0,14}?)(\d{1,4})(?:\s?[.:)\]-]\s*|\s+|$)")
_PLAIN = frozenset({roles.TEXT, roles.HEADING, roles.BULLET})
_LISTED = (roles.BOX, roles.BULLET)
_FEWEST_REPEATS = 3
_FEWEST_OPEN_QUESTIONS = 5
_LONGEST_TASK = 120
_MOST_ROWS_TO_QUESTION = 8
_MOST_ROWS_TO_HEADER = 40


def mark_repeats(rows: list[Row]) -> None:
    starts = [position for position, row in enumerate(rows) if _opens_run(rows, position, row)]
    if len(starts) >= _FEWEST_REPEATS:
        _mark_headers(rows, starts)
    if sum(rows[start].role is not roles.BULLET for start in starts) < _FEWEST_REPEATS:
        _mark_open_questions(rows)


def _opens_run(rows: list[Row], position: int, row: Row) -> bool:
    if row.role in _LISTED:
        if position == 0 or rows[position - 1].role in _LISTED:
            return False
        reach = _MOST_ROWS_TO_HEADER if row.role is roles.BOX else _MOST_ROWS_TO_QUESTION
        return any(map(has_question_mark, rows[max(position - reach, 0) : position]))
    return row.role is roles.LETTERED and row.value == 0


def _mark_headers(rows: list[Row], starts: list[int]) -> None:
    """The same word, or none, and a rising number, once above each of several runs of options."""
    places: dict[str, list[tuple[int, re.Match[str]]]] = defaultdict(list)
    for floor, start in pairwise([0, *starts]):
        for word, place in _numbered_lines(rows, floor, start).items():
            places[word].append(place)
    for word, series in places.items():
        numbers = [int(header[2]) for _, header in series]
        steps = sum(0 < later - earlier <= 2 for earlier, later in pairwise(numbers))
        bodies = [header.string[header.end() :] for _, header in series]
        in_sentences = sum(body[:1].islower() for body in bodies)
        if steps >= max(_FEWEST_REPEATS - 1, len(series) * 0.6) > in_sentences:
            for (at, _), number, body in zip(series, numbers, bodies, strict=True):
                rows[at] = rows[at]._replace(role=roles.HEADER, body=body, value=number, style=word)


def _numbered_lines(
    rows: list[Row], floor: int, start: int
) -> dict[str, tuple[int, re.Match[str]]]:
    """By the word before the number, the nearest with wording between it and the options."""
    found: dict[str, tuple[int, re.Match[str]]] = {}
    has_wording = False
    for position in range(start - 1, max(floor, start - _MOST_ROWS_TO_HEADER) - 1, -1):
        row = rows[position]
        if row.role in (roles.HEADER, roles.NUMBERED):
            return {}
        if row.role in (roles.ANSWER, roles.REFERENCE):
            break
        header = _HEADER.match(row.body) if row.role in _PLAIN else None
        if header and (has_wording or not is_slight(row)):
            found.setdefault(header[1], (position, header))
        has_wording = has_wording or not is_slight(row)
    return found


def _mark_open_questions(rows: list[Row]) -> None:
    """Where questions open paragraphs throughout, each heads all that follows it."""
    asked = [at for at, row in enumerate(rows) if row.text.rstrip("*_").endswith(("?", "？"))]
    opening = {at for at in asked if rows[at].role is roles.TEXT and rows[at].spaced}
    is_usual = len(opening) >= max(_FEWEST_OPEN_QUESTIONS, len(asked) * 0.7, len(rows) / 20)
    has_long_answers = sum(row.spaced for row in rows) > len(asked) * 1.3
    has_cues = sum(row.role in (roles.ANSWER, roles.HEADER) for row in rows) * 4 > len(opening)
    if not is_usual or not has_long_answers or has_cues:
        return
    for at, row in enumerate(rows[:-1]):
        is_alone = row.role is roles.TEXT and row.spaced and len(row.text) < _LONGEST_TASK
        if at in opening or (is_alone and leading(row.body, (Cue.TASK,)) and at - 1 not in opening):
            rows[at] = row._replace(role=roles.HEADING)
