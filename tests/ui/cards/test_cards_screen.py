from datetime import timedelta

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gpucards.domain.notes import Markup
from gpucards.domain.reviews import Grade
from gpucards.services import answers, browse, notes
from gpucards.services.collection import Collection
from gpucards.ui.places import Place
from tests.builders import add_all, add_basics, all_cards, basic, choice
from tests.ui.driving import click, in_next_dialog, pick, press, settle, shown_text, type_text

NOTES = [
    basic("What does nvidia-smi show?", "GPU state", deck="Tools", tags=("cli",)),
    choice("Complete --gres=gpu:<number>", deck="Slurm & co"),
    basic("A `daemon` on **each** node?", deck="Slurm & co", markup=Markup.MARKDOWN),
]
QUESTIONS = ["What does nvidia-smi show?", "Complete --gres=gpu:<number>", "A daemon on each node?"]


class Driver:
    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot
        press("Ctrl+3")
        self.screen = window.stage.current
        self.table = self.screen.table
        self.wait()

    def wait(self):
        settle()
        self._qtbot.waitUntil(lambda: not self.screen.busy)

    def press(self, *keys):
        for key in keys:
            press(key)
            self.wait()

    def choose(self, menu, item):
        click(self.screen, menu)
        pick(item)
        self.wait()

    def column(self, at=0):
        self.wait()
        model = self.table.model()
        return [model.index(row, at).data() for row in range(model.rowCount())]

    def text(self):
        self.wait()
        return shown_text(self.window)


@pytest.fixture
def visit(window, qtbot):
    return lambda: Driver(window, qtbot)


@pytest.fixture
def cards(collection, visit):
    add_all(collection, NOTES)
    return visit()


def answering(*steps):
    """In the next dialog: type the first step, then press the others."""

    def act(_dialog):
        type_text(steps[0])
        press(*steps[1:])

    in_next_dialog(act)


def test_an_empty_collection_says_how_to_get_cards(visit):
    assert "No cards yet" in visit().text()


def test_the_table_narrows_as_you_type_and_escape_clears(cards):
    assert cards.column() == QUESTIONS
    type_text("nvidia-s")
    assert cards.column() == QUESTIONS[:1]
    type_text("x")
    assert "No card matches" in cards.text()
    cards.press("Escape")
    assert cards.column() == QUESTIONS


def test_too_long_a_search_is_explained_in_place(cards):
    QApplication.clipboard().setText(" ".join(f"w{n}" for n in range(101)))
    cards.press("Ctrl+V")
    assert "at most 100 words" in cards.text()
    assert QApplication.activeModalWidget() is None


def test_the_preview_follows_the_arrows_and_keeps_angle_brackets(cards):
    assert "GPU state" in cards.text()
    cards.press("Down", "Down")
    assert "Complete --gres=gpu:<number>" in cards.text()
    assert "GPU state" not in cards.text()


def test_filters_can_be_clicked_together(cards):
    cards.choose("Deck", "Slurm")
    assert cards.column() == QUESTIONS[1:]
    cards.choose("Deck", "Tools")
    cards.choose("Tag", "cli")
    cards.choose("Show", "New")
    assert cards.screen.query == "deck:Tools tag:cli is:new "
    assert cards.column() == QUESTIONS[:1]


def test_find_keeps_the_search_that_is_there(cards):
    type_text("daemon")
    cards.press("Down", "Ctrl+F")
    assert cards.screen.bar.field.selectedText() == "daemon"


def test_a_header_sorts_and_then_turns_the_order_round(cards):
    header = cards.table.horizontalHeader().viewport()
    for expected in (QUESTIONS[::-1], QUESTIONS):
        QTest.mouseClick(header, Qt.MouseButton.LeftButton, pos=QPoint(40, 10))
        assert cards.column() == expected


def test_sorting_by_a_column_without_room_brings_it_in(cards):
    assert cards.table.isColumnHidden(8)
    cards.choose("Sort", "Tags")
    assert not cards.table.isColumnHidden(8)
    assert cards.column(8) == ["cli", "", ""]


def test_the_model_is_sound_through_searches_and_changes(cards, collection, qtmodeltester):
    qtmodeltester.check(cards.table.model())
    add_basics(collection, 130)
    assert len(cards.column()) == 133
    type_text("q")
    assert len(cards.column()) == 130
    qtmodeltester.check(cards.table.model())


def test_select_all_reaches_beyond_the_first_page(collection, visit):
    add_basics(collection, 250)
    cards = visit()
    cards.press("Down", "Ctrl+A", "S")
    assert len(browse.find_ids(collection, "is:suspended")) == 250
    assert "250 of 250 cards selected" in cards.text()
    cards.press("Ctrl+Z", "End")
    assert set(cards.column(1)) == {"New"}
    assert cards.table.current.note.stem == "Q249"


def test_flag_and_suspend_turn_on_and_off(cards, collection):
    cards.press("Down", "F", "S")
    assert (all_cards(collection)[0].flagged, cards.column(1)[0]) == (True, "Suspended")
    cards.choose("Change", "Unsuspend")
    cards.press("F")
    assert (all_cards(collection)[0].flagged, cards.column(1)[0]) == (False, "New")


def test_letters_typed_in_the_search_change_no_card(cards, collection):
    revision = collection.revision()
    type_text("fsmtdr")
    cards.press("Backspace")
    assert (cards.screen.query, collection.revision()) == ("fsmtd", revision)


def test_selected_cards_are_moved_tagged_and_rescheduled(cards, collection):
    cards.press("Down", "Shift+Down")
    for key, typed in (("M", "Exam"), ("T", "one, two"), ("Shift+T", "two"), ("D", "3")):
        answering(typed, "Return")
        cards.press(key)
    first, second, third = all_cards(collection)
    assert [card.note.deck for card in (first, second, third)] == ["Exam", "Exam", "Slurm & co"]
    assert (first.note.tags, second.note.tags) == (("cli", "one"), ("one",))
    assert second.schedule.due == collection.today() + timedelta(days=3)


def test_delete_asks_then_moves_on_to_the_next_card_and_can_be_undone(cards):
    cards.press("Down", "Down")
    answering("", "Return")
    cards.press("Del")
    assert cards.column() == QUESTIONS
    in_next_dialog(lambda dialog: click(dialog, "Delete"))
    cards.press("Del")
    assert cards.column() == [QUESTIONS[0], QUESTIONS[2]]
    assert cards.table.selected_ids() == [3]
    click(cards.window.toast, "Undo")
    assert cards.column() == QUESTIONS


def test_delete_says_that_a_reverse_card_goes_too(collection, visit):
    notes.add(collection, basic(reversed=True))
    cards, said = visit(), []
    in_next_dialog(lambda dialog: (said.append(shown_text(dialog)), press("Escape")))
    cards.press("Down", "Del")
    assert "Delete 2 cards?" in said[0]
    assert "1 other card" in said[0]


def test_a_leech_shows_its_history_and_can_be_reset(collection, clock, visit):
    _, leech, _ = add_all(collection, NOTES)
    for _ in range(6):
        answers.record(collection, leech, Grade.AGAIN, chosen=(2,))
        clock.advance(days=1)
    cards = visit()
    cards.choose("Show", "Leeches")
    assert "A leech: forgotten 5 times." in cards.text()
    assert "4 Jan\nAgain · next in 1 day\nChose “sacct”" in cards.text()
    in_next_dialog(lambda dialog: click(dialog, "Reset"))
    cards.press("Down", "R")
    assert "No card matches" in cards.text()


def test_history_survives_the_removal_of_a_chosen_option(collection, visit):
    card_id = notes.add(collection, choice())
    answers.record(collection, card_id, Grade.AGAIN, chosen=(2,))
    notes.edit(collection, 1, choice(options=("sinfo", "squeue")))
    assert "4 Jan\nAgain" in visit().text()


def test_duplicates_stand_next_to_each_other(collection, visit):
    add_all(collection, map(basic, ["Why?", "How?", "Only once", "why", "HOW"]))
    cards = visit()
    cards.choose("Show", "Duplicates")
    assert cards.column() == ["HOW", "How?", "why", "Why?"]


def test_enter_edits_the_current_card(cards):
    cards.press("Down")
    answering(" Today", "Ctrl+Return")
    cards.press("Return")
    assert cards.column()[0] == "What does nvidia-smi show? Today"


def test_a_change_from_another_process_shows_up(cards, collection, qtbot):
    other = Collection.open(collection.path)
    notes.edit(other, 1, replace(NOTES[0], stem="Changed elsewhere"))
    other.close()
    qtbot.waitUntil(lambda: cards.column()[0] == "Changed elsewhere")


@pytest.mark.parametrize(("item", "moves"), [("Study those", True), ("Practise them", False)])
def test_a_search_can_be_studied_or_practised(cards, collection, item, moves):
    type_text("daemon")
    cards.wait()
    cards.choose("Study these", item)
    assert cards.window.stage.place is Place.STUDY
    press("Return", "Return")
    *others, found = all_cards(collection)
    assert (found.reviews, found.is_new) == (1, not moves)
    assert not any(card.reviews for card in others)


def test_the_window_indexes_new_cards_without_being_asked(window, collection, qtbot):
    add_basics(collection, 3)
    assert browse.index_is_behind(collection)
    qtbot.waitUntil(lambda: not browse.index_is_behind(collection), timeout=20_000)


def test_it_fits_a_small_window(cards):
    cards.window.resize(800, 600)
    cards.wait()
    assert (cards.window.width(), cards.window.height()) == (800, 600)
    assert cards.screen.beside.y() > cards.table.y()


def test_exam_text_pasted_into_the_search_field_is_imported_and_a_line_is_looked_for(window):
    press("Ctrl+3")
    field = window.stage.current.bar.field
    QApplication.clipboard().setText("slurmd\n")
    press("Ctrl+V")
    assert field.text().strip() == "slurmd"
    QApplication.clipboard().setText("Which daemon?\nA. slurmd\nB. munged\nAnswer: A")
    press("Ctrl+V")
    assert "Add 1 card" in shown_text(window)
