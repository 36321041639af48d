"""The left of the preview: one file's text or summary, and how the file is read."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from gpucards.services.pending import File
from gpucards.services.reading import lacks_first_number
from gpucards.ui.importing import phrases
from gpucards.ui.importing.desk import Desk
from gpucards.ui.importing.dialogs import ColumnsDialog, ask_key_file, fill_encodings
from gpucards.ui.importing.source_view import SourceView
from gpucards.ui.menus import add_item
from gpucards.ui.theme import GAP, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.fields import Choice
from gpucards.ui.widgets.labels import ElidedLabel, Label, Role, literal
from gpucards.ui.widgets.layout import STRETCH, column, row, scrolling
from gpucards.ui.widgets.panels import Panel


class SourcePane(Panel):
    file_chosen = Signal(int)
    reread = Signal(object)  # with these ReadOptions

    def __init__(self, desk: Desk) -> None:
        self._desk, self.at = desk, 0
        self._summarised: File | None = None
        self._key_lines: Sequence[int] = ()
        self.heading = ElidedLabel("Your text", Role.CAPTION, Tone.MUTED)
        self.files = Choice("File")
        self.columns = Button("Columns…", self._map_columns, Weight.QUIET)
        self.options = Button("Read with", weight=Weight.QUIET)
        self.options.setToolTip("R")
        self.view = SourceView()
        self.summary_title = Label(role=Role.HEADING, wrap=True)
        self.summary_text = Label(tone=Tone.MUTED, wrap=True)
        summary = column(self.summary_title, self.summary_text, STRETCH, margin=TIGHT)
        self._summary = scrolling(summary)
        self.hint = ElidedLabel("Grey: left out", Role.SMALL, Tone.MUTED)
        self.make = Button("Make a card", weight=Weight.QUIET, key="C", tone=Tone.GOOD)
        self.key = Button("Go to the key", self._show_key, Weight.QUIET, key="G")
        top = row(self.heading, self.files, self.columns, self.options, gap=TIGHT)
        foot = row(self.hint, self.key, self.make, gap=TIGHT)
        foot.addStrut(self.make.sizeHint().height())
        for line in (top, foot):
            line.setContentsMargins(TIGHT, 0, 0, 0)
            line.setStretch(0, 1)
        top.setStretch(1, 1)
        super().__init__(column(top, self.view, self._summary, foot, gap=TIGHT), padding=GAP)

        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.options.setMenu(self._menu)
        self.files.activated.connect(self.file_chosen)
        self.view.selected.connect(self._offer_card)

    @property
    def _file(self) -> File:
        return self._desk.pending.files[self.at]

    def show_file(self, at: int) -> None:
        pending, self.at = self._desk.pending, at
        names = [file.reading.name + " (not read)" * bool(file.failure) for file in pending.files]
        if names != [self.files.itemText(each) for each in range(self.files.count())]:
            self.files.clear()
            self.files.addItems(names)
        self.files.setCurrentIndex(at)
        self.files.setVisible(len(names) > 1)
        self.heading.setVisible(len(names) == 1)
        file = self._file
        lines = file.reading.shown
        heading = "Rows" if file.reading.columns else "Your text"
        self.heading.setText(heading if lines else "Your file")
        self.view.show_lines(lines, pending.owners[at])
        for widget in (self.view, self.hint):
            widget.setVisible(bool(lines))
        self._summary.setVisible(not lines)
        self.columns.setVisible(bool(file.reading.columns))
        self.options.setVisible(bool(lines or file.failure))
        if not lines and self._summarised is not file:
            self._summarised = file
            title, text = phrases.summary(file)
            self.summary_title.setText(title)
            self.summary_text.setText(text)
        self._offer_card()

    def mark(self, own: Sequence[int], keys: Sequence[int], tone: Tone) -> None:
        self._key_lines = keys
        self.view.mark(own, keys, tone)
        self._offer_card()

    def _show_key(self) -> None:
        self.view.bring_into_view(self._key_lines)

    def _offer_card(self) -> None:
        offered = bool(self.view.selected_lines)
        self.make.set_text("Make a blank" if self.view.selected_words else "Make a card", "C")
        self.make.setVisible(offered)
        self.key.setVisible(bool(self._key_lines and self._file.reading.shown) and not offered)

    def _fill_menu(self) -> None:
        self._menu.clear()
        options = self._file.options
        add_item(self._menu, "A &key file…", self._add_key)
        if options.key:
            without = replace(options, key=None)
            text = f"Without {literal(options.key.name)}"
            add_item(self._menu, text, lambda: self.reread.emit(without))
        if options.first_number is not None or lacks_first_number(self._file.reading):
            for first in (0, 1):
                reread = partial(self.reread.emit, replace(options, first_number=first))
                item = add_item(self._menu, f"Keys that count from &{first}", reread)
                item.setCheckable(True)
                item.setChecked(first == options.first_number)
        if isinstance(self._file.origin, Path):
            fill_encodings(
                self._menu.addMenu("Another &encoding"),
                options.encoding,
                lambda name: self.reread.emit(replace(options, encoding=name)),
            )

    def _add_key(self) -> None:
        origin = self._file.origin
        if key := ask_key_file(self, origin if isinstance(origin, Path) else None):
            self.reread.emit(replace(self._file.options, key=key))

    def _map_columns(self) -> None:
        dialog = ColumnsDialog(self, self._file.reading.columns)
        if dialog.ask():
            self.reread.emit(replace(self._file.options, column_roles=dialog.roles))
