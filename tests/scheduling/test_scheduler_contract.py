"""What holds of every scheduler."""

from datetime import date, timedelta
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gpucards.domain.cards import MAX_INTERVAL_DAYS, Card, Memory, Schedule
from gpucards.domain.decks import Deck, SchedulerName
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.scheduling.answering import answered, kind_of_answer
from gpucards.scheduling.schedulers import replay, scheduler_for, switched
from tests.builders import basic

DAY = date(2027, 1, 4)
SCHEDULERS = {name: scheduler_for(Deck("Deck", scheduler=name)) for name in SchedulerName}

each_scheduler = pytest.mark.parametrize("scheduler", SCHEDULERS.values(), ids=SCHEDULERS)
each_switch = pytest.mark.parametrize("old, new", list(permutations(SCHEDULERS.values())))
# Each answer, with the days since the one before.
histories = st.lists(st.tuples(st.sampled_from(Grade), st.integers(1, 90)), max_size=12)


def lived(scheduler, history):
    """The card, its log and the last day."""
    card, log, day = Card(1, 1, basic()), [], DAY
    for at_ms, (grade, gap) in enumerate(history, start=1):
        day += timedelta(gap)
        log.append(Review(at_ms, day, grade, kind_of_answer(card, day)))
        card = answered(card, grade, day, scheduler)
    return card, log, day


@each_scheduler
@given(history=histories)
def test_the_next_day_counts_from_the_answer_and_a_better_grade_is_never_sooner(scheduler, history):
    card, _, day = lived(scheduler, history)
    late = (card.schedule.due or day) + timedelta(3)
    outcomes = [scheduler(card.schedule, grade, late) for grade in Grade]
    intervals = [each.interval_days for each in outcomes]
    assert intervals == sorted(intervals)
    assert intervals[0] >= 1
    assert [each.due for each in outcomes] == [late + timedelta(days) for days in intervals]


@each_scheduler
@given(history=histories)
def test_replaying_the_log_gives_the_schedule(scheduler, history):
    card, log, _ = lived(scheduler, history)
    assert replay(scheduler, log) == card.schedule
    assert replay(scheduler, log, reset_at_ms=len(log)) == Schedule()


@each_scheduler
@pytest.mark.parametrize("grade", Grade)
def test_repeats_and_early_practice_move_nothing(scheduler, grade):
    card = answered(Card(1, 1, basic()), Grade.EASY, DAY, scheduler)
    assert answered(card, grade, DAY, scheduler).schedule == card.schedule


@each_scheduler
def test_passes_lengthen_the_interval_up_to_the_cap(scheduler):
    schedule, intervals = Schedule(), []
    for _ in range(25):
        schedule = scheduler(schedule, Grade.GOOD, schedule.due or DAY)
        intervals.append(schedule.interval_days)
    assert intervals == sorted(intervals)
    assert intervals[-1] == MAX_INTERVAL_DAYS


@each_scheduler
def test_a_miss_is_a_lapse_unless_the_card_is_new(scheduler):
    assert scheduler(Schedule(), Grade.AGAIN, DAY).lapses == 0
    lapsed = scheduler(Schedule(DAY, 40, repetitions=4), Grade.AGAIN, DAY)
    assert (lapsed.lapses, lapsed.repetitions) == (1, 0)
    assert lapsed.interval_days < 7


@each_scheduler
@pytest.mark.parametrize("memory", [None, Memory(100, 5)])
@pytest.mark.parametrize("last", [None, DAY - timedelta(100)])
def test_a_mature_card_from_elsewhere_stays_mature(scheduler, memory, last):
    imported = Schedule(DAY, 100, repetitions=5, answered=last, memory=memory)
    assert 150 < scheduler(imported, Grade.GOOD, DAY).interval_days < 400


@each_switch
@given(history=histories)
def test_a_switch_replays_the_log_and_switching_back_restores(old, new, history):
    card, log, _ = lived(old, history)
    there = switched(card.schedule, log, 0, old, new)
    assert there == replay(new, log)
    assert switched(there, log, 0, new, old) == card.schedule


@given(history=histories, interval=st.integers(1, 400), ease=st.integers(130, 300))
def test_an_imported_schedule_keeps_its_dates_there_and_back(history, interval, ease):
    sm2, fsrs = SCHEDULERS.values()
    _, log, day = lived(sm2, history)
    imported = Schedule(day + timedelta(interval), interval, ease, 30, 2, day)
    there = switched(imported, log, 0, sm2, fsrs)
    assert replace(there, memory=None) == imported
    assert switched(there, log, 0, fsrs, sm2) == imported


def test_an_imported_schedule_that_looks_like_a_replay_survives_too():
    sm2, fsrs = SCHEDULERS.values()
    log = [Review(1, DAY, Grade.GOOD, ReviewKind.SCHEDULED)]
    imported = replace(replay(fsrs, log), memory=None)
    assert switched(switched(imported, log, 0, sm2, fsrs), log, 0, fsrs, sm2) == imported
