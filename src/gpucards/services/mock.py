"""Mock exams: drawing one, and the results of those handed in. See `sitting` for one under way."""

import secrets
from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.cards import Card
from gpucards.domain.decks import Blueprint, is_within, lineage
from gpucards.domain.errors import BadInput
from gpucards.domain.exams import Attempt, Question, domain_of, options_hash
from gpucards.domain.recall import Candidate
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.scheduling.mock import draw
from gpucards.scheduling.showing import show
from gpucards.services import answers
from gpucards.services.collection import Collection
from gpucards.services.domains import Group, blueprint_of, groups
from gpucards.services.statistics import next_exam_deck
from gpucards.store import cards, exams, queues, recall

MOST_QUESTIONS = 500
MOST_MINUTES = 999


class Stock(Struct, frozen=True):
    """What a deck has for a mock exam. A note counts once."""

    blueprint: Blueprint  # the usual figures where the deck has none
    with_options: int
    without_options: int
    empty_domains: tuple[str, ...]  # of the blueprint: no card has their tag

    def size(self, written: bool) -> int:
        return self.with_options + written * self.without_options

    def suggested_length(self, written: bool) -> tuple[int, int]:
        """Questions and minutes: the blueprint's or, from a smaller stock, fewer at its pace."""
        full = self.blueprint
        questions = min(full.questions, self.size(written)) or full.questions
        return questions, max(1, round(full.minutes * questions / full.questions))

    @property
    def needs_written(self) -> bool:
        """Whether choice questions alone would leave the exam short."""
        return self.without_options > 0 and self.with_options < self.blueprint.questions


def likeliest_deck(collection: Collection) -> str | None:
    """That of the soonest exam, or else of the last mock exam, or else the largest, where one
    that can fill its blueprint comes first. A deck with nothing to ask comes last.
    """
    decks, sizes = collection.decks_by_name(), _sizes(collection)
    tried = [each.deck for each in reversed(attempts(collection, None))]

    def promise(name: str) -> tuple[bool, int]:
        blueprint = decks[name].blueprint
        return bool(blueprint and sizes[name] >= blueprint.questions), sizes[name]

    meant = (name for name in (next_exam_deck(collection), *tried) if name and sizes[name])
    return next(meant, None) or max(decks, key=promise, default=None)


def _sizes(collection: Collection) -> Counter[str]:
    """The cards that are not held, in each deck and those inside it."""
    sizes: Counter[str] = Counter()
    with collection.store.reading():
        counts = queues.counts(collection.store, collection.today())
        for deck_id, deck in collection.decks().items():
            own = counts[deck_id].cards - counts[deck_id].held
            sizes.update(dict.fromkeys(lineage(deck.name), own))
    return sizes


def stock(collection: Collection, deck: str) -> Stock:
    blueprint = blueprint_of(collection, deck) or Blueprint()
    tallies = recall.tallies(collection.store, collection.decks(deck))
    filled = {domain_of(each.tags.split(), blueprint) for each in tallies}
    return Stock(
        blueprint,
        sum(each.notes for each in tallies if each.has_options),
        sum(each.notes for each in tallies if not each.has_options),
        tuple(each.name for each in blueprint.domains if each.name not in filled),
    )


def start(
    collection: Collection,
    deck: str,
    questions: int,
    minutes: int,
    random: Random,
    written: bool = False,
) -> Attempt:
    """With `written` it also draws cards without options. One exam runs at a time."""
    if not 1 <= questions <= MOST_QUESTIONS or minutes < 1:
        raise BadInput(f"A mock exam has 1 to {MOST_QUESTIONS} questions and at least a minute.")
    store, deck = collection.store, collection.deck(deck).name
    drawn = _drawn(groups(collection, deck, recall.candidates), questions, written, random)
    with store.writing(None):
        if exams.running(store):
            raise BadInput("A mock exam is under way: hand it in or discard it first.")
        asked = list(cards.each(store, drawn))
        if not asked:
            raise BadInput(f"“{deck}” has no questions for a mock exam.")
        attempt = Attempt(
            secrets.token_hex(8),
            deck,
            collection.now_ms(),
            collection.today(),
            minutes,
            (blueprint_of(collection, deck) or Blueprint()).target_percent,
            tuple(posed(card, drawn[card.id], random) for card in asked),
        )
        exams.add_missing(store, [attempt])
    return attempt


def posed(card: Card, domain: str, random: Random) -> Question:
    note = card.note
    return Question(note.uid, card.ordinal, domain, show(note, random).order, options_hash(note))


def running(collection: Collection) -> Attempt | None:
    return exams.running(collection.store)


def discard(collection: Collection) -> None:
    """Forgets the exam under way. Nothing of it has been logged."""
    with collection.store.writing(None):
        if attempt := running(collection):
            exams.delete(collection.store, attempt.uid)


def attempts(collection: Collection, deck: str | None) -> list[Attempt]:
    """Those handed in for a deck and the decks inside it, or for all. Oldest first."""
    name = collection.deck(deck).name if deck else None
    return [a for a in exams.load_all(collection.store) if name is None or is_within(a.deck, name)]


def attempt(collection: Collection, uid: str) -> Attempt | None:
    return exams.get(collection.store, uid)


def cards_of(collection: Collection, questions: Sequence[Question]) -> list[Card | None]:
    """Each question's card as it now is, or None where it has been deleted."""
    ids = exams.card_ids(collection.store, questions)
    found = {(c.note.uid, c.ordinal): c for c in cards.each(collection.store, ids.values())}
    return [found.get((question.note_uid, question.ordinal)) for question in questions]


def missed_ids(collection: Collection, finished: Attempt) -> list[int]:
    missed = [question for question in finished.questions if question.right is False]
    return [card.id for card in cards_of(collection, missed) if card and card.note.held is None]


def mark(collection: Collection, uid: str, position: int, right: bool) -> Attempt:
    """The learner's verdict on a written answer that differs from the card's."""
    with collection.store.writing("Mark answer"):
        finished = attempt(collection, uid)
        if not (finished and finished.finished_at_ms):
            raise BadInput("Answers are marked after the exam is handed in.")
        questions = list(finished.questions)
        if questions[position].right is None:
            questions[position] = marked = replace(questions[position], right=right)
            log(collection, marked, cards_of(collection, [marked])[0])
            finished = replace(finished, questions=tuple(questions))
            exams.update(collection.store, finished)
    return finished


def log(collection: Collection, question: Question, card: Card | None) -> None:
    """A marked answer goes into the review log. A skipped question says nothing of memory."""
    if card and card.note.held is None and question.answered and question.right is not None:
        answers.record(
            collection,
            card.id,
            Grade.GOOD if question.right else Grade.AGAIN,
            chosen=question.chosen,
            duration_ms=question.duration_ms,
            unscheduled=ReviewKind.MOCK,
        )


def _drawn(
    found: Sequence[Group[list[Candidate]]], number: int, written: bool, random: Random
) -> dict[int, str]:
    """The domain of each card id, in the order of asking."""
    usable = {
        g.name: [card for lot in g.lots for card in lot if written or card.has_options]
        for g in found
    }
    weights = {group.name: group.weight_percent or 0 for group in found}
    return {card.id: name for name, card in draw(usable, weights, number, random)}
