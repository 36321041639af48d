"""Tell questions from the lists and headings of ordinary prose."""

import re
from collections import Counter
from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.options import has_symbol
from gpucards.importing.questions.cards.stems import key_in_blank
from gpucards.importing.questions.cues import phrases
from gpucards.importing.questions.cutting.mentions import without_mentions
from gpucards.importing.questions.cutting.outlines import Outline, last_rows
from gpucards.importing.questions.cutting.results_pages import with_bare_options
from gpucards.importing.questions.cutting.statements import pasted_alone, ticked_statements
from gpucards.importing.questions.keys.marks import has_mark, read_marks
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import CROSSES, TICKS
from gpucards.importing.questions.open_questions.lone_answers import is_cut_short, with_lone_answer
from gpucards.importing.questions.roles import Role
from gpucards.importing.questions.rows import (
    IMPLIED,
    WORDING_ROLES,
    are_truths,
    asks,
    has_answer_line,
    has_question_mark,
)

_BOLD_TERM = re.compile(r"\*\*[^*]{1,80}(?::\*\*|\*\*.{0,9}?\S)")
_FEWEST_OF_A_KIND = 3
_FEWEST_STATEMENTS = 5  # fewer may be steps, each with a part in bold
_SHORTEST_SERIES = 6
_PREVAILING_SHARE = 0.5
_USUAL_LENGTH_SHARE = 0.4
_LONGEST_SNIPPET_ROWS = 30
_ROWS_OF_QUESTION = 4
_MOST_ROWS_IN_STEM = 20
_PLAIN_LISTS = (roles.BULLET, roles.NUMBERED)
_WORDED = WORDING_ROLES | {roles.HEADER}


def questions_among(outlines: Sequence[Outline], row_count: int) -> list[Outline]:
    """Clear questions, and doubtful ones where the text, of so many rows, is made of their like."""
    for outline in filter(_is_prose_list, outlines):
        outline.stem, outline.options, outline.tail = outline.rows, [], []
    if _are_features(outlines):
        return []
    outlines = with_bare_options(outlines)
    if alone := pasted_alone(outlines, row_count):
        return alone
    _drop_lists_of_notes(outlines, row_count)
    if not any(map(_is_more_than_a_list, outlines)) and not _are_keyed(outlines, row_count):
        return []
    outlines = without_mentions(outlines)
    clear = [outline for outline in outlines if _is_clear(outline)]
    if len(clear) < _FEWEST_OF_A_KIND and _is_aside(clear, row_count):
        clear = []
    if not clear and _are_keyed(ticked := ticked_statements(outlines), row_count):
        clear = ticked
    if len(clear) == len(outlines):
        return clear
    is_clear = set(map(id, clear))
    listing, asking = _by_company(outlines, is_clear, row_count)
    shapes = set(map(_shape, clear))
    keeps_unanswered = bool(clear) or _prevail([*filter(_is_unanswered, outlines)], row_count)
    is_quiz = sum(map(_is_ticked, clear)) >= 2
    places = [place for place, one in enumerate(outlines) if id(one) in is_clear] or [0]
    levels = {0, *(one.stem[0].line.heading for one in clear)}
    questions = []
    for place, one in enumerate(outlines):
        # Titles such as "Next steps" stand before and after the questions, with lists of their own.
        is_inside = places[0] < place < places[-1] or one.stem[0].line.heading in levels
        is_like = (is_inside or _shape(one)[0] is roles.TEXT) and _shape(one) in shapes
        is_usual = one.options and (is_like or id(one) in listing) and _may_be_asked(one)
        is_usual = is_usual or (is_inside and _is_asked_alike(one, clear))
        if id(one) in is_clear or is_usual or (is_quiz and is_inside and _is_ticked(one)):
            questions.append(one)
        elif (id(one) in asking and _has_wording(one)) or (
            keeps_unanswered and _is_unanswered(one)
        ):
            is_odd = one is outlines[-1] or len(outlines) - len(clear) < _FEWEST_OF_A_KIND
            is_cut = is_odd and is_cut_short(one, clear)
            questions.append(one if is_cut else with_lone_answer(one) or one)
    return questions


def _by_company(
    outlines: Sequence[Outline], is_clear: set[int], row_count: int
) -> tuple[set[int], set[int]]:
    """The ids of those whose lists are options, and of those that are numbered among questions."""
    listing: set[int] = set()
    asking: set[int] = set()
    for group, size in [(outlines, row_count), *_numbered_series(outlines)]:
        doubtful = [one for one in group if id(one) not in is_clear]
        if _lists_are_options(doubtful, size):
            listing.update(map(id, doubtful))
        is_asked = sum(not _ends_asking(one) for one in doubtful) * 3 < len(group)
        if is_asked and group is not outlines and (is_clear or size * 2 > row_count):
            asking.update(map(id, doubtful))
    return listing, asking


def _is_more_than_a_list(outline: Outline) -> bool:
    """Numbered steps with lettered parts look like a quiz, but nothing in them asks."""
    if _is_answered(outline) or _has_header(outline) or _is_ticked(outline):
        return True
    return any(asks(row) or row.text.endswith((":", "：")) for row in outline.stem)


def _are_keyed(outlines: Sequence[Outline], row_count: int) -> bool:
    """Statements to complete ask nothing either, but have a mark, now here and now there."""
    marked = [one for one in outlines if _is_marked(one)]
    places = {[has_mark(rows[0]) for rows in one.options].index(True) for one in marked}
    return len(marked) >= _FEWEST_STATEMENTS and len(places) > 1 and _prevail(marked, row_count)


def _drop_lists_of_notes(outlines: Sequence[Outline], row_count: int) -> None:
    """Ticks and bold mark keys only in a text that asks with them, or is made of such lists."""
    marked = [one for one in outlines if _has_only_marks(one)]
    unasked = [one for one in marked if not any(map(asks, last_rows(one.stem)))]
    unasked = [one for one in unasked if not are_truths([rows[0] for rows in one.options])]
    if len(unasked) * 2 > len(marked) and not _prevail(marked, row_count):
        for outline in unasked:
            outline.stem, outline.options, outline.tail = outline.rows, [], []


def _has_only_marks(outline: Outline) -> bool:
    heads = [rows[0] for rows in outline.options]
    if not heads or heads[0].role in (roles.LETTERED, roles.RECORD) or "[" in heads[0].text[:6]:
        return False
    is_posed = _is_answered(outline) or _has_header(outline)
    return any(map(has_mark, heads)) and not is_posed


def _are_features(outlines: Sequence[Outline]) -> bool:
    """Every list has more ticks than crosses, as a product's page has and no quiz would."""
    lists = [[rows[0] for rows in one.options] for one in outlines if one.options]
    return (
        len(lists) >= _FEWEST_OF_A_KIND
        and all(
            all(
                head.bullet and head.value is None and head.text[2:3] in TICKS + CROSSES
                for head in heads
            )
            and sum(bool(head.verdict) for head in heads) * 2 > len(heads)
            for heads in lists
        )
        and not any(one.number or _is_answered(one) for one in outlines)
    )


def _is_prose_list(outline: Outline) -> bool:
    """Items that all have a tick for a bullet, or that open with a term in bold."""
    heads = [rows[0] for rows in outline.options]
    if not heads or heads[0].role is roles.LETTERED or _is_answered(outline):
        return False
    if all(head.verdict and "[" not in head.text[:6] for head in heads):
        return not has_question_mark(outline.stem[-1])
    is_plain = all(head.role in _PLAIN_LISTS for head in heads)
    terms = sum(bool(_BOLD_TERM.match(head.body)) for head in heads)
    return is_plain and terms > max(len(heads) / 2, 1) and not _is_ticked(outline)


def _numbered_series(outlines: Sequence[Outline]) -> list[tuple[list[Outline], int]]:
    """Each long series with its size. It shows its own shape, whatever else the text holds."""
    found: list[list[Outline]] = []
    for outline in outlines:
        if outline.number is not None:
            if not found or not 0 <= outline.number - (found[-1][-1].number or 0) <= 2:
                found.append([])
            found[-1].append(outline)
    return [(series, _size(series)) for series in found if len(series) >= _SHORTEST_SERIES]


def _size(outlines: Sequence[Outline]) -> int:
    return sum(len(one.stem) + sum(map(len, one.options)) + len(one.tail) for one in outlines)


def _prevail(outlines: Sequence[Outline], row_count: int) -> bool:
    return len(outlines) >= _FEWEST_OF_A_KIND and _size(outlines) > row_count * _PREVAILING_SHARE


def _is_aside(outlines: Sequence[Outline], row_count: int) -> bool:
    """A line or two of a long text that asks nothing, and only happens to look like a question."""
    is_posed = any(
        any(map(has_question_mark, one.stem[-_ROWS_OF_QUESTION:]))
        or (_is_answered(one) and (_has_header(one) or _shape(one)[0] is roles.LETTERED))
        or (_has_header(one) and _shape(one)[0] in (roles.LETTERED, roles.BOX))
        or (one.is_headed and has_question_mark(one.stem[0]))
        for one in outlines
    )
    return not is_posed and row_count > _LONGEST_SNIPPET_ROWS


def _shape(outline: Outline) -> tuple[Role | None, str, bool]:
    head = outline.options[0][0] if outline.options else None
    is_headed = outline.is_headed and outline.stem[0].style != IMPLIED
    return (head.role if head else None, head.style[:1] if head else "", is_headed)


def _has_wording(outline: Outline) -> bool:
    return any(
        row.role is roles.PICTURE or (row.body and row.role in _WORDED) for row in outline.stem
    )


def _has_header(outline: Outline) -> bool:
    first = outline.stem[0]
    is_named = first.style == "title" or first.style.lower().strip() in phrases(Cue.QUESTION)
    return outline.is_headed and first.role is roles.HEADER and is_named


def _is_answered(outline: Outline) -> bool:
    if has_answer_line(outline.tail + outline.listed):
        return True
    return outline.is_headed and any(map(key_in_blank, outline.stem[:3]))


def _is_clear(outline: Outline) -> bool:
    if not _has_wording(outline):
        return bool(outline.options and outline.is_headed and _is_answered(outline))
    if not outline.options:
        is_asked = outline.is_headed or any(map(asks, outline.stem))
        return _is_answered(outline) and (is_asked or any(row.body for row in outline.tail[:1]))
    if _is_answered(outline):
        return True
    heads = [rows[0] for rows in outline.options]
    is_asked = _has_header(outline) or any(map(has_question_mark, outline.stem))
    if heads[0].role in (roles.LETTERED, roles.RECORD):
        return is_asked or any(map(has_mark, heads))
    is_bare = heads[0].role is roles.TEXT and outline.is_headed and is_asked
    if is_bare and (_has_header(outline) or any(has_symbol(head.text) for head in heads)):
        return True
    marked = sum(any(map(has_mark, rows)) for rows in outline.options)
    if any(head.role is roles.BOX for head in heads):
        return is_asked or (0 < marked < len(heads) and (outline.is_headed or are_truths(heads)))
    is_only_bold = marked == sum(bool(row.emphasis and not row.verdict) for row in heads)
    is_posed = outline.is_headed or not is_only_bold
    return (
        is_asked
        and is_posed
        and (0 < marked < len(heads) or outline.stem[-1].role is roles.OPTIONS)
    )


def _is_ticked(outline: Outline) -> bool:
    heads = [rows[0] for rows in outline.options]
    ticks = sum(bool(head.verdict or read_marks(head.body).verdict) for head in heads)
    is_uniform = len({head.role for head in heads}) == 1
    return ticks > 0 and is_uniform and _has_wording(outline)


def _is_marked(outline: Outline) -> bool:
    return 0 < sum(has_mark(rows[0]) for rows in outline.options) < len(outline.options)


def _may_be_asked(outline: Outline) -> bool:
    is_plain_list = outline.options[0][0].role in _PLAIN_LISTS
    is_posed = not is_plain_list or outline.is_headed or any(map(asks, outline.stem))
    is_posed = is_posed or _is_marked(outline) or are_truths([rows[0] for rows in outline.options])
    return is_posed and _has_wording(outline)


def _lists_are_options(doubtful: Sequence[Outline], row_count: int) -> bool:
    """Lists of much the same length under most headers are options, even without a key.

    So are lists of any length, where many of them are "True" and "False".
    """
    listing = [[rows[0] for rows in outline.options] for outline in doubtful if outline.options]
    if sum(map(are_truths, listing)) >= max(_FEWEST_OF_A_KIND, len(listing) / 4):
        return True
    posed = [outline for outline in doubtful if _is_posed(outline)]
    usual = max(Counter(len(outline.options) for outline in posed).values(), default=0)
    return _prevail(posed, row_count) and usual >= len(posed) * _USUAL_LENGTH_SHARE


def _is_posed(outline: Outline) -> bool:
    if not outline.options:
        return False
    is_choice = outline.options[0][0].role is roles.LETTERED or _is_marked(outline)
    return any(map(asks, outline.stem)) or (is_choice and outline.is_headed)


def _is_asked_alike(outline: Outline, clear: Sequence[Outline]) -> bool:
    """Among open questions, one with a list under it, which may be its options or its answer."""
    is_asked = outline.is_headed and bool(outline.options) and has_question_mark(outline.stem[0])
    return is_asked and len(clear) >= _FEWEST_OF_A_KIND and outline.layout[1] == clear[0].layout[1]


def _is_unanswered(outline: Outline) -> bool:
    """A question without options among others is kept, so that its absence does not puzzle."""
    is_asked = (
        _ends_asking(outline)
        or _has_header(outline)
        or (len(outline.stem) == 1 and asks(outline.stem[0]))
    )
    return is_asked and outline.number is not None and _has_wording(outline) and not outline.options


def _ends_asking(outline: Outline) -> bool:
    """Unlike a section of a guide with a question somewhere in it."""
    stem = outline.stem
    near = stem if len(stem) <= _MOST_ROWS_IN_STEM and not stem[0].line.heading else stem[:1]
    is_completed = [row.role for row in stem[1:]] == [roles.LETTERED] and stem[0].text[-1] == ":"
    return any(map(has_question_mark, near)) or stem[-1].text.endswith(("?", "？")) or is_completed
