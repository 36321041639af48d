"""Numbered statements that are each called true or false, with no cue."""

import re
from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import pattern
from gpucards.importing.questions.keys.forms import truth_of
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.rows import OPENING_ROLES, Row

_TRUTH = rf"[(\[*_]{{0,3}}(?P<truth>(?i:{pattern(Cue.TRUE, Cue.FALSE)}))[)\]*_.]{{0,4}}$"
_ALONE = re.compile(_TRUTH)
_CLOSING = re.compile(
    rf"(?:(?<=[.?!])\s{{1,9}}(?:[-=]{{0,2}}[>→–—-]\s)?|\s(?=[(\[])|\s[-–—]\s){_TRUTH}"
)
_BELOW = (roles.TEXT, roles.BOX, roles.LETTERED)
_LONGEST_TRUTH = 25
_FEWEST_STATEMENTS = 3
_FEWEST_WORDS = 3


def judged_statements(rows: Sequence[Row]) -> dict[int, list[Row]]:
    """The rows to put at each position. Most numbered lines must be judged, and not all alike."""
    numbered = [at for at, row in enumerate(rows) if row.role in OPENING_ROLES]
    changed: dict[int, list[Row]] = {}
    for position in numbered:
        row, below = rows[position], rows[position + 1 : position + 3]
        if below[1:] and below[0].role is roles.LETTERED and below[1].value == 1:
            continue
        is_listed = [_ALONE.match(other.body or other.text) is not None for other in below]
        if row.body.count(" ") + 1 < _FEWEST_WORDS or any(is_listed[1:]):
            continue
        if any(is_listed) and below[0].role in _BELOW and below[0].verdict is not False:
            changed[position + 1] = [_answer(below[0], below[0].body or below[0].text)]
        elif closing := _closing_truth(row, below):
            stem = classified(row.line, row.text[: closing.start()], row.spaced)
            changed[position] = [stem, _answer(row, closing["truth"])]
    truths = {truth_of(new[-1].body) for new in changed.values()}
    is_usual = len(changed) >= max(_FEWEST_STATEMENTS, len(numbered) / 2)
    return changed if is_usual and truths == {True, False} else {}


def _closing_truth(row: Row, below: Sequence[Row]) -> re.Match[str] | None:
    if any(other.role in (roles.LETTERED, roles.ANSWER, roles.BOX) for other in below[:1]):
        return None
    return _CLOSING.search(row.text, max(len(row.text) - _LONGEST_TRUTH, 0))


def _answer(row: Row, text: str) -> Row:
    truth = text.strip("()[]*_.")
    return Row(roles.ANSWER, row.line, truth, False, truth)
