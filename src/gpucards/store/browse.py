"""Finding and sorting cards: the terms of a query as SQL."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from gpucards.domain.cards import LEECH_LAPSES
from gpucards.domain.decks import SEPARATOR
from gpucards.domain.query import HARD_EASE_PERCENT, WILDCARD, Field, Sort, State, Term, decks_meant
from gpucards.store.database import IN_LIST, Store, listed
from gpucards.store.queues import ACTIVE
from gpucards.store.search import phrase, searchable

_LONGEST_NAME = 5000  # SQLite refuses far longer patterns
_STATES = {
    State.NEW: "due IS NULL AND held = 0",
    State.HELD: "held = 1",
    State.SUSPENDED: "suspended = 1",
    State.FLAGGED: "flagged = 1",
    State.LEECH: f"lapses >= {LEECH_LAPSES}",
    State.HARD: f"ease_percent <= {HARD_EASE_PERCENT}",
    State.MISSED: "passes < reviews",
    State.GENERATED: "(SELECT generated FROM notes WHERE id = cards.note_id)",
    State.DUPLICATE: """cards.note_id IN (SELECT note_id FROM search_keys WHERE likeness IN (
        SELECT likeness FROM search_keys GROUP BY likeness HAVING min(note_id) < max(note_id)))""",
}
# What is NULL is shown as blank, and comes last whichever way the rest runs.
_SORT_KEYS = {
    Sort.ADDED: "cards.note_id",
    Sort.QUESTION: "front",
    Sort.DECK: "(SELECT name FROM decks WHERE id = deck_id) COLLATE NOCASE",
    Sort.TAGS: "(SELECT nullif(tags, '') FROM notes WHERE id = cards.note_id) COLLATE NOCASE",
    Sort.DUE: "iif(held OR suspended, NULL, due)",
    Sort.INTERVAL: "iif(due, interval_days, NULL)",
    Sort.EASE: "iif(due, ease_percent, NULL)",
    Sort.REVIEWS: "reviews",
    Sort.LAPSES: "lapses",
    Sort.ACCURACY: "1.0 * passes / reviews",
}


class _Test(NamedTuple):
    sql: str
    values: Sequence[Any] = ()


def needs_index(terms: Sequence[Term], sort: Sort) -> bool:
    return sort is Sort.QUESTION or any(
        term.field is Field.TEXT or (term.field, term.value) == (Field.STATE, State.DUPLICATE)
        for term in terms
    )


def find(
    store: Store,
    terms: Sequence[Term],
    today: date,
    sort: Sort,
    descending: bool,
    limit: int | None,
) -> list[int]:
    wanted = [term for term in terms if term.field is Field.TEXT and not term.negated]
    tests = _text_tests(wanted)
    tests += [_test(store, term, today) for term in terms if term not in wanted]
    where = _all_of(tests)
    tables = "search CROSS JOIN cards ON cards.note_id = search.rowid" if wanted else "cards"
    direction = "DESC" if descending else "ASC"
    order = f"{_SORT_KEYS[sort]} {direction} NULLS LAST, cards.note_id, cards.ordinal"
    if sort is Sort.QUESTION:
        tables += " JOIN search_keys USING (note_id, ordinal)"
    elif sort is Sort.ADDED and wanted:  # as the index gives them, so a first page ends early
        order = f"search.rowid {direction}"
    query = f"SELECT cards.id FROM {tables} WHERE {where.sql} ORDER BY {order} LIMIT ?"
    # As one value: fetching row by row would wrest Python's lock from the window for each.
    (ids,) = store.columns(["id"], f"({query})", [*where.values, -1 if limit is None else limit])
    return list(ids)


def tag_counts(store: Store) -> Counter[str]:
    """How many notes have each tag."""
    counts: Counter[str] = Counter()
    for tags, notes in Counter(store.column("SELECT tags FROM notes WHERE tags != ''")).items():
        for tag in tags.split():
            counts[tag] += notes
    return counts


def _test(store: Store, term: Term, today: date) -> _Test:
    sql, values = _positive(store, term, today)
    return _Test(f"({sql}) IS NOT TRUE" if term.negated else sql, values)


def _positive(store: Store, term: Term, today: date) -> _Test:
    match term.field:
        case Field.TEXT:
            sql, values = _all_of(_text_tests([term]))
            return _Test(f"cards.note_id IN (SELECT rowid FROM search WHERE {sql})", values)
        case Field.DECK:
            ids = dict(store.rows("SELECT name, id FROM decks"))
            meant = (ids[name] for name in decks_meant(term.value, ids))
            # The plus keeps SQLite off the index, whose order would have it visit pages many times.
            return _Test(f"+deck_id {IN_LIST}", [listed(meant)])
        case Field.TAG:
            tag = _like(term.value)
            padded = r"' ' || tags || ' ' LIKE ? ESCAPE '\'"
            return _on_note(f"{padded} OR {padded}", f"% {tag} %", f"% {tag}{SEPARATOR}%")
        case Field.FILE:
            return _on_note(r"source_file LIKE ? ESCAPE '\'", _like(term.value))
        case Field.ID:
            numbers = term.value.rstrip(",").split(",")
            return _Test(f"cards.id {IN_LIST}", [listed(map(int, numbers))])
        case Field.STATE if term.value == State.DUE:
            return _Test(f"{ACTIVE} AND due <= ?", [today.toordinal()])
        case Field.STATE:
            return _Test(_STATES[State(term.value)])


def _text_tests(terms: Sequence[Term]) -> list[_Test]:
    """The index finds the words; punctuation, which it ignores, is then looked for as typed."""
    phrases, tests = [], []
    for term in terms:
        anywhere = term.value.startswith(WILDCARD) and not term.quoted
        text = searchable(term.value if term.quoted else term.value.strip(WILDCARD) or term.value)
        if not anywhere and any(map(str.isalnum, text)):
            phrases.append(phrase(text) + ("*" if text[-1].isalnum() and not term.quoted else ""))
        if anywhere or not text.replace(" ", "").isalnum():
            tests.append(_Test("instr(search.text, ?)", [text]))
    return [_Test("search MATCH ?", [" ".join(phrases)]), *tests] if phrases else tests


def _on_note(sql: str, *values: str) -> _Test:
    return _Test(f"(SELECT {sql} FROM notes WHERE id = cards.note_id)", values)


def _like(name: str) -> str:
    """A pattern for exactly that name, or for how it starts if it ends in the wildcard."""
    exact = re.sub(r"[\\%_]", r"\\\g<0>", name.removesuffix(WILDCARD)[:_LONGEST_NAME])
    return f"{exact}%" if name.endswith(WILDCARD) else exact


def _all_of(tests: Sequence[_Test]) -> _Test:
    sql = " AND ".join(f"({test.sql})" for test in tests) or "true"
    return _Test(sql, [value for test in tests for value in test.values])
