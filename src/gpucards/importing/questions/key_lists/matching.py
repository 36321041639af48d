"""Match the entries of a key list to their questions, by number."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from gpucards.domain.wording import count
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import leading, mentions
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.key_lists.unnumbered import BY_LINE
from gpucards.importing.questions.keys.answer_lines import wording_of
from gpucards.importing.questions.keys.forms import (
    starts_with_key,
    truth_of,
)
from gpucards.importing.questions.keys.tails import answer_text
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.rows import Row, asks, has_question_mark

_POINTER = re.compile(r"^[-–—:→=> ]{1,6}(?:\s|(?=[A-Z*(]))")
_BLANK = re.compile(r"[_. ]+|\W*A\W+B\W+C\W+D\W*E?\W*", re.IGNORECASE)
_LONGEST_BARE_KEY = 20
_MOST_LISTS_WITH_LEFTOVERS = 30  # each has the leftover questions looked at again
_MOST_NOTICES = 5


class Entry(NamedTuple):
    number: int
    rows: list[Row]  # an answer row, then any explanation
    is_by_line: bool = False  # the number is that of the line where its options start


Numbered = TypeVar("Numbered", Entry, Outline)


def entry_of(outline: Outline) -> Entry | None:
    """The outline as an entry of a key list, if it is one."""
    if outline.number is None:
        return None
    head = outline.stem[0]
    if head.style == BY_LINE:
        below = outline.rows[1:]
        is_cue = not head.body and below and below[0].role is roles.ANSWER
        rows = below if is_cue else [head._replace(role=roles.ANSWER), *below]
        return Entry(outline.number, rows, is_by_line=True)
    body = _POINTER.sub("", head.body)
    inner = head
    if body and (not outline.options or leading(body.lstrip("*"), (Cue.ANSWER,))):
        inner = classified(head.line, body, False)
    is_short_key = 0 < len(body) < _LONGEST_BARE_KEY and starts_with_key(body)
    is_listed = outline.in_key_list or head.role is roles.KEY_ENTRY
    is_cued = inner.role is roles.ANSWER and starts_with_key(inner.body)
    if outline.options and not (is_listed or is_short_key or is_cued):
        return None
    rest = [*outline.stem[1:], *(row for rows in outline.options for row in rows), *outline.tail]
    rest.sort(key=lambda row: row.line.number)  # a key above a list was moved below it
    is_asked = not inner.body and any(map(has_question_mark, rest[:1]))  # under "Short answer"
    if inner.role is roles.ANSWER and not is_asked:
        return Entry(outline.number, [inner, *rest])
    answers = [place for place, row in enumerate(rest) if row.role is roles.ANSWER]
    if answers and (outline.in_key_list or not (head.body or answers[0])):
        is_question = outline.options and answers[0] > len(outline.stem) - 1
        return None if is_question else Entry(outline.number, rest[answers[0] :])
    # The question or its title may be said again above the key.
    is_restated = outline.in_key_list and not (outline.options or starts_with_key(body))
    if is_restated and rest and starts_with_key(wording_of(rest[0])):
        return Entry(outline.number, [Row(roles.ANSWER, head.line, "", False), *rest])
    if head.role is roles.KEY_ENTRY or _is_key(outline, head):
        return Entry(outline.number, [Row(roles.ANSWER, head.line, body, False, body), *rest])
    return None


def _is_key(outline: Outline, head: Row) -> bool:
    if outline.in_key_list:
        is_blank = _BLANK.fullmatch(head.body) is not None
        is_asking = has_question_mark(head) and not (is_blank or starts_with_key(head.body))
        is_worded_below = head.role is roles.HEADER and not any(map(asks, outline.stem))
        return (bool(head.body) or (is_worded_below and len(outline.stem) > 1)) and not is_asking
    if outline.tail or not head.body or has_question_mark(head):
        return False
    return starts_with_key(head.body) or (len(head.body) < 12 and truth_of(head.body) is not None)


def without_key_lists(outlines: Iterable[Outline], notices: list[str]) -> list[Outline]:
    """The questions. Each key list goes to those since the list before it."""
    questions: list[Outline] = []
    served = lists_with_leftovers = 0
    early: list[Entry] = []
    pairs = ((outline, entry_of(outline)) for outline in outlines)
    for is_question, group in groupby(pairs, key=lambda pair: pair[1] is None):
        if is_question:
            questions += (outline for outline, _ in group)
            continue
        listed = [(outline, entry) for outline, entry in group if entry]
        entries = [entry for _, entry in listed]
        if _is_blank_sheet(entries) or (questions and _are_options(listed[0][0], questions[-1])):
            continue
        if not questions:
            early = entries
            continue
        waiting = questions[served:]
        # Under a lone question, the numbers may only count its several answers.
        is_own = len(waiting) == 1 and 1 < len(entries) < len(waiting[0].options)
        matched = 0 if is_own else assign(entries, waiting)
        notices += _notice(entries, matched)
        # A list that covers only some of the questions may go on further down.
        served += max((place for place, one in enumerate(waiting, 1) if one.listed), default=0)
        lists_with_leftovers += served < len(questions)
        # After a list that fits nothing, no later one may claim its questions.
        if (len(entries) > 1 and not matched) or lists_with_leftovers > _MOST_LISTS_WITH_LEFTOVERS:
            served = len(questions)
    if early and not served:
        assign(early, questions)
    del notices[_MOST_NOTICES:]
    return questions


def _are_options(first: Outline, above: Outline) -> bool:
    """Straight under a line that asks, "1. A B" and "2. B A" are no keys."""
    last = above.rows[-1]
    is_asked = last.role is roles.TEXT and asks(last) and not mentions(last.text, Cue.KEY_LIST)
    return is_asked and first.number == 1 and not first.in_key_list


def _is_blank_sheet(entries: Sequence[Entry]) -> bool:
    """A form to fill in has the same blank, or every letter, after each number."""
    texts = {answer_text(entry.rows) for entry in entries}
    return len(entries) > 2 and len(texts) == 1 and bool(_BLANK.fullmatch(texts.pop()))


def _notice(entries: Sequence[Entry], matched: int) -> list[str]:
    where = f"The key list at line {entries[0].rows[0].line.number}"
    if matched == len(entries) or len(entries) == 1:
        return []
    if matched:
        return [f"{where} has {count(len(entries) - matched, 'answer')} without a question."]
    return [f"{where} could not be matched to the questions by number."]


def assign(
    entries: Sequence[Entry], questions: Sequence[Outline], *, elsewhere: bool = False
) -> int:
    """Give each question its entry, and return how many entries were used.

    The value of an entry's first row becomes the number at which its list ends.
    """
    used: set[int] = set()
    for keys, asked in _paired_series(entries, questions):
        by_number = _by_number(keys)
        end = None if keys[0].is_by_line else max(entry.number for entry in keys)
        for number, question in asked.items():
            if number in by_number:
                first, *rest = rows = by_number[number]
                question.listed = [first._replace(value=end), *rest]
                question.listed_elsewhere = elsewhere
                used.update(map(id, rows))
    return sum(id(entry.rows[0]) in used for entry in entries)


def _paired_series(
    entries: Sequence[Entry], questions: Sequence[Outline]
) -> list[tuple[list[Entry], dict[int, Outline]]]:
    is_uncounted = len(entries) > 2 and all(entry.number == 1 for entry in entries)
    if is_uncounted and len(entries) == len(questions):
        entries = [entry._replace(number=number) for number, entry in enumerate(entries, 1)]
    lists = _series(entries)
    lists = [keys for keys in lists if _is_lettered(keys)] or lists
    numbered = [question for question in questions if question.number is not None]
    with_options = [question for question in questions if question.options]
    if entries[0].is_by_line:
        return [(list(entries), {one.options[0][0].line.number: one for one in with_options})]
    _mend_numbers(numbered)
    latest = _series(numbered)[-1] if numbered else []
    is_as_long = [one.number for one in latest] == [entry.number for entry in entries]
    if is_as_long and _asks(latest) and not (_has_options(latest) or _is_lettered(entries)):
        return [(list(entries), _unique(latest))]  # in notes, which have other lists too
    if with_options and not _has_options(numbered):
        # Counting is safe only when the list ends exactly where the questions do.
        fits = len(lists) == 1 and max(entry.number for entry in entries) == len(with_options)
        return [(lists[0], dict(enumerate(with_options, 1)))] if fits else []
    series = [part for whole in _series(numbered) for part in _by_layout(whole)]
    for keep in (_has_options if with_options else _asks, _lacks_keys):
        if len(series) != len(lists):
            series = [part for part in series if keep(part)]
    if len(lists) == 1 < len(series) and series[-1][0].layout != series[-2][-1].layout:
        # The others came from another text, if the list has a key for just these.
        covered = {entry.number for entry in lists[0]}
        last = [question.number for question in series[-1]]
        is_own = covered.issuperset(last) and max(covered) == last[-1]
        series = series[-1:] if is_own else series
    if len(lists) == 1 < len(series):
        # Only one series may go as far as the list does.
        highest = max(entry.number for entry in lists[0])
        reaching = [part for part in series if (part[-1].number or 0) * 2 > highest]
        series = reaching if [part[-1].number for part in reaching] == [highest] else series
    if len(series) == 1 < len(lists) and _goes_through_again(*lists):
        lists = [lists[0] + lists[1]]
    if len(series) != len(lists):
        return []
    return [(keys, _unique(part)) for keys, part in zip(lists, series, strict=True)]


def _mend_numbers(questions: Sequence[Outline]) -> None:
    """The question between 3 and 5 is number 4, unless it is a copy of one of them."""
    for above, one, below in zip(questions, questions[1:], questions[2:], strict=False):
        number = (above.number or 0) + 1
        if one.number != number == (below.number or 0) - 1 and _is_slip(one, above, below):
            one.stem[0] = one.stem[0]._replace(value=number)


def _is_slip(*questions: Outline) -> bool:
    """It has a number that an earlier question or the next one has had, and options of its own."""
    one, _, below = questions
    texts = {tuple(rows[0].body for rows in each.options) for each in questions}
    return all(texts) and len(texts) == len(questions) and (one.number or 0) <= (below.number or 0)


def _goes_through_again(first: list[Entry], *others: list[Entry]) -> bool:
    """A short key may be followed by the same with explanations."""
    return len(others) == 1 and _unique(others[0]).keys() <= _unique(first).keys()


def _by_number(entries: Sequence[Entry]) -> dict[int, list[Row]]:
    """Where a number comes twice, both of its keys are read, and must agree."""
    found: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        found[entry.number].append(entry)
    return {
        number: [row for entry in alike for row in entry.rows]
        for number, alike in found.items()
        if len(alike) == 1 or _is_lettered(alike[:1])
    }


def _is_lettered(entries: Sequence[Entry]) -> bool:
    """Unlike a list of study tips that follows the key."""
    texts = (answer_text(entry.rows) for entry in entries)
    return any(starts_with_key(text) or truth_of(text) is not None for text in texts)


def _has_options(series: Sequence[Outline]) -> bool:
    return any(question.options for question in series)


def _asks(series: Sequence[Outline]) -> bool:
    return sum(any(map(has_question_mark, one.stem)) for one in series) * 2 > len(series)


def _lacks_keys(series: Sequence[Outline]) -> bool:
    return not any(row.role is roles.ANSWER for question in series for row in question.tail)


def _series(items: Sequence[Numbered]) -> list[list[Numbered]]:
    """Parted wherever the numbering starts again."""
    parts: list[list[Numbered]] = []
    for item in items:
        if not parts or (item.number or 0) <= (parts[-1][0].number or 0):
            parts.append([])
        parts[-1].append(item)
    return parts


def _by_layout(series: list[Outline]) -> list[list[Outline]]:
    """Parted where the numbers leap and the layout changes with them."""
    parts = [series[:1]]
    for earlier, later in pairwise(series):
        leaps = (later.number or 0) - (earlier.number or 0) not in (1, 2)
        is_alike = earlier.layout == later.layout and _lacks_keys([earlier]) == _lacks_keys([later])
        if leaps and not is_alike:
            parts.append([])
        parts[-1].append(later)
    return parts


def _unique(items: Sequence[Numbered]) -> dict[int, Numbered]:
    uses = Counter(item.number for item in items)
    return {
        item.number: item for item in items if item.number is not None and uses[item.number] == 1
    }


def may_matter(outline: Outline) -> bool:
    """A heading or a note between two entries does not end their list."""
    if not outline.stem:
        return False
    is_filled = outline.options or outline.tail or outline.is_headed
    is_posed = outline.stem[0].role is roles.HEADING and asks(outline.stem[0])
    return bool(is_filled) or is_posed or any(map(has_question_mark, outline.stem))
