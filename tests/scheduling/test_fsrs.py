from datetime import UTC, date, datetime, time, timedelta

import fsrs as library
from hypothesis import given
from hypothesis import strategies as st

from gpucards.domain.cards import Schedule
from gpucards.domain.reviews import Grade
from gpucards.scheduling import fsrs

DAY = date(2027, 1, 4)


def noon(day):
    return datetime.combine(day, time(12), UTC)


@given(st.lists(st.tuples(st.sampled_from(Grade), st.integers(1, 60)), min_size=1, max_size=10))
def test_intervals_are_the_librarys(history):
    oracle = library.Scheduler(
        desired_retention=0.85, learning_steps=(), relearning_steps=(), enable_fuzzing=False
    )
    card, schedule, day = library.Card(1), Schedule(), DAY
    for grade, gap in history:
        day += timedelta(gap)
        card, _ = oracle.review_card(card, library.Rating(grade), noon(day))
        schedule = fsrs.reschedule(schedule, grade, day, 85)
    assert schedule.due == card.due.date()
