"""Progress as a spreadsheet: a row per card, or a row per review."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from gpucards.domain.cards import Card
from gpucards.domain.days import from_ms
from gpucards.domain.errors import BadInput
from gpucards.domain.faces import without_html
from gpucards.domain.reviews import Grade, Review, ReviewKind

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

Row = Sequence[str | int | float | date | None]

_DAY_MS, _MINUTE_MS = 86_400_000, 60_000
_CLOCK = [f"{hour:02}:{minute:02}" for hour in range(24) for minute in range(60)]
_SECONDS, _THOUSANDTHS = [f"{s:02}" for s in range(60)], [f"{ms:03}" for ms in range(1000)]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_XLSX_MOST_ROWS = 1_048_576
_XLSX_WIDTHS = {"question": 70, "answer": 40, "deck": 20, "tags": 20, "review_time": 32}


class Table(Struct, frozen=True):
    headings: tuple[str, ...]
    rows: Iterable[Row]
    has_users_text: bool


def card_table(cards: Iterable[Card]) -> Table:
    headings = (
        *("card_id", "deck", "tags", "kind", "question", "answer", "state", "due", "interval_days"),
        *("ease", "repetitions", "lapses", "reviews", "correct", "accuracy"),
    )
    return Table(headings, _card_rows(cards), has_users_text=True)


def review_table(by_card: Iterable[tuple[int, Sequence[Review]]]) -> Table:
    """The first four columns are those that FSRS tools read."""
    headings = (
        *("card_id", "review_rating", "review_time", "review_duration"),
        *("study_day", "grade", "kind", "interval_days", "ease", "chosen_options"),
    )
    return Table(headings, _review_rows(by_card), has_users_text=False)


def write_csv(path: Path, table: Table) -> None:
    # Excel needs the byte order mark to read UTF-8, and the apostrophe not to run a formula.
    rows = table.rows
    if table.has_users_text:
        rows = ([_defused(cell) if type(cell) is str else cell for cell in row] for row in rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("\ufeff")
        csv.writer(file).writerows(chain([table.headings], rows))


def write_xlsx(path: Path, table: Table) -> None:
    """Built elsewhere: its unpacked sheet takes many times the room of the finished file."""
    from io import BytesIO
    from tempfile import TemporaryDirectory
    from traceback import clear_frames

    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    packed = BytesIO()
    with TemporaryDirectory() as folder:
        book = Workbook(packed, {"constant_memory": True, "tmpdir": folder})
        sheet = book.add_worksheet()
        try:
            _fill(book, sheet, table)
            book.close()
        except FileCreateError as error:
            (cause,) = error.args
            clear_frames(cause.__traceback__)  # or its zip closes too late, printing a traceback
            raise OSError(cause.errno, cause.strerror) from error
        finally:
            with suppress(OSError):
                sheet.row_data_fh.close()
    path.write_bytes(packed.getbuffer())


def _fill(book: "Workbook", sheet: "Worksheet", table: Table) -> None:
    bold, as_day = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
    sheet.freeze_panes(1, 0)
    for column, heading in enumerate(table.headings):
        sheet.set_column(column, column, _XLSX_WIDTHS.get(heading, 14))
        sheet.write_string(0, column, heading, bold)
    for number, row in enumerate(table.rows, start=1):
        if number == _XLSX_MOST_ROWS:
            raise BadInput("That is more rows than a spreadsheet holds. Export a .csv instead.")
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                if cell:
                    sheet.write_string(number, column, cell)  # never a formula or a link
            elif isinstance(cell, date):
                sheet.write_datetime(number, column, cell, as_day)
            elif cell is not None:
                sheet.write_number(number, column, cell)


def _card_rows(cards: Iterable[Card]) -> Iterator[Row]:
    for card in cards:
        note, schedule, face = card.note, card.schedule, card.face
        answer = face.answer or "; ".join(option.text for option in note.right_options)
        yield (
            card.id,
            note.deck,
            " ".join(note.tags),
            note.kind.value,
            without_html(face.front, note.markup),
            "" if note.held else without_html(answer, note.markup),
            _state(card),
            schedule.due,
            schedule.interval_days,
            schedule.ease_percent / 100,
            schedule.repetitions,
            schedule.lapses,
            card.reviews,
            card.passes,
            None if card.accuracy is None else round(card.accuracy, 3),
        )


def _review_rows(by_card: Iterable[tuple[int, Sequence[Review]]]) -> Iterator[Row]:
    grades, kinds = ({each: each.name.lower() for each in enum} for enum in (Grade, ReviewKind))
    for card_id, reviews in by_card:
        for review in reviews:
            yield (
                card_id,
                +review.grade,
                _iso_time(review.at_ms),
                review.duration_ms,
                review.day,
                grades[review.grade],
                kinds[review.kind],
                review.interval_days,
                review.ease_percent / 100,
                _letters(review.chosen),
            )


def _iso_time(at_ms: int) -> str:
    """From tables: making a datetime of each review would be the largest cost of the export."""
    day, minute, ms = at_ms // _DAY_MS, at_ms % _DAY_MS // _MINUTE_MS, at_ms % _MINUTE_MS
    return (
        f"{_iso_day(day)}T{_CLOCK[minute]}:{_SECONDS[ms // 1000]}.{_THOUSANDTHS[ms % 1000]}+00:00"
    )


@cache
def _iso_day(since_epoch: int) -> str:
    return from_ms(since_epoch * _DAY_MS).date().isoformat()


def _defused(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


@cache
def _letters(chosen: tuple[int, ...]) -> str:
    return " ".join(chr(ord("A") + index) for index in chosen)


def _state(card: Card) -> str:
    if card.note.held:
        return "held"
    if card.suspended:
        return "suspended"
    return "new" if card.is_new else "review"
