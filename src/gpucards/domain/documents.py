"""Text, Markdown, HTML, PDF and DOCX, all reduced to lines."""

from collections.abc import Mapping

from msgspec import Struct, field

from gpucards.domain.notes import Markup


class Line(Struct, frozen=True):
    number: int  # from 1: the line of `Document.shown` that this came from
    text: str  # with its list label spelled out ("B. ", "- ", "[x] "); empty between paragraphs
    indent: int = 0
    heading: int = 0  # the level, or 0
    emphasised: bool = False  # all of it, bar its label, is bold, underlined or highlighted
    code: bool = False  # inside a code block
    media: tuple[str, ...] = ()  # pictures that stand here, by their names in `Document.media`
    lost_picture: bool = False  # a picture stands here, and the file does not contain it
    reveals: bool = False  # the label of a button that unfolds what follows
    runs_over: tuple[int, ...] = ()  # the numbers of the further lines that it was wrapped onto

    @property
    def last_number(self) -> int:
        return max((self.number, *self.runs_over))


class Document(Struct, frozen=True):
    lines: tuple[Line, ...]
    shown: tuple[str, ...]  # the source as the preview shows it
    markup: Markup = Markup.PLAIN  # of each line's text
    title: str = ""
    media: Mapping[str, bytes] = field(default_factory=dict)
