"""Lists that only their heading explains: keys without numbers, and someone's own answers."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, pattern, phrases
from gpucards.importing.questions.keys.answer_lines import wording_of
from gpucards.importing.questions.keys.forms import (
    is_disowned,
    is_only_labels,
    speaks_of_keys,
    starts_with_key,
    unmarked,
)
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import LIST_ROLES, OPENING_ROLES, Row
from gpucards.importing.questions.uncued.learned_answers import UNSURE
from gpucards.importing.questions.uncued.listings import Listing

BY_LINE = "by line"  # the style of an entry that has the line of its options for a number

_ASIDE = re.compile(r" [-–—] | with | and ")  # as in "Answers, with the common traps"
_SOMEONES = re.compile(r"\W*(?!teacher|instructor|author|examiner|today)\w+['’]s answers", re.I)
# The header of a table that has lost its lines, with another column before the keys.
_KEY_LATER = re.compile(
    rf"(?:#|No\.?|{pattern(Cue.QUESTION)}) {pattern(Cue.TOPIC, Cue.DETAIL)} {pattern(Cue.ANSWER)}",
    re.IGNORECASE,
)
_OTHER_SUBJECTS = phrases(Cue.TOPIC, Cue.DETAIL)
_BETWEEN_KEYS = re.compile(r"\s?[,;，、|/•·–-]\s?|\s+")
_LABELS_ALONE = re.compile(r"[A-H1-9](?:[,; ]{1,2}[A-H1-9]){0,7}|[A-H]{2,6}")
_LETTERS = re.compile("[A-H]{4,}")
_REMARK = re.compile(rf"\(.*|^\W*(?i:{pattern(Cue.REVEAL)})(?: your| the)?")
_LISTED = frozenset({roles.TEXT, roles.LETTERED, roles.BULLET, roles.BOX, roles.ANSWER})
_HEADINGS = (roles.KEY_LIST, roles.ANSWER)
_CAPTIONS = (roles.TEXT, roles.HEADING, roles.REVEAL)
_PLURALS = phrases(Cue.KEY_LIST)
_FEWEST_KEYS = 3
_FITTING_SHARE = 0.75
_LONGEST_CAPTION = 70
_MOST_ROWS_TO_CAPTION = 3
_MOST_ROWS_IN_ENTRY = 8


def mark_list_headings(rows: list[Row], listings: Sequence[Listing]) -> None:
    """After the last question, any short line that speaks of answers and has keys under it."""
    for at in range(listings[-1].last + 1, len(rows)) if listings[_FEWEST_KEYS - 1 :] else ():
        row = rows[at]
        if row.role is roles.KEY_LIST:
            return
        if row.role in _CAPTIONS and _speaks_of_list(row):
            below = rows[at + 1 : at + 1 + _MOST_ROWS_TO_CAPTION]
            if any(listings[0].names(one.body or one.text, 1) for one in below):
                is_list = sum(one.role in _LISTED | OPENING_ROLES for one in below) > 2
                rows[at] = row._replace(role=roles.KEY_LIST, body="", style="") if is_list else row
                return


def _speaks_of_list(row: Row) -> bool:
    if len(row.text) > _LONGEST_CAPTION or row.text.endswith((".", "?")):
        return False
    name = _REMARK.sub("", row.text)
    is_named = mentions(name, Cue.KEY_LIST) or mentions(name, Cue.FOREIGN_KEY)
    return is_named and speaks_of_keys(name) and not is_disowned(row.text)


def stacked_entries(rows: Sequence[Row]) -> dict[int, list[Row]]:
    """The rows to put at each position, where a table was copied with each cell on a line."""
    changed: dict[int, list[Row]] = {}
    for heading in (at for at, row in enumerate(rows) if row.role in _HEADINGS and not row.body):
        near = range(heading + 1, min(heading + 1 + _MOST_ROWS_TO_CAPTION, len(rows)))
        at = next((at for at in near if rows[at].text == "1"), len(rows))
        for number, place in enumerate(range(at, len(rows) - 1, 2), 1):
            key = rows[place + 1]
            if rows[place].text != str(number) or not starts_with_key(key.text):
                break
            entry = Row(roles.KEY_ENTRY, key.line, key.text, False, key.text, number)
            changed |= {place: [], place + 1: [entry]}
        if at in changed and rows[heading].role is roles.ANSWER:
            changed[heading] = [rows[heading]._replace(role=roles.KEY_LIST)]
    return changed


def drop_attempts(rows: list[Row]) -> None:
    """A list under a caption such as "My answers" or "Reply like this:" is no key."""
    is_attempt, last = False, None
    for position, row in enumerate(rows):
        if row.role is roles.KEY_ENTRY or (row.role in OPENING_ROLES and starts_with_key(row.body)):
            if last is None or (row.value or 0) <= last:
                is_attempt = _disowns(rows[max(position - _MOST_ROWS_TO_CAPTION, 0) : position])
            last = row.value
            if is_attempt:
                rows[position] = row._replace(role=roles.NOISE, style="")
        elif row.role is roles.KEY_LIST or row.role in OPENING_ROLES:
            last = None


def _disowns(above: Sequence[Row]) -> bool:
    is_comment = any(row.role is roles.COMMENTS for row in above[-2:])
    if is_comment and above[-1].role is not roles.KEY_LIST:
        return True
    captions = [row for row in above if not row.text.startswith("|")]
    if not captions or captions[-1].role in LIST_ROLES or len(captions[-1].text) > _LONGEST_CAPTION:
        return False
    text = _ASIDE.split(captions[-1].text)[0]
    is_other = captions[-1].role is roles.PICK or text.lower().strip("*:") in _OTHER_SUBJECTS
    return is_other or is_disowned(text) or bool(_SOMEONES.match(text) or _KEY_LATER.match(text))


def unnumbered_lists(rows: Sequence[Row], listings: Sequence[Listing]) -> dict[int, list[Row]]:
    """The rows to put at each position. A list needs a key for each question since the last one."""
    changed: dict[int, list[Row]] = {}
    by_start = {listing.first: listing for listing in listings}
    questions: list[Listing] = []
    resume = 0
    for position, row in enumerate(rows):
        if position in by_start and position >= resume:
            questions.append(by_start[position])
        elif row.role is roles.KEY_LIST or (row.role is roles.ANSWER and row.style in _PLURALS):
            new = _list_at(rows, position, questions)
            changed |= new
            resume = max(new, default=0) + 1
            questions = []
    return changed


def _list_at(
    rows: Sequence[Row], heading: int, questions: Sequence[Listing]
) -> dict[int, list[Row]]:
    row = rows[heading]
    if len(questions) < _FEWEST_KEYS or any(one.is_answered for one in questions[:-1]):
        return {}
    start = _after_lead_in(rows, heading + 1, questions[0])
    places = [heading] if row.body else _keys_below(rows, start, len(questions))
    listed = _parted([rows[at] for at in places])
    entries = _entries(listed, questions)
    openings = [unmarked(key.body)[:1] for key in listed]
    is_rising = openings == sorted(set(openings))  # "A, C, D" may be the last question's key
    if is_rising or not entries:
        is_list = not (is_rising or row.body) and sum(_is_key(key.body) for key in listed) > 1
        return {heading: [row._replace(style=UNSURE)]} if entries or is_list else {}
    changed: dict[int, list[Row]] = {at: [] for at in range(heading, start)}
    changed[heading] = [row._replace(role=roles.KEY_LIST, body="")]
    for at, entry in zip(places * len(entries), entries, strict=False):
        changed.setdefault(at, []).append(entry)
    return changed


def counted_entries(rows: Sequence[Row]) -> dict[int, list[Row]]:
    """Likewise where the options have no labels: a key for each number up to the last question."""
    count = 0
    for at, row in enumerate(rows):
        count = row.value or 0 if row.role in OPENING_ROLES else count
        if row.role is roles.KEY_LIST and count >= _FEWEST_KEYS:
            below = rows[at + 1 : at + 2 + count]
            keys = list(takewhile(_LABELS_ALONE.fullmatch, map(wording_of, below)))
            return {
                at + n: [one._replace(role=roles.KEY_ENTRY, body=key, value=n, style="")]
                for n, (one, key) in enumerate(zip(below, keys, strict=False), 1)
                if len(keys) == count
            }
    return {}


def _after_lead_in(rows: Sequence[Row], start: int, first: Listing) -> int:
    """A rule or a sentence may stand between the heading and the keys."""
    for row in rows[start : start + 1]:
        is_sentence = row.role is roles.TEXT and row.text.count(" ") > 2 and row.text[-1] in ".:"
        is_other = is_disowned(row.text) or first.names(row.text)
        return start + (row.role is roles.RULE or (is_sentence and not is_other))
    return start


def _keys_below(rows: Sequence[Row], start: int, count: int) -> list[int]:
    """Text may follow the list, or each of its letters, but no further key."""
    below = range(start, min(start + count * _MOST_ROWS_IN_ENTRY, len(rows)))
    listed = list(takewhile(lambda at: rows[at].role in _LISTED, below))
    if listed and rows[start].role is roles.TEXT and len(_parted([rows[start]])) == count:
        return [start]
    labelled = [
        at for at in listed if rows[at].role is roles.ANSWER or _is_key(wording_of(rows[at]))
    ]
    if len(labelled) == count and labelled[0] == start:
        return labelled
    after = [rows[at] for at in listed[count : count + 1]]
    is_longer = any(row.role is not roles.TEXT or _is_key(row.text) for row in after)
    return listed if is_longer else listed[:count]


def _is_key(text: str) -> bool:
    return starts_with_key(text) or is_only_labels(text)


def _parted(rows: Sequence[Row]) -> list[Row]:
    """Each with one key as its body."""
    keys = [row if row.role is roles.ANSWER else row._replace(body=wording_of(row)) for row in rows]
    text = keys[0].body.strip(" .|") if len(keys) == 1 else ""
    words = list(text) if _LETTERS.fullmatch(text) else _BETWEEN_KEYS.split(text)
    is_letters = text and all(map(starts_with_key, words))
    return [keys[0]._replace(body=word) for word in words] if is_letters else keys


def _entries(keys: Sequence[Row], questions: Sequence[Listing]) -> list[Row]:
    if len(keys) != len(questions):
        return []
    pairs = list(zip(keys, questions, strict=True))
    if sum(question.names(key.body, 1) for key, question in pairs) < len(pairs) * _FITTING_SHARE:
        return []
    return [
        key._replace(role=roles.KEY_ENTRY, value=question.heads[0].line.number, style=BY_LINE)
        for key, question in pairs
    ]
