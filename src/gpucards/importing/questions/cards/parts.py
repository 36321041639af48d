"""The pieces of one card, still as rows."""

from msgspec import Struct, field

from gpucards.importing.questions.rows import Row


class Parts(Struct):
    held: str | None
    explanation: list[Row]
    key_lines: tuple[int, ...]
    cue_lines: list[int]  # lines that gave a label or a cue, and no wording
    answer: list[Row] = field(default_factory=list)
    options: list[list[Row]] = field(default_factory=list)
    notes: list[list[Row]] = field(default_factory=list)
    correct: tuple[int, ...] | None = None
    marked: tuple[int, ...] = ()  # see `Draft.marked`
