"""A question and its answer on one line, parted by whatever the text always puts between them."""

import re
from collections import Counter

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded, without_bold
from gpucards.importing.questions.cues import pattern
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import IMPLIED, Row, asks, has_question_mark

_NOTATION = re.compile(r"(?<!:):{2,3}(?!:)")  # note apps write it, also between plain terms
_SEPARATORS = (  # the surest first
    _NOTATION,
    re.compile(rf"\s[|;–—-]?\s?\**(?:A|R|(?i:{pattern(Cue.ANSWER)}))\**\s?[:：]\**"),
    re.compile(r"[-=]{1,2}>+|\s>>\s|[→⇒]"),
    re.compile(r"(?<=\S\*\*)[\s:–—-]+"),
    re.compile(r"\s(?=\*\*[^*]{1,500}\*\*\.?$)"),
    re.compile(r"(?<=[?？])\s?[:=–—-]|\s[:=–—-]\s"),
    re.compile(r"(?<=[?？])(?: (?=`)| ?(?=\w))"),
)
_OPTIONS = re.compile(r"[\s(\[][Bb2][.)\]]|^(?:[^.,;|\t]{1,80}[,;|\t]){3}| [-/] .+ [-/] ")
_CARRIERS = frozenset({roles.TEXT, roles.NUMBERED, roles.BULLET, roles.HEADER})
_FEWEST_PAIRS = 3
_USUAL_SHARE = 0.6
_LONGEST_LINE = 2000
_SAMPLE_ROWS = 300


def with_one_liners_parted(rows: list[Row]) -> list[Row]:
    carriers = [row for row in rows if row.role in _CARRIERS]
    if len(carriers) < max(_FEWEST_PAIRS, len(rows) * _USUAL_SHARE):
        return rows
    sample = carriers[:_SAMPLE_ROWS]
    for separator in _SEPARATORS:
        pairs = [pair for row in sample if (pair := _parted(row, separator))]
        if _are_cards(pairs, len(sample), separator is _NOTATION):
            return [part for row in rows for part in _parted(row, separator) or [row]]
    if sum(bool(_parted(row, _NOTATION)) and _is_notation(row) for row in sample) < _FEWEST_PAIRS:
        return rows
    return [one for row in rows for one in (_is_notation(row) and _parted(row, _NOTATION)) or [row]]


def _is_notation(row: Row) -> bool:
    """Among other notes, unlike the "::" in a line of code."""
    return "?::" in row.text or (" :: " in row.text and has_question_mark(row))


def _are_cards(pairs: list[tuple[Row, Row]], row_count: int, is_notation: bool) -> bool:
    if len(pairs) < max(_FEWEST_PAIRS, row_count * _USUAL_SHARE):
        return False
    if sum(bool(_OPTIONS.search(back.body)) for _, back in pairs) * 2 > len(pairs):
        return False
    if len({re.sub(r"\d", "", back.body) for _, back in pairs} - {""}) == 1:
        return False  # such as "True / False" or "2 marks"
    pages = [int(back.body) for _, back in pairs if back.body.isdecimal() and len(back.body) < 5]
    if len(pages) == len(pairs) and pages == sorted(pages):
        return False  # a table of contents
    if is_notation:
        return Counter(front.body for front, _ in pairs).most_common(1)[0][1] < _FEWEST_PAIRS
    return sum(asks(front) and not asks(back) for front, back in pairs) > len(pairs) * _USUAL_SHARE


def _parted(row: Row, separator: re.Pattern[str]) -> tuple[Row, Row] | None:
    if row.role not in _CARRIERS or len(row.text) > _LONGEST_LINE:
        return None
    text = row.text if row.role is roles.TEXT else row.body
    found = separator.search(text, max(text.find("?"), 1)) or separator.search(text, 1)
    if found is None or not (back := text[found.end() :].strip()):
        return None
    if text.count("`", 0, found.start()) % 2:
        return None  # within code
    asked = without_bold(text[: found.start()].strip())
    if row.role in (roles.TEXT, roles.BULLET):
        row = row._replace(role=roles.HEADER, style=IMPLIED)
    answer = reworded(row, without_bold(back))._replace(role=roles.ANSWER, spaced=False)
    return row._replace(text=asked, body=asked), answer
