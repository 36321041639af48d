"""Reads .apkg and .colpkg files, modern and legacy."""

import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from msgspec import ValidationError

from gpucards.domain.bulk import collector_paused
from gpucards.domain.decks import Deck, lineage
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.errors import BadInput
from gpucards.domain.notes import DEFAULT_DECK, Source
from gpucards.domain.progress import Progress, part, tracked
from gpucards.domain.settings import Settings
from gpucards.formats.anki.catalogue import read_catalogue
from gpucards.formats.anki.codes import FIELD_SEPARATOR
from gpucards.formats.anki.columns import text
from gpucards.formats.anki.container import Container
from gpucards.formats.anki.conversion import AnkiCard, AnkiNote, Converter
from gpucards.formats.anki.history import read_cards
from gpucards.formats.anki.losses import Loss
from gpucards.formats.archives import DAMAGE, open_archive

_MALFORMED = (*DAMAGE, sqlite3.DatabaseError, ValidationError, OverflowError, RecursionError)
_NOTES = f"select id, {text('guid')}, mid, {text('flds')}, {text('tags')} from notes order by id"
_DEFAULT_START_HOUR = Settings().day_start_hour


def read_package(
    path: Path, progress: Progress, day_start_hour: int = _DEFAULT_START_HOUR
) -> Reading:
    """`day_start_hour` dates the reviews of a package that does not state its own."""
    import zstandard

    try:
        with open_archive(path) as archive, tempfile.TemporaryDirectory() as folder:
            container = Container(archive)
            file = Path(folder, "collection")
            container.unpack_database(file)
            with closing(_connect(file)) as database, collector_paused():
                return _read(database, container, path.name, day_start_hour, progress)
    except (*_MALFORMED, zstandard.ZstdError) as error:
        raise BadInput("The Anki package is damaged; export it from Anki again.") from error
    except OSError as error:
        raise BadInput(f"It cannot be unpacked ({error.strerror}).") from error


def _connect(file: Path) -> sqlite3.Connection:
    database = sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True, check_same_thread=False)
    # Anki's indexes name this collation. No query here depends on its order.
    database.create_collation("unicase", lambda left, right: (left > right) - (left < right))
    return database


def _read(
    database: sqlite3.Connection,
    container: Container,
    name: str,
    day_start_hour: int,
    progress: Progress,
) -> Reading:
    if database.execute("select 1 from sqlite_master where type = 'view'").fetchone():
        raise sqlite3.DatabaseError("a view could stand in for a table and never end")
    catalogue = read_catalogue(database)
    cards: defaultdict[int, list[AnkiCard]] = defaultdict(list)
    homeless = Deck(DEFAULT_DECK)
    for note_id, deck_id, history in read_cards(
        database, catalogue, day_start_hour, part(progress, 0, 0.5)
    ):
        cards[note_id].append(AnkiCard(catalogue.decks.get(deck_id, homeless).name, history))

    converter = Converter(container.media)
    source = Source(name)
    drafts: list[Draft] = []
    rows = database.execute(_NOTES)
    for note_id, guid, type_id, fields, tags in tracked(rows, len(cards), part(progress, 0.5, 1)):
        note_type = catalogue.note_types.get(type_id)
        if note_type is None:
            converter.losses.add(Loss.NO_NOTE_TYPE, str(type_id))
        elif note_id in cards:
            values = fields.split(FIELD_SEPARATOR)
            in_order = tuple(sorted(tags.split(), key=str.lower))
            note = AnkiNote(guid, note_type, values, in_order, cards[note_id], source)
            for converted, histories in converter.convert(note):
                drafts.append(Draft(converted, history=histories))

    used = {above for deck in {draft.note.deck for draft in drafts} for above in lineage(deck)}
    return Reading(
        name,
        tuple(drafts),
        decks=tuple(deck for deck in catalogue.decks.values() if deck.name in used),
        media=converter.media.files,
        notices=converter.losses.notices(),
    )
