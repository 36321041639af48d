"""A session: card after card, by keyboard or mouse, then its summary."""

from random import Random

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gpucards.domain.decks import SEPARATOR
from gpucards.domain.reviews import Grade
from gpucards.services import bulk
from gpucards.services.card_attempt import CardAttempt
from gpucards.services.study import Session
from gpucards.ui.context import Context
from gpucards.ui.keys import digit, is_bare, is_enter
from gpucards.ui.screen import Screen
from gpucards.ui.study.card_page import CardPage
from gpucards.ui.study.header import Header
from gpucards.ui.study.key_dialog import KeyDialog
from gpucards.ui.study.scope import Scope
from gpucards.ui.study.summary import SummaryPage
from gpucards.ui.widgets.buttons import Button
from gpucards.ui.widgets.layout import column

_Key = Qt.Key


class StudyScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.immersive = True
        self._collection = context.collection
        self.random = Random()
        self._scope = Scope()
        self._session: Session | None = None
        self._revealed_at_revision = -1
        self._missed_ids: tuple[int, ...] = ()
        self.attempt: CardAttempt | None = None

        self.header = Header()
        self.page = CardPage(context.collection.media)
        self.summary = SummaryPage(context.go.back, self._practise)
        self.setLayout(column(self.header, self.page, self.summary, gap=0))
        self.summary.hide()
        self.setAccessibleName("Study")
        self.state_changed.connect(self._offer_undo)
        self._buttons: dict[int, Button] = {
            _Key.Key_Escape: self.header.back,
            _Key.Key_D: self.page.footer.give_up,
            _Key.Key_E: self.header.edit,
            _Key.Key_F: self.header.flag,
            _Key.Key_K: self.page.footer.wrong_key,
            _Key.Key_P: self.summary.practise,
            _Key.Key_S: self.header.suspend,
        }
        for signal, slot in (
            (self.header.back.clicked, context.go.back),
            (self.header.edit.clicked, self._edit),
            (self.header.flag.clicked, self._flag),
            (self.header.suspend.clicked, self._suspend),
            (self.header.undo.clicked, context.undo),
            (self.page.field.undo_wanted, context.undo),
            (self.page.view.chosen_changed, self._chose),
            (self.page.leech.button.clicked, self._edit),
            (self.page.footer.wrong_key.clicked, self._correct_key),
            (self.page.footer.advance.clicked, self._advance),
            (self.page.footer.give_up.clicked, lambda: self._check(())),
        ):
            signal.connect(lambda *_, run=slot: run())
        self.page.footer.graded.connect(lambda number: self._grade(Grade(number)))

    def start(self, scope: Scope) -> None:
        self._keep_checked_choice()
        self._session = Session(self._collection, scope.deck, scope.card_ids, scope.practice)
        self._scope, self.attempt = scope, None
        self.refresh()

    def refresh(self) -> None:
        if self._session is None:
            return
        card, before = self._session.current(), self.attempt
        if card is None:
            self._finish(self._session)
        elif before is None or not before.carries_over_to(card):
            self._ask(CardAttempt.begin(card, self.random, self._collection.now_ms()))
        elif card.note == before.card.note:
            self.attempt = replace(before, card=card)
            if before.revealed:  # a new day or a reset changes the intervals
                outcomes = self._session.outcomes(card)
                self.page.footer.offer(self.attempt.offer, outcomes, before.is_choice)
        elif before.revealed:
            self._reveal(replace(before, card=card))
        else:
            self._ask(replace(before, card=card, chosen=self.page.view.chosen))
        self._show_header(self._session)
        self._offer_undo()

    def may_leave(self) -> bool:
        self._keep_checked_choice()
        return True

    def _keep_checked_choice(self) -> None:
        attempt = self.attempt
        if self._session and attempt and attempt.must_be_kept:
            self.attempt = None  # if the disk refuses, a second try at leaving succeeds
            self._record(self._session, attempt, attempt.offer.suggested)

    def undo_label(self) -> str | None:
        is_judged = self.attempt and self.attempt.is_judged
        if is_judged and self._revealed_at_revision == self._collection.revision():
            return "Check answer"
        return None

    def undo(self) -> None:
        if self.attempt:
            self._ask(self.attempt.taken_back())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        number, footer = digit(event), self.page.footer
        if event.isAutoRepeat() or not is_bare(event):
            event.ignore()
        elif number is not None:
            if number in list(Grade):
                footer.graded.emit(number)
        elif is_enter(event) or event.key() == _Key.Key_Space:
            (footer.advance if self.attempt else self.summary.done).click()
        elif (button := self._buttons.get(event.key())) and button.isVisible():
            button.click()

    def _ask(self, attempt: CardAttempt) -> None:
        self.attempt = attempt
        self.summary.hide()
        self.page.show()
        self.page.ask(attempt)
        self.setFocusProxy(self.page)
        self.state_changed.emit()

    def _reveal(self, attempt: CardAttempt) -> None:
        assert self._session
        self.attempt = attempt
        self.page.reveal(attempt, self._session.outcomes(attempt.card))
        self.state_changed.emit()

    def _check(self, chosen: tuple[int, ...]) -> None:
        if self.attempt and not self.attempt.revealed:
            self._revealed_at_revision = self._collection.revision()
            self._reveal(self.attempt.checked(chosen, self.page.field.text()))

    def _chose(self) -> None:
        if self.attempt and not self.attempt.takes_several:
            self._check(self.page.view.chosen)

    def _advance(self) -> None:
        attempt, view = self.attempt, self.page.view
        if attempt is None:
            return
        if attempt.revealed:
            self._grade(attempt.offer.suggested)
        elif view.chosen or not attempt.is_choice:
            self._check(view.chosen)
        else:
            view.choose_focused()

    def _grade(self, grade: Grade) -> None:
        attempt = self.attempt
        if self._session and attempt and attempt.may_get(grade):
            self._record(self._session, attempt, grade)
            self.attempt = None
            self.refresh()

    def _record(self, session: Session, attempt: CardAttempt, grade: Grade) -> None:
        session.answer(grade, attempt.chosen, attempt.duration_ms(self._collection.now_ms()))

    def _finish(self, session: Session) -> None:
        self.attempt = None
        summary = session.summary()
        self._missed_ids = summary.missed_ids
        self.summary.show_summary(summary, self._collection.today(), not session.practice)
        self.summary.show()
        self.setFocusProxy(self.summary)
        self.summary.setFocus()
        self.page.hide()

    def _show_header(self, session: Session) -> None:
        card = self.attempt.card if self.attempt else None
        title = self._scope.title or (card.note.deck if card else self._scope.deck or "")
        parts = ["Practice"] * session.practice + title.split(SEPARATOR)
        self.header.show_state(" · ".join(filter(None, parts)), session.done, session.total, card)

    def _offer_undo(self) -> None:
        """Only for answers: on the first card it would otherwise take back the import."""
        self.header.undo.setEnabled(
            bool(self.undo_label()) or self._collection.undo_label == "Answer"
        )

    def _practise(self) -> None:
        card_ids = self._missed_ids or self._scope.card_ids
        self.start(replace(self._scope, card_ids=card_ids, practice=True))

    def _edit(self) -> None:
        if self.attempt:
            self.context.go.edit_note(self.attempt.card.note_id)

    def _flag(self) -> None:
        if self.attempt:
            card = self.attempt.card
            bulk.flag(self._collection, [card.id], not card.flagged)

    def _suspend(self) -> None:
        if self.attempt:
            card_id = self.attempt.card.id
            self._keep_checked_choice()
            bulk.suspend(self._collection, [card_id], True)
            self.context.notify_undoable("Suspended. Find it in Cards with is:suspended.")

    def _correct_key(self) -> None:
        if self.attempt:
            KeyDialog(self, self._collection, self.attempt).ask()
