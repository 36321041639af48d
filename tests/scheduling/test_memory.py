from datetime import UTC, date, datetime, timedelta

import fsrs as library
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpucards.domain.cards import Schedule
from gpucards.domain.recall import Trace
from gpucards.domain.reviews import Grade
from gpucards.scheduling import fsrs, memory

DAY = date(2027, 1, 4)
TODAY = DAY.toordinal()


def recall(left, day):
    return memory.recalls([left.stability_days], [left.day], day)[0]


@given(
    st.lists(
        st.tuples(st.sampled_from(Grade), st.sampled_from([0, 0, 1, 2, 7, 60, 900])),
        min_size=1,
        max_size=12,
    )
)
def test_stability_and_recall_are_the_librarys(history):
    oracle = library.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, now, days = library.Card(1), datetime(2027, 1, 4, 12, tzinfo=UTC), []
    for grade, gap in history:
        now += timedelta(gap)
        card, _ = oracle.review_card(card, library.Rating(grade), now)
        days.append(now.toordinal())
    left, later = (
        memory.trace(days, [grade for grade, _ in history], Schedule()),
        now + timedelta(9),
    )
    assert left.stability_days == pytest.approx(card.stability, abs=1e-6)
    assert recall(left, later.toordinal()) == pytest.approx(
        oracle.get_card_retrievability(card, later), abs=1e-4
    )


def test_a_card_missed_today_is_not_taken_for_known():
    assert recall(memory.trace([TODAY], [Grade.AGAIN], Schedule()), TODAY) < 0.8


def test_a_schedule_without_a_log_is_taken_to_aim_at_ninety_percent():
    assert recall(memory.trace([], [], Schedule(DAY, 50)), TODAY) == pytest.approx(0.9)


def test_a_new_card_has_left_nothing():
    assert memory.trace([], [], Schedule()) == Trace()
    assert recall(Trace(), TODAY) == 0


def test_an_imported_card_is_not_taken_for_new_at_its_first_answer_here():
    schedule = fsrs.reschedule(Schedule(DAY, 200, repetitions=6), Grade.GOOD, DAY, 90)
    assert recall(memory.trace([TODAY], [Grade.GOOD], schedule), TODAY + 60) > 0.95
