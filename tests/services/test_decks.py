import pytest

from gpucards.domain.decks import Deck, SchedulerName
from gpucards.domain.errors import BadInput
from gpucards.services import bulk, decks
from gpucards.services.study import Session
from tests.builders import add_all, add_basics, all_cards, basic


@pytest.fixture
def tree(collection):
    add_all(collection, [basic(name, deck=name) for name in ("A", "A::B", "AB")])
    return collection


def decks_of_cards(collection):
    return [card.note.deck for card in all_cards(collection)]


def test_a_new_deck_joins_the_one_above_it_and_is_scheduled_like_it(collection):
    decks.create(collection, Deck("Exam", scheduler=SchedulerName.FSRS))
    assert decks.create(collection, Deck(" exam ::  Day  one ")) == "Exam::Day one"
    assert collection.deck("Exam::Day one").scheduler is SchedulerName.FSRS


def test_the_scheduler_is_handed_down_through_a_level_that_is_new_too(collection):
    decks.create(collection, Deck("Exam", scheduler=SchedulerName.FSRS, retention_percent=85))
    decks.create(collection, Deck("Exam::Week::Day"))
    assert [(deck.scheduler, deck.retention_percent) for deck in collection.decks().values()] == [
        (SchedulerName.FSRS, 85)
    ] * 3


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Z", ["Z", "Z::B", "AB"]),
        ("a", ["a", "a::B", "AB"]),
        ("ab::A", ["AB::A", "AB::A::B", "AB"]),
        ("New::A", ["New::A", "New::A::B", "AB"]),
    ],
)
def test_renaming_takes_the_decks_inside_along(tree, name, expected):
    decks.change(tree, "A", Deck(name))
    assert decks_of_cards(tree) == expected
    assert {each.split("::")[0] for each in expected} <= set(decks.names(tree))
    tree.undo()
    assert decks_of_cards(tree) == decks.names(tree) == ["A", "A::B", "AB"]


@pytest.mark.parametrize(
    ("name", "why"), [("ab", "already a deck"), ("a::C", "inside itself"), (" :: ", "needs a name")]
)
def test_a_name_that_cannot_be_changes_nothing(tree, name, why):
    revision = tree.revision()
    with pytest.raises(BadInput, match=why):
        decks.change(tree, "A", Deck(name))
    assert tree.revision() == revision


def test_deleting_takes_cards_and_inner_decks_and_can_be_undone(tree):
    assert bulk.delete_deck(tree, "A") == 2
    assert decks_of_cards(tree) == decks.names(tree) == ["AB"]
    assert tree.undo() == "Delete deck"
    assert decks_of_cards(tree) == ["A", "A::B", "AB"]


def test_a_limit_holds_for_the_decks_inside(collection):
    add_basics(collection, 5, deck="A::B")
    decks.change(collection, "A", Deck("A", new_per_day=2))
    assert Session(collection, "A::B").total == 2
    assert decks.inherited_limits(collection, "A::B") == (2, 200)
