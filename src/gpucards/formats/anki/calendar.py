"""Anki's times and day numbers, as study days."""

from bisect import bisect_right
from datetime import UTC, date, datetime, timedelta, timezone
from functools import cache

from gpucards.domain.days import study_day
from gpucards.formats.anki.catalogue import Catalogue

_QUARTER_HOUR_MS = 900_000  # every zone's day starts on one
_SMALLEST_TIMESTAMP_S = 1_000_000_000  # below it, a due value counts days
_FARTHEST_DAYS = 100_000


class Calendar:
    """Anki counts days from the collection's creation, and starts them in the computer's zone."""

    def __init__(self, catalogue: Catalogue, day_start_hour: int) -> None:
        minutes_west, rollover = catalogue.config.creation_offset, catalogue.config.rollover
        zone = None if minutes_west is None else timezone(timedelta(minutes=-minutes_west))
        self._first_day = datetime.fromtimestamp(catalogue.created_s, UTC).astimezone(zone).date()
        start_hour = day_start_hour if rollover is None else rollover

        @cache
        def day_of(quarter_hour: int) -> date:
            at_s = quarter_hour * _QUARTER_HOUR_MS // 1000
            return study_day(datetime.fromtimestamp(at_s), start_hour)  # noqa: DTZ006 (local time)

        self._day_of = day_of

    def days(self, rising_times_ms: list[int]) -> list[date]:
        """Finds where each day ends, which is far less work than dating each time."""
        days: list[date] = []
        while (start := len(days)) < len(rising_times_ms):
            day = self._day(rising_times_ms[start])
            days += [day] * (bisect_right(rising_times_ms, day, start + 1, key=self._day) - start)
        return days

    def due_day(self, due: int) -> date:
        if due >= _SMALLEST_TIMESTAMP_S:
            return self._day(due * 1000)
        return self._first_day + timedelta(max(-_FARTHEST_DAYS, min(due, _FARTHEST_DAYS)))

    def _day(self, at_ms: int) -> date:
        return self._day_of(at_ms // _QUARTER_HOUR_MS)
