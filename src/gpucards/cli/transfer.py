"""The commands that bring cards in and send progress out."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from gpucards.cli.output import json_option, print_json, progress_bar, say
from gpucards.domain.errors import BadInput, UserError
from gpucards.domain.limits import MAX_FILE_BYTES
from gpucards.domain.progress import Progress, part

if TYPE_CHECKING:
    from gpucards.domain.report import Report
    from gpucards.services.collection import Collection
    from gpucards.services.importing import Outcome
    from gpucards.services.reading import Batch, ReadOptions

_STANDARD_INPUT = Path("-")
_ANY_PATH = click.Path(readable=False, allow_dash=True, path_type=Path)
_HELD_LISTED = 20


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_ANY_PATH)
@click.option("--deck", metavar="NAME", help="Put new cards in this deck.")
@click.option("--key", metavar="FILE", type=_ANY_PATH, help="Answers, by question number.")
@click.option("--encoding", help="The text's encoding, if it is not recognised.")
@click.option(
    "--keys-from",
    type=click.IntRange(0, 1),
    metavar="0|1",
    help="The number that means the first option, if a bank does not show it.",
)
@click.option("--restore-deleted", is_flag=True, help="Bring back cards that you deleted.")
@click.option("--replace-edits", is_flag=True, help="Let the file overrule your edits and keys.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@json_option
@click.pass_obj
def import_(
    path: Path,
    paths: tuple[Path, ...],
    deck: str | None,
    key: Path | None,
    encoding: str | None,
    keys_from: int | None,
    restore_deleted: bool,
    replace_edits: bool,
    dry_run: bool,
    as_json: bool,
) -> int:
    """Make cards from files, folders, or - for standard input."""
    from gpucards.cli.opening import opened
    from gpucards.services import importing
    from gpucards.services.reading import ReadOptions

    with progress_bar("Importing") as progress:
        with opened(path) as collection:
            start_hour = collection.settings.day_start_hour
        options = ReadOptions(encoding, key, day_start_hour=start_hour, first_number=keys_from)
        batch = _read(paths, options, deck, part(progress, 0, 0.5))
        for failure in batch.failures:
            say(f"gpucards: {failure}", err=True)
        if not batch.readings and not batch.collections:
            return 1
        with opened(path, create=not dry_run) as collection:
            run = importing.preview if dry_run else importing.apply
            rules = importing.Rules(restore_deleted, replace_edits)
            outcome = run(collection, batch, rules, part(progress, 0.5, 1))
            if as_json:
                _print_outcome_json(collection, batch, outcome)
            elif dry_run:
                _list_cards(collection, outcome)
    if not as_json:
        _print_outcome(batch, outcome, done=not dry_run)
    return 1 if batch.failures else 0


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--deck", metavar="NAME", help="Only this deck and those inside it.")
@click.option("--reviews", is_flag=True, help="A row per review instead of a row per card.")
@click.pass_obj
def export(path: Path, file: Path, deck: str | None, reviews: bool) -> None:
    """Write progress, a report, a deck or the whole collection.

    The ending chooses: .csv or .xlsx for progress, .html or .pdf for a report, .md for a deck,
    .apkg for Anki, .json for everything.
    """
    from gpucards.cli.opening import opened
    from gpucards.services import exporting

    with opened(path) as collection, progress_bar("Exporting") as progress:
        told = exporting.export(collection, file, deck, reviews, progress, _write_pdf)
    say(told)


def _write_pdf(report: "Report", path: Path) -> None:
    try:
        from gpucards.ui.pdf import write_pdf
    except ImportError as error:
        raise UserError(f"A PDF needs a system library that is missing: {error}") from error
    write_pdf(report, path)


def _read(
    paths: tuple[Path, ...], options: "ReadOptions", deck: str | None, progress: Progress
) -> "Batch":
    from gpucards.services import reading

    if _STANDARD_INPUT not in paths:
        batch = reading.read_paths(paths, options, progress)
    elif len(paths) == 1:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        batch = reading.read_bytes(data, "standard input", options, progress)
    else:
        raise BadInput("Import standard input by itself, without files.")
    if deck is None:
        return batch
    if batch.collections:
        raise BadInput("A whole collection keeps its own decks. Leave out --deck.")
    return replace(batch, readings=tuple(reading.into_deck(one, deck) for one in batch.readings))


def _notices(batch: "Batch") -> list[str]:
    return [f"{reading.name}: {notice}" for reading in batch.readings for notice in reading.notices]


def _print_outcome_json(collection: "Collection", batch: "Batch", outcome: "Outcome") -> None:
    from gpucards.cli.card_views import card_json
    from gpucards.services.importing import Change, cards_of

    tally = outcome.cards
    print_json(
        {
            "cards": [card_json(card) for card in cards_of(collection, outcome)],
            "added": tally[Change.ADDED],
            "updated": tally[Change.UPDATED] + tally[Change.DISPUTED],
            "unchanged": tally[Change.UNCHANGED] + tally[Change.EDIT_KEPT],
            "held": outcome.held,
            "deleted": tally[Change.DELETED],
            "notices": _notices(batch),
            "failures": batch.failures,
        }
    )


def _list_cards(collection: "Collection", outcome: "Outcome") -> None:
    from gpucards.cli.card_views import card_line
    from gpucards.services.importing import cards_of

    width = shutil.get_terminal_size((120, 0)).columns
    for card in cards_of(collection, outcome):
        say(card_line(card, width))


def _print_outcome(batch: "Batch", outcome: "Outcome", done: bool) -> None:
    from gpucards.services.importing import Change

    say(" ".join(outcome.sentences(done)))
    held = [item.result for item in outcome.items if item.target and item.result.held]
    for note in held[:_HELD_LISTED]:
        line = f", line {note.source.line}" if note.source.line else ""
        say(f"  Held ({note.source.file}{line}): {note.held}")
    if len(held) > _HELD_LISTED:
        say("  `gpucards cards is:held` lists them all.")
    for notice in _notices(batch):
        say(notice)
    if outcome.cards[Change.EDIT_KEPT]:
        say("--replace-edits takes the file's version instead of yours.")
    if outcome.cards[Change.DELETED]:
        say("--restore-deleted brings deleted cards back.")
