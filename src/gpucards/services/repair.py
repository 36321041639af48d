"""Repairs to a pending import. One that may affect other rows leaves it to be planned again."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.faces import ordinals
from gpucards.domain.identity import folded
from gpucards.domain.notes import Note
from gpucards.importing import repair
from gpucards.importing.naming import deck_for
from gpucards.importing.repair import NumberedLine
from gpucards.services.notes import checked, keyed
from gpucards.services.pending import File, Pending, Row, Status


def edited(
    pending: Pending, at: int, note: Note, media: Mapping[str, bytes] | None = None
) -> Pending:
    """A later copy of the same question takes the edit too, where it would overrule it."""
    note, rows, twins = checked(note), list(pending.rows), pending.twins_of(at)
    overruling = [t for t in twins if rows[t].status is Status.KEY_DIFFERS or rows[t].draft.as_read]
    for place in (at, *overruling):
        row = rows[place]
        rows[place] = row._replace(
            draft=repair.changed(row.draft, note),
            note=note,
            status=_likely_status(row, note),
            new_cards=row.new_cards and len(ordinals(note)),
        )
    repaired = _repaired(pending, rows[at].file, rows, media)
    is_exact = not twins and pending.rows[at].status is not Status.SKIPPED
    return replace(repaired, planned_at=pending.planned_at) if is_exact else repaired


def marked_alike(pending: Pending, at: int) -> list[int]:
    """This row and those of its file that are held for the same reason, and only because the text
    does not say what their marks mean. Empty if this row is no such one.
    """
    rows, own = pending.rows, pending.rows[at]
    if not _awaits_only_its_mark(own):
        return []
    disputed = {
        row.twins
        for place, row in enumerate(rows)
        if row.twins is not None and row.twins != place and _marks_differ(row, rows[row.twins])
    }
    alike = [
        place
        for place, row in enumerate(rows)
        if row.file == own.file
        and row.note.held == own.note.held
        and row.twins not in disputed
        and _awaits_only_its_mark(row)
    ]
    return alike if at in alike else []


def keyed_by_mark(row: Row) -> Note:
    return keyed(row.draft.note, row.draft.marked)


def with_marks_used(pending: Pending, places: Sequence[int]) -> Pending:
    """`places` come from `marked_alike`."""
    rows = list(pending.rows)
    for place in places:
        draft = repair.changed(rows[place].draft, keyed_by_mark(rows[place]))
        rows[place] = Row(rows[place].file, draft, draft.note)
    return _repaired(pending, rows[places[0]].file, rows)


def with_skip_toggled(pending: Pending, at: int) -> Pending:
    row = pending.rows[at]
    if row.status is Status.SKIPPED:
        return _spliced(pending, at, at + 1, [row._replace(status=_likely_status(row, row.note))])
    skipped = Row(row.file, row.draft, row.draft.note, Status.SKIPPED, note_id=row.note_id)
    repaired = _spliced(pending, at, at + 1, [skipped])
    return repaired if pending.twins_of(at) else replace(repaired, planned_at=pending.planned_at)


def own_lines(pending: Pending, at: int) -> list[NumberedLine]:
    """A row's text as far as the next card: not its entry in a key list further down."""
    row = pending.rows[at]
    shown, owners = pending.files[row.file].reading.shown, pending.owners[row.file]
    own, lines = set(row.draft.lines), []
    for number in range(min(own), max(own) + 1) if own and shown else ():
        if number not in own and number in owners and owners[number] != at:
            break
        if number in own or not shown[number - 1].strip():
            lines.append((number, shown[number - 1]))
    return lines


def can_split(pending: Pending, at: int) -> bool:
    row = pending.rows[at]
    reading = pending.files[row.file].reading
    return bool(row.draft.lines and reading.shown and not reading.columns)


def split(pending: Pending, at: int, line: int, column: int) -> Pending:
    """`line` is a position in `own_lines`."""
    row = pending.rows[at]
    parts = repair.split(row.draft, own_lines(pending, at), line, column)
    return _spliced(pending, at, at + 1, [Row(row.file, part, part.note) for part in parts])


def can_merge(pending: Pending, at: int) -> bool:
    """With the next row. One that the collection has would stay there beside the merged card."""
    pair = pending.rows[at : at + 2]
    return len(pair) == 2 and pair[0].file == pair[1].file and not any(r.note_id for r in pair)


def merged(pending: Pending, at: int) -> Pending:
    first, second = pending.rows[at : at + 2]
    draft = repair.merged(first.draft, second.draft)
    file = pending.files[first.file]
    file = replace(file, merged_away=(*file.merged_away, second.draft))
    row = Row(first.file, draft, checked(draft.note))
    return _spliced(_with_file(pending, first.file, file), at, at + 2, [row])


def questions_in(pending: Pending, file: int, numbers: Sequence[int]) -> list[Draft]:
    return repair.questions_in(*_selection(pending.files[file], numbers))


def plain_card(pending: Pending, file: int, numbers: Sequence[int]) -> Draft:
    return repair.plain_card(*_selection(pending.files[file], numbers))


def word_spans(line: str) -> list[tuple[int, int]]:
    return repair.word_spans(line)


def blank_card(pending: Pending, file: int, number: int, words: range) -> Draft:
    """`words` are positions in the line's `word_spans`."""
    reading = pending.files[file].reading
    return repair.blank_card(reading.shown, number, words, reading.name, _deck_of(reading))


def added(
    pending: Pending, file: int, drafts: Sequence[Draft], media: Mapping[str, bytes] | None = None
) -> tuple[Pending, int]:
    """Also returns the row of the first of them: they stand where their lines do."""
    place = (file, drafts[0].lines[:1])
    later = (at for at, row in enumerate(pending.rows) if (row.file, row.draft.lines[:1]) > place)
    at = next(later, len(pending.rows))
    new = (Row(file, draft, draft.note) for draft in drafts)
    return _repaired(pending, file, [*pending.rows[:at], *new, *pending.rows[at:]], media), at


def _awaits_only_its_mark(row: Row) -> bool:
    draft, note = row.draft, row.note
    is_as_read = not draft.as_read and note.held == draft.note.held
    return bool(draft.marked) and row.status is Status.NEEDS_YOU and is_as_read


def _marks_differ(one: Row, other: Row) -> bool:
    def marked(draft: Draft) -> set[str]:
        places = draft.note.correct or (() if draft.as_read else draft.marked)
        return {folded(draft.note.options[place].text) for place in places}

    return marked(one.draft) != marked(other.draft)


def _selection(file: File, numbers: Sequence[int]) -> tuple[list[NumberedLine], str, str]:
    reading = file.reading
    return (
        [(number, reading.shown[number - 1]) for number in numbers],
        reading.name,
        _deck_of(reading),
    )


def _deck_of(reading: Reading) -> str:
    return reading.drafts[0].note.deck if reading.drafts else deck_for(reading.name)


def _likely_status(row: Row, note: Note) -> Status:
    if row.status in (Status.DELETED, Status.REPEAT):
        return row.status
    return Status.NEEDS_YOU if note.held else Status.UPDATED if row.note_id else Status.READY


def _spliced(pending: Pending, start: int, end: int, rows: Sequence[Row]) -> Pending:
    return _repaired(pending, rows[0].file, [*pending.rows[:start], *rows, *pending.rows[end:]])


def _repaired(
    pending: Pending, at: int, rows: Sequence[Row], media: Mapping[str, bytes] | None = None
) -> Pending:
    file = pending.files[at]
    reading = replace(file.reading, media={**file.reading.media, **(media or {})})
    pending = _with_file(pending, at, replace(file, reading=reading, failure="", repaired=True))
    return replace(pending, rows=tuple(rows), planned_at=None)


def _with_file(pending: Pending, at: int, file: File) -> Pending:
    return replace(pending, files=(*pending.files[:at], file, *pending.files[at + 1 :]))
