"""An open collection: reads from any thread, and the one gate that every write goes through."""

import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec

from gpucards.domain.bulk import Statement, execute_in_batches
from gpucards.store import files, schema
from gpucards.store.undo import Step, UndoLog

Parameters = Sequence[Any] | dict[str, Any]

# Follows a column to test it against any number of values, passed as `listed(values)`.
IN_LIST = "IN (SELECT value FROM json_each(?))"
_APPENDING_CACHE_KB = 16_000  # keeps the indexes from being written again and again


def listed(values: Iterable[int | str]) -> str:
    return json.dumps(list(values))


def inserting(into: str, rows: Iterable[Sequence[Any]]) -> Statement:
    """A refused row must end the transaction, because the rows before it stay.

    To take them back, SQLite would first copy each page that a statement touches to a file.
    """
    return f"INSERT OR FAIL INTO {into} VALUES ?", rows


class Store:
    """Each thread reads on its own connection. Writers take turns on a shared one, which also
    holds the undo log; a thread that is writing reads there too, and so sees its own changes.
    """

    def __init__(self, path: Path, undoable: bool, before_migrating: Callable[[], object]) -> None:
        self.path = path
        with files.explained(path):
            if not path.exists():
                files.create(path)
            outdated = files.version(path) < schema.VERSION
            self._writer = files.connect(path)
            self._opened_file = path.stat()
            if outdated:
                before_migrating()
                schema.migrate(self._writer)
        self._undoable = undoable
        self._readers: dict[int, Connection] = {}
        self._lock = threading.RLock()
        self._writing_thread: int | None = None
        self._subscribers: list[Callable[[], object]] = []
        self._log: UndoLog | None = None
        self._own_revision = -1
        self._undo_steps: list[Step] = []
        self._redo_steps: list[Step] = []

    def close(self) -> None:
        with self._lock:
            for db in (*self._readers.values(), self._writer):
                db.close()

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with files.explained(self.path):
            return self._connection().execute(sql, parameters).fetchall()

    def stream(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        """Until it is exhausted or dropped, this thread sees no later writes."""
        with files.explained(self.path):
            # The chain keeps a dropped stream from closing its cursor on a closed connection.
            yield from chain(self._connection().execute(sql, parameters))

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def columns(self, names: Sequence[str], source: str, parameters: Parameters = ()) -> list[Any]:
        """Whole columns, which come in half the time of single values."""
        arrays = ", ".join(f"json_group_array({name})" for name in names)
        (texts,) = self.rows(f"SELECT {arrays} FROM {source}", parameters)
        return [msgspec.json.decode(text) for text in texts]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        return next(iter(self.column(sql, parameters)), None)

    def image(self, tables: dict[str, str], parameters: Parameters = ()) -> bytes:
        """Within `reading`: a database in which each named table holds the rows of its query."""
        connection = self._connection()
        for name, query in tables.items():
            connection.execute(f"CREATE TEMP TABLE {name} AS {query}", parameters)
        image = connection.serialize(name="temp")
        for name in tables:
            connection.execute(f"DROP TABLE temp.{name}")
        return image

    def execute(self, sql: str, parameters: Parameters = ()) -> int:
        """Changes rows, and returns how many."""
        return self._gated().execute(sql, parameters).rowcount

    def execute_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._gated().executemany(sql, rows)

    def execute_values(self, statements: Iterable[Statement]) -> None:
        execute_in_batches(self._gated().execute, statements)

    def insert(self, into: str, rows: Iterable[Sequence[Any]]) -> None:
        self.execute_values([inserting(into, rows)])

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Several reads that must see the collection at one moment."""
        with files.explained(self.path):
            connection = self._connection()
            if connection.in_transaction:
                yield
                return
            connection.execute("BEGIN")
            try:
                yield
            except BaseException:
                # The error may keep a half-read stream alive, and this thread in its past.
                self._readers.pop(threading.get_ident()).close()
                raise
            connection.rollback()

    @contextmanager
    def writing(self, label: str | None) -> Iterator[None]:
        """One user action: on disk when the block ends, or not done at all.

        `label` names it in the Edit menu. Without one it cannot be undone, and so must leave
        alone any row that an undo might restore. A block inside another joins it.
        """
        if self._writing_thread == threading.get_ident():
            yield
            return
        with self._lock:
            with self._transaction():
                step = self._log.start(label) if self._log else None
                before = self._writer.total_changes
                yield
                if self._writer.total_changes == before:
                    return
                self._advance_revision()
                if step and self._log:
                    self._undo_steps = self._log.trim(self._undo_steps)
            self._redo_steps = []
            self._undo_steps += [step] if step else []
        self._announce()

    @contextmanager
    def appending(self, *tables: str) -> Iterator[None]:
        """Halves the cost of many new rows, within `writing`.

        In these tables the block may insert and update only rows whose key starts with a new id:
        one higher than any that was ever there.
        """
        usual_cache = self.value("PRAGMA cache_size")
        self.execute(f"PRAGMA cache_size = -{_APPENDING_CACHE_KB}")
        try:
            with self._log.appending(tables) if self._log else nullcontext():
                yield
        finally:
            self.execute(f"PRAGMA cache_size = {usual_cache}")

    @contextmanager
    def housekeeping(self) -> Iterator[None]:
        """A write to derived data, such as the search index, that nobody need hear of."""
        with self._lock, self._transaction():
            if self._log:
                self._log.start(None)
            yield

    def revision(self) -> int:
        """Rises with each write, by this process or another."""
        return int(self.value("SELECT number FROM revision"))

    def subscribe(self, callback: Callable[[], object]) -> None:
        self._subscribers.append(callback)

    def next_step(self, redo: bool) -> Step | None:
        """None once another process has written: going back might erase what it did."""
        steps = self._redo_steps if redo else self._undo_steps
        return steps[-1] if steps and self.revision() == self._own_revision else None

    def take_step(self, redo: bool) -> Step | None:
        with self._lock:
            with self._transaction():
                step = self.next_step(redo)
                if step is None or self._log is None:
                    return None
                inverse = self._log.start(step.label)
                self._log.revert(step)
                self._advance_revision()
            (self._redo_steps if redo else self._undo_steps).pop()
            (self._undo_steps if redo else self._redo_steps).append(inverse or step)
        self._announce()
        return step

    def prepare_undo(self) -> None:
        """The first write does this if nothing has yet, and is that much slower."""
        with self._lock, files.explained(self.path):
            if self._undoable and self._log is None:
                self._log = UndoLog(self._writer)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        own_revision = self._own_revision
        with files.explained(self.path):
            if not os.path.samestat(self.path.stat(), self._opened_file):
                raise files.cannot_write(self.path, "it was replaced, so start gpucards again")
            self.prepare_undo()
            self._writer.execute("BEGIN IMMEDIATE")
            self._writing_thread = threading.get_ident()
            try:
                if self.revision() != own_revision:
                    self._undo_steps, self._redo_steps = [], []
                yield
                self._writer.commit()
            except BaseException:
                self._own_revision = own_revision
                self._writer.rollback()
                raise
            finally:
                self._writing_thread = None

    def _advance_revision(self) -> None:
        self._own_revision = self.value("UPDATE revision SET number = number + 1 RETURNING number")

    def _announce(self) -> None:
        for callback in self._subscribers:
            callback()

    def _connection(self) -> Connection:
        thread = threading.get_ident()
        if thread == self._writing_thread:
            return self._writer
        if thread not in self._readers:
            self._readers[thread] = files.connect(self.path)
        return self._readers[thread]

    def _gated(self) -> Connection:
        if self._writing_thread != threading.get_ident():
            raise RuntimeError("writes belong inside Store.writing()")
        return self._writer
