"""An Anki database with our note types and decks, in its simplest layout, which it upgrades."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any

from gpucards.domain.decks import lineage
from gpucards.formats.anki import own_notes
from gpucards.formats.anki.templates import NoteType

_SCRATCH_FILE = "pragma page_size = 32768; pragma journal_mode = off; pragma synchronous = off"
_DEFAULT_DECK = "Default"
_SCHEMA_VERSION = 11
_TABLES = {
    "col": "crt mod scm ver dty usn ls conf models decks dconf tags",
    "notes": "guid mid mod usn tags flds sfld csum flags data",
    "cards": "nid did ord mod usn type queue due ivl factor reps lapses left odue odid flags data",
    "revlog": "cid usn ease ivl lastIvl factor time type",
}
# Anki knows a note type again by its id. Its time stays fixed, so that a user's restyling wins.
_NOTE_TYPES_MODIFIED_S = 1_700_000_000
_FIRST_ID = 1_500_000_000_000
_ID_RANGE = 200_000_000_000


def stable_id(name: str) -> int:
    """The same in every export. Anki reads ids as times, so it lies in the past."""
    return _FIRST_ID + int.from_bytes(hashlib.sha1(name.encode()).digest()[:6]) % _ID_RANGE


def connect(file: Path) -> sqlite3.Connection:
    """To a scratch file, which need not survive a crash."""
    database = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    database.executescript(_SCRATCH_FILE)
    return database


def create_tables(database: sqlite3.Connection, now_s: int) -> None:
    defaults = {"mod": now_s, "usn": -1, "sfld": "''", "data": "''"}
    for table, columns in _TABLES.items():
        quoted = ", ".join(f'"{name}" default {defaults.get(name, 0)}' for name in columns.split())
        database.execute(f"create table {table} (id integer primary key, {quoted})")
    database.execute("create table graves (usn, oid, type)")


def describe(
    database: sqlite3.Connection, decks: Iterable[str], first_day: date, day_start_hour: int
) -> None:
    # With its offset stated, the first day is the same date wherever the package is opened.
    created_s = int(datetime.combine(first_day, time(12), UTC).timestamp())
    config = {"schedVer": 2, "creationOffset": 0, "rollover": day_start_hour}
    note_types = [_note_type(own_notes.STANDARD), _note_type(own_notes.CLOZE)]
    names = {above for deck in decks for above in lineage(deck)} - {_DEFAULT_DECK}
    all_decks = [_deck(name) for name in (_DEFAULT_DECK, *sorted(names))]
    database.execute(
        "insert into col values (1, ?, 0, 0, ?, 0, 0, 0, ?, ?, ?, '{}', '{}')",
        (created_s, _SCHEMA_VERSION, json.dumps(config), _by_id(note_types), _by_id(all_decks)),
    )


def deck_id(name: str) -> int:
    return 1 if name == _DEFAULT_DECK else stable_id(f"deck {name}")


def _by_id(items: list[dict[str, Any]]) -> str:
    return json.dumps({item["id"]: item for item in items})


def _note_type(note_type: NoteType) -> dict[str, Any]:
    look = {"sticky": False, "rtl": False, "font": "Arial", "size": 20}
    return {
        "id": stable_id(note_type.name),
        "name": note_type.name,
        "type": int(note_type.is_cloze),
        "mod": _NOTE_TYPES_MODIFIED_S,
        "usn": 0,
        "sortf": 0,
        "did": None,
        "css": own_notes.STYLE,
        "flds": [
            {"name": name, "ord": index, "collapsed": name == own_notes.ORIGINAL, **look}
            for index, name in enumerate(note_type.fields)
        ],
        "tmpls": [
            {"name": each.name, "ord": index, "qfmt": each.front_source, "afmt": each.back_source}
            for index, each in enumerate(note_type.templates)
        ],
    }


def _deck(name: str) -> dict[str, Any]:
    counters = {f"{counter}Today": [0, 0] for counter in ("lrn", "rev", "new", "time")}
    fixed = {"mod": 0, "usn": 0, "collapsed": False, "desc": "", "dyn": 0, "conf": 1}
    return {"id": deck_id(name), "name": name, **fixed, **counters}
