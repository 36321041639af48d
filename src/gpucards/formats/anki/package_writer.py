"""Writes an .apkg that Anki imports with decks, tags, media, due days and history."""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import date, timedelta
from operator import itemgetter
from pathlib import Path

from gpucards.domain.bulk import collector_paused, execute_in_batches
from gpucards.domain.cards import CardHistory
from gpucards.domain.decks import lineage
from gpucards.domain.drafts import Draft
from gpucards.domain.faces import ordinals
from gpucards.domain.notes import Kind
from gpucards.domain.progress import Progress, part, tracked
from gpucards.domain.reviews import ReviewKind
from gpucards.formats.anki import blank_collection, codes, own_notes
from gpucards.formats.anki.blank_collection import deck_id, stable_id
from gpucards.formats.anki.container import pack

_DAYS_BEFORE_TODAY = 3650  # where day numbers start; an earlier due day is negative
_LOG_TYPES = {
    ReviewKind.SCHEDULED: codes.REVIEW_LOG,
    ReviewKind.REPEAT: codes.RELEARNING_LOG,
    ReviewKind.PRACTICE: codes.EARLY_LOG,
    ReviewKind.MOCK: codes.EARLY_LOG,
}
_SCRATCH_FILE = "pragma page_size = 32768; pragma journal_mode = off; pragma synchronous = off"

Row = tuple[int, ...]


def write_package(
    path: Path,
    drafts: Sequence[Draft],
    media: Mapping[str, bytes],
    today: date,
    day_start_hour: int,
    progress: Progress,
    clock: Callable[[], float] = time.time,
) -> None:
    """Held notes are left out: Anki drops a suspension when it imports without progress."""
    drafts = [draft for draft in drafts if not draft.note.held]
    first_day = today - timedelta(_DAYS_BEFORE_TODAY)
    decks = {above for deck in {draft.note.deck for draft in drafts} for above in lineage(deck)}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "collection")
        database = sqlite3.connect(file, check_same_thread=False)
        with closing(database), database, collector_paused():
            database.executescript(_SCRATCH_FILE)
            now_s = int(clock())
            blank_collection.create(database, sorted(decks), first_day, day_start_hour, now_s)
            _fill(database, drafts, first_day, now_s, part(progress, 0, 0.8))
        used = sorted({name for draft in drafts for name in draft.note.media if name in media})
        pack(path, file, {name: media[name] for name in used}, part(progress, 0.8, 1))


def _fill(
    database: sqlite3.Connection,
    drafts: Sequence[Draft],
    first_day: date,
    now_s: int,
    progress: Progress,
) -> None:
    """Anki matches notes by guid and takes the newer one. An id is a time of creation."""
    cards = [(index, card) for index, draft in enumerate(drafts) for card in _cards(draft)]
    first_id = now_s * 1000 - len(cards)
    type_ids = [stable_id(own_notes.STANDARD.name), stable_id(own_notes.CLOZE.name)]
    deck_ids = {name: deck_id(name) for name in {draft.note.deck for draft in drafts}}
    notes = tracked((draft.note for draft in drafts), len(drafts), part(progress, 0, 0.6))
    # Anki works out the sort field and its checksum as it imports.
    _insert(
        database,
        "notes (id, guid, mid, tags, flds)",
        (
            (
                first_id + index,
                note.uid,
                type_ids[note.kind is Kind.CLOZE],
                f" {' '.join(note.tags)} ",
                codes.FIELD_SEPARATOR.join(own_notes.to_fields(note)),
            )
            for index, note in enumerate(notes)
        ),
    )
    _insert(
        database,
        "cards (id, nid, did, ord, type, queue, due, ivl, factor, reps, lapses, flags)",
        (
            (
                first_id + number,
                first_id + index,
                deck_ids[drafts[index].note.deck],
                card.ordinal,
                *_state(card, index, first_day),
                int(card.flagged),
            )
            for number, (index, card) in enumerate(cards)
        ),
    )
    log: list[Row] = []
    for number, (_, card) in enumerate(tracked(cards, len(cards), part(progress, 0.6, 0.8))):
        log += _log(card, first_id + number)
    log.sort(key=itemgetter(0))
    _insert(
        database,
        "revlog (id, cid, ease, ivl, lastIvl, factor, time, type)",
        tracked(_with_distinct_times(log), len(log), part(progress, 0.8, 1)),
    )


def _insert(database: sqlite3.Connection, into: str, rows: Iterable[Sequence[int | str]]) -> None:
    execute_in_batches(database.execute, f"insert into {into} VALUES ?", rows)


def _cards(draft: Draft) -> list[CardHistory]:
    known = {history.ordinal: history for history in draft.history}
    return [known.get(ordinal) or CardHistory(ordinal) for ordinal in ordinals(draft.note)]


def _state(card: CardHistory, position: int, first_day: date) -> Row:
    """Anki's type, queue, due, ivl, factor, reps and lapses."""
    schedule = card.schedule
    state = codes.NEW_CARD if schedule.due is None else codes.REVIEW_CARD
    queue = codes.SUSPENDED_QUEUE if card.suspended else state
    if schedule.due is None:
        return state, queue, position + 1, 0, 0, 0, 0
    due, interval = (schedule.due - first_day).days, max(schedule.interval_days, 1)
    return (
        state,
        queue,
        due,
        interval,
        schedule.ease_percent * 10,
        len(card.reviews),
        schedule.lapses,
    )


def _log(card: CardHistory, card_id: int) -> list[Row]:
    """Anki's id, cid, ease, ivl, lastIvl, factor, time and type."""
    rows: list[Row] = []
    before = 0
    for review in card.reviews:
        at_ms, grade, duration_ms = review.at_ms, review.grade, review.duration_ms
        state, interval, percent = (
            _LOG_TYPES[review.kind],
            review.interval_days,
            review.ease_percent,
        )
        if state == codes.EARLY_LOG:
            percent = 0  # which tells Anki that the answer moved nothing
        elif not before:
            state = codes.LEARNING_LOG
        rows.append((at_ms, card_id, +grade, interval, before, percent * 10, duration_ms, state))
        before = interval
    if card.reset_at_ms:
        rows.append((card.reset_at_ms, card_id, 0, 0, 0, 0, 0, codes.MANUAL_LOG))
    return rows


def _with_distinct_times(log: list[Row]) -> Iterator[Row]:
    """A review's time is its id in Anki, so two in one millisecond must move apart."""
    latest_ms = 0
    for row in log:
        if row[0] <= latest_ms:
            row = (latest_ms + 1, *row[1:])
        latest_ms = row[0]
        yield row
