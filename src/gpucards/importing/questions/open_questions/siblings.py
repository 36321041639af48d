"""Blocks that open alike, and what stands under each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cutting.blocks import Block
from gpucards.importing.questions.rows import Row, asks
from gpucards.importing.questions.uncued.flags import is_flag_above

LONG_SERIES = 6
_MOST_BLOCKS_IN_SPAN = 200  # else the last of each set could run to the end of the text


def siblings(blocks: Sequence[Block]) -> list[list[int]]:
    """The places of blocks that open alike. A long count that starts again starts another set."""
    sets: dict[tuple[object, ...], list[list[int]]] = defaultdict(lambda: [[]])
    if sum(map(_is_keyed_choice, blocks)) > len(blocks) * 0.9:
        return []
    for place, block in enumerate(blocks):
        is_opened = block.rows and (block.is_headed or block.rows[0].role is roles.HEADING)
        if is_opened and not block.in_key_list:
            alike = sets[_form(block.rows)]
            if block.rows[0].value == 1 and len(alike[-1]) >= LONG_SERIES:
                alike.append([])
            alike[-1].append(place)
    listed = sum(block.in_key_list and block.is_headed for block in blocks)
    return [places for alike in sets.values() for places in alike if len(places) > listed * 2]


def _is_keyed_choice(block: Block) -> bool:
    return block.has_answer and (block.has_options or any(map(is_flag_above, block.rows)))


def span_of(blocks: Sequence[Block], start: int, starts: set[int]) -> range:
    question = max(blocks[start].rows[:2], key=asks)
    question = question if question.line.heading else blocks[start].rows[0]
    end, limit = start + 1, min(len(blocks), start + _MOST_BLOCKS_IN_SPAN)
    while end < limit and end not in starts and _lies_within(blocks[end], question):
        end += 1
    return range(start, end)


def rows_in(blocks: Sequence[Block], span: range) -> list[Row]:
    return [row for at in span for row in blocks[at].rows]


def with_open_blocks(blocks: list[Block], opened: Iterable[tuple[range, list[Row]]]) -> list[Block]:
    """Each span becomes one question with its answer."""
    merged: dict[int, Block | None] = {}
    for span, rows in opened:
        merged |= dict.fromkeys(span) | {span[0]: Block(rows, True, is_open=True)}
    return [kept for place, block in enumerate(blocks) if (kept := merged.get(place, block))]


def _form(rows: Sequence[Row]) -> tuple[object, ...]:
    """A numbered title may stand above the heading that asks."""
    row = next((row for row in rows[:2] if row.line.heading and asks(row)), rows[0])
    return (row.line.heading,) if row.line.heading else (row.role, row.style, row.line.indent // 3)


def _lies_within(block: Block, question: Row) -> bool:
    row = block.rows[0]
    if block.in_key_list or row.role in (roles.HEADER, roles.KEY_ENTRY):
        return False
    if row.line.heading:
        return 0 < question.line.heading < row.line.heading
    return not (row.role is question.role and asks(row))
