"""A short cut for long tables whose front column lists lettered options and nothing else.

The question finder takes far longer over a cell. It gets every cell that is less plain.
"""

import re
from string import ascii_lowercase, ascii_uppercase

from gpucards.domain.notes import Option
from gpucards.formats.records import Record
from gpucards.importing.questions.cues import pattern
from gpucards.importing.questions.languages.cue import Cue

_LABEL = re.compile(r"\s+(\(?[A-Ha-h][.)]) +")
_STEM = re.compile(r"[A-Z][\w ,'/%+=-]{8,400}[?:]", re.ASCII)
_OPTION = re.compile(
    r"(?:--?|/)?\w(?:[\w,'/%+=]| (?![-=+] )|-(?! )|\.(?=\d|[a-z]{2}))*+\.?", re.ASCII
)
_TELLING = re.compile(
    pattern(Cue.PICTURE, Cue.OPTION, Cue.QUESTION, Cue.ANSWER, Cue.RIGHT, Cue.WRONG, Cue.VOTE)
    + "|code|output|listing|snippet|script|program|below|above|__"
)
_FEWEST_OPTIONS = 3


def with_plain_options(record: Record, answer: str) -> Record | None:
    """The record with its options parted from its stem, and the right one marked."""
    stem, *rest = _LABEL.split(record.stem)
    labels, texts = rest[::2], rest[1::2]
    if len(texts) < _FEWEST_OPTIONS or not _STEM.fullmatch(stem):
        return None
    first = labels[0][-2]
    letters = (ascii_uppercase if first.isupper() else ascii_lowercase)[: len(labels)]
    if labels != [labels[0].replace(first, letter) for letter in letters]:
        return None
    if not all(map(_OPTION.fullmatch, texts)) or _TELLING.search(record.stem.lower()):
        return None
    # An option such as "B" or "A or" may be a label in disguise.
    if any(len(text) < 4 and not text[0].isdigit() for text in texts):
        return None
    right = tuple(
        at
        for at, (letter, label, text) in enumerate(zip(letters, labels, texts, strict=True))
        if answer in (letter.upper(), letter.lower(), f"{label} {text}")
        or (answer == text and text[:2].isalpha())
    )
    if len(right) != 1:
        return None
    return record._replace(stem=stem, options=tuple(map(Option, texts)), marked=right)
