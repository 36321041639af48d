"""The tables. A released migration never changes: a new one is added below it.

Days are proleptic Gregorian ordinals; times are milliseconds since the Unix epoch, UTC.
"""

from sqlite3 import Connection
from typing import TYPE_CHECKING

from gpucards.store import toolkit

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"gpuc")

_FIRST_SCHEMA = (
    "CREATE TABLE revision (number INTEGER NOT NULL) STRICT",
    "INSERT INTO revision VALUES (0)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT",
    """CREATE TABLE decks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        description TEXT NOT NULL,
        new_per_day INTEGER,
        reviews_per_day INTEGER,
        scheduler TEXT NOT NULL,
        retention_percent INTEGER NOT NULL,
        exam_date INTEGER,
        days_off TEXT NOT NULL,  -- JSON
        blueprint TEXT  -- JSON
    ) STRICT""",
    """CREATE TABLE notes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        stem TEXT NOT NULL,
        options TEXT NOT NULL,  -- JSON pairs of text and note, or empty
        correct TEXT,  -- indexes, separated by spaces like tags and media
        answer TEXT NOT NULL,
        explanation TEXT NOT NULL,
        markup TEXT NOT NULL,
        reversed INTEGER NOT NULL,
        typed INTEGER NOT NULL,
        media TEXT NOT NULL,
        tags TEXT NOT NULL,
        held TEXT,
        generated INTEGER NOT NULL,
        source_file TEXT NOT NULL,
        source_line INTEGER,
        key_origin TEXT NOT NULL,
        source_url TEXT NOT NULL,
        source_title TEXT NOT NULL,
        uid TEXT NOT NULL UNIQUE,
        fingerprint TEXT NOT NULL,
        imported TEXT NOT NULL,  -- hashes of each content and key that a file has given it
        changed_at_ms INTEGER NOT NULL
    ) STRICT""",
    "CREATE TABLE deleted_notes (uid TEXT PRIMARY KEY) STRICT",
    """CREATE TABLE cards (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        note_id INTEGER NOT NULL REFERENCES notes (id),
        ordinal INTEGER NOT NULL,
        deck_id INTEGER NOT NULL REFERENCES decks (id),  -- the same for all cards of a note
        held INTEGER NOT NULL,  -- mirrors the note, so that queues need no join
        due INTEGER,
        interval_days INTEGER NOT NULL DEFAULT 0,
        ease_percent INTEGER NOT NULL DEFAULT 250,
        repetitions INTEGER NOT NULL DEFAULT 0,
        lapses INTEGER NOT NULL DEFAULT 0,
        answered INTEGER,
        stability_days REAL,
        difficulty REAL,
        suspended INTEGER NOT NULL DEFAULT 0,
        flagged INTEGER NOT NULL DEFAULT 0,
        repeat_day INTEGER,
        reset_at_ms INTEGER NOT NULL DEFAULT 0,
        marked_at_ms INTEGER NOT NULL DEFAULT 0,
        -- The rest sums up the card's reviews.
        reviews INTEGER NOT NULL DEFAULT 0,
        passes INTEGER NOT NULL DEFAULT 0,
        introduced INTEGER,  -- the day of its first scheduled answer since any reset
        seen INTEGER,  -- the day of its last answer of any kind
        UNIQUE (note_id, ordinal)
    ) STRICT""",
    "CREATE INDEX cards_queue ON cards (deck_id, held, suspended, due, repetitions)",
    "CREATE INDEX cards_seen ON cards (seen) WHERE seen IS NOT NULL",
    """CREATE TABLE reviews (
        card_id INTEGER NOT NULL,  -- no foreign key: a review outlives its card
        at_ms INTEGER NOT NULL,
        day INTEGER NOT NULL,
        grade INTEGER NOT NULL,
        kind INTEGER NOT NULL,
        duration_ms INTEGER NOT NULL,
        interval_days INTEGER NOT NULL,
        ease_percent INTEGER NOT NULL,
        chosen TEXT NOT NULL,
        PRIMARY KEY (card_id, at_ms)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE day_totals (  -- sums of the reviews, so that charts need not read them all
        day INTEGER PRIMARY KEY,
        reviews INTEGER NOT NULL,
        passes INTEGER NOT NULL,
        scheduled INTEGER NOT NULL,
        scheduled_passes INTEGER NOT NULL,
        duration_ms INTEGER NOT NULL
    ) STRICT""",
    "CREATE TABLE media (name TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT",
    """CREATE TABLE attempts (  -- at mock exams
        uid TEXT PRIMARY KEY,
        deck_id INTEGER,  -- no foreign key: an attempt outlives its deck
        deck_name TEXT NOT NULL,  -- for when it has
        started_at_ms INTEGER NOT NULL,
        day INTEGER NOT NULL,
        minutes INTEGER NOT NULL,
        target_percent INTEGER NOT NULL,
        questions TEXT NOT NULL,  -- JSON
        position INTEGER NOT NULL,
        finished_at_ms INTEGER
    ) STRICT""",
    """CREATE TABLE traces (  -- the memory model's state, worked out from the reviews
        card_id INTEGER PRIMARY KEY,
        basis TEXT NOT NULL,  -- tells whether it still holds
        stability_days REAL NOT NULL,
        day INTEGER NOT NULL,
        spaced INTEGER NOT NULL
    ) STRICT""",
    # The search index, by note id. It follows from the notes: see store/search.py.
    """CREATE VIRTUAL TABLE search
        USING fts5 (text, tokenize = 'unicode61 remove_diacritics 2')""",
    """CREATE TABLE search_keys (
        note_id INTEGER NOT NULL,
        ordinal INTEGER NOT NULL,
        front TEXT NOT NULL,  -- its start, to sort by
        likeness BLOB NOT NULL,  -- equal for duplicates
        PRIMARY KEY (note_id, ordinal)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX search_fronts ON search_keys (front)",
    "CREATE TABLE search_queue (note_id INTEGER PRIMARY KEY) STRICT",
    """CREATE TRIGGER search_added AFTER INSERT ON notes
        BEGIN INSERT OR IGNORE INTO search_queue VALUES (new.id); END""",
    """CREATE TRIGGER search_changed
        AFTER UPDATE OF kind, stem, options, answer, explanation, markup, reversed, media ON notes
        BEGIN INSERT OR IGNORE INTO search_queue VALUES (new.id); END""",
    """CREATE TRIGGER search_deleted AFTER DELETE ON notes
        BEGIN INSERT OR IGNORE INTO search_queue VALUES (old.id); END""",
)


def create_collection(db: "Database") -> None:
    for statement in _FIRST_SCHEMA:
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


MIGRATIONS = [create_collection]  # a collection records each by its name
VERSION = len(MIGRATIONS)


def migrate(connection: Connection) -> None:
    from sqlite_utils import Migrations

    migrations = Migrations("gpucards")
    for migration in MIGRATIONS:
        migrations()(migration)
    migrations.apply(toolkit.around(connection))
