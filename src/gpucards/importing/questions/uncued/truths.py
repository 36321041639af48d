"""Statements that are each called true or false, with no cue."""

import re
from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import pattern, words_of
from gpucards.importing.questions.keys.forms import truth_of
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.rows import IMPLIED, OPENING_ROLES, Row

_Changes = dict[int, list[Row]]  # the rows to put at each position

_TRUTH = rf"[(\[*_]{{0,3}}(?P<truth>(?i:{pattern(Cue.TRUE, Cue.FALSE)}))"
_END = r"[)\]*_.]{0,4}$"
_OPENING = re.compile(rf"{_TRUTH}(?:{_END}|(?<=\w\w)[*_]{{0,3}}(?:[.,:]| [-–—]) (?P<remark>.+))")
_CLOSING = re.compile(
    rf"(?:(?<=[.?!])\s{{1,9}}(?:[-=]{{0,2}}[>→–—-]\s)?|\s(?=[(\[])|\s[-–—]\s){_TRUTH}{_END}"
)
_UNNUMBERED = (roles.TEXT, roles.BULLET)
_BELOW = (*_UNNUMBERED, roles.BOX, roles.LETTERED)
_LONGEST_TRUTH = 25
_FEWEST_STATEMENTS = 3
_FEWEST_AMID_OTHER_TEXT = 5
_FEWEST_WORDS = 3
_MOST_ROWS_TO_A_STATEMENT = 4
_SAMPLE_ROWS = 300


def judged_statements(rows: Sequence[Row]) -> _Changes:
    """Most numbered lines must be judged, or most of a stretch of them, and not all alike.

    Without numbers, the text must hold little else.
    """
    numbered = [at for at, row in enumerate(rows) if row.role in OPENING_ROLES]
    judged = {at: changes for at in numbered if (changes := _judged(rows, at))}
    first, last = min(judged, default=0), max(judged, default=0)
    stretch = sum(first <= at <= last for at in numbered)
    is_usual = len(judged) >= max(_FEWEST_STATEMENTS, len(numbered) / 2)
    if not (is_usual or len(judged) >= max(_FEWEST_AMID_OTHER_TEXT, stretch / 2)):
        judged = _unnumbered(rows) if _unnumbered(rows[:_SAMPLE_ROWS]) else {}
    changed = {at: new for changes in judged.values() for at, new in changes.items()}
    truths = {truth_of(new[-1].body) for new in changed.values() if new[-1].role is roles.ANSWER}
    return changed if truths == {True, False} else {}


def _unnumbered(rows: Sequence[Row]) -> dict[int, _Changes]:
    plain = (at for at, row in enumerate(rows) if row.role in _UNNUMBERED)
    judged = {at: changes for at in plain if (changes := _judged(rows, at))}
    if len(judged) < max(_FEWEST_AMID_OTHER_TEXT, len(rows) / _MOST_ROWS_TO_A_STATEMENT):
        return {}
    for at, changes in judged.items():
        stem, *answer = changes.get(at, [rows[at]])
        if stem.bullet:
            changes[at] = [stem._replace(role=roles.HEADER, style=IMPLIED), *answer]
    return judged


def _judged(rows: Sequence[Row], at: int) -> _Changes:
    row, below = rows[at], rows[at + 1 : at + 3]
    is_listed = below[1:] and below[0].role is roles.LETTERED and below[1].value == 1
    if is_listed or _is_terse(row.body) or _OPENING.match(row.body):
        return {}
    verdicts = [_OPENING.match(other.body or other.text) for other in below]
    if any(verdicts[1:]):
        return {}
    if verdicts and verdicts[0] and below[0].role in _BELOW and below[0].verdict is not False:
        return {at + 1: [_answer(below[0], ". ".join(filter(None, verdicts[0].groups())))]}
    if any(other.role in (roles.LETTERED, roles.ANSWER, roles.BOX) for other in below[:1]):
        return {}
    if closing := _CLOSING.search(row.text, max(len(row.text) - _LONGEST_TRUTH, 0)):
        stem = classified(row.line, row.text[: closing.start()], row.spaced)
        return {at: [stem, _answer(row, closing["truth"])]}
    return {}


def _is_terse(text: str) -> bool:
    return text.count(" ") + 1 < _FEWEST_WORDS and len(words_of(text)) < _FEWEST_WORDS * 2


def _answer(row: Row, text: str) -> Row:
    return Row(roles.ANSWER, row.line, text, False, text)
