"""Tables that are drawn in characters, as a terminal shows them. Their cells may be wrapped."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from gpucards.formats.fields import Field, name_of
from gpucards.formats.tables import Row
from gpucards.formats.text import gap_after

_RULE = re.compile(r"\s*+[-=+|:\u2500-\u257f][-=+|:\u2500-\u257f ]{8,2000}")
_JOINT = re.compile(r"[-=:]\+[-=:]|[\u2500-\u257f]")  # which Markdown's tables lack
_DASHES = re.compile(r"[-=─━═]+")
_BAR, _BOX_BARS = re.compile(r"\|"), re.compile("[│┃║]")
_INNER_BAR = re.compile(r".[|│┃║].")
_ITEM = re.compile(r"(?:[-*•]|\(?[A-La-l][.)]) ")
_MOST_LINES_IN_ROW = 200


def drawn_tables(lines: Sequence[str]) -> Iterator[list[Row]]:
    """Each is found by a rule that shows its columns. The lines of a row count from 1."""
    end = 0
    for at, line in enumerate(lines):
        may_be_rule = "--" in line or "==" in line or "──" in line or "══" in line or "━━" in line
        if may_be_rule and at > end and _RULE.fullmatch(line):
            if _JOINT.search(line) and _INNER_BAR.search(lines[at - 1].strip()):
                start, parts = _boxed(lines, at, end)
            elif "|" not in line and len(_DASHES.findall(line)) > 1:
                start, parts = at - 1, _aligned(lines, at)
            else:
                continue
            # A rule above the header gives only that, and the rule under it is still to be read.
            end = start + len(parts) - 1
            if len(rows := list(_rows(parts, start + 1))) > 1:
                end += 1
                yield rows


def _boxed(lines: Sequence[str], rule: int, floor: int) -> tuple[int, list[list[str]]]:
    """Where it starts, and the cells of each line. A rule has none."""
    header = lines[rule - 1].strip()
    bars = _BOX_BARS if _BOX_BARS.search(header) else _BAR
    border = int(bars.match(header) is not None)
    count = len(bars.findall(header[border:])) - border

    def cells_in(line: str) -> list[str] | None:
        if _RULE.fullmatch(line) and _DASHES.search(line):
            return []
        # Any further bar belongs to the last cell, as in a shell's pipeline.
        cells = bars.split(line.strip()[1:-1] if border else line, count)
        return cells if len(cells) == count + 1 else None

    start = rule - 1
    while start > floor and cells_in(lines[start - 1]):
        start -= 1
    parts = []
    for at in range(start, len(lines)):
        if (cells := cells_in(lines[at])) is None:
            break
        parts.append(cells)
    return start, parts


def _aligned(lines: Sequence[str], rule: int) -> list[list[str]]:
    """Likewise, where dashes mark the columns. Between two outer rules, empty lines part rows."""
    _, *cuts = (found.start() for found in _DASHES.finditer(lines[rule]))
    is_framed = not lines[rule - 1].strip() or bool(rule > 1 and _RULE.fullmatch(lines[rule - 2]))
    parts: list[list[str]] = []
    for at in range(rule - 1, len(lines)):
        line = lines[at]
        is_last = _RULE.fullmatch(line) or not (is_framed or line.strip())
        if at > rule and (is_last or any(line[one - 1 : one].strip() for one in cuts)):
            break
        cells = [line[start:end] for start, end in pairwise([0, *cuts, None])]
        parts.append(cells if at != rule and line.strip() else [])
    return parts


def _rows(parts: list[list[str]], first_number: int) -> Iterator[Row]:
    numbered = enumerate(parts, first_number)
    groups = [
        list(group) for filled, group in groupby(numbered, lambda one: bool(one[1])) if filled
    ]
    if len(groups) == 2:  # no rule parts the rows under the header
        groups[1:] = _unparted(groups[1], groups[0][0][1])
    for group in groups:
        numbers, lines = zip(*group, strict=True)
        yield Row([_joined(column) for column in zip(*lines, strict=True)], numbers)


def _unparted(
    lines: list[tuple[int, list[str]]], header: list[str]
) -> list[list[tuple[int, list[str]]]]:
    fields = [name_of(cell.strip()).field for cell in header]
    asking = fields.index(Field.QUESTION) if Field.QUESTION in fields else 0
    widths = [max(len(cells[at].strip()) for _, cells in lines) for at in range(len(header))]
    groups = [lines[:1]]
    for (_, above), (number, cells) in pairwise(lines):
        texts = [*zip(map(str.strip, above), map(str.strip, cells), widths, strict=True)]
        if not _goes_on(texts, asking) or len(groups[-1]) > _MOST_LINES_IN_ROW:
            groups.append([])
        groups[-1].append((number, cells))
    return groups


def _goes_on(columns: list[tuple[str, str, int]], asking: int) -> bool:
    """Each column is given by its line above, its own line and its width."""
    asked, asks_now, _ = columns[asking]
    if not (asks_now and columns[0][1]):
        return True
    if asking or not asked or (asked.endswith("?") and asks_now[0].isupper() and columns[-1][1]):
        return False
    return all(
        len(above) + len(own.partition(" ")[0]) >= width > 3 or bool(_ITEM.match(own))
        for above, own, width in columns
        if own
    )


def _joined(lines: Sequence[str]) -> str:
    texts = [text for line in lines if (text := line.strip())]
    gaps = ("\n" if _ITEM.match(text) else gap_after(above) for above, text in pairwise(texts))
    return "".join(texts[:1] + [gap + text for gap, text in zip(gaps, texts[1:], strict=True)])
