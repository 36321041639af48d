import pytest

from gpucards.domain.errors import BadInput
from gpucards.domain.notes import Kind, Markup, Note
from gpucards.domain.stored import StoredNote
from gpucards.importing.questions.keys.evidence import DISAGREEMENT
from gpucards.importing.versions import marks_of, reconcile
from gpucards.services.gist import gist
from gpucards.services.settling import query_of, settled
from tests.builders import basic, choice


def disputed(mine, theirs):
    return reconcile(StoredNote(mine, " ".join(marks_of(mine))), theirs, False)[1].note


def test_a_key_that_the_text_contradicts_is_not_preselected():
    query = query_of(choice(held=DISAGREEMENT))
    assert (query.chosen, query.doubted) == ((), (1,))


def test_a_dispute_about_pictures_is_not_taken_for_a_missing_picture():
    options = ("A picture", "A table")
    query = query_of(disputed(choice(options=options), choice(options=options, correct=(0,))))
    assert (query.chosen, query.lacks_picture) == ((), False)


def test_a_question_that_asks_for_two_takes_two():
    query = query_of(choice("Which TWO list jobs?", correct=None, held="No answer."))
    assert (query.wanted, query.several, query.chosen) == (2, True, ())


def test_a_rival_answer_that_was_cut_short_is_not_offered():
    assert query_of(disputed(basic(), basic(answer="x" * 400))).answers == ()


def test_a_rival_answer_stays_text_in_an_html_note():
    note = disputed(basic(answer="<b>one</b>", markup=Markup.HTML), basic(answer="<number>"))
    assert query_of(note).answers == ("&lt;number&gt;", "<b>one</b>")


def test_an_empty_answer_settles_nothing():
    with pytest.raises(BadInput, match="answer is empty"):
        settled(basic(held="No answer."), (), " ")


def test_a_gist_is_one_line_without_markup():
    note = Note(Kind.CLOZE, "Run `{{c1::squeue}}`\n\nto list **jobs**", markup=Markup.MARKDOWN)
    assert gist(note) == ("Run [...] to list jobs", "squeue")
