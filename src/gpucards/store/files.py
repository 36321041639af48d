"""The collection as a file: making it, recognising it and connecting to it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gpucards.domain.errors import DamagedCollection, ForeignCollection, NotSaved, UserError
from gpucards.store import schema, toolkit

_WAIT_FOR_OTHER_WRITER_SECONDS = 30
_SMALLEST_DATABASE_BYTES = 512
_PAGE_BYTES = 8192  # smaller pages slow a large import, and larger ones each answer
_PRIMARY_CODE = 0xFF
_DISK_FAULTS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "its folder is read-only or missing",
    sqlite3.SQLITE_BUSY: "another program is holding it",
}


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=_WAIT_FOR_OTHER_WRITER_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA recursive_triggers = ON")  # undo must see what REPLACE deletes
        connection.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def create(path: Path) -> None:
    """Builds it under another name, so that a crash leaves no half-made collection."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with closing(connect(unfinished)) as db:
            db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
            schema.migrate(db)
            toolkit.around(db).enable_wal()
        # Unlike a rename, a link never replaces what another process made meanwhile.
        with suppress(OSError):
            path.hardlink_to(unfinished)
        if not path.exists():  # FAT and exFAT have no links
            unfinished.rename(path)
    finally:
        with suppress(OSError):  # on a read-only disk this fails too, and would hide the cause
            unfinished.unlink()


def version(path: Path) -> int:
    """The schema version of one of our collections. Any other file is refused untouched."""
    if (size := path.stat().st_size) < _SMALLEST_DATABASE_BYTES:
        raise DamagedCollection(f"{path} is {'damaged' if size else 'empty'}.")
    # An immutable connection takes no lock and never writes, not even to recover a journal.
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as peek:
        peek.execute("PRAGMA writable_schema = ON")  # a checkpoint under way is not damage
        owner = peek.execute("PRAGMA application_id").fetchone()[0]
    if owner != schema.APPLICATION_ID:
        raise ForeignCollection(f"{path} is another program's database. It was left untouched.")
    with closing(connect(path)) as db:
        found = int(db.execute("PRAGMA user_version").fetchone()[0])
    if found > schema.VERSION:
        raise ForeignCollection(f"{path} is from a newer gpucards. Upgrade to open it.")
    return found


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what the disk or SQLite refuses into a message for the user."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedCollection(f"{path} is damaged.") from error
        if code in _DISK_FAULTS:
            raise cannot_write(path, _DISK_FAULTS[code]) from error
        raise
    except OSError as error:
        raise UserError(f"Cannot use {path}: {error.strerror}.") from error


def cannot_write(path: Path, cause: str) -> NotSaved:
    return NotSaved(f"Cannot write to {path}: {cause}. Nothing was changed.")
