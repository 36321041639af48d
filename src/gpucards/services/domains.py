"""A deck's cards, sorted into the parts that mock exams and readiness report on."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache

from msgspec import Struct

from gpucards.domain.decks import SEPARATOR, Blueprint, Deck, ExamDomain
from gpucards.domain.exams import OTHER, blueprint_for, domain_of, exam_ahead
from gpucards.domain.recall import Candidate
from gpucards.services.collection import Collection
from gpucards.store import recall

_MOST_TAGS = 12


class Group(Struct, frozen=True):
    name: str
    weight_percent: int | None  # None unless a blueprint names it
    cards: tuple[Candidate, ...]


def groups(collection: Collection, deck: str | None) -> list[Group]:
    """By the blueprint; without one by the decks inside, or else by the commonest tags.

    Held and suspended cards are left out. Only a blueprint's domain can be empty.
    """
    name = collection.deck(deck).name if deck else None
    decks = collection.decks(name)
    cards = recall.candidates(collection.store, decks)
    blueprint = blueprint_of(collection, name) if name else None
    domains = blueprint.domains if blueprint else ()
    found: dict[str, list[Candidate]] = {each.name: [] for each in domains}
    part_of = _by_tags(Blueprint(domains)) if domains else _without_blueprint(cards, decks, name)
    for card in cards:
        found.setdefault(part_of(card), []).append(card)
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


def _by_tags(blueprint: Blueprint) -> Callable[[Candidate], str]:
    named = cache(lambda tags: domain_of(tags.split(), blueprint))
    return lambda card: named(card.tags)


def _without_blueprint(
    cards: Sequence[Candidate], decks: Mapping[int, Deck], within: str | None
) -> Callable[[Candidate], str]:
    depth = within.count(SEPARATOR) + 1 if within else 0
    parts = {i: [*deck.name.split(SEPARATOR), OTHER][depth] for i, deck in decks.items()}
    if within is None or len({parts[card.deck_id] for card in cards}) > 1:
        return lambda card: parts[card.deck_id]
    # A tag that every card has tells none apart. The rarer of a card's tags says more about it.
    counts = _tag_counts(Counter(card.tags for card in cards).items())
    telling = [tag for tag, n in counts.most_common() if n < len(cards)][:_MOST_TAGS]
    if not telling:
        return lambda _card: within.rpartition(SEPARATOR)[2]
    return _by_tags(Blueprint(tuple(ExamDomain(tag, tag, 0) for tag in reversed(telling))))
