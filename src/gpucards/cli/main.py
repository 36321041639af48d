"""The `gpucards` program: the window at once, or else a command."""

import io
import os
import sys
from pathlib import Path

from gpucards.cli import interpreter
from gpucards.cli.launching import collection_path, open_window
from gpucards.domain.errors import DamagedCollection, UserError

_COMPLETION_REQUEST = "_GPUCARDS_COMPLETE"  # how a shell asks click, with no arguments


def main(arguments: list[str] | None = None) -> int:
    """Every failure ends as one line on standard error and a non-zero status."""
    interpreter.tune()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        # The window alone needs no parser, and opens sooner without loading one.
        match sys.argv[1:] if arguments is None else arguments:
            case [] if _COMPLETION_REQUEST not in os.environ:
                return open_window(collection_path(None))
            case ["--db", given]:
                return open_window(collection_path(Path(given)))
            case _:
                return _run_command(arguments)
    except DamagedCollection as error:
        return _fail(f"{error} `gpucards restore` sets it aside and brings back a backup.")
    except UserError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _stopped()
    except Exception as error:
        return _fail(f"Unexpected {type(error).__name__}: {error}")


def _run_command(arguments: list[str] | None) -> int:
    import click

    from gpucards.cli.commands import gpucards

    try:
        return int(gpucards.main(arguments, "gpucards", standalone_mode=False) or 0)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except click.Abort:
        return _stopped()


def _stopped() -> int:
    return _fail("Stopped.", 130)


def _fail(message: str, status: int = 1) -> int:
    print(f"gpucards: {' '.join(message.split())}", file=sys.stderr)
    return status
