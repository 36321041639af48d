"""A calendar of reviews: a column to a week, as many weeks as fit."""

from collections.abc import Mapping
from datetime import date, timedelta
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, Qt
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gpucards.domain.wording import count, full_date
from gpucards.ui import theme
from gpucards.ui.theme import Size, zoomed

WEEKS = 53  # the most that it shows
_PITCH = 17  # pixels from one day to the next, before zoom
_GAP = 3
_MONTHS = 20  # the height of the line of month names
_SHADES = (0.3, 0.5, 0.75, 1.0)


class HeatMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._reviews: Mapping[date, int] = {}
        self._today: date | None = None
        self.setAccessibleName("Calendar of reviews")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_days(self, reviews: Mapping[date, int], today: date) -> None:
        self._reviews, self._today = reviews, today
        recent = [number for day, number in reviews.items() if (today - day).days < 30]
        self.setAccessibleDescription(
            f"{count(sum(recent), 'review')} on {sum(map(bool, recent))} of the last 30 days"
        )
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(zoomed(_PITCH) * 12, zoomed(_PITCH) * 7 + zoomed(_MONTHS))

    def cells(self) -> dict[date, QRectF]:
        if self._today is None:
            return {}
        pitch = zoomed(_PITCH)
        weeks = max(min(WEEKS, (self.width() + _GAP) // pitch), 1)
        across = (self.width() + _GAP) / weeks
        days = 7 * (weeks - 1) + self._today.weekday() + 1
        return {
            self._today - timedelta(days - 1 - at): QRectF(
                at // 7 * across, at % 7 * pitch, across - _GAP, pitch - _GAP
            )
            for at in range(days)
        }

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() is QEvent.Type.ToolTip):
            return super().event(event)
        for day, box in self.cells().items():
            if box.contains(QPointF(event.pos())):
                reviews = count(self._reviews.get(day, 0), "review")
                QToolTip.showText(event.globalPos(), f"{day:%a} {full_date(day)}: {reviews}")
                return True
        QToolTip.hideText()
        return True

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, cells = theme.colors(), self.cells()
        busiest = max((self._reviews.get(day, 0) for day in cells), default=0)
        shades = [QColor(colors.raised), *map(_accent, _SHADES)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for day, box in cells.items():
                share = self._reviews.get(day, 0) / (busiest or 1)
                painter.setBrush(shades[ceil(share * len(_SHADES))])
                painter.drawRoundedRect(box, 3, 3)
            painter.setPen(QColor(colors.muted))
            painter.setFont(theme.font(Size.SMALL))
            for day, box in cells.items():
                if day.day == 1:
                    name = f"{day:%b}"
                    last = self.width() - painter.fontMetrics().horizontalAdvance(name)
                    painter.drawText(min(round(box.left()), last), self.height() - _GAP, name)


def _accent(opacity: float) -> QColor:
    color = QColor(theme.colors().accent)
    color.setAlphaF(opacity)
    return color
