"""Markdown as lines. Each keeps its Markdown; the HTML that people mix in becomes Markdown too."""

import base64
import binascii
import html
import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from msgspec.structs import replace

from gpucards.domain.documents import Document, Line
from gpucards.domain.media import is_picture, media_name
from gpucards.domain.notes import Markup
from gpucards.formats.text import indent_of, split_lines

_SIGN = re.compile(
    r"^ {0,3}#{2,6} \S|\A\s{0,9}# \S|(?<![\w*])\*\*[^\s*][^*\n]{0,400}\*\*(?!\*)"
    r"|(?<![\w`])`[^`\n]{1,200}`|\]\(https?:|^ {0,8}- \[[ xX]\] ",
    re.MULTILINE,
)
_SURE_SIGN = re.compile(r"^ {0,8}```|</summary>|!\[[^\]\n]{0,200}\]\(\S", re.MULTILINE)
_SAMPLE_CHARACTERS = 200_000
_LINES_PER_SIGN = 25
_TITLE_LINES = 8

_FENCE = re.compile(r"(?:> ?)?(`{3,}+|~{3,}+)[^`]*+")
_FENCE_AFTER_LABEL = re.compile(r"([-*+] (?:\[[ xX]\] )?|(?:- )?\(?\w[.)] )(```\w*)")
_FRONT_MATTER_FIELD = re.compile(r"[\w-]+:.*|\s.*|- .*|")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_UNDERLINE = re.compile(r"={3,}")
_EMPHASISED = re.compile(
    r"(?:[-*+] +)?(?:\[[ xX]\] +)?(?:\(?\w{1,3}[.):] *)?(\*\*|__)(?>(?:(?!\1).)+)\1[^\w`]{0,6}"
)
_CODE_SPAN = re.compile(r"(``[^`].{0,2000}?``|`[^`]{1,2000}`)")
_PICTURE = re.compile(
    r"!\[[^\[\]]{0,300}\]\(<?([^()<>\"]++)>?(?:\"[^\"]{0,300}\")?\)"
    r"|<img\s[^<>]{0,300}?src=[\"']?([^\"'<>]++)[^<>]*+>",
    re.IGNORECASE,
)
_DATA_URL = re.compile(r"data:image/(\w+)[\w+]*;base64,(.*)")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,9})(?:\s[^<>]{0,300})?/?>")
_COLOUR = re.compile(
    r"<(?:font|span)\s[^<>]{0,60}?(?<!-)color\s?[=:]\s?[\"']?(#?\w+)", re.IGNORECASE
)
_INPUT = re.compile(r"<input\s[^<>]{0,100}?type=[\"']?(?:radio|checkbox)[^<>]{0,200}>\s?")
_HIGHLIGHT = re.compile(r"(?<![^\s*])==(?=[^\s=])([^=]{1,500})(?<=\S)==(?![^\s*])")
_ENTITY = re.compile(r"&#?\w{2,8};")
_EMOJI = {
    **dict.fromkeys([":white_check_mark:", ":heavy_check_mark:", ":ballot_box_with_check:"], "✅"),
    **dict.fromkeys([":white_large_square:", ":black_square_button:", ":white_circle:"], "⬜"),
    ":x:": "❌",
}
_EMOJI_CODE = re.compile(r"(?<![\w:]):[a-z_]{1,25}:")
_MIXED = re.compile(rf"[<&]|!\[|==|{_EMOJI_CODE.pattern}")
# The folding boxes of site generators and note apps: "::: details", "??? tip", "> [!note]-".
_FOLD = re.compile(r"(?::{3,} ?\w+|[?!]{3}\+? \w+|> ?\[!(\w+)\][-+]?) ?(.*)")
_HIDDEN = {"<!--": "-->", "<style>": "</style>", "<script>": "</script>"}
_SUMMARY_MARK = "\x01"
_SHORTEST_SUMMARY_HEADING_WORDS = 6
_AS_MARKDOWN = {
    **dict.fromkeys(["b", "strong", "mark", "u", "ins"], ("**", "**")),
    **dict.fromkeys(["code", "kbd", "tt"], ("`", "`")),
    **dict.fromkeys(["p", "div", "ul", "ol", "blockquote", "br"], ("\n", "\n")),
    **dict.fromkeys(["i", "em", "span", "font", "a", "center", "small", "label", "form"], ("", "")),
    **{f"h{level}": ("\n" + "#" * level + " ", "\n") for level in range(1, 7)},
    "li": ("\n- ", "\n"),
    "hr": ("\n---\n", ""),
    "sup": ("^", ""),
    "sub": ("", ""),
    "details": ("\n", "\n---\n"),
    "summary": ("\n" + _SUMMARY_MARK, "\n"),
}


def looks_like_markdown(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    if _SURE_SIGN.search(sample):
        return True
    return len(_SIGN.findall(sample)) >= max(2, sample.count("\n") / _LINES_PER_SIGN)


def read_markdown(text: str, load_picture: Callable[[str], bytes | None]) -> Document:
    rows = split_lines(text)
    reader = _Reader(text, load_picture)
    skipped = _front_matter_length(rows)
    for number, row in enumerate(rows[:skipped], 1):
        if row.startswith("question:"):
            reader.read(number, "Question: " + row.partition(":")[2].strip().strip('"'))
    for number, row in enumerate(_counted(rows[skipped:]), skipped + 1):
        reader.read(number, row)
    titles = (row[6:].strip(" \"'") for row in rows[:skipped] if row.startswith("title:"))
    headings = (line.text for line in reader.lines[:_TITLE_LINES] if line.heading == 1)
    title = next(titles, "") or next(headings, "")
    return Document(tuple(reader.lines), tuple(rows), Markup.MARKDOWN, title, reader.media)


def _front_matter_length(rows: list[str]) -> int:
    if rows[0].strip() == "---":
        for position, row in enumerate(rows[1:40], 2):
            if row.strip() == "---":
                return position
            if not _FRONT_MATTER_FIELD.fullmatch(row) or (row[-1:] == "?" and ":" not in row):
                break
    return 0


def _counted(rows: list[str]) -> Iterator[str]:
    """A list may number every item "1." and leave the counting to whatever shows it."""
    counts: dict[int, int] = {}  # by indent
    for row in rows:
        if counts and row.strip():
            indent, is_one = indent_of(row), row.lstrip().startswith("1. ")
            counts = {at: seen for at, seen in counts.items() if at < indent + is_one}
        if row.lstrip().startswith("1. "):
            place = counts[indent_of(row)] = counts.get(indent_of(row), 0) + 1
            row = row.replace("1", str(place), 1)
        yield row


class _Reader:
    def __init__(self, text: str, load_picture: Callable[[str], bytes | None]) -> None:
        self.lines: list[Line] = []
        self.media: dict[str, bytes] = {}
        self._load_picture = load_picture
        # A tag that is never closed, such as <a> or <p> in a question about HTML, is text.
        closed = {name.lower() for name in re.findall(r"</(\w{1,10})>", text)}
        colours = set(_COLOUR.findall(text))
        self._tags = (closed | {"br", "hr"} | ({"font"} if colours else set())) & set(_AS_MARKDOWN)
        # With two colours, one may mark a mistake.
        self._colour_highlights = len(colours) == 1
        self._hidden = {start: end for start, end in _HIDDEN.items() if end in text}
        self._fence = ""
        self._hidden_until = ""
        self._summary_is_open = False

    def read(self, number: int, row: str) -> None:
        text, indent = row.strip(), indent_of(row)
        if text and not self._fence:
            text = self._with_summary_tag(text)
        if self._fence:
            self.lines.append(Line(number, text, indent, code=True))
            if text.removeprefix("> ").startswith(self._fence) or text.endswith(self._fence):
                self._fence = ""
        elif self._hidden_until:
            self._hidden_until = "" if self._hidden_until in text else self._hidden_until
        elif (end := self._hidden.get(text[:4] if text[:2] == "<!" else text)) and end not in text:
            self._hidden_until = end
        elif fence := _FENCE.fullmatch(text):
            self._fence = fence[1]
            self.lines.append(Line(number, text, indent, code=True))
        elif labelled := _FENCE_AFTER_LABEL.fullmatch(text):
            self.lines.append(Line(number, labelled[1].strip(), indent))
            self.read(number, " " * (indent + 2) + labelled[2])
        elif _UNDERLINE.fullmatch(text) and self.lines and self.lines[-1].text:
            above = self.lines.pop()
            self.lines.append(Line(above.number, above.text, heading=1))
        elif fold := _FOLD.fullmatch(text):
            summary = fold[2].strip('"') or (fold[1] or "").capitalize()
            self.lines.append(_line(number, _SUMMARY_MARK + summary, indent))
        elif text == ":::":
            self.lines.append(Line(number, "---"))
        elif _MIXED.search(text):
            self.lines.extend(self._mixed(number, text, indent))
        else:
            self.lines.append(_line(number, text, indent))

    def _with_summary_tag(self, text: str) -> str:
        """A tag alone on its line is handed on to the words that follow it."""
        was_open = self._summary_is_open
        self._summary_is_open = text.endswith("<summary>") and "summary" in self._tags
        return f"<summary>{text}" if was_open else text

    def _mixed(self, number: int, text: str, indent: int) -> Iterator[Line]:
        if text.startswith("<!--") and text.endswith("-->"):
            return
        pictures: list[str | None] = []
        pieces = _CODE_SPAN.split(text)
        pieces[::2] = (self._converted(piece, pictures) for piece in pieces[::2])
        parts = [_balanced(part.strip()) for part in "".join(pieces).split("\n")]
        is_highlighted = self._colour_highlights and len(parts) == 1 and _is_coloured(text)
        for part in [part for part in parts if part.strip(_SUMMARY_MARK)] or [""]:
            line = _line(number, part, indent)
            yield replace(line, emphasised=True) if is_highlighted else line
        if pictures:
            found = tuple(name for name in pictures if name)
            yield Line(number, "", indent, media=found, lost_picture=None in pictures)

    def _converted(self, text: str, pictures: list[str | None]) -> str:
        def picture(match: re.Match[str]) -> str:
            pictures.append(self._stored((match[1] or match[2]).strip()))
            return ""

        def tag(match: re.Match[str]) -> str:
            name = match[2].lower()
            return _AS_MARKDOWN[name][bool(match[1])] if name in self._tags else match[0]

        text = _TAG.sub(tag, _PICTURE.sub(picture, _HIGHLIGHT.sub(r"**\1**", text)))
        if "label" in self._tags or "form" in self._tags:
            text = _INPUT.sub(lambda box: "[x] " if "checked" in box[0] else "[ ] ", text)
        text = _EMOJI_CODE.sub(lambda code: _EMOJI.get(code[0], code[0]), text)
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\xa0", " "), text)

    def _stored(self, address: str) -> str | None:
        data, suffix = self._picture(address)
        if not data or not is_picture(name := media_name(data, suffix)):
            return None
        self.media[name] = data
        return name

    def _picture(self, address: str) -> tuple[bytes | None, str]:
        if inline := _DATA_URL.fullmatch(address):
            try:
                return base64.b64decode(inline[2]), "." + inline[1]
            except (binascii.Error, ValueError):
                return None, ""
        path = unquote(address.partition("?")[0])
        if ":" in path or path.startswith(("/", "\\")) or not is_picture(path):
            return None, ""
        return self._load_picture(path), PurePosixPath(path).suffix


def _is_coloured(text: str) -> bool:
    colour = _COLOUR.search(text, 0, 200)
    return colour is not None and colour.start() <= len("- [ ] (a) ")


def _balanced(text: str) -> str:
    """Without the bold mark that a tag left behind when its partner is on another line."""
    if text.count("**") == 1:
        return text.removeprefix("**").removesuffix("**").strip()
    return text.replace("****", "**") if text.count("****") == 2 else text


def _line(number: int, text: str, indent: int) -> Line:
    level = 0
    if text.startswith(_SUMMARY_MARK):
        # A long summary heads what it hides; a short one is the label of a button.
        text = text[1:].strip()
        if "?" in text or "___" in text or len(text.split()) >= _SHORTEST_SUMMARY_HEADING_WORDS:
            level = 6
    if text.startswith("#") and (heading := _HEADING.match(text)):
        level, text = len(heading[1]), heading[2].removesuffix(" " + heading[1])
    if text.endswith((" \\", "*\\", ".\\", "?\\")):  # a line break, unlike the end of a path
        text = text[:-1].rstrip()
    emphasised = ("**" in text or "__" in text) and bool(_EMPHASISED.fullmatch(text))
    return Line(number, text, indent, level, emphasised)
