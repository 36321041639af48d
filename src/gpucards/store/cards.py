"""The cards table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from gpucards.domain.bulk import Statement
from gpucards.domain.cards import Card, CardHistory, Memory, Schedule
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.store import reviews
from gpucards.store.columns import day_from, day_number
from gpucards.store.database import IN_LIST, Store, listed
from gpucards.store.notes import NOTE_COLUMNS, note_from

_CARDS_PER_TURN = 6000
_STATE = """due, interval_days, ease_percent, repetitions, lapses, answered, stability_days,
    difficulty, suspended, flagged, repeat_day, reset_at_ms, marked_at_ms"""
_NEW = {name.strip(): f"new.column{at}" for at, name in enumerate(_STATE.split(","), start=2)}
_SAVE = f"""UPDATE OR FAIL cards SET ({_STATE}) = ({", ".join(_NEW.values())}),
    (reviews, passes, introduced, seen) = (
        SELECT count(*), coalesce(sum(grade > {Grade.AGAIN}), 0),
            min(day) FILTER (WHERE kind = {ReviewKind.SCHEDULED} AND at_ms > {_NEW["reset_at_ms"]}),
            max(day)
        FROM reviews WHERE card_id = cards.id
    ) FROM (VALUES ?) AS new WHERE id = new.column1"""


def each(store: Store, card_ids: Iterable[int]) -> Iterator[Card]:
    """In the order asked for. Ids that no longer exist are passed over."""
    rows = store.stream(
        f"""SELECT cards.id, note_id, ordinal, reviews, passes, {_STATE}, {NOTE_COLUMNS}
        FROM json_each(?) AS wanted CROSS JOIN cards ON cards.id = wanted.value
        JOIN notes ON notes.id = note_id JOIN decks ON decks.id = deck_id""",
        [listed(card_ids)],
    )
    return map(_card, rows)


def get(store: Store, card_id: int) -> Card | None:
    found = list(each(store, [card_id]))
    return found[0] if found else None


def ids_in_decks(store: Store, deck_ids: Iterable[int]) -> list[int]:
    # The plus keeps SQLite off the deck index, whose order would need a sort and many page visits.
    query = f"SELECT id FROM cards WHERE +deck_id {IN_LIST} ORDER BY note_id, ordinal"
    return store.column(query, [listed(deck_ids)])


def not_held(store: Store, card_ids: Iterable[int]) -> list[int]:
    """In the order given."""
    held = set(store.column("SELECT id FROM cards WHERE held"))
    return [card_id for card_id in card_ids if card_id not in held]


def one_per_note(store: Store, deck_ids: Iterable[int]) -> dict[int, list[int]]:
    """By deck id, the id of one card of each of its notes."""
    found: dict[int, list[int]] = {deck_id: [] for deck_id in deck_ids}
    query = f"SELECT deck_id, min(id) FROM cards WHERE +deck_id {IN_LIST} GROUP BY note_id"
    for deck_id, card_id in store.stream(f"{query} ORDER BY note_id", [listed(found)]):
        found[deck_id].append(card_id)
    return found


def studied_decks(store: Store) -> set[str]:
    """The names of those that hold a card with a schedule."""
    scheduled = "SELECT 1 FROM cards WHERE deck_id = decks.id AND due IS NOT NULL"
    return set(store.column(f"SELECT name FROM decks WHERE EXISTS ({scheduled})"))


def ids_of_notes(store: Store, note_ids: Iterable[int]) -> dict[tuple[int, int], int]:
    """Card ids by note id and ordinal."""
    source = f"cards WHERE note_id {IN_LIST}"
    *keys, ids = store.columns(("note_id", "ordinal", "id"), source, [listed(note_ids)])
    return dict(zip(zip(*keys, strict=True), ids, strict=True))


def save(store: Store, changes: Iterable[tuple[int, Card | CardHistory, Sequence[Review]]]) -> None:
    """For each card id, writes its schedule and marks, and adds the reviews to its log."""

    def statements() -> Iterator[Statement]:
        # Reviews keep Python busy and cards SQLite, so taking turns uses two cores.
        remaining = iter(changes)
        while some := list(islice(remaining, _CARDS_PER_TURN)):
            yield from reviews.adding((card_id, log) for card_id, _, log in some)
            yield _SAVE, ((card_id, *_state_row(state)) for card_id, state, _ in some)

    store.execute_values(statements())


def _state_row(card: Card | CardHistory) -> tuple[Any, ...]:
    schedule, memory = card.schedule, card.schedule.memory
    return (
        day_number(schedule.due),
        schedule.interval_days,
        schedule.ease_percent,
        schedule.repetitions,
        schedule.lapses,
        day_number(schedule.answered),
        memory and memory.stability_days,
        memory and memory.difficulty,
        int(card.suspended),
        int(card.flagged),
        day_number(card.repeat_day),
        card.reset_at_ms,
        card.marked_at_ms,
    )


def _card(row: Sequence[Any]) -> Card:
    card_id, note_id, ordinal, answers, passes = row[:5]
    due, interval, ease, repetitions, lapses, answered, stability, difficulty = row[5:13]
    suspended, flagged, repeat_day, reset_at_ms, marked_at_ms = row[13:18]
    memory = None if stability is None else Memory(stability, difficulty)
    return Card(
        card_id,
        note_id,
        note_from(row[18:]),
        ordinal,
        Schedule(day_from(due), interval, ease, repetitions, lapses, day_from(answered), memory),
        bool(suspended),
        bool(flagged),
        day_from(repeat_day),
        reset_at_ms,
        answers,
        passes,
        marked_at_ms,
    )
