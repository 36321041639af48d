"""Tidy a stem, and tell whether it can be answered as it stands."""

import re
from collections.abc import Sequence
from itertools import chain

from msgspec import Struct, field

from gpucards.domain.holds import MISSING_PICTURE
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import SENTENCE_ENDS, reworded, without_bold
from gpucards.importing.questions.cues import HAN, any_of, leading, mentions, pattern, phrases
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.furniture import is_score
from gpucards.importing.questions.rows import Row, asks, has_question_mark

MISSING_LISTING = "The question refers to a listing that the file does not contain."

RUN_TOGETHER = "Two questions seem to have run together."

_POINTER = re.compile(r"[\^=→⇒➜]>?\s?(?=\S)")
_STATUS = "|".join(sorted(phrases(Cue.BUTTON, Cue.RIGHT, Cue.WRONG)))
_CAPTION = re.compile(
    rf"\[[^\[\]]{{0,90}}(?i:{pattern(Cue.QUESTIONS)})\]$"
    rf"|(?:- )?[(\[（【]\s?(?i:{pattern(Cue.QUESTION_TYPE)}[^()\[\]（）【】]{{0,12}}"
    rf"|\d[\d.]{{0,4}}\s?{pattern(Cue.POINTS)}|{pattern(Cue.TOPIC)} \d+)\s?[)\]）】]\s*"
    rf"|(?i:{pattern(Cue.CHOOSE)}) [1-6](?=[A-Z]|$)"
    rf"|(?i:{pattern(Cue.TOPIC, Cue.QUESTION)}) \d+:?$"
    rf"|(?i:{_STATUS})(?=[A-Z][a-z])"
)
_KEY_IN_BLANK = re.compile(r"[（(]\s{0,9}([A-H]{1,6}|[√×对错]|正确|错误)\s{0,9}[）)]")
_FIELD = re.compile(r"\*\*[\w ]{1,20}(?::\*\*|\*\*:) \S")
_FEEDBACK = ("... ", "~ ", "@ ")  # as quiz tools want it, between the question and its options
_HAN = re.compile(f"[{HAN}]")
_CAPTIONS = phrases(Cue.QUESTION, Cue.QUESTION_TYPE, Cue.BUTTON, Cue.RIGHT, Cue.WRONG)
# A quick test that spares most stems the search for whole phrases.
_PICTURE_WORDS = {
    max(set(cue.split()) - phrases(Cue.INTRODUCES) or {cue}, key=len)[:5]
    for cue in phrases(Cue.PICTURE)
}
_BUTTONS = sorted(button for button in phrases(Cue.BUTTON) if button.count(" ") > 1)
_BUTTON_ENDS = tuple(button[-4:] for button in _BUTTONS)
_CLOSING_BUTTON = re.compile(rf"(?<![^\W\d])\s(?=[A-Z])(?i:{any_of(_BUTTONS)})$")
_PLACEHOLDER = re.compile(rf"{pattern(Cue.OPTION)} [a-l]")
_EDGE_FIELDS = frozenset({roles.TOPIC, roles.DETAIL, roles.VERDICT, roles.REVEAL, roles.COMMENTS})
_NEVER_WORDING = frozenset({roles.NOISE, roles.RULE, roles.OPTIONS, roles.PICK, roles.VOTE})
_LONGEST_TITLE_WORDS = 9
_LONGEST_FIELD = 90
_MOST_FIELDS = 9


class Stem(Struct):
    rows: list[Row]
    remarks: list[Row] = field(default_factory=list)  # an explanation that precedes the options
    answers: list[Row] = field(default_factory=list)  # a key written into the stem's blank
    instruction: str = ""  # such as "Select 4", where it was no part of the wording

    @property
    def wording(self) -> str:
        text = "\n".join([row.text for row in self.rows])
        return self.instruction + text if text else ""


def read_stem(rows: Sequence[Row], is_headed: bool, options: Sequence[Row]) -> Stem:
    stem = Stem([])
    target = stem.rows
    for position, row in enumerate(rows):
        if 0 < len(stem.rows) <= _MOST_FIELDS and row.role in (
            roles.HEADER,
            roles.DETAIL,
            roles.TOPIC,
        ):
            _drop_heading(stem, rows[0], rows[position : position + _MOST_FIELDS])
        if row.role is roles.HEADER or (is_headed and position == 0):
            row = reworded(row, "" if _opens_with_detail(row.body) else row.body)
        elif stem.rows and _opens_remark(rows, position):
            target, row = stem.remarks, reworded(row, _without_sign(row.body))
        if row.role is roles.PICK and not options:
            break  # what follows is the learner's own answer
        if row.role in _NEVER_WORDING or (row.role in _EDGE_FIELDS and not stem.rows):
            continue
        if row.role in (roles.CODE, roles.PICTURE) or (row := _tidied(row, stem)).text:
            target.append(row)
    if [row.role for row in stem.rows[:2]] == [roles.BULLET]:
        stem.rows[0] = reworded(stem.rows[0], stem.rows[0].body)
    if len(stem.rows) > 1:
        _trim(stem, options)
    if stem.rows and len(options) > 2 and stem.rows[-1].text.endswith(options[-1].body):
        echo = " ".join(option.body for option in options)  # as a nested list leaves it
        asked = stem.rows[-1].text.removesuffix(" " + echo)
        stem.rows[-1] = stem.rows[-1]._replace(text=asked)
    return stem


def _drop_heading(stem: Stem, header: Row, ahead: Sequence[Row]) -> None:
    """A title and fields may stand above "Question:", or a title above the fields."""
    first, is_alone = stem.rows[0], len(stem.rows) == 1
    if ahead[0].role is roles.HEADER:
        stem.instruction += "".join(f"{row.text}\n" for row in stem.rows if _is_field(row))
        kept = [row for row in stem.rows if not _is_field(row)]
        stem.rows[:] = [] if is_alone and is_title(first) else kept
    elif is_alone and header.role is roles.HEADER and first.line is header.line:
        is_wording = first.text.endswith(SENTENCE_ENDS) or len(first.text) > _LONGEST_FIELD
        is_wording = is_wording or asks(header) or mentions(first.text, Cue.CHOOSE)
        if not is_wording and any(row.role in (roles.TEXT, roles.HEADER) for row in ahead):
            stem.rows.clear()


def _opens_with_detail(text: str) -> bool:
    """As in "Question 3  Question ID: 4821"."""
    if ":" not in text:
        return False
    rests = [rest.lstrip() for _, rest in leading(text, (Cue.DETAIL,))]
    return (
        any(rest[:1] == ":" for rest in rests) and text[-1].isalnum() and len(text) < _LONGEST_FIELD
    )


def _is_field(row: Row) -> bool:
    lead = _FIELD.match(row.text) if row.role is roles.TEXT else None
    is_terse = len(row.text) <= _LONGEST_FIELD and not row.text.endswith(SENTENCE_ENDS)
    return row.role in (roles.TOPIC, roles.DETAIL) or bool(lead and is_terse)


def _without_sign(remark: str) -> str:
    return remark.partition(" ")[2] if remark.startswith(_FEEDBACK) else remark


def _opens_remark(rows: Sequence[Row], position: int) -> bool:
    row = rows[position]
    is_feedback = row.text.startswith(_FEEDBACK) and rows[-1].text.startswith(_FEEDBACK)
    is_feedback = is_feedback and position >= len(rows) - 2 and row.role is not roles.CODE
    is_hint = row.role is roles.REFERENCE and position == len(rows) - 1 and bool(row.body)
    if not (is_feedback or is_hint) and row.role is not roles.EXPLANATION:
        return False
    return not any(map(has_question_mark, rows[position : position + 9]))


def _trim(stem: Stem, options: Sequence[Row]) -> None:
    rows = stem.rows
    if rows[0].text == rows[1].text and has_question_mark(rows[0]):
        del rows[0]  # a title that is the question
    if options and options[0].style == "A|" and len(rows) > 1 and "|" in rows[-1].text:
        has_rule = not rows[-1].text.strip("|:- ") and len(rows) > 2
        del rows[-1 - has_rule :]  # the head of the table that holds the options
    if pointer := _POINTER.match(rows[-1].text):
        quoted = rows[-1].text[pointer.end() :]
        if any(quoted == option.body for option in options):
            stem.answers.append(rows.pop()._replace(role=roles.ANSWER, body=quoted))
    while rows and (rows[-1].role in _EDGE_FIELDS or (options and is_score(rows[-1]))):
        rows.pop()
    if len(rows) > 1 and rows[0].line.heading and is_title(rows[0]) and _stands_alone(rows[1:]):
        del rows[0]


def _tidied(row: Row, stem: Stem) -> Row:
    text = without_bold(row.text)
    if not stem.rows:
        while tag := _CAPTION.match(text):
            stem.instruction += tag[0] + "\n"
            text = text[tag.end() :].lstrip(": ")
        if is_caption(text):
            stem.instruction += text + "\n"
            text = ""
    if "\t" in text and is_caption(text.rpartition("\t")[2]):
        text = text.rpartition("\t")[0].rstrip()
    text = text.removesuffix(closing_button(text)).rstrip()
    if text.endswith(":") and "? " in text:
        asked, _, after = text.rpartition("? ")
        text = asked + "?" if after[:-1].lower() in phrases(Cue.OPTIONS) else text
    return row if text == row.text else row._replace(text=text)


def closing_button(text: str) -> str:
    """As "Mark for Review", which a page sets on the line of its question."""
    found = _CLOSING_BUTTON.search(text[-_LONGEST_FIELD:]) if text.endswith(_BUTTON_ENDS) else None
    return found[0] if found else ""


def is_caption(text: str) -> bool:
    """It names the kind or the state of a question."""
    return text.lower().removesuffix(" question") in _CAPTIONS


def key_in_blank(row: Row) -> re.Match[str] | None:
    """Chinese banks write the key between the brackets that mark the blank."""
    if row.text.isascii() or not _HAN.search(row.text):
        return None
    return _KEY_IN_BLANK.search(row.text)


def take_keys_from_blanks(stem: Stem) -> None:
    for position, row in enumerate(stem.rows):
        if key := key_in_blank(row) or _KEY_IN_BLANK.fullmatch(row.text):
            stem.answers.append(Row(roles.ANSWER, row.line, key[0], False, key[1]))
            stem.rows[position] = row._replace(text=row.text.replace(key[0], "（ ）", 1))


def is_title(row: Row) -> bool:
    if not (row.line.heading or row.line.emphasised) or has_question_mark(row):
        return False
    is_terse = len(row.text.split()) <= _LONGEST_TITLE_WORDS or row.text.count(" · ") > 1
    return is_terse and not row.text.endswith(SENTENCE_ENDS)


def _stands_alone(rows: Sequence[Row]) -> bool:
    return (
        rows[0].role in (roles.TEXT, roles.HEADING)
        and len(rows[0].text) > 25
        and any(map(asks, rows))
        and not needs_title(rows)
    )


def needs_title(rows: Sequence[Row]) -> bool:
    """The wording is only a caption, or goes on from what stands above it."""
    text = rows[0].text
    is_only_caption = len(rows) == 1 and text.endswith("):") and text.partition(" (")[0].isalpha()
    return is_only_caption or text.rpartition("): ")[2].startswith(("…", "..."))


def missing_part(stem: Sequence[Row], options: Sequence[Sequence[Row]]) -> str | None:
    """Why the learner could not answer from what the card would show."""
    rows = list(chain(stem, *options))
    kinds = [row.role for row in stem]
    if roles.BOX in kinds and any(row.role is roles.BOX and row.verdict for row in stem):
        return RUN_TOGETHER
    if roles.BULLET in kinds and {row.bullet for row in stem} >= {"+", "-"}:
        return RUN_TOGETHER
    if any(row.text.endswith(" (*)") for row in stem[1:]) or any(
        closing_button(one[0].text) for one in options[1:] if one
    ):
        return RUN_TOGETHER
    pictures = [row for row in rows if row.role is roles.PICTURE]
    if pictures and any(row.line.lost_picture or row.style for row in pictures):
        return MISSING_PICTURE
    if pictures or roles.CODE in kinds:
        return None
    wording = " ".join(row.text for row in stem).lower()
    if any(map(wording.__contains__, _PICTURE_WORDS)) and _points_at_picture(wording, stem):
        return MISSING_PICTURE
    if options and options[0] and _PLACEHOLDER.fullmatch(options[0][0].text[:20].lower()):
        return MISSING_PICTURE
    if len(stem) > 1 and stem[-2].text.endswith(":") and asks(stem[-1]):
        return MISSING_LISTING if mentions(stem[-2].text, Cue.INTRODUCES) else None
    return None


def _points_at_picture(wording: str, stem: Sequence[Row]) -> bool:
    # Things also "exhibit" behaviour, and an exhibit may be typed out in the stem.
    is_verb = "exhibit" in wording and not re.search(r"(?:the|following|^|\. )\W?exhibit", wording)
    return mentions(wording, Cue.PICTURE) and not is_verb and len(stem) < 12
