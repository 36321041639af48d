"""A note is the content that one or more cards ask about."""

from enum import StrEnum

from msgspec import Struct

DEFAULT_DECK = "My cards"


class Kind(StrEnum):
    CHOICE = "choice"
    BASIC = "basic"
    CLOZE = "cloze"


class Markup(StrEnum):
    PLAIN = "plain"  # every character shows as typed
    MARKDOWN = "markdown"  # raw HTML shows as text
    HTML = "html"  # from Anki; cleaned before display


class Option(Struct, frozen=True, gc=False):
    text: str
    note: str = ""


class Source(Struct, frozen=True, gc=False):
    file: str = ""
    line: int | None = None
    key_origin: str = ""  # completes "key from ...", as in "line 8" or "the key file"
    url: str = ""
    title: str = ""  # of the page at `url`


class Note(Struct, frozen=True, gc=False):
    kind: Kind
    stem: str  # a cloze note marks its blanks here: {{c1::hidden::optional hint}}
    options: tuple[Option, ...] = ()  # in source order, without labels
    correct: tuple[int, ...] | None = None  # rising indexes into `options`
    answer: str = ""  # the back of a basic note
    explanation: str = ""
    markup: Markup = Markup.PLAIN
    reversed: bool = False  # basic: also ask from back to front
    typed: bool = False  # the learner types the answer
    media: tuple[str, ...] = ()  # names of every picture and sound that the note uses
    deck: str = DEFAULT_DECK
    tags: tuple[str, ...] = ()  # none contains white space
    held: str | None = None  # why it cannot be studied yet, in plain words
    generated: bool = False  # made from prose
    source: Source = Source()
    uid: str = ""  # permanent; empty until stored, unless the file gives one

    @property
    def texts(self) -> tuple[str, ...]:
        if not self.options:
            return self.stem, self.answer, self.explanation
        per_option = (text for option in self.options for text in (option.text, option.note))
        return (self.stem, self.answer, self.explanation, *per_option)

    @property
    def right_options(self) -> tuple[Option, ...]:
        return tuple(self.options[index] for index in self.correct or ())


def tag_from(words: str) -> str:
    return "-".join(words.split())
