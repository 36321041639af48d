"""Read the text of a key against a question's options: by its labels, its words, or both."""

import re
from collections.abc import Sequence

from gpucards.importing.questions.cues import leading, mentions, pattern, phrases
from gpucards.importing.questions.keys.forms import (
    AN_ORDER,
    AND,
    LABEL_AND_TEXT,
    LABELS,
    NO_SUCH_OPTION,
    ONE_LABEL,
    OPTION_WORD,
    TWO_READINGS,
    UNKNOWN_BASE,
    Convention,
    Key,
    closes_bracket,
    folded,
    is_only_labels,
    labels_in,
    names_letters,
    speaks_of_keys,
    trimmed,
    unmarked,
)
from gpucards.importing.questions.keys.quotes import by_words, is_closest, opening_quote, same_words
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import CROSSES, ICON, LETTER, ROMAN, letter_value

_NUMERAL = re.compile(rf"(?i:\b(?:{'|'.join(ROMAN)})\b)")
_NUMERALS = re.compile(
    rf"{OPTION_WORD}\(?{_NUMERAL.pattern}(?:\)?{AND}\(?{_NUMERAL.pattern})*+(?!\s\w)"
)
_FURTHER_LABEL = re.compile(
    rf"(?:[,;&，；、]|\s{pattern(Cue.AND)}|\s)\s?\(?([{LETTER}]|[0-9])(?:[.):、]|\s[-–(])\s?"
)
_JOINED = re.compile(rf"(?:&|\s{pattern(Cue.AND)})\s?\(?\w\)")
_TO_THE_OTHERS = re.compile(rf"\. (?i:{pattern(Cue.WRONG, Cue.EXPLANATION)}|distractors?):")
_PROSE = re.compile(r"[.,] \d|[.,]? [Aa] (?!and |or |is |are )[a-zA-Z]{2}")
_LABEL_BEFORE = re.compile(rf"{OPTION_WORD}\(?([{LETTER}0-9])(?:[.):]|\s[-–])?\s")
_LABEL_AFTER = re.compile(r"\(?([A-H])(?:\)|$)")
_PAIRED = re.compile(r"\s?[-–:=]\s?\w{1,9}[,;]\s?[B-Hb-h]\s?[-–:=]")  # "A-True, B-False"
_LEAD_IN = re.compile(r"^(?:[Bb]oth|[Oo]nly|[Ii]t is|[Ii]t's) ")
_SUBJECT = re.compile(rf"\s{pattern(Cue.IS)}\s(?!(?:\w+ )?(?i:{pattern(Cue.RIGHT, Cue.FITTING)}))")
_ASIDE = re.compile(r" ?\(\w[^)]")  # as in "A (B is close)"
_UNCLOSED = re.compile(r"\.? (?:[A-La-l]|\d+)(?![\w.)])")
_GOES_ON = re.compile(rf"\.? (?i:{pattern(Cue.OPTION)}) .{{1,30}}? {pattern(Cue.IS)} ")
_DANGLING = re.compile(r"(?<=\S),? (?:and|&)$")  # the key goes on below
_DASHED = re.compile(r"-(?:[A-H]\b|[a-h]$)")  # as in "Ans:-B"
_FLAG = re.compile(r"(?:^|[\s`])-[A-Za-z]")
_LETTERS = re.compile(r"[A-Ha-h](?:, ?[A-Ha-h])*")
_DENIED = re.compile(rf"\bnot [A-H]\b|\b[A-H] {pattern(Cue.IS)} {pattern(Cue.WRONG)}")
_FORMULA = re.compile(r"(?<=\w)\([^()]{0,60}\)")
_RESTATED = re.compile(rf"(?i:{pattern(Cue.ANSWER)}\s?{pattern(Cue.IS)})[\s:：]*")
_CUED = re.compile(r"[^:：]{3,30}[:：]\s*(?=\S)")
_LONE_LETTER = re.compile(r"(?<![\w'-])[A-H](?![\w'+#-])")
_VERDICT = re.compile(rf"\s?(?:{pattern(Cue.IS, Cue.BECAUSE, Cue.RIGHT)})", re.IGNORECASE)
_DOUBT = re.compile(
    rf"\s?\?|[\s,(]{{0,3}}(?:{pattern(Cue.OR)}|(?<=\()(?i:{pattern(Cue.OR)}))"
    rf"|\s(?i:{pattern(Cue.IS)}\s{pattern(Cue.WRONG)})"
    rf"|[\s(–—-]{{0,4}}(?:[{CROSSES}]|(?i:{pattern(Cue.WRONG)})[).!]?$)"
)
_FIELDS = "|".join(
    map(re.escape, sorted(phrases(Cue.EXPLANATION, Cue.REFERENCE, Cue.TOPIC, Cue.DETAIL)))
)
_BEFORE_FIELD = re.compile(rf"^([A-L](?:,? ?[A-L]){{0,5}}?)\s*(?=【?(?i:{_FIELDS})\s?[:：】])")
_BEFORE_REMARK = re.compile(r"(?<=\w\w) [💡👉📝📘] (?=\S+ \S+ \S)")
_LONGEST_KEY = 2000
_MOST_ADDED_WORDS = 3


def read_key(text: str, options: Sequence[str], convention: Convention) -> Key:
    if convention.by_label and len(text) == 1 and 0 <= ord(text) - ord("A") < len(options):
        return Key((letter_value(text),))
    key = _BEFORE_REMARK.sub(" — ", text[:_LONGEST_KEY].removeprefix(": "))
    key = unmarked(key).replace("\\. ", ". ", 1) or text
    key = _BEFORE_FIELD.sub(r"\1. ", _DANGLING.sub("", key))
    if _DASHED.match(key) and not any(map(_FLAG.search, options)):
        key = key[1:]
    if restated := _RESTATED.match(key):
        key = key[restated.end() :] or key
    elif (cued := _CUED.match(key)) and mentions(cued[0], Cue.FOREIGN_KEY):
        key = key[cued.end() :] if speaks_of_keys(cued[0]) else key
    if convention.is_roman and (numerals := _NUMERALS.match(key)):
        letters = _NUMERAL.sub(lambda one: chr(ord("A") + ROMAN.index(one[0].lower())), numerals[0])
        key = letters + key[numerals.end() :]
    wordings = [folded(option) for option in options]
    found = _either_way(key, wordings, convention)
    return found._replace(remark=found.remark + text[_LONGEST_KEY:])


def _either_way(key: str, wordings: list[str], convention: Convention) -> Key:
    """An option's own words may look like labels, as "CD" and "B only" do."""
    whole = same_words(key, wordings)
    labelled = _by_label(_LEAD_IN.sub("", key), wordings, convention)
    if labelled is None:
        return _unless_relabelled(whole or by_words(key, wordings))
    quoted = whole or opening_quote(key, wordings)
    if quoted and not whole and _quotes_own(key, wordings, convention):
        return labelled
    if not quoted or quoted.indexes == labelled.indexes:
        is_doubtful = labelled.fault in (UNKNOWN_BASE, NO_SUCH_OPTION) or (
            labelled.fault and key.startswith("A ")
        )
        worded = is_doubtful and by_words(key, wordings)
        return worded if worded and worded.indexes else labelled
    words = folded(key) if whole else wordings[quoted.indexes[0]]
    if (labelled.fault and whole) or not is_only_labels(words) or _LABEL_AFTER.match(quoted.remark):
        return _unless_relabelled(quoted)
    return labelled if convention.by_label else Key(fault=TWO_READINGS)


def _unless_relabelled(quoted: Key) -> Key:
    """As in "squeue (B)"."""
    label = _LABEL_AFTER.match(quoted.remark)
    is_other = label and quoted.indexes and letter_value(label[1]) not in quoted.indexes
    return Key(fault=LABEL_AND_TEXT) if is_other else quoted


def _quotes_own(key: str, wordings: list[str], convention: Convention) -> bool:
    """Whether a label opens the key, and the words of that label's option follow."""
    label, first = _LABEL_BEFORE.match(key), convention.first_number
    if label is None or (label[1].isdigit() and (first is None or int(label[1]) < first)):
        return False
    index = int(label[1]) - (first or 0) if label[1].isdigit() else letter_value(label[1])
    own, after = "".join(wordings[index:][:1]), folded(key[label.end() :])
    rest = (text[len(own) :] for text in (after, after.removeprefix("(")) if text.startswith(own))
    return bool(own) and any(not text[:1].isalnum() for text in rest)


def _checked(indexes: list[int], options: Sequence[str], remark: str = "") -> Key:
    if min(indexes) < 0 or max(indexes) >= len(options):
        return Key(fault=NO_SUCH_OPTION)
    return Key(tuple(sorted(set(indexes))), remark=remark)


def _by_label(key: str, wordings: list[str], convention: Convention) -> Key | None:
    found = LABELS.match(key)
    if found is None:
        return None
    head, rest = found[0], key[found.end() :]
    first = re.match(ONE_LABEL, key)
    if first and first.end() < found.end():
        after = key[first.end() :]
        if _quotes_own(key, wordings, convention) or _ends_key(first[0], after, rest, wordings):
            head, rest = first[0], after
    labels = labels_in(head)
    is_alike = names_letters(head) or all(map(str.isdigit, labels))
    is_alike &= len({label.isupper() for label in labels}) == 1
    if not is_alike or len(set(labels)) < len(labels):
        return None
    if not _is_set_off(head, rest, wordings, convention):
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
    if (len(indexes) == len(wordings) and "/" in head) or _SUBJECT.match(rest):
        return Key(fault=TWO_READINGS)  # a blank to fill in, or as in "B, C is slower"
    return _with_rest(indexes, rest, wordings, base or 0)


def _ends_key(label: str, after: str, after_all: str, wordings: list[str]) -> bool:
    """In "B A node fails", "B. C is slower" and "b) 4 bytes", only the first is a label."""
    if _ASIDE.match(after) or (after[0] not in ",;&" and same_words(trimmed(after), wordings)):
        return True
    is_closed = after[:2] == ". " or (label[-1] == ")" and after[0] == " ")
    # Further labels would be joined by a word or a sign, or be closed like the first.
    is_unlike = is_closed and after_all and (_UNCLOSED.match(after) or _GOES_ON.match(after))
    return bool(is_unlike or (_PROSE.match(after) and not label[0].isdigit()))


def _is_set_off(head: str, rest: str, wordings: list[str], convention: Convention) -> bool:
    """Whether the opening letters are labels, and not the first word of a sentence."""
    words = rest.lstrip()
    if rest[:1] == "/":
        return False  # as in "C/C++"
    if not words or head[-1] in ")]）" or not words[0].isalnum() or _VERDICT.match(rest):
        return True
    is_sentence = words[0].isupper() and " " in words and leading(words, (Cue.OPENING,))
    # In "B would fail", the letter is the subject of a remark.
    is_apart = not words[0].islower() or bool(leading(words, (Cue.REVEAL,)))
    is_apart &= not leading(words, (Cue.OR, Cue.WRONG, Cue.IS, Cue.NOT))
    is_remark = words.count(" ") > 1 or not words.isascii()  # unlike "B Guess"
    is_usual = convention.by_label and is_apart and is_remark
    if (is_sentence and head in tuple("ABCDEFGH")) or (is_usual and _LETTERS.fullmatch(head)):
        return True
    return bool(by_words(trimmed(rest), wordings).indexes)


def _proven_by_words(number: int, rest: str, wordings: list[str]) -> Key:
    quoted = by_words(trimmed(rest), wordings)
    return quoted if quoted.indexes in ((number,), (number - 1,)) else Key(fault=UNKNOWN_BASE)


def _with_rest(indexes: list[int], rest: str, wordings: list[str], base: int) -> Key:
    """What follows the labels may quote their options, name more of them, or explain."""
    key = _checked(indexes, wordings)
    words = trimmed(rest)
    if key.fault or not words:
        return Key(fault=TWO_READINGS) if "?" in rest else key
    own = wordings[indexes[0]].lower()
    said = {folded(ICON.sub("", words)).lower(), folded(rest.lstrip(".)")).lower()}
    if len(indexes) == 1 and ICON.sub("", own) in said:
        return key
    further = _further_labels(words, wordings, base, own)
    if further is None or _DOUBT.match(rest) or (not further and _PAIRED.match(rest)):
        return Key(fault=TWO_READINGS)
    if not further and indexes == [0] and _answers_in_parts(words, wordings):
        return Key(fault=TWO_READINGS)
    if further:
        return _checked(indexes + further, wordings)
    quoted = by_words(words, wordings)
    if quoted.indexes and not set(quoted.indexes) <= set(indexes):
        return Key(fault=LABEL_AND_TEXT)
    if not quoted.indexes and len(indexes) == 1 and _extends_another(words, own, wordings):
        return Key(fault=LABEL_AND_TEXT)
    if not quoted.indexes and len(words) < 30 and _names_another(words, indexes, wordings):
        return Key(fault=TWO_READINGS)
    return key._replace(remark=quoted.remark if quoted.indexes else words)


def _answers_in_parts(words: str, wordings: list[str]) -> bool:
    """As in "(a) this, (b) that": the letters are parts of one task."""
    labels = [found[1].lower() for found in _FURTHER_LABEL.finditer(words)]
    parts = [chr(ord("a") + index) for index in range(1, len(wordings))]
    return labels == parts and not (mentions(words, Cue.WRONG) or mentions(words, Cue.NOT))


def _extends_another(words: str, own: str, wordings: list[str]) -> bool:
    """The words are those of another option and a few more, and lack their own option's."""
    said = f" {folded(words).lower()} "
    if own in said or leading(words, (Cue.NOT, Cue.CONTRAST)):
        return False
    others = (f" {one.lower()} " for one in wordings)
    edges = (one for one in others if said.startswith(one) or said.endswith(one))
    return any(said.count(" ") - one.count(" ") <= _MOST_ADDED_WORDS for one in edges)


def _names_another(words: str, indexes: list[int], wordings: list[str]) -> bool:
    words = _DENIED.sub("", _FORMULA.sub("", words.removeprefix("A ")))
    named = {letter_value(letter) for letter in _LONE_LETTER.findall(words)}
    return any(index < len(wordings) for index in named - set(indexes))


def _further_labels(words: str, wordings: list[str], base: int, own: str) -> list[int] | None:
    """As in "A) one, C) three". None when it is unclear whether they belong to the key."""
    further: list[int] = []
    start = len(own) if words.lower().startswith(own) else 0
    turn = _TO_THE_OTHERS.search(words, start)
    for found in _FURTHER_LABEL.finditer(words, start, turn.start() if turn else len(words)):
        index = int(found[1]) - base if found[1].isdigit() else letter_value(found[1])
        before = folded(words[: found.start()].rstrip(",; )")).lower()
        if not 0 <= index < len(wordings) or found[0].strip().lower() in own:
            continue
        if closes_bracket(words, found.start()):
            continue
        after, other = folded(words[found.end() :]).lower(), wordings[index].lower()
        quotes = after.startswith(other[:20])
        if not quotes and _JOINED.match(found[0]):
            # Each option may be said again in other words.
            if is_closest(after, other, wordings) and (
                further or is_closest(before, own, wordings)
            ):
                further.append(index)
                continue
            return None
        if after.startswith(other) and _SUBJECT.match(after, len(other)):
            return None
        if quotes and (further or own.startswith(before) or before.startswith(own[:-1])):
            if not further and len(before) > len(own) + 5:
                return None
            further.append(index)
        elif quotes or before == own:
            return None
    return further
