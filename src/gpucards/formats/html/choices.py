"""The options of a quiz page, and the key that its attributes or its script give them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any

from msgspec import Struct, field
from selectolax.lexbor import LexborHTMLParser, LexborNode

from gpucards.formats.fields import speaks_of_key
from gpucards.formats.json_banks.options import Options, options_in, texts_of
from gpucards.formats.json_banks.values import literals_in

_BOXES = "input[type=radio i], input[type=checkbox i]"
_OPTION_CLASS = re.compile(r"(?<![a-z])(?:option|opt|choice)(?:[-_](?:item|btn|button|row))?(?!\S)")
_SIGNS_OF_KEYS = ("data-", "onclick", "<script", "<input")
_CALLED_VERDICT = re.compile(r"[(,]\s*['\"]?(true|false|correct|wrong|incorrect)['\"]?\s*[,)]")
_OPTION_COUNTS = range(2, 13)
_LEVELS_CLIMBED = 5


class Choices(Struct, frozen=True):
    """By the elements' `mem_id`."""

    options: set[int] = field(default_factory=set)  # those that are no list items or boxes
    keys: dict[int, str] = field(default_factory=dict)  # of the question that this option ends


class _Group(Struct, frozen=True):
    """One question's options."""

    elements: list[LexborNode]
    boxes: Sequence[LexborNode] = ()


def choices_in(page: LexborHTMLParser, source: str) -> Choices:
    """Changes the page: a letter that only a style sheet parts from its option gets a full stop."""
    choices = Choices()
    may_hold_keys = any(sign in source for sign in _SIGNS_OF_KEYS)
    groups = list(_boxed_groups(page)) or list(_plain_groups(page, may_hold_keys))
    keys = _keys(groups, page) if may_hold_keys else [""] * len(groups)
    for group, key in zip(groups, list(keys), strict=True):
        tag = group.elements[0].tag
        if key:
            choices.keys[group.elements[-1].mem_id] = key
        if not group.boxes and tag != "li" and (key or _is_option(group.elements[0])):
            choices.options.update(element.mem_id for element in group.elements)
        _part_letters(group.elements)
    return choices


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    for _ in range(_LEVELS_CLIMBED):
        if (parent := node.parent) is None or not parent.is_element_node:
            return
        yield (node := parent)


def _own_ancestors(nodes: Sequence[LexborNode]) -> list[list[LexborNode]]:
    """For each node, the elements around it that hold none of the others."""
    chains = [list(_ancestors(node)) for node in nodes]
    held = Counter(one.mem_id for chain in chains for one in chain)
    return [[one for one in chain if held[one.mem_id] == 1] for chain in chains]


def _boxed_groups(page: LexborHTMLParser) -> Iterator[_Group]:
    boxes = [box for box in page.css(_BOXES) if "task-list" not in _class_of(box)]
    groups: dict[tuple[int, str | None], tuple[list[LexborNode], list[LexborNode]]] = {}
    for box, around in zip(boxes, _own_ancestors(boxes), strict=True):
        element, attributes = around[-1] if around else box, box.attributes
        name = attributes.get("name") if attributes.get("type") == "radio" else ""
        elements, own = groups.setdefault((_parent_id(element), name), ([], []))
        elements.append(element)
        own.append(box)
    return (_Group(*group) for group in groups.values() if len(group[0]) in _OPTION_COUNTS)


def _plain_groups(page: LexborHTMLParser, with_lists: bool) -> Iterator[_Group]:
    styled = page.css("[class*=opt], [class*=choice]")
    found = [node for node in styled if _is_option(node)]
    # The parts of an option often repeat its class.
    marked = {node.mem_id for node in found}
    found = [node for node in found if _parent_id(node) not in marked]
    groups: dict[tuple[int, str | None], list[LexborNode]] = {}
    for node in found or (page.css("li, button") if with_lists else ()):
        groups.setdefault((_parent_id(node), node.tag), []).append(node)
    return (_Group(elements) for elements in groups.values() if len(elements) in _OPTION_COUNTS)


def _is_option(node: LexborNode) -> bool:
    return _OPTION_CLASS.search(_class_of(node)) is not None


def _parent_id(node: LexborNode) -> int:
    return node.parent.mem_id if node.parent else 0


def _class_of(node: LexborNode) -> str:
    return (node.attributes.get("class") or "").lower()


def _part_letters(elements: list[LexborNode]) -> None:
    badges = []
    for element, letter in zip(elements, ascii_uppercase, strict=False):
        texts = (one for one in element.traverse(include_text=True) if one.is_text_node)
        worded = (one for one in texts if (one.text_content or "").strip())
        first = next(worded, None)
        if first is None or first.text(strip=True).strip("().").upper() != letter:
            return
        if next(worded, None) is None:
            return
        badges.append((first, letter))
    for badge, letter in badges:
        badge.replace_with(f"{letter}. ")


def _keys(groups: list[_Group], page: LexborHTMLParser) -> Iterator[str]:
    around = _own_ancestors([group.elements[0] for group in groups])
    scripted = _scripted_keys(groups, page) or [None] * len(groups)
    for group, outer, listed in zip(groups, around, scripted, strict=True):
        options = _described(group)
        if 0 < len(options.marked) < len(group.elements):
            yield _lettered(options.marked)
            continue
        stated = (*map(_stated_key, map(_members, outer)), listed)
        yield next(filter(None, (_answer(key, options, group) for key in stated)), "")


def _members(node: LexborNode) -> dict[str, str]:
    return {
        name.removeprefix("data-"): value or "true"
        for name, value in node.attributes.items()
        if name.startswith("data-") or name in ("value", "id", "answer", "correct")
    }


def _described(group: _Group) -> Options:
    """As if each option's attributes were the members of a JSON object."""
    described = []
    for nodes in zip(group.elements, group.boxes or group.elements, strict=True):
        members = _members(nodes[0]) | _members(nodes[1])
        calls = " ".join(node.attributes.get("onclick") or "" for node in nodes)
        if verdict := _CALLED_VERDICT.search(calls):
            members["result"] = verdict[1]
        described.append(members)
    if not any(described):
        return Options([""] * len(described))
    options = options_in([{"text": "-", **members} for members in described])
    namings = ([members.get(name, "") for members in described] for name in described[0])
    return options._replace(namings=[one for one in namings if len(set(one)) == len(one)])


def _is_key_name(name: str) -> bool:
    """A page has many a "key" and "id" of its own."""
    return speaks_of_key(name) and (len(name) > 4 or name == "ans") and not name.endswith("id")


def _stated_key(members: dict[str, Any]) -> Any:
    """Beside a "correct" of any kind, an "answer" may be the learner's."""
    names = sorted(filter(_is_key_name, members), key=lambda name: "correct" not in name.lower())
    return members[names[0]] if names else None


def _scripted_keys(groups: list[_Group], page: LexborHTMLParser) -> list[Any]:
    """A list of answers in order, or an object of them by the boxes' names or by number."""
    names = [group.boxes[0].attributes.get("name") if group.boxes else None for group in groups]
    numbers = [str(number) for number in range(1, len(groups) + 1)]
    for script in page.css("script") if groups else ():
        for name, value in literals_in(script.text()):
            if not _is_key_name(name):
                continue
            if isinstance(value, dict) and any(one in value for one in names):
                value = [value.get(one) for one in names]
            elif isinstance(value, dict) and [one.lstrip("qQ") for one in value] == numbers:
                value = list(value.values())
            # Answers that are all alike are a blank form's.
            if isinstance(value, list) and len(value) == len(groups) and value[1:] != value[:-1]:
                return [_stated_key(one) if isinstance(one, dict) else one for one in value]
    return []


def _answer(key: Any, options: Options, group: _Group) -> str:
    """What an answer line would say."""
    values = texts_of(key)
    parts = [part.strip() for value in values for part in value.split(",")]
    named = {
        tuple(sorted(map(naming.index, one)))
        for naming in options.namings
        for one in (values, parts)
        if one and set(one) <= set(naming)
    }
    if named:
        return _lettered(named.pop()) if len(named) == 1 else ""
    if not values or {"true", "false"} & set(values):
        return ""
    wording = " ".join(element.text() for element in group.elements)
    return ", ".join(values) if options.fit(parts) or all(one in wording for one in values) else ""


def _lettered(places: Sequence[int]) -> str:
    return ", ".join(ascii_uppercase[place] for place in places)
