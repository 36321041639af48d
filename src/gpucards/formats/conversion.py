"""A note's text in another markup."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from gpucards.domain.faces import without_html
from gpucards.domain.notes import Markup, Note, Option
from gpucards.formats.markup import to_html

_PLACED_PICTURE = re.compile(r"""<img\b[^<>]*?\bsrc=["']?([\w.-]+)[^<>]*>""", re.IGNORECASE)
_PICTURE_MARK = "\ufdd4"  # a non-character, so it means nothing in a card
_MARKDOWN_SIGN = re.compile(
    r"[`*|$~\\]|(?<![^\W_])_|_(?![^\W_])|\](?=[(:\[])|^[>#+-](?![\w-])|^-(?=-+$)|(?<=^\d)\.(?= )",
    re.MULTILINE,
)
_SIGN_WITHOUT_ESCAPE = re.compile(r"&(?=#?\w+;)|<(?=https?:|ftps?:)|^=(?==*$)", re.MULTILINE)
_INDENT = re.compile(r"^ +| {2,}", re.MULTILINE)


def with_markup(note: Note, markup: Markup) -> Note:
    """Reads as before, as far as the new markup allows. Markdown's signs stay in plain text."""
    if markup is note.markup:
        return note
    convert = _converter(note.markup, markup)
    return replace(
        note,
        markup=markup,
        stem=convert(note.stem),
        options=tuple(Option(convert(each.text), convert(each.note)) for each in note.options),
        answer=convert(note.answer),
        explanation=convert(note.explanation),
    )


def _converter(before: Markup, after: Markup) -> Callable[[str], str]:
    if after is Markup.HTML:
        return lambda text: to_html(text, before)
    written = _as_markdown if after is Markup.MARKDOWN else str
    if before is not Markup.HTML:
        return written

    def from_html(text: str) -> str:
        marked = _PLACED_PICTURE.sub(rf"{_PICTURE_MARK}\1{_PICTURE_MARK}", text)
        pieces = without_html(marked, before).split(_PICTURE_MARK)
        return "".join(f"![]({p})" if at % 2 else written(p) for at, p in enumerate(pieces))

    return from_html


def _as_markdown(text: str) -> str:
    text = _SIGN_WITHOUT_ESCAPE.sub(lambda sign: f"&#{ord(sign[0])};", text)
    return _INDENT.sub(lambda run: "\xa0" * len(run[0]), _MARKDOWN_SIGN.sub(r"\\\g<0>", text))
