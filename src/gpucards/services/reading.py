"""Reading what the user hands over. It needs no collection and changes nothing."""

from collections.abc import Iterable
from mmap import ACCESS_READ, mmap
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.decks import clean_name
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_UNPACKED_BYTES, MB
from gpucards.domain.progress import Progress, part, unwatched
from gpucards.formats import collection_json
from gpucards.formats.collection_json import WholeCollection
from gpucards.importing.files import sources
from gpucards.importing.files.sources import NoCards, ReadOptions
from gpucards.importing.naming import PASTED
from gpucards.importing.records.counting import lacks_first_number
from gpucards.services.notes import checked

__all__ = [
    "Batch",
    "NoCards",
    "ReadOptions",
    "into_deck",
    "lacks_first_number",
    "read_bytes",
    "read_paste",
    "read_paths",
]

_DEFAULTS = ReadOptions()
_OPENING_BYTES = 200


class Batch(Struct, frozen=True):
    readings: tuple[Reading, ...] = ()
    collections: tuple[WholeCollection, ...] = ()  # our own .json exports
    failures: tuple[str, ...] = ()  # a sentence for each file that could not be read
    without_cards: tuple[Reading, ...] = ()  # the texts of those that only gave no card


def read_paths(
    paths: Iterable[Path], options: ReadOptions = _DEFAULTS, progress: Progress = unwatched
) -> Batch:
    """One bad file does not stop the others."""
    files = sources.files_to_read(paths, options)
    if not files:
        raise BadInput("There is no file to import there.")
    readings, collections, failures, without_cards = [], [], [], []
    for done, (path, own) in enumerate(files):
        try:
            if _is_collection(path):
                collections.append(_read_collection(path.read_bytes(), path.name))
            else:
                share = part(progress, done / len(files), (done + 1) / len(files))
                readings.append(sources.read_file(path, own, share))
        except BadInput as error:
            failures.append(str(error))
            if isinstance(error, NoCards):
                without_cards.append(error.reading)
    return Batch(tuple(readings), tuple(collections), tuple(failures), tuple(without_cards))


def read_bytes(
    data: bytes, name: str, options: ReadOptions = _DEFAULTS, progress: Progress = unwatched
) -> Batch:
    if collection_json.is_collection(data):
        return Batch(collections=(_read_collection(data, name),))
    return Batch((sources.read_bytes(data, name, options, progress),))


def read_paste(
    text: str,
    html: str | None = None,
    options: ReadOptions = _DEFAULTS,
    progress: Progress = unwatched,
) -> Batch:
    if collection_json.is_collection(data := text.encode(errors="replace")):
        return read_bytes(data, PASTED)
    return Batch((sources.read_pasted(text, html, options, progress),))


def into_deck(reading: Reading, deck: str) -> Reading:
    """The same notes, bound for one deck. A file's only deck passes on its blueprint."""
    name = clean_name(deck)

    def moved(draft: Draft) -> Draft:
        return replace(draft, note=replace(draft.note, deck=name))

    described = (replace(reading.decks[0], name=name),) if len(reading.decks) == 1 else ()
    return replace(reading, drafts=tuple(map(moved, reading.drafts)), decks=described)


def _is_collection(path: Path) -> bool:
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES)
            if b"{" not in opening or b"\0" in opening:  # which spares searching a whole archive
                return False
            with mmap(file.fileno(), 0, access=ACCESS_READ) as content:
                ours = collection_json.is_collection(content)
    except OSError:
        return False  # reading it as a source names the cause
    if ours and path.stat().st_size > MAX_UNPACKED_BYTES:
        raise BadInput(f"{path.name} is larger than the limit of {MAX_UNPACKED_BYTES // MB} MB.")
    return ours


def _read_collection(data: bytes, name: str) -> WholeCollection:
    whole = collection_json.read_collection(data, name)
    for number, entry in enumerate(whole.notes, start=1):
        try:
            if not checked(entry.note).uid:
                raise BadInput("It has no id.")
        except BadInput as error:
            raise BadInput(f"{name}, note {number}: {error}") from error
    return whole
