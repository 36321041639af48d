"""Putting a choice card's key right, in the middle of a session."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from gpucards.services import editing, notes
from gpucards.services.card_attempt import CardAttempt
from gpucards.services.collection import Collection
from gpucards.ui.theme import MARGIN, zoomed
from gpucards.ui.widgets.card_view import CardView
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.layout import scrolling
from gpucards.ui.widgets.several_box import SeveralBox

_WIDTH, _FRAME_HEIGHT = 760, 220  # the frame is all but the card


class KeyDialog(Dialog):
    """It starts from the learner's own choice, which is most often the key that they mean."""

    def __init__(self, parent: QWidget, collection: Collection, attempt: CardAttempt) -> None:
        card, note = attempt.card, attempt.card.note
        self.view = CardView(collection.media, compact=True)
        self.several = SeveralBox(self.view)
        self.relearn = QCheckBox("Learn this card again from the start")
        body = (scrolling(self.view), self.several, self.relearn)
        super().__init__(parent, "Which answer is right?", *body, ok="Save the key")
        self._collection, self._card = collection, card
        self.view.ask(note, order=attempt.showing.order, chosen=attempt.chosen)
        self.view.set_caption(_present_key(attempt))
        self.view.chosen_changed.connect(self._check)
        self.several.setChecked(attempt.takes_several)
        self.relearn.setChecked(not card.is_new)
        self.relearn.setVisible(not card.is_new)
        self._check()
        height = self.view.heightForWidth(zoomed(_WIDTH) - 2 * MARGIN)
        self.take_size(_WIDTH, _FRAME_HEIGHT + height * 100 // zoomed(100))
        self.view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.several.take_key(event):
            super().keyPressEvent(event)

    def accept(self) -> None:
        editing.require_current(self._collection, self._card)
        notes.settle(
            self._collection, self._card.note_id, self.view.chosen, self.relearn.isChecked()
        )
        super().accept()

    def _check(self) -> None:
        self.ok.setEnabled(self.view.chosen not in ((), self._card.note.correct))


def _present_key(attempt: CardAttempt) -> str:
    note, order = attempt.card.note, attempt.showing.order
    numbers = (str(at) for at, index in enumerate(order, 1) if index in (note.correct or ()))
    origin = f", from {note.source.key_origin}" if note.source.key_origin else ""
    return f"The present key is {' and '.join(numbers)}{origin}."
