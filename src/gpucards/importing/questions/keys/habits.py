"""What the text as a whole shows about its own layout."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.options import Choice, Hint
from gpucards.importing.questions.cards.stems import key_in_blank
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.cutting.unlabelled import BARE, FLAGGED
from gpucards.importing.questions.keys.attempts import marks_have_mistakes, ticks_may_be_picks
from gpucards.importing.questions.keys.forms import Convention
from gpucards.importing.questions.keys.labelling import labelling
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.keys.signs import Signs, learn_signs
from gpucards.importing.questions.lines.faint_labels import NUMERALS
from gpucards.importing.questions.rows import Row, has_answer_line, offers_choice

_USUAL_SHARE = 0.3
_FEWEST_FILLED_BLANKS = 10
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
    marks_have_mistakes: bool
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
    if _only_heads_lists(outlines, marked):
        usual.discard(Hint.EMPHASIS)
    by_label, first_number = labelling(outlines, choices)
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
        marks_have_mistakes(front, outlines),
        closing,
        _has_stray_mark(outlines, marked),
        _explains_first(outlines),
    )


def _only_heads_lists(outlines: Sequence[Outline], marked: Sequence[Sequence[Choice]]) -> bool:
    """Notes stress the first item of each list, under questions that offer no choice."""
    firsts = [options[0] for options in marked if not any(one.hints for one in options[1:])]
    is_plain = all(first.hints and first.head.role is roles.BULLET for first in firsts)
    is_habit = is_plain and len(firsts) == len(marked) >= _FEWEST_VERDICTS
    return is_habit and not any(one.number or offers_choice(one.stem) for one in outlines)


def _is_partly_ticked(options: Sequence[Choice]) -> bool:
    return len({bool(choice.verdict) for choice in options}) > 1


def _has_stray_mark(outlines: Sequence[Outline], marked: Sequence[Sequence[Choice]]) -> bool:
    if len(marked) != 1 or any(one.verdict and one.head.body[:3] != "[x]" for one in marked[0]):
        return False
    answered = (has_answer_line(one.tail) for one in outlines if one.options)
    return sum(answered) > 1


def _explains_first(outlines: Sequence[Outline]) -> bool:
    late = sum(
        one.tail[one.tail[0].role is roles.VERDICT].role is roles.TEXT and has_answer_line(one.tail)
        for one in outlines
        if one.tail[1:] and one.options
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
