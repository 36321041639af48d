"""Shows one screen at a time, and keeps it up to date."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gpucards.ui.context import Context
from gpucards.ui.places import IN_SIDEBAR, Place, build, prepare
from gpucards.ui.screen import Screen
from gpucards.ui.widgets.layout import column


class Stage(QWidget):
    """Not a QStackedWidget, which would measure every hidden screen on each change of layout."""

    moved = Signal()  # to another screen, or to another state of this one
    left = Signal()  # one screen for another

    def __init__(self, context_for: Callable[["Stage"], Context]) -> None:
        super().__init__()
        self.context = context_for(self)
        self.place: Place | None = None
        self.previous = Place.TODAY
        self._screens: dict[Place, Screen] = {}
        self._fresh: set[Place] = set()
        self._layout = column()
        self.setLayout(self._layout)
        self.context.changed.connect(self._changed)

    @property
    def current(self) -> Screen | None:
        return self._screens[self.place] if self.place else None

    def go_to(self, place: Place) -> Screen | None:
        """None if the current screen would not be left."""
        if place not in self._screens:
            prepare(place, self)
        if place is self.place:
            return self.current
        leaving = self.current
        if leaving and not leaving.may_leave():
            return None
        screen = self._screens.get(place) or self._build(place)
        if self.place in IN_SIDEBAR:  # else a session and the held queue lead to each other
            self.previous = Place.TODAY if self.place is Place.IMPORT else self.place
        self.place = place
        try:
            self._refresh()
        finally:  # a screen that cannot read must not leave the one before it on show
            if leaving:
                leaving.hide()
                self.left.emit()
            self.moved.emit()
            screen.show()
            screen.setFocus()
        return screen

    def _build(self, place: Place) -> Screen:
        screen = self._screens[place] = build(place, self.context)
        screen.hide()
        screen.state_changed.connect(self.moved)
        self._layout.addWidget(screen)
        return screen

    def _changed(self) -> None:
        self._fresh.clear()
        self._refresh()

    def _refresh(self) -> None:
        if self.place and self.place not in self._fresh:
            self._fresh.add(self.place)
            self._screens[self.place].refresh()
