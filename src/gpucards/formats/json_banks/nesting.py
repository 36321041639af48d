"""Brings up the parts of a question that stand in objects of their own."""

from collections.abc import Iterator
from typing import Any

from gpucards.formats.fields import Field, asks, name_of
from gpucards.formats.json_banks.options import LANGUAGE, text_of, translated
from gpucards.formats.json_banks.values import Number

Item = dict[str, Any]

ASKING = (Field.QUESTION, Field.TITLE)
ANSWERS = (Field.KEY, Field.ANSWER)
_PARTS = (*ANSWERS, Field.OPTIONS, Field.WRONG, Field.EXPLANATION)
_ROLES = {
    **dict.fromkeys((*ASKING, Field.CAPTION), Field.QUESTION),
    **dict.fromkeys(ANSWERS, Field.KEY),
    Field.OPTIONS: Field.OPTIONS,
}
_MOST_MEMBERS = 40  # of one question
_LEVELS_SEARCHED = 4


def flattened(item: Item) -> Item:
    """As in "answer": {"key": "B"}."""
    item = {name: _merged(value) for name, value in item.items()}
    if not any(isinstance(value, dict) for value in item.values()):
        return item
    item = {name: translated(value) for name, value in item.items()}
    own: Item = {}
    parts: Item = {}
    for name, value in item.items():
        lifted = _lifted(name_of(name).field, value) if isinstance(value, dict) else {}
        parts |= lifted
        if not lifted:
            own[name] = value
        elif rest := {inner: one for inner, one in value.items() if inner not in lifted}:
            parts.setdefault(name, rest)
    return _gathered(parts | own)


def _merged(value: Any) -> Any:
    """As in [{"A": ...}, {"B": ...}, {"answer": "B"}]."""
    last = value[-1] if isinstance(value, list) and value[2:3] else None
    if not (isinstance(last, dict) and len(last) == 1 and name_of(*last).field in _PARTS):
        return value
    merged = {name: one for part in value if isinstance(part, dict) for name, one in part.items()}
    return merged if len(merged) == len(value) else value


def _lifted(field: Field, value: Item) -> Item:
    if field in ASKING:
        is_asking = any(name_of(name).field in ASKING and text_of(value[name]) for name in value)
        return value if is_asking else {}
    if field not in (*ANSWERS, Field.OPTIONS) or all(isinstance(v, bool) for v in value.values()):
        return {}
    return {
        name: one
        for name, one in value.items()
        if name_of(name).field in _PARTS and name.lower() not in ("true", "false")
    }


def _gathered(item: Item) -> Item:
    """Objects of any name belong to one question if each adds a part that the others lack."""
    if len(item) > _MOST_MEMBERS or _roles_in(item) == set(_ROLES.values()):
        return item
    inner = {name: dict(_parts_in(name, value, _LEVELS_SEARCHED)) for name, value in item.items()}
    inner = {name: parts for name, parts in inner.items() if _roles_in(parts)}
    if not inner:
        return item
    own = {name: value for name, value in item.items() if name not in inner}
    kept = list(inner.values()) if inner is translated(inner) else [translated(inner)]
    held = [roles for roles in map(_roles_in, (own, *kept)) if roles]
    roles = set().union(*held)
    if len(held) < 2 or len(roles) < sum(map(len, held)) or Field.QUESTION not in roles:
        return item
    return {name: value for parts in (*kept, own) for name, value in parts.items()}


def _parts_in(name: str, value: Any, levels: int) -> Iterator[tuple[str, Any]]:
    is_open = isinstance(value, dict) and levels and len(value) <= _MOST_MEMBERS and not asks(name)
    if not is_open or not (name_of(name).field in (Field.UNKNOWN, *ASKING) or LANGUAGE.match(name)):
        return
    is_alone = _roles_in(value) == {Field.KEY}
    for inner, one in value.items():
        field = name_of(inner).field
        if deeper := list(_parts_in(inner, one, levels - 1)):
            yield from deeper
        elif is_alone and (field is Field.ANSWER or isinstance(one, Number | bool)):
            continue  # someone's attempt, or a tally
        elif field in (*ASKING, *_PARTS):
            yield inner, one


def _roles_in(item: Item) -> set[Field]:
    fields = (name_of(name).field for name, value in item.items() if value)
    return {_ROLES[field] for field in fields if field in _ROLES}
