"""The sheet of keyboard shortcuts. Those of the menus are read from the menus."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QMainWindow, QTabWidget, QWidget

from gpucards.ui.places import Place
from gpucards.ui.theme import MARGIN, PAD
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, column, scrolling

_CHOOSE = ("Choose an option", "1 to 9, 0")
_EDIT = ("Edit the card", "E")
_SEVERAL = ("Allow several right options", "M")
_PICTURE = ("Add a missing picture", "P")
_KEYS = {
    Place.STUDY: (
        _CHOOSE,
        ("Move among options", "↑ ↓"),
        ("Choose that option", "Space"),
        ("Check, reveal, go on", "Enter"),
        ("Again, Hard, Good, Easy", "1 to 4"),
        ("Scroll a long card", "PgUp PgDn"),
        ("I don’t know", "D"),
        _EDIT,
        ("Flag the card", "F"),
        ("Suspend the card", "S"),
        ("The key is wrong", "K"),
        ("End the session", "Esc"),
    ),
    Place.MOCK: (
        _CHOOSE,
        ("Start, go on, hand in", "Enter"),
        ("Previous or next question", "← →"),
        ("The same, while typing", "Alt+← Alt+→"),
        ("Flag the question", "F"),
        ("Clear the answer", "Ctrl+Z"),
        ("Pause, or close the result", "Esc"),
        ("Mark a written answer wrong or right", "1, 2"),
        ("Edit a card of the result", "E"),
        ("Drill the misses", "Enter"),
    ),
    Place.CARDS: (
        ("From the search to the table", "↓"),
        ("Back to the search, then clear it", "Esc"),
        ("Edit the card", "Enter"),
        ("Select several, or all", "Shift+↑ ↓, Ctrl+A"),
        ("Move to a deck", "M"),
        ("Add or remove tags", "T, Shift+T"),
        ("Flag", "F"),
        ("Suspend", "S"),
        ("Set the due date", "D"),
        ("Reset to new", "R"),
        ("Delete", "Del"),
        ("Save in the editor", "Ctrl+Enter"),
    ),
    Place.IMPORT: (
        ("Move among cards", "↑ ↓"),
        ("Next card that needs you", "N"),
        _CHOOSE,
        _SEVERAL,
        ("Use that key", "Enter"),
        ("Change the key", "K"),
        ("Use the marks of all such cards", "A"),
        ("Go to the key in the text", "G"),
        _EDIT,
        ("Skip or include the card", "S"),
        ("Split the card", "X"),
        ("Merge with the next card", "J"),
        ("Select words in a line of the text", "← →, Shift+← →"),
        ("Make a card of the selection", "C"),
        _PICTURE,
        ("Read with a key file or other choices", "R"),
        ("Add the cards", "Ctrl+Enter"),
    ),
    Place.HELD: (
        _CHOOSE,
        _SEVERAL,
        ("Use that key", "Enter"),
        _EDIT,
        _PICTURE,
        ("Leave it for later", "L"),
        ("Delete the card", "Del"),
        ("Leave the queue", "Esc"),
    ),
}


class ShortcutSheet(Dialog):
    """It opens on the keys of the screen on show."""

    def __init__(self, window: QMainWindow, place: Place | None) -> None:
        native = QKeySequence.SequenceFormat.NativeText
        from_menus = [
            (action.iconText().partition(":")[0], action.shortcut().toString(native))
            for action in window.menuBar().findChildren(QAction)
            if not action.shortcut().isEmpty()
        ]
        tabs = QTabWidget()
        tabs.setAccessibleName("Screens")
        tabs.addTab(_table(from_menus), "Anywhere")
        for each, keys in _KEYS.items():
            at = tabs.addTab(_table(keys), each.value)
            if each is place:
                tabs.setCurrentIndex(at)
        super().__init__(window, "Keyboard shortcuts", tabs, ok="Close", cancel="")
        self.take_size(660, 640)
        tabs.setFocus()


def _table(entries: Iterable[tuple[str, str]]) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(MARGIN)
    grid.setVerticalSpacing(6)
    grid.setColumnStretch(1, 1)
    for line, (meaning, keys) in enumerate(entries):
        grid.addWidget(Label(meaning), line, 0)
        grid.addWidget(Label(keys, Role.STRONG), line, 1)
    return scrolling(column(grid, STRETCH, margin=PAD))
