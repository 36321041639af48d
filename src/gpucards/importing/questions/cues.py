"""Look up cue words of every language, as whole words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from gpucards.importing.questions.languages import (
    chinese,
    english,
    french,
    german,
    others,
    portuguese,
    spanish,
)
from gpucards.importing.questions.languages.cue import Cue

HAN = "\u3400-\u9fff"
_LATIN = "A-Za-zÀ-ÿ"

_TABLES = [one.CUES for one in (english, spanish, portuguese, german, french, chinese, others)]
_WORD = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+")
_OPENING = re.compile(r"[^\d:]{1,40}")  # as much of a line as a phrase can cover
_FEW_PHRASES = 30  # are quicker to look for one by one
_SHORTEST_WITHOUT_ACCENTS = 4  # "é" without its accent is another word


@cache
def phrases(*cues: Cue) -> frozenset[str]:
    """In lower case, also as typed without accents."""
    listed = {
        phrase for table in _TABLES for cue in cues for phrase in table.get(cue, "").split(", ")
    }
    bare = {_without_accents(word) for word in listed if len(word) >= _SHORTEST_WITHOUT_ACCENTS}
    return frozenset((listed | bare) - {""})


@cache
def pattern(*cues: Cue) -> str:
    """A regular expression for any of the phrases, to be used on lower case or ignoring case."""
    spelled = any_of(phrase for phrase in phrases(*cues) if phrase[0] < HAN[0])
    # Chinese puts no space between words, so each of its characters may start or end one.
    unspaced = any_of(phrase for phrase in phrases(*cues) if phrase[0] >= HAN[0])
    whole_words = spelled and f"(?<![{_LATIN}]){spelled}(?![{_LATIN}])"
    return f"(?:{'|'.join(filter(None, (whole_words, unspaced)))})"


def any_of(texts: Iterable[str]) -> str:
    """A regular expression for the longest of them. It tries a shared start only once."""
    ordered = sorted(texts)
    if len(ordered) < 2:
        return re.escape("".join(ordered))
    branches = [
        re.escape(first) + any_of(text[1:] for text in alike)
        for first, alike in groupby(filter(None, ordered), itemgetter(0))
    ]
    choice = "|".join(branches if ordered[0] else [*branches, ""])
    return f"(?:{choice})" if len(branches) > 1 or not ordered[0] else choice


def number_words() -> dict[str, int]:
    return {
        form: value
        for table in _TABLES
        for value, forms in enumerate(table.get(Cue.NUMBERS, "").split(", "), 1)
        for form in filter(None, forms.split("/"))
    }


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def leading(text: str, cues: tuple[Cue, ...]) -> list[tuple[Cue, str]]:
    """Each of the cues that opens the text, longest first, with the text after it."""
    first = _WORD.match(text)
    if first is None or (word := first[0].lower()) not in _by_first_word(cues):
        return []
    opening = _OPENING.match(text)
    found = _opening_cues(opening[0] if opening else "", word, cues)
    return [(cue, text[length:]) for cue, length in found] if found else []


@lru_cache(maxsize=4096)
def _opening_cues(opening: str, word: str, cues: tuple[Cue, ...]) -> tuple[tuple[Cue, int], ...]:
    start = opening.lower()
    return tuple(
        (cue, len(phrase))
        for phrase, cue in _by_first_word(cues).get(word, ())
        if start.startswith(phrase) and _ends_word(start, len(phrase))
    )


def mentions(text: str, cue: Cue) -> bool:
    lower, listed = text.lower(), phrases(cue)
    if len(listed) <= _FEW_PHRASES and not any(map(lower.__contains__, listed)):
        return False
    return _compiled(cue).search(lower) is not None


@cache
def _compiled(cue: Cue) -> re.Pattern[str]:
    return re.compile(pattern(cue))


@cache
def _by_first_word(cues: tuple[Cue, ...]) -> dict[str, list[tuple[str, Cue]]]:
    index = defaultdict(list)
    for cue in cues:
        for phrase in phrases(cue):
            if first := _WORD.match(phrase):
                index[first[0]].append((phrase, cue))
    return {word: sorted(found, key=lambda pair: -len(pair[0])) for word, found in index.items()}


def _ends_word(text: str, end: int) -> bool:
    return not text[end : end + 1].isalpha() or max(text[end - 1 : end + 1]) >= HAN[0]


def _without_accents(phrase: str) -> str:
    letters = unicodedata.normalize("NFD", phrase)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def asks_for_order(stem: str) -> bool:
    end = stem[-2000:]
    sentences = (one for line in end.splitlines() for one in line.split(". "))
    return mentions(end, Cue.IN_ORDER) or any(leading(one, (Cue.ARRANGE,)) for one in sentences)
