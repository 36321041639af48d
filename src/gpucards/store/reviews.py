"""The review log, and each day's totals of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from itertools import count, groupby
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from gpucards.domain.bulk import Statement
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.store.columns import indexes_from, indexes_text
from gpucards.store.database import IN_LIST, Store, inserting, listed

# Every day's totals, from any `reviews` that follow.
SUM_BY_DAY = f"""SELECT day, count(*), sum(grade > {Grade.AGAIN}),
    sum(kind = {ReviewKind.SCHEDULED}),
    sum(kind = {ReviewKind.SCHEDULED} AND grade > {Grade.AGAIN}), sum(duration_ms)"""

Logs = Iterable[tuple[int, Sequence[Review]]]  # each with the id of its card

_OF_DELETED_CARDS = "FROM reviews WHERE card_id NOT IN (SELECT id FROM cards)"
_identity = attrgetter("at_ms", "grade", "duration_ms")  # a mock exam's answers may share a time
_GRADES = {grade.value: grade for grade in Grade}
_KINDS = {kind.value: kind for kind in ReviewKind}
_day = cache(date.fromordinal)
_chosen, _chosen_text = cache(indexes_from), cache(indexes_text)


class _DayTotal(Struct):
    """A row of `day_totals`."""

    day: int
    reviews: int = 0
    passes: int = 0
    scheduled: int = 0
    scheduled_passes: int = 0
    duration_ms: int = 0


_SUMS = ", ".join(f"{name} = {name} + excluded.{name}" for name in _DayTotal.__struct_fields__[1:])
_ADD_TO_DAY_TOTALS = f"""INSERT INTO day_totals SELECT * FROM (VALUES ?) WHERE true
    ON CONFLICT DO UPDATE SET {_SUMS}"""


def adding(logs: Logs) -> list[Statement]:
    """For `cards.save`, which then sums each log up. A card has one review to a millisecond."""
    totals: dict[date, _DayTotal] = {}
    again, scheduled = +Grade.AGAIN, +ReviewKind.SCHEDULED

    def rows() -> Iterator[tuple[int | str, ...]]:
        for card_id, log in logs:
            for review in log:
                # SQLite takes a plain integer far sooner than a member of an enum.
                grade, kind = +review.grade, +review.kind
                if (total := totals.get(review.day)) is None:
                    total = totals[review.day] = _DayTotal(review.day.toordinal())
                total.reviews += 1
                total.passes += grade > again
                total.duration_ms += review.duration_ms
                if kind == scheduled:
                    total.scheduled += 1
                    total.scheduled_passes += grade > again
                yield (
                    card_id,
                    review.at_ms,
                    total.day,
                    grade,
                    kind,
                    review.duration_ms,
                    review.interval_days,
                    review.ease_percent,
                    _chosen_text(review.chosen) if review.chosen else "",
                )

    def total_rows() -> Iterator[tuple[int, ...]]:
        """A generator, because the totals are complete only once `rows` has run."""
        yield from map(astuple, totals.values())

    return [inserting("reviews", rows()), (_ADD_TO_DAY_TOTALS, total_rows())]


def exists(store: Store, card_id: int, at_ms: int) -> bool:
    query = "SELECT 1 FROM reviews WHERE card_id = ? AND at_ms = ?"
    return store.value(query, [card_id, at_ms]) is not None


def by_card(
    store: Store, card_ids: Iterable[int] | None
) -> Iterator[tuple[int, tuple[Review, ...]]]:
    """By rising card id, oldest first. None asks for all, those of deleted cards too."""
    where, ids = ("true", []) if card_ids is None else (f"card_id {IN_LIST}", [listed(card_ids)])
    rows = store.stream(f"SELECT * FROM reviews WHERE {where} ORDER BY card_id, at_ms", ids)
    for card_id, group in groupby(rows, itemgetter(0)):
        yield card_id, tuple(_reviews(group))


def copy(store: Store, card_ids: Iterable[int], file: Path) -> None:
    """Makes a database of those cards' `reviews`, by card and time, and their `resets`."""
    tables = {
        "reviews": f"SELECT * FROM main.reviews WHERE card_id {IN_LIST} ORDER BY card_id, at_ms",
        "resets": f"""SELECT id AS card_id, reset_at_ms AS at_ms FROM cards
            WHERE reset_at_ms AND id {IN_LIST}""",
    }
    file.write_bytes(store.image(tables, [listed(card_ids)]))


def move_options(store: Store, note_id: int, places: Mapping[int, int]) -> None:
    """Keeps what was chosen pointing at the same options after an edit."""
    card_ids = store.column("SELECT id FROM cards WHERE note_id = ?", [note_id])
    rows = [
        (indexes_text(review.with_options_moved(places).chosen), card_id, review.at_ms)
        for card_id, log in by_card(store, card_ids)
        for review in log
        if review.chosen
    ]
    store.execute_many("UPDATE reviews SET chosen = ? WHERE card_id = ? AND at_ms = ?", rows)


def of_deleted_cards(store: Store) -> list[Review]:
    return _reviews(store.stream(f"SELECT * {_OF_DELETED_CARDS} ORDER BY at_ms"))


def add_without_cards(store: Store, reviews: Sequence[Review]) -> int:
    """Reviews of deleted cards, from another collection. Returns how many were not here yet."""
    if not reviews:
        return 0
    times = listed({review.at_ms for review in reviews})
    rows = store.rows(f"SELECT * FROM reviews WHERE at_ms {IN_LIST}", [times])
    here, taken = Counter(map(_identity, _reviews(rows))), {row[:2] for row in rows}
    lacking: defaultdict[int, list[Review]] = defaultdict(list)
    for review in reviews:
        here[_identity(review)] -= 1
        if here[_identity(review)] < 0:
            no_card = next(at for at in count(0, -1) if (at, review.at_ms) not in taken)
            taken.add((no_card, review.at_ms))
            lacking[no_card].append(review)
    store.execute_values(adding(lacking.items()))
    return sum(map(len, lacking.values()))


def reclaim(store: Store, returning: Iterable[Review]) -> None:
    """Takes a deleted card's reviews out of the log, where they are about to return with it."""
    rows = store.rows(f"SELECT * {_OF_DELETED_CARDS}")
    if not rows:
        return
    wanted, found = Counter(map(_identity, returning)), {}
    for row, review in zip(rows, _reviews(rows), strict=True):
        if wanted[_identity(review)]:
            wanted[_identity(review)] -= 1
            found[row[:2]] = review.day.toordinal()
    store.execute_many("DELETE FROM reviews WHERE card_id = ? AND at_ms = ?", found)
    days = [listed(set(found.values()))]
    store.execute(f"DELETE FROM day_totals WHERE day {IN_LIST}", days)
    store.execute(
        f"INSERT INTO day_totals {SUM_BY_DAY} FROM reviews WHERE day {IN_LIST} GROUP BY day", days
    )


def _reviews(rows: Iterable[Sequence[Any]]) -> list[Review]:
    return [
        Review(at, _day(day), _GRADES[grade], _KINDS[kind], ms, days, ease, _chosen(chosen))
        for _, at, day, grade, kind, ms, days, ease, chosen in rows
    ]
