from msgspec.structs import replace

from gpucards.domain.reviews import Grade
from gpucards.services import answers, notes
from gpucards.ui.places import Place
from tests.builders import add_all, add_basics, basic, choice
from tests.ui.driving import click, focused, pick, press, settle, shown_text


def deck_rows(window):
    settle()
    return [row.accessibleName() for row in window.stage.current.decks.rows.values()]


def test_it_says_how_much_there_is_within_the_daily_limit(window, collection):
    add_basics(collection, 30, deck="Slurm")
    assert deck_rows(window) == ["Slurm: 20 new"]
    assert "20 cards, about 9 minutes" in shown_text(window)


def test_held_questions_are_announced_and_not_counted_as_work(window, collection):
    add_all(collection, [choice(correct=None, held="It has no key."), basic()])
    settle()
    assert "1 question needs an answer from you" in shown_text(window)
    assert "1 card, about" in shown_text(window)
    notes.settle(collection, 1, [1])
    settle()
    assert "needs an answer" not in shown_text(window)


def test_after_weeks_away_the_limit_holds_and_the_backlog_is_told(window, collection, clock):
    with collection.store.writing("Study"):
        for card_id in add_basics(collection, 500):
            answers.record(collection, card_id, Grade.GOOD)
    clock.advance(days=14)
    settle()
    assert "200 to review. 300 more cards are due" in shown_text(window)
    press("Return")
    assert "1 of 200" in shown_text(window)


def test_inner_decks_unfold_and_are_studied_by_keyboard(window, collection):
    add_all(collection, [basic("Pods?", deck="AIO::K8s"), basic("Jobs?", deck="AIO::Slurm")])
    assert deck_rows(window) == ["AIO: 2 new"]
    press("Down", "Right")
    assert deck_rows(window) == ["AIO: 2 new", "AIO::K8s: 1 new", "AIO::Slurm: 1 new"]
    press("Down", "Down", "Return")
    assert "Jobs?" in shown_text(window)
    assert "1 of 1" in shown_text(window)


def test_the_focus_stays_on_a_deck_when_its_figures_change(window, collection):
    add_basics(collection, 1, deck="B")
    settle()
    press("Down")
    add_all(collection, [basic(deck="A"), basic(deck="B")])
    assert deck_rows(window) == ["A: 1 new", "B: 2 new"]
    assert focused().accessibleName() == "B: 2 new"


def test_a_finished_deck_can_be_practised_from_its_menu(window, collection):
    answers.record(collection, add_basics(collection, 1, deck="My & deck")[0], Grade.GOOD)
    assert deck_rows(window) == ["My & deck: Done for today"]
    press("Return")
    assert window.stage.place is Place.TODAY
    click(window, "Menu of My & deck")
    pick("Practise")
    assert "Practice · My & deck" in shown_text(window)
    assert "Q0" in shown_text(window)


def test_the_streak_and_calendar_count_the_days_studied(window, collection, clock):
    for card_id in add_basics(collection, 3):
        answers.record(collection, card_id, Grade.GOOD)
        clock.advance(days=1)
    settle()
    assert "3-day streak" in shown_text(window)
    heat_map = window.stage.current.heat_map
    assert heat_map.accessibleDescription() == "3 reviews on 3 of the last 30 days"
    assert max(heat_map.cells()) == collection.today()


def test_the_day_rolls_over_at_the_set_hour_without_a_restart(window, collection, clock):
    collection.save_settings(replace(collection.settings, day_start_hour=6))
    answers.record(collection, add_basics(collection, 1)[0], Grade.GOOD)
    clock.advance(hours=17, minutes=59)
    window.watcher.minute.timeout.emit()
    assert deck_rows(window) == ["My cards: Done for today"]
    clock.advance(minutes=1)
    window.watcher.minute.timeout.emit()
    assert deck_rows(window) == ["My cards: 1 due"]
