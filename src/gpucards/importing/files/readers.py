"""Hands each kind of content to its reader, which is loaded only then: they are slow to load."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.documents import Document, Line
from gpucards.domain.drafts import ColumnRole, Draft, Reading
from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_NOTE_CHARACTERS, MB
from gpucards.domain.notes import Markup
from gpucards.domain.progress import Progress, part, unwatched
from gpucards.formats.records import Bank
from gpucards.formats.text import decode, split_lines
from gpucards.importing.files import file_types
from gpucards.importing.files.banks import bank_in, counts_from_zero, scripted_bank
from gpucards.importing.files.file_types import FileType, Input
from gpucards.importing.naming import deck_for

if TYPE_CHECKING:
    from gpucards.formats.tables import Sheet

_OWN_EXPORT = re.compile(r'"?card_id"?[,;\t]')
_FENCED = re.compile(r"\s*+```\w{0,10}(\r?\n.*)```\s*+", re.DOTALL)
_CHECKED = re.compile(r"<!--.*\bchecked\W{1,4}yes")
_VERSIONED = re.compile(r"<!--.*\bversion\W{1,4}\w")
# Markdown may hold a quiz in HTML, whose tags alone tell the keys.
_KEY_ATTRIBUTE = re.compile(r"<\w{1,9} [^<>]{0,200}?(?:data-|onclick=|correct)")
_FIRST_SIGN = re.compile(r"[\s\ufeff]*+(<!--|#)?")


class Job(Struct, frozen=True):
    source: Input
    key: Document | None
    roles: Sequence[ColumnRole] | None
    first_number: int | None
    day_start_hour: int
    progress: Progress

    def stage(self, start: float, end: float) -> Progress:
        return part(self.progress, start, end)


def read(data: bytes, job: Job) -> Reading:
    kind = file_types.type_of(data)
    if kind is FileType.TEXT:
        text = decode(data, job.source.encoding)
        del data  # its memory then serves for the lines
        return read_string(text, job, file_types.is_page(text, job.source))
    if kind is FileType.WORKBOOK:
        from gpucards.formats.tables import read_workbook, sheet_lines

        sheets = read_workbook(data)
        lines = sheet_lines(sheets)
        _refuse_own_export("".join(lines[:1]))
        if any(len(row.cells) > 1 for sheet in sheets for row in sheet.rows[:1]):
            return _tables(sheets, lines, job)
        return read_string("\n".join(lines), job, is_html=False)
    if kind is FileType.ANKI:
        with tempfile.TemporaryDirectory() as folder:
            package = Path(folder, Path(job.source.name).name)
            package.write_bytes(data)
            return read_anki_package(package, job.progress, job.day_start_hour)
    return _printed(file_types.document_in(data, job.source, job.stage(0, 0.5)), job)


def read_anki_package(path: Path, progress: Progress, day_start_hour: int) -> Reading:
    from gpucards.formats.anki import read_package

    return read_package(path, progress, day_start_hour)


def read_string(text: str, job: Job, is_html: bool) -> Reading:
    source = job.source
    if (fenced := _FENCED.fullmatch(text)) and "```" not in fenced[1]:
        text = fenced[1]  # as a chat assistant hands it over
    if not text or text.isspace():
        raise BadInput("It is empty.")
    if declared := _declared(text, source):
        return declared
    _refuse_own_export(text)
    if not is_html and (bank := bank_in(text, source, job.stage(0, 0.5))):
        return _from_bank(bank, job)
    if is_html:
        reading = _document(file_types.document_of(text, source, True, job.stage(0, 0.5)), job)
    else:
        reading = _table_or_text(text, job)
        if "</" in text and not _has_keys(reading) and _KEY_ATTRIBUTE.search(text):
            page = _document(file_types.document_of(text, source, True, unwatched), job)
            reading = max(reading, page, key=_count_choices)
    # A script may hold the questions, or only a page's menu.
    if not (scripted := scripted_bank(text, source, is_html)):
        return reading
    asked = sum(bool(one.options) or "?" in one.stem for one in scripted.records)
    ready = sum(not (one.note.generated or one.note.held) for one in reading.drafts)
    if job.first_number is None and counts_from_zero(text):
        job = replace(job, first_number=0)
    # Read as text, a program gives cards too, with its punctuation in them.
    return _from_bank(scripted, job) if asked > (ready if is_html else ready // 2) else reading


def _refuse_own_export(text: str) -> None:
    if _OWN_EXPORT.match(text):
        raise BadInput("It is a progress report from gpucards, and not a bank of questions.")


def _declared(text: str, source: Input) -> Reading | None:
    """The formats that name themselves in their first line."""
    opening = _FIRST_SIGN.match(text)
    sign = opening and opening[1]
    if sign == "<!--":
        from gpucards.formats.deck_file import is_deck_file, read_deck_file

        if is_deck_file(text):
            return _with_counted_keys(read_deck_file(text, source.name, source.load_picture))
    if sign == "#":
        from gpucards.formats.anki import is_anki_text, read_anki_text

        if is_anki_text(text):
            return read_anki_text(text, source.name)
    return None


def _with_counted_keys(deck: Reading) -> Reading:
    """Holds a card that says "choose two" and ticks one box, unless its author has checked it."""
    from gpucards.importing.questions.keys.evidence import Clue, Evidence, reason_to_hold

    def is_checked(draft: Draft) -> bool:
        """A card that is as it was exported was ready in its collection."""
        signs = [_CHECKED] if draft.edited_from else [_CHECKED, _VERSIONED]
        return any(sign.search(deck.shown[line - 1]) for line in draft.lines for sign in signs)

    def counted(draft: Draft) -> Draft:
        note = draft.note
        if note.held or not note.correct:
            return draft
        texts = [option.text for option in note.options]
        reason = reason_to_hold(note.stem or "?", texts, Evidence([Clue(note.correct)]))
        if not reason or is_checked(draft):
            return draft
        return replace(draft, note=replace(note, held=reason))

    return replace(deck, drafts=tuple(map(counted, deck.drafts)))


def _from_bank(bank: Bank, job: Job) -> Reading:
    from gpucards.importing.records.drafting import reading_of

    return reading_of(bank, job.source.name, job.key, job.first_number, job.stage(0.5, 1))


def _table_or_text(text: str, job: Job) -> Reading:
    from gpucards.formats.tables import Sheet, delimited_rows, unwrapped
    from gpucards.importing.tables import table_text

    lines = split_lines(text)
    _check_lengths(lines)

    def table(separator: str, rows: list[str] = lines) -> Reading:
        return _tables([Sheet("", list(unwrapped(delimited_rows(rows, separator))))], lines, job)

    if job.source.suffix in file_types.TABLE_SUFFIXES:
        if separator := table_text.likeliest_separator(lines):
            return table(separator)
    elif separator := table_text.plain_separator(lines):
        return table(separator)
    reading = _document(file_types.document_of(text, job.source, False, job.progress), job)
    if separator := table_text.odd_separator(lines):
        rows = ["" if table_text.is_aside(one) else one.replace(separator, "\t") for one in lines]
        tabled = table("\t", rows)
        reading = max(reading, tabled, key=_count_choices)
    if _has_keys(reading):
        return reading
    if separator := table_text.possible_separator(lines):
        return table(separator)
    return reading


def _count_choices(reading: Reading) -> tuple[int, int]:
    """Those with a key, and all."""
    choices = [one.note for one in reading.drafts if one.note.options]
    return sum(not note.held for note in choices), len(choices)


def _has_keys(reading: Reading) -> bool:
    return any(not (one.note.generated or one.note.held) for one in reading.drafts)


def _check_lengths(lines: list[str]) -> None:
    # A picture inside Markdown may be longer.
    if any(";base64," not in line for line in lines if len(line) > MAX_NOTE_CHARACTERS):
        raise BadInput(f"A line is longer than the limit of {MAX_NOTE_CHARACTERS // MB} MB a card.")


def _tables(
    sheets: "list[Sheet]", shown: Sequence[str], job: Job, markup: Markup = Markup.PLAIN
) -> Reading:
    from gpucards.importing.tables.sheets import read_sheets

    load_picture = job.source.load_picture
    bank, columns = read_sheets(sheets, shown, job.roles, load_picture, job.stage(0.1, 0.5), markup)
    return replace(_from_bank(bank, job), columns=columns)


def _printed(document: Document, job: Job) -> Reading:
    """A PDF or a Word file may hold GIFT, alone or between other questions."""
    from gpucards.formats.gift import gift_within

    bank = gift_within(document.shown)
    if not bank.records:
        return _document(document, job)
    taken = {line for record in bank.records for line in record.lines}
    lines = tuple(Line(one.number, "") if one.number in taken else one for one in document.lines)
    rest = _document(replace(document, lines=lines), job)
    gift = _from_bank(bank, replace(job, key=None, progress=unwatched))
    asked = (draft for draft in rest.drafts if not draft.note.generated)
    merged = sorted((*asked, *gift.drafts), key=lambda draft: draft.lines[:1])
    return replace(rest, drafts=tuple(merged))


def _document(document: Document, job: Job) -> Reading:
    from gpucards.importing.questions.finder import find_questions
    from gpucards.importing.tables import table_text

    name = job.source.name
    if drawn := table_text.drawn_cards(document.shown):
        taken = {line for sheet in drawn for row in sheet.rows for line in row.lines}
        lines = tuple(line for line in document.lines if line.number not in taken)
        document = replace(document, lines=lines)
    found = find_questions(document, job.key, job.stage(0.5, 0.9))
    drafts, notices = tuple(found.drafts), tuple(found.notices)
    sheets = [*drawn, *table_text.tables_in(document, drafts)] or (
        [] if drafts else table_text.pairs_in(document)
    )
    sheets = table_text.without_key_tables(sheets, drafts)
    if sheets:
        tabled = _tables(sheets, document.shown, job, document.markup)
        rows = {line for draft in tabled.drafts for line in draft.lines}
        others = [draft for draft in drafts if rows.isdisjoint(draft.lines)]
        merged = sorted((*others, *tabled.drafts), key=lambda draft: draft.lines[:1])
        return replace(
            tabled,
            drafts=tuple(merged),
            media=document.media,
            notices=(*notices, *tabled.notices) if others else tabled.notices,
        )
    if not drafts and job.source.suffix not in file_types.CODE_SUFFIXES:
        from gpucards.importing.prose import find_facts

        drafts = tuple(find_facts(document, deck_for(name), job.stage(0.9, 1)))
    return Reading(name, drafts, document.shown, media=document.media, notices=notices)
