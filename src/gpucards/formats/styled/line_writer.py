"""Builds a document's lines from runs of styled text."""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.documents import Document, Line
from gpucards.formats.styled.emphasis import (
    LABEL,
    Emphasis,
    Run,
    Standing,
    options_among,
    standing_of,
    with_telling_emphasis,
)
from gpucards.formats.text import cleaned, indent_of

_INDENT = 2
_PLAIN = Standing()
_LETTER_LABEL = re.compile(r"\(?[A-La-l][.):、]\s")
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_BOXES = {"☐": "- [ ]", "☒": "- [x]", "☑": "- [x]"}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


class Style(Struct, frozen=True):
    emphasis: Emphasis = Emphasis.NONE
    is_pick: bool = False  # someone's choice or a wrong option, whose bold marks no key
    code: bool = False
    keeps_lines: bool = False
    reveals: bool = False
    heading: int = 0
    depth: int = 0  # of lists
    script: str = ""  # "sup" or "sub"
    in_row: bool = False  # of a table whose rows each make one line
    in_card_table: bool = False


def list_label(numbering: str, number: int) -> str:
    """`numbering` is the first label of its kind: 1, a, A, i or I."""
    labels = {"a": tuple(ascii_lowercase), "i": _ROMAN}.get(numbering.lower(), ())
    label = labels[number - 1] if 0 < number <= len(labels) else str(number)
    return label.upper() if numbering.isupper() else label


def bullet_label(sign: str) -> str:
    return _BOXES.get(sign, "-")


def starts_with_label(text: str, with_text: bool = False) -> bool:
    return bool((_LETTER_LABEL if with_text else LABEL).match(text))


class LineWriter:
    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._runs: list[Run] = []
        self._standings: dict[int, Standing] = {}
        self._style = Style()
        self._label = ""
        self._cell_starts: list[int] = []  # in `_runs`
        self._has_emphasis = False
        self._may_part = False
        self._following = ""

    def write(self, text: str, style: Style) -> None:
        if style.script:
            text = text.translate(_SCRIPTS[style.script])
        if style.in_row:
            text = text.replace("|", "\\|") if style.in_card_table else text
        elif style.keeps_lines:
            *ended, text = text.split("\n")
            for one in ended:
                self._append(one, style)
                self.break_line(style)
        self._append(text, style)

    def may_part_words(self) -> None:
        """A style sheet may set a gap here, which a capital straight after a word gives away."""
        self._may_part = True

    def follow_with(self, text: str, awaits_text: bool) -> None:
        """A line for after the one that is being written, or is about to be."""
        self._following = text
        if not awaits_text:
            self.end_line()
            self._add_following()

    def label(self, label: str) -> None:
        """For the next line that has text."""
        self._label = label

    def start_choice(self) -> None:
        if not LABEL.fullmatch(_text(self._runs).strip()):
            self.end_line()
            self._label = self._label or "-"

    def next_cell(self, style: Style) -> None:
        text = _text(self._runs).strip() if len(self._cell_starts) == 1 else ""
        if self._cell_starts:
            is_label = LABEL.fullmatch(text) or (text.endswith(":") and " " not in text)
            self._append(" " if is_label else " | ", replace(style, emphasis=Emphasis.NONE))
        self._cell_starts.append(len(self._runs))

    def picture(self, name: str | None) -> None:
        """`name` is None for a picture that the file lacks."""
        self.end_line()
        label, self._label = self._label, ""
        media = (name,) if name else ()
        self._lines.append(Line(len(self._lines) + 1, label, media=media, lost_picture=not name))

    def break_line(self, style: Style) -> None:
        if self._runs:
            self.end_line()
        elif style.code:
            self._lines.append(Line(len(self._lines) + 1, "", code=True))
        else:
            self.end_paragraph()

    def end_line(self) -> None:
        runs, has_emphasis = self._runs, self._has_emphasis
        if not runs:
            return
        self._runs, self._cell_starts, self._has_emphasis = [], [], False
        if not has_emphasis:
            self._add(_text(runs), _PLAIN)
        elif self._style.code or self._style.in_row or not runs[1:]:
            self._add(_text(runs), standing_of(runs))
        else:
            for piece in options_among(runs):
                self._add(_text(piece), standing_of(piece))

    def _add(self, text: str, standing: Standing) -> None:
        style, label = self._style, self._label
        if not text.strip(" " if label and not style.in_row else " |"):
            return
        if style.in_row and " | " not in text.strip(" |"):
            text = text.strip(" |")  # one filled cell makes no row
        elif style.in_card_table and text.lstrip().startswith("|"):
            text = f"| {text}"  # or the bar after an empty first cell would pass for the border
        if style.code:
            text, indent = text.rstrip(), indent_of(text)
        else:
            text, indent = " ".join(text.split()), max(style.depth - bool(label), 0) * _INDENT
        if label == "-" and LABEL.match(text):
            label = ""
        text, code, self._label = f"{label} {text}" if label else text, style.code and not label, ""
        number = len(self._lines) + 1
        line = Line(
            number, text, indent, style.heading, standing.is_emphasised, code, reveals=style.reveals
        )
        self._lines.append(line)
        if standing is not _PLAIN:
            self._standings[number] = standing
        self._add_following()

    def end_paragraph(self) -> None:
        self.end_line()
        last = self._lines[-1] if self._lines else None
        if last and (last.text or last.code or last.media or last.lost_picture):
            self._lines.append(Line(len(self._lines) + 1, ""))

    def document(self, title: str, media: Mapping[str, bytes]) -> Document:
        self.end_line()
        return document_of(with_telling_emphasis(self._lines, self._standings), title, media)

    def _append(self, text: str, style: Style) -> None:
        if not self._runs and not (text if style.code else text.strip()):
            return
        if not self._runs:
            self._style = style
        elif self._may_part and text[:1].isupper() and self._runs[-1][0][-1:].isalnum():
            text = f" {text}"
        self._may_part = False
        self._has_emphasis |= bool(style.emphasis)
        self._runs.append((text, style.emphasis))

    def _add_following(self) -> None:
        if self._following:
            self._lines.append(Line(len(self._lines) + 1, " ".join(self._following.split())))
            self._following = ""


def _text(runs: list[Run]) -> str:
    text = "".join([run for run, _ in runs]).replace("\n", " ")
    return text if text.isprintable() else cleaned(text).replace("\n", " ")


def document_of(lines: list[Line], title: str, media: Mapping[str, bytes]) -> Document:
    """For a file that has no lines of its own to show."""
    return Document(tuple(lines), tuple(map(_shown, lines)), title=title, media=media)


def _shown(line: Line) -> str:
    if line.media or line.lost_picture:
        return f"{line.text} [picture]".lstrip()
    return line.text if line.code else " " * line.indent + line.text
