"""What the day's queue and Today ask of the cards table."""

import json
from collections.abc import Iterator
from datetime import date

from gpucards.domain.queues import DeckCounts, SeenCard, Waiting
from gpucards.store.columns import day_from
from gpucards.store.database import Store

ACTIVE = "held = 0 AND suspended = 0"
_LEARNED_REPETITIONS = 2


def new_cards(store: Store, deck_id: int) -> Iterator[Waiting]:
    """In the order they were added."""
    return store.stream(
        f"""SELECT 0, id, note_id FROM cards WHERE deck_id = ? AND {ACTIVE} AND due IS NULL
        ORDER BY repetitions, id""",
        [deck_id],
    )


def due_cards(store: Store, deck_id: int, day: date) -> Iterator[Waiting]:
    """The most overdue first."""
    return store.stream(
        f"""SELECT due, id, note_id FROM cards WHERE deck_id = :deck AND {ACTIVE} AND due <= :day
        AND coalesce(answered, 0) < :day ORDER BY due, repetitions, id""",
        {"deck": deck_id, "day": day.toordinal()},
    )


def seen_on(store: Store, day: date) -> list[SeenCard]:
    rows = store.rows(
        f"""SELECT id, note_id, deck_id, answered IS :day, introduced IS :day,
            repeat_day IS :day AND {ACTIVE}
        FROM cards WHERE seen >= :day ORDER BY seen, id""",
        {"day": day.toordinal()},
    )
    return [SeenCard(*row) for row in rows]


def counts(store: Store, day: date) -> dict[int, DeckCounts]:
    """By deck id, without the decks inside it."""
    inside = "SELECT count(*) FROM cards WHERE deck_id = decks.id"
    rows = store.value(  # as one value, so that it needs Python's lock only once
        f"""SELECT json_group_array(json_array(id, ({inside}), ({inside} AND held = 1),
            ({inside} AND {ACTIVE} AND due IS NULL), ({inside} AND {ACTIVE} AND due <= ?),
            ({inside} AND {ACTIVE} AND repetitions >= {_LEARNED_REPETITIONS})))
        FROM decks""",
        [day.toordinal()],
    )
    return {row[0]: DeckCounts(*row[1:]) for row in json.loads(rows)}


def next_due(store: Store, deck_ids: list[int], after: date) -> tuple[date, int] | None:
    """The first later day with cards due, and how many."""
    where = f"FROM cards WHERE deck_id = ? AND {ACTIVE} AND due"
    days = [store.value(f"SELECT min(due) {where} > ?", [i, after.toordinal()]) for i in deck_ids]
    first = day_from(min(filter(None, days), default=None))
    if first is None:
        return None
    query = f"SELECT count(*) {where} = ?"
    return first, sum(store.value(query, [deck_id, first.toordinal()]) for deck_id in deck_ids)


def reviews_by_day(store: Store) -> dict[date, int]:
    rows = store.rows("SELECT day, reviews FROM day_totals")
    return {date.fromordinal(day): reviews for day, reviews in rows}


def recent_pace(store: Store, days: int) -> tuple[int, int]:
    """Milliseconds spent and cards scheduled over the latest days of study."""
    spent, cards = store.rows(
        """SELECT total(duration_ms), total(scheduled)
        FROM (SELECT * FROM day_totals WHERE duration_ms > 0 ORDER BY day DESC LIMIT ?)""",
        [days],
    )[0]
    return int(spent), int(cards)
