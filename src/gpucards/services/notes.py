"""Adding, changing and settling one note."""

import secrets
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from gpucards.domain import cloze
from gpucards.domain.cards import Card
from gpucards.domain.decks import clean_name
from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_NOTE_CHARACTERS
from gpucards.domain.notes import Kind, Note
from gpucards.domain.stored import StoredNote
from gpucards.services.collection import Collection
from gpucards.store import bulk, cards, media, notes


def card(collection: Collection, card_id: int) -> Card | None:
    return cards.get(collection.store, card_id)


def cards_by_id(collection: Collection, card_ids: Iterable[int]) -> list[Card]:
    return list(cards.each(collection.store, card_ids))


def add(collection: Collection, note: Note, files: Mapping[str, bytes] | None = None) -> int:
    """Returns the id of its first card."""
    store = collection.store
    note = replace(checked(note), uid=secrets.token_hex(8))
    with store.writing("Add card"):
        media.add(store, files or {})
        note_ids = notes.add(store, [StoredNote(note, changed_at_ms=collection.now_ms())])
        return min(cards.ids_of_notes(store, note_ids).values())


def edit(
    collection: Collection,
    note_id: int,
    note: Note,
    files: Mapping[str, bytes] | None = None,
    relearn: bool = False,
    label: str = "Edit card",
) -> None:
    """Keeps its cards' progress, unless they are to be learned again."""
    store = collection.store
    with store.writing(label):
        stored = _stored(collection, note_id)
        media.add(store, files or {})
        note = replace(checked(note), uid=stored.note.uid)
        notes.update(store, note_id, StoredNote(note, stored.imported, collection.now_ms()))
        if relearn:
            bulk.reset(store, cards.ids_of_notes(store, [note_id]).values(), collection.now_ms())


def settle(
    collection: Collection, note_id: int, correct: Iterable[int], relearn: bool = False
) -> None:
    """Sets a choice note's key, which also releases it if it was held."""
    with collection.store.writing("Set key"):
        edit(
            collection, note_id, keyed(_stored(collection, note_id).note, correct), relearn=relearn
        )


def keyed(note: Note, correct: Iterable[int]) -> Note:
    source = replace(note.source, key_origin="you")
    return replace(note, correct=tuple(sorted(set(correct))), held=None, source=source)


def checked(note: Note) -> Note:
    """Refuses a note that could not be studied. A held one may still lack its key."""
    if sum(map(len, note.texts)) > MAX_NOTE_CHARACTERS:
        raise BadInput("A card holds at most 1 MB of text.")
    if not note.stem.strip() and not note.media:
        raise BadInput("The question is empty.")
    if note.held is None and (fault := _fault(note)):
        raise BadInput(fault)
    return replace(note, deck=clean_name(note.deck))


def _fault(note: Note) -> str | None:
    if note.kind is Kind.CLOZE:
        return None if cloze.numbers(note.stem) else "Mark at least one blank."
    if note.kind is Kind.BASIC:
        return None if note.answer.strip() else "The answer is empty."
    if len(note.options) < 2 or not all(option.text.strip() for option in note.options):
        return "A choice card needs at least two options, none of them empty."
    if not note.correct or not set(note.correct) <= set(range(len(note.options))):
        return "Mark the right option."
    return None


def _stored(collection: Collection, note_id: int) -> StoredNote:
    stored = notes.load(collection.store, [note_id]).get(note_id)
    if stored is None:
        raise BadInput("This card has been deleted.")
    return stored
