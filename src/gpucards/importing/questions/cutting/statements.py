"""Statements to complete ask nothing and have no answer line, so only their form shows them."""

from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.rows import are_truths

_FEWEST_WORDS = 5  # fewer make the title of a checklist, or a step
_FEWEST_OPTIONS = 3
_MOST_PASTED_ALONE = 2
_ROWS_AROUND = 2


def ticked_statements(outlines: Sequence[Outline]) -> list[Outline]:
    """Unlike a checklist, each has a sentence above it and one tick."""
    return [
        one
        for one in outlines
        if sum(bool(rows[0].verdict) for rows in one.options) == 1 and _is_sentence(one)
    ]


def pasted_alone(outlines: Sequence[Outline], row_count: int) -> list[Outline]:
    """One or two that are all of the text have no company to be judged by."""
    if len(outlines) > _MOST_PASTED_ALONE or not all(map(_is_posed, outlines)):
        return []
    is_all = sum(len(one.rows) for one in outlines) + _ROWS_AROUND >= row_count
    return list(outlines) if is_all else []


def _is_posed(outline: Outline) -> bool:
    heads = [rows[0] for rows in outline.options]
    if not heads or not _is_sentence(outline):
        return False
    marks, kind = sum(map(has_mark, heads)), heads[0].role
    if kind is roles.LETTERED:
        return len(heads) >= _FEWEST_OPTIONS and marks <= 1
    is_numbered_choice = outline.is_headed and len(heads) >= _FEWEST_OPTIONS
    return marks == 1 and (kind is roles.BOX or are_truths(heads) or is_numbered_choice)


def _is_sentence(outline: Outline) -> bool:
    return sum(len((row.body or row.text).split()) for row in outline.stem) >= _FEWEST_WORDS
