"""Read a question's options: their text, their notes and the marks on them."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct, field

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded, without_bold
from gpucards.importing.questions.keys.marks import (
    is_verdict_in_words,
    may_be_marked,
    opening_mark,
    opening_verdict,
    read_marks,
)
from gpucards.importing.questions.lines.labels import ICON, are_in_order, labelled
from gpucards.importing.questions.rows import WORDING_ROLES, Emphasis, Row

_STARS = "⭐★🌟👈🎯💯👍"
_SYMBOL = re.compile(
    r"^(?:\\?\*|#{2,3}|[+=@])\s?(?!(?<==)>)(?=[^\s*+=#@])"
    r"|(?:(?<=[^*\\/=(\s])\s?\\?\*{1,3}|\s(?:#{1,3}|[+@=]{1,3}|<{1,3}|\(?[Xx]\)?|//\s?(?i:ans\w{0,3})))$"
    rf"|^[{_STARS}]\ufe0f?\s?|\s?[{_STARS}]\ufe0f?$"
)
_SYMBOL_ENDS = frozenset("*#+=@<\\Xx)\ufe0f" + _STARS)
_GLUED = re.compile(r"(?<=[^.]\.)\.\s+(?=\S)|(?<=[\w)'\"])\.\s+(?=[A-Z'\"`]|\w+[A-Z-])")
_SHORTEST_GLUED_REMARK = 60
_FILLED_BULLETS = frozenset("+>●◉⦿■🔘")
_TICK_BOX = re.compile(r"\[([ xX+✓✔])\](?: |$)")
_FEEDBACK = re.compile(r"(?<=.)\{\{([A-Z][^{}]*[.!])\}\}$")  # unlike a template's "{{ name }}"
_BOLD_LETTER = re.compile(r"^\*\*([A-H])\*\* ")
_FEWEST_ICONS = 3


class Hint(Enum):
    """A sign that could be there by chance. It is a key only where the text makes a habit of it."""

    EMPHASIS = auto()
    BULLET = auto()
    VERDICT_BELOW = auto()


class Choice(Struct):
    head: Row
    rows: list[Row]  # its wording
    note: list[Row] = field(default_factory=list)
    verdict: bool | None = None
    hints: set[Hint] = field(default_factory=set)
    is_voted: bool = False
    is_picked: bool = False  # by the learner whose page this was


def read_choices(options: Sequence[list[Row]]) -> list[Choice]:
    if options[0][0].bullet and _alternate_with_remarks(options):
        options = [one + remark for one, remark in zip(options[::2], options[1::2], strict=True)]
    heads = _without_icons(_without_inner_labels([rows[0] for rows in options]))
    choices = [_choice(head, rows[1:]) for head, rows in zip(heads, options, strict=True)]
    emphases = {choice.head.emphasis for choice in choices}
    signs = [head.bullet or ">" * (head.line.text[:1] == ">" != head.text[:1]) for head in heads]
    if len(emphases) == len(set(signs)) == 1:
        return choices
    plainest, odd_bullet = min(emphases), _odd_bullet(set(signs))
    for choice, sign in zip(choices, signs, strict=True):
        if choice.head.emphasis > plainest:
            choice.hints.add(Hint.EMPHASIS)
        if sign == odd_bullet:
            choice.hints.add(Hint.BULLET)
    return choices


def _alternate_with_remarks(options: Sequence[list[Row]]) -> bool:
    """Copied as text, a nested list loses its levels."""
    are_remarks = [is_verdict_in_words(rows[0].body) for rows in options]
    return len(options) > 2 and are_remarks == [False, True] * (len(options) // 2)


def _odd_bullet(bullets: set[str]) -> str | None:
    filled = bullets & _FILLED_BULLETS or bullets & {"*"}
    return min(filled) if len(bullets) == 2 and len(filled) == 1 else None


def _without_icons(heads: list[Row]) -> list[Row]:
    """Where each option opens with a picture of its own, none of them is a mark."""
    if heads[0].body[:1].isascii():
        return heads
    icons = [ICON.match(head.body) for head in heads]
    kinds = {icon[0][0] for icon in icons if icon}
    if not all(icons) or len(kinds) < _FEWEST_ICONS or kinds & set("✅❌"):
        return heads
    return [head._replace(body=ICON.sub("", head.body)) for head in heads]


def split_glued_remark(choice: Choice, others: Sequence[Choice]) -> list[Row]:
    """Take from an option the explanation that runs on from it."""
    if not choice.rows:
        return []
    first = choice.rows[0]
    longest = max(sum(len(row.text) for row in other.rows) for other in others)
    breaks = list(_GLUED.finditer(first.text[:2000]))
    doubled = [found for found in breaks if first.text[found.start() - 1] == "."]
    excess = sum(len(row.text) for row in choice.rows) - longest
    if not doubled and excess < _SHORTEST_GLUED_REMARK:
        return []
    if not breaks:
        remark = choice.rows[1:] if choice.rows[1:2] and choice.rows[1].spaced else []
        choice.rows = choice.rows[: len(choice.rows) - len(remark)]
        return remark
    cut = (doubled or breaks)[0]
    remark = [reworded(first, first.text[cut.end() :]), *choice.rows[1:]]
    choice.rows = [reworded(first, first.text[: cut.start()])]
    return remark


def with_even_stops(texts: list[str], key: Sequence[int]) -> list[str]:
    """A full stop on only the right options, or only the wrong ones, would give the key away."""
    stopped = {index for index, text in enumerate(texts) if text.endswith(".")}
    if not stopped or not key or len(stopped) == len(texts):
        return texts
    if stopped == set(key):
        is_stray = all(re.search(r"[^\s./]\.$", texts[index]) for index in key)
        return [text.removesuffix(".") for text in texts] if is_stray else texts
    if stopped.isdisjoint(key) and len(stopped) + len(key) == len(texts):
        is_prose = all(re.search(r"[\w)'\"%]\.?$", text) for text in texts)
        return [text.removesuffix(".") + "." for text in texts] if is_prose else texts
    return texts


def _without_inner_labels(heads: list[Row]) -> list[Row]:
    """As in "- [ ] 1. text" and "1. a) text"."""
    if heads[0].role is roles.LETTERED and heads[0].body[:2] not in ("A.", "A)", "a.", "a)"):
        return heads
    inner = labelled(_BOLD_LETTER.sub(r"\1. ", head.body) for head in heads)
    if not are_in_order(inner):
        return heads
    return [head._replace(body=row.body) for head, row in zip(heads, inner, strict=True)]


def _unpacked(head: Row, rest: list[Row]) -> tuple[Row, list[Row]]:
    """The first line may also hold a tick box, or the option's feedback."""
    if head.body[:1] == "[" and rest and (box := _TICK_BOX.match(head.body)):
        head = head._replace(body=head.body[box.end() :], verdict=box[1] != " " or None)
    if head.role is roles.BOX and head.text[0] == "(" and (hint := _FEEDBACK.search(head.body)):
        note = head._replace(role=roles.EXPLANATION, body=hint[1])
        head, rest = head._replace(body=head.body[: hint.start()].rstrip()), [*rest, note]
    return head, rest


def _choice(head: Row, rest: list[Row]) -> Choice:
    head, rest = _unpacked(head, rest)
    choice = Choice(head, [reworded(head, head.body)] if head.body else [], verdict=head.verdict)
    target = choice.rows
    for row in rest:
        if row.role is roles.VERDICT:
            target = choice.note
            if row.text.startswith(("(", "[")) or row.text.count(" ") > 2:
                choice.verdict = row.verdict
            elif row.verdict:
                choice.hints.add(Hint.VERDICT_BELOW)
        elif row.role in (roles.EXPLANATION, roles.REFERENCE):
            target = choice.note
            target.append(reworded(row, row.body))
        elif row.role is roles.VOTE:
            choice.is_voted = True
        elif choice.rows and row.role is not roles.CODE and _is_remark(row, choice.rows[-1]):
            target = choice.note
            verdict, remark = opening_verdict(
                row.body if row.bullet else row.text.removeprefix("... ")
            )
            choice.verdict = choice.verdict if verdict is None else verdict
            target.append(reworded(row, remark))
        elif row.role in WORDING_ROLES:
            target.append(row)
    if choice.rows and choice.rows[-1].role is roles.TEXT:
        _take_marks(choice)
    if choice.rows[1:] and choice.verdict is None and (marked := opening_mark(choice.rows[0].text)):
        choice.rows[0], choice.verdict = reworded(head, marked.text), marked.verdict
    return choice


def _is_remark(row: Row, above: Row) -> bool:
    if row.role is roles.BULLET and row.line.indent:
        return above.role is not roles.BULLET and not above.text.endswith(":")  # as in YAML
    return row.line.text.startswith((">", "... ")) or opening_verdict(row.text)[0] is not None


def _take_marks(choice: Choice) -> None:
    last = choice.rows[-1]
    if not (may_be_marked(last.text) or last.line.emphasised):
        return
    bare = without_bold(last.text)
    marked = read_marks(bare)
    text = without_bold(marked.text.strip())
    if text != last.text:
        is_bold = bare != last.text or text != marked.text.strip()
        if is_bold and len(choice.rows) == 1:
            choice.head = choice.head._replace(emphasis=Emphasis.WHOLE)
        choice.rows[-1] = reworded(last, text)
        choice.is_voted |= marked.is_voted
        choice.is_picked = marked.is_picked
        choice.verdict = choice.verdict if marked.verdict is None else marked.verdict
        choice.note[:0] = [reworded(last, marked.note)] if marked.note else []
    elif last.line.emphasised and not choice.head.body:
        choice.head = choice.head._replace(emphasis=Emphasis.WHOLE)


def has_symbol(text: str) -> bool:
    may_have = text[:1] in _SYMBOL_ENDS or text[-1:] in _SYMBOL_ENDS or "//" in text[-10:]
    is_italic = text.strip("*").count("*") or (text[:1] == text[-1:] == "*")
    return may_have and not is_italic and _SYMBOL.search(text[:2000]) is not None


def split_symbol(text: str) -> str | None:
    """The text without its symbol, if it has one."""
    return _SYMBOL.sub("", text, count=1).strip() if has_symbol(text) else None
