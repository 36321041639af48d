"""The cards that a note yields, and what each of them asks and hides."""

from msgspec import Struct

from gpucards.domain import cloze
from gpucards.domain.notes import Kind, Markup, Note

REVERSE = 1  # the ordinal of a reversed note's second card


class Face(Struct, frozen=True):
    """Both texts are in the note's markup. A choice card's answer is empty."""

    front: str
    answer: str


def ordinals(note: Note) -> list[int]:
    """One per card. A cloze card's ordinal is its blank's number less one."""
    if note.kind is Kind.CLOZE:
        return [number - 1 for number in cloze.numbers(note.stem)] or [0]
    return [0, REVERSE] if note.kind is Kind.BASIC and note.reversed else [0]


def face(note: Note, ordinal: int) -> Face:
    if note.kind is Kind.CLOZE:
        return Face(cloze.question(note.stem, ordinal + 1), cloze.hidden(note.stem, ordinal + 1))
    if ordinal == REVERSE:
        return Face(note.answer, note.stem)
    return Face(note.stem, note.answer)


def without_html(text: str, markup: Markup) -> str:
    """Plain text and Markdown already read as text; HTML loses its tags."""
    if markup is not Markup.HTML:
        return text
    bare = text.replace("<br>", "\n")
    if "<" in bare or "&" in bare or "\0" in bare:  # many fields hold no other markup
        bare = _parsed_text(text)
    lines = (line.rstrip() for line in bare.replace("\xa0", " ").splitlines())
    return "\n".join(filter(None, lines)).strip()


def _parsed_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style"])
    for block in page.css("br, div, p, li, tr, pre, h1, h2, h3, h4, hr"):
        block.insert_before("\n")
        block.insert_after("\n")
    for cell in page.css("td, th"):
        cell.insert_after(" ")
    return page.text()
