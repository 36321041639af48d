"""Whole copies of a collection, each one consistent file that opens alone."""

import sqlite3
from contextlib import closing
from pathlib import Path

from gpucards.domain.errors import DamagedCollection
from gpucards.domain.progress import Progress
from gpucards.store import files, schema, toolkit

_PAGES_PER_STEP = 2048


def write(collection: Path, target: Path, named: Path, progress: Progress) -> None:
    """`named` is the path that a message gives, since `target` may be a temporary one."""
    with (
        files.explained(named),
        closing(files.connect(collection)) as source,
        closing(files.connect(target)) as copy,
        toolkit.around(source).atomic(),
    ):
        # Holding a read transaction stops other writers from restarting the copy.
        source.execute("SELECT * FROM revision").fetchall()
        _copy(source, copy, progress)
        toolkit.around(copy).disable_wal()


def verify(snapshot: Path) -> None:
    with files.explained(snapshot):
        files.version(snapshot)
        with closing(files.connect(snapshot)) as db:
            if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise DamagedCollection(f"{snapshot} is damaged.")


def load(snapshot: Path, collection: Path, progress: Progress) -> None:
    """Replaces the collection's content in one transaction, so an open window carries on."""
    with files.explained(collection):
        if not collection.exists():
            files.create(collection)
        with closing(files.connect(snapshot)) as source, closing(files.connect(collection)) as db:
            (revision,) = db.execute("SELECT number FROM revision").fetchone()
            _copy(source, db, progress)
            schema.migrate(db)
            db.execute("UPDATE revision SET number = max(number, ?) + 1", [revision])


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress) -> None:
    def report(_status: int, remaining: int, total: int) -> None:
        if remaining:  # once nothing remains it is committed, and too late to cancel
            progress(1 - remaining / total)

    source.backup(target, pages=_PAGES_PER_STEP, progress=report)
