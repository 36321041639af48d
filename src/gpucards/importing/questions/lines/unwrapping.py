"""In a text that is wrapped at one width, a full line and the next are one row."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import (
    NARROWEST_PAGE,
    is_last_word,
    is_wrapped,
    without_bold,
)
from gpucards.importing.questions.keys.marks import is_verdict_in_words, opening_verdict
from gpucards.importing.questions.rows import (
    LIST_ROLES,
    OPENING_ROLES,
    Emphasis,
    Row,
    has_question_mark,
)

_WORDED = LIST_ROLES | {roles.TEXT, roles.HEADER, roles.ANSWER}
_WIDTHS = range(NARROWEST_PAGE, 141)
_SAMPLE = 3000
_FULL = 0.88  # of the width, as letters differ in theirs
_SHORTER = 12  # in characters: a line in bold, or the indented remark under an option
_INDENT = 4  # of a list's items, whose lines are that much shorter
_NEARLY_ALL = 0.98
_FEWEST_WRAPS = 5
_MOST_LINES = 12


def unwrapped_rows(rows: list[Row]) -> list[Row]:
    if not (width := _width(rows[:_SAMPLE])):
        return rows
    end_of = _end_of_paragraph if _has_only_wraps(rows[:_SAMPLE], width) else _end
    joined: list[Row] = []
    at = 0
    while at < len(rows):
        end = end_of(rows, at, width) if rows[at].role in _WORDED and rows[at].body else at + 1
        joined.append(_as_one(rows[at:end]) if end > at + 1 else rows[at])
        at = end
    return joined


def _width(rows: Sequence[Row]) -> int:
    """0 unless the longest lines break off in mid-sentence. A hyphen may have joined a few."""
    lengths = sorted(len(row.line.text) for row in rows if row.role is not roles.CODE)
    width = lengths[len(lengths) * 92 // 100] if lengths else 0
    if width not in _WIDTHS or lengths[len(lengths) * 97 // 100] > width * 1.25:
        return 0
    wraps = sum(
        row.text[:1].islower() and _goes_on(above, row, width) for above, row in pairwise(rows)
    )
    return width if wraps >= max(_FEWEST_WRAPS, len(rows) / 20) else 0


def _is_straight_under(above: Row, row: Row) -> bool:
    return row.role is roles.TEXT and not row.spaced and row.line.number != above.line.number


def _is_under_full_line(above: Row, row: Row, width: float) -> bool:
    is_full = len(above.line.text) + len(row.text.partition(" ")[0]) >= width
    return is_full and _is_straight_under(above, row) and opening_verdict(row.text)[0] is None


def _goes_on(above: Row, row: Row, width: int) -> bool:
    is_full = _is_under_full_line(above, row, width * _FULL)
    return is_full and is_wrapped(above.text, row.text.lower())


def _has_only_wraps(rows: Sequence[Row], width: int) -> bool:
    """Lines are filled to the character, and whatever is new has an empty line or a label."""
    pairs = [pair for pair in pairwise(rows) if _is_straight_under(*pair)]
    wraps = sum(_is_under_full_line(*pair, width - _INDENT) for pair in pairs)
    fitting = sum(len(row.line.text) <= width + 2 for row in rows)  # unlike a PDF's uneven lines
    return wraps >= len(pairs) * _NEARLY_ALL and fitting >= len(rows) * _NEARLY_ALL


def _end_of_paragraph(rows: Sequence[Row], start: int, width: int) -> int:
    return _end_while(_is_under_full_line, rows, start, width - _INDENT)


def _end_while(
    joins: Callable[[Row, Row, int], bool], rows: Sequence[Row], start: int, width: int
) -> int:
    end, limit = start + 1, min(len(rows), start + _MOST_LINES)
    while end < limit and joins(rows[end - 1], rows[end], width):
        end += 1
    return end


def _end(rows: Sequence[Row], start: int, width: int) -> int:
    """A capital may open something new, unless what stands around it shows otherwise."""
    head = rows[start]
    is_remark = is_verdict_in_words(head.body)
    width -= _SHORTER * (is_remark or head.line.emphasised)
    end = _end_while(_goes_on, rows, start, width)
    if end == start + 1 or head.role in OPENING_ROLES:
        return end
    below = rows[min(end, len(rows) - 1)]
    is_item = head.role in LIST_ROLES and (
        below.role is head.role or "" != head.bullet == below.bullet
    )
    is_paragraph = head.spaced and below.spaced and is_last_word(head, rows[end - 1])
    if (is_item or is_paragraph or is_remark) and not has_question_mark(rows[end - 1]):
        return end
    return next((at for at in range(start + 1, end) if not rows[at].text[0].islower()), end)


def _as_one(rows: Sequence[Row]) -> Row:
    head, *rest = rows
    more = "".join(f" {row.text}" for row in rest)
    line = replace(head.line, runs_over=tuple(row.line.number for row in rest))
    row = head._replace(line=line, text=head.text + more, body=head.body + more)
    if row.role is roles.TEXT and (bare := without_bold(row.text)) != row.text:
        return row._replace(
            body=bare, emphasis=Emphasis.WHOLE if "**" in row.text else row.emphasis
        )
    return row
