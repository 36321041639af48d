"""Rewrites tables of other shapes as the usual one: a row per question, a column for its key."""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from unicodedata import normalize

from msgspec import Struct, field

from gpucards.formats.fields import Field, is_sentence, name_of
from gpucards.formats.tables import SAMPLE_ROWS, Row
from gpucards.importing.questions.cues import phrases
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.tables.columns import MAX_COLUMNS, Layout, header_of

_MOSTLY = 0.8
_RIGHT = phrases(Cue.RIGHT, Cue.TRUE) | {"1", "100", "x", "y", "yes", "*", "✓", "✔", "✅"}
_FLAGS = _RIGHT | phrases(Cue.WRONG, Cue.FALSE) | {"", "0", "n", "no", "-"}
_LONGEST_FLAG = 40
_NO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$|\ufe0f")
_SERIAL = re.compile(r"[Qq]?\d{1,5}[.):]?")
_NAMED_ROWS = {Field.KEY: "Answer", Field.ANSWER: "Answer", Field.EXPLANATION: "Explanation"}
_QUESTION, _OPTION = "Question", "Option"


class _Entry(Struct):
    lines: list[int]
    cells: list[str]  # all but the options
    options: list[tuple[str, str]] = field(default_factory=list)  # each one's text and flag
    misquoted: bool = False


def in_usual_shape(rows: list[Row]) -> list[Row]:
    header = header_of(rows)
    return (
        _from_named_rows(rows)
        or (header and _from_option_rows(rows[header.first_row :], header))
        or _from_flag_columns(rows[header.first_row :] if header else rows, header)
        or rows
    )


def _from_named_rows(rows: list[Row]) -> list[Row]:
    """Each row's first cell says what the row holds: "Question" or 7, "Option" or B, "Answer"."""
    roles = [_role_of(row.cells[0]) for row in rows[:SAMPLE_ROWS]]
    stems = [row for row, role in zip(rows, roles, strict=False) if role == _QUESTION]
    asked = sum(any(map(is_sentence, row.cells[1:2])) for row in stems)
    if asked < max(2, len(stems) / 2) or roles.count(_OPTION) + roles.count("Answer") < len(stems):
        return []
    headings = [_QUESTION, "Answer", "Explanation"]
    entries: list[_Entry] = []
    options = [row.cells for row, role in zip(rows, roles, strict=False) if role == _OPTION]
    flags_lead = _are_flags([one[1] for one in options if one[2:] and one[2]] or ["?"])
    for row in rows:
        role, (value, beside) = _role_of(row.cells[0]), [*row.cells[1:3], "", ""][:2]
        if role == _QUESTION:
            entries.append(_Entry([], ["", "", ""]))
        if not role or not entries:
            continue
        entry = entries[-1]
        entry.lines += row.lines
        if role != _OPTION:
            entry.cells[headings.index(role)] = value
        elif flags_lead:
            entry.options.append((beside, value))
        else:
            entry.options.append((value, beside))
    return _usual_rows(headings, entries)


def _role_of(cell: str) -> str:
    named = name_of(cell).field
    if named is Field.QUESTION or _SERIAL.fullmatch(cell):
        return _QUESTION
    is_option = named is Field.OPTION or cell.lower() in phrases(Cue.OPTION)
    return _OPTION if is_option else _NAMED_ROWS.get(named, "")


def _from_option_rows(rows: list[Row], header: Layout) -> list[Row]:
    """Each option has a row, on which the question is repeated or left blank."""
    width, asking = len(header.names), header.holding(Field.QUESTION, Field.NUMBER)
    if width < 3 or not header.holding(Field.QUESTION):
        return []
    sample = list(_grouped(rows[:SAMPLE_ROWS], width, asking))
    if sum(len(group) > 1 for group in sample) < _MOSTLY * len(sample):
        return []
    later = [(group[0].cells, row.cells) for group in sample for row in group[1:]]
    varying = [at for at in range(width) if any(_differs(row[at], top[at]) for top, row in later)]
    columns = {at: [row.cells[at] for group in sample for row in group] for at in varying}
    answering = header.holding(Field.OPTION, Field.OPTIONS, Field.KEY, Field.UNKNOWN)
    flags = [at for at in varying if at in header.holding(Field.KEY) and _are_flags(columns[at])]
    texts = [at for at in varying if at in answering and at not in flags]
    keys = [at for at in header.holding(Field.KEY) if at not in varying]
    if not texts or len(flags) > 1 or not (flags or keys):
        return []
    text = max(texts, key=lambda at: sum(map(len, columns[at])))
    explaining = header.holding(Field.EXPLANATION)
    kept = [at for at in range(width) if at not in varying or at in explaining]
    entries = [
        _Entry(
            [line for row in group for line in row.lines],
            [_joined(row.cells[at] for row in group) for at in kept],
            [(row.cells[text], row.cells[flags[0]] if flags else "") for row in group],
            any(row.misquoted for row in group),
        )
        for group in _grouped(rows, width, asking)
    ]
    return _usual_rows([header.headings[at] for at in kept], entries)


def _grouped(rows: list[Row], width: int, asking: list[int]) -> Iterator[list[Row]]:
    group: list[Row] = []
    for row in rows:
        cells = _padded(row, width)
        if group and any(_differs(cells[at], group[0].cells[at]) for at in asking):
            yield group
            group = []
        group.append(row._replace(cells=cells))
    if group:
        yield group


def _from_flag_columns(rows: list[Row], header: Layout | None) -> list[Row]:
    """Each option has a column that says whether it is right."""
    widths = (len(row.cells) for row in rows[:SAMPLE_ROWS])
    width = len(header.names) if header else min(max(widths), MAX_COLUMNS)
    places = _flag_places([_padded(row, width) for row in rows[:SAMPLE_ROWS]], header)
    if not places:
        return []
    headings = header.headings if header else [*[""] * (min(places) - 1), _QUESTION]
    kept = [at for at in range(len(headings)) if at not in (*places, *places.values())]
    entries = []
    for row in rows:
        cells = _padded(row, width)
        options = [(cells[option], cells[flag]) for option, flag in places.items()]
        entries.append(_Entry([*row.lines], [cells[at] for at in kept], options, row.misquoted))
    return _usual_rows([headings[at] for at in kept], entries)


def _flag_places(sample: list[list[str]], header: Layout | None) -> dict[int, int]:
    """The column of each option's flag: always at the same distance from it."""
    columns = list(zip(*sample, strict=True))
    # Options may themselves be True and False, and a learner's own ticks are no key.
    named = [name_of(heading).field for heading in header.headings] if header else []
    barred = {at for at, one in enumerate(named) if one not in (Field.KEY, Field.UNKNOWN)}
    possible = {at for at, values in enumerate(columns) if at not in barred and _are_flags(values)}
    flags = sorted(at for at in possible if any(columns[at]))
    if len(flags) < 2:
        return {}
    options = [at for at, one in enumerate(named) if one is Field.OPTION]
    options = options or [at - 1 for at in sorted(possible) if _follows_text(at, possible, columns)]
    for distance in (*range(1, len(columns)), -1):
        places = {at: at + distance for at in options if at + distance in possible}
        if len(places) == len(options) > 1 and set(flags) <= set(places.values()):
            return places if _tell_options_apart(sample, places) else {}
    return {}


def _follows_text(at: int, possible: set[int], columns: list[tuple[str, ...]]) -> bool:
    return at > 1 and at - 1 not in possible and any(columns[at - 1])


def _tell_options_apart(sample: list[list[str]], places: dict[int, int]) -> bool:
    verdicts = (
        {_is_right(row[flag]) for option, flag in places.items() if row[option]} for row in sample
    )
    return sum(len(both) == 2 for both in verdicts) > len(sample) / 2


def _usual_rows(headings: list[str], entries: Sequence[_Entry]) -> list[Row]:
    # One too many is enough to have the card held.
    width = min(max(len(entry.options) for entry in entries), MOST_OPTIONS + 1)
    labels = [f"{_OPTION} {number}" for number in range(1, width + 1)]
    rows = [Row([*headings, *labels, "Correct"], tuple(entries[0].lines[:1]))]
    for entry in entries:
        texts, flags = ([option[side] for option in entry.options[:width]] for side in (0, 1))
        letters = zip(ascii_uppercase, flags, strict=False)
        key = ", ".join(letter for letter, flag in letters if _is_right(flag))
        if not all(map(_is_flag, flags)):
            key = ""
        elif not any(flags) and not any(texts[1:]):
            texts, key = [], "".join(texts)  # an only option is the answer
        cells = [*entry.cells, *texts, *[""] * (width - len(texts)), key]
        rows.append(Row(cells, tuple(entry.lines), entry.misquoted))
    return rows


def _padded(row: Row, width: int) -> list[str]:
    return row.cells[:width] + [""] * (width - len(row.cells))


def _differs(cell: str, above: str) -> bool:
    return cell not in ("", above) and cell.split() != above.split()


def _joined(values: Iterable[str]) -> str:
    return "\n\n".join({" ".join(value.split()): value for value in values if value}.values())


def _are_flags(values: Sequence[str]) -> bool:
    filled = list(filter(None, values))
    return sum(map(_is_flag, filled)) >= _MOSTLY * len(filled)


def _is_flag(cell: str) -> bool:
    return _plain(cell) in _FLAGS


def _is_right(cell: str) -> bool:
    return _plain(cell) in _RIGHT


def _plain(flag: str) -> str:
    return _NO_DECIMALS.sub("", normalize("NFKC", flag[:_LONGEST_FLAG])).lower()
