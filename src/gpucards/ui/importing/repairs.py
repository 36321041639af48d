"""The preview's commands. Each asks what it must, then takes one step on the desk."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gpucards.domain.notes import Note
from gpucards.services import decks, pending, repair
from gpucards.services.pending import Pending
from gpucards.services.reading import ReadOptions
from gpucards.ui.editor.editors import Edited, edit_draft
from gpucards.ui.held.pictures import ask_for_picture
from gpucards.ui.importing.desk import Desk
from gpucards.ui.importing.dialogs import SplitDialog
from gpucards.ui.importing.marks import MarksDialog
from gpucards.ui.tasks import run_with_progress
from gpucards.ui.widgets.dialogs import confirm


class Repairs:
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        self._parent, self._desk = parent, desk

    def media(self, name: str) -> bytes | None:
        brought = (file.reading.media.get(name) for file in self._desk.pending.files)
        return next(filter(None, brought), None) or self._desk.collection.media(name)

    def set_key(self, at: int, note: Note) -> None:
        self._desk.step("Set key", repair.edited(self._desk.pending, at, note), at)

    def use_marks(self, at: int) -> bool:
        now = self._desk.pending
        places = repair.marked_alike(now, at)
        if not MarksDialog(self._parent, now, places).ask():
            return False
        keyed = self._desk.prepare("Setting keys", lambda _: repair.with_marks_used(now, places))
        self._desk.step("Use the marks", keyed, at)
        return True

    def edit(self, at: int, note: Note) -> None:
        if (edited := self._edited(note)) and edited.note != note:
            self._desk.step("Edit card", repair.edited(self._desk.pending, at, *edited), at)

    def add_picture(self, at: int, note: Note) -> None:
        if edited := ask_for_picture(self._parent, note):
            self._desk.step("Add picture", repair.edited(self._desk.pending, at, *edited), at)

    def skip(self, at: int) -> None:
        self._desk.step("Skip", repair.with_skip_toggled(self._desk.pending, at), at)

    def split(self, at: int) -> None:
        now = self._desk.pending
        if not repair.can_split(now, at):
            return
        row = now.rows[at]
        lines = [text for _, text in repair.own_lines(now, at)]
        dialog = SplitDialog(
            self._parent, lines, is_repaired=bool(row.draft.as_read or row.note_id)
        )
        if dialog.ask():
            place = dialog.place
            parted = self._desk.prepare("Splitting", lambda _: repair.split(now, at, *place))
            self._desk.step("Split card", parted, at)

    def merge(self, at: int) -> None:
        now = self._desk.pending
        if repair.can_merge(now, at):
            whole = self._desk.prepare("Merging", lambda _: repair.merged(now, at))
            self._desk.step("Merge cards", whole, at)

    def make_card(self, file: int, lines: Sequence[int]) -> None:
        """Lines in which no question is recognised open in the editor."""
        now, files = self._desk.pending, None
        drafts = run_with_progress(
            self._parent, "Reading", lambda _: repair.questions_in(now, file, lines)
        )
        if not drafts:
            draft = repair.plain_card(now, file, lines)
            if not (edited := self._edited(replace(draft.note, held=None))):
                return
            drafts, files = [replace(draft, note=edited.note)], edited.files
        self._add(*repair.added(now, file, drafts, files))

    def make_blank(self, file: int, line: int, words: range) -> None:
        now = self._desk.pending
        self._add(*repair.added(now, file, [repair.blank_card(now, file, line, words)]))

    def reread(self, file: int, options: ReadOptions) -> None:
        now = self._desk.pending
        question = ("Read it again?", "Your repairs to this file would be lost.", "Read again")
        if not now.files[file].repaired or confirm(self._parent, *question):
            again = self._desk.prepare(
                "Reading", lambda progress: pending.reread(now, file, options, progress)
            )
            self._desk.step("Read again", again, again.first_row(file) or 0)

    def _add(self, grown: Pending, at: int) -> None:
        self._desk.step("Make a card", self._desk.prepare("Adding", lambda _: grown), at)

    def _edited(self, note: Note) -> Edited | None:
        return edit_draft(self._parent, note, self.media, decks.names(self._desk.collection))
