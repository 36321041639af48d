"""What each column of a table holds: by its header, else by its values, or as the user says."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.drafts import Column, ColumnRole
from gpucards.domain.errors import BadInput
from gpucards.formats.fields import Field, Name, asks, name_of, names_of, settled
from gpucards.formats.key_doubts import with_doubts
from gpucards.formats.tables import SAMPLE_ROWS, Row
from gpucards.importing.tables.column_values import Values

MAX_COLUMNS = 100

_TITLE_ROWS = 12  # a header may stand this far down
_LANGUAGE = re.compile(
    "english|spanish|portuguese|german|french|chinese|italian|japanese|deutsch|español|français",
    re.IGNORECASE,
)
_ANSWERING = {Field.KEY, Field.OPTION, Field.OPTIONS}
_FIELDS = {
    ColumnRole.QUESTION: (Field.QUESTION, Field.CONTEXT, Field.CODE, Field.PICTURE),
    ColumnRole.OPTION: (Field.OPTION, Field.OPTIONS, Field.WRONG),
    ColumnRole.ANSWER: (Field.KEY,),
    ColumnRole.EXPLANATION: (Field.EXPLANATION, Field.OPTION_NOTE),
    ColumnRole.TAGS: (Field.TAGS,),
    ColumnRole.DECK: (Field.DECK,),
    ColumnRole.IGNORED: (Field.OTHER, Field.NUMBER, Field.UNKNOWN),
}
_ROLES = {field: role for role, fields in _FIELDS.items() for field in fields}


class Layout(Struct, frozen=True):
    names: list[Name]
    headings: list[str]  # the header, or the first values
    first_row: int  # of those that are cards
    has_header: bool

    @property
    def columns(self) -> tuple[Column, ...]:
        pairs = zip(self.headings, self.names, strict=True)
        return tuple(Column(heading, _ROLES[name.field]) for heading, name in pairs)

    def holding(self, *fields: Field) -> list[int]:
        return [index for index, name in enumerate(self.names) if name.field in fields]

    def remapped(self, roles: Sequence[ColumnRole]) -> "Layout":
        if ColumnRole.QUESTION not in roles[: len(self.names)]:
            raise BadInput("One column must be the question.")
        padded = [*roles, *[ColumnRole.IGNORED] * len(self.names)]
        names = [
            name if _ROLES[name.field] is role else Name(_FIELDS[role][0])
            for name, role in zip(self.names, padded, strict=False)
        ]
        return replace(self, names=[name._replace(is_doubtful=False) for name in names])


def header_of(rows: list[Row]) -> Layout | None:
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        cells = row.cells[:MAX_COLUMNS]
        names = _header_names(cells, is_first=not any(map(_is_full, rows[:index])))
        if names:
            body = [one.cells for one in rows[index + 1 : index + SAMPLE_ROWS]]
            found = with_doubts(Values(body, len(names)).completed(names), cells)
            return Layout(found, cells, index + 1, has_header=True)
    return None


def _without_copies(names: list[Name]) -> list[Name]:
    """A header may start again, for the same question in another language."""
    options = [name for name in names if name.field is Field.OPTION and name.label]
    asking = [at for at, name in enumerate(names) if name.field is Field.QUESTION]
    if len(set(options)) == len(options) or len(asking) < 2:
        return names
    return names[: asking[1]] + [Name(Field.OTHER)] * (len(names) - asking[1])


def guessed_layout(rows: list[Row]) -> Layout:
    """For a table in which `header_of` finds no header."""
    first = next((index for index, row in enumerate(rows) if _is_full(row)), 0)
    sampled = rows[first : first + SAMPLE_ROWS]
    body = [row.cells for row in sampled]
    width = Counter(map(len, body)).most_common(1)[0][0]
    if width > 3 and end_in_keys(sampled):
        # Then a longer row has a separator in its text.
        body[1:] = [cells for cells in body[1:] if len(cells) == width]
    elif width > 3:
        width = max(map(len, body))
    width = min(width, MAX_COLUMNS)
    top = (body[0] + [""] * width)[:width]
    below = Values(body[1:], width)
    if _is_terse(top) and not any(map(str.isdecimal, top)) and below.are_headed_by(top):
        names = settled(names_of(top))
        return Layout(below.completed(names), top, first + 1, has_header=True)
    return Layout(Values(body, width).completed([Name(Field.UNKNOWN)] * width), top, first, False)


def end_in_keys(rows: list[Row]) -> bool:
    return all(len(row.cells[-1]) == 1 for row in rows)


def _is_terse(cells: list[str]) -> bool:
    return not any(len(cell.split()) > 4 or len(cell) > 30 or asks(cell) for cell in cells)


def _is_full(row: Row) -> bool:
    return sum(map(bool, row.cells)) > 1


def _header_names(cells: list[str], is_first: bool) -> list[Name] | None:
    names = settled(_without_copies(names_of(cells)))
    fields = {name.field for name in names}
    worded = [name for name, cell in zip(names, cells, strict=True) if _is_worded(cell)]
    known = sum(name.field is not Field.UNKNOWN for name in worded)
    if Field.QUESTION in fields and fields & _ANSWERING and 2 * known >= min(len(worded), 4):
        return names
    names_question = any(
        name_of(cell).field is Field.QUESTION and _is_worded(cell) for cell in cells
    )
    titled = name_of(cells[0]).field in (Field.TITLE, Field.CAPTION) and all(
        cell[:1].isupper() for cell in cells
    )
    languages = all(_LANGUAGE.fullmatch(cell) for cell in cells)
    is_full = sum(map(bool, cells)) > 1
    answers = known > 1 and bool(fields & _ANSWERING)
    is_likely = names_question or answers or titled or languages
    return names if is_first and is_full and is_likely and _is_terse(cells) else None


def _is_worded(cell: str) -> bool:
    """A bare "B" or "2" is as likely a value as a heading."""
    return sum(map(str.isalpha, cell)) > 1
