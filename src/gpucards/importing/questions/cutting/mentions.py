"""A question's number may be said again: in a title, a list of topics or a second key."""

from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.forms import starts_with_key
from gpucards.importing.questions.keys.tails import answer_text
from gpucards.importing.questions.rows import IMPLIED, asks

_LONGEST_MENTION = 100


def without_mentions(outlines: Sequence[Outline]) -> list[Outline]:
    numbers = {one.number for one in outlines if one.options} - {None}
    return [one for one in outlines if one.options or not _is_mention(one, numbers)]


def _is_mention(outline: Outline, numbers: set[int | None]) -> bool:
    stem = outline.stem
    if outline.number not in numbers or any(map(asks, stem)):
        return False
    if any(len(row.text) > _LONGEST_MENTION or row.text.endswith((".", ":")) for row in stem[:3]):
        return False
    answer = answer_text(outline.tail)
    is_named = stem[0].role is roles.HEADER and stem[0].style != IMPLIED
    return starts_with_key(answer) if answer else is_named
