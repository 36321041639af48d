"""Each undoes one kind of habit, as the text itself shows it, or gives None if there is none."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from typing import TypeVar

from msgspec.structs import replace

from gpucards.domain.documents import Line
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import leading, mentions, pattern
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.lines.labels import CROSSES, TICKS, read_label

T = TypeVar("T")
Lines = Sequence[Line]

_FEWEST = 3  # of questions, or of options in one
_FEWEST_LINES = 9
_NEARLY_ALL = 0.85
_MOST_FRONT_LINES = 40
_MARGIN = 60
_LONGEST_LINE = 2000

_DIGITS = re.compile(r"\d+")
_PIECE = re.compile(r"0?[^\w\s*_`]+ ?|0 |\* |\w+:? ?")
_CLOSING = re.compile(r"(?:<br ?/?>|[\"',;|\\ ])*$")
_COUNT = re.compile(r"(?:(\d{1,5})|([a-zA-Z])\2?)[.)]\s+")
_BEFORE_SIGN = re.compile(r"^\d[.)]\s+(?=([-+])\s)")
_TAG = re.compile(
    r"(<\w{1,20}>|\\\w{1,20}|[^\W\d]{1,20}(?:[ _-][^\W\d]{1,12})? ?[:=|]|\.\.|[Oo](?= ))\s*"
)
_LINE_BREAK = re.compile(r"(?:\\r)?\\n|<br ?/?>")
_BEFORE_OPTIONS = re.compile(rf".*[?？]|\W{{0,3}}(?i:{pattern(Cue.OPTIONS)})\W{{0,2}}[:：]\**")
_BEFORE_LABEL = re.compile(
    rf"(?=[•●○◦▪☐☑☒{TICKS}{CROSSES}①-⑨Ⓐ-Ⓗ]|\[[ xX]\])|(?<=\s)(?=[1-9][.] |[A-H] [-–] )"
)
_GLUED_LABEL = re.compile(r"(?=[A-H][.)、．](?!$))")
_SEPARATOR = (r"\t+| {3,}", r" ?\| ?", r" / ", r"; ", r", ")


def without_margins(lines: Lines) -> Lines | None:
    """What opens or closes nearly every line: a bullet, a number, a comment sign or a time."""
    filled = [line for line in lines if line.text and not line.code]
    del filled[: min(len(filled) // 5, _MOST_FRONT_LINES)]  # a title and a preface have none
    most = max(len(filled) * _NEARLY_ALL, _FEWEST_LINES)
    is_flat = _usual((line.indent + 1 for line in filled), most)
    opening = _usual_opening([line.text[:_MARGIN] for line in filled], most) if is_flat else ""
    ends = (_CLOSING.search(line.text[-10:]) for line in filled if not line.text[-1].isalnum())
    closing = _usual((end[0] for end in ends if end), most) or ""
    are_headings = sum(bool(line.heading) for line in filled) >= most
    if not (opening or closing or are_headings):
        return None
    margin = re.compile("^" + re.escape(opening.rstrip()).replace("0", r"\d+"))

    def bare(line: Line) -> Line:
        text = margin.sub("", line.text).removesuffix(closing)
        if opening[:1] == "|":  # the cells of a table that only lays the text out
            text = " ".join(cell.strip() for cell in text.split("|") if cell.strip("-: "))
        return replace(line, text=text.strip(), heading=0 if are_headings else line.heading)

    return [line if line.code else bare(line) for line in lines]


def _usual(values: Iterable[T], fewest: float) -> T | None:
    commonest = Counter(values).most_common(1)
    return next((value for value, uses in commonest if uses >= fewest), None)


def _usual_opening(texts: list[str], fewest: float) -> str:
    """With a 0 for each number."""
    shapes, opening = [_DIGITS.sub("0", text) for text in texts], ""
    while True:
        pieces = (_PIECE.match(one, len(opening)) for one in shapes if one.startswith(opening))
        if not (piece := _usual((found[0] for found in pieces if found), fewest)):
            return opening
        opening += piece


def _without_running_count(lines: Lines) -> Lines | None:
    """A list that counts on from one question's options to the next, or never counts at all."""
    counts = [found for line in lines if not line.code and (found := _COUNT.match(line.text))]
    if len(counts) * 2 < max(sum(bool(line.text) for line in lines), _FEWEST_LINES * 2):
        return None
    letters = [ord(one[2]) for one in counts if one[2]]
    numbers = [int(one[1]) for one in counts if one[1]]
    series = max(letters, numbers, key=len)
    steps = Counter(later - earlier for earlier, later in pairwise(series))
    longest = max(len(list(run)) for _, run in groupby(enumerate(series), lambda at: at[1] - at[0]))
    if steps[0] < len(series) * 0.7 and longest <= MOST_OPTIONS:
        return None
    label = re.compile(r"^[a-zA-Z]{1,2}[.)]\s+" if series is letters else r"^\d+[.)]\s+")
    return [one if one.code else replace(one, text=label.sub("", one.text)) for one in lines]


def _with_signs_as_bullets(lines: Lines) -> Lines | None:
    """A plus or a minus after each option's number tells the options from the questions."""
    signed = [found[1] for line in lines if (found := _BEFORE_SIGN.match(line.text))]
    if len(signed) < _FEWEST_LINES or len(set(signed)) < 2:
        return None
    return [one if one.code else replace(one, text=_BEFORE_SIGN.sub("", one.text)) for one in lines]


def _unfenced(lines: Lines) -> Lines | None:
    """Blocks of code that hold options or answers."""
    seen: list[Line] = []
    is_changed = False
    blocks = [list(group) for _, group in groupby(lines, lambda line: line.code)]
    diffs = _diffs_of_options(blocks)
    for at, block in enumerate(blocks):
        inner = [classified(one, one.text, False).role for one in block if one.code and one.text]
        is_keyed = roles.ANSWER in inner or any(one.text.endswith(tuple(TICKS)) for one in block)
        is_keyed = is_keyed or at in diffs or (at > 0 and _repeats(block, blocks[at - 1]))
        if inner and (inner.count(roles.LETTERED) > 1 or roles.BOX in inner or is_keyed):
            is_changed = True
            block = [_as_text(line) for line in block]
        seen += block
    return seen if is_changed else None


def _repeats(block: Lines, above: Lines) -> bool:
    """All that the block holds is some of the options above it."""
    inner = {_wording(line) for line in block if line.code and _as_text(line).text}
    return bool(inner) and inner < {
        _wording(line) for line in above[-MOST_OPTIONS * 2 :] if line.text
    }


def _wording(line: Line) -> str:
    return read_label(line, line.text, False).body


def _diffs_of_options(blocks: Sequence[Lines]) -> set[int]:
    """A patch has context, or adds after it removes. A key comes now first and now last."""
    signs = {
        at: "".join(line.text[:1] for line in block[1:-1])
        for at, block in enumerate(blocks)
        if block[0].text == "```diff"
    }
    listed = {at: one for at, one in signs.items() if len(one) > 1 and not one.strip("+-")}
    is_moving = len({one.find("+") for one in listed.values()}) > 1
    is_unlike_patches = sum("+-" in one for one in listed.values()) * 2 > len(signs)
    return set(listed) if is_moving and is_unlike_patches else set()


def _as_text(line: Line) -> Line:
    return replace(line, text="" if line.text.startswith(("```", "~~~")) else line.text, code=False)


def _with_tags_as_bullets(lines: Lines) -> Lines | None:
    """One word or tag before each option. Another among them may mark the right one."""
    filled = [at for at, line in enumerate(lines) if line.text and not line.code]
    found = [_TAG.match(lines[at].text) for at in filled]
    tags = [one[1] if one and one.end() < len(one.string) else "" for one in found]
    usual = _usual((one for one, below in pairwise(tags) if one and one == below), _FEWEST)
    if not usual:
        return None
    beside = list(zip(["", *tags], tags, [*tags[1:], ""], strict=False))
    is_rejection = mentions(usual, Cue.WRONG)
    odd = {
        tag
        for above, tag, below in beside
        if (above == usual == below or (is_rejection and usual in (above, below)))
        and len(tag) > 1
        and not leading(_word_in(tag), (Cue.QUESTION, Cue.EXPLANATION))
    }
    seen = list(lines)
    for at, match, (above, tag, below) in zip(filled, found, beside, strict=True):
        if match and (tag == usual or (tag in odd and {above, below} & {usual, tag})):
            words = _word_in(tag).replace(_word_in(usual), "").strip(" _-")
            text = lines[at].text[match.end() :]
            seen[at] = replace(lines[at], text=f"- {text} ({words})" if words else f"- {text}")
    return seen


def _word_in(tag: str) -> str:
    return tag.strip("<>\\:=| ").lower()


def _with_breaks(lines: Lines) -> Lines | None:
    """Line breaks that were saved as the signs for them."""
    if sum(line.text.count("\\n") + line.text.count("<br") for line in lines) < _FEWEST_LINES:
        return None
    return _parted(lines, lambda line: _LINE_BREAK.split(line.text))


def _parted(lines: Lines, pieces_of: Callable[[Line], list[str]]) -> list[Line]:
    return [
        replace(line, text=piece.strip())
        for line in lines
        for piece in ([line.text] if line.code else pieces_of(line))
    ]


def _side_by_side(between: re.Pattern[str], bullet: str) -> Callable[[Lines], Lines | None]:
    """Options on one line, after the question or under it."""

    def pieces_of(line: Line) -> list[str]:
        text = line.text
        if len(text) > _LONGEST_LINE or text[:1] == "|" or not between.search(text, 1):
            return [text]
        lead = _BEFORE_OPTIONS.match(text)
        start = lead.end() if lead else 0
        if bullet and not lead and read_label(line, text, False).role is not roles.TEXT:
            return [text]
        rest = text[start:].strip()
        is_array = rest[:2] in ('["', "['")
        pieces = [one for one in between.split(rest[1:-1] if is_array else rest) if one.strip()]
        if not _FEWEST <= len(pieces) <= MOST_OPTIONS:
            return [text]
        texts = [piece.strip("\"' " if is_array else None) or piece for piece in pieces]
        rows = [classified(line, one, False) for one in texts]
        if rows[0].role in (roles.ANSWER, roles.EXPLANATION) or (bullet and text[-1] in ".:"):
            return [text]
        letters = [row.value or 0 for row in rows if row.role is roles.LETTERED]
        if not bullet and letters != sorted(set(letters)):
            return [text]  # one is the end of a word, as in "(RBAC)"
        listed = [bullet * (row.role is roles.TEXT) + row.text for row in rows]
        return [text[:start], *listed] if start else listed

    def rewrite(lines: Lines) -> Lines | None:
        parted = _parted(lines, pieces_of)
        filled = sum(bool(line.text) for line in lines)
        return parted if len(parted) - len(lines) >= max(_FEWEST * 2, filled / 4) else None

    return rewrite


REWRITINGS: tuple[Callable[[Lines], Lines | None], ...] = (
    *(without_margins, _without_running_count, _unfenced, _with_tags_as_bullets, _with_breaks),
    _with_signs_as_bullets,
    *(_side_by_side(label, "") for label in (_BEFORE_LABEL, _GLUED_LABEL)),
    *(_side_by_side(re.compile(separator), "- ") for separator in _SEPARATOR),
)
