"""What the editor needs to know: what an edit would cost, and how text changes its markup."""

import re
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.cards import Card
from gpucards.domain.errors import BadInput
from gpucards.domain.faces import face, ordinals, without_html
from gpucards.domain.identity import content_hash, folded, key_hash
from gpucards.domain.notes import DEFAULT_DECK, Kind, Markup, Note, Option
from gpucards.formats.markup import to_html
from gpucards.services import browse, bulk, decks, notes
from gpucards.services.collection import Collection
from gpucards.store import cards

_PLACED_PICTURE = re.compile(r"""<img\b[^<>]*?\bsrc=["']?([\w.-]+)[^<>]*>""", re.IGNORECASE)
_PICTURE_MARK = "\ufdd4"  # a non-character, so it means nothing in a card
_MARKDOWN_SIGN = re.compile(
    r"[`*|$~\\]|(?<![^\W_])_|_(?![^\W_])|\](?=[(:\[])|^[>#+-](?![\w-])|^-(?=-+$)|(?<=^\d)\.(?= )",
    re.MULTILINE,
)
_SIGN_WITHOUT_ESCAPE = re.compile(r"&(?=#?\w+;)|<(?=https?:|ftps?:)|^=(?==*$)", re.MULTILINE)
_INDENT = re.compile(r"^ +| {2,}", re.MULTILINE)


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


def with_markup(note: Note, markup: Markup) -> Note:
    """Reads as before, as far as the new markup allows. Markdown's signs stay in plain text."""
    if markup is note.markup:
        return note
    convert = _converter(note.markup, markup)
    return replace(
        note,
        markup=markup,
        stem=convert(note.stem),
        options=tuple(Option(convert(each.text), convert(each.note)) for each in note.options),
        answer=convert(note.answer),
        explanation=convert(note.explanation),
    )


def _converter(before: Markup, after: Markup) -> Callable[[str], str]:
    if after is Markup.HTML:
        return lambda text: to_html(text, before)
    written = _as_markdown if after is Markup.MARKDOWN else str
    if before is not Markup.HTML:
        return written

    def from_html(text: str) -> str:
        marked = _PLACED_PICTURE.sub(rf"{_PICTURE_MARK}\1{_PICTURE_MARK}", text)
        pieces = without_html(marked, before).split(_PICTURE_MARK)
        return "".join(f"![]({p})" if at % 2 else written(p) for at, p in enumerate(pieces))

    return from_html


def _as_markdown(text: str) -> str:
    text = _SIGN_WITHOUT_ESCAPE.sub(lambda sign: f"&#{ord(sign[0])};", text)
    return _INDENT.sub(lambda run: "\xa0" * len(run[0]), _MARKDOWN_SIGN.sub(r"\\\g<0>", text))
