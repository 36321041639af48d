"""Many cards or notes at once. Each change returns how many it changed."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from gpucards.domain.cards import STARTING_EASE_PERCENT
from gpucards.store.database import IN_LIST, Store, listed
from gpucards.store.queues import ACTIVE

Tags = Sequence[str]


def note_ids(store: Store, card_ids: Iterable[int]) -> list[int]:
    query = f"SELECT DISTINCT note_id FROM cards WHERE id {IN_LIST} ORDER BY note_id"
    return store.column(query, [listed(card_ids)])


def studiable(store: Store, card_ids: Sequence[int]) -> list[int]:
    """In the order given, without those that are held, suspended or deleted."""
    query = f"""SELECT value FROM json_each(?)
        WHERE NOT EXISTS (SELECT 1 FROM cards WHERE cards.id = value AND {ACTIVE})"""
    left_out = set(store.column(query, [listed(card_ids)]))  # far fewer to fetch than the rest
    return [card_id for card_id in card_ids if card_id not in left_out]


def count_cards(store: Store, note_ids: Iterable[int]) -> int:
    query = f"SELECT count(*) FROM cards WHERE note_id {IN_LIST}"
    return int(store.value(query, [listed(note_ids)]))


def suspend(store: Store, card_ids: Iterable[int], suspended: bool, now_ms: int) -> int:
    return _mark(store, card_ids, "suspended", suspended, now_ms)


def flag(store: Store, card_ids: Iterable[int], flagged: bool, now_ms: int) -> int:
    return _mark(store, card_ids, "flagged", flagged, now_ms)


def _mark(store: Store, card_ids: Iterable[int], column: str, on: bool, now_ms: int) -> int:
    query = f"UPDATE cards SET {column} = ?, marked_at_ms = ? WHERE +{column} != ? AND id {IN_LIST}"
    return store.execute(query, [on, now_ms, on, listed(card_ids)])


def reset(store: Store, card_ids: Iterable[int], now_ms: int) -> int:
    return store.execute(
        f"""UPDATE cards SET due = NULL, interval_days = 0, ease_percent = {STARTING_EASE_PERCENT},
            repetitions = 0, lapses = 0, answered = NULL, stability_days = NULL, difficulty = NULL,
            repeat_day = NULL, introduced = NULL, reset_at_ms = ?
        WHERE due IS NOT NULL AND id {IN_LIST}""",
        [now_ms, listed(card_ids)],
    )


def set_due(store: Store, card_ids: Iterable[int], day: date, now_ms: int) -> int:
    """A schedule moves once a day, so a card answered on that very day returns as a repeat."""
    return store.execute(
        f"""UPDATE cards SET suspended = 0, due = iif(answered IS :day, due, :day),
            repeat_day = iif(answered IS :day, :day, NULL),
            answered = iif(answered > :day, :day - 1, answered), marked_at_ms = :now
        WHERE NOT held AND id {IN_LIST.replace("?", ":ids")}""",
        {"day": day.toordinal(), "now": now_ms, "ids": listed(card_ids)},
    )


def move(store: Store, note_ids: Iterable[int], deck_id: int, now_ms: int) -> int:
    elsewhere = f"SELECT DISTINCT note_id FROM cards WHERE deck_id != ? AND note_id {IN_LIST}"
    moving = store.column(elsewhere, [deck_id, listed(note_ids)])
    touch(store, moving, now_ms)
    query = f"UPDATE cards SET deck_id = ? WHERE note_id {IN_LIST}"
    return store.execute(query, [deck_id, listed(moving)])


def touch(store: Store, note_ids: Iterable[int], now_ms: int) -> int:
    """Records that the user changed these notes, which is what a merge goes by."""
    query = f"UPDATE notes SET changed_at_ms = ? WHERE id {IN_LIST}"
    return store.execute(query, [now_ms, listed(note_ids)])


def retag(
    store: Store, note_ids: Iterable[int], change: Callable[[Tags], Tags], now_ms: int
) -> int:
    """Returns how many cards those that changed have."""
    rows = store.rows(f"SELECT id, tags FROM notes WHERE id {IN_LIST}", [listed(note_ids)])
    after = {tags: " ".join(change(tags.split())) for tags in {tags for _, tags in rows}}
    changed = [(after[tags], now_ms, note_id) for note_id, tags in rows if after[tags] != tags]
    # An error undoes the whole write, so SQLite need not journal each statement's pages too.
    query = "UPDATE OR FAIL notes SET tags = ?, changed_at_ms = ? WHERE id = ?"
    store.execute_many(query, changed)
    return count_cards(store, (note_id for *_, note_id in changed))
