"""What a key looks like, before it is read against any options."""

import re
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from gpucards.importing.questions.cards.joining import without_bold
from gpucards.importing.questions.cues import mentions, pattern, phrases, words_of
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import CROSSES, LETTER, TICKS

NO_SUCH_OPTION = "The key names an option that the question does not have."
NO_MATCH = "The answer given matches none of the options."
AN_ORDER = "The key puts the options in an order, which a card cannot ask for."
TWO_READINGS = "The key can be read in two ways."
LABEL_AND_TEXT = "The key's label and its text name different options."
UNKNOWN_SIGN = "The text singles out this option, but does not say that it is the answer."
UNKNOWN_BASE = "The key is a number, and the file does not show whether it counts from 0 or 1."

OPTION_WORD = rf"(?:(?i:{pattern(Cue.OPTION)})\s?(?:[:-]\s?)?){{0,2}}"
AND = (
    rf"(?:\s?[,;&+/、，|]&?\s?(?:{pattern(Cue.AND)}\s)?|\s?{pattern(Cue.AND)}\s?|\sAND\s|\s"
    r"|(?<=[)\]])(?=[(\[]))"
)
_WORD_GOES_ON = r"(?![A-Za-zÀ-ÿ0-9_]|['’#]|(?<=\d)%|\+\+|[-./][a-z0-9]|:\\)"
ONE_LABEL = rf"{OPTION_WORD}[(\[（]?(?:[{LETTER}]|[0-9]{{1,2}})(?:[)\]）]|{_WORD_GOES_ON})"
LABELS = re.compile(
    rf"{ONE_LABEL}(?:\.?{AND}{ONE_LABEL}){{0,11}}|[A-L]{{2,12}}{_WORD_GOES_ON}|[a-l]{{2,6}}$"
)
_JOINING_WORDS = re.compile(
    rf"(?i:{pattern(Cue.OPTION)})|(?<=\s)(?:{pattern(Cue.AND)}|AND)(?=\s\S)(?!\s{pattern(Cue.AND)})"
)
_LABEL = re.compile(rf"[{LETTER}]|[0-9]+")
_WRAPPERS = "\"'“‘_*|$={"
_WRAPPED = re.compile(
    rf"^[{_WRAPPERS}]{{1,2}}(?:\\boxed{{)?([{LETTER}](?:, ?[{LETTER}])*)[\"'”’_*|$=}}]{{1,3}}"
)
BREAK = re.compile(r"[.,;:!。，；：](?:\s|$)|\s(?:-(?![\w-])|[–—(])|[—（。；，]")
_KEY_CUES = (Cue.ANSWER, Cue.MAYBE_ANSWER, Cue.RIGHT, Cue.TRUE, Cue.SPOILER, Cue.FOREIGN_KEY)
_KEY_NAMES = phrases(*_KEY_CUES, Cue.KEY_LIST, Cue.FITTING, Cue.EXPLANATION) | {"option"}
_BESIDE_NAMES = phrases(Cue.IS, Cue.AND, Cue.POINTS, Cue.LINK)
_KEY_WORDS = frozenset(words_of(" ".join(_KEY_NAMES | _BESIDE_NAMES))) - {"me", "was"}
_OFTEN_MISSPELT = ("answer", "correct")
_STRUCK = re.compile(r"~~[^~]{1,200}~~")
_FOLDED = str.maketrans("’‘“”–", "''\"\"-")
_UNMARKED = str.maketrans(dict.fromkeys(TICKS + "\ufe0f👉➡➜➔★⭐💡🎯🔑"))


class Key(NamedTuple):
    indexes: tuple[int, ...] = ()
    fault: str = ""
    remark: str = ""  # what the line says after the key


class Convention(Struct, frozen=True):
    """What the file shows about how its keys are written."""

    first_number: int | None = None
    by_label: bool = False  # "C" is the third option, even when another option reads "C"
    is_roman: bool = False


def starts_with_key(text: str) -> bool:
    """Whether the text opens with letters that can hardly be words."""
    text = unmarked(text[:80])
    labels = LABELS.match(text)
    if labels is None or not names_letters(labels[0]):
        return False
    rest = text[labels.end() :]
    return not rest or labels[0][-1] in ")]）" or rest.lstrip()[0] in ".:-–—→(（、，,。："


def is_only_labels(text: str) -> bool:
    return LABELS.fullmatch(unmarked(text[:80]).rstrip(".")) is not None and (
        text.strip("*. ").isdigit() or starts_with_key(text)
    )


def may_be_key(text: str) -> bool:
    return starts_with_key(text) or is_only_labels(text)


def is_disowned(text: str) -> bool:
    return any(mentions(text, cue) for cue in (Cue.DISOWNING, Cue.SAMPLE, Cue.WRONG))


def speaks_of_keys(text: str) -> bool:
    """Whether it has no words but those for an answer, as "Jawaban benar" or an arrow has."""
    words = [_respelt(word) for word in words_of(text) if len(word) > 1]
    names = {*words, *map(" ".join, pairwise(words)), " ".join(words)}
    is_named = _KEY_WORDS.issuperset(words) and not _KEY_NAMES.isdisjoint(names)
    return not words or is_named or "".join(words) in _KEY_NAMES


def _respelt(word: str) -> str:
    alike = [one for one in _OFTEN_MISSPELT if one[0] == word[0] and abs(len(one) - len(word)) < 2]
    return word if word in _KEY_WORDS else (*get_close_matches(word, alike, 1, 0.8), word)[0]


def closes_bracket(text: str, position: int) -> bool:
    """The "B)" of "P(A or B)" is no label."""
    before = text[max(position - 80, 0) : position]
    return max(before.rfind("("), before.rfind("（")) > max(before.rfind(")"), before.rfind("）"))


def truth_of(text: str) -> bool | None:
    if len(sign := text.strip("* \ufe0f")) == 1 and sign in TICKS + CROSSES:
        return sign in TICKS
    word = BREAK.split(unmarked(text[:80]), maxsplit=1)[0].removesuffix("PTS").strip("（）() \t")
    if len(word) == 1 and word.islower():
        return None  # "f" may be a function or a flag
    word = word.lower()
    return True if word in phrases(Cue.TRUE) else False if word in phrases(Cue.FALSE) else None


def remark_after_truth(text: str) -> str:
    return "".join(BREAK.split(unmarked(text), maxsplit=1)[1:]).strip()


def unmarked(text: str) -> str:
    text = _STRUCK.sub("", text) if "~~" in text else text
    text = without_bold(text).replace("**", "").replace("`", "")
    text = (text if text.isascii() else text.translate(_UNMARKED)).strip()
    return _WRAPPED.sub(r"\1", text) if text[:1] in _WRAPPERS else text


def folded(text: str) -> str:
    """For comparing an option with a key that repeats it."""
    text = text.replace("**", "").replace("`", "").replace("\\", "")
    return " ".join((text if text.isascii() else text.translate(_FOLDED)).split()).rstrip(".;。； ")


def labels_in(text: str) -> list[str]:
    return _LABEL.findall(_JOINING_WORDS.sub(" ", text))


def names_letters(text: str) -> bool:
    labels = labels_in(text)
    if text.isalpha() and text.isascii():  # "ACD" is a key, and "CLI" or "bad" a word
        return labels == sorted(set(labels))
    return bool(labels) and all(label.isalpha() for label in labels)


def trimmed(rest: str) -> str:
    words = rest.lstrip(" .:,)-–—、．：，。").strip()
    return words[1:-1] if words[:1] in "(（" and words[-1:] in ")）" else words
