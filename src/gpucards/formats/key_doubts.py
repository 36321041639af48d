"""Signs that what stands in the place of a record's key may not be one."""

from collections.abc import Iterable, Sequence

from gpucards.domain.notes import Option
from gpucards.formats.fields import Field, Name, name_of, speaks_of_key

TRUTH_NAMES = ("label", "target")  # what data sets call their key

UNNAMED = "Its key is from a column or field that is not named as the answer."
_FAILED = "The file marks this answer as wrong."
_FAILURES = frozenset({"wrong", "incorrect", "failed", "❌", "✗", "✘"})


def with_doubts(names: Sequence[Name], headings: Sequence[str]) -> list[Name]:
    """Letters that fit the options may be a week, a version or someone's picks.

    Only in a language that is understood can a heading be told not to speak of a key.
    """
    is_understood = any(name_of(one).field is Field.QUESTION and one[1:] for one in headings)
    return [
        name._replace(is_doubtful=True)
        if is_understood and name.field is Field.KEY and not _may_head_key(heading)
        else name
        for name, heading in zip(names, headings, strict=True)
    ]


def doubt_about(
    key_names: Sequence[Name], keys: Sequence[str], options: Sequence[Option], others: Iterable[str]
) -> str:
    """Why a choice question must be held. `others` are the values that go on no card."""
    # In the log of an attempt, a verdict stands beside the answer that was given.
    denials = {"false", "no"}.intersection(map(str.lower, keys)) if keys[1:] else set()
    is_denied = bool(denials) and denials.isdisjoint(option.text.lower() for option in options)
    if is_denied or any(text.lower() in _FAILURES for text in others):
        return _FAILED
    return UNNAMED if key_names and all(name.is_doubtful for name in key_names) else ""


def _may_head_key(heading: str) -> bool:
    word = heading.lower()
    if len(word) < 2 or not word.isascii() or word in TRUTH_NAMES:
        return True
    return speaks_of_key(heading) and word != "response"
