"""Read one answer, which may stand on its cue's line, under it, or on several lines."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, pattern
from gpucards.importing.questions.keys.forms import (
    NO_MATCH,
    TWO_READINGS,
    Convention,
    Key,
    is_only_labels,
    truth_of,
)
from gpucards.importing.questions.keys.marks import opening_verdict, read_marks
from gpucards.importing.questions.keys.reading import read_key
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import LIST_ROLES, Row

_DENIALS = (Cue.NOT, Cue.WRONG)
_UNFINISHED = re.compile(rf"(?:[,|&]| {pattern(Cue.AND)})$")
_MOST_WRAPPED_ROWS = 4


class AnswerReader(NamedTuple):
    """Each reading gives the key, and the following rows that were part of it."""

    options: Sequence[str]
    convention: Convention

    def read(self, text: str) -> Key:
        return read_key(text, self.options, self.convention)

    def on_line(self, row: Row, following: Sequence[Row]) -> tuple[Key, list[Row]]:
        key = self.read(row.body)
        if wrapped := self._wrapped(row, following, is_read=not (key.fault or key.remark)):
            return wrapped
        if key.remark and self._seems_to_go_on(key, following):
            return Key(fault=TWO_READINGS), []
        if key.fault or key.remark:
            return key, []
        if letters := list(takewhile(_is_lone_letter, following)):
            return self._with_letters(key, letters, following[len(letters) :][:1])
        is_complete = len(row.body) == 1 or is_only_labels(row.body)
        return (key, []) if is_complete else self._with_further(key, following)

    def _with_letters(
        self, key: Key, letters: list[Row], after: Sequence[Row]
    ) -> tuple[Key, list[Row]]:
        """Letters below a key may go on with it, head a remark, or be the labels of a figure."""
        indexes = [*key.indexes, *(row.value or 0 for row in letters)]
        if set(indexes) == set(key.indexes):
            return key, letters
        if any(row.role is roles.TEXT for row in after):
            return key if letters[0].spaced else Key(fault=TWO_READINGS), []
        is_key = indexes == sorted(set(indexes)) and indexes[-1] < len(self.options) > len(indexes)
        return (Key(tuple(indexes)), letters) if is_key else (Key(fault=TWO_READINGS), [])

    def _seems_to_go_on(self, key: Key, following: Sequence[Row]) -> bool:
        """One more option, straight below and with no word against it, may be right as well."""
        lettered = [row for row in following if row.role is roles.LETTERED]
        if len(self.options) < 3 or lettered != list(following[:1]) or not lettered:
            return False
        row = lettered[0]
        is_denied = _is_rejected(row) or any(mentions(row.body, cue) for cue in _DENIALS)
        return not (row.spaced or is_denied or row.value in key.indexes or row.style == "a.")

    def _wrapped(
        self, row: Row, following: Sequence[Row], is_read: bool
    ) -> tuple[Key, list[Row]] | None:
        """A key that quotes its option may run over several lines."""
        found, text = None, row.body
        for count, other in enumerate(following[:_MOST_WRAPPED_ROWS], 1):
            is_whole = (is_read or found) and not _UNFINISHED.search(text[-6:])
            is_new_sentence = is_whole and not other.text[:1].islower()
            if other.role is not roles.TEXT or other.spaced or is_new_sentence:
                break
            whole = self.read(text := f"{text} {other.text}")
            if whole.indexes and not whole.remark:
                found = whole, list(following[:count])
        return found

    def below(self, following: Sequence[Row], is_plural: bool) -> tuple[Key, list[Row]]:
        if following[:1] and following[0].role is roles.CODE:
            return self._in_code([*takewhile(lambda row: row.role is roles.CODE, following)])
        if not following or following[0].role not in LIST_ROLES | {roles.TEXT, roles.HEADING}:
            return Key(), []
        first = following[0]
        own = takewhile(lambda row: row.role is not roles.EXPLANATION, following)
        alike = sum((row.style, row.bullet) == (first.style, first.bullet) for row in own)
        if alike >= len(self.options) and first.role is roles.LETTERED:
            return Key(), []  # every option is gone through
        worded = [row for row in following if row.role is not roles.PICTURE]
        if {_closing_truth(row) for row in worded[:2]} == {True, False}:
            return Key(fault=TWO_READINGS), []  # these are the options
        key = self._read_row(first)
        if key.fault:
            return key, []
        key, further = self._with_further(key, following[1:], first)
        later = self._said_later(first, following[1 + len(further) :]) - set(key.indexes)
        if key.indexes and 0 < len(later) < len(self.options) - len(key.indexes):
            whole = key._replace(indexes=tuple(sorted({*key.indexes, *later})))
            key = whole if is_plural else Key(fault=TWO_READINGS)
        return key, [first, *further]

    def _said_later(self, first: Row, following: Sequence[Row]) -> set[int]:
        """Options that are set out as the first answer is, after a remark on it."""
        later: set[int] = set()
        for row in following if first.role in LIST_ROLES else ():
            if row.role is first.role and row.line.indent == first.line.indent:
                key = self._read_row(row)
                later.update(() if key.remark or _is_rejected(row) else key.indexes)
            elif not _is_plain_remark(row):
                break
        return later

    def _in_code(self, code: list[Row]) -> tuple[Key, list[Row]]:
        key = self.read("\n".join(row.text for row in code))
        inner = [row.text for row in code if row.text and not row.text.startswith(("```", "~~~"))]
        return self.read("\n".join(inner)) if key.fault and inner else key, code

    def _read_row(self, row: Row) -> Key:
        texts = [wording_of(row), *([row.body] if row.role is roles.NUMBERED else [])]
        if self.convention.first_number is None:
            texts.reverse()  # a number only counts the answers
        keys = [self.read(text) for text in texts]
        return next((key for key in keys if key.indexes), keys[0])

    def _with_further(
        self, key: Key, following: Sequence[Row], first: Row | None = None
    ) -> tuple[Key, list[Row]]:
        """A key may go on below, one option to a line."""
        indexes, used = set(key.indexes), []
        for row in following:
            is_sibling = first is not None and row.role is first.role and row.role in LIST_ROLES
            is_sibling &= first is not None and row.bullet == first.bullet
            if row.role not in LIST_ROLES and row.role is not roles.TEXT:
                break
            more = self._read_row(row)
            if more.indexes and (not more.remark or (is_sibling and key.remark)):
                if _is_rejected(row):
                    break
                if more.remark and more.remark in row.body[: len(more.remark) + 2]:
                    return Key(fault=TWO_READINGS), []  # it may say why this option is wrong
                indexes.update(more.indexes)
                used.append(row)
            elif is_sibling and not row.spaced and first and not is_only_labels(wording_of(first)):
                return Key(fault=more.fault or NO_MATCH), []
            else:
                break
        is_in_turn = key.indexes == (0,) and not key.remark and len(used) == len(self.options) - 1
        is_review = len(indexes) == len(self.options) and not is_in_turn
        if used and (is_review or _opens_review(used, following)):
            return key, []
        return key._replace(indexes=tuple(sorted(indexes))), used


def wording_of(row: Row) -> str:
    if row.role in (roles.BULLET, roles.BOX):
        return row.body
    return row.text[1:].lstrip("> ") if row.bullet else row.text


def _opens_review(used: Sequence[Row], following: Sequence[Row]) -> bool:
    """Option A and then, after a remark, option B: the text goes through them all."""
    later = (row.value for row in following[len(used) :] if row.role is roles.LETTERED)
    is_first = len(used) == 1 and used[0].role is roles.LETTERED and used[0].value == 0
    return is_first and next(later, None) == 1


def _closing_truth(row: Row) -> bool | None:
    return truth_of(row.body.rpartition(" ")[2]) if row.body.count(" ") < 2 else None


def _is_rejected(row: Row) -> bool:
    return False in (read_marks(row.text).verdict, opening_verdict(row.body)[0], row.verdict)


def _is_plain_remark(row: Row) -> bool:
    """Unlike a caption, which may bring in the wrong options."""
    is_caption = row.emphasis or row.text.endswith(":") or mentions(row.text, Cue.WRONG)
    return row.role in (roles.TEXT, roles.BULLET) and not is_caption


def _is_lone_letter(row: Row) -> bool:
    return row.role is roles.LETTERED and not row.body
