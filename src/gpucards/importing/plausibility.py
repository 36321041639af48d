"""Refuses a collection's JSON where an edit by hand has left values that cannot be true."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from msgspec.structs import replace

from gpucards.domain.cards import MAX_INTERVAL_DAYS, MIN_EASE_PERCENT, CardHistory
from gpucards.domain.decks import RETENTION_PERCENTS, Blueprint, Deck, clean_name
from gpucards.domain.errors import BadInput
from gpucards.domain.exams import Attempt
from gpucards.domain.reviews import Review
from gpucards.formats.collection_json import Entry, WholeCollection

_MOST = 10**9  # of any count or duration
_LATEST_MS = 10**13  # in the year 2286
_FIRST_DAY, _LAST_DAY = date(1700, 1, 1), date(2500, 1, 1)
_OPTION_INDEXES = frozenset(range(10_000))


def checked(whole: WholeCollection) -> WholeCollection:
    """With each card's reviews in order, and each of them once."""
    if part := next(_implausible_parts(whole), None):
        raise BadInput(f"The JSON has an impossible value in {part}. Nothing was changed.")
    return replace(whole, notes=tuple(map(_with_logs_in_order, whole.notes)))


def _implausible_parts(whole: WholeCollection) -> Iterator[str]:
    settings = whole.settings
    if not _are_counts(settings.new_per_day, settings.reviews_per_day):
        yield "the daily limits"
    if not 0 <= settings.day_start_hour < 24:
        yield "day_start_hour"
    yield from (f"the deck “{deck.name}”" for deck in whole.decks if not _is_deck(deck))
    for number, entry in enumerate(whole.notes, start=1):
        if not _is_note(entry):
            yield f"note {number}"
        if not all(name in whole.media for name in entry.note.media):
            yield f"the media of note {number}"
        if not all(map(_is_schedule, entry.cards)):
            yield f"the schedule of note {number}"
        if not all(_is_log(card.reviews) for card in entry.cards):
            yield f"the reviews of note {number}"
    if not _is_log(whole.reviews_of_deleted_cards):
        yield "the reviews of deleted cards"
    if not all(map(_is_exam, whole.exams)):
        yield "a mock exam"


def _is_deck(deck: Deck) -> bool:
    exam = deck.blueprint or Blueprint()
    percents = (exam.target_percent, *(domain.weight_percent for domain in exam.domains))
    return (
        deck.name == clean_name(deck.name)
        and deck.retention_percent in RETENTION_PERCENTS
        and _are_counts(deck.new_per_day, deck.reviews_per_day, exam.questions, exam.minutes)
        and all(0 <= percent <= 100 for percent in percents)
    )


def _is_note(entry: Entry) -> bool:
    note = entry.note
    return (
        note.deck == clean_name(note.deck)
        and all(0 <= index < len(note.options) for index in note.correct or ())
        and all(first < second for first, second in pairwise(note.correct or ()))
        and 0 <= entry.changed_at_ms < _LATEST_MS
        and 0 <= (note.source.line or 0) < 2**63
    )


def _is_schedule(card: CardHistory) -> bool:
    schedule, memory = card.schedule, card.schedule.memory
    days = (schedule.due, schedule.answered, card.repeat_day)
    return (
        all(_FIRST_DAY <= day <= _LAST_DAY for day in days if day)
        and 0 <= schedule.interval_days <= MAX_INTERVAL_DAYS
        and MIN_EASE_PERCENT <= schedule.ease_percent < _MOST
        and _are_counts(schedule.repetitions, schedule.lapses)
        and 0 <= card.reset_at_ms < _LATEST_MS
        and 0 <= card.marked_at_ms < _LATEST_MS
        and (not memory or (0 < memory.stability_days < _MOST and 1 <= memory.difficulty <= 10))
    )


def _is_log(reviews: Sequence[Review]) -> bool:
    return all(
        0 <= review.at_ms < _LATEST_MS
        and _FIRST_DAY <= review.day <= _LAST_DAY
        and 0 <= review.duration_ms < _LATEST_MS
        and 0 <= review.interval_days < _MOST
        and 0 <= review.ease_percent < _MOST
        and (not review.chosen or _OPTION_INDEXES.issuperset(review.chosen))
        for review in reviews
    )


def _is_exam(attempt: Attempt) -> bool:
    return (
        attempt.finished_at_ms is not None
        and all(0 <= ms < _LATEST_MS for ms in (attempt.started_at_ms, attempt.finished_at_ms))
        and _FIRST_DAY <= attempt.day <= _LAST_DAY
        and 0 <= attempt.position < len(attempt.questions)
        and _are_counts(attempt.minutes, attempt.target_percent, attempt.duration_ms)
    )


def _are_counts(*numbers: int | None) -> bool:
    return all(0 <= number < _MOST for number in numbers if number)


def _with_logs_in_order(entry: Entry) -> Entry:
    if all(a.at_ms < b.at_ms for card in entry.cards for a, b in pairwise(card.reviews)):
        return entry
    cards = (
        replace(card, reviews=tuple(sorted({each.at_ms: each for each in card.reviews}.values())))
        for card in entry.cards
    )
    return replace(entry, cards=tuple(cards))
