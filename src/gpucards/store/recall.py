"""Cards by deck and tags, and the memory model's state for each, kept so that a log is replayed
once.

Cards come many to a value, as JSON: row by row would wrest Python's lock from the window for each.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from msgspec.json import decode

from gpucards.domain.cards import Schedule
from gpucards.domain.notes import Kind
from gpucards.domain.recall import STABILITY_STEPS, Candidate, Lot, Trace, Traces
from gpucards.store.columns import day_from
from gpucards.store.database import IN_LIST, Store, listed
from gpucards.store.queues import ACTIVE

OUTDATED = -1  # stands for the stability of a card whose log must be replayed

# A checksum of whatever a trace is worked out from, so it changes also by undo or a merge. Only
# today's answers can be undone and given anew, so only they need the slow look into the log.
_BASIS = """((ifnull(due, 0) * 65537 + interval_days) * 65537 + reviews) * 101 + reset_at_ms
    + ifnull(iif(seen >= ?, (SELECT max(at_ms) FROM reviews WHERE card_id = cards.id), seen), 0)"""
# In order of id: by the index, each page would be read many times.
_CARDS = f"(SELECT * FROM cards NOT INDEXED WHERE deck_id {IN_LIST} AND {ACTIVE}) AS cards"
_MET = "(due IS NOT NULL OR reviews > 0)"
_NOTES = "CROSS JOIN notes ON notes.id = note_id"


class Tally(NamedTuple):
    """The candidates that have just these tags, and options or none."""

    tags: str
    has_options: bool
    cards: int
    notes: int


class Log(NamedTuple):
    """A card's answers since any reset, oldest first."""

    card_id: int
    basis: int
    days: list[int]
    grades: list[int]
    schedule: Schedule  # without its memory


def in_use(store: Store, deck_ids: Iterable[int]) -> list[int]:
    """Those of the decks that have a candidate."""
    query = f"""SELECT id FROM decks
        WHERE id {IN_LIST} AND EXISTS (SELECT 1 FROM cards WHERE deck_id = decks.id AND {ACTIVE})"""
    return store.column(query, [listed(deck_ids)])


def candidates(store: Store, deck_ids: Iterable[int], by_tags: bool) -> list[Lot[list[Candidate]]]:
    rows = store.rows(
        f"""SELECT deck_id, {"tags" if by_tags else "''"}, count(*),
            json_group_array(cards.id), json_group_array(note_id),
            json_group_array(kind = '{Kind.CHOICE}'), json_group_array(coalesce(seen, 0))
        FROM {_CARDS} {_NOTES} GROUP BY 2, 1""",
        [listed(deck_ids)],
    )
    return [
        Lot(deck_id, tags, size, list(map(Candidate, *map(decode, columns))))
        for deck_id, tags, size, *columns in rows
    ]


def tallies(store: Store, deck_ids: Iterable[int]) -> list[Tally]:
    rows = store.rows(
        f"""SELECT tags, kind = '{Kind.CHOICE}', count(*), count(DISTINCT note_id)
        FROM {_CARDS} {_NOTES} GROUP BY 1, 2""",
        [listed(deck_ids)],
    )
    return list(map(Tally._make, rows))


def traces(store: Store, deck_ids: Iterable[int], by_tags: bool, today: date) -> list[Lot[Traces]]:
    """As they were kept, with OUTDATED for the stability of any that no longer holds."""
    # The limit keeps the inner query apart, so that only its few columns are sorted.
    rows = store.rows(
        f"""SELECT deck_id, tags, count(*), json_group_array(id), json_group_array(steps),
            json_group_array(coalesce(day, 0)), json_group_array(coalesce(spaced, 0))
        FROM (
            SELECT deck_id, {"tags" if by_tags else "''"} AS tags, cards.id, day, spaced, CASE
                WHEN CAST(basis AS INTEGER) = {_BASIS}
                THEN CAST(traces.stability_days * {STABILITY_STEPS} + 0.5 AS INTEGER)
                WHEN {_MET} THEN {OUTDATED * STABILITY_STEPS} ELSE 0 END AS steps
            FROM {_CARDS} {_NOTES if by_tags else ""}
            LEFT JOIN traces ON card_id = cards.id AND {_MET}
            LIMIT -1
        ) GROUP BY {"tags, deck_id" if by_tags else "deck_id"}""",
        [today.toordinal(), listed(deck_ids)],
    )
    return [Lot(deck_id, tags, size, _traces(*columns)) for deck_id, tags, size, *columns in rows]


def _traces(ids: str, steps: str, days: str, spaced: str) -> Traces:
    stabilities = [each / STABILITY_STEPS for each in decode(steps)]
    return Traces(decode(ids), stabilities, decode(days), decode(spaced))


def logs(store: Store, card_ids: Iterable[int], today: date) -> Iterator[Log]:
    found = store.value(
        f"""SELECT json_group_array(json_array(id, {_BASIS}, json((
                SELECT json_array(json_group_array(day), json_group_array(grade)) FROM (
                    SELECT day, grade FROM reviews
                    WHERE card_id = cards.id AND at_ms > reset_at_ms ORDER BY at_ms
                )
            )), due, interval_days, ease_percent, repetitions, lapses, answered))
        FROM cards WHERE id {IN_LIST}""",
        [today.toordinal(), listed(card_ids)],
    )
    for card_id, basis, (days, grades), due, interval, ease, passes, lapses, last in decode(found):
        schedule = Schedule(day_from(due), interval, ease, passes, lapses, day_from(last))
        yield Log(card_id, basis, days, grades, schedule)


def keep(store: Store, found: Iterable[tuple[Log, Trace]]) -> None:
    rows = ((log.card_id, log.basis, *trace) for log, trace in found)
    store.execute_values([("INSERT OR REPLACE INTO traces VALUES ?", rows)])
