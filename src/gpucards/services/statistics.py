"""The figures behind Progress, `gpucards stats` and the report. A deck of None means all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta

from msgspec import Struct

from gpucards.domain import query
from gpucards.domain.cards import Card
from gpucards.domain.decks import lineage
from gpucards.domain.exams import Score
from gpucards.domain.faces import without_html
from gpucards.domain.notes import Markup
from gpucards.domain.queues import DeckCounts
from gpucards.domain.reviews import Review
from gpucards.domain.statistics import Accuracy, Missed, Totals, summed
from gpucards.services.collection import Collection
from gpucards.services.domains import exam_date_of
from gpucards.services.overview import streak, summed_counts
from gpucards.store import cards, queues, reviews, statistics

RECENT_DAYS = 30
MOST_MISSED = 10

_DAYS_TO_EXAM = range(7, 92)  # the forecast runs to an exam this near
_FEW_CARDS = 3000


class Summary(Struct, frozen=True):
    deck: str | None
    today: date
    counts: DeckCounts  # regardless of daily limits
    days: dict[date, Totals]  # each day with a review
    forecast: dict[date, int]  # each day from today, which counts the overdue too
    exam_date: date | None

    @property
    def total(self) -> Totals:
        return summed(self.days.values())

    @property
    def recent(self) -> Totals:
        return summed(self.last_days(RECENT_DAYS).values())

    @property
    def streak_days(self) -> int:
        return streak(self.days, self.today)

    @property
    def longest_streak_days(self) -> int:
        ends = (day for day in self.days if day + timedelta(1) not in self.days)
        return max((streak(self.days, end) for end in ends), default=0)

    def last_days(self, number: int) -> dict[date, Totals]:
        """Up to today, with the days of no study."""
        days = (self.today - timedelta(ago) for ago in reversed(range(number)))
        return {day: self.days.get(day, Totals()) for day in days}


class Weaknesses(Struct, frozen=True):
    """Each with the weakest first."""

    by_deck: tuple[Accuracy, ...]  # a deck counts those inside it
    by_tag: tuple[Accuracy, ...]
    missed: tuple[Missed, ...]


def summary(collection: Collection, deck: str | None) -> Summary:
    store = collection.store
    with store.reading():
        today, decks = collection.today(), collection.decks(deck)
        name = collection.deck(deck).name if deck else None
        exam_date = exam_date_of(collection, name)
        ahead = (exam_date - today).days if exam_date else 0
        last = ahead if ahead in _DAYS_TO_EXAM else RECENT_DAYS
        days = [today + timedelta(step) for step in range(last + 1)]
        due = statistics.due_by_day(store, decks, today, days[-1])
        counts = (each for i, each in queues.counts(store, today).items() if i in decks)
        whole = name is None or statistics.have_every_review(store, decks)
        return Summary(
            name,
            today,
            summed_counts(counts),
            statistics.all_days(store) if whole else statistics.days_of_decks(store, decks),
            {day: due.get(day, 0) for day in days},
            exam_date,
        )


def has_few_cards(collection: Collection, deck: str | None) -> bool:
    """So few that their reviews are summed and ranked in no time."""
    return statistics.has_at_most(collection.store, collection.decks(deck), _FEW_CARDS)


def next_exam_deck(collection: Collection) -> str | None:
    today = collection.today()
    dated = ((deck.exam_date, deck.name) for deck in collection.decks().values() if deck.exam_date)
    return min((each for each in dated if each[0] >= today), default=(today, None))[1]


def weaknesses(collection: Collection, deck: str | None) -> Weaknesses:
    with collection.store.reading():
        return Weaknesses(*accuracies(collection, deck), most_missed(collection, deck))


def accuracies(
    collection: Collection, deck: str | None
) -> tuple[tuple[Accuracy, ...], tuple[Accuracy, ...]]:
    """By deck and by tag."""
    store = collection.store
    with store.reading():
        decks = collection.decks(deck)
        shown = {each.name for each in decks.values()}
        scope = query.in_deck(collection.deck(deck).name) if deck else ""
        by_deck, by_tag = defaultdict(list), defaultdict(list)
        spellings: dict[str, str] = {}  # as in a search, a tag's letter case does not matter
        for deck_id, tags, score in statistics.scores(store, decks):
            for name in shown.intersection(lineage(decks[deck_id].name)):
                by_deck[name].append(score)
            levels = (level for tag in tags.split() for level in lineage(tag) if level)
            for tag in {spellings.setdefault(level.lower(), level) for level in levels}:
                by_tag[tag].append(score)
    return (
        _ranked(by_deck, query.in_deck),
        _ranked(by_tag, lambda tag: f"{scope} {query.with_tag(tag)}".strip()),
    )


def most_missed(
    collection: Collection, deck: str | None, rendered: bool = True
) -> tuple[Missed, ...]:
    """Unless `rendered`, Markdown stays as it was typed, which saves loading its converter."""
    store = collection.store
    with store.reading():
        card_ids = statistics.most_missed(store, collection.decks(deck), MOST_MISSED)
        worst, logs = list(cards.each(store, card_ids)), dict(reviews.by_card(store, card_ids))
    return tuple(_missed(card, logs.get(card.id, ()), rendered) for card in worst)


def _ranked(
    scores: Mapping[str, list[Score]], finding: Callable[[str], str]
) -> tuple[Accuracy, ...]:
    found = (
        Accuracy(name, Score(*map(sum, zip(*parts, strict=True))), finding(name))
        for name, parts in scores.items()
    )
    return tuple(sorted(found, key=lambda each: (each.score.fraction, each.name)))


def _missed(card: Card, log: Iterable[Review], rendered: bool) -> Missed:
    note = card.note

    def plain(text: str) -> str:
        markup = note.markup
        if rendered and markup is Markup.MARKDOWN:
            from gpucards.formats.markup import to_html

            text, markup = to_html(text, markup), Markup.HTML
        return " ".join(without_html(text, markup).split())

    # An edit may have removed an option, or made it the key, since it was picked.
    wrong = set(range(len(note.options))) - set(note.correct or ())
    picked = (index for review in log if not review.grade.passed for index in review.chosen)
    index, picks = next(iter(Counter(i for i in picked if i in wrong).most_common(1)), (0, 0))
    return Missed(
        card.id,
        plain(card.face.front),
        " · ".join(plain(option.text) for option in note.right_options) or plain(card.face.answer),
        card.reviews - card.passes,
        card.reviews,
        plain(note.options[index].text) if picks else "",
        picks,
    )
