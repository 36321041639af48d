"""Where "Correct answer" stands above an option in most questions, it does so in all of them.

That tells the options of a question whose numbers, lists or code made it look otherwise.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cutting.bare_options import find_bare_options
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.cutting.unlabelled import (
    FLAGGED,
    as_option,
    note_cue_in,
    past_question,
)
from gpucards.importing.questions.keys.forms import is_only_labels
from gpucards.importing.questions.rows import LIST_ROLES, Row, asks, has_question_mark
from gpucards.importing.questions.uncued.flags import is_flag_above

_CLOSING = (roles.EXPLANATION, roles.TOPIC, roles.REFERENCE)
_NO_OPTIONS = frozenset({roles.ANSWER, roles.FLAG, roles.PICK, roles.VERDICT, roles.COMMENTS})
_SHOWN = (roles.CODE, roles.PICTURE)
_FEWEST_FLAGGED = 2
_FEWEST_OPTIONS = 3  # two may be a typed attempt and its correction
_MOST_PASTED_ALONE = 3
_LONGEST_VALUE = 12
_MOST_ROWS = 400


def with_bare_options(outlines: Sequence[Outline]) -> Sequence[Outline]:
    """Each question's options are first looked for as in any text without labels."""
    if all(one.options for one in outlines):
        return outlines
    rows = [one.preface + one.rows for one in outlines]  # with the flags, which options leave out
    find_bare_options(outlines)
    starts = [at for at, one in enumerate(outlines) if one.is_headed]
    counts = Counter(len(outlines[at].options) for at in starts if _is_flagged(outlines[at]))
    if counts.total() < max(_FEWEST_FLAGGED, len(starts) / 2):
        is_snippet = len(outlines) <= _MOST_PASTED_ALONE
        return [*map(_with_values, outlines, rows)] if is_snippet else outlines
    [(usual, _)] = counts.most_common(1)
    found = list(outlines[: starts[0]])
    for start, end in pairwise([*starts, len(outlines)]):
        first, own = outlines[start], [*chain.from_iterable(rows[start:end])]
        parted = None if _is_sound(first, usual) else _parted(first, own, usual)
        found += [parted] if parted else outlines[start:end]
    return found


def _is_flagged(outline: Outline) -> bool:
    return any(rows[0].style == FLAGGED for rows in outline.options)


def _with_values(outline: Outline, rows: list[Row]) -> Outline:
    """A question pasted alone shows it by its explanation, and by options such as 2, 4 and 7."""
    parts = None if outline.options or not outline.is_headed else _parted(outline, rows, 0)
    if parts is None or not any(row.role is roles.EXPLANATION for row in parts.tail[:1]):
        return outline
    return parts if all(len(one[0].text) <= _LONGEST_VALUE for one in parts.options) else outline


def _is_sound(parts: Outline, usual: int) -> bool:
    if len(parts.options) != usual or not _is_flagged(parts):
        return False
    forms = {
        (rows[0].line.indent, any(row.role is roles.EXPLANATION for row in rows))
        for rows in parts.options
    }
    return len(forms) == 1 and not any(map(is_flag_above, parts.stem + parts.tail))


def _parted(first: Outline, rows: list[Row], usual: int) -> Outline | None:
    flags = [at for at, row in enumerate(rows) if is_flag_above(row)]
    if not flags or len(rows) > _MOST_ROWS or not (start := _end_of_stem(rows[: flags[0]])):
        return None
    cue = note_cue_in([row for row in rows[start:] if not row.body])
    if not cue and any(row.text.endswith("__") for row in rows[: flags[0]]):
        return None  # a blank, and what was typed into it
    ends = (at for at in range(flags[-1] + 2, len(rows)) if _closes(rows[at], cue))
    end = next(ends, len(rows))
    listed = [
        rows[at] for at in range(start, end) if rows[at].role is not roles.NOISE or at - 1 in flags
    ]
    starts = _explained(listed, cue) if cue else _plain(listed, usual)
    groups = [listed[head:stop] for head, stop in pairwise([*starts, len(listed)])]
    if len(groups) < _FEWEST_OPTIONS or not all(map(_is_option, groups)):
        return None
    options = [*map(_option, groups)]
    if not cue and _is_keyed_below(options):
        return None
    above = rows[: rows.index(groups[0][0], start)]
    stem = [reworded(row, row.text) if row.role is roles.EXPLANATION else row for row in above]
    return Outline(stem, options, rows[end:], True, listed=first.listed)


def _end_of_stem(rows: Sequence[Row]) -> int:
    for is_end in (has_question_mark, asks):
        for at, row in enumerate(rows):
            if row.role is roles.EXPLANATION and not row.body:
                break
            if is_end(row):
                return past_question(rows, at)
    return 0


def _closes(row: Row, cue: str | None) -> bool:
    return row.role in _CLOSING and not row.body and row.text != cue


def _explained(rows: list[Row], cue: str) -> list[int]:
    """Where each option starts. Between two cues stand one option's note and the next option."""
    cues = [at for at, row in enumerate(rows) if row.text == cue]
    flags = [at for at, row in enumerate(rows) if is_flag_above(row)]
    are_long = any(at + 2 not in cues for at in flags)
    starts = []
    for above, at in pairwise([-2, *cues]):
        own = (flag for flag in flags if above < flag < at)
        starts.append(next(own, max(min(above + 2, at - 1) if are_long else at - 1, 0)))
    return starts


def _plain(rows: list[Row], usual: int) -> list[int]:
    """Likewise, in whatever way gives the usual number, or else a line each."""
    flags = {at for at, row in enumerate(rows) if is_flag_above(row)}
    lines = [at for at in range(len(rows)) if at not in flags]
    ways = [[at - (at - 1 in flags) for at in heads] for heads in _ways_to_part(rows, lines)]
    return next((one for one in ways if len(one) == usual and flags <= set(one)), ways[0])


def _ways_to_part(rows: list[Row], lines: list[int]) -> Iterator[list[int]]:
    yield lines
    yield [at for above, at in pairwise([-1, *lines]) if above < 0 or rows[above + 1].spaced]
    yield [at for at in lines if rows[at].value == 1]
    items = [at for at in lines if rows[at].role in LIST_ROLES or rows[at].line.indent]
    yield [at for at in lines if at > max(items, default=-1)]  # the others end the stem
    yield [at for at in lines if not rows[at].line.indent and rows[at].text[:1] not in "}])"]


def _is_option(group: list[Row]) -> bool:
    """Unlike what follows the options of a page that gives its answer under them."""
    rest = group[is_flag_above(group[0]) :] if group else []
    return bool(rest) and _NO_OPTIONS.isdisjoint(row.role for row in rest)


def _is_keyed_below(options: list[list[Row]]) -> bool:
    """The flagged line says an option again, or is a letter or number under words."""
    texts = ["\n".join(row.text for row in rows) for rows in options]
    at = next((at for at, rows in enumerate(options) if rows[0].style == FLAGGED), 0)
    are_words = not any(is_only_labels(text) or text[:1].isdigit() for text in texts[:at])
    names_one = is_only_labels(texts[at]) and max(texts[at].upper()) < chr(ord("A") + at)
    return texts[at] in texts[:at] or (at > 1 and are_words and names_one)


def _option(group: list[Row]) -> list[Row]:
    flag = group[0] if is_flag_above(group[0]) else None
    head, *rest = group[bool(flag) :]
    cue = next((at for at, row in enumerate(rest) if row.role is roles.EXPLANATION), len(rest))
    lines = [row if row.role in _SHOWN else reworded(row, row.text) for row in (head, *rest[:cue])]
    return [as_option(lines[0], flag), *lines[1:], *rest[cue:]]
