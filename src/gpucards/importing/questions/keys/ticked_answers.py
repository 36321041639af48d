"""Notes on a quiz may list only the right options, with a tick each or without."""

from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cues import mentions
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.evidence import answers_wanted
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import Row, has_answer_line

_FEWEST_ANSWERS = 3


def settle_ticked_answers(questions: Sequence[Outline]) -> None:
    """Makes an open question of each that asks for as many answers as it lists."""
    listing = [one for one in questions if one.options]
    if not all(rows[0].verdict for one in listing for rows in one.options):
        listing = [one for one in listing if _has_count(one)] if _are_notes(questions) else []
    for question in filter(_asks_for_all, listing):
        first = question.options[0][0]
        answers = [row for head, *rest in question.options for row in (_as_item(head), *rest)]
        question.tail = [Row(roles.ANSWER, first.line, "", False), *answers, *question.tail]
        question.options = []


def _are_notes(questions: Sequence[Outline]) -> bool:
    """Most questions have only their answer under them."""
    answered = sum(not one.options and has_answer_line(one.tail) for one in questions)
    return answered >= max(_FEWEST_ANSWERS, len(questions) / 2)


def _has_count(question: Outline) -> bool:
    is_marked = any(has_mark(rows[0]) for rows in question.options)
    return not is_marked and bool(answers_wanted(_wording(question), ()))


def _wording(question: Outline) -> str:
    return "\n".join(row.text for row in question.stem)


def _asks_for_all(question: Outline) -> bool:
    if any(row.role is roles.LETTERED for row in question.stem):
        return False  # those are the answers, and these the remarks on them
    if question.listed or any(row.role in (roles.ANSWER, roles.PICK) for row in question.tail):
        return False
    stem = _wording(question)
    wanted = answers_wanted(stem, ())
    return wanted == len(question.options) or (not wanted and mentions(stem, Cue.SEVERAL))


def _as_item(head: Row) -> Row:
    return reworded(head, f"- {head.body}")._replace(role=roles.BULLET)
