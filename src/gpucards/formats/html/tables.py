"""What a table is for: cards, data, a question's form, or only the layout of the page."""

import re
from string import ascii_uppercase

from selectolax.lexbor import LexborNode

from gpucards.formats.fields import Field, name_of
from gpucards.formats.styled.line_writer import starts_with_label

_CELL_BLOCKS = "p + p, br, div, ol, ul, table, pre, img, input"
_CAPTIONS = {
    Field.QUESTION: "Question:",
    Field.KEY: "Answer:",
    Field.ANSWER: "Answer:",
    Field.EXPLANATION: "Explanation:",
}
_NUMBER = re.compile(r"Q?\d{1,4}")
_UNLETTERED = ("option", "choice")
_VERDICTS = ("correct", "incorrect")

Rows = list[list[LexborNode]]


def is_card_table(table: LexborNode) -> bool:
    """Under a heading for questions and one for answers, a row is a card however it is set."""
    header = table.css_first("tr")
    fields = {name_of(_text(cell)).field for cell in header.iter()} if header else set()
    asks = Field.QUESTION in fields and not fields.isdisjoint((Field.KEY, Field.ANSWER))
    return asks and table.css_first("img, tr table, input, li, [colspan]") is None


def is_data_row(row: LexborNode) -> bool:
    """Otherwise the table only lays out the page, and each cell is read as a block."""
    cells = list(row.iter())
    if len(cells) < 2 or row.css_first(_CELL_BLOCKS) is not None:
        return False
    return sum(starts_with_label(_text(cell), with_text=True) for cell in cells) < 2


def spell_out(table: LexborNode) -> None:
    """Where a cell says what its neighbours hold, that becomes their label."""
    if table.css_first("tr table") is None and (found := table.css("tr")):
        rows = [list(row.iter()) for row in found]
        if not _label_columns(rows) and _is_form(rows):
            for cells in rows:
                _label_row(cells)


def _label_columns(rows: Rows) -> bool:
    """A table with columns of options and none for the key shows it by a mark."""
    names = [name_of(_text(cell)) for cell in rows[0]]
    fields = [name.field for name in names]
    is_keyed = Field.KEY in fields or Field.ANSWER in fields or Field.UNKNOWN in fields
    if is_keyed or Field.QUESTION not in fields or fields.count(Field.OPTION) < 2:
        return False
    for cells in rows[1:]:
        letters = iter(ascii_uppercase)
        for cell, field in zip(cells, fields, strict=False):
            if label := f"{next(letters, '')}." if field is Field.OPTION else _CAPTIONS.get(field):
                add_label(cell, label)
            else:
                cell.decompose()
    for cell in rows[0]:
        cell.decompose()
    return True


def _is_form(rows: Rows) -> bool:
    """It has rows of options: each after its letter, or after the word for one."""
    filled = [[text for cell in cells if (text := _text(cell).lower())] for cells in rows]
    if sum(texts[0] in _UNLETTERED for texts in filled if texts[1:]) > 1:
        return True
    pairs = (texts[::2] for texts in filled if len(texts) % 2 == 0)
    letters = "".join(text for texts in pairs for text in texts if len(text) == 1)
    return "abc" in letters or "acb" in letters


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
    elif first.isalpha() and len(first) == 1 and len(cells) % 2 == 0:
        for letter, cell in zip(cells[::2], cells[1::2], strict=True):
            add_label(cell, f"{_text(letter)}.")
        cells = cells[1::2]
    elif label := f"{first}." if _NUMBER.fullmatch(first) else _CAPTIONS.get(name_of(first).field):
        add_label(cells[1], "Explanation:" if _explains(first, cells[1]) else label)
        cells = cells[1:]
    kept = {cell.mem_id for cell in cells}
    for cell in row:
        if cell.mem_id not in kept and cell.css_first("img") is None:
            cell.decompose()


def _explains(caption: str, cell: LexborNode) -> bool:
    return caption.lower() == "solution" and " " in _text(cell)


def add_label(cell: LexborNode, label: str) -> None:
    texts = (one for one in cell.traverse(include_text=True) if one.is_text_node)
    first = next((one for one in texts if (one.text_content or "").strip()), None)
    if first and not starts_with_label(_text(cell), with_text=True):
        first.insert_before(f"{label} ")


def _text(cell: LexborNode) -> str:
    return cell.text().strip()
