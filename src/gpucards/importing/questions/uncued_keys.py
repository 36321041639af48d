"""Keys that no cue word announces, found by what repeats in the text."""

from gpucards.importing.questions.key_headings import drop_attempts, unnumbered_lists
from gpucards.importing.questions.key_series import mark_key_series
from gpucards.importing.questions.learned_answers import mark_learned_answers
from gpucards.importing.questions.listings import listings_in
from gpucards.importing.questions.rows import Row
from gpucards.importing.questions.stem_keys import keys_above, keys_in_stems
from gpucards.importing.questions.truths import judged_statements


def with_uncued_keys(rows: list[Row]) -> list[Row]:
    rows = _with(judged_statements(rows), rows)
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
