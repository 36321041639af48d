"""Cut the rows at each header, heading and question number."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct, field

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import SENTENCE_ENDS, continues_heading
from gpucards.importing.questions.cues import mentions, phrases
from gpucards.importing.questions.key_lists.grids import NUMERIC
from gpucards.importing.questions.keys.forms import is_only_labels, starts_with_key
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import (
    IMPLIED,
    LIST_ROLES,
    PAGE_TITLE,
    Row,
    asks,
    has_question_mark,
)

_OPTION_ROLES = frozenset({roles.OPTIONS, roles.LETTERED, roles.BOX, roles.BULLET, roles.RECORD})
_ANSWER_ROLES = frozenset({roles.ANSWER, roles.REVEAL, roles.EXPLANATION})
_CUES = (roles.ANSWER, roles.REVEAL)
_BEYOND_SCENARIO = _ANSWER_ROLES | {roles.HEADER, roles.LETTERED, roles.BOX, roles.RECORD}
_LANDMARKS = frozenset(
    {roles.HEADER, roles.NUMBERED, roles.LETTERED, roles.BOX, roles.RECORD, roles.OPTIONS}
    | {roles.ANSWER, roles.REVEAL, roles.KEY_LIST, roles.KEY_ENTRY}
)
_LONGEST_TITLE = 70
_LARGEST_SKIP = 10
_ROWS_IN_LISTED_STEM = 20
_ROWS_TO_FIRST_KEY = 5
_ROWS_ABOVE_RESULT = 2  # more are a question and its options, though they have no labels


class Block(Struct):
    """Its first row opened it, unless that is the first of the text."""

    rows: list[Row] = field(default_factory=list)
    is_headed: bool = False  # opened by a question's header or number
    in_key_list: bool = False
    has_options: bool = False
    has_answer: bool = False
    listed: Row | None = None  # the latest item of a numbered list inside it
    is_open: bool = False  # a question, one answer line, and the answer

    @property
    def in_stem(self) -> bool:
        return self.is_headed and not (self.has_options or self.has_answer)


def split_blocks(rows: list[Row], *, is_key_list: bool = False) -> Iterator[Block]:
    return _Splitter(rows, is_key_list).blocks()


class _Splitter:
    def __init__(self, rows: list[Row], is_key_list: bool) -> None:
        self._rows = rows
        self._block = Block(in_key_list=is_key_list)
        self._in_key_list = is_key_list
        self._key_list_level = 0
        self._has_seen_question = False
        self._left_open = False  # the block before this one had neither options nor an answer
        self._last: Row | None = None  # the latest numbered row that opened a block
        self._broken_off: Row | None = None  # likewise, before the count last fell back

    def blocks(self) -> Iterator[Block]:
        for position, row in enumerate(self._rows):
            if row.role in _CUES and not row.body and self._answers_series(position):
                row = row._replace(role=roles.KEY_LIST)
            elif row.role is roles.KEY_LIST:
                row = self._settled_key_list(position)
            elif row.role is roles.KEY_ENTRY and not self._is_key_entry(row):
                if not row.text:
                    continue  # only the first entry of a line has its text
                row = row._replace(role=roles.TEXT, body=row.text)
            elif row.role is roles.HEADER and row.value is None and self._explains(row):
                row = row._replace(role=roles.TEXT, body=row.text, style="")
            elif row.role is roles.BULLET and self._heads_options(position):
                row = row._replace(role=roles.HEADER, style=IMPLIED)
            is_result = row.role is roles.VERDICT and len(self._block.rows) > _ROWS_ABOVE_RESULT
            if row.role in _OPTION_ROLES or is_result:
                self._note_option(row)
            elif row.role in _ANSWER_ROLES:
                self._block.has_answer = True
                self._block.listed = None
            elif row.role is not roles.TEXT and self._opens(position, row):
                yield self._block
                self._start(position, row)
            elif row.role is roles.NUMBERED:
                self._block.listed = row
            self._block.rows.append(row)
        yield self._block

    def _heads_options(self, position: int) -> bool:
        """In a nested list, the outer items are the questions."""
        row = self._rows[position]
        if self._block.is_headed and self._block.rows[0].style != IMPLIED:
            return False
        above = self._rows[position - 1]
        if above.role is roles.BULLET and above.line.indent == row.line.indent and not asks(row):
            return False
        for below in self._rows[position + 1 : position + _ROWS_IN_LISTED_STEM]:
            if below.role in _OPTION_ROLES or below.role in _LANDMARKS:
                is_plain = below.role is roles.BULLET and has_question_mark(row)
                is_nested = below.line.indent > row.line.indent + 1
                return is_nested and (
                    _opens_options(below) or (is_plain and not self._block.has_answer)
                )
        return False

    def _explains(self, header: Row) -> bool:
        """As "Problem: ..." does, straight under the key of a numbered question."""
        rows = self._block.rows
        is_keyed = self._block.has_options and rows[-1].role is roles.ANSWER
        is_aside = is_keyed and rows[0].value is not None and header.body[:1].islower()
        return is_aside and not has_question_mark(header)

    def _note_option(self, row: Row) -> None:
        self._block.has_options = self._has_seen_question = True
        if row.role is roles.LETTERED:
            self._block.listed = None

    def _start(self, position: int, row: Row) -> None:
        if row.role is roles.KEY_LIST:
            is_within = self._in_key_list and 0 < self._key_list_level < row.line.heading
            self._key_list_level = self._key_list_level if is_within else row.line.heading
            self._in_key_list, self._last = True, None
        elif row.role is roles.HEADING:
            has_entries = self._last is not None
            level = self._key_list_level or (row.line.heading if has_entries else 0)
            self._in_key_list &= row.line.heading > level
        elif self._in_key_list and _opens_options(self._landmark_after(position)) and asks(row):
            below = self._rows[position + 1 : position + _ROWS_IN_LISTED_STEM]
            own = takewhile(lambda other: other.role is not row.role, below)
            self._in_key_list = sum(other.role in _OPTION_ROLES for other in own) == 1
        is_headed = row.role in (roles.HEADER, roles.NUMBERED, roles.KEY_ENTRY)
        if is_headed and row.value is not None:
            if self._last and row.value < (self._last.value or 0):
                self._broken_off = self._last
            self._last, self._has_seen_question = row, True
        self._left_open = self._block.in_stem and not self._block.listed
        self._block = Block([], is_headed, self._in_key_list)

    def _opens(self, position: int, row: Row) -> bool:
        if row.role is roles.NUMBERED:
            return self._number_opens(row, position)
        if row.role is roles.HEADER:
            is_new = row.value is not None or row.style == IMPLIED
            return (
                is_new
                or not (self._block.in_stem or self._is_in_scenario())
                or self._has_asked(row)
            )
        if row.role is roles.HEADING:
            below = self._rows[position + 1 : position + 2]
            is_in_option = self._block.has_options and not (self._block.has_answer or row.spaced)
            is_in_option &= any(one.role is roles.LETTERED and one.value for one in below)
            is_wrapped = row.text[0].islower() and continues_heading(self._rows[position - 1], row)
            return not (is_in_option or is_wrapped) and self._heading_opens(row)
        return row.role in (roles.KEY_LIST, roles.KEY_ENTRY)

    def _has_question_mark(self) -> bool:
        return any(map(has_question_mark, self._block.rows[-_ROWS_IN_LISTED_STEM:]))

    def _is_in_scenario(self) -> bool:
        """A numbered header, and no more than text and bullets under it so far."""
        rows = self._block.rows
        if (
            not self._block.is_headed
            or rows[0].value is None
            or len(rows) > _ROWS_IN_LISTED_STEM * 2
        ):
            return False
        return _BEYOND_SCENARIO.isdisjoint(row.role for row in rows[1:])

    def _has_asked(self, header: Row) -> bool:
        first, *below = self._block.rows[:2]
        return first.value is None and bool(first.body or (below and first.style == header.style))

    def _heading_opens(self, row: Row) -> bool:
        block = self._block
        if not block.is_headed or row.style == PAGE_TITLE:
            return True
        level = block.rows[0].line.heading
        if asks(row) and any(
            other.line.heading == row.line.heading and asks(other) for other in block.rows[:3]
        ):
            return True
        if block.in_stem and not block.listed:
            is_empty = len(block.rows) <= 2 and not block.rows[0].body
            is_wording = row.text.endswith(SENTENCE_ENDS) or ("？" in row.text and not row.spaced)
            goes_on = is_wording and not self._has_question_mark()
            return not (is_empty or goes_on or 0 < level < row.line.heading)
        return not 0 < level < row.line.heading or has_question_mark(row)

    def _is_key_entry(self, row: Row) -> bool:
        if self._in_key_list or (
            self._block.rows[:1] and self._block.rows[0].role is roles.KEY_ENTRY
        ):
            return row.style != NUMERIC or self._in_key_list
        return row.style != NUMERIC and not (self._block.in_stem and not self._block.listed)

    def _answers_series(self, position: int) -> bool:
        """Under questions in a row, a numbered list with an item for each."""
        if not (self._left_open and self._block.in_stem and self._last and asks(self._last)):
            return False
        below = self._rows[position + 1 : position + _ROWS_IN_LISTED_STEM * 2]
        items = takewhile(lambda row: row.role is roles.NUMBERED, below)
        return [row.value for row in items] == [*range(1, (self._last.value or 0) + 1)]

    def _settled_key_list(self, position: int) -> Row:
        """The word "Answers" may also head one question's answer, or its options."""
        row = self._rows[position]
        ahead = self._rows[position + 1 : position + 1 + _ROWS_TO_FIRST_KEY]
        first = next((other for other in ahead if other.role in _LANDMARKS), None)
        if first and first.role is roles.KEY_LIST and 0 < row.line.heading < first.line.heading:
            return row
        if first and first.role in (roles.NUMBERED, roles.HEADER, roles.KEY_ENTRY):
            is_key = first.role is roles.KEY_ENTRY or starts_with_key(first.body)
            is_own = row.style in phrases(Cue.ANSWER) and not (row.line.heading or self._left_open)
            restarts = self._last is None or (first.value or 0) < (self._last.value or 0)
            awaited = self._has_seen_question and restarts and not (is_own and self._block.in_stem)
            if is_key or awaited:
                return row
        is_listed = sum(other.role in LIST_ROLES for other in ahead) > 1
        if self._block.in_stem and is_listed and row.style in phrases(Cue.OPTIONS):
            return row._replace(role=roles.OPTIONS)
        if row.style in phrases(Cue.ANSWER, Cue.MAYBE_ANSWER):
            return row._replace(role=roles.ANSWER)
        return row._replace(role=roles.HEADING if row.line.heading else roles.TEXT, body=row.text)

    def _landmark_after(self, position: int) -> Row | None:
        for later in range(position + 1, len(self._rows)):
            if self._rows[later].role in _LANDMARKS:
                return self._rows[later]
        return None

    def _number_opens(self, row: Row, position: int) -> bool:
        block, ahead = self._block, self._landmark_after(position)
        is_next = _follows(self._last, row)
        is_next = is_next or (_follows(self._broken_off, row) and not _follows(block.listed, row))
        if row.style == "1 ":
            return _opens_options(ahead) and (is_next or (not block.in_stem and asks(row)))
        goes_on = self._last is None or row.value == (self._last.value or 0) + 1
        if self._in_key_list and (goes_on or starts_with_key(row.body)):
            return True
        above = self._rows[position - 1]
        if row.value == 1 and above.role is roles.LETTERED and not above.body and not row.spaced:
            return False  # the first step of an option
        is_among_options = ahead is not None and ahead.role is roles.LETTERED and bool(ahead.value)
        if is_among_options and block.has_options and not (block.has_answer or is_next):
            return False
        is_untitled = block.is_headed and not (block.rows[0].body or block.rows[0].value)
        if row.line.heading and (is_next or not block.is_headed or is_untitled):
            return True
        if row.value == 0 and block.is_headed and _follows(row, ahead):
            return False  # options that count from 0
        if row.value == 1 and self._starts_afresh(row, position, ahead):
            return True
        if _follows(block.listed, row):
            return self._leaves_list(row, ahead, is_next)
        if is_next:
            # The real question may still be to come, as after the answer "2. text" to question 1.
            return not _follows(self._last, ahead) or asks(row)
        if block.in_stem and not block.listed:
            return self._interrupts_stem(row, ahead)
        return self._begins_series(row, position, ahead)

    def _starts_afresh(self, row: Row, position: int, ahead: Row | None) -> bool:
        """A number 1 with options or an answer of its own opens another text's first question."""
        block = self._block
        if not block.rows or (block.in_stem and not block.listed):
            return False
        forms = [
            [(one.style, one.bullet, one.line.indent) for one in pair]
            for pair in (block.rows[:2], self._rows[position : position + 2])
        ]
        is_alike = forms[0] == forms[1] and bool(forms[0][-1][1]) and not block.has_answer
        return (is_alike and row.spaced) or (_opens_body(ahead) and row.text[-1] not in ":*")

    def _leaves_list(self, row: Row, ahead: Row | None, is_next: bool) -> bool:
        """The row could be the next item of a list inside the block."""
        block = self._block
        if block.listed and row.line.indent < block.listed.line.indent - 1:
            return is_next
        if ahead and _is_numbered(ahead):
            if ahead.value == row.value:
                return False
            if ahead.value == 1:
                return is_next or (has_question_mark(row) and not block.in_stem)
            return is_next and asks(row)
        if block.in_stem or not (block.has_answer or block.is_headed):
            return (row.spaced if is_next else not block.is_headed) and asks(row)
        if not block.has_answer:
            return is_next and (row.spaced or asks(row))
        return is_next and (_opens_body(ahead) or asks(row))

    def _interrupts_stem(self, row: Row, ahead: Row | None) -> bool:
        opener = self._block.rows[0]
        if len(self._block.rows) == 1 and not opener.body:
            return not _follows(row, ahead)
        is_title = opener.value is None or (row.value == 1 and self._is_chapter(row, ahead))
        if is_title and has_question_mark(row) and not self._has_question_mark():
            return True
        if starts_with_key(opener.body) or self._block.in_key_list:
            return _opens_options(ahead)
        if row.value == 1 and row.spaced and row.style == opener.style and self._block.rows[1:]:
            is_announced = self._block.rows[-1].text.endswith((":", "?"))
            is_set_alike = bool(row.emphasis and opener.emphasis)
            return all(map(has_question_mark, (row, opener))) and (is_set_alike or not is_announced)
        skip = (row.value or 0) - (opener.value or 0)
        return row.style == opener.style and 0 < skip <= _LARGEST_SKIP and row.value != 1

    def _is_chapter(self, first: Row, ahead: Row | None) -> bool:
        """The block's number is that of a title, set otherwise than the first question under it."""
        opener, *below = self._block.rows[:2]
        if opener.line.heading > first.line.heading and _opens_options(ahead):
            return True
        is_short = len(opener.text) <= _LONGEST_TITLE and not opener.text.endswith(":")
        return is_short and not below and first.spaced and first.style != opener.style

    def _begins_series(self, row: Row, position: int, ahead: Row | None) -> bool:
        block = self._block
        if is_only_labels(row.body) and not row.body.isdigit():
            return block.is_headed
        if self._last and block.has_options and starts_with_key(row.body):
            return not block.has_answer or row.spaced
        if block.rows and block.rows[-1].role is roles.ANSWER and not block.rows[-1].body:
            return _opens_options(ahead) and asks(row)
        if _opens_options(ahead) or (ahead and _is_numbered(ahead) and ahead.value == 1):
            return self._last is None or asks(row) or _alike(self._last, row) or row.value != 1
        if (
            any(other.line.heading and asks(other) for other in block.rows[:2])
            and not row.line.heading
        ):
            return has_question_mark(row) and not block.is_headed
        if block.is_headed:
            is_alike = self._last is not None and _alike(self._last, row)
            return is_alike and (asks(row) or (block.has_answer and _opens_body(ahead)))
        is_list = position + 1 < len(self._rows) and _follows(row, self._rows[position + 1])
        if block.has_options or block.has_answer or is_list:
            return has_question_mark(row) or (asks(row) and mentions(row.body[:20], Cue.FALSE))
        return asks(row) or not _follows(row, ahead) or not any(map(asks, block.rows[-1:]))


def _is_numbered(row: Row | None) -> bool:
    return row is not None and row.role is roles.NUMBERED


def _alike(one: Row, other: Row) -> bool:
    return one.role is other.role and abs(one.line.indent - other.line.indent) <= 2


def _follows(earlier: Row | None, later: Row | None) -> bool:
    if (
        earlier is None
        or later is None
        or earlier.value is None
        or later.role is not roles.NUMBERED
    ):
        return False
    is_alike = earlier.role is not roles.HEADER and earlier.line.heading == later.line.heading
    return is_alike and later.value == earlier.value + 1 and earlier.style[:2] == later.style[:2]


def _opens_options(row: Row | None) -> bool:
    if row is None:
        return False
    return row.role in (roles.BOX, roles.OPTIONS, roles.RECORD) or (
        row.role is roles.LETTERED and row.value == 0
    )


def _opens_body(row: Row | None) -> bool:
    return _opens_options(row) or (row is not None and row.role in (roles.ANSWER, roles.REVEAL))
