"""The export dialog: what, of which deck, and where to."""

import os
import re
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import (
    QButtonGroup,
    QFileDialog,
    QGridLayout,
    QRadioButton,
    QWidget,
)

from gpucards.services import decks
from gpucards.services.exporting import export
from gpucards.ui.context import Context
from gpucards.ui.pdf import write_pdf
from gpucards.ui.tasks import run_with_progress
from gpucards.ui.theme import GAP, PAD, Tone
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.fields import Choice, DeckChooser, captioned
from gpucards.ui.widgets.labels import Label
from gpucards.ui.widgets.layout import row

_LAST_FOLDER = "export_folder"
_FORMATS = {
    ".csv": "CSV",
    ".xlsx": "Excel",
    ".pdf": "PDF",
    ".html": "Web page",
    ".md": "Markdown",
    ".apkg": "Anki package",
    ".json": "JSON",
}


class _Kind(Struct, frozen=True):
    name: str
    meaning: str
    file_stem: str
    suffixes: tuple[str, ...]
    per_review: bool = False


_REPORT = _Kind("Report", "Readiness, scores and charts, to send on", "report", (".pdf", ".html"))
_KINDS = (
    _Kind("Progress", "A row per card, with schedule and accuracy", "progress", (".csv", ".xlsx")),
    _Kind("Review log", "A row per answer", "reviews", (".csv", ".xlsx"), per_review=True),
    _REPORT,
    _Kind("Deck", "The cards as text, without your progress", "deck", (".md",)),
    _Kind("For Anki", "Cards and progress, to study on a phone", "cards", (".apkg",)),
    _Kind("Everything", "To keep, or to merge on another computer", "collection", (".json",)),
)


class ExportDialog(Dialog):
    def __init__(
        self, parent: QWidget, context: Context, deck: str | None, report: bool = False
    ) -> None:
        self._context = context
        self.kinds = QButtonGroup()
        self.deck, self.format = DeckChooser(or_all=True), Choice("Format")
        choices = QGridLayout()
        choices.setHorizontalSpacing(PAD)
        choices.setVerticalSpacing(GAP // 2)
        for index, kind in enumerate(_KINDS):
            radio = QRadioButton(kind.name)
            radio.setAccessibleDescription(kind.meaning)
            self.kinds.addButton(radio, index)
            choices.addWidget(radio, index, 0)
            choices.addWidget(Label(kind.meaning, tone=Tone.MUTED), index, 1)
        self.deck.offer(decks.names(context.collection), deck)
        self.format.setMinimumHeight(self.deck.minimumHeight())
        choices.setContentsMargins(0, 0, 0, GAP)
        fields = row()
        fields.addLayout(captioned("Deck", self.deck), 1)
        fields.addLayout(captioned("Format", self.format), 1)
        super().__init__(parent, "Export", choices, fields, ok="Export…")
        self.kinds.idToggled.connect(self._offer_formats)
        first = self.kinds.button(_KINDS.index(_REPORT) if report else 0)
        first.setChecked(True)
        first.setFocus()

    def accept(self) -> None:
        kind, deck = _KINDS[self.kinds.checkedId()], self.deck.chosen
        target = self._ask_where(kind, deck)
        if target is None:
            return
        collection = self._context.collection
        told = run_with_progress(
            self,
            "Exporting",
            lambda progress: export(collection, target, deck, kind.per_review, progress, write_pdf),
        )
        self._context.memory.setValue(_LAST_FOLDER, str(target.parent))
        self._context.notify(told)
        super().accept()

    def _offer_formats(self) -> None:
        self.format.clear()
        for suffix in _KINDS[self.kinds.checkedId()].suffixes:
            self.format.addItem(f"{_FORMATS[suffix]} ({suffix})", suffix)

    def _ask_where(self, kind: _Kind, deck: str | None) -> Path | None:
        suffix = self.format.currentData()
        stem = "-".join([*re.findall(r"\w+", deck or ""), kind.file_stem])
        start = self._usual_folder() / f"{stem}{suffix}"
        chooser = QFileDialog(self, "Export", str(start), f"{_FORMATS[suffix]} (*{suffix})")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(suffix)  # added before it asks about overwriting
        return Path(chooser.selectedFiles()[0]) if chooser.exec() else None

    def _usual_folder(self) -> Path:
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        names = (
            self._context.memory.value(_LAST_FOLDER),
            QStandardPaths.writableLocation(documents),
        )
        folders = (Path(str(name)) for name in names if name)
        return next(filter(os.path.isdir, folders), Path.home())
