"""The figures on Today."""

from collections.abc import Container, Iterable
from datetime import date, timedelta
from math import ceil

from msgspec import Struct

from gpucards.domain.decks import SEPARATOR, Deck, lineage
from gpucards.domain.queues import DeckCounts
from gpucards.services.collection import Collection
from gpucards.services.plan import Plan, plans
from gpucards.services.queue import Day
from gpucards.store import queues

_ASSUMED_MS_PER_CARD = 25_000
_PACE_DAYS = 14
_PACE_NEEDS_CARDS = 10


class Workload(Struct, frozen=True):
    counts: DeckCounts  # regardless of limits
    due: int  # this and the rest: what a session would show now
    new: int
    repeats: int
    looks: int = 0  # not due, but shown once more before an exam

    @property
    def cards(self) -> int:
        return self.due + self.new + self.repeats + self.looks

    @property
    def backlog(self) -> int:
        """Due cards that today's session leaves for later."""
        return max(0, self.counts.due - self.due)


class Overview(Struct, frozen=True):
    today: date
    total: Workload
    decks: tuple[tuple[Deck, Workload], ...]  # in tree order; each counts the decks inside it
    minutes: int  # at the learner's recent pace
    streak_days: int
    reviews_by_day: dict[date, int]
    next_due: tuple[date, int] | None
    plans: tuple[Plan, ...] = ()  # the soonest exam first


def overview(collection: Collection) -> Overview:
    store = collection.store
    with store.reading():
        counts = queues.counts(store, collection.today())
        day = Day(collection)
        inside: dict[str, set[int]] = {}
        for deck_id, deck in day.decks.items():
            for name in lineage(deck.name):
                inside.setdefault(name, set()).add(deck_id)

        def workload(deck_ids: set[int]) -> Workload:
            queue = day.queue(deck_ids)
            own = summed_counts(counts[deck_id] for deck_id in deck_ids)
            return Workload(
                own, len(queue.due), len(queue.new), len(queue.repeats), len(queue.looks)
            )

        rows = tuple((deck, workload(inside[deck.name])) for deck in day.decks.values())
        top = [load for deck, load in rows if SEPARATOR not in deck.name]
        total = Workload(
            summed_counts(counts.values()),
            due=sum(load.due for load in top),
            new=sum(load.new for load in top),
            repeats=sum(load.repeats for load in top),
            looks=sum(load.looks for load in top),
        )
        spent_ms, cards = queues.recent_pace(store, _PACE_DAYS)
        ms_per_card = spent_ms / cards if cards >= _PACE_NEEDS_CARDS else _ASSUMED_MS_PER_CARD
        by_day = queues.reviews_by_day(store)
        return Overview(
            day.date,
            total,
            rows,
            ceil(total.cards * ms_per_card / 60_000),
            streak(by_day, day.date),
            by_day,
            queues.next_due(store, list(day.decks), day.date),
            tuple(plans(day)),
        )


def streak(days_studied: Container[date], today: date) -> int:
    """Today does not break it until it is over."""
    last = today if today in days_studied else today - timedelta(days=1)
    length = 0
    while last - timedelta(days=length) in days_studied:
        length += 1
    return length


def summed_counts(counts: Iterable[DeckCounts]) -> DeckCounts:
    return DeckCounts(*map(sum, zip(*counts, strict=True)))
