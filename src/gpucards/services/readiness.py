"""Expected recall of a deck's cards, by the FSRS memory model, whichever scheduler it uses."""

from contextlib import suppress
from datetime import date
from functools import partial
from heapq import nsmallest
from itertools import chain
from math import fsum
from operator import mul

from msgspec import Struct

from gpucards.domain.errors import NotSaved
from gpucards.domain.progress import Progress, unwatched
from gpucards.domain.recall import DRILL_CARDS, Trace, Traces
from gpucards.scheduling import memory
from gpucards.services.collection import Collection
from gpucards.services.domains import Group, deck_meant, exam_date_of, groups
from gpucards.store import recall

ENOUGH_SPACED_CARDS = 30  # or half of a smaller deck

_CARDS_PER_BATCH = 2000


class DomainReadiness(Struct, frozen=True):
    name: str
    weight_percent: int | None  # None unless a blueprint names it
    today: float  # the share of its cards expected to be recalled, from 0 to 1
    exam_day: float | None
    cards: int
    unseen: int
    weakest_ids: tuple[int, ...]  # enough for a drill, the least likely to be recalled first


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
    found = groups(collection, name, partial(recall.traces, today=today))
    _replay(collection, [lot for group in found for lot in group.lots], today, progress)
    domains = [_domain(group, today, exam_date) for group in found if group.lots]
    domains.sort(key=lambda each: (each.exam_day or each.today, each.name))
    sizes = [each.cards for each in domains]
    spaced = sum(sum(lot.spaced) for group in found for lot in group.lots)

    def overall(shares: list[float]) -> float:
        return fsum(map(mul, shares, sizes)) / sum(sizes) if domains else 0

    return Readiness(
        cards=sum(sizes),
        unseen=sum(each.unseen for each in domains),
        today=overall([each.today for each in domains]),
        exam_date=exam_date,
        exam_day=overall([each.exam_day or 0 for each in domains]) if exam_date else None,
        domains=tuple(domains),
        too_little_history=spaced < max(1, min(ENOUGH_SPACED_CARDS, sum(sizes) / 2)),
    )


def _domain(group: Group[Traces], today: date, exam_date: date | None) -> DomainReadiness:
    def recalls(on: date) -> list[float]:
        found: list[float] = []
        for lot in group.lots:
            found += memory.recalls(lot.stabilities_days, lot.days, on.toordinal())
        return found

    now, card_ids = recalls(today), list(chain.from_iterable(lot.card_ids for lot in group.lots))
    weakest = nsmallest(DRILL_CARDS, range(len(now)), key=now.__getitem__)
    return DomainReadiness(
        group.name,
        group.weight_percent,
        fsum(now) / len(now),
        fsum(recalls(exam_date)) / len(now) if exam_date else None,
        len(now),
        now.count(0),
        tuple(card_ids[at] for at in weakest),
    )


def _replay(collection: Collection, lots: list[Traces], today: date, progress: Progress) -> None:
    """Fills in the outdated traces, and keeps each batch, so that a cancel wastes little."""
    store = collection.store
    places = {
        lot.card_ids[at]: (lot, at)
        for lot in lots
        if recall.OUTDATED in lot.stabilities_days
        for at, stability in enumerate(lot.stabilities_days)
        if stability == recall.OUTDATED
    }
    waiting = sorted(places)
    for start in range(0, len(waiting), _CARDS_PER_BATCH):
        progress(start / len(waiting))
        batch = waiting[start : start + _CARDS_PER_BATCH]
        logs = list(recall.logs(store, batch, today))
        traces = {log.card_id: memory.trace(log.days, log.grades, log.schedule) for log in logs}
        for card_id in batch:
            lot, at = places[card_id]
            trace = traces.get(card_id, Trace())  # it may have been deleted meanwhile
            lot.stabilities_days[at], lot.days[at], lot.spaced[at] = trace
        with suppress(NotSaved), store.housekeeping():
            recall.keep(store, zip(logs, traces.values(), strict=True))
