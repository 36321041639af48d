from gpucards.importing.questions.keys.evidence import NO_KEY
from tests.importing.questions.quizzes import each
from tests.importing.questions.reading import notes

LISTED = "\n".join(each("{n}. {stem}"))
ANSWERED = "\n\n".join(each("{n}. {stem}\nThat is what {text} does."))


def test_questions_without_any_answers_are_held():
    assert [(note.stem, note.held) for note in notes(LISTED)] == [
        (one, NO_KEY) for one in each("{stem}")
    ]


def test_a_table_of_contents_gives_no_cards_of_its_own():
    contents = LISTED.replace("shows GPUs", "shows the GPUs")
    found = notes(f"{contents}\n\nThe questions\n\n{ANSWERED}")
    assert [note.answer for note in found] == each("That is what {text} does.")


def test_a_listed_question_that_is_never_answered_stays():
    found = notes(f"{LISTED}\n5. What is a partition?\n\nThe questions\n\n{ANSWERED}")
    assert [note.stem.splitlines()[0] for note in found if note.held] == ["What is a partition?"]


def test_an_open_question_with_a_list_for_its_answer_is_kept():
    pairs = each("* {stem}\n    * {text}")
    pairs.insert(2, "* Which ways can a job end?\n    * Completed\n    * Failed\n    * Cancelled")
    assert notes("\n".join(pairs), markdown=True)[2].stem == "Which ways can a job end?"
