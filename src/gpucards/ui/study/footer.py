"""The bar under a card: one action before the answer shows, the grades after."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent

from gpucards.domain.reviews import Grade
from gpucards.domain.wording import span
from gpucards.scheduling.showing import Offer
from gpucards.services.study import Outcome
from gpucards.ui.phrases import grade_name
from gpucards.ui.theme import GAP, Tone, look, zoomed
from gpucards.ui.widgets.buttons import TWO_LINE_HEIGHT, Button, Weight
from gpucards.ui.widgets.labels import ElidedLabel
from gpucards.ui.widgets.layout import card_wide, row
from gpucards.ui.widgets.panels import FooterBar


class _OnceButton(Button):
    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """The first click brought this button under the pointer; the second must not grade."""


class Footer(FooterBar):
    graded = Signal(int)

    def __init__(self) -> None:
        self.hint = ElidedLabel(tone=Tone.MUTED)
        self.give_up = _OnceButton("I don’t know", weight=Weight.QUIET, key="D")
        self.wrong_key = _OnceButton("The key is wrong…", weight=Weight.QUIET, key="K")
        self.advance = _OnceButton("", weight=Weight.PRIMARY)
        self.grades = {grade: _OnceButton("", partial(self._grade, grade)) for grade in Grade}
        buttons = (self.give_up, self.wrong_key, self.advance, *self.grades.values())
        line = row(self.hint, *buttons, gap=GAP - 2)
        line.setStretch(0, 1)
        super().__init__(card_wide(line))
        self._fit()
        look().changed.connect(self._fit)

    def ask(self, hint: str, action: str, may_give_up: bool) -> None:
        self.hint.setText(hint)
        for button in (self.wrong_key, *self.grades.values()):
            button.hide()
        self.give_up.setVisible(may_give_up)
        self.advance.set_text(action, "Enter")
        self.advance.setVisible(bool(action))

    def offer(self, offer: Offer, outcomes: Mapping[Grade, Outcome], is_choice: bool) -> None:
        self.give_up.hide()
        self.wrong_key.setVisible(is_choice)
        alone = len(offer.grades) == 1
        self.hint.setText(_fate(outcomes[offer.suggested]) if alone else "")
        self.advance.set_text("Next", "Enter")
        self.advance.setVisible(alone)
        for grade, button in self.grades.items():
            name = grade_name(grade, is_choice)
            suggested = grade is offer.suggested
            button.set_text(
                name, "Enter" if suggested else str(grade.value), _when(outcomes[grade])
            )
            button.set_weight(Weight.PRIMARY if suggested else Weight.SECONDARY)
            button.setVisible(grade in offer.grades and not alone)

    def _fit(self) -> None:
        self.hint.setMinimumHeight(zoomed(TWO_LINE_HEIGHT))  # as high before the answer as after it

    def _grade(self, grade: Grade) -> None:
        self.graded.emit(grade)


def _when(outcome: Outcome) -> str:
    if outcome.returns_today:
        return "later today"
    return span(outcome.interval_days) if outcome.interval_days else "done"


def _fate(outcome: Outcome) -> str:
    return "This card comes back later today." if outcome.returns_today else ""
