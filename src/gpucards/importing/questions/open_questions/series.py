"""Questions that are simply followed by their answers, as in a list for an interview."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from gpucards.importing.questions import roles
from gpucards.importing.questions.cutting.blocks import Block
from gpucards.importing.questions.open_questions.sections import (
    Section,
    cued_answer,
    is_choice,
    lead_and_text,
    possible_options,
    section_of,
)
from gpucards.importing.questions.open_questions.siblings import (
    LONG_SERIES,
    rows_in,
    siblings,
    span_of,
    with_open_blocks,
)
from gpucards.importing.questions.rows import IMPLIED, has_question_mark, offers_choice

_FEWEST_QUESTIONS = 3
_USUAL_SHARE = 0.6
_NOTABLE_SHARE = 0.3
_USUAL_OPTION_COUNTS = range(3, 7)

_Sections = dict[range, Section]  # by the places of the blocks that each is made of


def with_open_series(blocks: list[Block]) -> list[Block]:
    """Each such question becomes one block, whose answer has a cue and is not looked into."""
    candidates = siblings(blocks)
    asking = [places for places in candidates if _mostly_ask([blocks[at] for at in places])]
    starts = {place for places in asking for place in places}
    row_count = sum(len(block.rows) for block in blocks)
    found: _Sections = {}
    for places in asking:
        spans = (span_of(blocks, place, starts) for place in places)
        series = {span: section_of(rows_in(blocks, span)) for span in spans}
        series = _without_contents(series)
        if _are_open(list(series.values()), row_count):
            found |= _without_edges(series)
    if _size(list(found.values())) * 2 > row_count:
        taken = starts.union(*found)
        for at in (at for places in candidates for at in places if at not in taken):
            one = section_of(blocks[at].rows)
            if has_question_mark(one.stem[-1]) and blocks[at].is_headed:
                found[range(at, at + 1)] = one
    return _merged(blocks, found) if found else blocks


def _mostly_ask(blocks: Sequence[Block]) -> bool:
    asked = sum(section_of(block.rows).is_asked for block in blocks)
    return asked >= max(_FEWEST_QUESTIONS, len(blocks) * 0.4)


def _size(sections: Sequence[Section]) -> int:
    return sum(len(one.stem) + len(one.rest) for one in sections)


def _are_open(sections: Sequence[Section], row_count: int) -> bool:
    filled = [one for one in sections if one.has_answer]
    asked = sum(one.is_asked for one in filled)
    share = min(len(sections) * 0.4, LONG_SERIES * 2)  # notes leave many questions unanswered
    if asked < max(_FEWEST_QUESTIONS, share, len(filled) * 0.5 + 1):
        return False
    is_long = asked >= max(LONG_SERIES, len(filled) * 0.7) and filled[0].stem[0].style != IMPLIED
    return (is_long or _size(filled) * 2 > row_count) and not _is_quiz(filled)


def _is_quiz(sections: Sequence[Section]) -> bool:
    """Lists of one length under most questions are options, even without a key."""
    if sum(map(is_choice, sections)) > len(sections) * _NOTABLE_SHARE:
        return True
    lengths = Counter(len(possible_options(one)) for one in sections)
    uses = [lengths[count] for count in _USUAL_OPTION_COUNTS]
    offers = sum(offers_choice(one.stem) for one in sections) * 7 > len(sections)
    return max(uses) >= len(sections) * _USUAL_SHARE or (offers and sum(uses) * 2 > len(sections))


def _without_contents(series: _Sections) -> _Sections:
    """What follows a bare list of questions, before the count starts again, answers none."""
    sections = list(series.values())
    end = next((at for at, one in enumerate(sections) if one.has_answer), 0) + 1
    restarts = [one.stem[0].value for one in sections[end : end + 1]] == [1]
    is_list = restarts and end > _FEWEST_QUESTIONS
    return dict(islice(series.items(), end, None)) if is_list else series


def _without_edges(series: _Sections) -> _Sections:
    """Headings that ask nothing count only between those that do, unlike "Licence" at the end."""
    asked = [places[0] for places, one in series.items() if one.is_asked]
    return {
        places: one
        for places, one in series.items()
        if asked[0] <= places[0] <= asked[-1] or one.stem[0].role is not roles.HEADING
    }


def _merged(blocks: list[Block], sections: _Sections) -> list[Block]:
    leads = Counter(lead_and_text(one.rest[0])[0] for one in sections.values() if one.rest)
    usual = {lead for lead, uses in leads.items() if lead and uses >= leads.total() * _USUAL_SHARE}
    has_cues = sum(one.has_cue for one in sections.values()) * 2 > len(sections)
    opened = []
    for places, one in sections.items():
        is_revealed = one.is_cued and all(row.role is not roles.ANSWER for row in one.rest)
        is_left = (one.is_cued or (has_cues and one.has_cue)) and not is_revealed
        if one.has_answer and not is_left and not is_choice(one):
            opened.append((places, one.stem + cued_answer(one, usual)))
    return with_open_blocks(blocks, opened)
