"""Numbered headers in words that no table lists, and the "A:" that goes with a "Q:"."""

from collections import defaultdict
from itertools import groupby, pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.cutting.runs import run_starts
from gpucards.importing.questions.lines.classify import SCORE
from gpucards.importing.questions.lines.furniture import is_slight
from gpucards.importing.questions.lines.leads import Lead, numbered_lead, opens_back
from gpucards.importing.questions.rows import OPENING_ROLES, Row, asks, has_question_mark

_PLAIN = frozenset({roles.TEXT, roles.HEADING, roles.BULLET})
_CUES = (roles.ANSWER, roles.KEY_LIST)
_COUNTED = OPENING_ROLES | {roles.KEY_LIST, roles.KEY_ENTRY}
_FEWEST_REPEATS = 3
_USUAL_SHARE = 0.6
_MOST_ROWS_TO_HEADER = 40
_MOST_ROWS_TO_PARTNER = 8


def mark_headers(rows: list[Row]) -> None:
    """The same word, or none, and a rising number, on lines that ask or stand above options."""
    headers = [at for at, row in enumerate(rows) if row.role is roles.HEADER]
    if len(headers) == 1 and _is_title(rows, at := headers[0]):
        rows[at] = rows[at]._replace(role=roles.TEXT, body=rows[at].text, style="")
    for at, below in pairwise(headers):
        if rows[at].style == "title" and below == at + 1 and rows[at].value == rows[below].value:
            rows[at] = rows[at]._replace(role=roles.HEADING, body=rows[at].text, value=None)
    leads = {
        at: lead
        for at, row in enumerate(rows)
        if _may_open(row) and (lead := numbered_lead(row.body if row.value is None else row.text))
    }
    posed = {at for at, lead in leads.items() if _leads_to_question(rows, at, lead)}
    for floor, start in pairwise([0, *run_starts(rows)]) if leads else ():
        posed.update(_above_options(rows, leads, floor, start))
    by_word: dict[str, list[int]] = defaultdict(list)
    for at, lead in leads.items():
        by_word[lead.word].append(at)
    for word, places in by_word.items():
        series = [leads[at] for at in places if at in posed]
        steps = sum(0 < _step(*pair) <= 2 for pair in pairwise(series))
        in_sentences = sum(lead.rest[:1].islower() for lead in series)
        if not steps >= max(_FEWEST_REPEATS - 1, len(series) * _USUAL_SHARE) > in_sentences:
            continue
        last = series[0]._replace(number=(series[0].number or 0) - 2)
        for at in places:
            if at in posed or (_step(last, leads[at]) == 1 and not leads[at].rest[:1].islower()):
                last = leads[at]
                rows[at] = rows[at]._replace(
                    role=roles.HEADER, body=last.rest, value=last.number, style=word, verdict=None
                )


def _is_title(rows: list[Row], at: int) -> bool:
    """The only header, above numbered questions, as "MCQ - Networks" is."""
    if rows[at].value is not None or asks(rows[at]) or any(map(has_question_mark, rows[:at])):
        return False
    asked = sum(row.role is roles.NUMBERED and has_question_mark(row) for row in rows[at:])
    return asked >= _FEWEST_REPEATS


def _may_open(row: Row) -> bool:
    """A tick before a question's number is an ornament, and so is a blank for the answer."""
    if row.role is roles.NUMBERED:
        return row.style == "1 "  # may be a quantity
    is_adorned = bool(row.verdict) or row.text[:1] == "("
    return row.role in _PLAIN or (row.role is roles.BOX and not row.bullet and is_adorned)


def _step(earlier: Lead, later: Lead) -> int:
    return (later.number or 0) - (earlier.number or 0)


def _leads_to_question(rows: list[Row], at: int, lead: Lead) -> bool:
    above, below = rows[at - 1], rows[min(at + 1, len(rows) - 1)]
    ends_list = at > 1 and above.role is rows[at - 2].role is roles.NUMBERED
    if at and above.role in OPENING_ROLES and not (asks(above) or _may_open(above) or ends_list):
        return False
    if not lead.rest:
        may_be_page = rows[at].text.isdigit() and rows[at].text[0] != "0"
        is_counter = not may_be_page and below.role is roles.TEXT and asks(below)
        return (
            is_counter
            or below.style == SCORE
            or (below.role is roles.HEADER and below.value is None)
        )
    is_answered = opens_back(below) or (below.role in _CUES and not below.body)
    return "|" not in lead.word and (has_question_mark(rows[at]) or is_answered)


def _above_options(rows: list[Row], leads: dict[int, Lead], floor: int, start: int) -> list[int]:
    """For each word before a number, the nearest line with wording between it and the options."""
    found: dict[str, int] = {}
    has_wording = False
    for at in range(start - 1, max(floor, start - _MOST_ROWS_TO_HEADER) - 1, -1):
        row = rows[at]
        beside = rows[at - 1].role, rows[at + 1].role
        is_item = row.role is roles.NUMBERED and row.role in beside
        is_caption = row.role is roles.HEADER and row.value is None and not row.line.heading
        if row.role in OPENING_ROLES and at not in leads and not (is_item or is_caption):
            return []
        if row.role in (roles.ANSWER, roles.REFERENCE, roles.KEY_ENTRY):
            break
        has_wording = has_wording or not is_slight(row)
        if at in leads and has_wording:
            found.setdefault(leads[at].word, at)
    return list(found.values())


def mark_partners(rows: list[Row]) -> None:
    """Under "Q:" or "Q7", an "A:" or "A7" is the answer, unless it is the first of a series."""
    heads = [at for at, row in enumerate(rows) if row.role is roles.HEADER]
    for start, end in pairwise([*heads, len(rows)]):
        for at in range(start + 1, min(end, start + _MOST_ROWS_TO_PARTNER)):
            row = rows[at]
            if row.role is roles.LETTERED or row.body.startswith("A"):
                text = _after_partner(rows[start], row, rows[at + 1 : end])
                if text is not None:
                    rows[at] = Row(roles.ANSWER, row.line, row.text, row.spaced, text)
                    if at + 1 < end and _explains(below := rows[at + 1]):
                        rows[at + 1] = below._replace(role=roles.EXPLANATION, value=None, style="")
                if text is not None or row.role is roles.LETTERED:
                    break


def _after_partner(header: Row, row: Row, below: list[Row]) -> str | None:
    if row.role is roles.LETTERED:
        is_alike = row.style[-1] == ":" or (header.style in "Qq" and header.value is None)
        others = below[1:] if below and _explains(below[0]) else below
        if row.value or not is_alike or any(one.style == row.style and one.value for one in others):
            return None
        return row.body
    lead = numbered_lead(row.body) if row.role in _PLAIN else None
    if lead is None or lead.word != "A" or lead.number != header.value:
        return None
    return None if any(one.body.startswith(("A1", "A2", "A3")) for one in below) else lead.rest


def _explains(row: Row) -> bool:
    """Straight under "A:", an "E:" is no fifth option."""
    return row.role is roles.LETTERED and row.text.startswith("E:")


def count_ones(rows: list[Row]) -> None:
    """Markdown may number every question "1." and leave the counting to whatever shows it."""
    openers = [at for at, row in enumerate(rows) if row.role in _COUNTED and row.line.indent < 2]
    for is_one, group in groupby(openers, lambda at: (rows[at].style, rows[at].value) == ("1.", 1)):
        places = list(group) if is_one else []
        asking = sum(asks(rows[at]) for at in places)
        if len(places) >= _FEWEST_REPEATS and asking * 2 > len(places):
            for number, at in enumerate(places, 1):
                rows[at] = rows[at]._replace(value=number)
