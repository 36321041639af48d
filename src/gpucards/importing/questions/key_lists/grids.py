"""Keys set out in a table, a grid or several to a line, as one row for each."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, pattern, phrases
from gpucards.importing.questions.keys.forms import (
    may_be_key,
    speaks_of_keys,
    starts_with_key,
    truth_of,
    unmarked,
)
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import Row

NUMERIC = "numeric"  # the style of an entry that counts only under a key list's heading

_OPENS_GRID = re.compile(
    r"[|\d]|(?:\*\*|\()\d|(?:\*\*)?Q[A-Za-z.]{0,8}\s{0,9}\d|[^\t|]{1,20}+[\t|]"
)
_NUMBER = r"(?:Q[a-z]{0,7}\.?\s?|\()?(\d{1,5})"
_PAIR = re.compile(
    rf"{_NUMBER}\s{{0,3}}[-‑–.:)=、．→>]{{0,2}}\s{{0,3}}\[?"
    r"(\(?[A-La-l]\)?(?:\s?[,&/+]\s?[A-La-l]\)?|[A-L]){0,7}|(?i:true|false)|[TF√×])(?![^\W\d])"
    rf"(?: \((?!(?i:{pattern(Cue.WRONG)}))[^()\d]{{3,40}}\)(?=\s+\d))?"
    r"(?:\s[-–]\s|[\]\s,;.|/·•，；、]*)"
)
_RANGE = re.compile(
    r"(\d{1,5})\s?[-–—~～]{1,2}\s?(\d{1,5})[\s.:：、]{0,3}((?:[A-L] ?){2,20})[\s,;]*"
)
_NUMBER_CELL = re.compile(rf"{_NUMBER}[.)]?")
_QUANTITY = re.compile(r"(\d{1,5}) ?([A-L])")
_CAPTION = re.compile(r"[^:：（]{0,80}[:：（]")
_TABLE_RULE = re.compile(r"[-|: ]+")
_CARRIERS = frozenset({roles.TEXT, roles.NUMBERED, roles.HEADER, roles.ANSWER})
_LONGEST_LINE = 50_000
_LONGEST_HEADER = 200
_KEY_NAMES = phrases(Cue.ANSWER, Cue.MAYBE_ANSWER, Cue.RIGHT)
_LONGEST_CAPTION = 30
_NO_KEYS = -1
_MOST_ALIKE = 4

Entry = tuple[int, str]


def with_key_entries(rows: Sequence[Row]) -> Iterator[Row]:
    numbers_above: list[int] = []
    column = None  # of the keys, where the table's header names it
    has_picks = False  # in a column of their own, which the crosses then judge
    for at, row in enumerate(_without_captions(rows)):
        is_bare_number = row.value is not None and not row.body
        is_candidate = row.role in _CARRIERS and (
            numbers_above or (not is_bare_number and _OPENS_GRID.match(row.text))
        )
        is_question = row.role is roles.NUMBERED and row.text[-1] == "?" and not numbers_above
        if (
            not is_candidate
            or (is_question and "\t" not in row.text)
            or len(row.text) > _LONGEST_LINE
            or _is_quantity(rows, at)
        ):
            numbers_above, column = [], None
            yield row
            continue
        text = unmarked(row.text)
        if not column and ("|" in text or "\t" in text):
            column, has_picks = _key_column(text), mentions(text[:_LONGEST_HEADER], Cue.PICK)
        if column == _NO_KEYS or (column and not has_picks and "❌" in _columns(text)):
            yield row._replace(role=roles.TEXT)
            continue
        entries = (
            _under(numbers_above, text) or _in_table(text, column, has_picks) or _in_line(text)
        )
        if not _TABLE_RULE.fullmatch(text):
            numbers_above = _heading_numbers(text)
        if numbers_above or not entries:
            is_header = numbers_above and row.role is roles.HEADER  # as in "Q.No 1 2 3"
            yield row._replace(role=roles.NOISE) if is_header else row
            continue
        for place, (number, key) in enumerate(entries):
            style = "" if starts_with_key(key) or truth_of(key) is not None else NUMERIC
            shown = "" if place else row.text
            yield Row(roles.KEY_ENTRY, row.line, shown, row.spaced, key, number, style)


def _is_quantity(rows: Sequence[Row], at: int) -> bool:
    """The options 16 A and 32 A have one unit, and do not count up as keys do."""
    if not (own := _QUANTITY.fullmatch(rows[at].text)):
        return False
    near = (_QUANTITY.fullmatch(row.text) for row in rows[max(at - 4, 0) : at + 5])
    others = [(int(one[1]) - int(own[1]), one[2]) for one in near if one and one[0] != own[0]]
    return bool(others) and all(abs(step) > 1 and unit == own[2] for step, unit in others)


def _without_captions(rows: Iterable[Row]) -> Iterator[Row]:
    """As in "Answers: 1-B, 2-A" after question 2, or "Part 1: 1-B, 2-A" under a list's heading."""
    number, in_list = None, False
    for row in rows:
        if row.role in (roles.NUMBERED, roles.HEADER, roles.KEY_LIST):
            number, in_list = row.value, row.role is roles.KEY_LIST
        elif in_list or _may_list_keys(row):
            caption = _CAPTION.match(row.text)
            keys = row.text[caption.end() : _LONGEST_LINE].strip(" *）") if caption else ""
            entries = _in_line(unmarked(keys))
            is_plural = bool(caption and mentions(caption[0], Cue.KEY_LIST))
            if len(entries) > 1 and (in_list or (is_plural and entries[-1][0] == number)):
                row = Row(roles.TEXT, row.line, keys, row.spaced, keys)
        yield row


def _may_list_keys(row: Row) -> bool:
    if row.role is roles.TEXT and ": 1" in row.body[:_LONGEST_CAPTION]:
        return speaks_of_keys(row.body.partition(":")[0])
    return row.role is roles.ANSWER and row.body[:1].isdigit()


def _cells(text: str) -> list[str]:
    cells = re.split(r"[|\t]", text) if "|" in text or "\t" in text else text.split()
    return [cell.strip() for cell in cells if cell.strip()]


def _is_key(cell: str) -> bool:
    return may_be_key(cell) or truth_of(cell) is not None


def _heading_numbers(text: str) -> list[int]:
    if not text.rstrip("| ")[-1:].isdigit():
        return []
    cells = _cells(text)
    found = [_NUMBER_CELL.fullmatch(cell) for cell in cells]
    numbers = [int(match[1]) for match in found if match]
    is_whole = len(numbers) >= 3 and all(found[1:])
    return (
        numbers if is_whole and numbers == [*range(numbers[0], numbers[0] + len(numbers))] else []
    )


def _under(numbers: list[int], text: str) -> list[Entry]:
    cells = _cells(text) if numbers else []
    keys = cells[1:] if cells and not _is_key(cells[0]) else cells
    fits = len(keys) == len(numbers) and all(map(_is_key, keys))
    is_bubbles = len(keys) > _MOST_ALIKE and len(set(keys)) == 1  # a row of a sheet to fill in
    return list(zip(numbers, keys, strict=True)) if fits and not is_bubbles else []


def _columns(text: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"[|\t]", text.strip("|"))]


def _key_column(header: str) -> int | None:
    names = [cell.lower().strip(":.") for cell in _columns(header[:_LONGEST_HEADER])]
    if len(names) < 2 or _NUMBER_CELL.fullmatch(names[0]):
        return None
    keyed = [place for place, name in enumerate(names) if place and name in _KEY_NAMES]
    surest = [place for place in keyed if mentions(names[place], Cue.RIGHT)] or keyed
    if not keyed and phrases(Cue.PICK, Cue.TOPIC, Cue.DETAIL).issuperset(names[1:]):
        return _NO_KEYS
    return surest[0] if len(surest) == 1 else None


def _in_table(text: str, column: int | None, has_picks: bool) -> list[Entry]:
    if "|" not in text and "\t" not in text:
        return []
    cells = _columns(text) if column else _cells(text)
    numbers = [_NUMBER_CELL.fullmatch(cell) for cell in cells[::2]]
    if not column and len(cells) % 2 == 0 and all(numbers) and all(map(_is_key, cells[1::2])):
        return [(int(n[1]), key) for n, key in zip(numbers, cells[1::2], strict=True) if n]
    keys = [place for place, cell in enumerate(cells) if place and starts_with_key(cell)]
    if column:
        is_a_tick = not any(map(str.isalnum, "".join(cells[column : column + 1])))
        keys = [] if is_a_tick or (keys and column not in keys) else [column]
    if numbers and numbers[0] and len(keys) == 1 and (column or text.startswith("|")):
        remark = max(cells[keys[0] + 1 :], key=len, default="")
        is_on_pick = has_picks and remark.strip("❌ ").lower() in phrases(Cue.WRONG)
        remark = f" — {remark}" if len(remark) > 2 and not is_on_pick else ""
        return [(int(numbers[0][1]), cells[keys[0]] + remark)]
    return []


def _in_line(text: str) -> list[Entry]:
    text = text.lstrip("| ")
    entries: list[Entry] = []
    position = 0
    while position < len(text):
        if span := _RANGE.match(text, position):
            letters = span[3].replace(" ", "")
            if len(letters) != int(span[2]) - int(span[1]) + 1:
                return []
            entries += enumerate(letters, int(span[1]))
            position = span.end()
        elif pair := _PAIR.match(text, position):
            entries.append((int(pair[1]), pair[2]))
            position = pair.end()
        else:
            return []
    is_numbered_line = len(entries) == 1 and re.match(r"\d+[.):]|[Q(]", text)
    return [] if is_numbered_line else _as_written(entries)


def _as_written(entries: list[Entry]) -> list[Entry]:
    """Shown as a list, each line of a grid has had its first number replaced by the list's own."""
    later = [number for number, _ in entries[1:]]
    is_run = len(later) > 2 and later == [*range(later[0], later[0] + len(later))]
    if is_run and entries[0][0] * 2 < later[0]:
        return [(later[0] - 1, entries[0][1]), *entries[1:]]
    return entries
