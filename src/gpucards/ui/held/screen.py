"""Held cards, one at a time: choose the key and press Enter."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox

from gpucards.domain.cards import Card
from gpucards.domain.wording import count
from gpucards.services import browse, bulk, editing, notes
from gpucards.ui.context import Context
from gpucards.ui.held.pictures import ask_for_picture
from gpucards.ui.held.settler import Settler
from gpucards.ui.keys import is_bare, is_enter
from gpucards.ui.screen import Screen
from gpucards.ui.theme import GAP, MARGIN, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.labels import ElidedLabel, Label, Role
from gpucards.ui.widgets.layout import STRETCH, card_wide, column, holding, row, scrolling
from gpucards.ui.widgets.panels import Banner, Bar, EmptyState, FooterBar, announce

_SETTLE = "Settle card"
_OWN_STEPS = (_SETTLE, "Delete")
_Key = Qt.Key


class HeldScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.card: Card | None = None
        self._put_off: list[set[int]] = []  # the card ids of each note left for later
        self._put_off_at = -1  # the collection's revision then
        self._most = 0
        self._started_at = 0

        self.left = Label(tone=Tone.MUTED)
        self.take_back = Button("", context.undo, Weight.QUIET)
        self.bar = Bar("Settled so far")
        self.reason = Banner("Add the picture…", self._add_picture, key="P")
        self.origin = ElidedLabel(role=Role.CAPTION, tone=Tone.MUTED)
        self.settler = Settler(context.collection, context.collection.media, compact=False)
        self.relearn = QCheckBox("Learn this card again from the start")
        self.accept = Button("", self._accept, Weight.PRIMARY)
        self.settler.changed.connect(lambda: self.accept.setEnabled(self.settler.is_answered))
        self.again = Button("Look again", self.start)
        self.study = Button("Study", context.go.study, Weight.PRIMARY, key="Enter")
        self.finished = EmptyState("", "", self.again, self.study)

        page = column(self.reason, self.origin, self.settler, self.relearn, STRETCH)
        middle = card_wide(page)
        middle.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
        self._scroll = scrolling(middle)
        self._work = holding(column(self._scroll, self._footer(), gap=0))
        back = Button("Held cards", context.go.back, Weight.QUIET, icon="back", key="Esc")
        header = column(row(back, STRETCH, self.take_back, self.left), self.bar, gap=TIGHT)
        header.setContentsMargins(MARGIN, GAP, MARGIN, 0)
        self.setLayout(column(header, self._work, self.finished, gap=0))
        self.setAccessibleName("Held cards")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.set_immersive(True)

    def start(self) -> None:
        self._put_off, self._most, self.card = [], 0, None
        self._started_at = self.context.collection.revision()
        self.refresh()

    def refresh(self) -> None:
        collection = self.context.collection
        held = browse.find_ids(collection, "is:held")
        put_off = set[int]().union(*self._put_off)
        waiting = [card_id for card_id in held if card_id not in put_off]
        self._most = max(self._most, len(waiting))
        self.bar.set_fraction(1 - len(waiting) / self._most if self._most else 1)
        self.left.setText(f"{len(waiting):,} left" if waiting else "")
        card = notes.card(collection, waiting[0]) if waiting else None
        self._work.setVisible(card is not None)
        self.finished.setVisible(card is None)
        if card is None:
            self._show_end(len(held))
        elif not self.card or (card.id, card.note) != (self.card.id, self.card.note):
            self._show_card(card)
        self.card = card
        stored = collection.undo_label if collection.revision() > self._started_at else None
        step = self.undo_label() or (stored if stored in _OWN_STEPS else None)
        self.take_back.set_text(f"Undo: {step}", "Ctrl+Z")
        self.take_back.setVisible(bool(step))
        self.state_changed.emit()

    def undo_label(self) -> str | None:
        is_latest = self._put_off and self._put_off_at == self.context.collection.revision()
        return "Later" if is_latest else None

    def undo(self) -> None:
        self._put_off.pop()
        self._put_off_at = -1
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        actions = {
            _Key.Key_E: self._edit,
            _Key.Key_L: self._later,
            _Key.Key_P: self._add_picture,
            _Key.Key_Delete: self._delete,
        }
        if event.isAutoRepeat() or not is_bare(event):
            event.ignore()
        elif event.key() == _Key.Key_Escape:
            # From the answer field, the first Esc only frees the letter keys.
            self.setFocus() if self.settler.answer.hasFocus() else self.context.go.back()
        elif is_enter(event):
            self._accept() if self.card else self.study.click()
        elif self.card and not self.settler.take_key(event):
            actions.get(_Key(event.key()), event.ignore)()

    def _footer(self) -> FooterBar:
        line = row(
            Button("Delete", self._delete, Weight.QUIET, key="Del"),
            STRETCH,
            Button("Edit", self._edit, key="E"),
            Button("Later", self._later, key="L"),
            self.accept,
        )
        return FooterBar(card_wide(line))

    def _show_card(self, card: Card) -> None:
        note, source = card.note, card.note.source
        self.settler.show_note(note, asking=True)
        self.reason.set_text(note.held or "")
        self.reason.button.setVisible(self.settler.query.lacks_picture)
        place = (note.deck, source.file, f"line {source.line:,}" if source.line else "")
        self.origin.setText(" · ".join(filter(None, place)))
        self.relearn.setChecked(False)
        self.relearn.setVisible(not card.is_new)
        self.accept.set_text(self.settler.action, "Enter")
        self._scroll.verticalScrollBar().setValue(0)
        must_type = not self.settler.view.rows and not self.settler.is_answered
        target = self.settler.answer if must_type else self.settler.view
        target.setFocus()
        announce(self, note.held or "")

    def _show_end(self, put_off: int) -> None:
        title, text = "No card is held", "Every card has its answer and can be studied."
        if put_off:
            title = f"{count(put_off, 'card')} left for later"
            text = "Held cards stay out of your sessions until you settle them."
        self.finished.title.setText(title)
        self.finished.text.setText(text)
        self.again.setVisible(bool(put_off))
        self.setFocus()

    def _accept(self) -> None:
        card, relearn = self.card, self.relearn.isChecked()  # a question may come in between
        if card and (note := self.settler.result()):
            editing.require_current(self.context.collection, card)
            notes.edit(self.context.collection, card.note_id, note, relearn=relearn, label=_SETTLE)
            self.refresh()

    def _edit(self) -> None:
        if self.card:
            self.context.go.edit_note(self.card.note_id)

    def _add_picture(self) -> None:
        card = self.card if self.settler.query.lacks_picture else None
        if card and (edited := ask_for_picture(self, card.note)):
            editing.require_current(self.context.collection, card)
            notes.edit(self.context.collection, card.note_id, *edited, label="Add picture")
            self.refresh()

    def _later(self) -> None:
        if self.card:
            siblings = editing.cards_of(self.context.collection, self.card.note_id)
            self._put_off.append({card.id for card in siblings})
            self._put_off_at = self.context.collection.revision()
            self.refresh()

    def _delete(self) -> None:
        if self.card:
            bulk.delete(self.context.collection, [self.card.id])
            self.refresh()
