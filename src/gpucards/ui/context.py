"""What every screen is handed: the collection, news of changes, and the ways to other screens."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from msgspec import Struct
from PySide6.QtCore import QMimeData, QSettings, SignalInstance

from gpucards.services.collection import Collection


class Navigation(Protocol):
    """Implemented by `navigation.Navigator`. A deck of None means all decks."""

    def today(self) -> None: ...

    def back(self) -> None:
        """To the last screen of the sidebar that was on show, and to Today after an import."""

    def study(self, deck: str | None = None) -> None:
        """The day's queue."""

    def study_search(self, query: str) -> None:
        """Whatever is due or new among the cards that a search finds."""

    def drill(self, query: str, title: str) -> None:
        """Extra practice on the cards that a search finds. It leaves the schedule alone."""

    def show_cards(self, query: str = "") -> None: ...

    def add_note(self, deck: str | None = None) -> None: ...

    def edit_note(self, note_id: int) -> None:
        """Opens over the current screen, which hears of the edit through `changed`."""

    def new_deck(self, inside: str = "") -> None: ...

    def choose_files(self) -> None:
        """Ask for files, then import them."""

    def import_paths(self, paths: Sequence[Path]) -> None: ...

    def import_data(self, data: QMimeData) -> None:
        """Pasted or dropped text or HTML. Read it at once: Qt takes it back afterwards."""

    def starters(self) -> None: ...

    def settle_held(self) -> None: ...

    def mock_exam(self, deck: str | None = None) -> None: ...

    def exam_plan(self, deck: str) -> None: ...

    def blueprint(self, deck: str) -> None: ...

    def scheduler(self, deck: str) -> None: ...

    def export(self, deck: str | None = None, report: bool = False) -> None: ...

    def backups(self) -> None: ...


class Context(Struct, frozen=True):
    collection: Collection
    go: Navigation
    memory: QSettings  # what belongs to this computer, and not to the collection
    # On the GUI thread, soon after a write by any thread or process, and when a study day begins.
    # A Screen need not connect to it: its `refresh` is called.
    changed: SignalInstance
    undo: Callable[[], None]  # as the Edit menu does
    set_zoom: Callable[[int], None]  # in percent, as the View menu does
    notify: Callable[[str], None]  # shows a toast
    notify_undoable: Callable[[str], None]  # shows a toast with an Undo button

    @contextmanager
    def announcing(self, news: str) -> Iterator[None]:
        """Afterwards, shows the news with an Undo button if anything was written."""
        before = self.collection.revision()
        yield
        if self.collection.revision() != before:
            self.notify_undoable(news)
