"""The parts of a PDF page. Positions are in points from its bottom left corner."""

from collections.abc import Sequence
from typing import NamedTuple

THICKEST_LINE = 2.5


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def width(self) -> float:
        return self.right - self.left

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class Look(NamedTuple):
    is_bold: bool
    is_marked: bool  # highlighted or underlined
    hue: str  # where all of it is in a colour that may mark a key


class Row(NamedTuple):
    text: str
    x: float  # after its label
    right: float
    y: float
    end_y: float  # lower than `y` where a hyphen carried the row over to the next line
    size: float
    looks: tuple[Look, ...]  # of each option in it, or of the whole
    from_edge: float  # the nearer of top and bottom, as a share of the page's height
    left: float  # of its label
    table: "Table | None" = None  # that the row stands for


class Cell(NamedTuple):
    left: float
    right: float
    rows: list[Row]
    is_ruled: bool


Table = list[list[Cell]]


class Page(NamedTuple):
    rows: list[Row]
    pictures: list[Box]
    dots: Sequence[Box] = ()  # bullets, boxes and radio buttons that are drawn, and so no text
