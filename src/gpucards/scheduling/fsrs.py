"""FSRS, by the `fsrs` library with its default parameters, as a scheduler.

The library counts whole 24-hour blocks, so it is told only how many study days have passed.
That also lets cards with the same history share one calculation.
"""

from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from gpucards.domain.cards import (
    MAX_INTERVAL_DAYS,
    MIN_EASE_PERCENT,
    STARTING_EASE_PERCENT,
    Memory,
    Schedule,
)
from gpucards.domain.reviews import Grade
from gpucards.scheduling import sm2

if TYPE_CHECKING:
    import fsrs

_THEN = datetime(1, 1, 1, tzinfo=UTC)
_STEPS_SHARED = 2**16
_USUAL_DIFFICULTY, _MIN_DIFFICULTY, _MAX_DIFFICULTY = 5.0, 1.0, 10.0


def reschedule(schedule: Schedule, grade: Grade, day: date, retention_percent: int) -> Schedule:
    """Ease, repetitions and lapses move as on SM-2, so that the card can change schedulers."""
    last = last_answered(schedule)
    before = schedule.memory or estimated_memory(schedule)
    memory, interval_days = _step(
        before, (day - last).days if last else 0, grade, retention_percent
    )
    return sm2.advanced(schedule, grade, day, interval_days, memory)


def estimated_memory(schedule: Schedule) -> Memory | None:
    """For a card that FSRS has not met: its interval is taken to have aimed at 90% recall."""
    if schedule.due is None:
        return None
    worn = (STARTING_EASE_PERCENT - schedule.ease_percent) / (
        STARTING_EASE_PERCENT - MIN_EASE_PERCENT
    )
    difficulty = _USUAL_DIFFICULTY + worn * (_MAX_DIFFICULTY - _USUAL_DIFFICULTY)
    return Memory(
        max(1, schedule.interval_days), min(max(difficulty, _MIN_DIFFICULTY), _MAX_DIFFICULTY)
    )


def last_answered(schedule: Schedule) -> date | None:
    if schedule.answered or schedule.due is None:
        return schedule.answered
    return date.fromordinal(max(1, schedule.due.toordinal() - schedule.interval_days))


@lru_cache(maxsize=_STEPS_SHARED)
def _step(
    memory: Memory | None, elapsed_days: int, grade: Grade, retention_percent: int
) -> tuple[Memory, int]:
    """The memory after an answer, and the days until recall falls to the retention."""
    import fsrs

    now = _THEN + timedelta(days=max(0, elapsed_days))
    before = fsrs.Card(0, due=now)
    if memory:
        state = fsrs.State.Review
        before = fsrs.Card(0, state, None, memory.stability_days, memory.difficulty, _THEN, _THEN)
    after, _ = _model(retention_percent).review_card(before, fsrs.Rating(grade), now)
    assert after.stability is not None and after.difficulty is not None
    return Memory(after.stability, after.difficulty), (after.due - now).days


@cache
def _model(retention_percent: int) -> "fsrs.Scheduler":
    import fsrs

    return fsrs.Scheduler(
        desired_retention=retention_percent / 100,
        learning_steps=(),
        relearning_steps=(),
        maximum_interval=MAX_INTERVAL_DAYS,
        enable_fuzzing=False,
    )
