"""One card's progress in two places, made into one."""

from collections.abc import Sequence

from msgspec.structs import replace

from gpucards.domain.cards import CardHistory, Schedule
from gpucards.domain.reviews import Review, ReviewKind
from gpucards.scheduling.schedulers import Scheduler, replay

# Anki allows one review per millisecond, so some return from it a little later than they left.
_LONGEST_SHIFT_MS = 1000


def merged(mine: CardHistory, theirs: CardHistory, scheduler: Scheduler) -> CardHistory | None:
    """The state that the card takes, with only the reviews it lacks. None if nothing is new."""
    only_mine, lacking = _differences(mine.reviews, theirs.reviews)
    gains_schedule = _is_unstudied(mine) and theirs.schedule.due is not None
    they_marked = theirs.marked_at_ms > mine.marked_at_ms
    if not (lacking or gains_schedule or they_marked or theirs.reset_at_ms > mine.reset_at_ms):
        return None
    reset_at_ms = max(mine.reset_at_ms, theirs.reset_at_ms)
    my_move, their_move = _last_move(only_mine, reset_at_ms), _last_move(lacking, reset_at_ms)
    i_moved = my_move or mine.reset_at_ms > theirs.reset_at_ms
    they_moved = their_move or theirs.reset_at_ms > mine.reset_at_ms or gains_schedule
    if not (i_moved and they_moved):
        schedule = (theirs if they_moved or (they_marked and not i_moved) else mine).schedule
    elif mine.reset_at_ms != theirs.reset_at_ms or _follow_their_logs(scheduler, mine, theirs):
        schedule = replay(scheduler, sorted((*mine.reviews, *lacking)), reset_at_ms)
    else:  # a replay would lose what the log does not show, such as an interval earned in Anki
        schedule = (theirs if their_move > my_move else mine).schedule
    # Anki keeps no time for its marks, so they count until the user sets one here.
    marks = theirs if they_marked or not mine.marked_at_ms else mine
    return CardHistory(
        mine.ordinal,
        schedule,
        marks.suspended,
        marks.flagged,
        max(mine, theirs, key=_last_used_ms).repeat_day,
        reset_at_ms,
        tuple(lacking),
        marks.marked_at_ms,
    )


def _differences(
    mine: Sequence[Review], theirs: Sequence[Review]
) -> tuple[list[Review], list[Review]]:
    """The reviews that only I have, and those that only they have, oldest first."""
    if mine == theirs:
        return [], []
    my_times, their_times = ({review.at_ms for review in log} for log in (mine, theirs))
    unmatched = [review for review in reversed(mine) if review.at_ms not in their_times]
    only_mine, lacking = [], []
    for review in theirs:
        if review.at_ms in my_times:
            continue
        while unmatched and unmatched[-1].at_ms < review.at_ms - _LONGEST_SHIFT_MS:
            only_mine.append(unmatched.pop())
        if unmatched and unmatched[-1].at_ms < review.at_ms and unmatched[-1].grade == review.grade:
            unmatched.pop()
        else:
            lacking.append(review)
    return [*only_mine, *reversed(unmatched)], lacking


def _is_unstudied(card: CardHistory) -> bool:
    return card.schedule == Schedule() and not card.reset_at_ms


def _last_move(reviews: Sequence[Review], reset_at_ms: int) -> int:
    """The time of the last answer that counts for the schedule, or 0."""
    times = (review.at_ms for review in reviews if review.kind is ReviewKind.SCHEDULED)
    return max((at_ms for at_ms in times if at_ms > reset_at_ms), default=0)


def _follow_their_logs(scheduler: Scheduler, *cards: CardHistory) -> bool:
    """Whether each has the schedule that its log gives, bar a due day set by hand."""
    return all(
        replace(replay(scheduler, card.reviews, card.reset_at_ms), due=card.schedule.due)
        == card.schedule
        for card in cards
    )


def _last_used_ms(card: CardHistory) -> int:
    times = (review.at_ms for review in card.reviews if review.kind is not ReviewKind.MOCK)
    return max(card.reset_at_ms, max(times, default=0))
