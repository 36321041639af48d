"""What each member of a JSON object holds: by its name, else by its values in all the entries."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from gpucards.formats.cells import is_lettered
from gpucards.formats.fields import (
    Field,
    Name,
    are_group_labels,
    asks,
    is_sentence,
    name_of,
    names_of,
    settled,
    speaks_of_key,
)
from gpucards.formats.json_banks.nesting import ANSWERS, ASKING, Item
from gpucards.formats.json_banks.options import (
    Options,
    include_keys,
    labelled_options,
    options_in,
    text_of,
    texts_of,
    whole_text,
)
from gpucards.formats.key_doubts import TRUTH_NAMES, with_doubts

Members = defaultdict[Field, list[tuple[Name, Any]]]
Guesses = tuple[tuple[str, Field], ...]

_ENTRIES_SAMPLED = 60
_NEARLY_ALL = 0.9
_MOST_OPTIONS = 12
_FEWEST_COUNTS = 5
_SERIAL = re.compile(r"\w{0,12}\W{0,3}\d{1,6}\W?")


def members_of(item: Item, guesses: Guesses = ()) -> Members:
    fields: Members = defaultdict(list)
    for name, value in zip(_names(tuple(item), guesses), item.values(), strict=True):
        fields[name.field].append((name, value))
    return fields


@lru_cache(maxsize=256)
def _names(headings: tuple[str, ...], guesses: Guesses) -> list[Name]:
    guessed = dict(guesses)
    names = zip(headings, names_of(headings), strict=True)
    found = [Name(guessed[one]) if one in guessed else name for one, name in names]
    return with_doubts(settled(found), headings)


def guesses_about(entries: Sequence[Item]) -> Guesses:
    """What the members hold whose names do not say."""
    sample = _Sample(entries[:: len(entries) // _ENTRIES_SAMPLED + 1])
    sample.fields |= dict.fromkeys(list(sample.option_fields()), Field.OPTION)
    for field, find in (
        (Field.OPTIONS, sample.unnamed_options),
        (Field.QUESTION, sample.unnamed_question),
        (Field.KEY, sample.unnamed_key),
        (Field.CONTEXT, sample.unnamed_scenario),
        (Field.EXPLANATION, sample.unnamed_explanation),
    ):
        for name in list(find())[:1]:
            sample.fields[name] = field
    return tuple(
        (name, field) for name, field in sample.fields.items() if field is not sample.named[name]
    )


class _Sample:
    def __init__(self, entries: Sequence[Item]) -> None:
        self._entries = entries
        self._values: defaultdict[str, list[Any]] = defaultdict(list)
        for entry in entries:
            for name, value in entry.items():
                if value not in (None, "", []):
                    self._values[name].append(value)
        fields = (name.field for name in names_of(self._values))
        self.named: Mapping[str, Field] = dict(zip(self._values, fields, strict=True))
        self.fields = dict(self.named)
        # Without a "b", single letters are short for "answer", "correct" or "explanation".
        if not any(name in ("b", "B") for name in self._values):
            for name in self._holding(Field.OPTION):
                if len(name) == 1 and name.isalpha():
                    self.fields[name] = Field.ANSWER if name in "aA" else Field.UNKNOWN
        for name in self._holding(Field.QUESTION):
            if self._share(name, _is_serial) == 1 and any(map(self._is_worded, self._values)):
                self.fields[name] = Field.NUMBER
        for name, key in product(self._holding(Field.WRONG), self._holding(*ANSWERS)[:1]):
            if include_keys([(options_in(one.get(name)), one.get(key)) for one in entries]):
                is_list = self._share(name, _could_be_options)
                self.fields[name] = Field.OPTIONS if is_list else Field.OPTION
        self.fields |= dict.fromkeys(
            filter(self._lists_answers, self._holding(Field.OPTIONS)), Field.KEY
        )
        pairs = product(self._holding(*ANSWERS), self._holding(*ANSWERS, Field.OPTIONS))
        counts = (name for name, key in pairs if self._counts(name, key))
        self.fields |= dict.fromkeys(list(counts)[:1], Field.OTHER)

    def _lists_answers(self, name: str) -> bool:
        """Where "answers" often has only one, and no key is given, it never has wrong ones."""
        if [*filter(speaks_of_key, self._values)] != [name]:
            return False
        lists = [options_in(value) for value in self._values[name]]
        is_keyed = any(one.marked or one.switched_on for one in lists)
        lone = sum(len(one.texts) == 1 for one in lists)
        return not is_keyed and lone >= max(2, len(lists) / 3)

    def _counts(self, name: str, key: str) -> bool:
        """Whether it says how many options the key names, and is no second key."""
        pairs = [(text_of(one.get(name)), texts_of(one.get(key))) for one in self._entries]
        differ = sum([count] != keys for count, keys in pairs)
        is_count = all(count == str(len(keys)) for count, keys in pairs)
        return is_count and differ >= _FEWEST_COUNTS

    def option_fields(self) -> Iterator[str]:
        """Each of them is sometimes the answer, or stands among those that are."""
        if self._has_options() or not (keys := self._holding(*ANSWERS)):
            return
        names = self._holding(Field.UNKNOWN)
        keyed = [one for one in self._entries if isinstance(one.get(keys[0]), str)]
        right = [[name for name in names if one.get(name) == one[keys[0]]] for one in keyed]
        places = {names.index(one[0]) for one in right if len(one) == 1}
        if len(places) > 2 and sum(map(bool, right)) >= _NEARLY_ALL * len(keyed):
            first, last = names[min(places)], names[max(places)]
            for at, name in enumerate(names):
                is_alike = name[:3] == first[:3] == last[:3] or name[-3:] == first[-3:] == last[-3:]
                if is_alike or min(places) <= at <= max(places):
                    yield name

    def unnamed_options(self) -> Iterator[str]:
        if self._has_options():
            return
        lists = {
            name: [options_in(entry.get(name)) for entry in self._entries]
            for name in self._holding(Field.UNKNOWN, Field.OTHER, *ANSWERS)
            + self._holding(Field.QUESTION)[1:]
            if self._share(name, _could_be_options) > 0.5
        }
        for name, options in lists.items():
            others = (one for one in self._values if one != name)
            if any(one.marked for one in options) or any(self._keys(others, options)):
                yield name
        if lists and not self._holding(*ANSWERS) and self._is_asked():
            yield from (name for name, options in lists.items() if len(options[0].texts) > 2)

    def unnamed_question(self) -> Iterator[str]:
        if self._holding(*ASKING) or len(self._values) < 2:
            return
        names = self._holding(Field.UNKNOWN, Field.MEANING, Field.CAPTION)
        asking = (*names, *self._holding(Field.TAGS))
        yield from (name for name in asking if self._share(name, _ends_asking) > 0.3)
        if self._has_options():
            stated = (name for name in names if self.fields[name] is not Field.CAPTION)
            yield from (name for name in stated if self._share(name, _is_sentence) > 0.5)

    def unnamed_key(self) -> Iterator[str]:
        unknown, is_answered = self._holding(Field.UNKNOWN), bool(self._holding(*ANSWERS))
        if is_answered:
            # In a data set this is the truth, and the "answer" may be someone's attempt.
            unknown = [name for name in unknown if name.lower() in TRUTH_NAMES]
        if unknown and self._has_options():
            options = list(map(self._options_of, self._entries))
            keys = [] if any(one.marked for one in options) else list(self._keys(unknown, options))
            named = list(filter(speaks_of_key, keys))
            yield from named or (keys if len(keys) == 1 else [])
        elif self._holding(*ASKING) and not is_answered:
            texts = [name for name in unknown if self._share(name, _is_words) > 0.5]
            yield from filter(speaks_of_key, texts)
            if len(texts) == 1 and len(self.fields) <= 4 and self._is_asked():
                # In another language throughout: beside "question", it might be anything.
                yield from texts if not set(self.named.values()) & set(ASKING) else []

    def unnamed_scenario(self) -> Iterator[str]:
        """Sentences that stand before the question in every entry that has them."""
        for name, question in product(self._holding(Field.UNKNOWN), self._holding(Field.QUESTION)):
            orders = (list(one) for one in self._entries if name in one and question in one)
            is_first = all(order.index(name) < order.index(question) for order in orders)
            if is_first and self._is_varied(name) and self._share(name, _is_statement) > 0.5:
                yield name

    def unnamed_explanation(self) -> Iterator[str]:
        if self._holding(*ANSWERS) and not self._holding(Field.EXPLANATION, Field.MEANING):
            for name in self._holding(Field.UNKNOWN):
                if self._is_varied(name) and self._share(name, _is_statement) > _NEARLY_ALL:
                    yield name

    def _keys(self, names: Iterable[str], options: list[Options]) -> Iterator[str]:
        """A number, or letters that come in blocks, may be a level or a part, unless so named."""
        for name in names:
            is_named = speaks_of_key(name)
            if self.fields[name] is not Field.UNKNOWN and self.fields[name] not in ANSWERS:
                continue
            fits = [
                one.fit(entry.get(name), by_number=is_named)
                for entry, one in zip(self._entries, options, strict=True)
                if len(one.texts) > 1 and (name in entry or not is_named)
            ]
            may_be_part = not is_named or (len(name) == 1 and name != "a")
            in_blocks = may_be_part and are_group_labels(list(map(whole_text, self._values[name])))
            needed = 0.5 if is_named else _NEARLY_ALL
            if fits and sum(fits) >= needed * len(fits) and not in_blocks:
                yield name

    def _options_of(self, entry: Item) -> Options:
        if lists := self._holding(Field.OPTIONS):
            return options_in(entry.get(lists[0]))
        return labelled_options([(name, entry.get(name)) for name in self._holding(Field.OPTION)])

    def _has_options(self) -> bool:
        return bool(self._holding(Field.OPTIONS, Field.WRONG) or self._holding(Field.OPTION)[2:])

    def _is_varied(self, name: str) -> bool:
        return len(set(map(text_of, self._values[name]))) == len(self._values[name]) > 1

    def _is_worded(self, name: str) -> bool:
        is_free = self.fields[name] in (Field.TITLE, Field.CAPTION, Field.MEANING, Field.UNKNOWN)
        return is_free and self._share(name, _is_sentence) > 0.5

    def _is_asked(self) -> bool:
        return any(self._share(name, _asks) > 0.3 for name in self._holding(*ASKING))

    def _holding(self, *fields: Field) -> list[str]:
        return [name for name, field in self.fields.items() if field in fields]

    def _share(self, name: str, test: Callable[[Any], bool]) -> float:
        return sum(map(test, self._values[name])) / len(self._values[name])


def _could_be_options(value: Any) -> bool:
    if isinstance(value, dict):
        return len(value) > 1 and all(name_of(name).field is Field.OPTION for name in value)
    if isinstance(value, str):
        return is_lettered(value)
    return isinstance(value, list) and 1 < len(options_in(value).texts) <= _MOST_OPTIONS


def _asks(value: Any) -> bool:
    return asks(text_of(value))


def _ends_asking(value: Any) -> bool:
    return whole_text(value).endswith(("?", "？", "؟"))


def _is_serial(value: Any) -> bool:
    return isinstance(value, str) and _SERIAL.fullmatch(value) is not None


def _is_sentence(value: Any) -> bool:
    return isinstance(value, str) and is_sentence(value)


def _is_statement(value: Any) -> bool:
    return _is_sentence(value) and value.rstrip().endswith((".", "。"))


def _is_words(value: Any) -> bool:
    return any(not text.isdecimal() for text in texts_of(value))
