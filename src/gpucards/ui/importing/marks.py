"""What the text marks on each of many held cards, shown before the marks become their keys."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QWidget

from gpucards.domain.wording import count
from gpucards.services.gist import gist
from gpucards.services.pending import Pending
from gpucards.services.repair import keyed_by_mark
from gpucards.ui import theme
from gpucards.ui.importing.rows import RowsView, paint_line
from gpucards.ui.importing.source_view import source_font
from gpucards.ui.theme import GAP, TIGHT, Tone, zoomed
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.labels import Label

_LINE = 21
_ROW = 2 * _LINE + 3 * TIGHT
_AROUND_THE_LIST = 200


class MarksDialog(Dialog):
    def __init__(self, parent: QWidget, pending: Pending, places: Sequence[int]) -> None:
        self.list = _Marks(pending, places)
        advice = (
            "The text does not say that these marks are the right answers."
            " Use them only if you know that they are: you would be drilled on a wrong one."
        )
        super().__init__(
            parent,
            f"Use the marked options as the keys of {count(len(places), 'card')}?",
            Label(advice, tone=Tone.MUTED, wrap=True),
            self.list,
            ok="Use the marks",
        )
        self.setAccessibleDescription(advice)
        self.take_size(760, min(_AROUND_THE_LIST + len(places) * _ROW, 680))
        self.suggest_cancel()
        self.cancel.setDefault(True)
        self.list.setFocus()


class _Marks(RowsView):
    def __init__(self, pending: Pending, places: Sequence[int]) -> None:
        self._pending, self._places = pending, places
        super().__init__("Marked options")
        self.setSelectionMode(RowsView.SelectionMode.NoSelection)
        self.set_rows(len(places), zoomed(_ROW))
        self.setCurrentIndex(self.index_of(0))

    def text_of(self, row: int) -> str:
        return ". ".join(self._texts(row))

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        colors, (question, option, quote) = theme.colors(), self._texts(row)
        is_current = self.hasFocus() and row == self.currentIndex().row()
        painter.setPen(QColor(colors.text if is_current else colors.border))
        painter.setBrush(QColor(colors.surface))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -TIGHT - 0.5), 8, 8)
        line = QRect(box.x() + GAP, box.y() + TIGHT, box.width() - 2 * GAP, zoomed(_LINE))
        paint_line(painter, line, question, theme.font(), Tone.TEXT)
        line.translate(0, line.height())
        half = line.width() // 2
        paint_line(
            painter, line.adjusted(0, 0, -half - GAP, 0), option, theme.font(bold=True), Tone.WARN
        )
        # A sign stands at either end of its line.
        middle = Qt.TextElideMode.ElideMiddle
        quote = QFontMetrics(source_font()).elidedText(quote, middle, line.width() - half)
        paint_line(painter, line.adjusted(half, 0, 0, 0), quote, source_font(), Tone.MUTED)

    def _texts(self, row: int) -> tuple[str, str, str]:
        """The question, the marked option, and the line that marks it."""
        card = self._pending.rows[self._places[row]]
        shown = self._pending.files[card.file].reading.shown
        quotes = (f"line {at}: {shown[at - 1].strip()}" for at in card.draft.key_lines)
        return *gist(keyed_by_mark(card)), next(quotes, "")
