from tests.ui.driving import click, in_next_dialog, press, shown_text
from tests.ui.importing.previewing import (
    answer_next_dialog,
    await_plan,
    drop,
    paste,
    saved,
    stored_notes,
)

KEYS = [1, 0, 2, 1, 0, 2]


def question(number, key, mark=" (zz)", under="", about="service"):
    ports = (f"{'ABC'[at]}. port {number}{at}{mark * (at == key)}" for at in range(3))
    return "\n".join([f"{number}. Which port does {about} {number} use?", *ports, under, ""])


def quiz(**how):
    return "".join(question(number, key, **how) for number, key in enumerate(KEYS, 1))


def keys(collection):
    return [None if note.held else note.correct[0] for note in stored_notes(collection)]


def use_marks():
    answer_next_dialog("Use the marks")
    press("A")


def test_four_keys_settle_every_card_after_its_mark_was_shown(window, collection):
    seen = []

    def read_and_agree(dialog):
        seen.append(dialog.list.text_of(0))
        press("Tab", "Tab", "Return")

    paste(window, quiz())
    in_next_dialog(read_and_agree)
    press("A", "Ctrl+Return")
    assert seen == ["Which port does service 1 use?. port 11. line 3: B. port 11 (zz)"]
    assert keys(collection) == KEYS
    paste(window, quiz())
    assert "6 already here" in shown_text(window)


def test_enter_alone_accepts_nothing(window, collection):
    paste(window, quiz())
    in_next_dialog(lambda _: press("Return"))
    press("A", "Return", "Ctrl+Return")
    assert keys(collection) == [None] * 6


def test_one_undo_holds_them_all_again(qtbot, window):
    paste(window, quiz())
    use_marks()
    assert "6 ready" in shown_text(window)
    press("Ctrl+Z")
    await_plan(qtbot, window)
    assert "6 need you" in shown_text(window)


def test_a_pick_that_the_page_rejects_is_next_and_has_no_such_offer(window, collection):
    text = "Review your attempt\n\n" + quiz(mark=" ✓") + question(7, 1, " ✓", "Incorrect")
    preview = paste(window, text)
    use_marks()
    assert "service 7" in shown_text(preview.card)
    assert "See the marks" not in shown_text(preview.card)
    press("Ctrl+Return")
    assert keys(collection) == [*KEYS, None]


def test_the_users_own_keys_and_skips_stay(window, collection):
    paste(window, quiz())
    press("3", "Return", "S", "Down")
    use_marks()
    press("Ctrl+Return")
    assert keys(collection) == [2, *KEYS[2:]]


def test_a_question_that_stands_twice_with_different_marks_stays_held(window, collection):
    paste(window, quiz() + question(6, 0).replace("6.", "7.", 1))
    use_marks()
    press("Ctrl+Return")
    assert keys(collection) == [*KEYS[:5], None]


def test_the_same_sign_in_another_file_is_another_decision(window, collection, tmp_path):
    drop(window, *(saved(tmp_path, f"{name}.txt", quiz(about=name)) for name in ("job", "pod")))
    use_marks()
    press("Ctrl+Return")
    assert keys(collection) == KEYS + [None] * 6


def test_cards_that_were_added_as_held_are_settled_from_the_same_text(window, collection):
    paste(window, quiz())
    press("Ctrl+Return")
    paste(window, quiz())
    use_marks()
    click(window, "Update 6 cards")
    assert keys(collection) == KEYS
