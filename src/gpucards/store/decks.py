"""The decks table."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from msgspec import json
from msgspec.structs import replace

from gpucards.domain.decks import SEPARATOR, Blueprint, Deck, SchedulerName, lineage
from gpucards.store.columns import day_from, day_number
from gpucards.store.database import IN_LIST, Store, listed

_COLUMNS = """name, description, new_per_day, reviews_per_day, scheduler, retention_percent,
    exam_date, days_off, blueprint"""
_VALUES = "(?, ?, ?, ?, ?, ?, ?, ?, ?)"


def by_id(store: Store) -> dict[int, Deck]:
    """Every deck, each followed by those inside it."""
    rows = store.rows(f"SELECT id, {_COLUMNS} FROM decks")
    rows.sort(key=lambda row: [(level.casefold(), level) for level in row[1].split(SEPARATOR)])
    return {row[0]: _deck(row[1:]) for row in rows}


def named(store: Store, name: str) -> Deck | None:
    rows = store.rows(f"SELECT {_COLUMNS} FROM decks WHERE name = ?", [name])
    return _deck(rows[0]) if rows else None


def ensure(store: Store, names: Iterable[str]) -> dict[str, int]:
    """The ids by name. Missing decks are made."""
    wanted = {level for name in set(names) for level in lineage(name)}
    here = store.column(f"SELECT name FROM decks WHERE name {IN_LIST}", [listed(wanted)])
    for name in sorted(wanted.difference(here)):
        add(store, Deck(name))
    return dict(store.rows(f"SELECT name, id FROM decks WHERE name {IN_LIST}", [listed(wanted)]))


def add(store: Store, deck: Deck) -> None:
    """It takes the scheduler of the deck above it, which must exist."""
    above = named(store, deck.name.rpartition(SEPARATOR)[0]) or deck
    deck = replace(deck, scheduler=above.scheduler, retention_percent=above.retention_percent)
    store.insert(f"decks ({_COLUMNS})", [_row(deck)])


def save(store: Store, deck: Deck) -> None:
    deck_id = ensure(store, [deck.name])[deck.name]
    if named(store, deck.name) != deck:
        update(store, deck_id, deck)


def update(store: Store, deck_id: int, deck: Deck) -> None:
    store.execute(f"UPDATE decks SET ({_COLUMNS}) = {_VALUES} WHERE id = ?", (*_row(deck), deck_id))


def delete(store: Store, deck_ids: Iterable[int]) -> None:
    store.execute(f"DELETE FROM decks WHERE id {IN_LIST}", [listed(deck_ids)])


def _row(deck: Deck) -> tuple[Any, ...]:
    return (
        deck.name,
        deck.description,
        deck.new_per_day,
        deck.reviews_per_day,
        deck.scheduler.value,
        deck.retention_percent,
        day_number(deck.exam_date),
        json.encode([day.toordinal() for day in deck.days_off]).decode(),
        deck.blueprint and json.encode(deck.blueprint).decode(),
    )


def _deck(row: tuple[Any, ...]) -> Deck:
    name, description, new, reviews, scheduler, retention, exam_date, days_off, blueprint = row
    return Deck(
        name,
        description,
        new,
        reviews,
        SchedulerName(scheduler),
        retention,
        day_from(exam_date),
        tuple(map(date.fromordinal, json.decode(days_off))),
        json.decode(blueprint, type=Blueprint) if blueprint else None,
    )
