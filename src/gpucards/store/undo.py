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
# Small columns of long rows that change in bulk. A log of their own spares copying the rest.
_LOGGED_APART = {"notes": ("tags", "changed_at_ms")}


class Step(Struct, frozen=True):
    number: int
    label: str


class _Table(Struct, frozen=True):
    name: str
    log: str
    columns: tuple[str, ...]
    key: tuple[str, ...]
    watched: tuple[str, ...]  # the columns whose update is logged
    is_whole: bool = True  # or else its log has only some columns, and cannot bring a row back


def _logged(name: str, columns: tuple[str, ...], key: tuple[str, ...]) -> Iterator[_Table]:
    """The whole rows come first: they may hold later values of the columns that stand apart."""
    apart = _LOGGED_APART.get(name, ())
    others = tuple(column for column in columns if column not in apart)
    yield _Table(name, f"undo_{name}", columns, key, others)
    if apart:
        yield _Table(name, f"undo_part_of_{name}", key + apart, key, apart, is_whole=False)


class UndoLog:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._numbers = count(1)
        self._tables = [
            logged
            for table in toolkit.around(db).tables
            if not table.name.startswith(_UNTRACKED_PREFIXES)
            for logged in _logged(table.name, tuple(table.columns_dict), tuple(table.pks))
        ]
        db.execute("PRAGMA recursive_triggers = ON")  # or a replaced row would go unrecorded
        db.execute("CREATE TEMP TABLE recording (step INTEGER)")
        db.execute("CREATE TEMP TABLE appended (step, name, first, last)")
        for table in self._tables:
            columns = ", ".join(table.columns)
            db.execute(f"CREATE TEMP TABLE {table.log} (step, existed, {columns})")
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
                execute(f"DROP TRIGGER {table.log}_{event}")
        try:
            yield
        finally:
            for table in tables:
                self._watch(table, *events)
        for table, last_id in zip(tables, last_ids, strict=True):
            name, ids, last_now = table.name, table.key[0], self._last_id(table)
            if table.is_whole and last_now > last_id:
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
        for log in ("appended", *(table.log for table in self._tables)):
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
            execute(f"DELETE FROM {table.log} WHERE step = {step.number} AND {among}", ids)

    def _restore(self, table: _Table, step: Step) -> None:
        name, key, execute = table.name, ", ".join(table.key), self._db.execute
        logged = f"FROM {table.log} AS old WHERE step = {step.number}"
        same_row = " AND ".join(f"{name}.{column} = old.{column}" for column in table.key)
        execute(  # only a row's earliest state counts
            f"""DELETE {logged} AND ({key}) IN (SELECT {key} {logged} AND existed)
            AND rowid NOT IN (SELECT min(rowid) {logged} GROUP BY {key})"""
        )
        execute(f"DELETE FROM {name} WHERE ({key}) IN (SELECT {key} {logged} AND NOT existed)")
        # Setting only what differs spares the search index when no text has changed.
        tests = ", ".join(f"max({name}.{column} IS NOT old.{column})" for column in table.columns)
        joined = f"{table.log} AS old CROSS JOIN {name} ON {same_row} AND step = {step.number}"
        differences = execute(f"SELECT {tests} FROM {joined}").fetchone()
        if changed := [f"{one} = old.{one}" for one in compress(table.columns, differences)]:
            # A row that is in the way, as when names were swapped, comes back below.
            update = f"UPDATE OR {'REPLACE' if table.is_whole else 'FAIL'} {name}"
            execute(f"{update} SET {', '.join(changed)} {logged} AND {same_row}")
        if table.is_whole:
            execute(
                f"""INSERT INTO {name} SELECT {", ".join(table.columns)} {logged} AND existed
                AND NOT EXISTS (SELECT 1 FROM {name} WHERE {same_row})"""
            )

    def _watch(self, table: _Table, *events: str) -> None:
        log = table.log
        for event in events:
            existed = event != "INSERT"
            row, columns = ("old", table.columns) if existed else ("new", table.key)
            values = ", ".join(f"{row}.{column}" for column in columns)
            of = f"OF {', '.join(table.watched)}" if event == "UPDATE" else ""
            self._db.execute(
                f"""CREATE TEMP TRIGGER IF NOT EXISTS {log}_{event}
                AFTER {event} {of} ON main.{table.name} BEGIN
                    INSERT INTO {log} (step, existed, {", ".join(columns)})
                    SELECT step, {existed:d}, {values} FROM recording;
                END"""
            )
