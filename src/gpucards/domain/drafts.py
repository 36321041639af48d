"""What was read from one file, before anything is stored."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, field

from gpucards.domain.cards import CardHistory
from gpucards.domain.decks import Deck
from gpucards.domain.notes import Note


class Draft(Struct, frozen=True, gc=False):
    note: Note
    lines: tuple[int, ...] = ()  # of `Reading.shown`, from 1: every line that went into the note
    key_lines: tuple[int, ...] = ()  # those that gave the key
    number: int | None = None  # as printed beside the question, for matching a key list
    history: tuple[CardHistory, ...] = ()  # progress that came with the note
    as_read: Note | None = None  # the file's version, once the user has changed `note`
    edited_from: str = ""  # the content hash that it was exported with, if it was edited since
    marked: tuple[int, ...] = ()  # the key, if a held note's only doubt is what its mark means


class ColumnRole(StrEnum):
    QUESTION = "question"
    OPTION = "option"
    ANSWER = "answer"  # the key of a choice question, or the back of a basic one
    EXPLANATION = "explanation"
    TAGS = "tags"
    DECK = "deck"
    IGNORED = "ignored"


class Column(Struct, frozen=True):
    heading: str  # or its first value, in a table without a header
    role: ColumnRole


class Reading(Struct, frozen=True):
    name: str  # of the file, without its folder
    drafts: tuple[Draft, ...]
    shown: tuple[str, ...] = ()  # the source as the preview shows it
    decks: tuple[Deck, ...] = ()  # those that the file describes
    media: Mapping[str, bytes] = field(default_factory=dict)
    columns: tuple[Column, ...] = ()  # how a table was understood
    notices: tuple[str, ...] = ()  # what was left out or looks amiss, a sentence each
