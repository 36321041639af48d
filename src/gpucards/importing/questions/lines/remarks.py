"""Headings that only divide an explanation, such as "Why not the others?"."""

from collections import Counter

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import leading, mentions
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import CROSSES, TICKS
from gpucards.importing.questions.roles import Role
from gpucards.importing.questions.rows import OPENING_ROLES, Row

_ENDS = OPENING_ROLES | {roles.ANSWER, roles.REVEAL, roles.KEY_LIST}
_CARRIERS = (roles.TEXT, roles.HEADING, roles.BOX)
_JUDGING = (Cue.RIGHT, Cue.WRONG, Cue.OPTION, Cue.NOT)
_LONGEST_CAPTION = 70
_MOST_ROWS_IN_PART = 40
_FEWEST_REPEATS = 3


def mark_remark_headings(rows: list[Row]) -> None:
    """Under the options they judge them, or ask the same again and again and get no key."""
    captions = [at for at, row in enumerate(rows) if row.role in _CARRIERS and _is_caption(row)]
    uses = Counter(rows[at].text for at in captions)
    for at in captions:
        row = rows[at]
        if _is_remark(rows, at, uses[row.text] >= _FEWEST_REPEATS):
            rows[at] = Row(roles.EXPLANATION, row.line, row.text, row.spaced, row.text)


def _is_caption(row: Row) -> bool:
    if row.line.heading:
        return len(row.text) <= _LONGEST_CAPTION
    is_set_off = bool(row.emphasis) or row.text[-1] in "?:"
    return row.role is roles.TEXT and is_set_off and len(row.text) <= _LONGEST_CAPTION


def _is_remark(rows: list[Row], at: int, is_repeated: bool) -> bool:
    row = rows[at]
    words = row.text.strip(f"*_ \ufe0f{TICKS}{CROSSES}")
    is_why = bool(leading(words, (Cue.EXPLANATION,)))
    is_judging = is_why and any(mentions(words, cue) for cue in _JUDGING)
    is_set_off = bool(row.line.heading or row.emphasis)
    if row.verdict is False or not words.endswith("?"):
        is_remark = row.verdict is False or is_judging or (is_why and is_repeated)
        return is_remark and is_set_off and _follows(rows, at, roles.LETTERED)
    if is_judging and is_repeated:
        return at > 0 and not _has_key_below(rows, at)
    if not (is_set_off and (is_judging or is_repeated)) or rows[at - 1].role in OPENING_ROLES:
        return False
    is_late = _follows(rows, at, roles.ANSWER) and _follows(rows, at, roles.LETTERED)
    return is_late and not _has_key_below(rows, at)


def _follows(rows: list[Row], at: int, role: Role) -> bool:
    """Within one question."""
    above = reversed(rows[max(at - _MOST_ROWS_IN_PART * 2, 0) : at])
    return next((row.role for row in above if row.role in (role, roles.HEADER)), None) is role


def _has_key_below(rows: list[Row], at: int) -> bool:
    for row in rows[at + 1 : at + _MOST_ROWS_IN_PART]:
        if row.role in _ENDS or row.role is roles.HEADING:
            return row.role in (roles.ANSWER, roles.REVEAL)
        if row.role is roles.BOX and "[" in row.text[:4]:
            return True
    return False
