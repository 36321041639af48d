"""Writing the collection, or one deck, to a file whose suffix names the format."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct

from gpucards.domain.cards import Card
from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, part, tracked, unwatched
from gpucards.domain.report import Report
from gpucards.domain.wording import count
from gpucards.services import backups, histories
from gpucards.services.atomic import replacing
from gpucards.services.collection import Collection
from gpucards.store import cards, exams, notes, reviews

PdfWriter = Callable[[Report, Path], None]  # `ui.pdf.write_pdf`: services may not import Qt


class _Job(Struct, frozen=True):
    collection: Collection
    deck: str | None
    card_ids: list[int]
    per_review: bool
    progress: Progress
    write_pdf: PdfWriter | None

    def cards(self, card_ids: list[int], until: float = 1) -> Iterator[Card]:
        found = cards.each(self.collection.store, card_ids)
        return tracked(found, len(card_ids), part(self.progress, 0, until))


def export(
    collection: Collection,
    target: Path,
    deck: str | None = None,
    per_review: bool = False,
    progress: Progress = unwatched,
    write_pdf: PdfWriter | None = None,
) -> str:
    """Returns what to tell the user. The file appears whole or not at all."""
    suffix = target.suffix.lower()
    if suffix not in _WRITERS:
        raise BadInput(f"Cannot export to {target.name}: end it with {', '.join(_WRITERS)}.")
    if per_review and suffix not in (".csv", ".xlsx"):
        raise BadInput("A row per review needs a .csv or .xlsx file.")
    _refuse_own_files(collection, target)
    with collection.store.reading():
        card_ids = cards.ids_in_decks(collection.store, collection.decks(deck))
        with replacing(target) as path:
            job = _Job(collection, deck, card_ids, per_review, progress, write_pdf)
            _WRITERS[suffix](job, path)
        return _told(job, target)


def _told(job: _Job, target: Path) -> str:
    if target.suffix.lower() != ".apkg":
        return f"Wrote {target.name} ({count(len(job.card_ids), 'card')})."
    held = len(job.card_ids) - len(cards.not_held(job.collection.store, job.card_ids))
    return (
        f"Wrote {target.name} ({count(len(job.card_ids) - held, 'card')}"
        f"{f', without {held:,} held' if held else ''}). "
        "In Anki, tick “Import any learning progress”."
    )


def _refuse_own_files(collection: Collection, target: Path) -> None:
    own = [collection.path, *(backup.path for backup in backups.available(collection.path))]
    if target.exists() and any(target.samefile(path) for path in own):
        raise BadInput(f"{target} is the collection or one of its backups. Choose another name.")


def _table(job: _Job, path: Path) -> None:
    from gpucards.formats.progress_tables import card_table, review_table, write_csv, write_xlsx

    if job.per_review:
        logs = reviews.by_card(job.collection.store, job.card_ids if job.deck else None)
        table = review_table(tracked(logs, len(job.card_ids), job.progress))
    else:
        table = card_table(job.cards(job.card_ids))
    (write_csv if path.suffix.lower() == ".csv" else write_xlsx)(path, table)


def _report(job: _Job, path: Path) -> None:
    from gpucards.formats.report_html import write_report
    from gpucards.services.report import report

    content = report(job.collection, job.deck, job.progress)
    if path.suffix.lower() == ".pdf":
        assert job.write_pdf, "a PDF needs `write_pdf`"
        job.write_pdf(content, path)
    else:
        path.write_bytes(write_report(content).encode())


def _deck_file(job: _Job, path: Path) -> None:
    from gpucards.formats.deck_file import write_deck_file

    decks = job.collection.decks(job.deck)
    by_deck = cards.one_per_note(job.collection.store, decks)
    found = (card.note for card in job.cards(list(chain.from_iterable(by_deck.values()))))
    content = ((decks[deck_id], islice(found, len(ids))) for deck_id, ids in by_deck.items())
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(write_deck_file(content, job.collection.media))


def _anki_package(job: _Job, path: Path) -> None:
    """Held notes are left out: Anki drops a suspension when it imports without progress."""
    from gpucards.formats.anki import Contents, write_package

    collection = job.collection
    card_ids = cards.not_held(collection.store, job.card_ids)
    contents = Contents(
        job.cards(card_ids, until=0.8),
        max(card_ids, default=0),
        partial(reviews.copy, collection.store, card_ids),
        collection.media,
        collection.today(),
        collection.settings.day_start_hour,
    )
    write_package(path, contents, collection.now_ms(), part(job.progress, 0.8, 1))


def _whole_collection(job: _Job, path: Path) -> None:
    from gpucards.formats.collection_json import Entry, WholeCollection, write_collection

    collection, store = job.collection, job.collection.store
    decks = {deck.name: deck for deck in collection.decks(job.deck).values()}
    pasts = notes.pasts(store)
    entries = (
        Entry(note, history, *pasts[note_id])
        for note_id, note, history in histories.by_note(collection, job.card_ids, job.progress)
    )
    rest = WholeCollection(
        settings=collection.settings,
        decks=tuple(decks.values()),
        exams=tuple(one for one in exams.load_all(store) if not job.deck or one.deck in decks),
        deleted_notes=() if job.deck else tuple(sorted(notes.deleted_uids(store))),
        reviews_of_deleted_cards=() if job.deck else tuple(reviews.of_deleted_cards(store)),
    )
    with path.open("wb") as file:
        file.writelines(write_collection(rest, entries, collection.media))


_WRITERS: dict[str, Callable[[_Job, Path], None]] = {
    ".csv": _table,
    ".xlsx": _table,
    ".html": _report,
    ".pdf": _report,
    ".json": _whole_collection,
    ".md": _deck_file,
    ".apkg": _anki_package,
}
