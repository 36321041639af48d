"""Anki's note types, and the template language that turns a note's fields into a card."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec import Struct

from gpucards.domain.faces import without_html
from gpucards.domain.notes import Markup

_PLACEHOLDER = re.compile(r"\{\{([^{}]*)\}\}")
_SCRIPT_OR_STYLE = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.S | re.I)
_ONLY_SPACE = re.compile(r"(?:\s|</?(?:br|div) ?/?>)*", re.IGNORECASE)
_READING = re.compile(r" ?(?<![^ >\]])([^ >\[]+)\[(?!sound:)([^\[\]]+)\]")
_BEFORE_ANSWER = re.compile(r"\s*(?:\{\{FrontSide\}\}\s*)?(?:<hr id=answer>\s*)?")

_FILTERS: dict[str, Callable[[str], str]] = {
    "text": lambda value: re.sub(r"<[^<>]*>", "", value),
    "kanji": lambda value: _READING.sub(r"\1", value),
    "kana": lambda value: _READING.sub(r"\2", value),
    "furigana": lambda value: _READING.sub(r"\1(\2)", value),
}
# These make a text box, speech or a link in Anki, not text.
_UNSHOWN = {"type", "tts", "tts-voices", "cloze-only"}


class Side:
    """The template of a card's front or back, parsed once."""

    def __init__(self, source: str, *, is_back: bool) -> None:
        pieces = _PLACEHOLDER.split(without_scripts(source))
        self._is_back = is_back
        self._start = pieces[0]
        self._steps = [
            (*_parse(placeholder.strip()), literal)
            for placeholder, literal in zip(pieces[1::2], pieces[2::2], strict=True)
        ]

    def render(self, fields: Mapping[str, str]) -> tuple[str, str | None, list[str]]:
        """The HTML, what is to be typed if there is a box for it, and what hides behind links."""
        html, typed, hints = [self._start] if self._start else [], None, []
        unmet = 0  # how many conditions are open, counted from the first that failed
        for sign, name, filters, literal in self._steps:
            value = fields.get(name, "")
            if sign == "/":
                unmet = max(unmet - 1, 0)
            elif sign:
                unmet += bool(unmet) or is_empty(value) == (sign == "#")
            elif unmet:
                pass
            elif not filters:
                html.append(value)
            elif "type" in filters:
                typed = value
            elif "hint" in filters and not self._is_back:
                hints.append(value)
            elif _UNSHOWN.isdisjoint(filters) and not (self._is_back and "cloze" in filters):
                html.append(_filtered(value, filters))
            if literal and not unmet:
                html.append(literal)
        return "".join(html), typed, hints


class Template(Struct, frozen=True, dict=True):
    name: str
    front_source: str
    back_source: str

    @cached_property
    def front(self) -> Side:
        return Side(self.front_source, is_back=False)

    @cached_property
    def back(self) -> Side:
        return Side(self.back_source, is_back=True)


class NoteType(Struct, frozen=True, dict=True):
    name: str
    fields: tuple[str, ...]
    templates: tuple[Template, ...]
    is_cloze: bool = False

    @cached_property
    def has_scripts(self) -> bool:
        return "<script" in self._sources.lower()

    @cached_property
    def may_show_origin(self) -> bool:
        """Whether a template may name what Anki fills in: the tags, the deck or the type."""
        return any(name in self._sources for name in ("Tags", "Deck", "Subdeck", "Type"))

    @cached_property
    def is_bare(self) -> bool:
        """Whether its only card shows the first field and then the second, as Anki's Basic does."""
        if self.is_cloze or len(self.templates) != 1 or len(self.fields) < 2:
            return False
        front, back = (f"{{{{{name}}}}}" for name in self.fields[:2])
        above, found, below = self.templates[0].back_source.partition(back)
        is_answered = found and _BEFORE_ANSWER.fullmatch(above) and not below.strip()
        return bool(is_answered) and self.templates[0].front_source.strip() == front

    @property
    def _sources(self) -> str:
        return "".join(each.front_source + each.back_source for each in self.templates)


def is_empty(value: str) -> bool:
    return not value[:1].isalnum() and bool(_ONLY_SPACE.fullmatch(value))


def without_scripts(html: str) -> str:
    return _SCRIPT_OR_STYLE.sub("", html)


def as_text(html: str) -> str:
    return " ".join(without_html(html, Markup.HTML).split())


def _parse(placeholder: str) -> tuple[str, str, tuple[str, ...]]:
    """The sign of a condition, the field's name, and its filters in the order they apply."""
    if placeholder.startswith(("#", "^", "/")):
        return placeholder[0], placeholder[1:].strip(), ()
    *filters, name = placeholder.split(":")
    return "", name.strip(), tuple(each.strip().partition(" ")[0] for each in reversed(filters))


def _filtered(value: str, filters: tuple[str, ...]) -> str:
    for name in filters:
        value = _FILTERS.get(name, str)(value)
    return value
