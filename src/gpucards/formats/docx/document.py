"""Word documents as lines, with the list labels that Word itself would print."""

import re
import zipfile
from collections.abc import Mapping
from html import escape
from xml.etree.ElementTree import Element

from gpucards.domain.documents import Document
from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, part, tracked, unwatched
from gpucards.formats.archives import DAMAGE, open_archive
from gpucards.formats.docx.lists import Lists, settings_in
from gpucards.formats.html.document import read_html
from gpucards.formats.office_parts import picture_part, xml_part
from gpucards.formats.styled.hues import hue_of, is_highlight, key_hue, rgb_of
from gpucards.formats.styled.line_writer import starts_with_label
from gpucards.formats.styled.looks import ICON_POINTS, Look, Marking, paragraph_html, within

_OFF = ("0", "false", "none", "auto", "white")
_PLAIN: Mapping[str, str] = {}
_CHARACTERS = {"tab": " ", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
_SYMBOLS = {  # in Wingdings
    **{"F0FC": "✓", "F0FE": "✓", "F0E0": "→", "F0E8": "→"},
    **{"F0A8": "☐", "F06F": "☐", "F0FD": "☒", "F078": "☒"},
}
_TABLE_TAGS = {"tbl": "table", "tr": "tr", "tc": "td"}
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}
_UNSEEN = frozenset({"pPr", "rPr", "tcPr", "tblPr", "Fallback", "del", "moveFrom"})
_HEADING = re.compile("heading ([1-6])|title")
_SHAPE_SIDE = re.compile(r"(?:width|height):(\d{1,4})[.\d]*pt")
_UNITS_A_POINT = 12_700


def read_docx(data: bytes, progress: Progress = unwatched) -> Document:
    with open_archive(data) as archive:
        try:
            document = xml_part(archive, "word/document.xml", part(progress, 0, 0.3))
            lists = Lists(xml_part(archive, "word/numbering.xml"))
            page = _Page(document, xml_part(archive, "word/styles.xml"), lists)
            links = xml_part(archive, "word/_rels/document.xml.rels")
            targets = {link.get("Id"): link.get("Target", "") for link in links}
            blocks = document.findall("body/*")
            html = "".join(map(page.html, tracked(blocks, len(blocks), part(progress, 0.3, 0.6))))
            return read_html(
                html, lambda link: _picture(archive, targets.get(link, "")), part(progress, 0.6, 1)
            )
        except DAMAGE as error:
            raise BadInput("The Word document is damaged.") from error


def _picture(archive: zipfile.ZipFile, target: str) -> bytes | None:
    return picture_part(archive, target[1:] if target.startswith("/") else f"word/{target}")


class _Page:
    """Rewrites the document as the little HTML that it takes to tell its lines."""

    def __init__(self, document: Element, styles: Element, lists: Lists) -> None:
        self._styles = {style.get("styleId", ""): style for style in styles.iter("style")}
        self._names = {
            name: settings_in(style).get("name", "").lower() for name, style in self._styles.items()
        }
        self._lists = lists
        coloured = [(hues, one) for one in document.iter("p") if (hues := _hues(one))]
        marking_hue = key_hue(
            {hue for hues, _ in coloured for hue in hues},
            (hue for hues, one in coloured if _may_be_option(one) for hue in hues),
        )
        highlighted = (one for one in document.iter("p") if one.find(".//highlight") is not None)
        self._marking = Marking(
            marking_hue,
            "green" in _hues(document, ("highlight",)),
            any(map(_may_be_option, highlighted)),
        )

    def html(self, element: Element, look: Mapping[str, str] = _PLAIN) -> str:
        tag = element.tag
        if tag == "t":
            return escape(element.text or "", quote=False)
        if tag in _UNSEEN or _is_icon(element):
            return ""
        if tag in _CHARACTERS or tag == "sym":
            return _CHARACTERS.get(tag) or _SYMBOLS.get(element.get("char", ""), "")
        if tag == "checkBox":
            box = settings_in(element)
            return "☐" if box.get("checked", box.get("default", "0")) in _OFF else "☒"
        if tag in ("blip", "imagedata"):
            return f'<img src="{escape(element.get("embed") or element.get("id", ""))}">'
        look = self._look(element.find("pPr"), "pStyle") if tag == "p" else look
        content = "".join([self.html(child, look) for child in element])
        if tag == "r":
            return self._run(element.find("rPr"), content, look)
        if tag == "p":
            return self._paragraph(element.find("pPr"), content)
        if tag in _TABLE_TAGS:
            content = within("mark", content) if _is_shaded(element.find("tcPr")) else content
            return within(_TABLE_TAGS[tag], content)
        return content

    def _paragraph(self, settings: Element | None, content: str) -> str:
        style = settings_in(settings).get("pStyle", "")
        heading = _HEADING.fullmatch(self._names.get(style, ""))
        inherited = self._styles[style].find("pPr") if style in self._styles else None
        place = _list_place(inherited) | _list_place(settings)
        depth = int(place.get("ilvl", "0"))
        label = self._lists.next_label(place.get("numId", ""), depth)
        content = within("mark", content) if _is_shaded(settings) else content
        return paragraph_html(content, escape(label), depth, int(heading[1] or 1) if heading else 0)

    def _look(self, settings: Element | None, kind: str) -> dict[str, str]:
        """What the style that these settings name does to the text."""
        style = self._styles.get(settings_in(settings).get(kind, ""))
        return {} if style is None else settings_in(style.find("rPr"))

    def _run(self, settings: Element | None, content: str, inherited: Mapping[str, str]) -> str:
        if not (stated := {**inherited, **self._look(settings, "rStyle"), **settings_in(settings)}):
            return content
        on = {name: value for name, value in stated.items() if value not in _OFF}
        look = Look(
            is_bold="b" in on,
            is_italic="i" in on,
            is_underlined="u" in on,
            is_struck="strike" in on,
            is_shaded=_is_shaded(settings),
            colour=on.get("color", ""),
            highlight=on.get("highlight", ""),
            script=_SCRIPTS.get(on.get("vertAlign", ""), ""),
        )
        return self._marking.html(content, look)


def _hues(element: Element, kinds: tuple[str, ...] = ("color", "highlight")) -> set[str]:
    settings = (one for kind in kinds for one in element.iterfind(f".//r/rPr/{kind}"))
    return {hue_of(*rgb_of(one.get("val", ""))) for one in settings} - {""}


def _may_be_option(paragraph: Element) -> bool:
    text = "".join(one.text or "" for one in paragraph.iter("t"))
    return paragraph.find("pPr/numPr") is not None or starts_with_label(text.lstrip())


def _list_place(settings: Element | None) -> dict[str, str]:
    return {} if settings is None else settings_in(settings.find("numPr"))


def _is_shaded(settings: Element | None) -> bool:
    shade = None if settings is None else settings.find("shd")
    return shade is not None and is_highlight(*rgb_of(shade.get("fill", "")))


def _is_icon(element: Element) -> bool:
    if element.tag == "shape":
        sides = [int(side) for side in _SHAPE_SIDE.findall(element.get("style", ""))]
    elif element.tag in ("inline", "anchor") and (extent := element.find("extent")) is not None:
        sides = [int(extent.get(side, "0")) // _UNITS_A_POINT for side in ("cx", "cy")]
    else:
        return False
    return 0 < max(sides, default=0) <= ICON_POINTS and element.find(".//t") is None
