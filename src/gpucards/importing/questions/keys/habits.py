"""What the text as a whole shows about its own layout."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.options import Choice, Hint
from gpucards.importing.questions.cards.stems import key_in_blank
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.cutting.unlabelled import BARE, FLAGGED
from gpucards.importing.questions.keys.attempts import ticks_may_be_picks
from gpucards.importing.questions.keys.forms import Convention, is_only_labels, unmarked
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.keys.signs import Signs, learn_signs
from gpucards.importing.questions.lines.faint_labels import NUMERALS
from gpucards.importing.questions.rows import Row

_NUMBERED = re.compile(r"\(?\d(?:[,;& ]{1,3}\d){0,11}[.)]?")
_OPENS_WITH_LETTER = re.compile(r"[A-Ha-h](?![A-Za-zÀ-ÿ0-9_'’+#/:-]|\.\w)")
_NUMBERS = re.compile(r"[0-9]{1,2}(?:#[0-9])*")
_USUAL_SHARE = 0.3
_FEWEST_FILLED_BLANKS = 10
_FEWEST_LABELS = 4
_FEWEST_VERDICTS = 3
_MOST_TO_MARK_ALL_BUT_ONE = 3


class Habits(Struct, frozen=True):
    hints: frozenset[Hint]  # those that mark the key here
    signs: Signs
    ticks_everything: bool  # as a list of features does
    by_label: bool
    first_number: int | None  # as the keys prove it
    option_count: int
    keys_in_blanks: bool
    lacks_labels: bool
    ticks_may_be_picks: bool
    verdicts_close_questions: bool
    has_stray_mark: bool  # one question has what may be a mark, and others have answer lines
    explains_first: bool  # text stands between the options and the answer line as a rule

    def convention(self, first_option: Row | None) -> Convention:
        if first_option is not None and first_option.role is roles.NUMBERED:
            return Convention(first_option.value, self.by_label)
        is_roman = first_option is not None and first_option.style == NUMERALS
        return Convention(self.first_number, self.by_label, is_roman)


def habits_of(
    front: Sequence[Row], outlines: Sequence[Outline], choices: Sequence[Sequence[Choice]]
) -> Habits:
    hinted: Counter[Hint] = Counter()
    counts: Counter[int] = Counter()
    for options in choices:
        if options:
            counts[len(options)] += 1
            if hints := [choice.hints for choice in options if choice.hints]:
                uses = Counter(hint for own in hints for hint in own)
                # What stands on all the options but one singles out the one without it.
                most = len(options) - 1 - (len(options) > _MOST_TO_MARK_ALL_BUT_ONE)
                hinted.update(hint for hint, times in uses.items() if times <= most)
    asked = counts.total()
    usual = {hint for hint, uses in hinted.items() if uses >= asked * _USUAL_SHARE}
    marked = [options for options in choices if any(one.verdict or one.hints for one in options)]
    closing = _verdicts_close_questions(marked)
    if closing or any(outline.stem[-1].role is roles.VERDICT for outline in outlines):
        usual.discard(Hint.VERDICT_BELOW)
    by_label, first_number = _labelling(outlines, choices)
    usual_count = counts.most_common(1)[0][0] if counts else 0
    filled = sum(any(map(key_in_blank, outline.stem)) for outline in outlines)
    keys_in_blanks = filled * 2 > len(outlines) or filled >= _FEWEST_FILLED_BLANKS
    bare = sum(options[0].head.style in (BARE, FLAGGED) for options in choices if options)
    lacks_labels = bare >= asked * 0.9
    return Habits(
        frozenset(usual),
        learn_signs(choices),
        not any(_is_partly_ticked(options) for options in choices),
        by_label,
        first_number,
        usual_count,
        keys_in_blanks,
        lacks_labels,
        ticks_may_be_picks(front, outlines, choices),
        closing,
        _has_stray_mark(outlines, marked),
        _explains_first(outlines),
    )


def _labelling(
    outlines: Sequence[Outline], choices: Sequence[Sequence[Choice]]
) -> tuple[bool, int | None]:
    """Whether the answer lines give labels as a rule, and where their numbers count from."""
    keys: list[tuple[str, int]] = []
    answered = 0
    for outline, options in zip(outlines, choices, strict=True):
        texts = [choice.head.body for choice in options]
        for row in (outline.listed or outline.tail) if options else ():
            if row.role is roles.ANSWER and row.body:
                answered += 1
                if row.body not in texts:  # a "C" that is also an option's text shows nothing
                    keys.append((_counting(row.body, texts) or row.body, len(options)))
    uses = Counter(key for key, _ in keys)
    initials = {key[0] for key in uses if _OPENS_WITH_LETTER.match(key)}
    labelled = sum(
        times
        for key, times in uses.items()
        if (initials - set("Aa") and _OPENS_WITH_LETTER.match(key))
        or is_only_labels(key)
        or _NUMBERS.fullmatch(key)
    )
    if answered < 2 or labelled < max(len(keys) * 0.8, answered / 2):
        return False, None
    is_for_people = all(one.listed and not one.listed_elsewhere for one in outlines if one.options)
    # Where a key is also an option's text, only many other labels show it to be one.
    return labelled >= _FEWEST_LABELS or len(keys) == answered, _first_number(keys, is_for_people)


def _counting(key: str, options: Sequence[str]) -> str:
    """The numbers of a key such as "(2)" or "1, 3", unless they may be words of the options."""
    if len(key) == 1 or not (found := _NUMBERED.fullmatch(unmarked(key[:40]))):
        return ""
    is_worded = any(re.search(r"\b\d\b", option) for option in options)
    return "" if is_worded else "#".join(re.findall(r"\d", found[0]))


def _is_partly_ticked(options: Sequence[Choice]) -> bool:
    return len({bool(choice.verdict) for choice in options}) > 1


def _has_stray_mark(outlines: Sequence[Outline], marked: Sequence[Sequence[Choice]]) -> bool:
    if len(marked) != 1 or any(one.verdict and one.head.body[:3] != "[x]" for one in marked[0]):
        return False
    answered = (
        any(row.role is roles.ANSWER for row in one.tail) for one in outlines if one.options
    )
    return sum(answered) > 1


def _explains_first(outlines: Sequence[Outline]) -> bool:
    late = sum(
        one.tail[0].role is roles.TEXT and any(row.role is roles.ANSWER for row in one.tail)
        for one in outlines
        if one.tail and one.options
    )
    return late > max(2, len(outlines) * 0.7)


def is_judged_below(choice: Choice) -> bool:
    """A line under the option calls it right."""
    if not choice.verdict:
        return Hint.VERDICT_BELOW in choice.hints
    return not has_mark(choice.head)


def _verdicts_close_questions(choices: Sequence[Sequence[Choice]]) -> bool:
    """Whether a lone verdict is on the whole attempt, and only happens to be under an option."""
    lone = []
    for options in choices:
        places = [at for at, choice in enumerate(options) if is_judged_below(choice)]
        if len(places) == 1 and not any(choice.verdict is False for choice in options):
            lone.append((places[0], options))
    usual = len(lone) * 0.8
    is_weak = any(Hint.VERDICT_BELOW in options[at].hints for at, options in lone)
    if len(lone) < _FEWEST_VERDICTS and not is_weak:
        return False
    if sum(at == len(options) - 1 for at, options in lone) >= usual:
        return True
    # Without labels, the feedback under the verdict passes for more options.
    if lone[0][1][0].head.style != BARE or sum(not at for at, _ in lone) * 10 > len(lone):
        return False
    late = sum(at >= (len(options) - 1) / 2 for at, options in lone)
    sizes = Counter(len(options) for _, options in lone)
    return max(sizes.values()) < usual or late >= usual


def _first_number(keys: Sequence[tuple[str, int]], is_for_people: bool) -> int | None:
    """A list that people look their answers up in counts as they do."""
    counted = ((key.split("#"), size) for key, size in keys if _NUMBERS.fullmatch(key))
    numbers = [(int(number), size) for parts, size in counted for number in parts]
    has_zero = any(number == 0 for number, _ in numbers)
    has_last = any(number == size for number, size in numbers) or (is_for_people and not has_zero)
    return None if has_zero == has_last or not numbers else int(has_last)
