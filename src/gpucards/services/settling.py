"""What a note asks of the user before it can be studied, and what their reply makes of it."""

import html
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.faces import without_html
from gpucards.domain.holds import PICTURE_ADDED, Hold, kind_of, rival_answers
from gpucards.domain.identity import folded
from gpucards.domain.notes import Kind, Markup, Note
from gpucards.importing.questions.keys.evidence import answers_wanted, asks_for_several
from gpucards.services import notes


class Query(Struct, frozen=True):
    chosen: tuple[int, ...] = ()  # to begin with: only what the text gave and nothing disputes
    doubted: tuple[int, ...] = ()  # a key that the note has and that is not to be trusted
    wanted: int | None = None  # how many answers the question asks for, if it says
    several: bool = False
    answers: tuple[str, ...] = ()  # of a basic note, where two sources disagree
    lacks_picture: bool = False


def query_of(note: Note) -> Query:
    hold, key = kind_of(note.held or ""), note.correct or ()
    lacks_picture = hold is Hold.LACKS_PICTURE
    if note.kind is not Kind.CHOICE:
        return Query(answers=_rival_answers(note), lacks_picture=lacks_picture)
    wanted = answers_wanted(note.stem, [option.text for option in note.options])
    if wanted and wanted > len(note.options):
        wanted = None
    is_partial = len(key) < (wanted or 0) and hold is not Hold.DISPUTED
    trusted = note.held is None or is_partial or lacks_picture or hold is Hold.HAS_NEW_PICTURE
    return Query(
        chosen=key if trusted else (),
        doubted=() if trusted else key,
        wanted=wanted,
        several=(wanted or len(key)) > 1 or asks_for_several(note.stem),
        lacks_picture=lacks_picture,
    )


def settled(note: Note, chosen: Sequence[int], answer: str) -> Note:
    """With the chosen options as its key or, if it has no options, with this answer."""
    if note.kind is Kind.CHOICE:
        return notes.checked(notes.keyed(note, chosen))
    return notes.checked(replace(note, answer=answer, held=None))


def pictured(note: Note, names: Iterable[str]) -> Note:
    """It stays held, so that the user sees the picture before accepting the key."""
    return replace(note, media=tuple(dict.fromkeys((*note.media, *names))), held=PICTURE_ADDED)


def _rival_answers(note: Note) -> tuple[str, ...]:
    quoted = rival_answers(note.held or "")
    own = folded(without_html(note.answer, note.markup))
    as_markup = html.escape if note.markup is Markup.HTML else str
    return tuple(note.answer if text == own else as_markup(text) for text in quoted)
