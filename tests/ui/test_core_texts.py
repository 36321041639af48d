"""The five reference texts, and the samples in their layouts, through the window."""

from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from gpucards.bundled import bundled
from gpucards.ui.places import Place
from gpucards.ui.study.scope import Scope
from tests.builders import all_cards, import_text
from tests.ui.driving import press, settle, shown_text

CORE = Path(__file__).parents[3] / "shared/exam-text/core"
SAMPLES = bundled("decks") / "samples"
SHOWINGS = 1000


def read(folder, pattern):
    if not (found := sorted(folder.glob(pattern))):
        pytest.skip("The reference texts are absent.")
    return [path.read_text(encoding="utf-8") for path in found]


def study_screen(window, seed):
    screen = window.stage.go_to(Place.STUDY)
    screen.random.seed(seed)
    return screen


def test_pasting_the_five_texts_gives_their_questions_and_holds_six(window, collection):
    for text in read(CORE, "*.txt"):
        QApplication.clipboard().setText(text)
        press("Ctrl+V", "Ctrl+Return")
    asked = [card.note for card in all_cards(collection) if not card.note.generated]
    assert len(asked) == 17
    assert all(note.options for note in asked)  # no comment became a card
    assert Counter(note.correct is None for note in asked if note.held) == {True: 5, False: 1}


@pytest.mark.parametrize(
    ("folder", "pattern"), [(CORE, "001_*.txt"), (SAMPLES, "accepted-answers.txt")]
)
def test_a_key_that_is_always_first_shows_in_every_place_alike(window, collection, folder, pattern):
    import_text(collection, *read(folder, pattern))
    settle()
    cards = [card for card in all_cards(collection) if not card.note.held]
    assert {(card.note.correct, len(card.note.options)) for card in cards} == {((0,), 4)}
    screen, places = study_screen(window, seed=1), Counter()
    for showing in range(SHOWINGS):
        card = cards[showing % len(cards)]
        screen.start(Scope(card_ids=[card.id], practice=True))
        shown = [row.shown_text for row in screen.page.view.rows]
        places[shown.index(card.note.options[0].text)] += 1
    assert all(0.2 < places[place] / SHOWINGS < 0.3 for place in range(4))


@pytest.mark.parametrize(
    ("folder", "pattern"), [(CORE, "002_*.txt"), (SAMPLES, "notes-per-option.txt")]
)
def test_notes_follow_their_options_through_the_shuffle(window, collection, folder, pattern):
    import_text(collection, *read(folder, pattern))
    settle()
    card = all_cards(collection)[0]
    notes = {option.text: option.note for option in card.note.options}
    assert all(notes.values())
    screen, orders = study_screen(window, seed=1), set()
    for _ in range(5):
        screen.start(Scope(card_ids=[card.id], practice=True))
        press("D")
        orders.add(screen.attempt.showing.order)
        for row in screen.page.view.rows:
            assert row.accessibleDescription().endswith(notes[row.shown_text])
    assert len(orders) > 1


def test_the_held_queue_counts_the_answers_that_a_question_asks_for(window, collection):
    import_text(collection, *read(SAMPLES, "accepted-answers.txt"))
    press("Ctrl+Shift+H")
    assert "1 of 2 chosen" in shown_text(window)
    press("4")
    assert "2 of 2 chosen" in shown_text(window)
