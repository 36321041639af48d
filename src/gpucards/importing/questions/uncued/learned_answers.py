"""Answer lines in words that no table lists, known by how they repeat under the options."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, words_of
from gpucards.importing.questions.keys.forms import speaks_of_keys, starts_with_key, unmarked
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import CROSSES
from gpucards.importing.questions.rows import Row, has_question_mark
from gpucards.importing.questions.uncued.listings import Listing

UNSURE = "unsure"  # the style of an answer line whose words may mean anything

_CUE = re.compile(
    r"[^:：=→>?]{0,30}(?:[:：=→]|[-=]?>)+|[^\w\s(\[]{1,3}|\w{4,15}(?= [A-H, ]+$)|R\.(?= )"
)
_CARRIERS = frozenset({roles.TEXT, roles.HEADING, roles.BULLET, roles.BOX})
_OTHERS = frozenset({roles.COMMENTS, roles.PICK, roles.VOTE, roles.RECORD, roles.FLAG})
_DISOWNING = (Cue.NOT_A_KEY, Cue.REFERENCE, Cue.TOPIC)
_FEWEST_REPEATS = 3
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
            if not _disowns(cue):
                by_cue[" ".join(words_of(cue))].append(find)
    for cue, finds in by_cue.items():
        style = "" if speaks_of_keys(cue) else UNSURE
        varies = len({unmarked(find.key)[:1] for find in finds}) > 1
        if varies and len(finds) >= max(_FEWEST_REPEATS, len(unanswered) / 3):
            for at, key in finds:
                rows[at] = Row(roles.ANSWER, rows[at].line, rows[at].text, False, key, None, style)


def _disowns(cue: str) -> bool:
    return any(sign in CROSSES + "~" for sign in cue) or any(
        mentions(cue, one) for one in _DISOWNING
    )


def _finds(rows: Sequence[Row], listing: Listing) -> Iterator[tuple[str, _Find]]:
    """Each cue with its key. A cue may be nothing, or stand on the line above."""
    tail = rows[listing.last + 1 : min(listing.end, listing.last + 1 + _MOST_ROWS_TO_KEY)]
    goes_through = sum(row.role is roles.LETTERED for row in tail) >= len(listing.heads) - 1
    for place, row in enumerate(tail):
        if row.role in _OTHERS or (len(row.text) > _LONGEST_CUE and has_question_mark(row)):
            return
        position, text = listing.last + 1 + place, row.body[:_LONGEST_KEY].replace("**", "")
        above = tail[place - 1].text if place else ""
        cue = _CUE.match(text) if row.role in _CARRIERS and row.verdict is not False else None
        key = text[cue.end() :].strip() if cue else ""
        if cue and (starts_with_key(key) or _quotes(listing, key)):
            yield cue[0], _Find(position, key)
        elif row.role is roles.EXPLANATION:
            if starts_with_key(text) and _quotes(listing, text):
                yield "explanation", _Find(position, text)
        elif len(above) <= _LONGEST_CUE and row.verdict is not False:
            if row.role is roles.LETTERED and not goes_through and _quotes(listing, row.text):
                yield above, _Find(position, row.text)
            elif row.role in _CARRIERS and _is_set_off(row, above) and _quotes(listing, text):
                yield above, _Find(position, text)


def _is_set_off(row: Row, above: str) -> bool:
    is_pointed_at = row.line.text.startswith(">") or row.verdict or row.emphasis
    return bool(is_pointed_at or above.endswith((":", ":**")))


def _quotes(listing: Listing, key: str) -> bool:
    """Under marked options, or with a word against it, such a line is only a remark."""
    if not key or mentions(key[:_LONGEST_VERDICT], Cue.WRONG):
        return False
    return listing.names(key) and not any(map(has_mark, listing.heads))
