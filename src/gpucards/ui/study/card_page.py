"""A card in a session, with all that stands around it. It shows an attempt and decides nothing."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gpucards.domain.cards import Card
from gpucards.domain.identity import folded
from gpucards.domain.notes import Markup, Source
from gpucards.domain.reviews import Grade
from gpucards.scheduling.showing import expected_typing
from gpucards.services.card_attempt import CardAttempt
from gpucards.services.study import Outcome
from gpucards.ui.phrases import file_and_line
from gpucards.ui.study.footer import Footer
from gpucards.ui.study.typing_field import TypingField, difference
from gpucards.ui.theme import GAP, MARGIN, PAD, Size, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.card_view import CardView
from gpucards.ui.widgets.document import Media
from gpucards.ui.widgets.labels import ElidedLabel, Role
from gpucards.ui.widgets.layout import (
    STRETCH,
    card_wide,
    column,
    holding,
    row,
    scroll_to,
    scrolling,
)
from gpucards.ui.widgets.panels import Banner, announce
from gpucards.ui.widgets.rich_text import RichText, open_link


class CardPage(QWidget):
    def __init__(self, media: Media) -> None:
        super().__init__()
        self._url = ""
        self.view = CardView(media)
        self.field = TypingField()
        self.difference = RichText("What you typed", size=Size.HEADING)
        self.view.under_stem.addWidget(self.field)
        self.view.under_stem.addWidget(self.difference)
        self.leech = Banner("Rewrite", key="E")
        self.source = ElidedLabel(role=Role.SMALL, tone=Tone.MUTED)
        self.link = Button("Open the page", lambda: open_link(self._url), Weight.QUIET)
        self._after = holding(row(self.source, self.link, STRETCH))
        page = card_wide(column(self.view, self.leech, self._after, STRETCH, gap=PAD))
        page.setContentsMargins(MARGIN, PAD, MARGIN, GAP)
        self.scroller = scrolling(page)
        self.footer = Footer()
        self.setLayout(column(self.scroller, self.footer, gap=0))

    def ask(self, attempt: CardAttempt) -> None:
        self._show_question(attempt)
        self.field.reset()
        self.field.setVisible(attempt.is_typed)
        for part in (self.difference, self.leech, self._after):
            part.hide()
        self.footer.ask(*_prompt(attempt), may_give_up=attempt.is_choice)
        self.scroller.verticalScrollBar().setValue(0)
        self._focus(self.field if attempt.is_typed else self.view.stem)
        announce(self, self.view.stem.toPlainText())

    def reveal(self, attempt: CardAttempt, outcomes: Mapping[Grade, Outcome]) -> None:
        card = attempt.card
        self._show_question(attempt)
        self.view.reveal()
        self._show_typing(attempt)
        self._show_source(card.note.source)
        self.leech.set_text(_leech_advice(card))
        self._after.show()
        self.footer.offer(attempt.offer, outcomes, attempt.is_choice)
        said = self._verdict_or_answer(attempt)
        self._focus(said)
        self.field.hide()
        scroll_to(next((row for row in self.view.rows if row.is_key), said))

    def _focus(self, widget: QWidget) -> None:
        self.setFocusProxy(widget)
        if self.isVisible():
            widget.setFocus(Qt.FocusReason.OtherFocusReason)

    def _show_question(self, attempt: CardAttempt) -> None:
        card = attempt.card
        self.view.ask(card.note, card.ordinal, order=attempt.showing.order, chosen=attempt.chosen)

    def _show_typing(self, attempt: CardAttempt) -> None:
        right = attempt.right if attempt.is_typed else None
        if right is not None:
            self.view.set_caption(*(("Right", Tone.GOOD) if right else ("Not the same", Tone.BAD)))
        if right is False:
            shown = difference(folded(attempt.typed), expected_typing(attempt.card))
            self.difference.set_text(shown, Markup.HTML)
        self.difference.setVisible(right is False)

    def _show_source(self, source: Source) -> None:
        name = source.title or source.url or file_and_line(source)
        self.source.setText(f"Source: {name}" if name else "")
        self._url = source.url
        self.link.setVisible(bool(source.url))

    def _verdict_or_answer(self, attempt: CardAttempt) -> QWidget:
        if attempt.right is None and not self.view.answer.isHidden():
            return self.view.answer
        keys = [row.shown_text for row in self.view.rows if row.is_key]
        answer = "; ".join(keys) or expected_typing(attempt.card)
        self.view.caption.setAccessibleDescription(f"The answer is: {answer}")
        return self.view.caption


def _prompt(attempt: CardAttempt) -> tuple[str, str]:
    """The footer's hint and action."""
    if attempt.takes_several:
        return "Press each number.", "Check"
    if attempt.is_choice:
        return "Press a number to answer.", ""
    return "", "Check" if attempt.is_typed else "Show answer"


def _leech_advice(card: Card) -> str:
    if not card.is_leech:
        return ""
    return f"You have forgotten this card {card.schedule.lapses} times. Shorter words often help."
