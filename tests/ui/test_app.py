"""The real program, in a process of its own."""

import os
import signal
import subprocess
import sys

from tests.builders import add_basics
from tests.ui.study.studying import grades

ANSWER_TEN_AND_DIE = """
import os, signal, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from gpucards.ui import app
from gpucards.ui.application import start_application
from tests.ui.driving import press

def answer():
    press(*["Return"] * 20)
    os.kill(os.getpid(), signal.SIGKILL)

present = app.present
app.present = lambda *arguments: (present(*arguments), QTimer.singleShot(0, answer))
app.run(start_application(), Path(sys.argv[1]), study=True)
"""


def at_home_in(folder):
    return os.environ | {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "STATE")}


def test_killing_the_window_loses_no_answer_and_does_not_lock_it_out(
    collection, tmp_path, pytestconfig
):
    card_ids = add_basics(collection, 20)
    for answered in (10, 20):
        command = [sys.executable, "-c", ANSWER_TEN_AND_DIE, collection.path]
        ended = subprocess.run(
            command, env=at_home_in(tmp_path), cwd=pytestconfig.rootpath, timeout=120
        )
        assert ended.returncode == -signal.SIGKILL
        assert sum(grades(collection, card_id) == ["GOOD"] for card_id in card_ids) == answered


LIST_MODULES_AT_LAUNCH = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gpucards.cli.main import main
from gpucards.ui import app

def end_once_warm():
    if "sqlite_utils" in sys.modules:
        QApplication.closeAllWindows()

def present(window, request, present=app.present):
    present(window, request)
    print(*sys.modules)
    timer = QTimer(window, interval=10)
    timer.timeout.connect(end_once_warm)
    timer.start()

app.present = present
sys.exit(main(["--db", sys.argv[1]]))
"""


def test_the_window_shows_before_loading_what_only_commands_and_writes_need(collection, tmp_path):
    add_basics(collection, 2)
    command = [sys.executable, "-c", LIST_MODULES_AT_LAUNCH, collection.path]
    ended = subprocess.run(
        command, env=at_home_in(tmp_path), capture_output=True, text=True, timeout=120, check=True
    )
    assert "gpucards.ui.today.screen" in ended.stdout.split()
    assert not {"click", "sqlite_utils", "markdown", "fsrs"} & set(ended.stdout.split())
