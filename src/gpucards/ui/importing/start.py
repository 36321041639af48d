"""The Import screen before anything has been read."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from gpucards.bundled import bundled
from gpucards.ui.importing.dialogs import ask_files, ask_folder
from gpucards.ui.menus import add_item
from gpucards.ui.theme import GAP, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.fields import is_for_the_window, on_ctrl_enter
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, column, row
from gpucards.ui.widgets.panels import Banner, DropZone

_SAMPLES = {
    "A quiz with its answers marked": "accepted-answers.txt",
    "A discussion page with comments": "discussion-page.txt",
    "A note on each option": "notes-per-option.txt",
    "Questions without a key": "no-key.txt",
    "A guide in prose": "prose-guide.txt",
}
_LONGEST_MENDED = 20_000  # characters: the box takes more too slowly
_INVITATION = """Paste anything here, adverts and all, or type:

Which daemon runs on each compute node?
A. slurmctld
B. slurmd
Answer: B"""


class _TextBox(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Text to import")
        self.setPlaceholderText(_INVITATION)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # the window takes them

    def event(self, event: QEvent) -> bool:
        """A paste that would be the whole text is left to the window, which previews it at once."""
        if is_for_the_window(event, self._is_all_selected):
            event.ignore()
            return False
        return super().event(event)

    def _is_all_selected(self) -> bool:
        cursor = self.textCursor()
        selected = cursor.selectionEnd() - cursor.selectionStart()
        return selected == self.document().characterCount() - 1


class Start(QWidget):
    chosen = Signal(list)  # paths
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.failure = Banner("Choose the encoding", tone=Tone.BAD)
        self.encodings = QMenu(self)
        self.failure.button.setMenu(self.encodings)
        self.by_hand = Button("Make cards by hand", weight=Weight.QUIET, tone=Tone.BAD)
        self.failure.line.addWidget(self.by_hand)
        self.text = _TextBox()
        self.find_cards = Button("Find cards", self._give_text, Weight.PRIMARY, key="Ctrl+Enter")
        self.find_cards.setEnabled(False)
        self.text.textChanged.connect(
            lambda: self.find_cards.setEnabled(not self.text.document().isEmpty())
        )
        on_ctrl_enter(self, self.find_cards.click)
        promise = "You see every card beside its source first. No answer is ever guessed."
        heading = column(
            row(Label("Import", Role.TITLE), STRETCH, self.find_cards),
            Label(promise, tone=Tone.MUTED, wrap=True),
            gap=TIGHT,
        )
        layout = column(heading, self.failure, self.text, self._drop_zone(), gap=GAP + TIGHT)
        layout.setStretch(2, 3)
        layout.setStretch(3, 2)
        self.setLayout(layout)

    def take_focus(self) -> None:
        self.text.setFocus()

    def offer_to_mend(self, text: str) -> None:
        """Puts a refused paste in the box, unless the user has typed there."""
        document = self.text.document()
        if len(text) <= _LONGEST_MENDED and (document.isEmpty() or not document.isModified()):
            self.text.setPlainText(text)
            self.text.selectAll()

    def choose_files(self) -> None:
        self._give(ask_files(self))

    def _drop_zone(self) -> DropZone:
        samples, menu = Button("Try a sample"), QMenu(self)
        for name, file in _SAMPLES.items():
            add_item(menu, name, partial(self._give, [bundled("decks") / "samples" / file]))
        samples.setMenu(menu)
        folder = Button("A folder…", lambda: self._give(ask_folder(self)))
        files = Button("Choose files…", self.choose_files)
        return DropZone("Or drop files and folders here", files, folder, samples)

    def _give(self, paths: list[Path]) -> None:
        if paths:
            self.chosen.emit(paths)

    def _give_text(self) -> None:
        self.typed.emit(self.text.toPlainText())
