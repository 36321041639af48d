"""The colours in which authors mark a key."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache

_RED_OUTWEIGHS = 4
# By how a name ends, as "palegreen" does.
_NAMED = {
    ("green", "lime", "chartreuse", "honeydew"): "00ff00",
    ("yellow", "gold", "khaki", "lemonchiffon"): "ffff00",
    ("red", "crimson"): "ff0000",
}


@lru_cache(maxsize=256)
def rgb_of(colour: str) -> bytes:
    """Of a name, hexadecimal digits or "rgb(...)". Any other colour counts as black."""
    colour = colour.lower().removeprefix("#")
    if parts := re.match(r"rgba?\((\d{1,3}), ?(\d{1,3}), ?(\d{1,3})", colour):
        return bytes(min(int(part), 255) for part in parts.groups())
    named = (digits for endings, digits in _NAMED.items() if colour.endswith(endings))
    digits = next(named, "".join(2 * one for one in colour) if len(colour) == 3 else colour)
    return bytes.fromhex(digits) if re.fullmatch("[0-9a-f]{6}", digits) else bytes(3)


def hue_of(red: int, green: int, blue: int) -> str:
    if green > max(red, blue) + 25:
        return "green"
    if red > max(green, blue) + 120:
        return "red"
    return "blue" if blue > red + 120 else ""


def is_highlight(red: int, green: int, blue: int) -> bool:
    """A ground of yellow, or of any green that is light enough to write on."""
    return min(red, green) > max(blue + 90, 200) or green > max(red + 10, blue + 10, 200)


def may_be_pick(ink: str, has_highlights: bool) -> bool:
    """Beside a highlight, red type may be a pick, so the two must not pass for one mark."""
    return ink == "red" and has_highlights


def key_hue(used: Container[str], on_options: Iterable[str] = ()) -> str:
    """Red, unless the file uses green: then red means wrong. Code and remarks may be green too."""
    counts = Counter(on_options)
    is_red = counts["red"] > _RED_OUTWEIGHS * max(counts["green"], 1) or "green" not in used
    return "red" if is_red else "green"
