"""The note as its cards will show."""

from PySide6.QtWidgets import QWidget

from gpucards.domain.faces import ordinals
from gpucards.domain.notes import Note
from gpucards.ui.theme import PAD, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.card_view import CardView
from gpucards.ui.widgets.document import Media
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, column, row, scrolling
from gpucards.ui.widgets.panels import Panel


class Preview(QWidget):
    def __init__(self, media: Media) -> None:
        super().__init__()
        self._note: Note | None = None
        self._position = 0
        self.view = CardView(media, compact=True)
        self.turn = Button("", self._turn, Weight.QUIET)
        self._hint = Label("The card appears here as you type.", tone=Tone.MUTED, wrap=True)
        caption = Label("Preview", Role.CAPTION, Tone.MUTED)
        caption.setMinimumHeight(self.turn.sizeHint().height())
        page = scrolling(column(self._hint, self.view, STRETCH))
        panel = column(row(caption, STRETCH, self.turn), page, gap=0)
        self.setLayout(column(Panel(panel)))
        panel.setContentsMargins(PAD, TIGHT, PAD, PAD)

    def show_note(self, note: Note) -> None:
        self._note, cards = note, ordinals(note)
        self._position %= len(cards)
        self.view.preview(note, cards[self._position])
        self.turn.set_text(f"Card {self._position + 1} of {len(cards)}  ›")
        self.turn.setVisible(len(cards) > 1)
        self._hint.setVisible(not any(note.texts) and not note.media)

    def _turn(self) -> None:
        if self._note:
            self._position += 1
            self.show_note(self._note)
