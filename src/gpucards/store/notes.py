"""The notes table. Writing a note keeps its cards in step."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import repeat, starmap
from typing import Any

from msgspec import json

from gpucards.domain.faces import ordinals
from gpucards.domain.identity import fingerprint, moved_options
from gpucards.domain.notes import Kind, Markup, Note, Option, Source
from gpucards.domain.stored import StoredNote
from gpucards.store import decks, reviews
from gpucards.store.columns import indexes_from, indexes_text
from gpucards.store.database import IN_LIST, Store, listed

_CONTENT = """kind, stem, options, correct, answer, explanation, markup, reversed, typed, media,
    tags, held, generated, source_file, source_line, key_origin, source_url, source_title, uid"""
_WRITTEN = f"{_CONTENT}, fingerprint, imported, changed_at_ms"
_PLACES = ", ".join("?" for _ in _WRITTEN.split(","))
_KINDS = {kind.value: kind for kind in Kind}
_MARKUPS = {markup.value: markup for markup in Markup}
_NEW_CARD = "cards (note_id, ordinal, deck_id, held)"

# What `note_from` reads, in a query that joins notes and decks.
NOTE_COLUMNS = ", ".join(["decks.name", *(f"notes.{name.strip()}" for name in _CONTENT.split(","))])


def add(
    store: Store, notes: Iterable[StoredNote], fingerprints: Iterable[str] = repeat("")
) -> range:
    """Stores new notes with their cards, and returns the notes' ids.

    `fingerprints` spares working them out again; an empty one is not known yet.
    """
    first = 1 + (store.value("SELECT seq FROM sqlite_sequence WHERE name = 'notes'") or 0)
    added: list[Note] = []

    def rows() -> Iterator[tuple[Any, ...]]:
        for stored, known_fingerprint in zip(notes, fingerprints, strict=False):
            added.append(stored.note)
            yield _row(stored, known_fingerprint)

    store.insert(f"notes ({_WRITTEN})", rows())
    deck_ids = decks.ensure(store, (note.deck for note in added))
    store.insert(
        _NEW_CARD,
        (
            (note_id, ordinal, deck_ids[note.deck], int(note.held is not None))
            for note_id, note in enumerate(added, first)
            for ordinal in ordinals(note)
        ),
    )
    return range(first, first + len(added))


def only_new(store: Store) -> AbstractContextManager[None]:
    """For a block that adds many notes with their progress, and writes to no other note or card."""
    return store.appending("notes", "cards", "reviews")


def update(store: Store, note_id: int, stored: StoredNote) -> None:
    """Cards that the note still yields keep their progress."""
    note, old = stored.note, load(store, [note_id])[note_id].note
    stored = stored.replacing(old)
    if (places := moved_options(old, note)) is not None:
        reviews.move_options(store, note_id, places)
    deck_id, held = decks.ensure(store, [note.deck])[note.deck], note.held is not None
    store.execute(
        f"UPDATE notes SET ({_WRITTEN}) = ({_PLACES}) WHERE id = ?", (*_row(stored), note_id)
    )
    store.execute(
        f"DELETE FROM cards WHERE note_id = ? AND ordinal NOT {IN_LIST}",
        [note_id, listed(ordinals(note))],
    )
    store.execute_many(
        f"""INSERT INTO {_NEW_CARD} VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET deck_id = excluded.deck_id, held = excluded.held""",
        [(note_id, ordinal, deck_id, held) for ordinal in ordinals(note)],
    )


def delete(store: Store, note_ids: Iterable[int]) -> None:
    """Remembers their uids, so that importing them again does not bring them back."""
    ids = [listed(note_ids)]
    remember_deleted(store, store.column(f"SELECT uid FROM notes WHERE id {IN_LIST}", ids))
    store.execute(f"DELETE FROM cards WHERE note_id {IN_LIST}", ids)
    store.execute(f"DELETE FROM notes WHERE id {IN_LIST}", ids)


def remember_deleted(store: Store, uids: Iterable[str]) -> None:
    store.execute_many("INSERT INTO deleted_notes VALUES (?) ON CONFLICT DO NOTHING", zip(uids))


def forget_deleted(store: Store, uids: Iterable[str]) -> None:
    store.execute(f"DELETE FROM deleted_notes WHERE uid {IN_LIST}", [listed(uids)])


def deleted_uids(store: Store) -> set[str]:
    return set(store.column("SELECT uid FROM deleted_notes"))


def is_empty(store: Store) -> bool:
    return store.value("SELECT 1 FROM notes LIMIT 1") is None


def identities(store: Store) -> Iterator[tuple[int, str, str, str]]:
    """Each note's id, uid, fingerprint and import hashes."""
    return zip(*store.columns(("id", "uid", "fingerprint", "imported"), "notes"), strict=True)


def pasts(store: Store) -> dict[int, tuple[str, int]]:
    """Each note's import hashes and time of change, by id."""
    rows = store.stream("SELECT id, imported, changed_at_ms FROM notes")
    return {row[0]: row[1:] for row in rows}


def load(store: Store, note_ids: Iterable[int]) -> dict[int, StoredNote]:
    rows = store.stream(
        f"""SELECT notes.id, imported, changed_at_ms, {NOTE_COLUMNS} FROM notes
        JOIN decks ON decks.id = (SELECT deck_id FROM cards WHERE note_id = notes.id)
        WHERE notes.id {IN_LIST}""",
        [listed(note_ids)],
    )
    return {row[0]: StoredNote(note_from(row[3:]), row[1], row[2]) for row in rows}


def note_from(row: Sequence[Any]) -> Note:
    deck, kind, stem, options, correct, answer, explanation, markup, reverse, typed = row[:10]
    media, tags, held, generated, *source, uid = row[10:]
    return Note(
        _KINDS[kind],
        stem,
        tuple(starmap(Option, json.decode(options))) if options else (),
        None if correct is None else indexes_from(correct),
        answer,
        explanation,
        _MARKUPS[markup],
        bool(reverse),
        bool(typed),
        tuple(media.split()),
        deck,
        tuple(tags.split()),
        held,
        bool(generated),
        Source(*source),
        uid,
    )


def _row(stored: StoredNote, known_fingerprint: str = "") -> tuple[Any, ...]:
    note, source = stored.note, stored.note.source
    options = note.options and [(option.text, option.note) for option in note.options]
    return (
        str(note.kind),
        note.stem,
        json.encode(options).decode() if options else "",
        None if note.correct is None else indexes_text(note.correct),
        note.answer,
        note.explanation,
        str(note.markup),
        int(note.reversed),
        int(note.typed),
        " ".join(note.media),
        " ".join(note.tags),
        note.held,
        int(note.generated),
        source.file,
        source.line,
        source.key_origin,
        source.url,
        source.title,
        note.uid,
        known_fingerprint or fingerprint(note),
        stored.imported,
        stored.changed_at_ms,
    )
