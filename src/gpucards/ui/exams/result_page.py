"""A mock exam handed in: the score and its domains and times."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gpucards.domain.exams import Attempt
from gpucards.domain.query import with_ids
from gpucards.domain.wording import count, long_day
from gpucards.services import mock
from gpucards.ui.charts.chart import ChartPanel
from gpucards.ui.context import Context
from gpucards.ui.exams import phrases
from gpucards.ui.exams.walkthrough import Walkthrough
from gpucards.ui.keys import digit, is_bare, is_enter
from gpucards.ui.theme import GAP, MARGIN, PAD, PAGE_WIDTH, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import (
    STRETCH,
    centred,
    clear,
    column,
    holding,
    row,
    scrolling,
    settle_layouts,
)
from gpucards.ui.widgets.panels import Banner, Bar, Panel


class ResultPage(QWidget):
    def __init__(self, context: Context, attempt: Attempt, done: Callable[[], object]) -> None:
        super().__init__()
        self._context, self.attempt = context, attempt
        self.done = Button("Done", done, key="Esc")
        self.drill = Button("", self._drill, Weight.PRIMARY)
        self.headline = Label(role=Role.TITLE)
        self.verdict = Label(wrap=True)
        self._domains = QGridLayout()
        self._domains.setHorizontalSpacing(PAD)
        self._domains.setVerticalSpacing(GAP + TIGHT)
        self._times = ChartPanel()
        self.review = Walkthrough(context, attempt)
        self.to_mark = Banner("Mark", self.review.go_to_first)
        by_domain = Panel(
            column(Label("By domain, weakest first", Role.STRONG), self._domains, STRETCH, gap=PAD)
        )
        by_domain.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        figures = row(by_domain, self._times)
        figures.setStretch(0, 3)
        figures.setStretch(1, 2)
        top = column(row(self.headline, STRETCH, self.done, self.drill), self.verdict, gap=TIGHT)
        page = column(top, self.to_mark, figures, self.review, STRETCH, gap=GAP + TIGHT)
        self._scroller = scrolling(centred(holding(page), PAGE_WIDTH, MARGIN))
        self.setLayout(column(self._scroller))
        self.review.moved.connect(self._show_review)
        self.setFocusProxy(self.review)
        self.show_attempt(attempt)

    def show_attempt(self, attempt: Attempt) -> None:
        self.attempt, reached = attempt, attempt.reached_target
        self.headline.setText(f"{phrases.score(attempt)} · {attempt.score.percent}%")
        self.verdict.setText(
            f"{'Reaches' if reached else 'Below'} the target of {attempt.target_percent}%"
            f" · {attempt.deck} · {long_day(attempt.day)}"
            f" · {phrases.clock(attempt.duration_ms)} of {phrases.clock(attempt.minutes * 60_000)}"
        )
        self.verdict.set_tone(Tone.GOOD if reached else Tone.WARN)
        self.to_mark.set_text(phrases.unmarked(attempt))
        self._missed = mock.missed_ids(self._context.collection, attempt)
        self.drill.set_text(f"Drill {count(len(self._missed), 'miss', 'misses')}", "Enter")
        self.drill.setVisible(bool(self._missed))
        self._show_domains()
        self._times.set_plot(phrases.times_plot(attempt))
        self.review.show_attempt(attempt)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        buttons: dict[int, Button] = {
            Qt.Key.Key_Escape: self.done,
            Qt.Key.Key_E: self.review.edit,
            1: self.review.wrong,
            2: self.review.right,
        }
        button = self.drill if is_enter(event) else buttons.get(digit(event) or event.key())
        if button and button.isVisible() and is_bare(event) and not event.isAutoRepeat():
            button.click()
        else:
            event.ignore()

    def _show_domains(self) -> None:
        clear(self._domains)
        for line, (name, score) in enumerate(self.attempt.by_domain):
            tone = Tone.GOOD if score.percent >= self.attempt.target_percent else Tone.WARN
            figure = Label(f"{score.right} / {score.total}", Role.STRONG)
            self._domains.addWidget(Label(name, wrap=True), line, 0)
            self._domains.addWidget(Bar(name, score.fraction, tone), line, 1)
            self._domains.addWidget(figure, line, 2, Qt.AlignmentFlag.AlignRight)
        self._domains.setColumnStretch(0, 3)
        self._domains.setColumnStretch(1, 2)

    def _show_review(self) -> None:
        """Always at the top, so that its arrows stay under the pointer from card to card."""
        self.review.setMinimumHeight(self._scroller.viewport().height() - MARGIN)
        settle_layouts()
        self._scroller.verticalScrollBar().setValue(self.review.y() + MARGIN - GAP)

    def _drill(self) -> None:
        self._context.go.drill(with_ids(self._missed), "Missed in the mock exam")
