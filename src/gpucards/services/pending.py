"""An import that has been read and waits in the preview. Only `apply` writes anything."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from gpucards.domain.bulk import collector_paused
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.errors import BadInput
from gpucards.domain.faces import ordinals
from gpucards.domain.identity import fingerprint
from gpucards.domain.notes import Note
from gpucards.domain.progress import Progress, part, tracked, unwatched
from gpucards.formats.collection_json import WholeCollection
from gpucards.importing.files.file_types import SUFFIXES
from gpucards.importing.files.sources import files_to_read
from gpucards.importing.naming import PASTED
from gpucards.services import importing, reading
from gpucards.services.collection import Collection
from gpucards.services.importing import Change, Item, Outcome, Rules
from gpucards.services.reading import Batch, NoCards, ReadOptions
from gpucards.store import notes

FILE_PATTERNS = " ".join(f"*{suffix}" for suffix in sorted(SUFFIXES))

_DEFAULTS = ReadOptions()


class Paste(NamedTuple):
    text: str
    html: str | None = None


class Status(StrEnum):
    READY = "ready"
    NEEDS_YOU = "needs you"
    KEY_DIFFERS = "key differs"
    UPDATED = "updated"
    HERE = "already here"
    REPEAT = "repeated"  # within this import
    EDIT_KEPT = "kept as you edited"
    DELETED = "deleted before"
    SKIPPED = "skipped"


WAITING = frozenset({Status.NEEDS_YOU, Status.KEY_DIFFERS})
_STATUSES = {
    Change.ADDED: Status.READY,
    Change.UPDATED: Status.UPDATED,
    Change.UNCHANGED: Status.HERE,
    Change.EDIT_KEPT: Status.EDIT_KEPT,
    Change.DELETED: Status.DELETED,
}


class File(Struct, frozen=True):
    """Or a paste. It has a `failure`, a `whole` collection, or else drafts."""

    origin: Path | Paste
    options: ReadOptions
    reading: Reading
    whole: WholeCollection | None = None
    failure: str = ""
    repaired: bool = False
    merged_away: tuple[Draft, ...] = ()


class Row(NamedTuple):
    file: int
    draft: Draft
    note: Note  # as the import would leave it
    status: Status = Status.READY
    new_cards: int = 0
    note_id: int | None = None  # if the collection has it
    twins: int | None = None  # rows that are one note share this number


class Pending(Struct, frozen=True, eq=False):
    files: tuple[File, ...]
    rows: tuple[Row, ...]  # in the order of the files
    rules: Rules = field(default_factory=Rules)
    whole_cards: Counter[Change] = field(default_factory=Counter)  # of whole collections
    owners: Sequence[Mapping[int, int]] = ()  # per file: the row that each used line went into
    decks: frozenset[str] = frozenset()  # that the files name
    has_progress: bool = False
    planned_at: int | None = None  # the collection's revision; None if the rows may be wrong

    @property
    def is_repaired(self) -> bool:
        return any(file.repaired for file in self.files)

    @property
    def is_unreadable(self) -> bool:
        return all(file.failure for file in self.files)

    @property
    def has_text(self) -> bool:
        return any(line.strip() for file in self.files for line in file.reading.shown)

    def tally(self) -> Counter[Status]:
        return Counter([row.status for row in self.rows])

    def new_cards(self) -> int:
        return sum([row.new_cards for row in self.rows]) + self.whole_cards[Change.ADDED]

    def twins_of(self, at: int) -> list[int]:
        """The other rows that are the same note."""
        own = self.rows[at].twins
        places = [place for place, row in enumerate(self.rows) if row.twins == own]
        return [] if own is None else [place for place in places if place != at]

    def first_row(self, file: int) -> int | None:
        return next((at for at, row in enumerate(self.rows) if row.file == file), None)

    def next_waiting(self, after: int) -> int | None:
        """The next row that needs the user, going round at the end."""
        order = (*range(after + 1, len(self.rows)), *range(after + 1))
        return next((at for at in order if self.rows[at].status in WAITING), None)


def read(
    origins: Sequence[Path] | Paste,
    options: ReadOptions = _DEFAULTS,
    progress: Progress = unwatched,
) -> Pending:
    """A file that cannot be read is kept, with its failure. The rows are still to be planned."""
    each: Sequence[tuple[Path | Paste, ReadOptions]] = (
        [(origins, options)] if isinstance(origins, Paste) else files_to_read(origins, options)
    )
    files = tuple(
        _read_file(origin, own, part(progress, at / len(each), (at + 1) / len(each)))
        for at, (origin, own) in enumerate(each)
    )
    return Pending(files, tuple(row for at, file in enumerate(files) for row in _rows(at, file)))


def with_rules(pending: Pending, rules: Rules) -> Pending:
    return replace(pending, rules=rules, planned_at=None)


def reread(pending: Pending, at: int, options: ReadOptions, progress: Progress) -> Pending:
    """One file again, which loses its repairs. The others keep theirs."""
    file = _read_file(pending.files[at].origin, options, progress)
    if file.failure:
        raise BadInput(file.failure)
    rows = [row for row in pending.rows if row.file != at] + _rows(at, file)
    files = (*pending.files[:at], file, *pending.files[at + 1 :])
    rows.sort(key=lambda row: row.file)
    return replace(pending, files=files, rows=tuple(rows), planned_at=None)


def planned(collection: Collection, pending: Pending, progress: Progress = unwatched) -> Pending:
    """With what the import would do to each row."""
    revision = collection.revision()
    outcome = importing.preview(collection, _batch(pending), pending.rules, part(progress, 0, 0.7))
    items = iter(outcome.items)
    rows: list[Row] = []
    owners: list[dict[int, int]] = [{} for _ in pending.files]
    firsts: dict[object, int] = {}
    for at, row in enumerate(tracked(pending.rows, len(pending.rows), part(progress, 0.7, 1))):
        if row.status is not Status.SKIPPED:
            item = next(items)
            row = _planned_row(row, item, firsts.setdefault(item.target or at, at))
        rows.append(row)
        for line in row.draft.lines + row.draft.key_lines:
            owners[row.file].setdefault(line, at)
    whole_cards: Counter[Change] = Counter()
    for item in items:
        whole_cards[item.change] += len(ordinals(item.note))
    return replace(
        pending,
        rows=tuple(rows),
        whole_cards=whole_cards,
        owners=owners,
        decks=frozenset(row.draft.note.deck for row in rows),
        has_progress=any(item.history for item in outcome.items),
        planned_at=revision,
    )


def current_note(collection: Collection, row: Row) -> Note:
    """What a repair starts from: for a note that is here already, the user's own version."""
    if row.status is Status.HERE and row.note_id:
        stored = notes.load(collection.store, [row.note_id]).get(row.note_id)
        return stored.note if stored else row.note
    return row.note


def apply(
    collection: Collection,
    pending: Pending,
    deck: str | None = None,
    progress: Progress = unwatched,
) -> Outcome:
    """What was skipped or merged away counts as deleted, so the same text again adds nothing."""
    batch, store = _batch(pending), collection.store
    if deck is not None:
        moved = tuple(reading.into_deck(one, deck) for one in batch.readings)
        batch = replace(batch, readings=moved)
    dropped = [row.draft for row in pending.rows if row.status is Status.SKIPPED]
    dropped += (draft for file in pending.files for draft in file.merged_away)
    with collector_paused(), store.writing("Import"):
        outcome = importing.apply(collection, batch, pending.rules, progress)
        if as_read := [draft.as_read or draft.note for draft in dropped]:
            here = {mark for identity in notes.identities(store) for mark in identity[1:3]}
            notes.remember_deleted(store, {n.uid or fingerprint(n) for n in as_read} - here)
        return outcome


def deck_added_to(outcome: Outcome) -> str | None:
    """None unless all the new cards went into one deck."""
    decks = {item.note.deck for item in outcome.items if item.change is Change.ADDED}
    return decks.pop() if len(decks) == 1 else None


def _read_file(origin: Path | Paste, options: ReadOptions, progress: Progress) -> File:
    unread = Reading(PASTED if isinstance(origin, Paste) else origin.name, ())
    try:
        if isinstance(origin, Paste):
            batch = reading.read_paste(origin.text, origin.html, options, progress)
        else:
            batch = reading.read_paths([origin], options, progress)
    except BadInput as error:
        text = error.reading if isinstance(error, NoCards) else unread
        return File(origin, options, text, failure=str(error))
    found, *_ = *batch.readings, *batch.without_cards, unread
    whole = next(iter(batch.collections), None)
    return File(origin, options, found, whole, "".join(batch.failures))


def _rows(at: int, file: File) -> list[Row]:
    return [Row(at, draft, draft.note) for draft in file.reading.drafts]


def _batch(pending: Pending) -> Batch:
    drafts: list[list[Draft]] = [[] for _ in pending.files]
    for row in pending.rows:
        if row.status is not Status.SKIPPED:
            drafts[row.file].append(row.draft)
    pairs = zip(pending.files, drafts, strict=True)
    return Batch(
        tuple(replace(file.reading, drafts=tuple(own)) for file, own in pairs),
        tuple(file.whole for file in pending.files if file.whole),
    )


def _planned_row(row: Row, item: Item, twins: int) -> Row:
    note, is_new = item.result, item.change is Change.ADDED
    note_id = item.target.note_id if item.target else None
    if item.change is Change.DISPUTED:
        status = Status.KEY_DIFFERS if note.held else Status.REPEAT
    elif item.target and not (is_new or note_id):
        status = Status.REPEAT
    else:
        status = Status.NEEDS_YOU if item.target and note.held else _STATUSES[item.change]
    new_cards = len(ordinals(note)) if is_new else 0
    return Row(row.file, row.draft, note, status, new_cards, note_id, twins)
