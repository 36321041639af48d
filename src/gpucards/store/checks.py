"""SQLite's own integrity check, and the invariants that our code keeps."""

from contextlib import closing
from pathlib import Path

from gpucards.domain.cards import MIN_EASE_PERCENT
from gpucards.store import files
from gpucards.store.database import Store
from gpucards.store.reviews import SUM_BY_DAY

_TOTALS, _SUMS = "SELECT * FROM day_totals", f"{SUM_BY_DAY} FROM reviews GROUP BY day"

# Each query selects the rows that break the rule.
_INVARIANTS = {
    "rows that refer to a missing row": "SELECT * FROM pragma_foreign_key_check",
    "notes without a card": "SELECT id FROM notes WHERE id NOT IN (SELECT note_id FROM cards)",
    "notes spread over several decks": """SELECT note_id FROM cards GROUP BY note_id
        HAVING min(deck_id) != max(deck_id)""",
    "cards that disagree with their note on being held": """SELECT cards.id FROM cards
        JOIN notes ON notes.id = note_id WHERE cards.held != (notes.held IS NOT NULL)""",
    "choice notes that have no key and are not held": """SELECT id FROM notes
        WHERE kind = 'choice' AND held IS NULL AND coalesce(correct, '') = ''""",
    "cards with an impossible schedule": f"""SELECT id FROM cards
        WHERE min(interval_days, repetitions, lapses) < 0 OR ease_percent < {MIN_EASE_PERCENT}""",
    "cards whose count of reviews differs from the log": """SELECT id FROM cards
        WHERE reviews != (SELECT count(*) FROM reviews WHERE card_id = cards.id)""",
    "days whose totals differ from the log": f"""WITH sums AS MATERIALIZED ({_SUMS})
        SELECT day FROM (SELECT * FROM sums EXCEPT {_TOTALS})
        UNION SELECT day FROM ({_TOTALS} EXCEPT SELECT * FROM sums)""",
}


def file_faults(store: Store) -> list[str]:
    return [line for line in store.column("PRAGMA main.integrity_check(10)") if line != "ok"]


def broken_invariants(store: Store) -> list[str]:
    found = {
        rule: store.value(f"SELECT count(*) FROM ({sql})") for rule, sql in _INVARIANTS.items()
    }
    return [f"{rule}: {number:,}" for rule, number in found.items() if number]


def census(file: Path) -> tuple[int, int]:
    """The cards and reviews in a collection or backup, without opening it as one."""
    with files.explained(file):
        files.version(file)
        with closing(files.connect(file)) as db:
            (cards,) = db.execute("SELECT count(*) FROM cards").fetchone()
            (reviews,) = db.execute("SELECT total(reviews) FROM day_totals").fetchone()
    return cards, int(reviews)
