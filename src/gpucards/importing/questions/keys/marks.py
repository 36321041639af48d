"""Ticks, stars and verdicts in the text of an option."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import leading, mentions, pattern, phrases
from gpucards.importing.questions.keys.forms import is_disowned
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import SCORE
from gpucards.importing.questions.lines.labels import BOXED_VERDICT, CROSSES, TICKS
from gpucards.importing.questions.rows import Emphasis, Row

_RIGHT = pattern(Cue.RIGHT, Cue.ANSWER, Cue.FLAGS_RIGHT)
_WRONG = pattern(Cue.WRONG, Cue.FLAGS_WRONG)
_TICK = rf"[{TICKS}]|√(?![a-z0-9(])|:(?:white|heavy)_check_mark:"  # "√n" is a root
_SIGN = rf"(?:(?P<tick>{_TICK})|[{CROSSES}]|(?<!\S):x:)\ufe0f?"
_VERDICT = rf"(?:(?P<wrong>{_WRONG})|{_RIGHT})"
_CLOSING_SIGN = re.compile(rf"\s*[(\[]?{_SIGN}[)\]]?(?:\s?[(*]*{_VERDICT}[)*!.]*)?$", re.I)
_CLOSING_WORD = re.compile(
    rf"\s*(?:`(?=\()|[*_]{{0,2}})(?:[(\[（【]|(?:<?[-=–—]{{1,4}}>?|<{{2,4}})\s"
    rf"|(?:[←⬅]\ufe0f?|//|<[-=]{{1,4}}|[-=]{{1,4}}>)\s?)"
    rf"[*_ ]{{0,2}}{_VERDICT}[*_! ]{{0,2}}[)\]）】]?(?:(?<=\))`|[*_]{{0,2}})\.?$",
    re.IGNORECASE,
)
# Without brackets, a verdict needs two words and a capital, and type or a sentence of its own.
_CLOSING_CAPTION = re.compile(
    rf"(?:\s[*_]{{2,3}}|(?<=\.)\s)(?=[A-Z]\w+ )(?i:{pattern(Cue.RIGHT)})[*_]{{0,3}}$"
)
_CLOSING_ARROW = re.compile(r"\s+(?:<[-=]{2,}|[←⬅]\ufe0f?|\[[xX]\])$")
_OPENING_SIGN = re.compile(
    rf"(?:{_SIGN}|(?P<box>\[ ?[xX+] ?\]|\( [xX] \))(?=\s)|(?P<empty>\[[- _]\]|\( +\)|[☐⬜])"
    rf"|{BOXED_VERDICT})\s*"
)
_OPENING_WORD = re.compile(
    rf"\( ?(?:(?P<wrong>{_WRONG})|{pattern(Cue.RIGHT)}) ?\)\s*(?=\S)", re.IGNORECASE
)
_SIGN_WITHIN = re.compile(rf"\s{_SIGN}[\s:–—-]*")
_VERDICT_WITHIN = re.compile(
    rf"(?:\s[-–—]\s|\s[(\[]|\s//\s?|:\s(?=\**[A-Z]))"
    rf"\*{{0,2}}(?:(?P<wrong>{_WRONG})|{pattern(Cue.RIGHT)})\*{{0,2}}"
    r"(?:[.:!,)\]]|\s[-–—])[*:.\s-]*",
    re.IGNORECASE,
)
_OPENING_VERDICT = re.compile(
    rf"[\s*_(\[:.•–—-]{{0,6}}(?:{_SIGN}\s?\**)?(?:{pattern(Cue.IS)}\s)?"
    rf"(?:(?:(?P<wrong>{_WRONG})|(?P<right>{pattern(Cue.RIGHT)}))"
    rf"(?:[*_]{{0,2}}(?:[.:!,)\]。，：]|\s[-–—]|$)|(?=\s{pattern(Cue.BECAUSE)})))?[\s*_:.–—-]*",
    re.IGNORECASE,
)
_OPENINGS = {word[:2] for word in phrases(Cue.IS, Cue.RIGHT, Cue.WRONG, Cue.FLAGS_WRONG)}
_EARLY_SIGN = re.compile(rf"\W{{0,4}}?{_SIGN}\s*")
_OTHERS_CHOICE = re.compile(
    rf"\s*[(\[]?\**(?:(?P<vote>{pattern(Cue.VOTE)})"
    rf"|(?:(?<=[(\[*])|(?<=[{TICKS}{CROSSES}←–—-]\s)){pattern(Cue.PICK)})\**[)\]]?$"
    rf"|(?<=\*\*){pattern(Cue.PICK_STATE)}$",
    re.IGNORECASE,
)
_MAYBE_MARKED = re.compile(  # one set of signs first, for speed
    rf"[-:/={TICKS}{CROSSES}√←⬅(\[（【<*–—](?:(?<![-:/=])|(?<![/=]) |(?<=[-=])>|(?<=/)/)"
)
_MARKED_ENDINGS = ("__", "~~", ":x:", *{word[-4:] for word in phrases(Cue.VOTE, Cue.RIGHT)})
_RESULT = re.compile(
    rf"(?:{pattern(Cue.SCORE)}:\s?)?(?:(?P<wrong>{_WRONG})|{pattern(Cue.RIGHT)})(?:[.!,]|$)",
    re.IGNORECASE,
)
_NUMBER = r"(\d{1,6}(?:[.,]\d{1,3})?)"
_SHARE = re.compile(rf"{_NUMBER}\s?(?:(?:/|out of|of|de|sobre|von|sur)\s?{_NUMBER}|%)")
_FAILED = ("? ❌", *(f"? ({word})" for word in phrases(Cue.WRONG)))
_LONGEST_MARK = 45
_LONGEST_KEY = 400


class Marked(NamedTuple):
    text: str  # without the mark
    verdict: bool | None = None
    note: str = ""
    is_voted: bool = False
    is_picked: bool = False


def may_be_marked(text: str) -> bool:
    has_sign = _MAYBE_MARKED.search(text) is not None or "_mark:" in text
    return has_sign or text.endswith(_MARKED_ENDINGS)


def read_marks(text: str) -> Marked:
    if not may_be_marked(text):
        return Marked(text)
    others = _closing(_OTHERS_CHOICE, text)
    if others:
        marked = _read_verdict(text[: others.start()])
        return marked._replace(is_voted=bool(others["vote"]), is_picked=not others["vote"])
    marked = _read_verdict(text)
    pick = _closing(_OTHERS_CHOICE, marked.text) if marked.verdict is not None else None
    return marked._replace(text=marked.text[: pick.start()], is_picked=True) if pick else marked


def _read_verdict(text: str) -> Marked:
    if len(text) > 4 and text[:2] == text[-2:] == "~~":
        return Marked(text[2:-2], False)
    if marked := opening_mark(text):
        return marked
    if found := _closing(_CLOSING_SIGN, text):
        return Marked(text[: found.start()], bool(found["tick"]))
    if found := _closing(_CLOSING_CAPTION, text):
        return Marked(text[: found.start()], True)
    if found := _closing(_CLOSING_WORD, text):
        return Marked(text[: found.start()], not found["wrong"])
    if found := _closing(_CLOSING_ARROW, text):
        return Marked(text[: found.start()], True)
    if (found := _SIGN_WITHIN.search(text)) and found["tick"] != "√":
        note = text[found.end() :]
        is_others = leading(note, (Cue.PICK, Cue.VOTE))  # as in "✓ Your answer: B"
        return Marked(text[: found.start()], None if is_others else bool(found["tick"]), note)
    if found := _VERDICT_WITHIN.search(text):
        return Marked(text[: found.start()], not found["wrong"], text[found.end() :])
    return Marked(text)


def opening_mark(text: str) -> Marked | None:
    if (opening := _OPENING_SIGN.match(text)) and opening.end() < len(text):
        verdict = None if opening["empty"] else any(opening.group("tick", "box", "yes"))
        return Marked(text[opening.end() :], verdict)
    if opening := _OPENING_WORD.match(text):
        return Marked(text[opening.end() :], not opening["wrong"])
    return None


def _closing(mark: re.Pattern[str], text: str) -> re.Match[str] | None:
    return mark.search(text, max(len(text) - _LONGEST_MARK, 1))


def has_mark(row: Row) -> bool:
    return bool(row.verdict or row.emphasis is Emphasis.WHOLE or read_marks(row.body).verdict)


def is_praise(remark: Row) -> bool:
    """As "Correct. It lists jobs." is, straight under an option."""
    verdict, reason = opening_verdict(remark.text)
    return bool(verdict and reason) and not remark.spaced


def is_verdict_in_words(text: str) -> bool:
    """It opens as "Incorrect. It lists nodes." does, and not with a sign."""
    return text[:1].isalpha() and opening_verdict(text)[0] is not None


def are_judged(rows: Sequence[Row]) -> bool:
    """Some open with "Correct." and some with "Incorrect.", as the remarks on options do."""
    worded = (row.body for row in rows if row.role in (roles.TEXT, roles.BULLET))
    return {opening_verdict(text)[0] for text in worded if text[:1].isalpha()} >= {True, False}


def is_uncued(row: Row) -> bool:
    """An answer line with no word for "answer", and at most an arrow."""
    if row.role is not roles.ANSWER or row.style or not row.body:
        return False
    return sum(map(str.isalpha, row.text[:_LONGEST_KEY])) <= sum(map(str.isalpha, row.body))


def disowns_key(row: Row) -> bool:
    """As "(my guess)" does. A caption such as "Wrong options:" speaks of what follows it."""
    if row.role not in (roles.ANSWER, roles.TEXT, roles.BOX) or row.text.endswith((":", ":**")):
        return False
    is_against = (
        is_disowned(row.text) or mentions(row.text, Cue.FAILURE) or row.text in set(CROSSES)
    )
    return len(row.text) <= _LONGEST_MARK and (is_against or row.text.startswith("No: "))


def opening_verdict(text: str) -> tuple[bool | None, str]:
    """The verdict that opens a remark on an option, and the rest of the remark."""
    is_other_word = text[:2].isalpha() and text[:2].isascii() and text[:2].lower() not in _OPENINGS
    found = None if is_other_word else _OPENING_VERDICT.match(text)  # which is slow to fail
    if found and (found["wrong"] or found["right"]):
        return bool(found["right"]), text[found.end() :]
    if not text[:1].isalnum() and (sign := _EARLY_SIGN.match(text)):
        return bool(sign["tick"]), text[sign.end() :]
    return None, text.lstrip(" :–—")


def result_of(row: Row) -> bool | None:
    """Whether the row calls an attempt right or wrong, by a word or by a score."""
    if row.role in (roles.VERDICT, roles.RECORD, roles.FLAG):
        return None if row.text.rstrip("*_").endswith(":") else row.verdict
    if row.role is roles.NOISE:
        return is_full(row) if row.style in (SCORE, "") else None
    if row.body.endswith(_FAILED) or (row.role is roles.NUMBERED and row.body[:2] == "❌ "):
        return False
    if row.role is roles.HEADER:
        return opening_verdict(row.body)[0]
    if row.role is roles.DETAIL and leading(row.text, (Cue.SCORE, Cue.POINTS)):
        return is_full(row)
    result = row.role in (roles.TEXT, roles.BOX) and _RESULT.match(row.body.replace("*", ""))
    return not result["wrong"] if result else None


def is_full(score: Row) -> bool | None:
    share = _SHARE.search(score.text[:100])
    if share is None:
        return False if score.text.lstrip("([").startswith("0 ") else None
    got, most = (float(number.replace(",", ".")) for number in (share[1], share[2] or "100"))
    return got >= most
