"""What most stems of a text have around their wording: titles, prefixes, tags and instructions."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import without_bold
from gpucards.importing.questions.cards.stems import Stem, is_title, needs_title
from gpucards.importing.questions.cues import mentions, pattern, phrases
from gpucards.importing.questions.keys.forms import is_only_labels
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import ICON
from gpucards.importing.questions.lines.leads import numbered_lead, unnumbered_lead
from gpucards.importing.questions.rows import Row, asks, has_question_mark

_FEWEST_REPEATS = 3
_USUAL_SHARE = 0.6
_SAMPLE_STEMS = 200
_LONGEST_TAG = 70
_LONGEST_KIND = 30
_NAMED = re.compile(
    rf"[<\[*]{{0,2}}(?i:{pattern(Cue.QUESTION)})\**"
    r"(?:[>\]]|\s?(?:\([^()]{1,30}\))?[:：=]"
    rf"|\s(?=[A-Z])(?=(?i:{pattern(Cue.ASKING)})))\**\s*"
)
_POINTS = re.compile(rf"\d[\d.]{{0,4}} ?(?i:{pattern(Cue.POINTS)})")
_OPENING_SIGN = re.compile(r"[-#@?)\].:=~>|]{1,3}\s?(?=[A-Z¿])")
_ENCLOSED = re.compile(r"\W?\[([^\[\]]+)\]")
_OPENING_TAG = re.compile(r"\**[(\[【]([^()\[\]【】]{2,40})[)\]】](?!\()[\s*★.:–—-]*(?=[^\sa-z])")
_CLOSING_TAG = re.compile(
    r"(?:^|(?<=[.?:。？*]))\s*[*_`]{0,2}[(\[]([^()\[\]]{2,60})[)\]][*_`]{0,2}$"
)
_CLOSING_SIGN = re.compile(r"\s(#\w+|\\?\*)$|\s?([\u2600-\u2b55\U0001f300-\U0001faff\ufe0f]+)$")
_GLUED_SIGN = re.compile(r"(?<=[.?。？）])[\^*#@|~]*[\^#@|~]$")

# Given a stem: the shape of what might go, and the rows without it.
_Trimming = Callable[[list[Row]], tuple[str, list[Row]] | None]


def trim(stems: Sequence[Stem]) -> None:
    sample = stems[:: len(stems) // _SAMPLE_STEMS + 1]
    fewest = max(_FEWEST_REPEATS, len(sample) * _USUAL_SHARE)
    # From the outside in. Several fields or tags may stand in a row.
    opening = [
        _title,
        _kind,
        _brackets,
        _opening_sign,
        _number,
        _name,
        *[_field] * 3,
        _title,
        *[_opening_tag] * 2,
    ]
    for trimming in [*opening, _instruction, _closing_tag, _closing_sign]:
        alike = defaultdict(list)
        for rows in (stem.rows for stem in sample if stem.rows):
            if cut := trimming(rows):
                alike[cut[0]].append(rows)
        for shape, found in alike.items():
            if len(found) >= fewest and _is_no_wording(trimming, found):
                _apply(trimming, shape, stems)


def _apply(trimming: _Trimming, shape: str, stems: Sequence[Stem]) -> None:
    for stem in stems:
        cut = trimming(stem.rows) if stem.rows else None
        if cut and cut[0] == shape and cut[1] and not (trimming is _title and needs_title(cut[1])):
            stem.instruction = stem.wording + "\n"
            stem.rows = cut[1]


def _is_no_wording(trimming: _Trimming, stems: list[list[Row]]) -> bool:
    """Numbers must count the questions, and fields sort them into a few kinds."""
    if trimming is _number:
        numbers = [lead.number or 0 for rows in stems if (lead := numbered_lead(rows[0].text))]
        return sum(one < two for one, two in pairwise(numbers)) >= (len(numbers) - 1) * 0.8
    if trimming is _kind:
        return len({rows[0].text for rows in stems}) * 3 <= len(stems)
    if trimming is _field:
        return len({rows[0].text for rows in stems}) <= len(stems) * _USUAL_SHARE
    return True


def _with_first(rows: list[Row], text: str) -> list[Row]:
    text = without_bold(text.strip())
    return [rows[0]._replace(text=text), *rows[1:]] if text else rows[1:]


def _with_last(rows: list[Row], text: str) -> list[Row]:
    text = without_bold(text.strip())
    return [*rows[:-1], rows[-1]._replace(text=text)] if text else rows[:-1]


def _title(rows: list[Row]) -> tuple[str, list[Row]] | None:
    below = [row for row in rows[1:] if row.role not in (roles.TOPIC, roles.DETAIL)]
    if not below or below[0].role not in (roles.TEXT, roles.HEADING) or not is_title(rows[0]):
        return None
    if below[0].line.emphasised and not (below[0].spaced or rows[0].line.heading):
        return None  # one paragraph in bold
    return ("", below) if has_question_mark(below[0]) or _is_idle(below[0].text) else None


def _kind(rows: list[Row]) -> tuple[str, list[Row]] | None:
    """A word or two beside the number, such as a brand or the type of question."""
    first = rows[0]
    if len(rows) < 2 or first.text == first.line.text or rows[1].role is not roles.TEXT:
        return None
    is_label = len(first.text) <= _LONGEST_KIND and first.text[-1:].isalnum() and not asks(first)
    return (
        ("", rows[1:])
        if is_label and not rows[1].text[:1].islower() and _is_idle(first.text)
        else None
    )


def _brackets(rows: list[Row]) -> tuple[str, list[Row]] | None:
    inner = _ENCLOSED.fullmatch(rows[0].text) if len(rows) == 1 else None
    return ("", _with_first(rows, inner[1])) if inner else None


def _opening_sign(rows: list[Row]) -> tuple[str, list[Row]] | None:
    text = rows[0].text if rows[0].role is roles.TEXT else ""
    sign = _OPENING_SIGN.match(text) or ICON.match(text)
    return ("", _with_first(rows, text[sign.end() :])) if sign else None


def _number(rows: list[Row]) -> tuple[str, list[Row]] | None:
    """A second number, or one of a kind that starts no question."""
    lead = numbered_lead(rows[0].text.replace("**", "", 2)) if rows[0].role is roles.TEXT else None
    if lead is None or not (lead.rest[:1].isupper() or lead.rest[:1] in '¿*`"“'):
        return None
    is_word = lead.word.strip(" (").lower() in phrases(Cue.QUESTION) or len(lead.word) < 3
    return (lead.word, _with_first(rows, lead.rest)) if is_word else None


def _name(rows: list[Row]) -> tuple[str, list[Row]] | None:
    named = _NAMED.match(rows[0].text)
    return ("", _with_first(rows, rows[0].text[named.end() :])) if named else None


def _field(rows: list[Row]) -> tuple[str, list[Row]] | None:
    lead = unnumbered_lead(rows[0].text.replace("**", "")) if len(rows) > 1 else None
    is_short = len(rows[0].text) <= _LONGEST_TAG and not has_question_mark(rows[0])
    return (lead.word, rows[1:]) if lead and lead.rest and is_short else None


def _opening_tag(rows: list[Row]) -> tuple[str, list[Row]] | None:
    tag = _OPENING_TAG.match(rows[0].text) if rows[0].role is roles.TEXT else None
    if tag is None or not _is_idle(tag[1]):
        return None
    return "", _with_first(rows, rows[0].text[tag.end() :])


def _instruction(rows: list[Row]) -> tuple[str, list[Row]] | None:
    last = rows[-1]
    if len(rows) < 2 or last.role is not roles.TEXT or has_question_mark(last):
        return None
    return (last.text, rows[:-1]) if _is_idle(last.text) and len(last.text) > 20 else None


def _closing_tag(rows: list[Row]) -> tuple[str, list[Row]] | None:
    text = rows[-1].text
    tag = _CLOSING_TAG.search(text, max(len(text) - _LONGEST_TAG, 0))
    if tag is None or rows[-1].role is not roles.TEXT or not _is_idle(tag[1]):
        return None
    return "", _with_last(rows, text[: tag.start()])


def _closing_sign(rows: list[Row]) -> tuple[str, list[Row]] | None:
    text = rows[-1].text
    start = max(len(text) - 20, 1)
    sign = _CLOSING_SIGN.search(text, start) or _GLUED_SIGN.search(text, start)
    if sign is None or rows[-1].role is roles.CODE:
        return None
    return "", _with_last(rows, text[: sign.start()])


def _is_idle(text: str) -> bool:
    """It is no blank, and does not tell the learner how many options to choose."""
    tells = any(mentions(text, cue) for cue in (Cue.CHOOSE, Cue.SEVERAL, Cue.MORE_THAN_ONE))
    tells &= not _POINTS.fullmatch(text)
    return any(map(str.isalnum, text)) and not tells and not is_only_labels(text.strip())
