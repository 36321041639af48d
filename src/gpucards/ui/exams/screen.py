"""Mock exam: set one up, sit it, and see the result."""

from random import Random

from PySide6.QtWidgets import QWidget

from gpucards.domain.exams import Attempt
from gpucards.services import mock
from gpucards.services.sitting import Sitting
from gpucards.ui.context import Context
from gpucards.ui.exams.result_page import ResultPage
from gpucards.ui.exams.setup_page import SetupPage
from gpucards.ui.exams.sitting_page import SittingPage
from gpucards.ui.screen import Screen
from gpucards.ui.widgets.layout import column

_RESULT_WIDTH = 760  # for a card beside the grid of questions


class MockScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._collection, self._random = context.collection, Random()
        self.setup = SetupPage(context, self._random)
        self.setup.sitting_wanted.connect(self._sit)
        self.setup.result_wanted.connect(
            lambda uid: self._review(mock.attempt(self._collection, uid))
        )
        self.page: QWidget = self.setup
        self._layout = column(self.setup)
        self.setLayout(self._layout)
        self.setFocusProxy(self.setup)
        self.setAccessibleName("Mock exam")

    @property
    def width_wanted(self) -> int:
        return _RESULT_WIDTH if isinstance(self.page, ResultPage) else super().width_wanted

    def set_up(self, deck: str | None = None) -> None:
        """Pauses any exam under way."""
        page = self.page
        self._turn_to(self.setup)
        try:
            if isinstance(page, SittingPage) and page.sitting.attempt.questions:
                page.sitting.save_clock()
        finally:
            self.setup.refresh(deck)

    def refresh(self) -> None:
        page = self.page
        if isinstance(page, ResultPage):
            attempt = mock.attempt(self._collection, page.attempt.uid)
            if attempt and attempt.finished_at_ms:
                page.show_attempt(attempt)
                return
        elif isinstance(page, SittingPage):
            running = mock.running(self._collection)
            if running and running.uid == page.sitting.attempt.uid and page.sitting.follow_edits():
                page.refresh()
                return
            self._turn_to(self.setup)
            self.context.notify("The exam has ended: it was removed from the collection.")
        self.set_up()

    def may_leave(self) -> bool:
        if isinstance(self.page, SittingPage):
            self.set_up()
        return True

    def undo_label(self) -> str | None:
        """All through an exam, so that a stray Undo cannot take back what came before it."""
        return "Answer" if isinstance(self.page, SittingPage) else None

    def undo(self) -> None:
        if isinstance(self.page, SittingPage):
            self.page.clear_answer()

    def _sit(self) -> None:
        attempt = mock.running(self._collection)
        sitting = attempt and Sitting(self._collection, attempt, self._random)
        if sitting and sitting.attempt.questions:
            page = SittingPage(self._collection.media, sitting)
            page.pause_wanted.connect(self.set_up)
            page.finish_wanted.connect(lambda: self._finish(sitting))
            self._turn_to(page)

    def _finish(self, sitting: Sitting) -> None:
        """If the disk refuses, the exam is left paused."""
        ran_out = sitting.remaining_ms == 0
        self.set_up()
        self._review(sitting.finish())
        if ran_out:
            self.context.notify("Time is up. The exam has been handed in.")

    def _review(self, attempt: Attempt | None) -> None:
        if attempt and attempt.finished_at_ms:
            self._turn_to(ResultPage(self.context, attempt, self.set_up))

    def _turn_to(self, page: QWidget) -> None:
        before, self.page = self.page, page
        if page is before:
            return
        if page is not self.setup:
            self._layout.addWidget(page)
        before.hide()
        self.set_immersive(isinstance(page, SittingPage))
        page.show()
        self.setFocusProxy(page)
        page.setFocus()
        if isinstance(before, SittingPage):
            before.timer.stop()
        if before is not self.setup:
            before.deleteLater()
