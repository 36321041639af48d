"""Anki's schedules and review log, as the history of each card."""

import sqlite3
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from functools import cache

import msgspec

from gpucards.domain.cards import (
    MAX_INTERVAL_DAYS,
    MIN_EASE_PERCENT,
    STARTING_EASE_PERCENT,
    CardHistory,
    Schedule,
)
from gpucards.domain.progress import Progress, part, tracked
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.formats.anki import codes
from gpucards.formats.anki.calendar import Calendar
from gpucards.formats.anki.catalogue import Catalogue
from gpucards.formats.anki.columns import count, integer

_SECOND_INTERVAL_DAYS = 6
_REVIEWS_AT_ONCE = 5000
_NEW = Schedule()
_GRADES = {int(grade): grade for grade in Grade}
# Looking a member up on its enum takes as long as building a review.
_SCHEDULED, _REPEAT, _PRACTICE = ReviewKind.SCHEDULED, ReviewKind.REPEAT, ReviewKind.PRACTICE
_AGAIN = Grade.AGAIN

# A card in a filtered deck keeps its home and its due day in odid and odue.
_CARDS = f"""select id, nid, iif(odid, odid, did), {integer("ord")},
    type is {codes.NEW_CARD}, queue is {codes.SUSPENDED_QUEUE}, flags & {codes.FLAG_MASK},
    {integer("iif(odid and odue, odue, due)")}, {count("ivl", MAX_INTERVAL_DAYS)},
    {count("factor")}, {count("lapses")}
    from cards order by nid, ord"""
_RESETS = f"""select cid, max(id) from revlog not indexed
    where type = {codes.MANUAL_LOG} and factor = 0 group by cid"""


def read_cards(
    database: sqlite3.Connection, catalogue: Catalogue, day_start_hour: int, progress: Progress
) -> Iterator[tuple[int, int, CardHistory]]:
    """Each card's note id, home deck id and history, by note and ordinal."""
    calendar = Calendar(catalogue, day_start_hour)
    logs = _read_logs(database, catalogue, calendar, part(progress, 0, 0.6))
    resets, due_day = dict(database.execute(_RESETS)), cache(calendar.due_day)
    (total,) = database.execute("select count() from cards").fetchone()
    for row in tracked(database.execute(_CARDS), total, part(progress, 0.6, 1)):
        card, note, deck, ordinal, is_new, suspended, flag, due, interval, factor, lapses = row
        reviews, reset_at_ms = tuple(logs.pop(card, ())), resets.get(card, 0)
        schedule = _NEW
        if not is_new:
            schedule = _schedule(due_day(due), interval, factor, lapses, reviews, reset_at_ms)
        # Between two learning steps, a card comes back on the day it was answered.
        repeat_day = schedule.due if schedule.due == schedule.answered else None
        history = CardHistory(
            ordinal, schedule, bool(suspended), bool(flag), repeat_day, reset_at_ms, reviews
        )
        yield note, deck, history


def _read_logs(
    database: sqlite3.Connection, catalogue: Catalogue, calendar: Calendar, progress: Progress
) -> dict[int, list[Review]]:
    logs: defaultdict[int, list[Review]] = defaultdict(list)
    with closing(_log_columns(database, catalogue, progress)) as batches:
        for times_ms, *others in batches:
            rows = zip(times_ms, calendar.days(times_ms), *others, strict=True)
            for at_ms, day, card, button, is_early, duration_ms, interval, ease in rows:
                log = logs[card]
                kind = _REPEAT if log and log[-1].day == day else _SCHEDULED
                kind = _PRACTICE if is_early else kind
                log.append(Review(at_ms, day, _GRADES[button], kind, duration_ms, interval, ease))
    return logs


def _log_columns(
    database: sqlite3.Connection, catalogue: Catalogue, progress: Progress
) -> Generator[list[list[int]]]:
    """The answers, oldest first, a batch at a time.

    A column comes as one JSON array, which SQLite builds on a second core while the batch before
    is used. Fetching the values one by one would take longer than all else that is done to them.
    """
    keys = database.execute("select name, lower(type) from pragma_table_info('revlog') where pk")
    if keys.fetchall() != [("id", "integer")]:
        raise sqlite3.DatabaseError("the log's times are not its key")
    button = integer("ease")
    if catalogue.config.sched_ver < 2:
        # The first scheduler had no Hard button while learning, so its 2 and 3 are Good and Easy.
        button += f" + (ease in (2, 3) and type in ({codes.LEARNING_LOG}, {codes.RELEARNING_LOG}))"
    columns = ["id", integer("cid"), button, f"type = {codes.EARLY_LOG}"]
    columns += [count("time"), count("ivl"), f"{count('factor')} / 10"]
    query = f"""select max(id), {", ".join(f"json_group_array({each})" for each in columns)} from (
        select * from revlog where id > ? and cast(ease as integer) between 1 and 4
        and type < {codes.MANUAL_LOG} order by id limit {_REVIEWS_AT_ONCE})"""

    def fetch(after_ms: int) -> tuple[int | None, list[str]]:
        last_ms, *arrays = database.execute(query, [after_ms]).fetchone()
        return last_ms, arrays

    (total,) = database.execute("select count() from revlog").fetchone()
    with ThreadPoolExecutor(1) as helper:
        coming = helper.submit(fetch, -1)
        for done in range(0, total, _REVIEWS_AT_ONCE):
            progress(done / total)
            last_ms, arrays = coming.result()
            if last_ms is None:
                break
            coming = helper.submit(fetch, last_ms)
            yield [msgspec.json.decode(array) for array in arrays]


def _schedule(
    due: date, interval: int, factor: int, lapses: int, reviews: Sequence[Review], reset_at_ms: int
) -> Schedule:
    answered, passes = None, 0
    for review in reversed(reviews):
        if review.kind is _SCHEDULED and review.at_ms > reset_at_ms:
            answered = answered or review.day
            if review.grade is _AGAIN:
                break
            passes += 1
    # With too few passes, SM-2 would take an interval already earned back to 1 or 6 days.
    earned = 2 if interval >= _SECOND_INTERVAL_DAYS else int(interval > 1 or not answered)
    ease = max(round(factor / 10), MIN_EASE_PERCENT) if factor else STARTING_EASE_PERCENT
    answered = answered or due - timedelta(max(interval, 1))
    return Schedule(due, interval, ease, max(passes, earned), lapses, answered)
