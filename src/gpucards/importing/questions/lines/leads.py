"""What may open a line before its wording: a word or sign, a number, or both."""

import re
from typing import NamedTuple

from gpucards.formats.fields import Field, name_of
from gpucards.importing.questions import roles
from gpucards.importing.questions.rows import Row

_NUMBERED = re.compile(
    r"(\D{0,14}+)(?:\d{1,3}[.-])?(\d{1,4})[ºª°]?"
    r"(?:(?: ?/ ?| of )\d{1,4}(?:$|\s+(?=[A-Z]))|(?=[A-Z][a-z]* [a-z])"
    r"| ?[.:)\]|/>=~#-]{1,4}(?![\d/])\s*|\s+|$)"
)
_ARROW = r"[-=]{1,3}>+|[→⇒➡👉]\ufe0f?"
_UNNUMBERED = re.compile(
    rf"([^\W\d]{{1,15}})\s?[:：](?![:/])\s*|({_ARROW}|[^\w\s`*_\"'“«¿(\[<$/.-]{{1,2}}(?=\s|$))\s*"
)
_TURNS_CARD = re.compile(rf"(?:{_ARROW})\s*[^\s>]|\?\??$|%$")
_BACKS = (Field.KEY, Field.ANSWER)


class Lead(NamedTuple):
    word: str
    number: int | None
    rest: str


def numbered_lead(text: str) -> Lead | None:
    found = _NUMBERED.match(text)
    return Lead(found[1], int(found[2]), text[found.end() :]) if found else None


def unnumbered_lead(text: str) -> Lead | None:
    found = _UNNUMBERED.match(text)
    return Lead(found[1] or found[2], None, text[found.end() :]) if found else None


def opens_back(row: Row) -> bool:
    """Flashcards are turned by an arrow, a sign on a line of its own, or a word such as "Back"."""
    if row.role in (roles.HEADER, roles.NUMBERED, roles.CODE):
        return False
    if _TURNS_CARD.match(row.text):
        return True
    lead = unnumbered_lead(row.body)
    if lead is None:
        return False
    return name_of(lead.word).field in _BACKS or lead.word.lower().startswith("defini")
