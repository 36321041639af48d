"""Signs that a key list was written for other questions, though its letters fit these."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from gpucards.domain.documents import Document
from gpucards.domain.notes import Note
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.naming import exam_code
from gpucards.importing.questions.cues import HAN, mentions, pattern, phrases
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.evidence import DISAGREEMENT, NO_KEY
from gpucards.importing.questions.keys.forms import LABEL_AND_TEXT, NO_SUCH_OPTION
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import LIST_ROLES, OPENING_ROLES, Row

FOREIGN_LIST = "The key list does not fit several of the questions, so it may be another text's."
OTHER_TITLE = "The key list's title names another test or part than the questions' title does."
OTHER_COUNT = "The key list and the questions end at different numbers, so they may be out of step."
OTHER_WORDS = "The key list's explanations speak of other questions than their numbers say."

_MISFITS = frozenset({NO_SUCH_OPTION, LABEL_AND_TEXT, DISAGREEMENT})
_MARK = r" ?#?0*(\d{1,4}|[A-H]|[IVX]{1,4})(?![\w%'’])"
_NAME = re.compile(rf"((?i:{pattern(Cue.PAPER, Cue.PART)})){_MARK}")
# "Part 2: Answers" only numbers the list itself, unlike "Answers to part 2".
_OWN_NUMBER = re.compile(rf"^\W*(?i:{pattern(Cue.PART)}){_MARK}", re.MULTILINE)
_TERM = re.compile(rf"[{HAN}]{{2}}|(?<!\w)[^\W_{HAN}]{{3,5}}")  # cut short, to lose endings
_IDLE = {word[:5] for word in phrases(Cue.FILLER, Cue.OPENING, Cue.ANSWER, Cue.RIGHT, Cue.AND)}
_NUMBERED = OPENING_ROLES | {roles.KEY_ENTRY}
_IN_SERIES = _NUMBERED | LIST_ROLES - {roles.BULLET}
_MOST_MISFITS_SHARE = 0.2
_NEAR_SHARE = 0.2  # a list that is further off is for a test that was copied or solved in part
_SHIFTS = (-2, -1, 1, 2)
_FEWEST_TERMS = 4
_FEWEST_IN_A_ROW = 3
_LONGEST_CAPTION = 90
_LONGEST_TEXT = 600
_MOST_ROWS_TO_TITLE = 12
_LINES_OF_TITLE = 2


class _Asked(NamedTuple):
    place: int
    question: Outline
    note: Note


def misfits(
    questions: Sequence[Outline], notes: Sequence[Note], rows: Sequence[Row], key: Document | None
) -> dict[int, str]:
    """For the place of each question whose listed key cannot be trusted, the reason."""
    listed = [place for place, question in enumerate(questions) if question.listed]
    if not listed:
        return {}
    if sum(notes[at].held in _MISFITS for at in listed) >= max(
        2, len(listed) * _MOST_MISFITS_SHARE
    ):
        return dict.fromkeys(listed, FOREIGN_LIST)
    text = _Text(rows, key)
    series = [one for one in _series(questions, notes) if any(q.question.listed for q in one)]
    titles = [text.titles(one) for one in series]
    is_reordered = _are_reordered(titles)
    reasons: dict[int, str] = {}
    for asked, (own, of_keys) in zip(series, titles, strict=True):
        is_other = is_reordered or _names_another(own, of_keys)
        if reason := OTHER_TITLE if is_other else _out_of_step(asked, text):
            reasons.update((one.place, reason) for one in asked if one.question.listed)
    return reasons


def _series(questions: Sequence[Outline], notes: Sequence[Note]) -> Iterator[list[_Asked]]:
    """Parted wherever the numbering starts again."""
    asked: list[_Asked] = []
    for place, (question, note) in enumerate(zip(questions, notes, strict=True)):
        if asked and question.number == 1:
            yield asked
            asked = []
        asked.append(_Asked(place, question, note))
    yield asked


class _Text:
    def __init__(self, rows: Sequence[Row], key: Document | None) -> None:
        self._rows = rows
        front = [key.title, *(line.text for line in key.lines[:_LINES_OF_TITLE])] if key else []
        self._key_title = "\n".join(filter(_is_caption, front))
        self._lines = [row.line.number for row in rows]
        self._uses = Counter(row.value for row in rows if row.role in _NUMBERED)

    def titles(self, asked: Sequence[_Asked]) -> tuple[str, str]:
        """Of the questions, and of their keys."""
        first = next(one.question for one in asked if one.question.listed)
        own = self._above(asked[0].question.stem[0])
        return own, self._key_title if first.listed_elsewhere else self._above(first.listed[0])

    def _above(self, first: Row) -> str:
        end = bisect_left(self._lines, first.line.number)
        near = reversed(self._rows[max(end - _MOST_ROWS_TO_TITLE, 0) : end])
        above = takewhile(_may_be_title, near)
        return "\n".join(row.text for row in above if _is_caption(row.text))

    def counts_evenly(self, lower: int) -> bool:
        """Whether the next number is there as often, so that its line was only misread."""
        return self._uses[lower + 1] >= self._uses[lower]


def _may_be_title(row: Row) -> bool:
    """A title such as "Answers - Quiz 2" passes for an answer line."""
    return bool(_NAME.match(row.body)) if row.role is roles.ANSWER else row.role not in _IN_SERIES


def _is_caption(text: str) -> bool:
    return len(text) <= _LONGEST_CAPTION and not text.rstrip("*_").endswith((".", "!"))


def _names_another(own: str, of_keys: str) -> bool:
    if any(mentions(one, Cue.ANOTHER) and _NAME.search(one) for one in of_keys.split("\n")):
        return True
    ours, theirs = _names(own), _names(_OWN_NUMBER.sub("", of_keys))
    return any(ours[word].isdisjoint(theirs[word]) for word in ours.keys() & theirs.keys())


def _names(title: str) -> dict[tuple[str, bool], set[str]]:
    """As in "Test 2". Only numbers are compared with numbers, since "Part II" may be "Part 2"."""
    names = defaultdict(set)
    for word, name in _NAME.findall(title):
        names[word.lower(), name.isdigit()].add(name)
    for code in filter(None, map(exam_code, title.split("\n"))):
        names["", False].add(code)
    return names


def _are_reordered(titles: Sequence[tuple[str, str]]) -> bool:
    """Two parts of the list each have a word from the title of another part, and none of theirs."""
    words = [[set(re.findall(r"\w+", title.lower())) for title in pair] for pair in titles]
    uses = Counter(word for own, _ in words for word in own)
    telling = [({word for word in of_keys if uses[word] == 1}, own) for own, of_keys in words]
    return sum(bool(said) and said.isdisjoint(own) for said, own in telling) > 1


def _out_of_step(asked: Sequence[_Asked], text: _Text) -> str | None:
    said = [_terms(" ".join(row.body for row in one.question.listed)) for one in asked]
    uses = Counter(term for words in said for term in words)  # a topic or a type recurs
    said = [{term for term in words if uses[term] < _FEWEST_IN_A_ROW} for words in said]
    if not any(said):
        return OTHER_COUNT if _is_miscounted(asked, text) else None
    terms = [_terms(one.note.stem, *(each.text for each in one.note.options)) for one in asked]
    shifts = [_shift(words, terms, at) for at, words in enumerate(said) if words]
    explained = [bool(a & b) for a, b in zip(said, terms, strict=True) if len(a) >= _FEWEST_TERMS]
    runs = [(by, len(list(run))) for by, run in groupby(one for one in shifts if one is not None)]
    # A shift lasts to the end, unless a second one undoes it.
    if any(by and size >= _FEWEST_IN_A_ROW * 2 for by, size in runs) or any(
        by and size >= _FEWEST_IN_A_ROW for by, size in runs[-1:]
    ):
        return OTHER_WORDS
    is_explained = len(explained) > max(_FEWEST_IN_A_ROW, len(asked) / 2)
    if is_explained and sum(explained) < len(explained) * _NEAR_SHARE:
        return OTHER_WORDS if asked[0].note.options else None
    return OTHER_COUNT if shifts[-1] != 0 and _is_miscounted(asked, text) else None


def _terms(*texts: str) -> set[str]:
    return set(_TERM.findall(" ".join(text[:_LONGEST_TEXT] for text in texts).lower())) - _IDLE


def _shift(said: set[str], terms: Sequence[set[str]], at: int) -> int | None:
    """How far off the question stands that has the most of these words, if one does."""
    near = (shift for shift in (0, *_SHIFTS) if 0 <= at + shift < len(terms))
    ranked = sorted((len(said & terms[at + shift]), shift) for shift in near)
    return ranked[-1][1] if ranked[1:] and ranked[-1][0] > ranked[-2][0] else None


def _is_miscounted(asked: Sequence[_Asked], text: _Text) -> bool:
    """A question may have been added or taken out, and the rest numbered anew."""
    numbers = [one.question.number for one in asked]
    last = next(one.question for one in reversed(asked) if one.question.listed)
    end, count = last.listed[0].value or 0, len(asked)
    if numbers != [*range(1, count + 1)] or abs(end - count) > max(2, count * _NEAR_SHARE):
        return False
    if end > count:
        return last.listed_elsewhere or not text.counts_evenly(count)
    is_cut_short = all(one.note.options and one.note.held == NO_KEY for one in asked[end:])
    return end < count and is_cut_short and not (last.listed_elsewhere or text.counts_evenly(end))
