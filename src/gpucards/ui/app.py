"""Starts the window."""

import signal
import sys
from contextlib import closing
from pathlib import Path

from platformdirs import user_log_path
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from gpucards.domain.errors import UserError
from gpucards.domain.settings import Theme
from gpucards.services.collection import Collection
from gpucards.ui import errors, theme
from gpucards.ui.instance import Instance, Request
from gpucards.ui.warm_up import warm_up
from gpucards.ui.window import MainWindow


def run(app: QApplication, path: Path, study: bool = False, deck: str | None = None) -> int:
    """Open the collection's window, or raise the one that is open already."""
    app.setWindowIcon(theme.icon_file("gpucards"))
    request = Request(study, deck)
    with closing(Instance(path)) as instance:
        if not instance.claim():
            instance.hand_over(request)
            return 0
        if (collection := _open(path)) is None:
            return 1
        with closing(collection):
            window = MainWindow(collection, QSettings("gpucards", "window"))
            warm_up(window, window.context)
            log = user_log_path("gpucards", appauthor=False) / "gpucards.log"
            sys.excepthook = errors.explaining(errors.logging_to(log))
            # Every answer is on disk already, so Ctrl+C in the terminal may simply end the program.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            instance.requested.connect(lambda later: present(window, later))
            present(window, request)
            return app.exec()


def _open(path: Path) -> Collection | None:
    try:
        return Collection.open(path)
    except UserError as error:
        from gpucards.ui.recovery import recover

        theme.look().apply(Theme.SYSTEM, 100)
        return recover(path, error)


def present(window: MainWindow, request: Request) -> None:
    if request.study and not QApplication.activeModalWidget():
        window.context.go.study(request.deck)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
