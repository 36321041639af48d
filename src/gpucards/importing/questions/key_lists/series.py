"""Key lists of any shape, known by how they go through the questions again."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, pattern, words_of
from gpucards.importing.questions.keys.answer_lines import wording_of
from gpucards.importing.questions.keys.forms import LABELS, folded, starts_with_key, unmarked
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.rows import Row
from gpucards.importing.questions.uncued.listings import Listing

_NUMBERED = re.compile(r"(\D{0,24}?)(\d{1,5})(?![\d%]|[.,]\d)[\s\]°º).,;/:=>→–—*-]{0,8}")
_AFTER_TITLE = re.compile(r"[^:?]{3,80}(?::|\s[-–—→])\**\s\**([A-H](?:, ?[A-H])*)\**")
_COLUMN = re.compile(
    rf"([A-Ha-h](?:, ?[A-Ha-h])*) +(?![B-H]\b|[&/+]|{pattern(Cue.AND, Cue.OR, Cue.IS)})(?=\w)"
)
_NO_TITLE = (Cue.NOT_A_KEY, Cue.TOPIC)
_CARRIERS = frozenset(
    {roles.TEXT, roles.NUMBERED, roles.HEADER, roles.HEADING, roles.BULLET, roles.KEY_ENTRY}
)
_MOST_ROWS_TO_STEM = 3
_LONGEST_STEM = 1000
_FEWEST_ENTRIES = 3
_USUAL_SHARE = 0.8


class _Line(NamedTuple):
    position: int
    number: int
    text: str
    is_key: bool
    is_own: bool  # it stands straight under its question
    is_headed: bool  # it stands under a key list's heading


def mark_key_series(rows: list[Row], listings: Sequence[Listing]) -> None:
    """Numbered lines of one shape that each fit the options of an earlier, unanswered question."""
    by_shape: dict[tuple[str, ...], list[_Line]] = defaultdict(list)
    for shape, line in _numbered_again(rows, listings):
        by_shape[shape].append(line)
    for lines in by_shape.values():
        for line in _in_series(_with_columns_parted(lines)):
            row = rows[line.position]
            role, number = (roles.ANSWER, None) if line.is_own else (roles.KEY_ENTRY, line.number)
            rows[line.position] = Row(role, row.line, row.text, row.spaced, line.text, number)


def _numbered_again(
    rows: Sequence[Row], listings: Sequence[Listing]
) -> Iterator[tuple[tuple[str, ...], _Line]]:
    asked: dict[int | None, Listing] = {}
    answered: set[int | None] = set()
    is_headed = False  # without that, lines that only quote options may be a glossary
    after_all = Listing([], len(rows), len(rows), None)
    for listing, following in pairwise([*listings, after_all]):
        if listing.is_answered:
            answered.add(listing.number)
        elif listing.number is not None:
            asked[listing.number] = listing
        end = following.first if following.opener is None else following.opener + 1
        is_first = True
        for position in range(listing.last + 1, end) if asked else ():
            is_headed |= rows[position].role is roles.KEY_LIST
            if not (numbered := _parted(rows[position])):
                continue
            word, number, text = numbered
            text = text.replace("\t", " — ")
            key = text if number not in answered and starts_with_key(text) else None
            if question := asked.get(number):
                below = rows[position + 1 : min(position + 2, following.first)]
                key = key_in(text, below, _stem(rows, question), question, is_headed)
            is_own = is_first and question is listing and position < listing.end
            text = text if key is None else key
            line = _Line(position, number, text, key is not None, is_own, is_headed)
            yield tuple(words_of(word)), line
            is_first = False


def _parted(row: Row) -> tuple[str, int, str] | None:
    """The word before its number, the number, and the rest."""
    if row.role not in _CARRIERS:
        return None
    if row.value is not None:
        return row.style if row.role is roles.HEADER else "", row.value, row.body.lstrip("–—→ ")
    found = _NUMBERED.match(row.body)
    if found is None or mentions(found[1], Cue.NOT_A_KEY):
        return None
    return found[1], int(found[2]), row.body[found.end() :]


def _stem(rows: Sequence[Row], question: Listing) -> str:
    start = question.opener or 0
    above = rows[start : min(start + _MOST_ROWS_TO_STEM, question.first)]
    return next((folded(row.body[:_LONGEST_STEM]) for row in above if row.body), "")


def key_in(
    text: str, below: Sequence[Row], stem: str, question: Listing, may_quote: bool
) -> str | None:
    """It is empty if the key stands on the next line."""
    if stem and folded(text).startswith(stem):
        text, may_quote = folded(text)[len(stem) :].lstrip(" .:=>→–—-"), True
    if not text:
        return "" if any(_is_key(row, question) for row in below) else None
    inner = classified(question.heads[0].line, text, False)
    if inner.role is roles.ANSWER:
        return inner.body
    may_name = may_quote or LABELS.match(unmarked(text))
    if starts_with_key(text) or (may_name and question.names(text, 1 if may_quote else None)):
        return text
    titled = _AFTER_TITLE.fullmatch(text) if may_quote else None
    return titled[1] if titled and not any(mentions(text, cue) for cue in _NO_TITLE) else None


def _is_key(row: Row, question: Listing) -> bool:
    return row.role is roles.ANSWER or question.names(wording_of(row))


def _with_columns_parted(lines: list[_Line]) -> list[_Line]:
    """In a table that has lost its lines, only a space parts each key from the next column."""
    headed = [line for line in lines if line.is_headed]
    highest = max(range(len(headed)), key=lambda at: headed[at].number, default=0)
    del headed[highest + 1 :]  # a table of scores may follow
    found = {line: key for line in headed if (key := _COLUMN.match(line.text))}
    keyed = sum(line.is_key or line in found for line in headed)
    if keyed < len(headed) * _USUAL_SHARE or len({key[1] for key in found.values()}) < 2:
        return lines
    return [
        line._replace(text=f"{key[1]} — {line.text[key.end() :]}", is_key=True)
        if (key := found.get(line))
        else line
        for line in lines
    ]


def _in_series(lines: Sequence[_Line]) -> Iterator[_Line]:
    """The keys that rise by number, and the lines that fill the gaps between them."""
    series: list[list[int]] = []
    for place, line in enumerate(lines):
        if line.is_key:
            if not series or line.number <= lines[series[-1][-1]].number:
                series.append([])
            series[-1].append(place)
    for places in series:
        if len(places) >= _FEWEST_ENTRIES:
            yield from (lines[place] for place in places)
            for earlier, later in pairwise(places):
                missing = range(lines[earlier].number + 1, lines[later].number)
                between = [line for line in lines[earlier + 1 : later] if line.number in missing]
                yield from between if [line.number for line in between] == list(missing) else ()
