"""Where questions start in a text without a known header, learned from what repeats in it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.furniture import is_slight
from gpucards.importing.questions.leads import Lead, numbered_lead, opens_back, unnumbered_lead
from gpucards.importing.questions.rows import IMPLIED, OPENING_ROLES, Row, asks, has_question_mark
from gpucards.importing.questions.runs import run_starts

_PLAIN = frozenset({roles.TEXT, roles.HEADING, roles.BULLET})
_UNHEADED = (roles.TEXT, roles.BULLET, roles.LETTERED)  # the last for "F:", as in "Frage"
_FEWEST_REPEATS = 3
_FEWEST_PLAIN_QUESTIONS = 5
_USUAL_SHARE = 0.6
_LONGEST_TITLE = 120
_MOST_ROWS_TO_HEADER = 40
_MOST_ROWS_IN_STEM = 3
_MOST_ROWS_TO_PARTNER = 8
_MOST_ROWS_IN_ANSWER = 20  # on average


def mark_headers(rows: list[Row]) -> None:
    starts = run_starts(rows)
    _mark_numbered(rows, starts)
    _mark_unnumbered(rows)
    _mark_partners(rows)


def _mark_numbered(rows: list[Row], starts: list[int]) -> None:
    """The same word, or none, and a rising number, on lines that ask or stand above options."""
    leads = {
        at: lead
        for at, row in enumerate(rows)
        if _may_open(row) and (lead := numbered_lead(row.body if row.value is None else row.text))
    }
    posed = {at for at, lead in leads.items() if _leads_to_question(rows, at, lead)}
    for floor, start in pairwise([0, *starts]) if leads else ():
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


def _may_open(row: Row) -> bool:
    """A tick before a question's number is an ornament."""
    if row.role is roles.NUMBERED:
        return row.style == "1 "  # may be a quantity
    return row.role in _PLAIN or (row.role is roles.BOX and not row.bullet and bool(row.verdict))


def _step(earlier: Lead, later: Lead) -> int:
    return (later.number or 0) - (earlier.number or 0)


def _leads_to_question(rows: list[Row], at: int, lead: Lead) -> bool:
    above, below = rows[at - 1], rows[min(at + 1, len(rows) - 1)]
    ends_list = at > 1 and above.role is rows[at - 2].role is roles.NUMBERED
    if at and above.role in OPENING_ROLES and not (asks(above) or _may_open(above) or ends_list):
        return False
    if not lead.rest:
        return below.role is roles.HEADER and below.value is None
    return "|" not in lead.word and (has_question_mark(rows[at]) or opens_back(below))


def _above_options(rows: list[Row], leads: dict[int, Lead], floor: int, start: int) -> list[int]:
    """For each word before a number, the nearest line with wording between it and the options."""
    found: dict[str, int] = {}
    has_wording = False
    for at in range(start - 1, max(floor, start - _MOST_ROWS_TO_HEADER) - 1, -1):
        row = rows[at]
        is_item = row.role is roles.NUMBERED and roles.NUMBERED in (
            rows[at - 1].role,
            rows[at + 1].role,
        )
        if row.role in OPENING_ROLES and at not in leads and not is_item:
            return []
        if row.role in (roles.ANSWER, roles.REFERENCE):
            break
        has_wording = has_wording or not is_slight(row)
        if at in leads and has_wording:
            found.setdefault(leads[at].word, at)
    return list(found.values())


def _mark_unnumbered(rows: list[Row]) -> None:
    seconds = sum(_is_second_option(*pair) for pair in pairwise(rows))
    cues = max(seconds, sum(row.role is roles.ANSWER for row in rows))
    if sum(row.role in OPENING_ROLES and row.line.indent < 2 for row in rows) > cues * 0.9 > 2:
        return
    asked = [at for at in range(len(rows) - 1) if _is_question(rows, at)]
    if len(asked) < _FEWEST_REPEATS or _are_headed(rows, asked):
        return
    is_cued = cues * 4 > len(asked)
    form, times = Counter(_form(rows, at) for at in asked).most_common(1)[0]
    is_usual = times >= max(_FEWEST_REPEATS, len(asked) * _USUAL_SHARE)
    if is_usual and any(form) and (form[0] or not is_cued):
        found = _of_form(rows, asked, form)
    elif is_cued:
        return
    else:
        found = _after_dividers(rows, asked) or _plain_questions(rows, asked)
    for at in found:
        lead = unnumbered_lead(rows[at].body) if is_usual else None
        body = lead.rest if lead and lead.word == form[1] else rows[at].body
        rows[at] = rows[at]._replace(role=roles.HEADER, body=body, value=None, style=IMPLIED)


def _is_second_option(above: Row, row: Row) -> bool:
    is_box = row.role is roles.BOX and above.role is roles.BOX
    return is_box or (row.role is roles.LETTERED and row.value == 1)


def _is_question(rows: list[Row], at: int) -> bool:
    row, below = rows[at], rows[at + 1]
    if row.role is roles.CODE or opens_back(row):
        return False
    if has_question_mark(row):
        return True
    if below.spaced or len(row.text) > _LONGEST_TITLE:
        return False
    return opens_back(below) and (row.spaced or opens_back(rows[at - 1]) or ":" in row.text)


def _are_headed(rows: list[Row], asked: list[int]) -> bool:
    """Most questions have a number, a header or a heading already."""

    def is_headed(at: int) -> bool:
        above = rows[max(at - _MOST_ROWS_IN_STEM, 0) : at]
        is_own = rows[at].line.heading or rows[at].role in OPENING_ROLES
        return bool(is_own) or any(row.role in OPENING_ROLES and not asks(row) for row in above)

    return sum(map(is_headed, asked)) * 2 > len(asked)


def _form(rows: list[Row], at: int) -> tuple[object, ...]:
    """All that sets a line apart from running text: its bullet, its lead, and the rest."""
    row, below = rows[at], rows[at + 1]
    lead = unnumbered_lead(row.text if row.role is roles.LETTERED else row.body)
    is_text = row.role is roles.TEXT
    return (
        row.bullet and (row.bullet, row.line.indent),
        lead and lead.word,
        row.emphasis,
        row.line.text.startswith(">"),
        is_text and below.role is roles.RULE and not below.spaced and row.spaced,
        is_text and below.role is roles.TEXT and below.line.indent > row.line.indent + 1,
    )


def _of_form(rows: list[Row], asked: list[int], form: tuple[object, ...]) -> list[int]:
    """Where most lines of a form ask, so do the others."""
    alike = [
        at for at in range(len(rows) - 1) if rows[at].role in _UNHEADED and _form(rows, at) == form
    ]
    known = set(asked)
    posed = [at for at in alike if at in known or asks(rows[at])]
    if len(posed) * 2 > len(alike):
        return [at for at in alike if asks(rows[at]) or not _introduces(*rows[at : at + 2])]
    return [] if form[0] else posed


def _introduces(row: Row, below: Row) -> bool:
    """As "Example:" does within an answer."""
    return row.body.endswith(":") and below.role not in (roles.LETTERED, roles.BOX)


def _after_dividers(rows: list[Row], asked: list[int]) -> list[int]:
    """Rules, wide gaps or empty lines may part the text into pieces of one question each."""
    dividers: Sequence[Callable[[Row, Row], bool]] = (
        lambda above, row: above.role is roles.RULE,
        lambda above, row: row.spaced and row.line.number - above.line.number > 2,
        lambda above, row: row.spaced,
    )
    known = set(asked)
    for divides in dividers:
        cuts = [
            at
            for at, row in enumerate(rows)
            if row.role is roles.TEXT
            and (not at or rows[at - 1].role is roles.HEADING or divides(rows[at - 1], row))
        ]
        pieces = [range(*ends) for ends in pairwise([*cuts, len(rows)])]
        asking = {one for one in pieces if known.intersection(one[:-1][:_MOST_ROWS_IN_STEM])}
        fewest = max(len(pieces) / 2, len(asked) * _USUAL_SHARE, len(rows) / _MOST_ROWS_IN_ANSWER)
        if len(asking) >= max(_FEWEST_REPEATS, fewest):
            sizes = set(map(len, asking))
            return [one[0] for one in pieces if one in asking or _is_like(rows, one, sizes)]
    return []


def _is_like(rows: list[Row], piece: range, sizes: set[int]) -> bool:
    first = rows[piece[0]]
    is_title = len(first.text) <= _LONGEST_TITLE and not first.text.endswith((".", ":"))
    return _is_task(first) or (len(piece) in sizes and (is_title or len(sizes) <= 3 < len(piece)))


def _plain_questions(rows: list[Row], asked: list[int]) -> list[int]:
    """Where questions open paragraphs throughout, or come every few lines, each heads the rest."""
    ending = [at for at in asked if rows[at].text.rstrip("*_").endswith(("?", "？"))]
    has_gaps = sum(row.spaced for row in rows) * 2 > len(ending)
    opening = {
        at for at in ending if rows[at].role is roles.TEXT and (rows[at].spaced or not has_gaps)
    }
    steps = [later - earlier for earlier, later in pairwise(asked)]
    span, times = Counter(steps).most_common(1)[0]
    if not has_gaps and times >= len(asked) * _USUAL_SHARE and span > 1:
        opening = set(asked)
    elif len(opening) < max(
        _FEWEST_PLAIN_QUESTIONS, len(ending) * 0.7, len(rows) / _MOST_ROWS_IN_ANSWER
    ):
        return []
    return [
        at
        for at, row in enumerate(rows[:-1])
        if at in opening or (at - 1 not in opening and _is_task(row) and row.spaced >= has_gaps)
    ]


def _is_task(row: Row) -> bool:
    return row.role is roles.TEXT and len(row.text) < _LONGEST_TITLE and asks(row)


def _mark_partners(rows: list[Row]) -> None:
    """Under "Q:" or "Q7", an "A:" or "A7" is the answer, unless it is the first of a series."""
    heads = [at for at, row in enumerate(rows) if row.role is roles.HEADER]
    for start, end in pairwise([*heads, len(rows)]):
        for at in range(start + 1, min(end, start + _MOST_ROWS_TO_PARTNER)):
            row = rows[at]
            if row.role is roles.LETTERED or row.body.startswith("A"):
                text = _after_partner(rows[start], row, rows[at + 1 : end])
                if text is not None:
                    rows[at] = Row(roles.ANSWER, row.line, row.text, row.spaced, text)
                if text is not None or row.role is roles.LETTERED:
                    break


def _after_partner(header: Row, row: Row, below: list[Row]) -> str | None:
    if row.role is roles.LETTERED:
        is_alike = row.style[-1] == ":" or (header.style in "Qq" and header.value is None)
        if row.value or not is_alike or any(one.style == row.style and one.value for one in below):
            return None
        return row.body
    lead = numbered_lead(row.body) if row.role in _PLAIN else None
    if lead is None or lead.word != "A" or lead.number != header.value:
        return None
    return None if any(one.body.startswith(("A1", "A2", "A3")) for one in below) else lead.rest
