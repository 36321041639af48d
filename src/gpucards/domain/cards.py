"""A card is one question of a note, with its own schedule."""

from datetime import date

from msgspec import Struct

from gpucards.domain.faces import Face, face
from gpucards.domain.notes import Note
from gpucards.domain.reviews import Review

STARTING_EASE_PERCENT = 250
MIN_EASE_PERCENT = 130
MAX_INTERVAL_DAYS = 36_500
LEECH_LAPSES = 5


class Memory(Struct, frozen=True):
    """The FSRS model's state after the card's last scheduled answer."""

    stability_days: float
    difficulty: float


class Schedule(Struct, frozen=True):
    due: date | None = None  # None while the card is new
    interval_days: int = 0
    ease_percent: int = STARTING_EASE_PERCENT
    repetitions: int = 0  # passes in a row
    lapses: int = 0  # scheduled failures once it is no longer new
    answered: date | None = None  # the day of the last scheduled answer
    memory: Memory | None = None  # kept only in FSRS decks


class Card(Struct, frozen=True):
    id: int
    note_id: int
    note: Note
    ordinal: int = 0
    schedule: Schedule = Schedule()
    suspended: bool = False
    flagged: bool = False
    repeat_day: date | None = None  # on this study day it returns until it gets Good
    reset_at_ms: int = 0  # earlier reviews stay in the log and no longer count for the schedule
    reviews: int = 0
    passes: int = 0
    marked_at_ms: int = 0  # when the user last set its suspension, flag or due day

    @property
    def face(self) -> Face:
        return face(self.note, self.ordinal)

    @property
    def is_new(self) -> bool:
        return self.schedule.due is None

    @property
    def is_leech(self) -> bool:
        return self.schedule.lapses >= LEECH_LAPSES

    @property
    def accuracy(self) -> float | None:
        return self.passes / self.reviews if self.reviews else None


class CardHistory(Struct, frozen=True):
    """One card's progress as it travels in a file."""

    ordinal: int = 0
    schedule: Schedule = Schedule()
    suspended: bool = False
    flagged: bool = False
    repeat_day: date | None = None
    reset_at_ms: int = 0
    reviews: tuple[Review, ...] = ()  # oldest first
    marked_at_ms: int = 0
