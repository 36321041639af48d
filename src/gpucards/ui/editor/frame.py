"""The editor's window. What saving means is up to each kind of editor."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShortcut
from PySide6.QtWidgets import QCheckBox, QWidget

from gpucards.domain.errors import UserError
from gpucards.domain.notes import Note
from gpucards.services import editing, notes
from gpucards.ui.editor import pictures
from gpucards.ui.editor.form import NoteForm
from gpucards.ui.editor.preview import Preview
from gpucards.ui.editor.toolbar import Toolbar
from gpucards.ui.theme import GAP, MARGIN, PAD, Tone
from gpucards.ui.widgets.dialogs import Dialog, confirm
from gpucards.ui.widgets.document import Media
from gpucards.ui.widgets.fields import on_ctrl_enter
from gpucards.ui.widgets.labels import Label
from gpucards.ui.widgets.layout import row, scrolling
from gpucards.ui.widgets.panels import Banner, announce

_PREVIEW_PAUSE_MS = 60
_WIDTH, _HEIGHT = 1020, 700


class Editor(Dialog):
    def __init__(
        self, parent: QWidget, title: str, note: Note, media: Media, decks: Sequence[str], ok: str
    ) -> None:
        super().__init__(parent, title, ok=ok)
        self.form = NoteForm(decks)
        self.form.show_note(note)
        self.toolbar = Toolbar(self.form)
        self.preview = Preview(lambda name: self.form.files.get(name) or media(name))
        self.notice = Banner()
        self.ready = QCheckBox("The answer is right: study this card")
        self.status = Label(wrap=True)
        self._lay_out()

        self._original, self._untouched = note, self.form.note()
        self._answer_changed = False
        self.ready.setVisible(note.held is not None)
        self.notice.set_text(f"Held: {note.held}" if note.held else "")
        self._pause = QTimer(self, singleShot=True, interval=_PREVIEW_PAUSE_MS)
        self._pause.timeout.connect(self._show_preview)
        self.form.changed.connect(self._changed)
        self.form.refused.connect(lambda why: self.say(why, Tone.BAD))
        self.ok.setDefault(False)  # Enter belongs to the text
        self.ok.set_text(ok, "Ctrl+Enter")
        on_ctrl_enter(self, self.accept)
        QShortcut("Ctrl+S", self, self.accept, autoRepeat=False)
        self.setAcceptDrops(True)
        self._show_preview()
        self.form.stem.moveCursor(self.form.stem.textCursor().MoveOperation.End)
        self.form.stem.setFocus()

    @property
    def note(self) -> Note:
        return editing.as_saved(self._original, self.form.note(), self.ready.isChecked())

    @property
    def is_changed(self) -> bool:
        return self.form.note() != self._untouched or self.ready.isChecked()

    def save(self, note: Note) -> bool:
        """Returns whether the editor is done."""
        raise NotImplementedError

    def start_afresh(self, note: Note) -> None:
        self.form.show_note(note)
        self._original, self._untouched = note, self.form.note()
        self.form.stem.setFocus()

    def say(self, text: str, tone: Tone) -> None:
        self.status.setText(text)
        self.status.set_tone(tone)
        announce(self, text)

    def accept(self) -> None:
        try:
            note = notes.checked(self.note)
            if self._may_leave_out() and self.save(note):
                super().accept()
        except UserError as error:
            self.say(str(error), Tone.BAD)

    def reject(self) -> None:
        question = "Discard your changes?", "They have not been saved."
        if not self.is_changed or confirm(self, *question, "Discard", "Keep editing"):
            super().reject()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if pictures.offers_pictures(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.form.take_pictures(event.mimeData())

    def _may_leave_out(self) -> bool:
        lost = self.form.left_out
        question = f"Save without the {lost}?", "This kind of card has no place for that."
        return not lost or confirm(self, *question, "Save", "Keep editing")

    def _lay_out(self) -> None:
        if layout := self.form.layout():
            layout.setContentsMargins(0, 0, GAP, 0)  # clear of the scroll bar
        sides = row(scrolling(self.form), self.preview)
        sides.setStretch(0, 3)
        sides.setStretch(1, 2)
        self.body.addWidget(self.notice)
        self.body.addWidget(self.toolbar)
        self.body.addLayout(sides, 1)
        self.buttons.takeAt(0)
        self.buttons.insertWidget(0, self.status, 1)
        self.buttons.insertWidget(1, self.ready)
        for first, second in pairwise((self.form.tags, self.ready, self.ok, self.cancel)):
            QWidget.setTabOrder(first, second)
        if layout := self.layout():
            layout.setContentsMargins(MARGIN, PAD, MARGIN, PAD)
        self.take_size(_WIDTH, _HEIGHT)

    def _changed(self) -> None:
        note = self.form.note()
        changed = editing.gives_another_answer(self._original, note)
        if note.held is not None and changed != self._answer_changed:
            self.ready.setChecked(changed)
        self._answer_changed = changed
        self.status.clear()
        self._pause.start()

    def _show_preview(self) -> None:
        self.preview.show_note(self.form.note())
