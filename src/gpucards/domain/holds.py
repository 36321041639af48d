"""The reasons for holding a note that settling acts on. A collection stores the sentence itself,
so a released wording must always be recognised."""

import re
from collections.abc import Iterable
from enum import Enum, auto

MISSING_PICTURE = "The question depends on a picture that the file does not contain."
PICTURE_ADDED = "You have added its picture. Check the answer against it."

_EARLIER_MISSING_PICTURE = "It depends on a picture that the file does not contain."
_QUOTED_CHARACTERS = 300
_DISPUTE = re.compile(r" gives “(.*?)”; your card had “(.*)”\.$")


class Hold(Enum):
    LACKS_PICTURE = auto()
    HAS_NEW_PICTURE = auto()
    DISPUTED = auto()  # two sources give different keys
    OTHER = auto()


def kind_of(reason: str) -> Hold:
    if reason in (MISSING_PICTURE, _EARLIER_MISSING_PICTURE):
        return Hold.LACKS_PICTURE
    if reason == PICTURE_ADDED:
        return Hold.HAS_NEW_PICTURE
    return Hold.DISPUTED if _DISPUTE.search(reason) else Hold.OTHER


def dispute(origin: str, theirs: Iterable[str], mine: Iterable[str]) -> str:
    """Each side is the texts of its right answers, a line each."""
    return f"{origin} gives {_quoted(theirs)}; your card had {_quoted(mine)}."


def rival_answers(reason: str) -> tuple[str, ...]:
    """What a dispute quotes, theirs first, unless a side is empty or was cut short."""
    found = _DISPUTE.search(reason)
    answers = found.groups() if found else ()
    return answers if all(0 < len(text) < _QUOTED_CHARACTERS for text in answers) else ()


def _quoted(texts: Iterable[str]) -> str:
    return " and ".join(f"“{text[:_QUOTED_CHARACTERS]}”" for text in texts)
