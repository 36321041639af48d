"""Building and writing values by the million."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

_Batch = tuple[str, list[Any]]  # a statement and its values

_MANY_VALUES = 10_000
_VALUES_PER_STATEMENT = 6000  # more are slow to compile, and outgrow the processor's cache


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
    execute: Callable[[str, list[Any]], object], sql: str, rows: Iterable[Sequence[Any]]
) -> None:
    """`VALUES ?` stands for the rows. Many to a statement cost half of one to each.

    SQLite needs no lock of Python's, so a second thread runs each batch while the next is built.
    """
    batches = _batches(sql, rows)
    for first in islice(batches, 1):
        execute(*first)
    for second in islice(batches, 1):
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(execute, *second)
            for batch in batches:
                running.result()
                running = thread.submit(execute, *batch)
            running.result()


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
