"""The entries of a key file that is no ordinary numbered list."""

import re
from collections.abc import Iterable, Sequence

from gpucards.domain.documents import Line
from gpucards.domain.drafts import Draft
from gpucards.importing.questions import roles
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.key_lists.matching import Entry
from gpucards.importing.questions.keys.answer_lines import wording_of
from gpucards.importing.questions.keys.forms import folded, starts_with_key
from gpucards.importing.questions.rows import LIST_ROLES, Row

_PAIR = re.compile(r"[^\W\d]{0,8}(\d{1,5})\W{1,6}([A-H](?:,? ?[A-H](?!\w)|[A-H]){0,7}|[a-h])(?!\w)")
_OPENING_CHARACTERS = 20
_LETTERS = re.compile(r"[A-Ha-h](?:[,; ]{0,2}[A-Ha-h])*+")


def solved_entries(drafts: Iterable[Draft], questions: Iterable[Outline]) -> list[Entry]:
    """From a copy of the questions with their keys, whose options may be in another order."""
    asked = {(one.number, _openings(rows[0].body for rows in one.options)) for one in questions}
    entries = []
    for draft in drafts:
        note, number = draft.note, draft.number
        is_asked = (number, _openings(option.text for option in note.options)) in asked
        if number is not None and is_asked and note.correct and not note.held:
            key = "\n".join(option.text for option in note.right_options)
            entries.append(_entry(number, key, draft.lines[0]))
    return entries


def _openings(options: Iterable[str]) -> frozenset[str]:
    return frozenset(folded(text)[:_OPENING_CHARACTERS] for text in options)


def paired_entries(rows: Sequence[Row]) -> list[Entry]:
    """Nothing but numbers and letters, with any signs between them."""
    entries: list[Entry] = []
    for row in rows:
        if any(map(str.isalnum, _PAIR.sub("", row.text))) and (entries or _PAIR.search(row.text)):
            return []
        entries += (_entry(int(n), key, row.line.number) for n, key in _PAIR.findall(row.text))
    return entries


def unnumbered_entries(rows: Sequence[Row]) -> list[Entry]:
    """One key to a line, or one line of letters."""
    listed = [row for row in rows if row.role in LIST_ROLES | {roles.TEXT, roles.ANSWER}]
    keys = [(row, row.body if row.role is roles.ANSWER else wording_of(row)) for row in listed]
    if len(keys) == 1 and _LETTERS.fullmatch(keys[0][1]):
        keys = [(listed[0], letter) for letter in keys[0][1] if letter.isalpha()]
    if not all(starts_with_key(key) for _, key in keys):
        return []
    return [_entry(number, key, row.line.number) for number, (row, key) in enumerate(keys, 1)]


def _entry(number: int, key: str, line: int) -> Entry:
    return Entry(number, [Row(roles.ANSWER, Line(line, key), key, False, key)])
