"""The calendar in which an exam's date and the days off before it are chosen."""

from collections.abc import Container
from datetime import date
from typing import cast

from PySide6.QtCore import QDate, QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QTextCharFormat
from PySide6.QtWidgets import (
    QCalendarWidget,
    QTableView,
    QToolButton,
)

from gpucards.ui import theme
from gpucards.ui.keys import is_enter
from gpucards.ui.theme import RADIUS, Size, zoomed
from gpucards.ui.widgets.buttons import paint_focus


class PlanCalendar(QCalendarWidget):
    """Days off are struck through, and the exam's day is filled."""

    picked = Signal(QDate)  # by a click or Space

    def __init__(self, today: date) -> None:
        super().__init__()
        self._today = self._exam = today
        self._off: Container[date] = ()
        _restyle(self)
        self.setMaximumWidth(zoomed(340))
        self.clicked.connect(self.picked)
        self._table = cast(QTableView, self.findChild(QTableView))
        self._table.installEventFilter(self)

    def show_plan(self, exam_date: date, off: Container[date], last_open: date) -> None:
        self._exam, self._off = exam_date, off
        if to_qdate(last_open) != self.maximumDate():
            self.setDateRange(to_qdate(self._today), to_qdate(last_open))
        self.updateCells()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Space:
                self.picked.emit(self.selectedDate())
                return True
            if is_enter(event):
                event.ignore()  # so that it reaches the dialog
                return True
        return super().eventFilter(watched, event)

    def paintCell(self, painter: QPainter, rect: QRect, cell: QDate | date) -> None:
        colors, day = theme.colors(), cell if isinstance(cell, date) else to_day(cell)
        is_open = to_day(self.minimumDate()) <= day <= to_day(self.maximumDate())
        is_off = day in self._off and self._today <= day < self._exam
        in_month = day.month == self.monthShown()
        fill, ink = colors.surface, colors.text if is_open and in_month else colors.disabled
        if day == self._exam:
            fill, ink = colors.accent, colors.on_accent
        elif is_off:
            fill, ink = colors.warn_soft, colors.warn
        font = theme.font(Size.BODY, bold=day in (self._today, self._exam))
        font.setStrikeOut(is_off)
        box = QRectF(rect).adjusted(2, 2, -2, -2)
        painter.save()
        painter.fillRect(rect, QColor(colors.surface))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box, RADIUS, RADIUS)
        painter.setPen(QColor(ink))
        painter.setFont(font)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(day.day))
        if self._table.hasFocus() and day == to_day(self.selectedDate()):
            paint_focus(painter, box)
        painter.restore()


def _restyle(calendar: QCalendarWidget) -> None:
    """No week numbers or red weekends, and the app's own arrows."""
    calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
    calendar.setStyleSheet("QToolButton::menu-indicator { image: none; }")
    for weekend in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
        calendar.setWeekdayTextFormat(weekend, QTextCharFormat())
    for name, icon, words in (
        ("prev", "back", "Previous month"),
        ("next", "forward", "Next month"),
    ):
        if arrow := calendar.findChild(QToolButton, f"qt_calendar_{name}month"):
            arrow.setIcon(theme.icon(icon, theme.colors().text, 16, calendar.devicePixelRatioF()))
            arrow.setAccessibleName(words)


def to_qdate(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


def to_day(cell: QDate) -> date:
    return date(cell.year(), cell.month(), cell.day())
