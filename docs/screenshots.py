"""Draws the manual's screenshots: python docs/screenshots.py [FOLDER]

They show the bundled decks and samples, and a learner who is simulated from a fixed seed.
"""

import itertools
import os
import sys
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from gpucards.bundled import bundled
from gpucards.domain.cards import Card
from gpucards.domain.reviews import Grade
from gpucards.domain.settings import Theme
from gpucards.services import browse, importing, mock, notes, plan
from gpucards.services.collection import Collection
from gpucards.services.reading import read_paths
from gpucards.services.sitting import Sitting
from gpucards.services.study import Session
from gpucards.ui import tasks
from gpucards.ui.editor.editors import NoteEditor
from gpucards.ui.places import Place
from gpucards.ui.window import MainWindow

DECKS = bundled("decks")
DECK = "NCP-AIO"
SIZE = (1100, 740)
DAYS_STUDIED, DAYS_OFF, MOCK_DAYS, DAYS_TO_EXAM = 16, (3,), (5, 10, 15), 21
FIRST_SIGHT = {"installation": 0.7, "workloads": 0.8, "troubleshooting": 0.35}  # share right
SHOWN_CARD = "software image reprovisioning"
CARDS_DONE = 8
SETTLE_MS = 150


class Clock(Struct):
    time: datetime

    def __call__(self) -> datetime:
        return self.time


def knows(card: Card, random: Random) -> bool:
    at_first = next((FIRST_SIGHT[tag] for tag in card.note.tags if tag in FIRST_SIGHT), 0.6)
    return random.random() > (1 - at_first) * 0.7**card.passes


def pick(card: Card, right: bool) -> tuple[int, ...]:
    key = card.note.correct or ()
    return key if right else tuple(i for i in range(len(card.note.options)) if i not in key)[:1]


def study_a_day(collection: Collection, clock: Clock, random: Random) -> None:
    session, seen = Session(collection), set()
    while card := session.current():
        right, seconds = card.id in seen or knows(card, random), random.randint(6, 18)
        seen.add(card.id)
        clock.time += timedelta(seconds=seconds)
        session.answer(Grade.GOOD if right else Grade.AGAIN, pick(card, right), seconds * 1000)


def sit_a_mock(collection: Collection, clock: Clock, random: Random) -> None:
    sitting = Sitting(collection, mock.start(collection, DECK, 30, 45, random), random)
    for position in range(len(sitting.attempt.questions)):
        sitting.go_to(position)
        clock.time += timedelta(seconds=random.randint(20, 90))
        sitting.answer(pick(sitting.card, knows(sitting.card, random)))
    sitting.finish()


def simulate(collection: Collection, clock: Clock) -> None:
    random, start = Random(7), clock.time
    files = ("ncp-aio.md", "ncp-aii.md", "slurm.md", "samples/no-key.txt")
    importing.apply(collection, read_paths(DECKS / name for name in files))
    collection.save_settings(replace(collection.settings, new_per_day=6))
    exam_date = collection.today() + timedelta(DAYS_STUDIED + DAYS_TO_EXAM)
    plan.set_exam(collection, DECK, exam_date, raising_limits=True)
    for day in range(DAYS_STUDIED):
        if day not in DAYS_OFF:
            study_a_day(collection, clock, random)
        if day in MOCK_DAYS:
            sit_a_mock(collection, clock, random)
        clock.time = start + timedelta(day + 1)


def settle(window: MainWindow) -> None:
    """Until background work has had two turns in a row with nothing to do."""
    loop, idle_turns = QEventLoop(), 0
    while idle_turns < 2:
        QTimer.singleShot(SETTLE_MS, loop.quit)
        loop.exec()
        is_busy = any(each.busy for each in window.findChildren(tasks.Background))
        idle_turns = 0 if is_busy else idle_turns + 1


def today(window: MainWindow) -> QWidget:
    window.context.go.today()
    return window


def progress(window: MainWindow) -> QWidget:
    window.stage.go_to(Place.PROGRESS)
    return window


def cards(window: MainWindow) -> QWidget:
    window.context.go.show_cards("nvidia-smi")
    return window


def editor(window: MainWindow) -> QWidget:
    collection = window.context.collection
    card = notes.card(collection, browse.find_ids(collection, SHOWN_CARD)[0])
    dialog = NoteEditor(window, window.context, card.note_id)
    dialog.show()
    return dialog


def mock_result(window: MainWindow) -> QWidget:
    window.context.go.mock_exam(DECK)
    latest = mock.attempts(window.context.collection, DECK)[-1]
    window.stage.current.setup.result_wanted.emit(latest.uid)
    return window


def preview(window: MainWindow) -> QWidget:
    window.context.go.import_paths([DECKS / "samples" / "accepted-answers.txt"])
    return window


def study(window: MainWindow) -> QWidget:
    """Some way into the day's session, just after a wrong answer."""
    screen = window.stage.go_to(Place.STUDY)
    screen.random.seed(1)
    window.context.go.study(DECK)
    for done in itertools.count():
        attempt = screen.attempt
        stops = done >= CARDS_DONE and attempt.is_choice and not attempt.takes_several
        for index in pick(attempt.card, right=not stops):
            screen.page.view.choose(attempt.showing.order.index(index))
        if stops:
            break
        while screen.attempt.card.id == attempt.card.id:
            screen.page.footer.advance.click()
    return window


SHOTS: dict[str, tuple[Callable[[MainWindow], QWidget], Theme]] = {
    "today": (today, Theme.LIGHT),
    "cards": (cards, Theme.LIGHT),
    "import": (preview, Theme.LIGHT),
    "mock-result": (mock_result, Theme.LIGHT),
    "editor": (editor, Theme.DARK),
    "progress": (progress, Theme.DARK),
    "study": (study, Theme.DARK),
}


def shoot(window: MainWindow, folder: Path) -> None:
    collection = window.context.collection
    for name, (stage, theme) in SHOTS.items():
        collection.save_settings(replace(collection.settings, theme=theme))
        settle(window)
        subject = stage(window)
        settle(window)
        image = subject.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        if not image.save(str(folder / f"{name}.png"), quality=0):  # the tightest packing
            sys.exit(f"Cannot write to {folder}.")
        if subject is not window:
            subject.close()
            window.activateWindow()


def main(folder: Path) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    folder.mkdir(parents=True, exist_ok=True)
    clock = Clock(datetime(2027, 1, 4, 9, tzinfo=UTC))
    with (
        TemporaryDirectory() as scratch,
        closing(Collection.open(Path(scratch, "cards.db"), clock)) as collection,
    ):
        simulate(collection, clock)
        memory = QSettings(str(Path(scratch, "window.ini")), QSettings.Format.IniFormat)
        window = MainWindow(collection, memory)
        window.resize(*SIZE)
        window.show()
        shoot(window, folder)
        app.closeAllWindows()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "images")
