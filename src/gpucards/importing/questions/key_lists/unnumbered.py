"""Key lists that only their heading explains, since no key has its number beside it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gpucards.formats.cells import literal_items
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import phrases
from gpucards.importing.questions.keys.answer_lines import wording_of
from gpucards.importing.questions.keys.forms import (
    is_disowned,
    may_be_key,
    starts_with_key,
    unmarked,
)
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import OPENING_ROLES, Row
from gpucards.importing.questions.uncued.learned_answers import UNSURE
from gpucards.importing.questions.uncued.listings import Listing

BY_LINE = "by line"  # the style of an entry that has the line of its options for a number
_BETWEEN_KEYS = re.compile(r"\s?[,;，、|/•·–-]\s?|\s+")
_LABELS_ALONE = re.compile(r"[A-H1-9](?:[,; ]{1,2}[A-H1-9]){0,7}|[A-H]{2,6}")
_LETTERS = re.compile("[A-H]{4,}")
_LISTED = frozenset({roles.TEXT, roles.LETTERED, roles.BULLET, roles.BOX, roles.ANSWER})
_HEADINGS = (roles.KEY_LIST, roles.ANSWER)
_PLURALS = phrases(Cue.KEY_LIST)
_FEWEST_KEYS = 3
_FITTING_SHARE = 0.75
_MOST_ROWS_IN_ENTRY = 8
_MOST_HEADER_ROWS = 3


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
        is_list = not (is_rising or row.body) and sum(may_be_key(key.body) for key in listed) > 1
        return {heading: [row._replace(style=UNSURE)]} if entries or is_list else {}
    changed: dict[int, list[Row]] = {at: [] for at in range(heading, start)}
    changed[heading] = [row._replace(role=roles.KEY_LIST, body="")]
    if len(places) == 1:
        return changed | {places[0]: changed.get(places[0], []) + entries}
    return changed | {at: [entry] for at, entry in zip(places, entries, strict=True)}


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
        at for at in listed if rows[at].role is roles.ANSWER or may_be_key(wording_of(rows[at]))
    ]
    if len(labelled) == count and labelled[0] == start:
        return labelled
    after = [rows[at] for at in listed[count : count + 1]]
    is_longer = any(row.role is not roles.TEXT or may_be_key(row.text) for row in after)
    return listed if is_longer else listed[:count]


def _parted(rows: Sequence[Row]) -> list[Row]:
    """Each with one key as its body."""
    keys = [row if row.role is roles.ANSWER else row._replace(body=wording_of(row)) for row in rows]
    text = keys[0].body.strip(" .|") if len(keys) == 1 else ""
    if items := literal_items(text):
        return [keys[0]._replace(body=item) for item in items]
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


def stacked_entries(rows: Sequence[Row]) -> dict[int, list[Row]]:
    """The rows to put at each position, where a table was copied with each cell on a line."""
    changed: dict[int, list[Row]] = {}
    for heading in (at for at, row in enumerate(rows) if row.role in _HEADINGS and not row.body):
        near = range(heading + 1, min(heading + 1 + _MOST_HEADER_ROWS, len(rows)))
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
