from datetime import timedelta

import pytest

from gpucards.domain.decks import Blueprint, ExamDomain, SchedulerName
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.services import answers, bulk, plan, schedulers
from gpucards.services.readiness import readiness
from tests.builders import add_basics


def answer(collection, ids, grade=Grade.GOOD, **how):
    for card_id in ids:
        answers.record(collection, card_id, grade, **how)


def names(collection, deck):
    return [each.name for each in readiness(collection, deck).domains]


def test_an_empty_collection_is_not_ready(collection):
    ready = readiness(collection, None)
    assert (ready.cards, ready.today, ready.domains, ready.too_little_history) == (0, 0, (), True)


def test_unseen_cards_count_as_unknown_and_held_ones_not_at_all(collection):
    answer(collection, add_basics(collection, 2))
    known = readiness(collection, None).today
    add_basics(collection, 6)
    add_basics(collection, 5, held="No answer.")
    ready = readiness(collection, None)
    assert (ready.cards, ready.unseen, ready.today) == (8, 6, pytest.approx(known / 4))


def test_domains_come_weakest_first_and_so_do_their_cards(collection):
    jobs = add_basics(collection, 2, deck="Exam", tags=("jobs",))
    nodes = add_basics(collection, 3, deck="Exam::Inside", tags=("nodes",))
    domains = [ExamDomain(name, name.lower(), 30) for name in ("Jobs", "Nodes", "Empty")]
    plan.set_blueprint(collection, "Exam", Blueprint(tuple(domains)))
    answer(collection, [*jobs, nodes[0]])
    answer(collection, [nodes[1]], Grade.AGAIN)
    weak, strong = readiness(collection, "Exam").domains
    assert (weak.name, weak.weakest_ids, strong.name) == ("Nodes", tuple(reversed(nodes)), "Jobs")
    assert names(collection, "Exam::Inside") == ["Nodes"]


def test_without_a_blueprint_it_goes_by_the_decks_inside_or_else_by_tags(collection):
    add_basics(collection, 2, deck="Exam::One", tags=("all", "jobs"))
    add_basics(collection, 2, deck="Exam::One", tags=("all",))
    add_basics(collection, 2, deck="Exam::Two::Deep")
    add_basics(collection, 2, deck="Else")
    assert names(collection, None) == ["Else", "Exam"]
    assert names(collection, "Exam") == ["One", "Two"]
    assert names(collection, "Exam::One") == ["Other", "jobs"]
    assert names(collection, "Else") == ["Else"]


def test_exam_day_recall_is_what_is_left_by_then_with_no_more_study(collection, clock):
    answer(collection, add_basics(collection, 3, deck="Exam::Inside"))
    assert readiness(collection, "Exam").exam_day is None
    plan.set_exam(collection, "Exam", collection.today() + timedelta(30))
    early = readiness(collection, "Exam::Inside")
    clock.advance(days=30)
    assert readiness(collection, "Exam").today == pytest.approx(early.exam_day)
    assert early.exam_day < early.today


def test_history_is_too_little_until_cards_have_been_seen_on_a_second_day(collection, clock):
    ids = add_basics(collection, 4)
    answer(collection, ids * 5)
    assert readiness(collection, None).too_little_history
    clock.advance(days=1)
    answer(collection, ids[:2])
    assert not readiness(collection, None).too_little_history


def test_the_scheduler_makes_no_difference(collection, clock):
    answer(collection, add_basics(collection, 2, deck="Exam"))
    clock.advance(days=5)
    before = readiness(collection, "Exam")
    schedulers.choose(collection, "Exam", SchedulerName.FSRS)
    assert readiness(collection, "Exam") == before


def test_what_is_kept_follows_answers_undo_and_resets(collection, clock):
    ids = add_basics(collection, 1)
    answer(collection, ids)
    clock.advance(days=9)
    figures = [readiness(collection, None).today]
    for grade in (Grade.HARD, Grade.EASY):
        answer(collection, ids, grade, unscheduled=ReviewKind.MOCK)
        figures.append(readiness(collection, None).today)
        collection.undo()
    assert figures[0] < figures[1] < figures[2]
    assert readiness(collection, None).today == figures[0]
    bulk.reset(collection, ids)
    assert readiness(collection, None).unseen == 1


def test_a_log_is_replayed_once_and_that_is_no_change_to_undo(collection):
    answer(collection, add_basics(collection, 3))
    revision, first, second = collection.revision(), [], []
    assert readiness(collection, None, first.append) == readiness(collection, None, second.append)
    assert (len(first), len(second)) == (1, 0)
    assert (collection.revision(), collection.undo_label) == (revision, "Answer")


def test_an_answer_given_anew_after_undo_counts_also_when_first_read_a_day_later(collection, clock):
    kept, fresh = (add_basics(collection, 1, deck=name) for name in ("Kept", "Fresh"))
    answer(collection, kept, Grade.HARD, unscheduled=ReviewKind.MOCK)
    readiness(collection, "Kept")
    collection.undo()
    answer(collection, kept + fresh, Grade.EASY, unscheduled=ReviewKind.MOCK)
    clock.advance(days=1)
    assert readiness(collection, "Kept").today == readiness(collection, "Fresh").today


def test_a_collection_that_cannot_be_written_gives_the_same_figures(collection):
    answer(collection, add_basics(collection, 3))
    with collection.store.housekeeping():
        collection.store.rows("PRAGMA query_only = ON")
    ready = readiness(collection, None)
    assert (ready.unseen, ready.today > 0.9) == (0, True)
    assert readiness(collection, None) == ready


def test_a_tag_on_a_stray_card_does_not_make_all_the_rest_other(collection):
    add_basics(collection, 10, deck="Exam")
    add_basics(collection, 1, deck="Exam", tags=("stray",))
    assert names(collection, "Exam") == ["Exam"]
