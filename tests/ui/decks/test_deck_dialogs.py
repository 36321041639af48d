import pytest

from gpucards.domain.decks import Blueprint, Deck
from gpucards.services import decks
from tests.builders import add_basics, all_cards
from tests.ui.driving import click, in_next_dialog, pick, press, settle, shown_text, type_text


@pytest.fixture
def deck_menu(collection, window):
    decks.create(collection, Deck("Exam"))
    decks.create(collection, Deck("Slurm", blueprint=Blueprint(questions=7)))
    add_basics(collection, 5, deck="Slurm::Jobs")
    settle()

    def choose(deck, item, act=None):
        click(window, f"Menu of {deck}")
        if act:
            in_next_dialog(act)
        pick(item)

    return choose


def test_a_deck_is_made_from_the_keyboard(window, collection):
    in_next_dialog(lambda _: (type_text("R&D <b>"), press("Return")))
    press("Ctrl+Shift+N")
    assert decks.names(collection) == ["R&D <b>"]


def test_a_name_in_use_is_explained_and_can_be_put_right(deck_menu, collection):
    def act(dialog):
        type_text("jobs")
        press("Return")
        assert "already a deck named “Slurm::Jobs”" in shown_text(dialog)
        type_text(" 2")
        press("Return")

    deck_menu("Slurm", "New deck inside", act)
    assert "Slurm::jobs 2" in decks.names(collection)


def test_a_deck_is_renamed_nested_and_limited_in_one_step(deck_menu, collection, window):
    def act(_dialog):
        type_text("Batch")
        press("Tab", "Down", "Tab")
        type_text("x2")
        press("Return")

    deck_menu("Slurm", "Rename", act)
    expected = Deck("Exam::Batch", new_per_day=2, blueprint=Blueprint(questions=7))
    assert collection.deck("Exam::Batch") == expected
    assert all_cards(collection)[0].note.deck == "Exam::Batch::Jobs"
    assert "2 cards" in shown_text(window)
    press("Ctrl+Z")
    assert decks.names(collection) == ["Exam", "Slurm", "Slurm::Jobs"]


def test_deleting_says_what_goes_and_can_be_undone(deck_menu, collection, window):
    def act(dialog):
        assert "5 cards and 1 deck inside it" in shown_text(dialog)
        click(dialog, "Delete")

    deck_menu("Slurm", "Delete", act)
    assert (decks.names(collection), all_cards(collection)) == (["Exam"], [])
    click(window.toast, "Undo")
    assert len(all_cards(collection)) == 5


def test_an_empty_deck_goes_without_a_question(deck_menu, collection):
    deck_menu("Exam", "Delete")
    assert decks.names(collection) == ["Slurm", "Slurm::Jobs"]


def test_a_long_description_leaves_the_buttons_within_a_small_window(collection, deck_menu):
    decks.create(collection, Deck("Wordy", description="A line.\n" * 30))
    settle()
    heights = []
    deck_menu(
        "Wordy",
        "Rename",
        lambda dialog: (settle(), heights.append(dialog.height()), dialog.reject()),
    )
    assert heights[0] <= 560
