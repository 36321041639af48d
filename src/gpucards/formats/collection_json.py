"""The whole collection as versioned JSON."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from mmap import mmap

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from gpucards.domain.cards import CardHistory
from gpucards.domain.decks import Deck
from gpucards.domain.errors import BadInput
from gpucards.domain.exams import Attempt
from gpucards.domain.notes import Note
from gpucards.domain.reviews import Review
from gpucards.domain.settings import Settings

VERSION = 1
# Sought anywhere, since a tool may sort the members. Read as a bank, it would lose its progress.
_OURS = re.compile(rb'"gpucards_collection"\s*:\s*(\d{1,9})')


class Entry(Struct, frozen=True):
    note: Note
    cards: tuple[CardHistory, ...]
    imported: str = ""
    changed_at_ms: int = 0


class WholeCollection(Struct, frozen=True):
    gpucards_collection: int = VERSION
    settings: Settings = field(default_factory=Settings)
    decks: tuple[Deck, ...] = ()
    notes: tuple[Entry, ...] = ()
    exams: tuple[Attempt, ...] = ()
    deleted_notes: tuple[str, ...] = ()
    reviews_of_deleted_cards: tuple[Review, ...] = ()
    media: Mapping[str, bytes] = field(default_factory=dict)


def is_collection(data: bytes | mmap) -> bool:
    return _OURS.search(data) is not None


def read_collection(data: bytes, name: str) -> WholeCollection:
    if (start := _OURS.search(data)) and int(start[1]) > VERSION:
        raise BadInput(f"{name} is from a newer gpucards. Upgrade to import it.")
    try:
        return msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=WholeCollection)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"{name} is not a whole collection: {error}.") from error


def write_collection(
    rest: WholeCollection, notes: Iterable[Entry], load_media: Callable[[str], bytes | None]
) -> Iterator[bytes]:
    """The JSON, piece by piece, of `rest` with those notes and their media in place of its own."""
    encode = msgspec.json.Encoder().encode
    used: set[str] = set()
    # Quotation marks within a text are escaped, so only the members themselves look like this.
    start, _, end = encode(replace(rest, notes=(), media={})).partition(b'"notes":[]')
    yield start + b'"notes":['
    for number, entry in enumerate(notes):
        used.update(entry.note.media)
        yield (b"," if number else b"") + encode(entry)
    yield b"]" + end.removesuffix(b"}}")  # the media come last
    files = ((name, data) for name in sorted(used) if (data := load_media(name)) is not None)
    for number, (name, data) in enumerate(files):
        yield b"%s%s:%s" % (b"," if number else b"", encode(name), encode(data))
    yield b"}}"
