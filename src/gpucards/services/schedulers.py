"""Choosing a deck's scheduler."""

from collections.abc import Sequence

from msgspec.structs import replace

from gpucards.domain.decks import RETENTION_PERCENTS, Deck, SchedulerName
from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, part, unwatched
from gpucards.scheduling.schedulers import scheduler_for, switched
from gpucards.services.collection import Collection
from gpucards.store import cards, decks, reviews

_CARDS_PER_BATCH = 1000


def choose(
    collection: Collection,
    deck: str,
    scheduler: SchedulerName,
    retention_percent: int = 90,
    progress: Progress = unwatched,
) -> None:
    """For the deck and those inside it. Each card's log is replayed; one undo takes it back."""
    if retention_percent not in RETENTION_PERCENTS:
        low, high = RETENTION_PERCENTS[0], RETENTION_PERCENTS[-1]
        raise BadInput(f"The desired retention is from {low}% to {high}%.")
    store = collection.store
    with store.writing("Change scheduler"):
        inside = collection.decks(deck)
        for done, (deck_id, old) in enumerate(inside.items()):
            new = replace(old, scheduler=scheduler, retention_percent=retention_percent)
            if new != old:
                decks.update(store, deck_id, new)
                stage = part(progress, done / len(inside), (done + 1) / len(inside))
                _replay(collection, cards.ids_in_decks(store, [deck_id]), old, new, stage)


def _replay(
    collection: Collection, card_ids: Sequence[int], old: Deck, new: Deck, progress: Progress
) -> None:
    store, before, after = collection.store, scheduler_for(old), scheduler_for(new)
    for start in range(0, len(card_ids), _CARDS_PER_BATCH):
        progress(start / len(card_ids))
        batch = card_ids[start : start + _CARDS_PER_BATCH]
        logs = dict(reviews.by_card(store, batch))
        changed = []
        for card in cards.each(store, batch):
            log = logs.get(card.id, ())
            schedule = switched(card.schedule, log, card.reset_at_ms, before, after)
            if schedule != card.schedule:
                changed.append((card.id, replace(card, schedule=schedule), ()))
        cards.save(store, changed)
