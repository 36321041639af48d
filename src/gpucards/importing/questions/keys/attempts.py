"""On the page of someone's attempt, a tick may be their own pick rather than the key."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.options import Choice, Hint
from gpucards.importing.questions.cues import leading, mentions, pattern, phrases
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.forms import Convention
from gpucards.importing.questions.keys.marks import disowns_key, is_full, is_uncued, result_of
from gpucards.importing.questions.keys.reading import read_key
from gpucards.importing.questions.keys.tails import before_comments
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import ATTEMPT
from gpucards.importing.questions.lines.labels import CROSSES
from gpucards.importing.questions.rows import Row

# An icon may praise one pick among several, but these marks are put on the whole key.
_CALLED_THE_KEY = re.compile(rf"\((?:{pattern(Cue.RIGHT, Cue.FLAGS_RIGHT)}\)|\*\)$)")
_RIGHT_COUNT = re.compile(rf"\d+ ?(?:/|of|out of) ?\d+ (?:\w+ )?{pattern(Cue.RIGHT)}")
_RESULTS = frozenset({roles.VERDICT, roles.NOISE, roles.DETAIL})
_LONGEST_LEGEND = 200
_LONGEST_MARK = 45


def ticks_may_be_picks(
    front: Sequence[Row], questions: Sequence[Outline], choices: Sequence[Sequence[Choice]]
) -> bool:
    """The text shows an attempt, and never ticks one option while it crosses out another."""
    ticked = [
        (question, options)
        for question, options in zip(questions, choices, strict=True)
        if any(map(_is_marked, options)) or _has_bare_key(question)
    ]
    if any(map(_is_legend_of_picks, front)):
        return True
    if not ticked or any(choice.verdict is False for _, options in ticked for choice in options):
        return False
    if any(_differs_from_pick(question, options) for question, options in ticked):
        return False
    closing = (row for row in questions[-1].tail if mentions(row.text[:_LONGEST_MARK], Cue.YOU))
    if any(map(_tells_of_mistakes, chain(front, closing))):
        return True
    if any(leading(row.text, (Cue.PICK,)) for row in front[:1]):
        return all(_has_bare_key(question) for question, _ in ticked)
    signs = sum(_shows_attempt(question, options) for question, options in ticked)
    return signs * 2 > len(ticked)


def answers_as_picked(question: Outline, choices: Sequence[Choice], may_be_pick: bool) -> bool:
    """Whether an answer that nothing explains, or calls right, is that of a failed attempt."""
    if _has_bare_key(question) and _is_disowned_beside(question):
        return True
    rows = [*question.stem, *question.tail]
    if not may_be_pick and _RESULTS.isdisjoint([row.role for row in rows]):
        return False
    answers = [row for row in question.tail if row.role is roles.ANSWER]
    if len(answers) != 1 or mentions(answers[0].text[:_LONGEST_MARK], Cue.RIGHT):
        return False
    is_shown = any(row.role is roles.PICK and row.body for row in rows) or any(
        choice.is_picked or choice.verdict is not None for choice in choices
    )
    results = set(_results(question))
    if is_uncued(answers[0]):
        return not is_shown and (False in results or (may_be_pick and not results))
    is_explained = any(row.role in (roles.EXPLANATION, roles.TEXT) for row in question.tail)
    is_plain = answers[0].style in phrases(Cue.ANSWER) and bool(answers[0].body)
    return is_plain and False in results and not (is_shown or is_explained)


def is_called_wrong(question: Outline, choices: Sequence[Choice]) -> bool:
    """Whether anything beside the question rejects the attempt at it."""
    if _has_bare_key(question) and _is_disowned_beside(question):
        return True
    return False in _results(question) or bool(choices and _ends_in_failure(question, choices))


def marks_have_mistakes(front: Sequence[Row], questions: Sequence[Outline]) -> bool:
    """The score is short of full, or a legend does more than call the marks someone's answers."""
    return any(map(_is_short_score, chain(front, questions[-1].tail))) or any(
        any(mentions(text, cue) for cue in (Cue.WRONG, Cue.NOT))
        or not any(mentions(text, cue) for cue in (Cue.ANSWER, Cue.KEY_LIST, Cue.PICK))
        for text in (row.text[:_LONGEST_LEGEND] for row in front if _is_legend_of_picks(row))
    )


def _is_marked(choice: Choice) -> bool:
    return bool(choice.verdict or choice.hints) or choice.head.text.endswith(" X")


def _has_bare_key(question: Outline) -> bool:
    return bool(question.tail) and is_uncued(question.tail[0])


def _is_disowned_beside(question: Outline) -> bool:
    """A few words after a bare key, or a caption that passed for the last option, may say so."""
    if any(map(disowns_key, question.tail[:2])):
        return True
    last = question.options[-1][0] if question.options else None
    if last is None or last.role is not roles.TEXT:
        return False
    return last.text.endswith((":", "%}}")) or last.text.lower() in phrases(Cue.NOT_A_KEY)


def _tells_of_mistakes(row: Row) -> bool:
    """The result of the whole attempt is short of full marks, or it is not given."""
    return row.text.lstrip("*_").lower() in phrases(Cue.REVIEW) or _is_short_score(row)


def _is_short_score(row: Row) -> bool:
    text = row.text.lstrip("*_").lower()
    is_result = leading(text, (Cue.SCORE,)) or _RIGHT_COUNT.match(text)
    return bool(is_result and is_full(row) is False)


def _is_legend_of_picks(row: Row) -> bool:
    """As in "My wrong answers are in bold"."""
    text = row.text[:_LONGEST_LEGEND].partition("://")[0]
    is_legend = text.startswith("* =") or mentions(text, Cue.LEGEND)
    is_own = any(mentions(text, cue) for cue in (Cue.DISOWNING, Cue.WRONG, Cue.PICK))
    return is_legend and is_own and not mentions(text, Cue.RIGHT)


def _differs_from_pick(question: Outline, options: Sequence[Choice]) -> bool:
    ticked = tuple(place for place, one in enumerate(options) if one.verdict or one.hints)
    if any(choice.is_picked and place not in ticked for place, choice in enumerate(options)):
        return True
    picks = (row.body for row in question.tail if row.role is roles.PICK and row.body)
    texts = [choice.head.body for choice in options]
    return any(read_key(pick, texts, Convention()).indexes not in (ticked, ()) for pick in picks)


def _shows_attempt(question: Outline, options: Sequence[Choice]) -> bool:
    if any(choice.is_picked for choice in options):
        return True
    rows = chain(question.stem, before_comments(question.tail))
    return any(row.role is roles.PICK or row.style == ATTEMPT for row in rows)


def is_only_a_pick(question: Outline, choices: Sequence[Choice], may_be_pick: bool) -> bool:
    """Whether the marks on these options say nothing of the key."""
    results = set(_results(question))
    if False in results or _ends_in_failure(question, choices):
        rows = chain.from_iterable(question.options)
        return not any(_CALLED_THE_KEY.search(row.text[-_LONGEST_MARK:].lower()) for row in rows)
    if not may_be_pick or results:
        return False
    marked = (rows for rows, one in zip(question.options, choices, strict=True) if one.verdict)
    return not any(mentions(r.text[-_LONGEST_MARK:], Cue.RIGHT) for rows in marked for r in rows)


def _ends_in_failure(question: Outline, choices: Sequence[Choice]) -> bool:
    """A cross or a few words under the options, which may have joined the last of them."""
    last = question.options[-1][-1]
    for row in question.tail[:1] + ([last] if last.role is roles.TEXT else []):
        is_short = len(row.text) <= _LONGEST_MARK
        is_against = mentions(row.text, Cue.FAILURE) or leading(row.text, (Cue.CORRECTION,))
        if is_short and (row.text in set(CROSSES) or is_against):
            return True
    is_judged = any(one.verdict or Hint.VERDICT_BELOW in one.hints for one in choices)
    return not is_judged and last.role is roles.VERDICT and last.verdict is False


def _results(question: Outline) -> Iterator[bool]:
    """Each time that the page calls the attempt at this question right or wrong."""
    under_ticks = (row for rows in question.options if rows[0].verdict for row in rows[1:])
    rows = [*question.stem, *under_ticks, *question.tail]
    results = [(row.role, result) for row in rows if (result := result_of(row)) is not None]
    # A page may hold its feedback for both outcomes.
    is_canned = (roles.TEXT, True) in results and (roles.TEXT, False) in results
    yield from (result for role, result in results if role is not roles.TEXT or not is_canned)
