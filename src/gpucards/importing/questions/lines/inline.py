"""Part a line that holds several things: options side by side, or an answer after them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import HAN, pattern, phrases
from gpucards.importing.questions.keys.forms import (
    closes_bracket,
    is_only_labels,
    starts_with_key,
    truth_of,
)
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.lines.labels import LETTER, TICKS, letter_value
from gpucards.importing.questions.rows import OPENING_ROLES, Row

_MAY_HOLD_MORE = re.compile(  # the rarest signs first, for speed
    rf"[:：\t.)）、．\]](?:(?<=[:：\t])|(?<=[\s(（\[{HAN}*？。][{LETTER}2-5].))"
)
LABEL = re.compile(
    rf"(?:(?<=[\s{HAN}？。])|^)(?:\*\*|\*|[{TICKS}] ?)?([(（\[]?)([{LETTER}]|[1-9](?=\)))"
    r"([)）、．]|(?<=\[[A-L])\]|(?<=[A-L]):(?=\s|$)|\.(?![a-z]\.|[a-z]+\b(?<![A-L]\.[a-z])(?<=[a-z]\.[a-z])))"
)
_ANSWER = re.compile(
    rf"[(\[（【]?(?:\*\*)?(?:(?i:{pattern(Cue.ANSWER)})|(?<=[a-z])Answer|(?<=\? )A)"
    r"(?:\*\*)?\s?[:：】](?:\*\*)?\s?"
)
_OTHERS = re.compile(rf"{pattern(Cue.PICK, Cue.VOTE, Cue.REJECTED)}\W{{1,6}}$", re.IGNORECASE)
_PICK = re.compile(rf"(?<=.){pattern(Cue.PICK)}\s?(?:{pattern(Cue.IS)}|[:：])", re.IGNORECASE)
_EXPLAINS = "|".join(sorted(cue.capitalize() for cue in phrases(Cue.EXPLANATION) if len(cue) > 8))
_REMARK = re.compile(rf"\s[*_]{{0,2}}(?:{_EXPLAINS})[*_]{{0,2}}:")
_COLON = re.compile("[:：】]")
_JOINERS = phrases(Cue.AND, Cue.OR) | {"", "&", "neither", "nor", "either"}
_KEY_CUES = phrases(Cue.ANSWER) - phrases(Cue.OPTIONS)
_SPLITTABLE = frozenset({roles.TEXT, roles.HEADER, roles.NUMBERED, roles.LETTERED, roles.BULLET})
_LONGEST_LINE = 5000
_LOOK_AHEAD_ROWS = 12


def split_rows(rows: Sequence[Row]) -> Iterator[Row]:
    for position, row in enumerate(rows):
        may_split = row.role in _SPLITTABLE and len(row.text) <= _LONGEST_LINE
        if row.role is roles.PICK and (answer := _ANSWER.search(row.body[:_LONGEST_LINE])):
            yield row
            yield classified(row.line, row.body[answer.start() :], False)
        elif (
            row.role is roles.ANSWER and len(row.body) > 5 and (pick := _PICK.search(row.body[:80]))
        ):
            yield row._replace(body=row.body[: pick.start()].rstrip(" ,;|，；(（"))
            yield classified(row.line, row.body[pick.start() :], False)
        elif row.role is roles.ANSWER and row.body and _heads_options(row, rows[position - 1]):
            first = classified(row.line, row.body, False)
            role = roles.ANSWER if first.role is roles.TEXT else roles.OPTIONS
            yield row._replace(role=role, text=row.text.removesuffix(row.body).strip(), body="")
            yield first
        elif (
            may_split
            and row.value is None
            and ":" in row.body
            and (listed := _listed(row, rows[position + 1 : position + 2]))
        ):
            yield from listed
        elif may_split and _MAY_HOLD_MORE.search(row.body):
            row, remarks = _without_remark(row, rows[position - 1])
            yield from _split(row, rows[position + 1 : position + _LOOK_AHEAD_ROWS])
            yield from remarks
        else:
            yield row


def _listed(row: Row, below: Sequence[Row]) -> list[Row]:
    """As in "Options: Yes, No", where the answer is one of them."""
    cue, _, rest = row.body.replace("*", "").partition(":")
    texts = [text.strip() for text in rest.split(",")]
    if not any(one.role is roles.ANSWER and one.body in texts for one in below) or len(texts) < 2:
        return []
    heads = [Row(roles.BULLET, row.line, f"- {text}", False, text) for text in texts]
    return (
        [row._replace(role=roles.OPTIONS, body=""), *heads]
        if cue.lower() in phrases(Cue.OPTIONS)
        else []
    )


def _heads_options(row: Row, above: Row) -> bool:
    """Under the learner's pick, "Answers:" and a tab stand before the first of the options."""
    return above.role is roles.PICK and "\t" in row.text and row.style in phrases(Cue.OPTIONS)


def _without_remark(row: Row, above: Row) -> tuple[Row, list[Row]]:
    """An explanation may run on from the last option."""
    is_later_item = above.role is row.role and row.role in (roles.LETTERED, roles.BULLET)
    cue = _REMARK.search(row.text, len(row.text) - len(row.body) + 1) if is_later_item else None
    if cue is None or _REMARK.search(above.text):
        return row, []
    own, remark = row.text[: cue.start()].rstrip(), row.text[cue.start() :].lstrip()
    return classified(row.line, own, row.spaced), [classified(row.line, remark, False)]


def _split(row: Row, following: Sequence[Row]) -> Iterator[Row]:
    text, answers = _without_answer(row)
    cuts = _option_starts(row, text, [*answers, *following])
    if not cuts and not (answers and _may_precede_answer(row, text, answers[0].body)):
        yield row
        return
    line = row.line if not cuts else replace(row.line, emphasised=False)
    pieces = [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]
    if len(cuts) > 1 and {piece[-1:] for piece in pieces[1:-1]} in ({","}, {"|"}):
        pieces = [piece.rstrip(",| ") for piece in pieces]
    for place, piece in enumerate(filter(None, pieces)):
        yield classified(line, piece, row.spaced and place == 0)
    yield from answers


def _may_precede_answer(row: Row, text: str, key: str) -> bool:
    if row.role not in (roles.TEXT, roles.BULLET) or text.endswith(("?", "？", ".")):
        return True
    is_wrapped_option = text[0].islower() and not row.spaced and is_only_labels(key)
    return is_wrapped_option or classified(row.line, text, False).role is roles.REVEAL


def _without_answer(row: Row) -> tuple[str, list[Row]]:
    """The line up to a key that runs on from it, after a cue or after an option and a tab."""
    text = row.text
    start = max(len(text) - len(row.body) - 1, 1)
    if row.role is roles.LETTERED and "\t" in row.body:
        own, _, key = text.rpartition("\t")
        if starts_with_key(key) and letter_value(key.lstrip("( ")[0]) <= (row.value or 0):
            return own, [Row(roles.ANSWER, row.line, key, False, key)]
    for found in _ANSWER.finditer(text, start) if _COLON.search(row.body) else ():
        key = text[found.end() :].strip(" *;|")
        key = key.rstrip(")]）】") if found[0][0] in "([（【" else key
        before = text[: found.start()].rstrip(" -–—|;")
        is_others = _OTHERS.search(text, max(found.start() - 30, 0), found.end())
        is_key = starts_with_key(key) or truth_of(key) is not None or before.endswith(("?", "？"))
        is_label = found[0].startswith("A:") and "Q:" not in before
        if is_key and not is_label and key and before and not is_others:
            return before, [Row(roles.ANSWER, row.line, text[found.start() :], False, key)]
    return text, []


def _option_starts(row: Row, text: str, following: Sequence[Row]) -> list[int]:
    own_label = row.role is roles.LETTERED or (row.role is roles.NUMBERED and ")" in row.style)
    found = rising_labels(text, 0, len(text))
    if not found:
        return []
    first, last = label_value(found[0]), label_value(found[-1])
    continues_label = own_label and found[0].start() < 4
    if not continues_label and (first != 0 or row.role is roles.LETTERED):
        return []
    if not are_options(found, len(text)) or _is_key(row, text[: found[0].start()]):
        return []
    ahead = _next_label(following)
    is_letter = found[0][2].isalpha()
    goes_on = is_letter and ahead == last + 1
    if goes_on or (continues_label and len(found) > 1 and not (is_letter and 0 < ahead <= last)):
        return [match.start() for match in found if match.start() > 3 or not continues_label]
    is_whole_run = ahead != 0 and len(found) >= (2 if ahead == _ANSWER_AHEAD else 3)
    asked = (
        row.role is not roles.TEXT
        or found[0].start() == 0
        or ahead == _ANSWER_AHEAD
        or len(found) > 3
    )
    return [match.start() for match in found] if is_whole_run and asked else []


def _is_key(row: Row, before: str) -> bool:
    """As in "Question 2: Correct answer - A) sinfo"."""
    cue = before[len(row.text) - len(row.body) :].strip(" *:-–—").lower()
    return row.role in OPENING_ROLES and cue in _KEY_CUES


def are_options(labels: Sequence[re.Match[str]], end: int) -> bool:
    """Unlike a sentence that only names options, as in "both (a) and (b)"."""
    text, last = labels[0].string, labels[-1]
    pieces = (text[one.end() : two.start()].strip(" ,;*").lower() for one, two in pairwise(labels))
    ends_with_label = not text[last.end() : end].strip(" .?") and last[3] != ":"
    return not ends_with_label and not any(piece in _JOINERS for piece in pieces)


def rising_labels(text: str, start: int, end: int) -> list[re.Match[str]]:
    """The last series such as "(a) (b) (c)", all of one shape."""
    series: list[re.Match[str]] = []
    for match in LABEL.finditer(text, start, end):
        if match[3] in ")）" and not match[1] and closes_bracket(text, match.end() - 1):
            continue
        if (
            series
            and _shape(match) == _shape(series[0])
            and label_value(match) == label_value(series[-1]) + 1
        ):
            series.append(match)
        elif (
            not series
            or (label_value(match) == 0 and series[0].start() > start + 3 and len(series) < 3)
            or (len(series) == 1 and label_value(match) == 0 and series[0][2].isdigit())
        ):
            series = [match]
    return series


def _shape(match: re.Match[str]) -> tuple[bool, bool, bool]:
    return bool(match[1]), match[2].isupper(), match[2].isdigit()


def label_value(match: re.Match[str]) -> int:
    return int(match[2]) - 1 if match[2].isdigit() else letter_value(match[2])


_ANSWER_AHEAD, _NOTHING_AHEAD = -1, -2


def _next_label(following: Sequence[Row]) -> int:
    for row in following:
        if row.role is roles.LETTERED:
            is_key = row is following[0] and len(row.text) == 1  # a label would have its stop
            return _ANSWER_AHEAD if is_key else row.value or 0
        if row.role is roles.BOX:
            return 0
        if row.role in (roles.ANSWER, roles.REVEAL):
            return _ANSWER_AHEAD
        if row.role in OPENING_ROLES:
            break
    return _NOTHING_AHEAD
