import os
import subprocess
import sys
from contextlib import closing

import pytest

from gpucards.domain.reviews import Grade
from gpucards.services.collection import Collection
from tests.builders import add_all, basic
from tests.studied import AWKWARD, answer, sit_mock, study_for_exam


@pytest.fixture
def studied(db):
    with closing(Collection.open(db)) as collection:
        study_for_exam(collection)
        yield collection


def python(*arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)


def test_json_has_the_counts_of_all_decks_or_of_one(run, studied):
    names = ("cards", "held", "due", "new", "reviews", "streak_days")
    everything, other = run("stats", "--json").json, run("stats", "--deck", "other", "--json").json
    assert [everything[name] for name in names] == [6, 0, 2, 2, 12, 3]
    assert [other[name] for name in names] == [2, 0, 0, 2, 0, 0]
    assert (everything["retention"], other["retention"]) == (0.4, None)
    assert everything["by_tag"][0] == {"name": "slurm", "right": 0, "total": 6}
    assert everything["most_missed"][0]["question"] == AWKWARD


def test_text_has_the_figures_of_the_screen(run, studied):
    sit_mock(studied, right=3)
    out = run("stats", "--deck", "Exam", "--readiness").out
    for text in (
        "Exam: 4 cards",
        "3 / 4  last mock",
        "recall on exam day",
        "Slurm <jobs>",
        AWKWARD,
    ):
        assert text in out


def test_readiness_joins_the_json_when_asked_for(run, studied):
    assert "readiness" not in run("stats", "--json").json
    domains = run("stats", "--deck", "Exam", "--readiness", "--json").json["readiness"]["domains"]
    assert [each["name"] for each in domains] == ["Slurm <jobs>", "Fabrics"]


def test_a_question_cannot_steer_the_terminal(run, studied):
    answer(studied, *add_all(studied, [basic("Bell\a?")]), Grade.AGAIN)
    assert "Bell ?" in run("stats").out


def test_a_missing_collection_counts_as_empty_and_stays_missing(run, db):
    assert run("stats", "--json").json["cards"] == 0
    assert "No reviews yet." in run("stats").out
    assert not db.exists()


def test_an_unknown_deck_is_one_line_of_error(run, studied):
    ran = run("stats", "--deck", "Nope")
    assert (ran.status, ran.out, ran.err) == (1, "", "gpucards: There is no deck named “Nope”.\n")


def test_stats_loads_no_heavy_library(db, studied):
    script = f"""import sys; from gpucards.cli.main import main
main(["--db", {str(db)!r}, "stats"])
print({{"PySide6", "fsrs", "markdown", "sqlite_utils"}} & set(sys.modules))"""
    out = python("-c", script).stdout
    assert out.startswith("All decks: 6 cards")
    assert out.endswith("set()\n")


def test_a_pdf_is_written_with_no_display(db, studied, tmp_path):
    ran = python("-m", "gpucards", "--db", db, "export", tmp_path / "report.pdf")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
