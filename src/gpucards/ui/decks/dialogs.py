"""A deck's name, place and daily limits; and the question before it is deleted."""

from msgspec.structs import replace
from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from gpucards.domain.decks import SEPARATOR, Deck, clean_name, is_within
from gpucards.domain.errors import BadInput
from gpucards.domain.wording import count
from gpucards.services import bulk, decks
from gpucards.ui.context import Context
from gpucards.ui.editor.fields import TextField
from gpucards.ui.tasks import run_with_progress
from gpucards.ui.theme import GAP, TIGHT, Tone
from gpucards.ui.widgets.dialogs import Dialog, confirm
from gpucards.ui.widgets.fields import Choice, captioned
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import row
from gpucards.ui.widgets.panels import Banner


def edit_deck(parent: QWidget, context: Context, name: str) -> None:
    deck = context.collection.deck(name)
    DeckDialog(parent, context, deck, deck.name.rpartition(SEPARATOR)[0]).ask()


def delete_deck(parent: QWidget, context: Context, name: str) -> None:
    collection = context.collection
    cards, inner = decks.count_cards(collection, name), len(collection.decks(name)) - 1
    lost = [count(cards, "card")] if cards else []
    if inner:
        lost.append(f"{count(inner, 'deck')} inside it")
    detail = f"With it go {' and '.join(lost)}."
    if not lost or confirm(parent, f"Delete “{name}”?", detail, "Delete"):
        run_with_progress(parent, "Deleting", lambda done: bulk.delete_deck(collection, name, done))
        context.notify_undoable(f"Deleted “{name}”")


class DeckDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, deck: Deck | None, inside: str) -> None:
        self._collection, self._deck = context.collection, deck
        shown = deck or Deck("")
        names = decks.names(self._collection)
        self._parents = ["", *(name for name in names if not is_within(name, shown.name))]
        self.name = QLineEdit(shown.name.rpartition(SEPARATOR)[2])
        self.name.setAccessibleName("Name")
        self.inside = Choice("Inside", ["No other deck", *self._parents[1:]])
        self.inside.setCurrentIndex(self._parents.index(inside))
        self.new_per_day = _Limit("New cards a day", shown.new_per_day)
        self.reviews_per_day = _Limit("Reviews a day", shown.reviews_per_day)
        self.description = TextField("Description", "Optional", lines=2, most_lines=4)
        self.description.set_text(shown.description)
        self._sharing = Label(role=Role.SMALL, tone=Tone.MUTED, wrap=True)
        self.fault = Banner(tone=Tone.BAD)
        limits = (self.new_per_day, self.reviews_per_day)
        super().__init__(
            parent,
            "Deck options" if deck else "New deck",
            captioned("Name", self.name),
            captioned("Inside", self.inside),
            row(*(captioned(limit.accessibleName(), limit) for limit in limits)),
            self._sharing,
            captioned("Description", self.description),
            self.fault,
            ok="Save" if deck else "Create",
        )
        self.body.setSpacing(GAP + TIGHT)
        self.inside.currentIndexChanged.connect(self._show_inherited)
        self._show_inherited()
        self.name.selectAll()
        self.name.setFocus()

    def accept(self) -> None:
        try:
            self._save()
        except BadInput as error:
            self.fault.set_text(str(error))
        else:
            super().accept()

    def _save(self) -> None:
        collection = self._collection
        before = self._deck and collection.deck(self._deck.name)  # an import may have changed it
        deck = replace(
            before or Deck(""),
            name=self._parent() + SEPARATOR + clean_name(self.name.text()),
            description=self.description.text,
            new_per_day=self.new_per_day.value,
            reviews_per_day=self.reviews_per_day.value,
        )
        if before is None:
            decks.create(collection, deck)
        else:
            run_with_progress(
                self, "Saving", lambda done: decks.change(collection, before.name, deck, done)
            )

    def _parent(self) -> str:
        return self._parents[self.inside.currentIndex()]

    def _show_inherited(self) -> None:
        parent = self._parent()
        new, reviews = decks.inherited_limits(self._collection, parent)
        self.new_per_day.setPlaceholderText(str(new))
        self.reviews_per_day.setPlaceholderText(str(reviews))
        source = "is shared with the deck above" if parent else "follows Settings"
        self._sharing.setText(f"A limit left empty {source}.")


class _Limit(QLineEdit):
    def __init__(self, name: str, value: int | None) -> None:
        super().__init__("" if value is None else str(value))
        self.setAccessibleName(name)
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), self))

    @property
    def value(self) -> int | None:
        return int(self.text()) if self.text() else None
