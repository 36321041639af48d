"""Headings that only divide an explanation, such as "Why not the others?"."""

from collections import Counter

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import leading, mentions
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import CROSSES, TICKS
from gpucards.importing.questions.roles import Role
from gpucards.importing.questions.rows import OPENING_ROLES, Row

_ENDS = OPENING_ROLES | {roles.ANSWER, roles.REVEAL, roles.KEY_LIST}
_JUDGING = (Cue.RIGHT, Cue.WRONG, Cue.OPTION, Cue.NOT)
_LONGEST_CAPTION = 70
_MOST_ROWS_IN_PART = 40
_FEWEST_REPEATS = 3


def mark_remark_headings(rows: list[Row]) -> None:
    """Under the options they judge them, or ask the same again and again and get no key."""
    captions = [at for at, row in enumerate(rows) if row.line.heading or row.emphasis]
    captions = [at for at in captions if _is_caption(rows[at])]
    uses = Counter(rows[at].text for at in captions)
    for at in captions:
        row, words = rows[at], rows[at].text.strip(f"*_ \ufe0f{TICKS}{CROSSES}")
        is_repeated = uses[row.text] >= _FEWEST_REPEATS
        is_why = bool(leading(words, (Cue.EXPLANATION,)))
        is_judging = is_why and (is_repeated or any(mentions(words, cue) for cue in _JUDGING))
        if words.endswith("?") and row.verdict is not False:
            is_remark = (is_judging or is_repeated) and _follows(rows, at, roles.ANSWER)
            is_remark = is_remark and not _has_key_below(rows, at)
        else:
            is_remark = is_judging or row.verdict is False
        if is_remark and _follows(rows, at, roles.LETTERED):
            rows[at] = Row(roles.EXPLANATION, row.line, row.text, row.spaced, row.text)


def _is_caption(row: Row) -> bool:
    is_heading = row.line.heading and row.role in (roles.HEADING, roles.BOX)
    return bool(is_heading or row.role is roles.TEXT) and len(row.text) <= _LONGEST_CAPTION


def _follows(rows: list[Row], at: int, role: Role) -> bool:
    """Within one question."""
    above = reversed(rows[max(at - _MOST_ROWS_IN_PART * 2, 0) : at])
    return next((row.role for row in above if row.role in (role, roles.HEADER)), None) is role


def _has_key_below(rows: list[Row], at: int) -> bool:
    for row in rows[at + 1 : at + _MOST_ROWS_IN_PART]:
        if row.role in _ENDS or row.line.heading:
            return row.role in (roles.ANSWER, roles.REVEAL)
        if row.role is roles.BOX and "[" in row.text[:4]:
            return True
    return False
