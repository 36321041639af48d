"""The cells of a table without upright rules, told by the gaps under a header of cards."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from gpucards.formats.fields import Field, heads_cards, name_of
from gpucards.formats.pdf.grids import Band
from gpucards.formats.pdf.rows import Box
from gpucards.formats.pdf.strays import Letters

_TWO_HEADINGS = re.compile(r"(?:[\w#.]++ +){0,2}[^\W\da-z]\w++ +[^\W\da-z][^?:]*+$")
_LONGEST_HEADER = 120
_NARROWEST_GAP = 0.6  # between two headings, in the type's height
_NARROWEST_GUTTER = 5  # in points, like the rest
_WIDEST_STEP = 45  # down from one row to the next
_PADDING = 2


def may_head_cards(text: str) -> bool:
    """A quick test, which spares most rows the look at each letter."""
    if len(text) > _LONGEST_HEADER or not _TWO_HEADINGS.match(text):
        return False
    return any(name_of(word).field is Field.QUESTION for word in text.split()[:3])


def gaps_in_header(letters: Letters) -> list[set[int]]:
    """The places where each gutter may lie, if the row heads questions and answers."""
    inked = [(at, box) for at, (letter, box) in enumerate(letters) if letter != " "]
    gaps = {
        at: set(range(math.ceil(before.right), math.floor(box.left)))
        for (_, before), (at, box) in pairwise(inked)
        if box.left - before.right > _NARROWEST_GAP * box.height
    }
    text = "".join(letter for letter, _ in letters)
    headings = [text[start:end].strip() for start, end in pairwise([0, *gaps, len(text)])]
    return list(gaps.values()) if heads_cards(headings) else []


def bands_between(gutters: list[set[int]], pieces: Iterable[Box]) -> list[Band]:
    """Takes from `gutters` the places that the text covers. It ends where it would close one."""
    taken = list(_within(gutters, pieces))
    if not taken:
        return []
    inner = [_edge(places) for places in gutters]
    left, right = min(one.left for one in taken), max(one.right for one in taken)
    edges = [min(left, inner[0]) - _PADDING, *inner, max(right, inner[-1]) + _PADDING]
    rows = list(_in_succession(_rows(taken, inner)))
    # What follows the table may happen to fit its first column.
    while rows and all(one.right <= inner[0] for one in rows[-1]):
        rows.pop()
    tops = [max(one.top for one in row) + _PADDING for row in rows]
    floors = [*tops[1:], *(min(one.bottom for one in row) - _PADDING for row in rows[-1:])]
    return [
        Band(top, floor, edges, is_ruled=False) for top, floor in zip(tops, floors, strict=True)
    ]


def _within(gutters: list[set[int]], pieces: Iterable[Box]) -> Iterator[Box]:
    for piece in pieces:
        covered = range(math.floor(piece.left), math.ceil(piece.right))
        left = [places.difference(covered) for places in gutters]
        if not all(map(_edge, left)):
            return
        gutters[:] = left
        yield piece


def _edge(places: set[int]) -> int:
    """The end of the first stretch that is wider than a space, or 0."""
    starts = (x for x in sorted(places) if places.issuperset(range(x, x + _NARROWEST_GUTTER)))
    x = next(starts, 0)
    while x and x + 1 in places:
        x += 1
    return x


def _in_succession(rows: list[list[Box]]) -> Iterator[list[Box]]:
    """A page's header or footer may fit the columns too, but does not stand under the last row."""
    yield rows[0]
    for above, row in pairwise(rows):
        step = min(one.bottom for one in above) - max(one.top for one in row)
        if not -_PADDING < step < _WIDEST_STEP:
            return
        yield row


def _rows(pieces: Sequence[Box], edges: Sequence[int]) -> list[list[Box]]:
    """A table is drawn cell by cell, so a step back to the left starts a row."""
    rows = [[pieces[0]]]
    for before, piece in pairwise(pieces):
        step = bisect_left(edges, piece.left) - bisect_left(edges, before.left)
        if step < 0 or (step == 0 and before.bottom - piece.top > _WIDEST_STEP):
            rows.append([])
        rows[-1].append(piece)
    return rows
