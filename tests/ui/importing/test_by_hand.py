from tests.ui.driving import button, click, in_next_dialog, press, shown_text
from tests.ui.importing.previewing import drop, paste, saved, select_lines, stored_notes

JOTTINGS = "morning session\ndrain the node\nscontrol update state=drain\n"


def make_card_of(preview, first, last):
    select_lines(preview, first, last)
    in_next_dialog(lambda editor: click(editor.ok))
    press("C")


def test_a_file_that_gives_no_card_can_be_opened_and_cut_by_hand(window, collection, tmp_path):
    preview = drop(window, saved(tmp_path, "jottings.txt", JOTTINGS))
    click(window, "Make cards by hand")
    assert not preview.header.add.isEnabled()
    make_card_of(preview, 2, 3)
    assert "No questions" not in shown_text(window)
    click(window, "Add 1 card")
    (note,) = stored_notes(collection)
    assert (note.stem, note.answer) == ("drain the node", "scontrol update state=drain")
    assert note.deck == "jottings"


def test_taking_back_the_only_card_leaves_the_text_to_work_on(window):
    preview = paste(window, JOTTINGS)
    click(window, "Make cards by hand")
    make_card_of(preview, 2, 3)
    press("Ctrl+Z")
    assert not preview.header.add.isEnabled()
    assert preview.source.view.hasFocus()
    make_card_of(preview, 1, 2)
    assert button(window, "Add 1 card").isEnabled()


def test_a_file_without_a_text_offers_nothing_to_cut(window, tmp_path):
    drop(window, tmp_path / "gone.txt")
    assert "Make cards by hand" not in shown_text(window)


def test_among_several_files_the_one_without_cards_shows_its_text(window, tmp_path):
    quiz = saved(tmp_path, "a.txt", "Q: Which command lists jobs?\nA: squeue\n")
    preview = drop(window, quiz, saved(tmp_path, "b.txt", JOTTINGS))
    preview.source.files.setFocus()
    press("Down")
    make_card_of(preview, 2, 3)
    assert button(window, "Add 2 cards").isEnabled()
