"""What the type of a word processor's text says, as the HTML tags that stand for it."""

from typing import NamedTuple

from gpucards.formats.styled.hues import hue_of, may_be_pick, rgb_of

ICON_POINTS = 30  # such as the radio buttons that come along when a web quiz is pasted in


class Look(NamedTuple):
    is_bold: bool = False
    is_italic: bool = False
    is_underlined: bool = False
    is_struck: bool = False
    is_shaded: bool = False
    colour: str = ""
    highlight: str = ""
    script: str = ""  # "sup" or "sub"


class Marking(NamedTuple):
    """How the document as a whole uses colour."""

    key_hue: str
    highlights_green: bool
    highlights_options: bool

    def html(self, content: str, look: Look) -> str:
        content = within(look.script, content) if look.script else content
        ink, ground = hue_of(*rgb_of(look.colour)), hue_of(*rgb_of(look.highlight))
        if look.is_struck or ("red" in (ink, ground) and self.key_hue != "red"):
            return content  # it is shown as wrong
        if look.is_italic or ink == "blue":
            content = within("i", content)
        is_underlined = look.is_underlined and ink != "blue"  # unlike a link
        # Beside green, another highlight may be a pick, so the two must not pass for one mark.
        is_lesser = self.highlights_green and ground != "green"
        is_highlighted = bool(look.highlight) and not is_lesser
        is_inked = ink == self.key_hue and not may_be_pick(ink, self.highlights_options)
        if is_underlined or is_highlighted or is_inked or look.is_shaded:
            return within("mark", content)
        stands_out = look.is_bold or look.highlight or ink in ("green", "red")
        return within("b", content) if stands_out else content


def within(tag: str, content: str) -> str:
    return f"<{tag}>{content}</{tag}>"


def paragraph_html(content: str, label: str, depth: int, heading: int) -> str:
    """`label` is HTML too, and empty outside a list."""
    line = f"{label} {content}" if label and content else content
    if heading:
        return within(f"h{heading}", line)
    return "<ul>" * depth + within("div", line) + "</ul>" * depth if label else within("p", line)
