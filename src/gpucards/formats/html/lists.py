"""The labels that a browser draws before the items of a list."""

import re
from collections.abc import Mapping

from gpucards.formats.styled.line_writer import list_label

Attributes = Mapping[str, str | None]

_LIST_STYLE = re.compile(r"list-style(?:-type)?: ?(upper|lower)-(?:alpha|latin)")


class OpenList:
    def __init__(self, tag: str, attributes: Attributes) -> None:
        numbering = (attributes.get("type") or "1") if tag == "ol" else ""
        self._numbering = lettering(attributes.get("style") or "") or numbering
        self._next_number = number_in(attributes, "start", 1)

    def next_label(self, attributes: Attributes) -> str:
        number = number_in(attributes, "value", self._next_number)
        self._next_number = number + 1
        return list_label(self._numbering, number) + "." if self._numbering else "-"


def lettering(css: str) -> str:
    """The first label of a list whose style gives it letters."""
    lettered = _LIST_STYLE.search(css)
    return "" if not lettered else "A" if lettered[1] == "upper" else "a"


def number_in(attributes: Attributes, name: str, default: int) -> int:
    digits = re.match("[0-9]{1,6}", value) if (value := attributes.get(name)) else None
    return int(digits[0]) if digits else default
