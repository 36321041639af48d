"""Several values that share one cell or one field."""

import re
from string import ascii_letters

from gpucards.formats.json_banks.values import parse_literal
from gpucards.formats.records import printable

_FIRST_LABEL = re.compile(r"\(?[Aa][.):] ")
_LATER_LABEL = re.compile(r"(?:(?<![\s,;|])[\s,;|]++|<br ?/?>|\\n)(?=\(?[B-Lb-l][.):] )")
_LABELLED_LINE = re.compile(r"\n(?=[ \t]*+\(?[B-Lb-l][.):] )")
_NO_COMMA = re.compile(r"""(?<=['"])\s+(?=['"])""")  # as NumPy prints a list
_SEPARATORS = ("\n", "||", "|", ";", "；")  # the less likely to be part of a value, the earlier


def items_in(cell: str) -> list[str]:
    if items := literal_items(cell):
        return items
    if is_lettered(cell) and "\n" not in cell:
        return _LATER_LABEL.split(cell)
    if _FIRST_LABEL.match(cell) and len(wrapped := _LABELLED_LINE.split(cell)) > 1:
        return [item.strip() for item in wrapped]
    separator = next((mark for mark in _SEPARATORS if mark in cell), ",")
    return [item.strip() for item in cell.split(separator) if item.strip()]


def is_lettered(cell: str) -> bool:
    return bool(_FIRST_LABEL.match(cell) and _LATER_LABEL.search(cell))


def literal_items(cell: str) -> list[str]:
    """The items of a cell that holds a list in JSON or Python."""
    cell = _NO_COMMA.sub(", ", cell) if cell.startswith("[") else cell
    value, end = parse_literal(cell, 0) if cell.startswith(("[", "{")) else (None, 0)
    parts = value.values() if isinstance(value, dict) else value or ()
    if any(isinstance(part, dict | list) for part in parts):  # as a database exports its options
        from gpucards.formats.json_banks.options import options_in

        texts, namings, *_ = options_in(value)
        letters = next((one for one in namings if set(one) <= set(ascii_letters)), None)
        value = dict(zip(letters, texts, strict=True)) if letters else list(texts)
    items = [f"{key}. {text}" for key, text in value.items()] if isinstance(value, dict) else value
    return [printable(str(item).strip()) for item in items] if items and end == len(cell) else []
