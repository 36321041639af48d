"""What the markup of a quiz page says about its options, beyond their text."""

import re
from collections import Counter
from itertools import islice, zip_longest
from string import ascii_uppercase

from msgspec import Struct, field
from selectolax.lexbor import LexborHTMLParser, LexborNode

from gpucards.formats.fields import PICKED, PICKER
from gpucards.formats.html.groups import Group, groups_in, is_option, neighbour
from gpucards.formats.html.keys import lettered, stated_keys
from gpucards.formats.html.tables import add_label, worded_nodes

_SIGNS_OF_KEYS = ("data-", "onclick", "<script", "<input", "<select")
_DESCRIBING = ("class", "id", "alt", "title", "aria-label", "onclick")
_WORD = re.compile(
    r"(?<![\w-])right(?![\w-])|right(?=[-_]?[Aa]ns)|(?![Rr]ight)(?:[A-Z]?[a-z]++|[A-Z]++)|[Rr](?=ight)"
)
_RIGHT = frozenset({"correct", "correcta", "correcto", "correcte", "correta", "correto", "richtig"})
_MAYBE_RIGHT = frozenset({"right", "true", "solution"})
# These may as well show which option was clicked, unless the page also has their opposites.
_GOOD = frozenset({"ok", "success", "green"})
_BAD = frozenset({"ko", "bad", "danger", "error", "red", "wrong", "incorrect"})
_WRONG = frozenset({"not", "no", "non", "incorrect", "wrong", "false", "partial", "partially"})
_PICKED = frozenset(f"{PICKED}|{PICKER}|pick|active".split("|"))
_BRACKETED_NUMBER = re.compile(r"[(（]\d{1,3}[)）]")
_FRONTS = ".question, .question-text, .front"
_BACKS = frozenset({"answer", "back"})
_BLOCKS_AND_OPTIONS = "p, div, li, br, input, label, button, h2, h3, h4, summary"
_NUMBERED = re.compile(r"\W*(?:[^\W\d]{1,9}\W{0,2})?\d{1,4}(?![^.):\s])|\W*(?:Q|Question) ?:")
_CAPTIONED = re.compile(r"\W*[\w ]{1,20}[:：]")
_ELEMENTS_READ = 8  # of one option
_FEWEST_MARKED = 3


class Choices(Struct, frozen=True):
    """By the elements' `mem_id`."""

    options: set[int] = field(default_factory=set)  # those that are no list items or boxes
    marked: set[int] = field(default_factory=set)  # those that a style sheet would single out
    keys: dict[int, str] = field(default_factory=dict)  # of the question that this option ends


def choices_in(page: LexborHTMLParser, source: str) -> Choices:
    """Changes the page: a letter that only a style sheet parts from its option gets a full stop."""
    choices = Choices()
    may_hold_keys = any(sign in source for sign in _SIGNS_OF_KEYS)
    groups = groups_in(page)
    keys = list(stated_keys(groups, page, source)) if groups and may_hold_keys else []
    for group, stated, marked in zip_longest(groups, keys, _singled_out(groups)):
        first, key = group.elements[0], stated
        if first.tag == "input":  # its text is not within it
            key = stated or lettered(marked or ())
        elif not stated:
            choices.marked.update(group.elements[at].mem_id for at in marked or ())
        if key:
            choices.keys[group.elements[-1].mem_id] = key
        is_offered = key or marked or first.tag == "option" or is_option(first)
        if is_offered and not group.boxes and first.tag != "li":
            choices.options.update(element.mem_id for element in group.elements)
        _drop_number(first)
        _part_letters(group.elements)
    _caption_sides(page)
    return choices


def _singled_out(groups: list[Group]) -> list[tuple[int, ...]]:
    """The options whose classes or icons, unlike their neighbours', say that they are right."""
    words = [list(map(_words, group.elements)) for group in groups]
    words = [[one - set.intersection(*each) for one in each] for each in words]
    is_judged = any(one & _BAD for each in words for one in each)
    maybe_right = _MAYBE_RIGHT | _GOOD if is_judged else _MAYBE_RIGHT
    for right, barred in ((_RIGHT, _WRONG), (maybe_right, _WRONG | _PICKED)):
        marks = [
            tuple(at for at, one in enumerate(each) if one & right and not one & barred)
            for each in words
        ]
        found = Counter(filter(None, marks))
        # "True" is green, and a second column is on the right, in every question alike.
        is_key = right is _RIGHT or (
            2 * found.total() > len(groups) and max(found.values()) < 0.7 * found.total()
        )
        if is_key and found.total() >= _FEWEST_MARKED:
            return marks
    return []


def _words(option: LexborNode) -> set[str]:
    """A badge with words of its own, such as "Most voted", says what its colour means."""
    wording = ("", option.text(strip=True))
    nodes = islice(option.traverse(), _ELEMENTS_READ)
    described = (node.attributes for node in nodes if node.text(strip=True) in wording)
    text = " ".join(one.get(name) or "" for one in described for name in _DESCRIBING)
    return set(map(str.lower, _WORD.findall(text)))


def _caption_sides(page: LexborHTMLParser) -> None:
    """Where only its class tells a question, or the back of a card, that is spelled out."""
    fronts = [node for node in page.css(_FRONTS) if len(node.css(_BLOCKS_AND_OPTIONS)) < 2]
    unnumbered = [node for node in fronts if not _NUMBERED.match(node.text())]
    if len(unnumbered) < max(_FEWEST_MARKED, len(fronts) / 2):
        return
    for front in unnumbered:
        add_label(front, "Question:")
        if (back := neighbour(front, "next")) and _is_back(back):
            add_label(back, "Answer:")


def _is_back(node: LexborNode) -> bool:
    """Options are often called answers too, but there are several."""
    is_named = not _BACKS.isdisjoint((node.attributes.get("class") or "").split())
    is_alone = neighbour(node, "next") is None and len(node.css(_BLOCKS_AND_OPTIONS)) < 2
    return is_named and is_alone and not _CAPTIONED.match(node.text())


def _drop_number(option: LexborNode) -> None:
    """The question's number may stand before its first option."""
    for node in (option.child, neighbour(option, "prev")):
        is_number = node and node.tag == "span" and _BRACKETED_NUMBER.fullmatch(node.text().strip())
        if node and is_number and option.text().replace(node.text(), "").lstrip()[:1] == "A":
            node.decompose()


def _part_letters(elements: list[LexborNode]) -> None:
    badges = []
    for element, letter in zip(elements, ascii_uppercase, strict=False):
        worded = worded_nodes(element)
        first = next(worded, None)
        if first is None or first.text(strip=True).strip("().").upper() != letter:
            return
        if next(worded, None) is None:
            return
        badges.append((first, letter))
    for badge, letter in badges:
        badge.replace_with(f"{letter}. ")
