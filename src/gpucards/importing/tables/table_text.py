"""Tells whether a text is a table, and finds the tables inside a document."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from gpucards.domain.documents import Document
from gpucards.domain.drafts import Draft
from gpucards.formats.drawn_tables import drawn_tables
from gpucards.formats.fields import Field, asks, heads_cards, name_of
from gpucards.formats.markdown.document import CELL_BREAK
from gpucards.formats.tables import SAMPLE_ROWS, SEPARATORS, Row, Sheet, regularity, sample
from gpucards.importing.tables.columns import end_in_keys, header_of

_REGULAR = 0.8
_KEYED_REGULAR = 0.6
_RAGGED = 0.4
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?', re.IGNORECASE)
# Word and PDF text put a tab after each list label.
_LABEL = re.compile(r"\(?(?:[A-La-l]|Q?\d{1,4})[.):]|[-*•o]|(?i:q|answer|question|explanation):?")
_PAIR = re.compile(r"(?:[-*•] )?(\S.{0,79}?)(?: [-–—=] | :: |: )(\S.*)")
_TABLE_RULE = re.compile(r"[|:\- ]+|[|+]?[-=]++\+[-=+|]*+")
_AFTER_QUESTION = re.compile(r"[?？] ?([|#~^@$%:;](?:[|#~^@$%:;/*=-]{0,3}[|#~^@$%:;])?)")
_SAMPLED_CHARACTERS = 5000
_NUMBERS = re.compile(r"(?:[\W_]*+[^\W\d]{0,8} ?\d++[a-z]?){1,20}[\W_]*+")
_LONGEST_TERM_WORDS = 6
_FEWEST_PAIRS = 3


def likeliest_separator(lines: list[str]) -> str | None:
    """For a text that is said to be a table. None if it has just one column."""
    if stated := _STATED_SEPARATOR.fullmatch(lines[0].strip()):
        return stated[1] if stated[1] in SEPARATORS else ","

    def fit(separator: str) -> tuple[int, float]:
        rows = sample(lines, separator)
        header = header_of(rows)
        # Text seldom holds a tab, so even a ragged table of them is likelier than commas.
        tabbed = separator == "\t" and sum(len(row.cells) > 1 for row in rows) > len(rows) / 2
        return len(header.names) if header else 0, 1 if tabbed else regularity(rows)

    separator = max(SEPARATORS, key=fit)
    return separator if fit(separator) >= (0, _RAGGED) else None


def plain_separator(lines: list[str]) -> str | None:
    """The separator of a text that is plainly a table: it has a header, or it is tab text."""
    if (separator := likeliest_separator(lines)) is None:
        return None
    rows = sample(lines, separator)
    if header := header_of(rows):
        body = rows[header.first_row :]
        is_drawn = any(_TABLE_RULE.fullmatch("".join(row.cells)) for row in body[:1])
        return separator if not is_drawn and _share_of_cards(body) >= _REGULAR else None
    if len(rows) > 2 and not _share_of_cards(rows[:1]):
        rows = rows[1:]  # a title
    return separator if separator == "\t" and _share_of_cards(rows) >= _REGULAR else None


def _share_of_cards(rows: list[Row]) -> float:
    filled = [[cell for cell in row.cells if cell] for row in rows]
    cards = sum(len(cells) > 1 + bool(_LABEL.fullmatch(cells[0])) for cells in filled)
    return cards / max(len(rows), 1)


def possible_separator(lines: list[str]) -> str | None:
    """For a text with no questions in it: every row has as many cells, unlike sentences.

    A few may have more, if every row ends in a key.
    """
    if (separator := likeliest_separator(lines)) is None:
        return None
    rows = sample(lines, separator)
    spaced = sum(f"{separator} " in lines[row.lines[0] - 1] for row in rows)
    reads_as_prose = separator != "|" and spaced == len(rows) and len(rows) < 2 * _FEWEST_PAIRS
    least = _KEYED_REGULAR if end_in_keys(rows) else 1
    is_table = len(rows) > 1 and regularity(rows) >= least and _share_of_cards(rows) == 1
    return separator if is_table and not reads_as_prose else None


def odd_separator(lines: list[str]) -> str | None:
    """Any sign that follows the question in most lines, and parts each into three cells or more."""
    filled = [
        line[:_SAMPLED_CHARACTERS] for line in lines[:SAMPLE_ROWS] if line and not is_aside(line)
    ]
    signs = Counter(found[1] for line in filled if (found := _AFTER_QUESTION.search(line)))
    for sign, asking in signs.most_common(1):
        parted = sum(line.count(sign) > 1 and not line.startswith(sign) for line in filled)
        if asking >= max(2, _RAGGED * len(filled)) and parted >= _REGULAR * len(filled):
            return sign
    return None


def is_aside(line: str) -> bool:
    """A comment or a quotation between the rows."""
    return line.startswith(("# ", "> "))


def pairs_in(document: Document) -> list[Sheet]:
    """A list of nothing but "term - meaning" lines."""
    lines = [line for line in document.lines if line.text and not line.heading]
    rows = [
        Row([pair[1].strip("*"), pair[2]], (line.number,))
        for line in lines
        if (pair := _PAIR.fullmatch(line.text)) and len(pair[1].split()) <= _LONGEST_TERM_WORDS
    ]
    terms = len({row.cells[0] for row in rows})
    return [Sheet("", rows)] if terms >= max(_FEWEST_PAIRS, 0.9 * (len(lines) - 1)) else []


def tables_in(document: Document, others: Sequence[Draft]) -> Iterator[Sheet]:
    """Those drawn with bars that hold cards. Beside other questions, only a header can say so."""
    has_questions = any(not draft.note.held for draft in others)
    for is_row, run in groupby(document.lines, lambda line: "|" in line.text and not line.code):
        if not is_row:
            continue
        rows = [
            Row(_cells(line.text), (line.number,))
            for line in run
            if not _TABLE_RULE.fullmatch(line.text)
        ]
        yield from _as_cards(rows, may_refer=bool(others), needs_header=has_questions)


def drawn_cards(lines: Sequence[str]) -> list[Sheet]:
    """Those that a terminal would show. Read as text, their columns would run into each other."""
    tables = drawn_tables(lines)
    return [one for rows in tables for one in _as_cards(rows, may_refer=True, needs_header=False)]


def _as_cards(rows: list[Row], *, may_refer: bool, needs_header: bool) -> Iterator[Sheet]:
    body = [row.cells for row in rows[1:SAMPLE_ROWS]]
    if body and heads_cards(rows[0].cells):
        if not (may_refer and _only_refers(rows[0].cells, body)):
            yield Sheet("", rows)
    elif not needs_header and len(body) >= _FEWEST_PAIRS and _mostly(body, _is_asking):
        yield Sheet("", rows if _is_asking(rows[0].cells) or header_of(rows) else rows[1:])


def without_key_tables(sheets: Sequence[Sheet], others: Sequence[Draft]) -> list[Sheet]:
    """A table that gave their keys to questions outside it is no table of cards."""
    places = {row.lines[0]: at for at, sheet in enumerate(sheets) for row in sheet.rows}
    keying = {
        places.get(line)
        for draft in (others if sheets else ())
        for line in draft.key_lines
        if draft.note.options and places.get(draft.note.source.line or 0) != places.get(line)
    }
    return [sheet for at, sheet in enumerate(sheets) if at not in keying]


def _only_refers(header: list[str], body: list[list[str]]) -> bool:
    """A list of keys or of topics names the questions by their numbers."""
    at = [name_of(cell).field for cell in header].index(Field.QUESTION)
    is_numbered = _mostly(body, lambda cells: _NUMBERS.fullmatch("".join(cells[at : at + 1])))
    return is_numbered and not _mostly(body, lambda cells: any(map(asks, cells)))


def _mostly(body: list[list[str]], test: Callable[[list[str]], object]) -> bool:
    return 2 * sum(bool(test(cells)) for cells in body) > len(body)


def _is_asking(cells: list[str]) -> bool:
    """With an answer after the question, or options and a key: two or three cells compare."""
    at = next((at for at, cell in enumerate(cells) if asks(cell) and " " in cell), len(cells))
    return len(cells[at + 1 :]) not in (0, 2, 3)


def _cells(text: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", text.removeprefix("|").removesuffix("|"))
    return [cell.replace(CELL_BREAK, "\n").strip().replace("\\|", "|") for cell in cells]
