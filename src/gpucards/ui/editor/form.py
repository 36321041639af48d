"""The fields of a note."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from gpucards.domain.errors import BadInput
from gpucards.domain.media import is_picture
from gpucards.domain.notes import Kind, Markup, Note
from gpucards.services.display import with_markup
from gpucards.ui.editor import pictures
from gpucards.ui.editor.fields import TagField, TextField
from gpucards.ui.editor.options import OptionList
from gpucards.ui.theme import GAP, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.fields import Choice, DeckField, captioned
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, clear, column, holding, row, scroll_to

KINDS = {
    Kind.BASIC: "Question and answer",
    Kind.CHOICE: "Multiple choice",
    Kind.CLOZE: "Fill in the blank",
}


class NoteForm(QWidget):
    """Whatever it has no field for passes through unchanged."""

    changed = Signal()
    refused = Signal(str)  # why something pasted or dropped was not taken

    def __init__(self, decks: Sequence[str]) -> None:
        super().__init__()
        self.files: dict[str, bytes] = {}  # pictures that are not stored yet
        self._base = Note(Kind.BASIC, "")
        self._attached: list[str] = []  # media that no text places
        self._switched: tuple[Note, Note] | None = None  # before and after a change of markup

        self.kind = Choice("Kind of card", KINDS.values())
        self.deck = DeckField(decks)
        self.stem = TextField("Question", lines=3)
        self.options = OptionList(self._adopt)
        self.answer = TextField("Answer", lines=2)
        self.reversed = QCheckBox("Also in reverse")
        self.typed = QCheckBox("Type the answer")
        self.explanation = TextField("Explanation", "Shown after the answer. Optional.", lines=2)
        self.tags = TagField()
        self.field = self.stem  # the one that the toolbar acts on
        self._lay_out()

        for field in (self.stem, self.answer, self.explanation):
            self._adopt(field)
        self.kind.currentIndexChanged.connect(self._show_kind)
        for signal in (
            self.kind.currentIndexChanged,
            self.options.changed,
            self.reversed.toggled,
            self.typed.toggled,
        ):
            signal.connect(self.changed)

    @property
    def markup(self) -> Markup:
        return self._base.markup

    @property
    def chosen_kind(self) -> Kind:
        return list(KINDS)[self.kind.currentIndex()]

    @property
    def has_content(self) -> bool:
        """In any field, also one that this kind of card hides."""
        return bool(self._attached or "".join(self._everything().texts).strip())

    @property
    def left_out(self) -> str:
        """Names what is filled in but has no place on this kind of card."""
        kept, typed = self.note(), self._everything()
        parts = {
            "options": typed.options and not kept.options,
            "answer": typed.answer.strip() and not kept.answer,
        }
        return " and ".join(name for name, is_lost in parts.items() if is_lost)

    def note(self) -> Note:
        """Without what was typed for another kind of card."""
        note, base = self._everything(), self._base
        hidden = base if note.kind is base.kind else Note(note.kind, "")
        if note.kind is Kind.CHOICE:
            note = replace(note, typed=hidden.typed)
        else:
            note = replace(note, options=hidden.options, correct=hidden.correct)
        if note.kind is not Kind.BASIC:
            note = replace(note, answer=hidden.answer, reversed=hidden.reversed)
        text = "".join(note.texts)
        known = dict.fromkeys([*base.media, *self.files])
        return replace(note, media=tuple(n for n in known if n in self._attached or n in text))

    def show_note(self, note: Note) -> None:
        text = "".join(note.texts)
        self._base, self._switched, self.files = note, None, {}
        self._attached = [name for name in note.media if name not in text]
        self.kind.setCurrentIndex(list(KINDS).index(note.kind))
        self.deck.show_name(note.deck)
        self.reversed.setChecked(note.reversed)
        self.typed.setChecked(note.typed)
        self.tags.set_tags(note.tags)
        self._show_attached()
        self._show_kind()
        self._show_texts(note)

    def set_markup(self, markup: Markup) -> None:
        """Going straight back restores the text exactly."""
        now = self._everything()
        first = self._switched[0] if self._switched and self._switched[1] == now else now
        self._base = replace(self._base, markup=markup)
        self._show_texts(with_markup(first, markup))
        self._switched = first, self._everything()

    def add_pictures(self, files: dict[str, bytes]) -> None:
        if files and self.markup is Markup.PLAIN and self.field is not self.stem:
            self.refused.emit("In plain text a picture goes with the question. Choose Markdown.")
            return
        self.files |= files
        for name in files:
            if self.markup is not Markup.PLAIN:
                placed = f"![]({name})" if self.markup is Markup.MARKDOWN else f'<img src="{name}">'
                self.field.insertPlainText(placed)
            elif name not in self._attached:
                self._attached.append(name)
        self._show_attached()

    def take_pictures(self, data: QMimeData) -> None:
        try:
            self.add_pictures(pictures.from_data(data))
        except BadInput as error:
            self.refused.emit(str(error))

    def _everything(self) -> Note:
        options, correct = self.options.value()
        return replace(
            self._base,
            kind=self.chosen_kind,
            stem=self.stem.text,
            options=options,
            correct=correct,
            answer=self.answer.text,
            explanation=self.explanation.text,
            reversed=self.reversed.isChecked(),
            typed=self.typed.isChecked(),
            deck=self.deck.currentText(),
            tags=self.tags.tags,
        )

    def _lay_out(self) -> None:
        self._stem_caption = Label("", Role.CAPTION, Tone.MUTED)
        self._attachments = column(gap=0)
        self._options = holding(captioned("Options: tick the right ones", self.options))
        self._answer = holding(captioned("Answer", self.answer))
        self._ways = holding(row(self.reversed, self.typed, STRETCH))
        self.setLayout(
            column(
                row(captioned("Kind", self.kind), captioned("Deck", self.deck)),
                column(self._stem_caption, self.stem, self._attachments, gap=TIGHT),
                self._options,
                self._answer,
                self._ways,
                captioned("Explanation", self.explanation),
                captioned("Tags", self.tags),
                STRETCH,
                gap=GAP + 2,
            )
        )

    def _adopt(self, field: TextField) -> None:
        field.textChanged.connect(self.changed)
        field.focused.connect(self._focused)
        field.pictures_offered.connect(self.take_pictures)

    def _focused(self) -> None:
        if isinstance(field := self.sender(), TextField):
            self.field = field
            if not field.underMouse():
                scroll_to(field)

    def _show_texts(self, note: Note) -> None:
        self.field = self.stem
        self.stem.set_text(note.stem)
        self.answer.set_text(note.answer)
        self.explanation.set_text(note.explanation)
        self.options.set_value(note.options, note.correct)

    def _show_kind(self) -> None:
        kind, self.field = self.chosen_kind, self.stem
        self._stem_caption.setText("Text with blanks" if kind is Kind.CLOZE else "Question")
        self.stem.setPlaceholderText(
            "Write a sentence, select what to hide and choose Blank." if kind is Kind.CLOZE else ""
        )
        self._options.setVisible(kind is Kind.CHOICE)
        self._answer.setVisible(kind is Kind.BASIC)
        self._ways.setVisible(kind is not Kind.CHOICE)
        self.reversed.setVisible(kind is Kind.BASIC)

    def _show_attached(self) -> None:
        clear(self._attachments)
        last: QWidget = self.stem
        for number, name in enumerate(self._attached, start=1):
            text = f"Remove {'picture' if is_picture(name) else 'sound'} {number}"
            remove = Button(text, partial(self._detach, name), Weight.QUIET)
            self._attachments.addWidget(remove)
            QWidget.setTabOrder(last, last := remove)
        self.changed.emit()

    def _detach(self, name: str) -> None:
        self._attached.remove(name)
        self.stem.setFocus()
        self._show_attached()
