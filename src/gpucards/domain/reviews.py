"""The log of answers."""

from collections.abc import Mapping
from datetime import date
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace


class Grade(IntEnum):
    """Numbered as Anki and FSRS number their ratings."""

    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4

    @property
    def passed(self) -> bool:
        return self is not Grade.AGAIN


class ReviewKind(IntEnum):
    SCHEDULED = 0  # the day's first answer to a new or due card: the only kind that moves it
    REPEAT = 1
    PRACTICE = 2
    MOCK = 3


class Review(
    Struct, frozen=True, order=True, gc=False, array_like=True, forbid_unknown_fields=True
):
    """Collections hold these by the million: the collector skips them, and JSON omits the names."""

    at_ms: int  # since the Unix epoch, UTC
    day: date  # the study day, fixed when the answer was given
    grade: Grade
    kind: ReviewKind
    duration_ms: int = 0
    interval_days: int = 0  # the card's, after this answer
    ease_percent: int = 0  # likewise
    chosen: tuple[int, ...] = ()  # indexes into the note's options

    def with_options_moved(self, places: Mapping[int, int]) -> "Review":
        return replace(self, chosen=tuple(sorted(places[at] for at in self.chosen if at in places)))
