"""A separate list of answers, and its use for the records of a table or a bank."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from gpucards.domain.documents import Document
from gpucards.domain.notes import Note
from gpucards.formats.records import Record
from gpucards.formats.text import read_text
from gpucards.importing.files.file_types import Input, document_in
from gpucards.importing.questions.finder import find_questions
from gpucards.importing.questions.keys.evidence import NO_KEY

_NUMBER_IN_STEM = re.compile(r"(?:Q(?:uestion)? ?)?(\d{1,5})[.):] ")
_NUMBER = re.compile(r"[Qq]?(\d{1,5})\.?")
_TABLE_ROW = re.compile(
    r'"?(?P<number>\d{1,5})"?[,;\t] ?(?:"(?P<quoted>[^"]+)"|(?P<bare>[^,;\t]+))'
)
_UNFIT = "The questions have no numbers, and the key file does not have one answer for each."
_BLANK_SHEET = {number: tuple(f"{n} of {number}" for n in "uvwxyz") for number in range(1, 101)}


def read_key_file(data: bytes, source: Input) -> Document:
    """A table of numbers and answers reads as the list that it is."""
    document = document_in(data, source)
    rows = [_TABLE_ROW.fullmatch(line) for line in document.shown]
    if sum(map(bool, rows)) < sum(bool(line.text) for line in document.lines) - 1:
        return document
    listed = (f"{row['number']}. {row['quoted'] or row['bare']}" if row else "" for row in rows)
    return read_text("\n".join(listed)) if any(rows) else document


def with_key_file(records: list[Record], key: Document) -> tuple[list[Record], tuple[str, ...]]:
    """The records, and notices about what did not fit."""
    own = _own_numbers(records)
    numbers = own or range(1, len(records) + 1)
    sheet = {
        number: [option.text for option in record.options]
        for number, record in zip(numbers, records, strict=True)
        if record.has_options
    }
    notes, notices = _answered(sheet, key)
    # Counting is safe only when the list ends exactly where the questions do.
    if not own and (notices or max(sheet, default=0) not in notes):
        return records, (_UNFIT,)
    pairs = zip(records, map(notes.get, numbers), strict=True)
    return [_listed(record, note) if note else record for record, note in pairs], notices


def is_key_list(document: Document) -> bool:
    """It asks nothing itself, and it gives letters for numbered questions."""
    if any(draft.note.options for draft in find_questions(document).drafts):
        return False
    notes, _ = _answered(_BLANK_SHEET, document)
    return 2 * sum(bool(note.correct) for note in notes.values()) > len(notes)


def _own_numbers(records: Sequence[Record]) -> list[int]:
    """None of them, unless each record has its own. Ids that start at 0 are no such numbers."""
    for found in (
        [_NUMBER_IN_STEM.match(record.stem) for record in records],
        [_NUMBER.fullmatch(record.number) for record in records],
    ):
        numbers = [int(number[1]) for number in found if number]
        if len(set(numbers)) == len(records) and 0 not in numbers:
            return numbers
    return []


def _answered(
    sheet: Mapping[int, Sequence[str]], key: Document
) -> tuple[dict[int, Note], tuple[str, ...]]:
    """Writes the options out as a text, so that a key file means the same for every file type."""
    lines: list[str] = []
    for number, options in sorted(sheet.items()):
        lines += ("", f"Question {number}", f"Which answers question {number}?")
        texts = (" ".join(text.split()) or "(none)" for text in options)
        lines += (f"{label}. {text}" for label, text in zip(ascii_uppercase, texts, strict=False))
    found = find_questions(read_text("\n".join(lines)), key)
    notes = {
        draft.number: draft.note
        for draft in found.drafts
        if draft.number is not None
        and draft.number in sheet
        and len(draft.note.options) == len(sheet[draft.number])
        and draft.note.held != NO_KEY
        and (draft.note.held or "key file" in draft.note.source.key_origin)
    }
    return notes, tuple(notice for notice in found.notices if "key file" in notice)


def _listed(record: Record, note: Note) -> Record:
    return record._replace(
        listed=note.correct,
        fault=record.fault or note.held or "",
        explanation=record.explanation or note.explanation,
    )
