"""Plain text as lines."""

import re

from gpucards.domain.documents import Document, Line
from gpucards.domain.errors import BadInput

# With every known encoding allowed, short files are misread five times as often.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "gb18030"]
_STRAY_NULS = 0.01  # text from a PDF has them for ligatures
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_INVISIBLE = [*map(chr, (*range(9), *range(14, 32))), *"\x0b\x0c\x7f\xad\u200b\u2060\ufeff"]
_WIDE_SPACES = [*map(chr, range(0x2002, 0x200B)), *"\xa0\u202f\u3000"]
_REPLACEMENTS = {
    **dict.fromkeys(["\r\n", "\r", "\u2028"], "\n"),
    # A word processor's bullet comes with a tab, which would make its list look like a table.
    **{f"{bullet}\t": f"{bullet} " for bullet in "\uf0b7\uf0a7\uf0d8\uf0fc•▪◦"},
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys(_WIDE_SPACES, " "),
}
# No other thread runs during one call on a string, so the window would stall on a whole text.
_CHARACTERS_AT_ONCE = 250_000


def decode(data: bytes, encoding: str | None = None) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except LookupError:
            raise BadInput(f"There is no text encoding called {encoding}.") from None
        except UnicodeError:
            raise BadInput(f"This is not {encoding} text.") from None
    from charset_normalizer import from_bytes

    # Bullets and ticks look like noise to the library, so it must not rule out UTF-8 for them.
    matches = from_bytes(data, cp_isolation=_USUAL_ENCODINGS, threshold=1)
    match = next((one for one in matches if "utf_8" in one.could_be_from_charset), matches.best())
    if match is None or (text := str(match)).count("\x00") > _STRAY_NULS * len(text):
        raise BadInput("This is not text, or its encoding is mixed or unusual: save it as UTF-8.")
    return text


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them, without invisible characters."""
    lines: list[str] = []
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CHARACTERS_AT_ONCE) + 1 or len(text)
        lines += cleaned(text[start:end]).removesuffix("\n").split("\n")
        start = end
    return lines or [""]


def cleaned(text: str) -> str:
    """With one kind of line end and of space, and without invisible characters."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    for old, new in _REPLACEMENTS.items():
        if old[0] in text:  # many times faster than any pattern
            text = text.replace(old, new)
    return text


def gap_after(line: str) -> str:
    """What joins a line of a narrow cell, which may end within a word or a path, to the next."""
    return "" if line.endswith(("-", "/")) and line[-2:-1].isalnum() else " "


def indent_of(row: str) -> int:
    return len(row[: len(row) - len(row.lstrip())].expandtabs(4)) if row[:1].isspace() else 0


def read_text(text: str) -> Document:
    rows = split_lines(text)
    lines = (Line(number, row.strip(), indent_of(row)) for number, row in enumerate(rows, 1))
    return Document(tuple(lines), tuple(rows))
