"""A first, rough look at where the options stand, for finding keys that have no cue."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from gpucards.importing.questions import roles
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS
from gpucards.importing.questions.keys.forms import Convention, starts_with_key
from gpucards.importing.questions.keys.reading import read_key
from gpucards.importing.questions.lines.leads import numbered_lead
from gpucards.importing.questions.rows import OPENING_ROLES, Row, has_answer_line, has_question_mark

_LISTED = (roles.BOX, roles.BULLET)
_ENDING_A_TAIL = (*OPENING_ROLES, roles.KEY_LIST, roles.KEY_ENTRY)
_LONGEST_OPTION = 400
_MOST_ROWS_IN_OPTION = 12
_MOST_ROWS_TO_QUESTION = 8


class Listing(Struct):
    """The options of one question. Its numbers are positions among the rows."""

    heads: list[Row]
    first: int
    last: int
    opener: int | None  # the row with the question's number
    number: int | None = None
    end: int = 0  # of what follows the options
    is_answered: bool = False

    def names(self, key: str, first_number: int | None = None) -> bool:
        """Whether the text can be read as a key to these options."""
        if len(self.heads) > MOST_OPTIONS:
            return False
        first = self.heads[0]
        convention = Convention(first.value if first.role is roles.NUMBERED else first_number)
        options = [head.body[:_LONGEST_OPTION] for head in self.heads]
        return bool(read_key(key, options, convention).indexes)


def listings_in(rows: Sequence[Row]) -> list[Listing]:
    listings = [one for one in _runs(rows) if len(one.heads) > 1]
    floor = number = 0
    for listing in listings:
        listing.opener = _opener(rows, floor, listing.first, number + 1)
        if listing.opener is not None:
            opener = rows[listing.opener]
            listing.number = opener.value if opener.role in OPENING_ROLES else number + 1
        number = listing.number or 0
        floor = listing.last + 1
    limits = [*(one.first for one in listings), len(rows)][1:]
    for listing, limit in zip(listings, limits, strict=True):
        tail = range(listing.last + 1, limit)
        listing.end = next((at for at in tail if rows[at].role in _ENDING_A_TAIL), limit)
        own = rows[listing.opener or listing.first : listing.end]
        listing.is_answered = has_answer_line(own)
    return listings


def _runs(rows: Sequence[Row]) -> Iterator[Listing]:
    run = Listing([], 0, -1, None)
    for position, row in enumerate(rows):
        if row.role is roles.LETTERED or row.role is roles.NUMBERED or row.role in _LISTED:
            if run.heads and _continues(run, row, position):
                run.heads.append(row)
                run.last = position
            elif _opens(rows, position, run.last + 1):
                yield run
                run = Listing([row], position, position, None)
    yield run


def _continues(run: Listing, row: Row, position: int) -> bool:
    last, gap = run.heads[-1], position - run.last
    if row.role in _LISTED:
        return last.role in _LISTED and gap == 1
    if row.role is not last.role or row.value != (last.value or 0) + 1:
        return False
    if row.role is roles.LETTERED:
        return gap <= _MOST_ROWS_IN_OPTION
    return gap == 1 and row.style == last.style and not has_question_mark(row)


def _opens(rows: Sequence[Row], position: int, floor: int) -> bool:
    row = rows[position]
    if row.role is roles.LETTERED:
        below = rows[position + 1 : position + 2]
        return row.value == 0 and bool(row.body or any(one.role is not row.role for one in below))
    above = rows[max(position - _MOST_ROWS_TO_QUESTION, floor) : position]
    if row.role is roles.NUMBERED:
        return row.value == 1 and any(map(has_question_mark, above[-2:]))
    return any(has_question_mark(other) or other.role in OPENING_ROLES for other in above)


def _opener(rows: Sequence[Row], floor: int, end: int, expected: int) -> int | None:
    numbered = [at for at in range(floor, end) if rows[at].role in OPENING_ROLES]
    if len(numbered) > 1:
        numbered = [at for at in numbered if not starts_with_key(rows[at].body)] or numbered
        numbered.sort(key=lambda at: (rows[at].value == expected, rows[at].role is roles.HEADER))
    if numbered:
        return numbered[-1]
    # A header in words of its own is only learned later.
    near = range(max(floor, end - _MOST_ROWS_TO_QUESTION), end)
    leads = ((at, numbered_lead(rows[at].body)) for at in reversed(near))
    return next((at for at, lead in leads if lead and lead.number == expected), None)
