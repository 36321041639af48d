"""Cards from the rows of a table."""

from collections.abc import Iterator, Sequence
from itertools import compress

from gpucards.domain.drafts import Column, ColumnRole
from gpucards.domain.holds import MISSING_PICTURE
from gpucards.domain.notes import Markup, Option
from gpucards.domain.progress import Progress, tracked
from gpucards.domain.wording import count
from gpucards.formats.cells import items_in, literal_items
from gpucards.formats.fields import Field, name_of, tags_in, whole_keys
from gpucards.formats.key_doubts import doubt_about
from gpucards.formats.pictures import LoadPicture, Pictures
from gpucards.formats.records import Bank, Record, without_html
from gpucards.formats.tables import Row, Sheet
from gpucards.importing.tables.columns import Layout, guessed_layout, header_of
from gpucards.importing.tables.shapes import in_usual_shape

_FILLERS = frozenset({"n/a", "na", "nan", "#n/a", "null", "-", "–", "—"})
_SPLIT_OPTION = "An option seems split over two cells, so the key may count wrongly."


def read_sheets(
    sheets: Sequence[Sheet],
    shown: Sequence[str],
    roles: Sequence[ColumnRole] | None,
    load_picture: LoadPicture,
    progress: Progress,
    markup: Markup = Markup.PLAIN,
) -> tuple[Bank, tuple[Column, ...]]:
    """`roles` apply to the first table, and to others whose columns look the same."""
    sheets = [sheet._replace(rows=in_usual_shape(sheet.rows)) for sheet in sheets]
    # Beside sheets with a header, one without holds instructions or scores.
    headers = [header_of(sheet.rows) for sheet in sheets]
    headed = list(compress(sheets, headers)) or sheets
    notices = [
        f"Left out the sheet {one.name}: it has no header."
        for one, header in zip(sheets, headers, strict=True)
        if not header and len(headed) < len(sheets)
    ]
    layouts = list(filter(None, headers)) or [guessed_layout(sheet.rows) for sheet in sheets]
    if roles:
        layouts = [one.remapped(roles) if one.names == layouts[0].names else one for one in layouts]
    pictures = Pictures(load_picture)
    records: list[Record] = []
    for sheet, layout in zip(headed, layouts, strict=True):
        table = _Table(layout, pictures, markup)
        records += table.records(sheet.rows, progress)
        notices += table.notices(is_mapped=bool(roles))
    bank = Bank(records, tuple(shown), pictures.media, tuple(dict.fromkeys(notices)))
    return bank, layouts[0].columns if layouts else ()


class _Table:
    def __init__(self, layout: Layout, pictures: Pictures, markup: Markup) -> None:
        self._layout, self._pictures, self._markup = layout, pictures, markup
        self._at = {field: layout.holding(field) for field in Field}
        if all(layout.names[index].label for index in self._at[Field.OPTION]):
            self._at[Field.OPTION].sort(key=lambda index: layout.names[index].label.zfill(2))
        self._stem = self._at[Field.CONTEXT] + self._at[Field.QUESTION] + self._at[Field.CODE]
        self._is_pairs = (
            markup is Markup.PLAIN
            and len(self._stem) == len(self._at[Field.KEY]) == 1
            and (
                len(layout.holding(Field.OTHER, Field.NUMBER, Field.UNKNOWN))
                == len(layout.names) - 2
            )
        )
        labels = tuple(layout.names[index].label for index in self._at[Field.OPTION])
        is_index = any(name.is_index for name in layout.names)
        self._labels = labels if all(labels) and not is_index else ()
        self._front, self._back = [*self._stem, 0][0], [*self._at[Field.KEY], 0][0]
        self._left_out: list[int] = []
        self._is_padded = False

    def records(self, rows: list[Row], progress: Progress) -> Iterator[Record]:
        layout, width = self._layout, len(self._layout.names)
        if not self._stem:
            return
        self._is_padded = _is_padded(rows[layout.first_row :], self._at[Field.OPTION])
        read_row = self._pair if self._is_pairs else self._record
        is_plain = self._markup is Markup.PLAIN
        for row in tracked(rows[layout.first_row :], len(rows), progress):
            cells = row.cells
            if len(cells) < width:
                cells = cells + [""] * (width - len(cells))
            if layout.has_header and cells[:width] == layout.headings:
                continue
            record = read_row(cells, row.lines)
            if is_plain:
                record = without_html(record)
            if not record.stem or not (record.key or record.has_options or _asks(record.stem)):
                self._left_out.append(row.lines[0])
            elif row.misquoted:
                yield record._replace(fault="A quotation mark in its row is never closed.")
            elif len(cells) > width and any(cells[width:]):
                fault = f"Its row has {len(cells)} cells, and the table has {width} columns."
                extra = "\n".join(filter(None, (record.explanation, *cells[width:])))
                yield record._replace(fault=fault, explanation=extra)
            elif record.options[2:] and _has_split_option(record.options):
                yield record._replace(fault=record.fault or _SPLIT_OPTION)
            else:
                yield record

    def notices(self, is_mapped: bool) -> Iterator[str]:
        if not self._stem:
            yield "No column of the table holds the question."
        if self._left_out:
            yield (
                f"Left out {count(len(self._left_out), 'row')} without a question or an answer, "
                f"the first on line {self._left_out[0]}."
            )
        headings = self._layout.headings
        if self._layout.has_header and all(name_of(one).field is Field.UNKNOWN for one in headings):
            yield f"Read the first row as a header: {', '.join(headings)[:200]}."
        unknown = [text for at in self._at[Field.UNKNOWN] if (text := headings[at])]
        if unknown and not is_mapped:
            yield f"Left out {count(len(unknown), 'column')}: {', '.join(unknown)[:200]}."

    def _pair(self, cells: list[str], lines: tuple[int, ...]) -> Record:
        """As `_record`, three times as fast, for the tables that run to many rows."""
        back = cells[self._back]
        return Record(cells[self._front], (back,) if back else (), lines)

    def _record(self, cells: list[str], lines: tuple[int, ...]) -> Record:
        at = self._at

        def filled(indexes: list[int]) -> list[str]:
            return [cells[index] for index in indexes if cells[index]]

        media = [self._pictures.add(text) for text in filled(at[Field.PICTURE]) if "." in text]
        record = Record(
            "\n\n".join(filled(self._stem)),
            tuple(filled(at[Field.KEY])),
            lines,
            self._options(cells),
            self._labels,
            explanation="\n\n".join(filled(at[Field.EXPLANATION])),
            tags=tuple(tag for text in filled(at[Field.TAGS]) for tag in tags_in(text)),
            deck="".join(filled(at[Field.DECK])[:1]),
            markup=self._markup,
            media=tuple(filter(None, media)),
            fault=MISSING_PICTURE if None in media else "",
            number="".join(filled(at[Field.NUMBER])[:1]),
        )
        if at[Field.WRONG] and (wrong := filled(at[Field.WRONG])):
            right = [text for key in record.key for text in literal_items(key) or [key]]
            texts = [*right, *(items_in(wrong[0]) if len(at[Field.WRONG]) == 1 else wrong)]
            marked = tuple(range(len(right)))
            return record._replace(options=tuple(map(Option, texts)), key=(), marked=marked)
        if not record.has_options or not record.key:
            return record
        names = [self._layout.names[index] for index in at[Field.KEY] if cells[index]]
        unused = filled(at[Field.UNKNOWN] + at[Field.OTHER])
        doubt = doubt_about(names, record.key, record.options, unused)
        keys = whole_keys(list(zip(names, record.key, strict=True)))
        first, *others = (
            tuple(key if isinstance(key, list) else literal_items(key) or [key]) for key in keys
        )
        return record._replace(key=first, other_keys=tuple(others), fault=record.fault or doubt)

    def _options(self, cells: list[str]) -> tuple[Option, ...]:
        names = self._layout.names
        notes = {names[index].label: cells[index] for index in self._at[Field.OPTION_NOTE]}
        options = [
            Option(cells[index], notes.get(names[index].label, ""))
            for index in self._at[Field.OPTION]
        ]
        while options[1:] and options[-1].text.lower() in _FILLERS and self._is_padded:
            options.pop()
        shared = (cells[index] for index in self._at[Field.OPTIONS])
        options += (Option(text) for cell in shared for text in items_in(cell))
        # An empty one still tells that the table is one of choice questions.
        return tuple(options) or (Option(""),) * len(self._at[Field.OPTIONS])


def _is_padded(rows: list[Row], options: list[int]) -> bool:
    """Whether "N/A" or the like fills the last option's column too often to be an option."""
    cells = (row.cells[at] for at in options[-1:] for row in rows if at < len(row.cells))
    return sum(cell.lower() in _FILLERS for cell in cells) >= max(3, len(rows) / 4)


def _has_split_option(options: Sequence[Option]) -> bool:
    """Among whole sentences, one ends only in the next cell."""
    texts = [option.text for option in options if option.text]
    odd = [at for at, text in enumerate(texts) if not (text[0].isupper() and text[-1] == ".")]
    if len(odd) != 2 or odd[1] != odd[0] + 1 or len(texts) < 4:
        return False
    start, end = (texts[at] for at in odd)
    return start[0].isupper() and end[0].islower() and end[-1] == "."


def _asks(stem: str) -> bool:
    """A row with one cell is otherwise a heading or a remark."""
    return stem.endswith(("?", "？")) or "{{c" in stem
