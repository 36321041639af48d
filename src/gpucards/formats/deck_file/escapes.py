"""Any text, written so that it reads back exactly and shows rightly on a code host.

A character that would be taken for structure, or that an editor would drop, is written as a
reference with four hex digits (`&#x003A;`). Plain text also takes Markdown's backslashes.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from gpucards.domain.notes import Markup
from gpucards.formats.deck_file.syntax import BLANK, FENCE, OTHER_BOX, fences, is_structure

_REFERENCE = re.compile(r"&#x(?!D[89A-F])([0-9A-F]{4});")
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_FRAGILE = re.compile(rf"&(?=#x[0-9A-F]{{4}};)|{_UNPRINTABLE.pattern}")
_EDGE_SPACE = re.compile(r"\A\s|\s\Z")
_INNER_NEWLINE = re.compile(r"(?<!\A)\n(?!\Z)")
_PUNCTUATION = re.compile(r"[-#<>:|`~*+_\[]")
# Lines that mean something only under a deck's heading or under an option.
_LOCAL_STRUCTURE = re.compile(rf"\s*>|exam:|\| *domain *\||{OTHER_BOX.pattern}", re.IGNORECASE)

_MARKDOWN_SIGN = re.compile(
    r"[\\`*\[\]<|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^(?:[#>=]|[-+](?=\s|-*$))", re.MULTILINE
)
_MAYBE_SIGN = re.compile(r"[\\`*\[\]<|~$&_#>=+-]")  # one set is searched far faster
_LINE_BREAK = re.compile(r"(?<=\S)\n(?=.*\S)")
_BACKSLASHED = re.compile(r"\\([!-/:-@\[-`{-~\n])")


def escape(text: str, markup: Markup, *, in_card: bool = True) -> str:
    """Outside a card a blank is structure too: it would start one."""
    if markup is Markup.PLAIN and _MAYBE_SIGN.search(text):
        text = _MARKDOWN_SIGN.sub(r"\\\g<0>", text)
    if _is_sturdy(text):  # then it is one line, and no block of code
        return _as_text(text, in_card)
    if markup is Markup.PLAIN:
        text = _LINE_BREAK.sub("\\\\\n", text)
    lines = _INNER_NEWLINE.split(text)
    code = {
        index
        for start, end in fences(lines)
        if end and _can_stay_fenced(lines, start, end)
        for index in range(start, end + 1)
    }
    lines = [
        line if at in code else _FRAGILE.sub(_reference, line) for at, line in enumerate(lines)
    ]
    lines = _EDGE_SPACE.sub(_reference, "\n".join(lines)).split("\n")
    return "\n".join(
        line if at in code else _as_text(line, in_card) for at, line in enumerate(lines)
    )


def unescape(written: Iterable[str], markup: Markup) -> str:
    lines = "\n".join(written).strip().split("\n")
    code = {index for start, end in fences(lines) if end for index in range(start, end + 1)}
    text = "\n".join(line if index in code else _decode(line) for index, line in enumerate(lines))
    return _BACKSLASHED.sub(r"\1", text) if markup is Markup.PLAIN else text


def escape_value(value: str, reserved: str = "") -> str:
    """For a value that shares one line with others; `reserved` characters delimit it."""
    if not _is_sturdy(value):
        value = _EDGE_SPACE.sub(_reference, _FRAGILE.sub(_reference, value))
    return _any_of(f"`~{reserved}").sub(_reference, value)


def unescape_value(written: str) -> str:
    return _decode(written.strip())


def write_comment(values: Mapping[str, object]) -> str:
    pairs = [
        f"{name}: {escape_value(str(value), '|>')}".rstrip()
        for name, value in values.items()
        if value is not None
    ]
    return f"<!-- {' | '.join(pairs)} -->" if pairs else ""


def read_comment(inside: str) -> dict[str, str]:
    pairs = (pair.partition(":") for pair in inside.split("|"))
    return {name.strip().lower(): unescape_value(value) for name, colon, value in pairs if colon}


def _is_sturdy(text: str) -> bool:
    """Whether it plainly has nothing fragile, and no space at an edge."""
    return text.isprintable() and "&#x" not in text and text == text.strip()


@cache
def _any_of(characters: str) -> re.Pattern[str]:
    return re.compile(f"[{re.escape(characters)}]")


def _can_stay_fenced(lines: list[str], start: int, end: int) -> bool:
    opens_at_the_margin = lines[start][0] in "`~"
    block = "".join(lines[start : end + 1])
    return opens_at_the_margin and lines[end][-1] in "`~" and not _UNPRINTABLE.search(block)


def _as_text(line: str, in_card: bool) -> str:
    if not in_card and BLANK.match(line):
        line = re.sub(r"\{(?=c\d)", _reference, line)
    while is_structure(line) or FENCE.match(line) or _LOCAL_STRUCTURE.match(line):
        line = _PUNCTUATION.sub(_reference, line, count=1)
    return line


def _reference(found: re.Match[str]) -> str:
    return f"&#x{ord(found[0]):04X};"


def _decode(line: str) -> str:
    return _REFERENCE.sub(lambda found: chr(int(found[1], 16)), line)
