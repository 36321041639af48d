"""Sums over cards and reviews. Only one deck's days need the log itself.

NOT INDEXED reads cards in order of id: by the index, each page would be read many times.
"""

from collections.abc import Iterable
from datetime import date

from gpucards.domain.exams import Score
from gpucards.domain.statistics import Totals
from gpucards.store.database import IN_LIST, Store, listed
from gpucards.store.queues import ACTIVE
from gpucards.store.reviews import SUM_BY_DAY


def all_days(store: Store) -> dict[date, Totals]:
    """Reviews of cards since deleted count too."""
    return _by_day(store.rows("SELECT * FROM day_totals ORDER BY day"))


def have_every_review(store: Store, deck_ids: Iterable[int]) -> bool:
    query = f"""SELECT total(reviews) = (SELECT total(reviews) FROM day_totals)
        FROM cards NOT INDEXED WHERE deck_id {IN_LIST}"""
    return bool(store.value(query, [listed(deck_ids)]))


def days_of_decks(store: Store, deck_ids: Iterable[int]) -> dict[date, Totals]:
    query = f"""{SUM_BY_DAY} FROM reviews
        WHERE card_id IN (SELECT id FROM cards WHERE deck_id {IN_LIST}) GROUP BY day ORDER BY day"""
    return _by_day(store.rows(query, [listed(deck_ids)]))


def has_at_most(store: Store, deck_ids: Iterable[int], cards: int) -> bool:
    query = f"SELECT 1 FROM cards WHERE deck_id {IN_LIST} LIMIT 1 OFFSET ?"
    return store.value(query, [listed(deck_ids), cards]) is None


def due_by_day(store: Store, deck_ids: Iterable[int], first: date, last: date) -> dict[date, int]:
    """Overdue cards count for the first day."""
    rows = store.rows(
        f"""SELECT max(due, ?) AS day, sum(cards) FROM (
            SELECT due, count(*) AS cards FROM cards
            WHERE deck_id {IN_LIST} AND {ACTIVE} AND due <= ? GROUP BY deck_id, due
        ) GROUP BY day""",
        [first.toordinal(), listed(deck_ids), last.toordinal()],
    )
    return {date.fromordinal(day): cards for day, cards in rows}


def scores(store: Store, deck_ids: Iterable[int]) -> list[tuple[int, str, Score]]:
    """For each deck id and set of tags that has been answered."""
    rows = store.rows(
        f"""SELECT deck_id, tags, sum(passes), sum(reviews)
        FROM cards NOT INDEXED CROSS JOIN notes ON notes.id = note_id
        WHERE deck_id {IN_LIST} AND reviews > 0 GROUP BY tags, deck_id""",
        [listed(deck_ids)],
    )
    return [(deck_id, tags, Score(passes, reviews)) for deck_id, tags, passes, reviews in rows]


def most_missed(store: Store, deck_ids: Iterable[int], limit: int) -> list[int]:
    """Ids of cards that can be studied."""
    return store.column(
        f"""SELECT id FROM cards NOT INDEXED
        WHERE deck_id {IN_LIST} AND {ACTIVE} AND passes < reviews
        ORDER BY reviews - passes DESC, passes, id LIMIT ?""",
        [listed(deck_ids), limit],
    )


def _by_day(rows: list[tuple[int, ...]]) -> dict[date, Totals]:
    return {date.fromordinal(day): Totals(*sums) for day, *sums in rows if sums[0]}
