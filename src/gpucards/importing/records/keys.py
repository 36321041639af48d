"""Which options a record's key names. A file's keys are read together, as each alone may mislead.

"2" may be the second option, the third, or the one whose text is 2.
"""

import re
from collections.abc import Sequence
from math import hypot
from string import ascii_uppercase

from msgspec import Struct

from gpucards.formats.fields import Field, name_of
from gpucards.formats.records import Record
from gpucards.importing.records.counting import UNCOUNTED

Places = tuple[int, ...]

_OUTWEIGHS = 10  # so many proofs outweigh one slip of the file's author
_LEAST_LEAD = 1.5  # in the shares of the options' own words that the explanations use
_SPREADS = 1.95  # by which the lead must stand out from chance; it takes four explanations
_UNSET_SHARE = 0.2  # more zeros than these are keys
_STEM_LETTERS = 5
_SENTENCE_END = re.compile(r"[.;]\s|。")
_CONTRADICTED = -1  # as a first number: some keys count from 0 and some from 1
_CAPTIONS = (Field.KEY, Field.ANSWER)  # as in "Correct answer: B"
_WORD = re.compile(r"[\u3400-\u9fff]|\d+|[^\W\d\u3400-\u9fff]{3,}")
_LABELS = re.compile(r"(?:[A-La-l]{1,6}|\d{1,2})(?:\.0)?")
_BETWEEN_LABELS = re.compile(r"(?:[\s,;|&/+()\[\]'\"]|\.(?!\d)|\band\b)+")


class KeyStyle(Struct, frozen=True):
    first_number: int | None
    # Whether such keys are texts rather than labels. None: the file does not show.
    numbers_are_text: bool | None
    letters_are_text: bool | None


def key_style(records: Sequence[Record], stated_first: int | None) -> KeyStyle:
    """The user's word on the first number holds where the keys prove none."""
    texts = letters = counts = 0
    numbered = []
    for record in records:
        if not record.options or not record.key:
            continue
        names, is_text = labels_in(record.key), by_text(record, record.key) is not None
        numbers = [int(name) for name in names if name.isdecimal()]
        could_be_labels = bool(names) and max(numbers, default=0) <= len(record.options)
        texts += is_text and not could_be_labels
        letters += could_be_labels and not is_text and not numbers
        counts += could_be_labels and not is_text and bool(numbers)
        if could_be_labels:
            numbered.append((record, numbers, is_text))
    are_texts = _proven(texts, counts)
    counted = [
        (one, numbers) for one, numbers, is_text in numbered if not is_text or are_texts is False
    ]
    from_zero = sum(0 in numbers for _, numbers in counted)
    from_one = sum(len(one.options) in numbers for one, numbers in counted)
    counts_from_one = _proven(from_one, from_zero)
    if not from_one and stated_first is None and from_zero <= _UNSET_SHARE * len(counted):
        # A few zeros may stand for "not set", so the explanations outweigh them.
        explained = _explained_from_one(counted)
        counts_from_one = counts_from_one if explained is None else explained
    first = stated_first if counts_from_one is None else int(counts_from_one)
    if from_zero and first is None:
        first = _CONTRADICTED
    return KeyStyle(first, are_texts, _proven(texts, letters + counts))


def _explained_from_one(counted: list[tuple[Record, list[int]]]) -> bool | None:
    """An explanation speaks of the right option, in words that question and rival do not use."""
    leads = []  # of the option that is named when counting from 1
    for record, numbers in counted:
        if len(numbers) == 1 and numbers[0] and record.explanation:
            first, second = (_words(one.text) for one in record.options[numbers[0] - 1 :][:2])
            # Later sentences often turn to the wrong options, so the first counts twice.
            texts = (record.explanation, _SENTENCE_END.split(record.explanation, 1)[0])
            said = (_words(text) - _words(record.stem) for text in texts)
            shares = (_share_said(first - second, s) - _share_said(second - first, s) for s in said)
            leads.append(sum(shares) / 2)
    total = sum(leads)
    return total > 0 if abs(total) >= max(_LEAST_LEAD, _SPREADS * hypot(*leads)) else None


def _words(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in _WORD.findall(text.lower())}


def _share_said(words: set[str], said: set[str]) -> float:
    return len(words & said) / len(words) if words else 0


def _proven(for_it: int, against: int) -> bool | None:
    if for_it and for_it >= _OUTWEIGHS * against:
        return True
    return False if against and against >= _OUTWEIGHS * for_it else None


def places(record: Record, key: tuple[str, ...], style: KeyStyle) -> Places | str | None:
    """The options named, or why that cannot be told, or None for a key in another form."""
    as_text, names = by_text(record, key), labels_in(key)
    is_text = style.numbers_are_text if "".join(names).isdecimal() else style.letters_are_text
    if not names or (as_text is not None and is_text):
        return as_text
    as_labels = _by_label(record, names, style)
    if as_text is None or as_text == as_labels:
        return as_labels
    if max((int(name) for name in names if name.isdecimal()), default=0) > len(record.options):
        return as_text
    if is_text is None:
        return f"The key {', '.join(key)} may be an option's text or its place in the list."
    return as_labels


def by_text(record: Record, key: tuple[str, ...]) -> Places | None:
    texts = [option.text for option in record.options]
    lists = [key, *(key[0].split(mark) for mark in "\n|;," if len(key) == 1 and mark in key[0])]
    for values in lists:
        found = [_only(texts, value.strip()) for value in values]
        if None not in found:
            return tuple(sorted({index for index in found if index is not None}))
    return _strung_together(texts, key[0]) if len(key) == 1 and " " in key[0] else None


def _strung_together(texts: list[str], key: str) -> Places | None:
    """Whole options with only spaces between them, or with signs that they also hold."""
    found = [at for at, text in enumerate(texts) if " " in text and text in key]
    rest = key
    for at in found:
        rest = rest.replace(texts[at], "", 1)
    is_whole = len(key) - len(rest) == sum(len(texts[at]) for at in found)
    return tuple(found) if found[1:] and is_whole and not rest.strip(" \n,;|") else None


def _only(texts: list[str], value: str) -> int | None:
    if value and value not in texts and len(value) > 2:
        texts, value = [text.casefold().rstrip(".") for text in texts], value.casefold().rstrip(".")
    return texts.index(value) if value and texts.count(value) == 1 else None


def labels_in(key: tuple[str, ...]) -> list[str]:
    """The labels that the key lists: none, unless it is nothing but labels."""
    if key and ":" in key[0] and name_of(key[0].partition(":")[0]).field in _CAPTIONS:
        key = (key[0].partition(":")[2], *key[1:])
    words = [word for value in key for word in _BETWEEN_LABELS.split(value[:100]) if word]
    names: list[str] = []
    for word in words:
        if not _LABELS.fullmatch(word):
            return []
        is_run = word.isalpha() and len(word) > 1
        if is_run and (len(words) > 1 or word.istitle() or sorted(set(word)) != list(word)):
            return []
        names += word.upper() if is_run else [word.upper().removesuffix(".0")]
    return names


def by_name(record: Record, key: tuple[str, ...]) -> Places | None:
    """For a key that repeats what the file calls the option, such as "option2" or an id."""
    values = [part.strip() for value in key for part in value.split(",")]
    names = [
        name.label if (name := name_of(value)).field is Field.OPTION else value for value in values
    ]
    labels = record.labels or tuple(ascii_uppercase)
    for naming in (values, names):
        if all(name in labels for name in naming):
            return tuple(sorted({labels.index(name) for name in naming}))
    return None


def _by_label(record: Record, names: list[str], style: KeyStyle) -> Places | str:
    labels = [label.upper() for label in record.labels]
    overruled = style.first_number not in (None, int("0" not in labels))
    found = set()
    for name in names:
        if labels.count(name) == 1 and not (name.isdecimal() and overruled):
            found.add(labels.index(name))
        elif not name.isdecimal():
            is_lettered = any(label in ascii_uppercase for label in labels)
            found.add(-1 if is_lettered else ascii_uppercase.index(name))
        elif style.first_number in (0, 1):
            found.add(int(name) - style.first_number)
        elif int(name) > len(record.options):
            found.add(-1)
        else:
            return f"The key is {name}, and {UNCOUNTED}"
    return tuple(sorted(found))
