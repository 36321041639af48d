"""The labels that Writer prints before the items of its lists."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from gpucards.formats.html.lists import number_in
from gpucards.formats.styled.line_writer import bullet_label, list_label

_LONGEST_AFFIX = 20


class _List(Struct):
    style: str
    counts: dict[int, int] = field(default_factory=dict)  # by depth


class Lists:
    """The file stores no labels, and one list may go on where another broke off."""

    def __init__(self, *parts: Element) -> None:
        self._levels = {
            (style.get("name"), number_in(level.attrib, "level", 1) - 1): level
            for part in parts
            for style in part.iter("list-style")
            for level in style
        }
        self._by_id: dict[str, _List] = {}
        self._latest: dict[str, _List] = {}  # by style

    def labels(self, body: Element) -> Iterator[tuple[Element, tuple[str, int]]]:
        """Each paragraph that opens an item, with its label and its depth."""
        for child in body:
            if child.tag == "list":
                yield from self._items(child, self._continued(child), 0)
            elif len(child):
                yield from self.labels(child)

    def _continued(self, element: Element) -> _List:
        style = element.get("style-name", "")
        earlier = self._by_id.get(element.get("continue-list", ""))
        if element.get("continue-numbering") == "true":
            earlier = earlier or self._latest.get(style)
        self._latest[style] = own = _List(style, earlier.counts if earlier else {})
        if name := element.get("id"):
            self._by_id[name] = own
        return own

    def _items(
        self, element: Element, within: _List, depth: int
    ) -> Iterator[tuple[Element, tuple[str, int]]]:
        for item in element:
            # An item that only holds a deeper list is not counted.
            if item.tag == "list-item" and (first := item.find("p")) is not None:
                yield first, (self._next_label(item, within, depth), depth)
            for inner in item.iterfind("list"):
                style = inner.get("style-name", within.style)
                yield from self._items(inner, _List(style, within.counts), depth + 1)

    def _next_label(self, item: Element, within: _List, depth: int) -> str:
        level = self._levels.get((item.get("style-override", within.style), depth))
        settings, counts = {} if level is None else level.attrib, within.counts
        following = counts[depth] + 1 if depth in counts else number_in(settings, "start-value", 1)
        counts[depth] = number_in(item.attrib, "start-value", following)
        for deeper in [at for at in counts if at > depth]:
            del counts[deeper]
        if not (numbering := settings.get("num-format")):
            return bullet_label(settings.get("bullet-char", ""))
        before, after = (
            settings.get(f"num-{x}", "")[:_LONGEST_AFFIX] for x in ("prefix", "suffix")
        )
        return before + list_label(numbering, counts[depth]) + (after or ".")
