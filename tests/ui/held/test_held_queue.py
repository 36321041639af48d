from PySide6.QtCore import Qt

from gpucards.services import notes
from gpucards.ui.places import Place
from tests.builders import add_all, basic, choice
from tests.exam_texts import QUESTIONS
from tests.ui.driving import (
    button,
    click,
    in_next_dialog,
    press,
    press_raw,
    settle,
    shown_text,
    type_text,
)
from tests.ui.importing.previewing import answer_next_dialog, paste, stored_notes

NO_KEY = "The text gives no answer."


def keyless(stem="Which command lists queued jobs?"):
    return choice(stem, correct=None, held=NO_KEY)


def queue_of(window, *held):
    ids = add_all(window.context.collection, held)
    settle()
    click(window, "Settle")
    return ids


def test_a_digit_and_enter_settle_each_card(window, collection):
    queue_of(window, keyless(), keyless("Which command lists nodes?"))
    assert NO_KEY in shown_text(window)
    press("Return")
    assert "2 left" in shown_text(window)
    press("2", "Return", "1", "Return")
    assert [(n.correct, n.held) for n in stored_notes(collection)] == [((1,), None), ((0,), None)]
    assert "No card is held" in shown_text(window)
    press("Return")
    assert window.stage.place is Place.STUDY


def test_two_clicks_settle_a_card_and_undo_brings_it_back(window, collection):
    [card_id] = queue_of(window, keyless())
    assert not button(window, "Use this key").isEnabled()
    click(window, "2. squeue")
    click(window, "Use this key")
    assert notes.card(collection, card_id).note.source.key_origin == "you"
    click(window, "Undo: Settle card")
    assert notes.card(collection, card_id).note.held == NO_KEY
    assert window.stage.current.settler.view.chosen == ()
    assert "1 left" in shown_text(window)


def test_several_options_can_be_made_right(window, collection):
    queue_of(window, keyless())
    press("1", "M", "3", "Return")
    assert stored_notes(collection)[0].correct == (0, 2)


def test_too_few_answers_are_queried_and_a_held_key_settles_nothing(window, collection):
    paste(window, QUESTIONS)
    press("Ctrl+Return", "Return")
    press_raw(Qt.Key.Key_Return, repeat=True)
    answer_next_dialog("Choose again")
    press("Return")
    assert stored_notes(collection)[1].held
    press("3", "Return")
    assert stored_notes(collection)[1].correct == (0, 2)


def test_later_passes_a_card_by_and_can_be_undone(window):
    queue_of(window, keyless("First?"), keyless("Second?"))
    press("L")
    assert "Second?" in shown_text(window)
    press("Ctrl+Z")
    assert "First?" in shown_text(window)
    press("L", "L")
    assert "2 cards left for later" in shown_text(window)
    click(window, "Look again")
    assert "First?" in shown_text(window)


def test_delete_removes_the_card_and_escape_leaves(window, collection):
    queue_of(window, keyless("First?"), keyless("Second?"))
    press("Del", "Esc")
    assert [note.stem for note in stored_notes(collection)] == ["Second?"]
    assert window.stage.place is Place.TODAY


def test_an_edit_shows_at_once(window):
    queue_of(window, keyless("First?"))

    def extend(_dialog):
        type_text(" Why?")
        press("Ctrl+Return")

    in_next_dialog(extend)
    press("E")
    assert "First? Why?" in shown_text(window)


def test_the_closest_card_is_shown_and_chooses_nothing(window, qtbot):
    queue_of(window, basic("What shows the queued jobs?", "squeue does"), keyless())
    qtbot.waitUntil(lambda: "squeue does" in shown_text(window))
    assert window.stage.current.settler.view.chosen == ()


def test_a_missing_answer_is_typed(window, collection):
    queue_of(window, basic(answer="", held=NO_KEY))
    press("Return")
    type_text("slurmd, 1 per node")
    press("Return")
    assert [(n.answer, n.held) for n in stored_notes(collection)] == [("slurmd, 1 per node", None)]


def test_two_disputed_answers_are_chosen_between(window, collection):
    for port in (6817, 6818):
        paste(window, f"Q: Which port does slurmd use?\nA: Port {port}")
        press("Ctrl+Return")
    press("Return")
    view = window.stage.current.settler.view
    assert ([row.shown_text for row in view.rows], view.chosen) == (["Port 6818", "Port 6817"], ())
    press("1", "Return")
    assert [(note.answer, note.held) for note in stored_notes(collection)] == [("Port 6818", None)]


def test_a_card_can_be_used_without_its_picture(window, collection):
    paste(
        window, "1. Refer to the exhibit. Which link is down?\nA. The first\nB. The last\nAnswer: B"
    )
    press("Ctrl+Return", "Return")
    assert "Add the picture" in shown_text(window)
    click(window, "Use without it")
    assert [(note.correct, note.held) for note in stored_notes(collection)] == [((1,), None)]


def test_options_that_cite_letters_show_them(window, collection):
    add_all(collection, [choice(options=("x", "y", "Both A and B"), correct=None, held="No key.")])
    press("Ctrl+Shift+H")
    rows = window.stage.current.settler.view.rows
    assert [row.accessibleName() for row in rows[:2]] == ["1. A. x", "2. B. y"]


def test_the_card_widens_with_the_text(window, collection):
    add_all(collection, [choice(correct=None, held="No key.")])
    window.resize(1400, 900)
    press("Ctrl+Shift+H")
    settler = window.stage.current.settler
    before = settler.width()
    window.set_zoom(150)
    settle()
    assert settler.width() == before * 3 // 2
