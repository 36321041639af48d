"""Cards' progress on its way out to a file, and on its way in."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

from gpucards.domain.cards import Card, CardHistory
from gpucards.domain.notes import Note
from gpucards.domain.progress import Progress, tracked
from gpucards.domain.reviews import Review
from gpucards.scheduling.schedulers import scheduler_for
from gpucards.services.collection import Collection
from gpucards.services.merging import merged
from gpucards.store import cards, reviews

_CARDS_AT_ONCE = 2000


def by_note(
    collection: Collection, card_ids: Sequence[int], progress: Progress
) -> Iterator[tuple[int, Note, tuple[CardHistory, ...]]]:
    """Each note's id, content and cards. The ids of one note's cards must be adjacent."""
    found = _with_histories(collection, card_ids, progress)
    for note_id, group in groupby(found, lambda each: each[0].note_id):
        siblings, histories = zip(*group, strict=True)
        yield note_id, siblings[0].note, histories


def adopt(collection: Collection, by_card: Mapping[int, CardHistory], progress: Progress) -> None:
    """For cards that have none of these reviews yet."""
    if logs := [each.reviews for each in by_card.values() if each.reviews]:
        reviews.reclaim(collection.store, chain.from_iterable(logs))
    changes = ((card_id, each, each.reviews) for card_id, each in by_card.items())
    cards.save(collection.store, tracked(changes, len(by_card), progress))


def news(
    collection: Collection, by_card: Mapping[int, CardHistory], progress: Progress
) -> dict[int, CardHistory]:
    """For cards already here: the state each should take, and the reviews that it lacks."""
    schedulers = {deck.name: scheduler_for(deck) for deck in collection.decks().values()}
    found = {}
    for card, mine in _with_histories(collection, list(by_card), progress):
        if joint := merged(mine, by_card[card.id], schedulers[card.note.deck]):
            found[card.id] = joint
    return found


def _with_histories(
    collection: Collection, card_ids: Sequence[int], progress: Progress
) -> Iterator[tuple[Card, CardHistory]]:
    for start in range(0, len(card_ids), _CARDS_AT_ONCE):
        progress(start / len(card_ids))
        batch = card_ids[start : start + _CARDS_AT_ONCE]
        logs = dict(reviews.by_card(collection.store, batch))
        for card in cards.each(collection.store, batch):
            yield card, _history(card, logs.get(card.id, ()))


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
