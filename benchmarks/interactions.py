"""The main window, driven by keys: how long each job takes, and how long it keeps keys waiting.

Usage: python -m benchmarks.interactions FOLDER TEXT_TO_PASTE ANSWERS. Prints JSON.
"""

import json
import os
import shutil
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from benchmarks import corpus
from gpucards.cli import interpreter
from gpucards.services import browse, mock
from gpucards.services.collection import Collection
from gpucards.ui.window import MainWindow
from tests.ui.driving import click, in_next_dialog, press, type_text

_BEAT_MS = 5
_KEY_GAP_MS = 80
_IDLE_MS = 2000
_ANSWERS_MEANWHILE = 10
_PATIENCE_SECONDS = 300


def pause(ms):
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "the window never finished"
        pause(_BEAT_MS)


class Jobs(dict):
    """By name: the milliseconds taken, and the longest that the event loop stood still."""

    @contextmanager
    def timing(self, name):
        beats = [time.perf_counter()]
        heart = QTimer(interval=_BEAT_MS, timerType=Qt.TimerType.PreciseTimer)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()
        yield
        pause(0)  # for the painting
        heart.stop()
        beats.append(time.perf_counter())
        stall = max(map(float.__sub__, beats[1:], beats))
        self[name] = (beats[-1] - beats[0]) * 1000, stall * 1000


def readiness_and_plan(window, jobs):
    for name in ("Progress with readiness, replaying the log", "the same after an answer"):
        press("Ctrl+L", "1", "Return", "Escape")
        with jobs.timing(name):
            press("Ctrl+5")
            wait_until(lambda: not window.stage.current.busy)
        press("Ctrl+1")
    press("Ctrl+5")
    wait_until(lambda: not window.stage.current.busy)
    with jobs.timing("scroll to its weak spots"):
        press("End")
        wait_until(lambda: not window.stage.current.busy)
    assert window.stage.current.missed.isVisible()
    press("Ctrl+1")
    with jobs.timing("open the exam plan"):
        in_next_dialog(lambda _dialog: press("Escape"))
        window.context.go.exam_plan("Exam")


def mock_exam(window, jobs):
    with jobs.timing("open Mock exam"):
        press("Ctrl+2")
        screen = window.stage.current
        wait_until(lambda: not screen.setup.background.busy)
    with jobs.timing("draw a mock exam"):
        press("Return")
    for _ in screen.page.sitting.attempt.questions:
        press("1", "Right")
    with jobs.timing("hand it in"):
        in_next_dialog(lambda dialog: click(dialog, "Hand in"))
        click(window, "Hand in…")
    assert mock.attempts(window.context.collection, None)
    wait_until(lambda: not screen.setup.background.busy)


def search_and_bulk_edit(window, jobs):
    collection = window.context.collection
    with jobs.timing("open Cards"):
        press("Ctrl+3")
        screen = window.stage.current
        wait_until(lambda: not screen.busy)
    with jobs.timing("open the editor"):
        in_next_dialog(lambda _dialog: press("Escape"))
        press("Ctrl+N")
    word = corpus.common_word()
    with jobs.timing(f"search as you type, a key each {_KEY_GAP_MS} ms"):
        for letter in word:
            type_text(letter)
            pause(_KEY_GAP_MS)
        wait_until(lambda: not screen.busy)
    press("Escape")
    wait_until(lambda: not screen.busy)
    screen.table.setFocus()
    with jobs.timing("tag every card"):
        in_next_dialog(lambda _dialog: (type_text("bulk"), press("Return")))
        press("Ctrl+A", "T")
        wait_until(lambda: not screen.busy)
    assert browse.find_ids(collection, "tag:bulk") == browse.find_ids(collection)
    with jobs.timing("undo that"):
        press("Ctrl+Z")
        wait_until(lambda: not screen.busy)
    assert not browse.find_ids(collection, "tag:bulk")
    press("Ctrl+1")
    wait_until(lambda: not browse.index_is_behind(collection))


def backup_and_export(window, jobs):
    target = window.context.collection.path.with_name("progress.csv")

    def name_file(chooser):
        assert isinstance(chooser, QFileDialog)
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(target))
        press("Return")

    with jobs.timing("back up"):
        in_next_dialog(lambda dialog: (click(dialog, "Back up now"), click(dialog, "Close")))
        window.context.go.backups()
    with jobs.timing("export .csv"):
        in_next_dialog(lambda _dialog: (in_next_dialog(name_file), press("Return")))
        press("Ctrl+E")
    assert target.exists()


def unindexed(collection):
    return collection.store.value("SELECT count(*) FROM search_queue")


def paste(window, jobs, text):
    collection = window.context.collection
    before = len(browse.find_ids(collection))
    QApplication.clipboard().setText(text)
    with jobs.timing("preview the pasted questions"):
        press("Ctrl+V")
        screen = window.stage.current
        wait_until(lambda: not screen.desk.is_planning)
    with jobs.timing("import them"):
        click(screen.preview.header.add)
    assert len(browse.find_ids(collection)) == before + text.count("\nAnswer: ")
    press("Ctrl+1")
    waiting = unindexed(collection)
    wait_until(lambda: unindexed(collection) < max(waiting, 1))
    press("Ctrl+L")
    with jobs.timing(f"{_ANSWERS_MEANWHILE} answers while they are indexed"):
        for _ in range(_ANSWERS_MEANWHILE):
            press("1", "Return")
    press("Escape")
    with jobs.timing("the rest of the indexing"):
        wait_until(lambda: not browse.index_is_behind(collection))


def study(window, jobs, answers):
    """Resident memory after a tenth of the answers, half and all."""
    collection, memory = window.context.collection, {}
    collection.save_settings(replace(collection.settings, reviews_per_day=3 * answers))
    pause(0)
    with jobs.timing("start a session"):
        press("Ctrl+L")
    for done in range(1, answers + 1):
        assert window.stage.current.attempt, "too few cards are due"
        press("1", "Return")
        if done in (answers // 10, answers // 2, answers):
            memory[f"memory after {done:,} answers (MB)"] = (
                psutil.Process().memory_info().rss / 2**20
            )
    press("Escape")
    return memory


def idle_percent():
    pause(_IDLE_MS)  # until the work that follows a change is over
    start = time.process_time()
    pause(_IDLE_MS)
    return (time.process_time() - start) * 1000 / _IDLE_MS * 100


@contextmanager
def launched(folder):
    with TemporaryDirectory(dir=folder) as scratch:
        path = Path(shutil.copy(folder / "studied.db", scratch))
        with closing(Collection.open(path)) as collection:
            memory = QSettings(str(path.with_suffix(".ini")), QSettings.Format.IniFormat)
            window = MainWindow(collection, memory)
            window.show()
            window.activateWindow()
            wait_until(window.isActiveWindow)
            try:
                yield window
            finally:
                window.close()


def measure(folder, text, answers):
    jobs = Jobs()
    with launched(folder) as window:
        # First, or memory freed by other work could hide a leak.
        levels = study(window, jobs, answers)
        for step in (readiness_and_plan, mock_exam, search_and_bulk_edit, backup_and_export):
            step(window, jobs)
        paste(window, jobs, text)
        with jobs.timing("enlarge the text, with every screen built"):
            press("Ctrl+=")
        levels["CPU when idle (%)"] = idle_percent()
    return {"jobs": jobs, "levels": levels}


def stop(*error):
    """Qt would print an error in a slot and carry on."""
    sys.__excepthook__(*error)
    os._exit(1)


if __name__ == "__main__":
    sys.excepthook = stop
    interpreter.tune()
    qInstallMessageHandler(lambda *_: None)  # the offscreen platform lists what it cannot do
    application = QApplication(["gpucards", "-platform", "offscreen"])
    pasted = Path(sys.argv[2]).read_text(encoding="utf-8")
    print(json.dumps(measure(Path(sys.argv[1]), pasted, int(sys.argv[3]))))
