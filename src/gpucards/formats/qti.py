"""The plain choice items of QTI 1.2, 2 and 3, which learning platforms export."""

import re
from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element

from gpucards.domain.errors import BadInput
from gpucards.domain.holds import MISSING_PICTURE
from gpucards.domain.notes import Option
from gpucards.domain.wording import count
from gpucards.formats.html.document import read_html, text_of
from gpucards.formats.records import Bank, Record, listed

_ROOTS = ("questestinterop", "assessmentitem", "assessmenttest")
_MENUS = ("responselid", "choiceinteraction")
_CHOICES = ("responselabel", "simplechoice")
_UNASKED = (*_CHOICES, "feedbackinline", "feedbackblock", "rubricblock")


def is_qti(root: Element) -> bool:
    return _name(root) in _ROOTS


def read_qti(root: Element) -> Bank:
    items = _all(root, "item", "assessmentitem")
    records = [record for item in items for record in _choice(item)]
    if not records:
        raise BadInput("It is QTI without a plain choice question, the only kind that is read.")
    others = len(items) - len(records)
    notice = f"Left out {count(others, 'QTI item')} of a kind other than a plain choice."
    return listed(Bank(records, notices=(notice,) if others else ()))


def _choice(item: Element) -> Iterator[Record]:
    bodies, menus = _all(item, "presentation", "itembody"), _all(item, *_MENUS)
    if len(bodies) != 1 or len(menus) != 1 or menus[0].get("rcardinality") == "Ordered":
        return
    choices = _all(menus[0], *_CHOICES)
    right = set(_right_ids(item))
    ids = (one.get("ident") or one.get("identifier") for one in choices)
    stem, *texts = documents = [read_html(_html(one)) for one in (bodies[0], *choices)]
    lacks_picture = any(line.lost_picture for one in documents for line in one.lines)
    yield Record(
        text_of(stem),
        options=tuple(Option(text_of(text)) for text in texts),
        marked=tuple(at for at, one in enumerate(ids) if one in right) or None,
        fault=MISSING_PICTURE if lacks_picture else "",
    )


def _right_ids(item: Element) -> Iterator[str]:
    """QTI 1.2 has no key as such, only the conditions under which it gives a score."""
    for response in _all(item, "correctresponse"):
        yield from ((value.text or "").strip() for value in response)
    scores = {one: _score(one) for one in item.iter("respcondition")}
    best = max(scores.values(), default=0)
    for condition in (one for one, score in scores.items() if score == best > 0):
        denied = set(condition.iterfind(".//not//varequal"))
        named = (one for one in condition.iter("varequal") if one not in denied)
        yield from ((one.text or "").strip() for one in named)


def _score(condition: Element) -> float:
    change = condition.find("setvar")
    if change is None or change.get("action", "Set") not in ("Set", "Add"):
        return 0
    amount = re.fullmatch(r"\s*(\d{1,6}(?:\.\d+)?)\s*", change.text or "")
    return float(amount[1]) if amount else 0


def _html(element: Element) -> str:
    name, text = _name(element), element.text or ""
    parts = [text if element.get("texttype") == "text/html" else escape(text)]
    for child in element:
        parts += ("" if _name(child) in _UNASKED else _html(child), escape(child.tail or ""))
    tag = {"matimage": "img", "object": "img", "mattext": "div", "prompt": "p"}.get(name, name)
    return "<br>" if tag == "br" else f"<{tag}>{''.join(parts)}</{tag}>"


def _all(element: Element, *names: str) -> list[Element]:
    return [one for one in element.iter() if _name(one) in names]


def _name(element: Element) -> str:
    """The editions spell a name "simpleChoice" or "qti-simple-choice"."""
    return element.tag.removeprefix("qti-").replace("-", "").replace("_", "").lower()
