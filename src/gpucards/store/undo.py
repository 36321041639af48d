"""Undo for any write: temporary triggers keep each touched row as it was before.

Restoring those rows is itself recorded, which gives redo.
"""

from itertools import count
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
        db.execute("CREATE TEMP TABLE recording (step INTEGER)")
        for table in self._tables:
            self._watch(table)

    def start(self, label: str | None) -> Step | None:
        """Records what follows in this transaction, unless it has no label."""
        self._db.execute("DELETE FROM recording")
        if label is None:
            return None
        step = Step(next(self._numbers), label)
        self._db.execute("INSERT INTO recording VALUES (?)", [step.number])
        return step

    def revert(self, step: Step) -> None:
        self._db.execute("PRAGMA defer_foreign_keys = ON")
        for table in self._tables:
            key, columns = ", ".join(table.key), ", ".join(table.columns)
            logged = f"FROM undo_{table.name} WHERE step = {step.number}"
            self._db.execute(f"DELETE FROM {table.name} WHERE ({key}) IN (SELECT {key} {logged})")
            # Beside min(), SQLite takes the other columns from the same row: the earliest.
            earliest = f"SELECT min(rowid), * {logged} GROUP BY {key}"
            self._db.execute(
                f"INSERT INTO {table.name} SELECT {columns} FROM ({earliest}) WHERE existed"
            )

    def trim(self, steps: list[Step]) -> list[Step]:
        """Forgets all but the latest steps. It waits for twice as many, so as to run seldom."""
        if len(steps) < 2 * _STEPS_KEPT:
            return steps
        kept = steps[-_STEPS_KEPT:]
        for table in self._tables:
            self._db.execute(f"DELETE FROM undo_{table.name} WHERE step < ?", [kept[0].number])
        return kept

    def _watch(self, table: _Table) -> None:
        log = f"undo_{table.name}"
        self._db.execute(f"CREATE TEMP TABLE {log} (step, existed, {', '.join(table.columns)})")
        for event in ("INSERT", "UPDATE", "DELETE"):
            existed = event != "INSERT"
            row, columns = ("old", table.columns) if existed else ("new", table.key)
            values = ", ".join(f"{row}.{column}" for column in columns)
            self._db.execute(
                f"""CREATE TEMP TRIGGER {log}_{event} AFTER {event} ON main.{table.name} BEGIN
                    INSERT INTO {log} (step, existed, {", ".join(columns)})
                    SELECT step, {existed:d}, {values} FROM recording;
                END"""
            )
