"""A PDF's tables, rebuilt as HTML so that they are read as those of a page or a Word file are."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import pairwise, starmap

from gpucards.domain.documents import Line
from gpucards.formats.html.document import read_html
from gpucards.formats.pdf.grids import Band, have_same_edges
from gpucards.formats.pdf.layout import with_labels
from gpucards.formats.pdf.rows import Box, Cell, Page, Row, Table
from gpucards.formats.styled.emphasis import Standing
from gpucards.formats.styled.line_writer import starts_with_label
from gpucards.formats.text import gap_after

_WIDEST_STEP = 1.5  # between the lines of one paragraph, in their own heights
_WIDEST_PADDING = 8  # in points
_WORD_SLACK = 1.25  # as letters differ in width
_RECENT = 8  # rows of a table that show what its next is like
_LONGEST_CAPTION = 2  # in words; such a cell is often as wide as its column
_STOPS = (".", "?", "!", ":", "。", "？")

Shown = Callable[[Row], list[tuple[str, Standing]]]  # the pieces of a row, as they are to be read
Place = tuple[int, int, int]  # of a cell: its grid, band and column


def place_of(box: Box, grids: Sequence[list[Band]]) -> Place | None:
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    for grid, bands in enumerate(grids):
        for at, band in enumerate(bands if bands[-1].bottom <= y < bands[0].top else ()):
            if (column := band.column_at(x, y)) is not None:
                return grid, at, column
    return None


def with_tables(rows: list[Row], grids: Sequence[list[Band]], dots: Sequence[Box]) -> list[Row]:
    """Each table stands where its first row stood, as one row that has all its text."""
    tables = [
        [[Cell(*ends, [], one.is_ruled) for ends in pairwise(one.edges)] for one in bands]
        for bands in grids
    ]
    kept: dict[int, Row] = {}
    firsts: dict[int, int] = {}
    for at, row in enumerate(rows):
        if place := place_of(Box(row.left, row.y, row.left + row.size, row.y + row.size), grids):
            grid, band, column = place
            tables[grid][band][column].rows.append(row)
            firsts.setdefault(grid, at)
        else:
            kept[at] = row
    for grid, at in firsts.items():
        kept[at] = _as_row(tables[grid], grids[grid], rows[at], dots)
    return [kept[at] for at in sorted(kept)]


def _as_row(table: Table, bands: list[Band], first: Row, dots: Sequence[Box]) -> Row:
    cells = [cell for band in table for cell in band]
    for cell in cells:
        cell.rows[:] = with_labels(cell.rows, dots)
    left, *_, right = bands[0].edges
    return first._replace(
        text=" ".join(row.text for cell in cells for row in cell.rows),
        x=left,
        left=left,
        right=right,
        y=bands[0].top - first.size,
        end_y=bands[-1].bottom,
        table=table,
    )


def join_across_pages(pages: Sequence[Page]) -> None:
    """A table goes on at the top of the next page, perhaps in mid-row or under its header again."""
    table: Table = []
    for page in pages:
        rest = page.rows[0].table if page.rows else None
        if table and rest and any(_are_alike(band, rest[0]) for band in table[-_RECENT:]):
            rest = rest[_texts(rest[0]) == _texts(table[0]) :]
            if rest and _goes_on(table, rest[0]):
                for cell, more in zip(table[-1], rest.pop(0), strict=True):
                    cell.rows.extend(more.rows)
            table += rest
            del page.rows[0]
            if not page.rows:
                continue
        table = (page.rows[-1].table if page.rows else None) or []


def _are_alike(one: list[Cell], other: list[Cell]) -> bool:
    if not (one[0].is_ruled or other[0].is_ruled):
        return len(one) == len(other)
    return have_same_edges(*([band[0].left, *(c.right for c in band)] for band in (one, other)))


def _texts(band: list[Cell]) -> list[str]:
    return [" ".join(row.text for row in cell.rows) for cell in band]


def _goes_on(table: Table, band: list[Cell]) -> bool:
    """A first column that is always filled is empty, or no cell above has come to its end."""
    last = table[-1]
    if not (_are_alike(last, band) and last[0].rows):
        return False
    if not band[0].rows:
        return all(one[0].rows for one in table[-_RECENT:])
    pairs = [(a, b.rows[0]) for a, b in zip(last, band, strict=True) if a.rows and b.rows]
    is_prose = sum(row.text.count(" ") + 1 for row in last[0].rows) > _LONGEST_CAPTION
    is_cut = all(_is_full(above.rows[-1], row, above) for above, row in pairs)
    return is_prose and is_cut and not last[0].rows[-1].text.endswith(_STOPS)


def lines_of(table: Table, shown: Shown) -> Sequence[Line]:
    bands = ("<tr>" + "".join(_cell_html(cell, shown) for cell in band) for band in table)
    return read_html(f"<table>{''.join(bands)}</table>").lines


def _cell_html(cell: Cell, shown: Shown) -> str:
    parts = ["<td><p>"]
    for above, row in zip([None, *cell.rows], cell.rows, strict=False):
        if above:
            parts.append(gap_after(above.text) if _is_wrapped(above, row, cell) else "<p>")
        parts.append(" ".join(starmap(_run_html, shown(row))))
    return "".join(parts)


def _run_html(text: str, standing: Standing) -> str:
    tag = "mark" if standing.is_marked else "b" if standing.is_emphasised else "font"
    return f"<{tag}>{escape(text)}</{tag}>"


def _is_wrapped(above: Row, row: Row, cell: Cell) -> bool:
    is_item = starts_with_label(row.text, with_text=True) or row.text.startswith(("• ", "- "))
    is_close = above.end_y - row.y < _WIDEST_STEP * row.size
    return is_close and not is_item and _is_full(above, row, cell)


def _is_full(above: Row, row: Row, cell: Cell) -> bool:
    """The first word of the next line would not have fitted."""
    if any(one.y - one.end_y > one.size / 2 for one in (above, row)):  # a hyphen hides its end
        return not above.text.endswith(_STOPS)
    word = (row.right - row.left) * (len(row.text.partition(" ")[0]) + 1) / len(row.text)
    room = cell.right - cell.left - (above.right - above.left) - 2 * _WIDEST_PADDING
    return word * _WORD_SLACK > room
