import pytest
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from gpucards.domain.reviews import Grade
from gpucards.services import decks
from gpucards.services.exporting import export
from gpucards.services.report import report
from tests.builders import add_all, add_basics, basic
from tests.studied import AWKWARD, answer, sit_mock, study_for_exam


@pytest.fixture
def page(collection, tmp_path):
    def exported(deck=None):
        export(collection, tmp_path / "report.HTML", deck)
        return LexborHTMLParser((tmp_path / "report.HTML").read_text(encoding="utf-8"))

    return exported


def test_the_report_has_streak_readiness_mock_scores_and_weak_questions(collection):
    study_for_exam(collection)
    sit_mock(collection, right=1)
    sit_mock(collection, right=3)
    made = report(collection, "exam")
    figures = {each.caption: each.value for each in made.figures}
    ready, mocks, *_, missed = made.sections
    assert (made.title, figures["current streak"]) == ("Exam", "4 days")
    assert figures["last mock exam, 4 Jan"] == "3 / 4"
    assert [share.name for share in ready.shares] == ["Slurm <jobs>", "Fabrics"]
    assert "recall of these cards on 24 January 2027" in ready.note
    assert [point.value for point in mocks.plots[0].points] == [25, 75]
    assert {each.question for each in missed.questions} == {AWKWARD, "Queue?"}


def test_one_day_of_study_gives_no_figure_for_recall(collection):
    for card_id in add_basics(collection, 4):
        answer(collection, card_id, Grade.GOOD)
    made = report(collection, None)
    assert "%" not in made.figures[0].value
    assert "too little history" in made.sections[0].note
    assert [share.percent for share in made.sections[0].shares] == [None]


def test_long_lists_and_questions_are_cut_short_and_say_so(collection):
    many = (basic("word " * 2000, tags=(f"tag{n}",)) for n in range(30))
    for card_id in add_all(collection, many):
        answer(collection, card_id, Grade.AGAIN)
    *_, tags, missed = report(collection, None).sections
    assert (len(tags.shares), tags.note) == (8, "The weakest 8 of 30.")
    assert len(missed.questions) == 10
    assert missed.questions[0].question == "word " * 79 + "word…"


def test_the_page_loads_nothing_and_keeps_users_text_as_text(collection, page):
    study_for_exam(collection)
    sit_mock(collection, right=2)
    name = '</title><a href="x">Exam</a>'
    decks.change(collection, "Exam", replace(collection.deck("Exam"), name=name))
    shown = page(name)
    assert shown.css("script, img, link, a, iframe, [src], [href], jobs, number") == []
    assert shown.css_first("h1").text() == name
    for text in (AWKWARD, "Slurm <jobs>", "<script>sacct</script>"):
        assert text in shown.body.text()


def test_the_page_draws_a_bar_for_each_day_of_study(collection, page):
    study_for_exam(collection)
    bars = page().css_first('svg[aria-label^="Reviews per day"]').css("rect")
    assert [bar.text() for bar in bars] == [
        f"{day} Jan: 4 reviews" for day in ("Fri 1", "Sat 2", "Sun 3")
    ]


def test_a_decks_page_holds_nothing_of_other_decks(collection, page):
    study_for_exam(collection)
    text = page("Other").html
    assert "No question has been missed yet." in text
    assert not any(word in text for word in ("Slurm", "Queue?", "fabric"))


def test_an_empty_collection_gives_a_page_that_says_so(page):
    shown = page()
    assert "There are no cards to study." in shown.body.text()
    assert shown.css("svg") == []
