"""A study session: which card is next, and what each grade would do to it."""

from collections import deque
from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from gpucards.domain.cards import Card
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.scheduling.answering import answered, kind_of_answer
from gpucards.scheduling.schedulers import scheduler_for
from gpucards.services import answers
from gpucards.services.collection import Collection
from gpucards.services.queue import Day
from gpucards.store import bulk, cards, queues, reviews


class Outcome(Struct, frozen=True):
    returns_today: bool
    interval_days: int | None  # None where the answer leaves the schedule alone


class Summary(Struct, frozen=True):
    cards: int
    right: int  # at the first try
    duration_ms: int
    missed_ids: tuple[int, ...]
    backlog: int  # still due: beyond the daily limit, or behind a sibling
    next_due: tuple[date, int] | None  # the next later day with cards due, and how many


class Session:
    """Today's cards of a deck, of all decks, or of `card_ids` (a search).

    With `practice` it shows them all, due or not, and leaves their schedules alone.
    It follows undo, redo, edits and deletions made elsewhere.
    """

    def __init__(
        self,
        collection: Collection,
        deck: str | None = None,
        card_ids: Sequence[int] | None = None,
        practice: bool = False,
    ) -> None:
        self._collection = collection
        self._store = collection.store
        self._deck_ids = list(collection.decks(deck))
        self.practice = practice
        if practice:
            if card_ids is None:
                card_ids = cards.ids_in_decks(self._store, self._deck_ids)
            order: Sequence[int] = bulk.studiable(self._store, card_ids)
        else:
            only = None if card_ids is None else set(card_ids)
            order = Day(collection).queue(set(self._deck_ids), only).in_order()
        self._waiting = deque(order)
        self._given: list[tuple[int, Review]] = []
        self._undone: list[tuple[int, Review]] = []
        self._passed_over: list[int] = []  # suspended, held or deleted, which undo may reverse
        self.done = 0  # cards that have had their Good

    @property
    def total(self) -> int:
        return self.done + len(self._waiting)

    def current(self) -> Card | None:
        """The card to show, read afresh; None when the session is over."""
        self._follow_undo()
        while self._passed_over and self._available(self._passed_over[-1]):
            self._waiting.appendleft(self._passed_over.pop())
        while self._waiting:
            if card := self._available(self._waiting[0]):
                return card
            self._passed_over.append(self._waiting.popleft())
        return None

    def outcomes(self, card: Card) -> dict[Grade, Outcome]:
        day = self._collection.today()
        scheduler = scheduler_for(self._collection.deck(card.note.deck))
        moves = not self.practice and kind_of_answer(card, day) is ReviewKind.SCHEDULED
        return {
            grade: Outcome(
                grade < Grade.GOOD,
                answered(card, grade, day, scheduler).schedule.interval_days if moves else None,
            )
            for grade in Grade
        }

    def answer(self, grade: Grade, chosen: tuple[int, ...] = (), duration_ms: int = 0) -> Card:
        """Answers the current card, and returns it as it now is. If this raises, it stays."""
        answer = answers.record(
            self._collection,
            self._waiting[0],
            grade,
            chosen=chosen,
            duration_ms=duration_ms,
            unscheduled=ReviewKind.PRACTICE if self.practice else None,
        )
        self._undone.clear()
        self._advance(answer.card.id, answer.review)
        return answer.card

    def summary(self) -> Summary:
        first_grades = {card_id: review.grade for card_id, review in reversed(self._given)}
        missed = tuple(card_id for card_id, grade in first_grades.items() if not grade.passed)
        today = self._collection.today()
        counts = queues.counts(self._store, today)
        return Summary(
            cards=len(first_grades),
            right=len(first_grades) - len(missed),
            duration_ms=sum(review.duration_ms for _, review in self._given),
            missed_ids=missed,
            backlog=sum(counts[deck_id].due for deck_id in self._deck_ids if deck_id in counts),
            next_due=queues.next_due(self._store, self._deck_ids, today),
        )

    def _available(self, card_id: int) -> Card | None:
        card = cards.get(self._store, card_id)
        return card if card and card.note.held is None and not card.suspended else None

    def _advance(self, card_id: int, review: Review) -> None:
        self._given.append((card_id, review))
        self._leave(card_id)
        if review.grade < Grade.GOOD:
            self._waiting.append(card_id)
        else:
            self.done += 1

    def _follow_undo(self) -> None:
        while self._given and not self._is_stored(*self._given[-1]):
            card_id, review = self._given.pop()
            self._undone.append((card_id, review))
            self.done -= review.grade >= Grade.GOOD
            self._leave(card_id)
            self._waiting.appendleft(card_id)
        while self._undone and self._is_stored(*self._undone[-1]):
            self._advance(*self._undone.pop())

    def _leave(self, card_id: int) -> None:
        if card_id in self._waiting:
            self._waiting.remove(card_id)

    def _is_stored(self, card_id: int, review: Review) -> bool:
        return reviews.exists(self._store, card_id, review.at_ms)
