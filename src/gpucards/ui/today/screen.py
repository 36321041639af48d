"""Today: how much there is to do, and one key to start."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from gpucards.domain.exams import exam_ahead
from gpucards.services.overview import Overview, overview
from gpucards.ui import theme
from gpucards.ui.context import Context
from gpucards.ui.exams.warnings import PlanWarnings
from gpucards.ui.keys import is_enter, vertical_step
from gpucards.ui.menus import add_item
from gpucards.ui.phrases import streak
from gpucards.ui.screen import Screen
from gpucards.ui.tasks import started
from gpucards.ui.theme import GAP, MARGIN, PAD, PAGE_WIDTH, TIGHT, Tone
from gpucards.ui.today import phrases
from gpucards.ui.today.deck_list import DeckList
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.heat_map import HeatMap
from gpucards.ui.widgets.labels import Label, Role, literal
from gpucards.ui.widgets.layout import STRETCH, centred, column, holding, row, scrolling
from gpucards.ui.widgets.panels import Banner, Panel

if TYPE_CHECKING:
    from gpucards.ui.today.welcome import Welcome


class TodayScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # SQLite counts on another core while Qt loads its fonts.
        self._first_view: Future[Overview] | None = started(lambda: overview(context.collection))
        self.headline = Label(role=Role.HEADLINE, wrap=True)
        self.outlook = Label(tone=Tone.MUTED, wrap=True)
        self.study = Button("Study", context.go.study, Weight.PRIMARY, key="Enter")
        self.study.setMinimumWidth(160)
        self.held = Banner("Settle", context.go.settle_held)
        self.plans = PlanWarnings(context)
        self.set_exam = Button("Set an exam date…", self._set_exam, Weight.QUIET)
        self._undated: set[str] = set()
        self._view: Overview | None = None
        self.decks = DeckList(context)
        self.streak = Label(role=Role.HEADING)
        self.heat_map = HeatMap()

        hero = row(column(self.headline, self.outlook, gap=TIGHT), self.study, gap=PAD)
        hero.setStretch(0, 1)
        self.deck_actions = row(
            Button("New card", context.go.add_note, Weight.QUIET),
            Button("New deck", context.go.new_deck, Weight.QUIET),
            Button("Starter decks", context.go.starters, Weight.QUIET),
            gap=TIGHT,
        )
        self._figures = holding(
            column(
                column(
                    row(Label("Today", Role.TITLE), STRETCH, self.set_exam),
                    Panel(hero, padding=PAD + TIGHT),
                    self.plans,
                    self.held,
                    gap=GAP + TIGHT,
                ),
                column(
                    row(Label("Decks", Role.HEADING), STRETCH, self.deck_actions), self.decks, gap=6
                ),
                column(self.streak, self.heat_map),
                STRETCH,
                gap=PAD,
            )
        )
        self._welcome: Welcome | None = None
        self._page = column(self._figures)
        self.setLayout(column(scrolling(centred(holding(self._page), PAGE_WIDTH, MARGIN))))
        self.setAccessibleName("Today")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        theme.look().changed.connect(self._restyle)

    def refresh(self) -> None:
        early, self._first_view = self._first_view, None
        self._view = view = early.result() if early else overview(self.context.collection)
        self._show(view)
        if not view.decks and self._welcome is None:
            from gpucards.ui.today.welcome import Welcome

            self._welcome = Welcome(self.context)
            self._page.addWidget(self._welcome)
        if self._welcome:
            self._welcome.setVisible(not view.decks)
        self._figures.setVisible(bool(view.decks))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or event.key() == Qt.Key.Key_Space:
            study = (
                self._welcome.study if self._welcome and self._figures.isHidden() else self.study
            )
            if study.isVisible() and not event.isAutoRepeat():
                study.click()
        elif step := vertical_step(event):
            self.decks.move_focus(step)
        else:
            event.ignore()

    def _restyle(self) -> None:
        if self._view:
            self._show(self._view)

    def _set_exam(self) -> None:
        """With several decks that have no date, it asks whose exam."""
        plan = self.context.go.exam_plan
        names = [name for name in self.decks.rows if name in self._undated]
        if len(names) == 1:
            plan(names[0])
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in names:
            add_item(menu, literal(name), partial(plan, name))
        menu.popup(self.set_exam.mapToGlobal(self.set_exam.rect().bottomLeft()))

    def _show(self, view: Overview) -> None:
        self.headline.setText(phrases.headline(view))
        self.outlook.setText(phrases.outlook(view))
        self.outlook.setVisible(bool(self.outlook.text()))
        self.setAccessibleDescription(f"{self.headline.text()}. {self.outlook.text()}")
        self.study.setVisible(view.total.cards > 0)
        self.held.set_text(phrases.held(view.total.counts.held))
        self.plans.show_plans(view.plans)
        decks = {deck.name: deck for deck, _ in view.decks}
        self._undated = {name for name in decks if not exam_ahead(name, decks, view.today)}
        self.set_exam.setVisible(bool(self._undated))
        self.set_exam.set_tone(None if view.plans else Tone.GOOD)  # most people sit one exam
        self.decks.show_decks(view)
        self.streak.setText(streak(view.streak_days))
        self.heat_map.set_days(view.reviews_by_day, view.today)
