"""Writes an .apkg that Anki imports with decks, tags, media, due days and history."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import date, timedelta
from functools import cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from msgspec import Struct

from gpucards.domain.bulk import execute_in_batches
from gpucards.domain.cards import Card
from gpucards.domain.notes import Kind
from gpucards.domain.progress import Progress
from gpucards.formats.anki import blank_collection, codes, own_notes
from gpucards.formats.anki.container import pack
from gpucards.formats.anki.log_writer import writing_log

_DAYS_BEFORE_TODAY = 3650  # where day numbers start; an earlier due day is negative
# Anki works out a note's sort field and its checksum as it imports.
_NOTES = "insert into notes (id, guid, mid, tags, flds) VALUES ?"
_CARDS = """insert into cards
    (id, nid, did, ord, flags, type, queue, due, ivl, factor, reps, lapses) VALUES ?"""


class Contents(Struct, frozen=True):
    cards: Iterable[Card]  # those of one note stand together
    last_card_id: int
    copy_log: Callable[[Path], None]  # makes the database that `writing_log` reads
    load_media: Callable[[str], bytes | None]
    today: date
    day_start_hour: int


def write_package(path: Path, contents: Contents, now_ms: int, progress: Progress) -> None:
    """`progress` follows the packing, which starts once the cards have been read."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "collection")
        try:
            media = _write_database(file, contents, now_ms)
        except sqlite3.OperationalError as error:
            raise OSError(f"the temporary folder cannot take its parts ({error})") from error
        pack(path, file, sorted(media), contents.load_media, progress)


def _write_database(file: Path, contents: Contents, now_ms: int) -> set[str]:
    """Returns the names of the media that it uses."""
    first_day, log = contents.today - timedelta(_DAYS_BEFORE_TODAY), file.with_name("log")
    # Anki reads an id as a time of creation. It matches notes by guid and takes the newer one.
    id_offset = now_ms - contents.last_card_id
    contents.copy_log(log)
    with closing(blank_collection.connect(file)) as database:
        blank_collection.create_tables(database, now_ms // 1000)
        with writing_log(database, log, id_offset):
            decks, media = _write_cards(database, contents.cards, id_offset, first_day)
        blank_collection.describe(database, decks, first_day, contents.day_start_hour)
    return media


def _write_cards(
    database: sqlite3.Connection, cards: Iterable[Card], id_offset: int, first_day: date
) -> tuple[set[str], set[str]]:
    """With their notes. Returns the names of the decks and of the media that they use."""
    decks: set[str] = set()
    media: set[str] = set()
    card_rows: list[tuple[int, ...]] = []
    type_id, deck_id = cache(blank_collection.stable_id), cache(blank_collection.deck_id)

    def note_rows() -> Iterator[tuple[int | str, ...]]:
        for position, (_, group) in enumerate(groupby(cards, attrgetter("note_id")), start=1):
            siblings = list(group)
            note, note_id = siblings[0].note, id_offset + siblings[0].id
            decks.add(note.deck)
            media.update(note.media)
            for card in siblings:
                place = id_offset + card.id, note_id, deck_id(note.deck), card.ordinal
                card_rows.append((*place, int(card.flagged), *_state(card, position, first_day)))
            note_type = own_notes.CLOZE if note.kind is Kind.CLOZE else own_notes.STANDARD
            fields = codes.FIELD_SEPARATOR.join(own_notes.to_fields(note))
            yield note_id, note.uid, type_id(note_type.name), f" {' '.join(note.tags)} ", fields

    execute_in_batches(database.execute, [(_NOTES, note_rows()), (_CARDS, card_rows)])
    return decks, media


def _state(card: Card, position: int, first_day: date) -> tuple[int, ...]:
    """Anki's type, queue, due, ivl, factor, reps and lapses."""
    schedule = card.schedule
    state = codes.NEW_CARD if schedule.due is None else codes.REVIEW_CARD
    queue = codes.SUSPENDED_QUEUE if card.suspended else state
    if schedule.due is None:
        return state, queue, position, 0, 0, 0, 0
    due, interval = (schedule.due - first_day).days, max(schedule.interval_days, 1)
    return state, queue, due, interval, schedule.ease_percent * 10, card.reviews, schedule.lapses
