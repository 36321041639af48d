"""Paragraphs in which options, or whole questions, run on across the ends of lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.lines.inline import LABEL, are_options, label_value, rising_labels
from gpucards.importing.questions.rows import OPENING_ROLES, Row

_SECOND_LABEL = re.compile(r"[.)](?<=[\s(][B-Db-d].)(?!\S)")  # the rarest sign first, for speed
_NUMBER = re.compile(r"(?<=\s)(?:Q(?:uestion )?)?(\d{1,4})[.):]\s")
_WITHIN = frozenset({roles.TEXT, roles.LETTERED})
_NO_OPTIONS = (roles.CODE, roles.EXPLANATION)
_FEWEST_OPTIONS = 3
_LONGEST_ICON = 4
_MOST_ROWS_TO_OPTIONS = 4


def with_run_on_parted(rows: Sequence[Row]) -> list[Row]:
    parted: list[Row] = []
    end, in_key_list = 0, False
    for at, row in enumerate(rows):
        in_key_list = row.role is roles.KEY_LIST or (in_key_list and row.role is not roles.LETTERED)
        if (
            at >= end
            and not in_key_list
            and row.role not in _NO_OPTIONS
            and _SECOND_LABEL.search(row.body)
        ):
            start = at
            while start > end and _goes_on(rows, start):
                start -= 1
            stop = next(
                (to for to in range(at + 1, len(rows)) if not _goes_on(rows, to)), len(rows)
            )
            ahead = rows[stop : stop + _MOST_ROWS_TO_OPTIONS]
            parted += [*rows[end:start], *_parted(rows[start:stop], ahead)]
            end = stop
    return [*parted, *rows[end:]]


def _goes_on(rows: Sequence[Row], at: int) -> bool:
    row, above = rows[at], rows[at - 1]
    is_answer = above.role is roles.ANSWER and _NUMBER.search(f"{above.text} ") is not None
    is_plain = (above.role in _WITHIN | OPENING_ROLES or is_answer) and not above.line.heading
    is_within = row.role in _WITHIN or (row.role is roles.ANSWER and _NUMBER.search(f"{row.text} "))
    return bool(is_within) and not row.spaced and is_plain


def _parted(rows: Sequence[Row], ahead: Sequence[Row]) -> Iterator[Row]:
    text = " ".join(row.text for row in rows)
    starts = [0, *accumulate(len(row.text) + 1 for row in rows[:-1])]
    questions = _question_starts(text, rows[0])
    cuts = {
        label.start()
        for start, end in pairwise([0, *questions, len(text)])
        for label in _options(text, start, end, 2 if questions else _FEWEST_OPTIONS)
    }
    following = next((row for row in ahead if row.role is not roles.TEXT), None)
    are_statements = following is not None and following.role in (roles.LETTERED, roles.BOX)
    own = {start for start, row in zip(starts, rows, strict=True) if row.role is roles.LETTERED}
    is_run_on = len(rows) > 1 and cuts > own and not _lead_alike(text, starts, cuts)
    if not questions and (not is_run_on or are_statements):
        yield from _in_columns(rows) or rows
        return
    yield from _cut(rows, text, starts, cuts.union(questions))


def _lead_alike(text: str, starts: list[int], cuts: set[int]) -> bool:
    """Each label has only an icon before it on its line."""
    leads = (text[starts[bisect_right(starts, cut) - 1] : cut] for cut in cuts)
    return all(len(lead) <= _LONGEST_ICON for lead in leads)


def _options(text: str, start: int, end: int, fewest: int) -> list[re.Match[str]]:
    labels = rising_labels(text, start, end)
    is_whole = len(labels) >= fewest and label_value(labels[0]) == 0
    return labels if is_whole and are_options(labels, end) else []


def _question_starts(text: str, first: Row) -> list[int]:
    """Each next number, once the question before it has had its options."""
    found, number, misses = [0], first.value if first.role in OPENING_ROLES else None, 0
    for match in _NUMBER.finditer(text) if number is not None else ():
        if int(match[1]) == (number or 0) + len(found) and misses <= _FEWEST_OPTIONS:
            is_next = bool(
                _options(text, found[-1], match.start(), 2 if found[1:] else _FEWEST_OPTIONS)
            )
            found += [match.start()] * is_next
            misses = 0 if is_next else misses + 1
    return found[1:]


def _cut(rows: Sequence[Row], text: str, starts: list[int], cuts: set[int]) -> Iterator[Row]:
    """A line without a label stays a row of its own, so that every line is accounted for."""
    labelled = {bisect_right(starts, cut) for cut in cuts}
    cuts |= {
        start
        for place, start in enumerate(starts, 1)
        if not start or (place not in labelled and text[start - 2] != ":")
    }
    for start, end in pairwise([*sorted(cuts), len(text)]):
        row = rows[bisect_right(starts, start) - 1]
        if piece := text[start:end].strip():
            yield classified(row.line, piece, row.spaced and not start)


def _in_columns(rows: Sequence[Row]) -> list[Row]:
    """Options set in two columns, to be read downwards: "a) c)" above "b) d)"."""
    first = next((at for at, row in enumerate(rows) if row.role is roles.LETTERED), len(rows))
    cells = []
    for row in rows[first:]:
        labels = list(LABEL.finditer(row.text))
        if row.role is not roles.LETTERED or not 0 < len(labels) < 3 or labels[0].start():
            return []
        for start, end in pairwise([*(label.start() for label in labels), len(row.text)]):
            cells.append(classified(row.line, row.text[start:end].strip(), False))
    cells.sort(key=lambda cell: cell.value or 0)
    is_whole = [cell.value for cell in cells] == list(range(len(cells)))
    return [*rows[:first], *cells] if is_whole and len(cells) > len(rows) - first > 1 else []
