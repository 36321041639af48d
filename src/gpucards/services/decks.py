"""Creating, renaming and nesting decks. Deleting one is a bulk change: see `bulk.delete_deck`."""

from msgspec.structs import replace

from gpucards.domain.decks import SEPARATOR, Deck, clean_name, is_within, lineage
from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, unwatched
from gpucards.services.collection import Collection
from gpucards.store import bulk, cards, decks


def names(collection: Collection) -> list[str]:
    return [deck.name for deck in collection.decks().values()]


def spelled(collection: Collection, name: str) -> str:
    """The name as typed, in the letter case of whichever of its levels exist already."""
    known = names(collection)
    by_key = {each.casefold(): each for each in known}
    path = ""
    for level in clean_name(name).split(SEPARATOR):
        path = f"{path}{SEPARATOR}{level}" if path else level
        path = path if path in known else by_key.get(path.casefold(), path)
    return path


def inherited_limits(collection: Collection, parent: str) -> tuple[int, int]:
    """New cards and reviews a day for a deck without limits of its own. "" is the top level."""
    settings = collection.settings
    new, reviews = settings.new_per_day, settings.reviews_per_day
    for deck in map(collection.deck, lineage(parent) if parent else ()):
        new = new if deck.new_per_day is None else deck.new_per_day
        reviews = reviews if deck.reviews_per_day is None else deck.reviews_per_day
    return new, reviews


def create(collection: Collection, deck: Deck) -> str:
    """Returns its name, tidied. It is scheduled as the deck above it is."""
    with collection.store.writing("New deck"):
        name = _vacant(collection, deck.name)
        decks.ensure(collection.store, lineage(name)[:-1])
        decks.add(collection.store, replace(deck, name=name))
    return name


def change(
    collection: Collection, name: str, changed: Deck, progress: Progress = unwatched
) -> None:
    """A new name may put it inside another deck. The decks inside it go along."""
    with collection.store.writing("Change deck"):
        old, new = collection.deck(name).name, clean_name(changed.name)
        if new != old:
            new = _rename(collection, old, new, progress)
        decks.save(collection.store, replace(changed, name=new))


def count_cards(collection: Collection, name: str) -> int:
    """With those of the decks inside it."""
    return len(cards.ids_in_decks(collection.store, collection.decks(name)))


def _rename(collection: Collection, old: str, wanted: str, progress: Progress) -> str:
    store = collection.store
    new = spelled(collection, wanted)
    if new == old:  # only its letter case changes
        new = SEPARATOR.join([*old.split(SEPARATOR)[:-1], wanted.split(SEPARATOR)[-1]])
    elif is_within(new, old):
        raise BadInput("A deck cannot lie inside itself.")
    else:
        _vacant(collection, new)
    card_ids = cards.ids_in_decks(store, collection.decks(old))
    bulk.touch(store, bulk.note_ids(store, card_ids), collection.now_ms())
    progress(1)
    for deck_id, deck in collection.decks(old).items():
        decks.update(store, deck_id, replace(deck, name=new + deck.name.removeprefix(old)))
    return new


def _vacant(collection: Collection, wanted: str) -> str:
    name = spelled(collection, wanted)
    if decks.named(collection.store, name):
        raise BadInput(f"There is already a deck named “{name}”.")
    return name
