"""What a chart shows and where its marks go, for the window, the PDF and the web page alike."""

from enum import StrEnum
from itertools import count

from msgspec import Struct

PERCENT = "%"

_WIDEST_BAR = 28
_BAR_SHARE = 0.76  # of its slot
_LOWEST_BAR = 1.5  # so that a small value never looks like none


class Shape(StrEnum):
    BARS = "bars"
    LINE = "line"


class Point(Struct, frozen=True):
    label: str  # on the axis
    value: float | None  # None where there is nothing to measure
    text: str  # the point in words, for the tooltip and a screen reader


class Plot(Struct, frozen=True):
    title: str
    points: tuple[Point, ...] = ()
    shape: Shape = Shape.BARS
    unit: str = ""  # follows each number on the axis; PERCENT also fixes its top at 100
    summary: str = ""  # the whole chart in a few words
    empty_text: str = "Nothing to show yet."
    target: float | None = None  # drawn as a dashed line

    @property
    def is_empty(self) -> bool:
        if self.shape is Shape.BARS:
            return not any(point.value for point in self.points)
        return all(point.value is None for point in self.points)

    @property
    def ticks(self) -> dict[int, str]:
        """Round numbers from 0 to at least the highest value, each with its label."""
        values = [self.target or 0, *(point.value or 0 for point in self.points)]
        highest = 100 if self.unit == PERCENT else max(values)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if 3 * step >= highest)
        top = step * next(number for number in count(1) if number * step >= highest)
        return {value: f"{value:,}{self.unit}" for value in range(0, top + 1, step)}


class Frame:
    """The area between the axes. Each point has a slot of equal width."""

    def __init__(self, plot: Plot, left: float, top: float, width: float, height: float) -> None:
        self._plot, self._highest, self._height = plot, max(plot.ticks), height
        self.left, self.top, self.right, self.bottom = left, top, left + width, top + height
        self.slot = width / max(len(plot.points), 1)

    def x(self, index: int) -> float:
        return self.left + (index + 0.5) * self.slot

    def y(self, value: float) -> float:
        return self.bottom - self._height * value / self._highest

    def index_at(self, x: float) -> int | None:
        index = int((x - self.left) // self.slot) if self.slot > 0 else -1
        return index if 0 <= index < len(self._plot.points) else None

    def bars(self) -> dict[int, tuple[float, float, float, float]]:
        """By index: left, top, width and height."""
        width = min(self.slot * _BAR_SHARE, _WIDEST_BAR)
        heights = {
            index: max(self.bottom - self.y(point.value), _LOWEST_BAR)
            for index, point in enumerate(self._plot.points)
            if point.value
        }
        return {i: (self.x(i) - width / 2, self.bottom - h, width, h) for i, h in heights.items()}

    def dots(self) -> dict[int, tuple[float, float]]:
        return {
            index: (self.x(index), self.y(point.value))
            for index, point in enumerate(self._plot.points)
            if point.value is not None
        }

    def labels(self, width: float) -> list[tuple[float, str]]:
        """The centre and text of as many axis labels as fit, from the first to the last."""
        points = self._plot.points
        last, room = len(points) - 1, self.right - self.left
        gaps = min(last, max(1, int(room / (2 * width))))
        gaps = next((even for even in range(gaps, 1, -1) if last % even == 0), gaps)
        indexes = [round(last * step / max(gaps, 1)) for step in range(gaps + 1)]
        return [(min(self.x(i), self.right - width / 2), points[i].label) for i in indexes]
