"""The one interface that every scheduler has."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace

from gpucards.domain.cards import Schedule
from gpucards.domain.decks import Deck, SchedulerName
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.scheduling import fsrs, sm2

Scheduler = Callable[[Schedule, Grade, date], Schedule]


def scheduler_for(deck: Deck) -> Scheduler:
    if deck.scheduler is SchedulerName.FSRS:
        return partial(fsrs.reschedule, retention_percent=deck.retention_percent)
    return sm2.reschedule


def replay(scheduler: Scheduler, reviews: Iterable[Review], reset_at_ms: int = 0) -> Schedule:
    """The schedule that a card's log gives. One answer a day counts, also in a merged log."""
    schedule = Schedule()
    for review in reviews:
        counts = review.kind is ReviewKind.SCHEDULED and review.at_ms > reset_at_ms
        if counts and (schedule.answered is None or review.day > schedule.answered):
            schedule = scheduler(schedule, review.grade, review.day)
    return schedule


def switched(
    schedule: Schedule, reviews: Sequence[Review], reset_at_ms: int, old: Scheduler, new: Scheduler
) -> Schedule:
    """The card's schedule under another scheduler. Switching back gives the same dates again.

    Where the log does not account for the schedule, as after an import, a replay would lose
    something. Such a card keeps its dates, and takes from the log only what it says of memory.
    """
    replayed = replay(new, reviews, reset_at_ms)
    if schedule == replay(old, reviews, reset_at_ms):
        return replayed
    covers_it = replayed.answered == schedule.answered and (
        replayed.repetitions >= schedule.repetitions
    )
    kept = replace(schedule, memory=replayed.memory if covers_it else None)
    # By chance it may equal the replay. It would then be taken for one on the way back.
    return schedule if kept == replayed and schedule.memory is None else kept
