"""Gather the evidence for a question with options, listed or implied, and judge it."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from gpucards.domain.notes import Markup
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import is_last_word, joined, reworded
from gpucards.importing.questions.cards.options import Choice, split_glued_remark
from gpucards.importing.questions.cards.parts import Parts
from gpucards.importing.questions.cards.stems import RUN_TOGETHER, Stem, missing_part
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.cutting.unlabelled import BARE, FLAGGED
from gpucards.importing.questions.keys.attempts import is_called_wrong
from gpucards.importing.questions.keys.evidence import (
    Clue,
    Evidence,
    answers_wanted,
    reason_to_hold,
)
from gpucards.importing.questions.keys.forms import (
    UNKNOWN_SIGN,
    folded,
    is_only_labels,
    may_be_key,
    truth_of,
)
from gpucards.importing.questions.keys.habits import Habits
from gpucards.importing.questions.keys.option_marks import add_marks
from gpucards.importing.questions.keys.tails import (
    FAR_ANSWER,
    LEARNERS_PICK,
    STRAY_OPTION,
    answer_text,
    read_tail,
)
from gpucards.importing.questions.lines.faint_labels import SERIES
from gpucards.importing.questions.lines.furniture import is_slight
from gpucards.importing.questions.rows import LIST_ROLES, Row, has_question_mark

TRUE_FALSE = ("True", "False")
BROKEN_LABELS = "The options' labels skip or repeat, so one may be missing."
MERGED_OPTIONS = "Two options seem to have run together."
UNSURE_COUNT = "The options have no labels, and it is unclear where each begins."
_UNSAID = (UNKNOWN_SIGN, LEARNERS_PICK)
_PICTOGRAMS = re.compile(
    r"[\U0001F300-\U0001FAFF][\U0001F300-\U0001FAFF\ufe0f ]*"
)  # a page's icons


def choice_parts(
    outline: Outline, stem: Stem, choices: list[Choice], habits: Habits, markup: Markup
) -> Parts:
    evidence = Evidence()
    explanation = stem.remarks + _glued_remarks(choices)
    was_picked = add_marks(outline, choices, habits, evidence)
    options = [choice.rows for choice in choices] or [
        [reworded(outline.stem[0], word)] for word in TRUE_FALSE
    ]
    notes = [choice.note for choice in choices] or [[], []]
    texts = [joined(rows, markup) or _picture_names(rows) for rows in options]
    convention = habits.convention(choices[0].head if choices else None)
    cue_lines = [choice.head.line.number for choice in choices]
    cue_lines += [choice.head.flag_line for choice in choices if choice.head.flag_line]
    vote = tuple([place for place, choice in enumerate(choices) if choice.is_voted])
    for rows in filter(None, (stem.answers + outline.tail, outline.listed)):
        tail = read_tail(rows, texts, convention, evidence)
        explanation += tail.explanation
        cue_lines += tail.lines
        vote = tail.vote or vote
        for place, note in tail.notes.items():
            notes[place] += note
    above_answer = takewhile(lambda row: row.role is not roles.ANSWER, outline.tail)
    if habits.explains_first and not any(map(has_question_mark, above_answer)):
        evidence.faults = [fault for fault in evidence.faults if fault != FAR_ANSWER]
    key = evidence.best
    if was_picked and key is None:
        evidence.faults.append(LEARNERS_PICK)
    if choices and stem.rows and _is_left_in_stem(stem.rows, choices[0].head):
        evidence.faults.append(STRAY_OPTION)
    if choices and (fault := _run_fault(outline, choices, texts, habits)):
        evidence.faults.append(fault)
    if vote and key and vote != key.indexes and max(vote) < len(texts):
        voted = "Most readers voted for: " + "; ".join(texts[place] for place in vote)
        explanation.append(reworded(outline.stem[0]._replace(spaced=True), voted))
    wording = stem.wording or _picture_names(stem.rows)
    held = missing_part(stem.rows, options) or reason_to_hold(wording, texts, evidence)
    correct, key_lines = key or (None, ())
    explanation = [row for row in explanation if not _PICTOGRAMS.fullmatch(row.body)]
    marked: tuple[int, ...] = ()
    if held in _UNSAID and not (habits.marks_have_mistakes or is_called_wrong(outline, choices)):
        marked, key_lines = _undisputed(wording, texts, evidence, vote) or ((), key_lines)
    return Parts(held, explanation, key_lines, cue_lines, [], options, notes, correct, marked)


def _undisputed(
    wording: str, texts: Sequence[str], evidence: Evidence, vote: tuple[int, ...]
) -> Clue | None:
    """The key that would be sound if the marks were known to mean "right"."""
    faults = [fault for fault in evidence.faults if fault not in _UNSAID]
    trial = replace(evidence, keys=evidence.keys + evidence.picks, faults=faults)
    key = None if reason_to_hold(wording, texts, trial) else trial.best
    return key if key and vote in ((), key.indexes) else None


def _picture_names(rows: Sequence[Row]) -> str:
    return " ".join(name for row in rows for name in row.line.media)


def _glued_remarks(choices: list[Choice]) -> list[Row]:
    if not choices or choices[0].head.style != SERIES:
        return []
    others = [choice for choice in choices if not choice.verdict]
    rights = [choice for choice in choices if choice.verdict and others]
    return [row for choice in rights for row in split_glued_remark(choice, others)]


def _is_left_in_stem(stem: list[Row], first_option: Row) -> bool:
    last = stem[-1]
    if first_option.role is roles.LETTERED and not first_option.body:
        # Each label may stand under its option rather than above it.
        return is_slight(last) and any(row.text.endswith("?") for row in stem[-2:-1])
    is_alike = last.bullet == first_option.bullet and last.line.indent == first_option.line.indent
    return bool(last.bullet) and is_alike and not first_option.spaced and first_option.value is None


def _run_fault(
    outline: Outline, choices: list[Choice], texts: list[str], habits: Habits
) -> str | None:
    first = choices[0].head
    if first.style in (BARE, FLAGGED):
        answer = answer_text(outline.tail + outline.listed)
        # Where other options have labels, these lines have probably lost theirs, or more.
        is_counted = not any(choice.verdict for choice in choices) and may_be_key(answer)
        extra = len(choices) - habits.option_count  # a question with two answers often has one
        is_odd = is_counted and extra not in (0, answers_wanted(outline.stem[-1].text, ()) == 2)
        is_quoted = (
            bool(answer) and not is_only_labels(answer) and folded(answer) in map(folded, texts)
        )
        is_truth = len(texts) == len(TRUE_FALSE) and [*map(truth_of, texts)] == [True, False]
        is_usual = not (extra or answer) and sum(bool(choice.hints) for choice in choices) == 1
        is_sound = is_quoted or is_truth or is_usual or (habits.lacks_labels and not is_odd)
        is_code = any(text.rstrip(",") in "]}" or text.endswith(("[", "{")) for text in texts)
        is_two = len(choices) >= habits.option_count * 2 > len(TRUE_FALSE) * 2
        is_miscut = not is_truth and _is_miscut(outline, extra)
        return None if is_sound and not (is_code or is_two or is_miscut) else UNSURE_COUNT
    if first.role is not roles.LETTERED and _goes_on_below(choices[-1].head, outline.tail):
        return STRAY_OPTION
    if first.role is not roles.LETTERED:
        return RUN_TOGETHER if _are_two_lists(choices, texts, habits) else None
    if [choice.head.value for choice in choices] != list(range(len(choices))):
        return BROKEN_LABELS
    if len(choices) >= habits.option_count or first.style[-1] not in ".)":
        return None
    letters = (chr(ord(first.style[0]) + len(choices) - back) for back in (0, 1))  # next, or again
    labels = (f" {first.style[1:-1]}{letter}{first.style[-1]} " for letter in letters)
    return MERGED_OPTIONS if any(label in texts[-1] for label in labels) else None


def _goes_on_below(last: Row, tail: Sequence[Row]) -> bool:
    """After a line that nothing sets apart, the list has another item."""
    if len(tail) < 2 or not last.bullet:
        return False
    between, item = tail[:2]
    is_alike = (item.bullet, item.line.indent) == (last.bullet, last.line.indent)
    is_plain = between.role is roles.TEXT and not between.text.endswith((":", ":**", "："))
    return is_alike and is_plain and item.role in LIST_ROLES and not (between.spaced or item.spaced)


def _is_miscut(outline: Outline, extra: int) -> bool:
    """One option too few, and a line under them, or one too many that may end the one above."""
    if extra > 0 and any(row.line.runs_over for row in outline.rows):
        return any(is_last_word(above[-1], rows[0]) for above, rows in pairwise(outline.options))
    return extra < 0 and any(row.role is roles.TEXT for row in outline.tail[:1])


def _are_two_lists(choices: list[Choice], texts: list[str], habits: Habits) -> bool:
    """Too many options, with one gap among them and a mark on either side of it."""
    if len(choices) < habits.option_count + 2 and len(set(texts)) == len(texts):
        return False
    gaps = [at for at, choice in enumerate(choices) if at and choice.head.spaced]
    if len(gaps) != 1:  # the second question may have passed for more of an option
        gaps = [at for at, choice in enumerate(choices[:-1], 1) if choice.rows[1:]]
    sides = (choices[: gaps[0]], choices[gaps[0] :]) if len(gaps) == 1 else ((),)
    return all(side[1:] and any(one.verdict or one.hints for one in side) for side in sides)
