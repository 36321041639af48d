"""A mock exam under way: one question, the clock and the grid. Nothing tells right from wrong."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from gpucards.domain.decks import SEPARATOR
from gpucards.services.sitting import Sitting
from gpucards.ui.exams import phrases
from gpucards.ui.exams.grid import QuestionGrid, step_with_arrows
from gpucards.ui.keys import is_bare, is_enter
from gpucards.ui.study.typing_field import TypingField
from gpucards.ui.theme import GAP, MARGIN, PAD, SCROLL_BAR, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.card_view import CardView
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.document import Media
from gpucards.ui.widgets.labels import ElidedLabel, Label, Role
from gpucards.ui.widgets.layout import (
    STRETCH,
    card_wide,
    column,
    holding,
    row,
    scroll_to,
    scrolling,
)
from gpucards.ui.widgets.panels import Bar, FooterBar, announce

_TICK_MS = 250
_HURRY_SHARE = 0.1  # of the time allowed


class SittingPage(QWidget):
    pause_wanted = Signal()
    finish_wanted = Signal()

    def __init__(self, media: Media, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self._shown: object = None
        self.view = CardView(media)
        self.field = TypingField()
        self.view.under_stem.addWidget(self.field)
        self.grid = QuestionGrid()
        self.tally = Label(role=Role.CAPTION, tone=Tone.MUTED)
        page = card_wide(column(self.view))
        page.setContentsMargins(MARGIN, PAD, PAD, GAP)
        self._scroller = scrolling(page)
        self.setLayout(
            column(self._header(), row(self._scroller, self._side()), self._footer(), gap=0)
        )

        self.view.chosen_changed.connect(self._chose)
        self.field.textEdited.connect(self._wrote)
        self.grid.picked.connect(self._go_to)
        step_with_arrows(self, self._step)
        self.timer = QTimer(self, interval=_TICK_MS)
        self.timer.timeout.connect(self._tick)
        self.timer.start()
        self.refresh()

    def refresh(self) -> None:
        attempt, question = self.sitting.attempt, self.sitting.question
        if self._shown != (shown := (question.note_uid, question.order, self.sitting.card.note)):
            self._shown = shown
            self._ask()
        last = attempt.position == len(attempt.questions) - 1
        self.position.setText(f"Question {attempt.position + 1} of {len(attempt.questions)}")
        self.tally.setText(phrases.answered(attempt))
        self.grid.show_questions(attempt.questions, attempt.position)
        typing = not self.field.isHidden()
        self.flag.set_text("Flagged" if question.flagged else "Flag", "" if typing else "F")
        self.previous.set_text("Back", "Alt ←" if typing else "←")
        self.previous.setEnabled(attempt.position > 0)
        self.next.set_text("Hand in…" if last else "Next", "Enter")
        self.hand_in.setVisible(not last)
        self._show_clock()

    def clear_answer(self) -> None:
        self.sitting.answer()
        self._ask()
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        buttons: dict[int, Button] = {Qt.Key.Key_F: self.flag, Qt.Key.Key_Escape: self.pause}
        button = self.next if is_enter(event) else buttons.get(event.key())
        if button and is_bare(event) and not event.isAutoRepeat():
            button.click()
        else:
            event.ignore()

    def _header(self) -> QWidget:
        self.pause = Button("Pause", self.pause_wanted.emit, Weight.QUIET, icon="back", key="Esc")
        title = ElidedLabel(" · ".join(self.sitting.attempt.deck.split(SEPARATOR)), tone=Tone.MUTED)
        self.clock = Label(role=Role.HEADING)
        self._time_left = Bar("Time left")
        line = row(self.pause, title, self.clock)
        line.setStretch(1, 1)
        layout = column(line, self._time_left, gap=6)
        layout.setContentsMargins(MARGIN, GAP, MARGIN, TIGHT)
        return holding(layout)

    def _side(self) -> QWidget:
        self.hand_in = Button("Hand in…", self._hand_in)
        self.hand_in.setFixedWidth(self.grid.full_width() - TIGHT)
        cells = scrolling(column(self.grid, STRETCH))
        cells.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        cells.setFixedWidth(self.grid.full_width() + SCROLL_BAR)
        layout = column(self.tally, cells, self.hand_in)
        layout.setContentsMargins(0, PAD, GAP + TIGHT, PAD)
        side = holding(layout)
        side.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        return side

    def _footer(self) -> QWidget:
        self.position = ElidedLabel(tone=Tone.MUTED)
        self.flag = Button("Flag", self._flag)
        self.previous = Button("Back", lambda: self._step(-1))
        self.next = Button("Next", self._advance, Weight.PRIMARY)
        line = row(self.position, self.flag, self.previous, self.next)
        line.setStretch(0, 1)
        return FooterBar(line)

    def _ask(self) -> None:
        question, card = self.sitting.question, self.sitting.card
        note = card.note
        self.view.ask(note, card.ordinal, order=question.order, chosen=question.chosen)
        if not note.options:
            self.view.set_caption("Type the answer")
        self.field.reset()
        self.field.setText(question.written)
        self.field.setVisible(not note.options)
        self._scroller.verticalScrollBar().setValue(0)
        self.setFocusProxy(self.view if note.options else self.field)
        self.setFocus()
        announce(self, self.view.stem.toPlainText())

    def _show_clock(self) -> None:
        left_ms = self.sitting.remaining_ms
        share = left_ms / (self.sitting.attempt.minutes * 60_000)
        hurry = share < _HURRY_SHARE
        self.clock.setText(f"{phrases.clock(left_ms)} left")
        self.clock.set_tone(Tone.BAD if hurry else Tone.TEXT)
        self._time_left.set_fraction(share, Tone.BAD if hurry else Tone.GOOD)

    def _tick(self) -> None:
        self._show_clock()
        if self.sitting.remaining_ms > 0:
            self.sitting.tick()
        else:
            self.finish_wanted.emit()

    def _chose(self) -> None:
        self.sitting.answer(self.view.chosen)
        self.refresh()

    def _wrote(self, text: str) -> None:
        self.sitting.answer(written=text)
        self.refresh()

    def _flag(self) -> None:
        self.sitting.toggle_flag()
        self.refresh()

    def _step(self, by: int) -> None:
        self._go_to(self.sitting.attempt.position + by)

    def _go_to(self, position: int) -> None:
        self.sitting.go_to(position)
        self.refresh()
        scroll_to(self.grid.cells[self.sitting.attempt.position])

    def _advance(self) -> None:
        attempt = self.sitting.attempt
        if attempt.position < len(attempt.questions) - 1:
            self._step(1)
        else:
            self._hand_in()

    def _hand_in(self) -> None:
        attempt = self.sitting.attempt
        detail = Label(phrases.loose_ends(attempt), tone=Tone.MUTED, wrap=True)
        dialog = Dialog(
            self.window(), "Hand in the exam?", detail, ok="Hand in", cancel="Keep going"
        )
        if attempt.is_complete:
            dialog.ok.setFocus()
        else:
            dialog.suggest_cancel()
        self.timer.stop()  # or the time might run out, and this page go, under the open dialog
        sure = dialog.ask()
        if isValid(self) and self.isVisible():  # a change from outside may have ended the exam
            self.timer.start()
            if sure:
                self.finish_wanted.emit()
