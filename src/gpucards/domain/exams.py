"""Exams: which one a deck works towards, its domains, and mock attempts at it."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple
from zlib import crc32

from msgspec import Struct

from gpucards.domain.decks import Blueprint, Deck, lineage
from gpucards.domain.notes import Note

OTHER = "Other"  # the domain of cards that belong to none


class Question(Struct, frozen=True):
    note_uid: str
    ordinal: int = 0
    domain: str = OTHER
    order: tuple[int, ...] = ()  # indexes into the note's options, top to bottom
    options_hash: str = ""  # of the options that `order` and `chosen` refer to
    chosen: tuple[int, ...] = ()
    written: str = ""  # the answer to a card without options
    flagged: bool = False
    duration_ms: int = 0
    right: bool | None = None  # None until it is marked

    @property
    def answered(self) -> bool:
        return bool(self.chosen or self.written.strip())


class Score(NamedTuple):
    right: int
    total: int

    @property
    def fraction(self) -> float:
        return self.right / self.total if self.total else 0

    @property
    def percent(self) -> int:
        """Rounded down, so that it never shows a target that was missed."""
        return 100 * self.right // self.total if self.total else 0


class Attempt(Struct, frozen=True):
    uid: str  # permanent
    deck: str
    started_at_ms: int
    day: date  # the study day on which it was handed in, or else begun
    minutes: int  # allowed
    target_percent: int
    questions: tuple[Question, ...]
    position: int = 0  # the question on show
    finished_at_ms: int | None = None

    @property
    def duration_ms(self) -> int:
        return sum(question.duration_ms for question in self.questions)

    @property
    def remaining_ms(self) -> int:
        return self.minutes * 60_000 - self.duration_ms

    @property
    def score(self) -> Score:
        return _score(self.questions)

    @property
    def reached_target(self) -> bool:
        return self.score.percent >= self.target_percent

    @property
    def is_complete(self) -> bool:
        return all(question.answered and not question.flagged for question in self.questions)

    @property
    def first_to_review(self) -> int:
        """The position of the first answer to be marked, or else of the first miss."""
        marks = [question.right for question in self.questions]
        return next((marks.index(mark) for mark in (None, False) if mark in marks), 0)

    @property
    def unmarked(self) -> int:
        return sum(question.right is None for question in self.questions)

    @property
    def by_domain(self) -> list[tuple[str, Score]]:
        """Weakest first."""
        names = {question.domain for question in self.questions}
        scores = [(name, _score([q for q in self.questions if q.domain == name])) for name in names]
        return sorted(scores, key=lambda each: (each[1].fraction, each[0]))


def _score(questions: Iterable[Question]) -> Score:
    marks = [question.right is True for question in questions]
    return Score(sum(marks), len(marks))


def options_hash(note: Note) -> str:
    """Changes with the options' words or order."""
    return f"{crc32(ascii([option.text for option in note.options]).encode()):08x}"


def exam_ahead(name: str, decks: Mapping[str, Deck], today: date) -> Deck | None:
    """The deck, this one or one above it, whose exam comes soonest. `decks` is by name."""
    above = (decks[level] for level in lineage(name))
    dated = [deck for deck in above if deck.exam_date and deck.exam_date >= today]
    return min(dated, key=lambda deck: deck.exam_date or today, default=None)


def blueprint_for(name: str, decks: Mapping[str, Deck]) -> Blueprint | None:
    """The nearest at or above the deck."""
    return next(filter(None, (decks[level].blueprint for level in reversed(lineage(name)))), None)


def counts_as(tag: str, wanted: str) -> bool:
    """In any letter case. `jobs::arrays` counts as `jobs`."""
    return wanted.casefold() in _levels([tag])


def domain_of(tags: Iterable[str], blueprint: Blueprint) -> str:
    """The first domain whose tag one of these counts as."""
    own = _levels(tags)
    return next((each.name for each in blueprint.domains if each.tag.casefold() in own), OTHER)


def _levels(tags: Iterable[str]) -> set[str]:
    return {level for tag in tags for level in lineage(tag.casefold())}
