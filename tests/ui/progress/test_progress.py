from threading import Event

import pytest
from PySide6.QtWidgets import QScrollArea

from gpucards.domain.reviews import Grade
from gpucards.domain.settings import Theme
from gpucards.services import bulk, readiness, statistics
from gpucards.ui import theme
from gpucards.ui.navigation import Navigator
from gpucards.ui.places import Place
from tests.builders import add_all, add_basics, basic
from tests.studied import AWKWARD, answer, sit_mock, study_for_exam
from tests.ui.driving import click, focused, press, settle, shown_text


@pytest.fixture
def ids(collection):
    return study_for_exam(collection)


@pytest.fixture
def wait(qtbot):
    def until_filled(screen):
        settle()
        qtbot.waitUntil(lambda: not screen.busy, timeout=20_000)
        for _nested_layouts in range(3):
            settle()
        return screen

    return until_filled


@pytest.fixture
def visit(window, wait):
    def visited():
        press("Ctrl+5")
        return wait(window.stage.current)

    return visited


@pytest.fixture
def held_up(monkeypatch):
    """Readiness waits until this is set."""
    release, real = Event(), readiness.readiness

    def slow(collection, deck, progress):
        while not release.wait(0.005):
            progress(0)
        return real(collection, deck, progress)

    monkeypatch.setattr(readiness, "readiness", slow)
    return release


def test_it_opens_on_the_next_exam_with_the_weakest_domain_first(collection, ids, visit):
    sit_mock(collection, right=3)
    screen = visit()
    assert screen.decks.currentText() == "Exam"
    assert [tile.value.text() for tile in screen.tiles[1:]] == ["40%", "3 / 4", "3 min"]
    assert screen.recall.caption.text() == "expected recall on exam day"
    text = shown_text(screen.domains)
    assert text.index("Slurm <jobs>") < text.index("Fabrics")
    assert AWKWARD in shown_text(screen.missed)
    assert "Wrongly picked 2 times: <script>sacct</script>" in shown_text(screen.missed)


def test_charts_show_while_readiness_is_still_being_worked_out(ids, window, held_up, wait):
    press("Ctrl+5")
    screen = window.stage.current
    assert screen.charts[0].reading.text() == "12 reviews in 30 days"
    assert "Working it out" in shown_text(screen.domains)
    held_up.set()
    assert "Fabrics" in shown_text(wait(screen).domains)


def test_work_left_unfinished_resumes_on_the_next_visit(ids, window, held_up, visit):
    press("Ctrl+5", "Ctrl+1")
    held_up.set()
    assert "Fabrics" in shown_text(visit().domains)


@pytest.mark.parametrize("summed_at_once", [True, False])
def test_choosing_a_deck_shows_only_its_figures(ids, visit, wait, monkeypatch, summed_at_once):
    monkeypatch.setattr(statistics, "has_few_cards", lambda *_: summed_at_once)
    screen = visit()
    press("Tab", "Down")
    text = shown_text(wait(screen))
    assert screen.decks.currentText() == "Other"
    assert "too little history" in text
    assert "No reviews yet." in text
    assert "Fabrics" not in text
    press("Home")
    assert "12 reviews on 3 days" in shown_text(wait(screen))


def test_the_weak_spots_of_many_cards_are_ranked_once_the_page_scrolls(
    ids, visit, wait, monkeypatch
):
    monkeypatch.setattr(statistics, "has_few_cards", lambda *_: False)
    screen = visit()
    assert not screen.missed.isVisible()
    assert "no mock exam yet" in shown_text(screen)
    press("Down")
    assert AWKWARD in shown_text(wait(screen).missed)


def test_in_a_window_too_tall_to_scroll_they_are_ranked_anyway(
    ids, window, visit, wait, monkeypatch
):
    monkeypatch.setattr(statistics, "has_few_cards", lambda *_: False)
    screen = visit()
    window.resize(900, 2500)
    assert AWKWARD in shown_text(wait(screen).missed)


def test_export_offers_the_report_of_the_chosen_deck(ids, visit, monkeypatch):
    asked = []
    monkeypatch.setattr(
        Navigator, "export", lambda _self, deck, report: asked.append((deck, report))
    )
    click(visit(), "Export")
    assert asked == [("Exam", True)]


@pytest.mark.parametrize(
    ("panel", "cards"),
    [("domains", 2), ("missed", 1), ("by_deck", 2), ("by_tag", 2)],
)
def test_each_row_drills_its_weak_cards(ids, window, visit, panel, cards):
    click(getattr(visit(), panel).buttons[0])
    study = window.stage.current
    assert window.stage.place is Place.STUDY
    assert study.attempt.card.id in ids[:2]
    assert study.header.position.text() == f"1 of {cards}"


def test_drill_all_takes_every_listed_question(ids, window, visit):
    click(visit(), "Drill all")
    assert window.stage.current.header.position.text() == "1 of 2"


def test_tab_goes_down_the_page_and_scrolls_to_each_stop(ids, window, visit):
    window.resize(800, 600)
    screen, stops = visit(), []
    while focused() is not screen.by_tag.buttons[1] and len(stops) < 30:
        press("Tab")
        assert not focused().visibleRegion().isEmpty()
        stops.append(focused().accessibleName() or focused().text())
    expected = [
        "Deck",
        "Export",
        "Drill Slurm",
        "Drill Fabrics",
        "Reviews",
        "Due",
        "Minutes",
        "Retention",
        "Drill all",
        "Drill <b>",
        "Drill Queue",
        "Drill Exam",
        "Drill slurm",
        "Drill fabric",
    ]
    assert [stop[: len(start)] for stop, start in zip(stops, expected, strict=True)] == expected


def test_keys_scroll_the_page(ids, visit):
    bar = visit().findChild(QScrollArea).verticalScrollBar()
    press("End")
    assert bar.value() == bar.maximum() > 0
    press("PgUp")
    assert 0 < bar.value() < bar.maximum()


def test_a_change_shows_up_and_leaves_the_focus_alone(collection, ids, visit, wait):
    screen = visit()
    press("Tab", "Tab", "Tab")
    answer(collection, ids[0], Grade.GOOD)
    assert wait(screen).streak.text() == "4-day streak"
    assert focused() is screen.domains.buttons[0]


def test_deleting_the_chosen_deck_falls_back_to_all(collection, ids, visit, wait):
    screen = visit()
    bulk.delete_deck(collection, "Exam")
    assert wait(screen).decks.currentText() == "All decks"
    assert "Fabrics" not in shown_text(screen)


def test_a_long_list_shows_more_on_request(collection, visit):
    for card_id in add_all(collection, (basic(f"Q{n}", tags=(f"t{n}",)) for n in range(9))):
        answer(collection, card_id, Grade.GOOD)
    panel = visit().by_tag
    assert "t8" not in shown_text(panel)
    panel.more.setFocus()
    press("Return")
    assert "t8" in shown_text(panel)
    assert focused().accessibleName().startswith("Drill t6")
    assert not panel.more.isVisible()


def test_an_empty_collection_offers_to_import_until_it_has_cards(collection, visit, wait):
    screen = visit()
    assert "No progress to show yet" in shown_text(screen)
    assert not screen.export.isEnabled()
    add_basics(collection, 1)
    assert "Study today to start a streak" in shown_text(wait(screen))
    assert not screen.empty.isVisible()


@pytest.mark.parametrize("zoom_percent", [100, 150])
def test_long_names_never_widen_a_small_window(collection, window, visit, zoom_percent):
    long = basic("x" * 3000, "y" * 3000, deck="d" * 200, tags=("t" * 200,))
    answer(collection, *add_all(collection, [long]), Grade.AGAIN)
    window.resize(800, 600)
    screen = visit()
    theme.look().apply(Theme.LIGHT, zoom_percent)
    settle()
    assert window.width() == 800
    assert screen.findChild(QScrollArea).horizontalScrollBar().maximum() == 0
