"""A note whose key or answer the user gives, in the preview and in the queue of held cards."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gpucards.domain.faces import ordinals
from gpucards.domain.notes import Kind, Note, Option
from gpucards.domain.wording import count
from gpucards.services.collection import Collection
from gpucards.services.settling import Query, query_of, settled
from gpucards.ui.held.evidence import Evidence
from gpucards.ui.keys import digit, is_bare, is_enter
from gpucards.ui.theme import GAP, Size, Tone, zoomed
from gpucards.ui.widgets.card_view import CardView
from gpucards.ui.widgets.dialogs import confirm
from gpucards.ui.widgets.document import Media
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import column
from gpucards.ui.widgets.rich_text import RichText
from gpucards.ui.widgets.several_box import SeveralBox


class _AnswerField(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Answer")
        self.setPlaceholderText("Type the answer. Shift+Enter starts a new line.")
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setFixedHeight(zoomed(76))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)


class Settler(QWidget):
    """Its owner offers it each key press through `take_key`, and binds Enter to `result`."""

    changed = Signal()

    def __init__(self, collection: Collection, media: Media, *, compact: bool) -> None:
        super().__init__()
        self.note, self.query, self.asking = Note(Kind.BASIC, ""), Query(), False
        self.view = CardView(media, compact=compact)
        self.view.chosen_changed.connect(self.changed)
        self.answer = _AnswerField()
        self.answer.textChanged.connect(self.changed)
        self.several = SeveralBox(self.view)
        self.hint = Label(role=Role.SMALL, tone=Tone.MUTED, wrap=True)
        self._why_heading = Label("Why", Role.CAPTION, Tone.MUTED)
        self._why_heading.setContentsMargins(0, GAP, 0, 0)
        self.why = RichText("Explanation", media, Size.BODY)
        self.evidence = Evidence(collection, limit=1 if compact else 3)
        self.changed.connect(self._advise)
        self.under_answer = column(gap=6)  # for the owner's buttons, above any long text
        asked = (self.view, self.answer, self.several, self.hint, self.under_answer)
        self.setLayout(column(*asked, self._why_heading, self.why, self.evidence, gap=6))

    @property
    def is_answered(self) -> bool:
        if self.view.rows:
            return bool(self.view.chosen)
        return self.note.kind is Kind.CLOZE or bool(self._answer().strip())

    @property
    def is_touched(self) -> bool:
        """The user has given an answer, and has not accepted it yet."""
        typed = self.answer.document().isModified()
        return self.asking and self.is_answered and (typed or self.view.chosen != self.query.chosen)

    @property
    def action(self) -> str:
        """Names the button that takes the `result`."""
        if self.query.lacks_picture:
            return "Use without it"
        return {Kind.CHOICE: "Use this key", Kind.BASIC: "Use this answer"}.get(
            self.note.kind, "Use as it is"
        )

    def show_note(self, note: Note, asking: bool) -> None:
        self.note, self.asking = note, asking
        self.query = query = query_of(note) if asking else Query()
        self.several.setChecked(query.several)
        types = asking and note.kind is Kind.BASIC and not query.answers
        if not asking or note.kind is Kind.CLOZE:
            self.view.preview(note, ordinals(note)[0], explained=False)
        else:
            self._ask()
        self.answer.setPlainText(note.answer if types else "")
        self.answer.setVisible(types)
        self.several.setVisible(asking and bool(note.options) and query.wanted is None)
        why = note.explanation if self.view.revealed else "\n\n".join(_reasons(note))
        self.why.set_text(why, note.markup)
        for widget in (self._why_heading, self.why):
            widget.setVisible(bool(why))
        self.evidence.look_up(note if asking else replace(note, held=None))
        self.changed.emit()

    def take_key(self, event: QKeyEvent) -> bool:
        if not self.asking or not self.view.rows or not is_bare(event) or event.isAutoRepeat():
            return False
        if (number := digit(event)) is None:
            return self.several.take_key(event)
        self.view.choose_digit(number)
        return True

    def result(self) -> Note | None:
        """None while it is unanswered, if the user thinks better of an odd key, or if another
        note took its place while they were asked.
        """
        note, wanted, chosen = self.note, self.query.wanted, self.view.chosen
        if not self.is_answered:
            self.view.choose_focused()
            if self.answer.isVisible():
                self.answer.setFocus()
            return None
        if wanted not in (None, len(chosen)) and not confirm(
            self,
            f"The question asks for {count(wanted or 0, 'answer')}",
            f"You have chosen {len(chosen)}.",
            "Use it anyway",
            "Choose again",
        ):
            return None
        return settled(note, chosen, self._answer()) if note == self.note else None

    def _advise(self) -> None:
        wanted, sentences = self.query.wanted or 1, []
        if doubted := " and ".join(str(index + 1) for index in self.query.doubted):
            sentences.append(f"The key in doubt is {doubted}.")
        if wanted > 1:
            chosen = len(self.view.chosen)
            sentences.append(f"{chosen} of {wanted} chosen. Choose an option again to drop it.")
        self.hint.setText(" ".join(sentences))
        self.hint.setVisible(bool(sentences))

    def _answer(self) -> str:
        if self.query.answers:
            return "".join(self.query.answers[index] for index in self.view.chosen)
        return self.answer.toPlainText().strip() if self.note.kind is Kind.BASIC else ""

    def _ask(self) -> None:
        note, query = self.note, self.query
        if query.answers:
            note = replace(note, options=tuple(map(Option, query.answers)))
        self.view.ask(note, chosen=query.chosen, several=query.several)
        self.view.set_caption("")


def _reasons(note: Note) -> list[str]:
    noted = [f"{at}: {option.note}" for at, option in enumerate(note.options, 1) if option.note]
    return [note.explanation, *noted] if note.explanation else noted
