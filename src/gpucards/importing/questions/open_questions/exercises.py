"""Hands-on exercises: a task that asks nothing, and the commands that solve it."""

import re
from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cues import leading, mentions, phrases
from gpucards.importing.questions.cutting.blocks import Block
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import POSSIBLE_ANSWER
from gpucards.importing.questions.lines.leads import numbered_lead
from gpucards.importing.questions.open_questions.sections import Section, is_exhibit
from gpucards.importing.questions.open_questions.siblings import (
    rows_in,
    siblings,
    span_of,
    with_open_blocks,
)
from gpucards.importing.questions.rows import Row, has_answer_line

_COMMAND = re.compile(r"(?:[-*] )?`[^`]+`$|[$#] [a-z./]|#?[a-z][\w-]+\b.{0,200}? --?[a-z]")
_VAGUE_FOLDS = phrases(Cue.SPOILER) | {"details"}
_OF_CHOICES = (roles.LETTERED, roles.BOX, roles.PICK)
_FEWEST = 3
_BLOCKS_TO_TITLE = 3
_MOST_ROWS_IN_TASK = 40
_MOST_WORDS_IN_TITLE = 6


def with_exercises(blocks: list[Block]) -> list[Block]:
    """The steps of a guide have the same form. A cue, a name or a title tells them apart."""
    found: dict[range, Section] = {}
    taken: set[int] = set()
    for places in siblings(blocks):
        if len(places) < _FEWEST:
            continue
        starts, above = set(places), blocks[max(places[0] - _BLOCKS_TO_TITLE, 0) : places[0]]
        is_titled = any(_is_title(one.rows[0]) for one in above if one.rows)
        unread = (at for at in places if at not in taken and not _is_answered(blocks[at]))
        spans = [span_of(blocks, at, starts) for at in unread]
        series = {
            span: one for span in spans if (one := _exercise(rows_in(blocks, span), is_titled))
        }
        is_usual = len(series) >= max(2, len(spans) / 2)
        if is_usual and sum(map(_gives_order, series.values())) * 2 >= len(series):
            found |= series
            taken.update(*series)
    return with_open_blocks(blocks, ((span, one.stem + one.rest) for span, one in found.items()))


def _is_title(row: Row) -> bool:
    return row.text.count(" ") < _MOST_WORDS_IN_TITLE and mentions(row.text, Cue.EXERCISES)


def _is_answered(block: Block) -> bool:
    return block.is_headed and has_answer_line(block.rows)


def _gives_order(exercise: Section) -> bool:
    orders = (Cue.HANDS_ON_VERB, Cue.TASK)
    return any(leading(row.body.lstrip("*"), orders) for row in exercise.stem)


def _exercise(rows: list[Row], is_titled: bool) -> Section | None:
    """The task ends at a cue, or else at the first command that it does not itself show."""
    first = rows[0]
    if (lead := numbered_lead(first.body)) and mentions(lead.word, Cue.EXERCISE):
        first = first._replace(role=roles.HEADER, body=lead.rest, style=lead.word)
    is_posed = is_titled or first.role is roles.HEADER
    near = range(1, min(len(rows), _MOST_ROWS_IN_TASK))
    cue = next((at for at in near if _is_cue(rows[at], is_posed)), None)
    end = cue or next((at for at in near if is_posed and _is_solution(rows, at)), None)
    if end is None or any(row.role in _OF_CHOICES for row in rows[:end]):
        return None
    if not cue and end > 1 and rows[end - 1].text.rstrip("*").endswith(":"):
        return None  # the code has a caption, such as "Example:"
    opening = rows[end]
    rest = [Row(roles.ANSWER, opening.line, "", False), *rows[end + 1 :]]
    if not cue:
        rest.insert(1, opening)
    elif opening.body and opening.role is not roles.REVEAL:
        rest.insert(1, reworded(opening, opening.body))
    exercise = Section([first, *rows[1:end]], rest)
    return exercise if exercise.has_answer else None


def _is_cue(row: Row, is_posed: bool) -> bool:
    if row.role is not roles.REVEAL:
        return row.role is roles.ANSWER or (is_posed and row.style == POSSIBLE_ANSWER)
    # A fold may also hide a hint, or what a guide's step prints.
    is_named = mentions(row.text, Cue.ANSWER) or mentions(row.text, Cue.MAYBE_ANSWER)
    words = row.text.lower()
    return is_named or words in phrases(Cue.REVEAL) or (is_posed and words in _VAGUE_FOLDS)


def _is_solution(rows: Sequence[Row], at: int) -> bool:
    if rows[at].role is roles.CODE:
        return rows[at - 1].role is not roles.CODE and not is_exhibit(rows, at)
    return _COMMAND.match(rows[at].text) is not None
