"""Answer lines in words that no table lists, known by how they repeat under the options."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, words_of
from gpucards.importing.questions.keys.forms import (
    folded,
    is_only_labels,
    speaks_of_keys,
    starts_with_key,
    unmarked,
)
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import CROSSES
from gpucards.importing.questions.rows import OPENING_ROLES, Row, has_question_mark
from gpucards.importing.questions.uncued.listings import Listing

UNSURE = "unsure"  # the style of an answer line whose words may mean anything

_CUE = re.compile(
    r"[^:：=→>?]{0,30}(?:[:：=→]|[-=]?>)+|[^\w\s(\[]{1,3}|\w{4,15}(?= [A-H, ]+$)|R\.(?= )"
)
_LOOSE_CUE = re.compile(r".{2,30}?[\s_~|{](?=[A-H](?:,? ?[A-H]){0,4}[\s.|}]*$)")
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_CARRIERS = frozenset({roles.TEXT, roles.HEADING, roles.BULLET, roles.BOX})
_OTHERS = frozenset({roles.COMMENTS, roles.PICK, roles.VOTE, roles.RECORD, roles.FLAG})
_DISOWNING = (Cue.NOT_A_KEY, Cue.REFERENCE, Cue.TOPIC)
_FEWEST_REPEATS = 3
_FEWEST_LINES = 3
_MOST_ROWS_TO_KEY = 6
_LONGEST_CUE = 30
_LONGEST_VERDICT = 120
_LONGEST_KEY = 400


class _Find(NamedTuple):
    position: int
    key: str


def mark_learned_answers(rows: list[Row], listings: Sequence[Listing]) -> None:
    """The same words and then a key, under many runs of options that have no answer line."""
    by_cue: dict[str, list[_Find]] = defaultdict(list)
    unanswered = [listing for listing in listings if not listing.is_answered]
    for listing in unanswered:
        for cue, find in _finds(rows, listing):
            if not _disowns(cue := _HUMP.sub(" ", cue)):
                by_cue[" ".join(words_of(cue))].append(find)
    bare = [row.body for row in rows if row.role is roles.ANSWER and len(row.text) == 1]
    for cue, finds in by_cue.items():
        keys = [find.key for find in finds] + ([] if cue else bare)
        style = "" if speaks_of_keys(cue) else UNSURE
        varies = len({unmarked(key)[:1] for key in keys}) > 1
        if varies and len(keys) >= max(_FEWEST_REPEATS, len(unanswered) / 3):
            for at, key in finds:
                rows[at] = Row(roles.ANSWER, rows[at].line, rows[at].text, False, key, None, style)


def _disowns(cue: str) -> bool:
    return any(sign in CROSSES + "~" for sign in cue) or any(
        mentions(cue, one) for one in _DISOWNING
    )


def _finds(rows: Sequence[Row], listing: Listing) -> Iterator[tuple[str, _Find]]:
    """Each cue with its key. A cue may be nothing, or stand on the line above."""
    tail = rows[listing.last + 1 : min(listing.end, listing.last + 1 + _MOST_ROWS_TO_KEY)]
    options = {folded(head.body) for head in listing.heads}
    repeats = [row.role is roles.LETTERED or _bare(row.body) in options for row in tail]
    # A text that goes through the options one by one singles out none.
    is_lone = sum(row.role is roles.LETTERED for row in tail) < len(listing.heads) - 1
    is_lone &= sum(is_repeat for is_repeat, _ in groupby(repeats)) < 2
    for place, row in enumerate(tail):
        if row.role in _OTHERS or (len(row.text) > _LONGEST_CUE and has_question_mark(row)):
            return
        position, text = listing.last + 1 + place, row.body[:_LONGEST_KEY].replace("**", "")
        above = tail[place - 1].text if place else ""
        is_plain = row.role in _CARRIERS and row.verdict is not False
        cue = _cue_of(text) if is_plain else ""
        key = text[len(cue) :].strip().rstrip("|} ")
        if cue and (starts_with_key(key) or _quotes(listing, key)):
            yield cue, _Find(position, key)
        elif row.role is roles.EXPLANATION:
            if starts_with_key(text) and _quotes(listing, text):
                yield "explanation", _Find(position, text)
        elif is_lone and len(above) <= _LONGEST_CUE and row.verdict is not False:
            is_repeat = not place and _bare(text) in options
            is_key = (
                is_repeat or (is_only_labels(text) and text.isupper()) or _is_set_off(row, above)
            )
            if row.role is roles.LETTERED and _quotes(listing, row.text):
                yield above, _Find(position, row.text)
            elif is_plain and is_key and _quotes(listing, _bare(text) if is_repeat else text):
                yield above, _Find(position, _bare(text) if is_repeat else text)


def _cue_of(text: str) -> str:
    """Words for an answer need no colon, if only letters follow."""
    loose = _LOOSE_CUE.match(text)
    cue = loose if loose and words_of(loose[0]) and speaks_of_keys(loose[0]) else _CUE.match(text)
    return cue[0] if cue else ""


def _bare(text: str) -> str:
    text = folded(text[:_LONGEST_KEY])
    return text[1:-1] if text[:1] + text[-1:] in ("[]", "__", "**") else text


def _is_set_off(row: Row, above: str) -> bool:
    is_pointed_at = row.line.text.startswith(">") or row.verdict or row.emphasis
    return bool(
        is_pointed_at or above.endswith((":", ":**")) or row.text[:1] == row.text[-1:] == "`"
    )


def _quotes(listing: Listing, key: str) -> bool:
    """Under marked options, or with a word against it, such a line is only a remark."""
    if not key or mentions(key[:_LONGEST_VERDICT], Cue.WRONG):
        return False
    return listing.names(key) and not any(map(has_mark, listing.heads))


def mark_lone_letters(rows: list[Row]) -> None:
    """A letter alone under lines that have no labels, in question after question."""
    lone = [
        at
        for at, row in enumerate(rows)
        if row.role is roles.LETTERED
        and not row.body
        and at > _FEWEST_LINES
        and all(other.role is roles.TEXT for other in rows[at - _FEWEST_LINES : at])
    ]
    if len(lone) < _FEWEST_REPEATS:
        return
    lettered = [at for at, row in enumerate(rows) if row.role is roles.LETTERED]
    steps = [(a, b) for a, b in pairwise(lettered) if (rows[b].value or 0) - 1 == rows[a].value]
    labels = {at for step in steps for at in step if not _has_question(rows[step[0] : step[1]])}
    keys = [at for at in lone if at not in labels]
    if len(keys) * 2 > len(lone) and len({rows[at].value for at in keys}) > 1:
        for at in keys:
            rows[at] = Row(roles.ANSWER, rows[at].line, rows[at].text, False, rows[at].text)


def _has_question(rows: Sequence[Row]) -> bool:
    return any(row.role in OPENING_ROLES or has_question_mark(row) for row in rows)
