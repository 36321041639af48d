import pytest
from PySide6.QtCore import QPoint

from gpucards.domain.notes import Option
from gpucards.services import bulk, mock
from tests.builders import add_all, add_basics, choice
from tests.ui.driving import button, click, in_next_dialog, press, settle, shown_text, type_text

OPTIONS = ("sinfo", Option("squeue", "It lists jobs."), "sacct")


@pytest.fixture
def ids(collection):
    made = (
        choice(f"Which <b>{n}</b>?", OPTIONS, explanation=f"Because {n}.", tags=(f"tag{n % 2}",))
        for n in range(3)
    )
    return add_all(collection, made)


@pytest.fixture
def begin(window, qtbot):
    def begun():
        press("Ctrl+2")
        screen = window.stage.current
        qtbot.waitUntil(lambda: not screen.setup.background.busy)
        press("Return")
        return screen

    return begun


def answer(screen, index):
    """Presses the digit of the note's option with that index."""
    press(str(screen.page.sitting.question.order.index(index) + 1))


def hand_in(window):
    in_next_dialog(lambda dialog: click(dialog, "Hand in"))
    click(window, "Hand in…")


def cells(screen):
    return [cell.accessibleName().partition(", ")[2] for cell in screen.page.grid.cells]


def test_without_cards_it_says_what_to_do(window):
    press("Ctrl+2", "Return")
    assert "No questions yet" in shown_text(window)


def test_a_whole_exam_takes_digits_and_enter_and_tells_nothing_until_the_end(ids, window, begin):
    screen = begin()
    in_next_dialog(lambda _dialog: press("Return"))
    for index in (1, 0, 1):
        answer(screen, index)
        text = shown_text(window)
        assert "<b>" in text
        assert not any(words in text for words in ("Because", "It lists", "Right", "Wrong"))
        press("Return")
    text = shown_text(window)
    for words in ("2 of 3 · 66%", "Below the target", "tag0", "Time per question", "Question 2"):
        assert words in text
    explained = set()
    for _ in ids:
        explained.add(screen.page.review.view.explanation.toPlainText())
        press("Right")
    assert explained == {"Because 0.", "Because 1.", "Because 2."}


def test_answers_can_be_flagged_revisited_changed_and_taken_back(ids, window, begin, collection):
    screen = begin()
    answer(screen, 0)
    press("Right", "F")
    assert cells(screen) == ["answered", "not answered, flagged", "not answered"]
    press("Left")
    assert screen.page.view.chosen == (0,)
    answer(screen, 1)
    click(screen.page.grid.cells[2])
    answer(screen, 2)
    press("Ctrl+Z", "Ctrl+Z")
    assert [each.chosen for each in mock.running(collection).questions] == [(1,), (), ()]


def test_enter_does_not_hand_in_an_exam_with_questions_open(ids, window, begin, collection):
    begin()
    in_next_dialog(lambda _dialog: press("Return"))
    press("Return", "Return", "Return")
    assert mock.attempts(collection, None) == []
    assert "Question 3 of 3" in shown_text(window)


def test_a_new_window_resumes_with_the_time_that_was_left(
    ids, window, begin, collection, clock, open_window
):
    screen = begin()
    answer(screen, 1)
    press("Return")
    clock.advance(minutes=2)
    window.close()
    clock.advance(days=1)
    again = open_window(collection)
    press("Ctrl+2")
    assert "1 of 3 answered · 4:00 left" in shown_text(again)
    press("Return")
    assert "Question 2 of 3" in shown_text(again)


def test_a_paused_exam_can_be_discarded(ids, window, begin, collection):
    begin()
    press("Esc")
    in_next_dialog(lambda dialog: click(dialog, "Discard"))
    click(window, "Discard")
    assert mock.running(collection) is None
    assert "3 questions in 6 minutes" in shown_text(window)


def test_when_time_is_up_the_exam_is_handed_in(ids, window, begin, clock, qtbot):
    answer(begin(), 1)
    clock.advance(minutes=61)
    qtbot.waitUntil(lambda: "Time is up" in shown_text(window))
    assert "1 of 3 · 33%" in shown_text(window)


def test_one_click_drills_the_misses(ids, window, begin):
    answer(begin(), 1)
    hand_in(window)
    click(window, "Drill 2 misses")
    assert "Practice · Missed in the mock exam" in shown_text(window)
    assert "1 of 2" in shown_text(window)


def test_past_attempts_are_listed_plotted_and_reviewed(ids, window, begin, collection):
    for index in (1, 0):
        answer(begin(), index)
        hand_in(window)
        press("Esc")
    assert "Best 33%" in shown_text(window)
    bulk.delete(collection, ids)
    settle()
    click(window, "Review")
    assert "0 of 3 · 0%" in shown_text(window)
    assert "This card has since been deleted." in shown_text(window)


def test_a_card_deleted_meanwhile_leaves_the_exam(ids, window, begin, collection):
    screen = begin()
    bulk.delete(collection, [screen.page.sitting.card.id])
    settle()
    assert "Question 1 of 2" in shown_text(window)
    bulk.delete(collection, ids)
    settle()
    assert screen.page is screen.setup


def test_a_deck_without_options_is_answered_in_writing_and_marked(collection, window, begin):
    add_basics(collection, 1)
    begin()
    type_text("of 2 words")
    hand_in(window)
    assert "You wrote: of 2 words" in shown_text(window)
    press("2")
    assert "1 of 1 · 100%" in shown_text(window)


def test_it_opens_on_the_largest_deck_until_another_is_picked(window, collection):
    add_basics(collection, 1, deck="A")
    press("Ctrl+2")
    chooser = window.stage.current.setup.deck
    add_basics(collection, 5, deck="B")
    settle()
    assert chooser.chosen == "B"
    chooser.setFocus()
    press("Up")
    add_basics(collection, 9, deck="C")
    settle()
    assert chooser.chosen == "A"


def test_the_last_question_has_one_button_to_hand_in(ids, window, begin):
    begin()
    press("Return", "Return")
    assert shown_text(window).count("Hand in") == 1


def test_a_result_has_room_and_its_arrows_stay_put_between_cards(window, collection, begin):
    add_all(collection, (choice(f"{n}?", explanation="Because.\n" * n) for n in (0, 9, 60)))
    window.resize(800, 600)
    begin()
    named = window.sidebar.width()
    hand_in(window)
    assert window.sidebar.width() < named
    places = set()
    for _ in range(4):
        click(window, "Next question")
        places.add(button(window, "Next question").mapTo(window, QPoint()).y())
    assert len(places) == 1


def test_a_card_that_is_usually_recalled_asks_to_be_typed(window, collection, begin):
    add_basics(collection, 1)
    begin()
    assert "Type the answer" in shown_text(window)
