"""Read what follows the options: answer lines, the explanation, and a note on each option."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cues import leading, mentions, phrases
from gpucards.importing.questions.keys.answer_lines import AnswerReader, wording_of
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS, Clue, Evidence
from gpucards.importing.questions.keys.forms import (
    NO_MATCH,
    UNKNOWN_SIGN,
    Convention,
    Key,
    folded,
    is_only_labels,
)
from gpucards.importing.questions.keys.marks import opening_verdict, read_marks, result_of
from gpucards.importing.questions.keys.quotes import same_words
from gpucards.importing.questions.keys.sides import EITHER_SIDE
from gpucards.importing.questions.keys.statements import (
    corrected,
    named_in_words,
    verdicts_by_label,
)
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import letter_value
from gpucards.importing.questions.rows import WORDING_ROLES, Row, asks, has_question_mark
from gpucards.importing.questions.uncued.learned_answers import UNSURE

STRAY_OPTION = "An option stands apart from the others."
LEARNERS_PICK = "The marked option is someone's attempt, which the page does not call right."
FAR_ANSWER = "The answer line stands apart from the options, and may be another question's."
SHIFTED_ANSWERS = (
    "The text starts with an answer and ends without one, so each may be the next question's."
)

_VOTED = re.compile(r"\W{0,3}([A-L]{1,6})\b")
_SENTENCES = (roles.TEXT, roles.BOX)
_LONGEST_CAPTION = 40
_LONGEST_BUTTON_WORDS = 5
_LONGEST_COMMON_OPTION = len("False")
_COMMON_OPTIONS = phrases(Cue.TRUE, Cue.FALSE, Cue.YES, Cue.NO, Cue.NOT, Cue.AND, Cue.CONTRAST)
_MOST_ROWS_IN_BANNER = 2
_LABEL_WITHIN = re.compile(r"(?:^|\W)[A-Ba-b\d][.)]")


class Tail(Struct):
    explanation: list[Row] = field(default_factory=list)
    notes: dict[int, list[Row]] = field(default_factory=dict)
    lines: list[int] = field(default_factory=list)  # of its cues and keys
    vote: tuple[int, ...] = ()


def read_tail(
    rows: Sequence[Row], options: Sequence[str], convention: Convention, evidence: Evidence
) -> Tail:
    reader = _Reader(before_comments(rows), options, convention, evidence)
    reader.read()
    return reader.tail


def before_comments(rows: Sequence[Row]) -> Sequence[Row]:
    for position, row in enumerate(rows):
        if row.role is roles.COMMENTS:
            above = rows[position - 1]
            is_name = position and above.role is roles.TEXT and len(above.text.split()) <= 2
            return rows[: position - 1 if is_name and row.style else position]
    return rows


def answer_text(rows: Sequence[Row]) -> str:
    """What the first answer line says, or else the line under it."""
    for at, row in enumerate(rows, 1):
        if row.role is roles.ANSWER:
            if row.body:
                return row.body
            if at < len(rows) and rows[at].role in WORDING_ROLES:
                return wording_of(rows[at])
    return ""


class _Reader:
    def __init__(
        self,
        rows: Sequence[Row],
        options: Sequence[str],
        convention: Convention,
        evidence: Evidence,
    ) -> None:
        self.tail = Tail()
        self._rows = rows
        self._options = options
        self._answers = AnswerReader(options, convention)
        self._evidence = evidence
        self._position = 0
        self._target: list[Row] | None = self.tail.explanation
        self._is_cued = False  # a cue has come since the options
        self._is_far = False  # text that may be another question has come since the options
        self._is_reply = False  # the learner's pick is over, and the page answers it
        self._has_answer_line = False
        self._is_explaining = False  # an explanation has begun, after a key

    def read(self) -> None:
        while self._position < len(self._rows):
            row = self._rows[self._position]
            self._position += 1
            if row.role is roles.ANSWER and self._has_answer_line and _goes_on(row):
                self._wording(reworded(row, row.text))
            elif row.role in (roles.ANSWER, roles.REVEAL):
                self._answer(row)
            elif row.role in (roles.EXPLANATION, roles.REFERENCE):
                self._remark(row)
            elif row.role is roles.VOTE:
                self._vote(row)
            elif row.role is roles.PICK:
                self._pick(row)
            elif row.role in WORDING_ROLES:
                self._wording(row)
            elif row.role in (roles.RULE, roles.TOPIC, roles.DETAIL, roles.OPTIONS):
                self._field(row)
        if not self._is_cued:
            self._drop_buttons()

    def _ahead(self, count: int) -> Sequence[Row]:
        return self._rows[self._position : self._position + count]

    def _field(self, row: Row) -> None:
        # As in "Level: easy | Answer: B". Beside a score, the answer is an attempt.
        if not self._is_cued and row.body and not leading(row.text, (Cue.SCORE,)):
            self._judge_by_sentence(row.body, row)
        if self._target and row.role in (roles.TOPIC, roles.DETAIL) and len(row.body) > 60:
            self._target.append(row)
        else:
            self._target = None

    def _remark(self, row: Row) -> None:
        if not self._is_cued:
            self._drop_buttons()
        self._is_cued, self._is_explaining = True, bool(self._evidence.keys)
        self.tail.lines.append(row.line.number)
        is_within_note = self._target is not None and self._target is not self.tail.explanation
        if not (is_within_note and row.role is roles.EXPLANATION and not self._target):
            self._target = self.tail.explanation
        text = row.text if row.role is roles.REFERENCE else row.body
        if text and self._target is not None:
            self._target.append(reworded(row, text))
            self._judge_by_sentence(row.body, row)

    def _vote(self, row: Row) -> None:
        following = self._ahead(1)
        if voted := _VOTED.match(row.body or "".join(other.text for other in following)):
            self.tail.vote = tuple(sorted(map(letter_value, voted[1])))
        self._target = None

    def _wording(self, row: Row) -> None:
        if row.role is roles.LETTERED and self._lettered(row):
            return
        if row.role in _SENTENCES and (self._is_cued or self._is_reply or self._target == []):
            self._judge_by_sentence(row.text if row.role is roles.TEXT else row.body, row)
        if self._position == 1 and self._evidence.keys and not self._is_cued:
            # An option that is said again under the marked ones should be one of them.
            same = same_words(row.body, [folded(option) for option in self._options])
            for index in same.indexes if same else ():
                self._evidence.judge(index, True, row.line.number)
        if not self._is_cued and row.body.rstrip("*").endswith(":"):
            self._is_cued = mentions(row.text[-_LONGEST_CAPTION:], Cue.WRONG) and not asks(row)
        if self._target is None:
            return
        self._is_far |= row.role is roles.TEXT and has_question_mark(row)
        is_note = self._target is not self.tail.explanation
        if is_note and self._target and row.spaced and row.role is roles.TEXT:
            self._target = self.tail.explanation
        self._target.append(row)

    def _judge_by_sentence(self, text: str, row: Row) -> None:
        speaker, colon, _ = text[:_LONGEST_CAPTION].partition(":")
        is_others = colon and (mentions(speaker, Cue.DISOWNING) or mentions(speaker, Cue.SAMPLE))
        if is_others and not self._is_cued:
            return
        if self._evidence.keys:
            for index in corrected(text, self._answers):
                self._evidence.judge(index, True, row.line.number)
        for index, verdict in verdicts_by_label(text, self._answers):
            self._evidence.judge(index, verdict, row.line.number)
        if self._evidence.best is None:
            for index in named_in_words(text, self._answers):
                self._evidence.judge(index, True, row.line.number)

    def _pick(self, row: Row) -> None:
        """The learner's own answer is a key only where the page calls it right."""
        self._target, self._is_reply = None, is_only_labels(row.body)
        marked = read_marks(row.body)
        ahead = self._ahead(2)
        is_speaker = ahead and ahead[0].role is roles.NOISE and ahead[0].text.endswith(":")
        results = {marked.verdict, *map(result_of, ahead[1:] if is_speaker else ahead[:1])} - {None}
        if results != {True}:
            self._judge_by_sentence("".join(row.body.partition("|")[1:]), row)
        elif marked.text and (key := self._answers.read(marked.text)).indexes:
            self._add(key, [row])
            self._target = self.tail.explanation

    def _lettered(self, row: Row) -> bool:
        """Whether the row was a stray option or the start of an option's note."""
        index = row.value or 0
        is_abbreviation = row.style == "a." and row.text[2:3] != " "
        if index >= len(self._options) or is_abbreviation:
            is_next = index <= len(self._options) + 1 and not is_abbreviation
            if is_next and not self._is_cued:
                self._evidence.faults.append(STRAY_OPTION)
            return False
        body = folded(row.body)
        own = folded(self._options[index])
        quotes = (
            body.lower().startswith(own.lower()) and not body[len(own) : len(own) + 1].isalnum()
        )
        verdict, remark = opening_verdict(body[len(own) :] if quotes else row.body)
        verdict = row.verdict if verdict is None else verdict
        siblings = sum(other.role is roles.LETTERED for other in self._rows[:200])
        if not self._is_cued and verdict is None and not quotes:
            self._evidence.faults.append(STRAY_OPTION)
        if verdict is None and siblings == 1:
            return False
        self._evidence.judge(index, verdict, row.line.number)
        self._target = self.tail.notes.setdefault(index, [])
        self.tail.lines.append(row.line.number)
        if remark := remark.strip().removeprefix("- "):
            self._target.append(reworded(row, remark))
        return True

    def _drop_buttons(self) -> None:
        loose = self.tail.explanation
        if loose:
            loose[:] = [row for row in loose if row.role is not roles.TEXT or not _is_button(row)]

    def _answer(self, row: Row) -> None:
        if not self._is_cued:
            self._drop_buttons()
            self._is_far = bool(self.tail.explanation) and _may_be_a_question(self.tail.explanation)
        was_answered = bool(self._evidence.keys)
        self._is_cued, self._target = True, self.tail.explanation
        self.tail.lines.append(row.line.number)
        following = self._ahead(MOST_OPTIONS + 1)
        if row.body:
            key, used = self._answers.on_line(row, following)
        else:
            key, used = self._answers.below(following, row.style in phrases(Cue.KEY_LIST))
        if key.indexes and self._is_explaining and not row.body:
            # An explanation may go through the right options one at a time.
            self._evidence.rights.update(dict.fromkeys(key.indexes, row.line.number))
        elif key.indexes:
            is_far = self._is_far and not self._has_answer_line
            if is_far and not self._is_quoted(key, row if row.body else used[0]):
                self._evidence.faults.append(FAR_ANSWER)
            self._evidence.faults += self._doubts(row, following[len(used) :])
            is_all = len(key.indexes) == len(self._answers.options)
            self._evidence.lists_all |= is_all and bool(used)
            self._has_answer_line = True
            self._add(key, [row, *used] if row.body else used)
            self._position += len(used)
        elif key.fault == NO_MATCH and (stated := list(verdicts_by_label(row.body, self._answers))):
            for index, verdict in stated:  # as in "You chose A. Correct: B"
                self._evidence.judge(index, verdict, row.line.number)
            self.tail.explanation.append(reworded(row, row.body))
        elif key.fault == NO_MATCH and (was_answered or row.role is roles.REVEAL or not row.body):
            self.tail.explanation += [reworded(row, row.text)] if row.body else []
        elif key.fault and (row.role is roles.ANSWER or key.fault != NO_MATCH):
            self._evidence.faults.append(key.fault)
            self.tail.explanation.append(reworded(row, row.text))

    def _doubts(self, answer: Row, following: Sequence[Row]) -> Iterator[str]:
        if answer.style == EITHER_SIDE:
            yield SHIFTED_ANSWERS
        if answer.style == UNSURE or self._is_only_reply(answer):
            yield UNKNOWN_SIGN
        if _is_called_wrong(answer, following):
            yield LEARNERS_PICK

    def _is_only_reply(self, row: Row) -> bool:
        if not leading(row.text.lstrip("-*_ "), (Cue.REPLY,)):
            return False
        return sum(one.role is roles.ANSWER for one in self._rows[:200]) == 1

    def _is_quoted(self, key: Key, row: Row) -> bool:
        """An answer that repeats its option cannot be another question's."""
        wording = folded(self._options[key.indexes[0]])
        if len(wording) > _LONGEST_COMMON_OPTION:
            return wording in folded(row.body)
        is_name = wording.isalpha() and len(wording) > 2 and wording.lower() not in _COMMON_OPTIONS
        return is_name and wording == folded(row.body)

    def _add(self, key: Key, rows: Sequence[Row]) -> None:
        self._evidence.keys.append(Clue(key.indexes, tuple(row.line.number for row in rows)))
        self.tail.lines += (row.line.number for row in rows)
        self._is_cued = True
        if key.remark:
            for index in corrected(key.remark, self._answers):
                self._evidence.judge(index, True, rows[-1].line.number)
            cues = leading(key.remark, (Cue.EXPLANATION,))
            is_cued = cues and cues[0][1].startswith((":", "："))
            remark = cues[0][1][1:].strip() if is_cued else key.remark
            self.tail.explanation.append(reworded(rows[-1], remark))


def _goes_on(row: Row) -> bool:
    """The end of a wrapped sentence may open with a word such as "answers" or "wrong"."""
    return (
        row.text[:1].islower() and not row.spaced and row.text.endswith(".") and ":" not in row.text
    )


def _is_called_wrong(answer: Row, following: Sequence[Row]) -> bool:
    """An answer that the next line rejects was someone's attempt."""
    below = [row for row in following[:1] if row.role is not roles.NUMBERED]
    is_rejected = any(result_of(row) is False and not _goes_on(row) for row in below)
    return is_rejected and not mentions(answer.style, Cue.RIGHT)


def _may_be_a_question(between: Sequence[Row]) -> bool:
    """Unlike a line or two of advertising or a page's footer."""
    loose = [row for row in between if row.text and not row.line.text.startswith(">")]
    loose = [row for row in loose if row.body.lower() not in phrases(Cue.ANSWER)]
    return len(loose) > _MOST_ROWS_IN_BANNER or any(
        row.role is not roles.TEXT
        or asks(row)
        or row.text.endswith((":", "."))
        or _LABEL_WITHIN.search(row.text)
        for row in loose
    )


def _is_button(row: Row) -> bool:
    if len(row.text) <= 60 and leading(row.body, (Cue.CHOOSE,)) and mentions(row.text, Cue.CHOSEN):
        return True
    # Measured in bytes, a Chinese character counts as the short word that it is.
    is_short = (
        len(row.text.split()) <= _LONGEST_BUTTON_WORDS
        and len(row.text.encode(errors="replace")) <= 40
    )
    return (
        is_short and not row.text.endswith((".", "。", "?")) and not row.line.text.startswith(">")
    )
