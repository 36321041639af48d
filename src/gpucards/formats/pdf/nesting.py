"""How deep each item of a list stands, which a PDF shows only by its margin."""

from gpucards.formats.pdf.pages import Row

_STEP = 9  # points; labels that are set flush right differ by less
_FURTHEST_STEP = 60  # beyond that, it is another column


class Nesting:
    def __init__(self) -> None:
        self._margins: list[float] = []

    def depth_of(self, row: Row, is_item: bool) -> int:
        """0 for a row that is no item. Rows come in reading order."""
        margins = self._margins
        while margins and row.left < margins[-1] + _STEP:
            margins.pop()
        if not is_item:
            return 0
        if margins and row.left > margins[-1] + _FURTHEST_STEP:
            margins.clear()
        margins.append(row.left)
        return len(margins) - 1
