from collections import Counter
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from gpucards.domain.decks import Blueprint, ExamDomain
from gpucards.domain.errors import BadInput
from gpucards.domain.notes import Option
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.services import answers, bulk, decks, mock, notes, plan
from gpucards.services.collection import Collection
from gpucards.services.sitting import Sitting
from gpucards.store import exams, reviews
from tests.builders import add_all, add_basics, basic, choice

RIGHT, WRONG = (1,), (0,)


def add_choices(collection, number, tag="", deck="Exam", **fields):
    made = (
        choice(f"{tag} {n}?", deck=deck, tags=tuple(tag.split()), **fields) for n in range(number)
    )
    return add_all(collection, made)


def sit(collection, questions=3, written=False):
    attempt = mock.start(collection, "Exam", questions, 10, Random(1), written)
    return Sitting(collection, attempt, Random(2))


def asked_ids(collection, sitting):
    return [card.id for card in mock.cards_of(collection, sitting.attempt.questions)]


def logged(collection, ids):
    return [review for _, log in reviews.by_card(collection.store, ids) for review in log]


@pytest.mark.parametrize(
    "questions, expected",
    [
        (10, {"Jobs": 7, "Nodes": 3}),
        (20, {"Jobs": 16, "Nodes": 4}),
        (26, {"Jobs": 20, "Nodes": 4, "Other": 2}),
        (99, {"Jobs": 20, "Nodes": 4, "Other": 5}),
    ],
)
def test_questions_follow_the_weights_as_far_as_the_cards_go(collection, questions, expected):
    add_choices(collection, 20, "JOBS::arrays", deck="Exam::Inside")
    add_choices(collection, 4, "nodes")
    add_choices(collection, 5)
    domains = (ExamDomain("Jobs", "jobs", 70), ExamDomain("Nodes", "nodes", 30))
    plan.set_blueprint(collection, "Exam", Blueprint(domains))
    assert Counter(q.domain for q in sit(collection, questions).attempt.questions) == expected


def test_the_least_recently_seen_come_first(collection, clock):
    ids = add_choices(collection, 9)
    for card_id in ids[:7]:
        answers.record(collection, card_id, Grade.GOOD)
        clock.advance(days=1)
    assert sorted(asked_ids(collection, sit(collection))) == [ids[0], *ids[7:]]


def test_held_and_suspended_cards_never_appear_and_a_note_appears_once(collection):
    add_choices(collection, 3, "held", held="No key.")
    bulk.suspend(collection, add_choices(collection, 3, "suspended"), True)
    add_all(collection, [basic(deck="Exam", reversed=True)])
    with pytest.raises(BadInput, match="no questions"):
        sit(collection)
    assert len(sit(collection, 10, written=True).attempt.questions) == 1


def test_every_change_is_on_disk_and_the_clock_stands_still_between_sittings(collection, clock):
    add_choices(collection, 3)
    sitting = sit(collection)
    sitting.answer(WRONG)
    sitting.answer(RIGHT)
    sitting.go_to(2)
    sitting.toggle_flag()
    clock.advance(seconds=60)
    sitting.tick()
    clock.advance(days=2)
    with closing(Collection.open(collection.path, clock)) as restarted:
        resumed = Sitting(restarted, mock.running(restarted), Random(3))
        assert resumed.attempt == sitting.attempt
        assert resumed.attempt.questions[0].chosen == RIGHT
        assert (resumed.attempt.position, resumed.question.flagged) == (2, True)
        assert resumed.remaining_ms == pytest.approx(9 * 60_000, abs=100)
        with pytest.raises(BadInput, match="under way"):
            sit(restarted)


def test_handing_in_scores_times_and_logs_and_moves_no_schedule(collection, clock):
    ids = add_choices(collection, 3)
    sitting = sit(collection)
    order = asked_ids(collection, sitting)
    for position, chosen in enumerate([RIGHT, WRONG], start=1):
        sitting.answer(chosen)
        clock.advance(seconds=20 * position)
        sitting.go_to(position)
    assert logged(collection, ids) == []
    finished = sitting.finish()
    assert (finished.score, finished.reached_target) == ((1, 3), False)
    assert [q.duration_ms // 1000 for q in finished.questions] == [20, 40, 0]
    assert mock.missed_ids(collection, finished) == order[1:]
    assert sorted((each.grade, each.kind) for each in logged(collection, ids)) == [
        (Grade.AGAIN, ReviewKind.MOCK),
        (Grade.GOOD, ReviewKind.MOCK),
    ]
    assert all(card.is_new for card in notes.cards_by_id(collection, ids))
    assert (mock.attempts(collection, "Exam"), mock.running(collection)) == ([finished], None)
    assert sitting.finish() == finished
    assert len(logged(collection, ids)) == 2


def test_a_partly_right_choice_is_wrong_and_a_late_one_is_none(collection, clock):
    add_choices(collection, 2, correct=(0, 1))
    sitting = sit(collection)
    sitting.answer((0,))
    sitting.go_to(1)
    clock.advance(minutes=11)
    sitting.answer((0, 1))
    finished = sitting.finish()
    assert (finished.score, finished.remaining_ms) == ((0, 2), 0)


def test_a_written_answer_in_other_words_waits_to_be_marked(collection):
    ids = add_basics(collection, 2, deck="Exam")
    sitting = sit(collection, written=True)
    sitting.answer(written=f" {sitting.card.note.answer} ")
    sitting.go_to(1)
    sitting.answer(written="the same, put otherwise")
    finished = sitting.finish()
    assert (finished.score, finished.unmarked, len(logged(collection, ids))) == ((1, 2), 1, 1)
    marked = mock.mark(collection, finished.uid, 1, right=True)
    assert (marked.score, marked.unmarked, len(logged(collection, ids))) == ((2, 2), 0, 2)


def test_an_exam_follows_cards_deleted_or_edited_meanwhile(collection):
    add_choices(collection, 3)
    sitting = sit(collection)
    for position in range(3):
        sitting.go_to(position)
        sitting.answer(WRONG)
    gone, reworded, rekeyed = mock.cards_of(collection, sitting.attempt.questions)
    bulk.delete(collection, [gone.id])
    options = (Option("new"), Option("words"))
    notes.edit(collection, reworded.note_id, replace(reworded.note, options=options))
    notes.settle(collection, rekeyed.note_id, WRONG)
    first, second = sitting.finish().questions
    assert (sorted(first.order), first.chosen, first.right) == ([0, 1], (), False)
    assert second.right


def test_an_exam_that_loses_every_card_is_discarded(collection):
    ids = add_choices(collection, 2)
    sitting = sit(collection)
    bulk.delete(collection, ids)
    assert not sitting.follow_edits()
    assert mock.running(collection) is None


def test_attempts_follow_a_renamed_deck_and_outlive_a_deleted_one(collection):
    add_choices(collection, 3)
    sitting = sit(collection)
    decks.change(collection, "Exam", replace(collection.deck("Exam"), name="Certs::Renamed"))
    sitting.finish()
    assert [each.deck for each in mock.attempts(collection, "Certs")] == ["Certs::Renamed"]
    bulk.delete_deck(collection, "Certs")
    add_choices(collection, 1, deck="Unrelated")
    assert len(mock.attempts(collection, None)) == 1
    assert mock.attempts(collection, "Unrelated") == []


def test_undoing_the_handing_in_takes_back_its_reviews(collection):
    ids = add_choices(collection, 3)
    sitting = sit(collection)
    sitting.answer(RIGHT)
    sitting.finish()
    collection.undo()
    assert logged(collection, ids) == []
    assert mock.running(collection).questions[0].chosen == RIGHT


def test_attempts_are_added_to_another_collection_once(collection, tmp_path):
    add_choices(collection, 3)
    finished = sit(collection).finish()
    with closing(Collection.open(tmp_path / "other.db")) as other, other.store.writing("Merge"):
        assert [exams.add_missing(other.store, [finished]) for _ in range(2)] == [1, 0]
        assert exams.load_all(other.store) == [finished]


def test_the_likeliest_deck_is_one_with_something_to_ask(collection):
    assert mock.likeliest_deck(collection) is None
    add_choices(collection, 1, deck="A")
    add_choices(collection, 9, deck="B", correct=None, held="No key.")
    add_choices(collection, 2, deck="Exam::One")
    add_choices(collection, 2, deck="Exam::Two")
    add_choices(collection, 3, deck="Z")
    plan.set_blueprint(collection, "A", Blueprint(questions=3))
    plan.set_exam(collection, "B", collection.today())
    assert mock.likeliest_deck(collection) == "Exam"
    plan.set_blueprint(collection, "Z", Blueprint(questions=3))
    assert mock.likeliest_deck(collection) == "Z"
    sit(collection).finish()
    assert mock.likeliest_deck(collection) == "Exam"
    plan.clear_exam(collection, "B")
    plan.set_exam(collection, "A", collection.today())
    assert mock.likeliest_deck(collection) == "A"
