"""Whether a text's keys are labels as a rule, and where their numbers count from."""

import re
from collections import Counter
from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.options import Choice
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.forms import is_only_labels, unmarked

_NUMBERS = re.compile(r"\(?[0-9]{1,2}(?:[,;& ]{1,3}[0-9]){0,11}[.)]?")
_OPENS_WITH_LETTER = re.compile(r"[A-Ha-h](?![A-Za-zÀ-ÿ0-9_'’+#/:-]|\.\w)")
_USUAL_SHARE = 0.8
_FEWEST_LABELS = 4


def labelling(
    outlines: Sequence[Outline], choices: Sequence[Sequence[Choice]]
) -> tuple[bool, int | None]:
    worded: Counter[str] = Counter()
    counting: list[tuple[list[int], int]] = []  # the numbers of a key, and how many options it has
    answered = 0
    for outline, options in zip(outlines, choices, strict=True):
        texts = [choice.head.body for choice in options]
        for row in (outline.listed or outline.tail) if options else ():
            if row.role is not roles.ANSWER or not row.body:
                continue
            answered += 1
            if row.body in texts:
                continue  # a "C" that is also an option's text shows nothing
            if numbers := _places(row.body, texts):
                counting.append((numbers, len(options)))
            else:
                worded[row.body] += 1
    labelled, telling = len(counting) + _lettered(worded), len(counting) + worded.total()
    if answered < 2 or labelled < max(telling * _USUAL_SHARE, answered / 2):
        return False, None
    is_for_people = all(one.listed and not one.listed_elsewhere for one in outlines if one.options)
    # Where a key is also an option's text, only many other labels show it to be one.
    return labelled >= _FEWEST_LABELS or telling == answered, _first_number(counting, is_for_people)


def _places(key: str, options: Sequence[str]) -> list[int]:
    """The numbers of a key such as "(2)" or "1, 3", unless they may be words of the options."""
    if key[0].isalpha() or not (found := _NUMBERS.fullmatch(unmarked(key[:40]))):
        return []
    numbers = re.findall("[0-9]+", found[0])
    is_quoted = any(set(numbers) <= set(re.findall(r"\b[0-9]+\b", one)) for one in options)
    return [] if is_quoted else [int(number) for number in numbers]


def _lettered(keys: Counter[str]) -> int:
    """A sentence may open with "A", so words after a letter count only if there are others."""
    opening = {key for key in keys if _OPENS_WITH_LETTER.match(key)}
    if all(key[0] in "Aa" for key in opening):
        opening = set()
    return sum(times for key, times in keys.items() if key in opening or is_only_labels(key))


def _first_number(keys: Sequence[tuple[list[int], int]], is_for_people: bool) -> int | None:
    """A list that people look their answers up in counts as they do."""
    has_zero = any(0 in numbers for numbers, _ in keys)
    has_last = any(size in numbers for numbers, size in keys)
    if is_for_people and keys and not has_zero:
        has_last |= all(max(numbers) <= size for numbers, size in keys)
    return None if has_zero == has_last else int(has_last)
