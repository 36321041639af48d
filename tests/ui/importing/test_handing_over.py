import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gpucards.domain.errors import BadInput
from gpucards.domain.reviews import Grade
from gpucards.services import exporting, pending
from gpucards.services.collection import Collection
from gpucards.ui import tasks
from gpucards.ui.places import Place
from tests.builders import add_basics
from tests.exam_texts import KEYED, QUESTIONS, many_questions
from tests.studied import answer
from tests.ui.driving import (
    button,
    click,
    in_next_dialog,
    pick,
    press,
    shown_text,
    type_text,
)
from tests.ui.importing.previewing import (
    answer_next_dialog,
    choose_in_file_dialog,
    drop,
    paste,
    saved,
    stored_notes,
)


def through_menu(owner, *items):
    """A button's menu blocks until it closes."""

    def choose():
        for item in items:
            pick(item)

    QTimer.singleShot(0, choose)
    click(owner)


def test_a_paste_is_previewed_and_added_in_one_undoable_step(window, collection):
    paste(window, QUESTIONS)
    assert "Pasted text · 3 questions: 1 ready, 2 need you" in shown_text(window)
    assert stored_notes(collection) == []
    click(window, "Add 3 cards")
    assert "2 held, for you to settle." in shown_text(window)
    assert [note.held is None for note in stored_notes(collection)] == [True, False, False]
    press("Ctrl+Z")
    assert stored_notes(collection) == []
    assert button(window, "Add 3 cards").isEnabled()


def test_enter_after_an_import_settles_held_cards_or_else_studies(window):
    paste(window, KEYED)
    press("Ctrl+Return", "Return")
    assert window.stage.place is Place.STUDY
    press("Esc")
    paste(window, QUESTIONS)
    press("Ctrl+Return", "Return")
    assert window.stage.place is Place.HELD


def test_a_paste_into_the_empty_box_goes_straight_to_the_preview(window):
    press("Ctrl+4")
    assert paste(window, KEYED).isVisible()


def test_typed_text_becomes_cards(window, collection):
    press("Ctrl+4")
    for line in ("Which tool shows GPUs?", "A. top", "B. nvidia-smi", "Answer: B"):
        type_text(line)
        press("Return")
    press("Ctrl+Return", "Ctrl+Return")
    assert [note.correct for note in stored_notes(collection)] == [(1,)]
    click(window, "Import more")
    assert window.stage.current.start.text.toPlainText() == ""


def test_bold_in_dropped_html_gives_the_key(window, collection):
    text = "1. Which tool shows GPUs?\nA. top\nB. nvidia-smi\nC. df"
    html = "".join(f"<p>{line}</p>" for line in text.split("\n"))
    paste(window, text, html.replace("B. nvidia-smi", "<b>B. nvidia-smi</b>"))
    click(window, "Add 1 card")
    assert stored_notes(collection)[0].correct == (1,)


def test_the_file_dialog_leads_to_the_preview(window, tmp_path):
    choose_in_file_dialog(saved(tmp_path, "set.txt", KEYED))
    press("Ctrl+O")
    assert "set.txt · 1 question: 1 ready" in shown_text(window)


def test_every_sample_on_offer_gives_cards(window):
    press("Ctrl+4")
    samples = button(window, "Try a sample")
    for item in samples.menu().actions():
        through_menu(samples, item.text())
        assert window.stage.current.preview.header.add.text().startswith("Add ")
        click(window, "Discard")


def test_a_bad_file_in_a_folder_is_named_and_the_others_import(window, collection, tmp_path):
    folder = tmp_path / "sets"
    folder.mkdir()
    for name, text in (("a.txt", KEYED), ("b.txt", ""), ("c.txt", many_questions(2))):
        saved(folder, name, text)
    preview = drop(window, folder)
    assert "b.txt: It is empty." in shown_text(window)
    press("Down")
    assert preview.source.files.currentText() == "c.txt"
    preview.source.files.setFocus()
    press("Up")
    assert "This file could not be read" in shown_text(window)
    click(window, "Add 3 cards")
    assert [note.source.file for note in stored_notes(collection)] == ["a.txt", "c.txt", "c.txt"]


def test_an_unreadable_file_gets_a_message_and_leaves_a_preview_alone(window, tmp_path):
    drop(window, tmp_path / "gone.txt")
    assert "gone.txt: There is no such file." in shown_text(window)
    paste(window, KEYED)
    with pytest.raises(BadInput, match="no such file"):
        window.context.go.import_paths([tmp_path / "gone.txt"])
    assert button(window, "Add 1 card").isEnabled()


def test_a_typed_deck_takes_the_cards(window, collection):
    add_basics(collection, 1, deck="Slurm basics")
    paste(window, KEYED).header.deck.setFocus()
    press("Ctrl+A")
    type_text("Slurm")
    press("Esc")
    click(window, "Add 1 card")
    assert stored_notes(collection)[-1].deck == "Slurm"


def test_a_key_file_settles_questions_by_number(window, collection, tmp_path):
    preview = paste(window, QUESTIONS)
    choose_in_file_dialog(saved(tmp_path, "key.txt", "7. C\n9. B\n"))
    through_menu(preview.source.options, "A key file")
    press("End")
    assert "key from the key file" in shown_text(window)
    press("Ctrl+Return")
    assert stored_notes(collection)[2].correct == (1,)


def test_another_encoding_rereads_the_file(window, collection, tmp_path):
    text = "1. Который демон?\nA. первый\nB. второй\nAnswer: B\n"
    preview = drop(window, saved(tmp_path, "set.txt", text, "cp1251"))
    if preview.isVisible():
        through_menu(preview.source.options, "Another encoding", "Cyrillic")
    else:
        through_menu(button(window, "Choose the encoding"), "Cyrillic")
    click(window, "Add 1 card")
    assert stored_notes(collection)[0].stem == "Который демон?"


def test_columns_can_be_mapped(window, collection, tmp_path):
    drop(window, saved(tmp_path, "t.csv", "squeue,Lists jobs\nsinfo,Lists nodes\n"))

    def swap(dialog):
        press("Down", "Down")
        assert not dialog.ok.isEnabled()
        press("Tab", "Home")
        click(dialog, "Read again")

    in_next_dialog(swap)
    click(window, "Columns")
    click(window, "Add 2 cards")
    note = stored_notes(collection)[0]
    assert (note.stem, note.answer) == ("Lists jobs", "squeue")


@pytest.mark.parametrize("name", ["all.json", "all.apkg"])
def test_a_collection_or_package_is_summarised(window, collection, tmp_path, clock, name):
    other = Collection.open(tmp_path / "other.db", clock)
    answer(other, add_basics(other, 2, deck="Fabric")[0], Grade.GOOD)
    exporting.export(other, tmp_path / name, None, False)
    other.close()
    drop(window, tmp_path / name)
    assert "2 cards · 1 deck · 1 review" in shown_text(window)
    click(window, "Add 2 cards")
    assert "1 review brought in." in shown_text(window)
    assert len(stored_notes(collection)) == 2


def test_cancelling_the_import_adds_nothing_and_keeps_the_preview(window, collection, monkeypatch):
    paste(window, QUESTIONS)
    apply = pending.apply

    def held_up(collection, waiting, deck, progress):
        def stall_when_writing(fraction):
            while fraction > 0.3:
                progress(fraction)

        return apply(collection, waiting, deck, stall_when_writing)

    monkeypatch.setattr(pending, "apply", held_up)
    monkeypatch.setattr(tasks, "_UNNOTICED_SECONDS", 0)
    answer_next_dialog("Cancel")
    click(window, "Add 3 cards")
    assert stored_notes(collection) == []
    assert button(window, "Add 3 cards").isEnabled()


def test_a_long_preview_has_no_more_widgets_than_a_short_one(window):
    paste(window, many_questions(2))
    widgets = len(QApplication.allWidgets())
    preview = paste(window, many_questions(2000))
    press("End")
    assert "Which port does service 2000 use?" in shown_text(preview.card)
    assert preview.cards.viewport().rect().contains(preview.card.geometry())
    assert len(QApplication.allWidgets()) <= widgets


def test_saying_where_keys_count_from_settles_a_bank(window, collection, tmp_path):
    bank = '[{"question": "Which?", "options": ["x", "y", "z"], "answer": 1}]'
    preview = drop(window, saved(tmp_path, "bank.json", bank))
    through_menu(preview.source.options, "Keys that count from 1")
    click(window, "Add 1 card")
    assert (stored_notes(collection)[0].correct, stored_notes(collection)[0].held) == ((0,), None)


def test_the_decks_that_the_cards_go_to_are_named_before_and_after(window, tmp_path):
    text = "<!-- gpucards deck -->\n# {0}\n\n---\n\nWhat is {0}?\n\nAnswer: A deck\n"
    preview = drop(window, *(saved(tmp_path, f"{n}.md", text.format(n)) for n in ("One", "Two")))
    field = preview.header.deck.lineEdit()
    assert field.placeholderText() == "One, Two"
    field.setText("Both")
    press("Ctrl+Return")
    assert "Added 2 cards to Both" in shown_text(window)


def test_two_keys_say_where_a_banks_keys_count_from(window, collection, tmp_path):
    bank = '[{"question": "Which?", "options": ["x", "y", "z"], "answer": 1}]'
    drop(window, saved(tmp_path, "bank.json", bank))
    QTimer.singleShot(0, lambda: type_text("0"))
    press("R", "Ctrl+Return")
    assert stored_notes(collection)[0].correct == (1,)


def test_a_held_card_is_listed_with_its_options_as_they_read_and_no_key(window, tmp_path):
    text = "1. Which TWO list jobs?\n\nA. `squeue`\nB. `sacct`\nC. `sinfo`\n\nAnswer: A\n"
    preview = drop(window, saved(tmp_path, "quiz.md", text))
    assert preview.cards.text_of(0).endswith("Which TWO list jobs?. squeue · sacct · sinfo")


def test_a_paste_without_questions_waits_in_the_box_to_be_mended(window):
    paste(window, "Which daemon runs on each node")
    press("End")
    type_text("?")
    press("Return")
    type_text("Answer: slurmd")
    press("Ctrl+Return")
    assert "1 ready" in shown_text(window)


def test_the_paste_after_a_refused_one_is_previewed_at_once(window):
    paste(window, "nothing here")
    paste(window, KEYED)
    assert "1 ready" in shown_text(window)


def test_a_refused_paste_does_not_replace_what_was_typed(window):
    press("Ctrl+4")
    type_text("My own words")
    press("Ctrl+1")
    paste(window, "nothing here")
    assert window.stage.current.start.text.toPlainText() == "My own words"
