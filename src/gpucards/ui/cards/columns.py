"""The table's columns, and a card's facts in words."""

from collections.abc import Callable
from datetime import date

from msgspec import Struct

from gpucards.domain.cards import Card
from gpucards.domain.decks import SEPARATOR
from gpucards.domain.query import Sort
from gpucards.domain.wording import short_date, span
from gpucards.services.gist import quick_question
from gpucards.ui.theme import Tone

_LONGEST_CELL = 400


class Column(Struct, frozen=True):
    title: str
    sort: Sort
    width: int  # before zoom; the question takes whatever is left over too
    text: Callable[[Card, date], str]
    numeric: bool = False


def due(card: Card, today: date) -> str:
    day = today if card.repeat_day == today else card.schedule.due
    if card.note.held is not None:
        return "Held"
    if card.suspended:
        return "Suspended"
    if day is None:
        return "New"
    return {0: "Today", 1: "Tomorrow"}.get((day - today).days) or short_date(day, today)


def due_tone(card: Card, today: date) -> Tone:
    if card.note.held is not None:
        return Tone.WARN
    is_due = card.repeat_day == today or (card.schedule.due or date.max) <= today
    return Tone.GOOD if is_due and not card.suspended else Tone.MUTED


def _accuracy(card: Card) -> str:
    return "" if card.accuracy is None else f"{card.accuracy:.0%}"


def interval(card: Card) -> str:
    return span(card.schedule.interval_days) if card.schedule.interval_days else ""


def ease(card: Card) -> str:
    return "" if card.is_new else f"{card.schedule.ease_percent}%"


# A narrow table leaves out the last ones.
COLUMNS = (
    Column("Question", Sort.QUESTION, 240, lambda card, _: quick_question(card)),
    Column("Due", Sort.DUE, 96, due),
    Column("Deck", Sort.DECK, 130, lambda card, _: card.note.deck.rpartition(SEPARATOR)[2]),
    Column("Right", Sort.ACCURACY, 70, lambda card, _: _accuracy(card), numeric=True),
    Column("Lapses", Sort.LAPSES, 80, lambda card, _: f"{card.schedule.lapses or ''}", True),
    Column("Ease", Sort.EASE, 68, lambda card, _: ease(card), numeric=True),
    Column("Interval", Sort.INTERVAL, 92, lambda card, _: interval(card), numeric=True),
    Column("Reviews", Sort.REVIEWS, 88, lambda card, _: f"{card.reviews or ''}", numeric=True),
    Column("Tags", Sort.TAGS, 160, lambda card, _: " ".join(card.note.tags)[:_LONGEST_CELL]),
)
