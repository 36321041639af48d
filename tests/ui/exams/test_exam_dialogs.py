from datetime import date

import pytest
from PySide6.QtWidgets import QTableView

from gpucards.domain.decks import Blueprint, ExamDomain, SchedulerName
from gpucards.services import plan
from tests.builders import add_basics
from tests.ui.driving import (
    click,
    dismiss_message,
    in_next_dialog,
    pick,
    press,
    settle,
    shown_text,
    type_text,
)


@pytest.fixture(autouse=True)
def cards(collection):
    add_basics(collection, 100, deck="Exam", tags=("jobs",))


def from_deck_menu(window, item, act):
    in_next_dialog(act)
    click(window, "Menu of Exam")
    pick(item)
    settle()


def test_a_date_and_a_day_off_are_set_by_keyboard_and_today_tells_the_plan(window, collection):
    def fill(dialog):
        press("Up")
        assert "Exam is in 36 days" in shown_text(dialog)
        click(dialog, "Days off")
        dialog.calendar.findChild(QTableView).setFocus()
        press("Right", "Space", "Right", "Space", "Space", "Return")

    from_deck_menu(window, "Exam plan", fill)
    deck = collection.deck("Exam")
    assert (deck.exam_date, deck.days_off) == (date(2027, 2, 9), (date(2027, 1, 5),))
    assert "10 new. Exam is in 36 days: on track to see every card by 14 Jan." in shown_text(window)
    from_deck_menu(window, "Exam plan", lambda dialog: click(dialog, "Clear the date"))
    assert "on track" not in shown_text(window)


def test_a_day_picked_in_the_calendar_is_the_exam_date(window, collection):
    def fill(dialog):
        dialog.calendar.findChild(QTableView).setFocus()
        press("Down", "Down", "Space")
        assert dialog.date.text() == "22 February 2027"
        press("Return")

    from_deck_menu(window, "Exam plan", fill)
    deck = collection.deck("Exam")
    assert (deck.exam_date, deck.days_off) == (date(2027, 2, 22), ())


def test_today_offers_the_limit_that_would_do(window, collection):
    plan.set_exam(collection, "Exam", date(2027, 1, 7))
    settle()
    assert "a limit of 20 new cards a day is too low" in shown_text(window)
    click(window, "Raise it to 50")
    assert "50 new. Exam is in 3 days: on track" in shown_text(window)


def test_the_plan_dialog_makes_the_same_offer(window, collection):
    plan.set_exam(collection, "Exam", date(2027, 1, 7))
    from_deck_menu(window, "Exam plan", lambda _dialog: press("Return"))
    assert collection.deck("Exam").new_per_day == 50


def test_a_blueprint_is_typed_in_refused_while_unsound_and_removed(window, collection):
    def fill(dialog):
        click(dialog, "Add a domain")
        type_text("Running jobs")
        click(dialog, "Save")
        assert dismiss_message() == "Each domain needs a name and a tag."
        dialog.rows[0].name.setFocus()
        press("Tab")
        type_text("jobs")
        assert "100 cards" in shown_text(dialog)
        click(dialog, "Save")

    from_deck_menu(window, "Blueprint", fill)
    assert collection.deck("Exam").blueprint == Blueprint(
        (ExamDomain("Running jobs", "jobs", 100),)
    )
    from_deck_menu(window, "Blueprint", lambda dialog: click(dialog, "Remove blueprint"))
    assert collection.deck("Exam").blueprint is None


def test_fsrs_is_chosen_by_keyboard_and_undone(window, collection, qtbot):
    def choose(dialog):
        qtbot.waitUntil(dialog.sm2.hasFocus)
        press("Down", "Tab", "Up", "Return")

    from_deck_menu(window, "Scheduler", choose)
    deck = collection.deck("Exam")
    assert (deck.scheduler, deck.retention_percent) == (SchedulerName.FSRS, 91)
    click(window, "Undo")
    assert collection.deck("Exam").scheduler is SchedulerName.SM2


def test_today_offers_to_set_an_exam_date_until_every_deck_has_one(window, collection):
    add_basics(collection, 1, deck="Exam::Inner")
    add_basics(collection, 1, deck="Other")
    settle()
    click(window, "Set an exam date")
    in_next_dialog(lambda dialog: click(dialog, "Save"))
    pick("Exam")
    assert collection.deck("Exam").exam_date == date(2027, 2, 8)
    in_next_dialog(lambda dialog: click(dialog, "Save"))
    click(window, "Set an exam date")
    assert collection.deck("Other").exam_date == date(2027, 2, 8)
    assert "Set an exam date" not in shown_text(window)


def test_the_plan_dialog_fits_a_small_window_with_large_text(window):
    window.resize(800, 600)
    window.set_zoom(150)

    def measure(dialog):
        settle()
        assert dialog.size().boundedTo(window.size()) == dialog.size()
        assert dialog.calendar.visibleRegion().boundingRect() == dialog.calendar.rect()
        dialog.reject()

    in_next_dialog(measure)
    window.context.go.exam_plan("Exam")
