"""Fields that several screens share, and the caption above a field."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QVBoxLayout,
    QWidget,
)

from gpucards.ui.theme import TIGHT, Tone, look
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import Item, column

_NARROWEST = 90
_AS_HIGH_AS_A_BUTTON = 38


class Choice(QComboBox):
    """A drop-down list that does not widen its window to fit its longest item."""

    def __init__(self, name: str, items: Iterable[str] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItems(list(items))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past it must not change it


class DeckChooser(Choice):
    """One of the decks or, with `or_all`, all of them."""

    def __init__(self, *, or_all: bool) -> None:
        super().__init__("Deck")
        self._or_all = or_all
        self.setMinimumContentsLength(16)
        self.setMinimumSize(_NARROWEST, _AS_HIGH_AS_A_BUTTON)

    @property
    def chosen(self) -> str | None:
        return self.currentData() or None

    def offer(self, names: Iterable[str], chosen: str | None) -> None:
        self.clear()
        if self._or_all:
            self.addItem("All decks")
        for name in names:
            self.addItem(name, name)
        self.setCurrentIndex(max(0, self.findData(chosen)))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """A long name ends in an ellipsis, where Qt would cut it mid-letter."""
        super().initStyleOption(option)
        control, part = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(control, option, part, self).width()
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )


class DeckField(Choice):
    """An existing deck, or the name of a new one."""

    def __init__(self, names: Iterable[str] = (), current: str = "") -> None:
        super().__init__("Deck")
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if completer := self.completer():
            # Completing in place would turn a new "NCP" into the old "NCP-AIO".
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            dress_list(completer)
        self.offer(names, current)

    def offer(self, names: Iterable[str], current: str) -> None:
        self.clear()
        self.addItems(list(names))
        self.show_name(current)

    def show_name(self, name: str) -> None:
        self.setCurrentIndex(self.findText(name))
        self.setEditText(name)
        if field := self.lineEdit():
            field.setCursorPosition(0)  # a long name shows its start


def number_field(least: int, most: int, value: int = 0, suffix: str = "") -> QSpinBox:
    field = QSpinBox(minimum=least, maximum=most, suffix=suffix)
    field.setValue(value)
    return field


def captioned(caption: str, *parts: Item) -> QVBoxLayout:
    """The caption also names the first part for screen readers, unless that has a name."""
    if isinstance(first := parts[0], QWidget) and not first.accessibleName():
        first.setAccessibleName(caption)
    return column(Label(caption, Role.CAPTION, Tone.MUTED), *parts, gap=TIGHT)


def dress_list(completer: QCompleter) -> None:
    """Its list is a window without a parent."""
    if popup := completer.popup():
        look().dress(popup)


def on_ctrl_enter(parent: QWidget, run: Callable[[], object]) -> None:
    for key in ("Ctrl+Return", "Ctrl+Enter"):
        QShortcut(key, parent, run, autoRepeat=False)


def is_for_the_window(event: QEvent, imports: Callable[[], bool]) -> bool:
    """Whether a text field should leave this key to the menus: Ctrl+E, which on X11 it would take
    for End, and a paste for which `imports` holds.
    """
    if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride):
        return False
    exports = QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+E")
    return exports or (event.matches(QKeySequence.StandardKey.Paste) and imports())
