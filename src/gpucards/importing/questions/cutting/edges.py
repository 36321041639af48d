"""Where an unnumbered stem begins, and where the last option ends."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import (
    SENTENCE_ENDS,
    continues_heading,
    continues_sentence,
    is_wrapped,
)
from gpucards.importing.questions.cues import mentions, pattern
from gpucards.importing.questions.keys.marks import opening_verdict
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.furniture import is_slight
from gpucards.importing.questions.rows import (
    LIST_ROLES,
    WORDING_ROLES,
    Row,
    asks,
    has_answer_line,
    has_question_mark,
    needs_no_scenario,
)

_SHORT_STEM = 70
_SHORT_LINE = 30
_LONG_STEM = 40  # rows
_MOST_ROWS_IN_OPTION = 200
_JUDGES = re.compile(rf"\(?[A-H]\)? {pattern(Cue.IS)} {pattern(Cue.RIGHT, Cue.WRONG)}")
_BRINGS_IN = re.compile(rf"{pattern(Cue.INTRODUCES)}|\bthis \w+:$")
_CODE = re.compile(r"^[#$]|[;{}]$")
_EXHIBITS = LIST_ROLES | {roles.CODE, roles.PICTURE}
_CONTINUING = frozenset(
    {roles.TEXT, roles.CODE, roles.PICTURE, roles.NUMBERED, roles.BULLET, roles.VERDICT}
)
_PASSED_OVER = frozenset(
    {roles.OPTIONS, roles.NOISE, roles.ANSWER, roles.DETAIL, roles.HEADER}
    | {roles.REFERENCE, roles.TOPIC}
)


def stem_start(rows: Sequence[Row], floor: int, end: int) -> int:
    """Grow the stem backwards from `end`, no further than `floor`."""
    while 0 < floor < end - 1 and _is_spill(rows[floor - 1], rows[floor]):
        floor += 1
    last = end
    while last > floor and rows[last - 1].role in _PASSED_OVER:
        last -= 1
    limit = last
    while limit > floor and rows[limit - 1].role in WORDING_ROLES:
        limit -= 1
    cue, after_cue = rows[limit - 1] if limit else None, limit
    if cue and cue.role in (roles.EXPLANATION, roles.ANSWER, roles.REFERENCE) and limit < last - 1:
        limit = _after_remark(rows, limit, last, cue)
    asked = last
    while asked > limit and is_slight(rows[asked - 1]):
        asked -= 1
    if asked > limit and has_question_mark(rows[asked - 1]):
        last = asked  # what follows the question says nothing of how much is missing above it
    start = _paragraph_start(rows, limit, last)
    # Nothing between a rule, or a heading that is a sentence, and the question explains another.
    is_bounded = cue.role is roles.RULE and floor > 0 if cue else _is_sentence_heading(rows[0])
    is_after_options = cue is not None and cue.role in LIST_ROLES
    # Under a caption, an answer in prose may have any number of paragraphs.
    if cue and cue.role is roles.ANSWER and not cue.body and _is_prose(rows[after_cue:start]):
        limit = start if needs_no_scenario(rows[start]) else limit
    while start > limit:
        above = _paragraph_start(rows, limit, start)
        stem, end_of_above = rows[start:last], rows[start - 1]
        is_bound = is_bounded and end_of_above.text.endswith(SENTENCE_ENDS)
        is_shown = _length(stem) < _SHORT_STEM and _is_led_up_to(rows, limit, start)
        is_own = (is_bound or is_shown) and end_of_above.line.text[:1] != ">"
        if not (
            (is_own and len(stem) < _LONG_STEM)
            or _belongs(rows[above:start], stem, is_after_options)
        ):
            break
        start = above
    if _length(rows[start:last]) < _SHORT_STEM and not (cue and cue.role is roles.EXPLANATION):
        is_worded = any(asks(row) or row.text.endswith(SENTENCE_ENDS) for row in rows[start:last])
        start = _above_program(rows, limit, start, is_fragment=not is_worded)
    listed = next((at for at in range(start, last) if rows[at].role is not roles.BULLET), start)
    if floor < start < listed and rows[listed].spaced and not has_question_mark(rows[start]):
        start = listed  # a list that nothing leads up to ends the explanation above
    first = rows[start]
    is_title = first.role is roles.HEADING and not asks(first) and start < last - 1
    is_title = is_title and not (
        _is_sentence_heading(first) or continues_heading(first, rows[start + 1])
    )
    return start + 1 if is_title and rows[start + 1].role is roles.TEXT else start


def _above_program(rows: Sequence[Row], limit: int, start: int, is_fragment: bool) -> int:
    """Where "Given:" or a question brings in code that has no fence, or else `start`."""
    for at in range(start - 1, max(limit, start - _LONG_STEM) - 1, -1):
        row = rows[at]
        if row.spaced and row.text.endswith(":") and _BRINGS_IN.search(row.text.lower()):
            code = sum(bool(one.line.indent or _CODE.search(one.text)) for one in rows[at:start])
            return at if code * 2 >= start - at else start
        if has_question_mark(row):
            is_own = is_fragment and mentions(row.text, Cue.INTRODUCES)
            return _paragraph_start(rows, limit, at + 1) if is_own else start
    return start


def _is_prose(rows: Sequence[Row]) -> bool:
    return bool(rows) and all(
        row.role is roles.TEXT and len(row.text) > _SHORT_STEM for row in rows
    )


def _length(rows: Sequence[Row]) -> int:
    return sum(len(row.text) for row in rows)


def _is_sentence_heading(row: Row) -> bool:
    return row.role is roles.HEADING and row.text.endswith((".", ":")) and row.text.count(" ") > 2


def _is_exhibit(row: Row) -> bool:
    return row.role in _EXHIBITS or row.text.startswith("|")


def _is_led_up_to(rows: Sequence[Row], limit: int, end: int) -> bool:
    """The list or table that ends there has a sentence of its own above it."""
    above = rows[max(limit, end - _LONG_STEM) : end]
    lead = next((row for row in reversed(above) if not _is_exhibit(row)), None)
    if lead is None or lead is above[-1] or lead.emphasis:
        return False
    return lead.text.endswith(":") and lead.text.count(" ") > 2


def _is_spill(above: Row, row: Row) -> bool:
    """The row goes on with the sentence of the last option, is its text, or judges one."""
    if row.role is not roles.TEXT or above.role not in WORDING_ROLES:
        return False
    is_under_label = above.role in LIST_ROLES and not above.body
    return is_under_label or bool(_JUDGES.match(row.text)) or continues_sentence(above, row)


def _after_remark(rows: Sequence[Row], start: int, end: int, cue: Row) -> int:
    """Skip the rest of the paragraph that the cue opened."""
    first = start + (not cue.body)
    for position in range(first, end):
        if rows[position].spaced and rows[position].role not in _EXHIBITS:
            return position
    if cue.role is roles.ANSWER and cue.body:
        return start
    position = end - 1
    while position > first and not rows[position - 1].text.endswith(SENTENCE_ENDS):
        position -= 1
    return position


def _paragraph_start(rows: Sequence[Row], limit: int, end: int) -> int:
    start = max(end - 1, limit)
    while start > limit and not rows[start].spaced and rows[start - 1].role is not roles.HEADING:
        start -= 1
    return start


def _belongs(above: Sequence[Row], stem: Sequence[Row], is_after_options: bool) -> bool:
    last = above[-1]
    if last.line.text.startswith(">") or len(stem) > _MOST_ROWS_IN_OPTION:
        return False
    if (
        _is_exhibit(stem[0])
        or last.role in (roles.CODE, roles.PICTURE)
        or continues_heading(last, stem[0])
    ):
        return True
    if has_question_mark(last) or (last.role is roles.HEADING and asks(last)):
        return not any(map(has_question_mark, stem))
    if last.role is roles.HEADING or not last.text.endswith(SENTENCE_ENDS):
        return last.role in LIST_ROLES and _length(stem) < _SHORT_STEM
    is_short = _length(stem) < _SHORT_STEM
    return is_after_options or last.text.endswith(":") or (is_short and len(last.text) > 60)


def option_end(rows: Sequence[Row], heads: Sequence[int], limit: int) -> int:
    """The last option runs on only as its siblings do, or where its line was wrapped."""
    head = rows[heads[-1]]
    end = heads[-1] + 1
    limit = min(limit, end + _MOST_ROWS_IN_OPTION)
    if end >= limit or rows[end].role not in _CONTINUING:
        return end
    siblings = [_further_lines(rows[start:stop]) for start, stop in pairwise(heads)]
    one_liners = {head.body} | {rows[at].body for at, stop in pairwise(heads) if stop == at + 1}
    is_empty = not head.body
    if any(siblings) or len(head.body) >= _SHORT_STEM:
        end = _up_to_answer(rows, end, limit)
        is_empty = is_empty and end == heads[-1] + 1
    taken = len(_further_lines(rows[heads[-1] : end]))
    while end < limit:
        row = rows[end]
        if row.role is roles.CODE:
            goes_on = is_empty or (rows[end - 1].role is roles.CODE and end > heads[-1] + 1)
            goes_on = goes_on or any(
                other.role is roles.CODE for rest in siblings for other in rest
            )
        elif row.role is roles.VERDICT:
            goes_on = bool(row.verdict) or row.text.startswith(("(", "["))
        elif row.role is roles.BULLET:
            is_usual = (
                end == heads[-1] + 1
                and head.role is roles.LETTERED
                and all(roles.BULLET in [one.role for one in rest] for rest in siblings)
            )
            goes_on = (is_usual or row.line.indent > head.line.indent + 1) and not row.spaced
        elif row.role in (roles.PICTURE, roles.NUMBERED):
            own = rows[heads[-1] + 1 : end] if not head.body else []
            goes_on = is_empty and not row.spaced
            goes_on |= any(other.role is row.role for rest in (*siblings, own) for other in rest)
        else:
            is_key = row.text in one_liners and not has_answer_line(rows[end + 1 : end + 2])
            goes_on = (
                row.role is roles.TEXT
                and not is_key
                and (is_empty or _runs_on(rows[end - 1], row, siblings, taken))
            )
        if not goes_on:
            break
        is_empty = False
        end, taken = end + 1, taken + 1 + len(row.line.runs_over)
    return end


def _further_lines(option: Sequence[Row]) -> list[Row]:
    """A row for each line after the first, with empty ones for those that were unwrapped."""
    lines: list[Row] = []
    for row in option:
        lines += [row, *(Row(roles.TEXT, row.line, "", False) for _ in row.line.runs_over)]
    return lines[1:]


def _up_to_answer(rows: Sequence[Row], start: int, limit: int) -> int:
    """Sentences that follow a long option without a gap, and end at the answer, are its own."""
    end = start
    while end < limit and rows[end].role is roles.TEXT and not rows[end].spaced:
        if has_question_mark(rows[end]) or rows[end].line.text.startswith(">"):
            return start
        end += 1
    is_answer = end < len(rows) and rows[end].role in (roles.ANSWER, roles.REVEAL)
    is_sentence = rows[end - 1].text.endswith(SENTENCE_ENDS) or len(rows[end - 1].text) > 40
    return end if is_answer and is_sentence else start


def _runs_on(above: Row, row: Row, siblings: Sequence[Sequence[Row]], taken: int) -> bool:
    if opening_verdict(row.text)[0] is not None:
        return any(
            opening_verdict(other.text)[0] is not None for rest in siblings for other in rest
        )
    if has_question_mark(row) or above.role is roles.CODE or row.line.text.startswith(">"):
        return False
    is_close = not row.spaced or (row.text[0].islower() and len(above.text) >= _SHORT_STEM)
    if is_close and is_wrapped(_line_up_to(above), row.text):
        return True
    is_terse = not row.spaced and len(row.text) < _SHORT_LINE
    if taken and is_terse and len(siblings) > 1 and all(siblings):
        return True  # every option has several lines, and this one a few more
    alike = [rest for rest in siblings if len(rest) > taken and rest[taken].spaced == row.spaced]
    alike = [rest for rest in alike if rest[taken].role is not roles.VERDICT]
    return len(alike) * 2 > len(siblings)


def _line_up_to(row: Row) -> str:
    """The row may be only the last of several on its line."""
    return row.line.text if row.line.text.endswith(row.text) else row.text
