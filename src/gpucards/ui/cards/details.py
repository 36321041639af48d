"""The current card beside the table: as it shows, where it came from, and its history."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gpucards.domain.cards import Card
from gpucards.domain.decks import SEPARATOR
from gpucards.domain.faces import without_html
from gpucards.domain.notes import Note
from gpucards.domain.reviews import Review, ReviewKind
from gpucards.domain.wording import count, short_date, span
from gpucards.services import browse
from gpucards.ui.cards.columns import due, ease, interval
from gpucards.ui.context import Context
from gpucards.ui.phrases import file_and_line, grade_name
from gpucards.ui.theme import GAP, PAD, TIGHT, Tone
from gpucards.ui.widgets.buttons import paint_focus
from gpucards.ui.widgets.card_view import CardView
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, column, scrolling
from gpucards.ui.widgets.panels import Banner

_UNSCHEDULED = {
    ReviewKind.REPEAT: "repeat",
    ReviewKind.PRACTICE: "practice",
    ReviewKind.MOCK: "mock exam",
}
_OPTION_CHARACTERS = 40
_REVIEWS_SHOWN = 100

Pair = tuple[str, str]


class Details(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._card: Card | None = None
        self.notice = Banner("Edit", self._edit)
        self.view = CardView(context.collection.media, compact=True)
        self.facts, self.history = _Pairs(), _Pairs()
        page = column(
            self.notice,
            self.view,
            column(Label("About", Role.CAPTION), self.facts, gap=TIGHT),
            column(Label("History", Role.CAPTION), self.history, gap=TIGHT),
            STRETCH,
            gap=GAP + TIGHT,
            margin=PAD - 2,
        )
        self.area = scrolling(page)
        self.area.setAccessibleName("The current card")
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(self.area))
        self.area.installEventFilter(self)

    def show_card(self, card: Card | None, today: date) -> None:
        if card and not (self._card and self._card.id == card.id):
            self.area.verticalScrollBar().setValue(0)
        self._card = card
        self.area.setVisible(card is not None)
        if card is None:
            return
        self.notice.set_text(_notice(card))
        self.notice.button.set_text("Edit" if card.note.held is not None else "Rewrite")
        self.view.preview(card.note, card.ordinal)
        self.facts.show_pairs(_facts(card, today))
        reviews = browse.history(self._context.collection, card.id)
        self.history.show_pairs(_history(card.note, reviews, today))

    def eventFilter(self, _area: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.update()
        return False

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.area.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_focus(painter, QRectF(self.rect()))

    def _edit(self) -> None:
        if self._card:
            self._context.go.edit_note(self._card.note_id)


class _Pairs(QGridLayout):
    """Lines of a muted name and its value. Their labels serve card after card."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[tuple[Label, Label]] = []
        self.setHorizontalSpacing(GAP)
        self.setVerticalSpacing(TIGHT)
        self.setColumnStretch(1, 1)

    def show_pairs(self, pairs: Sequence[Pair]) -> None:
        while len(self._lines) < len(pairs):
            name, value = Label("", Role.SMALL, Tone.MUTED), Label("", Role.SMALL, wrap=True)
            value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            value.setMinimumWidth(1)
            self.addWidget(name, len(self._lines), 0, Qt.AlignmentFlag.AlignTop)
            self.addWidget(value, len(self._lines), 1)
            self._lines.append((name, value))
        for at, labels in enumerate(self._lines):
            for label, text in zip(labels, pairs[at] if at < len(pairs) else ("", ""), strict=True):
                label.setText(text)
                label.setVisible(bool(text))


def _notice(card: Card) -> str:
    if card.note.held is not None:
        return f"Held: {card.note.held}"
    return f"A leech: forgotten {card.schedule.lapses} times." if card.is_leech else ""


def _facts(card: Card, today: date) -> list[Pair]:
    note, source = card.note, card.note.source
    facts = {
        "Due": due(card, today) + ", flagged" * card.flagged,
        "Interval": interval(card),
        "Ease": ease(card),
        "Right": f"{card.passes:,} of {count(card.reviews, 'time')}" if card.reviews else "",
        "Deck": note.deck.replace(SEPARATOR, " › "),
        "Tags": ", ".join(note.tags),
        "File": file_and_line(source),
        "Key from": "prose" if note.generated else source.key_origin,
        "Source": source.title or source.url,
    }
    return [(name, value) for name, value in facts.items() if value]


def _history(note: Note, reviews: Sequence[Review], today: date) -> list[Pair]:
    latest = reversed(reviews[-_REVIEWS_SHOWN:])
    lines = [(short_date(review.day, today), _review(note, review)) for review in latest]
    if len(reviews) > len(lines):
        lines.append(("Earlier", count(len(reviews) - len(lines), "more answer")))
    return lines or [("", "Not studied yet.")]


def _review(note: Note, review: Review) -> str:
    parts = [
        grade_name(review.grade, bool(note.options)),
        _UNSCHEDULED.get(review.kind) or f"next in {span(review.interval_days)}",
    ]
    # An edit may since have removed the option.
    chosen = [note.options[at].text for at in review.chosen if at < len(note.options)]
    picks = ", ".join(_start(without_html(text, note.markup)) for text in chosen)
    return " · ".join(parts) + (f"\nChose {picks}" if picks and not review.grade.passed else "")


def _start(text: str) -> str:
    words = " ".join(text.split())
    return f"“{words[:_OPTION_CHARACTERS]}{'…' if len(words) > _OPTION_CHARACTERS else ''}”"
