"""The day's queue: daily limits, siblings and order."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date

from msgspec import Struct

from gpucards.domain.decks import Deck, lineage
from gpucards.domain.exams import exam_ahead
from gpucards.domain.queues import Waiting


class Queue(Struct, frozen=True):
    """Card ids."""

    due: tuple[int, ...] = ()
    new: tuple[int, ...] = ()
    repeats: tuple[int, ...] = ()  # answered below Good earlier today
    looks: tuple[int, ...] = ()  # not due, but shown once more before an exam

    def in_order(self) -> list[int]:
        """New cards are spread evenly among the reviews."""
        placed = [
            (position / len(cards), rank, card_id)
            for rank, cards in enumerate((self.due + self.looks, self.new))
            for position, card_id in enumerate(cards)
        ]
        return [card_id for *_, card_id in sorted(placed)] + list(self.repeats)


class Allowance(Struct, frozen=True):
    """A daily limit and the decks that share it."""

    owner: Deck
    per_day: int
    deck_ids: tuple[int, ...]
    exam: Deck | None = None  # the deck whose exam they work towards


def allowances(
    decks: Mapping[int, Deck], own_limit: Callable[[Deck], int | None], default: int, today: date
) -> list[Allowance]:
    """A deck draws on the nearest limit at or above it. Top-level decks have the default.

    A deck with an exam ahead has that limit to itself, so that no other deck can upset its plan.
    """
    by_name = {deck.name: deck for deck in decks.values()}
    exams = {name: exam_ahead(name, by_name, today) for name in by_name}
    owners = {name for name, deck in by_name.items() if own_limit(deck) is not None}
    owners |= {exam.name for exam in exams.values() if exam}
    members: dict[str, list[int]] = {}
    for deck_id, deck in decks.items():
        names = lineage(deck.name)
        owner = next((name for name in reversed(names) if name in owners), names[0])
        members.setdefault(owner, []).append(deck_id)

    def per_day(name: str) -> int:
        limits = (own_limit(by_name[level]) for level in reversed(lineage(name)))
        return next((limit for limit in limits if limit is not None), default)

    return [
        Allowance(by_name[name], per_day(name), tuple(deck_ids), exams[name])
        for name, deck_ids in members.items()
    ]


def take(
    waiting: Iterable[Waiting], most: int, notes_today: set[int], siblings: bool = False
) -> list[Waiting]:
    """The first cards whose note has no other card today. Adds their notes to `notes_today`.

    With `siblings` it passes over none.
    """
    taken: list[Waiting] = []
    for card in waiting if most > 0 else ():
        _, _, note_id = card
        if siblings or note_id not in notes_today:
            notes_today.add(note_id)
            taken.append(card)
            if len(taken) == most:
                break
    return taken
