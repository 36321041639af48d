"""Delimited text and workbooks as rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from itertools import islice
from typing import NamedTuple

from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_FILE_BYTES, MAX_NOTE_CHARACTERS, MB
from gpucards.formats.archives import DAMAGE, open_archive

SEPARATORS = "\t;,|"  # the likelier first, where two fit equally well
SAMPLE_ROWS = 200
MAX_CELLS = 20_000_000

_SAMPLED_CHARACTERS = 20_000  # of a line
_MOST_WRAPPED_LINES = 20
_FULL_LINE = 60
_REREADINGS = 20
_CELL_PLACE = re.compile(rb'<(?:\w{1,8}:)?c r="([A-Z]{1,3})(\d{1,7})"')


class Row(NamedTuple):
    cells: list[str]
    lines: tuple[int, ...]  # of the text shown, from 1
    misquoted: bool = False


class Sheet(NamedTuple):
    name: str
    rows: list[Row]


def delimited_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Rows that are not empty. A stray quotation mark spoils its own row and no other."""
    csv.field_size_limit(2 * MAX_NOTE_CHARACTERS)
    lines_to_spare, taken = _REREADINGS * len(lines), 0
    for number, line in enumerate(lines, 1):
        if number <= taken:
            continue
        numbers: tuple[int, ...] = (number,)
        if '"' not in line:
            cells = line.split(separator)
        else:  # only then is the slower parser needed, which may take more lines
            rest = (lines[index] + "\n" for index in range(number - 1, len(lines)))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells = next(reader)
            except csv.Error:
                if (lines_to_spare := lines_to_spare - reader.line_num) < 0:
                    raise BadInput(f"A quotation mark on line {number} is never closed.") from None
                yield _misquoted(line, separator, number)
                continue
            taken = number + reader.line_num - 1
            numbers = tuple(range(number, taken + 1))
        if any(cells := [*map(str.strip, cells)]):
            yield Row(cells, numbers)


def unwrapped(rows: Iterable[Row]) -> Iterator[Row]:
    """A line without a separator may finish the sentence in the last cell above it."""
    above: Row | None = None
    for row in rows:
        if len(row.cells) == 1 and above and _goes_on(above, row):
            above.cells[-1] = f"{above.cells[-1].rstrip()} {row.cells[0]}".lstrip()
            above = above._replace(lines=above.lines + row.lines)
            continue
        if above:
            yield above
        above = row
    if above:
        yield above


def _goes_on(above: Row, row: Row) -> bool:
    """Unlike a section's name or a closing remark, and never after a letter that is a key."""
    last, text = above.cells[-1].rstrip(), row.cells[0]
    is_next = row.lines[0] == above.lines[-1] + 1 and len(above.lines) < _MOST_WRAPPED_LINES
    if not is_next or len(above.cells) < 2 or len(last) == 1 or last.endswith((".", "!", "?")):
        return False
    signs = (len(last.split()) > 1, sum(map(len, above.cells)) >= _FULL_LINE, text[0].islower())
    is_prose = len(text.split()) > 2 or text.endswith(".")
    return sum(signs) > 1 and is_prose and not text.endswith("?") and "{{c" not in text


def _misquoted(line: str, separator: str, number: int) -> Row:
    # In tab text a quotation mark is usually just part of the text.
    if separator == "\t" or line.count('"') % 2 or len(line) > MAX_NOTE_CHARACTERS:
        cells = line.split(separator)
    else:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    is_doubtful = separator != "\t" and line.count('"') % 2 == 1
    return Row([cell.strip() for cell in cells], (number,), is_doubtful)


def sample(lines: list[str], separator: str) -> list[Row]:
    opening = [line[:_SAMPLED_CHARACTERS] for line in lines[: 5 * SAMPLE_ROWS]]
    return list(islice(delimited_rows(opening, separator), SAMPLE_ROWS))


def regularity(rows: list[Row]) -> float:
    """The share of rows that have the commonest number of cells, two or more."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths.values(), default=0) / max(len(rows), 1)


def read_workbook(data: bytes) -> list[Sheet]:
    """Lines count on from sheet to sheet."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    if data.startswith(b"PK"):
        _check_size(data)
    sheets = []
    lines_before = 0
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible:
                    continue
                grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                rows = (
                    Row([_text(value) for value in values], (number,))
                    for number, values in enumerate(grid, lines_before + 1)
                )
                sheets.append(Sheet(sheet.name, [row for row in rows if any(row.cells)]))
                lines_before += len(grid)
    except PasswordError as error:
        raise BadInput("The workbook is encrypted; save a copy without the password.") from error
    except CalamineError as error:
        raise BadInput("The workbook is damaged or was not saved whole.") from error
    return [sheet for sheet in sheets if sheet.rows]


def sheet_lines(sheets: list[Sheet]) -> list[str]:
    texts = {row.lines[0]: row.cells for sheet in sheets for row in sheet.rows}
    rows = (texts.get(number, []) for number in range(1, max(texts, default=0) + 1))
    return ["\t".join(cells).replace("\n", " ").rstrip() for cells in rows]


def _check_size(data: bytes) -> None:
    """A sheet is read as a full grid, so one far-off cell could use up all memory."""
    with open_archive(data) as archive:
        parts = [member for member in archive.infolist() if member.filename.endswith(".xml")]
        if sum(member.file_size for member in parts) > MAX_FILE_BYTES:
            raise BadInput(f"Its text is larger than the limit of {MAX_FILE_BYTES // MB} MB.")
        for member in parts:
            try:
                with archive.open(member) as part:
                    content = part.read(MAX_FILE_BYTES)
            except DAMAGE as error:
                raise BadInput("The workbook is damaged or was not saved whole.") from error
            if _cells_spanned(content) > MAX_CELLS:
                raise BadInput(f"A sheet spans more than the limit of {MAX_CELLS:,} cells.")


def _cells_spanned(sheet: bytes) -> int:
    columns, height = {b""}, 0
    for place in _CELL_PLACE.finditer(sheet):
        columns.add(place[1])
        height = max(height, int(place[2]))
    last = max(columns, key=lambda letters: (len(letters), letters))
    return height * sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date | time) else str(value).strip()
