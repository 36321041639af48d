"""Source beside cards. Selecting in either selects in the other."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from gpucards.services import repair
from gpucards.services.pending import WAITING
from gpucards.ui.importing import phrases
from gpucards.ui.importing.card_list import CardList
from gpucards.ui.importing.desk import Desk
from gpucards.ui.importing.header import Header
from gpucards.ui.importing.open_card import OpenCard
from gpucards.ui.importing.repairs import Repairs
from gpucards.ui.importing.source_pane import SourcePane
from gpucards.ui.keys import digit, is_bare, is_enter
from gpucards.ui.menus import add_item
from gpucards.ui.theme import GAP, Tone
from gpucards.ui.widgets.buttons import Button
from gpucards.ui.widgets.dialogs import confirm
from gpucards.ui.widgets.fields import on_ctrl_enter
from gpucards.ui.widgets.layout import column

_Key = Qt.Key


class Preview(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._repairs = desk, Repairs(self, desk)
        self._from_source = False
        self._marked_alike = frozenset[int]()  # kept, as finding them walks every row
        self.header = Header(desk)
        self.source = SourcePane(desk)
        self.card = OpenCard(desk.collection, self._repairs.media)
        self.cards = CardList(self.card)
        panes = QSplitter(childrenCollapsible=False, handleWidth=GAP)
        panes.addWidget(self.source)
        panes.addWidget(self.cards)
        panes.setSizes([4200, 5800])
        layout = column(self.header, panes, gap=6)
        layout.setStretch(1, 1)
        self.setLayout(layout)

        self._keys: dict[int, Button] = {}
        self._bind_buttons()
        self._split = add_item(self.card.menu, "Split…\tX", self._on_card(self._repairs.split))
        merge = self._on_card(self._repairs.merge)
        self._merge = add_item(self.card.menu, "Merge with the next card\tJ", merge)
        on_ctrl_enter(self, self.header.add.click)
        desk.changed.connect(self._refresh)
        desk.went_to.connect(self._go_to)
        self.cards.chosen.connect(self._card_chosen)
        self.source.view.selected.connect(self._lines_chosen)
        self.source.file_chosen.connect(self._file_chosen)
        self.source.reread.connect(lambda options: self._repairs.reread(self.source.at, options))

    def take_focus(self) -> None:
        pending = self._desk.pending
        without_cards = self.source.view if pending.is_unreadable else self.header.add
        (self.cards if pending.rows else without_cards).setFocus()

    def is_finished(self) -> bool:
        """Asks about an answer that was marked on the open card and not accepted."""
        if not self._desk.pending.rows or not self.card.settler.is_touched:
            return True
        detail = "You have marked it on the open card, and not accepted it yet."
        if confirm(self, "Use your answer?", detail, "Use it", "Go back"):
            self._use_key()
        return not self.card.settler.is_touched

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, settler = event.key(), self.card.settler
        typing = self.header.deck.hasFocus()
        if typing or event.isAutoRepeat() or not is_bare(event):
            event.ignore()
            return
        if not self._desk.pending.rows:
            self._press_button(event)
            return
        if digit(event) is not None and self.card.rekey.isVisible():
            self.card.ask_key(True)
        if settler.take_key(event):
            return
        if is_enter(event) and settler.asking:
            self._use_key()
        elif key == _Key.Key_Escape:
            self.card.ask_key(self._desk.pending.rows[self.cards.at].status in WAITING)
            self.take_focus()
        elif key in (_Key.Key_X, _Key.Key_J) and self.card.more.isVisible():
            (self._split if key == _Key.Key_X else self._merge).trigger()
        else:
            self._press_button(event)

    def _press_button(self, event: QKeyEvent) -> None:
        if (button := self._keys.get(event.key())) and button.isVisible():
            button.click()
        else:
            event.ignore()

    def _bind_buttons(self) -> None:
        card, repairs = self.card, self._repairs
        self._keys = {
            _Key.Key_Delete: card.skip,
            _Key.Key_G: self.source.key,
            _Key.Key_R: self.source.options,
        }
        card.use.clicked.connect(self._use_key)
        for button, key, run in (
            (card.rekey, _Key.Key_K, lambda: card.ask_key(True)),
            (card.edit, _Key.Key_E, lambda: repairs.edit(self.cards.at, card.settler.note)),
            (card.skip, _Key.Key_S, self._on_card(repairs.skip)),
            (
                card.picture,
                _Key.Key_P,
                lambda: repairs.add_picture(self.cards.at, card.settler.note),
            ),
            (card.marks, _Key.Key_A, self._use_marks),
            (self.header.next, _Key.Key_N, self._next_waiting),
            (self.source.make, _Key.Key_C, self._make_card),
        ):
            self._keys[key] = button
            button.clicked.connect(run)

    def _on_card(self, run: Callable[[int], None]) -> Callable[[], None]:
        return lambda: run(self.cards.at)

    def _refresh(self) -> None:
        pending, self._marked_alike = self._desk.pending, frozenset()
        self.cards.show_rows(pending.rows)
        if not pending.files:
            self.card.forget()
            self.source.view.show_lines((), ())
            return
        self.header.refresh()
        self.source.show_file(min(self.source.at, len(pending.files) - 1))
        self.cards.setVisible(bool(pending.rows))
        self._show_card()

    def _go_to(self, at: int) -> None:
        if rows := self._desk.pending.rows:
            self.cards.select(min(at, len(rows) - 1))
            self.take_focus()
        elif self._desk.pending.has_text:
            self.source.mark((), (), Tone.GOOD)
            self.take_focus()

    def _card_chosen(self, at: int) -> None:
        row = self._desk.pending.rows[at]
        if row.file != self.source.at or not self.source.view.model().rowCount():
            self.source.show_file(row.file)
        self._show_card()
        if not self._from_source:
            self.source.view.clearSelection()
            self.source.view.bring_into_view(row.draft.lines)

    def _show_card(self) -> None:
        pending, at = self._desk.pending, self.cards.at
        if at < 0:
            return
        row = pending.rows[at]
        self.card.show_row(row)
        if at not in self._marked_alike:
            self._marked_alike = frozenset(repair.marked_alike(pending, at))
        self.card.offer_marks(len(self._marked_alike))
        self._split.setEnabled(repair.can_split(pending, at))
        self._merge.setEnabled(repair.can_merge(pending, at))
        if row.file == self.source.at:
            tone = Tone.WARN if phrases.caption(row)[1] is Tone.WARN else Tone.GOOD
            overruled = row.draft.note.source.key_origin == "you"
            self.source.mark(row.draft.lines, () if overruled else row.draft.key_lines, tone)
        else:
            self.source.mark((), (), Tone.GOOD)

    def _lines_chosen(self) -> None:
        lines = self.source.view.selected_lines
        at = self._desk.pending.owners[self.source.at].get(lines[0]) if len(lines) == 1 else None
        if at is not None:
            self._from_source = True
            self.cards.select(at)
            self._from_source = False

    def _file_chosen(self, file: int) -> None:
        self.source.show_file(file)
        if (first := self._desk.pending.first_row(file)) is None:
            self._show_card()
        else:
            self.cards.select(first)

    def _use_key(self) -> None:
        was_held = self.card.settler.note.held
        if note := self.card.settler.result():
            self._repairs.set_key(self.cards.at, note)
            self.card.ask_key(False)
            if was_held:
                self._next_waiting()

    def _use_marks(self) -> None:
        if self._repairs.use_marks(self.cards.at):
            self._next_waiting()

    def _next_waiting(self) -> None:
        if (at := self._desk.pending.next_waiting(self.cards.at)) is not None:
            self._go_to(at)

    def _make_card(self) -> None:
        file, view = self.source.at, self.source.view
        if words := view.selected_words:
            self._repairs.make_blank(file, view.selected_lines[0], words)
        else:
            self._repairs.make_card(file, view.selected_lines)
