"""A scenario with a caption of its own may stand above "Question:"."""

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cues import leading
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import IMPLIED, WORDING_ROLES, Row

_CARRIERS = (roles.TEXT, roles.HEADING)
_WITHIN = WORDING_ROLES - {roles.LETTERED, roles.HEADING} | {roles.NOISE, roles.TOPIC, roles.DETAIL}
_MOST_ROWS = 80


def mark_scenarios(rows: list[Row]) -> None:
    """The question then starts at that caption, unless it has a number further up."""
    for at, row in enumerate(rows):
        if row.role is roles.HEADER and row.value is None and row.style != IMPLIED:
            start, text = _scenario_above(rows, at)
            if start < at:
                rows[start] = rows[start]._replace(role=roles.HEADER, body=text, style=row.style)
                rows[at] = reworded(row, row.body) if row.body else row._replace(role=roles.NOISE)


def _scenario_above(rows: list[Row], header: int) -> tuple[int, str]:
    """Where it starts, and its text on that line."""
    found = header, ""
    for at in range(header - 1, max(header - _MOST_ROWS, 0) - 1, -1):
        row = rows[at]
        if row.role in _CARRIERS and (text := _after_caption(row)) is not None:
            found = at, text
        if row.role is roles.HEADER and row.value is not None:
            return header, ""
        if row.role not in _WITHIN or (row.role is roles.NUMBERED and found[0] == at + 1):
            return (header, "") if row.role is roles.NUMBERED else found
    return found


def _after_caption(row: Row) -> str | None:
    for _, rest in leading(row.body, (Cue.SCENARIO,))[:1]:
        if rest[:1] in ":：":
            return rest[1:].strip()
    return None
