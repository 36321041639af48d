"""The search field, with menus that write its filters."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QWidget

from gpucards.domain.decks import SEPARATOR
from gpucards.domain.query import Field, State, Term, parse, toggled
from gpucards.services import browse, decks
from gpucards.ui.context import Context
from gpucards.ui.keys import is_enter
from gpucards.ui.menus import add_item
from gpucards.ui.tasks import run_with_progress
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.fields import is_for_the_window
from gpucards.ui.widgets.labels import literal
from gpucards.ui.widgets.layout import row

_STATES = {
    State.DUE: "Due",
    State.NEW: "New",
    State.HELD: "Held",
    State.SUSPENDED: "Suspended",
    State.FLAGGED: "Flagged",
    State.MISSED: "Ever missed",
    State.LEECH: "Leeches",
    State.HARD: "Lowest ease",
    State.GENERATED: "Made from prose",
    State.DUPLICATE: "Duplicates",
}
_TAGS_LISTED = 200  # the most used; any other can be typed


def menu_button(text: str, fill: Callable[[QMenu], None], weight: Weight = Weight.QUIET) -> Button:
    """Its menu is filled afresh each time that it opens."""
    button = Button(text, weight=weight)
    menu = QMenu(button)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    button.setMenu(menu)
    return button


class _SearchField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        if is_for_the_window(event, _holds_exam_text):
            event.ignore()
            return False
        return super().event(event)


def _holds_exam_text() -> bool:
    """A query is a line or two, and a question with its options is more."""
    return QApplication.clipboard().text().strip().count("\n") >= 2


class SearchBar(QWidget):
    left = Signal()  # for the results, by Enter or the down arrow

    def __init__(self, context: Context, fill_sorts: Callable[[QMenu], None]) -> None:
        super().__init__()
        self._context = context
        self.field = _SearchField(placeholderText="Search", clearButtonEnabled=True)
        self.field.setAccessibleName("Search")
        self.field.setToolTip('Words, "a phrase", -without, *inside, deck:NAME, tag:NAME, is:due')
        menus = row(
            menu_button("Deck", self._fill_decks),
            menu_button("Tag", self._fill_tags),
            menu_button("Show", self._fill_states),
            menu_button("Sort", fill_sorts),
            gap=0,
        )
        self.setLayout(row(self.field, menus))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or event.key() == Qt.Key.Key_Down:
            self.left.emit()
        else:
            event.ignore()

    def _fill_decks(self, menu: QMenu) -> None:
        for name in decks.names(self._context.collection):
            *above, own = name.split(SEPARATOR)
            self._add_filter(menu, "    " * len(above) + own, Term(Field.DECK, name))
        _explain(menu, "No decks yet")

    def _fill_tags(self, menu: QMenu) -> None:
        collection = self._context.collection
        tags = run_with_progress(self, "Reading the tags", lambda _: browse.tags(collection))
        for tag in sorted(tags[:_TAGS_LISTED], key=str.casefold):
            self._add_filter(menu, tag, Term(Field.TAG, tag))
        _explain(menu, "No tags yet")

    def _fill_states(self, menu: QMenu) -> None:
        for state, text in _STATES.items():
            self._add_filter(menu, text, Term(Field.STATE, state))
        _explain(menu, "")

    def _add_filter(self, menu: QMenu, text: str, term: Term) -> None:
        item = add_item(menu, literal(text), partial(self._toggle, term))
        item.setCheckable(True)
        item.setChecked(term in parse(self.field.text()))

    def _toggle(self, term: Term) -> None:
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            term = replace(term, negated=True)
        query = toggled(self.field.text(), term)
        self.field.setText(f"{query} " if query else "")
        self.field.setFocus()


def _explain(menu: QMenu, if_empty: str) -> None:
    text = if_empty if menu.isEmpty() else "With Shift: leave these out"
    menu.addSeparator()
    menu.addAction(text).setEnabled(False)
