"""Read the text of a key: letters, numbers, or the words of an option."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from gpucards.importing.questions.cues import mentions, pattern, phrases, words_of
from gpucards.importing.questions.joining import without_bold
from gpucards.importing.questions.labels import CROSSES, LETTER, ROMAN, TICKS, letter_value
from gpucards.importing.questions.languages.cue import Cue

NO_SUCH_OPTION = "The key names an option that the question does not have."
NO_MATCH = "The answer given matches none of the options."
AN_ORDER = "The key puts the options in an order, which a card cannot ask for."
TWO_READINGS = "The key can be read in two ways."
LABEL_AND_TEXT = "The key's label and its text name different options."
UNKNOWN_BASE = "The key is a number, and the file does not show whether it counts from 0 or 1."

_OPTION_WORD = rf"(?:(?i:{pattern(Cue.OPTION)})\s?)?"
_AND = rf"(?:\s?[,;&+/、，|]\s?(?:{pattern(Cue.AND)}\s)?|\s?{pattern(Cue.AND)}\s?|\sAND\s|\s)"
_WORD_GOES_ON = r"(?![A-Za-zÀ-ÿ0-9_]|['’#]|\+\+|[-./][a-z0-9]|:\\)"
_ONE = rf"{_OPTION_WORD}[(\[（]?(?:[{LETTER}]|[0-9]{{1,2}})(?:[)\]）]|{_WORD_GOES_ON})"
_LABELS = re.compile(
    rf"{_ONE}(?:\.?{_AND}{_ONE}){{0,11}}|[A-L]{{2,12}}{_WORD_GOES_ON}|[a-l]{{2,6}}$"
)
_JOINING_WORDS = re.compile(
    rf"(?i:{pattern(Cue.OPTION)})|(?<=\s)(?:{pattern(Cue.AND)}|AND)(?=\s\S)(?!\s{pattern(Cue.AND)})"
)
_NUMERAL = re.compile(rf"(?i:\b(?:{'|'.join(ROMAN)})\b)")
_NUMERALS = re.compile(
    rf"{_OPTION_WORD}\(?{_NUMERAL.pattern}(?:\)?{_AND}\(?{_NUMERAL.pattern})*+(?!\s\w)"
)
_LABEL = re.compile(rf"[{LETTER}]|[0-9]+")
_FURTHER_LABEL = re.compile(
    rf"(?:[,;&，；、]|\s{pattern(Cue.AND)}|\s)\s?\(?([{LETTER}]|[0-9])(?:[.):、]|\s[-–(])\s?"
)
_PROSE = re.compile(r"[.,] (?:\d|[Aa] (?!and |or |is |are )[a-z]{2})")
_TRIMMINGS = re.compile(r"^(?:the|an?) (?=\w\w)")
_WRAPPED = re.compile(rf"^[\"'“‘_*|$]{{1,2}}([{LETTER}](?:, ?[{LETTER}])*)[\"'”’_*|$]{{1,2}}")
_RESTATED = re.compile(rf"(?i:{pattern(Cue.ANSWER)}\s?{pattern(Cue.IS)})[\s:：]*")
_DANGLING = re.compile(r"(?<=\S),? (?:and|&)$")  # the key goes on below
_GLOSS = re.compile(r"\s\([^()]{1,60}\)$")
_FORMULA = re.compile(r"(?<=\w)\([^()]{0,60}\)")
_LONE_LETTER = re.compile(r"(?<![\w'-])[A-H](?![\w'+#-])")
_BREAK = re.compile(r"[.,;:!。，；：](?:\s|$)|\s[-–—(]|[—（。；，]")
_LIST_BREAK = re.compile(rf"\s?[,;|\n，；、]\s?(?:{pattern(Cue.AND)}\s)?|\s{pattern(Cue.AND)}\s")
_VERDICT = re.compile(rf"\s?(?:{pattern(Cue.IS, Cue.BECAUSE, Cue.RIGHT)})", re.IGNORECASE)
_DOUBT = re.compile(
    rf"\s?\?|[\s,(]{{0,3}}{pattern(Cue.OR)}|\s{pattern(Cue.IS)}\s{pattern(Cue.WRONG)}"
    rf"|[\s(–—-]{{0,4}}(?:[{CROSSES}]|(?i:{pattern(Cue.WRONG)})[).!]?$)"
)
_FOLDED = str.maketrans({"`": "", "\\": "", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-"})
_UNMARKED = str.maketrans(dict.fromkeys(TICKS + "\ufe0f👉➡★⭐`"))
_LONGEST_KEY = 2000
_MOST_BREAKS = 24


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
    labels = _LABELS.match(text)
    if labels is None or not _names_letters(labels[0]):
        return False
    rest = text[labels.end() :]
    return not rest or labels[0][-1] in ")]）" or rest.lstrip()[0] in ".:-–—(（、，,。："


def is_only_labels(text: str) -> bool:
    return _LABELS.fullmatch(unmarked(text[:80]).rstrip(".")) is not None and (
        text.strip("*. ").isdigit() or starts_with_key(text)
    )


def closes_bracket(text: str, position: int) -> bool:
    """The "B)" of "P(A or B)" is no label."""
    before = text[max(position - 80, 0) : position]
    return max(before.rfind("("), before.rfind("（")) > max(before.rfind(")"), before.rfind("）"))


def truth_of(text: str) -> bool | None:
    if len(sign := text.strip("* \ufe0f")) == 1 and sign in TICKS + CROSSES:
        return sign in TICKS
    word = _BREAK.split(unmarked(text[:80]), maxsplit=1)[0].strip("（）() ").lower()
    return True if word in phrases(Cue.TRUE) else False if word in phrases(Cue.FALSE) else None


def remark_after_truth(text: str) -> str:
    return "".join(_BREAK.split(unmarked(text), maxsplit=1)[1:]).strip()


def unmarked(text: str) -> str:
    text = without_bold(text).replace("**", "").translate(_UNMARKED).strip()
    return _WRAPPED.sub(r"\1", text) if text[:1] in "\"'“‘_*|$" else text


def folded(text: str) -> str:
    """For comparing an option with a key that repeats it."""
    return " ".join(text.replace("**", "").translate(_FOLDED).split()).rstrip(".;。； ")


def read_key(text: str, options: Sequence[str], convention: Convention) -> Key:
    if convention.by_label and len(text) == 1 and 0 <= ord(text) - ord("A") < len(options):
        return Key((letter_value(text),))
    key = unmarked(text[:_LONGEST_KEY]).replace("\\. ", ". ", 1) or text
    key = _DANGLING.sub("", key)
    if restated := _RESTATED.match(key):
        key = key[restated.end() :] or key
    if convention.is_roman and (numerals := _NUMERALS.match(key)):
        letters = _NUMERAL.sub(lambda one: chr(ord("A") + ROMAN.index(one[0].lower())), numerals[0])
        key = letters + key[numerals.end() :]
    wordings = [folded(option) for option in options]
    quoted = _same_words(key, wordings)
    labelled = _by_label(re.sub("^[Bb]oth ", "", key), wordings, convention)
    if labelled is None:
        found = quoted or _by_words(key, wordings)
    elif not quoted or quoted.indexes == labelled.indexes:
        by_words = labelled.fault in (UNKNOWN_BASE, NO_SUCH_OPTION) and _by_words(key, wordings)
        found = by_words if by_words and by_words.indexes else labelled
    elif labelled.fault or not is_only_labels(key):
        found = quoted
    else:
        found = labelled if convention.by_label else Key(fault=TWO_READINGS)
    return found._replace(remark=found.remark + text[_LONGEST_KEY:])


def _checked(indexes: list[int], options: Sequence[str], remark: str = "") -> Key:
    if min(indexes) < 0 or max(indexes) >= len(options):
        return Key(fault=NO_SUCH_OPTION)
    return Key(tuple(sorted(set(indexes))), remark=remark)


def _labels_in(text: str) -> list[str]:
    return _LABEL.findall(_JOINING_WORDS.sub(" ", text))


def _names_letters(text: str) -> bool:
    labels = _labels_in(text)
    if text.isalpha() and text.isascii():  # "ACD" is a key, and "CLI" or "bad" a word
        return labels == sorted(set(labels))
    return bool(labels) and all(label.isalpha() for label in labels)


def _by_label(key: str, wordings: list[str], convention: Convention) -> Key | None:
    found = _LABELS.match(key)
    if found is None:
        return None
    head, rest = found[0], key[found.end() :]
    # In "B A node fails", the "A" belongs to the option's words.
    first = re.match(_ONE, key)
    if first and first.end() < found.end():
        after = key[first.end() :]
        if _same_words(_trimmed(after), wordings) or (head[0].isalpha() and _PROSE.match(after)):
            head, rest = first[0], after
    labels = _labels_in(head)
    if not labels or not (_names_letters(head) or all(map(str.isdigit, labels))):
        return None
    is_set_off = not rest or head[-1] in ")]）" or not rest.lstrip()[0].isalnum()
    is_set_off |= convention.by_label and head in tuple("BCDE") and rest.count(" ") > 3
    if not (is_set_off or _VERDICT.match(rest) or _by_words(_trimmed(rest), wordings).indexes):
        return None
    base = convention.first_number
    if base is None and re.match(r"\D{3}", head):  # "option 2" counts as people do
        base = 1
    if base is None and labels[0].isdigit():
        return _proven_by_words(int(labels[0]), rest, wordings)
    indexes = [int(n) - (base or 0) if n.isdigit() else letter_value(n) for n in labels]
    if (
        len(indexes) > 2
        and indexes != sorted(indexes)
        and set(indexes) == set(range(len(wordings)))
    ):
        return Key(fault=AN_ORDER)
    return _with_rest(indexes, rest, wordings, base or 0)


def _proven_by_words(number: int, rest: str, wordings: list[str]) -> Key:
    quoted = _by_words(_trimmed(rest), wordings)
    return quoted if quoted.indexes in ((number,), (number - 1,)) else Key(fault=UNKNOWN_BASE)


def _with_rest(indexes: list[int], rest: str, wordings: list[str], base: int) -> Key:
    """What follows the labels may quote their options, name more of them, or explain."""
    key = _checked(indexes, wordings)
    words = _trimmed(rest)
    if key.fault or not words:
        return Key(fault=TWO_READINGS) if "?" in rest else key
    own = wordings[indexes[0]].lower()
    if len(indexes) == 1 and folded(words).lower() == own:
        return key
    further = _further_labels(words, wordings, base, own)
    if further is None or _DOUBT.match(rest):
        return Key(fault=TWO_READINGS)
    if not further and indexes == [0] and _answers_in_parts(words, wordings):
        return Key(fault=TWO_READINGS)
    if further:
        return _checked(indexes + further, wordings)
    quoted = _by_words(words, wordings)
    if quoted.indexes and not set(quoted.indexes) <= set(indexes):
        return Key(fault=LABEL_AND_TEXT)
    if not quoted.indexes and len(words) < 30 and _names_another(words, indexes, wordings):
        return Key(fault=TWO_READINGS)
    return key._replace(remark=quoted.remark if quoted.indexes else words)


def _answers_in_parts(words: str, wordings: list[str]) -> bool:
    """As in "(a) this, (b) that": the letters are parts of one task."""
    labels = [found[1].lower() for found in _FURTHER_LABEL.finditer(words)]
    parts = [chr(ord("a") + index) for index in range(1, len(wordings))]
    return labels == parts and not (mentions(words, Cue.WRONG) or mentions(words, Cue.NOT))


def _names_another(words: str, indexes: list[int], wordings: list[str]) -> bool:
    words = _FORMULA.sub("", words.removeprefix("A "))
    named = {letter_value(letter) for letter in _LONE_LETTER.findall(words)}
    return any(index < len(wordings) for index in named - set(indexes))


def _further_labels(words: str, wordings: list[str], base: int, own: str) -> list[int] | None:
    """As in "A) one, C) three". None when it is unclear whether they belong to the key."""
    further: list[int] = []
    for found in _FURTHER_LABEL.finditer(words):
        index = int(found[1]) - base if found[1].isdigit() else letter_value(found[1])
        before = folded(words[: found.start()].rstrip(",; )")).lower()
        if not 0 <= index < len(wordings) or found[0].strip().lower() in own:
            continue
        if closes_bracket(words, found.start()):
            continue
        quotes = folded(words[found.end() :]).lower().startswith(wordings[index][:20].lower())
        if quotes and (further or own.startswith(before) or before.startswith(own[:-1])):
            if not further and len(before) > len(own) + 5:
                return None
            further.append(index)
        elif quotes or before == own:
            return None
    return further


def _trimmed(rest: str) -> str:
    words = rest.lstrip(" .:,)-–—、．：，。").strip()
    return words[1:-1] if words[:1] in "(（" and words[-1:] in ")）" else words


def _same_words(key: str, wordings: list[str]) -> Key | None:
    wanted = folded(key)
    for fold in (str, str.lower, _loosely):
        found = [index for index, wording in enumerate(wordings) if fold(wording) == fold(wanted)]
        if found and wanted:
            return Key((found[0],)) if len(found) == 1 else Key(fault=TWO_READINGS)
    return None


def _loosely(text: str) -> str:
    """Without case, quotes or an opening article."""
    return _TRIMMINGS.sub("", text.lower().strip("\"'*_"))


def _by_words(key: str, wordings: list[str]) -> Key:
    if same := _same_words(key, wordings) or _same_words(
        key, [_GLOSS.sub("", one) for one in wordings]
    ):
        return same
    if listed := _listed(key, wordings):
        return listed
    parts = [_same_words(part, wordings) for part in _LIST_BREAK.split(key, maxsplit=12)]
    if len(parts) > 1 and parts[0] and any(parts[1:]):
        return Key(fault=NO_MATCH)
    truth = truth_of(key)
    truths = [truth_of(wording) for wording in wordings]
    if truth is not None and len(truths) == 2 and set(truths) == {True, False}:
        return Key((truths.index(truth),), remark=remark_after_truth(key))
    return _opening_quote(key, wordings) or _reworded(key, wordings) or Key(fault=NO_MATCH)


def _listed(key: str, wordings: list[str]) -> Key | None:
    """Options quoted one after another, which may have commas of their own."""
    breaks = [found.span() for found in _LIST_BREAK.finditer(key)][:_MOST_BREAKS]
    start, indexes = 0, set[int]()
    while breaks and start < len(key):
        for end, resume in [(len(key), len(key)), *reversed(breaks)]:
            if end > start and (same := _same_words(key[start:end], wordings)) and same.indexes:
                indexes.update(same.indexes)
                start = resume
                break
        else:
            return None
    return Key(tuple(sorted(indexes))) if indexes else None


def _opening_quote(key: str, wordings: list[str]) -> Key | None:
    """The longest option that the key opens with, if an explanation follows rather than a list."""
    for end in reversed(list(_BREAK.finditer(key))[:20]):
        if (same := _same_words(key[: end.start()], wordings)) and same.indexes:
            remark = _trimmed(key[end.start() :])
            opening = folded(remark).lower()
            if end[0][0] in ",;，；" and len(remark.split()) < 4:
                return None
            others = set(wordings) - {wordings[same.indexes[0]]}
            if any(len(other) > 2 and opening.startswith(other.lower()) for other in others):
                return None
            return same._replace(remark=remark)
    return None


def _reworded(key: str, wordings: list[str]) -> Key | None:
    """The one option whose every word the key repeats in order, adding few and no denial."""
    spoken = re.findall(r"\S+", folded(key).lower())
    fitting = []
    for index, wording in enumerate(wordings):
        wanted = wording.lower().split()
        remaining = iter(spoken)
        if len(wanted) >= max(5, len(spoken) * 0.7) and all(word in remaining for word in wanted):
            added = " ".join(set(spoken) - set(wanted))
            rivals = set(words_of(" ".join(wordings[:index] + wordings[index + 1 :])))
            telling = {word for word in words_of(added) if len(word) > 3}
            if not mentions(added, Cue.NOT) and "n't" not in added and not telling & rivals:
                fitting.append(index)
    return Key((fitting[0],)) if len(fitting) == 1 else None
