"""Undo for any write: temporary triggers keep each touched row as it was before.

Restoring those rows is itself recorded, which gives redo.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress, count
from sqlite3 import Connection

from msgspec import Struct

from gpucards.store import toolkit

_STEPS_KEPT = 100
# Bookkeeping and the search index, which follow from the other tables.
_UNTRACKED_PREFIXES = ("revision", "search", "sqlite_", "_sqlite_")


class Step(Struct, frozen=True):
    number: int
    label: str


class _Table(Struct, frozen=True):
    name: str
    columns: tuple[str, ...]
    key: tuple[str, ...]


class UndoLog:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._numbers = count(1)
        self._tables = [
            _Table(table.name, tuple(table.columns_dict), tuple(table.pks))
            for table in toolkit.around(db).tables
            if not table.name.startswith(_UNTRACKED_PREFIXES)
        ]
        db.execute("PRAGMA recursive_triggers = ON")  # or a replaced row would go unrecorded
        db.execute("CREATE TEMP TABLE recording (step INTEGER)")
        db.execute("CREATE TEMP TABLE appended (step, name, first, last)")
        for table in self._tables:
            columns = ", ".join(table.columns)
            db.execute(f"CREATE TEMP TABLE undo_{table.name} (step, existed, {columns})")
            self._watch(table, "INSERT", "UPDATE", "DELETE")

    def start(self, label: str | None) -> Step | None:
        """Records what follows in this transaction, unless it has no label."""
        self._db.execute("DELETE FROM recording")
        if label is None:
            return None
        step = Step(next(self._numbers), label)
        self._db.execute("INSERT INTO recording VALUES (?)", [step.number])
        return step

    @contextmanager
    def appending(self, names: Sequence[str]) -> Iterator[None]:
        """Records the rows that these tables gain as a range of ids, and not one by one."""
        execute, events = self._db.execute, ("INSERT", "UPDATE")
        tables = [table for table in self._tables if table.name in names]
        last_ids = [self._last_id(table) for table in tables]
        for table in tables:
            for event in events:
                execute(f"DROP TRIGGER undo_{table.name}_{event}")
        try:
            yield
        finally:
            for table in tables:
                self._watch(table, *events)
        for table, last_id in zip(tables, last_ids, strict=True):
            name, ids, last_now = table.name, table.key[0], self._last_id(table)
            if last_now > last_id:
                first = f"(SELECT min({ids}) FROM {name} WHERE {ids} > {last_id})"
                row = f"step, '{name}', {first}, {last_now}"
                execute(f"INSERT INTO appended SELECT {row} FROM recording")

    def revert(self, step: Step) -> None:
        self._db.execute("PRAGMA defer_foreign_keys = ON")
        for table in self._tables:
            self._remove_appended(table, step)
            self._restore(table, step)

    def trim(self, steps: list[Step]) -> list[Step]:
        """Forgets all but the latest steps. It waits for twice as many, so as to run seldom."""
        if len(steps) < 2 * _STEPS_KEPT:
            return steps
        kept = steps[-_STEPS_KEPT:]
        for log in ("appended", *(f"undo_{table.name}" for table in self._tables)):
            self._db.execute(f"DELETE FROM {log} WHERE step < ?", [kept[0].number])
        return kept

    def _last_id(self, table: _Table) -> int:
        (last,) = self._db.execute(f"SELECT max({table.key[0]}) FROM {table.name}").fetchone()
        return max(last or 0, 0)

    def _remove_appended(self, table: _Table, step: Step) -> None:
        name, execute = table.name, self._db.execute
        query = f"SELECT first, last FROM appended WHERE step = {step.number} AND name = '{name}'"
        for ids in execute(query).fetchall():
            among = f"{table.key[0]} BETWEEN ? AND ?"
            execute(f"DELETE FROM {name} WHERE {among}", ids)
            # What the step did to them later must not bring them back.
            execute(f"DELETE FROM undo_{name} WHERE step = {step.number} AND {among}", ids)

    def _restore(self, table: _Table, step: Step) -> None:
        name, key, execute = table.name, ", ".join(table.key), self._db.execute
        logged = f"FROM undo_{name} AS old WHERE step = {step.number}"
        same_row = " AND ".join(f"{name}.{column} = old.{column}" for column in table.key)
        execute(  # only a row's earliest state counts
            f"""DELETE {logged} AND ({key}) IN (SELECT {key} {logged} AND existed)
            AND rowid NOT IN (SELECT min(rowid) {logged} GROUP BY {key})"""
        )
        execute(f"DELETE FROM {name} WHERE ({key}) IN (SELECT {key} {logged} AND NOT existed)")
        # Setting only what differs spares the search index when no text has changed.
        tests = ", ".join(f"max({name}.{column} IS NOT old.{column})" for column in table.columns)
        joined = f"undo_{name} AS old CROSS JOIN {name} ON {same_row} AND step = {step.number}"
        differences = execute(f"SELECT {tests} FROM {joined}").fetchone()
        if changed := [f"{one} = old.{one}" for one in compress(table.columns, differences)]:
            # A row that is in the way, as when names were swapped, comes back below.
            execute(f"UPDATE OR REPLACE {name} SET {', '.join(changed)} {logged} AND {same_row}")
        execute(
            f"""INSERT INTO {name} SELECT {", ".join(table.columns)} {logged} AND existed
            AND NOT EXISTS (SELECT 1 FROM {name} WHERE {same_row})"""
        )

    def _watch(self, table: _Table, *events: str) -> None:
        log = f"undo_{table.name}"
        for event in events:
            existed = event != "INSERT"
            row, columns = ("old", table.columns) if existed else ("new", table.key)
            values = ", ".join(f"{row}.{column}" for column in columns)
            self._db.execute(
                f"""CREATE TEMP TRIGGER IF NOT EXISTS {log}_{event}
                AFTER {event} ON main.{table.name} BEGIN
                    INSERT INTO {log} (step, existed, {", ".join(columns)})
                    SELECT step, {existed:d}, {values} FROM recording;
                END"""
            )
