"""What can be done to the selected cards."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSpinBox

from gpucards.domain.cards import MAX_INTERVAL_DAYS
from gpucards.domain.progress import Progress
from gpucards.domain.wording import count, full_date
from gpucards.services import browse, bulk, decks, notes
from gpucards.ui.cards.table import CardTable
from gpucards.ui.context import Context
from gpucards.ui.editor.fields import TagField
from gpucards.ui.menus import add_item
from gpucards.ui.tasks import Background, run_with_progress
from gpucards.ui.theme import Tone
from gpucards.ui.widgets.dialogs import Dialog, confirm
from gpucards.ui.widgets.fields import DeckField, captioned
from gpucards.ui.widgets.labels import Label


class Changes(QMenu):
    """Its keys work while the table has the focus."""

    def __init__(self, table: CardTable, context: Context) -> None:
        super().__init__(table)
        self._table, self._context, self._collection = table, context, context.collection
        self._add("&Move to deck…", self._move, "M")
        self._add("Add &tags…", partial(self._tag, adding=True), "T")
        self._add("Remove ta&gs…", partial(self._tag, adding=False), "Shift+T")
        self.addSeparator()
        self._flag_item = self._add("&Flag", self._flag, "F")
        self._suspend_item = self._add("&Suspend", self._suspend, "S")
        self._add("Set d&ue date…", self._set_due, "D")
        self._add("&Reset to new…", self._reset, "R")
        self.addSeparator()
        self._add("&Delete…", self._delete, "Del", "Backspace")
        self.aboutToShow.connect(self._name_toggles)

    def _add(self, text: str, change: Callable[[list[int]], None], *keys: str) -> QAction:
        def run() -> None:
            if ids := self._table.selected_ids():
                self._table.setFocus()
                change(ids)

        item = add_item(self, text, run, *keys)
        item.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        item.setShortcutVisibleInContextMenu(True)
        item.setAutoRepeat(False)
        self._table.addAction(item)
        return item

    def _marks(self) -> tuple[bool, bool]:
        """Whether the first selected card is flagged, and suspended. All follow its change."""
        first = notes.cards_by_id(self._collection, self._table.selected_ids()[:1])
        return (first[0].flagged, first[0].suspended) if first else (False, False)

    def _name_toggles(self) -> None:
        flagged, suspended = self._marks()
        self._flag_item.setText("Remove &flag" if flagged else "&Flag")
        self._suspend_item.setText("Un&suspend" if suspended else "&Suspend")

    def _run(self, work: Callable[[Progress], int], done: str) -> None:
        if changed := run_with_progress(self._table, "Changing cards", work):
            self._context.notify_undoable(f"{count(changed, 'card')} {done}")
        else:
            self._context.notify("No card needed that change.")

    def _flag(self, ids: list[int]) -> None:
        on = not self._marks()[0]
        self._run(partial(bulk.flag, self._collection, ids, on), "flagged" if on else "unflagged")

    def _suspend(self, ids: list[int]) -> None:
        on = not self._marks()[1]
        done = "suspended" if on else "unsuspended"
        self._run(partial(bulk.suspend, self._collection, ids, on), done)

    def _move(self, ids: list[int]) -> None:
        dialog = _MoveDialog(self._table, ids, decks.names(self._collection))
        if dialog.ask():
            deck = decks.spelled(self._collection, dialog.deck.currentText())
            self._run(partial(bulk.move, self._collection, ids, deck), f"moved to “{deck}”")

    def _tag(self, ids: list[int], adding: bool) -> None:
        field, collection = TagField(), self._collection
        title, ok = ("Add tags to", "Add") if adding else ("Remove tags from", "Remove")
        dialog = Dialog(self._table, f"{title} {_cards(ids)}", field, ok=ok)
        Background(field).run(lambda _: browse.tags(collection), field.suggest)
        field.returnPressed.connect(dialog.accept)  # also while suggestions are showing
        field.setFocus()
        if dialog.ask():
            change = bulk.add_tags if adding else bulk.remove_tags
            self._run(partial(change, collection, ids, field.tags), "changed")

    def _set_due(self, ids: list[int]) -> None:
        dialog = _DueDialog(self._table, ids, self._collection.today())
        if dialog.ask():
            self._run(partial(bulk.set_due, self._collection, ids, dialog.day), "rescheduled")

    def _reset(self, ids: list[int]) -> None:
        detail = "Interval, ease and lapses start afresh. The history of answers is kept."
        if confirm(self._table, f"Make {_cards(ids)} new again?", detail, "Reset"):
            self._run(partial(bulk.reset, self._collection, ids), "reset")

    def _delete(self, ids: list[int]) -> None:
        collection = self._collection
        cards = run_with_progress(
            self._table, "Counting cards", lambda _: bulk.with_siblings(collection, ids)
        )
        detail = "Undo takes this back. Importing the same file again does not, unless you ask."
        if cards > len(ids):
            others = count(cards - len(ids), "other card")
            detail = f"That includes {others} of the same text: a reverse or a blank. {detail}"
        if confirm(self._table, f"Delete {count(cards, 'card')}?", detail, "Delete"):
            self._run(partial(bulk.delete, collection, ids), "deleted")


class _MoveDialog(Dialog):
    def __init__(self, parent: CardTable, ids: list[int], names: list[str]) -> None:
        self.deck = DeckField(names)
        body = captioned("A deck, or the name of a new one", self.deck)
        super().__init__(parent, f"Move {_cards(ids)}", body, ok="Move")
        self.ok.setEnabled(False)
        self.deck.editTextChanged.connect(self._named)
        self.deck.setFocus()

    def _named(self, name: str) -> None:
        exists = self.deck.findText(name.strip(), Qt.MatchFlag.MatchFixedString) >= 0
        self.ok.set_text("Move" if exists or not name else "Create and move")
        self.ok.setEnabled(bool(name.replace(":", "").strip()))


class _DueDialog(Dialog):
    def __init__(self, parent: CardTable, ids: list[int], today: date) -> None:
        self._today = today
        self._days = QSpinBox(maximum=MAX_INTERVAL_DAYS)
        self._days.setAccessibleName("Days from today")
        self._named = Label(tone=Tone.MUTED, wrap=True)
        body = captioned("Days from today", self._days, self._named)
        super().__init__(parent, f"Set when {_cards(ids)} will be due", body, ok="Set")
        self._days.valueChanged.connect(self._name_day)
        self._name_day()
        self._days.selectAll()
        self._days.setFocus()

    @property
    def day(self) -> date:
        return self._today + timedelta(days=self._days.value())

    def _name_day(self) -> None:
        day = self.day
        self._named.setText(f"{day:%A} {full_date(day)}. Interval and ease stay as they are.")


def _cards(ids: list[int]) -> str:
    return count(len(ids), "card")
