"""The bullet, mark, letter or number that opens a line."""

import re
from collections.abc import Iterable

from gpucards.domain.documents import Line
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import pattern
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import Emphasis, Row

# The last two of each are what an icon font leaves in text copied from a page.
TICKS = "✅✓✔☑🗸🟢\uf00c\uf058"
CROSSES = "❌✗✘✖🔴\uf00d\uf057"
ICON = re.compile(r"^[↩\u2300-\u2714\u2753-\u2bff\U0001f000-\U0001faff]\W{0,4} ")
LETTER = "A-La-l"
# A verdict in place of a tick box, as in "[CORRECT] squeue".
BOXED_VERDICT = (
    rf"\[ ?(?i:(?P<no>{pattern(Cue.WRONG)})|(?P<yes>{pattern(Cue.RIGHT)})) ?\](?=\w| \S)"
)
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")

_DOTS = "•●◉⦿○◦▪▫■‣·◯⚪🔘🔹🔸➢➤►▶❍◆◇\uf0b7\uf0a7\uf0d8"
_BULLET = re.compile(
    rf"(?:[-*+–](?:\s+|$|(?=\\?[(\[].?\\?[)\]] |[☐☒]))|o\s+(?=[A-Z])|[{_DOTS}]\ufe0f?\s*)"
)
_ARROW = re.compile(rf"(?:[-=]{{1,2}}>|[→⇒➡👉]\ufe0f?)\s*(?=(?:\*\* ?)?\(?[{LETTER}][.):][ *])")
_BOX = re.compile(
    rf"(?:\\?\[ ?([- _xX×*+v\u0445{TICKS}]?)\ufe0f? ?\\?\](?!\()"
    rf"|\[?[(\[] ?([ xX*•{TICKS}]) ?[)\]]\]?(?=\s)"
    rf"|\(\)(?= [^\W_])|([{TICKS}{CROSSES}☐☒⬜□])\ufe0f?|{BOXED_VERDICT})\s*"
)
_LABEL = re.compile(
    r"(?P<star>\\?[*+=])?(?P<open>[(\[（【]?)"
    rf"(?![a-z]\.[a-z]\.)(?:(?P<letter>[{LETTER}Ａ-Ｈ])"
    r"(?P<close> ?\.?[)）](?!, )[.:]?|\.-(?!-|[A-Za-z]$)|\\?[.\]】:、．：]|\s[-–—.](?=\s)|-\s|\t|$)"
    r"|(?P<number>[0-9]{1,5})"
    r"(?P<end> ?\.?[)）]\.?|\.-|[\\ ]?[.:](?![0-9])|[\]】、．：]"
    r"|\s?[-–](?=\s)|\s(?=[A-Z¿][a-z]*\s)))\s*"
)
# Letters and digits in a circle, a square or a keycap.
_ENCLOSED = {
    **{chr(first + n): chr(ord("A") + n) for first in (0x24B6, 0x24D0, 0x1F170) for n in range(8)},
    **{chr(0x2460 + n): str(n + 1) for n in range(9)},
}
_ENCLOSED_LABEL = re.compile(rf"(?:([{''.join(_ENCLOSED)}])\ufe0f?|(\d)\ufe0f?\u20e3)[.)]?\s*")
_BOLD_NUMBER = re.compile(r"\*\*\d{1,5}[.)] \S")
_TABLE_OPTION = re.compile(
    rf"\|\s*(\*\*)?\(?([{LETTER}])[.)]?(?:\*\*)?\s*\|([^|]+)\|(?:([^|]{{0,12}})\|)?"
)
# Half the lines of most texts open so, and are spared the patterns.
_USUAL_LABELS = {
    f"{letter}{close} ": (value, letters[0] + close)
    for letters in ("ABCDEF", "abcdef")
    for value, letter in enumerate(letters)
    for close in ".)"
}
_NO_LINE = Line(0, "")
_WRAPPERS = ("***", "**", "__", "```", "`", "*", "_")
_UNTICKED = {"", " ", "_", "-", "☐", "⬜", "□"}


def read_label(line: Line, text: str, spaced: bool, *, may_have_label: bool = True) -> Row:
    """A row of plain text has as its body the text without any opening emphasis."""
    rest, bullet, verdict, boxed = text, "", None, False
    emphasis = Emphasis.WHOLE if line.emphasised else Emphasis.NONE
    bare = text
    if usual := _USUAL_LABELS.get(text[:3] if may_have_label else ""):
        return Row(roles.LETTERED, line, text, spaced, text[3:].lstrip(), *usual, None, emphasis)
    if not text[0].isalnum() or text[0] == "o":
        if found := _BULLET.match(rest):
            bullet, rest = text[0], rest[found.end() :]
        elif (found := _ARROW.match(rest)) and _LABEL.match(unwrapped(rest[found.end() :])):
            bullet, rest = ">", rest[found.end() :]
        rest, boxed, verdict = _without_box(rest)
        bare = unwrapped(rest)
        if bare is not rest and not boxed:
            bare, boxed, verdict = _without_box(bare)
            rest = bare if boxed else rest
    runs_on = bare[:2] == "**" and bare.count("**") == 1 and _BOLD_NUMBER.match(bare) is not None
    bare = bare[2:] if runs_on else bare  # the bold ends on a later line
    if not bare[:2].isascii() and (enclosed := _ENCLOSED_LABEL.match(bare)):
        bare = f"{enclosed[2] or _ENCLOSED[enclosed[1]]}. {bare[enclosed.end() :]}"
    label = _LABEL.match(bare) if may_have_label else None
    if text[0] == "|" and (cells := _TABLE_OPTION.fullmatch(text)):
        value, body = (
            letter_value(cells[2]),
            f"{cells[3].strip()} {(cells[4] or '').strip()}".strip(),
        )
        emphasis = max(emphasis, Emphasis.LABEL if cells[1] else Emphasis.NONE)
        return Row(roles.LETTERED, line, text, spaced, body, value, "A|", None, emphasis)
    if label is None or (boxed and label["number"]):
        if boxed or bullet:
            role = roles.BOX if boxed else roles.BULLET
            return Row(role, line, text, spaced, rest, None, "", verdict, emphasis, bullet)
        return Row(roles.TEXT, line, text, spaced, bare, emphasis=emphasis)
    if rest.startswith(("**", "__")) and not emphasis:
        beyond_label = rest.find(rest[:2], 2) - 2 > label.end()
        emphasis = Emphasis.WHOLE if beyond_label else Emphasis.LABEL
    star, opening, letter, close, number, end = label.groups()
    if letter:
        role, value = roles.LETTERED, letter_value(letter)
        style = ("A" if letter.isupper() else "a") + opening + close
    else:
        role, value, style = roles.NUMBERED, int(number), "1" + opening + end
    body = "**" * runs_on + bare[label.end() :]
    return Row(
        role, line, text, spaced, body, value, style, True if star else verdict, emphasis, bullet
    )


def labelled(options: Iterable[str]) -> list[Row]:
    """The options as rows, if each spells out a label of its own. "2 : 5" has none."""
    rows = []
    for text in options:
        row = read_label(_NO_LINE, text.removeprefix("Option ") or " ", False)
        is_quantity = row.style in ("1 ", "1 :", "1 -", "1 –", "1-")
        if row.value is None or not row.body or is_quantity:
            return []
        rows.append(row)
    return rows


def are_in_order(rows: list[Row]) -> bool:
    first = int(bool(rows) and rows[0].role is roles.NUMBERED)
    return bool(rows) and all(row.value == value for value, row in enumerate(rows, first))


def letter_value(letter: str) -> int:
    return ord(letter.upper()) - ord("Ａ" if letter >= "Ａ" else "A")


def unwrapped(text: str) -> str:
    """The text without the emphasis or code marks around its opening words."""
    if text.startswith(_WRAPPERS):
        mark = next(mark for mark in _WRAPPERS if text.startswith(mark))
        inside, closed, after = text[len(mark) :].partition(mark)
        is_star = mark == "*" and (after[:1].isalnum() or inside.endswith((" ", "(")))
        if closed and inside and not is_star:
            return (inside + after).strip()
    return text


def _without_box(text: str) -> tuple[str, bool, bool | None]:
    box = _BOX.match(text)
    if box is None:
        return text, False, None
    if box["yes"] or box["no"]:
        return text[box.end() :], True, bool(box["yes"])
    sign = box[1] or box[2] or box[3] or ""
    return text[box.end() :], True, None if sign in _UNTICKED else sign not in CROSSES
