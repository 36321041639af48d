"""A verdict that interrupts a run of lettered options belongs to one of them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import pattern, phrases
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import read_label
from gpucards.importing.questions.rows import Row

_BEFORE_LABEL = re.compile(
    rf"[(\[]? ?(?i:(?P<wrong>{pattern(Cue.WRONG)})|{pattern(Cue.RIGHT, Cue.ANSWER)})"
    r"(?P<closed> ?[)\]])?[\s:!>→–-]{1,4}(?=\(?[A-Ha-h][.)] )"
)
_MAY_FLAG = (roles.ANSWER, roles.TEXT, roles.FLAG, roles.VERDICT)
_RIGHT = phrases(Cue.RIGHT)


def with_flags_taken(rows: list[Row]) -> list[Row]:
    """The verdict may stand before the option's label, or on a line above or below it."""
    flags = [at for at, row in enumerate(rows) if row.role in _MAY_FLAG and _is_near(rows, at)]
    if not any(_letter(rows, at + 1) or rows[at].text[0] in "([" for at in flags):
        return rows
    rows = list(rows)
    _restore_labels(rows, flags)
    lines = [at for at in flags if _is_flag_line(rows[at])]
    taken = set()
    for at, option in _flagged(rows, lines).items():
        text = f"{rows[option].text} ({rows[at].text})"
        rows[option] = rows[option]._replace(text=text, verdict=rows[at].verdict is not False)
        taken.add(at)
    return [row for at, row in enumerate(rows) if at not in taken]


def _letter(rows: Sequence[Row], at: int) -> int | None:
    return rows[at].value if 0 <= at < len(rows) and rows[at].role is roles.LETTERED else None


def _is_near(rows: Sequence[Row], at: int) -> bool:
    return _letter(rows, at - 1) is not None or _letter(rows, at + 1) is not None


def _restore_labels(rows: list[Row], flags: Sequence[int]) -> None:
    """ "Answer: B. text" is an option only in a text where such a line stands between A and C."""
    found = {at: mark for at in flags if (mark := _BEFORE_LABEL.match(rows[at].text))}
    options = {
        at: read_label(rows[at].line, rows[at].text[mark.end() :], rows[at].spaced)
        for at, mark in found.items()
    }
    sides = {at: _sides(rows, at, option.value or 0) for at, option in options.items()}
    usual = {found[at][0] for at in found if all(sides[at])}
    for at, mark in found.items():
        follows, precedes = sides[at]
        is_first = precedes and _letter(rows, at - 1) is None
        if mark["closed"] or (mark[0] in usual and (follows or is_first)):
            rows[at] = options[at]._replace(verdict=not mark["wrong"])


def _sides(rows: Sequence[Row], at: int, letter: int) -> tuple[bool, bool]:
    return _letter(rows, at - 1) == letter - 1, _letter(rows, at + 1) == letter + 1


def _is_flag_line(row: Row) -> bool:
    if row.role is roles.ANSWER:
        return not row.body and row.style in _RIGHT
    is_cheer = row.role is roles.VERDICT and bool(row.verdict) and row.text.endswith("!")
    return is_cheer or (row.role is roles.FLAG and not row.body)


def _flagged(rows: Sequence[Row], lines: Sequence[int]) -> dict[int, int]:
    """The option of each line. Only the first and last options show on which side they stand."""
    places: dict[str, list[int]] = defaultdict(list)
    for at in lines:
        above, below = _letter(rows, at - 1), _letter(rows, at + 1)
        if below and above in (None, below - 1):
            places["within" if above is not None else "unsure"].append(at)
        elif below == 0 and above is None:
            places["first"].append(at)
        elif below is None:
            places["last"].append(at)
    if not places["within"]:
        return {}
    is_above = any(rows[at].role is roles.FLAG for at in places["within"])
    if is_above or (places["first"] and not places["last"]):
        return {at: at + 1 for at in places["first"] + places["within"] + places["unsure"]}
    return {}
