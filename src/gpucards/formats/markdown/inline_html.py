"""The HTML, pictures and emoji codes within a line of Markdown, turned into Markdown."""

import base64
import binascii
import html
import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from gpucards.domain.media import is_picture, media_name
from gpucards.formats.html.lists import OpenList
from gpucards.formats.pictures import LoadPicture
from gpucards.formats.styled.hues import hue_of, is_highlight, rgb_of

# Stand-ins for the tags that mean more than Markdown can say. No line holds these characters.
SUMMARY_START, SUMMARY_END, FOLD_START = "\x01", "\x02", "\x03"

_CODE_SPAN = re.compile(r"(``[^`].{0,2000}?``|`[^`]{1,2000}`)")
_PICTURE = re.compile(
    r"!\[[^\[\]]{0,300}\]\(<?([^()<>\"]++)>?(?:\"[^\"]{0,300}\")?\)"
    r"|<img\s[^<>]{0,300}?src=[\"']?([^\"'<>]++)[^<>]*+>",
    re.IGNORECASE,
)
_DATA_URL = re.compile(r"data:image/(\w+)[\w+]*;base64,(.*)")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,9})(?:\s[^<>]{0,300})?/?>")
_ATTRIBUTE = re.compile(r"\s(\w+)=[\"']?([^\"'>]*)")
_TAG_AS_OPTION = re.compile(r"(?:- )?(?:\(?[A-Ha-h][.)]|\[[ xX]\]) </?(?!br)\w{1,10}>")
_COLOUR = re.compile(
    r"<(?:font|span)\s[^<>]{0,60}?(?<!-)color\s?[=:]\s?[\"']?(#?\w+)", re.IGNORECASE
)
_MARKING = re.compile(
    r"<(?:span|li|p) (?:class=.correct[\"']|style=.background(?:-color)?: ?(#?\w+))"
)
_INPUT = re.compile(r"<input\s[^<>]{0,100}?type=[\"']?(?:radio|checkbox)[^<>]{0,200}>\s?")
# A web font's icons, which a page draws as boxes.
_BOX_ICON = re.compile(
    r"<i class=.[^<>]{0,20}\bfa-(check-)?(?:square|circle)\b[^<>]{0,80}></i>(?:\s|&nbsp;)*"
)
_RIGHT_INPUT = re.compile(r"\schecked|[\"'](?:correct|right)[\"']")
_COMMENT = re.compile(r"<!--((?:[^-<]|-(?!->)|<(?!!--)){0,2000}+)-->")
_KEY_COMMENT = re.compile(
    r"(?:[^\W\d]+ ){0,2}[^\W\d]+ ?[:=] ?\(?[A-Ha-h](?:$|[.,)]| ?[-–A-H]).*|[A-H]"
    r"|(?i:(?:correct )?answer ?:.*|correct(?: answer)?)"
)
_HIGHLIGHT = re.compile(r"(?<![^\s*])==(?=[^\s=])([^=]{1,500})(?<=\S)==(?![^\s*])")
_CONVERTED_MARK = re.compile(r"\[([^\[\]]{1,500})\]\{\.(?:mark|underline|ul)\}")  # from Word
# The only way to colour a text on some code hosts.
_GREEN_FORMULA = re.compile(r"\$\{?\\(?:text)?color\{\w*green\}\{?([^${}\\]{1,500})\}{1,2}\$")
_ENTITY = re.compile(r"&#?\w{2,8};")
_EMOJI = {
    **dict.fromkeys([":white_check_mark:", ":heavy_check_mark:", ":ballot_box_with_check:"], "✅"),
    **dict.fromkeys([":white_large_square:", ":black_square_button:", ":white_circle:"], "⬜"),
    **dict.fromkeys([":black_large_square:", ":white_square_button:"], "⬜"),
    **dict.fromkeys([":x:", ":negative_squared_cross_mark:", ":heavy_multiplication_x:"], "❌"),
    **{":green_circle:": "🟢", ":red_circle:": "🔴", ":point_left:": "👈", ":point_right:": "👉"},
}
_EMOJI_CODE = re.compile(r"(?<![\w:]):[a-z_]{1,25}:")
_MIXED = re.compile(rf"[<&]|!\[|==|\]\{{\.|green\}}|{_EMOJI_CODE.pattern}")
_AS_MARKDOWN = {
    **dict.fromkeys(["b", "strong", "mark", "u", "ins"], ("**", "**")),
    **dict.fromkeys(["code", "kbd", "tt"], ("`", "`")),
    **dict.fromkeys(["p", "div", "ul", "ol", "blockquote", "br"], ("\n", "\n")),
    **dict.fromkeys(["i", "em", "span", "font", "a", "center", "small", "label", "form"], ("", "")),
    **{f"h{level}": ("\n" + "#" * level + " ", "\n") for level in range(1, 7)},
    **dict.fromkeys(["s", "del", "strike"], ("~~", "~~")),
    "li": ("\n- ", "\n"),
    "hr": ("\n---\n", ""),
    "sup": ("^", ""),
    "sub": ("", ""),
    "details": (f"\n{FOLD_START}\n", "\n---\n"),
    "summary": (f"\n{SUMMARY_START}", f"{SUMMARY_END}\n"),
}


def is_mixed(text: str) -> bool:
    return _MIXED.search(text) is not None


def key_in_comment(comment: str) -> str:
    """People hide a question's key there. Any other comment is nothing to a reader."""
    return comment.strip() if _KEY_COMMENT.fullmatch(comment.strip()) else ""


class InlineHtml:
    def __init__(self, source: str, load_picture: LoadPicture) -> None:
        self.media: dict[str, bytes] = {}
        self._load_picture = load_picture
        self._lists: list[OpenList] = []
        # A tag that is never closed, such as <a> or <p> in a question about HTML, is text.
        closed = {name.lower() for name in re.findall(r"</(\w{1,10})>", source)}
        colours = set(_COLOUR.findall(source))
        self._tags = (closed | {"br", "hr"} | ({"font"} if colours else set())) & set(_AS_MARKDOWN)
        self._has_boxes = bool(closed & {"label", "form"}) or source.count("\n<input ") > 3
        # With two colours, one may mark a mistake.
        self._highlights = {
            one for one in colours if len(colours) == 1 or hue_of(*rgb_of(one)) == "green"
        }

    def lines_of(self, text: str) -> tuple[list[str], list[str | None]]:
        """The lines that it shows, and its pictures: None for one that the file lacks."""
        pictures: list[str | None] = []
        if _TAG_AS_OPTION.fullmatch(text):
            return [text], pictures
        pieces = _CODE_SPAN.split(text)
        pieces[::2] = (self._converted(piece, pictures) for piece in pieces[::2])
        return [_balanced(part.strip()) for part in "".join(pieces).split("\n")], pictures

    def is_highlighted(self, text: str) -> bool:
        style = _COLOUR.search(text, 0, 200) or _MARKING.search(text, 0, 200)
        if not style or style.start() > len("- [ ] (a) "):
            return False
        if style.re is _COLOUR:
            return style[1] in self._highlights
        return not style[1] or is_highlight(*rgb_of(style[1]))

    def _converted(self, text: str, pictures: list[str | None]) -> str:
        def picture(match: re.Match[str]) -> str:
            pictures.append(self._stored((match[1] or match[2]).strip()))
            return ""

        def tag(match: re.Match[str]) -> str:
            name = match[2].lower()
            if name in ("ol", "ul", "li") and name in self._tags:
                return self._list_tag(name, match[0])
            return _AS_MARKDOWN[name][bool(match[1])] if name in self._tags else match[0]

        text = _GREEN_FORMULA.sub(r"**\1**", _COMMENT.sub(_shown_comment, text))
        text = _CONVERTED_MARK.sub(lambda mark: f"**{mark[1].strip('*')}**", text)
        text = _BOX_ICON.sub(lambda icon: "[x] " if icon[1] else "[ ] ", text)
        text = _TAG.sub(tag, _PICTURE.sub(picture, _HIGHLIGHT.sub(r"**\1**", text)))
        if self._has_boxes:
            text = _INPUT.sub(_box, text)
        text = _EMOJI_CODE.sub(lambda code: _EMOJI.get(code[0], code[0]), text)
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\xa0", " "), text)

    def _list_tag(self, name: str, tag: str) -> str:
        """Items get their labels, which a key may name."""
        is_end, attributes = tag[1] == "/", dict(_ATTRIBUTE.findall(tag))
        if name == "li":
            if self._lists and not is_end:
                return f"\n{self._lists[-1].next_label(attributes)} "
        elif is_end:
            del self._lists[-1:]
        else:
            self._lists.append(OpenList(name, attributes))
        return _AS_MARKDOWN[name][is_end]

    def _stored(self, address: str) -> str | None:
        data, suffix = self._picture(address)
        if not data or not is_picture(name := media_name(data, suffix)):
            return None
        self.media[name] = data
        return name

    def _picture(self, address: str) -> tuple[bytes | None, str]:
        if inline := _DATA_URL.fullmatch(address):
            try:
                return base64.b64decode(inline[2]), "." + inline[1]
            except (binascii.Error, ValueError):
                return None, ""
        path = unquote(address.partition("?")[0])
        if ":" in path or path.startswith(("/", "\\")) or not is_picture(path):
            return None, ""
        return self._load_picture(path), PurePosixPath(path).suffix


def _shown_comment(comment: re.Match[str]) -> str:
    key = key_in_comment(comment[1])
    if comment.start() == 0:
        return key
    # Amid a line, it may be what a question about HTML asks about.
    return f"({key})" if key else comment[0]


def _box(tag: re.Match[str]) -> str:
    return "[x] " if _RIGHT_INPUT.search(tag[0]) else "[ ] "


def _balanced(text: str) -> str:
    """Without the bold mark that a tag left behind when its partner is on another line."""
    if text.count("**") == 1:
        return text.removeprefix("**").removesuffix("**").strip()
    return text.replace("****", "**") if text.count("****") == 2 else text
