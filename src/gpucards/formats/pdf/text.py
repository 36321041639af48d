"""The text of one PDF page as rows, each with its place and its look."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_low

import pypdfium2 as pdfium
from pypdfium2 import raw

from gpucards.formats.pdf.grids import Band
from gpucards.formats.pdf.gutters import bands_between, gaps_in_header, may_head_cards
from gpucards.formats.pdf.rows import THICKEST_LINE, Box, Look, Row
from gpucards.formats.pdf.strays import Letters, with_strays_in_place
from gpucards.formats.pdf.tables import Place, place_of
from gpucards.formats.styled.emphasis import option_spans
from gpucards.formats.styled.hues import hue_of

_FOOT = 0.3  # of the page: a table that ends there may go on
_LARGEST_PAGE = 14_400  # in points
_SPACE_WIDTH = 0.17  # of the type's height, beyond the gap between letters
_TABLE_LIST_BYTES, _STYLE_OFFSET = 512, 44  # in a TrueType font, and in its "head" table
_BOLD_FONT = re.compile(b"bold|black|heavy|cmbx|-medi", re.IGNORECASE)
_ROW = re.compile(r"\S[^\r\n]*")
_LABEL = re.compile(r"(?:\W +)?\(?\w{1,3}[.):] +|\W +|[A-La-l][.)](?=[A-Z][a-z])")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SYMBOLS = str.maketrans("\uf0fc\uf0fe\xa0", "✓✓ ")


class PageText:
    """Each question to PDFium is slow, so a row is judged by a few of its characters."""

    def __init__(self, text: pdfium.PdfTextPage) -> None:
        self._text = text.raw
        self._content: str = text.get_text_range()
        self._wide = [found.start() for found in _TWO_UNITS.finditer(self._content)]
        self._font = ctypes.create_string_buffer(128)
        self._are_bold: dict[bytes, bool] = {}  # by the font's name
        self._colour = [ctypes.c_uint() for _ in "rgba"]
        self._area = raw.FS_RECTF()
        self._matrix = raw.FS_MATRIX()

    def rows(
        self, paper: Box, marks: list[Box], object_count: int, grids: list[list[Band]]
    ) -> list[Row]:
        texts = self._within_cells(grids) if grids else _ROW.finditer(self._content)
        found = list(self._as_drawn(texts, paper, marks, object_count))
        return with_strays_in_place(
            [row for _, row in found], lambda at: self._letters(found[at][0])
        )

    def unruled_grids(self, paper: Box, gutters: list[set[int]]) -> list[list[Band]]:
        start = 0
        for row in _ROW.finditer(self._content):
            if may_head_cards(row[0]) and (gaps := gaps_in_header(self._letters(row))):
                gutters[:], start = gaps, self._index(row.start())
                break
        bands = bands_between(gutters, self._pieces(start)) if gutters else []
        if not bands or bands[-1].bottom > paper.bottom + _FOOT * paper.height:
            gutters.clear()
        return [bands] if bands else []

    def _pieces(self, start: int) -> Iterator[Box]:
        """The runs of text from that character on, in the order of drawing."""
        sides = [ctypes.c_double() for _ in Box._fields]
        left, bottom, right, top = sides
        for at in range(raw.FPDFText_CountRects(self._text, start, -1)):
            raw.FPDFText_GetRect(self._text, at, left, top, right, bottom)
            if all(math.isfinite(side.value) and abs(side.value) < _LARGEST_PAGE for side in sides):
                yield Box(*(side.value for side in sides))

    def _as_drawn(
        self, texts: Iterator[re.Match[str]], paper: Box, marks: list[Box], object_count: int
    ) -> Iterator[tuple[re.Match[str], Row]]:
        is_set_by_letter = 2 * object_count > len(self._content)
        for row in texts:
            words = row[0].rstrip()
            ends = [self._ends(row.start() + at, words[at:to]) for at, to in option_spans(words)]
            start, end = self._box(ends[0][0]), self._box(ends[-1][1])
            if not math.isfinite(sum(start) + sum(end)):
                continue
            if is_set_by_letter:
                words = _spaced(self._letters(row))
            y = start.bottom
            left = self._box(self._index(row.start())).left if _LABEL.match(words) else start.left
            yield (
                row,
                Row(
                    _plain(words),
                    start.left,
                    end.right,
                    y,
                    min(y, end.bottom),
                    min(self._height(ends[0][0], start), self._height(ends[-1][1], end)),
                    tuple(self._look(first, last, marks) for first, last in ends),
                    min(y - paper.bottom, paper.top - y) / (paper.height or 1),
                    left,
                ),
            )

    def _within_cells(self, grids: list[list[Band]]) -> Iterator[re.Match[str]]:
        """PDFium makes one row of what neighbouring cells have at the same height."""

        def place(offset: int) -> Place | None:
            return place_of(self._box(self._index(offset)), grids)

        for row in _ROW.finditer(self._content):
            inked = [at for at, letter in enumerate(row[0], row.start()) if not letter.isspace()]
            if place(inked[0]) == place(inked[-1]):
                yield row
                continue
            starts = [next(offsets) for _, offsets in groupby(inked, place)]
            for start, end in pairwise([*starts, row.end()]):
                yield from _ROW.finditer(self._content, start, end)

    def _ends(self, offset: int, words: str) -> tuple[int, int]:
        """The first character after the label, and the last."""
        label = _LABEL.match(words := words.rstrip())
        first, last = label.end() if label else 0, len(words) - 1
        return self._index(offset + first), self._index(offset + last)

    def _look(self, first: int, last: int, marks: list[Box]) -> Look:
        # The last character is often a full stop that the author left plain.
        samples = (first, (first + last) // 2, max(first, last - 1))
        is_marked = bool(marks) and _is_marked(self._box(first), self._box(last), marks)
        return Look(all(map(self._is_bold, samples)), is_marked, self._hue(samples))

    def _index(self, offset: int) -> int:
        """PDFium counts in UTF-16, where an emoji takes two places."""
        offset += bisect_left(self._wide, offset)
        index: int = raw.FPDFText_GetCharIndexFromTextIndex(self._text, offset)
        return max(index, 0)

    def _box(self, index: int) -> Box:
        area = self._area
        raw.FPDFText_GetLooseCharBox(self._text, index, area)
        return Box(area.left, area.bottom, area.right, area.top)

    def _height(self, index: int, box: Box) -> float:
        """Of a line in this type. In some fonts a character's box is no higher than itself."""
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        points: float = raw.FPDFText_GetFontSize(self._text, index)
        return max(box.height, abs(points) * math.hypot(matrix.c, matrix.d))

    def _letters(self, row: re.Match[str]) -> Letters:
        places = enumerate(row[0].rstrip(), row.start())
        return [(_plain(letter), self._box(self._index(at))) for at, letter in places]

    def _is_bold(self, index: int) -> bool:
        """A font that has no bold face is thickened with an outline."""
        if not (drawn := raw.FPDFText_GetTextObject(self._text, index)):
            return True  # a space that PDFium put in
        raw.FPDFText_GetFontInfo(self._text, index, self._font, len(self._font), None)
        if (name := self._font.value) not in self._are_bold:
            self._are_bold[name] = _is_bold_font(name, raw.FPDFTextObj_GetFont(drawn))
        mode = raw.FPDFTextObj_GetTextRenderMode(drawn)
        return self._are_bold[name] or bool(mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE)

    def _hue(self, indexes: tuple[int, ...]) -> str:
        red, green, blue, _ = self._colour
        hues = set()
        for index in indexes:
            # A space that PDFium put in has no colour, and leaves the last one in place.
            raw.FPDFText_GetFillColor(self._text, index, *self._colour)
            hues.add(hue_of(red.value, green.value, blue.value))
            if "" in hues:
                return ""
        return hues.pop() if len(hues) == 1 else ""


def _is_bold_font(name: bytes, font: object) -> bool:
    """The PDF printer of Windows only numbers its fonts, but embeds their TrueType headers."""
    if not name.startswith(b"CIDFont+"):
        return bool(_BOLD_FONT.search(name))
    size = ctypes.c_size_t()
    raw.FPDFFont_GetFontData(font, None, 0, size)
    raw.FPDFFont_GetFontData(font, buffer := (ctypes.c_uint8 * size.value)(), size.value, size)
    return has_bold_header(bytes(buffer))


def has_bold_header(data: bytes) -> bool:
    if (entry := data.find(b"head", 0, _TABLE_LIST_BYTES)) < 0:
        return False
    style = int.from_bytes(data[entry + 8 : entry + 12]) + _STYLE_OFFSET
    return bool(int.from_bytes(data[style : style + 2]) & 1)


def _plain(words: str) -> str:
    if words.isascii():
        return words
    return _LIGATURE.sub(
        lambda one: unicodedata.normalize("NFKC", one[0]), words.translate(_SYMBOLS)
    )


def _spaced(letters: Letters) -> str:
    """Where each letter is placed by itself, PDFium overlooks the narrower spaces."""
    gaps = {
        at: box.left - before.right
        for at, ((first, before), (second, box)) in enumerate(pairwise(letters), 1)
        if " " not in (first, second)
    }
    usual = median_low(gaps.values()) if gaps else 0
    wide = {at for at, gap in gaps.items() if gap - usual > _SPACE_WIDTH * letters[at][1].height}
    return "".join(" " * (at in wide) + letter for at, (letter, _) in enumerate(letters))


def _is_marked(start: Box, end: Box, marks: list[Box]) -> bool:
    """A highlight lies behind the words. An underline, unlike a table's rule, ends with them.

    Either may be drawn word by word.
    """
    size, middle = start.height, (start.left + end.right) / 2
    grounds = [one for one in marks if one.height > THICKEST_LINE]
    grounds = [one for one in grounds if one.bottom <= start.bottom + size / 2 <= one.top]
    if any(one.left <= (start.left + start.right) / 2 <= one.right for one in grounds):
        return any(one.left < end.right and one.right > middle for one in grounds)
    lines = [one for one in marks if one.height <= THICKEST_LINE]
    lines = [one for one in lines if abs(one.bottom - start.bottom) < size / 3]
    is_begun = any(one.left < start.right < one.right + size for one in lines)
    return is_begun and any(abs(one.right - end.right) < size for one in lines)
