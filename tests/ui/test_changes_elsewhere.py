"""The collection changes under a screen or dialog that is open."""

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gpucards.services import backups, bulk, mock, notes
from tests.builders import add_all, add_basics, all_cards, basic, choice
from tests.exam_texts import QUESTIONS
from tests.ui.driving import click, dismiss_message, in_next_dialog, press, settle, shown_text
from tests.ui.importing.previewing import answer_next_dialog, paste, stored_notes
from tests.ui.study.studying import begin, grades, key_of


def change_note(collection, **fields):
    card = all_cards(collection)[0]
    notes.edit(collection, card.note_id, replace(card.note, **fields))
    settle()


def begin_exam(window, qtbot):
    ids = add_all(window.context.collection, [choice()])
    press("Ctrl+2")
    qtbot.waitUntil(window.stage.current.setup.start.isEnabled)
    press("Return")
    return ids


def test_a_checked_answer_is_not_written_into_a_restored_backup(window, collection, clock):
    screen = begin(window, choice())
    backups.take(collection.path, clock())
    press("1")
    assert screen.attempt.revealed

    def restore(dialog):
        answer_next_dialog("Restore")
        click(dialog.ok)

    in_next_dialog(restore)
    window.context.go.backups()
    assert grades(collection) == []


def test_a_key_is_not_given_to_the_held_card_that_took_anothers_place(window, collection):
    stems = ("Which TWO commands list jobs?", "Which command lists nodes?")
    first, _ = add_all(collection, (choice(stem, correct=None, held="No key.") for stem in stems))
    settle()
    click(window, "Settle")

    def delete_and_agree(dialog):
        bulk.delete(collection, [first])
        settle()
        click(dialog, "Use it anyway")

    in_next_dialog(delete_and_agree)
    press("1", "Return")
    assert [note.correct for note in stored_notes(collection)] == [None]


def test_a_key_chosen_among_other_options_is_refused(window, collection):
    press(key_of(begin(window, choice(correct=(1,))), "sinfo"))

    def reorder_and_save(dialog):
        change_note(collection, options=stored_notes(collection)[0].options[::-1], correct=(2,))
        click(dialog.ok)
        assert "changed elsewhere" in dismiss_message()
        dialog.reject()

    in_next_dialog(reorder_and_save)
    press("K")
    assert stored_notes(collection)[0].correct == (2,)


def test_the_editor_asks_before_it_overwrites_a_newer_version(window, collection):
    begin(window, basic())

    def edit(editor):
        editor.form.explanation.setPlainText("Mine")
        change_note(collection, answer="Newer")
        answer_next_dialog("Keep editing")
        editor.accept()
        assert stored_notes(collection)[0].answer == "Newer"
        answer_next_dialog("Save anyway")
        editor.accept()

    in_next_dialog(edit)
    press("E")
    assert stored_notes(collection)[0].explanation == "Mine"


def test_an_exam_that_is_no_longer_stored_takes_no_more_answers(window, collection, qtbot):
    begin_exam(window, qtbot)
    mock.discard(collection)
    settle()
    assert window.stage.current.page is window.stage.current.setup
    assert "The exam has ended" in shown_text(window)


def test_an_exam_may_lose_its_cards_while_it_is_handed_in(window, collection, qtbot):
    ids = begin_exam(window, qtbot)

    def delete_and_agree(dialog):
        bulk.delete(collection, ids)
        settle()
        click(dialog, "Hand in")

    in_next_dialog(delete_and_agree)
    press("Return")
    assert window.stage.current.page is window.stage.current.setup


def test_an_import_offers_undo_only_while_it_is_the_last_change(window, collection):
    paste(window, QUESTIONS)
    press("Ctrl+Return")
    undo = window.stage.current.done.undo
    assert undo.isVisible()
    add_basics(collection, 1)
    settle()
    assert not undo.isVisible()


def test_the_study_menu_closes_when_nothing_is_left_to_study(window, collection, qtbot):
    ids = add_basics(collection, 1)
    press("Ctrl+3")
    screen = window.stage.current
    qtbot.waitUntil(lambda: not screen.busy)
    screen.study.menu().popup(window.pos())
    bulk.delete(collection, ids)
    qtbot.waitUntil(lambda: not screen.study.isEnabled())
    assert QApplication.activePopupWidget() is None
