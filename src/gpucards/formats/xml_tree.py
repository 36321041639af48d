"""XML, parsed without entities and to a bounded depth."""

import re
from functools import lru_cache
from html.entities import name2codepoint
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_NESTING
from gpucards.domain.progress import Progress, unwatched
from gpucards.formats.json_banks.values import TOO_DEEP

# Converters leave HTML's names for characters in their XML.
_NAMED_CHARACTER = re.compile(r"&(?!(?:lt|gt|amp|quot);)(\w{2,8});")
_INLINE_TAGS = frozenset({"b", "i", "u", "em", "strong", "code", "sub", "sup", "br", "p", "span"})
_CHARACTERS_AT_ONCE = 250_000


def parse_xml(text: str, progress: Progress = unwatched) -> Element:
    """Names lose their prefixes, which differ between editions of one format."""
    text = _NAMED_CHARACTER.sub(_numbered, text.lstrip())
    builder = TreeBuilder()
    holder = builder.start("", {})
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, _refuse_entity
    try:
        for start in range(0, len(text), _CHARACTERS_AT_ONCE):
            progress(start / len(text))
            parser.Parse(text[start : start + _CHARACTERS_AT_ONCE])
            _check_open_depth(holder)
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise BadInput(f"The XML is broken at line {error.lineno}.") from error
    _drop_prefixes(holder[0], 1)
    return holder[0]


def _refuse_entity(*_declaration: object) -> None:
    raise BadInput("The XML defines entities of its own, which are not read.")


def _check_open_depth(element: Element) -> None:
    for _ in range(MAX_NESTING + 1):
        if not len(element):
            return
        element = element[-1]
    raise BadInput(TOO_DEEP)


def _drop_prefixes(element: Element, depth: int) -> None:
    if depth > MAX_NESTING:
        raise BadInput(TOO_DEEP)
    element.tag = _local(element.tag)
    if attributes := element.items():
        element.attrib = {_local(name): value for name, value in attributes}
    for child in element:
        _drop_prefixes(child, depth + 1)


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _numbered(name: re.Match[str]) -> str:
    return f"&#{name2codepoint[name[1]]};" if name[1] in name2codepoint else name[0]


def value_of(element: Element) -> Any:
    """As JSON would have it: attributes and children are members, and repeated ones a list."""
    members: dict[str, Any] = {name: value for name, value in element.items() if name != "lang"}
    if all(child.tag in _INLINE_TAGS for child in element):
        text = "".join(element.itertext()).strip()
        return members | {"text": text} if members and text else members or text
    if text := (element.text or "").strip():
        members["text"] = text
    children: dict[str, list[Element]] = {}
    for child in element:
        children.setdefault(child.tag, []).append(child)
    for tag, named in children.items():
        if all(child.get("lang") for child in named):
            named = [child for child in named if child.get("lang") == "en"] or named[:1]
        if len(named) == 1:
            members[tag] = value_of(named[0])
        elif len(children) == 1 and not members:
            return list(map(value_of, named))
        else:
            members[f"{tag}s"] = list(map(value_of, named))
    return members
