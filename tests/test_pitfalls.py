"""Faults that users of other flashcard apps report, where no test of one module covers them."""

import json
import os
import subprocess
import sys
from contextlib import closing
from datetime import date, datetime
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from gpucards.domain.notes import Option
from gpucards.domain.reviews import Grade
from gpucards.services import answers, browse, importing, reading, statistics
from gpucards.services.collection import Collection
from gpucards.services.exporting import export
from gpucards.services.overview import overview
from tests.builders import add_all, add_basics, all_cards, basic, choice

BERLIN = ZoneInfo("Europe/Berlin")
AWKWARD = "one\n\n\ttwo, \"three\";\n# four\n---\n'five'"


def test_winter_time_moves_no_summer_review_and_breaks_no_streak(collection, clock):
    ids = add_basics(collection, 3)
    for card_id, day in zip(ids, (29, 30, 31), strict=True):  # the clocks go back on the 31st
        clock.time = datetime(2027, 10, day, 4, 10, tzinfo=BERLIN)
        answers.record(collection, card_id, Grade.GOOD)
    for zone in (BERLIN, ZoneInfo("Asia/Tokyo")):
        clock.time = clock.time.astimezone(zone)
        view = overview(collection)
        assert view.reviews_by_day == {date(2027, 10, day): 1 for day in (29, 30, 31)}
        assert view.streak_days == 3


def test_queue_limits_and_figures_all_turn_at_the_set_hour(collection, clock):
    collection.save_settings(replace(collection.settings, day_start_hour=6, new_per_day=1))
    answers.record(collection, add_basics(collection, 2)[0], Grade.GOOD)

    def state():
        load = overview(collection).total
        return load.due, load.new, statistics.summary(collection, None).today.day

    clock.advance(hours=17, minutes=59)
    assert state() == (0, 0, 4)
    clock.advance(minutes=1)
    assert state() == (1, 1, 5)


def test_every_usual_encoding_gives_the_same_cards_in_the_c_locale(tmp_path):
    text = "Which café runs “Slurm”?\nA. Müller’s\nB. Ørsted’s\nAnswer: A\n"
    plain = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    encodings = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
    for encoding in encodings:
        file = tmp_path / f"{encoding}.txt"
        file.write_text(text, encoding=encoding)
        command = ["--db", tmp_path / "cards.db", "import", file, "--dry-run", "--json"]
        printed = subprocess.check_output(
            [sys.executable, "-m", "gpucards", *command], env=os.environ | plain
        )
        (card,) = json.loads(printed)["cards"]
        assert [card["stem"], *card["options"]] == [text.split("\n")[0], "Müller’s", "Ørsted’s"]


def test_newlines_tabs_and_quotes_survive_a_move_to_another_collection(collection, clock, tmp_path):
    options = (Option(AWKWARD, AWKWARD), Option("other"))
    written = [basic(AWKWARD, AWKWARD), choice(f"{AWKWARD}?", options, explanation=AWKWARD)]
    for card_id in add_all(collection, written):
        answers.record(collection, card_id, Grade.GOOD)

    def content(of):
        return [(c.note, c.schedule, browse.history(of, c.id)) for c in all_cards(of)]

    export(collection, tmp_path / "all.json")
    with closing(Collection.open(tmp_path / "other.db", clock)) as other:
        importing.apply(other, reading.read_paths([tmp_path / "all.json"]))
        assert content(other) == content(collection)
        assert content(other)[0][0].answer == AWKWARD


def test_a_title_line_and_a_header_row_become_no_cards_and_empty_no_backs(tmp_path):
    file = tmp_path / "cards.csv"
    file.write_text("My Slurm cards\nQuestion,Answer\nList jobs?,squeue\nList nodes?,sinfo\n")
    (read,) = reading.read_paths([file]).readings
    pairs = [(draft.note.stem, draft.note.answer) for draft in read.drafts]
    assert pairs == [("List jobs?", "squeue"), ("List nodes?", "sinfo")]
