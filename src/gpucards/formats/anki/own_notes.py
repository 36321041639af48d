"""Our notes as Anki notes. A field that no card shows holds the original, for the way back."""

import html
import json
import re
import unicodedata
import zlib
from collections.abc import Mapping
from itertools import starmap
from operator import itemgetter
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from gpucards.domain.faces import without_html
from gpucards.domain.media import is_picture, is_sound
from gpucards.domain.notes import Kind, Markup, Note, Option, Source
from gpucards.formats.anki.templates import NoteType, Template
from gpucards.formats.markup import to_html

ORIGINAL = "gpucards original"

_SHOWN = ("Question", "Options", "Answer", "Explanation", "Reverse", "Typed")
_text_fields = itemgetter(*map(_SHOWN.index, ("Question", "Answer", "Explanation")))
_WHY = '{{#Explanation}}<div class="why">{{Explanation}}</div>{{/Explanation}}'
_QUESTION = "{{Question}}{{Options}}{{#Typed}}{{type:Typed}}{{/Typed}}"
_BLANKS = "{{cloze:Question}}{{#Typed}}{{type:cloze:Question}}{{/Typed}}"

STANDARD = NoteType(
    "gpucards",
    (*_SHOWN, ORIGINAL),
    (
        Template("Card", _QUESTION, _QUESTION + "<hr id=answer>{{Answer}}" + _WHY),
        Template(
            "Reverse",
            "{{#Reverse}}{{Answer}}{{/Reverse}}",
            "{{FrontSide}}<hr id=answer>{{Question}}" + _WHY,
        ),
    ),
)
CLOZE = NoteType(
    "gpucards cloze", STANDARD.fields, (Template("Cloze", _BLANKS, _BLANKS + _WHY),), is_cloze=True
)
STYLE = """\
.card { font: 18px/1.5 sans-serif; text-align: left; max-width: 44em; margin: 1em auto; }
.cloze { font-weight: bold; color: #2f7d32; }
.nightMode .cloze { color: #8fd694; }
.why, li { margin-top: 0.6em; }
pre { overflow-x: auto; }
img { max-width: 100%; }
"""

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f]")  # which Anki removes from fields
# In plain text, what Anki would take for a formula or a sound.
_ACTS_IN_ANKI = re.compile(r"\\(?=[(\[])|\[(?=sound:|latex\]|\$|anki:)")
_MORE_THAN_A_BREAK = re.compile("<(?!br>)")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_JSON_ESCAPES = [
    (signs, f"{signs[:-1]}\\u{ord(signs[-1]):04x}") for signs in ("<", ">", "&", "{{", "[s", "\x7f")
]


class _Original(Struct, frozen=True, array_like=True):
    checksums: list[int]  # of the fields that show
    # The stem, answer and explanation are None where their field holds them as they are.
    texts: tuple[Kind, Markup, str | None, str | None, str | None]
    options: list[tuple[str, str]]
    correct: tuple[int, ...] | None
    flags: tuple[bool, bool, bool]  # reversed, typed and generated
    media: tuple[str, ...]
    tags: tuple[str, ...]
    source: tuple[str, str, str, str]  # file, key origin, url and title
    line: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None


def to_fields(note: Note) -> list[str]:
    markup, source, is_choice = note.markup, note.source, note.kind is Kind.CHOICE
    fields = (
        _html(note.stem, markup) + _unplaced_media(note),
        _options(note) if is_choice else "",
        _key(note) if is_choice else _html(note.answer, markup),
        _html(note.explanation, markup) + _link(source),
        "y" if note.reversed and note.kind is Kind.BASIC else "",
        _to_type(note) if note.typed else "",
    )
    shown = [field and _as_anki_keeps(field) for field in fields]
    stem, answer, explanation = _text_fields(shown)
    original = _Original(
        _checksums(shown),
        (
            note.kind,
            markup,
            None if note.stem == stem else note.stem,
            None if note.answer == answer else note.answer,
            None if note.explanation == explanation else note.explanation,
        ),
        [(option.text, option.note) for option in note.options],
        note.correct,
        (note.reversed, note.typed, note.generated),
        note.media,
        note.tags,
        (source.file, source.key_origin, source.url, source.title),
        source.line,
    )
    return [*shown, _inert(msgspec.json.encode(original).decode())]


def from_fields(fields: Mapping[str, str]) -> Note | None:
    """None if edits made in Anki leave only what its cards show to go by."""
    try:
        shown = [fields[name] for name in _SHOWN]
        original = msgspec.json.decode(fields[ORIGINAL], type=_Original)
        sums = zip(_SHOWN, _checksums(shown), original.checksums, strict=True)
        edited = {name for name, now, before in sums if now != before}
    except (msgspec.DecodeError, ValueError, KeyError, RecursionError):
        return None
    note = _note(original, shown)
    if note.kind is Kind.CHOICE and not note.correct:
        return None
    if not edited:
        return note
    if note.kind is not Kind.CHOICE or edited - {"Question", "Explanation"}:
        return None
    options = (
        Option(_html(each.text, note.markup), _html(each.note, note.markup))
        for each in note.options
    )
    return replace(
        note,
        markup=Markup.HTML,
        stem=fields["Question"],
        options=tuple(options),
        explanation=fields["Explanation"],
    )


def _note(original: _Original, shown: list[str]) -> Note:
    kind, markup, *texts = original.texts
    stem, answer, explanation = (
        as_shown if text is None else text
        for text, as_shown in zip(texts, _text_fields(shown), strict=True)
    )
    file, key_origin, url, title = original.source
    is_reversed, typed, generated = original.flags
    right = sorted(set(range(len(original.options))).intersection(original.correct or ()))
    return Note(
        kind,
        stem,
        tuple(starmap(Option, original.options)),
        tuple(right) or None,
        answer,
        explanation,
        markup,
        is_reversed,
        typed,
        original.media,
        tags=original.tags,
        generated=generated,
        source=Source(file, original.line, key_origin, url, title),
    )


def _checksums(fields: list[str]) -> list[int]:
    return [zlib.crc32(field.encode()) if field else 0 for field in fields]


def _inert(text: str) -> str:
    """The same JSON, with nothing left in it that Anki would normalise, show or play."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)
    for sign, escaped in _JSON_ESCAPES:
        if sign[0] in text:  # one character is found ten times as fast as two
            text = text.replace(sign, escaped)
    return text


def _as_anki_keeps(field: str) -> str:
    return (
        field
        if field.isascii() and field.isprintable()
        else unicodedata.normalize("NFC", _CONTROL.sub("", field))
    )


def _html(text: str, markup: Markup) -> str:
    if not text:
        return ""
    if markup is Markup.PLAIN:
        page = to_html(text, markup)
        may_act = "\\" in text or "[" in text
        return _ACTS_IN_ANKI.sub(r"<span>\g<0></span>", page) if may_act else page
    has_formula = "$" in text and "$$" in text
    if markup is Markup.HTML and not has_formula and not _MORE_THAN_A_BREAK.search(text):
        return text  # nothing in it needs cleaning
    page = to_html(text, markup, formula=_mathjax if has_formula else None)
    # A lone paragraph would push an option's text below its letter.
    return page[3:-4] if page.rfind("<p>") == 0 and page.endswith("</p>") else page


def _mathjax(latex: str, display: bool) -> str:
    return rf"\[{html.escape(latex)}\]" if display else rf"\({html.escape(latex)}\)"


def _options(note: Note) -> str:
    items = "".join(f"<li>{_html(option.text, note.markup)}</li>" for option in note.options)
    wanted = len(note.right_options)
    return f'<ol type="A">{items}</ol>' + (f"<i>Choose {wanted}.</i>" if wanted > 1 else "")


def _key(note: Note) -> str:
    right, remarks = [], []
    for index, option in enumerate(note.options):
        letter = chr(ord("A") + index) if index < 26 else str(index + 1)
        if index in (note.correct or ()):
            right.append(f"<div><b>{letter}.</b> {_html(option.text, note.markup)}</div>")
        if option.note:
            remarks.append(f'<div class="why">{letter}: {_html(option.note, note.markup)}</div>')
    return "".join(right + remarks)


def _to_type(note: Note) -> str:
    if note.kind is not Kind.BASIC:
        return "y" if note.kind is Kind.CLOZE else ""
    return html.escape(without_html(to_html(note.answer, note.markup), Markup.HTML), quote=False)


def _unplaced_media(note: Note) -> str:
    if not note.media:
        return ""
    placed = "" if note.markup is Markup.PLAIN else "".join(note.texts)
    pictures = (name for name in note.media if is_picture(name) and name not in placed)
    return "".join(f'<div><img src="{html.escape(name)}"></div>' for name in pictures) + "".join(
        f"[sound:{name}]" for name in note.media if is_sound(name)
    )


def _link(source: Source) -> str:
    if not source.url.startswith(("http://", "https://")):
        return ""
    title = html.escape(source.title or source.url)
    return f'<div class="why"><a href="{html.escape(source.url)}">{title}</a></div>'
