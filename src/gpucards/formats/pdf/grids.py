"""The cells that ruled lines enclose on a page."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gpucards.formats.pdf.rows import Box

_SLACK = 4.5  # in points: a double border, or the gap at a corner, is narrower
_MOST_RULES = 6000  # more make a drawing
_TALLEST_CELL = 0.7  # of the page: a taller one frames a column of text


class Band(NamedTuple):
    """A row of cells."""

    top: float
    bottom: float
    edges: list[float]  # from left to right
    is_ruled: bool = True  # or else its edges are only estimated

    def column_at(self, x: float, y: float) -> int | None:
        is_inside = self.bottom <= y < self.top and self.edges[0] < x <= self.edges[-1]
        return bisect_left(self.edges, x) - 1 if is_inside else None


class _Rule(NamedTuple):
    place: float
    start: float
    end: float

    def covers(self, start: float, end: float) -> bool:
        return self.start - _SLACK <= start and end <= self.end + _SLACK


def grids_of(lines: Sequence[Box], paper: Box) -> list[list[Band]]:
    """From the top down. A mere box around some text is none."""
    uprights = [_Rule(one.left, one.bottom, one.top) for one in lines if one.width < one.height]
    if len(uprights) < 3 or len(lines) > _MOST_RULES:
        return []
    levels = [_Rule(one.top, one.left, one.right) for one in lines if one.width >= one.height]
    grids: list[list[Band]] = []
    uprights = _joined(uprights)
    for band in _bands(_joined([*levels, *_cut_ends(uprights)])[::-1], uprights):
        if grids and _is_under(grids[-1][-1], band):
            grids[-1].append(band)
        else:
            grids.append([band])
    return [
        grid
        for grid in grids
        if any(len(band.edges) > 2 for band in grid)
        and all(band.top - band.bottom < _TALLEST_CELL * paper.height for band in grid)
    ]


def _joined(pieces: list[_Rule]) -> list[_Rule]:
    """Each cell may have borders of its own."""
    aligned: list[_Rule] = []
    for piece in sorted(pieces):
        is_in_line = aligned and piece.place - aligned[-1].place < _SLACK
        aligned.append(piece._replace(place=aligned[-1].place) if is_in_line else piece)
    rules: list[_Rule] = []
    for piece in sorted(aligned):
        if rules and rules[-1].place == piece.place and piece.start < rules[-1].end + _SLACK:
            rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
        else:
            rules.append(piece)
    return [rule for rule in rules if rule.end - rule.start > 2 * _SLACK]


def _cut_ends(uprights: list[_Rule]) -> Iterator[_Rule]:
    """A browser draws no rule where the page cuts a row."""
    lowest = min((one.start for one in uprights), default=0)
    highest = max((one.end for one in uprights), default=0)
    for height in (lowest, highest):
        places = [one.place for one in uprights if one.covers(height, height)]
        if len(places) > 2:
            yield _Rule(height, places[0], places[-1])


def _bands(levels: list[_Rule], uprights: list[_Rule]) -> Iterator[Band]:
    """A rule that stops short of the sides is an underline, or parts the lines of one cell."""
    if len(levels) * len(uprights) > _MOST_RULES:
        return
    floor = float("inf")
    for at, top in enumerate(levels):
        if top.place > floor:
            continue
        bottom = next((one for one in levels[at + 1 :] if one.covers(top.start, top.end)), None)
        if bottom is None:
            continue
        edges = [
            one.place
            for one in uprights
            if one.covers(bottom.place, top.place) and top.covers(one.place, one.place)
        ]
        if len(edges) > 1 and _Rule(0, edges[0], edges[-1]).covers(top.start, top.end):
            floor = bottom.place
            yield Band(top.place, floor, edges)


def _is_under(above: Band, band: Band) -> bool:
    return above.bottom == band.top and have_same_edges(
        [above.edges[0], above.edges[-1]], [band.edges[0], band.edges[-1]]
    )


def have_same_edges(one: Sequence[float], other: Sequence[float]) -> bool:
    pairs = zip(pairwise(one), pairwise(other), strict=False)
    return len(one) == len(other) and all(
        abs((b - a) - (d - c)) < _SLACK for (a, b), (c, d) in pairs
    )
