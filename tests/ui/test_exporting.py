import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from tests.builders import add_basics
from tests.ui.driving import click, dismiss_message, in_next_dialog, press, settle, type_text


def save_as(path):
    def type_name(_chooser):
        press("Ctrl+A")
        type_text(str(path))
        press("Return")

    in_next_dialog(type_name)
    press("Return")


@pytest.mark.parametrize(
    ("steps_down", "name", "start"),
    [
        (0, "out.csv", b"\xef\xbb\xbfcard_id,deck"),
        (1, "out.csv", b"\xef\xbb\xbfcard_id,review_rating"),
        (2, "out.pdf", b"%PDF"),
        (3, "out.md", b"<!-- gpucards deck -->"),
        (4, "out.apkg", b"PK"),
        (5, "out.json", b'{"gpucards_collection"'),
    ],
)
def test_every_kind_of_export_by_keyboard(collection, window, tmp_path, steps_down, name, start):
    add_basics(collection, 2)

    def choose(_dialog):
        settle()
        press(*["Down"] * steps_down)
        save_as(tmp_path / "out")

    in_next_dialog(choose)
    press("Ctrl+E")
    assert (tmp_path / name).read_bytes().startswith(start)


def test_an_export_that_fails_says_why_and_stays_open(collection, window, tmp_path):
    seen = []

    def choose(dialog):
        save_as(tmp_path / "out.txt")
        seen.append(dismiss_message())
        assert QApplication.activeModalWidget() is dialog
        click(dialog, "Cancel")

    in_next_dialog(choose)
    press("Ctrl+E")
    assert "Cannot export to out.txt" in seen[0]


@pytest.mark.parametrize("place", ["Ctrl+3", "Ctrl+4"])
def test_its_key_works_where_a_text_field_has_the_focus(window, place):
    seen = []
    press(place)
    in_next_dialog(lambda dialog: (seen.append(dialog.accessibleName()), dialog.reject()))
    press("Ctrl+E")
    assert seen == ["Export"]


def test_it_starts_in_the_last_folder_while_that_exists(collection, open_window, tmp_path):
    add_basics(collection, 2)
    folder, seen = tmp_path / "reports", []
    folder.mkdir()
    first = open_window(collection)
    in_next_dialog(lambda _: save_as(folder / "out"))
    press("Ctrl+E")
    first.close()
    open_window(collection)

    def look(dialog):
        in_next_dialog(lambda chooser: (seen.append(chooser.directory().path()), chooser.reject()))
        press("Return")
        dialog.reject()

    for _ in range(2):
        in_next_dialog(look)
        press("Ctrl+E")
        shutil.rmtree(folder, ignore_errors=True)
    assert seen[0] == str(folder) != seen[1]
    assert Path(seen[1]).is_dir()
