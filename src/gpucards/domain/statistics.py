"""Counts of study."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from gpucards.domain.exams import Score


class Totals(NamedTuple):
    """The sums of some reviews."""

    reviews: int = 0
    passes: int = 0
    scheduled: int = 0  # first answers of a day to new or due cards
    scheduled_passes: int = 0
    duration_ms: int = 0

    @property
    def retention(self) -> Score:
        """Repeats, practice and mock exams are left out: they would flatter it."""
        return Score(self.scheduled_passes, self.scheduled)


def summed(totals: Iterable[Totals]) -> Totals:
    return Totals(*map(sum, zip(*totals, strict=True)))


class Accuracy(Struct, frozen=True):
    """Every answer ever given to the cards of a deck or tag."""

    name: str
    score: Score
    query: str  # finds those cards


class Missed(Struct, frozen=True):
    """A card that keeps going wrong. Its texts are plain."""

    card_id: int
    question: str
    answer: str
    misses: int
    reviews: int
    wrong_option: str  # the one picked most often, or empty
    wrong_picks: int
