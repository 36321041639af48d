"""What stands where on one PDF page."""

import ctypes
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from gpucards.formats.pdf.grids import grids_of
from gpucards.formats.pdf.rows import THICKEST_LINE, Box, Page, Row
from gpucards.formats.pdf.tables import place_of, with_tables
from gpucards.formats.pdf.text import PageText
from gpucards.formats.styled.hues import is_highlight

_ICON_POINTS = 20
_TALLEST_HIGHLIGHT = 60
_LARGEST_DOT = 18
_TRIANGLE_SEGMENTS, _RECTANGLE_SEGMENTS = 4, 5
_MOST_MARKS = 300  # on one page: more make a drawing
_ROWS_OVER_A_BACKGROUND = 3


def read_page(page: pdfium.PdfPage, gutters: list[set[int]]) -> Page:
    """`gutters` are those of a table without rules that runs on, and are kept up to date."""
    paper = Box(*page.get_bbox())
    drawn = [raw.FPDFPage_GetObject(page, at) for at in range(raw.FPDFPage_CountObjects(page))]
    kinds = list(zip(map(raw.FPDFPageObj_GetType, drawn), drawn, strict=True))
    paths = [(_bounds(one), one) for kind, one in kinds if kind == raw.FPDF_PAGEOBJ_PATH]
    dots = [box for box, path in paths if _is_dot(box, path)]
    marks = [*_annotated(page), *(box for box, path in paths if _is_mark(box, path))]
    images = [
        _clipped(_bounds(one), paper) for kind, one in kinds if kind == raw.FPDF_PAGEOBJ_IMAGE
    ]
    grids = grids_of([line for box, path in paths for line in _lines(box, path)], paper)
    with closing(page.get_textpage()) as text_page:
        text = PageText(text_page)
        grids = grids or text.unruled_grids(paper, gutters)
        # A picture has no place in a rebuilt table, so one that holds any is read as it was drawn.
        grids = [one for one in grids if not any(place_of(box, [one]) for box in images)]
        rows = text.rows(paper, marks[:_MOST_MARKS], len(drawn), grids)
    figures = [box for box in images if _is_figure(box, rows)]
    dots = dots[:_MOST_MARKS]
    return Page(with_tables(rows, grids, dots) if grids else rows, figures, dots)


def _annotated(page: pdfium.PdfPage) -> Iterator[Box]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        area = raw.FS_RECTF()
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFAnnot_GetRect(annotation, area)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind in (raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE):
            yield Box(area.left, area.bottom, area.right, area.top)


def _lines(box: Box, path: object) -> list[Box]:
    """A rule, or the four sides of an outline."""
    if min(box.width, box.height) <= THICKEST_LINE:
        return [box]
    fills, strokes = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fills, strokes)
    if not strokes.value or raw.FPDFPath_CountSegments(path) > _RECTANGLE_SEGMENTS:
        return []
    uprights = [box._replace(left=x, right=x) for x in (box.left, box.right)]
    return uprights + [box._replace(bottom=y, top=y) for y in (box.bottom, box.top)]


def _is_dot(box: Box, path: object) -> bool:
    """Round or square: a triangle is the handle of a fold."""
    fits = THICKEST_LINE < box.height <= _LARGEST_DOT and abs(box.width - box.height) < 1
    return fits and raw.FPDFPath_CountSegments(path) > _TRIANGLE_SEGMENTS


def _is_mark(box: Box, path: object) -> bool:
    """A word processor draws its highlights and underlines as plain shapes."""
    if box.height <= THICKEST_LINE:
        return box.width > THICKEST_LINE
    if box.height > _TALLEST_HIGHLIGHT:
        return False
    colour = [ctypes.c_uint() for _ in "rgba"]
    fills, strokes = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fills, strokes)
    raw.FPDFPageObj_GetFillColor(path, *colour)
    return bool(fills.value) and is_highlight(*(part.value for part in colour[:3]))


def _bounds(drawn: object) -> Box:
    sides = [ctypes.c_float() for _ in Box._fields]
    raw.FPDFPageObj_GetBounds(drawn, *sides)
    return Box(*(side.value for side in sides))


def _clipped(box: Box, paper: Box) -> Box:
    return Box(*map(max, box[:2], paper[:2]), *map(min, box[2:], paper[2:]))


def _is_figure(box: Box, rows: list[Row]) -> bool:
    """Not an icon, a rule or a background."""
    if not (box.width >= _ICON_POINTS and box.height >= _ICON_POINTS):
        return False
    return sum(box.holds(row.x, row.y) for row in rows) < _ROWS_OVER_A_BACKGROUND
