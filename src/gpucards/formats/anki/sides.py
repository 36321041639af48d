"""A rendered Anki card, reduced to what it asks, what it answers and what it adds.

Most cards need none of this care. Looking for one character, such as the = of an attribute, tells
so ten times as fast as looking for a word.
"""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from gpucards.domain.faces import without_html
from gpucards.domain.notes import Markup
from gpucards.formats.anki.templates import Template, as_text, is_empty

_ANSWER_RULE = re.compile(r"""<hr[^<>]*\bid=["']?answer\b[^<>]*>""", re.IGNORECASE)
_LEADING_BREAKS = re.compile(r"(?:\s|<[bh]r ?/?>)*")
_HIDDEN = '[hidden], .hidden, [style*="display:none"], [style*="display: none"]'
_CALLED_CORRECT = ".correct, .correct-answer, .is-correct"
_COLOURED = 'font[color], [style*="color"]'
_FEWEST_LINES_WITH_OPTIONS = 3
_TAG_OF_CONSEQUENCE = re.compile(r"<(?!br>|/?(?:[biu]|div|su[bp])>)")


class Sides(Struct, frozen=True):
    front: str
    back: str
    extra: str = ""
    typed: bool = False


def sides(template: Template, fields: Mapping[str, str]) -> Sides:
    question, typed, hints = template.front.render(fields)
    front = _visible(question).strip()
    back = template.back.render(fields)[0]
    back = _with_key_in_bold(back, front) or _without_question(back, front)
    if typed is None and not hints:
        return Sides(front, back)
    extras = [hint for hint in hints if hint not in back]
    if typed is not None and "{{c" not in typed:
        extras = extras if back == typed else [back, *extras]
        back = typed
    return Sides(front, back, "<br>".join(filter(None, extras)), typed is not None)


def bare_sides(values: Sequence[str]) -> Sides | None:
    """Of a bare note type, if the fields hold only text and simple styles, and so show as they are.

    None if they may hold a script, a formula, a blank, media, or anything that `sides` looks for.
    """
    if len(values) < 2 or any(values[2:]):
        return None
    front, back = values[0].strip(), values[1].strip()
    text = front + back
    if "[" in text or (":" in text and "::" in text) or _TAG_OF_CONSEQUENCE.search(text):
        return None
    if is_empty(front) or back[:1] == "<" or back.startswith(front):
        return None
    return Sides(front, back)


def _visible(front: str) -> str:
    """Scripted templates keep the answer in a hidden element of the front."""
    if "hidden" not in front and ("=" not in front or "display:" not in front):
        return front
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(f"<body>{front}")
    hidden = page.css(_HIDDEN)
    for element in reversed(hidden):
        element.decompose(recursive=False)
    return (page.body.inner_html or "") if hidden and page.body else front


def _with_key_in_bold(back: str, front: str) -> str | None:
    """A back may repeat the options and mark the key by colour alone, which no card here shows."""
    if "=" not in back or ("correct" not in back and "color" not in back):
        return None
    lines = [" ".join(line.split()) for line in without_html(front, Markup.HTML).splitlines()]
    if len(lines) < _FEWEST_LINES_WITH_OPTIONS:
        return None
    from selectolax.lexbor import LexborHTMLParser

    page, options = LexborHTMLParser(f"<body>{back}"), "\n".join(lines[1:])
    marked = [
        element
        for element in page.css(_CALLED_CORRECT) or page.css(_COLOURED)
        if (text := " ".join(element.text().split())) and text in options
        if (element.html or "") not in front
    ]
    # Several styles may mean right and wrong, and bold would not tell them apart.
    if len({str(element.attributes) for element in marked}) != 1 or not page.body:
        return None
    for element in marked:
        element.attrs["style"] = "font-weight:bold"
    return page.body.inner_html


def _without_question(back: str, front: str) -> str:
    if "=" in back and (rule := _ANSWER_RULE.search(back)):
        above = back[: rule.start()].strip()
        if above in front or ("<img" not in above and as_text(above) in as_text(front)):
            back = back[rule.end() :]
    elif back.lstrip().startswith(front):
        rest = back.lstrip().removeprefix(front).lstrip()
        back = rest if rest.startswith(("<br", "<hr")) else back
    back = back.strip()
    return _LEADING_BREAKS.sub("", back, count=1) if back[:1] == "<" else back
