"""Progress: the day-by-day figures at once, then the rest from the background.

The weak spots end the page. For many cards they are ranked only once they may come into view.
"""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from threading import Event

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from gpucards.domain import query
from gpucards.domain.charts import Plot
from gpucards.domain.exams import Attempt
from gpucards.domain.progress import Progress
from gpucards.domain.report import Figure, Section
from gpucards.services import mock, plots, readiness, report, statistics
from gpucards.services.statistics import Summary, Weaknesses
from gpucards.ui import phrases
from gpucards.ui.charts.chart import ChartPanel
from gpucards.ui.context import Context
from gpucards.ui.progress.sections import SectionPanel
from gpucards.ui.progress.tiles import Columns, Tile
from gpucards.ui.screen import Screen
from gpucards.ui.tasks import Background
from gpucards.ui.theme import GAP, MARGIN, PAGE_WIDTH, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.fields import DeckChooser
from gpucards.ui.widgets.heat_map import HeatMap
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import (
    STRETCH,
    centred,
    column,
    holding,
    row,
    scroll_to,
    scrolling,
    settle_layouts,
)
from gpucards.ui.widgets.panels import EmptyState, Panel

_PENDING, _WORKING = "…", "Working it out…"
_BUILDING_MS = 20  # a timer waits for the page's first painting too
_LONGEST_WAIT_SECONDS = 1
_DAILY_PLOTS = (plots.reviews, plots.forecast, plots.minutes, plots.retention)


class ProgressScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.deck = statistics.next_exam_deck(context.collection)
        self._chosen = False  # until the learner picks a deck, it follows the next exam
        self._jobs = [Background(self) for _ in range(4)]
        self._summing, self._estimating, self._marking, self._ranking = self._jobs
        self._estimated: tuple[str | None, int, date] | None = None  # deck, revision and day
        self._built = Event()
        QTimer.singleShot(_BUILDING_MS, self, self._built.set)
        self._estimate()  # the slowest figure is read on another core while the page is built

        self.decks = DeckChooser(or_all=True)
        self.decks.activated.connect(self._choose)
        self.export = Button("Export…", lambda: context.go.export(self.deck, report=True))
        self.empty = EmptyState(
            "No progress to show yet",
            "Import some questions and study them. Your streak, charts and weak spots appear here.",
            Button("Import", context.go.choose_files, Weight.PRIMARY),
        )
        self._figures = self._build_figures()
        header = row(Label("Progress", Role.TITLE), STRETCH, self.decks, self.export)
        page = column(header, self.empty, self._figures, gap=GAP + TIGHT)
        page.setStretch(1, 1)
        self._area = scrolling(centred(holding(page), PAGE_WIDTH, MARGIN))
        self.setLayout(column(self._area))
        self.setAccessibleName("Progress")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self._worst = ""  # the query for the most-missed questions
        self._ranking_put_off = False
        self._area.verticalScrollBar().valueChanged.connect(self._rank_if_in_reach)
        self._blank()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    @property
    def busy(self) -> bool:
        return any(job.busy for job in self._jobs)

    def refresh(self) -> None:
        collection = self.context.collection
        names = [deck.name for deck in collection.decks().values()]
        deck = self.deck if self._chosen else statistics.next_exam_deck(collection)
        deck = deck if deck in names else None
        if deck != self.deck:
            self.deck = deck
            self._blank()
        self.decks.offer(names, deck)
        self._summing.cancel()
        self._ranking.cancel()
        self._estimate()
        self._marking.run(lambda _: mock.attempts(collection, deck), self._show_attempts)
        self._ranking_put_off = True
        if few := statistics.has_few_cards(collection, deck):
            self._rank()
        if few or deck is None:  # the whole collection's days are kept summed up
            self._show_summary(statistics.summary(collection, deck))
        else:
            self._summing.run(lambda _: statistics.summary(collection, deck), self._show_summary)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        self._rank_if_in_reach()

    def showEvent(self, _event: QShowEvent) -> None:
        self._estimate()

    def hideEvent(self, _event: QHideEvent) -> None:
        """Replaying a long log would slow the screen that shows next. It resumes on return."""
        if self._estimating.busy:
            self._estimating.cancel()
            self._estimated = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self._area.verticalScrollBar()
        steps: dict[int, int] = {
            Qt.Key.Key_Down: 3 * bar.singleStep(),
            Qt.Key.Key_Up: -3 * bar.singleStep(),
            Qt.Key.Key_PageDown: bar.pageStep(),
            Qt.Key.Key_PageUp: -bar.pageStep(),
            Qt.Key.Key_End: bar.maximum(),
            Qt.Key.Key_Home: -bar.maximum(),
        }
        bar.setValue(bar.value() + steps.get(event.key(), 0))
        event.setAccepted(event.key() in steps)

    def _build_figures(self) -> QWidget:
        drill = self.context.go.drill
        self.tiles = self.recall, self.retention, self.mock, self.time = [Tile() for _ in range(4)]
        self.charts = [ChartPanel() for _ in _DAILY_PLOTS]
        self.mock_chart = ChartPanel()
        self.drill_missed = Button("Drill all", self._drill_missed, Weight.QUIET, tone=Tone.GOOD)
        self.domains, self.by_deck, self.by_tag = (SectionPanel(drill) for _ in range(3))
        self.missed = SectionPanel(drill, self.drill_missed)
        self.domains.expect_shares()
        for panel in (self.domains, self.missed, self.by_deck, self.by_tag):
            panel.grew.connect(self._order_tabs)
        self.streak = Label(role=Role.STRONG)
        self.history = Label(role=Role.SMALL, tone=Tone.MUTED, wrap=True)
        self.heat_map = HeatMap()
        return holding(
            column(
                Columns(*self.tiles, narrowest=160),
                self.domains,
                Columns(*self.charts[:2], narrowest=270),
                Columns(*self.charts[2:], narrowest=270),
                Panel(column(column(self.streak, self.history, gap=0), self.heat_map)),
                self.mock_chart,
                self.missed,
                self.by_deck,
                self.by_tag,
                STRETCH,
            )
        )

    def _choose(self) -> None:
        self.deck, self._chosen, self._estimated = self.decks.chosen, True, None
        self._blank()
        self.refresh()

    def _blank(self) -> None:
        """One deck's figures must never stand under the name of another."""
        for tile in self.tiles:
            tile.set_figure(Figure(_PENDING, _WORKING))
        for chart in (*self.charts, self.mock_chart):
            chart.set_plot(Plot(chart.title.text(), empty_text=_WORKING))
        self.domains.set_section(Section(report.READINESS_TITLE, _WORKING))
        for panel in (self.missed, self.by_deck, self.by_tag):
            panel.hide()
        self.streak.setText("")
        self.history.setText(_WORKING)
        self.heat_map.set_days({}, self.context.collection.today())
        self._show_empty(False)

    def _rank_if_in_reach(self) -> None:
        bar = self._area.verticalScrollBar()
        if self._ranking_put_off and (bar.value() > 0 or bar.maximum() == 0):
            self._rank()

    def _rank(self) -> None:
        self._ranking_put_off = False
        collection, deck = self.context.collection, self.deck
        self._ranking.run(lambda _: statistics.weaknesses(collection, deck), self._show_weaknesses)

    def _estimate(self) -> None:
        collection, deck, built = self.context.collection, self.deck, self._built

        def estimate(progress: Progress) -> readiness.Readiness:
            def replaying(fraction: float) -> None:
                built.wait(_LONGEST_WAIT_SECONDS)  # a replay would halve the speed of the building
                progress(fraction)

            return readiness.readiness(collection, deck, replaying)

        if (wanted := (deck, collection.revision(), collection.today())) != self._estimated:
            self._estimated = wanted
            self._estimating.run(estimate, self._show_readiness)

    def _show_empty(self, empty: bool) -> None:
        self.empty.setVisible(empty)
        self._figures.setVisible(not empty)
        self.export.setEnabled(not empty)

    def _show_summary(self, summary: Summary) -> None:
        self._show_empty(not summary.counts.cards and not summary.days)
        self.retention.set_figure(report.retention_figure(summary))
        self.time.set_figure(report.time_figure(summary))
        for chart, plot in zip(self.charts, _DAILY_PLOTS, strict=True):
            chart.set_plot(plot(summary))
        self.streak.setText(phrases.streak(summary.streak_days))
        self.history.setText(report.history(summary))
        by_day = {day: sums.reviews for day, sums in summary.days.items()}
        self.heat_map.set_days(by_day, summary.today)
        self._describe()

    def _show_weaknesses(self, weak: Weaknesses) -> None:
        self._worst = query.with_ids(each.card_id for each in weak.missed)
        self.drill_missed.setVisible(bool(weak.missed))
        self.missed.set_section(report.missed(weak.missed))
        self.by_deck.set_section(report.accuracy("deck", weak.by_deck))
        self.by_tag.set_section(report.accuracy("tag", weak.by_tag))
        self.missed.show()
        self.by_deck.setVisible(bool(weak.by_deck))
        self.by_tag.setVisible(bool(weak.by_tag))

    def _show_attempts(self, attempts: Sequence[Attempt]) -> None:
        self.mock.set_figure(report.mock_figure(attempts))
        self.mock_chart.set_plot(plots.mock_scores(attempts))
        self._describe()

    def _show_readiness(self, ready: readiness.Readiness) -> None:
        self.recall.set_figure(report.recall_figure(ready))
        self.domains.set_section(report.domains(ready))
        settle_layouts()  # or the page is painted before and after it grows
        self._describe()

    def _describe(self) -> None:
        self.setAccessibleDescription(". ".join(tile.accessibleName() for tile in self.tiles))

    def _drill_missed(self) -> None:
        self.context.go.drill(self._worst, self.missed.section.title)

    def _order_tabs(self) -> None:
        stops: list[QWidget] = [self.decks, self.export, *self.domains.buttons]
        stops += [panel.chart for panel in (*self.charts, self.mock_chart)]
        stops += [self.drill_missed, *self.missed.buttons, *self.by_deck.buttons]
        stops += self.by_tag.buttons
        takes_focus = (stop for stop in stops if stop.focusPolicy() != Qt.FocusPolicy.NoFocus)
        for earlier, later in pairwise(takes_focus):
            QWidget.setTabOrder(earlier, later)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and (around := new.parentWidget()) and self._area.isAncestorOf(new):
            scroll_to(around if around.height() < self._area.height() else new)
