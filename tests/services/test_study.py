from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from msgspec.structs import replace

from gpucards.domain.errors import BadInput
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.services import answers, bulk, notes
from gpucards.services.overview import overview
from gpucards.services.study import Session
from tests.builders import add_all, add_basics, basic, choice


def finish(session, grade=Grade.GOOD):
    shown = []
    while card := session.current():
        shown.append(card.id)
        session.answer(grade)
    return shown


def test_the_daily_limit_holds_across_sessions(collection, clock):
    ids = add_basics(collection, 30)
    assert finish(Session(collection)) == ids[:20]
    assert finish(Session(collection)) == []
    clock.advance(days=1)
    assert sorted(finish(Session(collection))) == ids


def test_a_card_below_good_returns_until_it_gets_good_and_moves_only_once(collection):
    first, second = add_basics(collection, 2)
    session, shown = Session(collection), []
    for grade in (Grade.AGAIN, Grade.GOOD, Grade.HARD, Grade.EASY):
        shown.append(session.answer(grade).id)
    assert shown == [first, second, first, first]
    assert session.current() is None
    card = notes.card(collection, first)
    assert (card.schedule.ease_percent, card.schedule.repetitions, card.reviews) == (218, 0, 3)
    summary = session.summary()
    assert (summary.cards, summary.right, summary.next_due) == (2, 1, (date(2027, 1, 5), 2))


def test_a_failed_card_is_still_waiting_in_a_new_session(collection):
    (card_id,) = add_basics(collection, 1)
    Session(collection).answer(Grade.AGAIN)
    assert finish(Session(collection)) == [card_id]


def test_early_and_extra_practice_move_nothing(collection, clock):
    (card_id,) = add_basics(collection, 1)
    for _ in range(2):
        schedule = answers.record(collection, card_id, Grade.GOOD).card.schedule
        clock.advance(days=1)
    assert answers.record(collection, card_id, Grade.EASY).review.kind is ReviewKind.PRACTICE
    clock.advance(days=30)
    assert finish(Session(collection, practice=True)) == [card_id]
    assert notes.card(collection, card_id).schedule == schedule


@pytest.mark.parametrize("hours", [-8, 0, 13])
def test_a_one_day_card_is_due_at_the_next_local_day_start(collection, clock, hours):
    clock.time = datetime(2027, 1, 4, 23, tzinfo=timezone(timedelta(hours=hours)))
    add_basics(collection, 1)
    finish(Session(collection))
    clock.advance(hours=4, minutes=59)
    assert overview(collection).total.due == 0
    clock.advance(minutes=1)
    assert overview(collection).total.due == 1


def test_flying_west_neither_rewrites_history_nor_moves_a_card_twice(collection, clock):
    clock.time = datetime(2027, 1, 5, 6, tzinfo=UTC)
    (card_id,) = add_basics(collection, 1)
    schedule = answers.record(collection, card_id, Grade.GOOD).card.schedule
    clock.time = clock.time.astimezone(timezone(timedelta(hours=-8)))
    assert collection.today() == date(2027, 1, 4)
    assert overview(collection).reviews_by_day == {date(2027, 1, 5): 1}
    assert answers.record(collection, card_id, Grade.GOOD).card.schedule == schedule


def test_after_weeks_away_the_most_overdue_come_first_within_the_limit(collection, clock):
    ids = add_basics(collection, 12)
    for card_id in reversed(ids):
        answers.record(collection, card_id, Grade.GOOD)
        clock.advance(days=1)
    collection.save_settings(replace(collection.settings, reviews_per_day=5))
    clock.advance(days=14)
    assert overview(collection).total.backlog == 7
    assert finish(Session(collection)) == ids[::-1][:5]


def test_siblings_come_on_different_days(collection, clock):
    (forward,) = add_all(collection, [basic(reversed=True)])
    assert finish(Session(collection)) == [forward]
    assert finish(Session(collection)) == []
    clock.advance(days=1)
    assert finish(Session(collection)) == [forward]
    clock.advance(days=1)
    assert finish(Session(collection)) == [forward + 1]


def test_a_held_card_is_never_studied_until_it_is_settled(collection):
    (card_id,) = add_all(collection, [choice(correct=None, held="No key.")])
    assert Session(collection).current() is None
    with pytest.raises(BadInput, match="held"):
        answers.record(collection, card_id, Grade.GOOD)
    notes.settle(collection, notes.card(collection, card_id).note_id, [1])
    assert Session(collection).current().note.correct == (1,)


def test_the_session_follows_undo_and_redo(collection):
    first, second = add_basics(collection, 2)
    session = Session(collection)
    session.answer(Grade.GOOD)
    collection.undo()
    assert (session.current().id, session.current().reviews, session.done) == (first, 0, 0)
    collection.redo()
    assert (session.current().id, session.done, session.total) == (second, 1, 2)


def test_each_button_does_what_it_promised(collection, clock):
    add_basics(collection, 1)
    for _ in range(3):
        finish(Session(collection))
        clock.advance(days=30)
    session = Session(collection)
    for grade, outcome in session.outcomes(session.current()).items():
        assert session.answer(grade).schedule.interval_days == outcome.interval_days
        collection.undo()
        session.current()


def test_a_card_comes_back_when_its_suspension_is_undone(collection):
    first, second = add_basics(collection, 2)
    session = Session(collection)
    bulk.suspend(collection, [first], True)
    assert session.current().id == second
    collection.undo()
    assert finish(session) == [first, second]


def test_practice_counts_neither_held_nor_suspended_cards(collection):
    ids = add_all(collection, [basic("A"), basic("B"), basic("C", held="Unsure."), basic("D")])
    bulk.suspend(collection, [ids[1]], True)
    assert Session(collection, practice=True).total == 2
    backwards = Session(collection, card_ids=ids[::-1], practice=True)
    assert (backwards.total, backwards.current().id) == (2, ids[3])
