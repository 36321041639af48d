from contextlib import closing

import pytest

from gpucards.domain.errors import DamagedCollection, ForeignCollection
from gpucards.domain.reviews import Grade
from gpucards.domain.settings import Settings, Theme
from gpucards.services import answers, backups
from gpucards.ui.recovery import recover
from tests.builders import add_basics, all_cards
from tests.ui.driving import click, in_next_dialog, settle, shown_text


@pytest.fixture
def emptied(collection, clock):
    add_basics(collection, 3)
    backups.take(collection.path, clock())
    collection.close()
    collection.path.write_bytes(b"")
    return collection.path


def test_backing_up_and_restoring_in_the_window(collection, window, qtbot):
    add_basics(collection, 3)

    def back_up_change_and_restore(dialog):
        click(dialog, "Back up now")
        add_basics(collection, 2, deck="Later")
        in_next_dialog(lambda question: click(question, "Restore"))
        click(dialog.ok)

    in_next_dialog(back_up_change_and_restore)
    window.context.go.backups()
    settle()
    assert len(all_cards(collection)) == 3
    qtbot.waitUntil(lambda: "Later" not in shown_text(window))


def test_restoring_brings_back_the_limits_and_leaves_the_theme(collection, clock, window):
    backups.take(collection.path, clock())
    collection.save_settings(Settings(new_per_day=3, theme=Theme.DARK))

    def restore(dialog):
        in_next_dialog(lambda question: click(question, "Restore"))
        click(dialog.ok)

    in_next_dialog(restore)
    window.context.go.backups()
    assert collection.settings == Settings(theme=Theme.DARK)
    assert collection.undo_label is None


def test_each_backup_says_what_it_holds(collection, clock, window, qtbot):
    backups.take(collection.path, clock()).write_bytes(b"")
    answers.record(collection, add_basics(collection, 3)[0], Grade.GOOD)
    backups.take(collection.path, clock())

    def read(dialog):
        qtbot.waitUntil(lambda: dialog.list.item(0).text().endswith("3 cards, 1 review"))
        assert dialog.list.item(1).text().endswith("cannot be read")
        dialog.reject()

    in_next_dialog(read)
    window.context.go.backups()


def test_a_damaged_collection_is_offered_its_newest_backup(emptied):
    in_next_dialog(lambda dialog: click(dialog, "Restore the backup"))
    with closing(recover(emptied, DamagedCollection("It is empty."))) as restored:
        assert len(all_cards(restored)) == 3


@pytest.mark.parametrize(
    ("error", "answer"), [(DamagedCollection, "Quit"), (ForeignCollection, "OK")]
)
def test_otherwise_the_file_stays_as_it_is(emptied, error, answer):
    in_next_dialog(lambda dialog: click(dialog, answer))
    assert recover(emptied, error("It cannot be read.")) is None
    assert emptied.read_bytes() == b""
