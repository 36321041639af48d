"""Whether the collection is sound, and what a backup holds."""

from pathlib import Path

from gpucards.domain.errors import UserError
from gpucards.domain.faces import ordinals
from gpucards.domain.progress import Progress, tracked, unwatched
from gpucards.domain.wording import count
from gpucards.services.collection import Collection
from gpucards.store import cards, checks, media


def faults(collection: Collection, progress: Progress = unwatched) -> list[str]:
    store = collection.store
    with store.reading():
        if damage := checks.file_faults(store):
            return damage
        found = checks.broken_invariants(store)
        card_ids, stored = cards.ids_in_decks(store, collection.decks()), media.names(store)
        for card in tracked(cards.each(store, card_ids), len(card_ids), progress):
            note = card.note
            if card.ordinal not in ordinals(note):
                found.append(f"card {card.id} is no longer part of its note")
            if any(index >= len(note.options) for index in note.correct or ()):
                found.append(f"card {card.id} has a key that names no option")
            if not stored.issuperset(note.media):
                found.append(f"card {card.id} lacks a picture or sound")
        return found


def contents(backup: Path) -> str:
    """What it holds, in a few words."""
    try:
        number, reviews = checks.census(backup)
    except UserError:
        return "cannot be read"
    return f"{count(number, 'card')}, {count(reviews, 'review')}"
