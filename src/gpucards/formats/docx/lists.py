"""The labels that Word prints before the items of its lists."""

import re
from xml.etree.ElementTree import Element

from msgspec import Struct

from gpucards.formats.styled.line_writer import bullet_label, list_label

_NUMBERINGS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLACE = re.compile("%([1-9])")
_LEVELS = 9


class _Level(Struct, frozen=True):
    numbering: str  # "bullet", or as in `list_label`
    template: str  # such as "%1.%2)"
    start: int
    restart: int | None  # where this list does not count on from others of its kind


def settings_in(element: Element | None) -> dict[str, str]:
    """Word writes each setting as a child, with its value in "val" unless it is simply on."""
    return {} if element is None else {child.tag: child.get("val", "1") for child in element}


class Lists:
    """Word stores no list labels; it counts them out each time."""

    def __init__(self, numbering: Element) -> None:
        self._kinds = {kind.get("abstractNumId"): kind for kind in numbering.iter("abstractNum")}
        self._lists = {one.get("numId", ""): one for one in numbering.iter("num")}
        self._levels: dict[tuple[str, int], _Level] = {}
        self._counts: dict[str, list[int]] = {}  # by kind: lists of one kind count on together
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, list_id: str, depth: int) -> str:
        if list_id not in self._lists or not 0 <= depth < _LEVELS:
            return ""
        level = self._level(list_id, depth)
        if level.numbering == "bullet":
            return bullet_label(level.template)
        counts = self._counts.setdefault(self._kind(list_id), [0] * _LEVELS)
        if level.restart is not None and (list_id, depth) not in self._begun:
            counts[depth] = level.restart
        else:
            counts[depth] = counts[depth] + 1 if counts[depth] else level.start
        self._begun.add((list_id, depth))
        counts[depth + 1 :] = [0] * (_LEVELS - depth - 1)

        def label(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return list_label(self._level(list_id, at).numbering, counts[at] or 1)

        text = _PLACE.sub(label, level.template)
        return text + "." if text.isalnum() else text

    def _kind(self, list_id: str) -> str:
        return settings_in(self._lists[list_id]).get("abstractNumId", "")

    def _level(self, list_id: str, depth: int) -> _Level:
        if (list_id, depth) not in self._levels:
            one, which = self._lists[list_id], f"[@ilvl='{depth}']"
            kind = self._kinds.get(self._kind(list_id), one)
            level = settings_in(one.find(f"lvlOverride/lvl{which}")) or settings_in(
                kind.find(f"lvl{which}")
            )
            restart = settings_in(one.find(f"lvlOverride{which}")).get("startOverride")
            form = level.get("numFmt", "")
            self._levels[list_id, depth] = _Level(
                form if form == "bullet" else _NUMBERINGS.get(form, "1"),
                level.get("lvlText", "")[:40],
                int(level.get("start", "1")),
                int(restart) if restart else None,
            )
        return self._levels[list_id, depth]
