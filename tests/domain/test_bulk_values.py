import gc
import sqlite3
from contextlib import closing

import pytest

from gpucards.domain.bulk import collector_paused, execute_in_batches

INSERT = "INSERT INTO pairs VALUES ?"


@pytest.fixture
def database():
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as connection:
        connection.execute("CREATE TABLE pairs (one UNIQUE, other)")
        yield connection


@pytest.mark.parametrize("size", [0, 1, 8_001, 8_002, 43_456])
def test_every_row_is_written_in_order(database, size):
    rows = [(number, f"VALUES ? {number}") for number in range(size)]
    execute_in_batches(database.execute, [(INSERT, iter(rows))])
    assert database.execute("SELECT * FROM pairs ORDER BY rowid").fetchall() == rows


@pytest.mark.parametrize("odd_one_at", [0, 5, 8_000, 9_000, 16_999])
@pytest.mark.parametrize("usual", [None, "", 0])
def test_a_column_of_nearly_one_value_keeps_its_odd_one(database, usual, odd_one_at):
    rows = [(number, "odd" if number == odd_one_at else usual) for number in range(17_000)]
    execute_in_batches(database.execute, [(INSERT, rows)])
    assert database.execute("SELECT * FROM pairs ORDER BY rowid").fetchall() == rows


def test_rows_that_are_all_alike_are_each_written(database):
    execute_in_batches(database.execute, [(INSERT, [(None, "same")] * 3)])
    assert database.execute("SELECT * FROM pairs").fetchall() == [(None, "same")] * 3


def test_statements_run_in_their_order(database):
    doubling = "UPDATE pairs SET other = 2 * one FROM (VALUES ?) WHERE one = column1"
    statements = [
        statement
        for turn in (range(start, start + 500) for start in range(0, 20_000, 500))
        for statement in ((INSERT, [(n, 0) for n in turn]), (doubling, [(n,) for n in turn]))
    ]
    execute_in_batches(database.execute, statements)
    assert database.execute("SELECT * FROM pairs").fetchall() == [(n, 2 * n) for n in range(20_000)]


@pytest.mark.parametrize("at", [6_000, 30_000, 199_000])
def test_a_refusal_reaches_the_caller_and_nothing_is_written_after_it(database, at):
    rows = [(0 if number == at else number, 0) for number in range(200_000)]
    with pytest.raises(sqlite3.IntegrityError):
        execute_in_batches(database.execute, [(INSERT, rows)])
    assert database.execute("SELECT one FROM pairs WHERE one > ?", [at]).fetchall() == []


def test_a_pause_ends_with_the_collector_on_and_frozen_values_still_frozen():
    try:
        with collector_paused():
            gc.freeze()
            _many = [[] for _ in range(200_000)]
        assert gc.isenabled()
        assert gc.get_freeze_count() > 0
    finally:
        gc.unfreeze()
