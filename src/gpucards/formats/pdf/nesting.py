"""How deep each item of a list stands, which a PDF shows only by its margin."""

import re

from gpucards.formats.pdf.rows import Row

_ITEM = re.compile(r"(?:[-•●○■◦▪]|\(?(?:[A-La-l]|\d{1,3})[.)]) \S")
_STEP = 9  # points; labels that are set flush right differ by less
_FURTHEST_STEP = 60  # beyond that, it is another column


class Nesting:
    def __init__(self) -> None:
        self._margins: list[float] = []

    def depth_of(self, row: Row, text: str) -> int:
        """0 for a row that is no item. Rows come in reading order."""
        margins = self._margins
        while margins and row.left < margins[-1] + _STEP:
            margins.pop()
        is_turned = row.right - row.left < row.size * 1.5
        if is_turned or not _ITEM.match(text):
            return 0
        if margins and row.left > margins[-1] + _FURTHEST_STEP:
            margins.clear()
        margins.append(row.left)
        return len(margins) - 1
