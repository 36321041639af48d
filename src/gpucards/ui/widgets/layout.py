"""Rows, columns and scrolling pages. An int among the items is a stretch of that weight."""

from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from gpucards.ui.keys import digit
from gpucards.ui.theme import CARD_WIDTH, GAP, look, zoomed

STRETCH = 1
_NESTED_LAYOUTS = 5

Item = QWidget | QLayout | int
Box = TypeVar("Box", bound=QBoxLayout)


class _ScrollArea(QScrollArea):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if digit(event) is None:
            super().keyPressEvent(event)
        else:  # the keypad's digits are arrows too
            event.ignore()


class _CardWide(QWidget):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)
        look().changed.connect(self._fit)

    def _fit(self) -> None:
        self.setMaximumWidth(zoomed(CARD_WIDTH))


def row(*items: Item, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def holding(layout: QLayout) -> QWidget:
    """A bare widget around a layout, so that it can be hidden or scrolled as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def centred(widget: QWidget, max_width: int, margin: int = 0) -> QHBoxLayout:
    """The widget as wide as there is room for, up to `max_width`."""
    widget.setMaximumWidth(max_width)
    layout = row(STRETCH, widget, STRETCH, gap=0, margin=margin)
    layout.setStretch(1, 1000)
    return layout


def card_wide(layout: QLayout) -> QHBoxLayout:
    """Centred, and no wider than a card at whatever text size is chosen."""
    return centred(_CardWide(layout), zoomed(CARD_WIDTH))


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    """A frameless area that scrolls its content and shows whatever lies behind it."""
    area = _ScrollArea()
    # A plain viewport is see-through, and asking PySide for the first one loads every widget class.
    area.setViewport(QWidget())
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    page = content if isinstance(content, QWidget) else holding(content)
    area.setWidget(page)
    page.setAutoFillBackground(False)
    return area


def scroll_to(widget: QWidget) -> None:
    """Bring the widget into view, if it lies in a scrolling area."""
    ancestor = widget.parentWidget()
    while ancestor and not isinstance(ancestor, QScrollArea):
        ancestor = ancestor.parentWidget()
    if isinstance(ancestor, QScrollArea):
        settle_layouts()
        ancestor.ensureWidgetVisible(widget, 0, GAP)


def settle_layouts() -> None:
    """Now, not when the event loop comes round. Each pass asks for the level above."""
    for _ in range(_NESTED_LAYOUTS):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def clear(layout: QLayout) -> None:
    """Delete all that the layout holds."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def _filled(box: Box, items: tuple[Item, ...], gap: int, margin: int) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if isinstance(item, int):
            box.addStretch(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box
