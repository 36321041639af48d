import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QWidget

from gpucards.domain.notes import Kind, Markup, Note, Option, Source
from gpucards.domain.reviews import Grade
from gpucards.services import answers, browse, bulk, notes
from gpucards.ui.editor.editors import NewNoteEditor, NoteEditor, edit_draft
from tests.builders import all_cards, basic, choice
from tests.ui.driving import (
    click,
    focused,
    in_next_dialog,
    press,
    settle,
    shown_text,
    type_text,
)

SAVE = "Ctrl+Return"


@pytest.fixture
def show(qtbot):
    def shown(editor):
        with qtbot.waitActive(editor):
            editor.open()
            editor.activateWindow()
        settle()
        return editor

    yield shown
    QApplication.clipboard().clear()


@pytest.fixture
def new(window, show):
    return show(NewNoteEditor(window, window.context, "Slurm"))


@pytest.fixture
def edit(window, collection, clock, show):
    """Stores the note, answers each of its cards on as many days, and opens the editor."""

    def opened(note, *grades, files=None):
        notes.add(collection, note, files)
        for grade in grades:
            for card in all_cards(collection):
                answers.record(collection, card.id, grade)
            clock.advance(days=1)
        return show(NoteEditor(window, window.context, 1))

    return opened


def only_note(collection):
    (note,) = {card.note for card in all_cards(collection)}
    return note


def answer_with(button):
    in_next_dialog(lambda dialog: click(dialog, button))


def picture():
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    return image


def drop(target, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(target, QDragEnterEvent(QPointF(5, 5), *how))
    QApplication.sendEvent(target, QDropEvent(QPointF(5, 5), *how))
    settle()


def test_cards_are_added_one_after_another_by_keyboard(new, collection):
    type_text("Daemon?")
    press("Tab")
    type_text("slurmd")
    press("Tab", "Space", "Tab", "Space", "Tab", "Tab")
    type_text("daemons, basics")
    press(SAVE)
    note = only_note(collection)
    assert (note.stem, note.answer, note.deck) == ("Daemon?", "slurmd", "Slurm")
    assert (note.reversed, note.typed, note.tags) == (True, True, ("daemons", "basics"))
    assert "Added 2 cards." in shown_text(new)
    assert focused() is new.form.stem
    assert (new.form.stem.text, new.form.tags.tags) == ("", note.tags)
    press("Escape")
    assert not new.isVisible()


def test_a_choice_card_takes_any_number_of_options_with_keys_and_notes(new, collection):
    press("Shift+Tab", "Shift+Tab", "Down", "Tab", "Tab")
    type_text("Which?")
    press("Tab", "Tab")
    for text in "abcdefgh":
        type_text(text)
        press(*["Ctrl+R"] * (text in "bh"), "Return")
    new.form.options.lines[1].text.setFocus()
    press("Alt+Up", "Ctrl+T")
    type_text("Because")
    press("Return", "Ctrl+Shift+Backspace", SAVE)
    note = only_note(collection)
    assert note.options == (Option("b", "Because"), *map(Option, "cdefgh"))
    assert note.correct == (0, 6)


def test_tab_passes_every_option_in_order(edit):
    edit(choice(options=("one", Option("two", "A note"))))
    names = []
    for _ in range(10):
        press("Tab")
        names.append(focused().accessibleName() or focused().text())
    assert names == [
        *("Option A is right", "Option A", "Menu of option A"),
        *("Option B is right", "Option B", "Note on option B", "Menu of option B"),
        *("Add an option", "Explanation", "Tags"),
    ]


def test_a_selection_becomes_a_blank_and_the_preview_shows_each_card(new, collection, qtbot):
    type_text("MIG gives seven")
    press("Ctrl+Shift+Left", "Ctrl+Shift+C", "Home", "Ctrl+Shift+Right", "Ctrl+Shift+C")
    qtbot.waitUntil(lambda: "Card 1 of 2" in shown_text(new.preview))
    assert "MIG gives seven" in shown_text(new.preview)
    press(SAVE)
    assert only_note(collection).stem == "{{c2::MIG}} gives {{c1::seven}}"


@pytest.mark.parametrize(
    ("button", "written", "shown"),
    [
        ("Bold", "**x**", "font-weight:700"),
        ("Code", "`x`", "monospace"),
        ("Formula", r"\(x\)", "formula:"),
        ("Table", "| x | Heading |", "<table"),
    ],
)
def test_the_toolbar_writes_markdown_that_the_preview_draws(new, qtbot, button, written, shown):
    press("Tab")
    type_text("x")
    press("Ctrl+A")
    click(new, button)
    assert written in new.form.answer.text
    qtbot.waitUntil(lambda: shown in new.preview.view.answer.toHtml(), timeout=20_000)


def test_several_lines_become_a_code_block(edit):
    editor = edit(basic("Run: a\nb", markup=Markup.MARKDOWN))
    press(*["Shift+Left"] * 3, "Ctrl+D")
    assert editor.form.stem.text == "Run: \n```\na\nb\n```\n"


def test_what_is_missing_is_said_and_nothing_is_lost(new, collection):
    type_text("Only a question")
    press(SAVE)
    assert "The answer is empty." in shown_text(new)
    assert (new.form.stem.text, all_cards(collection)) == ("Only a question", [])


@pytest.mark.parametrize("leave", [lambda _: press("Escape"), QWidget.close])
def test_unsaved_work_is_not_dropped_without_asking(edit, collection, leave):
    editor = edit(basic())
    type_text(" Really?")
    in_next_dialog(lambda _: press("Return"))
    leave(editor)
    assert editor.isVisible()
    answer_with("Discard")
    leave(editor)
    assert not editor.isVisible()
    assert only_note(collection).stem == basic().stem


def test_fixing_a_typo_keeps_id_schedule_and_log(edit, collection):
    edit(choice(), Grade.GOOD, Grade.GOOD)
    (before,), log = all_cards(collection), browse.history(collection, 1)
    type_text("!")
    press(SAVE)
    assert all_cards(collection) == [
        replace(before, note=replace(before.note, stem=f"{before.note.stem}!"))
    ]
    assert browse.history(collection, 1) == log


@pytest.mark.parametrize(("button", "is_new"), [("Keep progress", False), ("Learn it again", True)])
def test_changing_the_key_offers_to_relearn(edit, collection, button, is_new):
    editor = edit(choice(), Grade.GOOD)
    for line in editor.form.options.lines[1:]:
        line.right.setFocus()
        press("Space")
    answer_with(button)
    press(SAVE)
    (card,) = all_cards(collection)
    assert (card.note.correct, card.note.source.key_origin) == ((2,), "you")
    assert (card.is_new, card.reviews) == (is_new, 1)
    assert collection.undo() == "Edit card"
    assert (only_note(collection).correct, all_cards(collection)[0].is_new) == ((1,), False)


def test_dropping_a_studied_reverse_card_asks_first(edit, collection):
    editor = edit(basic(reversed=True), Grade.GOOD)
    press("Tab", "Tab", "Space")
    answer_with("Keep editing")
    press(SAVE)
    assert len(all_cards(collection)) == 2
    answer_with("Remove and save")
    click(editor, "Save")
    assert len(all_cards(collection)) == 1


def test_another_kind_of_card_asks_before_it_drops_the_options(edit, collection):
    editor = edit(choice("Lists jobs: squeue"))
    press("Ctrl+Shift+Left", "Ctrl+Shift+C")
    answer_with("Keep editing")
    press(SAVE)
    assert only_note(collection).kind is Kind.CHOICE
    answer_with("Save")
    click(editor, "Save")
    assert (only_note(collection).kind, only_note(collection).options) == (Kind.CLOZE, ())


def test_a_rewritten_leech_is_offered_a_fresh_start(edit, collection):
    editor = edit(basic(), *[Grade.AGAIN] * 6)
    assert "forgotten this card 5 times" in shown_text(editor)
    type_text(" (one word)")
    answer_with("Learn it again")
    press(SAVE)
    assert not all_cards(collection)[0].is_leech


@pytest.mark.parametrize(
    "note",
    [
        choice(" <number>\xa02*3\r\n\tx\u2028", (" a ", Option("b\n", "__c__")), tags=("a,b",)),
        basic('<div>a&nbsp;<img src="p.png"></div>', media=("s.mp3", "p.png"), markup=Markup.HTML),
        Note(Kind.CLOZE, "{{c1::a::b}}", typed=True, generated=True, source=Source("f", 3, "x")),
    ],
)
def test_what_was_not_touched_is_saved_exactly_as_it_was(edit, collection, note):
    editor = edit(note)
    editor.form.explanation.setFocus()
    type_text("New")
    press(SAVE)
    assert replace(only_note(collection), uid="") == replace(note, explanation="New")


def test_saving_without_a_change_writes_nothing(edit, collection):
    editor, revision = edit(choice()), collection.revision()
    press(SAVE)
    assert (editor.isVisible(), collection.revision()) == (False, revision)


def test_plain_text_is_formatted_only_after_an_explicit_switch(edit):
    editor = edit(basic("2*3*4"))
    press("Ctrl+A", "Ctrl+B")
    assert editor.form.stem.text == "2*3*4"
    editor.toolbar.markup.setFocus()
    press("Up")
    assert (editor.note.markup, editor.note.stem) == (Markup.MARKDOWN, r"2\*3\*4")
    press("Down")
    assert not editor.is_changed


def test_a_held_card_is_not_released_by_fixing_its_wording(edit, collection):
    editor = edit(choice(held="Two keys disagree."))
    assert "Held: Two keys disagree." in shown_text(editor)
    editor.form.options.lines[1].text.setFocus()
    type_text("!")
    press(SAVE)
    assert only_note(collection).held == "Two keys disagree."


def test_giving_a_held_card_its_key_releases_it(edit, collection):
    edit(choice(correct=None, held="No key."))
    press("Tab", "Space", SAVE)
    assert (only_note(collection).held, only_note(collection).correct) == (None, (0,))


def test_a_pasted_picture_is_stored_with_the_card_and_only_if_it_is_kept(new, collection):
    QApplication.clipboard().setImage(picture().scaled(4, 4))
    press("Ctrl+V", "Ctrl+Z")
    QApplication.clipboard().setImage(picture())
    press("Ctrl+V", "Tab")
    type_text("Red")
    press(SAVE)
    (name,) = only_note(collection).media
    assert only_note(collection).stem == f"![]({name})"
    assert QImage.fromData(collection.media(name)).width() == 8
    assert collection.store.column("SELECT name FROM media") == [name]


@pytest.mark.parametrize("onto_field", [True, False])
def test_a_picture_dropped_on_plain_text_is_attached_and_can_be_removed(edit, tmp_path, onto_field):
    editor = edit(basic())
    picture().save(str(tmp_path / "rack.PNG"))
    drop(editor.form.stem.viewport() if onto_field else editor, tmp_path / "rack.PNG")
    assert (editor.note.stem, len(editor.note.media)) == (basic().stem, 1)
    click(editor, "Remove picture 1")
    assert not editor.is_changed


def test_a_picture_meant_for_a_plain_answer_does_not_land_on_the_front(edit):
    editor = edit(basic())
    QApplication.clipboard().setImage(picture())
    press("Tab", "Ctrl+V")
    assert "Choose Markdown." in shown_text(editor)
    assert not editor.is_changed


def test_the_last_tag_is_completed_from_those_in_use(edit, qtbot):
    editor = edit(basic(tags=("daemons", "slurm")))
    tags = editor.form.tags
    qtbot.waitUntil(lambda: tags.completer().model().rowCount() == 2)
    tags.setFocus()
    press("Ctrl+A")
    type_text("new sl")
    press("Down", "Return")
    assert tags.tags == ("new", "slurm")


def test_a_card_is_edited_in_the_middle_of_a_session(window, collection):
    notes.add(collection, basic())
    window.context.go.study()
    settle()
    in_next_dialog(lambda _: (type_text(" One word."), press(SAVE)))
    press("E")
    assert "compute node? One word." in shown_text(window)


def test_a_file_that_is_no_picture_is_refused_by_name(new, tmp_path):
    (tmp_path / "notes.png").write_text("words")
    drop(new, tmp_path / "notes.png")
    assert "notes.png is not a picture that can be shown." in shown_text(new)
    assert not new.is_changed


def test_a_card_deleted_meanwhile_can_be_saved_as_a_new_one(edit, collection):
    editor = edit(basic(deck="Gone"), Grade.GOOD)
    bulk.delete_deck(collection, "Gone")
    type_text("!")
    in_next_dialog(lambda question: click(question, "Keep editing"))
    press(SAVE)
    assert editor.isVisible()
    assert not all_cards(collection)
    in_next_dialog(lambda question: click(question, "Save as new"))
    click(editor.ok)
    (card,) = all_cards(collection)
    assert (card.note.stem, card.note.deck, card.is_new) == (f"{basic().stem}!", "Gone", True)
    assert not editor.isVisible()


def test_a_draft_comes_back_edited_and_nothing_is_stored(window, collection):
    in_next_dialog(lambda _: (type_text("!"), press(SAVE)))
    edited = edit_draft(window, choice())
    assert edited == (choice(f"{choice().stem}!"), {})
    in_next_dialog(lambda _: press("Escape"))
    assert edit_draft(window, choice()) is None
    assert collection.revision() == 0


def test_it_fits_a_small_window_with_a_very_long_question(window, edit):
    window.resize(800, 600)
    editor = edit(choice("word " * 2000, correct=None, held="No key."))
    assert (editor.width(), editor.height()) == (800, 568)  # the rest is for its title bar


def test_plain_text_says_how_to_get_the_formatting_buttons(edit):
    editor = edit(basic())
    assert "choose Markdown" in shown_text(editor)
    editor.toolbar.markup.setFocus()
    press("Up")
    assert "choose Markdown" not in shown_text(editor)
