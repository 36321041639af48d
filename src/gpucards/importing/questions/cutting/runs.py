"""Runs of rows that look like the options of one question."""

from collections.abc import Sequence

from msgspec import Struct

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import is_last_word, is_wrapped
from gpucards.importing.questions.roles import Role
from gpucards.importing.questions.rows import Row, has_question_mark

_BARRIERS = frozenset({roles.ANSWER, roles.COMMENTS, roles.HEADER, roles.OPTIONS})
_MEMBERS = frozenset({roles.LETTERED, roles.NUMBERED, roles.BOX, roles.BULLET, roles.RECORD})
_ALWAYS_WITHIN = frozenset({roles.CODE, roles.PICTURE, roles.VERDICT, roles.NOISE})
_LISTED = (roles.BOX, roles.BULLET)
_MOST_ROWS_BETWEEN = 60
_MOST_ROWS_TO_QUESTION = {roles.BOX: 40, roles.BULLET: 8}


class Run(Struct):
    role: Role
    heads: list[int]  # where each option starts

    @property
    def is_clear(self) -> bool:
        """Bullets and numbers also make ordinary lists."""
        return self.role not in (roles.BULLET, roles.NUMBERED)


def run_starts(rows: Sequence[Row]) -> list[int]:
    """A first guess, from before the text is cut into blocks."""
    return [
        position
        for position, row in enumerate(rows)
        if (row.role is roles.LETTERED and row.value == 0)
        or (row.role in _LISTED and _opens_asked_list(rows, position))
    ]


def _opens_asked_list(rows: Sequence[Row], position: int) -> bool:
    if position == 0 or rows[position - 1].role in _LISTED:
        return False
    reach = _MOST_ROWS_TO_QUESTION[rows[position].role]
    return any(map(has_question_mark, rows[max(position - reach, 0) : position]))


def find_runs(rows: Sequence[Row], is_headed: bool) -> list[Run]:
    """In order and without overlap. The first row of a headed block is its header."""
    runs: list[Run] = []
    growing: dict[tuple[Role, str], Run] = {}
    for position in range(is_headed, len(rows)):
        row = rows[position]
        if row.role in _BARRIERS:
            growing.clear()
        elif row.role in _MEMBERS and (row.role is not roles.RECORD or row.style):
            # Only the right option of a bulleted list may have a box or a tick.
            role = roles.BULLET if row.role is roles.BOX and row.bullet else row.role
            family = (role, row.style[:1])
            run = growing.get(family)
            if runs and _changes_case(rows, runs[-1], position):
                run = runs[-1]
            if run and row.spaced and _is_second_list(rows, run, position):
                run = None
            if run and _continues(rows, run, position, is_headed):
                run.heads.append(position)
                run.role = row.role if row.role is roles.BOX else run.role
            elif not (run and _is_nested(rows[run.heads[0]], row)):
                growing[family] = Run(row.role, [position])
                runs.append(growing[family])
    return _without_overlap([run for run in runs if _is_whole(rows, run)])


def _changes_case(rows: Sequence[Row], run: Run, position: int) -> bool:
    """As in "A.", "b.", "c."."""
    above, row = rows[position - 1 : position + 1]
    is_next = run.heads[-1] == position - 1 and row.value == (above.value or 0) + 1
    return is_next and row.role is roles.LETTERED and row.style.lower() == above.style.lower()


def _is_nested(first: Row, row: Row) -> bool:
    if row.role is roles.LETTERED:
        return row.value != 0 and first.value == 0
    return row.role is roles.BULLET and row.line.indent > first.line.indent + 1


def _is_whole(rows: Sequence[Row], run: Run) -> bool:
    first = rows[run.heads[0]]
    if run.role is roles.NUMBERED:
        return len(run.heads) >= 2 and first.value in (0, 1)
    return len(run.heads) >= (3 if first.value else 2)


def _continues(rows: Sequence[Row], run: Run, position: int, is_headed: bool) -> bool:
    row, last = rows[position], rows[run.heads[-1]]
    if position - run.heads[-1] > _MOST_ROWS_BETWEEN:
        return False
    if row.role is roles.LETTERED:
        step = (row.value or 0) - (last.value or 0)
        if step == 1:
            return True
        # A label out of order stays in the run, so that the card is held rather than cut short.
        repeats = any(rows[head].body == row.body for head in run.heads[-12:]) or not row.body
        is_adjacent = position == run.heads[-1] + 1 and row.style == last.style
        return is_adjacent and not repeats and (row.value != 0 or len(run.heads) == 1 != step + 1)
    if row.role is roles.NUMBERED and row.value != (last.value or 0) + 1:
        return False
    if row.role is roles.RECORD:
        return not any(map(has_question_mark, rows[run.heads[-1] + 2 : position]))
    is_plain = roles.BULLET in (row.role, last.role)
    if is_plain and abs(row.line.indent - last.line.indent) > 1:
        return False
    if row.role is roles.BULLET and last.role is roles.BOX and _has_empty_box(rows, run):
        return False
    if row.role is roles.BOX and run.role is roles.BULLET and _opens_boxes(rows, position):
        return False
    if row.role is not last.role and row.spaced and not (last.spaced and len(run.heads) > 1):
        return False
    between = rows[run.heads[-1] + 1 : position]
    is_lenient = is_headed and not is_plain
    apart = [other for other in between if other.spaced and other.line.indent <= last.line.indent]
    if apart and not is_headed and _is_quoted(apart[-1], rows[run.heads[0] - 1]):
        return False  # here it is the questions that are quoted
    if is_headed and len(between) == 1 and _ends_item(last, between[0]):
        return True
    return all(_is_within(other, last, is_lenient) for other in between)


def _is_second_list(rows: Sequence[Row], run: Run, position: int) -> bool:
    """Two close-set lists with a gap between them, as a question's needs and its options are."""
    if rows[position].role is not roles.BULLET:
        return False
    above = rows[max(run.heads[0] + 1, position - _MOST_ROWS_BETWEEN) : position]
    below = rows[position + 1 : position + 4]
    is_close = all(row.role is roles.BULLET and not row.spaced for row in (*below, *above))
    return is_close and bool(above) and len(below) == 3


def _ends_item(item: Row, row: Row) -> bool:
    """Text copied from a PDF may have an empty line where an item was wrapped."""
    goes_on = row.role is roles.TEXT and row.text[0].islower() and is_wrapped(item.text, row.text)
    return (goes_on and not has_question_mark(row)) or is_last_word(item, row)


def _opens_boxes(rows: Sequence[Row], position: int) -> bool:
    """Several boxes, not all ticked, are a list of their own under the bullets of a stem."""
    boxes = [row for row in rows[position : position + 3] if row.role is roles.BOX]
    return len(boxes) > 2 and any(row.verdict is None for row in boxes)


def _is_quoted(*rows: Row) -> bool:
    return all(row.line.text.startswith(">") for row in rows)


def _has_empty_box(rows: Sequence[Row], run: Run) -> bool:
    return any(rows[head].role is roles.BOX and not rows[head].verdict for head in run.heads[-12:])


def _is_within(row: Row, option: Row, is_lenient: bool) -> bool:
    if row.role in _ALWAYS_WITHIN or _is_quoted(row):
        return True
    if row.line.indent > option.line.indent + 1:
        return True
    if row.role is not roles.TEXT or has_question_mark(row):
        return is_lenient and row.role in (roles.EXPLANATION, roles.REFERENCE, roles.BULLET)
    return is_lenient or (not row.spaced and (not row.text[0].isupper() or not option.body))


def _without_overlap(runs: list[Run]) -> list[Run]:
    kept: list[Run] = []
    for run in runs:
        if not kept or kept[-1].heads[-1] < run.heads[0]:
            kept.append(run)
        elif run.is_clear and not kept[-1].is_clear:
            kept[-1] = run
    return kept
