"""The commands. Each imports its services late, so that start-up is quick."""

from pathlib import Path

import click

from gpucards.cli import cards, plan, safety, stats, transfer
from gpucards.cli.launching import COLLECTION_VARIABLE, collection_path, open_window


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE",
    help=f"The collection file. By default ${COLLECTION_VARIABLE}, or one in your data folder.",
)
@click.version_option(package_name="gpucards")
@click.pass_context
def gpucards(context: click.Context, db: Path | None) -> None:
    """Paste exam questions, get correct flashcards, study them on a spaced schedule.

    With no command, opens the window.
    """
    context.obj = collection_path(db)
    if context.invoked_subcommand is None:
        context.exit(open_window(context.obj))


@gpucards.command()
@click.argument("deck", required=False)
@click.pass_obj
def study(path: Path, deck: str | None) -> None:
    """Open the window on the first card due."""
    if deck is not None:
        from gpucards.cli.opening import opened

        with opened(path) as collection:
            deck = collection.deck(deck).name
    raise click.exceptions.Exit(open_window(path, study=True, deck=deck))


gpucards.add_command(transfer.import_)
gpucards.add_command(transfer.export)
gpucards.add_command(cards.cards)
gpucards.add_command(cards.answer)
gpucards.add_command(stats.stats)
gpucards.add_command(plan.plan)
gpucards.add_command(safety.backup)
gpucards.add_command(safety.restore)
gpucards.add_command(safety.check)
