"""Keys that are written into the question's own line, as in "Which is fastest? (B)"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import HAN
from gpucards.importing.questions.keys.sides import keys_come_first
from gpucards.importing.questions.lines.classify import classified
from gpucards.importing.questions.rows import Row
from gpucards.importing.questions.uncued.listings import Listing

_KEY = r"(?P<key>[A-H](?:,? ?[A-H]){0,4}|[a-h])"
_ENCLOSED = rf"(?:[(\[（]|\*\*|_{{1,5}}) {{0,3}}{_KEY} {{0,3}}(?:[)\]）]|\*\*|_{{1,5}})"
_NUMBER = r"Q?\d{1,4}[.)、]"
# The key stands after the question, before its number, or after its number.
_PLACES = (
    re.compile(rf"\s{{0,9}}(?<![\w)\]]){_ENCLOSED}$"),
    re.compile(rf"(?:(?<=\?)|(?<=\?\*\*))\s{{1,9}}(?:[-=]{{0,2}}[>→–-]\s)?{_KEY}$"),
    re.compile(rf"^{_ENCLOSED}\s{{0,9}}(?={_NUMBER})"),
    re.compile(rf"^{_KEY}\s{{1,9}}(?={_NUMBER})"),
    re.compile(rf"(?<=\d[.)、] ){_ENCLOSED}\s"),
)
_LEGEND = re.compile(r"\bA[])]? ?= ?[^\W\d]{3}.{0,40}?\bB[])]? ?= ?[^\W\d]{3}")
_HAN = re.compile(f"[{HAN}]")
_KEYING = (roles.KEY_ENTRY, roles.KEY_LIST)
_FITTING_SHARE = 0.9
_EDGE = 30
_FEWEST_QUESTIONS = 3
_USUAL_SHARE = 0.7
_MOST_ROWS_IN_STEM = 6
_FEWEST_TO_USE_EVERY_LETTER = 16


class _Find(NamedTuple):
    listing: Listing
    position: int
    match: re.Match[str]


def keys_in_stems(rows: Sequence[Row], listings: Sequence[Listing]) -> dict[int, list[Row]]:
    """The rows to put at each position. Most questions must have a letter in the same place."""
    unanswered = [one for one in listings if not one.is_answered]
    fewest = max(_FEWEST_QUESTIONS, len(listings) * _USUAL_SHARE)
    if len(unanswered) < fewest or any(row.role in _KEYING for row in rows[listings[-1].last :]):
        return {}
    for place in _PLACES:
        finds = [find for listing in unanswered if (find := _find(rows, listing, place))]
        if len(finds) >= fewest and _are_keys(finds) and not _has_legend(rows):
            return _as_answer_rows(rows, finds)
    return {}


def keys_above(rows: list[Row], listings: Sequence[Listing]) -> dict[int, list[Row]]:
    """Likewise, where an answer line stands above every question, and none below the last."""
    places = [one.opener - 1 for one in listings if one.opener]
    answers = [at for at in places if rows[at].role is roles.ANSWER]
    if len(answers) < max(len(listings), 2) or listings[-1].is_answered:
        return {}
    if not keys_come_first(rows, answers, [one.heads for one in listings], listings[0].number):
        return {}
    moved = {
        one.first: [rows[at], rows[one.first]] for at, one in zip(answers, listings, strict=True)
    }
    return {at: [] for at in answers} | moved


def _find(rows: Sequence[Row], listing: Listing, place: re.Pattern[str]) -> _Find | None:
    for position in reversed(range(max(listing.first - _MOST_ROWS_IN_STEM, 0), listing.first)):
        row = rows[position]
        if place.pattern.endswith("$"):
            match = place.search(row.text, max(len(row.text) - _EDGE, 1))
        else:
            match = place.search(row.text, 0, _EDGE)
        if match and row.role is not roles.CODE and not _is_chinese_blank(row, match):
            return _Find(listing, position, match)
        if position == listing.opener or row.role is roles.LETTERED:
            break
    return None


def _is_chinese_blank(row: Row, match: re.Match[str]) -> bool:
    """It stays in the stem as an empty blank, so `stems` takes its key."""
    return match.start() > 0 and _HAN.search(row.text) is not None


def _are_keys(finds: Sequence[_Find]) -> bool:
    """Unlike grades of difficulty, keys fit the options and in the end reach the last of them."""
    keys = [find.match["key"].upper() for find in finds]
    fitting = sum(find.listing.names(key) for key, find in zip(keys, finds, strict=True))
    letters = set(filter(str.isalpha, "".join(keys)))
    is_spread = len(letters) >= min(len(find.listing.heads) for find in finds)
    is_varied = len(letters) > 1 and (is_spread or len(finds) < _FEWEST_TO_USE_EVERY_LETTER)
    return is_varied and fitting >= len(finds) * _FITTING_SHARE


def _has_legend(rows: Sequence[Row]) -> bool:
    """As in "A = easy, B = hard"."""
    return any(row.role is not roles.CODE and _LEGEND.search(row.text[:300]) for row in rows)


def _as_answer_rows(rows: Sequence[Row], finds: Sequence[_Find]) -> dict[int, list[Row]]:
    changed: dict[int, list[Row]] = {}
    for listing, position, match in finds:
        row, key = rows[position], match["key"]
        text = row.text[: match.start()] + row.text[match.end() :]
        changed[position] = [classified(row.line, text, row.spaced)] if text else []
        changed[listing.first] = [Row(roles.ANSWER, row.line, key, False, key), rows[listing.first]]
    return changed
