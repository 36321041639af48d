"""Exam-day recall of simulated learners, with the exam plan and without.

Each learner studies a real collection through the app's own sessions. Run from the repository:

    python -m benchmarks.plan_simulation
"""

import argparse
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Protocol

import fsrs
from msgspec import Struct

from gpucards.domain.notes import DEFAULT_DECK, Kind, Note
from gpucards.domain.reviews import Grade
from gpucards.services import notes, plan
from gpucards.services.collection import Collection
from gpucards.services.study import Session

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
KNOWN_AT_FIRST_SIGHT = 0.4


class Learner(Protocol):
    def recall(self, card_id: int, day: int) -> float | None:
        """None for a card not yet met."""

    def learn(self, card_id: int, day: int, right: bool) -> None: ...


class FsrsLearner:
    """Remembers exactly as the FSRS model says, with its default parameters."""

    def __init__(self, _seed: int) -> None:
        self._model = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        self._cards: dict[int, fsrs.Card] = {}

    def recall(self, card_id: int, day: int) -> float | None:
        card = self._cards.get(card_id)
        return card and self._model.get_card_retrievability(card, START + timedelta(day))

    def learn(self, card_id: int, day: int, right: bool) -> None:
        card = self._cards.get(card_id) or fsrs.Card(card_id)
        rating = fsrs.Rating.Good if right else fsrs.Rating.Again
        self._cards[card_id], _ = self._model.review_card(card, rating, START + timedelta(day))


class HalfLifeLearner:
    """Forgets exponentially, some cards much faster than others.

    A right answer multiplies the half-life by 1.5 to 5, the more the nearer the card was to being
    forgotten. A miss halves it. A second answer on one day does nothing.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._cards: dict[int, tuple[float, int]] = {}  # the half-life in days, the day last seen

    def recall(self, card_id: int, day: int) -> float | None:
        if card_id not in self._cards:
            return None
        half_life, seen = self._cards[card_id]
        return 2 ** (-(day - seen) / half_life)

    def learn(self, card_id: int, day: int, right: bool) -> None:
        least = 4 * Random(f"{self._seed} {card_id}").lognormvariate(0, 0.6)
        chance = self.recall(card_id, day)
        if chance is None:
            self._cards[card_id] = (3 * least if right else least, day)
        elif chance < 1:
            half_life, _ = self._cards[card_id]
            grown = half_life * (1.5 + 3.5 * (1 - chance))
            self._cards[card_id] = (grown if right else max(least, half_life / 2), day)


class Outcome(Struct, frozen=True):
    forgotten: float  # the expected number of cards, on the day of the exam
    reviews: int  # every answer, repeats included


class Course:
    """One learner, one collection, and the days up to the exam."""

    def __init__(self, folder: Path, learner: Learner, seed: int, cards: int, days: int) -> None:
        self._learner, self._seed, self._days = learner, seed, days
        self._day = self._reviews = 0
        self._collection = Collection.open(folder / "cards.db", self._now, undoable=False)
        with self._collection.store.writing(None):
            self._card_ids = [
                notes.add(self._collection, Note(Kind.BASIC, f"Q{n}", answer="A"))
                for n in range(cards)
            ]

    def run(self, planned: bool = False, extra: Callable[[int], int] = lambda _day: 0) -> Outcome:
        """`extra` gives the answers to be spent on practice by the end of each day."""
        if planned:
            plan.set_exam(self._collection, DEFAULT_DECK, (START + timedelta(self._days)).date())
        practised = 0
        for day in range(self._days):
            self._day = day
            with self._collection.store.writing(None):
                self._study(Session(self._collection))
                practised += self._practise(extra(day) - practised)
        self._collection.close()
        chances = (self._learner.recall(card_id, self._days) for card_id in self._card_ids)
        return Outcome(sum(1 - (chance or 0) for chance in chances), self._reviews)

    def _now(self) -> datetime:
        return START + timedelta(days=self._day, seconds=self._reviews % 3600)

    def _study(self, session: Session) -> None:
        while card := session.current():
            chance = self._learner.recall(card.id, self._day)
            # The same luck for a card on a day in every course, so that they differ by less chance.
            luck = Random(f"{self._seed} {card.id} {chance and self._day}").random()
            right = luck < (KNOWN_AT_FIRST_SIGHT if chance is None else chance)
            self._learner.learn(card.id, self._day, right)
            session.answer(Grade.GOOD if right else Grade.AGAIN)
            self._reviews += 1

    def _practise(self, answers: int) -> int:
        """Cards at random, of those met and not yet seen today."""
        before = self._reviews
        stale = [i for i in self._card_ids if 0 < (self._learner.recall(i, self._day) or 0) < 1]
        Random(f"{self._seed} {self._day}").shuffle(stale)
        while stale and self._reviews - before < answers:
            self._study(Session(self._collection, card_ids=[stale.pop()], practice=True))
        return self._reviews - before


def compare(
    learner: Callable[[int], Learner], seed: int, cards: int, days: int
) -> dict[str, Outcome]:
    def course(planned: bool = False, extra: Callable[[int], int] = lambda _day: 0) -> Outcome:
        with tempfile.TemporaryDirectory() as folder:
            return Course(Path(folder), learner(seed), seed, cards, days).run(planned, extra)

    def topped_up(last_days: int) -> Outcome:
        """Practice changes how many scheduled reviews follow, so a second try corrects the sum."""

        def spending(answers: int) -> Outcome:
            return course(extra=lambda day: answers * max(0, day + 1 - first) // last_days)

        first, spare = days - last_days, planned.reviews - plain.reviews
        return spending(spare + planned.reviews - spending(spare).reviews)

    plain, planned = course(), course(planned=True)
    return {
        "Plain SM-2, default limits": plain,
        "Plain SM-2, same reviews: extra practice every day": topped_up(days),
        "Plain SM-2, same reviews: extra practice in the last week": topped_up(7),
        "SM-2 with the plan": planned,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--cards", type=int, default=300)
    parser.add_argument("--days", type=int, default=35)
    given = parser.parse_args()
    print("| Simulated learner | Schedule | Recall | Forgotten | Against plain (range) | Reviews |")
    print("|---|---|--:|--:|--:|--:|")
    for name, learner in (("FSRS", FsrsLearner), ("Half-life", HalfLifeLearner)):
        runs = [compare(learner, seed, given.cards, given.days) for seed in range(given.seeds)]
        plain = next(iter(runs[0]))
        for schedule in runs[0]:
            forgotten = fmean(run[schedule].forgotten for run in runs)
            ratios = [run[schedule].forgotten / run[plain].forgotten for run in runs]
            print(
                f"| {name} | {schedule} | {1 - forgotten / given.cards:.1%} | {forgotten:.1f}"
                f" | {fmean(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})"
                f" | {fmean(run[schedule].reviews for run in runs):,.0f} |"
            )


if __name__ == "__main__":
    main()
