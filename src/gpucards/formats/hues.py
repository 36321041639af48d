"""The colours in which authors mark a key."""

from collections.abc import Container


def hue_of(red: int, green: int, blue: int) -> str:
    if green > max(red, blue) + 25:
        return "green"
    return "red" if red > max(green, blue) + 120 else ""


def is_highlight(red: int, green: int, blue: int) -> bool:
    """A ground of yellow, or of any green that is light enough to write on."""
    return min(red, green) > max(blue + 90, 200) or green > max(red + 10, blue + 10, 200)


def key_hue(used: Container[str]) -> str:
    """Red, unless the file uses green: then red means wrong."""
    return "green" if "green" in used else "red"
