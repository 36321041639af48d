"""The plan for an exam: the pace of new cards, and one more look at each in the last week."""

from datetime import date, timedelta
from math import ceil
from typing import Self

from msgspec import Struct

from gpucards.domain.decks import Deck

LAST_WEEK = timedelta(days=7)
SLOWEST_PACE = 10  # new cards a day, however distant the exam

_ROOM_FOR_MISSES = 2  # reviews in the last week for each card


class Countdown(Struct, frozen=True):
    """The days on which to study: from today to the eve of the exam, less the days off."""

    today: date
    exam_date: date
    days_off: frozenset[date] = frozenset()

    @classmethod
    def to(cls, deck: Deck, today: date) -> Self:
        return cls(today, deck.exam_date or today, frozenset(deck.days_off))

    @property
    def week_start(self) -> date:
        return self.exam_date - LAST_WEEK

    @property
    def in_last_week(self) -> bool:
        return self.today >= self.week_start

    @property
    def studies_today(self) -> bool:
        return self.today < self.exam_date and self.today not in self.days_off

    @property
    def study_days(self) -> int:
        return self._study_days_from(self.today)

    @property
    def last_week_days(self) -> int:
        """Those still to come."""
        return self._study_days_from(max(self.today, self.week_start))

    @property
    def last_day(self) -> date:
        day = self.exam_date - timedelta(days=1)
        while day in self.days_off:
            day -= timedelta(days=1)
        return day

    def _study_days_from(self, first: date) -> int:
        off = sum(first <= day < self.exam_date for day in self.days_off)
        return (self.exam_date - first).days - off


def new_today(countdown: Countdown, new: int, limit: int) -> int:
    """Of the cards that were new this morning."""
    return _pace(new, countdown.study_days, limit) if countdown.studies_today else 0


def all_met_on(countdown: Countdown, new: int, limit: int) -> date | None:
    """The day of the last new card, if that is before the exam."""
    day, days_left = countdown.today, countdown.study_days
    while days_left and limit:
        if day not in countdown.days_off:
            new -= _pace(new, days_left, limit)
            days_left -= 1
            if new == 0:
                return day
        day += timedelta(days=1)
    return None


def new_limit_needed(countdown: Countdown, new: int) -> int:
    """The least that meets every card with days to spare for seeing it again."""
    days = countdown.study_days
    spare = min(LAST_WEEK.days, (days + 3) // 5)
    return ceil(new / (days - spare)) if days else 0


def share_today(countdown: Countdown, cards: int) -> int:
    """Of the cards that by this morning had not been seen in the last week."""
    if not (countdown.in_last_week and countdown.studies_today):
        return 0
    return ceil(cards / countdown.study_days)


def review_limit_needed(countdown: Countdown, cards: int) -> int:
    """The least that shows each of these cards in the last week."""
    days = countdown.last_week_days
    return ceil(cards / days) if days else 0


def review_limit_offered(needed: int) -> int:
    return needed * _ROOM_FOR_MISSES


def _pace(new: int, study_days: int, limit: int) -> int:
    """What would meet them all in half of the days left. It eases off as reviews build up."""
    return min(new, limit, max(SLOWEST_PACE, ceil(new / ceil(study_days / 2))))
