"""Option labels of any shape or script, known by rising from the start under several questions."""

import re
from collections import defaultdict
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import pattern
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import OPENING_ROLES, Row, asks, has_question_mark

NAMED_NUMBER = "1) named"  # the style of a label such as "A1.", which no plain list has

_DIGITS = "123456789"
_ALPHABETS = (
    *(ascii_uppercase[:12], ascii_lowercase[:12], _DIGITS),
    *("АБВГДЕ", "абвгде", "ΑΒΓΔΕ", "αβγδε", "アイウエオ", "가나다라마", "甲乙丙丁戊", "أبجد"),
    "".join(map(chr, range(0x1F1E6, 0x1F1EC))),  # letters in a box
)
_BY_FIRST = {alphabet[0]: alphabet for alphabet in _ALPHABETS}
_LABEL = re.compile(
    r"(?P<before>[^\w\U0001F1E6-\U0001F1EB]{0,4}"
    rf"(?:(?i:{pattern(Cue.OPTION, Cue.ANSWER)}) ?|[A-Z] |[A-Z](?=\d)"
    r"|\d{1,3}(?:\.|(?=[A-La-l])))??)"
    rf"(?P<symbol>[{''.join(_ALPHABETS)}])"
    r"(?P<after> ?(?:[-=]>|[-.:)\]}>/,=|、．]{1,2})(?!\d)|$"
    r"|(?<![A-Za-z])(?= )|(?<=\w\w [A-L])(?= ))\s*"
)
_ORNAMENT = re.compile(r"[^\w(\[{<]|\d")
_CARRIERS = frozenset({roles.TEXT, roles.BULLET, roles.ANSWER, roles.NUMBERED, roles.HEADING})
_FEWEST_SERIES = 3
_MOST_ROWS_BETWEEN = 3
_MOST_ROWS_TO_QUESTION = 3


class _Label(NamedTuple):
    frame: tuple[str, str]
    symbol: str
    body: str


def mark_label_series(rows: list[Row]) -> None:
    carriers = [at for at, row in enumerate(rows) if row.role in _CARRIERS]
    labels = {at: label for at in carriers if (label := _label(rows[at]))}
    by_frame: dict[tuple[object, ...], list[list[int]]] = defaultdict(list)
    for at, label in labels.items():
        is_distinct = label.symbol != "1" and label.frame[1] and rows[at].role is roles.TEXT
        if label.symbol in _BY_FIRST and (is_distinct or _is_under_question(rows, at)):
            heads = _series(rows, labels, at)
            if len(heads) > 1:
                by_frame[label.frame, label.symbol].append(heads)
    asked = sum(map(has_question_mark, rows)) if by_frame else 0
    for (_, first), found in by_frame.items():
        # Options such as "1 GB" and "2 GB" rise too, though not under most questions.
        fewest = max(_FEWEST_SERIES, asked / 2) if first == "1" else _FEWEST_SERIES - 1
        if sum(_is_under_question(rows, heads[0]) for heads in found) >= fewest:
            for heads in found:
                _mark(rows, heads, [labels[at] for at in heads])


def _label(row: Row) -> _Label | None:
    if row.role is roles.NUMBERED and row.text.startswith(f"{row.value}. "):
        return None
    if row.role is roles.ANSWER and row.text[len(row.style) :].startswith(": "):
        return None
    found = _LABEL.match(row.body if row.role in (roles.TEXT, roles.BULLET) else row.text)
    if found is None or (row.role is roles.NUMBERED and not found["before"] and row.style != "1 "):
        return None
    if found["symbol"].isdigit() and not (found["before"] or found["after"] or row.text[3:]):
        return None
    frame = _ORNAMENT.sub("", found["before"]), found["after"]
    return _Label(frame, found["symbol"], found.string[found.end() :])


def _is_under_question(rows: list[Row], at: int) -> bool:
    above = rows[max(at - _MOST_ROWS_TO_QUESTION, 0) : at]
    if not above or above[-1].role in (roles.LETTERED, roles.ANSWER, roles.EXPLANATION):
        return False
    return above[-1].text.endswith(":") or any(
        asks(one) or one.role in OPENING_ROLES for one in above
    )


def _series(rows: list[Row], labels: dict[int, _Label], start: int) -> list[int]:
    heads, first = [start], labels[start]
    for symbol in _BY_FIRST[first.symbol][1:]:
        reach = range(heads[-1] + 1, min(heads[-1] + 2 + _MOST_ROWS_BETWEEN, len(rows)))
        at = next((at for at in reach if at in labels or rows[at].role is not roles.TEXT), None)
        if at not in labels or labels[at][:2] != (first.frame, symbol):
            break
        heads.append(at)
    return heads


def _mark(rows: list[Row], heads: list[int], labels: list[_Label]) -> None:
    alphabet = _BY_FIRST[labels[0].symbol]
    is_counted = alphabet == _DIGITS
    counted = NAMED_NUMBER if labels[0].frame[0] else "1)"
    role, style = (roles.NUMBERED, counted) if is_counted else (roles.LETTERED, "A)")
    for value, (at, label) in enumerate(zip(heads, labels, strict=True), is_counted):
        rows[at] = rows[at]._replace(role=role, body=label.body, value=value, style=style)
    if not alphabet.isascii():
        _transliterate_key(rows, heads[-1] + 1, alphabet)


def _transliterate_key(rows: list[Row], start: int, alphabet: str) -> None:
    """The letters that end an answer line become the Latin ones that the options now have."""
    key = re.compile(rf"(?<=[:：=-])[ *]*[{alphabet}](?:[, ]+[{alphabet}])*(?=[ *.]*$|\))")
    latin = str.maketrans(alphabet, ascii_uppercase[: len(alphabet)])
    for at, row in enumerate(rows[start : start + _MOST_ROWS_BETWEEN], start):
        if row.role is roles.ANSWER and re.match(rf"[{alphabet}](?!\w)", row.body):
            rows[at] = row._replace(body=row.body[:1].translate(latin) + row.body[1:])
        elif row.role is roles.TEXT and (found := key.search(row.body[:200])):
            text = row.body.replace(found[0], found[0].translate(latin), 1)
            rows[at] = row._replace(text=text, body=text)
