"""The search index. Triggers only note which notes changed, which keeps imports fast; the index
catches up before a search.
"""

import re
import unicodedata
from hashlib import blake2b
from threading import Lock
from typing import NamedTuple

from gpucards.domain import cloze
from gpucards.domain.faces import face, ordinals, without_html
from gpucards.domain.identity import folded
from gpucards.domain.notes import Kind, Note
from gpucards.domain.progress import Progress
from gpucards.store import notes
from gpucards.store.database import IN_LIST, Store, listed

# Thai, kana and Han are written without spaces, so each character counts as a word.
_UNSPACED = "[\u0e01-\u0e30\u3041-\u30fa\u3400-\u9fff\U00020000-\U0003ffff]"
_WORD = re.compile(r"[^\W_]+")
_NOTES_AT_ONCE = 400
_MERGED_AT_ONCE = 12  # pieces of the index; by the default of 4, each is rewritten twice as often
_SORTED_CHARACTERS = 48
_READ_FOR_SORTING = 1000

_TELLING_WORDS = 12
_WORDS_WEIGHED = 60
_COMMON_NOTES = 1500  # a word in this many notes tells nothing, and is slow to rank
_FILLER = re.compile(
    r"..?|the|and|for|are|you|not|all|can|has|its|how|why|use[ds]?|does|th(is|at)|with|from|"
    r"wh(ich|at|en)|should|following|above|true|false|none|both|best|most"
)

_turn = Lock()  # a search and the background would otherwise read the same notes


class _Batch(NamedTuple):
    revision: int  # at which it was read
    note_ids: list[int]
    texts: dict[int, str]  # by the id of each note that still exists
    keys: list[tuple[int, int, str, bytes]]  # rows of search_keys


def searchable(text: str) -> str:
    """The form in which both cards and queries are compared."""
    if not text.isascii():
        text = re.sub(_UNSPACED, r" \g<0> ", unicodedata.normalize("NFKC", text))
    return folded(text.casefold())


def phrase(text: str) -> str:
    """For MATCH, in which nothing between quotes is syntax."""
    return '"{}"'.format(text.replace('"', '""'))


def is_behind(store: Store) -> bool:
    return store.value("SELECT 1 FROM search_queue LIMIT 1") is not None


def catch_up(store: Store, progress: Progress) -> None:
    """In short transactions, with the reading between them, so that an answer never waits."""
    total, done = store.value("SELECT count(*) FROM search_queue"), 0
    while is_behind(store):
        progress(done / max(total, done + 1))
        with _turn:
            batch = _next_batch(store)
            with store.housekeeping():
                if batch.revision == store.revision():  # or a note may have changed since
                    _write(store, batch)
                    done += len(batch.note_ids)


def closest(store: Store, note: Note, limit: int) -> list[int]:
    """A card each of the unheld notes that share rare words with both its stem and its options."""
    parts = [note.stem, "\n".join(option.text for option in note.options)]
    groups = [
        _telling(store, without_html(part, note.markup)) for part in parts[: 1 + bool(note.options)]
    ]
    if not any(groups):
        return []
    return store.column(
        """SELECT (SELECT min(id) FROM cards WHERE note_id = notes.id)
        FROM search CROSS JOIN notes ON notes.id = search.rowid
        WHERE search MATCH ? AND held IS NULL AND uid != ? ORDER BY rank LIMIT ?""",
        [" AND ".join(f"({' OR '.join(group)})" for group in groups if group), note.uid, limit],
    )


def _telling(store: Store, text: str) -> list[str]:
    """The text's rarest words as phrases, those that no note has coming last."""
    text = searchable(text)
    pairs = re.findall(f"(?=({_UNSPACED} {_UNSPACED}))", text)
    words = [word for word in _WORD.findall(text) if not _FILLER.fullmatch(word)]
    query = f"SELECT count(*) FROM (SELECT 1 FROM search(?) LIMIT {_COMMON_NOTES})"
    weighed = list(dict.fromkeys(map(phrase, words + pairs)))[:_WORDS_WEIGHED]
    counts = {word: store.value(query, [word]) for word in weighed}
    rare = [word for word in counts if counts[word] < _COMMON_NOTES]
    return sorted(rare, key=lambda word: counts[word] or _COMMON_NOTES)[:_TELLING_WORDS]


def _next_batch(store: Store) -> _Batch:
    with store.reading():
        note_ids = store.column("SELECT * FROM search_queue LIMIT ?", [_NOTES_AT_ONCE])
        batch, stored = _Batch(store.revision(), note_ids, {}, []), notes.load(store, note_ids)
    for note_id, each in stored.items():
        note = each.note
        read = {text: _read(text, note) for text in note.texts if text} | {"": ""}
        parts = [read[text] for text in note.texts]
        likeness = _likeness(parts[0], [read[option.text] for option in note.options], note.media)
        for ordinal in ordinals(note):
            front = _start_of_front(note, ordinal)
            front = (read.get(front) or _read(front, note)).lstrip("`*#_ ")
            batch.keys.append((note_id, ordinal, front[:_SORTED_CHARACTERS], likeness))
        if note.kind is Kind.CLOZE:
            parts[0] = _read(cloze.revealed(note.stem), note)
        batch.texts[note_id] = " ".join(filter(None, parts))
    return batch


def _write(store: Store, batch: _Batch) -> None:
    ids = [listed(batch.note_ids)]
    if len(batch.note_ids) == _NOTES_AT_ONCE:
        store.execute(f"INSERT INTO search (search, rank) VALUES ('automerge', {_MERGED_AT_ONCE})")
    # Saving a note queues it, also if only its tags have changed.
    indexed = set(store.rows(f"SELECT rowid, text FROM search WHERE rowid {IN_LIST}", ids))
    outdated = (note_id for note_id, _ in indexed - batch.texts.items())
    store.execute(f"DELETE FROM search WHERE rowid {IN_LIST}", [listed(sorted(outdated))])
    store.execute_many(
        "INSERT INTO search (rowid, text) VALUES (?, ?)", sorted(batch.texts.items() - indexed)
    )
    store.execute(f"DELETE FROM search_keys WHERE note_id {IN_LIST}", ids)
    store.insert("search_keys", batch.keys)
    store.execute(f"DELETE FROM search_queue WHERE note_id {IN_LIST}", ids)


def _read(text: str, note: Note) -> str:
    return searchable(without_html(text, note.markup))


def _start_of_front(note: Note, ordinal: int) -> str:
    if note.kind is Kind.CLOZE:  # or a long text would be parsed whole for each of its blanks
        return cloze.question(note.stem[:_READ_FOR_SORTING], ordinal + 1)
    return face(note, ordinal).front


def _likeness(stem: str, options: list[str], media: tuple[str, ...]) -> bytes:
    """Equal for questions that differ only in case, spacing, punctuation or order of options."""
    bare = [text.encode().translate(None, b" .,:;!?'\"`*_-()") for text in (stem, *options, *media)]
    return blake2b(b"\n".join([bare[0], *sorted(bare[1:])]), digest_size=8).digest()
