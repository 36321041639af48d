"""The selected card of the preview, in full, with the buttons that repair it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from gpucards.domain.notes import Note
from gpucards.services.collection import Collection
from gpucards.services.pending import WAITING, Row, Status, current_note
from gpucards.ui import theme
from gpucards.ui.held.settler import Settler
from gpucards.ui.importing.card_list import INSET
from gpucards.ui.importing.phrases import caption
from gpucards.ui.theme import GAP, TIGHT, Tone, zoomed
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.document import Media
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, column, row

_CRAMPED = 300  # pixels: under this width, the longest button is cut short
_ROOMY = 430  # pixels: from this width on, the buttons show their keys


class OpenCard(QWidget):
    def __init__(self, collection: Collection, media: Media) -> None:
        super().__init__()
        self._collection, self._tone = collection, Tone.GOOD
        self._shown: tuple[Note, Status] | None = None
        self.caption = Label(role=Role.CAPTION, wrap=True)
        self.settler = Settler(collection, media, compact=True)
        self.picture = Button("Add the picture…", weight=Weight.QUIET, key="P", tone=Tone.WARN)
        self.marks = Button("", weight=Weight.QUIET, tone=Tone.WARN)
        self.use = Button("", weight=Weight.PRIMARY)
        self.rekey = Button("", weight=Weight.QUIET)
        self.edit = Button("", weight=Weight.QUIET)
        self.skip = Button("", weight=Weight.QUIET)
        self.more = Button("", weight=Weight.QUIET, icon="more")
        self.more.setAccessibleName("More repairs")
        self.menu = QMenu(self)
        self.more.setMenu(self.menu)
        actions = row(self.use, self.rekey, self.edit, self.skip, STRETCH, self.more, gap=TIGHT)
        actions.setContentsMargins(0, TIGHT, 0, 0)
        self.settler.under_answer.addWidget(self.picture)
        self.settler.under_answer.addWidget(self.marks)
        self.settler.under_answer.addLayout(actions)
        layout = column(self.caption, self.settler, gap=6)
        layout.setContentsMargins(INSET, GAP + 1, INSET, GAP)
        self.setLayout(layout)
        self.settler.changed.connect(self._offer)

    def show_row(self, card: Row) -> None:
        """A choice that is half made survives, unless the card itself has changed."""
        words, self._tone = caption(card)
        self.caption.setText(words)
        self.caption.set_tone(self._tone)
        shown = (current_note(self._collection, card), card.status)
        if shown != self._shown:
            self._shown = shown
            self.settler.show_note(shown[0], asking=card.status in WAITING)
        self.update()

    def offer_marks(self, cards: int) -> None:
        self.marks.set_text(f"See the marks of {cards:,} such cards…", "A")
        self.marks.setVisible(cards > 1)

    def forget(self) -> None:
        self._shown = None

    def ask_key(self, asking: bool) -> None:
        self.settler.show_note(self.settler.note, asking)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._offer()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, focused = theme.colors(), self.window().focusWidget()
        has_focus = focused is not None and focused.isAncestorOf(self)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colors.of(self._tone), 2.5 if has_focus else 1))
            painter.setBrush(QColor(colors.surface))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 10, 10)

    def _offer(self) -> None:
        settler, status = self.settler, self._shown[1] if self._shown else None
        for button, text, key in (
            (self.use, settler.action, "Enter"),
            (self.rekey, "Change key" if self.width() >= zoomed(_CRAMPED) else "Key", "K"),
            (self.edit, "Edit", "E"),
            (self.skip, "Include" if status is Status.SKIPPED else "Skip", "S"),
        ):
            button.set_text(text, key if self.width() >= zoomed(_ROOMY) else "")
        is_open = status not in (Status.SKIPPED, Status.DELETED)
        self.use.setVisible(settler.asking)
        self.use.setEnabled(settler.is_answered)
        self.picture.setVisible(settler.query.lacks_picture)
        self.rekey.setVisible(is_open and not settler.asking and bool(settler.note.options))
        self.edit.setVisible(is_open)
        self.more.setVisible(is_open)
