"""How each named style looks, with what it inherits."""

from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from gpucards.formats.styled.hues import hue_of, is_highlight, rgb_of
from gpucards.formats.styled.looks import Look

Settings = Mapping[str, str]

_OFF = ("none", "normal", "transparent", "#ffffff", "400", "0% 100%", "false")
_MOST_ANCESTORS = 20


class Styles:
    def __init__(self, *parts: Element) -> None:
        self._styles = {
            (style.get("family"), style.get("name")): style
            for part in parts
            for group in part.iterfind("*[style]")
            for style in group.iterfind("style")
        }
        self._settings: dict[tuple[str, str, str], Settings] = {}

    def type_of(self, element: Element) -> Settings:
        family = "text" if element.tag == "span" else "paragraph"
        return self._inherited(family, element.get("style-name", ""), "text")

    def is_shaded(self, element: Element) -> bool:
        family = "table-cell" if element.tag == "table-cell" else "paragraph"
        settings = self._inherited(family, element.get("style-name", ""), family)
        return is_highlight(*rgb_of(settings.get("background-color", "")))

    def _inherited(self, family: str, name: str, kind: str) -> Settings:
        if (family, name, kind) not in self._settings:
            settings: dict[str, str] = {}
            style = self._styles.get((family, name))
            for _ in range(_MOST_ANCESTORS):
                if style is None:
                    break
                for own in style.iterfind(f"{kind}-properties"):
                    settings = own.attrib | settings
                style = self._styles.get((family, style.get("parent-style-name")))
            self._settings[family, name, kind] = settings
        return self._settings[family, name, kind]


def look_of(settings: Settings) -> Look:
    on = {name: value for name, value in settings.items() if value not in _OFF}
    ground, position = on.get("background-color", ""), on.get("text-position", "")
    # Text pasted from a page brings its grey ground along, under the same name as a highlight.
    is_coloured = is_highlight(*rgb_of(ground)) or hue_of(*rgb_of(ground))
    return Look(
        is_bold="font-weight" in on,
        is_italic="font-style" in on,
        is_underlined="text-underline-style" in on,
        is_struck="text-line-through-style" in on,
        colour="" if "use-window-font-color" in on else on.get("color", ""),
        highlight=ground if is_coloured else "",
        script="sub" if position.startswith(("sub", "-")) else "sup" if position else "",
    )


def hues_of(looks: Iterable[Look]) -> set[str]:
    colours = {colour for look in looks for colour in (look.colour, look.highlight)}
    return {hue_of(*rgb_of(colour)) for colour in colours} - {""}
