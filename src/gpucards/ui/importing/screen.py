"""Import: hand something over, check and repair its cards, add them in one step."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent

from gpucards.domain.errors import BadInput
from gpucards.services import pending
from gpucards.services.pending import Paste, Pending
from gpucards.services.reading import ReadOptions
from gpucards.ui.context import Context
from gpucards.ui.importing import phrases
from gpucards.ui.importing.desk import NOTHING, Desk
from gpucards.ui.importing.dialogs import fill_encodings
from gpucards.ui.importing.done import Done
from gpucards.ui.importing.preview import Preview
from gpucards.ui.importing.start import Start
from gpucards.ui.screen import Screen
from gpucards.ui.tasks import paint_now, run_with_progress
from gpucards.ui.theme import MARGIN, PAD
from gpucards.ui.widgets.dialogs import confirm
from gpucards.ui.widgets.layout import column

_LISTED_FAILURES = 5
_TWO_PANES_WIDTH = 850

Page = Start | Preview | Done


class ImportScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.desk = Desk(self, context.collection)
        self.start = Start()
        self.done = Done(context, self._begin_again)
        self._page: Page = self.start
        self._refused = NOTHING
        self._layout = column(self.start, self.done)
        self._layout.setContentsMargins(MARGIN, MARGIN, MARGIN, PAD)
        self.setLayout(self._layout)
        self.setAccessibleName("Import")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.start.chosen.connect(self.read)
        self.start.typed.connect(self.read_paste)
        self.start.by_hand.clicked.connect(lambda: self._open(self._refused))
        self.desk.changed.connect(self.state_changed)
        self.done.hide()

    @cached_property
    def preview(self) -> Preview:
        """Built once there is something to show, which halves the wait for this screen."""
        preview = Preview(self.desk)
        preview.hide()
        preview.header.add.clicked.connect(self._add)
        preview.header.discard.clicked.connect(self._discard)
        self._layout.addWidget(preview)
        return preview

    @property
    def _previewing(self) -> bool:
        return isinstance(self._page, Preview)

    @property
    def width_wanted(self) -> int:
        two_panes = self._previewing and self.desk.pending.rows
        return _TWO_PANES_WIDTH if two_panes else super().width_wanted

    def read(self, origins: Sequence[Path] | Paste, encoding: str | None = None) -> None:
        options = ReadOptions(
            encoding, day_start_hour=self.context.collection.settings.day_start_hour
        )
        paint_now()
        found = self.desk.prepare("Reading", lambda watch: pending.read(origins, options, watch))
        if found.is_unreadable:
            self._refuse(origins, found)
        elif self._may_drop("Preview the new one instead?", "Discard repairs"):
            self._open(found)

    def read_paste(self, text: str, html: str | None = None) -> None:
        self.read(Paste(text, html))

    def refresh(self) -> None:
        if self._page is self.done and self.context.collection.redo_label == "Import":
            self._turn_to(self.preview)  # it was undone, and the repairs are still here
        if self._previewing:
            self.desk.plan_again()
        self._offer_undo()

    def undo_label(self) -> str | None:
        return self.desk.undo_label if self._previewing else None

    def undo(self) -> None:
        self.desk.undo()

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self._page.take_focus()

    def showEvent(self, _event: QShowEvent) -> None:
        self.window().installEventFilter(self)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._page is self.done and not event.spontaneous():
            self._begin_again()

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        """Repairs outlast a visit to another screen, so quitting asks from there too."""
        if event.type() is not QEvent.Type.Close or self._may_drop("Quit now?", "Quit"):
            return False
        event.ignore()
        return True

    def _open(self, found: Pending) -> None:
        self.preview.header.forget_deck()
        paint_now()  # the first preview has just been built, and filling it takes as long again
        self._turn_to(self.preview)
        self.desk.open(found)
        self.preview.take_focus()

    def _turn_to(self, page: Page) -> None:
        leaving, self._page = self._page, page
        self._refused = NOTHING
        self.start.failure.set_text("")
        leaving.setVisible(leaving is page)
        page.show()
        if self.isVisible():
            page.take_focus()
        self.state_changed.emit()

    def _offer_undo(self) -> None:
        """Only while it would take back the import, and not a card that was written since."""
        self.done.undo.setVisible(self.context.collection.undo_label == "Import")

    def _may_drop(self, question: str, action: str) -> bool:
        if not self._previewing or not self.desk.pending.is_repaired:
            return True
        detail = "The cards that you repaired on the Import screen have not been added."
        return confirm(self.window(), question, detail, action, "Keep them")

    def _refuse(self, origins: Sequence[Path] | Paste, found: Pending) -> None:
        failures = phrases.remarks(found)
        text = "\n".join(failures[:_LISTED_FAILURES] + ["…"] * (len(failures) > _LISTED_FAILURES))
        if self._previewing:
            raise BadInput(text)
        self._begin_again()
        self._refused = found
        self.start.failure.set_text(text)
        self.start.by_hand.setVisible(found.has_text)
        if isinstance(origins, Paste):
            self.start.offer_to_mend(origins.text)
        encoding = found.files[0].options.encoding
        self.start.failure.button.setVisible(bool(encoding) or "encoding" in text)
        self.start.encodings.clear()
        fill_encodings(self.start.encodings, encoding, lambda name: self.read(origins, name))

    def _discard(self) -> None:
        if self._may_drop("Discard this import?", "Discard"):
            self._begin_again()

    def _begin_again(self) -> None:
        self._turn_to(self.start)
        self.desk.open(NOTHING)

    def _add(self) -> None:
        if not self.preview.is_finished():
            return
        collection, now = self.context.collection, self.desk.pending
        deck = self.preview.header.chosen_deck
        self.desk.rest()
        outcome = run_with_progress(
            self, "Importing", lambda progress: pending.apply(collection, now, deck, progress)
        )
        if now.files[0].origin == Paste(self.start.text.toPlainText()):
            self.start.text.clear()
        self.done.show_outcome(outcome, pending.deck_added_to(outcome))
        self._offer_undo()
        self._turn_to(self.done)
        self.desk.rest()
