import json
from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest
from msgspec.structs import replace

from gpucards.domain.cards import CardHistory, Schedule
from gpucards.domain.decks import Deck
from gpucards.domain.errors import BadInput
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.services import answers, bulk, decks, importing, mock, notes, reading
from gpucards.services.checking import faults
from gpucards.services.collection import Collection
from gpucards.services.exporting import export
from gpucards.services.importing import Change, Rules
from gpucards.services.sitting import Sitting
from gpucards.store import cards, reviews
from tests.builders import add_all, add_basics, all_cards, choice, import_text


@pytest.fixture
def laptop(tmp_path, clock):
    with closing(Collection.open(tmp_path / "laptop.db", clock)) as opened:
        yield opened


def send(source, target, suffix=".json"):
    export(source, file := source.path.with_suffix(suffix))
    return importing.apply(target, reading.read_paths([file]))


def exchange(first, second):
    """Returns the one card, on which both must then agree."""
    send(first, second)
    send(second, first)
    assert all_cards(first) == all_cards(second)
    assert faults(first) == faults(second) == []
    (card,) = all_cards(first)
    return card


def edit(collection, **changes):
    notes.edit(collection, 1, replace(notes.card(collection, 1).note, **changes))


def logged(collection):
    return [review for _, log in reviews.by_card(collection.store, None) for review in log]


@pytest.fixture
def shared(collection, laptop):
    add_all(collection, [choice()])
    send(collection, laptop)


@pytest.mark.usefixtures("shared")
class TestOneSharedCard:
    def test_a_corrected_key_survives_a_later_move_on_the_other_side(self, collection, laptop):
        notes.settle(laptop, 1, [2])
        bulk.move(collection, [1], "Slurm")
        note = exchange(laptop, collection).note
        assert (note.correct, note.deck, note.held) == ((2,), "Slurm", None)

    def test_going_back_to_an_earlier_text_travels_too(self, collection, laptop):
        original = notes.card(collection, 1).note.stem
        edit(collection, stem="Reworded?")
        exchange(collection, laptop)
        edit(laptop, stem=original)
        assert exchange(collection, laptop).note.stem == original

    def test_two_different_keys_are_put_to_the_user_once(self, collection, laptop):
        notes.settle(laptop, 1, [0])
        notes.settle(collection, 1, [2])
        assert send(laptop, collection).cards == {Change.DISPUTED: 1}
        notes.settle(collection, 1, [2])
        note = exchange(laptop, collection).note
        assert (note.correct, note.held) == ((2,), None)

    def test_a_mock_answer_there_leaves_a_due_date_set_here(self, collection, laptop, clock):
        answers.record(collection, 1, Grade.GOOD)
        bulk.set_due(collection, [1], due := collection.today() + timedelta(30))
        clock.advance(hours=1)
        answers.record(laptop, 1, Grade.GOOD, unscheduled=ReviewKind.MOCK)
        card = exchange(laptop, collection)
        assert (card.schedule.due, card.reviews) == (due, 2)

    def test_an_interval_that_the_log_does_not_show_is_kept(self, collection, laptop, clock):
        earned = Schedule(collection.today(), 100, repetitions=5)
        with collection.store.writing("Import"):
            cards.save(collection.store, [(1, CardHistory(schedule=earned), ())])
        assert exchange(collection, laptop).schedule == earned
        for each in (collection, laptop):
            clock.advance(hours=1)
            answers.record(each, 1, Grade.GOOD)
        assert exchange(collection, laptop).schedule.interval_days == 250

    def test_a_reset_counts_with_the_answers_after_it(self, collection, laptop, clock):
        for _ in range(2):
            answers.record(collection, 1, Grade.GOOD)
            clock.advance(days=1)
        exchange(collection, laptop)
        bulk.reset(laptop, [1])
        clock.advance(days=5)
        answers.record(collection, 1, Grade.GOOD)
        card = exchange(collection, laptop)
        assert (card.schedule.interval_days, card.reviews) == (1, 3)

    def test_a_chosen_option_arrives_at_its_place_here(self, collection, laptop):
        answers.record(laptop, 1, Grade.AGAIN, chosen=(0,))
        edit(collection, options=choice().options[::-1])
        exchange(laptop, collection)
        assert [review.chosen for review in logged(collection) + logged(laptop)] == [(2,), (2,)]

    def test_a_deleted_cards_reviews_count_once_even_if_it_returns(self, collection, laptop):
        answers.record(laptop, 1, Grade.GOOD)
        bulk.delete(collection, [1])
        assert [send(laptop, collection).reviews for _ in range(2)] == [1, 0]
        batch = reading.read_paths([laptop.path.with_suffix(".json")])
        importing.apply(collection, batch, Rules(restore_deleted=True))
        assert (len(logged(collection)), all_cards(collection)[0].reviews) == (1, 1)
        assert faults(collection) == []

    def test_a_renamed_deck_does_not_come_back(self, collection, laptop):
        decks.change(collection, "My cards", Deck("Slurm"))
        send(laptop, collection)
        assert decks.names(collection) == ["Slurm"]

    def test_a_mock_exam_travels_after_its_deck_is_deleted(self, collection, laptop):
        attempt = mock.start(collection, "My cards", 1, 10, Random(1), False)
        Sitting(collection, attempt, Random(1)).finish()
        bulk.delete_deck(collection, "My cards")
        send(collection, laptop)
        assert mock.attempt(laptop, attempt.uid).score == (0, 1)


def test_a_key_from_a_file_there_settles_the_held_card_here(collection, laptop):
    question = "1. Which command lists jobs?\nA. sinfo\nB. squeue\n"
    import_text(collection, question)
    import_text(laptop, question + "Answer: B")
    note = exchange(collection, laptop).note
    assert (note.correct, note.held) == ((1,), None)


def test_reviews_that_share_a_millisecond_are_neither_doubled_nor_lost(collection, laptop, clock):
    ids, moment = add_basics(collection, 3), clock()
    for card_id in ids:
        answers.record(collection, card_id, Grade.GOOD, at=moment)
    assert send(collection, collection, ".apkg").reviews == 0
    bulk.delete(collection, ids)
    assert [send(collection, laptop).reviews for _ in range(2)] == [3, 0]


@pytest.fixture
def exported(collection, tmp_path):
    answers.record(collection, add_all(collection, [choice()])[0], Grade.GOOD, chosen=(1,))
    export(collection, tmp_path / "all.json")
    return (tmp_path / "all.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ('"interval_days":1', '"interval_days":-1', "schedule of note 1"),
        ('"lapses":0', '"lapses":10000000000000000000', "schedule of note 1"),
        ('"due":"2027', '"due":"9999', "schedule of note 1"),
        ('"memory":null', '"memory":{"stability_days":0,"difficulty":5}', "schedule of note 1"),
        ("250,[1]]", "250,[-70]]", "reviews of note 1"),
        ('"media":[]', '"media":["gone.png"]', "media of note 1"),
        ('"retention_percent":90', '"retention_percent":0', "deck “My cards”"),
        ('"new_per_day":20', '"new_per_day":-5', "daily limits"),
    ],
)
def test_an_impossible_value_in_the_json_is_refused(exported, laptop, old, new, part):
    with pytest.raises(BadInput, match=part):
        importing.apply(laptop, reading.read_bytes(exported.replace(old, new).encode(), "a.json"))
    assert laptop.revision() == 0


def test_a_review_written_twice_counts_once(exported, laptop):
    start = exported.index('"reviews":[[') + len('"reviews":[')
    review = exported[start : exported.index("]]", start) + 2]
    doubled = exported.replace(review, f"{review},{review}")
    assert importing.apply(laptop, reading.read_bytes(doubled.encode(), "a.json")).reviews == 1


def test_marks_set_by_hand_travel_and_so_does_clearing_them(collection, laptop):
    (card_id,) = add_basics(collection, 1)
    answers.record(collection, card_id, Grade.GOOD)
    exchange(collection, laptop)
    bulk.set_due(laptop, [card_id], date(2027, 2, 1))
    bulk.suspend(laptop, [card_id], True)
    exchange(collection, laptop)
    (card,) = all_cards(collection)
    assert (card.suspended, card.schedule.due) == (True, date(2027, 2, 1))
    bulk.suspend(collection, [card_id], False)
    exchange(laptop, collection)
    assert [card.suspended for card in all_cards(laptop) + all_cards(collection)] == [False, False]


def test_an_export_whose_members_a_tool_has_sorted_keeps_its_progress(collection, laptop, tmp_path):
    answers.record(collection, add_basics(collection, 1)[0], Grade.GOOD)
    file = tmp_path / "sorted.json"
    export(collection, file)
    file.write_text(json.dumps(json.loads(file.read_bytes()), sort_keys=True, indent=2))
    importing.apply(laptop, reading.read_paths([file]))
    assert all_cards(laptop) == all_cards(collection)
