"""What mock exams and readiness need to know of each card. Days are ordinals."""

from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

DRILL_CARDS = 20  # of a domain
STABILITY_STEPS = 10**6  # to a day: a trace is exact to this, and so travels as a whole number


class Lot(NamedTuple, Generic[T]):
    """Cards of one deck and with the same tags, none of them held or suspended."""

    deck_id: int
    tags: str  # separated by spaces; empty if they were not asked for
    size: int
    cards: T


class Candidate(NamedTuple):
    id: int
    note_id: int
    has_options: bool
    seen: int  # the day of its last answer, or 0


class Trace(NamedTuple):
    """What a card's answers have left in memory."""

    stability_days: float = 0  # 0 if nothing
    day: int = 0  # of the last of them
    spaced: bool = False  # they were given on more than one day


class Traces(NamedTuple):
    """Those of many cards, as a list for each field, which is far quicker to read."""

    card_ids: list[int]
    stabilities_days: list[float]
    days: list[int]
    spaced: list[int]
