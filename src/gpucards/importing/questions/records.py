"""Marks and answer lines in a table or a bank, under the same rules as those in a text."""

from collections.abc import Sequence

from gpucards.domain.documents import Line
from gpucards.domain.notes import Option
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.options import read_choices
from gpucards.importing.questions.keys.signs import learn_signs, take_signs
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.rows import Row

_NO_LINE = Line(0, "")
_LINES_TO_KEY = 2
_MOSTLY = 0.8


def marked_options(
    questions: Sequence[Sequence[Option]],
) -> list[tuple[tuple[Option, ...], tuple[int, ...]]]:
    """Each question's options without their marks, and the right ones.

    Empty unless most have a mark: a few stars are only part of the text.
    """
    asked = [read_choices([[_row(one.text)] for one in options]) for options in questions]
    if any(one.is_picked or one.is_voted for choices in asked for one in choices):
        return []
    signs = learn_signs(asked)
    found = []
    for options, choices in zip(questions, asked, strict=True):
        signed = take_signs(choices, signs) if signs.is_plain else []
        right = [at for at, one in enumerate(choices) if one.verdict] or signed
        bare = tuple(
            Option(_text(one.rows), option.note or _text(one.note))
            for option, one in zip(options, choices, strict=True)
        )
        found.append((bare, tuple(right) if len(right) < len(choices) else ()))
    return found if sum(bool(right) for _, right in found) >= max(2, _MOSTLY * len(found)) else []


def opening_key(explanation: str) -> tuple[str, str]:
    """What an answer line gives, perhaps under a verdict, and the text after it."""
    lines = explanation.split("\n", _LINES_TO_KEY)
    for at, text in enumerate(map(str.strip, lines[:_LINES_TO_KEY])):
        row = classified(_NO_LINE, text, False) if text else _row(text)
        if row.role is roles.ANSWER:
            return row.body, "\n".join(lines[at + 1 :]).strip()
        if row.role is not roles.VERDICT:
            break
    return "", explanation


def _row(text: str) -> Row:
    return Row(roles.TEXT, _NO_LINE, text, False, text)


def _text(rows: Sequence[Row]) -> str:
    return "".join(row.text for row in rows)
