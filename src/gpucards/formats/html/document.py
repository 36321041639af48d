"""Saved pages and rich pastes as lines."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from gpucards.domain.documents import Document
from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, tracked, unwatched
from gpucards.formats.fields import speaks_of_key
from gpucards.formats.html.choices import choices_in
from gpucards.formats.html.lists import Attributes, OpenList, number_in
from gpucards.formats.html.styles import Styles
from gpucards.formats.html.tables import is_card_table, is_data_row, spell_out
from gpucards.formats.pictures import LoadPicture, Pictures, no_pictures
from gpucards.formats.styled.containers import SUMMARY_LEVEL, Summaries, holds_questions
from gpucards.formats.styled.emphasis import Emphasis
from gpucards.formats.styled.line_writer import LineWriter, Style

# Old pages leave many tags unclosed, so this is looser than other formats' limit on nesting.
MAX_OPEN_ELEMENTS = 2000


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,20})")
_NEEDS_NO_END = _tags(
    "br hr img input meta link wbr source col area p li dt dd tr td th option path use circle rect"
)
_UNSEEN = _tags("script style noscript template nav svg option textarea iframe del annotation")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_PARAGRAPHS = _tags("p pre table blockquote section article fieldset hr figure dl details").union(
    _HEADINGS
)
_BLOCKS = _PARAGRAPHS | _tags(
    "div li ol ul tr td th dt dd summary legend form header footer main aside center"
    " caption figcaption button"
)
_UNSHOWN_CLASSES = ("katex-html", "screen-reader-only", "visually-hidden", "sr-only")
_BADGE_CLASS = re.compile(
    rf"(?<![a-z])(?:category|topic|domain|difficulty|{'|'.join(_UNSHOWN_CLASSES)})(?![a-z])"
)
_TELLING = re.compile(r"(?i:correct|answer|select|question)")
_COMMENT_CLASS = re.compile(r"(?<!\S)comments?(?:-(?:body|list|area|content))?(?!\S)")
_ICON_CLASS = re.compile("emoji|icon|avatar|logo")
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]\ufe0f?")
_ICON_PIXELS = 40
_STOPS = (".", "?", "。", "？")
_FEWEST_RECURRING = 4


class _Open(Struct, frozen=True):
    """An element whose children are being read, and what they inherit."""

    node: LexborNode
    tag: str  # or the part that it plays: "row", "cell", "option" or "text"
    children: Iterator[LexborNode]
    style: Style
    items: OpenList | None = None


def read_html(
    text: str, load_picture: LoadPicture = no_pictures, progress: Progress = unwatched
) -> Document:
    return read_page(text, Pictures(load_picture), progress)


def read_page(text: str, pictures: Pictures, progress: Progress = unwatched) -> Document:
    _check_nesting(text)
    if text.startswith("[<"):  # a scraper printed its elements as a list
        text = text[1:].rstrip().removesuffix("]").replace(">, <", "> <")
    page = LexborHTMLParser(text)
    title = page.css_first("title")
    for table in page.css("table"):
        spell_out(table)
    for box in page.css(".task-list input"):
        box.attrs["class"] = "task-list"
    walker = _Walker(page, text, pictures)
    if page.body is not None:
        for _ in tracked(walker.walk(page.body), text.count("<") // 2, progress):
            pass
    return walker.writer.document(" ".join(title.text().split()) if title else "", pictures.media)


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
            closes = name in _BLOCKS or opened[-1:] == [name]
            while closes and counts.get(name):
                counts[closed := opened.pop()] -= 1
                if closed == name:
                    break
        elif name not in _NEEDS_NO_END:
            opened.append(name)
            counts[name] += 1
            if len(opened) > MAX_OPEN_ELEMENTS:
                raise BadInput(
                    f"The page nests deeper than the limit of {MAX_OPEN_ELEMENTS:,} levels."
                )


class _Walker:
    def __init__(self, page: LexborHTMLParser, source: str, pictures: Pictures) -> None:
        self.writer = LineWriter()
        self._pictures = pictures
        self._styles = Styles(page)
        self._choices = choices_in(page, source)
        self._summaries = Summaries(source)
        self._links = Counter(link.text() for link in page.css("a"))
        self._toggles = _toggles(page)

    def walk(self, body: LexborNode) -> Iterator[None]:
        """Yields once for each element."""
        stack = [_Open(body, "body", body.iter(include_text=True), Style())]
        while stack:
            parent = stack[-1]
            for node in parent.children:
                tag = node.tag or ""
                if tag == "-text":
                    self.writer.write(node.text_content or "", parent.style)
                elif tag == "img":
                    self._picture(node.attributes, parent.style)
                elif self._is_seen(node, tag):
                    stack.append(self._start(node, tag, parent))
                    yield
                    break
            else:
                self._end(stack.pop())

    def _is_seen(self, node: LexborNode, tag: str) -> bool:
        if tag in _UNSEEN:
            return node.mem_id in self._choices.options
        if tag == "span":
            return node.mem_id not in self._toggles and not _is_badge(node)
        return not (tag == "a" and self._is_button(node))

    def _start(self, node: LexborNode, tag: str, parent: _Open) -> _Open:
        writer, attributes = self.writer, node.attributes if tag[:1] != "-" else {}
        style, items = self._style(node, tag, attributes, parent.style), parent.items
        if parent.tag == "row" and tag in ("td", "th"):
            tag = "cell"
            writer.next_cell(style)
        elif style.in_row and parent.style.in_row:
            tag = "text" if tag in _BLOCKS or tag == "br" else tag
        elif self._choices.options and node.mem_id in self._choices.options:
            tag = "option"
        elif tag == "span" and ("class" in attributes or not attributes) and not style.code:
            tag = "styled"
        self._boundary(tag, style)
        if tag in _BLOCKS and _COMMENT_CLASS.search(attributes.get("class") or ""):
            writer.follow_with("Comments", awaits_text=False)  # so that none of it gives a key
        if tag in ("ol", "ul"):
            items = OpenList(tag, attributes)
            style = replace(style, depth=style.depth + 1)
        elif tag == "li" and items:
            writer.label(items.next_label(attributes))
        elif tag == "option":
            writer.label("-")
        elif tag == "br":
            writer.break_line(style)
        elif tag == "input":
            self._box(attributes)
        elif tag == "tr" and style.in_row:
            tag = "row"
        return _Open(node, tag, node.iter(include_text=True), style, items)

    def _is_button(self, link: LexborNode) -> bool:
        """One that recurs after a finished sentence is no part of it."""
        before = link.prev.text().rstrip() if link.prev and link.prev.is_text_node else ""
        is_apart = before.endswith(_STOPS) and not speaks_of_key(text := link.text())
        return is_apart and self._links[text] >= _FEWEST_RECURRING

    def _end(self, element: _Open) -> None:
        tag = element.tag
        self._boundary(tag, element.style)
        if tag in ("li", "option"):
            self.writer.label("")
        if self._choices.keys and (key := self._choices.keys.get(element.node.mem_id)):
            self.writer.follow_with(f"Answer: {key}", awaits_text=tag == "input")

    def _boundary(self, tag: str, style: Style) -> None:
        if tag in _PARAGRAPHS and not (tag == "p" and style.depth):
            self.writer.end_paragraph()
        elif tag in _BLOCKS or tag in ("row", "option"):
            self.writer.end_line()
        elif tag == "text":
            self.writer.write(" ", style)
        elif tag == "styled":
            self.writer.may_part_words()

    def _style(self, node: LexborNode, tag: str, attributes: Attributes, style: Style) -> Style:
        if tag == "pre" or "white-space: pre" in (attributes.get("style") or ""):
            is_code = tag == "pre" and not holds_questions(node.text())
            style = replace(style, code=style.code or is_code, keeps_lines=not style.in_row)
        elif tag in _HEADINGS:
            return replace(style, heading=_HEADINGS[tag])
        elif tag in ("sup", "sub"):
            return replace(style, script=tag)
        elif tag == "table":
            style = replace(style, in_card_table=is_card_table(node))
        elif tag == "tr":
            style = replace(style, in_row=style.in_card_table or is_data_row(node))
        elif tag == "summary":
            is_heading = self._summaries.is_heading(node.text())
            return replace(style, heading=SUMMARY_LEVEL * is_heading, reveals=not is_heading)
        if self._choices.marked and node.mem_id in self._choices.marked:
            return replace(style, emphasis=Emphasis.MARKED)
        if tag in ("s", "strike") or (attributes and self._styles.is_pick(attributes)):
            style = replace(style, is_pick=True)
        emphasis = self._styles.emphasis(tag, attributes)
        if style.is_pick and emphasis <= Emphasis.BOLD:
            return style
        return replace(style, emphasis=emphasis) if emphasis > style.emphasis else style

    def _box(self, attributes: Attributes) -> None:
        if (attributes.get("type") or "").lower() not in ("radio", "checkbox"):
            return
        if "task-list" in (attributes.get("class") or ""):
            self.writer.label("- [x]" if "checked" in attributes else "- [ ]")
        else:
            # A ticked box in a form is the learner's own pick, and no key.
            self.writer.start_choice()

    def _picture(self, attributes: Attributes, style: Style) -> None:
        if _EMOJI.fullmatch(sign := attributes.get("alt") or ""):
            self.writer.write(sign, style)
            return
        size = min(number_in(attributes, side, _ICON_PIXELS + 1) for side in ("width", "height"))
        if size > _ICON_PIXELS and not _ICON_CLASS.search(attributes.get("class") or ""):
            self.writer.picture(self._pictures.add(attributes.get("src") or ""))


def _toggles(page: LexborHTMLParser) -> set[int]:
    """What closes most summaries alike, after their own wording, is the label of a button."""
    spans = page.css("summary > span:last-child")
    uses = Counter(span.text() for span in spans)
    usual = max(_FEWEST_RECURRING, len(page.css("summary")) / 2)
    return {
        span.mem_id
        for span in spans
        if uses[span.text()] >= usual
        and span.parent
        and span.parent.text().strip() != span.text().strip()
    }


def _is_badge(span: LexborNode) -> bool:
    """A label beside a question, such as its difficulty, and not a word of a sentence."""
    if not (found := _BADGE_CLASS.search(span.attributes.get("class") or "")):
        return False
    if found[0] in _UNSHOWN_CLASSES:
        return not _TELLING.search(span.text())
    beside = (one.text_content or "" for one in (span.prev, span.next) if one and one.is_text_node)
    is_short = len(span.text()) < 40 and "?" not in span.text()
    return is_short and not "".join(beside).strip()
