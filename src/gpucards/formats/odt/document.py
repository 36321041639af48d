"""Writer documents as lines, with the list labels that Writer itself would print."""

import re
from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element

from gpucards.domain.documents import Document
from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, part, tracked, unwatched
from gpucards.formats.archives import DAMAGE, open_archive
from gpucards.formats.html.document import read_html
from gpucards.formats.html.lists import number_in
from gpucards.formats.odt.lists import Lists
from gpucards.formats.odt.styles import Settings, Styles, hues_of, look_of
from gpucards.formats.office_parts import picture_part, xml_part
from gpucards.formats.styled.hues import hue_of, key_hue, rgb_of
from gpucards.formats.styled.line_writer import starts_with_label
from gpucards.formats.styled.looks import ICON_POINTS, Look, Marking, paragraph_html, within

_CHARACTERS = {"s": " ", "tab": " ", "line-break": "<br>"}
_TABLE_TAGS = {"table": "table", "table-row": "tr", "table-cell": "td"}
_UNSEEN = frozenset({"annotation", "tracked-changes", "note", "table-of-content", "title", "desc"})
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d{1,9})?)\d*(cm|mm|in|pt)")
_POINTS = {"cm": 28.35, "mm": 2.835, "in": 72, "pt": 1}
_DEEPEST_HEADING = 6


def read_odt(data: bytes, progress: Progress = unwatched) -> Document:
    with open_archive(data) as archive:
        try:
            if xml_part(archive, "META-INF/manifest.xml").find(".//encryption-data") is not None:
                raise BadInput("It is encrypted; save a copy without the password.")
            content = xml_part(archive, "content.xml", part(progress, 0, 0.3))
            page = _Page(content, xml_part(archive, "styles.xml"))
            blocks = content.findall("body/text/*")
            watched = tracked(blocks, len(blocks), part(progress, 0.3, 0.6))
            html = "".join(page.html(block, {}) for block in watched)
            return read_html(html, lambda name: picture_part(archive, name), part(progress, 0.6, 1))
        except DAMAGE as error:
            raise BadInput("The Writer document is damaged.") from error


class _Page:
    """Rewrites the document as the little HTML that it takes to tell its lines."""

    def __init__(self, content: Element, shared: Element) -> None:
        self._styles = Styles(shared, content)
        self._labels = dict(Lists(shared, content).labels(content))
        looks = {one: set(self._looks(one, {})) for one in content.iter("p")}
        used = set[Look]().union(*looks.values())
        on_options = (
            hue for one, own in looks.items() for hue in hues_of(own) if self._may_be_option(one)
        )
        highlights_green = any(hue_of(*rgb_of(look.highlight)) == "green" for look in used)
        highlighted = (one for one, own in looks.items() if any(look.highlight for look in own))
        self._marking = Marking(
            key_hue(hues_of(used), on_options),
            highlights_green,
            any(map(self._may_be_option, highlighted)),
        )

    def html(self, element: Element, settings: Settings) -> str:
        tag = element.tag
        if tag in _UNSEEN or (tag == "frame" and _is_icon(element)):
            return ""
        if tag in _CHARACTERS:
            return _CHARACTERS[tag]
        if tag == "frame" and (image := element.find("image")) is not None:
            return f'<img src="{escape(image.get("href", ""))}">'
        if tag in ("p", "h", "span"):
            settings = {**settings, **self._styles.type_of(element)}
        content = self._run(element.text, settings) + "".join(
            [self.html(child, settings) + self._run(child.tail, settings) for child in element]
        )
        if tag in ("p", "table-cell") and self._styles.is_shaded(element):
            content = within("mark", content)
        if tag in ("p", "h"):
            label, depth = self._labels.get(element, ("", 0))
            heading = number_in(element.attrib, "outline-level", 1) if tag == "h" else 0
            return paragraph_html(content, escape(label), depth, min(heading, _DEEPEST_HEADING))
        return within(_TABLE_TAGS[tag], content) if tag in _TABLE_TAGS else content

    def _run(self, text: str | None, settings: Settings) -> str:
        return self._marking.html(escape(text, quote=False), look_of(settings)) if text else ""

    def _looks(self, element: Element, settings: Settings) -> Iterator[Look]:
        settings = {**settings, **self._styles.type_of(element)}
        if element.text or any(child.tail for child in element):
            yield look_of(settings)
        for span in element.iterfind("span"):
            yield from self._looks(span, settings)

    def _may_be_option(self, paragraph: Element) -> bool:
        return paragraph in self._labels or starts_with_label("".join(paragraph.itertext()).strip())


def _is_icon(frame: Element) -> bool:
    lengths = filter(None, (_LENGTH.match(frame.get(side, "")) for side in ("width", "height")))
    sides = [float(length[1]) * _POINTS[length[2]] for length in lengths]
    return 0 < max(sides, default=0) <= ICON_POINTS and frame.find("text-box") is None
