"""Anki's "Notes in Plain Text": header lines such as `#separator:tab`, then a row per note."""

import csv
import html
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain

from msgspec.structs import replace

from gpucards.domain import cloze
from gpucards.domain.cards import CardHistory
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_FILE_BYTES
from gpucards.domain.notes import Source
from gpucards.formats.anki import own_notes
from gpucards.formats.anki.catalogue import deck_name
from gpucards.formats.anki.conversion import AnkiCard, AnkiNote, Converter
from gpucards.formats.anki.losses import Loss
from gpucards.formats.anki.templates import NoteType, Template, is_empty
from gpucards.formats.tables import Row, unwrapped

_HEADER = re.compile(
    r"#(separator|html|columns|if matches|(?:guid|notetype|deck|tags)(?: column)?):(.*)", re.I
)
_OPENING = re.compile(r"\ufeff?\s*#(?:separator|html|\w+ column):", re.IGNORECASE)
_SPECIAL = ("guid", "notetype", "deck", "tags")
_NUMBER = re.compile(r"[0-9]{1,9}")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_COMMON_HTML = re.compile(r"<(?:br|div|img|b|i|p|span)\b[^<>]*>|&nbsp;")
_LETTERED_OPTIONS = re.compile(r"(?:<\w+>)*\(?A[.)] .*[>\n]\(?B[.)] ", re.DOTALL | re.IGNORECASE)

# The file names each note's type but holds no templates; these stand in for Anki's own.
_FIELDS = ("Front", "Back", "Rest")
_ONE_WAY = Template("Card 1", "{{Front}}", "{{Back}}")
_ALL_FIELDS = Template("Card 1", "{{Front}}", "{{Back}}{{#Rest}}<br>{{Rest}}{{/Rest}}")
_BACKWARD = Template("Card 2", "{{Back}}", "{{Front}}")
_STOCK_TEMPLATES = {
    "basic (and reversed card)": (_ONE_WAY, _BACKWARD),
    "basic (optional reversed card)": (_ONE_WAY, _BACKWARD),
    "basic (type in the answer)": (Template("Card 1", "{{Front}}{{type:Back}}", "{{Rest}}"),),
}
_CLOZE_TEMPLATE = replace(_ALL_FIELDS, front_source="{{cloze:Front}}")


def is_anki_text(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_anki_text(text: str, name: str) -> Reading:
    lines = _lines(text.removeprefix("\ufeff"))
    start = next((at for at, line in enumerate(lines) if line.strip()[:1] not in "#"), len(lines))
    found = filter(None, (_HEADER.match(line.lstrip()) for line in lines[:start]))
    header = {each[1].lower(): each[2] for each in found}
    stated = header.get("html", "").strip().lower()
    is_html = stated == "true" if stated else bool(_COMMON_HTML.search(text))
    converter = Converter(lambda _: None)
    columns = _Columns(header, is_html)
    drafts: list[Draft] = []
    has_rows = has_columns = False
    for row, numbers, _ in unwrapped(_rows(lines, start, _separator(header))):
        has_rows, has_columns = True, has_columns or len(row) > 1
        note = columns.note(row, Source(name, numbers[0]))
        if note.note_type.templates[0] is _ALL_FIELDS and note.values[2]:
            converter.losses.add(Loss.NO_TEMPLATE, note.note_type.name)
        for converted, _ in converter.convert(note):
            drafts.append(Draft(converted, numbers))
    if has_rows and not has_columns and any("column" in key for key in header):
        raise BadInput("The rows do not use the separator that the #separator line names.")
    return Reading(name, tuple(drafts), tuple(lines), notices=converter.losses.notices())


def _lines(text: str) -> list[str]:
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")


def _separator(header: dict[str, str]) -> str:
    stated = header.get("separator", "tab")
    # A spreadsheet that saved the file again pads this line with separators.
    word = re.match(r"\s*([A-Za-z]*)", stated)
    separator = _SEPARATORS.get(word[1].lower() if word else "", stated[:1])
    if not separator or separator.isalnum() or separator == '"':
        raise BadInput(f"The file names a separator that Anki does not have: “{stated.strip()}”.")
    return separator


def _rows(lines: list[str], start: int, separator: str) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE_BYTES)
    remaining, first = iter(lines[start:]), start + 1
    numbers: tuple[int, ...]
    try:
        for line in remaining:
            if '"' not in line:  # then the slower parser is not needed, nor any further line
                row, numbers = line.split(separator), (first,)
            else:
                ended = (f"{each}\n" for each in chain([line], remaining))
                reader = csv.reader(ended, delimiter=separator, strict=True)
                row, numbers = next(reader), tuple(range(first, first + reader.line_num))
            if any(map(str.strip, row)):
                yield Row(row, numbers)
            first += len(numbers)
    except csv.Error as error:
        raise BadInput(
            f"Line {first} has an unclosed quotation mark, or the wrong separator."
        ) from error


class _Columns:
    """The header gives a note's guid, type, deck and tags, or the columns that hold them."""

    def __init__(self, header: dict[str, str], is_html: bool) -> None:
        self._is_html = is_html
        self._stated = {name: header.get(name, "").strip() for name in _SPECIAL}
        numbers = {header.get(f"{name} column", "").strip("\t ,;"): name for name in _SPECIAL}
        places = {int(at) - 1: name for at, name in numbers.items() if _NUMBER.fullmatch(at)}
        self._from_the_right = sorted(
            (each for each in places.items() if each[0] >= 0), reverse=True
        )

    def note(self, row: list[str], source: Source) -> AnkiNote:
        """Uses the row up."""
        special = self._stated.copy()
        for place, name in self._from_the_right:
            if place < len(row) and (cell := row.pop(place)):
                special[name] = f"{special[name]} {cell}" if name == "tags" else cell
        if not self._is_html:
            row = list(map(_as_html, row))
        row += "", ""
        note_type, values, ordinals = _laid_out(special["notetype"] or "Basic", row)
        cards, tags = _new_cards(special["deck"], ordinals), tuple(special["tags"].split())
        return AnkiNote(special["guid"], note_type, values, tags, cards, source)


def _as_html(cell: str) -> str:
    return html.escape(cell, quote=False).replace("\n", "<br>")


@lru_cache(maxsize=1024)
def _new_cards(deck: str, ordinals: tuple[int, ...]) -> tuple[AnkiCard, ...]:
    return tuple(AnkiCard(deck_name(deck), CardHistory(ordinal)) for ordinal in ordinals)


def _laid_out(type_name: str, values: list[str]) -> tuple[NoteType, list[str], tuple[int, ...]]:
    """The note type that fits a row, the values of its fields, and the ordinals of its cards."""
    front, rest, has_more = values[0], values[1:], any(values[2:])
    blanks = tuple(number - 1 for number in cloze.numbers(front)) if "{" in front else ()
    note_type = _stand_in(type_name, bool(blanks), has_more)
    if note_type is own_notes.CLOZE:
        return note_type, values, blanks or (0,)
    if note_type is own_notes.STANDARD:
        fields = dict(zip(note_type.fields, values, strict=False))
        return note_type, values, (0, 1) if fields.get("Reverse") else (0,)
    more = ""
    if has_more:
        if _LETTERED_OPTIONS.match(rest[0]) and not all(map(is_empty, rest[1:])):
            front = f"{front}<br>{rest.pop(0)}"
        if note_type.templates[0] is _ALL_FIELDS:
            rest = [value for value in rest if not is_empty(value)] or [""]
        more = "<br>".join(filter(None, rest[1:]))
    is_reversed = len(note_type.templates) > 1 and rest[0] and (more or "optional" not in type_name)
    return note_type, [front, rest[0], more], blanks or ((0, 1) if is_reversed else (0,))


@cache
def _stand_in(name: str, has_blanks: bool, has_more: bool) -> NoteType:
    # Anki adds plus signs to the name when two note types share it.
    first_name = name.rstrip("+")
    for own in (own_notes.STANDARD, own_notes.CLOZE):
        if first_name == own.name:
            return own
    if has_blanks:
        return NoteType(name, _FIELDS, (_CLOZE_TEMPLATE,), is_cloze=True)
    unknown = (_ALL_FIELDS if has_more else _ONE_WAY,)
    return NoteType(name, _FIELDS, _STOCK_TEMPLATES.get(first_name.lower(), unknown))
