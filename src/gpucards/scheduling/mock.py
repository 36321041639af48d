"""Which cards a mock exam asks."""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from math import inf
from random import Random

from gpucards.domain.recall import Candidate


def draw(
    cards: Mapping[str, Sequence[Candidate]],
    weights: Mapping[str, int],
    number: int,
    random: Random,
) -> list[tuple[str, Candidate]]:
    """Shuffled pairs of domain and card: by the weights, and the least recently seen first.

    A note gives one question at most. Where a domain runs short the others make up for it, and
    cards of a domain without weight come only when all of those are spent.
    """
    lines = {name: _in_turn(members, number, random) for name, members in cards.items()}
    seats = apportion(number, weights, {name: len(line) for name, line in lines.items()})
    drawn = [(name, card) for name, line in lines.items() for _, card in line[: seats[name]]]
    spare = sorted((turn, name) for name, line in lines.items() for turn in line[seats[name] :])
    drawn += [(name, card) for (_, card), name in spare[: number - len(drawn)]]
    random.shuffle(drawn)
    return drawn


def apportion(number: int, weights: Mapping[str, int], most: Mapping[str, int]) -> dict[str, int]:
    """Sainte-Laguë's method, which favours neither large domains nor small ones."""
    seats = dict.fromkeys(most, 0)
    for _ in range(number):
        open_to = [name for name in most if weights.get(name) and seats[name] < most[name]]
        if open_to:
            seats[max(open_to, key=lambda name: weights[name] / (2 * seats[name] + 1))] += 1
    return seats


def _in_turn(
    cards: Sequence[Candidate], most: int, random: Random
) -> list[tuple[float, Candidate]]:
    """The first few, each with its place in a line that all domains share."""
    places = {card.note_id: (inf, card) for card in cards}
    for card in cards:
        if (place := card.seen + random.random()) < places[card.note_id][0]:
            places[card.note_id] = place, card
    return nsmallest(most, places.values())
