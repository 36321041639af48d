"""YAML as the values that JSON has. Tags are ignored, and an alias repeats only a text."""

from typing import Any

import yaml

from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_NESTING
from gpucards.formats.json_banks.values import TOO_DEEP, Number

_WORDS = {"true": True, "false": False, "null": None, "~": None}
_LONGEST_REPEATED = 200


def parse_yaml(text: str) -> Any:
    """The library's own values would turn an option "No" or "1.10" into another."""
    opened: list[list[Any]] = [[]]
    anchored: dict[str, Any] = {}
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append([])
                if len(opened) > MAX_NESTING:
                    raise BadInput(TOO_DEEP)
            elif isinstance(event, yaml.CollectionEndEvent):
                items = opened.pop()
                is_mapping = isinstance(event, yaml.MappingEndEvent)
                names = (str(name) for name in items[::2])
                opened[-1].append(
                    dict(zip(names, items[1::2], strict=True)) if is_mapping else items
                )
            elif isinstance(event, yaml.ScalarEvent):
                opened[-1].append(event.value if event.style else _plain(event.value))
                if event.anchor and len(event.value) <= _LONGEST_REPEATED:
                    anchored[event.anchor] = opened[-1][-1]
            elif isinstance(event, yaml.AliasEvent):
                opened[-1].append(anchored.get(event.anchor))
    except yaml.YAMLError as error:
        place = getattr(error, "problem_mark", None)
        raise BadInput(
            f"The YAML is broken{f' at line {place.line + 1}' if place else ''}."
        ) from error
    return opened[0][0] if len(opened[0]) == 1 else opened[0]


def _plain(word: str) -> Any:
    return Number(word) if word.isdecimal() else _WORDS.get(word.lower(), word)
