from collections import Counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from gpucards.domain.notes import Option
from gpucards.services import notes
from tests.builders import choice
from tests.ui.driving import click, focused, in_next_dialog, press, press_raw, settle, shown_text
from tests.ui.study.studying import begin, grades, key_of, logged

NOTED = (Option("sinfo", "Lists nodes."), Option("squeue", "Lists jobs."), Option("sacct"))
FABRICS = choice("Which two are fabrics?", ("InfiniBand", "ext4", "Ethernet"), (0, 2))


def order(screen):
    return tuple(row.shown_text for row in screen.page.view.rows)


def test_a_one_answer_card_takes_two_keys(window, collection, clock):
    screen = begin(window, choice())
    clock.advance(seconds=7)
    press(key_of(screen, "squeue"), "Return")
    (review,) = logged(collection)
    assert (review.grade.name, review.chosen, review.duration_ms // 1000) == ("GOOD", (1,), 7)
    assert "Session complete" in shown_text(window)


def test_nothing_gives_the_answer_away_before_the_choice(window):
    screen = begin(window, choice(options=NOTED, explanation="It reads the queue."))
    assert "reads the queue" not in shown_text(window)
    assert not any(row.accessibleDescription() or row.verdict for row in screen.page.view.rows)


def test_a_wrong_choice_shows_verdict_notes_and_explanation_in_words(window):
    screen = begin(window, choice(options=NOTED, explanation="It reads the queue."))
    press(key_of(screen, "sinfo"))
    said = {row.shown_text: row.accessibleDescription() for row in screen.page.view.rows}
    assert said == {
        "sinfo": "Your answer is wrong. Lists nodes.",
        "squeue": "Right answer, not chosen. Lists jobs.",
        "sacct": "",
    }
    assert "It reads the queue." in shown_text(window)
    assert "comes back later today" in shown_text(window)


def test_a_wrong_choice_cannot_be_graded_good_and_comes_back(window, collection):
    screen = begin(window, choice())
    press(key_of(screen, "sinfo"), "3")
    assert grades(collection) == []
    press("Return")
    press(key_of(screen, "squeue"), "Return")
    assert grades(collection) == ["AGAIN", "GOOD"]


def test_a_right_choice_may_be_called_a_guess(window, collection):
    screen = begin(window, choice())
    press(key_of(screen, "squeue"))
    assert "Again" not in shown_text(window)
    click(window, "Guessed")
    assert grades(collection) == ["HARD"]


def test_several_answers_wait_for_enter_and_can_be_unticked(window, collection):
    screen = begin(window, FABRICS)
    press(*(key_of(screen, text) for text in ("ext4", "InfiniBand", "Ethernet", "ext4")))
    assert not screen.page.view.revealed
    press("Return", "Return")
    assert [(each.grade.name, each.chosen) for each in logged(collection)] == [("GOOD", (0, 2))]


def test_a_partly_right_choice_fails(window, collection):
    screen = begin(window, FABRICS)
    press(key_of(screen, "Ethernet"), "Return")
    assert "Only partly right" in shown_text(window)
    press("Return")
    assert grades(collection) == ["AGAIN"]


def test_a_stray_enter_does_not_fail_a_card(window, collection):
    screen = begin(window, choice())
    press("Return", "Return", "Space")
    assert not screen.page.view.revealed
    press("D", "Return")
    assert grades(collection) == ["AGAIN"]


def test_a_click_answers(window, collection):
    screen = begin(window, choice())
    click(screen.page.view.rows[int(key_of(screen, "squeue")) - 1])
    click(window, "Easy")
    assert grades(collection) == ["EASY"]


def test_each_of_twelve_options_is_reached_by_keyboard(window):
    screen = begin(window, choice(options=[f"GPU {n}" for n in range(12)], correct=range(11)))
    press(*"1234567890", "Up", "Space", "Up", "Space")
    assert screen.page.view.chosen == tuple(range(12))


def test_arrows_and_space_answer_without_a_digit(window, collection):
    screen = begin(window, choice())
    press(*["Down"] * int(key_of(screen, "squeue")), "Space", "Space")
    assert grades(collection) == ["GOOD"]


def test_every_order_occurs_and_holds_until_the_reveal(window):
    screen = begin(window, choice(correct=(0,)))
    screen.random.seed(1)
    orders = Counter()
    for _ in range(60):
        asked = order(screen)
        press("D")
        assert order(screen) == asked
        orders[asked] += 1
        press("Return")
    assert len(orders) == 6


def test_all_of_the_above_stays_last(window):
    screen = begin(window, choice(options=("MIG", "All of the above", "MPS", "vGPU")))
    for _ in range(8):
        assert order(screen)[-1] == "All of the above"
        press("D", "Return")


def test_options_that_cite_letters_keep_their_order_and_show_them(window):
    screen = begin(window, choice(options=("MIG", "MPS", "Both A and B")))
    names = [row.accessibleName() for row in screen.page.view.rows]
    assert names == ["1. A. MIG", "2. B. MPS", "3. C. Both A and B"]


def test_angle_brackets_stay_visible(window):
    flag = "--gres=gpu:<number>"
    screen = begin(window, choice(f"What is {flag}?", (flag, "<b>x</b>"), (0,), deck="<i>R&D"))
    assert set(order(screen)) == {flag, "<b>x</b>"}
    assert f"What is {flag}?" in shown_text(window)
    assert "<i>R&D" in shown_text(window)


def test_the_focus_moves_to_each_question_and_verdict(window):
    screen = begin(window, choice(), FABRICS)
    assert (focused().accessibleName(), focused().toPlainText()) == ("Question", choice().stem)
    press(key_of(screen, "sacct"))
    assert (focused().text(), focused().accessibleDescription()) == (
        "Wrong",
        "The answer is: squeue",
    )
    press("Return")
    assert focused().toPlainText() == FABRICS.stem


def test_a_held_key_never_answers_twice(window, collection):
    screen = begin(window, choice(options=("a", "b", "Both A and B"), correct=(2,)), FABRICS)
    press("3")
    for key in (Qt.Key.Key_3, Qt.Key.Key_Return, Qt.Key.Key_Space):
        press_raw(key, repeat=True)
    assert grades(collection) == []
    press("3")
    press_raw(Qt.Key.Key_3, repeat=True)
    assert (grades(collection), screen.page.view.chosen) == (["GOOD"], ())


def test_leaving_keeps_a_checked_answer(window, collection):
    screen = begin(window, choice())
    press(key_of(screen, "sinfo"), "Esc")
    assert grades(collection) == ["AGAIN"]
    assert "1 to repeat" in shown_text(window)


def test_undo_takes_back_a_slip_before_it_takes_back_an_answer(window, collection):
    screen = begin(window, choice(), choice("Second?"))
    press(key_of(screen, "squeue"), "Return")
    press(key_of(screen, "sinfo"), "Ctrl+Z")
    assert (screen.attempt.card.id, screen.page.view.revealed) == (2, False)
    assert grades(collection) == ["GOOD"]
    press("Ctrl+Z")
    assert (screen.attempt.card.id, grades(collection), grades(collection, 2)) == (1, [], [])


def test_a_wrong_key_is_put_right_and_the_answer_judged_again(window, collection):
    screen = begin(window, choice())
    press(key_of(screen, "sacct"))
    in_next_dialog(lambda _dialog: press("Return"))
    press("K")
    assert notes.card(collection, 1).note.correct == (2,)
    press("Return")
    assert grades(collection) == ["GOOD"]


def test_changing_the_key_of_a_known_card_offers_to_relearn_it(window, collection, clock):
    screen = begin(window, choice())
    press(key_of(screen, "squeue"), "Return", "Return")
    clock.advance(days=1)
    window.watcher.check()
    press("Return")
    press(key_of(screen, "sacct"))
    in_next_dialog(lambda dialog: dialog.relearn.isVisible() and press("Return"))
    press("K")
    assert notes.card(collection, 1).is_new
    assert grades(collection) == ["GOOD"]


def test_an_edit_in_mid_card_keeps_the_order_and_the_choice(window, collection):
    screen = begin(window, FABRICS)
    press(key_of(screen, "Ethernet"))
    asked = order(screen)
    notes.edit(collection, 1, replace(FABRICS, stem="Which are networks?"))
    settle()
    assert "Which are networks?" in shown_text(window)
    assert (order(screen), screen.page.view.chosen) == (asked, (2,))


def test_reordering_the_options_asks_the_card_afresh(window, collection):
    screen = begin(window, choice())
    press(key_of(screen, "squeue"))
    notes.edit(collection, 1, choice(options=("squeue", "sinfo", "sacct"), correct=(0,)))
    settle()
    assert not screen.page.view.revealed


def test_a_number_replaces_the_key_unless_several_are_allowed(window, collection):
    screen = begin(window, choice())
    sinfo, squeue, sacct = (key_of(screen, text) for text in ("sinfo", "squeue", "sacct"))

    def correct(dialog):
        assert f"The present key is {squeue}." in shown_text(dialog)
        press(sacct, "Return")

    press(squeue)
    in_next_dialog(correct)
    press("K")
    assert notes.card(collection, 1).note.correct == (2,)
    in_next_dialog(lambda _dialog: press("M", sinfo, "Return"))
    press("K")
    assert notes.card(collection, 1).note.correct == (0, 1)


@pytest.mark.parametrize("percent", [100, 150])
def test_the_key_can_be_disputed_without_scrolling_past_the_explanation(window, percent):
    window.resize(800, 600)
    window.set_zoom(percent)
    screen = begin(window, choice(explanation="Because.\n" * 100))
    press(key_of(screen, "squeue"))
    dispute = screen.page.footer.wrong_key
    assert dispute.visibleRegion().boundingRect().size() == dispute.sizeHint()
    assert window.width() == 800
