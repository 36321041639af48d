"""Before a mock exam: its deck, length and time, and the attempts so far."""

from functools import partial
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gpucards.domain.exams import Attempt
from gpucards.domain.wording import count, long_day
from gpucards.services import decks, mock
from gpucards.services.plots import mock_scores
from gpucards.ui.charts.chart import ChartPanel
from gpucards.ui.context import Context
from gpucards.ui.exams import phrases
from gpucards.ui.keys import is_enter
from gpucards.ui.tasks import Background, run_with_progress
from gpucards.ui.theme import GAP, MARGIN, PAD, PAGE_WIDTH, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.dialogs import confirm
from gpucards.ui.widgets.fields import DeckChooser, captioned, number_field
from gpucards.ui.widgets.labels import ElidedLabel, Label, Role
from gpucards.ui.widgets.layout import STRETCH, centred, clear, column, holding, row, scrolling
from gpucards.ui.widgets.panels import Banner, Bar, EmptyState, Panel

_FIELD_WIDTH = 110
_RULES = "No answers until you hand in. You can go back, flag, change your mind and pause."


class SetupPage(QWidget):
    sitting_wanted = Signal()
    result_wanted = Signal(str)  # the attempt's uid

    def __init__(self, context: Context, random: Random) -> None:
        super().__init__()
        self._context, self._collection, self._random = context, context.collection, random
        self.background = Background(self)
        self._stock: tuple[str, mock.Stock] | None = None
        self.deck = DeckChooser(or_all=False)
        self.deck.activated.connect(lambda: self.refresh(self.deck.chosen))
        self._picked: str | None = None  # until the user picks a deck, the likeliest is shown
        self._form, self._paused = self._form_panel(), self._paused_panel()
        self.gaps = Banner("Blueprint…", self._edit_blueprint)
        self._chart = ChartPanel()
        self._lines = QGridLayout()
        self._lines.setHorizontalSpacing(PAD)
        self._lines.setVerticalSpacing(TIGHT)
        self._past = holding(column(self._chart, Panel(self._lines, padding=PAD - TIGHT)))
        self._none_yet = Label("None for this deck yet.", tone=Tone.MUTED)
        self._empty = EmptyState(
            "No questions yet",
            "A mock exam is drawn from your own cards. Import some questions to sit one.",
            Button("Import questions", context.go.choose_files, Weight.PRIMARY),
        )
        past = column(Label("Past attempts", Role.HEADING), self._none_yet, self._past)
        past.setContentsMargins(0, TIGHT, 0, 0)
        self._body = holding(
            column(self._paused, self._form, self.gaps, past, STRETCH, gap=GAP + TIGHT)
        )
        top = row(Label("Mock exam", Role.TITLE), STRETCH, self.deck)
        page = column(top, self._body, self._empty, gap=GAP + TIGHT)
        page.setStretch(2, 1)
        self.setLayout(column(scrolling(centred(holding(page), PAGE_WIDTH, MARGIN))))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def refresh(self, deck: str | None = None) -> None:
        collection = self._collection
        names, self._picked = decks.names(collection), deck or self._picked
        deck = self._picked if self._picked in names else mock.likeliest_deck(collection)
        self.deck.offer(names, deck)
        self.deck.setVisible(deck is not None)
        self._body.setVisible(deck is not None)
        self._empty.setVisible(deck is None)
        if deck is None:
            return
        self._show_paused(mock.running(collection))
        self._show_past(mock.attempts(collection, deck))
        if not self._stock or self._stock[0] != deck:
            self.start.setEnabled(False)
        self.background.run(lambda _: mock.stock(collection, deck), partial(self._show_stock, deck))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button = self.resume if self.resume.isVisible() else self.start
        if is_enter(event) and button.isVisible() and not event.isAutoRepeat():
            button.click()
        else:
            event.ignore()

    def _form_panel(self) -> Panel:
        self.headline = Label(role=Role.HEADLINE, wrap=True)
        self.how = Label(tone=Tone.MUTED, wrap=True)
        self.questions = number_field(1, mock.MOST_QUESTIONS)
        self.minutes = number_field(1, mock.MOST_MINUTES)
        self.written = QCheckBox("Also ask cards without options, in writing")
        self.start = Button("Start", self._start, Weight.PRIMARY, key="Enter")
        for field in (self.questions, self.minutes):
            field.setMinimumWidth(_FIELD_WIDTH)
            field.valueChanged.connect(self._show_headline)
        self.written.clicked.connect(self._suggest_length)
        self.written.toggled.connect(self._show_headline)
        self.start.setMinimumWidth(160)
        links = row(
            Button("Blueprint…", self._edit_blueprint, Weight.QUIET),
            Button(
                "Exam plan…",
                lambda: self._context.go.exam_plan(self.deck.currentText()),
                Weight.QUIET,
            ),
            gap=TIGHT,
        )
        hero = row(column(self.headline, self.how, gap=TIGHT), self.start, gap=PAD)
        hero.setStretch(0, 1)
        fields = row(
            captioned("Questions", self.questions),
            captioned("Minutes", self.minutes),
            STRETCH,
            links,
        )
        fields.setAlignment(links, Qt.AlignmentFlag.AlignBottom)
        return Panel(column(hero, fields, self.written, gap=GAP + TIGHT), padding=PAD + TIGHT)

    def _paused_panel(self) -> Panel:
        self._paused_facts = Label(tone=Tone.MUTED, wrap=True)
        self.resume = Button("Resume", self.sitting_wanted.emit, Weight.PRIMARY, key="Enter")
        words = column(
            Label("An exam is paused", Role.HEADLINE, wrap=True), self._paused_facts, gap=TIGHT
        )
        line = row(words, Button("Discard…", self._discard), self.resume)
        line.setStretch(0, 1)
        return Panel(line, Tone.WARN, padding=PAD + TIGHT)

    def _show_paused(self, attempt: Attempt | None) -> None:
        self._form.setVisible(attempt is None)
        self._paused.setVisible(attempt is not None)
        if attempt:
            facts = (
                attempt.deck,
                phrases.answered(attempt),
                f"{phrases.clock(attempt.remaining_ms)} left",
            )
            self._paused_facts.setText(" · ".join(facts))

    def _show_stock(self, deck: str, stock: mock.Stock) -> None:
        before, self._stock = self._stock, (deck, stock)
        if before != self._stock:  # else what the user has typed stays
            self.written.setChecked(stock.needs_written)
            self._suggest_length()
        self.written.setVisible(stock.without_options > 0)
        by = "by the blueprint’s weights" if stock.blueprint.domains else "from the whole deck"
        target = f"The target is {stock.blueprint.target_percent}%."
        self.how.setText(f"{target} Drawn {by}, least recently seen first. {_RULES}")
        names = ", ".join(stock.empty_domains)
        self.gaps.set_text(names and f"No card has the tag of: {names}. Other cards stand in.")
        self._show_headline()

    def _suggest_length(self) -> None:
        if self._stock:
            questions, minutes = self._stock[1].suggested_length(self.written.isChecked())
            self.questions.setValue(questions)
            self.minutes.setValue(minutes)

    def _show_headline(self) -> None:
        if self._stock:
            stock = self._stock[1]
            number = min(self.questions.value(), stock.size(self.written.isChecked()))
            figures = f"{count(number, 'question')} in {count(self.minutes.value(), 'minute')}"
            self.headline.setText(figures if number else "No questions to draw from")
            self.start.setEnabled(number > 0)

    def _show_past(self, attempts: list[Attempt]) -> None:
        self._none_yet.setVisible(not attempts)
        self._past.setVisible(bool(attempts))
        self._chart.setVisible(len(attempts) > 1)
        if attempts:
            self._chart.set_plot(mock_scores(attempts))
        clear(self._lines)
        for line, attempt in enumerate(reversed(attempts)):
            day, tone = long_day(attempt.day), Tone.GOOD if attempt.reached_target else Tone.WARN
            review = Button(
                "Review",
                partial(self.result_wanted.emit, attempt.uid),
                Weight.QUIET,
                tone=Tone.GOOD,
            )
            review.setAccessibleName(f"Review {day}: {phrases.score(attempt)}")
            cells = (
                ElidedLabel(day),
                Bar("Score", attempt.score.fraction, tone),
                Label(f"{attempt.score.percent}%", Role.STRONG),
                Label(phrases.score(attempt), tone=Tone.MUTED),
                Label(phrases.clock(attempt.duration_ms), tone=Tone.MUTED),
                review,
            )
            for place, cell in enumerate(cells):
                self._lines.addWidget(cell, line, place)
        self._lines.setColumnStretch(0, 2)
        self._lines.setColumnStretch(1, 3)

    def _start(self) -> None:
        self._picked = self.deck.currentText()
        figures = (self._picked, self.questions.value(), self.minutes.value())
        draw = partial(
            mock.start, self._collection, *figures, self._random, self.written.isChecked()
        )
        run_with_progress(self, "Drawing questions", lambda _: draw())
        self.sitting_wanted.emit()

    def _discard(self) -> None:
        if confirm(self, "Discard the paused exam?", "Its answers will be lost.", "Discard"):
            mock.discard(self._collection)

    def _edit_blueprint(self) -> None:
        self._context.go.blueprint(self.deck.currentText())
