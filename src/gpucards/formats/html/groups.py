"""Which elements of a quiz page are the options of one question."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from gpucards.formats.records import BLANK

BOXES = "input[type=radio i], input[type=checkbox i]"
_OPTION_CLASS = re.compile(r"(?<![a-z])(?:option|opt|choice)(?:[-_](?:item|btn|button|row))?(?!\S)")
_PROMPT = re.compile(r"\W*$|-.*-$|(?:please )?(?:select|choose|pick)(?: an?| one| your|\W*$)")
_OPTION_COUNTS = range(2, 13)
_LEVELS_CLIMBED = 5
_FEWEST_MENUS = 3


class Group(Struct, frozen=True):
    elements: list[LexborNode]
    boxes: Sequence[LexborNode] = ()


def groups_in(page: LexborHTMLParser) -> list[Group]:
    return list(_boxed_groups(page)) or _menus(page) or list(_plain_groups(page))


def _menus(page: LexborHTMLParser) -> list[Group]:
    """Drop-down lists, if several differ. One amid its sentence leaves a blank there."""
    menus = [menu for menu in page.css("select") if len(_offered(menu)) in _OPTION_COUNTS]
    if len({menu.text() for menu in menus}) < _FEWEST_MENUS:
        return []
    for menu in menus:
        rest = menu.next.text_content if menu.next and menu.next.is_text_node else ""
        if menu.parent and menu.parent.tag in ("p", "label", "span") and (rest or "").strip():
            menu.parent.insert_after(menu)
            menu.replace_with(BLANK)
    groups = (Group(_offered(menu)) for menu in page.css("select"))
    return [group for group in groups if len(group.elements) in _OPTION_COUNTS]


def _offered(menu: LexborNode) -> list[LexborNode]:
    options = menu.css("option")
    if options and (
        options[0].attributes.get("value", "-") in ("", None)
        or _PROMPT.match(options[0].text().strip().lower())
    ):
        del options[0]
    return options


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    for _ in range(_LEVELS_CLIMBED):
        if (parent := node.parent) is None or not parent.is_element_node:
            return
        yield (node := parent)


def own_ancestors(nodes: Sequence[LexborNode]) -> list[list[LexborNode]]:
    """For each node, the elements around it that hold none of the others."""
    chains = [list(_ancestors(node)) for node in nodes]
    held = Counter(one.mem_id for chain in chains for one in chain)
    return [[one for one in chain if held[one.mem_id] == 1] for chain in chains]


def _boxed_groups(page: LexborHTMLParser) -> Iterator[Group]:
    boxes = [box for box in page.css(BOXES) if "task-list" not in _class_of(box)]
    groups: dict[tuple[int, str | None], tuple[list[LexborNode], list[LexborNode]]] = {}
    for box, around in zip(boxes, own_ancestors(boxes), strict=True):
        element, attributes = around[-1] if around else box, box.attributes
        name = attributes.get("name") if attributes.get("type") == "radio" else ""
        elements, own = groups.setdefault((_parent_id(element), name), ([], []))
        elements.append(element)
        own.append(box)
    return (Group(*group) for group in groups.values() if len(group[0]) in _OPTION_COUNTS)


def _plain_groups(page: LexborHTMLParser) -> Iterator[Group]:
    styled = page.css("[class*=opt], [class*=choice]")
    found = [node for node in styled if is_option(node)]
    # The parts of an option often repeat its class.
    siblings = Counter(map(_parent_id, found))
    marked = {node.mem_id for node in found if siblings[_parent_id(node)] > 1}
    found = [node for node in found if _parent_id(node) not in marked]
    runs: dict[tuple[int, str | None], list[LexborNode]] = {}  # by their last element
    for node in found or page.css("li, button, label"):
        before = neighbour(node, "prev")
        run = runs.pop((before.mem_id, node.tag), []) if before else []
        run.append(node)
        runs[node.mem_id, node.tag] = run
    return (Group(run) for run in runs.values() if len(run) in _OPTION_COUNTS)


def neighbour(node: LexborNode, side: Literal["prev", "next"]) -> LexborNode | None:
    """The nearest element on that side, other than a line break."""
    beside: LexborNode | None = getattr(node, side)
    while beside and (not beside.is_element_node or beside.tag == "br"):
        beside = getattr(beside, side)
    return beside


def is_option(node: LexborNode) -> bool:
    return _OPTION_CLASS.search(_class_of(node)) is not None


def _parent_id(node: LexborNode) -> int:
    return node.parent.mem_id if node.parent else 0


def _class_of(node: LexborNode) -> str:
    return (node.attributes.get("class") or "").lower()
