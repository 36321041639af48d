"""What a table is for: cards, data, a question's form, or only the layout of the page."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from selectolax.lexbor import LexborNode

from gpucards.formats.fields import Field, heads_cards, name_of, settled
from gpucards.formats.styled.containers import holds_questions
from gpucards.formats.styled.line_writer import starts_with_label

_CELL_BLOCKS = "p + p, br, div, ol, ul, table, pre, img, input"
_CAPTIONS = {
    Field.QUESTION: "Question:",
    Field.KEY: "Answer:",
    Field.ANSWER: "Answer:",
    Field.EXPLANATION: "Explanation:",
}
_NUMBER = re.compile(r"(?:QN?[ .=]?)?(\d{1,4})[.)]?")
_LETTER = re.compile(r"(?i:option )?\(?([A-La-l])[.):]?")
_UNLETTERED = ("option", "choice")
_SAMPLE = 40  # rows
_VERDICTS = ("correct", "incorrect")

Rows = list[list[LexborNode]]


def is_card_table(table: LexborNode) -> bool:
    """Under a heading for questions and one for answers, a row is a card however it is set."""
    header = table.css_first("tr")
    is_headed = header is not None and heads_cards(list(map(_text, header.iter())))
    return is_headed and table.css_first("img, tr table, input, li, [colspan]") is None


def is_data_row(row: LexborNode) -> bool:
    """Otherwise the table only lays out the page, and each cell is read as a block."""
    cells = list(row.iter())
    if len(cells) < 2 or row.css_first(_CELL_BLOCKS) is not None:
        return False
    return sum(starts_with_label(_text(cell), with_text=True) for cell in cells) < 2


def spell_out(table: LexborNode) -> None:
    """Where a cell says what its neighbours hold, that becomes their label."""
    if len(table.css("table")) > 1 or not (rows := _rows(table)):
        return
    if not _label_columns(rows) and _is_form(rows):
        _read_down([[cell for cell in cells if _text(cell)] for cells in rows])
        for cells in _rows(table):
            _label_row(cells)


def _rows(table: LexborNode) -> Rows:
    return [list(row.iter()) for row in table.css("tr")]


def _label_columns(rows: Rows) -> bool:
    """For a table that marks its keys, or that lists the options under their question."""
    fields = [name.field for name in settled([name_of(_text(cell)) for cell in rows[0]])]
    if Field.QUESTION not in fields:
        return False
    columns = [(field, cell) for row in rows[1:] for field, cell in zip(fields, row, strict=False)]
    for field, cell in columns:
        lines = cell.css("p") if field is Field.OPTIONS else []
        if len(lines) > 1 and not starts_with_label(_text(cell), with_text=True):
            for letter, line in zip(ascii_uppercase, lines, strict=False):
                add_label(line, f"{letter}.")
    asking = [_text(cell) for field, cell in columns if field is Field.QUESTION]
    is_listing = 2 * sum(starts_with_label(text, with_text=True) for text in asking) > len(asking)
    holding = (cell for field, cell in columns if field is Field.QUESTION)
    is_listing |= 2 * sum(map(_holds_options, holding)) > len(asking)
    is_marking = Field.OPTIONS in fields or fields.count(Field.OPTION) > 1
    if not is_listing and (not is_marking or Field.KEY in fields or Field.UNKNOWN in fields):
        return False
    for cells in rows[1:]:
        letters = iter(ascii_uppercase)
        for field, cell in zip(fields, cells, strict=False):
            if label := f"{next(letters, '')}." if field is Field.OPTION else _CAPTIONS.get(field):
                add_label(cell, label)
            elif field is not Field.OPTIONS:
                _remove(cell)
    for cell in rows[0]:
        cell.decompose()
    return True


def _holds_options(cell: LexborNode) -> bool:
    return holds_questions(cell.text(separator="\n", strip=True).replace(".\n", ". "))


def _is_form(rows: Rows) -> bool:
    """It has rows of options, each after its letter or the word for one, or rows of answers."""
    filled = [[text for cell in cells if (text := _text(cell).lower())] for cells in rows]
    captions = [texts[0] for texts in filled if texts[1:]]
    answers = sum(name_of(one).field in (Field.KEY, Field.ANSWER) for one in captions[:_SAMPLE])
    if answers > 1 or sum(one in _UNLETTERED for one in captions) > 1:
        return True
    letters = "".join(letter for texts in filled for letter in _letters(texts))
    return "abc" in letters or "acb" in letters or letters in ("ab", "adbec")


def _letters(texts: list[str]) -> list[str]:
    """Of a row that has nothing but options, each in the cell after its letter."""
    found = [letter[1] for text in texts[::2] if (letter := _LETTER.fullmatch(text))]
    are_keys = found != sorted(set(found)) or (len(found) > 2 and max(map(len, texts)) == 1)
    return found if 2 * len(found) == len(texts) and not are_keys else []


def _read_down(rows: Rows) -> None:
    """Options in two columns may be lettered down the first, and then down the second."""
    later: list[LexborNode] = []
    for cells, below in zip(rows, [*rows[1:], []], strict=True):
        letters = _letters([_text(cell).lower() for cell in cells])
        if len(letters) == 2 and ord(letters[1]) > ord(letters[0]) + 1:
            later += cells[2:]
        if later and cells and cells[0].parent and not _letters([_text(cell) for cell in below]):
            for cell in later:
                cells[0].parent.insert_child(cell)
                cell.decompose()
            later = []


def _label_row(row: list[LexborNode]) -> None:
    cells = [cell for cell in row if _text(cell)]
    if len(cells) < 2:
        return
    first = _text(cells[0])
    if name_of(first).field is Field.OTHER:
        cells = []
    elif first.lower() in _UNLETTERED:
        verdict = _text(cells[-1]).lower() if cells[2:] else ""
        box = "[x]" if verdict == _VERDICTS[0] else "[ ]" if verdict in _VERDICTS else ""
        add_label(cells[1], f"- {box}")
        cells = cells[1:2]
    elif letters := _letters(list(map(_text, cells))):
        for letter, cell in zip(letters, cells[1::2], strict=True):
            add_label(cell, f"{letter}.")
        cells = cells[1::2]
    elif number := _NUMBER.fullmatch(first):
        add_label(cells[1], f"{number[1]}.")
        cells = cells[1:]
    elif label := _CAPTIONS.get(name_of(first).field):
        add_label(cells[1], "Explanation:" if _explains(first, cells[1]) else label)
        cells = cells[1:]
    kept = {cell.mem_id for cell in cells}
    for cell in row:
        if cell.mem_id not in kept:
            _remove(cell)


def _remove(cell: LexborNode) -> None:
    if cell.css_first("img") is None:
        cell.decompose()


def _explains(caption: str, cell: LexborNode) -> bool:
    return caption.lower() == "solution" and " " in _text(cell)


def add_label(cell: LexborNode, label: str) -> None:
    first = next(worded_nodes(cell), None)
    is_labelled = starts_with_label(_text(cell), with_text=not label[0].isdigit())
    if first and (label == _CAPTIONS[Field.ANSWER] or not is_labelled):
        first.insert_before(f"{label} ")


def worded_nodes(element: LexborNode) -> Iterator[LexborNode]:
    texts = (one for one in element.traverse(include_text=True) if one.is_text_node)
    return (one for one in texts if (one.text_content or "").strip())


def _text(cell: LexborNode) -> str:
    return cell.text().strip()
