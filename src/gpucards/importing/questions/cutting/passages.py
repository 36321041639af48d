"""A passage that several questions share goes into the stem of each."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cues import mentions, number_words, pattern
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import WORDING_ROLES, Row

_COUNTS = number_words()
_SPAN = re.compile(
    rf"{pattern(Cue.QUESTIONS)} (\d{{1,4}}) ?(?:[-–—&]|to|through|and) ?(\d{{1,4}})\b"
    rf"|next (\w{{1,6}}) {pattern(Cue.QUESTIONS)}"
)
_LONGEST_CAPTION = 200
_MOST_ROWS = 60
_MOST_QUESTIONS = 12


def share_passages(rows: Sequence[Row], questions: Sequence[Outline]) -> None:
    """A caption such as "Use this output for questions 3-5" stands above the first of them."""
    captions = [(at, count) for at, row in enumerate(rows) if (count := _count(row))]
    if not captions:
        return
    starts = {one.stem[0].line.number: at for at, one in enumerate(questions) if one.is_headed}
    for at, count in captions:
        below = rows[at + 1 : at + 2 + _MOST_ROWS]
        above = [*takewhile(lambda row: row.line.number not in starts, below)]
        passage = [row for row in above if row.role is not roles.RULE]
        if passage and above != below and WORDING_ROLES.issuperset(row.role for row in passage):
            first = starts[below[len(above)].line.number]
            for one in questions[max(first - 1, 0) : first]:
                one.tail = [row for row in one.tail if row.line.number < rows[at].line.number]
            for one in questions[first : first + count]:
                if one.is_headed:
                    _put_above(passage, one)


def _count(row: Row) -> int:
    """Of the questions that the row gives a passage, or 0."""
    text = row.text
    if row.role not in (roles.TEXT, roles.HEADING) or len(text) > _LONGEST_CAPTION:
        return 0
    span = _SPAN.search(text.lower()) if "uestions" in text else None
    if span is None or not mentions(text, Cue.SHARED):
        return 0
    if word := span[3]:
        count = int(word) if word.isdecimal() else _COUNTS.get(word, 0)
    else:
        count = int(span[2]) - int(span[1]) + 1
    return count if 1 < count <= _MOST_QUESTIONS else 0


def _put_above(passage: list[Row], question: Outline) -> None:
    head, *rest = question.stem
    if head.body:
        rest.insert(0, reworded(head, head.body))
    if rest:
        rest[0] = rest[0]._replace(spaced=True)
        question.stem = [head._replace(body=""), *passage, *rest]
