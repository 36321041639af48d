"""The key of a matching question, which gives each of several items its partner."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from gpucards.formats.fields import Field, name_of
from gpucards.formats.json_banks.nesting import ANSWERS
from gpucards.formats.json_banks.options import Options, text_of, translated
from gpucards.formats.records import Record

Pair = tuple[str, str]

_LEFT = re.compile("left|item|statement|prompt|question|term|source|scenario", re.IGNORECASE)
_ASIDE = (Field.NUMBER, Field.EXPLANATION, Field.PICTURE)
_REFERENCE = re.compile(r"([a-z]{1,8}[_-]?)\d{1,3}|1?\d|[A-La-l]")
_BY_REFERENCE = "It matches items by their ids, so check that its answer can be understood."


def pairs_in(key: Any, options: Options) -> list[Pair]:
    """As {"sinfo": "nodes", ...} or [{"left": "sinfo", "right": "nodes"}, ...]; else empty."""
    if isinstance(key, dict) and translated(key) is key:
        pairs = [(name, text_of(one)) for name, one in key.items() if _is_scalar(one)]
        is_worded = any(" " in name for name in key)  # the names of members have no spaces
        is_free = all(name_of(name).field is Field.UNKNOWN for name in key)
        if not (is_worded or (is_free and {right for _, right in pairs} <= set(options.texts))):
            return []
    elif isinstance(key, list) and all(isinstance(one, dict) for one in key):
        pairs = list(filter(None, map(_pair_in, key)))
        is_named = any(_LEFT.search(name) for one in key[:1] for name in one)
        if not is_named and len({right for _, right in pairs}) < len(pairs):
            return []  # a setting that stands beside each accepted answer
    else:
        return []
    # A key may also describe each right option, or give each option its verdict.
    names = {*options.texts, *(name for naming in options.namings for name in naming)}
    lefts = [left for left, _ in pairs]
    has_sides = isinstance(key, list) and all("left" in one for one in key)
    is_choice = names and not has_sides and (not names.isdisjoint(lefts) or _are_ids(lefts))
    texts = dict(pair for ids in options.namings for pair in zip(ids, options.texts, strict=False))
    pairs = [(left, texts.get(right, right)) for left, right in pairs]
    return pairs if len(pairs) == len(key) > 1 and not is_choice else []


def with_sides_paired(item: dict[str, Any]) -> dict[str, Any]:
    """{"left": [...], "right": [...], "map": [2, 0, 1]}, where "right" does not mean correct."""
    left, right = item.get("left"), item.get("right")
    if not (isinstance(left, list) and isinstance(right, list)):
        return item
    lists = {name: one for name, one in item.items() if isinstance(one, list)}
    rest = {name: one for name, one in item.items() if name not in lists}
    countings = [{str(at): one for at, one in enumerate(right, first)} for first in (0, 1)]
    for listed in (one for one in lists.values() if len(one) == len(left)):
        places = [text_of(place).removesuffix(".0") for place in listed]
        for partners in countings:
            if set(places) == partners.keys():
                pairs = zip(left, map(partners.get, places), strict=True)
                answer = [{"left": one, "right": partner} for one, partner in pairs]
                return {"answer": answer, "options": right} | rest
    is_keyed = any(name_of(name).field in ANSWERS for name in item if name != "right")
    return item if is_keyed else {"options": right} | rest


def as_matching(record: Record, pairs: list[Pair]) -> Record:
    """An open question that shows the items, and any options in an order that tells nothing."""
    items = "\n".join(f"- {left}" for left, _ in pairs)
    partners = "\n".join(sorted(f"→ {one.text}" for one in record.options))
    is_wordless = all(text.isdecimal() or _REFERENCE.fullmatch(text) for text in chain(*pairs))
    by_reference = is_wordless or any(map(_are_ids, zip(*pairs, strict=True)))
    return record._replace(
        stem="\n\n".join(filter(None, (record.stem, items, partners))),
        key=tuple(f"{left} → {right}" for left, right in pairs),
        options=(),
        marked=None,
        fault=record.fault or (_BY_REFERENCE if by_reference else ""),
    )


def _are_ids(side: Sequence[str]) -> bool:
    """As "item1" and "item2" are, unlike "eth0" and "ib0", or the ports 22 and 443."""
    found = list(filter(None, map(_REFERENCE.fullmatch, side)))
    return len(found) == len(side) and len({one[1] for one in found}) == 1


def _pair_in(member: dict[str, Any]) -> Pair | None:
    names = [name for name in member if name_of(name).field not in _ASIDE]
    if len(names) != 2 or not all(_is_scalar(member[name]) for name in names):
        return None
    left, right = sorted(names, key=lambda name: not _LEFT.search(name))
    return text_of(member[left]), text_of(member[right])


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | bool) and value != ""
