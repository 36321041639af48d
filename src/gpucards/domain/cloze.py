"""Blanks in a text: {{c1::hidden}} or {{c1::hidden::hint}}, which may nest."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from gpucards.domain.limits import MAX_NESTING

_MARK = re.compile(r"(\{\{c[1-9]\d{0,2}::|\}\})")


class Blank(Struct, frozen=True):
    number: int
    content: tuple["str | Blank", ...]
    hint: str


Parts = tuple[str | Blank, ...]


def numbers(text: str) -> list[int]:
    """The numbers of the blanks; each makes one card."""
    return sorted({blank.number for blank in _blanks(_parse(text))})


def question(text: str, number: int, mark: Callable[[str], str] = str) -> str:
    """The text with one number's blanks hidden. `mark` styles each of them."""
    return _fill(_parse(text), number, lambda blank: mark(f"[{blank.hint or '...'}]"))


def revealed(text: str, number: int = 0, mark: Callable[[str], str] = str) -> str:
    """The whole text. `mark` styles what one number's blanks hid."""
    return _fill(_parse(text), number, lambda blank: mark(_shown(blank)))


def hidden(text: str, number: int) -> str:
    answers = (_shown(blank) for blank in _blanks(_parse(text)) if blank.number == number)
    return ", ".join(dict.fromkeys(answers))


def _parse(text: str) -> Parts:
    parts: list[str | Blank] = []
    opened: list[int] = []  # where in `parts` each unclosed opening mark stands
    for position, piece in enumerate(_MARK.split(text)):
        is_mark = position % 2 == 1
        if is_mark and piece == "}}" and opened:
            start = opened.pop()
            parts[start:] = [_blank(str(parts[start]), parts[start + 1 :])]
            continue
        if is_mark and piece != "}}" and len(opened) < MAX_NESTING:
            opened.append(len(parts))
        parts.append(piece)
    return tuple(parts)


def _blank(opening: str, content: list[str | Blank]) -> Blank:
    last, _, hint = str(content[-1]).partition("::")
    return Blank(int(opening.strip("{c:")), (*content[:-1], last), hint)


def _blanks(parts: Parts) -> Iterator[Blank]:
    for part in parts:
        if isinstance(part, Blank):
            yield part
            yield from _blanks(part.content)


def _shown(blank: Blank) -> str:
    return "".join(part if isinstance(part, str) else _shown(part) for part in blank.content)


def _fill(parts: Parts, number: int, asked: Callable[[Blank], str]) -> str:
    def filled(part: str | Blank) -> str:
        if isinstance(part, str):
            return part
        return asked(part) if part.number == number else _fill(part.content, number, asked)

    return "".join(map(filled, parts))
