"""Settings. Each is saved as soon as it is changed."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QLayout, QSpinBox, QWidget

from gpucards.domain.settings import Theme
from gpucards.ui.context import Context
from gpucards.ui.screen import Screen
from gpucards.ui.theme import MARGIN, PAD, PAGE_WIDTH, ZOOM_PERCENTS, Tone, look
from gpucards.ui.widgets.buttons import Button
from gpucards.ui.widgets.fields import Choice, number_field
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, centred, column, holding, row, scrolling
from gpucards.ui.widgets.panels import Panel

_THEMES = {Theme.SYSTEM: "As the system", Theme.LIGHT: "Light", Theme.DARK: "Dark"}
_MOST_PER_DAY = 99_999
_PAUSE_MS = 600  # so that a number typed or stepped to is one change
_FIELD_WIDTH = 170


class SettingsScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._save)
        self.new_per_day, self.reviews_per_day = self._limit(), self._limit()
        self.day_start = Choice("A new day starts at", (f"{hour:02}:00" for hour in range(24)))
        self.theme = Choice("Theme", _THEMES.values())
        for choice in (self.day_start, self.theme):
            choice.activated.connect(self._save)
        self.text_size = Choice("Text size", (f"{percent}%" for percent in ZOOM_PERCENTS))
        self.text_size.activated.connect(lambda at: context.set_zoom(ZOOM_PERCENTS[at]))
        look().changed.connect(self.refresh)
        path = Label(str(context.collection.path), tone=Tone.MUTED, wrap=True)
        path.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        path.setMinimumWidth(1)
        own_limit = "For each top-level deck without a limit of its own."
        page = column(
            Label("Settings", Role.TITLE),
            _section(
                "Studying",
                _setting("New cards a day", own_limit, self.new_per_day),
                _setting(
                    "Reviews a day",
                    "Likewise. The most overdue come first.",
                    self.reviews_per_day,
                ),
                _setting(
                    "A new day starts at",
                    "Earlier answers count for the day before.",
                    self.day_start,
                ),
            ),
            _section(
                "Appearance",
                _setting("Theme", "Light, dark, or following the desktop.", self.theme),
                _setting("Text size", "For this computer. Also in the View menu.", self.text_size),
            ),
            _section(
                "Collection",
                column(Label("This file holds your cards and progress."), path, gap=2),
                row(
                    Button("Backups…", context.go.backups),
                    Button("Export…", context.go.export),
                    STRETCH,
                ),
            ),
            STRETCH,
            gap=PAD,
        )
        self.setLayout(column(scrolling(centred(holding(page), PAGE_WIDTH, MARGIN))))
        self.setAccessibleName("Settings")

    def refresh(self) -> None:
        if self._pause.isActive():
            return
        settings = self.context.collection.settings
        for field, value in (
            (self.new_per_day, settings.new_per_day),
            (self.reviews_per_day, settings.reviews_per_day),
        ):
            if field.value() != value:
                with QSignalBlocker(field):
                    field.setValue(value)
        self.day_start.setCurrentIndex(settings.day_start_hour)
        self.theme.setCurrentIndex(list(_THEMES).index(settings.theme))
        self.text_size.setCurrentIndex(ZOOM_PERCENTS.index(look().zoom_percent))

    def may_leave(self) -> bool:
        self._save()
        return True

    def _save(self) -> None:
        self._pause.stop()
        collection = self.context.collection
        changed = replace(
            collection.settings,
            new_per_day=self.new_per_day.value(),
            reviews_per_day=self.reviews_per_day.value(),
            day_start_hour=self.day_start.currentIndex(),
            theme=list(_THEMES)[self.theme.currentIndex()],
        )
        if changed != collection.settings:
            collection.save_settings(changed)

    def _limit(self) -> QSpinBox:
        field = number_field(0, _MOST_PER_DAY)
        field.valueChanged.connect(lambda: self._pause.start())
        field.editingFinished.connect(self._save)
        return field


def _section(heading: str, *lines: QLayout) -> QLayout:
    return column(Label(heading, Role.HEADING), Panel(column(*lines, gap=PAD)))


def _setting(name: str, meaning: str, field: QWidget) -> QLayout:
    field.setAccessibleName(name)
    field.setAccessibleDescription(meaning)
    field.setMinimumWidth(_FIELD_WIDTH)
    words = column(
        Label(name, Role.STRONG), Label(meaning, Role.SMALL, Tone.MUTED, wrap=True), gap=2
    )
    line = row(words, field, gap=PAD)
    line.setStretch(0, 1)
    return line
