"""What an answer does to a card: both what the buttons promise and what is stored."""

from datetime import date

from msgspec.structs import replace

from gpucards.domain.cards import Card
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.scheduling.schedulers import Scheduler


def kind_of_answer(card: Card, day: date) -> ReviewKind:
    due, answered = card.schedule.due, card.schedule.answered
    if (due is None or due <= day) and (answered is None or answered < day):
        return ReviewKind.SCHEDULED
    return ReviewKind.REPEAT if card.repeat_day == day else ReviewKind.PRACTICE


def answered(card: Card, grade: Grade, day: date, scheduler: Scheduler) -> Card:
    moves = kind_of_answer(card, day) is ReviewKind.SCHEDULED
    return replace(
        card,
        schedule=scheduler(card.schedule, grade, day) if moves else card.schedule,
        repeat_day=day if grade < Grade.GOOD else None,
    )
