"""Word documents as lines, with the list labels that Word itself would print."""

import re
import zipfile
from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element

from msgspec import Struct

from gpucards.domain.documents import Document
from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_FILE_BYTES, MAX_MEDIA_BYTES, MB
from gpucards.domain.progress import Progress, unwatched
from gpucards.formats.archives import DAMAGE, open_archive
from gpucards.formats.html import read_html
from gpucards.formats.hues import hue_of, key_hue
from gpucards.formats.line_writer import list_label
from gpucards.formats.xml_tree import parse_xml

_NUMBERINGS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_OFF = ("0", "false", "none", "auto", "white")
_CHARACTERS = {"tab": " ", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
_TABLE_TAGS = {"tbl": "table", "tr": "tr", "tc": "td"}
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}
_SYMBOL_TICKS = ("F0FC", "F0FE")
_LEVELS = 9


class _Level(Struct, frozen=True):
    numbering: str  # "bullet", or as in `list_label`
    template: str  # such as "%1.%2)"
    start: int


def read_docx(data: bytes, progress: Progress = unwatched) -> Document:
    with open_archive(data) as archive:
        try:
            body = _part(archive, "word/document.xml")
            styles = _part(archive, "word/styles.xml")
            page = _Page(body, styles, _Lists(_part(archive, "word/numbering.xml")))
            links = _part(archive, "word/_rels/document.xml.rels")
            targets = {link.get("Id"): link.get("Target", "") for link in links}
            html = "".join(page.html(body))
            return read_html(html, lambda link: _picture(archive, targets.get(link, "")), progress)
        except DAMAGE as error:
            raise BadInput("The Word document is damaged.") from error


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    if name not in archive.NameToInfo:
        return Element("absent")
    if archive.getinfo(name).file_size > MAX_FILE_BYTES:
        raise BadInput(f"Its text is larger than the limit of {MAX_FILE_BYTES // MB} MB.")
    with archive.open(name) as part:
        return parse_xml(part.read(MAX_FILE_BYTES).decode("utf-8-sig"))


def _picture(archive: zipfile.ZipFile, target: str) -> bytes | None:
    name = target[1:] if target.startswith("/") else f"word/{target}"
    if name not in archive.NameToInfo:
        return None
    with archive.open(name) as picture:
        return picture.read(MAX_MEDIA_BYTES + 1)


def _value(element: Element | None, path: str, default: str = "") -> str:
    found = None if element is None else element.find(path)
    return default if found is None else found.get("val", "1")


class _Lists:
    """Word stores no list labels; it counts them out each time."""

    def __init__(self, numbering: Element) -> None:
        self._kinds = {kind.get("abstractNumId"): kind for kind in numbering.iter("abstractNum")}
        self._lists = {one.get("numId", ""): one for one in numbering.iter("num")}
        self._counts: dict[str, list[int]] = {}  # by kind: lists of one kind count on together
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, list_id: str, depth: int) -> str:
        if list_id not in self._lists or depth >= _LEVELS:
            return ""
        one = self._lists[list_id]
        level = self._level(one, depth)
        if level.numbering == "bullet":
            return "-"
        counts = self._counts.setdefault(_value(one, "abstractNumId"), [0] * _LEVELS)
        restart = _value(one, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if counts[depth] else level.start
        self._begun.add((list_id, depth))
        counts[depth + 1 :] = [0] * (_LEVELS - depth - 1)

        def label(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return list_label(self._level(one, at).numbering, counts[at] or 1)

        text = re.sub("%([1-9])", label, level.template)
        return text + "." if text.isalnum() else text

    def _level(self, one: Element, depth: int) -> _Level:
        path = f"lvl[@ilvl='{depth}']"
        level = one.find(f"lvlOverride/{path}")
        if level is None:
            level = self._kinds.get(_value(one, "abstractNumId"), one).find(path)
        form = _value(level, "numFmt")
        numbering = form if form == "bullet" else _NUMBERINGS.get(form, "1")
        return _Level(numbering, _value(level, "lvlText")[:40], int(_value(level, "start", "1")))


class _Page:
    """Rewrites the document as the little HTML that it takes to tell its lines."""

    def __init__(self, body: Element, styles: Element, lists: _Lists) -> None:
        self._styles = {style.get("styleId", ""): style for style in styles.iter("style")}
        self._lists = lists
        hues = {_hue(colour.get("val", "")) for colour in body.iter("color")}
        self._key_hue = key_hue(hues)

    def html(self, parent: Element) -> Iterator[str]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child)
            elif child.tag == "r":
                yield from self._wrapped(child, self._run_tags(child))
            elif child.tag in _TABLE_TAGS:
                yield from self._wrapped(child, [_TABLE_TAGS[child.tag]])
            elif child.tag == "t":
                yield escape(child.text or "")
            elif child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif child.tag == "sym" and child.get("char") in _SYMBOL_TICKS:
                yield "✓"
            elif child.tag in ("blip", "imagedata"):
                yield f'<img src="{escape(child.get("embed") or child.get("id", ""))}">'
            elif child.tag not in ("pPr", "Fallback", "del", "moveFrom"):
                yield from self.html(child)

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        heading = re.fullmatch("heading ([1-6])|title", _value(style, "name").lower())
        list_id = _value(paragraph, "pPr/numPr/numId", _value(style, "pPr/numPr/numId"))
        depth = int(_value(paragraph, "pPr/numPr/ilvl", _value(style, "pPr/numPr/ilvl", "0")))
        label = self._lists.next_label(list_id, abs(depth))
        tag = f"h{heading[1] or 1}" if heading else "div" if label else "p"
        content = "".join(self.html(paragraph))
        yield f"<{tag}>{escape(label) if content else ''} {content}</{tag}>"

    def _run_tags(self, run: Element) -> list[str]:
        style = self._styles.get(_value(run, "rPr/rStyle"))
        marks = (_value(run, f"rPr/{mark}", "0") for mark in ("b", "u", "highlight"))
        emphasised = (
            any(mark not in _OFF for mark in marks)
            or _value(style, "name") == "Strong"
            or _hue(_value(run, "rPr/color")) == self._key_hue
            or any(shade.get("fill") in ("FFFF00", "00FF00") for shade in run.iterfind("rPr/shd"))
        )
        script = _SCRIPTS.get(_value(run, "rPr/vertAlign"))
        return ["b"] * emphasised + ([script] if script else [])

    def _wrapped(self, element: Element, tags: list[str]) -> Iterator[str]:
        yield from (f"<{tag}>" for tag in tags)
        yield from self.html(element)
        yield from (f"</{tag}>" for tag in reversed(tags))


def _hue(colour: str) -> str:
    if not re.fullmatch("[0-9A-Fa-f]{6}", colour):
        return ""
    return hue_of(*bytes.fromhex(colour))
