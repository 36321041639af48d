"""Key lists that call each question by a name, such as "NET-07", or by its wording."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.key_lists.series import key_in
from gpucards.importing.questions.key_lists.unnumbered import BY_LINE
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.rows import WORDING_ROLES, Row, has_answer_line
from gpucards.importing.questions.uncued.listings import Listing

_NAME = re.compile(
    r"[^\w?]{0,8}(?:[A-Z][a-zã]{3,9} (?=\S{0,6}\d))?(?:Q?\d{1,4}[.):] )?"
    r"(?!Q\d{1,4}(?![-.]?\d))"
    r"(?P<name>(?:[A-Z][A-Z\d]{0,5}[-._]?|\d{1,3}[-.]){1,4}\d{1,4}(?![\w%]|[-.]\d)|[^?？]{10,400}[?？])"
    r"[\s\]).:·|=>→–—-]{0,9}"
)
_SIDE = re.compile(r"^[QA](?=\d+[-.]\d)")  # "A2.1" answers "Q2.1"
_CARRIERS = WORDING_ROLES - {roles.CODE, roles.LETTERED} | {roles.HEADER}
_MOST_ROWS_IN_STEM = 12
_FEWEST_ENTRIES = 3
_LONGEST_ENTRY = 2000


def mark_named_keys(rows: list[Row], listings: Sequence[Listing]) -> None:
    """A line that opens as just one earlier stem does, and goes on with a key to its options."""
    asked: dict[str, Listing | None] = {}
    entries: dict[int, Row] = {}
    floor = 0
    heading = next((at for at, row in enumerate(rows) if row.role is roles.KEY_LIST), len(rows))
    for listing, following in pairwise([*listings, Listing([], len(rows), len(rows), None)]):
        stem = range(max(floor, listing.first - _MOST_ROWS_IN_STEM), listing.first)
        for name in {name for at, name, _ in _named(rows, stem) if at not in entries}:
            asked[name] = None if name in asked else listing
        floor = listing.last + 1
        for at, name, rest in _named(rows, range(floor, following.first)):
            question = asked.get(name)
            if question is None or (question is not listing and _has_key(question)):
                continue
            below = rows[at + 1 : min(at + 2, following.first)]
            has_options = bool(following.heads) and at + 2 >= following.first
            is_cued = not has_options and has_answer_line(below)
            if " " in name and at < heading and not is_cued:
                continue  # the question is only asked again
            if (key := key_in(rest, below, "", question, at > heading)) is not None:
                row, line = rows[at], question.heads[0].line.number
                entries[at] = Row(roles.KEY_ENTRY, row.line, row.text, True, key, line, BY_LINE)
    if len(entries) >= _FEWEST_ENTRIES:
        for at, entry in entries.items():
            rows[at] = entry


def _has_key(question: Listing) -> bool:
    return question.is_answered or 0 < sum(map(has_mark, question.heads)) < len(question.heads)


def _named(rows: Sequence[Row], places: range) -> Iterator[tuple[int, str, str]]:
    """Each position with its name and the rest of its line."""
    for at in places:
        if rows[at].role in _CARRIERS and not rows[at - 1].asks_below:
            text = rows[at].text[:_LONGEST_ENTRY].replace("**", "")
            if found := _NAME.match(text):
                rest = re.sub(r" \| |\t", " — ", text[found.end() :].rstrip("| "))
                yield at, _SIDE.sub("", found["name"]), rest
