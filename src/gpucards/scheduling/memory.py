"""What a card's answers leave in memory, and how it fades, by the FSRS model. Days are ordinals.

A log holds a million answers, and the library's `review_card` spends most of its time on copies
and dates. So this takes the library's own steps one by one; a test holds the two together.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from fsrs import Rating, Scheduler

from gpucards.domain.cards import Schedule
from gpucards.domain.recall import STABILITY_STEPS, Trace
from gpucards.scheduling.fsrs import estimated_memory, last_answered

_MODEL = Scheduler()
_FACTOR: float = _MODEL._FACTOR
_DECAY: float = _MODEL._DECAY
_RATINGS = {rating.value: rating for rating in Rating}


def trace(days: Sequence[int], grades: Sequence[int], schedule: Schedule) -> Trace:
    """Of answers of every kind, oldest first. Where the log is missing, the schedule stands in."""
    answers = list(zip(days, grades, strict=True))
    lacking = len(answers) < max(1, schedule.repetitions)
    if lacking and (known := estimated_memory(schedule)) and (day := last_answered(schedule)):
        stability, difficulty, last = known.stability_days, known.difficulty, day.toordinal()
        answers = [answer for answer in answers if answer[0] > last]
    elif answers:
        last, grade = answers.pop(0)
        stability, difficulty = _first_memory(grade)
    else:
        return Trace()
    for today, grade in answers:
        rating = _RATINGS[grade]
        if today > last:
            left = _left(stability, today - last)
            stability = _MODEL._next_stability(
                difficulty=difficulty, stability=stability, retrievability=left, rating=rating
            )
            last = today
        else:
            stability = _MODEL._short_term_stability(stability=stability, rating=rating)
        difficulty = _next_difficulty(difficulty, grade)
    return Trace(round(stability * STABILITY_STEPS) / STABILITY_STEPS, last, len(set(days)) > 1)


def recalls(stabilities_days: Iterable[float], days: Iterable[int], today: int) -> list[float]:
    """The chance of a right answer to each card, by the fields of its trace.

    The model takes any card seen today for certain, even one just missed, so a night must pass.
    """
    return [
        _left(stability, today - day if day < today else 1) if stability else 0.0
        for stability, day in zip(stabilities_days, days, strict=True)
    ]


def _left(stability_days: float, days_since: int) -> float:
    chance: float = (1 + _FACTOR * days_since / stability_days) ** _DECAY
    return chance


@lru_cache
def _first_memory(grade: int) -> tuple[float, float]:
    rating = _RATINGS[grade]
    stability = _MODEL._initial_stability(rating=rating)
    return stability, _MODEL._initial_difficulty(rating=rating, clamp=True)


@lru_cache(maxsize=2**14)  # it follows from the grades alone, so many cards share it
def _next_difficulty(difficulty: float, grade: int) -> float:
    return _MODEL._next_difficulty(difficulty=difficulty, rating=_RATINGS[grade])
