"""Finds the questions in a JSON value, however deep they stand and however they are laid out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_NESTING
from gpucards.formats.fields import Field, asks, is_sentence, name_of
from gpucards.formats.json_banks.joining import joined
from gpucards.formats.json_banks.members import Members, guesses_about, members_of
from gpucards.formats.json_banks.nesting import Item, flattened
from gpucards.formats.json_banks.options import options_in, text_of, texts_of
from gpucards.formats.json_banks.pairs import with_sides_paired
from gpucards.formats.json_banks.values import TOO_DEEP, Number

_ANSWERING = (Field.KEY, Field.OPTION, Field.OPTIONS, Field.WRONG)
_INHERITED = (Field.CONTEXT, Field.TAGS)
_LONGEST_TOPIC = 200
_LARGEST_CASE = 30
_ROW_LENGTHS = range(3, 9)


def questions_in(siblings: Sequence[Any], depth: int = 0) -> Iterator[Members]:
    if depth > MAX_NESTING:
        raise BadInput(TOO_DEEP)
    values = [list(one.values()) if _is_numbered_list(one) else one for one in siblings]
    values = [_from_row(one) or one if isinstance(one, list) else one for one in values]
    values = [with_sides_paired(one) if isinstance(one, dict) else one for one in values]
    values = [flattened(joined(one)) if isinstance(one, dict) else one for one in values]
    # A bank that grew in parts may call its questions one thing here and another there.
    kinds: defaultdict[bool, list[Item]] = defaultdict(list)
    for item in (one for one in values if isinstance(one, dict)):
        kinds[_names_question(tuple(item))].append(item)
    guesses = {kind: guesses_about(items) for kind, items in kinds.items()}
    for value in values:
        if isinstance(value, list):
            yield from questions_in(value, depth + 1)
        elif isinstance(value, dict):
            fields = members_of(value, guesses[_names_question(tuple(value))])
            yield from _within(value, fields, depth)


def _is_numbered_list(value: Any) -> bool:
    """{"1": {...}, "2": {...}}, whose names would pass for the labels of options."""
    members = value.items() if isinstance(value, dict) else ()
    return bool(members) and all(at.isdecimal() and isinstance(one, dict) for at, one in members)


@lru_cache(maxsize=256)
def _names_question(names: tuple[str, ...]) -> bool:
    return any(name_of(name).field is Field.QUESTION for name in names)


def _within(item: Item, fields: Members, depth: int) -> Iterator[Members]:
    is_asking = any(texts_of(text) for _, text in fields[Field.QUESTION])
    # Options that are objects have a text and a verdict, and so look like questions.
    answering = (one for field in _ANSWERING for _, one in fields[field])
    own = {id(one) for one in answering if is_asking or options_in(one).marked}
    children = [
        _named(name, child) if _is_question(name, child) else child
        for name, child in item.items()
        if isinstance(child, list | dict) and id(child) not in own and not _is_about(name, child)
    ]
    is_open = bool(children) and not _is_whole_choice(fields)
    inside = list(questions_in(children, depth + 1)) if is_open else []
    shared = {
        field: [(name, value) for name, value in fields[field] if _is_shared(value, len(inside))]
        for field in _INHERITED
    }
    for question in inside:
        for field, members in shared.items():
            question[field] = question[field] or members
        yield question
    is_answered = is_asking and any(fields[field] for field in _ANSWERING)
    is_choice = fields[Field.OPTIONS] and fields[Field.KEY]
    # An option's record may refer to its question by number.
    is_option = all(isinstance(text, Number) for _, text in fields[Field.QUESTION]) and any(
        isinstance(key, bool) for _, key in fields[Field.KEY]
    )
    if (
        not inside
        and not is_option
        and (is_choice or (is_answered and not _is_setting(item, fields)))
    ):
        yield fields


def _is_about(name: str, child: Any) -> bool:
    """A bank's title and description would pass for a card."""
    is_named = name.lower() in ("meta", "metadata") and isinstance(child, dict)
    return is_named and "title" in child and not _names_question(tuple(child))


def _is_whole_choice(fields: Members) -> bool:
    """Then its comments, translations and the like are no questions of their own."""
    if not any(isinstance(text, str) and is_sentence(text) for _, text in fields[Field.QUESTION]):
        return False
    lists = (options_in(one) for _, one in fields[Field.OPTIONS])
    return any(one.texts[1:] and (one.marked or fields[Field.KEY]) for one in lists)


def _is_question(name: str, value: Any) -> bool:
    if asks(name) or not isinstance(value, dict) or not is_sentence(name):
        return asks(name)
    return _are_flags(value) or any(name_of(one).field is Field.OPTIONS for one in value)


def _are_flags(value: Item) -> bool:
    return all(isinstance(one, bool) for one in value.values()) and len(set(value.values())) == 2


def _named(question: str, value: Item | list[Any]) -> Any:
    """A question may be the name of its parts, or of its options."""
    if isinstance(value, list):
        return _from_row([question, *value]) or value
    return {"question": question, **({"options": value} if _are_flags(value) else value)}


def _is_shared(value: Any, question_count: int) -> bool:
    """Each question gets a copy, so a long text is the scenario of only a few."""
    return isinstance(value, str) and (
        len(value) < _LONGEST_TOPIC or question_count <= _LARGEST_CASE
    )


def _is_setting(item: Item, fields: Members) -> bool:
    """Settings have a "title" and "options" too."""
    return not (
        fields[Field.KEY]
        or _names_question(tuple(item))
        or any(is_sentence(text_of(text)) for _, text in fields[Field.QUESTION])
        or any(isinstance(options, list) for _, options in fields[Field.OPTIONS])
    )


def _from_row(row: list[Any]) -> Item | None:
    """["Which lists jobs?", ["sinfo", "squeue"], 1]"""
    if len(row) not in _ROW_LENGTHS or any(isinstance(one, dict) for one in row):
        return None
    at = next((at for at, one in enumerate(row) if isinstance(one, list)), 0)
    question = max(texts_of(row[:at]), key=len, default="")
    if not is_sentence(question) or len(texts_of(row[at])) < 2 or not row[at + 1 :]:
        return None
    rest = zip(("options", "answer", "explanation"), row[at:], strict=False)
    return {"question": question, **dict(rest)}
