"""Ordering, matching and other tasks: the list is part of the question, and no choice."""

import re
from itertools import takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cues import asks_for_order, leading, phrases
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.forms import folded, is_only_labels, may_be_key
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.keys.tails import answer_text
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import letter_value
from gpucards.importing.questions.rows import Row, asks, offers_choice

WORKED_OUT = "worked out"  # the style of the answer line of such a task

_ORDER = re.compile(r"\(?[A-La-l1-9]\)?(?:\s?(?:[,;>→]|-{1,2}>?)\s?\(?[A-La-l1-9]\)?){2,11}\.?")
_STEP = re.compile(r"\d[.)] ?([A-L])(?:[.)]|$)")
_LINK = r"\s?(?:[-=–→:↔]|[-=]>)?\s?"
_PAIR = rf"(?:\d{_LINK}[A-La-l]|[A-La-l]{_LINK}(?:\d|[ivx]{{1,4}}))\b"
_PAIR_LINE = re.compile(rf"[-* ]{{0,3}}{_PAIR}")
_PAIRS = re.compile(rf"{_PAIR}(?:[,;\s]{{1,3}}{_PAIR}){{1,11}}\.?")


def settle_task(outline: Outline) -> None:
    """Makes such an outline the open question that it really is."""
    if outline.options and _are_stand_ins(outline):
        _keep_only_solution(outline)
        return
    tail = outline.listed or outline.tail
    answer = answer_text(tail).replace("*", "")
    if len(answer) < len("a-1"):
        return
    if (
        _PAIRS.fullmatch(answer)
        or _lists_requirements(outline, tail)
        or _goes_through(outline, tail)
    ):
        tail = [row._replace(style=WORKED_OUT) if row.role is roles.ANSWER else row for row in tail]
    elif order := _in_order(outline, _listed_order(answer, tail) or answer):
        rest = [row for row in tail if row.role is not roles.ANSWER and answer not in row.text]
        rest = [row for row in rest if not _STEP.match(row.text)]
        tail = [_cue(tail), *order, _cue(tail)._replace(role=roles.EXPLANATION), *rest]
    else:
        return
    outline.stem += (row for rows in outline.options for row in rows)
    outline.options = []
    outline.tail, outline.listed = (outline.tail, tail) if outline.listed else (tail, [])


def _are_stand_ins(outline: Outline) -> bool:
    """Exam software that must have options leaves them empty, or asks how the task went."""
    if all(len(rows) == 1 and not rows[0].body for rows in outline.options):
        answers = [row.body for row in outline.tail if row.role is roles.ANSWER and row.body]
        return bool(answers) and not any(map(may_be_key, answers))
    return all(rows[0].body.lower() in phrases(Cue.SELF_RATING) for rows in outline.options)


def _keep_only_solution(outline: Outline) -> None:
    rest = [*outline.options[-1][1:], *outline.tail]
    cue = Row(roles.ANSWER, outline.options[0][0].line, "", False)
    solution = [row for row in rest if not (row.role is roles.ANSWER and is_only_labels(row.body))]
    outline.options, outline.listed, outline.tail = [], [], [cue, *solution]


def _lists_requirements(outline: Outline, tail: list[Row]) -> bool:
    """A plain list that nothing asks to choose from, and under it a solution with commands."""
    heads = [rows[0] for rows in outline.options]
    if not heads or heads[0].role not in (roles.BULLET, roles.NUMBERED) or tail[0].body:
        return False
    answer = folded(answer_text(tail))
    is_keyed = may_be_key(answer) or any(
        has_mark(head) or answer.startswith(folded(head.body)) for head in heads
    )
    is_choice = is_keyed or any(map(asks, outline.stem)) or offers_choice(outline.stem)
    return not is_choice and any(row.role is roles.CODE for row in tail)


def _listed_order(answer: str, tail: list[Row]) -> str:
    """An order may have a line for each step, as in "1. B" and "2. C"."""
    texts = [answer, *(row.text for row in tail if answer not in row.text)]
    return ",".join(step[1] for text in texts if (step := _STEP.match(text)))


def _opens_with(outline: Outline, *cues: Cue) -> bool:
    sentences = (one for row in outline.stem[-9:] for one in row.body[:2000].split(". "))
    return any(leading(sentence.lstrip("*"), cues) for sentence in sentences)


def _cue(tail: list[Row]) -> Row:
    first = next(row for row in tail if row.role is roles.ANSWER)
    return Row(roles.ANSWER, first.line, "", False, style=WORKED_OUT)


def _in_order(outline: Outline, answer: str) -> list[Row]:
    """The steps as the key orders them."""
    wording = (row.body.lstrip("*") for row in outline.stem[-9:])
    if not _ORDER.fullmatch(answer) or not asks_for_order("\n".join(wording)):
        return []
    heads = [rows[0] for rows in outline.options]
    is_counted = bool(heads) and heads[0].role is roles.NUMBERED
    labels = re.findall(r"\d" if is_counted else "[A-La-l]", answer)
    values = [int(label) if is_counted else letter_value(label) for label in labels]
    if not 2 < len(values) == len({head.value for head in heads}.intersection(values)):
        return []
    line = _cue(outline.listed or outline.tail).line
    steps = {
        rows[0].value: [rows[0].body, *(row.text for row in rows[1:])] for rows in outline.options
    }
    return [
        reworded(heads[0], f"{place}. {' '.join(steps[value]).strip()}")._replace(
            role=roles.NUMBERED, line=line, spaced=False
        )
        for place, value in enumerate(values, 1)
    ]


def _goes_through(outline: Outline, tail: list[Row]) -> bool:
    """The answer says something of most items, a line for each."""
    is_plain = bool(outline.options) and outline.options[0][0].role is not roles.LETTERED
    cue = next(at for at, row in enumerate(tail) if row.role is roles.ANSWER)
    if tail[cue].body or not outline.options:
        return False
    lines = list(takewhile(lambda row: row.role is not roles.EXPLANATION, tail[cue + 1 :][:40]))
    if _opens_with(outline, Cue.ARRANGE) and lines and _PAIR_LINE.match(lines[0].text):
        return True
    if not (_opens_with(outline, Cue.ARRANGE) or (is_plain and _opens_with(outline, Cue.TASK))):
        return False
    answer = " ".join(row.text for row in lines).lower()
    return (
        sum(rows[0].body.lower() in answer for rows in outline.options) > len(outline.options) / 2
    )
