"""Expected recall of a deck's cards, by the FSRS memory model, whichever scheduler it uses."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from statistics import fmean

from msgspec import Struct

from gpucards.domain.errors import NotSaved
from gpucards.domain.progress import Progress, unwatched
from gpucards.domain.recall import Trace
from gpucards.scheduling import fsrs
from gpucards.services.collection import Collection
from gpucards.services.domains import Group, deck_meant, exam_date_of, groups
from gpucards.store import recall, reviews

ENOUGH_SPACED_CARDS = 30  # or half of a smaller deck

_CARDS_PER_BATCH = 2000


class DomainReadiness(Struct, frozen=True):
    name: str
    weight_percent: int | None  # None unless a blueprint names it
    today: float  # the share of its cards expected to be recalled, from 0 to 1
    exam_day: float | None
    unseen: int
    card_ids: tuple[int, ...]  # the least likely to be recalled first


class Readiness(Struct, frozen=True):
    """Recall of these cards, not a chance of passing. Unseen cards count as unknown."""

    cards: int
    unseen: int
    today: float
    exam_date: date | None
    exam_day: float | None  # with no more study; None without an exam ahead
    domains: tuple[DomainReadiness, ...]  # weakest first
    too_little_history: bool


def readiness(
    collection: Collection, deck: str | None, progress: Progress = unwatched
) -> Readiness:
    """Of a deck and those inside it, or of all. The first call on a long log takes a while."""
    today = collection.today()
    name, exam_date = deck_meant(collection, deck), exam_date_of(collection, deck)
    traces = _traces(collection, collection.decks(name), progress)
    domains = [_domain(g, traces, today, exam_date) for g in groups(collection, name) if g.cards]
    domains.sort(key=lambda each: (each.exam_day or each.today, each.name))
    sizes = [len(each.card_ids) for each in domains]
    spaced = sum(trace.spaced for trace in traces.values())

    def overall(shares: list[float]) -> float:
        return fmean(shares, sizes) if domains else 0

    return Readiness(
        cards=sum(sizes),
        unseen=sum(each.unseen for each in domains),
        today=overall([each.today for each in domains]),
        exam_date=exam_date,
        exam_day=overall([each.exam_day or 0 for each in domains]) if exam_date else None,
        domains=tuple(domains),
        too_little_history=spaced < max(1, min(ENOUGH_SPACED_CARDS, sum(sizes) / 2)),
    )


def _domain(
    group: Group, traces: Mapping[int, Trace], today: date, exam_date: date | None
) -> DomainReadiness:
    now = {card.id: fsrs.recall(traces.get(card.id), today) for card in group.cards}
    return DomainReadiness(
        group.name,
        group.weight_percent,
        fmean(now.values()),
        fmean([fsrs.recall(traces.get(i), exam_date) for i in now]) if exam_date else None,
        sum(card_id not in traces for card_id in now),
        tuple(sorted(now, key=now.__getitem__)),
    )


def _traces(
    collection: Collection, deck_ids: Iterable[int], progress: Progress
) -> dict[int, Trace]:
    """Replays only the cards that changed, and keeps each batch, so a cancel wastes little."""
    store = collection.store
    traces, outdated = recall.traces(store, deck_ids)
    waiting = sorted(outdated)
    for start in range(0, len(waiting), _CARDS_PER_BATCH):
        progress(start / len(waiting))
        batch = waiting[start : start + _CARDS_PER_BATCH]
        logs = dict(reviews.by_card(store, batch))
        found = {}
        for card_id, (schedule, reset_at_ms) in recall.schedules(store, batch).items():
            counted = [review for review in logs.get(card_id, ()) if review.at_ms > reset_at_ms]
            if trace := fsrs.trace(counted, schedule):
                found[card_id] = trace
        traces |= found
        if found:
            with suppress(NotSaved), store.housekeeping():
                recall.keep(store, found, outdated)
    return traces
