"""Keys that no cue word announces, found by what repeats in the text."""

from itertools import pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions
from gpucards.importing.questions.key_lists.headings import drop_attempts, unnumbered_lists
from gpucards.importing.questions.key_lists.series import mark_key_series
from gpucards.importing.questions.keys.marks import result_of
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import Row
from gpucards.importing.questions.uncued.learned_answers import mark_learned_answers
from gpucards.importing.questions.uncued.listings import listings_in
from gpucards.importing.questions.uncued.stem_keys import keys_above, keys_in_stems
from gpucards.importing.questions.uncued.truths import judged_statements


def with_uncued_keys(rows: list[Row]) -> list[Row]:
    rows = _with_learned(_with(judged_statements(rows), rows))
    for at, (above, row) in enumerate(pairwise(rows), 1):
        # As text, a rejection that recurs would be left out with the page's furniture.
        if above.role is roles.ANSWER and row.role is roles.TEXT and result_of(row) is False:
            is_pick = not mentions(above.style, Cue.RIGHT) and above.body
            rows[at] = row._replace(role=roles.VERDICT, verdict=False) if is_pick else row
    return rows


def _with_learned(rows: list[Row]) -> list[Row]:
    listings = listings_in(rows)
    if all(listing.is_answered for listing in listings):
        return rows
    mark_key_series(rows, listings)
    drop_attempts(rows)
    changed = keys_above(rows, listings) or unnumbered_lists(rows, listings)
    if not changed:
        mark_learned_answers(rows, listings)
        changed = keys_in_stems(rows, listings)
    return _with(changed, rows)


def _with(changed: dict[int, list[Row]], rows: list[Row]) -> list[Row]:
    if not changed:
        return rows
    return [new for at, row in enumerate(rows) for new in changed.get(at, (row,))]
