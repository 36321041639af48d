"""Printed quizzes that write a verdict where a tick would stand, as in "[CORRECT] Slurm"."""

import re

from msgspec.structs import replace

from gpucards.domain.documents import Document, Line
from gpucards.importing.questions.cues import pattern
from gpucards.importing.questions.languages.cue import Cue

_EMPTY_BOX = "[ ] "
_WORDED_BOX = re.compile(rf"\[ ?{pattern(Cue.RIGHT)} ?\] ?(?=\S)", re.IGNORECASE)


def with_ticked_boxes(document: Document) -> Document:
    """Only where other lines have empty boxes: elsewhere the word opens a remark."""
    if not any(line.text.startswith(_EMPTY_BOX) for line in document.lines):
        return document

    def ticked(line: Line) -> Line:
        box = None if line.code else _WORDED_BOX.match(line.text)
        return replace(line, text=f"[x] {line.text[box.end() :]}") if box else line

    return replace(document, lines=tuple(map(ticked, document.lines)))
