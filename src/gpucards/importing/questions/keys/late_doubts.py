"""Keys that looked sound beside their question, until the rest of the text was read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from gpucards.domain.documents import Document
from gpucards.domain.drafts import Draft
from gpucards.domain.notes import Note
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import leading, mentions, pattern
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.key_lists.fit import misfits
from gpucards.importing.questions.keys.evidence import NO_KEY, answers_wanted, asks_for_several
from gpucards.importing.questions.keys.marks import is_uncued
from gpucards.importing.questions.keys.tails import answer_text
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import Row, are_truths, has_answer_line, offers_choice

_NUMBER = re.compile(rf"(?:{pattern(Cue.QUESTION)}|#)[\s.#]{{0,3}}(\d{{1,4}})", re.IGNORECASE)
_LOOSELY_JOINED = re.compile(
    rf"[A-H](?: ?[/|] ?[A-H]\b"
    rf"|(?:, ?[A-H])+ (?!{pattern(Cue.AND, Cue.BECAUSE, Cue.IS)})[^\W\d]{{2}})"
)
_OPEN_TO_A_CHOICE = 9
_LONGEST_OPENING = 40
_LONGEST_ERRATUM = 400


def with_late_doubts(
    drafts: Sequence[Draft], questions: Sequence[Outline], rows: Sequence[Row], key: Document | None
) -> tuple[Draft, ...]:
    notes = [
        replace(draft.note, correct=draft.marked) if draft.marked else draft.note
        for draft in drafts
    ]
    unfit = misfits(questions, notes, rows, key)
    errata = {number: row for row in rows for number in _corrected_numbers(row)}
    steps = enumerate(pairwise(question.number for question in questions))
    before_gap = {at for at, (one, following) in steps if one and following == one + 2}
    letters = {_lone_letter(one) for one in questions if not one.options}
    is_lettered = "T" not in letters and len(letters & set("ABCDE")) > 1
    choices = sum(bool(note.options) for note in notes)
    are_open = sum(bool(note.answer) for note in notes) >= choices * _OPEN_TO_A_CHOICE

    def doubt(at: int, question: Outline) -> str | None:
        if erratum := errata.get(question.number or 0):
            return f"A correction at line {erratum.line.number} names this question."
        if at in before_gap and _is_answered_from_afar(question):
            return "The answer may belong to the next question, which is missing."
        if at and _may_answer_both(notes[at - 1], notes[at]):
            return "The answer may also be for the question above, which has none."
        if _may_head_remark(question, notes[at]):
            return "The key has several letters, and some may be a doubt or head a remark."
        if is_lettered and not question.options and _lone_letter(question) == "F":
            return "The answer F may be the letter of an option that is missing."
        if are_open and _may_be_stressed_answer(question):
            return "The lines under this open question may be its answer, with one of them in bold."
        return unfit.get(at)

    return tuple(
        replace(draft, note=replace(draft.note, held=reason), marked=())
        if (draft.marked or not draft.note.held) and (reason := doubt(at, question))
        else draft
        for at, (draft, question) in enumerate(zip(drafts, questions, strict=True))
    )


def _corrected_numbers(row: Row) -> list[int]:
    opening, colon, _ = row.text[:_LONGEST_OPENING].replace("：", ":").partition(":")
    if not colon or not leading(opening.lstrip("*_"), (Cue.ERRATUM,)):
        return []
    return [int(number) for number in _NUMBER.findall(row.text[:_LONGEST_ERRATUM])]


def _lone_letter(question: Outline) -> str:
    answer = answer_text(question.listed or question.tail)
    return "" if answer[1:2].isalnum() else answer[:1]


def _may_answer_both(above: Note, note: Note) -> bool:
    return above.held == NO_KEY and len(note.correct or ()) == 2 and _asks_for_one(note)


def _may_head_remark(question: Outline, note: Note) -> bool:
    if len(note.correct or ()) < 2:
        return False
    is_heading = any(
        is_uncued(key) and below.role is roles.TEXT and not below.spaced
        for key, below in pairwise(question.tail[:2])
    )
    is_loose = _LOOSELY_JOINED.match(answer_text(question.tail))
    return bool(is_heading or is_loose) and _asks_for_one(note)


def _may_be_stressed_answer(question: Outline) -> bool:
    heads = [rows[0] for rows in question.options]
    is_plain = all(head.role in (roles.TEXT, roles.BULLET) and not head.verdict for head in heads)
    is_posed = offers_choice(question.stem) or has_answer_line(question.tail + question.listed)
    return (
        is_plain and not is_posed and any(head.emphasis for head in heads) and not are_truths(heads)
    )


def _asks_for_one(note: Note) -> bool:
    is_plural = asks_for_several(note.stem) or mentions(note.stem, Cue.SEVERAL)
    return not (is_plural or answers_wanted(note.stem, ()))


def _is_answered_from_afar(question: Outline) -> bool:
    is_answered = bool(question.options) and has_answer_line(question.tail)
    return is_answered and question.tail[0].role in (roles.TEXT, roles.PICTURE)
