"""Mock exams. Questions name their notes by uid, so that an attempt means the same anywhere."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from msgspec import json
from msgspec.structs import asdict

from gpucards.domain.exams import Attempt, Question
from gpucards.store.database import IN_LIST, Store, listed

_INSERT = """INSERT INTO attempts
    VALUES (:uid, (SELECT id FROM decks WHERE name = :deck), :deck, :started_at_ms, :day, :minutes,
        :target_percent, :questions, :position, :finished_at_ms)"""


def load_all(store: Store) -> list[Attempt]:
    """Those handed in, oldest first."""
    return _attempts(store, "finished_at_ms IS NOT NULL")


def running(store: Store) -> Attempt | None:
    return next(iter(_attempts(store, "finished_at_ms IS NULL")), None)


def get(store: Store, uid: str) -> Attempt | None:
    return next(iter(_attempts(store, "uid = ?", uid)), None)


def add_missing(store: Store, attempts: Iterable[Attempt]) -> int:
    """Stores those whose uid is new here, and returns how many. Add their decks first."""
    return sum(store.execute(f"{_INSERT} ON CONFLICT DO NOTHING", _row(a)) for a in attempts)


def update(store: Store, attempt: Attempt) -> None:
    store.execute(
        """UPDATE attempts SET day = :day, questions = :questions, position = :position,
            finished_at_ms = :finished_at_ms WHERE uid = :uid""",
        _row(attempt),
    )


def delete(store: Store, uid: str) -> None:
    store.execute("DELETE FROM attempts WHERE uid = ?", [uid])


def card_ids(store: Store, questions: Iterable[Question]) -> dict[tuple[str, int], int]:
    """By note uid and ordinal, for the notes that still exist."""
    rows = store.rows(
        f"""SELECT uid, ordinal, cards.id FROM notes JOIN cards ON note_id = notes.id
        WHERE uid {IN_LIST}""",
        [listed(question.note_uid for question in questions)],
    )
    return {(uid, ordinal): card_id for uid, ordinal, card_id in rows}


def _attempts(store: Store, where: str, *parameters: str) -> list[Attempt]:
    rows = store.rows(
        f"""SELECT uid, coalesce(decks.name, deck_name), started_at_ms, day, minutes,
            target_percent, questions, position, finished_at_ms
        FROM attempts LEFT JOIN decks ON decks.id = deck_id
        WHERE {where} ORDER BY finished_at_ms, started_at_ms""",
        parameters,
    )
    return [_attempt(row) for row in rows]


def _row(attempt: Attempt) -> dict[str, Any]:
    questions = json.encode(attempt.questions).decode()
    return asdict(attempt) | {"day": attempt.day.toordinal(), "questions": questions}


def _attempt(row: Sequence[Any]) -> Attempt:
    uid, deck, started, day, minutes, target, stored, position, finished = row
    questions = json.decode(stored, type=tuple[Question, ...])
    return Attempt(
        uid, deck, started, date.fromordinal(day), minutes, target, questions, position, finished
    )
