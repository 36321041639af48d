"""One note, as the lines between two rules."""

import re

from gpucards.domain.identity import content_hash
from gpucards.domain.media import is_picture
from gpucards.domain.notes import Markup, Note, Option, Source
from gpucards.formats.deck_file.card_reader import BOTH_WAYS, TYPED, doubt, evident_kind
from gpucards.formats.deck_file.escapes import escape, escape_value, write_comment

# Code, tables, lists and indented lines keep their shape only from the start of a line.
_OPENS_BLOCK = re.compile(r"```|~~~|\||[-*+] |\d+\. ")
_LATER_LINE = re.compile(r"\n(?=[^\n])")


def write_card(note: Note) -> str:
    manner = ", ".join([TYPED] * note.typed + [BOTH_WAYS] * note.reversed)
    answer_label = f"Answer ({manner}):" if manner else "Answer:"
    options = (
        _option(option, index in (note.correct or ()), note.markup)
        for index, option in enumerate(note.options)
    )
    media = " ".join(f"![{name}]" if is_picture(name) else f"[{name}]" for name in note.media)
    paragraphs = [
        escape(note.stem, note.markup),
        "\n".join(options),
        (note.answer or manner) and _after(answer_label, escape(note.answer, note.markup)),
        note.explanation and _after("Why:", escape(note.explanation, note.markup)),
        media and f"Media: {media}",
        note.held and f"Held: {escape_value(note.held)}",
        "Tags: " + ", ".join(map(_tag, note.tags)) if note.tags else "",
        _citation(note.source),
        _details(note),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _after(label: str, text: str) -> str:
    needs_own_line = _OPENS_BLOCK.match(text) or "\n " in text or "\n\t" in text
    return f"{label}\n{text}" if needs_own_line else f"{label} {text}".rstrip()


def _option(option: Option, right: bool, markup: Markup) -> str:
    text = _after("- [x]" if right else "- [ ]", escape(option.text, markup))
    if option.note:
        quoted = escape(option.note, markup).split("\n")
        text += "".join(f"\n> {line}" if line else "\n>" for line in quoted)
    return _LATER_LINE.sub("\n  ", text)


def _tag(tag: str) -> str:
    """A leading # would be read as the sign of a hashtag."""
    written = escape_value(tag, ",")
    return f"&#x0023;{written[1:]}" if written.startswith("#") else written


def _citation(source: Source) -> str:
    if not source.url and not source.title:
        return ""
    if not source.title and re.fullmatch(r"https?://\S+", source.url):
        return f"Source: {escape_value(source.url, '>')}"
    if not source.url and "://" not in source.title:
        return f"Source: {escape_value(source.title, '[')}"
    return f"Source: [{escape_value(source.title, '[]')}]({escape_value(source.url, ' ()')})"


def _details(note: Note) -> str:
    return write_comment(
        {
            "id": note.uid or None,
            "version": content_hash(note) if note.uid else None,
            "kind": None if note.kind is evident_kind(note.stem, note.options) else note.kind,
            "markup": None if note.markup is Markup.MARKDOWN else note.markup,
            "generated": "yes" if note.generated else None,
            "checked": "yes" if not note.held and doubt(note) else None,
            "file": note.source.file,
            "line": note.source.line,
            "key from": note.source.key_origin or None,
        }
    )
