import re

import pytest

from gpucards.domain.errors import BadInput
from gpucards.importing.files.sources import read_bytes

OPTIONS = ["sinfo", "squeue", "sacct"]


def material(text):
    return f'<material><mattext texttype="text/html">{text}</mattext></material>'


def scored(condition, score="<setvar action='Set'>100</setvar>"):
    return f"<respcondition><conditionvar>{condition}</conditionvar>{score}</respcondition>"


def equals(name):
    return f"<varequal respident='r'>{name}</varequal>"


def first_edition(conditions, stem="&lt;p&gt;Which lists jobs?&lt;/p&gt;", menus=1):
    labels = (f"<response_label ident='{one}'>{material(one)}</response_label>" for one in OPTIONS)
    menu = f"<response_lid><render_choice>{''.join(labels)}</render_choice></response_lid>"
    return (
        f"<item><presentation>{material(stem)}{menu * menus}</presentation>"
        f"<resprocessing>{conditions}</resprocessing></item>"
    )


def reading(*items):
    return read_bytes(f"<questestinterop>{''.join(items)}</questestinterop>".encode(), "quiz.xml")


@pytest.mark.parametrize(
    ("conditions", "right"),
    [
        (scored(equals("sinfo"), "<displayfeedback/>") + scored(equals("squeue")), (1,)),
        (
            scored(f"<and><not>{equals('sinfo')}</not>{equals('squeue')}{equals('sacct')}</and>"),
            (1, 2),
        ),
        (scored(equals("sacct"), "<setvar>50</setvar>") + scored(equals("squeue")), (1,)),
        (scored(equals("sinfo"), "<setvar action='Subtract'>1</setvar>"), None),
        (scored(equals("sinfo"), "<setvar action='Add'>-1</setvar>"), None),
    ],
)
def test_the_key_is_what_scores_best(conditions, right):
    [draft] = reading(first_edition(conditions)).drafts
    note = draft.note
    assert (note.stem, [one.text for one in note.options]) == ("Which lists jobs?", OPTIONS)
    assert (None if note.held else note.correct) == right


def third_edition(text):
    def renamed(tag):
        return f"{tag[1]}qti-{re.sub('(?=[A-Z])', '-', tag[2]).lower()}"

    return re.sub(r"(</?)(?![pb]>)(\w+)", renamed, text)


@pytest.mark.parametrize("edition", [str, third_edition])
def test_a_later_edition_states_its_key(edition):
    choices = "".join(
        f"<simpleChoice identifier='{one}'>{one}<feedbackInline>Hm.</feedbackInline></simpleChoice>"
        for one in OPTIONS
    )
    text = (
        "<assessmentItem><responseDeclaration><correctResponse><value>squeue</value>"
        "</correctResponse></responseDeclaration><itemBody><p>A queue is <b>long</b>.</p>"
        f"<choiceInteraction><prompt>Which lists jobs?</prompt>{choices}</choiceInteraction>"
        "</itemBody></assessmentItem>"
    )
    [draft] = read_bytes(edition(text).encode(), "item.xml").drafts
    assert draft.note.stem == "A queue is long.\n\nWhich lists jobs?"
    assert ([one.text for one in draft.note.options], draft.note.correct) == (OPTIONS, (1,))


def test_a_question_with_a_picture_is_held():
    item = first_edition(scored(equals("squeue")), "Which is this? &lt;img src='a.png'&gt;")
    assert "picture" in reading(item).drafts[0].note.held


def test_items_of_other_kinds_are_left_out_visibly():
    plain, matching = (first_edition(scored(equals("squeue")), menus=count) for count in (1, 2))
    assert "1 QTI item" in reading(plain, matching).notices[0]
    with pytest.raises(BadInput, match="QTI"):
        reading(matching)
