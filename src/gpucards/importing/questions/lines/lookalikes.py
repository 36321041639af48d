"""An option with no letter on its line may look like a label or a cue: "A", "*", "Next"."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS
from gpucards.importing.questions.lines.labels import read_label
from gpucards.importing.questions.roles import Role
from gpucards.importing.questions.rows import LIST_ROLES, Row, has_question_mark
from gpucards.importing.questions.uncued.flags import is_flag_above

_PLAIN = (roles.TEXT, roles.BULLET)
_ASKING = (roles.TEXT, roles.HEADER, roles.NUMBERED, roles.HEADING)
_CLOSING = (roles.ANSWER, roles.EXPLANATION, roles.HEADER)
_FIELDS = (roles.EXPLANATION, roles.REFERENCE, roles.TOPIC, roles.DETAIL)
_NEVER_OPTIONS = (roles.CODE, roles.PICTURE, roles.OPTIONS, roles.BOX, roles.RECORD, roles.PICK)
_SHORTEST_QUESTION = 12
_FEWEST_OPTIONS = 3
_FEWEST_REPEATS = 3


def restore_lookalikes(rows: list[Row]) -> None:
    for at, row in [*_in_usual_lists(rows), *_under_labels(rows)]:
        rows[at] = row


def _in_usual_lists(rows: Sequence[Row]) -> Iterator[tuple[int, Row]]:
    """Most questions have the same number of plain lines or bullets under them, and then a cue."""
    asked = [
        at
        for at, row in enumerate(rows[:-1])
        if row.role in _ASKING
        and (rows[at + 1].value is None or not rows[at + 1].body)
        and len(row.text) >= _SHORTEST_QUESTION
        and has_question_mark(row)
    ]
    unflagged = [at for at, row in enumerate(rows) if not is_flag_above(row)] if asked else []
    starts = (bisect_right(unflagged, at) for at in asked)
    lists = [unflagged[start : start + MOST_OPTIONS + 1] for start in starts]
    shapes = Counter(shape for places in lists if (shape := _shape(rows, places)))
    for (kind, count, closing), uses in shapes.most_common(1):
        if uses >= max(_FEWEST_REPEATS, len(lists) / 2):
            for places in lists:
                if places[count:] and rows[places[count]].role is closing:
                    yield from _as_options(rows, places[:count], kind, rows[places[count]])


def _shape(rows: Sequence[Row], places: list[int]) -> tuple[Role, int, Role] | None:
    """What the first lines are, how many, and what ends them."""
    kinds = [rows[at].role for at in places]
    count = next((at for at, kind in enumerate(kinds) if kind is not kinds[0]), 0)
    is_list = count >= _FEWEST_OPTIONS and kinds[0] in _PLAIN and kinds[count] in _CLOSING
    return (kinds[0], count, kinds[count]) if is_list else None


def _as_options(
    rows: Sequence[Row], places: list[int], kind: Role, closing: Row
) -> list[tuple[int, Row]]:
    """Nothing if they are labelled, or are fewer options and what follows them."""
    own = [rows[at] for at in places]
    if all(row.role is kind for row in own) or any(_ends_list(row, closing) for row in own):
        return []
    if sum(row.role in LIST_ROLES and row.role is not kind and bool(row.body) for row in own) > 1:
        return []
    if own[0].role is kind and any(_is_afterword(row) for row in own[1:]):
        return []
    if kind is roles.TEXT:
        return [(at, _as_typed(rows[at])) for at in places if rows[at].role is not kind]
    items = [read_label(row.line, row.text, row.spaced, may_have_label=False) for row in own]
    is_listed = all(item.role is kind and item.body for item in items)
    return list(zip(places, items, strict=True)) if is_listed else []


def _ends_list(row: Row, closing: Row) -> bool:
    is_key = row.role is roles.ANSWER and bool(row.body)
    return is_key or row.role in _NEVER_OPTIONS or row.text == closing.text


def _is_afterword(row: Row) -> bool:
    return row.role is roles.VERDICT or (row.role in _FIELDS and bool(row.body))


def _as_typed(row: Row) -> Row:
    return reworded(row, row.text)


def _under_labels(rows: Sequence[Row]) -> Iterator[tuple[int, Row]]:
    """Labels on lines of their own, with one line under each."""
    for start, first in enumerate(rows):
        if first.value == 0 and first.role is roles.LETTERED and not first.body:
            labels = enumerate(rows[start : min(start + MOST_OPTIONS * 2, len(rows) - 1) : 2])
            count = len([*takewhile(lambda pair: _is_label(*pair), labels)])
            for at in range(start + 1, start + count * 2, 2) if count >= _FEWEST_OPTIONS else ():
                row = rows[at]
                is_read = row.role in (roles.TEXT, roles.NUMBERED) or row.style == first.style
                if not (is_read or _ends_list(row, first)):
                    yield at, _as_typed(row)


def _is_label(value: int, row: Row) -> bool:
    return row.role is roles.LETTERED and row.value == value and not row.body
