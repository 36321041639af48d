"""Setting a deck's exam date and days off, with the plan that they would give."""

from datetime import timedelta

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QCheckBox, QDateEdit, QRadioButton, QWidget

from gpucards.services import plan
from gpucards.ui import theme
from gpucards.ui.context import Context
from gpucards.ui.exams.calendar import PlanCalendar, to_day, to_qdate
from gpucards.ui.theme import Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.fields import captioned
from gpucards.ui.widgets.labels import Label
from gpucards.ui.widgets.layout import STRETCH, column, row, scrolling

_SUGGESTED = timedelta(weeks=5)
_PICKING = "A click or Space in the calendar marks"
_ABOUT = (
    "New cards are paced to be met in good time, and every card is shown once more in the last"
    " week. Ease and intervals stay as they are."
)


class PlanDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, deck: str) -> None:
        self._context, self._collection = context, context.collection
        stored, today = self._collection.deck(deck), self._collection.today()
        self._deck = stored.name
        ahead = stored.exam_date if stored.exam_date and stored.exam_date >= today else None
        self.date = QDateEdit(to_qdate(ahead or today + _SUGGESTED))
        self.date.setButtonSymbols(QDateEdit.ButtonSymbols.NoButtons)
        self.date.setDisplayFormat("d MMMM yyyy")
        self.date.setDateRange(
            to_qdate(today), to_qdate(today + timedelta(plan.FURTHEST_EXAM_DAYS))
        )
        self._off = set(stored.days_off)
        self.calendar = PlanCalendar(today)
        self.picks_exam, self.picks_off = QRadioButton("The exam"), QRadioButton("Days off")
        self.picks_exam.setChecked(True)
        self.outlook = Label(wrap=True)
        self.raise_limit = QCheckBox()
        self.raise_limit.setChecked(True)
        words = column(
            captioned("Exam date", self.date),
            self.outlook,
            self.raise_limit,
            STRETCH,
            Label(_ABOUT, tone=Tone.MUTED, wrap=True),
            gap=theme.PAD,
        )
        body = row(
            scrolling(words),
            captioned(_PICKING, row(self.picks_exam, self.picks_off, STRETCH), self.calendar),
            gap=theme.PAD,
        )
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        super().__init__(parent, f"Exam plan for {stored.name}", body, ok="Save")
        if stored.exam_date:
            self.buttons.insertWidget(0, Button("Clear the date", self._clear, Weight.QUIET))
        self.date.dateChanged.connect(self._turn_calendar)
        self.picks_off.toggled.connect(self._turn_calendar)
        self.calendar.picked.connect(self._pick)
        self.calendar.setAccessibleName("Calendar")
        self._turn_calendar()
        self.take_size(700, 500)
        self.date.setFocus()

    def accept(self) -> None:
        self.date.interpretText()
        raising = self.raise_limit.isVisible() and self.raise_limit.isChecked()
        exam_date = to_day(self.date.date())
        with self._context.announcing("Exam plan saved."):
            plan.set_exam(self._collection, self._deck, exam_date, self._off, raising)
            super().accept()

    def _clear(self) -> None:
        plan.clear_exam(self._collection, self._deck)
        super().accept()
        self._context.notify_undoable("Exam date cleared.")

    def _pick(self, day: QDate) -> None:
        if self.picks_exam.isChecked():
            self.date.setDate(day)
        else:
            self._off ^= {to_day(day)}
            self._preview()

    def _turn_calendar(self) -> None:
        self._preview()
        start = self.date.date() if self.picks_exam.isChecked() else self.date.minimumDate()
        self.calendar.setSelectedDate(start)

    def _preview(self) -> None:
        exam_date = to_day(self.date.date())
        coming = plan.preview(self._collection, self._deck, exam_date, self._off)
        last_open = exam_date if self.picks_off.isChecked() else to_day(self.date.maximumDate())
        self.calendar.show_plan(exam_date, self._off, last_open)
        self.outlook.setText(coming.sentence)
        self.outlook.set_tone(Tone.GOOD if coming.on_track else Tone.WARN)
        self.raise_limit.setText(coming.offer)
        self.raise_limit.setVisible(bool(coming.offer))
