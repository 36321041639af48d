"""The keys that a quiz page does not show: in its attributes, or in its script."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from string import ascii_uppercase
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gpucards.formats.fields import Field, are_group_labels, name_of, speaks_of_key
from gpucards.formats.html.groups import Group, own_ancestors
from gpucards.formats.json_banks.options import Options, options_in, text_of, texts_of
from gpucards.formats.json_banks.values import literals_in, parse_literal

_CALLED_VERDICT = re.compile(r"[(,]\s*['\"]?(true|false|correct|wrong|incorrect)['\"]?\s*[,)]")
_CHECKING_CALL = re.compile(r"\w{0,20}(?i:check|answer|correct|verif|pick|select)\w{0,20}(?=\()")
_DATA_NAME = re.compile(r"data-([a-z][a-z-]{2,30})=")
_HIDDEN_KEY = re.compile(r"correct|solution")
_MOST_NAMES = 5


def stated_keys(groups: list[Group], page: LexborHTMLParser, source: str) -> Iterator[str]:
    """What each group's answer line would say. Lists of keys that disagree give none."""
    around = own_ancestors([group.elements[0] for group in groups])
    described = list(map(_described, groups))
    answers = (tuple(map(_answer, one, described, groups)) for one in _series(groups, page, source))
    fitting = {one for one in answers if 2 * sum(map(bool, one)) > len(one)}
    listed = fitting.pop() if len(fitting) == 1 else [""] * len(groups)
    for group, options, outer, answer in zip(groups, described, around, listed, strict=True):
        if 0 < len(options.marked) < len(group.elements):
            yield lettered(options.marked)
            continue
        stated = map(_stated_key, map(_members, outer))
        yield next(filter(None, (_answer(key, options, group) for key in stated)), answer)


def _series(groups: list[Group], page: LexborHTMLParser, source: str) -> Iterator[list[Any]]:
    """Lists that may hold a key for each question. Answers all alike are a blank form's."""
    found = chain(_scripted(groups, page), _attributed(page, source), _called(groups, page))
    return (one for one in found if len(one) == len(groups) and one[1:] != one[:-1])


def _members(node: LexborNode) -> dict[str, str]:
    return {
        name.removeprefix("data-"): value or "true"
        for name, value in node.attributes.items()
        if name.startswith("data-") or name in ("value", "id", "answer", "correct")
    }


def _described(group: Group) -> Options:
    """As if each option's attributes were the members of a JSON object."""
    described = []
    for nodes in zip(group.elements, group.boxes or group.elements, strict=True):
        members = _members(nodes[0]) | _members(nodes[1])
        calls = " ".join(node.attributes.get("onclick") or "" for node in nodes)
        called = _CALLED_VERDICT.search(calls)
        # A click changes neither. Of two options, "true" or 1 may be what one of them says.
        if fixed := called[1] if called else group.boxes and nodes[1].attributes.get("value"):
            members["valid" if group.elements[2:] else "result"] = fixed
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


def _scripted(groups: list[Group], page: LexborHTMLParser) -> list[list[Any]]:
    """A list of answers in order, or an object of them by the boxes' names or by number."""
    owners = (group.boxes[0] if group.boxes else group.elements[0].parent for group in groups)
    names = [one and (one.attributes.get("name") or one.id) for one in owners]
    numbers = [str(number) for number in range(1, len(groups) + 1)]
    literals = [one for script in page.css("script") for one in literals_in(script.text())]
    found: dict[bool, list[list[Any]]] = {True: [], False: []}
    for name, value in literals:
        is_key = _is_key_name(name)
        if isinstance(value, dict) and any(one in value for one in names):
            value = [value.get(one) for one in names]
            is_key = speaks_of_key(name) or all(map(_says_correct, value))
        elif isinstance(value, dict) and [one.lstrip("qQ") for one in value] == numbers:
            value = list(value.values())
        if isinstance(value, list) and is_key and len(value) == len(groups):
            keys = [_stated_key(one) if isinstance(one, dict) else one for one in value]
            found["correct" in name.lower()].append(keys)
    return found[True] or found[False]  # beside a "correct", the "answers" may be the learner's


def _says_correct(value: Any) -> bool:
    return isinstance(value, dict) and any(name_of(name).field is Field.KEY for name in value)


def _attributed(page: LexborHTMLParser, source: str) -> Iterator[list[Any]]:
    """On any element that each question has one of, such as its button."""
    for name in sorted(filter(_is_key_name, set(_DATA_NAME.findall(source))))[:_MOST_NAMES]:
        yield [node.attributes.get(f"data-{name}") for node in page.css(f"[data-{name}]")]
    hidden = (node.attributes for node in page.css("input[type=hidden i]"))
    yield [
        one.get("value")
        for one in hidden
        if _HIDDEN_KEY.match((one.get("id") or one.get("name") or "").lower())
    ]


def _called(groups: list[Group], page: LexborHTMLParser) -> Iterator[list[Any]]:
    """An argument that a question's button passes, or all of its options alike."""
    owned = {node.mem_id for group in groups for node in (*group.elements, *group.boxes)}
    calls = defaultdict(list)
    for node in page.css("[onclick]"):
        if node.mem_id not in owned and (call := _call(node)):
            calls[call[0]].append(call[1:])
    for group in groups:
        each = zip(*map(_call, group.boxes or group.elements), strict=False)
        calls[""].append([one[0] if len(set(one)) == 1 else None for one in each][1:])
    for arguments in calls.values():
        for values in zip(*arguments, strict=False):
            # A number may as well be the question's, or its part's.
            if not any(one is None or one.isdecimal() for one in values):
                yield [] if are_group_labels(values) or _rise(values) else list(values)


def _call(node: LexborNode) -> list[Any]:
    """The function's name, and then its arguments."""
    call = _CHECKING_CALL.match(code := node.attributes.get("onclick") or "")
    arguments = parse_literal(code, call.end())[0] if call else None
    return [call[0], *map(text_of, arguments)] if call and isinstance(arguments, list) else []


def _rise(values: Sequence[str]) -> bool:
    return all(one < after for one, after in pairwise(values))


def _answer(key: Any, options: Options, group: Group) -> str:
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
        return lettered(named.pop()) if len(named) == 1 else ""
    if not values or {"true", "false"} & set(values):
        return ""
    wording = " ".join(element.text() for element in group.elements)
    return ", ".join(values) if options.fit(parts) or all(one in wording for one in values) else ""


def lettered(places: Sequence[int]) -> str:
    return ", ".join(ascii_uppercase[place] for place in places)
