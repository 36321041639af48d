"""A document as the paragraphs, list items and table rows that facts are drawn from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.documents import Document, Line
from gpucards.domain.notes import Markup
from gpucards.importing.prose.terms import sole_term

_LONGEST_LINE = 4000
_LONGEST_HEADING_WORDS = 9

_BULLET = re.compile(r"(?:[-*+•◦▪●]|\d{1,3}[.)])\s+")
_UNDERLINE = re.compile(r"([=\-~^#*])\1{2,}")
_TABLE_RULE = re.compile(r"[|:\- ]+")
_DIRECTIVE = re.compile(r"\.\. |!!! |\?\?\? |:::|\[[^\]]{1,80}\]: ")
_SHELL_LINE = re.compile(r"\$ |#SBATCH|#!|[a-z][\w./-]{1,40}(?: [a-z][\w-]{0,30}){0,2} --?[A-Za-z]")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\](?:\([^()]{0,500}\)|\[[^\[\]]{0,80}\])")
_ROLE = re.compile(r":[a-z]{2,12}:`([^`<]{1,200}?)(?: ?<[^`>]{1,200}>)?`")
_ITALIC = re.compile(r"(?<![\w*`])\*(\w[\w -]{0,60})\*(?![\w*])")
_ABOUT_VALUES = re.compile(r"(?:\w+ )?(?:values?|defaults?)(?: \w+)?", re.IGNORECASE)
_BOLD = re.compile(r"(`[^`]{1,300}`)|\*\*")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.)\s+(?=[A-Z`]|--?[a-z])")


class Shape(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    ROW = auto()
    CODE = auto()


class Passage(Struct, frozen=True):
    shape: Shape
    text: str
    lines: tuple[int, ...]
    heading: str = ""  # the nearest one above
    columns: tuple[str, ...] = ()  # a row's table header
    code_after: str = ""  # the code block that follows at once
    subject: str = ""  # the option or variable that it stands under
    follows_subject: bool = False  # at once, and so describes it

    @property
    def sentences(self) -> list[str]:
        return _SENTENCE_END.split(self.text)

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(cell.strip() for cell in re.split(r"(?<!\\)\|", self.text.strip("|")))


def passages(document: Document) -> list[Passage]:
    found = [
        passage
        for block in _blocks(_with_code_marked(document.lines))
        if (passage := _passage(block, document.markup)).text
    ]
    heading = ""
    columns: tuple[str, ...] = ()
    placed = []
    for passage, following in zip(found, [*found[1:], None], strict=False):
        if passage.shape is Shape.HEADING and not _is_about_subject(passage):
            heading = passage.text
        columns = (columns or passage.cells) if passage.shape is Shape.ROW else ()
        code = following.text if following and following.shape is Shape.CODE else ""
        placed.append(replace(passage, heading=heading, columns=columns, code_after=code))
    return list(_with_subjects(placed))


def _with_subjects(found: list[Passage]) -> Iterator[Passage]:
    """An option named by a heading is the subject of its section; by a line, of the next one."""
    section = named = ""
    for passage in found:
        if passage.shape is Shape.HEADING and not _ABOUT_VALUES.fullmatch(passage.text):
            section = sole_term(passage.text)
        yield replace(passage, subject=named or section, follows_subject=bool(named))
        if not passage.text.startswith("("):  # "(since version 2)"
            named = "" if passage.shape is Shape.CODE else sole_term(passage.text)


def _is_about_subject(heading: Passage) -> bool:
    return bool(sole_term(heading.text) or _ABOUT_VALUES.fullmatch(heading.text))


def _with_code_marked(lines: Sequence[Line]) -> Iterator[Line]:
    """reStructuredText has no fences: its code is indented under a directive."""
    margin = None
    for line in lines:
        if margin is not None and line.text and line.indent <= margin:
            margin = None
        is_code = margin is not None and line.text and not line.text.startswith(":")
        yield replace(line, code=True) if is_code else line
        if margin is None and line.text.startswith(".. code"):
            margin = line.indent


def _blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    block: list[Line] = []
    for line in lines:
        text = line.text.strip()
        if block and not line.code and _UNDERLINE.fullmatch(text):
            block[-1] = replace(block[-1], heading=1)
        is_text = not _is_filler(text) or (line.code and not text)
        if block and not (is_text and _continues(block, line)):
            yield block
            block = []
        if is_text:
            block.append(line)
    if block:
        yield block


def _is_filler(text: str) -> bool:
    return (
        not text
        or len(text) > _LONGEST_LINE
        or text.startswith(("```", "~~~"))
        or any((_UNDERLINE.fullmatch(text), _TABLE_RULE.fullmatch(text), _DIRECTIVE.match(text)))
    )


def _continues(block: list[Line], line: Line) -> bool:
    last = block[-1]
    if _is_code(last) or _is_code(line):
        return _is_code(last) and _is_code(line)
    stands_alone = last.heading or line.heading or " | " in last.text or " | " in line.text
    if sole_term(line.text) or (sole_term(last.text) and line.text[:1].isupper()):
        return False
    return not stands_alone and not _BULLET.match(line.text.lstrip())


def _is_code(line: Line) -> bool:
    return line.code or bool(_SHELL_LINE.match(line.text) and not line.text.endswith((".", ":")))


def _passage(block: list[Line], markup: Markup) -> Passage:
    numbers = tuple(line.number for line in block)
    if _is_code(block[0]):
        return Passage(Shape.CODE, "\n".join(line.text for line in block).strip(), numbers)
    text = _unadorned(" ".join(line.text.strip() for line in block), markup)
    if block[-1].heading:
        return Passage(Shape.HEADING, text.strip("# "), numbers)
    if bullet := _BULLET.match(text):
        return Passage(Shape.ITEM, text[bullet.end() :], numbers)
    if " | " in text:
        return Passage(Shape.ROW, text, numbers)
    is_heading = markup is Markup.PLAIN and len(block) == 1 and _reads_as_heading(text)
    return Passage(Shape.HEADING if is_heading else Shape.PARAGRAPH, text, numbers)


def _unadorned(text: str, markup: Markup) -> str:
    """Without links and bold. Backticks stay, as they tell what is code."""
    text = _ITALIC.sub(r"\1", _ROLE.sub(r"\1", text).replace("``", "`"))
    if markup is Markup.MARKDOWN:
        text = _BOLD.sub(lambda match: match[1] or "", _LINK.sub(r"\1", text)).lstrip("> ")
    return " ".join(text.split())


def _reads_as_heading(text: str) -> bool:
    return (
        len(text.split()) <= _LONGEST_HEADING_WORDS
        and text[:1].isupper()
        and text[-1] not in ".:;,!"
        and not re.search(r": | [-–—] ", text)
    )
