"""Sentences of an explanation that call an option right or wrong."""

import re
from collections.abc import Iterator

from gpucards.importing.questions.cues import HAN, leading, pattern
from gpucards.importing.questions.keys.answer_lines import AnswerReader
from gpucards.importing.questions.keys.forms import folded, starts_with_key
from gpucards.importing.questions.keys.quotes import same_words
from gpucards.importing.questions.languages.cue import Cue

_LABEL = r"(?:\(?[A-L]\)?|\([a-h]\))"
_THEREFORE = rf"(?:(?i:{pattern(Cue.THEREFORE)})[,，]?\s?)?"
_JUDGED = re.compile(
    rf"(?:^|(?<=[.!;]\s)){_THEREFORE}(?:(?i:{pattern(Cue.OPTION, Cue.ANSWER)})\s)?"
    rf"({_LABEL}(?:(?:,\s|,?\s{pattern(Cue.AND)}\s){_LABEL}){{0,6}})"
    rf"\s(?:{pattern(Cue.IS)}\s(?:(?:the|also|la|a|die)\s)?|\((?!{pattern(Cue.FITTING)}))"
    rf"(?i:(?P<wrong>{pattern(Cue.WRONG)})|{pattern(Cue.RIGHT)}"
    rf"|{pattern(Cue.FITTING)}(?=[.,:;*]|$|\s(?:answer|{pattern(Cue.BECAUSE)})))"
    r"(?(wrong)|(?! only\b| (?:\w+ )?but\b))"
)
_STATED = re.compile(
    rf"(?:^|[.!。，:|]\s?|, but ){_THEREFORE}(?:{pattern(Cue.ANSWER)}"
    rf"(?:\s?{pattern(Cue.IS)}[\s:：]*|[:：]\s?|(?<=[{HAN}]))|{pattern(Cue.RIGHT)}:\s?)",
    re.IGNORECASE,
)
_NAMED = re.compile(
    rf"{_THEREFORE}(.{{1,300}}?)\s{pattern(Cue.IS)}\s(?i:{pattern(Cue.ANSWER)})(?![ ]to)"
)
_CORRECTED = re.compile(
    rf"(?i:{pattern(Cue.CORRECTION)})[,:]?(?: \S{{1,10}}){{0,4}}? ([A-H])(?:[.,)!]|$)"
)
# Spares most remarks the searches. The rarest signs come first, for speed.
_NAMES_LETTER = re.compile(r"[A-L.)](?:(?<=[A-L])(?![a-z])|(?<=[\s(][a-h][.)]))")
_LONGEST_CORRECTION = 100
_LONGEST_REMARK = 3000


def verdicts_by_label(text: str, answers: AnswerReader) -> Iterator[tuple[int, bool]]:
    """As in "B is wrong" and "Hence, the answer is C"."""
    if not _NAMES_LETTER.search(text := text[:_LONGEST_REMARK].replace("**", "")):
        return
    for found in _JUDGED.finditer(text):
        yield from ((index, not found["wrong"]) for index in answers.read(found[1]).indexes)
    for stated in _STATED.finditer(text):
        if starts_with_key(key := text[stated.end() :]):
            yield from ((index, True) for index in answers.read(key).indexes)


def corrected(text: str, answers: AnswerReader) -> tuple[int, ...]:
    """As in "but it should be B"."""
    text = text[:_LONGEST_CORRECTION]
    if found := _NAMES_LETTER.search(text) and _CORRECTED.search(text):
        return answers.read(found[1]).indexes
    if not leading(text, (Cue.CORRECTION,)):
        return ()
    ending = f" {folded(text)}"
    return tuple(at for at, one in enumerate(answers.options) if ending.endswith(f" {folded(one)}"))


def named_in_words(text: str, answers: AnswerReader) -> tuple[int, ...]:
    """As in "The correct answer is squeue" and "squeue is the correct answer"."""
    text = text[:_LONGEST_REMARK].replace("**", "")
    if (stated := _STATED.search(text)) and not starts_with_key(key := text[stated.end() :]):
        return answers.read(key).indexes
    named = _NAMED.match(text)
    if named and starts_with_key(named[1]):
        return answers.read(named[1]).indexes
    same = named and same_words(named[1], [folded(option) for option in answers.options])
    return same.indexes if same else ()
