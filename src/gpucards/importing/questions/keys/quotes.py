"""Find the options that a key quotes, word for word or nearly."""

import re
from difflib import SequenceMatcher

from gpucards.importing.questions.cues import mentions, pattern, phrases
from gpucards.importing.questions.keys.forms import (
    BREAK,
    NO_MATCH,
    TWO_READINGS,
    Key,
    folded,
    remark_after_truth,
    trimmed,
    truth_of,
)
from gpucards.importing.questions.languages.cue import Cue

_TRIMMINGS = re.compile(r"^(?:the|an?) (?=\w\w)|(?<=[a-z]{3})[ -](?=[a-z]{2})")
_FLAG = re.compile(r"(?<!\S)-[A-Za-z]\b")  # "-g" is not "-G"
_ENCLOSED = re.compile(r"(?:\[|\|\||==)(.+)(?:\]|\|\||==)")
_GLOSS = re.compile(r"\s\([^()]{1,60}\)$")
_LIST_BREAK = re.compile(
    rf"\s?[,;|\n，；、]\s?(?:{pattern(Cue.AND)}\s)?|\s(?:{pattern(Cue.AND)}|[/&+])\s"
)
_MOST_BREAKS = 24
_SENTENCE_END = re.compile(r"(?<=[^.]{3}[.!])\s(?=[A-Z])|\s[–—]\s")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:e?s|ed|ing|e)$")
_QUALIFIERS = (Cue.NOT, Cue.WRONG, Cue.OR, Cue.CONTRAST)
_MOST_WORDS = 80
_FEWEST_SHARED_WORDS = 4
_LEAST_LIKENESS = 0.7
_LEAST_AROUND = 0.4  # where the sentence has every word of the option


def same_words(key: str, wordings: list[str]) -> Key | None:
    wanted = folded(key)
    for fold in (str,) if _FLAG.search(wanted) else (str, str.lower, _loosely):
        found = [index for index, wording in enumerate(wordings) if fold(wording) == fold(wanted)]
        if found and wanted:
            return Key((found[0],)) if len(found) == 1 else Key(fault=TWO_READINGS)
    return None


def _loosely(text: str) -> str:
    """Without case, quotes, an opening article or the gaps between words."""
    return _TRIMMINGS.sub("", text.lower().strip("\"'*_"))


def by_words(key: str, wordings: list[str]) -> Key:
    if same := same_words(key, wordings) or same_words(
        key, [_GLOSS.sub("", one) for one in wordings]
    ):
        return same
    if (inner := _ENCLOSED.fullmatch(key)) and (same := same_words(inner[1], wordings)):
        return same
    if listed := _listed(key, wordings):
        return listed
    parts = [same_words(part, wordings) for part in _LIST_BREAK.split(key, maxsplit=12)]
    if len(parts) > 1 and parts[0] and any(parts[1:]):
        return Key(fault=NO_MATCH)
    truth = truth_of(key.upper())
    truths = [truth_of(wording) for wording in wordings]
    if truth is not None and len(truths) == 2 and set(truths) == {True, False}:
        return Key((truths.index(truth),), remark=remark_after_truth(key))
    return opening_quote(key, wordings) or _paraphrased(key, wordings) or Key(fault=NO_MATCH)


def _listed(key: str, wordings: list[str]) -> Key | None:
    """Options quoted one after another, which may have commas of their own."""
    breaks = [found.span() for found in _LIST_BREAK.finditer(key)][:_MOST_BREAKS]
    start, indexes = 0, set[int]()
    while breaks and start < len(key):
        for end, resume in [(len(key), len(key)), *reversed(breaks)]:
            if end > start and (same := same_words(key[start:end], wordings)) and same.indexes:
                indexes.update(same.indexes)
                start = resume
                break
        else:
            return None
    return Key(tuple(sorted(indexes))) if indexes else None


def opening_quote(key: str, wordings: list[str]) -> Key | None:
    """The longest option that the key opens with, if an explanation follows rather than a list."""
    for end in reversed(list(BREAK.finditer(key))[:20]):
        if (same := same_words(key[: end.start()], wordings)) and same.indexes:
            remark = trimmed(key[end.start() :])
            opening = folded(remark).lower()
            if end[0][0] in ",;，；" and len(remark.split()) < 4:
                return None
            others = set(wordings) - {wordings[same.indexes[0]]}
            if any(len(other) > 2 and opening.startswith(other.lower()) for other in others):
                return None
            return same._replace(remark=remark)
    return None


def _paraphrased(key: str, wordings: list[str]) -> Key | None:
    """The one option that the key's first sentence says again, with words added or left out."""
    sentence, *remark = _SENTENCE_END.split(key, maxsplit=1)
    said = _terms(sentence)
    options = [_terms(wording) for wording in wordings]
    if not said or len(options) < 2 or max(map(len, [said, *options])) > _MOST_WORDS:
        return None
    shared = [_shared(said, terms) for terms in options]
    likeness = [2 * n / (len(said) + len(terms)) for n, terms in zip(shared, options, strict=True)]
    best, second = sorted(range(len(options)), key=lambda index: -likeness[index])[:2]
    own = options[best]
    rivals = {term for terms in options if terms is not own for term in terms}
    if said == own:
        is_close = likeness[best] > likeness[second]
    else:  # words may be added or dropped, but one word for another may turn the sense
        is_close = shared[best] == min(len(said), len(own)) >= _FEWEST_SHARED_WORDS
        is_close &= shared[best] > shared[second]
    changed = set(said) ^ set(own)
    if (
        not is_close
        or likeness[best] < (_LEAST_AROUND if shared[best] == len(own) else _LEAST_LIKENESS)
        or any(term in rivals and term not in phrases(Cue.AND) for term in changed - set(own))
        or any(char.isdigit() for term in changed for char in term)
        or _qualifiers(sentence) != _qualifiers(wordings[best])
        or any(same_words(part, wordings) for part in remark)
    ):
        return None
    return Key((best,), remark="".join(remark) if set(said) <= set(own) else key)


def is_closest(text: str, own: str, wordings: list[str]) -> bool:
    """Whether the text has most of its words from this option, and no more from another."""
    said = set(_terms(text.lower()))
    shared = {one: len(said.intersection(_terms(one))) for one in map(str.lower, wordings)}
    return shared[own] == max(shared.values()) > len(said) / 2


def _terms(text: str) -> list[str]:
    """Its words without endings or fillers. Flags, paths and code keep their case and signs."""
    words = (word.strip(",.;:\"'()") for word in folded(text).split())
    plain = (word.lower() if word.isalpha() and len(word) > 1 else word for word in words)
    return [_ENDING.sub("", word) for word in plain if word and word not in phrases(Cue.FILLER)]


def _shared(one: list[str], other: list[str]) -> int:
    return sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())


def _qualifiers(text: str) -> list[bool]:
    return [mentions(folded(text).replace("n't", " not"), cue) for cue in _QUALIFIERS]
