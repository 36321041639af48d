"""A heading within a numbered question cuts its scenario from its options."""

from gpucards.importing.questions import roles
from gpucards.importing.questions.cutting.outlines import Outline

_MOST_ROWS_IN_STEM = 20


def with_stems_rejoined(outlines: list[Outline]) -> list[Outline]:
    """A number without options, and options without a number, belong together in a quiz."""
    numbered = [one for one in outlines if one.number is not None]
    if sum(bool(one.options) for one in numbered) <= max(2, len(numbered) / 3):
        return outlines
    kept: list[Outline] = []
    for at, one in enumerate(outlines):
        if kept and not one.is_headed and _are_one(kept[-1], one, outlines[at + 1 : at + 2]):
            stem = kept.pop().stem + one.preface + one.stem
            one = Outline(stem, one.options, one.tail, is_headed=True)
        kept.append(one)
    return kept


def _are_one(above: Outline, below: Outline, after: list[Outline]) -> bool:
    if above.number is None or above.options or above.tail or above.in_key_list:
        return False
    is_short = 1 < len(above.stem) <= _MOST_ROWS_IN_STEM and above.stem[-1].role is not roles.RULE
    is_only_one = all(one.number == above.number + 1 for one in after)
    return is_short and is_only_one and bool(below.options and below.stem[0].line.heading)
