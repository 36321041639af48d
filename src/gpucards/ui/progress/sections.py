"""A titled list of bars or questions, each row of which leads to a drill."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gpucards.domain.report import Section, Share, WeakQuestion
from gpucards.ui.theme import GAP, PAD, TIGHT, Tone, zoomed
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.labels import ElidedLabel, Label, Role, plain_tip
from gpucards.ui.widgets.layout import STRETCH, column, row
from gpucards.ui.widgets.panels import Bar, Panel

Drill = Callable[[str, str], object]  # takes a query and a title

_FIRST_ROWS, _MORE_ROWS = 6, 20


class _Row(QWidget):
    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self._cards = ("", "")
        self.button = Button("Drill", lambda: drill(*self._cards), Weight.QUIET, tone=Tone.GOOD)

    def _aim(self, query: str, title: str, spoken: str) -> None:
        self._cards = (query, title)
        self.button.setAccessibleName(f"Drill {spoken}")


class _ShareRow(_Row):
    def __init__(self, drill: Drill) -> None:
        super().__init__(drill)
        self._name = ElidedLabel()
        self._detail = ElidedLabel(role=Role.SMALL, tone=Tone.MUTED)
        self._bar = Bar("")
        self._value = Label(role=Role.STRONG)
        self._value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for widget in (self._name, self._detail, self._bar):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = row(column(self._name, self._detail, gap=0), self._bar, self._value, self.button)
        layout.setStretch(0, 4)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def fill(self, share: Share) -> None:
        self._name.setText(share.name)
        self._name.setToolTip(plain_tip(f"{share.name}\n{share.detail}"))
        self._detail.setText(share.detail)
        self._bar.setAccessibleName(share.name)
        self._bar.set_fraction((share.percent or 0) / 100, Tone.WARN if share.weak else Tone.GOOD)
        self._value.setText(share.value)
        self._value.setMinimumWidth(zoomed(42))
        self._aim(share.query, share.name, f"{share.name}: {share.value}, {share.detail}")


class _QuestionRow(_Row):
    def __init__(self, drill: Drill) -> None:
        super().__init__(drill)
        tones = (Tone.MUTED, Tone.GOOD, Tone.BAD)
        self._lines = [Label(wrap=True), *(ElidedLabel("", Role.SMALL, tone) for tone in tones)]
        for line in self._lines:
            policy = line.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            line.setSizePolicy(policy)
        layout = row(column(*self._lines, gap=0), self.button)
        layout.setStretch(0, 1)
        layout.setContentsMargins(0, TIGHT, 0, 0)
        self.setLayout(layout)

    def fill(self, weak: WeakQuestion) -> None:
        texts = (weak.question, weak.tally, weak.answer, weak.mistake)
        for line, text in zip(self._lines, texts, strict=True):
            line.setText(text)
            line.setToolTip(plain_tip(text))
            line.setVisible(bool(text))
        self._aim(weak.query, "Missed question", " ".join(texts))


class SectionPanel(Panel):
    """Rows are reused, so that the focus stays where it is when the figures change."""

    grew = Signal()

    def __init__(self, drill: Drill, *actions: QWidget) -> None:
        self.title = ElidedLabel(role=Role.STRONG)
        self.note = Label(role=Role.SMALL, tone=Tone.MUTED, wrap=True)
        self.more = Button("Show more", self._show_more, Weight.QUIET)
        self._list = column()
        heading = row(column(self.title, self.note, gap=0), *actions)
        heading.setStretch(0, 1)
        self._layout = column(heading, self._list, self.more, STRETCH, gap=GAP)
        super().__init__(self._layout, padding=PAD)
        self._drill, self._limit = drill, _FIRST_ROWS
        self._shares: list[_ShareRow] = []
        self._questions: list[_QuestionRow] = []
        self.set_section(Section(""))

    @property
    def buttons(self) -> list[Button]:
        return [*(each.button for each in (*self._shares, *self._questions)), self.more]

    def expect_shares(self) -> None:
        """Builds the first rows while their figures are still being worked out."""
        for _ in range(_FIRST_ROWS):
            self._shares.append(share_row := _ShareRow(self._drill))
            share_row.hide()
            self._list.addWidget(share_row)
            share_row.ensurePolished()

    def set_section(self, section: Section) -> None:
        self.section = section
        self._layout.setEnabled(False)  # or each row that shows would lay out the whole page
        self.setAccessibleName(section.title)
        self.title.setText(section.title)
        self.note.setText(section.note)
        self.note.setVisible(bool(section.note))
        shares, questions = section.shares[: self._limit], section.questions[: self._limit]
        self._shares += [_ShareRow(self._drill) for _ in shares[len(self._shares) :]]
        self._questions += [_QuestionRow(self._drill) for _ in questions[len(self._questions) :]]
        for rows, wanted in ((self._shares, len(shares)), (self._questions, len(questions))):
            for index, each in enumerate(rows):
                if each.parent() is None:
                    self._list.addWidget(each)
                each.setVisible(index < wanted)
        for share_row, share in zip(self._shares, shares, strict=False):
            share_row.fill(share)
        for question_row, question in zip(self._questions, questions, strict=False):
            question_row.fill(question)
        self.more.setVisible(len(section.shares) + len(section.questions) > self._limit)
        self._layout.setEnabled(True)
        self._layout.invalidate()
        self.grew.emit()

    def _show_more(self) -> None:
        had_focus, first_new = self.more.hasFocus(), self._limit
        self._limit += _MORE_ROWS
        self.set_section(self.section)
        if had_focus:
            self.buttons[first_new].setFocus()
