"""The ways from one screen to another. A dialog is imported only when it is opened."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QMimeData

from gpucards.ui.places import Place
from gpucards.ui.stage import Stage
from gpucards.ui.study.scope import Scope
from gpucards.ui.tasks import run_with_progress

if TYPE_CHECKING:
    from gpucards.ui.cards.screen import CardsScreen
    from gpucards.ui.exams.screen import MockScreen
    from gpucards.ui.held.screen import HeldScreen
    from gpucards.ui.importing.screen import ImportScreen
    from gpucards.ui.study.screen import StudyScreen


class Navigator:
    """See `context.Navigation`."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def today(self) -> None:
        self._stage.go_to(Place.TODAY)

    def back(self) -> None:
        self._stage.go_to(self._stage.previous)

    def study(self, deck: str | None = None) -> None:
        self._study(Scope(deck))

    def study_search(self, query: str) -> None:
        self._study(Scope(card_ids=self._found(query), title=query))

    def drill(self, query: str, title: str) -> None:
        self._study(Scope(card_ids=self._found(query), practice=True, title=title))

    def show_cards(self, query: str = "") -> None:
        already_there = self._stage.place is Place.CARDS
        if screen := cast("CardsScreen | None", self._stage.go_to(Place.CARDS)):
            screen.search(query or (screen.query if already_there else ""))

    def add_note(self, deck: str | None = None) -> None:
        from gpucards.ui.editor.editors import NewNoteEditor

        NewNoteEditor(self._stage, self._stage.context, deck).ask()

    def edit_note(self, note_id: int) -> None:
        from gpucards.ui.editor.editors import NoteEditor

        NoteEditor(self._stage, self._stage.context, note_id).ask()

    def new_deck(self, inside: str = "") -> None:
        from gpucards.ui.decks.dialogs import DeckDialog

        DeckDialog(self._stage, self._stage.context, None, inside).ask()

    def choose_files(self) -> None:
        from gpucards.ui.importing.dialogs import ask_files

        if paths := ask_files(self._stage):
            self.import_paths(paths)

    def import_paths(self, paths: Sequence[Path]) -> None:
        if screen := cast("ImportScreen | None", self._stage.go_to(Place.IMPORT)):
            screen.read(paths)

    def import_data(self, data: QMimeData) -> None:
        text, html = data.text(), data.html() or None
        if screen := cast("ImportScreen | None", self._stage.go_to(Place.IMPORT)):
            screen.read_paste(text, html)

    def starters(self) -> None:
        from gpucards.ui.today.starters import StartersDialog

        StartersDialog(self._stage, self._stage.context).ask()

    def settle_held(self) -> None:
        if screen := cast("HeldScreen | None", self._stage.go_to(Place.HELD)):
            screen.start()

    def mock_exam(self, deck: str | None = None) -> None:
        if screen := cast("MockScreen | None", self._stage.go_to(Place.MOCK)):
            screen.set_up(deck)

    def exam_plan(self, deck: str) -> None:
        from gpucards.ui.exams.plan_dialog import PlanDialog

        PlanDialog(self._stage, self._stage.context, deck).ask()

    def blueprint(self, deck: str) -> None:
        from gpucards.ui.exams.blueprint_dialog import BlueprintDialog

        BlueprintDialog(self._stage, self._stage.context, deck).ask()

    def scheduler(self, deck: str) -> None:
        from gpucards.ui.exams.scheduler_dialog import SchedulerDialog

        SchedulerDialog(self._stage, self._stage.context, deck).ask()

    def export(self, deck: str | None = None, report: bool = False) -> None:
        from gpucards.ui.exporting import ExportDialog

        ExportDialog(self._stage, self._stage.context, deck, report).ask()

    def backups(self) -> None:
        from gpucards.ui.backups import BackupsDialog

        BackupsDialog(self._stage, self._stage.context).ask()

    def _study(self, scope: Scope) -> None:
        if scope.deck:
            self._stage.context.collection.deck(scope.deck)  # refuses an unknown one
        if screen := cast("StudyScreen | None", self._stage.go_to(Place.STUDY)):
            screen.start(scope)

    def _found(self, query: str) -> Sequence[int]:
        from gpucards.services.browse import find_ids

        collection = self._stage.context.collection
        return run_with_progress(
            self._stage,
            "Searching",
            lambda progress: find_ids(collection, query, progress=progress),
        )
