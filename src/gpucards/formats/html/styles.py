"""What a page's styles tell a reader: which text is marked, and how its lists are lettered."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from gpucards.formats.fields import PICKED, PICKER
from gpucards.formats.html.groups import BOXES
from gpucards.formats.html.lists import lettering
from gpucards.formats.styled.emphasis import Emphasis
from gpucards.formats.styled.hues import hue_of, is_highlight, key_hue, may_be_pick, rgb_of

_TAGS = {
    **dict.fromkeys(["i", "em"], Emphasis.FAINT),
    **dict.fromkeys(["b", "strong"], Emphasis.BOLD),
    **dict.fromkeys(["u", "mark"], Emphasis.MARKED),
}
_BOLD = re.compile(r"font-weight: ?(?:bold|[6-9]00)")
_PLAIN = re.compile(r"font-weight: ?(?:normal|400)")
_UNDERLINE = re.compile(r"text-decoration[\w-]{0,6}: ?underline")
_VALUE = r"(rgba?\([\d, ]{5,15}|#?\w{3,20})"
_COLOUR = re.compile(rf"color(?<![-g]color) ?[:=] ?[\"']?{_VALUE}")
_GROUND = re.compile(rf"background(?:-color)? ?: ?{_VALUE}")
_RIGHT_CLASS = re.compile(
    r"(?:(?<!\S)(?:is[-_])?|(?:answer|option|choice)[-_]?)correct"
    r"(?:[-_]?(?:answer|option|choice|hidden))?(?!\S)"
)
_PICK_CLASS = re.compile(rf"wrong|incorrect|{PICKED}|(?:{PICKER})[-_]?(?:answer|choice|pick)")
_CLASS_RULE = re.compile(r"\.([\w-]{1,60}+)(?=[^{}]{0,200}+\{([^{}]{1,500})\})")
_OF_MISTAKES = re.compile(r"\b(?:wrong|incorrect|mistakes|missed)\b", re.IGNORECASE)
# Word processors export formatting as classes such as "c3". A named class may mean a pick.
_EXPORTED_CLASS = re.compile(r"\.([a-zA-Z]\d{1,3}) ?\{([^{}]{1,500})\}")
_MOST_LIST_RULES = 20


class Styles:
    def __init__(self, page: LexborHTMLParser) -> None:
        sheet = "".join(style.text() for style in page.css("style"))
        self._classes = dict(_EXPORTED_CLASS.findall(sheet.lower()))
        self._key_hue = _key_hue(page, sheet)
        grounds = (one.attributes["style"] or "" for one in page.css("[style*=background]"))
        highlights = map(_is_highlighted, chain(grounds, self._classes.values()))
        has_highlights = page.css_first("mark") is not None or any(highlights)
        self._is_ink_lesser = may_be_pick(self._key_hue, has_highlights)
        _letter_styled_lists(page, sheet)

    def emphasis(self, tag: str, attributes: Mapping[str, str | None]) -> Emphasis:
        if not attributes:
            return _TAGS.get(tag, Emphasis.NONE)
        classes = (attributes.get("class") or "").lower()
        css = (attributes.get("style") or "").lower()
        if self._classes:
            css = ";".join([*(self._classes.get(name, "") for name in classes.split()), css])
        if "line-through" in css:
            return Emphasis.NONE
        is_inked = _hue(attributes, css) == self._key_hue
        if (
            (is_inked and not self._is_ink_lesser)
            or _is_highlighted(css)
            or ("correct" in classes and _RIGHT_CLASS.search(classes))
            or _UNDERLINE.search(css)
        ):
            return Emphasis.MARKED
        if is_inked or _BOLD.search(css):
            return Emphasis.BOLD
        return Emphasis.NONE if _PLAIN.search(css) and tag == "b" else _TAGS.get(tag, Emphasis.NONE)

    def is_pick(self, attributes: Mapping[str, str | None]) -> bool:
        is_red = _hue(attributes, attributes.get("style") or "") == "red" != self._key_hue
        return is_red or bool(_PICK_CLASS.search((attributes.get("class") or "").lower()))


def _key_hue(page: LexborHTMLParser, sheet: str) -> str:
    """In a form or a list of mistakes, red is a pick that was wrong."""
    titles = (title.text() for title in page.css("title, h1")[:2])
    if page.css_first(BOXES) or any(map(_OF_MISTAKES.search, titles)):
        return "green"
    # A site's style sheet has some green for its links and buttons, or for other pages.
    green = {name for name, css in _CLASS_RULE.findall(sheet) if _hue({}, css.lower()) == "green"}
    elements = [node.attributes for node in page.css("[class]:not(a, button), [style], [color]")]
    if any(green.intersection((one.get("class") or "").split()) for one in elements):
        return "green"
    return key_hue({_hue(one, (one.get("style") or "").lower()) for one in elements})


def _is_highlighted(css: str) -> bool:
    ground = _GROUND.search(css.lower())
    return ground is not None and is_highlight(*rgb_of(ground[1]))


def _hue(attributes: Mapping[str, str | None], css: str) -> str:
    colour = _COLOUR.search(f"color:{attributes['color']}" if "color" in attributes else css)
    return hue_of(*rgb_of(colour[1])) if colour else ""


def _letter_styled_lists(page: LexborHTMLParser, sheet: str) -> None:
    """A style sheet may turn a list's numbers into the letters that its key refers to."""
    rules = [rule for rule in sheet.split("}") if lettering(rule.rpartition("{")[2])]
    for rule in rules[:_MOST_LIST_RULES]:
        *_, selector, declarations = ["", *rule.split("{")]
        with suppress(SelectolaxError):
            for node in page.css(selector.rpartition("*/")[2].strip() or "none"):
                listing = node.parent if node.tag == "li" else node
                if listing and listing.tag in ("ol", "ul"):
                    listing.attrs["style"] = declarations
