"""A row is a line with something on it, and the part that it seems to play."""

import re
from collections.abc import Sequence
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.documents import Line
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import HAN, leading, mentions, pattern
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.roles import Role


class Emphasis(IntEnum):
    NONE = 0
    LABEL = 1
    WHOLE = 2


class Row(Struct, frozen=True, gc=False):
    """A long text has these by the hundred thousand, and none is part of a cycle."""

    role: Role
    line: Line
    text: str
    spaced: bool  # an empty line comes before it
    body: str = ""  # what follows the label or cue
    value: int | None = None  # the number, or the letter's place from 0
    style: str = ""  # the shape of the label, such as "(a)" or "1."
    verdict: bool | None = None  # marked right or wrong
    emphasis: Emphasis = Emphasis.NONE
    bullet: str = ""
    asks_below: bool = False  # it is wrapped, and its question mark is on a later line
    flag_line: int = 0  # the number of the line above an option that judges it

    def _replace(self, **changes: object) -> "Row":
        return replace(self, **changes)


PAGE_TITLE = "page title"  # the style of a heading that opens another pasted page
IMPLIED = "-"  # the style of a header that only its place or its form shows to be one

OPENING_ROLES = frozenset({roles.HEADER, roles.NUMBERED})
LIST_ROLES = frozenset({roles.NUMBERED, roles.LETTERED, roles.BULLET, roles.BOX})
WORDING_ROLES = LIST_ROLES | {roles.TEXT, roles.CODE, roles.PICTURE, roles.HEADING}

_QUESTION_MARK = re.compile(  # each branch opens with one character, which makes a search quick
    r"\?(?<!\$\?)(?![^\s*_\"”')])|？(?![^\s*_\"”')])|❓(?<=\w❓)$|（\s{0,9}）|___|#(?:flash)?card"
    rf"|\((?:\s{{1,9}}\)|\)(?:(?<=[{HAN}]..)|”?[{HAN}]))"
)
_SECOND_CLAUSE = re.compile(rf" {pattern(Cue.AND)} (?={pattern(Cue.ASKING)})")
_LONGEST_TRUTH = 25
_ASKING = (Cue.ASKING, Cue.TASK)


def has_question_mark(row: Row) -> bool:
    """Or a blank to fill, or the tag that note apps put on the front of a card."""
    text = row.text  # most have none of these signs, which are quicker to look for
    may_have = "?" in text or "(" in text or "_" in text or "#" in text or not text.isascii()
    is_own = may_have and row.role is not roles.CODE and _QUESTION_MARK.search(text) is not None
    return is_own or row.asks_below


def asks(row: Row) -> bool:
    if row.role is roles.CODE:
        return False
    wording = (row.body or row.text).lstrip("*_¿")
    return has_question_mark(row) or (wording[:1].isupper() and bool(leading(wording, _ASKING)))


def needs_no_scenario(question: Row) -> bool:
    """A second clause, as in "and how are they used", refers to the first."""
    clause = _SECOND_CLAUSE.split(question.body.lstrip("¿"), maxsplit=1)[0]
    return bool(leading(clause, (Cue.ASKING,))) and not (
        mentions(clause, Cue.REFERS_BACK) or mentions(question.body, Cue.INTRODUCES)
    )


def has_answer_line(rows: Sequence[Row]) -> bool:
    return roles.ANSWER in [row.role for row in rows]


def are_truths(rows: Sequence[Row]) -> bool:
    """The options of a statement to judge, which needs no question mark."""
    if len(rows) != 2 or not all(1 < len(row.body) <= _LONGEST_TRUTH for row in rows):
        return False
    cues = [leading(row.body.lstrip("*"), (Cue.TRUE, Cue.FALSE))[:1] for row in rows]
    return [cue for found in cues for cue, _ in found] == [Cue.TRUE, Cue.FALSE]


def offers_choice(stem: Sequence[Row]) -> bool:
    return any(mentions(row.text, Cue.AMONG) for row in stem[-3:])


def are_table(stem: Sequence[Row], rows: Sequence[Row]) -> bool:
    """Its header is ruled off, or bold. Options may all be pipelines, but then offer a choice."""
    if "--|" in rows[1].text.replace(" ", ""):
        return True
    at = next((at for at, row in enumerate(rows[:-1]) if row.emphasis), None)
    if at is None or offers_choice(stem):
        return False
    # A PDF shows no bars between the cells, but the header is much unlike the paragraph above it.
    above, header = " ".join(row.text for row in rows[:at]), rows[at].text
    is_paragraph = not any(row.spaced for row in rows[1:at]) and rows[at].spaced
    is_under_prose = (
        is_paragraph and above[-1:] == "." != header[-1] and len(above) > 3 * len(header)
    )
    return is_under_prose or all(" | " in row.text for row in rows[at : at + 2])
