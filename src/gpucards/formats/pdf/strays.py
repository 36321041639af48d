"""Words that a file draws after the rest of their line, as browsers do with inline code."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from gpucards.formats.pdf.rows import Box, Row

_LINE_POINTS = 4
_SLACK = 1  # in points
_MOST_IN_LINE = 12

Letters = list[tuple[str, Box]]


def with_strays_in_place(rows: list[Row], letters_of: Callable[[int], Letters]) -> list[Row]:
    """`letters_of` gives the characters of the row at a place, and is slow."""
    if all(above.y > below.y + _LINE_POINTS for above, below in pairwise(rows)):
        return rows
    by_height: defaultdict[int, list[int]] = defaultdict(list)
    guests: defaultdict[int, list[int]] = defaultdict(list)
    for at, row in enumerate(rows):
        height = round(row.y / _LINE_POINTS)
        near = (one for step in (0, -1, 1) for one in by_height[height + step][:_MOST_IN_LINE])
        if (host := next((one for one in near if _is_within(row, rows[one])), None)) is None:
            by_height[height].append(at)
        else:
            guests[host].append(at)
    placed = dict(enumerate(rows))
    for host, places in guests.items():
        if text := _filled(letters_of(host), [rows[at] for at in places]):
            placed[host] = rows[host]._replace(text=text)
            for at in places:
                del placed[at]
    return list(placed.values())


def _is_within(row: Row, host: Row) -> bool:
    return abs(row.y - host.y) < host.size / 3 and host.left < row.left < row.right < host.right


def _filled(letters: Letters, guests: Sequence[Row]) -> str | None:
    """None unless each has a gap of its own, unlike a watermark or a shadow."""
    pieces = [letter for letter, _ in letters]
    inked = [(at, box) for at, (letter, box) in enumerate(letters) if letter != " "]
    for guest in sorted(guests, key=lambda row: row.left, reverse=True):
        gaps = (
            at
            for (_, before), (at, after) in pairwise(inked)
            if before.right - _SLACK <= guest.left and guest.right <= after.left + _SLACK
        )
        if (at := next(gaps, None)) is None:
            return None
        space = " " * (pieces[at][0] not in ".,;:?!)")
        pieces[at] = f" {guest.text}{space}{pieces[at]}"
    return " ".join("".join(pieces).split())
