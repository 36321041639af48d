"""Buttons that write markup into the field in use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFileDialog, QWidget

from gpucards.domain import cloze
from gpucards.domain.notes import Kind, Markup
from gpucards.ui.editor import pictures
from gpucards.ui.editor.form import KINDS, NoteForm
from gpucards.ui.theme import Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.fields import Choice
from gpucards.ui.widgets.labels import ElidedLabel, Role
from gpucards.ui.widgets.layout import STRETCH, row

_MARKUPS = {Markup.MARKDOWN: "Markdown", Markup.PLAIN: "Plain text", Markup.HTML: "HTML"}

# What goes before and after the selection, in Markdown and in HTML.
Marks = tuple[tuple[str, str], tuple[str, str]]
_BOLD = ("**", "**"), ("<b>", "</b>")
_ITALIC = ("*", "*"), ("<i>", "</i>")
_CODE = ("`", "`"), ("<code>", "</code>")
_CODE_BLOCK = ("```\n", "\n```\n"), ("<pre>", "</pre>")
_FORMULA = (r"\(", r"\)"), (r"\(", r"\)")
_TABLE = (
    ("\n\n| ", " | Heading |\n|---|---|\n| Cell | Cell |\n"),
    ("<table><tr><th>", "</th><th>Heading</th></tr>\n<tr><td>Cell</td><td>Cell</td></tr></table>"),
)


class Toolbar(QWidget):
    def __init__(self, form: NoteForm) -> None:
        super().__init__()
        self._form = form
        self._marking = [
            self._button("Bold", "Ctrl+B", partial(self._mark, _BOLD)),
            self._button("Italic", "Ctrl+I", partial(self._mark, _ITALIC)),
            self._button("Code", "Ctrl+D", self._mark_code),
            self._button("Table", "Ctrl+Shift+T", partial(self._mark, _TABLE, "Heading")),
            self._button("Formula", "Ctrl+M", partial(self._mark, _FORMULA, "x^2")),
        ]
        picture = self._button("Picture…", "Ctrl+P", self._choose_pictures)
        blank = self._button("Blank", "Ctrl+Shift+C", self._blank)
        # HTML is for notes that came as HTML.
        self._markups = [
            each for each in _MARKUPS if each is not Markup.HTML or each is form.markup
        ]
        self.markup = Choice("Markup", (_MARKUPS[each] for each in self._markups))
        self.markup.setCurrentIndex(self._markups.index(form.markup))
        self.markup.setToolTip("Plain text shows exactly as typed. Markdown can be formatted.")
        self.markup.currentIndexChanged.connect(self._switch)
        self._why_not = ElidedLabel("To format it, choose Markdown", Role.SMALL, Tone.MUTED)
        tools = (*self._marking, picture, blank)
        self.setLayout(row(*tools, STRETCH, row(self._why_not, self.markup), gap=0))
        self._show_markup()

    def _button(self, text: str, key: str, run: Callable[[], object]) -> Button:
        button = Button(text, run, Weight.QUIET)
        button.setToolTip(key)
        button.setAccessibleDescription(f"Key: {key}")
        QShortcut(key, button, button.click)
        return button

    def _switch(self, position: int) -> None:
        self._form.set_markup(self._markups[position])
        self._show_markup()

    def _show_markup(self) -> None:
        is_plain = self._form.markup is Markup.PLAIN
        for button in self._marking:
            button.setEnabled(not is_plain)
        self._why_not.setVisible(is_plain)

    def _mark(self, marks: Marks, sample: str = "") -> None:
        self._form.field.surround(*marks[self._form.markup is Markup.HTML], sample)

    def _mark_code(self) -> None:
        """Whole lines, or an empty one, become a block."""
        field = self._form.field
        cursor = field.textCursor()
        on_empty_line = not cursor.block().text() and field.document().blockCount() > 1
        if "\n" not in field.selected.strip() and not on_empty_line:
            self._mark(_CODE)
            return
        opening, closing = _CODE_BLOCK[self._form.markup is Markup.HTML]
        cursor.setPosition(cursor.selectionStart())
        field.surround(opening if cursor.atBlockStart() else f"\n{opening}", closing)

    def _blank(self) -> None:
        form = self._form
        form.kind.setCurrentIndex(list(KINDS).index(Kind.CLOZE))
        number = max(cloze.numbers(form.stem.text), default=0) + 1
        form.stem.surround(f"{{{{c{number}::", "}}")

    def _choose_pictures(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Add pictures", "", pictures.FILE_FILTER)
        self._form.add_pictures(pictures.from_files(map(Path, names)))
