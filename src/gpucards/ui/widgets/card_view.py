"""One card, asked or revealed. It knows nothing of schedules or sessions."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gpucards.domain import cloze
from gpucards.domain.faces import face
from gpucards.domain.media import is_picture
from gpucards.domain.notes import Kind, Markup, Note
from gpucards.scheduling.showing import cites_letters
from gpucards.ui.keys import digit, is_bare, vertical_step
from gpucards.ui.theme import GAP, TIGHT, Size, Tone
from gpucards.ui.widgets.document import Media, marked, no_media
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import column, scroll_to
from gpucards.ui.widgets.option_row import OptionRow, Verdict
from gpucards.ui.widgets.rich_text import RichText

# A question of more characters than these is set smaller, so that its options stay in sight.
_LONG_STEM, _VERY_LONG_STEM = 200, 600


class CardView(QWidget):
    """Keep one and show card after card in it. It does not scroll: see `layout.scrolling`.

    `ask` shows the question, `reveal` the answer, and `preview` both at once. While the focus is
    inside, digits (0 is the tenth), or arrows and Space, choose; every other key goes on to the
    parent. Options are always named by their indexes in the note, whatever order they show in.
    `compact` suits a side panel or a list of cards.
    """

    chosen_changed = Signal()  # by the user

    def __init__(self, media: Media = no_media, *, compact: bool = False) -> None:
        super().__init__()
        self._media, self._compact = media, compact
        self._note, self._ordinal = Note(Kind.BASIC, ""), 0
        self._order: Sequence[int] = ()
        self._several = False
        self._rows: list[OptionRow] = []
        self.revealed = False

        size = Size.READING if compact else Size.QUESTION
        self.caption = Label(role=Role.CAPTION, tone=Tone.MUTED, wrap=True)
        self.stem = RichText("Question", media, size, bold=compact)
        self.answer = RichText("Answer", media, size)
        self.explanation = RichText("Explanation", media, Size.BODY if compact else Size.READING)
        self._answer_heading, self._why_heading = _heading("Answer"), _heading("Why")
        self._options = column(gap=6 if compact else GAP - 2)
        self._options.setContentsMargins(0, TIGHT if compact else GAP, 0, 0)
        self.under_stem = column()  # for a screen's own widgets, such as a field to type in
        parts = (self._answer_heading, self.answer, self._why_heading, self.explanation)
        layout = column(self.caption, self.stem, self._options, self.under_stem, *parts, gap=6)
        layout.addStretch()
        self.setLayout(layout)
        self.setFocusProxy(self.stem)
        self.ask(self._note)

    @property
    def rows(self) -> list[OptionRow]:
        """As shown, from the top."""
        return self._rows[: len(self._order)]

    @property
    def chosen(self) -> tuple[int, ...]:
        pairs = zip(self._order, self.rows, strict=True)
        return tuple(sorted(index for index, option in pairs if option.isChecked()))

    def ask(
        self,
        note: Note,
        ordinal: int = 0,
        *,
        order: Sequence[int] | None = None,
        chosen: Iterable[int] = (),
        several: bool | None = None,
    ) -> None:
        """`order` defaults to the note's own, and `several` to whether its key has several."""
        self._note, self._ordinal, self.revealed = note, ordinal, False
        self._order = range(len(note.options)) if order is None else order
        self._several = len(note.correct or ()) > 1 if several is None else several
        self._show_stem()
        self._show_options(cites_letters(note), set(chosen))
        self._show_back("", "")
        self.set_caption(self._instruction())

    def reveal(self, *, judged: bool = True, explained: bool = True) -> None:
        """Show the key, notes and explanation and, if `judged`, how the choice fared."""
        note, key = self._note, self._note.correct or ()
        self.revealed = True
        self._show_stem()
        for index, option in zip(self._order, self.rows, strict=True):
            option.reveal(_verdict(index in key, option.isChecked(), judged))
        back = "" if note.kind is Kind.CLOZE else face(note, self._ordinal).answer
        self._show_back(back, note.explanation if explained else "")
        if judged and key:
            self.set_caption(*_judgement(set(self.chosen), set(key)))

    def preview(self, note: Note, ordinal: int = 0, *, explained: bool = True) -> None:
        self.ask(note, ordinal)
        self.reveal(judged=False, explained=explained)
        self.set_caption("")

    def set_caption(self, text: str, tone: Tone = Tone.MUTED) -> None:
        """The line above the question. `ask` and `reveal` set it; call this after them."""
        self.caption.setText(text)
        self.caption.set_tone(tone)
        self.caption.setVisible(bool(text))

    def choose(self, position: int) -> None:
        """As a click on the row at that position does."""
        if self.revealed or position >= len(self.rows):
            return
        for at, option in enumerate(self.rows):
            if at == position:
                option.setChecked(not (self._several and option.isChecked()))
            elif not self._several:
                option.setChecked(False)
        self.chosen_changed.emit()

    def choose_digit(self, number: int) -> None:
        self.choose((number - 1) % 10)

    def allow_several(self, several: bool) -> None:
        """Going back to one drops a choice of several."""
        self._several = several
        if not several and len(self.chosen) > 1:
            for option in self.rows:
                option.setChecked(False)
            self.chosen_changed.emit()

    def choose_focused(self) -> None:
        if (position := self._focused()) is not None:
            self.choose(position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self._focused()
        number = digit(event)
        if self.revealed or not self.rows or not is_bare(event):
            event.ignore()
        elif number is not None:
            if not event.isAutoRepeat():
                self.choose_digit(number)
        elif step := vertical_step(event):
            self._focus_row(min(step, 0) if focused is None else focused + step)
        elif event.key() == Qt.Key.Key_Space and focused is not None:
            if not event.isAutoRepeat():
                self.choose(focused)
        else:
            event.ignore()

    def _focused(self) -> int | None:
        return next((at for at, option in enumerate(self.rows) if option.hasFocus()), None)

    def _focus_row(self, position: int) -> None:
        option = self.rows[position % len(self.rows)]
        option.setFocus(Qt.FocusReason.TabFocusReason)
        scroll_to(option)

    def _instruction(self) -> str:
        if self._note.kind is Kind.CLOZE:
            return "Fill in the blank"
        if not self._note.options:
            return "Type the answer" if self._note.typed else "Recall the answer"
        return "Choose all that apply" if self._several else "Choose one"

    def _show_stem(self) -> None:
        note = self._note
        if note.kind is Kind.CLOZE:
            fill = cloze.revealed if self.revealed else cloze.question
            text = fill(note.stem, self._ordinal + 1, marked)
        else:
            text = face(note, self._ordinal).front
        placed = "" if note.markup is Markup.PLAIN else "".join(note.texts)
        attached = [name for name in note.media if not (is_picture(name) and name in placed)]
        self.stem.set_size(Size.READING if self._compact else _stem_size(note.stem))
        self.stem.set_text(text, note.markup, attached)

    def _show_options(self, lettered: bool, chosen: set[int]) -> None:
        while len(self._rows) < len(self._order):
            self._add_row()
        for position, option in enumerate(self._rows):
            if position < len(self._order):
                index = self._order[position]
                letter = ascii_uppercase[index % 26] if lettered else ""
                option.ask(self._note.options[index], self._note.markup, letter, index in chosen)
            option.setVisible(position < len(self._order))

    def _add_row(self) -> None:
        position = len(self._rows)
        option = OptionRow(position + 1, self._media, padding=6 if self._compact else 11)
        option.clicked.connect(self._clicked)
        self._options.addWidget(option)
        QWidget.setTabOrder(self._rows[-1] if self._rows else self.stem, option)
        self._rows.append(option)

    def _clicked(self) -> None:
        self.choose(next(at for at, option in enumerate(self._rows) if option is self.sender()))

    def _show_back(self, answer: str, explanation: str) -> None:
        for heading, view, text in (
            (self._answer_heading, self.answer, answer),
            (self._why_heading, self.explanation, explanation),
        ):
            view.set_text(text, self._note.markup)
            heading.setVisible(bool(text))
            view.setVisible(bool(text))


def _stem_size(stem: str) -> Size:
    if len(stem) > _VERY_LONG_STEM:
        return Size.READING
    return Size.LONG_QUESTION if len(stem) > _LONG_STEM else Size.QUESTION


def _heading(text: str) -> Label:
    label = Label(text, Role.CAPTION, Tone.MUTED)
    label.setContentsMargins(0, GAP + TIGHT, 0, 0)
    return label


def _verdict(right: bool, chosen: bool, judged: bool) -> Verdict:
    if not judged:
        return Verdict.KEY if right else Verdict.OTHER
    if chosen:
        return Verdict.RIGHT if right else Verdict.WRONG
    return Verdict.MISSED if right else Verdict.OTHER


def _judgement(chosen: set[int], key: set[int]) -> tuple[str, Tone]:
    if chosen == key:
        return "Right", Tone.GOOD
    if not chosen:
        return "Not answered", Tone.BAD
    return ("Only partly right" if chosen & key else "Wrong"), Tone.BAD
