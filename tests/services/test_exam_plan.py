from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from msgspec.structs import replace

from gpucards.domain.cards import CardHistory, Schedule
from gpucards.domain.decks import Blueprint, ExamDomain, SchedulerName
from gpucards.domain.errors import BadInput
from gpucards.domain.notes import Kind, Note
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.services import notes, plan, schedulers
from gpucards.services.overview import overview
from gpucards.services.study import Session
from gpucards.store import cards, reviews
from tests.builders import add_all, add_basics


def in_days(collection, days):
    return collection.today() + timedelta(days)


def exam_in(collection, days, off=(), deck="Exam"):
    plan.set_exam(
        collection, deck, in_days(collection, days), [in_days(collection, n) for n in off]
    )


def add_mature(collection, number, deck="Exam"):
    """Cards that are not due for a hundred days."""
    ids = add_basics(collection, number, deck=deck)
    state = CardHistory(schedule=Schedule(in_days(collection, 100), 120, repetitions=5))
    with collection.store.writing("Import"):
        cards.save(collection.store, [(card_id, state, ()) for card_id in ids])
    return ids


def study(collection, grade=lambda _card: Grade.GOOD, most=10_000):
    session, shown = Session(collection), []
    with collection.store.writing("Study"):
        while len(shown) < most and (card := session.current()):
            shown.append(card.id)
            session.answer(grade(card))
    return shown


def live(collection, clock, days, **how):
    """The cards shown on each day."""
    shown = []
    for _ in range(days):
        shown.append(study(collection, **how))
        clock.advance(days=1)
    return shown


def schedules(collection, ids):
    return [card.schedule for card in notes.cards_by_id(collection, ids)]


@pytest.mark.parametrize("scheduler", SchedulerName)
def test_every_card_is_met_by_the_day_promised_and_seen_in_the_last_week(
    collection, clock, scheduler
):
    ids, random = add_basics(collection, 150, deck="Exam"), Random(1)
    schedulers.choose(collection, "Exam", scheduler)
    exam_in(collection, 35, off=[3, 30])
    promised = (plan.plan(collection, "Exam").all_met_on - collection.today()).days
    days = live(collection, clock, 35, grade=lambda _: random.choices(list(Grade), [1, 1, 6, 2])[0])
    assert promised < 28
    assert set().union(*days[:promised]) < set().union(*days[: promised + 1]) == set(ids)
    assert set().union(*days[28:]) == set(ids)


def test_the_last_looks_are_spread_evenly_and_logged_as_practice(collection, clock):
    ids = add_mature(collection, 60)
    before = schedules(collection, ids)
    exam_in(collection, 9, off=[4])
    days = live(collection, clock, 11)
    assert [len(day) for day in days] == [0, 0, 10, 10, 0, 10, 10, 10, 10, 0, 0]
    assert Counter(card_id for day in days for card_id in day) == Counter(ids)
    kinds = {each.kind for _, log in reviews.by_card(collection.store, ids) for each in log}
    assert kinds == {ReviewKind.PRACTICE}
    assert schedules(collection, ids) == before


def test_a_days_work_does_not_grow_or_shrink_by_being_done_in_parts(collection):
    add_mature(collection, 70)
    add_basics(collection, 50, deck="Exam")
    exam_in(collection, 7)
    whole = overview(collection).total
    assert (whole.looks, whole.new) == (10, 13)
    first = study(collection, most=9)
    assert len(first) + len(study(collection)) == whole.cards
    assert study(collection) == []


def test_a_card_missed_at_its_last_look_comes_back_and_keeps_its_schedule(collection, clock):
    ids = add_mature(collection, 1)
    before, grades = schedules(collection, ids), iter([Grade.AGAIN])
    exam_in(collection, 7)
    days = live(collection, clock, 7, grade=lambda _: next(grades, Grade.GOOD))
    assert [len(day) for day in days] == [2, 1, 0, 0, 1, 0, 0]
    assert schedules(collection, ids) == before


def test_a_skipped_day_is_shared_among_those_left(collection, clock):
    add_mature(collection, 42)
    exam_in(collection, 7)
    clock.advance(days=1)
    assert overview(collection).total.looks == 7


def test_a_day_off_brings_no_new_cards(collection):
    add_basics(collection, 30, deck="Exam")
    exam_in(collection, 20, off=[0])
    assert study(collection) == []
    assert "day off" in plan.plan(collection, "Exam").sentence


@pytest.mark.parametrize("ending", ["cleared", "passed"])
def test_without_the_date_the_plain_schedule_is_back(collection, clock, ending):
    ids = add_mature(collection, 30) + add_basics(collection, 25, deck="Exam")
    plain, before = overview(collection).total, schedules(collection, ids)
    exam_in(collection, 6)
    assert overview(collection).total != plain
    if ending == "cleared":
        plan.clear_exam(collection, "Exam")
    else:
        clock.advance(days=7)
    assert (overview(collection).total, overview(collection).plans) == (plain, ())
    assert schedules(collection, ids) == before


def test_too_low_a_limit_on_new_cards_is_told_and_the_offer_is_enough(collection, clock):
    ids = add_basics(collection, 200, deck="Exam")
    exam_in(collection, 8)
    (told,) = overview(collection).plans
    assert (told.on_track, told.new, told.offer) == (False, 20, "Raise it to 34")
    assert "a limit of 20 new cards a day is too low" in told.sentence
    plan.raise_limits(collection, "Exam")
    for _ in range(8):
        assert plan.plan(collection, "Exam").on_track
        live(collection, clock, 1)
    assert min(card.reviews for card in notes.cards_by_id(collection, ids)) >= 2


def test_too_low_a_limit_on_reviews_holds_is_told_and_the_offer_is_enough(collection, clock):
    ids = add_mature(collection, 140)
    collection.save_settings(replace(collection.settings, reviews_per_day=10))
    exam_in(collection, 7)
    assert len(study(collection)) == 10
    assert study(collection) == []
    assert "a limit of 10 reviews a day is too low" in plan.plan(collection, "Exam").sentence
    plan.raise_limits(collection, "Exam")
    live(collection, clock, 7)
    assert all(card.reviews for card in notes.cards_by_id(collection, ids))


def test_a_last_week_of_days_off_is_not_called_on_track(collection):
    add_mature(collection, 5)
    exam_in(collection, 3, off=[0, 1, 2])
    assert not plan.plan(collection, "Exam").on_track


def test_the_date_covers_the_decks_inside_and_a_sooner_one_comes_first(collection):
    for deck in ("Exam::One", "Exam::Two", "Else"):
        add_mature(collection, 14, deck)
    exam_in(collection, 7)
    assert overview(collection).total.looks == 4
    assert plan.plan(collection, "Exam::One").deck == "Exam"
    assert plan.plan(collection, "Else") is None
    exam_in(collection, 1, deck="Exam::Two")
    assert [(each.deck, each.looks) for each in overview(collection).plans] == [
        ("Exam::Two", 14),
        ("Exam", 2),
    ]


def test_a_neighbour_cannot_use_up_the_limit_of_a_deck_with_an_exam(collection):
    add_basics(collection, 40, deck="All::Else")
    add_basics(collection, 40, deck="All::Exam")
    exam_in(collection, 30, deck="All::Exam")
    assert {deck.name: load.new for deck, load in overview(collection).decks} == {
        "All": 30,
        "All::Else": 20,
        "All::Exam": 10,
    }


def test_siblings_do_not_wait_for_each_other_in_the_last_week(collection):
    add_all(collection, [Note(Kind.CLOZE, "{{c1::a}} {{c2::b}} {{c3::c}}", deck="Exam")])
    exam_in(collection, 2)
    assert len(study(collection)) == 3


def test_held_cards_are_no_part_of_the_plan(collection):
    add_basics(collection, 300, deck="Exam", held="No answer is given.")
    exam_in(collection, 2)
    assert plan.plan(collection, "Exam").on_track
    assert study(collection) == []


def test_a_preview_is_the_plan_and_saves_nothing(collection):
    add_basics(collection, 30, deck="Exam")
    previewed = plan.preview(collection, "Exam", in_days(collection, 9), [])
    assert collection.deck("Exam").exam_date is None
    exam_in(collection, 9)
    assert previewed == plan.plan(collection, "Exam")


@pytest.mark.parametrize("days, cause", [(-1, "has passed"), (4000, "ten years")])
def test_an_impossible_date_is_refused(collection, days, cause):
    add_basics(collection, 1, deck="Exam")
    with pytest.raises(BadInput, match=cause):
        exam_in(collection, days)


@pytest.mark.parametrize(
    "domains, cause",
    [
        ([("Jobs", " ", 50)], "a name and a tag"),
        ([("Jobs", "a", 50), ("Nodes", "A", 50)], "same name or tag"),
        ([("Jobs", "a", 0)], "a weight"),
    ],
)
def test_an_unsound_blueprint_is_refused(collection, domains, cause):
    add_basics(collection, 1, deck="Exam")
    with pytest.raises(BadInput, match=cause):
        plan.set_blueprint(collection, "Exam", Blueprint(tuple(ExamDomain(*d) for d in domains)))
    assert collection.deck("Exam").blueprint is None
