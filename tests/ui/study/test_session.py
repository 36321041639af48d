import sqlite3

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from gpucards.domain.errors import NotSaved
from gpucards.domain.notes import Source
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.services import answers, notes
from gpucards.ui.places import Place
from tests.builders import add_all, add_basics, basic, choice
from tests.ui.driving import (
    button,
    click,
    dismiss_message,
    in_next_dialog,
    press,
    press_raw,
    settle,
    shown_text,
    type_text,
)
from tests.ui.study.studying import begin, grades, key_of, logged


def in_view(widget, window):
    return not widget.visibleRegion().isEmpty() and window.rect().contains(
        widget.mapTo(window, QPoint(widget.width() - 1, 0))
    )


def test_each_answer_is_on_disk_before_the_next_card(window, collection):
    begin(window, *(basic(f"Q{n}") for n in range(11)))
    press(*["Return"] * 20)
    other = sqlite3.connect(collection.path)
    assert other.execute("SELECT count(*) FROM reviews").fetchone() == (10,)
    other.close()


def test_an_answer_that_cannot_be_saved_is_explained_and_can_be_retried(
    window, collection, monkeypatch
):
    def full(*_args, **_fields):
        raise NotSaved("The disk is full.")

    begin(window, basic())
    press("Return")
    with monkeypatch.context() as patch:
        patch.setattr(answers, "record", full)
        press("3")
    assert dismiss_message() == "The disk is full."
    press("3")
    assert grades(collection) == ["GOOD"]


def test_undo_and_redo_move_through_the_session_even_from_its_summary(window, collection):
    screen = begin(window, basic())
    press("Return", "Return", "Ctrl+Z")
    assert (screen.page.isVisible(), grades(collection)) == (True, [])
    press("Ctrl+Shift+Z")
    assert (screen.summary.isVisible(), grades(collection)) == (True, ["GOOD"])


def test_the_summary_tells_how_it_went_and_what_is_next(window):
    begin(window, basic("One?"), basic("Two?"))
    press("Return", "1", "Return", "3", "Return", "3")
    for words in ("2 cards", "50%", "Next: 2 cards tomorrow.", "Practise the 1 missed"):
        assert words in shown_text(window)
    press_raw(Qt.Key.Key_Return, repeat=True)
    assert window.stage.place is Place.STUDY
    press("Return")
    assert "Done for today" in shown_text(window)
    assert window.sidebar.isVisible()


def test_practising_the_missed_cards_leaves_their_schedule_alone(window, collection):
    screen = begin(window, basic("One?"), basic("Two?"))
    press("Return", "3", "Return", "1", "Return", "3")
    schedule = notes.card(collection, 2).schedule
    press("P")
    assert (screen.attempt.card.id, screen.header.position.text()) == (2, "1 of 1")
    press("Return", "4")
    assert logged(collection, 2)[-1].kind is ReviewKind.PRACTICE
    assert notes.card(collection, 2).schedule == schedule


def test_a_search_is_studied_and_leads_back_to_where_it_began(window, collection):
    add_all(collection, [basic("About MIG?"), basic("About NCCL?")])
    press("Ctrl+,")
    window.context.go.study_search("nccl")
    assert "About NCCL?" in shown_text(window)
    press("Return", "Return", "Return")
    assert window.stage.place is Place.SETTINGS


def test_f_flags_without_disturbing_the_card(window, collection):
    screen = begin(window, basic())
    press("Return", "F")
    assert notes.card(collection, 1).flagged
    assert screen.page.view.revealed
    click(window, "Flagged")
    assert not notes.card(collection, 1).flagged


def test_s_suspends_and_the_toast_undoes_it(window, collection):
    screen = begin(window, basic("One?"), basic("Two?"))
    press("S")
    assert (notes.card(collection, 1).suspended, screen.attempt.card.id) == (True, 2)
    click(window.toast, "Undo")
    assert not notes.card(collection, 1).suspended


def test_suspending_a_checked_choice_keeps_the_answer(window, collection):
    screen = begin(window, choice(), basic())
    press("1", "S")
    card = notes.card(collection, 1)
    assert (card.reviews, card.suspended, screen.attempt.card.id) == (1, True, 2)


def test_a_leech_is_offered_for_rewriting(window, collection, clock):
    add_basics(collection, 1)
    for grade in (Grade.GOOD, Grade.AGAIN) * 5:
        answers.record(collection, 1, grade)
        clock.advance(days=30)
    begin(window)
    assert "Rewrite" not in shown_text(window)
    press("Return")
    assert "forgotten this card 5 times" in shown_text(window)
    assert button(window, "Rewrite")


def test_the_source_shows_with_the_answer(window):
    begin(window, basic(source=Source("set-3.txt", 8)))
    press("Return")
    assert "Source: set-3.txt, line 8" in shown_text(window)


def test_a_question_of_two_thousand_words_fits_a_small_window(window, collection):
    window.resize(800, 600)
    screen = begin(window, choice("A very long question indeed. " * 400))
    bar, rows = screen.page.scroller.verticalScrollBar(), screen.page.view.rows
    press("PgDown")
    assert 0 < bar.value() < bar.maximum()
    press("Down")
    assert in_view(rows[0], window)
    press(key_of(screen, "squeue"))
    assert in_view(button(window, "Easy"), window)
    assert (window.width(), window.height()) == (800, 600)
    assert not screen.page.scroller.horizontalScrollBar().isVisible()


def test_a_word_too_long_for_the_window_wraps(window):
    window.resize(800, 600)
    long = "x" * 600
    screen = begin(window, choice(long, (long, "y"), (0,), deck=long, source=Source(long)))
    press("D")
    assert window.width() == 800
    assert not screen.page.scroller.horizontalScrollBar().isVisible()


def test_a_long_session_makes_no_new_widgets(window, collection):
    collection.save_settings(replace(collection.settings, new_per_day=30))
    screen = begin(window, *(choice(f"Q{n}") for n in range(30)))
    settle()
    before = len(window.findChildren(QWidget))
    for _ in range(25):
        press(key_of(screen, "squeue"), "Return")
    assert len(window.findChildren(QWidget)) == before


def test_e_edits_the_card_in_mid_session_and_keeps_its_progress(window, collection):
    def mend(editor):
        press("Ctrl+A")
        type_text("Mended?")
        click(editor, "Save")

    screen = begin(window, basic())
    press("Return", "1", "Return")
    in_next_dialog(mend)
    press("E")
    assert (screen.page.view.stem.toPlainText(), screen.page.view.revealed) == ("Mended?", True)
    press("3")
    assert grades(collection) == ["AGAIN", "GOOD"]


def test_the_undo_button_takes_back_answers_and_not_the_cards_themselves(window, collection):
    begin(window, basic(), basic("Second?"))
    press("Return", "Return")
    click(window, "Undo")
    click(window, "Undo")
    assert grades(collection) == []
    assert "1 of 2" in shown_text(window)
