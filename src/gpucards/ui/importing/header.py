"""The top of the preview: what was found, where it goes, and the button that adds it."""

from PySide6.QtWidgets import QCheckBox, QWidget

from gpucards.domain.wording import count
from gpucards.services import decks
from gpucards.services.importing import Change, Rules
from gpucards.services.pending import WAITING, Status, with_rules
from gpucards.ui.importing import phrases
from gpucards.ui.importing.desk import Desk
from gpucards.ui.importing.dialogs import show_remarks
from gpucards.ui.theme import GAP, Tone, zoomed
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.fields import DeckField
from gpucards.ui.widgets.labels import ElidedLabel, Label, Role, plain_tip
from gpucards.ui.widgets.layout import STRETCH, column, row
from gpucards.ui.widgets.panels import Banner

_BRIEF = 220  # characters of the remarks that the banner shows


class Header(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._files_deck = desk, ""
        self.deck = DeckField()
        self.deck.setMinimumSize(zoomed(110), zoomed(38))
        self.deck.setMaximumWidth(zoomed(240))
        self._deck_label = Label("Deck", tone=Tone.MUTED)
        self.discard = Button("Discard", weight=Weight.QUIET)
        self.add = Button("", weight=Weight.PRIMARY)
        self.add.setToolTip("Ctrl+Enter")
        self.subtitle = ElidedLabel(tone=Tone.MUTED)
        self.subtitle.setMinimumHeight(zoomed(30))
        self.next = Button("Next that needs you", weight=Weight.QUIET, key="N", tone=Tone.WARN)
        self.remarks = Banner("Show all", self._show_remarks)
        self.restore, self.overwrite = QCheckBox(), QCheckBox()
        for box in (self.restore, self.overwrite):
            box.clicked.connect(self._set_rules)

        title = Label("Import", Role.TITLE)
        top = row(title, STRETCH, self._deck_label, self.deck, self.add)
        top.setStretch(3, 100)
        found = row(self.subtitle, self.next, self.discard)
        found.setStretch(0, 1)
        rules = row(self.restore, self.overwrite, STRETCH, gap=GAP)
        self.setLayout(column(top, found, self.remarks, rules, gap=6))

    @property
    def chosen_deck(self) -> str | None:
        """None leaves each card in the deck that its file names."""
        name = self.deck.currentText().strip()
        return name if name and name != self._files_deck else None

    def forget_deck(self) -> None:
        self._files_deck = ""
        self.deck.clear()

    def refresh(self) -> None:
        pending = self._desk.pending
        tally, rules = pending.tally(), pending.rules
        self.subtitle.setText(phrases.subtitle(pending))
        self.subtitle.setToolTip(plain_tip(self.subtitle.text()))
        action = phrases.action(pending)
        self.add.set_text(action or "Nothing new")
        self.add.setEnabled(bool(action))
        self.next.setVisible(any(tally[status] for status in WAITING))
        self._list_decks()

        remarks = phrases.remarks(pending)
        text = "  ·  ".join(remarks[:_BRIEF])
        self.remarks.set_text(text if len(text) <= _BRIEF else text[:_BRIEF] + "…")
        self.remarks.button.setVisible(len(text) > _BRIEF)

        deleted = tally[Status.DELETED] + pending.whole_cards[Change.DELETED]
        edited = tally[Status.EDIT_KEPT] + tally[Status.KEY_DIFFERS]
        self.restore.setText(f"Bring back {count(deleted, 'card') if deleted else 'deleted cards'}")
        self.overwrite.setText("Let the file replace my edits and keys")
        for box, is_on, applies in (
            (self.restore, rules.restore_deleted, deleted),
            (self.overwrite, rules.replace_edits, edited),
        ):
            box.setChecked(is_on)
            box.setVisible(is_on or bool(applies))

    def _list_decks(self) -> None:
        pending, chosen = self._desk.pending, self.chosen_deck
        named = "".join(pending.decks) if len(pending.decks) == 1 else ""
        if named != self._files_deck or not self.deck.count():
            self._files_deck = named
            names = dict.fromkeys([named, *decks.names(self._desk.collection)])
            self.deck.offer(filter(None, names), chosen or named)
        if field := self.deck.lineEdit():
            field.setPlaceholderText(phrases.destinations(pending))
            field.setToolTip(plain_tip(field.placeholderText()))
        for widget in (self._deck_label, self.deck):
            widget.setVisible(bool(pending.rows))

    def _set_rules(self) -> None:
        rules = Rules(self.restore.isChecked(), self.overwrite.isChecked())
        self._desk.amend(with_rules(self._desk.pending, rules))

    def _show_remarks(self) -> None:
        show_remarks(self, phrases.remarks(self._desk.pending))
