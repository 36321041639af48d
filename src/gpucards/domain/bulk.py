"""Building and writing values by the million."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

_MANY_VALUES = 100_000
_VALUES_PER_STATEMENT = 10_000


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


def _batches(sql: str, rows: Iterable[Sequence[Any]]) -> Iterator[tuple[str, list[Any]]]:
    remaining = iter(rows)
    for first in remaining:
        values = list(first)
        for row in islice(remaining, _VALUES_PER_STATEMENT // len(first)):
            values += row
        places = ",".join([f"({','.join('?' * len(first))})"] * (len(values) // len(first)))
        yield sql.replace("VALUES ?", f"VALUES {places}"), values
