"""Lines that only go on with the one above, because the page ended there."""

from itertools import pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import continues_sentence, is_wrapped, reworded
from gpucards.importing.questions.rows import LIST_ROLES, Row, has_question_mark

_OPENERS = (roles.NUMBERED, roles.HEADER, roles.BULLET)
_CUES = frozenset({roles.KEY_LIST, roles.ANSWER, roles.VERDICT, roles.OPTIONS, roles.EXPLANATION})
_ITEMS = LIST_ROLES - {roles.NUMBERED}
_MOST_ROWS = 8
_LONGEST_LEAD = len("- [x] 1. ")


def mark_wrapped(rows: list[Row]) -> None:
    """A question's number and its question mark may be lines apart, and its last words a cue."""
    for at, (above, row) in enumerate(pairwise(rows), 1):
        # As "correct answers)" and "than 2 weeks ago" may end a sentence.
        is_cue = row.role in _CUES and row.text.endswith((")", ".", "?")) and not row.body
        is_date = row.role is roles.COMMENTS and _is_in_item(rows, at)
        if (is_cue or is_date) and continues_sentence(above, row):
            rows[at] = reworded(row, row.text)
    for at, row in enumerate(rows):
        if row.role in _OPENERS and _asks_below(rows, at):
            rows[at] = row._replace(asks_below=True)
        if row.bullet and "1. " in row.text[:_LONGEST_LEAD] and not has_question_mark(row):
            _mark_steps(rows, at)


def _mark_steps(rows: list[Row], item: int) -> None:
    """An item that opens with step 1 goes on with step 2, which starts no question."""
    for step, row in enumerate(rows[item + 1 : item + _MOST_ROWS], 2):
        if row.spaced or not row.text.startswith(f"{step}. ") or has_question_mark(row):
            return
        rows[item + step - 1] = reworded(row, row.text)
        if (first := rows[item]).role is roles.NUMBERED:
            body = first.text.removeprefix(first.bullet).lstrip()
            rows[item] = first._replace(role=roles.BULLET, body=body, value=None, style="")


def _is_in_item(rows: list[Row], at: int) -> bool:
    """Unlike a commenter's name and date, it is between items or indented, or it compares."""
    is_between = [row.role in _ITEMS for row in rows[at - 1 : at + 2 : 2]] == [True, True]
    return is_between or rows[at].line.indent > 1 or " than " in f" {rows[at].text}"


def _asks_below(rows: list[Row], start: int) -> bool:
    above = rows[start]
    for row in rows[start + 1 : start + _MOST_ROWS]:
        if row.role is not roles.TEXT or row.spaced or not is_wrapped(above.text, row.text):
            return False
        if has_question_mark(row):
            return True
        above = row
    return False
