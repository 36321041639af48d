"""Today's cards, for any set of decks."""

import heapq
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Set
from functools import cache

from gpucards.domain.decks import Deck
from gpucards.domain.queues import SeenCard, Waiting
from gpucards.scheduling.plan import Countdown, new_today, share_today
from gpucards.scheduling.queue import Allowance, Queue, allowances, take
from gpucards.services.collection import Collection
from gpucards.store import plan, queues


class Day:
    """Reads once what today's queues have in common. `trying` replaces the deck of its name."""

    def __init__(self, collection: Collection, trying: Deck | None = None) -> None:
        self._store = collection.store
        self.date = collection.today()
        self.decks = {
            i: trying if trying and trying.name == deck.name else deck
            for i, deck in collection.decks().items()
        }
        seen = queues.seen_on(self._store, self.date)
        scheduled = [card for card in seen if card.scheduled]
        self._notes_today = frozenset(card.note_id for card in scheduled)
        self._returning = [card for card in seen if card.returns]
        settings = collection.settings
        self.new_allowances = allowances(
            self.decks, lambda deck: deck.new_per_day, settings.new_per_day, self.date
        )
        self.review_allowances = allowances(
            self.decks, lambda deck: deck.reviews_per_day, settings.reviews_per_day, self.date
        )
        self._for_new = _by_deck(self.new_allowances)
        self._for_reviews = _by_deck(self.review_allowances)
        self._new_used = _tally(self._for_new, (c for c in scheduled if c.was_new))
        self._reviews_used = _tally(self._for_reviews, (c for c in scheduled if not c.was_new))
        self._looks_used = _tally(self._for_reviews, (c for c in seen if not c.scheduled))
        self._new_left = cache(lambda deck_ids: plan.count_new(self._store, deck_ids))
        self._last_week = cache(
            lambda deck_ids, since: plan.count_last_week(self._store, deck_ids, since, self.date)
        )

    def queue(self, deck_ids: Set[int], only: Container[int] | None = None) -> Queue:
        """Within the daily limits and any exam plan. `only` narrows it to those card ids."""
        notes_today = set(self._notes_today)

        def wanted(cards: Iterable[Waiting]) -> Iterable[Waiting]:
            return cards if only is None else (card for card in cards if card[1] in only)

        def draw(allowance: Allowance, lines: list[Iterator[Waiting]], most: int) -> list[Waiting]:
            countdown = self._countdown(allowance)
            no_time_to_wait = bool(countdown and countdown.in_last_week)
            return take(wanted(heapq.merge(*lines)), most, notes_today, no_time_to_wait)

        due: list[Waiting] = []
        new: list[Waiting] = []
        looks: list[Waiting] = []
        for allowance, inside in _shared_out(deck_ids, self._for_reviews):
            room = allowance.per_day - self._reviews_used[allowance.owner.name]
            lines = [queues.due_cards(self._store, i, self.date) for i in inside]
            drawn = draw(allowance, lines, room)
            due += drawn
            looks += wanted(self._looks(allowance, inside, room - len(drawn)))
        for allowance, inside in _shared_out(deck_ids, self._for_new):
            room = self._new_limit(allowance) - self._new_used[allowance.owner.name]
            new += draw(allowance, [queues.new_cards(self._store, i) for i in inside], room)
        returning = (card for card in self._returning if card.deck_id in deck_ids)
        repeats = wanted((0, card.id, card.note_id) for card in returning)
        return Queue(_ids(due), _ids(new), _ids(repeats), _ids(looks))

    def new_left(self, allowance: Allowance) -> int:
        return self._new_left(allowance.deck_ids)

    def new_this_morning(self, allowance: Allowance) -> int:
        return self.new_left(allowance) + self._new_used[allowance.owner.name]

    def unseen_this_morning(self, allowance: Allowance, countdown: Countdown) -> int:
        """The cards that were still to be reviewed in the last week."""
        if not countdown.in_last_week:
            return plan.count_active(self._store, allowance.deck_ids)
        unseen, _, done = self._last_week(allowance.deck_ids, countdown.week_start)
        return unseen + done

    def _countdown(self, allowance: Allowance) -> Countdown | None:
        """None on the day of the exam too: the plan is over by then."""
        exam = allowance.exam
        return Countdown.to(exam, self.date) if exam and exam.exam_date != self.date else None

    def _new_limit(self, allowance: Allowance) -> int:
        if countdown := self._countdown(allowance):
            return new_today(countdown, self.new_this_morning(allowance), allowance.per_day)
        return allowance.per_day

    def _looks(self, allowance: Allowance, deck_ids: list[int], room: int) -> list[Waiting]:
        """Tops up the due cards to today's share of the last week, then adds the shaky ones."""
        countdown = self._countdown(allowance)
        if not (countdown and countdown.in_last_week and countdown.studies_today):
            return []
        since, last_day = countdown.week_start, countdown.last_day
        unseen, due, done = self._last_week(allowance.deck_ids, since)
        room -= self._looks_used[allowance.owner.name]
        if room <= 0:
            return []
        most = min(room, share_today(countdown, unseen + done) - done - due)
        first = plan.unseen_cards(self._store, deck_ids, since, last_day, most)
        again = plan.shaky_cards(self._store, deck_ids, since, self.date, last_day)
        return (first + again)[:room]


def _by_deck(shared: Iterable[Allowance]) -> dict[int, Allowance]:
    return {deck_id: allowance for allowance in shared for deck_id in allowance.deck_ids}


def _tally(by_deck: Mapping[int, Allowance], cards: Iterable[SeenCard]) -> Counter[str]:
    """By the name of each allowance's owner."""
    return Counter(by_deck[card.deck_id].owner.name for card in cards if card.deck_id in by_deck)


def _shared_out(
    deck_ids: Set[int], by_deck: Mapping[int, Allowance]
) -> list[tuple[Allowance, list[int]]]:
    """Each allowance that these decks draw on, with those of them that do."""
    inside: dict[str, list[int]] = {}
    for deck_id in filter(by_deck.__contains__, deck_ids):
        inside.setdefault(by_deck[deck_id].owner.name, []).append(deck_id)
    return [(by_deck[ids[0]], ids) for ids in inside.values()]


def _ids(cards: Iterable[Waiting]) -> tuple[int, ...]:
    return tuple(card_id for _, card_id, _ in sorted(cards))
