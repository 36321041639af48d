"""Saved pages and rich pastes as lines."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from gpucards.domain.documents import Document
from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, tracked, unwatched
from gpucards.formats.line_writer import LineWriter, Style, list_label, starts_with_label
from gpucards.formats.pictures import LoadPicture, Pictures, no_pictures

# Old pages leave many tags unclosed, so this is looser than other formats' limit on nesting.
MAX_OPEN_ELEMENTS = 2000

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,20})")
_NEEDS_NO_END = re.compile(
    "br|hr|img|input|meta|link|wbr|source|col|area|p|li|d[td]|t[rdh]|option|path|use|circle|rect"
)
_UNSEEN = re.compile("script|style|noscript|template|nav|svg|select|textarea|iframe|del")
_PARAGRAPH = re.compile("p|h[1-6]|pre|table|blockquote|section|article|fieldset|hr|figure|dl")
_BLOCK = re.compile(
    "div|li|[ou]l|t[rdh]|d[td]|details|summary|legend|form|header|footer|main|aside|center"
    "|caption|figcaption|button"
)
_EMPHASIS_STYLE = re.compile(
    r"font-weight: ?(?:bold|[6-9]00)|text-decoration[\w-]{0,6}: ?underline"
    r"|background(?:-color)?: ?(?:yellow|lime|#ff0\b|#ffff00|#00ff00|rgb\((?:255|0), ?255, ?0\))"
)
_PLAIN_STYLE = re.compile(r"font-weight: ?(?:normal|400)")
_RIGHT_CLASS = re.compile(
    r"(?:(?<!\S)(?:is[-_])?|(?:answer|option|choice)[-_]?)correct(?:[-_]?(?:answer|option|choice|hidden))?"
    r"(?!\S)"
)
_LIST_STYLE = re.compile(r"list-style(?:-type)?: ?(upper|lower)-(?:alpha|latin)")
_CELL_BLOCKS = "p + p, br, div, ol, ul, table, pre, img, input"
_ICON_PIXELS = 40
_MOST_LIST_RULES = 20


class _List(Struct):
    numbering: str  # as in <ol type>; empty for bullets
    next_number: int


class _Open(Struct, frozen=True):
    """An element whose children are being read, and what they inherit."""

    tag: str
    children: Iterator[LexborNode]
    style: Style
    items: _List | None = None


def read_html(
    text: str, load_picture: LoadPicture = no_pictures, progress: Progress = unwatched
) -> Document:
    return read_page(text, Pictures(load_picture), progress)


def read_page(text: str, pictures: Pictures, progress: Progress = unwatched) -> Document:
    _check_nesting(text)
    page = LexborHTMLParser(text)
    title = page.css_first("title")
    _letter_styled_lists(page)
    writer = LineWriter()
    if page.body is not None:
        for _ in tracked(_walk(page.body, writer, pictures), 2 * text.count("<"), progress):
            pass
    return writer.document(" ".join(title.text().split()) if title else "", pictures.media)


def text_of(document: Document) -> str:
    return "\n".join(document.shown).strip("\n")


def _check_nesting(text: str) -> None:
    """The parser's time grows with the square of the depth."""
    opened: list[str] = []
    counts: Counter[str] = Counter()
    for tag in _TAG.finditer(text):
        name = tag[2].lower()
        if tag[1]:
            # Only a block's end closes what was left open inside it.
            closes = opened[-1:] == [name] or _BLOCK.fullmatch(name) or _PARAGRAPH.fullmatch(name)
            while closes and counts[name]:
                counts[closed := opened.pop()] -= 1
                if closed == name:
                    break
        elif not _NEEDS_NO_END.fullmatch(name):
            opened.append(name)
            counts[name] += 1
            if len(opened) > MAX_OPEN_ELEMENTS:
                raise BadInput(
                    f"The page nests deeper than the limit of {MAX_OPEN_ELEMENTS:,} levels."
                )


def _letter_styled_lists(page: LexborHTMLParser) -> None:
    """A style sheet may turn a list's numbers into the letters that its key refers to."""
    sheet = "".join(style.text() for style in page.css("style"))
    rules = [rule for rule in sheet.split("}") if _LIST_STYLE.search(rule.rpartition("{")[2])]
    for rule in rules[:_MOST_LIST_RULES]:
        *_, selector, declarations = ["", *rule.split("{")]
        with suppress(SelectolaxError):
            for node in page.css(selector.rpartition("*/")[2].strip() or "none"):
                listing = node.parent if node.tag == "li" else node
                if listing and listing.tag in ("ol", "ul"):
                    listing.attrs["style"] = declarations


def _walk(body: LexborNode, writer: LineWriter, pictures: Pictures) -> Iterator[None]:
    """Yields once for each node written."""
    stack = [_Open("body", body.iter(include_text=True), Style())]
    while stack:
        parent = stack[-1]
        node = next(parent.children, None)
        if node is None:
            _end(stack.pop(), writer)
        elif node.is_text_node:
            writer.write(node.text_content or "", parent.style)
            yield
        elif node.is_element_node and not _UNSEEN.fullmatch(node.tag or ""):
            if node.tag == "img":
                _picture(node, writer, pictures)
            else:
                stack.append(_start(node, parent, writer))
            yield


def _start(node: LexborNode, parent: _Open, writer: LineWriter) -> _Open:
    tag = node.tag or ""
    style, items = _style(node, parent.style), parent.items
    if tag in ("td", "th") and parent.tag == "row":
        tag = "cell"
        writer.next_cell()
    else:
        _boundary(tag, style, writer)
    if tag in ("ol", "ul"):
        items = _list(node)
        style = replace(style, depth=style.depth + 1)
    elif tag == "li" and items:
        number = _number(node, "value", items.next_number)
        items.next_number = number + 1
        writer.label(list_label(items.numbering, number) + "." if items.numbering else "-")
    elif tag == "br":
        writer.break_line(style)
    elif tag == "input":
        _input(node, writer)
    elif tag == "tr" and style.in_row:
        tag = "row"
    return _Open(tag, node.iter(include_text=True), style, items)


def _end(element: _Open, writer: LineWriter) -> None:
    if element.tag == "li":
        writer.end_line()
        writer.label("")
    _boundary("tr" if element.tag == "row" else element.tag, element.style, writer)


def _boundary(tag: str, style: Style, writer: LineWriter) -> None:
    if tag == "p" and style.in_row:
        return
    if _PARAGRAPH.fullmatch(tag) and not (tag == "p" and style.depth):
        writer.end_paragraph()
    elif tag == "p" or _BLOCK.fullmatch(tag):
        writer.end_line()


def _style(node: LexborNode, inherited: Style) -> Style:
    tag, attributes = node.tag or "", node.attributes
    css = (attributes.get("style") or "").lower()
    if tag == "pre":
        return replace(inherited, code=True)
    if re.fullmatch("h[1-6]", tag):
        return replace(inherited, heading=int(tag[1]))
    if tag in ("sup", "sub"):
        return replace(inherited, script=tag)
    if tag == "tr":
        inherited = replace(inherited, in_row=_is_data_row(node))
    emphasised = (
        (tag in ("b", "strong", "u", "mark") and not _PLAIN_STYLE.search(css))
        or _EMPHASIS_STYLE.search(css)
        or _RIGHT_CLASS.search((attributes.get("class") or "").lower())
        or attributes.get("data-correct") in ("true", "1")
    )
    return replace(inherited, emphasised=True) if emphasised else inherited


def _is_data_row(row: LexborNode) -> bool:
    """Otherwise the table only lays out the page, and each cell is read as a block."""
    cells = list(row.iter())
    if len(cells) < 2 or row.css_first(_CELL_BLOCKS) is not None:
        return False
    return sum(starts_with_label(cell.text().strip(), with_text=True) for cell in cells) < 2


def _list(node: LexborNode) -> _List:
    numbering = (node.attributes.get("type") or "1") if node.tag == "ol" else ""
    if lettered := _LIST_STYLE.search(node.attributes.get("style") or ""):
        numbering = "A" if lettered[1] == "upper" else "a"
    return _List(numbering, _number(node, "start", 1))


def _number(node: LexborNode, attribute: str, default: int) -> int:
    digits = re.match("[0-9]{1,6}", node.attributes.get(attribute) or "")
    return int(digits[0]) if digits else default


def _input(node: LexborNode, writer: LineWriter) -> None:
    attributes = node.attributes
    if attributes.get("type") not in ("radio", "checkbox"):
        return
    if "task-list" in (attributes.get("class") or ""):
        writer.label("- [x]" if "checked" in attributes else "- [ ]")
    else:
        # A ticked box in a form is the learner's own pick, and no key.
        writer.start_choice()


def _picture(node: LexborNode, writer: LineWriter, pictures: Pictures) -> None:
    attributes = node.attributes
    size = min(_number(node, side, _ICON_PIXELS + 1) for side in ("width", "height"))
    if size <= _ICON_PIXELS or re.search("emoji|icon|avatar|logo", attributes.get("class") or ""):
        return
    writer.picture(pictures.add(attributes.get("src") or ""))
