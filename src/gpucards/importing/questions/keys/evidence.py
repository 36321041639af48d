"""What a text says about one question's key, and whether that is enough."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, field

from gpucards.importing.questions.cues import mentions, number_words, pattern
from gpucards.importing.questions.languages.cue import Cue

NO_KEY = "The text gives no answer."
DISAGREEMENT = "The text marks different answers in different places."
TWIN_OPTIONS = "A right option and a wrong one read the same."
EMPTY_OPTION = "An option has no text."
TOO_FEW_OPTIONS = "The question has fewer than two options."
NO_STEM = "The question itself is missing."
MOST_OPTIONS = 12

_LONGEST_INSTRUCTION = 40
_NUMBERS = number_words()
_NUMBER = rf"(?P<count>{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}|[1-6])"
_CHOOSE = re.compile(
    rf"{pattern(Cue.CHOOSE)}:?\s?(?:(?:the|any|only|exactly|all|best|las|los|les|as|die)\s){{0,2}}"
    rf"\(?{_NUMBER}(?:\s?\(\d\))?(?:\s?(?:[.):\]!）]|$)|\s?{pattern(Cue.CHOSEN)})",
    re.MULTILINE,
)
_COUNTED = re.compile(rf"[(（]{_NUMBER}\s?{pattern(Cue.CHOSEN)}(?: \w+)?\.?[)）]")
_WHICH = re.compile(
    rf"(?:(?:^|[.,:?¿]\s?){pattern(Cue.WHICH)}|(?:^|[.?:] ){pattern(Cue.CHOOSE)}(?= \D))"
    rf"\s?{_NUMBER}(?![a-z0-9-])",
    re.MULTILINE,
)
# A quick test that spares most stems the three patterns above.
_MAY_COUNT = re.compile(rf"[ (（:选择哪選擇](?:{'|'.join(_NUMBERS)}|[1-6])(?![a-z0-9])")
_COMBINATION = re.compile(rf"[,;&、+→]|->|{pattern(Cue.AND)}")
_LABEL = r"\(?(?:[a-l]|\d|[iv]{1,3})\)?"
_OTHERS = re.compile(rf"(?:\w+ )?{_LABEL}(?: ?(?:{_COMBINATION.pattern}) ?{_LABEL})+\.?")
_OWN_OPTIONS = re.compile(r"A[.．、)].{1,200}?B[.．、)].{1,200}?C[.．、)]")


class Clue(NamedTuple):
    indexes: tuple[int, ...]
    lines: tuple[int, ...] = ()


class Evidence(Struct):
    keys: list[Clue] = field(default_factory=list)  # each claims to be the whole key
    rights: dict[int, int] = field(default_factory=dict)  # option: the line that calls it right
    wrongs: set[int] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)
    picks: list[Clue] = field(default_factory=list)  # marks set aside as a learner's own
    lists_all: bool = False  # the answer names every option, a line each

    def judge(self, index: int, verdict: bool | None, line: int) -> None:
        if verdict:
            self.rights[index] = line
        elif verdict is not None:
            self.wrongs.add(index)

    @property
    def best(self) -> Clue | None:
        if self.keys or not self.rights:
            return self.keys[0] if self.keys else None
        return Clue(tuple(sorted(self.rights)), tuple(sorted(set(self.rights.values()))))


def reason_to_hold(stem: str, options: Sequence[str], evidence: Evidence) -> str | None:
    """None when the key is sound."""
    if fault := _shape_fault(stem, options) or next(iter(evidence.faults), None):
        return fault
    best = evidence.best
    if best is None:
        return NO_KEY
    key = set(best.indexes)
    is_against = not (key >= evidence.rights.keys() and key.isdisjoint(evidence.wrongs))
    # Under "which is NOT so", an explanation may call the other statements right.
    if len(evidence.rights) > len(key) and key.isdisjoint(evidence.rights) and _denies(stem):
        is_against = False
    if is_against or any(clue.indexes != best.indexes for clue in evidence.keys):
        return DISAGREEMENT
    if not evidence.keys and len(key) > 1 and len(options) - len(key) == 1 and _denies(stem):
        return "The verdicts may judge the statements rather than the answers."
    if (
        not evidence.keys
        and len(key | evidence.wrongs) < len(options)
        and mentions(stem, Cue.SEVERAL)
    ):
        return "The text judges only some of the options, so the key may be incomplete."
    if evidence.lists_all and not (mentions(stem, Cue.SEVERAL) or answers_wanted(stem, options)):
        return "Every option is listed under the answer, so they may only be repeated."
    wrong = {option.rstrip(".") for place, option in enumerate(options) if place not in key}
    if any(options[place].rstrip(".") in wrong for place in key):
        return TWIN_OPTIONS
    if all(map(_OWN_OPTIONS.match, options)) or (len(key) > 1 and _OWN_OPTIONS.search(stem[-300:])):
        return "There are several rows of options, so the key may have a letter for each."
    if len(key) > 1 and any(_named_places(option) == key for option in options):
        return "The key names several options, and one option names the same ones."
    return _count_fault(stem, options, best.indexes)


def _denies(stem: str) -> bool:
    return mentions(stem[-200:], Cue.NOT)


def _shape_fault(stem: str, options: Sequence[str]) -> str | None:
    if not stem:
        return NO_STEM
    if len(options) < 2:
        return TOO_FEW_OPTIONS
    if len(options) > MOST_OPTIONS:
        return f"The question has more than {MOST_OPTIONS} options, so two may have run together."
    return None if all(options) else EMPTY_OPTION


def answers_wanted(stem: str, options: Sequence[str]) -> int | None:
    """How many options the question asks for, if it says."""
    wording = _plain_end(stem)
    if mentions(wording, Cue.SINGLE):
        return 1
    if not _MAY_COUNT.search(wording):
        return None
    stated = _CHOOSE.search(wording) or _COUNTED.search(wording)
    if not stated and not _are_combinations(options):
        stated = _WHICH.search(wording)
    if not stated or re.match(r"\s?(?:or|o|ou|oder)\s", wording[stated.end("count") :]):
        return None
    return _count(stated)


def asks_for_several(stem: str) -> bool:
    return mentions(_plain_end(stem)[-_LONGEST_INSTRUCTION:], Cue.MORE_THAN_ONE)


def _plain_end(stem: str) -> str:
    return stem[-2000:].lower().replace("*", "").replace("_", "")


def _count_fault(stem: str, options: Sequence[str], key: tuple[int, ...]) -> str | None:
    if len(key) == 1 and asks_for_several(stem):
        return "The question asks for several answers, and the text marks 1."
    wanted = answers_wanted(stem, options)
    if wanted in (None, len(key)) or (len(key) == 1 and _names_others(options[key[0]])):
        return None
    answers = "answer" if wanted == 1 else "answers"
    return f"The question asks for {wanted} {answers}, and the text marks {len(key)}."


def _are_combinations(options: Sequence[str]) -> bool:
    """A question that asks "which two" may be answered by one option that names both."""
    return sum(bool(_COMBINATION.search(option.lower())) for option in options) * 2 > len(options)


def _names_others(option: str) -> bool:
    return bool(_OTHERS.fullmatch(option.lower()))


def _named_places(option: str) -> set[int]:
    """As in "Both A and B"."""
    letters = re.findall(r"\b[a-l]\b", option.lower()) if _names_others(option) else ()
    return {ord(letter) - ord("a") for letter in letters}


def _count(match: re.Match[str]) -> int:
    return _NUMBERS.get(match["count"]) or int(match["count"])
