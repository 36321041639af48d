"""Whether the lines under the questions of a text are their options."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise
from string import ascii_uppercase

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import continues_sentence
from gpucards.importing.questions.cards.options import has_symbol
from gpucards.importing.questions.cues import mentions
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.cutting.unlabelled import (
    FLAGGED,
    LONGEST_INSTRUCTION,
    as_answer,
    parted_at_question,
    take_judged_answer,
)
from gpucards.importing.questions.keys.forms import (
    folded,
    is_only_labels,
    starts_with_key,
    truth_of,
)
from gpucards.importing.questions.keys.marks import disowns_key, has_mark
from gpucards.importing.questions.keys.tails import answer_text
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.furniture import shape_of
from gpucards.importing.questions.open_questions.typed_answers import take_typed_answer
from gpucards.importing.questions.rows import (
    Row,
    are_truths,
    asks,
    offers_choice,
)

_SIGN = re.compile(r"<\w{1,12}>|[-=]>|(?!\*\*)[^\w\s`\"'(\[{<$/.]")
_CODE = re.compile(r"^[#$>]|[;{}:]$|\w\(|\S ?= ?\S")
_QUANTITY = re.compile(r"\W?0\W*\w*")
_OF_OPTIONS = (Cue.NOT, Cue.AND, Cue.CONTRAST, Cue.CHOOSE)  # as in "None of these"
_FEWEST_REPEATS = 3
_USUAL_SHARE = 0.6
_SAMPLE = 1000  # questions are enough to show what most have in common
_MOST_ROWS_IN_LISTING = 30
_LONGEST_COMMON_OPTION = 8
_LONGEST_BARE_OPTION = 200


def find_bare_options(outlines: Sequence[Outline]) -> None:
    """Take the lines under a question as options, if the text points at one or has many such."""
    bare = [one for one in outlines if not one.options]
    bare = [one for one in bare if not (take_judged_answer(one) or take_typed_answer(one))]
    frame = _frame(bare)
    parted = [(outline, parts) for outline in bare if (parts := parted_at_question(outline, frame))]
    _take_closing_labels([parts for _, parts in parted])
    counts = Counter(len(parts.options) for _, parts in parted)
    count, uses = max(counts.items(), key=lambda pair: pair[1], default=(0, 0))
    if uses >= _FEWEST_REPEATS:
        parted = [(one, _below_listing(one, parts, frame, count)) for one, parts in parted]
    step = len(parted) // _SAMPLE + 1
    terse = step * sum(_is_terse_list(one) and len(one.options) < 7 for _, one in parted[::step])
    are_usual = terse >= max(_FEWEST_REPEATS, len(bare) * _USUAL_SHARE)
    are_even = uses >= max(_FEWEST_REPEATS + 1, len(bare) * 0.8)
    found = [
        (outline, parts)
        for outline, parts in parted
        if _are_options(parts)
        or (are_usual and _is_terse_list(parts) and (are_even or not _is_in_words(parts)))
    ]
    sign = _usual_sign([parts.options for _, parts in found])
    for outline, parts in found:
        outline.stem, outline.options, outline.tail = parts.stem, parts.options, parts.tail
        for option in outline.options if sign else ():
            option[0] = option[0]._replace(body=option[0].body.removeprefix(sign).lstrip())


def _is_in_words(parts: Outline) -> bool:
    """The answer has a label and a text of its own, so the real options were left out."""
    answer = answer_text(parts.tail)
    return starts_with_key(answer) and not is_only_labels(answer)


def _take_closing_labels(questions: Sequence[Outline]) -> None:
    """A digit or letter under options that are words is the key, if most questions have one."""
    keyed = [(one, key) for one in questions if (key := _closing_label(one))]
    worded = sum(not is_only_labels(one.options[-2][0].text) for one, _ in keyed)
    share = 0.9 if any(key.text.isdigit() for _, key in keyed) else _USUAL_SHARE
    if len(keyed) > len(questions) * share and worded >= max(_FEWEST_REPEATS, len(keyed) / 2):
        for one, key in keyed:
            one.options = [rows for rows in one.options if rows[0] is not key]
            one.tail = as_answer(key, [row for row in one.tail if row is not key])


def _closing_label(parts: Outline) -> Row | None:
    count, last = len(parts.options), parts.options[-1][0]
    if count < _FEWEST_REPEATS or answer_text(parts.tail):
        return None
    if last.text in map(str, range(count)) or _are_letters(last.text, count - 1):
        return last
    return next((row for row in parts.tail[:1] if _are_letters(row.text, count)), None)


def _are_letters(text: str, count: int) -> bool:
    return 0 < len(text) <= count and list(text) == sorted(set(text) & set(ascii_uppercase[:count]))


def _usual_sign(questions: Sequence[list[list[Row]]]) -> str:
    """What opens every option of most questions is a bullet of sorts."""
    signs = Counter(
        sign[0]
        for options in questions
        if (sign := _SIGN.match(options[0][0].body))
        and all(option[0].body.startswith(sign[0]) for option in options)
    )
    usual = max(_FEWEST_REPEATS, len(questions) * 0.9)
    return next((sign for sign, times in signs.items() if times >= usual), "")


def _frame(outlines: Sequence[Outline]) -> set[str]:
    """Lines that most questions share, such as a status, unless they read like an option."""
    long = (one.stem for one in outlines if len(one.stem) > _FEWEST_REPEATS)
    stems = [Counter(map(shape_of, filter(_may_frame, stem))) for stem in islice(long, _SAMPLE)]
    uses = Counter(shape for stem in stems for shape, times in stem.items() if times == 1)
    keys = {answer_text(one.tail) for one in outlines}
    return {
        shape
        for shape, times in uses.items()
        if times >= max(_FEWEST_REPEATS, len(stems) * _USUAL_SHARE)
        and (" " in shape or len(shape) > _LONGEST_COMMON_OPTION)
        and truth_of(shape) is None
        and not (shape in keys or any(mentions(shape, cue) for cue in _OF_OPTIONS))
        and not _QUANTITY.fullmatch(shape)
    }


def _may_frame(row: Row) -> bool:
    return row.role is roles.TEXT and not (asks(row) or disowns_key(row))


def _below_listing(outline: Outline, parts: Outline, frame: set[str], count: int) -> Outline:
    """Lines of code under the question are no options, if as many as usual come after them."""
    if len(parts.options) == count:
        return parts
    below = outline.stem[len(parts.stem) :][:_MOST_ROWS_IN_LISTING]
    codes = [bool(_CODE.search(row.text[:_LONGEST_BARE_OPTION])) for row in below]
    for skipped in range(2, len(below)):
        if any(map(has_mark, below[:skipped])):
            break
        if sum(codes[:skipped]) * 2 > skipped and not codes[skipped]:
            later = parted_at_question(outline, frame, skipped)
            if later and len(later.options) == count:
                return later
    return parts


def _is_terse_list(parts: Outline) -> bool:
    heads = [option[0] for option in parts.options]
    is_posed = parts.is_headed or asks(parts.stem[-1])
    return _are_several_and_short(heads) and not _are_wrapped_text(heads) and is_posed


def _are_options(parts: Outline) -> bool:
    options, tail = parts.options, parts.tail
    heads = [option[0] for option in options]
    if len(heads) == 2 and len(heads[1].text) > 2 * len(heads[0].text) + LONGEST_INSTRUCTION:
        return False  # an answer and its explanation
    if parts.stem[-1].role is roles.OPTIONS or heads[0].style == FLAGGED:
        return True
    answer = answer_text(tail) or answer_text(parts.listed)
    if (answer and _is_one_quoted(heads, folded(answer))) or are_truths(heads):
        return True
    return not _are_wrapped_text(heads) and (
        any(has_mark(row) for option in options for row in option)
        or 0 < sum(map(_has_sign, heads)) < len(heads) > 2
        or (is_only_labels(answer) and not answer.isdigit() and len(options) > 2)
        or (_are_several_and_short(heads) and not answer and offers_choice(parts.stem))
    )


def _is_one_quoted(heads: Sequence[Row], answer: str) -> bool:
    return any(text and text in answer for text in (folded(head.body) for head in heads))


def _has_sign(head: Row) -> bool:
    return has_symbol(head.text) or head.text.endswith(" (*)")


def _are_several_and_short(heads: Sequence[Row]) -> bool:
    return len(heads) > 2 and all(len(head.text) <= _LONGEST_BARE_OPTION for head in heads)


def _are_wrapped_text(heads: Sequence[Row]) -> bool:
    return any(_is_broken_line(*pair) for pair in pairwise(heads))


def _is_broken_line(above: Row, row: Row) -> bool:
    return above.text[:1].isupper() and continues_sentence(above, row)
