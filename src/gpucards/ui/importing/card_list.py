"""The cards of an import. Each is painted in brief; the selected one opens as a real widget."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from gpucards.services.pending import Row, Status
from gpucards.ui import theme
from gpucards.ui.importing.phrases import brief, caption
from gpucards.ui.importing.rows import Index, RowsView, paint_line
from gpucards.ui.keys import digit, vertical_step
from gpucards.ui.theme import GAP, Size, Tone, zoomed

INSET = 14
_LINE = 21
_BETWEEN = 8
_Key = Qt.Key
_PAGES = {_Key.Key_PageUp: -1, _Key.Key_PageDown: 1}


class CardList(RowsView):
    chosen = Signal(int)

    def __init__(self, opened: QWidget) -> None:
        self._cards: Sequence[Row] = ()
        self._opened, self._open_row = opened, -1
        super().__init__("Cards")
        self.setSelectionMode(RowsView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(RowsView.ScrollMode.ScrollPerPixel)
        self.setAutoScroll(False)
        self.verticalScrollBar().setSingleStep(_LINE)
        opened.setParent(self.viewport())
        self.viewport().installEventFilter(self)
        theme.look().changed.connect(self._lay_out)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    @property
    def at(self) -> int:
        return self._open_row

    def show_rows(self, rows: Sequence[Row]) -> None:
        resized, self._cards = len(rows) != len(self._cards), rows
        if resized:
            self._lay_out()
        self.viewport().update()

    def select(self, row: int) -> None:
        """Announces it through `chosen` even if it was selected already."""
        if row == self.currentIndex().row():
            self._open(row)
        else:
            self.setCurrentIndex(self.index_of(row))

    def text_of(self, row: int) -> str:
        card = self._cards[row]
        return ". ".join((caption(card)[0], *brief(card.note)))

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        if row == self._open_row:
            return
        card, colors = self._cards[row], theme.colors()
        (words, tone), (question, answer) = caption(card), brief(card.note)
        box = box.adjusted(0, 0, 0, -_BETWEEN)
        painter.setPen(QColor(colors.warn if tone is Tone.WARN else colors.border))
        painter.setBrush(QColor(colors.window if tone is Tone.MUTED else colors.surface))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
        asked = theme.font(bold=True)
        asked.setStrikeOut(card.status is Status.SKIPPED)
        line = QRect(box.x() + INSET, box.y() + GAP, box.width() - 2 * INSET, zoomed(_LINE))
        for text, font, ink in (
            (words, theme.font(Size.SMALL, bold=True), tone),
            (question, asked, Tone.MUTED if tone is Tone.MUTED else Tone.TEXT),
            (answer, theme.font(), Tone.MUTED),
        ):
            paint_line(painter, line, text, font, ink)
            line.translate(0, line.height())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self._open(current.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if digit(event) is not None:
            event.ignore()
        elif event.key() in (_Key.Key_Home, _Key.Key_End):
            self.select(0 if event.key() == _Key.Key_Home else len(self._cards) - 1)
        elif step := vertical_step(event):
            self.select(min(max(self._open_row + step, 0), len(self._cards) - 1))
        elif pages := _PAGES.get(_Key(event.key())):
            self._turn_page(pages)
        else:
            event.ignore()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return False

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._opened.move(0, self.rowViewportPosition(self._open_row))

    def _turn_page(self, pages: int) -> None:
        """Through a long card first; once it is out of sight, another one opens."""
        bar, room = self.verticalScrollBar(), self.viewport().rect()
        bar.setValue(bar.value() + pages * (room.height() - 2 * _LINE))
        if not room.intersects(self._opened.geometry()):
            self.select(self.rowAt(0))

    def _lay_out(self) -> None:
        at, scrolled = min(self._open_row, len(self._cards) - 1), self.verticalScrollBar().value()
        self._open_row = -1
        self.set_rows(len(self._cards), 3 * zoomed(_LINE) + 2 * GAP + _BETWEEN)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        if at >= 0:
            self.select(at)

    def _open(self, row: int) -> None:
        if self._open_row not in (row, -1):
            self.setRowHeight(self._open_row, self.verticalHeader().defaultSectionSize())
        self._open_row = row
        self.chosen.emit(row)
        self._fit()
        self.updateGeometries()
        self._reveal(self.rowViewportPosition(row), self.rowHeight(row))

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and self._opened.isAncestorOf(new) and not new.underMouse():
            self._reveal(new.mapTo(self.viewport(), QPoint()).y(), new.height() + GAP)

    def _reveal(self, top: int, height: int) -> None:
        beyond = max(top + height - self.viewport().height(), 0)
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + min(top, beyond))

    def _fit(self) -> None:
        if self._open_row < 0:
            return
        width = self.viewport().width()
        height = self._opened.heightForWidth(width)
        self.setRowHeight(self._open_row, height + _BETWEEN)
        self._opened.setGeometry(0, self.rowViewportPosition(self._open_row), width, height)
