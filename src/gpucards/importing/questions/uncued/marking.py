"""Keys that no cue word announces, found by what repeats in the text."""

from itertools import pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, phrases
from gpucards.importing.questions.cutting.runs import run_starts
from gpucards.importing.questions.key_lists.headings import drop_attempts, mark_list_headings
from gpucards.importing.questions.key_lists.names import mark_named_keys
from gpucards.importing.questions.key_lists.series import mark_key_series
from gpucards.importing.questions.key_lists.unnumbered import (
    counted_entries,
    stacked_entries,
    unnumbered_lists,
)
from gpucards.importing.questions.keys.forms import starts_with_key
from gpucards.importing.questions.keys.marks import disowns_key, is_uncued, result_of
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import SCORE
from gpucards.importing.questions.rows import Row, has_answer_line
from gpucards.importing.questions.uncued.learned_answers import (
    keys_after_options,
    mark_learned_answers,
)
from gpucards.importing.questions.uncued.listings import listings_in
from gpucards.importing.questions.uncued.ruled_cards import mark_ruled_cards
from gpucards.importing.questions.uncued.stem_keys import keys_above, keys_in_stems
from gpucards.importing.questions.uncued.truths import judged_statements

_PRAISE = tuple(phrases(Cue.RIGHT) - phrases(Cue.ANSWER))


def with_uncued_keys(rows: list[Row]) -> list[Row]:
    mark_ruled_cards(rows)
    rows = _with_learned(_with(judged_statements(rows), rows))
    is_scored = any(row.style == SCORE for row in rows)
    is_judged = any(row.role is roles.VERDICT for row in rows)
    for at, (above, row) in enumerate(pairwise(rows), 1):
        if above.role is not roles.ANSWER or row.role not in (roles.TEXT, roles.HEADER):
            continue
        # "Correct" may be set as a heading, and "Correct answer" may close a question.
        praise = (
            phrases(Cue.RIGHT) if is_judged and row.role is roles.HEADER else _PRAISE * is_scored
        )
        if above.text.lower() in praise and not starts_with_key(row.text):
            rows[at - 1] = above._replace(role=roles.VERDICT, verdict=True)
        # As text, a rejection that recurs would be left out with the page's furniture.
        elif row.role is roles.TEXT and _rejects(row, above):
            rows[at] = row._replace(role=roles.VERDICT, verdict=False)
    return rows


def _rejects(row: Row, answer: Row) -> bool:
    if is_uncued(answer) and disowns_key(row):
        return True
    return bool(answer.body) and result_of(row) is False and not mentions(answer.style, Cue.RIGHT)


def _with_learned(rows: list[Row]) -> list[Row]:
    rows = _with(stacked_entries(rows), rows)
    spans = list(pairwise([*run_starts(rows), len(rows)]))
    if spans[1:] and all(has_answer_line(rows[start:end]) for start, end in spans):
        return rows  # as most texts are, which spares them the rest
    listings = listings_in(rows)
    if len(listings) < 2:  # the keys themselves may pass for one
        rows = _with(counted_entries(rows), rows)
        listings = listings_in(rows)
    if listings and all(listing.is_answered for listing in listings):
        return rows
    mark_list_headings(rows, listings)
    mark_key_series(rows, listings)
    unticked = [one for one in listings if not any(head.verdict for head in one.heads)]
    mark_named_keys(rows, listings if unticked else [])
    drop_attempts(rows)
    changed = keys_above(rows, listings) or unnumbered_lists(rows, listings)
    if not changed:
        mark_learned_answers(rows, listings)
        changed = keys_in_stems(rows, listings if unticked else [])
        changed = changed or keys_after_options(rows, unticked)
    return _with(changed, rows)


def _with(changed: dict[int, list[Row]], rows: list[Row]) -> list[Row]:
    if not changed:
        return rows
    return [new for at, row in enumerate(rows) for new in changed.get(at, (row,))]
