"""Where unnumbered questions start, learned from the form and the place that most of them share."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import continues_sentence
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.lines.classify import SCORE
from gpucards.importing.questions.lines.furniture import is_slight, shows_points
from gpucards.importing.questions.lines.leads import opens_back, unnumbered_lead
from gpucards.importing.questions.rows import (
    IMPLIED,
    OPENING_ROLES,
    Row,
    are_truths,
    asks,
    has_question_mark,
    needs_no_scenario,
    offers_choice,
)

_UNHEADED = (roles.TEXT, roles.BULLET, roles.LETTERED)  # the last for "F:", as in "Frage"
_FEWEST_REPEATS = 3
_FEWEST_PLAIN_QUESTIONS = 5
_USUAL_SHARE = 0.6
_NEARLY_ALL = 0.8
_USUAL_STEPS = range(4, 10)  # a question, its options, and perhaps its key
_LONGEST_TITLE = 120
_MOST_ROWS_IN_STEM = 3
_MOST_ROWS_IN_ANSWER = 20  # on average


class _Form(NamedTuple):
    """All that sets a line apart from running text."""

    bullet: tuple[str, int] | None  # with its indent
    lead: str
    emphasis: int
    is_quoted: bool
    is_underlined: bool
    is_outdented: bool


def mark_openers(rows: list[Row]) -> None:
    _restore_numbers(rows)
    cues = max(
        len([row for row in rows if row.value == 1 and row.role is roles.LETTERED]),
        len([row for row in rows if row.role is roles.BOX and not row.verdict]) // 2,
        len([row for row in rows if row.role is roles.ANSWER]),
    )
    if sum(row.line.indent < 2 for row in rows if row.role in OPENING_ROLES) > cues * 0.9 > 2:
        return
    asked = [at for at in range(len(rows) - 1) if _is_question(rows, at)]
    if len(asked) < _FEWEST_REPEATS:
        for at in _marked_paragraphs(rows):
            rows[at] = rows[at]._replace(role=roles.HEADER, style=IMPLIED)
    if len(asked) < _FEWEST_REPEATS or _are_headed(rows, asked):
        return
    is_cued = cues * 4 > len(asked)
    if not is_cued:
        _mark_dividers(rows, asked)
    form, times = Counter(_form(rows, at) for at in asked).most_common(1)[0]
    is_usual = times >= max(_FEWEST_REPEATS, len(asked) * _USUAL_SHARE)
    if is_usual and any(form) and (form.bullet or not is_cued):
        found = _of_form(rows, asked, form)
    elif in_step := _beside_scores(rows, asked) or _in_step(rows, asked):
        found = in_step
    elif is_cued:
        found = _above_answers(rows, asked)
    else:
        found = _after_dividers(rows, asked) or _plain_questions(rows, asked)
        found = found or _above_choices(rows, asked)
    for at in {_first_line(rows, at) for at in found}:
        lead = unnumbered_lead(rows[at].body) if is_usual else None
        body = lead.rest if lead and lead.word == form.lead else rows[at].body
        rows[at] = rows[at]._replace(role=roles.HEADER, body=body, value=None, style=IMPLIED)


def _first_line(rows: list[Row], at: int) -> int:
    """Of a question in large type, which is wrapped sooner than the text around it."""
    above, row = rows[at - 1], rows[at]
    goes_on = at > 0 and continues_sentence(above, row)
    return at - (goes_on and above.role is roles.TEXT and asks(above))


def _restore_numbers(rows: list[Row]) -> None:
    """Where the points follow most numbers, they also show a question whose number is lost."""
    above = [at - 1 for at, row in enumerate(rows) if row.style == SCORE and at > 1]
    numbered = sum(rows[at].role is roles.NUMBERED for at in above)
    for earlier, at in pairwise(above) if numbered >= len(above) * _USUAL_SHARE else ():
        last, result, row = rows[earlier], rows[at - 1], rows[at]
        if (last.role, result.role, row.role) == (roles.NUMBERED, roles.VERDICT, roles.TEXT):
            rows[at] = row._replace(role=last.role, value=(last.value or 0) + 1, style=last.style)


def _mark_dividers(rows: list[Row], asked: list[int]) -> None:
    """The line above the first question parts them all, if it stands above most."""
    divider = rows[asked[0] - 1]
    if not asked[0] or not is_slight(divider):
        return
    uses = sum(rows[at - 1].text == divider.text for at in asked)
    if uses >= max(_FEWEST_REPEATS, len(asked) * _USUAL_SHARE):
        rows[:] = [
            row._replace(role=roles.RULE) if row.text == divider.text else row for row in rows
        ]


def _is_question(rows: list[Row], at: int) -> bool:
    row, below = rows[at], rows[at + 1]
    if has_question_mark(row):
        return not opens_back(row)
    if row.role is roles.CODE or below.spaced or len(row.text) > _LONGEST_TITLE:
        return False
    if not opens_back(below) or opens_back(row):
        return False
    return row.spaced or opens_back(rows[at - 1]) or ":" in row.text


def _are_headed(rows: list[Row], asked: list[int]) -> bool:
    """Most questions have a number, a header or a heading already."""

    def is_headed(earlier: int, at: int) -> bool:
        above = rows[max(at - _MOST_ROWS_IN_STEM, 0) : at]
        scenario = rows[max(at - _MOST_ROWS_IN_ANSWER, earlier + 1) : at]
        above += [row for row in scenario if row.role is roles.HEADER]
        start = at
        while start > earlier + 1 and rows[start].role is roles.TEXT and not rows[start].spaced:
            start -= 1
        is_own = rows[at].line.heading or rows[start].role in OPENING_ROLES
        return bool(is_own) or any(row.role in OPENING_ROLES and not asks(row) for row in above)

    return sum(map(is_headed, [-1, *asked], asked)) * 2 > len(asked)


def _form(rows: list[Row], at: int) -> _Form:
    row, below = rows[at], rows[at + 1]
    lead = unnumbered_lead(row.text if row.role is roles.LETTERED else row.body)
    is_text = row.role is roles.TEXT
    return _Form(
        (row.bullet, row.line.indent) if row.bullet else None,
        lead.word if lead else "",
        row.emphasis,
        row.line.text.startswith(">"),
        is_text and below.role is roles.RULE and not below.spaced and row.spaced,
        is_text and below.role is roles.TEXT and below.line.indent > row.line.indent + 1,
    )


def _of_form(rows: list[Row], asked: list[int], form: _Form) -> list[int]:
    """Where most lines of a form ask, so do the others."""
    alike = [
        at
        for at in range(len(rows) - 1)
        if rows[at].role in _UNHEADED
        and _form(rows, at) == form
        and (" | " not in rows[at].text or asks(rows[at]))  # as the header of a table has
    ]
    known = set(asked)
    posed = [at for at in alike if at in known or asks(rows[at])]
    if len(posed) * 2 > len(alike):
        leads = {
            at
            for at in alike
            if not (form.is_outdented or form.lead) and _introduces(*rows[at : at + 2])
        }
        return [at for at in alike if at not in leads or asks(rows[at])]
    return [] if form.bullet else posed


def _introduces(row: Row, below: Row) -> bool:
    """As "Example:" does within an answer."""
    is_nested = row.bullet and below.bullet and below.line.indent > row.line.indent + 1
    return row.body.endswith(":") and not (is_nested or below.role in (roles.LETTERED, roles.BOX))


def _marked_paragraphs(rows: list[Row]) -> list[int]:
    """Paragraphs of one length with a marked line each are questions, though none of them asks."""
    cuts = [at for at, row in enumerate(rows) if row.spaced and row.role is roles.TEXT]
    pieces = [range(*ends) for ends in pairwise([*cuts, len(rows)])]
    sizes = Counter(len(one) for one in pieces if len(one) in _USUAL_STEPS)
    if not sizes or max(sizes.values()) < len(pieces) * _USUAL_SHARE:
        return []
    marked = [
        one[0]
        for one in pieces
        if len(one) in _USUAL_STEPS and 0 < sum(has_mark(rows[at]) for at in one[1:]) < len(one) / 2
    ]
    is_usual = len(marked) >= max(_FEWEST_REPEATS, len(pieces) * _NEARLY_ALL)
    return marked if is_usual else []


def _above_answers(rows: list[Row], asked: list[int]) -> list[int]:
    """Open questions that need no scenario, so that the paragraphs above them end an answer."""
    answers = [at for at, row in enumerate(rows) if row.role is roles.ANSWER]
    cued = [at for at in asked if rows[at + 1].role is roles.ANSWER and rows[at].role is roles.TEXT]
    if len(cued) < max(_FEWEST_REPEATS, len(answers) * _NEARLY_ALL):
        return []
    has_gaps = sum(rows[at].spaced for at in cued) * 2 > len(cued)
    starts = (_first_line(rows, at) for at in cued)
    apart = (at for at in starts if rows[at].spaced >= has_gaps or rows[at - 1].bullet)
    alone = [at for at in apart if needs_no_scenario(rows[at])]
    is_usual = len(alone) >= len(cued) * _USUAL_SHARE and cued[0] <= _MOST_ROWS_IN_STEM
    return alone if is_usual and any(rows[at - 1].role is roles.ANSWER for at in alone) else []


def _beside_scores(rows: list[Row], asked: list[int]) -> list[int]:
    """Where the points stand under most questions, or above them, they show the others too."""
    scores = [at for at, row in enumerate(rows) if shows_points(row)]
    if sum(row.role in OPENING_ROLES for row in rows) * 2 > len(scores):
        return []
    known = set(asked)
    for step in (1, -1):
        beside = [at + step for at in scores if 0 <= at + step < len(rows)]
        if len(known.intersection(beside)) >= len(asked) * _NEARLY_ALL:
            # A listing may part a question from the points under it.
            return [
                min(
                    known.intersection(range(max(above + 2, at - _MOST_ROWS_IN_STEM), at)),
                    default=at,
                )
                for above, at in pairwise([-2, *beside])
                if rows[at].role is roles.TEXT
            ]
    return []


def _in_step(rows: list[Row], asked: list[int]) -> list[int]:
    """Where plain questions come every few lines, so do those that lack a question mark."""
    steps = [later - earlier for earlier, later in pairwise(asked)]
    span = min(Counter(steps).most_common(2), key=lambda pair: (-pair[1], pair[0]))[0]
    plain = sum(row.role is roles.TEXT for row in rows)
    is_regular = sum(step % span == 0 for step in steps) >= len(steps) * _NEARLY_ALL
    if span not in _USUAL_STEPS or not is_regular or plain * 2 < len(rows):
        return []
    if span * len(asked) * 2 < len(rows) or any(rows[at].role is not roles.TEXT for at in asked):
        return []
    first = asked[0] - span * (span <= asked[0] < span * 2)
    return [
        at
        for start, end in pairwise([*dict.fromkeys([first, *asked]), len(rows)])
        for at in (range(start, end, span) if (end - start) % span == 0 else [start])
        if rows[at].role is roles.TEXT and (at == start or not _is_between_labels(rows, at))
    ]


def _is_between_labels(rows: list[Row], at: int) -> bool:
    return all(row.role is roles.LETTERED and not row.body for row in rows[at - 1 : at + 2 : 2])


def _after_dividers(rows: list[Row], asked: list[int]) -> list[int]:
    """Rules, wide gaps or empty lines may part the text into pieces of one question each."""
    dividers: Sequence[Callable[[Row, Row], bool]] = (
        lambda above, row: above.role is roles.RULE,
        lambda above, row: row.spaced and row.line.number - above.line.last_number > 2,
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
            found = [one[0] for one in pieces if one in asking or _is_like(rows, one, sizes)]
            return found + [at for one in asking for at in _further_questions(rows, one, known)]
    return []


def _further_questions(rows: list[Row], piece: range, asked: set[int]) -> Iterator[int]:
    """The divider may be forgotten between an answer and the next question."""
    for at in piece[2:-1] if piece[0] in asked else ():
        is_alone = asked.isdisjoint((at - 1, at + 1))
        if is_alone and rows[at].spaced and rows[at].text.endswith("?") and _is_task(rows[at]):
            yield at


def _is_like(rows: list[Row], piece: range, sizes: set[int]) -> bool:
    first = rows[piece[0]]
    is_title = len(first.text) <= _LONGEST_TITLE and not first.text.endswith((".", ":"))
    is_judged = are_truths(rows[piece[0] + 1 : piece[-1] + 1][:2])
    return (
        _is_task(first)
        or is_judged
        or (len(piece) in sizes and (is_title or len(sizes) <= 3 < len(piece)))
    )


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


def _above_choices(rows: list[Row], asked: list[int]) -> list[int]:
    """Questions that offer a choice, each with a few lines under it, however many."""
    steps = [later - earlier for earlier, later in pairwise(asked)]
    is_listed = sum(step in _USUAL_STEPS for step in steps) >= len(steps) * _NEARLY_ALL
    plain = [at for at in asked if all(row.role is roles.TEXT for row in rows[at : at + 3])]
    offered = sum(offers_choice([rows[at]]) for at in plain)
    return asked if is_listed and offered >= max(_FEWEST_PLAIN_QUESTIONS, len(asked) / 2) else []


def _is_task(row: Row) -> bool:
    return row.role is roles.TEXT and len(row.text) < _LONGEST_TITLE and asks(row)
