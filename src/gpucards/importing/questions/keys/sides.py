"""A text opens with an answer line and ends without one.

Either each key heads its question, or the text was copied from the middle of a longer one.
"""

from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.keys.forms import folded
from gpucards.importing.questions.rows import LIST_ROLES, Row

EITHER_SIDE = "either side"  # the style of an answer line that the next question may own

_SHORTEST_QUOTE = 3
_AFTER_A_KEY = (roles.RULE, roles.EXPLANATION, roles.REFERENCE)


def keys_come_first(
    rows: list[Row], answers: Sequence[int], options: Sequence[Sequence[Row]], number: int | None
) -> bool:
    """`answers` stand above `options`, one each. Where nothing decides, they are marked so."""
    own, earlier = (
        sum(_quotes(rows[at], heads) for at, heads in zip(keys, options, strict=False))
        for keys in (answers, answers[1:])
    )
    if max(own, earlier) >= max(2 * min(own, earlier), 1):
        return own > earlier
    leanings = {_leaning(rows, at) for at in answers[1:]}
    if -1 in leanings and 1 not in leanings:
        return False
    is_cut = any(row.role in LIST_ROLES for row in rows[: answers[0]][-2:])
    if not is_cut and (number == 1 or (number is None and leanings == {1})):
        return True
    for at in answers:
        rows[at] = rows[at]._replace(style=EITHER_SIDE)
    return False


def _quotes(answer: Row, heads: Sequence[Row]) -> bool:
    texts = (folded(head.body) for head in heads)
    return any(len(text) >= _SHORTEST_QUOTE and text in folded(answer.body) for text in texts)


def _leaning(rows: Sequence[Row], at: int) -> int:
    """1 if the line is set closer to what follows it, -1 if to what precedes it, else 0."""
    above, row, below = rows[at - 1 : at + 2]
    if above.role is roles.RULE or below.role in _AFTER_A_KEY:
        return (above.role is roles.RULE) - (below.role in _AFTER_A_KEY)
    return row.spaced - below.spaced
