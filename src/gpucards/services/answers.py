"""Recording one answer."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.cards import Card
from gpucards.domain.days import study_day, to_ms
from gpucards.domain.errors import BadInput
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.scheduling.answering import answered, kind_of_answer
from gpucards.scheduling.schedulers import scheduler_for
from gpucards.services.collection import Collection
from gpucards.store import cards, reviews

LONGEST_ANSWER_MS = 5 * 60_000  # beyond this, the learner had walked away


class Answer(Struct, frozen=True):
    card: Card  # as the answer left it
    review: Review


def record(
    collection: Collection,
    card_id: int,
    grade: Grade,
    *,
    chosen: tuple[int, ...] = (),
    duration_ms: int = 0,
    at: datetime | None = None,
    unscheduled: ReviewKind | None = None,
) -> Answer:
    """On disk when it returns. An `unscheduled` answer is logged as that kind and moves nothing."""
    store, at = collection.store, at or collection.now()
    with store.writing("Answer"):
        card = cards.get(store, card_id)
        if card is None:
            raise BadInput(f"There is no card {card_id}.")
        if card.note.held is not None:
            raise BadInput(f"Card {card_id} is held until you settle it: {card.note.held}")
        day = study_day(at, collection.settings.day_start_hour)
        kind = unscheduled or kind_of_answer(card, day)
        if unscheduled is None:
            card = answered(card, grade, day, scheduler_for(collection.deck(card.note.deck)))
        at_ms = to_ms(at)
        while reviews.exists(store, card_id, at_ms):
            at_ms += 1
        review = Review(
            at_ms,
            day,
            grade,
            kind,
            min(duration_ms, LONGEST_ANSWER_MS),
            card.schedule.interval_days,
            card.schedule.ease_percent,
            tuple(sorted(chosen)),
        )
        cards.save(store, [(card_id, card, [review])])
    return Answer(
        replace(card, reviews=card.reviews + 1, passes=card.passes + grade.passed), review
    )
