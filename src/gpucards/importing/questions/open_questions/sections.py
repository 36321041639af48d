"""One question and what stands under it: where its stem ends, and whether an answer follows."""

import re
from collections.abc import Sequence
from itertools import groupby, islice, pairwise, takewhile

from msgspec import Struct

from gpucards.formats.styled.containers import SUMMARY_LEVEL
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import continues_sentence, is_wrapped, reworded
from gpucards.importing.questions.cards.options import has_symbol
from gpucards.importing.questions.cues import mentions, phrases
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS
from gpucards.importing.questions.keys.forms import is_only_labels, starts_with_key, truth_of
from gpucards.importing.questions.keys.marks import are_judged, has_mark, is_praise, read_marks
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.label_series import NAMED_NUMBER
from gpucards.importing.questions.lines.leads import numbered_lead, opens_back, unnumbered_lead
from gpucards.importing.questions.rows import (
    LIST_ROLES,
    WORDING_ROLES,
    Row,
    are_table,
    are_truths,
    asks,
    has_question_mark,
    offers_choice,
)

_MOST_ROWS_IN_STEM = 6
_MOST_ROWS_TO_CUE = 3
_MOST_ROWS_TO_LIST = 40
_LONGEST_OPTION = 160
_DIVIDER = re.compile(r"\W{1,20}|[^\d.]{3,20}")
_ASIDE = re.compile(r"[*_]{0,2}\(.*\)[*_]{0,2}|[\\_. …]{3,}")  # or room to write in
_TRUTHS = phrases(Cue.TRUE, Cue.FALSE)
_CALLED_RIGHT = tuple(f" ({word})" for word in phrases(Cue.RIGHT))
_CUES = (roles.ANSWER, roles.REVEAL)
_OF_QUIZZES = frozenset({roles.OPTIONS, roles.VERDICT, roles.FLAG, roles.RECORD, roles.PICK})


class Section(Struct):
    stem: list[Row]
    rest: list[Row]

    @property
    def is_asked(self) -> bool:
        first = self.stem[0]
        is_called_so = first.role is roles.HEADER and first.value is None and first.style.isalpha()
        is_unfinished = first.value is not None and self.stem[-1].text.endswith(("...", "…"))
        is_judged = len(self.rest) == 1 and self.rest[0].text.lower() in _TRUTHS
        bold = [row.role is roles.TEXT and row.emphasis > first.emphasis for row in self.rest[:2]]
        is_completed = bold == [True] and first.role is roles.NUMBERED and not self.rest[0].spaced
        is_turned = is_judged or is_completed or any(map(opens_back, self.rest[:1]))
        is_folded = first.line.heading == SUMMARY_LEVEL and first.text.count(" ") > 2
        is_turned |= is_folded and any(row.role is roles.CODE for row in self.rest[:1])
        return is_called_so or any(map(asks, self.stem)) or is_unfinished or is_turned

    @property
    def has_answer(self) -> bool:
        return any(
            row.body if row.role is roles.ANSWER else not _ASIDE.fullmatch(row.text)
            for row in self.rest
            if row.role in WORDING_ROLES or row.role is roles.ANSWER
        )

    @property
    def has_cue(self) -> bool:
        return any(row.role in _CUES for row in self.rest)

    @property
    def is_cued(self) -> bool:
        return bool(self.rest) and self.rest[0].role in _CUES


def section_of(rows: list[Row]) -> Section:
    """Where no cue says so, the stem ends with its question and any listing that it points at."""
    end = 1
    if rows[0].role is roles.HEADING:
        end += not asks(rows[0]) and any(row.emphasis and asks(row) for row in rows[1:2])
    elif rows[0].asks_below or not (asks(rows[0]) and (rows[0].line.heading or rows[0].emphasis)):
        end = _end_of_wording(rows)
    while end < len(rows) and is_exhibit(rows, end):
        end += 1
    for at, row in enumerate(rows[end : end + _MOST_ROWS_TO_CUE], end):
        if row.role in _CUES:
            return Section(rows[:at], rows[at:])
    return _at_end_of_sentence(rows[:end], rows[end:])


def _at_end_of_sentence(stem: list[Row], rest: list[Row]) -> Section:
    """What breaks off after the question mark is an instruction, or else begins the answer."""
    last = stem[-1]
    _, mark, begun = last.body.rpartition("? ")
    if not (mark and begun[:1].isupper() and rest and continues_sentence(last, rest[0])):
        return Section(stem, rest)
    if asks(answer := reworded(last, begun)._replace(spaced=False)):
        return Section([*stem, rest[0]], rest[1:])
    text, body = (one.removesuffix(f" {begun}") for one in (last.text, last.body))
    return Section([*stem[:-1], last._replace(text=text, body=body)], [answer, *rest])


def _end_of_wording(rows: list[Row]) -> int:
    end = 1 + (not rows[0].body and len(rows) > 1)
    if rows[0].asks_below:
        end = next((at for at in range(1, len(rows)) if has_question_mark(rows[at])), 0) + 1
    is_asked = has_question_mark(rows[end - 1])
    for at, row in enumerate(rows[end:_MOST_ROWS_IN_STEM], end):
        if row.role not in (roles.TEXT, roles.HEADING) or opens_back(row):
            break
        if row.body.rstrip("*_").endswith(("?", "？")) and not (is_asked and row.spaced):
            end, is_asked = at + 1, True
        elif is_asked or (row.spaced and (at > end or asks(rows[0]))):
            break
        elif at == end and row.text[0].islower() and is_wrapped(rows[at - 1].text, row.text):
            end += 1
    return end


def is_exhibit(rows: Sequence[Row], at: int) -> bool:
    above, row = rows[at - 1 : at + 1]
    if row.role is roles.TEXT:  # the end of a wrapped heading, or a statement to judge
        is_unfinished = not has_question_mark(above) or above.text[-1].isalpha()
        is_end = row.text[0].islower() and has_question_mark(row) and is_unfinished
        is_judged = any(truth_of(one.text) is not None for one in rows[at + 1 : at + 2])
        return is_end or (is_judged and mentions(above.text, Cue.INTRODUCES))
    if row.role not in (roles.CODE, roles.PICTURE):
        return False
    if above.role is roles.CODE:
        return not (row.text.startswith("```") and above.text == "```")
    return mentions(above.text, Cue.INTRODUCES) or mentions(above.text, Cue.PICTURE)


def possible_options(section: Section) -> list[Row]:
    """The first few short items that no sentence leads up to, or short lines that are all."""
    near = takewhile(lambda row: row.role is not roles.EXPLANATION, section.rest)
    rest = [row for row in islice(near, _MOST_ROWS_TO_LIST) if row.role in WORDING_ROLES]
    if section.is_cued or not rest or opens_back(rest[0]):
        return []
    if rest[1:] and rest[1].role is roles.TEXT and are_table(section.stem, rest):
        return []
    if len(rest) <= MOST_OPTIONS and all(map(_is_terse, rest)) and not _is_prose(rest):
        return rest if len(rest) > 1 else []
    above = None
    for (role, _), group in groupby(rest, lambda row: (row.role, row.line.indent // 2)):
        items = list(group)
        if role in LIST_ROLES:
            is_led = above is not None and above.body.rstrip("*_").endswith((":", "："))
            is_list = 1 < len(items) <= MOST_OPTIONS and all(map(_is_terse, items))
            return items if is_list and (role is roles.LETTERED or not is_led) else []
        above = items[-1]
    return []


def _is_terse(row: Row) -> bool:
    return len(row.text) <= _LONGEST_OPTION and row.role not in (roles.CODE, roles.PICTURE)


def _is_prose(rows: list[Row]) -> bool:
    return rows[0].text.endswith(":") or any(
        row.role is roles.TEXT and row.text[0].islower() and is_wrapped(above.text, row.text)
        for above, row in pairwise(rows)
    )


def is_choice(section: Section) -> bool:
    """It has the trappings of a question with options."""
    rest = section.rest
    if any(row.role in LIST_ROLES and row.role is not roles.BULLET for row in section.stem[1:]):
        return True
    if section.is_cued:
        return any(starts_with_key(row.body or row.text) for row in rest[:2] if row.body)
    if any(row.role in _OF_QUIZZES for row in rest) or _has_labelled_options(rest):
        return True
    if any(is_praise(row) for row in rest[1:MOST_OPTIONS] if row.role is roles.TEXT):
        return True
    if are_judged(rest[:_MOST_ROWS_TO_LIST]) or _has_closing_verdict(rest):
        return True
    items = possible_options(section)
    if [truth_of(row.body) for row in items[:2]] == [True, False] or are_truths(items):
        return True
    arrows = [*takewhile(opens_back, rest)]
    if any(read_marks(row.body).verdict for row in items or arrows * (len(arrows) > 2)):
        return True
    above_cue = list(takewhile(lambda row: row.role is not roles.ANSWER, rest))
    if len(above_cue) < len(rest) and (items or any(row.role in LIST_ROLES for row in above_cue)):
        return True
    is_marked = sum(has_mark(row) or has_symbol(row.body) for row in items) == 1
    is_marked |= sum(row.body.endswith(" v") for row in items) == 1
    is_plain = not any(row.body.startswith("**") and not row.emphasis for row in items)
    return len(items) > 2 and is_plain and (is_marked or offers_choice(section.stem))


def _has_closing_verdict(rest: list[Row]) -> bool:
    """However long it is, a paragraph that ends in "(Correct)" is an option."""
    texts = (row.text for row in rest[:MOST_OPTIONS] if row.role is roles.TEXT)
    return len(rest) > 2 and any(text.lower().endswith(_CALLED_RIGHT) for text in texts)


def _has_labelled_options(rest: list[Row]) -> bool:
    if sum(row.role is roles.BOX and (not row.verdict or "[" in row.text[:5]) for row in rest) > 1:
        return True
    letters = [
        at for at, row in enumerate(rest) if row.role is roles.LETTERED or row.style == NAMED_NUMBER
    ]
    if len(letters) < 2:
        return False
    is_keyed = any(row.role is roles.ANSWER and starts_with_key(row.body) for row in rest)
    is_under_question = letters[0] == 0 or not rest[letters[0] - 1].text.endswith((":", ".", "*"))
    return is_keyed or is_under_question or any(has_mark(rest[at]) for at in letters)


def lead_and_text(row: Row) -> tuple[str, str]:
    """What the row would lose if most answers opened alike, and what would be left."""
    if row.role is roles.BOX:
        return row.role.name, row.body
    if row.role not in (roles.TEXT, roles.HEADING):
        return "", row.text
    if row.style:  # a field, such as "Solution: ..."
        return row.style, row.body
    lead = unnumbered_lead(row.body) or numbered_lead(row.body)
    if lead and (lead.number is None or not lead.rest or mentions(lead.word, Cue.ANSWER)):
        return lead.word, lead.rest
    return (row.text, "") if _DIVIDER.fullmatch(row.text) else ("", row.text)


def cued_answer(section: Section, usual_leads: set[str]) -> list[Row]:
    """The rest under an answer line, without the lead that most answers have."""
    first, *below = section.rest
    cue = Row(roles.ANSWER, first.line, "", False)
    if first.role is roles.REVEAL or (first.role is roles.RULE and not first.spaced):
        return [cue, *below]
    is_alone = not any(row.role is first.role for row in below)
    if is_alone and first.role is roles.LETTERED:
        return [cue._replace(body=first.body), *below]
    lead, text = lead_and_text(first)
    if is_alone and first.role is roles.BULLET:
        text = first.body
    elif is_bare_letter(section.stem[-1], first):
        return [cue._replace(body=first.text[2:]), *below]
    elif lead not in usual_leads or (lead[0].isalpha() and not (text or below)):
        return [cue, *section.rest]
    return [cue, reworded(first, text), *below] if text else [cue, *below]


def is_bare_letter(question: Row, row: Row) -> bool:
    """The right option alone, with a letter that lacks its full stop."""
    is_lettered = row.role is roles.TEXT and row.text[:2] in ("B ", "C ", "D ", "E ")
    return is_lettered and has_question_mark(question) and not is_only_labels(row.text)
