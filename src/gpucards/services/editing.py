"""What an edit would cost, and saving it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.cards import Card
from gpucards.domain.errors import BadInput
from gpucards.domain.faces import face, ordinals
from gpucards.domain.identity import content_hash, folded, key_hash
from gpucards.domain.notes import DEFAULT_DECK, Kind, Note
from gpucards.formats.conversion import with_markup
from gpucards.services import browse, bulk, decks, notes
from gpucards.services.collection import Collection
from gpucards.store import cards


class Consequences(Struct, frozen=True):
    """Ids of cards that have been studied."""

    dropped: tuple[int, ...] = ()  # the note no longer yields them
    rekeyed: tuple[int, ...] = ()  # they now expect another answer
    rewritten: tuple[int, ...] = ()  # leeches that read differently now


def cards_of(collection: Collection, note_id: int) -> list[Card]:
    ids = cards.ids_of_notes(collection.store, [note_id]).values()
    if found := list(cards.each(collection.store, ids)):
        return found
    raise BadInput("This card has been deleted.")


def is_deleted(collection: Collection, note_id: int) -> bool:
    return not cards.ids_of_notes(collection.store, [note_id])


def is_outdated(collection: Collection, card: Card) -> bool:
    """Whether its note has been changed since the card was read, as by the command line."""
    return cards_of(collection, card.note_id)[0].note != card.note


def require_current(collection: Collection, shown: Card) -> None:
    """Before saving what was chosen on a card: its key might now point at other options."""
    if is_outdated(collection, shown):
        raise BadInput("This card has just been changed elsewhere. Look at it again.")


def latest_deck(collection: Collection) -> str:
    """Where the newest card went."""
    newest = notes.cards_by_id(collection, browse.find_ids(collection, descending=True, limit=1))
    return newest[0].note.deck if newest else next(iter(decks.names(collection)), DEFAULT_DECK)


def consequences(before: Sequence[Card], after: Note) -> Consequences:
    kept = [card for card in before if card.ordinal in ordinals(after) and not card.is_new]
    was = with_markup(before[0].note, after.markup)
    return Consequences(
        tuple(
            card.id
            for card in before
            if card.ordinal not in ordinals(after) and (card.reviews or not card.is_new)
        ),
        tuple(
            card.id for card in kept if expected(was, card.ordinal) != expected(after, card.ordinal)
        ),
        tuple(
            card.id for card in kept if card.is_leech and content_hash(was) != content_hash(after)
        ),
    )


def expected(note: Note, ordinal: int = 0) -> str:
    """Equal for as long as the card asks for the same answer."""
    return key_hash(note) if note.kind is Kind.CHOICE else folded(face(note, ordinal).answer)


def gives_another_answer(original: Note, edited: Note) -> bool:
    """Rewording the marked option does not count, nor does a change of markup."""
    before = with_markup(original, edited.markup)
    if edited.kind is Kind.CHOICE and edited.correct in (None, before.correct):
        return False
    return expected(edited) != expected(before)


def as_saved(original: Note, edited: Note, vouched: bool) -> Note:
    """A held note stays held until its answer is vouched for. A key set so is the user's own."""
    is_held = edited.held is not None
    if is_held and not vouched:
        return edited
    if edited.kind is Kind.CHOICE and (is_held or gives_another_answer(original, edited)):
        return notes.keyed(edited, edited.correct or ())
    return replace(edited, held=None)


def add(collection: Collection, note: Note, files: Mapping[str, bytes]) -> int:
    return notes.add(collection, replace(note, deck=decks.spelled(collection, note.deck)), files)


def save(
    collection: Collection,
    note_id: int,
    note: Note,
    files: Mapping[str, bytes],
    relearn: Sequence[int] = (),
) -> None:
    """Only the cards in `relearn` lose their schedule."""
    with collection.store.writing("Edit card"):
        note = replace(note, deck=decks.spelled(collection, note.deck))
        notes.edit(collection, note_id, note, files)
        bulk.reset(collection, relearn)
