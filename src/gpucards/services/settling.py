"""What a note asks of the user before it can be studied, and what their reply makes of it."""

import html
import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.faces import without_html
from gpucards.domain.identity import folded
from gpucards.domain.notes import Kind, Markup, Note
from gpucards.importing.questions.evidence import Clue, Evidence, reason_to_hold
from gpucards.services import notes

# The reason for a dispute quotes both answers, and cuts one of 300 characters short.
_DISPUTE = re.compile(r" gives “(.{1,299})”; your card had “(.{1,299})”\.$")
_PICTURE_ADDED = "You have added its picture. Check the answer against it."


class Query(Struct, frozen=True):
    chosen: tuple[int, ...] = ()  # to begin with: only what the text gave and nothing disputes
    doubted: tuple[int, ...] = ()  # a key that the note has and that is not to be trusted
    wanted: int | None = None  # how many answers the question asks for, if it says
    several: bool = False
    answers: tuple[str, ...] = ()  # of a basic note, where two sources disagree
    lacks_picture: bool = False


def query_of(note: Note) -> Query:
    reason, key = note.held or "", note.correct or ()
    lacks_picture = "picture" in reason and "“" not in reason and reason != _PICTURE_ADDED
    if note.kind is not Kind.CHOICE:
        return Query(answers=_rival_answers(note), lacks_picture=lacks_picture)
    wanted = _answers_wanted(note)
    is_partial = 0 < len(key) < (wanted or 0) and "“" not in reason
    trusted = note.held is None or is_partial or lacks_picture or reason == _PICTURE_ADDED
    return Query(
        chosen=key if trusted else (),
        doubted=() if trusted else key,
        wanted=wanted,
        several=(wanted or len(key)) > 1,
        lacks_picture=lacks_picture,
    )


def settled(note: Note, chosen: Sequence[int], answer: str) -> Note:
    """With the chosen options as its key or, if it has no options, with this answer."""
    if note.kind is Kind.CHOICE:
        return notes.checked(notes.keyed(note, chosen))
    return notes.checked(replace(note, answer=answer, held=None))


def pictured(note: Note, names: Iterable[str]) -> Note:
    """It stays held, so that the user sees the picture before accepting the key."""
    return replace(note, media=tuple(dict.fromkeys((*note.media, *names))), held=_PICTURE_ADDED)


def _answers_wanted(note: Note) -> int | None:
    """The one size of key that the importer would accept."""
    options = [option.text for option in note.options]
    sizes = [
        size
        for size in range(1, len(options) + 1)
        if not reason_to_hold(note.stem, options, Evidence([Clue(tuple(range(size)))]))
    ]
    return sizes[0] if len(sizes) == 1 else None


def _rival_answers(note: Note) -> tuple[str, ...]:
    quoted = _DISPUTE.search(note.held or "")
    if quoted is None:
        return ()
    own = folded(without_html(note.answer, note.markup))
    as_markup = html.escape if note.markup is Markup.HTML else str
    return tuple(note.answer if text == own else as_markup(text) for text in quoted.groups())
