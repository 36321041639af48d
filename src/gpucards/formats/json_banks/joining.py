"""Joins the lists of a bank that keeps its questions, options and keys side by side."""

from collections import defaultdict
from typing import Any

from gpucards.formats.fields import Field, asks, name_of, speaks_of_key
from gpucards.formats.json_banks.nesting import ANSWERS, Item
from gpucards.formats.json_banks.options import options_in, text_of

_FEWEST_QUESTIONS = 3
_JOINED = (*ANSWERS, Field.OPTIONS, Field.OPTION, Field.WRONG, Field.EXPLANATION)


def joined(item: Item) -> Item:
    """With each question's parts on its entry. They are matched by id, or else by place."""
    lists = {
        name: value
        for name, value in item.items()
        if isinstance(value, list | dict) and len(value) >= _FEWEST_QUESTIONS
    }
    asking = next((name for name in lists if name_of(name).field is Field.QUESTION), None)
    if asking is None or len(lists) < 2 or not (entries := _entries(lists.pop(asking))):
        return item
    taken = {asking}
    for name, value in lists.items():
        is_part = name_of(name).field in _JOINED or speaks_of_key(name)
        for at, part in _matched(value, entries).items() if is_part else ():
            entries[at] = _members(name, part) | entries[at]
            taken.add(name)
    rest = {name: value for name, value in item.items() if name not in taken}
    return rest | {asking: list(entries.values())} if len(taken) > 1 else item


def _entries(questions: list[Any] | Item) -> dict[str, Item]:
    """By their ids, or their numbers."""
    if isinstance(questions, list):
        ids = [_id_of(one) or str(at) for at, one in enumerate(questions, 1)]
        if len(set(ids)) < len(ids):
            return {}
        questions = dict(zip(ids, questions, strict=True))
    # One question may also come as a list of its paragraphs.
    if all(isinstance(one, dict) and len(one) > 1 for one in questions.values()) or (
        2 * sum(asks(text_of(one)) for one in questions.values()) > len(questions)
    ):
        return {at: one if isinstance(one, dict) else {"q": one} for at, one in questions.items()}
    return {}


def _id_of(entry: Any, prefix: str = "") -> str:
    names = entry if isinstance(entry, dict) else ()
    found = (one for one in names if one.startswith(prefix) and name_of(one).field is Field.NUMBER)
    return text_of(entry[name]) if (name := next(found, None)) else ""


def _matched(parts: list[Any] | Item, entries: dict[str, Item]) -> dict[str, Any]:
    if isinstance(parts, list):
        groups = defaultdict(list)
        for part in parts:
            groups[_id_of(part, "q") or _id_of(part)].append(part)
        if "" in groups:
            is_in_order = list(entries) == sorted(entries, key=lambda at: (len(at), at))
            fits = is_in_order and len(parts) == len(entries)
            return dict(zip(entries, parts, strict=True)) if fits else {}
        is_each = len(groups) == len(parts)
        parts = {at: group[0] if is_each else group for at, group in groups.items()}
    # With some missing, numbers that count from 0 would fit places that count from 1.
    has_ids = all(map(_id_of, entries.values()))
    return (
        parts
        if parts.keys() == entries.keys() or (has_ids and parts.keys() <= entries.keys())
        else {}
    )


def _members(name: str, part: Any) -> Item:
    """An object that is no set of options holds members of the question itself."""
    is_open = isinstance(part, dict) and any(name_of(one).field in ANSWERS for one in part)
    if is_open and not options_in([part]).marked:
        return dict(part)
    return {name if name_of(name).field in _JOINED else "answer": part}
