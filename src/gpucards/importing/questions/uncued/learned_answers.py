"""Answer lines in words that no table lists, known by how they repeat under the options."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, pattern, words_of
from gpucards.importing.questions.keys.forms import (
    folded,
    is_only_labels,
    speaks_of_keys,
    starts_with_key,
    unmarked,
)
from gpucards.importing.questions.keys.marks import has_mark, is_uncued
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import POSSIBLE_ANSWER, classified
from gpucards.importing.questions.lines.labels import CROSSES, TICKS
from gpucards.importing.questions.rows import Row, has_question_mark
from gpucards.importing.questions.uncued.listings import Listing

UNSURE = "unsure"  # the style of an answer line whose words may mean anything

_CUE = re.compile(
    r"[^:：=→>?]{0,30}(?:[:：=→]|[-=]?>)+|[^\w\s(\[]{1,3}|\w{4,15}(?= [A-H, ]+$)|R\.(?= )"
)
_LOOSE_CUE = re.compile(
    r".{2,40}?(?:[\s_~|{»]|(?<=[a-z]))(?=[A-H](?:,? ?[A-H]){0,4}(?:[\s.|}]*$|[.)] ))"
)
_EXPLAINED = re.compile(r"[A-Ha-h] [A-Z][a-z]+ ")
_FOLD = re.compile(
    rf"{{[{{%].{{0,40}}?(?i:details|success|{pattern(Cue.REVEAL, Cue.SPOILER, Cue.ANSWER)})"
)
_LAST_LABEL = re.compile(r"(?<!\w)[A-Ha-h][.)] $")
_LABELLED = re.compile(r"\b(?:[A-Ha-h]|\d+)\b")
_NUMBERS = re.compile(r"\d(?:, ?\d){0,8}")
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_TICKS = rf"(?:[{TICKS}]\ufe0f?\s?)"
_RUN_ON = re.compile(
    rf"\s(?:[-–—]\s?)?(?:{_TICKS}{{0,4}}(?=[A-Z]\w\w)(?i:{pattern(Cue.ANSWER)})[-:\s]{{0,3}}{_TICKS}{{0,4}}"
    rf"|{_TICKS}{{1,4}})(?=\S)"
)
_CARRIERS = frozenset({roles.TEXT, roles.HEADING, roles.BULLET, roles.BOX})
_OTHERS = frozenset({roles.COMMENTS, roles.PICK, roles.VOTE, roles.RECORD, roles.FLAG})
_DISOWNING = (Cue.NOT_A_KEY, Cue.REFERENCE, Cue.TOPIC)
_FEWEST_REPEATS = 3
_MOST_WRAPPED_ROWS = 3
_MOST_ROWS_TO_KEY = 6
_LONGEST_CUE = 30
_LONGEST_VERDICT = 120
_LONGEST_KEY = 400


class _Find(NamedTuple):
    position: int
    key: str


def mark_learned_answers(rows: list[Row], listings: Sequence[Listing]) -> None:
    """The same words and then a key, under many runs of options that have no answer line."""
    by_cue: dict[str, list[_Find]] = defaultdict(list)
    unanswered = [listing for listing in listings if not listing.is_answered]
    for listing in unanswered:
        for cue, find in _finds(rows, listing):
            if not _disowns(cue := _HUMP.sub(" ", cue)):
                by_cue[" ".join(words_of(cue))].append(find)
    bare = [row.body for row in rows if is_uncued(row)]
    for cue, finds in by_cue.items():
        keys = [find.key for find in finds] + ([] if cue else bare)
        style = "" if speaks_of_keys(cue) else UNSURE
        varies = len({unmarked(key)[:1] for key in keys}) > 1
        if (varies or (cue and not style)) and len(keys) >= max(
            _FEWEST_REPEATS, len(unanswered) / 3
        ):
            for at, key in finds:
                rows[at] = Row(roles.ANSWER, rows[at].line, rows[at].text, False, key, None, style)
                if not style and rows[at - 1].text.lower() == f"{cue}:":
                    rows[at - 1] = rows[at - 1]._replace(role=roles.NOISE)


def _disowns(cue: str) -> bool:
    return any(sign in CROSSES + "~?" for sign in cue) or any(
        mentions(cue, one) for one in _DISOWNING
    )


def _finds(rows: Sequence[Row], listing: Listing) -> Iterator[tuple[str, _Find]]:
    """Each cue with its key. A cue may be nothing, or stand on the line above."""
    tail = rows[listing.last + 1 : min(listing.end, listing.last + 1 + _MOST_ROWS_TO_KEY)]
    if all(row.role is roles.EXPLANATION and not starts_with_key(row.body) for row in tail):
        return  # as most do, which spares them the rest
    options = {folded(head.body) for head in listing.heads}
    repeats = [row.role is roles.LETTERED or _bare(row.body) in options for row in tail]
    # A text that goes through the options one by one singles out none.
    is_lone = sum(repeats) < max(len(listing.heads) - 1, 2)
    is_lone &= sum(is_repeat for is_repeat, _ in groupby(repeats)) < 2
    for place, row in enumerate(tail):
        if row.role in _OTHERS or (len(row.text) > _LONGEST_CUE and has_question_mark(row)):
            return
        position, text = listing.last + 1 + place, row.body[:_LONGEST_KEY].replace("**", "")
        text = row.text[:_LONGEST_KEY] if row.style == POSSIBLE_ANSWER else text
        above = tail[place - 1].text if place else ""
        above = ":" if _FOLD.match(above) else above
        is_plain = row.role in _CARRIERS and row.verdict is not False
        cue = _cue_of(text) if is_plain else ""
        key = text[len(cue) :].strip().rstrip("|} ")
        if is_plain and not place and (quote := _around_option(listing, text)):
            yield quote[0], _Find(position, quote[1])
        elif cue and _is_key_after(cue, key, listing):
            yield cue, _Find(position, key)
        elif row.role is roles.EXPLANATION:
            if starts_with_key(text) and _quotes(listing, text):
                yield "explanation", _Find(position, text)
        elif is_lone and len(above) <= _LONGEST_CUE and row.verdict is not False:
            is_repeat = not place and _bare(text) in options
            is_key = (
                is_repeat or (is_only_labels(text) and text.isupper()) or _is_set_off(row, above)
            )
            if row.role is roles.LETTERED and _quotes(listing, row.text):
                yield above, _Find(position, row.text)
            elif is_plain and is_key and _quotes(listing, _bare(text) if is_repeat else text):
                yield above, _Find(position, _bare(text) if is_repeat else text)


def _is_key_after(cue: str, key: str, listing: Listing) -> bool:
    if starts_with_key(key) or _EXPLAINED.match(key) or _quotes(listing, key):
        return True
    return _NUMBERS.fullmatch(key) is not None and bool(words_of(cue)) and speaks_of_keys(cue)


def _around_option(listing: Listing, text: str) -> tuple[str, str] | None:
    """What wraps the one option that the line says again, and that option with any label."""
    texts = (head.body.rstrip(".") for head in listing.heads)
    option = max((one for one in texts if one in text), key=len, default="")
    if not option or len(text) - len(option) > _LONGEST_CUE:
        return None
    before, _, after = text.partition(option)
    start = label.start() if (label := _LAST_LABEL.search(before)) else len(before)
    key, cue = before[start:] + option, f"{before[:start]} {after}".strip(". ")
    is_whole = not (before[-1:].isalnum() or after[:1].isalnum())
    is_wrapper = cue and speaks_of_keys(cue) and not _LABELLED.search(cue)
    return (cue, key) if is_whole and is_wrapper and _quotes(listing, key) else None


def _cue_of(text: str) -> str:
    """Words for an answer need no colon, if only letters follow."""
    loose = _LOOSE_CUE.match(text)
    is_worded = loose and any(word[1:] for word in words_of(loose[0])) and speaks_of_keys(loose[0])
    cue = loose if is_worded else _CUE.match(text)
    return cue[0] if cue else ""


def _bare(text: str) -> str:
    text = folded(text[:_LONGEST_KEY])
    return text[1:-1] if text[:1] + text[-1:] in ("[]", "__", "**") else text


def _is_set_off(row: Row, above: str) -> bool:
    is_pointed_at = row.line.text.startswith(">") or row.verdict or row.emphasis
    return bool(
        is_pointed_at or above.endswith((":", ":**")) or row.text[:1] == row.text[-1:] == "`"
    )


def _quotes(listing: Listing, key: str) -> bool:
    """Under marked options, or with a word against it, such a line is only a remark."""
    if not key or mentions(key[:_LONGEST_VERDICT], Cue.WRONG):
        return False
    return listing.names(key) and not any(map(has_mark, listing.heads))


def keys_after_options(rows: Sequence[Row], listings: Sequence[Listing]) -> dict[int, list[Row]]:
    """The rows to put at each position, where a cue and the key run on from the last option."""
    finds = [find for one in listings if (find := _run_on(rows, one))]
    worded = sum(mentions(answer.text, Cue.ANSWER) for _, _, answer in finds)
    is_habit = worded >= _FEWEST_REPEATS or len(finds) >= max(2, len(listings) / 3)
    style = "" if is_habit else UNSURE
    changed = {at: [own, answer._replace(style=style)] for at, own, answer in finds}
    for at, _, _ in finds:
        for row in filter(is_uncued, rows[at + 1 : at + 2]):  # it only goes on with the key
            changed[at + 1] = [classified(row.line, row.text, row.spaced)]
    return changed


def _run_on(rows: Sequence[Row], listing: Listing) -> tuple[int, Row, Row] | None:
    if any(map(has_mark, listing.heads[:-1])):
        return None
    for at in range(listing.last, min(listing.end, listing.last + 1 + _MOST_WRAPPED_ROWS)):
        row = rows[at]
        if at > listing.last and (row.role is not roles.TEXT or row.spaced):
            break
        if cue := _RUN_ON.search(row.text[:_LONGEST_KEY], len(row.text) - len(row.body) + 1):
            own = classified(row.line, row.text[: cue.start()], row.spaced)
            if cue[0][1].isalpha() and _disowns(own.body.rpartition(" ")[2]):
                return None  # as in "My Ans: B"
            heads = [*listing.heads[:-1], own] if at == listing.last else listing.heads
            key = row.text[cue.end() :]
            answer = Row(roles.ANSWER, row.line, row.text[cue.start() :], False, key)
            return (at, own, answer) if replace(listing, heads=heads).names(key) else None
    return None
