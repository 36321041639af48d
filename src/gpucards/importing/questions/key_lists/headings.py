"""What the caption of a list says: that it is a key, or someone's own answers."""

import re
from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, pattern, phrases
from gpucards.importing.questions.keys.forms import (
    is_disowned,
    speaks_of_keys,
    starts_with_key,
)
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import LIST_ROLES, OPENING_ROLES, Row
from gpucards.importing.questions.uncued.listings import Listing

_ASIDE = re.compile(r" [-–—] | with | and ")  # as in "Answers, with the common traps"
_NOBODYS = (Cue.EXAM, Cue.PAPER, Cue.PART, Cue.TOPIC, Cue.DETAIL, Cue.KEY_LIST, Cue.FILLER)
_NAME = rf"(?!(?i:teacher|instructor|author|examiner|today|{pattern(*_NOBODYS)}))[^\W\d]+"
_SOMEONES = re.compile(
    rf"\W*(?:{_NAME}['’]s (?i:answer(?:s| sheet))"
    rf"|(?i:answer(?:s| sheet) (?:of|by|from))(?: (?=[A-Z][a-z]){_NAME}){{1,2}}\W*$)"
)
# The header of a table that has lost its lines, with another column before the keys.
_KEY_LATER = re.compile(
    rf"(?:#|No\.?|{pattern(Cue.QUESTION)}) {pattern(Cue.TOPIC, Cue.DETAIL)} {pattern(Cue.ANSWER)}",
    re.IGNORECASE,
)
_OTHER_SUBJECTS = phrases(Cue.TOPIC, Cue.DETAIL, Cue.REPLY)
_REMARK = re.compile(rf"\(.*|^\W*(?i:{pattern(Cue.REVEAL)})(?: your| the)?")
_CAPTIONS = (roles.TEXT, roles.HEADING, roles.REVEAL)
_LONGEST_CAPTION = 70
_MOST_ROWS_TO_CAPTION = 3
_ENTRIES = LIST_ROLES | OPENING_ROLES | {roles.TEXT, roles.ANSWER}


def mark_list_headings(rows: list[Row], listings: Sequence[Listing]) -> None:
    """After the last question, any short line that speaks of answers and has keys under it."""
    for at in range(listings[-1].last + 1, len(rows)) if listings[2:] else ():
        row = rows[at]
        if row.role is roles.KEY_LIST:
            return
        if row.role in _CAPTIONS and _speaks_of_list(row):
            below = rows[at + 1 : at + 1 + _MOST_ROWS_TO_CAPTION]
            if any(listings[0].names(one.body or one.text, 1) for one in below):
                is_list = sum(one.role in _ENTRIES for one in below) > 2
                rows[at] = row._replace(role=roles.KEY_LIST, body="", style="") if is_list else row
                return


def _speaks_of_list(row: Row) -> bool:
    if len(row.text) > _LONGEST_CAPTION or row.text.endswith((".", "?")):
        return False
    name = _REMARK.sub("", row.text)
    is_named = mentions(name, Cue.KEY_LIST) or mentions(name, Cue.FOREIGN_KEY)
    return is_named and speaks_of_keys(name) and not is_disowned(row.text)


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
