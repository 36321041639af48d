"""A note's question and answer, each as one line of plain text."""

import re
from functools import lru_cache

from gpucards.domain.cards import Card
from gpucards.domain.faces import face, ordinals, without_html
from gpucards.domain.notes import Markup, Note
from gpucards.formats.markup import to_html

_LONGEST = 400  # characters
_MOST_READ = 20_000  # HTML may be mostly tags
_MARKDOWN_SIGNS = re.compile(r"```\w*|`([^`]*)`|\*\*|!\[[^\]\[]*\]\([^()]*\)|\\([^\w\s()]|_)")


@lru_cache(maxsize=256)
def gist(note: Note) -> tuple[str, str]:
    sides = face(note, ordinals(note)[0])
    answers = [option.text for option in note.right_options] or [sides.answer]
    # A card made from prose opens with its page and heading.
    front = sides.front.split("\n\n", 1)[-1] if note.generated else sides.front
    return _line(front, note.markup), " · ".join(_line(a, note.markup) for a in answers)


def quick_question(card: Card) -> str:
    """For a table, which cannot wait for Markdown's converter: only the commonest signs go."""
    if card.note.generated and card.ordinal == 0:  # or every row would open with one page's title
        return gist(card.note)[0]
    text = without_html(card.face.front[:_MOST_READ], card.note.markup)[:_LONGEST]
    if card.note.markup is Markup.MARKDOWN:
        text = _MARKDOWN_SIGNS.sub(lambda found: found[1] or found[2] or "", text)
    return " ".join(text.split()) or "(picture)"


def _line(text: str, markup: Markup) -> str:
    if markup is not Markup.PLAIN:
        text = without_html(to_html(text[: 10 * _LONGEST], markup), Markup.HTML)
    text = " ".join(text[: 2 * _LONGEST].split())
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
