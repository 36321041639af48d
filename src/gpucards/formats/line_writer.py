"""Builds a document's lines from runs of styled text."""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.documents import Document, Line
from gpucards.formats.text import cleaned, indent_of

_INDENT = 2
_LABEL = re.compile(r"\(?(?:[A-La-l]|\d{1,3})[.):、](?!\d)\s*")
_BULLET = re.compile(r"[-•*o] ")
_LETTER_LABEL = re.compile(r"\(?[A-La-l][.):、]\s")
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


class Style(Struct, frozen=True):
    emphasised: bool = False
    code: bool = False
    heading: int = 0
    depth: int = 0  # of lists
    script: str = ""  # "sup" or "sub"
    in_row: bool = False  # of a table whose rows each make one line


def list_label(numbering: str, number: int) -> str:
    """`numbering` is the first label of its kind: 1, a, A, i or I."""
    labels = {"a": tuple(ascii_lowercase), "i": _ROMAN}.get(numbering.lower(), ())
    label = labels[number - 1] if 0 < number <= len(labels) else str(number)
    return label.upper() if numbering.isupper() else label


def starts_with_label(text: str, with_text: bool = False) -> bool:
    return bool((_LETTER_LABEL if with_text else _LABEL).match(text))


def is_emphasised(runs: list[tuple[str, bool]]) -> bool:
    """Whether every word of a line's runs is, bar its label."""
    text = "".join(run for run, _ in runs).lstrip()
    label = _LABEL.match(text) or _BULLET.match(text)
    plain = sum(_weight(run) for run, emphasised in runs if not emphasised)
    leading = next((emphasised for run, emphasised in runs if run.strip()), False)
    label_weight = _weight(label[0]) if label else 0
    return _weight(text) > label_weight and plain <= (0 if leading else label_weight)


def _weight(text: str) -> int:
    return len(re.sub(r"[\s.,;]", "", text))


class LineWriter:
    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._runs: list[tuple[str, bool]] = []
        self._style = Style()
        self._label = ""
        self._cell_starts: list[int] = []  # in `_runs`

    def write(self, text: str, style: Style) -> None:
        if style.script:
            text = text.translate(_SCRIPTS[style.script])
        first, *others = text.split("\n") if style.code else [text]
        self._append(first, style)
        for other in others:
            self.break_line(style)
            self._append(other, style)

    def label(self, label: str) -> None:
        """For the next line that has text."""
        self._label = label

    def start_choice(self) -> None:
        if not _LABEL.fullmatch(self._text().strip()):
            self.end_line()
            self._label = self._label or "-"

    def next_cell(self) -> None:
        text = self._text().strip() if len(self._cell_starts) == 1 else ""
        if self._cell_starts:
            self._runs.append((" " if _LABEL.fullmatch(text) else " | ", False))
        self._cell_starts.append(len(self._runs))

    def picture(self, name: str | None) -> None:
        """`name` is None for a picture that the file lacks."""
        self.end_line()
        label, self._label = self._label, ""
        self._add(Line(0, label, media=(name,) if name else (), lost_picture=name is None))

    def break_line(self, style: Style) -> None:
        if self._runs:
            self.end_line()
        elif style.code:
            self._add(Line(0, "", code=True))
        else:
            self.end_paragraph()

    def end_line(self) -> None:
        text, runs, style = self._text(), self._runs, self._style
        self._runs, self._cell_starts = [], []
        if not text.strip(" |"):
            return
        if style.in_row and " | " not in text.strip(" |"):
            text = text.strip(" |")  # one filled cell makes no row
        if style.code:
            line = Line(0, text.rstrip(), indent_of(text), code=True)
        else:
            depth = max(style.depth - bool(self._label), 0)
            line = Line(0, " ".join(text.split()), depth * _INDENT, style.heading)
        if self._label and not (self._label == "-" and _LABEL.match(line.text)):
            line = replace(line, text=f"{self._label} {line.text}", code=False)
        self._label = ""
        self._add(replace(line, emphasised=is_emphasised(runs)))

    def end_paragraph(self) -> None:
        self.end_line()
        if self._lines and self._lines[-1] != Line(len(self._lines), ""):
            self._add(Line(0, ""))

    def document(self, title: str, media: Mapping[str, bytes]) -> Document:
        self.end_line()
        return document_of(self._lines, title, media)

    def _append(self, text: str, style: Style) -> None:
        if not self._runs and not (text if style.code else text.strip()):
            return
        if not self._runs:
            self._style = style
        self._runs.append((text, style.emphasised))

    def _text(self) -> str:
        text = "".join([run for run, _ in self._runs]).replace("\n", " ")
        return text if text.isprintable() else cleaned(text).replace("\n", " ")

    def _add(self, line: Line) -> None:
        self._lines.append(replace(line, number=len(self._lines) + 1))


def document_of(lines: list[Line], title: str, media: Mapping[str, bytes]) -> Document:
    """For a file that has no lines of its own to show."""
    return Document(tuple(lines), tuple(map(_shown, lines)), title=title, media=media)


def _shown(line: Line) -> str:
    if line.media or line.lost_picture:
        return f"{line.text} [picture]".lstrip()
    return line.text if line.code else " " * line.indent + line.text
