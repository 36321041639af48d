"""PDF pages as lines, without their running headers and footers."""

import re
import struct
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import groupby, pairwise
from statistics import median_low

import pypdfium2 as pdfium
from msgspec.structs import replace

from gpucards.domain.documents import Document, Line
from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_FILE_BYTES, MB
from gpucards.domain.media import media_name
from gpucards.domain.progress import Progress, part, unwatched
from gpucards.formats.fields import asks
from gpucards.formats.pdf.layout import in_reading_order, with_labels
from gpucards.formats.pdf.nesting import Nesting
from gpucards.formats.pdf.pages import read_page
from gpucards.formats.pdf.rows import Box, Look, Page, Row
from gpucards.formats.pdf.tables import join_across_pages, lines_of
from gpucards.formats.styled.emphasis import Standing, option_spans, with_telling_emphasis
from gpucards.formats.styled.hues import key_hue, may_be_pick
from gpucards.formats.styled.line_writer import document_of, starts_with_label

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
_FEWEST_CHARACTERS_A_PAGE = 10
_MARGIN, _WIDE_MARGIN = 0.1, 0.17  # of the page's height
_FEW_OPTIONS = 12  # so few lettered lines may be headings
_HEADING_SCALE = 1.2
_PARAGRAPH_GAP = 1.35  # times the usual distance between lines
_INDENT = 2
_PIXELS_A_POINT = 2
_LONGEST_SIDE_PIXELS = 1600
_DIGITS = re.compile(r"\d+")
_PAGE_STAMP = re.compile(
    r"(?:page ?)?[- ]{0,2}#(?: ?(?:of|/) ?#)?[- ]{0,2}"
    r"|#[/.]#[/.]#,? #:#.*|\w+://\S+ #/#"  # a browser adds the time, and the address
)
# With one question to a page, these recur at the same height just as a header does.
_CONTENT = re.compile(
    r"(?:(?:new )?question|q|frage|pregunta|quest[aã]o)\W{0,3}(?:no\W{0,3})?#|#[.)] |\(?[a-l][.)]"
    r"|(?:correct )?answer|explanation"
)
_BULLET = re.compile("^[\uf020-\uf0ff](?= )")  # from a font of symbols
_EMPTY_BOXES, _CROSSED_BOXES = "\uf06f\uf070\uf071\uf072\uf0a8", "\uf078\uf0fd"  # in Wingdings
_WORD = re.compile(r"\w+")
_BROKEN_WORD = re.compile(r"\b(\w{1,40})[\ufffe\x02](\w{1,40})")


def read_pdf(data: bytes, progress: Progress = unwatched) -> Document:
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(data)) as pdf:
            pages = _without_furniture(_pages(pdf, part(progress, 0, 0.7)))
            join_across_pages(pages)
            return _document(pdf, pages, part(progress, 0.7, 1))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise BadInput("The PDF is encrypted; save a copy without the password.") from error
        raise BadInput("The PDF is damaged or was not saved whole.") from error


def _pages(pdf: pdfium.PdfDocument, progress: Progress) -> list[Page]:
    pages = []
    gutters: list[set[int]] = []
    characters = 0
    for index in range(len(pdf)):
        progress(index / len(pdf))
        with closing(pdf[index]) as page:
            pages.append(read_page(page, gutters))
        characters += sum(len(row.text) for row in pages[-1].rows)
        if characters > MAX_FILE_BYTES:
            raise BadInput(f"Its text is larger than the limit of {MAX_FILE_BYTES // MB} MB.")
    return pages


def _without_furniture(pages: list[Page]) -> list[Page]:
    def place(row: Row) -> tuple[str, int]:
        return _DIGITS.sub("#", row.text.lower()), round(row.y / 8)

    rows = Counter(
        place(row) for page in pages for row in page.rows if row.from_edge <= _WIDE_MARGIN
    )
    boxes = Counter(box for page in pages for box in page.pictures)
    counted = Counter(_count(row, index) for index, page in enumerate(pages) for row in page.rows)
    often = max(2, 0.4 * len(pages))

    def is_furniture(row: Row, index: int) -> bool:
        if (count := _count(row, index)) is not None and counted[count] > often:
            return True
        if row.from_edge > _WIDE_MARGIN:
            return False
        text, times = place(row)[0], rows[place(row)]
        if row.from_edge > _MARGIN:
            is_running = times >= max(3, 0.8 * len(pages)) and " " in text.strip("# ")
            return is_running and not _CONTENT.match(text) and not asks(text)
        return (times >= often and not _CONTENT.match(text)) or bool(_PAGE_STAMP.fullmatch(text))

    kept = [
        Page(
            in_reading_order(
                with_labels([row for row in page.rows if not is_furniture(row, index)], page.dots)
            ),
            [box for box in page.pictures if boxes[box] < max(3, 0.8 * len(pages))],
        )
        for index, page in enumerate(pages)
    ]
    characters = sum(len(row.text) for page in kept for row in page.rows)
    if characters < _FEWEST_CHARACTERS_A_PAGE * len(pages):
        raise BadInput("The PDF is scanned: it has no text to read. Run it through OCR first.")
    return kept


def _count(row: Row, page_index: int) -> tuple[int, int] | None:
    """The same for the numbers that count the pages, wherever they stand."""
    is_number = len(row.text) < 5 and row.text.isdecimal()
    return (int(row.text) - page_index, round(row.y / 8)) if is_number else None


def _document(pdf: pdfium.PdfDocument, pages: list[Page], progress: Progress) -> Document:
    rows = [one for page in pages for row in page.rows for one in _drawn_rows(row)]
    words = {word for row in rows for word in _WORD.findall(row.text.lower())}
    # Code or remarks in small type may outnumber the lines of the questions.
    options = [row for row in rows if starts_with_label(row.text, with_text=True)]
    body_size = max(
        median_low([row.size for row in some] or [0]) for some in (rows, options[_FEW_OPTIONS:])
    )
    marking = key_hue(*([one.hue for row in some for one in row.looks] for some in (rows, options)))
    is_lesser = may_be_pick(marking, any(one.is_marked for row in options for one in row.looks))
    boxes = _boxes(rows)
    media: dict[str, bytes] = {}
    lines: list[Line] = []
    standings: dict[int, Standing] = {}
    nesting = Nesting()

    @cache
    def standing_of(look: Look) -> Standing:
        is_marked = look.is_marked or (look.hue == marking and not is_lesser)
        return Standing(look.is_bold or is_marked or look.hue in ("green", marking), is_marked)

    def shown(row: Row) -> list[tuple[str, Standing]]:
        text = _mended(_BULLET.sub(lambda sign: boxes.get(sign[0], "•"), row.text), words)
        return [(piece, standing_of(look)) for piece, look in _pieces(text, row.looks)]

    for index, page in enumerate(pages):
        progress(index / len(pages))
        for item in _in_order(page):
            if item is None:
                lines.append(Line(len(lines) + 1, ""))
            elif isinstance(item, Box):
                picture = _picture(pdf, index, item)
                media[name := media_name(picture, ".png")] = picture
                lines.append(Line(len(lines) + 1, "", media=(name,)))
            elif item.table:
                for line in lines_of(item.table, shown):
                    lines.append(replace(line, number=len(lines) + 1))
                    standings[len(lines)] = Standing(*[line.emphasised] * len(Standing._fields))
            else:
                heading = int(item.size > _HEADING_SCALE * body_size)
                pieces = shown(item)
                indent = _INDENT * nesting.depth_of(item, pieces[0][0])
                for text, standing in pieces:
                    standings[number := len(lines) + 1] = standing
                    lines.append(Line(number, text, indent, heading, standing.is_emphasised))
    lines = with_telling_emphasis(list(_without_false_headings(lines)), standings)
    return document_of(lines, "", media)


def _drawn_rows(row: Row) -> list[Row]:
    return [one for band in row.table for cell in band for one in cell.rows] if row.table else [row]


def _pieces(text: str, looks: tuple[Look, ...]) -> list[tuple[str, Look]]:
    """Options that share a row are parted where they look different."""
    if len(set(looks)) == 1:
        return [(text, looks[0])]
    pieces = [text[start:end].strip() for start, end in option_spans(text)]
    is_whole = len(pieces) == len(looks)
    return list(zip(pieces, looks, strict=True)) if is_whole else [(text, Look(False, False, ""))]


def _without_false_headings(lines: list[Line]) -> Iterator[Line]:
    """Large type that runs on in mid-sentence is a paragraph, such as a question's stem.

    Where it changes from option to option, as in a text from OCR, size tells nothing.
    """
    options = [line for line in lines if starts_with_label(line.text, with_text=True)]
    changes = sum(a.heading != b.heading and a.text < b.text for a, b in pairwise(options))
    is_erratic = changes >= max(3, len(options) / 10)
    runs = [list(group) for _, group in groupby(lines, lambda line: line.heading)]
    # A short question in that type must be read as its longer neighbours are.
    has_large_stems = any(_runs_on(run) and starts_with_label(run[0].text) for run in runs)
    for run in runs:
        is_stem = has_large_stems and starts_with_label(run[0].text)
        is_false = run[0].heading and (is_erratic or is_stem or _runs_on(run))
        yield from (replace(line, heading=0) for line in run) if is_false else run


def _runs_on(run: list[Line]) -> bool:
    return bool(run[0].heading) and any(line.text[:1].islower() for line in run[1:])


def _boxes(rows: list[Row]) -> dict[str, str]:
    """Boxes are mere bullets, unless some are empty and some crossed, and none is ticked."""
    signs = {row.text[:1] for row in rows}
    if "✓" in signs or signs.isdisjoint(_EMPTY_BOXES) or signs.isdisjoint(_CROSSED_BOXES):
        return {}
    return dict.fromkeys(_EMPTY_BOXES, "[ ]") | dict.fromkeys(_CROSSED_BOXES, "[x]")


def _in_order(page: Page) -> Iterator[Row | Box | None]:
    """Rows as the file orders them, each picture at its height, and None between paragraphs."""
    steps = [above.y - below.y for above, below in zip(page.rows, page.rows[1:], strict=False)]
    steps = sorted(step for step in steps if step > 1)
    usual_step = steps[len(steps) // 4] if steps else 0
    pictures = sorted(page.pictures, key=lambda box: box.bottom)
    last = None
    for row in page.rows:
        while pictures and pictures[-1].bottom > row.y + row.size / 2:
            yield pictures.pop()
        if last and last.end_y - row.y > _PARAGRAPH_GAP * min(usual_step, 1.6 * row.size):
            yield None
        yield row
        last = row
    yield from reversed(pictures)


def _mended(text: str, words: set[str]) -> str:
    """A hyphen that ended a line stays, unless the word is found elsewhere without it."""

    def joined(word: re.Match[str]) -> str:
        return ("" if (word[1] + word[2]).lower() in words else "-").join(word.groups())

    if text.isprintable():
        return text
    return re.sub("[\ufffe\x02]", "-", _BROKEN_WORD.sub(joined, text))


def _picture(pdf: pdfium.PdfDocument, index: int, box: Box) -> bytes:
    """That part of the page as a PNG, since a picture's own data may need masks or rare codecs."""
    with closing(pdf[index]) as page:
        page.set_rotation(0)
        left, bottom, right, top = page.get_bbox()
        crop = (box.left - left, box.bottom - bottom, right - box.right, top - box.top)
        longest = max(box.right - box.left, box.top - box.bottom)
        scale = min(_PIXELS_A_POINT, _LONGEST_SIDE_PIXELS / longest)
        form = pdfium.raw.FPDFBitmap_BGR
        drawn = page.render(scale, crop=crop, force_bitmap_format=form, rev_byteorder=True)
        with closing(drawn) as bitmap:
            return _png(bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride)


def _png(rgb: bytes, width: int, height: int, stride: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    rows = b"".join(b"\0" + rgb[y * stride : y * stride + 3 * width] for y in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
