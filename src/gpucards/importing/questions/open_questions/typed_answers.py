"""On a results page, what was typed into a blank stands under its verdict."""

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import phrases
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import Row, has_question_mark

_BLANK = "__"


def take_typed_answer(outline: Outline) -> bool:
    """Unlike an option, it has no others above or below it."""
    rows = outline.stem + outline.tail
    first = next((at for at, row in enumerate(rows) if row.role is roles.FLAG), 0)
    if not first or not any(_BLANK in row.text for row in rows[:first]):
        return False
    above = rows[first - 1]
    if not (_BLANK in above.text or has_question_mark(above) or above.text == "}"):
        return False
    at = first if rows[first].verdict else first + 2  # past the wrong attempt
    if len(rows) < at + 2:
        return False
    cue, answer, *rest = rows[at:]
    is_right = cue.verdict or cue.text.lower() in phrases(Cue.RIGHT)
    remarks = [row for row in rest if row.role is roles.EXPLANATION]
    if not is_right or remarks != rest[:1]:
        return False
    outline.stem = rows[:first]
    outline.tail = [Row(roles.ANSWER, answer.line, answer.text, False, answer.text), *rest]
    return True
