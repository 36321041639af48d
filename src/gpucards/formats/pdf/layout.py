"""A page's rows as a reader takes them, where the file draws its parts in another order."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gpucards.formats.pdf.rows import Box, Row
from gpucards.formats.styled.line_writer import starts_with_label

_SOLE_LABEL = re.compile(r"\(?(?:[A-La-l]|\d{1,3})[.)]|[•◦▪●○\uf020-\uf0ff]")
_WIDEST_INDENT = 30
_LARGEST_BULLET = 7
_WIDEST_STEP = 1.8  # between the rows of one block, in their own heights
_MOST_BLOCKS = 300
_LINE_POINTS = 10
_GUTTERS = (0.33, 0.4, 0.45, 0.5, 0.55, 0.6, 0.67)  # of the text's width


def with_labels(rows: list[Row], dots: Sequence[Box]) -> list[Row]:
    """A list's labels may be drawn apart from its items, and its bullets as shapes."""
    loose = {at: row for at, row in enumerate(rows) if _SOLE_LABEL.fullmatch(row.text)}
    if not (loose or dots) or len(rows) > _MOST_BLOCKS:
        return rows
    rows, labels = list(rows), dict.fromkeys(_dotted(rows, dots), "•")
    for own, label in loose.items():
        for at, row in enumerate(rows):
            if (
                at not in loose
                and abs(row.y - label.y) < row.size / 3
                and _adjoins(label.right, row)
            ):
                labels[at], labels[own] = label.text, ""
                rows[at] = row._replace(left=label.left)
                break
    return [
        row._replace(text=f"{labels[at]} {row.text}") if at in labels and _is_bare(row) else row
        for at, row in enumerate(rows)
        if labels.get(at) != ""
    ]


def _is_bare(row: Row) -> bool:
    return not starts_with_label(row.text) and not _SOLE_LABEL.fullmatch(row.text.split()[0])


def _adjoins(right: float, row: Row) -> bool:
    return 0 < row.x - right < _WIDEST_INDENT


def _dotted(rows: list[Row], dots: Sequence[Box]) -> Iterator[int]:
    """A bullet stands beside its item's first row, and a radio button often beside the middle."""
    heights: defaultdict[int, dict[int, float]] = defaultdict(dict)  # of rows above each dot
    sizes = {}
    for at, row in enumerate(rows):
        middle = row.y + row.size / 2
        beside = {
            round(dot.bottom + dot.height / 2): dot for dot in dots if _adjoins(dot.right, row)
        }
        if beside:
            level = min(beside, key=lambda level: abs(level - middle))
            heights[level][at], sizes[level] = (middle - level) / row.size, beside[level].height
    for level, above in heights.items():
        first = [at for at, height in above.items() if abs(height) < 0.4]
        if sizes[level] > _LARGEST_BULLET:
            near = [height for height in above.values() if abs(height) < 2]
            first += (at for at in above if any(abs(above[at] + one) < 0.3 for one in near))
        if first:
            yield max(first, key=above.__getitem__)


def in_reading_order(rows: list[Row]) -> list[Row]:
    """A block moves up only past blocks that lie wholly below it, so a table's cells stay put."""
    if all(above.y + above.size > below.y for above, below in pairwise(rows)):
        return rows
    blocks = list(_blocks(rows))
    if len(blocks) > _MOST_BLOCKS or _is_turned(rows) or _has_columns(rows):
        return rows
    ordered: list[list[Row]] = []
    for block in blocks:
        at = len(ordered)
        while at and ordered[at - 1][0].y + ordered[at - 1][0].size / 2 < block[-1].end_y:
            at -= 1
        ordered.insert(at, block)
    return [row for block in ordered for row in block]


def _blocks(rows: list[Row]) -> Iterator[list[Row]]:
    start = 0
    for at, (above, below) in enumerate(pairwise(rows), 1):
        if not 0 < above.end_y - below.y <= _WIDEST_STEP * below.size:
            yield rows[start:at]
            start = at
    yield rows[start:]


def _is_turned(rows: list[Row]) -> bool:
    return 2 * sum(row.right - row.x < 2 * row.size for row in rows) > len(rows)


def _has_columns(rows: list[Row]) -> bool:
    left, right = min(row.x for row in rows), max(row.right for row in rows)
    for share in _GUTTERS:
        gutter = left + share * (right - left)
        before = [row for row in rows if row.right < gutter]
        after = [row for row in rows if row.x > gutter]
        is_split = min(len(before), len(after)) >= max(3, 0.1 * len(rows))
        if is_split and len(before + after) >= 0.7 * len(rows) and _side_by_side(before, after):
            return True
    return False


def _side_by_side(left: list[Row], right: list[Row]) -> bool:
    """Unlike lines that are merely set flush right."""
    heights = {round(row.y / _LINE_POINTS) + step for row in left for step in (-1, 0, 1)}
    return sum(round(row.y / _LINE_POINTS) in heights for row in right) > 1
