"""A deck's cards, sorted into the parts that mock exams and readiness report on."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Generic, TypeVar

from msgspec import Struct

from gpucards.domain.decks import SEPARATOR, Blueprint, ExamDomain
from gpucards.domain.exams import OTHER, blueprint_for, domain_of, exam_ahead
from gpucards.domain.recall import Lot
from gpucards.services.collection import Collection
from gpucards.store import recall
from gpucards.store.database import Store

T = TypeVar("T")

_MOST_TAGS = 12
_LEAST_SHARE_TAGGED = 0.2  # below it, nearly all cards would be "Other"


class Group(Struct, Generic[T], frozen=True):
    name: str
    weight_percent: int | None  # None unless a blueprint names it
    lots: tuple[T, ...]


def groups(
    collection: Collection,
    deck: str | None,
    read: Callable[[Store, Iterable[int], bool], list[Lot[T]]],
) -> list[Group[T]]:
    """By the blueprint; without one by the decks inside, or else by the commonest tags.

    `read` is told whether tags matter, as they are slow to fetch. Only a blueprint's domain can
    be empty.
    """
    name = collection.deck(deck).name if deck else None
    store, decks = collection.store, collection.decks(name)
    blueprint = blueprint_of(collection, name) if name else None
    domains = blueprint.domains if blueprint else ()
    depth = name.count(SEPARATOR) + 1 if name else 0
    parts = {i: [*each.name.split(SEPARATOR), OTHER][depth] for i, each in decks.items()}
    if name and (domains or len({parts[i] for i in recall.in_use(store, decks)}) <= 1):
        lots = read(store, decks, True)
        tagged = Blueprint(domains or _telling_tags(lots))
        whole = name.rpartition(SEPARATOR)[2]
        names = [domain_of(lot.tags.split(), tagged) if tagged.domains else whole for lot in lots]
    else:
        lots = read(store, decks, False)
        names = [parts[lot.deck_id] for lot in lots]
    found: dict[str, list[T]] = {each.name: [] for each in domains}
    for part, lot in zip(names, lots, strict=True):
        found.setdefault(part, []).append(lot.cards)
    weights = {each.name: each.weight_percent for each in domains}
    return [Group(part, weights.get(part), tuple(members)) for part, members in found.items()]


def blueprint_of(collection: Collection, deck: str) -> Blueprint | None:
    return blueprint_for(collection.deck(deck).name, collection.decks_by_name())


def deck_meant(collection: Collection, deck: str | None) -> str | None:
    """Where one deck holds all the others, "all decks" means that one, with its exam."""
    if deck:
        return collection.deck(deck).name
    top = [name for name in collection.decks_by_name() if SEPARATOR not in name]
    return top[0] if len(top) == 1 else None


def exam_date_of(collection: Collection, deck: str | None) -> date | None:
    name = deck_meant(collection, deck)
    exam = exam_ahead(name, collection.decks_by_name(), collection.today()) if name else None
    return exam.exam_date if exam else None


def tags_in(collection: Collection, deck: str) -> Counter[str]:
    """How many cards have each tag."""
    tallies = recall.tallies(collection.store, collection.decks(deck))
    return _tag_counts((each.tags, each.cards) for each in tallies)


def _tag_counts(cards_by_tags: Iterable[tuple[str, int]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for tags, number in cards_by_tags:
        counts.update(dict.fromkeys(tags.split(), number))
    return counts


def _telling_tags(lots: Sequence[Lot[T]]) -> tuple[ExamDomain, ...]:
    """A tag that every card has tells none apart. The rarer of a card's tags says more about it."""
    counts, cards = _tag_counts((lot.tags, lot.size) for lot in lots), sum(lot.size for lot in lots)
    telling = [tag for tag, n in counts.most_common() if n < cards][:_MOST_TAGS]
    covered = sum(lot.size for lot in lots if not set(telling).isdisjoint(lot.tags.split()))
    if covered < cards * _LEAST_SHARE_TAGGED:
        return ()
    return tuple(ExamDomain(tag, tag, 0) for tag in reversed(telling))
