"""A site's quiz components, such as <Quiz question="..." options={[...]} />, as plain rows."""

import re
from collections.abc import Iterator
from typing import Any

from gpucards.formats.json_banks.bank import read_bank
from gpucards.formats.json_banks.values import parse_literal
from gpucards.formats.pictures import no_pictures

_OPENING = re.compile(r"^ *<[A-Z]\w{0,40}(?=\s)", re.MULTILINE)
_PROPERTY = re.compile(r"""\s++(\w{1,40})(?:="([^"]*+)"|='([^']*+)'|=(?=\{))?""")
_PLAIN = re.compile(r"""\{(?:(\w{1,9})|["'`]([^{}]*?)["'`])\}""")
_CLOSING = re.compile(r"\s*+/>")
_ASKED_ABOVE = "\x01?"  # for a component that has only the options


def without_components(rows: list[str]) -> list[str]:
    """Each one's first row takes all of its lines."""
    text, pieces, position = "\n".join(rows), [], 0
    for start, end, properties in _components(text):
        bank = read_bank(properties, no_pictures)
        if not bank.records:
            bank = read_bank({"question": _ASKED_ABOVE} | properties, no_pictures)
        if bank.records:
            listing = "\r".join(line for line in bank.shown if line != _ASKED_ABOVE)
            pieces += [text[position:start], listing, "\n" * text.count("\n", start, end)]
            position = end
    return "".join([*pieces, text[position:]]).split("\n")


def _components(text: str) -> Iterator[tuple[int, int, dict[str, Any]]]:
    position = 0
    while opening := _OPENING.search(text, position):
        properties: dict[str, Any] = {}
        position = opening.end()
        while found := _PROPERTY.match(text, position):
            value, position = found[2] or found[3], found.end()
            if text.startswith("={", position - 1):
                value, position = _expression(text, position)
            properties[found[1]] = value
        if closing := _CLOSING.match(text, position):
            yield opening.start(), closing.end(), properties


def _expression(text: str, brace: int) -> tuple[Any, int]:
    """A list or an object, or else a number or a quoted text."""
    if (plain := _PLAIN.match(text, brace)) is not None:
        return plain[1] or plain[2], plain.end()
    value, end = parse_literal(text, brace + 1)
    return value, end + text.startswith("}", end)
