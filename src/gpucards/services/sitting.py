"""A mock exam under way. Every change is on disk at once, so it survives a crash."""

from random import Random
from typing import Any

from msgspec.structs import replace

from gpucards.domain.cards import Card
from gpucards.domain.exams import Attempt, Question, options_hash
from gpucards.scheduling.showing import is_right, is_typed_right
from gpucards.services import mock
from gpucards.services.collection import Collection
from gpucards.store import exams

_CLOCK_SAVED_EVERY_MS = 10_000


class Sitting:
    """The clock runs while this object is in use, and stands still between sittings."""

    def __init__(self, collection: Collection, attempt: Attempt, random: Random) -> None:
        self._collection, self._random = collection, random
        self.attempt = attempt
        self._cards: list[Card] = []
        self._since_ms = collection.now_ms()
        self.follow_edits()

    @property
    def question(self) -> Question:
        return self.attempt.questions[self.attempt.position]

    @property
    def card(self) -> Card:
        return self._cards[self.attempt.position]

    @property
    def remaining_ms(self) -> int:
        return self.attempt.remaining_ms - self._unsaved_ms()

    def answer(self, chosen: tuple[int, ...] = (), written: str = "") -> None:
        """Replaces any earlier answer to the question on show. Too late, it is passed over."""
        if self.remaining_ms > 0:
            self._save(self._with(chosen=tuple(sorted(chosen)), written=written))

    def toggle_flag(self) -> None:
        self._save(self._with(flagged=not self.question.flagged))

    def go_to(self, position: int) -> None:
        if 0 <= position < len(self.attempt.questions):
            self._save(replace(self._with(), position=position))

    def tick(self) -> None:
        """Call it often: now and then it saves the clock."""
        if self._unsaved_ms() >= _CLOCK_SAVED_EVERY_MS:
            self.save_clock()

    def save_clock(self) -> None:
        self._save(self._with())

    def follow_edits(self) -> bool:
        """Drops questions that were deleted or held, and asks afresh where the options changed.

        An exam that is left without questions is discarded, and then this returns False.
        """
        attempt = self.attempt
        pairs = zip(
            attempt.questions, mock.cards_of(self._collection, attempt.questions), strict=True
        )
        kept = [(at, q, c) for at, (q, c) in enumerate(pairs) if c and c.note.held is None]
        self._cards = [card for _, _, card in kept]
        questions = tuple(self._current(question, card) for _, question, card in kept)
        position = min(sum(at < attempt.position for at, _, _ in kept), len(kept) - 1)
        self.attempt = replace(attempt, questions=questions, position=position)
        if not questions:
            mock.discard(self._collection)
        elif self.attempt != attempt:
            self.save_clock()
        return bool(questions)

    def finish(self) -> Attempt:
        """Marks the answers by the keys as they now are, and logs them. No schedule moves."""
        collection = self._collection
        with collection.store.writing("Hand in mock exam"):
            stored = mock.attempt(collection, self.attempt.uid)
            if stored is None or stored.finished_at_ms or not self.follow_edits():
                return stored or self.attempt
            timed = self._with()
            questions = tuple(map(_marked, timed.questions, self._cards))
            for question, card in zip(questions, self._cards, strict=True):
                mock.log(collection, question, card)
            finished = replace(
                timed,
                questions=questions,
                day=collection.today(),
                finished_at_ms=collection.now_ms(),
            )
            exams.update(collection.store, finished)
        return finished

    def _current(self, question: Question, card: Card) -> Question:
        if question.options_hash == options_hash(card.note):
            return question
        fresh = mock.posed(card, question.domain, self._random)
        return replace(fresh, flagged=question.flagged, duration_ms=question.duration_ms)

    def _unsaved_ms(self) -> int:
        return max(0, min(self._collection.now_ms() - self._since_ms, self.attempt.remaining_ms))

    def _with(self, **changes: Any) -> Attempt:
        """The attempt with these changes to the question on show, and the time spent on it."""
        questions = list(self.attempt.questions)
        spent_ms = self.question.duration_ms + self._unsaved_ms()
        questions[self.attempt.position] = replace(self.question, duration_ms=spent_ms, **changes)
        return replace(self.attempt, questions=tuple(questions))

    def _save(self, attempt: Attempt) -> None:
        since_ms, store = self._collection.now_ms(), self._collection.store
        with store.writing(None):
            exams.update(store, attempt)
        self.attempt, self._since_ms = attempt, since_ms


def _marked(question: Question, card: Card) -> Question:
    """A written answer in other words than the card's is left for the learner to mark."""
    if card.note.options or not question.answered:
        return replace(question, right=question.answered and is_right(card.note, question.chosen))
    return replace(question, right=is_typed_right(card, question.written) or None)
