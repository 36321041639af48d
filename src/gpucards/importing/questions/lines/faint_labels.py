"""Roles that only a row's neighbours settle: glued letters, record words and false labels."""

import re
from itertools import pairwise, takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, phrases
from gpucards.importing.questions.keys.forms import folded, is_only_labels, starts_with_key
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import POSSIBLE_ANSWER, UNPICKED
from gpucards.importing.questions.lines.labels import ROMAN, letter_value, read_label
from gpucards.importing.questions.rows import WORDING_ROLES, Row, asks, has_question_mark

SERIES = "series"  # the style of an option that stands under a word such as "Answer"
NUMERALS = "i."

_REPEATING = (roles.TEXT, roles.LETTERED)
_POSING = (roles.HEADER, roles.LETTERED, roles.BOX)
_POINTER = re.compile(r"^(?:[-=]{0,2}>+|[-*•→⇒➡👉]\ufe0f?(?=\s))\s*")
_RADIO_BUTTONS = frozenset("🔘⚪◯○")  # a tick takes the place of one
_LETTER_I = letter_value("i")
_NUMERAL = re.compile(r"(?:[-*•] )?\(?([ivIV]{1,4})(?:\)\.?|\.)\s*")
_NUMBERS = re.compile(r"\d(?:, ?\d){0,8}(?:\.(?!\d)|$)")
_CARRIERS = (roles.TEXT, roles.BULLET)
_BOXED_LETTER = re.compile(r".{5} [A-L]")
_WORD = re.compile(r"[A-Z][a-z]")
_RIGHT = phrases(Cue.RIGHT)
_MOST_WRAPPED_ROWS = 3
_MOST_ROWS_TO_QUOTE = 14
_MOST_ROWS_TO_SIBLING = 60
_MOST_ROWS_IN_RECORD = 8


def mark_faint_labels(rows: list[Row]) -> None:
    position = 0
    while position < len(rows):
        row = rows[position]
        if row.role in _CARRIERS and row.body.startswith(("A", "a ")):
            position = _mark_letters(rows, position)
        elif row.bullet and row.value not in (None, _LETTER_I) and _is_stray_label(rows, position):
            rows[position] = read_label(row.line, row.text, row.spaced, may_have_label=False)
        elif (row.style == POSSIBLE_ANSWER and _names_an_option(rows, position)) or (
            row.role is roles.REVEAL and _is_over_answer(rows, position)
        ):
            rows[position] = row._replace(role=roles.ANSWER)
        elif row.role is roles.LETTERED:
            _settle_letter(rows, position)
        elif row.role is roles.BOX and not row.bullet:
            beside = {other.bullet for other in rows[max(position - 1, 0) : position + 2]}
            rows[position] = row._replace(bullet=min(beside & _RADIO_BUTTONS, default=""))
        elif row.role in (roles.RECORD, roles.ANSWER) and _is_record(row):
            position = _mark_records(rows, position)
        position += 1
    for position, row in enumerate(rows):
        if row.role is roles.TEXT and row.body[1:2] == " " and row.body[0] in "ABCDEFGHbcdef":
            _mend_label(rows, position)


def _settle_letter(rows: list[Row], position: int) -> None:
    row = rows[position]
    if row.value == _LETTER_I:
        _mark_numerals(rows, position)
    elif row.value:
        _mark_repeated_option(rows, position)
    elif not row.body:
        _pair_labels_with_texts(rows, position)
    elif row.style[0] == "a":
        _match_case(rows, position)


def _match_case(rows: list[Row], first: int) -> None:
    """A translation or a spelling checker may lower the "A." of "A.", "B.", "C."."""
    style = rows[first].style.upper()
    if [(row.style, row.value) for row in rows[first + 1 : first + 2]] == [(style, 1)]:
        rows[first] = rows[first]._replace(style=style)


def _is_over_answer(rows: list[Row], position: int) -> bool:
    """A button such as "Show answer" is the only cue when the answer itself comes next."""
    below = rows[position + 1 : position + 1 + _MOST_WRAPPED_ROWS]
    if not below or below[0].role not in WORDING_ROLES - {roles.HEADING, roles.NUMBERED}:
        return False
    if below[0].text.startswith("</"):
        return False  # the label of a button in a listing
    above = rows[max(position - _MOST_ROWS_TO_QUOTE, 0) : position]
    if rows[position].line.reveals and not any(asks(row) or row.role in _POSING for row in above):
        return False  # a box of notes in a guide
    if starts_with_key(below[0].text):
        return all(row.role is not roles.ANSWER for row in below)
    return not any(
        asks(row) or row.role is roles.ANSWER or (row.role is roles.LETTERED and row.value == 0)
        for row in below
    )


def _mark_numerals(rows: list[Row], start: int) -> None:
    """Roman numerals label options, unless they number statements that the options refer to."""
    cue = rows[start - 1]
    if cue.role is roles.ANSWER and cue.body.count(" ") > 2 and not starts_with_key(cue.body):
        return  # the points of an answer in words
    found: list[tuple[int, str]] = []
    for position in range(start, min(start + _MOST_ROWS_TO_SIBLING, len(rows))):
        row = rows[position]
        label = _NUMERAL.match(row.text) if len(found) < len(ROMAN) else None
        if label and label[1].lower() == ROMAN[len(found)]:
            found.append((position, row.text[label.end() :]))
        elif row.role in (roles.LETTERED, roles.BOX, roles.BULLET, roles.OPTIONS):
            return
        elif row.role is not roles.TEXT and row.role is not roles.CODE:
            if row.role is roles.NUMBERED and row.value == 1:
                return
            break
    for value, (position, body) in enumerate(found if len(found) > 1 else []):
        rows[position] = rows[position]._replace(
            role=roles.LETTERED, body=body, value=value, style=NUMERALS
        )


def _pair_labels_with_texts(rows: list[Row], start: int) -> None:
    """Text copied from a PDF may have the column of labels first, and then that of the options.

    Under the options, such a column is only room to write in.
    """
    ahead = rows[start : start + _MOST_ROWS_TO_SIBLING]
    labels = list(takewhile(lambda row: row.role is roles.LETTERED and not row.body, ahead))
    texts = list(takewhile(lambda row: row.role is roles.TEXT, ahead[len(labels) :]))
    if len(labels) < 2 or [row.value for row in labels] != [*range(len(labels))]:
        return
    above = rows[start - 1]
    if above.role is roles.LETTERED and above.body and above.value == labels[-1].value:
        rows[start : start + len(labels)] = (row._replace(role=roles.NOISE) for row in labels)
    elif len(texts) == len(labels):
        paired = (row for pair in zip(labels, texts, strict=True) for row in pair)
        rows[start : start + len(labels) * 2] = paired


def _mark_repeated_option(rows: list[Row], last: int) -> None:
    """Straight under the last option, a bare key or one option said again is the answer."""
    count, at = (rows[last].value or 0) + 1, last + 1
    if at >= len(rows) or rows[at].value == count or rows[at].role not in _REPEATING:
        return
    if rows[at].role is roles.TEXT and not rows[at].text.isupper() and _is_caption(rows[at]):
        at += 1
    below = rows[at : at + count]
    lettered = list(takewhile(lambda row: row.role is roles.LETTERED, below))
    if not below or not rows[last].body or len(lettered) == count or below[0].verdict is False:
        return
    row = below[0]
    if row.style == "A:" != rows[last].style and row.value == 0 and len(lettered) == 1:
        rows[at] = row._replace(role=roles.ANSWER, value=None)  # the partner of "Q:"
        return
    key = _POINTER.sub("", row.text)
    label = read_label(row.line, key, False) if key else row
    if label.role is roles.LETTERED and label.body:
        above = rows[max(last - count * _MOST_WRAPPED_ROWS, 0) : last + 1]
        options = [other for other in above if other.role is roles.LETTERED][-count:]
        own = {(other.value, folded(other.body)) for other in options}
        ahead = takewhile(lambda other: not asks(other), rows[at : at + count * _MOST_WRAPPED_ROWS])
        said_again = own & {(other.value, folded(other.body)) for other in ahead}
        is_key = (label.value, folded(label.body)) in own and len(said_again) < count
    else:
        is_letter = label.role is roles.LETTERED and at == last + 1
        is_key = is_letter and not any(
            one.role is roles.LETTERED and not one.body for one in below[1:]
        )
    if is_key and (label.value or 0) < count:
        rows[at] = Row(roles.ANSWER, row.line, row.text, row.spaced, key)


def _is_caption(row: Row) -> bool:
    return row.text.isalpha() and not mentions(row.text, Cue.NOT_A_KEY)


def _mend_label(rows: list[Row], position: int) -> None:
    """A letter that lacks its full stop is a label where the series has a gap for it."""
    row = rows[position]
    value = letter_value(row.body[0])
    above = rows[max(position - _MOST_WRAPPED_ROWS, 0) : position]
    below = rows[position + 1 : position + 1 + _MOST_WRAPPED_ROWS]
    if any(other.role is roles.LETTERED and other.value == value for other in above + below):
        return
    nearby = reversed(above) if value else below[:1]
    beside = next((other for other in nearby if other.role is not roles.TEXT), None)
    if beside and beside.role is roles.LETTERED and beside.value == abs(value - 1):
        if row.body[0].islower() and not beside.style.startswith("a"):
            return
        body = row.body[2:].lstrip()
        rows[position] = row._replace(
            role=roles.LETTERED, body=body, value=value, style=beside.style
        )


def _is_stray_label(rows: list[Row], position: int) -> bool:
    """In "- 12 Large racks" or "- C", among plain bullets, what looks like a label is wording."""
    row = rows[position]
    sides = (range(position - 1, -1, -1), range(position + 1, len(rows)))
    siblings = [found for side in sides if (found := _sibling(rows, row, side))]
    is_in_series = any(
        other.role is row.role and abs((other.value or 0) - (row.value or 0)) == 1
        for other in siblings
    )
    near = rows[max(position - _MOST_WRAPPED_ROWS, 0) : position + _MOST_WRAPPED_ROWS + 1]
    if any(
        _is_boxed(row, one, below) and _BOXED_LETTER.fullmatch(one.text)
        for one, below in pairwise(near)
    ):
        return True  # the boxes are the labels, and a letter is all that an option says
    is_among_plain = any(other.role in (roles.BULLET, roles.BOX) for other in siblings)
    return row.style == "1 " or (is_among_plain and not is_in_series)


def _is_boxed(*rows: Row) -> bool:
    return all(row.bullet and row.text[2:3] == "[" for row in rows)


def _sibling(rows: list[Row], row: Row, side: range) -> Row | None:
    for position in side[:_MOST_ROWS_TO_SIBLING]:
        other = rows[position]
        if other.bullet and other.line.indent == row.line.indent:
            return other
        if other.role is not roles.CODE and (other.spaced or other.role is not roles.TEXT):
            break
    return None


def _names_an_option(rows: list[Row], position: int) -> bool:
    """By its text, or by its number straight under a numbered list."""
    above, body = rows[max(position - _MOST_ROWS_TO_QUOTE, 0) : position], rows[position].body
    is_under_numbers = [row.role for row in above[-2:]] == [roles.NUMBERED] * 2
    is_numbered = is_under_numbers and _NUMBERS.match(body) is not None
    return is_numbered or folded(body) in {folded(row.body) for row in above}


def _mark_letters(rows: list[Row], start: int) -> int:
    heads = _rising_initials(rows, start)
    if len(heads) == 1 or (rows[start].body[1:].isdigit() and rows[heads[1]].body[1:2].isalpha()):
        return start  # "A7" above a sentence heads the answer to question 7
    after = rows[heads[-1] + 1 : heads[-1] + 5]
    has_key = any(row.role is roles.ANSWER and is_only_labels(row.body) for row in after)
    # "Each" after option D is a word, unless the answer comes straight after it.
    while len(heads) > 2 and _WORD.match(rows[heads[-1]].body) and not _ends_options(rows, heads):
        heads.pop()
    clear = sum(not _WORD.match(rows[head].body) for head in heads)
    acronyms = sum(
        rows[head].body[:3].isupper() and rows[head].body[:3].isalpha() for head in heads
    )
    if has_key:
        is_run = len(heads) >= 4 or (len(heads) >= 2 and clear == len(heads) > acronyms)
    else:
        is_spaced = heads[-1] == start + 1 and all(
            rows[head].body[:2] in ("A ", "B ") for head in heads
        )
        is_run = is_spaced or (len(heads) >= 3 and clear > max(len(heads) / 2, acronyms))
    if not is_run or _is_unlabelled_list(rows, heads):
        return start
    for value, head in enumerate(heads):
        body = rows[head].body[1:].lstrip()
        rows[head] = rows[head]._replace(role=roles.LETTERED, body=body, value=value, style="A ")
    return heads[-1]


def _rising_initials(rows: list[Row], start: int) -> list[int]:
    heads, first = [start], rows[start].body[0]
    position = start + 1
    while position < len(rows) and position - heads[-1] <= _MOST_WRAPPED_ROWS + 1:
        row = rows[position]
        if row.role not in _CARRIERS:
            break
        if row.body[:1] == chr(ord(first) + len(heads)) and (first == "A" or row.body[1:2] == " "):
            heads.append(position)
        elif row.spaced or row.bullet or (len(heads) == 1 and row.body[:1] == first):
            break
        position += 1
    return heads


def _ends_options(rows: list[Row], heads: list[int]) -> bool:
    after = rows[heads[-1] + 1 : heads[-1] + 2]
    return bool(after) and after[0].role in (roles.ANSWER, roles.REVEAL)


def _is_unlabelled_list(rows: list[Row], heads: list[int]) -> bool:
    """Options that merely begin with A, B and C have a sibling before them."""
    first = rows[heads[0]]
    has_sibling = heads[0] > 0 and first.bullet and rows[heads[0] - 1].role is roles.BULLET
    return bool(has_sibling) or heads[0] == 0 or has_question_mark(first)


def _is_record(row: Row) -> bool:
    return row.role is roles.RECORD or (row.role is roles.ANSWER and not row.body)


def _mark_records(rows: list[Row], start: int) -> int:
    heads = [start]
    if UNPICKED in [row.style for row in rows[max(start - 2, 0) : start + 3 : 2]]:
        is_right = rows[start].role is roles.ANSWER
        rows[start] = rows[start]._replace(role=roles.FLAG, verdict=is_right)
        return start
    for position in range(start + 1, len(rows)):
        row = rows[position]
        if position - heads[-1] > _MOST_ROWS_IN_RECORD:
            break
        is_inline = row.role is roles.ANSWER and row.style in _RIGHT and bool(rows[heads[-1]].body)
        if is_inline or (_is_record(row) and (position > heads[-1] + 1 or rows[heads[-1]].body)):
            heads.append(position)
        elif row.role not in (roles.TEXT, roles.CODE, roles.PICTURE) or (
            position > heads[-1] + 1 and has_question_mark(row)
        ):
            break
    if len(heads) < 2 or not any(rows[head].role is roles.RECORD for head in heads):
        return heads[-1]
    if len(heads) == 2 and all(rows[head].body for head in heads):
        # One wrong answer beside the right one is someone's mistake, and makes no choice.
        wrong = next(head for head in heads if rows[head].role is roles.RECORD)
        if rows[wrong].verdict is False:
            rows[wrong] = rows[wrong]._replace(role=roles.NOISE)
            return heads[-1]
    for head in heads:
        row = rows[head]
        verdict = True if row.style in _RIGHT else row.verdict
        rows[head] = row._replace(role=roles.RECORD, style=SERIES, verdict=verdict)
    return heads[-1]
