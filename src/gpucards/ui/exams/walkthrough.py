"""The questions of a mock exam that was handed in, each with its verdict."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gpucards.domain.cards import Card
from gpucards.domain.exams import OTHER, Attempt, Question, options_hash
from gpucards.services import mock
from gpucards.ui.context import Context
from gpucards.ui.exams import phrases
from gpucards.ui.exams.grid import QuestionGrid, step_with_arrows
from gpucards.ui.theme import TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.card_view import CardView
from gpucards.ui.widgets.labels import ElidedLabel, Label, Role
from gpucards.ui.widgets.layout import STRETCH, column, holding, row
from gpucards.ui.widgets.panels import Panel


class Walkthrough(QWidget):
    """One question at a time, with its explanation."""

    moved = Signal()

    def __init__(self, context: Context, attempt: Attempt) -> None:
        super().__init__()
        self._context, self._attempt = context, attempt
        self._card: Card | None = None
        self.position = attempt.first_to_review
        self.grid = QuestionGrid()
        self.grid.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.facts = ElidedLabel(role=Role.SMALL, tone=Tone.MUTED)
        self.edit = Button("Edit", self._edit, Weight.QUIET, key="E")
        self.view = CardView(context.collection.media, compact=True)
        self.remark = Label(role=Role.STRONG, tone=Tone.MUTED, wrap=True)
        self.view.under_stem.addWidget(self.remark)
        self._deleted = Label("This card has since been deleted.", tone=Tone.MUTED)
        self.wrong = Button("I was wrong", partial(self._mark, False), key="1")
        self.right = Button("I was right", partial(self._mark, True), key="2")
        self._marking = holding(row(self.wrong, self.right, STRETCH))
        steps = [
            Button("", partial(self._step, by), Weight.QUIET, icon=icon)
            for by, icon in ((-1, "back"), (1, "forward"))
        ]
        steps[0].setAccessibleName("Previous question")
        steps[1].setAccessibleName("Next question")
        top = row(self.facts, self.edit, *steps, gap=TIGHT)
        top.setStretch(0, 1)
        card = Panel(column(top, self.view, self._deleted, self._marking, STRETCH))
        layout = row(column(card, STRETCH), column(self.grid, STRETCH))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.grid.picked.connect(self.go_to)
        step_with_arrows(self, self._step)

    def show_attempt(self, attempt: Attempt) -> None:
        self._attempt, question = attempt, attempt.questions[self.position]
        self._card = card = mock.cards_of(self._context.collection, [question])[0]
        self.grid.show_questions(attempt.questions, self.position)
        facts = (
            f"Question {self.position + 1}",
            "" if question.domain == OTHER else question.domain,
            phrases.clock(question.duration_ms),
        )
        self.facts.setText(" · ".join(filter(None, facts)))
        self.setAccessibleName(self.grid.cells[self.position].accessibleName())
        for part in (self.view, self.edit):
            part.setVisible(card is not None)
        self._deleted.setVisible(card is None)
        remark = self._show_card(question, card) if card else ""
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))
        self._marking.setVisible(question.right is None)

    def go_to(self, position: int) -> None:
        self.position = position % len(self._attempt.questions)
        self.show_attempt(self._attempt)
        self.setFocus()
        self.moved.emit()

    def go_to_first(self) -> None:
        self.go_to(self._attempt.first_to_review)

    def _show_card(self, question: Question, card: Card) -> str:
        """Returns what there is to add to it."""
        note = card.note
        if question.options_hash != options_hash(note):
            self.view.preview(note, card.ordinal)
            remark = "Its options have been edited since, so your choice is not shown."
        else:
            self.view.ask(note, card.ordinal, order=question.order, chosen=question.chosen)
            self.view.reveal()
            remark = f"You wrote: {question.written}" if question.written.strip() else ""
        self.view.set_caption(*_verdict(question))
        return remark

    def _step(self, by: int) -> None:
        self.go_to(self.position + by)

    def _edit(self) -> None:
        if self._card:
            self._context.go.edit_note(self._card.note_id)

    def _mark(self, right: bool) -> None:
        self._attempt = mock.mark(self._context.collection, self._attempt.uid, self.position, right)
        self.go_to(self._attempt.first_to_review if self._attempt.unmarked else self.position)


def _verdict(question: Question) -> tuple[str, Tone]:
    if question.right is None:
        return "Yours to mark", Tone.WARN
    if question.right:
        return "Right", Tone.GOOD
    return ("Wrong" if question.answered else "Not answered"), Tone.BAD
