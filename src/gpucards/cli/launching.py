"""Which collection is meant, and opening its window."""

import os
import sys
from pathlib import Path

from gpucards.domain.errors import BadInput, UserError

COLLECTION_VARIABLE = "GPUCARDS_DB"


def collection_path(given: Path | None) -> Path:
    path = Path(given or os.environ.get(COLLECTION_VARIABLE) or _default_collection()).expanduser()
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where the folder is out of reach)
        raise BadInput(f"{path} is a folder. Name the collection's file, such as collection.db.")
    return path


def open_window(path: Path, study: bool = False, deck: str | None = None) -> int:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, displays)):
        raise UserError(
            "There is no display to open the window on. The commands import, cards, answer, "
            "stats and export work without one: see `gpucards --help`."
        )
    try:
        from gpucards.ui.binding import load_qt

        load_qt()
        from gpucards.ui.application import start_application
    except ImportError as error:
        raise UserError(f"The window needs a system library that is missing: {error}") from error
    app = start_application()
    from gpucards.ui.app import run

    return run(app, path, study, deck)


def _default_collection() -> Path:
    from platformdirs import user_data_path

    return user_data_path("gpucards", appauthor=False) / "collection.db"
