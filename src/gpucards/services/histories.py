"""Cards' progress on its way out to a file, and on its way in."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

from gpucards.domain.cards import Card, CardHistory
from gpucards.domain.notes import Note
from gpucards.domain.progress import Progress, part, tracked
from gpucards.domain.reviews import Review
from gpucards.scheduling.schedulers import scheduler_for
from gpucards.services.collection import Collection
from gpucards.services.merging import merged
from gpucards.store import cards, reviews


def by_note(
    collection: Collection, card_ids: Sequence[int], progress: Progress
) -> Iterator[tuple[int, Note, tuple[CardHistory, ...]]]:
    """Each note's id, content and cards. The ids of one note's cards must be adjacent."""
    store, total = collection.store, len(card_ids)
    logs = dict(tracked(reviews.by_card(store, card_ids), total, part(progress, 0, 0.6)))
    found = tracked(cards.each(store, card_ids), total, part(progress, 0.6, 1))
    for note_id, group in groupby(found, lambda card: card.note_id):
        siblings = list(group)
        histories = tuple(_history(card, logs.get(card.id, ())) for card in siblings)
        yield note_id, siblings[0].note, histories


def adopt(collection: Collection, by_card: Mapping[int, CardHistory], progress: Progress) -> None:
    """For cards that have none of these reviews yet."""
    logs = {card_id: each.reviews for card_id, each in by_card.items() if each.reviews}
    if logs:
        reviews.reclaim(collection.store, chain.from_iterable(logs.values()))
    cards.save(
        collection.store,
        tracked(by_card.items(), len(by_card), part(progress, 0.7, 1)),
        tracked(logs.items(), len(logs), part(progress, 0, 0.7)),
    )


def news(
    collection: Collection, by_card: Mapping[int, CardHistory], progress: Progress
) -> dict[int, CardHistory]:
    """For cards already here: the state each should take, and the reviews that it lacks."""
    logs = dict(reviews.by_card(collection.store, by_card))
    schedulers = {deck.name: scheduler_for(deck) for deck in collection.decks().values()}
    found = {}
    for card in tracked(cards.each(collection.store, by_card), len(by_card), progress):
        mine = _history(card, logs.get(card.id, ()))
        if joint := merged(mine, by_card[card.id], schedulers[card.note.deck]):
            found[card.id] = joint
    return found


def _history(card: Card, log: tuple[Review, ...]) -> CardHistory:
    return CardHistory(
        card.ordinal,
        card.schedule,
        card.suspended,
        card.flagged,
        card.repeat_day,
        card.reset_at_ms,
        log,
        card.marked_at_ms,
    )
