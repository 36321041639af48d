"""Building and writing values by the million."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from concurrent.futures import Future

Statement = tuple[str, Iterable[Sequence[Any]]]  # `VALUES ?` in the SQL stands for the rows
_Batch = tuple[str, list[Any]]  # a statement and its values

_MANY_VALUES = 10_000
_BATCHES_WITHOUT_THREAD = 3  # as many as one answer writes
_BATCHES_AHEAD = 16
_VALUES_PER_STATEMENT = 16_000  # more are slow to compile; fewer wait too often for Python's lock


@contextmanager
def collector_paused() -> Iterator[None]:
    """None of the values form cycles, yet the collector would walk them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            _skip_young_generations()
            gc.enable()


def _skip_young_generations() -> None:
    """Makes all values old at a stroke, unless that would thaw what a caller has frozen."""
    if gc.get_count()[0] > _MANY_VALUES and not gc.get_freeze_count():
        gc.freeze()
        gc.unfreeze()


def execute_in_batches(
    execute: Callable[[str, list[Any]], object], statements: Iterable[Statement]
) -> None:
    """In order. Many rows to a statement cost half of one to each.

    SQLite needs no lock of Python's, so a second thread runs batches while later ones are built.
    """
    batches = (batch for sql, rows in statements for batch in _batches(sql, rows))
    for batch in islice(batches, _BATCHES_WITHOUT_THREAD):
        execute(*batch)

    def execute_after(earlier: "Future[object]", batch: _Batch) -> None:
        earlier.result()  # a failure may have ended the transaction, so nothing may follow it
        execute(*batch)

    for first in islice(batches, 1):
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as thread:
            waiting = deque([thread.submit(execute, *first)])
            for batch in batches:
                waiting.append(thread.submit(execute_after, waiting[-1], batch))
                if len(waiting) > _BATCHES_AHEAD:
                    waiting.popleft().result()
            waiting[-1].result()


def _batches(sql: str, rows: Iterable[Sequence[Any]]) -> Iterator[_Batch]:
    remaining = iter(rows)
    varying = {0}  # a column stays here, so that few different statements are compiled
    for first in remaining:
        values = list(first)
        for row in islice(remaining, _VALUES_PER_STATEMENT // len(first)):
            values += row
        columns = [values[at :: len(first)] for at in range(len(first))]
        varying |= {at for at, one in enumerate(columns) if at not in varying and _varies(one)}
        source, values = _source(columns, sorted(varying))
        yield sql.replace("VALUES ?", source), values


def _varies(column: list[Any]) -> bool:
    return column.count(column[0]) < len(column)


def _source(columns: list[list[Any]], varying: list[int]) -> _Batch:
    """SQL that yields these columns. A value that all rows share is handed over only once."""
    height, width = len(columns[0]), len(varying)
    values = [None] * (height * width)
    for place, at in enumerate(varying):
        values[place::width] = columns[at]
    shared = [column[0] for at, column in enumerate(columns) if at not in varying]
    names = {at: f"column{place}" for place, at in enumerate(varying, 1)}
    results = ", ".join(f"{names.get(at, '?')} AS column{at + 1}" for at in range(len(columns)))
    places = ",".join([f"({','.join('?' * width)})"] * height)
    return f"SELECT {results} FROM (VALUES {places})", shared + values
