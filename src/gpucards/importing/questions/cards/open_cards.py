"""A question without options, and its answer in words."""

import re
from collections import Counter
from itertools import takewhile

from msgspec.structs import replace

from gpucards.domain.drafts import Draft
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cards.parts import Parts
from gpucards.importing.questions.cards.stems import RUN_TOGETHER, Stem, missing_part
from gpucards.importing.questions.cues import leading, mentions, pattern
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.evidence import NO_KEY, NO_STEM
from gpucards.importing.questions.keys.forms import folded, is_only_labels, starts_with_key
from gpucards.importing.questions.keys.marks import are_judged
from gpucards.importing.questions.keys.tails import before_comments
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import TICKS
from gpucards.importing.questions.open_questions.tasks import WORKED_OUT
from gpucards.importing.questions.rows import (
    LIST_ROLES,
    WORDING_ROLES,
    Row,
    has_question_mark,
    offers_choice,
)
from gpucards.importing.questions.uncued.flags import is_flag_above

NO_OPTIONS = "The answer points at an option, and no options could be told apart."
HANDS_ON = "This is a hands-on task, which a card cannot pose."

_LEFTOVER_LABEL = re.compile(
    rf"^(?:\.|\(?[A-Ea-e]\)|[{TICKS}](?: [A-Ea-e][.)])?) (?=\S)(?!.*\b[B-Fb-f]\))"
)
_OPTIONS_IN_PARAGRAPH = re.compile(r"[?:] \(?A[.)] .{1,300}? \(?B[.)] .{1,300}? \(?C[.)] ")
_OPTIONS_IN_LINE = re.compile(r"[AB][.)、].{1,200}?[A-C][.)、].{1,200}?[CD][.)、]")
_PLACEHOLDER = re.compile(
    rf"[?_. …]{{3,}}|1[\])]|(?:\?{{3}}|todo:) [\w ]{{1,30}}"
    rf"|\W{{0,3}}(?:todo|tbd|\w* ?{pattern(Cue.PICK)} here"
    r"|(?:see (?:the )?)?(?:image|picture)(?:-based answer.{0,20}| below| above))\W{0,3}",
    re.I,
)
_ALTERNATIVES = re.compile(r"(?:[^/|]{1,80} (?:/|\| )){2,11}[^/|]{1,80}")
_FEWEST_ALIKE = 3
_LONGEST_TASK_LABEL = 20
_LONGEST_CAPTION = 60
_LONGEST_VALUE = 20
_LONGEST_PARAGRAPH = 400


def open_parts(outline: Outline, stem: Stem, is_among_choices: bool) -> Parts:
    answer: list[Row] = []
    explanation = list(stem.remarks)
    target: list[Row] | None = answer
    cue_lines = []
    is_one_paragraph = False
    for row in before_comments(outline.listed or outline.tail):
        if row.role is roles.ANSWER and not answer:
            is_one_paragraph, target = bool(row.body), answer
            answer += [reworded(row, _LEFTOVER_LABEL.sub("", row.body))] if row.body else []
            cue_lines.append(row.line.number)
        elif row.role in (roles.EXPLANATION, roles.REFERENCE, roles.ANSWER):
            target = explanation if answer or row.role is roles.REFERENCE else answer
            text = row.body if row.role is roles.EXPLANATION else row.text
            target += [reworded(row, text)] if text else []
            cue_lines.append(row.line.number)
        elif row.role in WORDING_ROLES and target is not None:
            is_new_paragraph = is_one_paragraph and row.spaced and row.role is roles.TEXT
            if target is answer and is_new_paragraph and not answer[-1].text.endswith(":"):
                target = explanation
            target.append(row)
        elif row.role in (roles.RULE, roles.TOPIC, roles.DETAIL) and not _underlines(row, target):
            target = None
    key_lines = tuple(row.line.number for row in answer[:1])
    if any(row.style == WORKED_OUT for row in outline.listed or outline.tail) and stem.rows:
        held = missing_part(stem.rows, [answer])
    else:
        held = _fault(stem.rows, answer, is_among_choices)
    if not held and (_lists_answers(outline.tail) or _is_among_options(outline, answer)):
        held = NO_OPTIONS
    return Parts(held, explanation, key_lines, cue_lines, answer)


def _underlines(row: Row, above: list[Row] | None) -> bool:
    """A rule straight under a caption, such as "Benefits:", does not end the answer."""
    if row.role is not roles.RULE or row.spaced or not above:
        return False
    caption = above[-1].text[:_LONGEST_CAPTION]
    return ":" in caption or (abs(len(caption) - len(row.text)) < 6 and caption[-1:] != ".")


def without_adverts(drafts: tuple[Draft, ...]) -> tuple[Draft, ...]:
    """A sentence that answers most open questions answers none."""
    uses = Counter(draft.note.answer for draft in drafts if draft.note.answer)
    usual = max(_FEWEST_ALIKE, uses.total() * 0.6)
    adverts = {text for text, times in uses.items() if times >= usual and _is_sentence(text)}
    return tuple(
        replace(one, note=replace(one.note, answer="", held=NO_KEY), key_lines=())
        if one.note.answer in adverts
        else one
        for one in drafts
    )


def _is_sentence(text: str) -> bool:
    return text.count(" ") > 3 and "\n" not in text


def _fault(stem: list[Row], answer: list[Row], is_among_choices: bool) -> str | None:
    if not stem:
        return NO_STEM
    if _is_hands_on(stem):
        return HANDS_ON
    if missing := missing_part(stem, [_needed(answer)]):
        return missing
    said = [row for row in answer if not row.line.heading] or answer
    if all(_PLACEHOLDER.fullmatch(row.text) or _is_hint(row) for row in said):
        return NO_KEY
    if _asks_again(answer):
        return RUN_TOGETHER
    is_offered = offers_choice(stem) or _heads_options(answer[0])
    if len(answer) == 1 and is_offered and _ALTERNATIVES.fullmatch(answer[0].text):
        return NO_OPTIONS
    may_choose = is_among_choices or answer[0].text.isdigit()
    is_choice = _points_at_option(stem, answer[0].text) or _lists_options(stem, may_choose)
    is_choice = is_choice or are_judged([*stem[1:], *answer])
    return NO_OPTIONS if is_choice or _runs_into(stem, answer) else None


def _heads_options(answer: Row) -> bool:
    """As in "Answers: RAM / Cache / Disk"."""
    return bool(leading(answer.line.text.lstrip("-* "), (Cue.OPTIONS,)))


def _is_hands_on(stem: list[Row]) -> bool:
    """Exam software names such a task above it, or captions its missing part below."""
    edges = (row.text for row in (*stem[:2], stem[-1]) if len(row.text) < _LONGEST_TASK_LABEL)
    return any(mentions(text, Cue.HANDS_ON) and not text.endswith("?") for text in edges)


def _needed(answer: list[Row]) -> list[Row]:
    """A lost picture only illustrated an answer that is long and does not speak of it."""
    kept = [row for row in answer if row.role is not roles.PICTURE or row.line.media]
    text = " ".join(row.text for row in kept)
    stands_alone = len(text) > _LONGEST_PARAGRAPH / 2 and not mentions(text, Cue.PICTURE)
    return kept if stands_alone else answer


def _is_hint(row: Row) -> bool:
    cues = leading(row.text.lstrip("-*_> "), (Cue.HINT,))
    return any(rest.lstrip("*_ ")[:1] in (":", "：") for _, rest in cues)


def _asks_again(answer: list[Row]) -> bool:
    """It ends in a question, or has them throughout. A list may well be of things to ask."""
    asked = [
        row.role in (roles.TEXT, roles.HEADING)
        and (row.text[-1:] in ("?", "？") or row.text[:1] == "¿")
        and " " in row.text
        and not row.text.endswith(("$?", " ?"))
        for row in answer
    ]
    return asked[-1] or sum(asked) >= max(2, len(asked) / 3)


def _lists_answers(tail: list[Row]) -> bool:
    """Where one word for "answer" opens several lines, it may only label options."""
    cued = [row for row in tail[:_FEWEST_ALIKE] if row.role is roles.ANSWER and row.body]
    return len({row.body for row in cued if row.style == cued[0].style}) > 1


def _is_among_options(outline: Outline, answer: list[Row]) -> bool:
    """Short lines on both sides of "Correct answer", or several under it, may be the options."""
    if not any(map(is_flag_above, outline.tail[:1])):
        return False
    above = takewhile(lambda row: not has_question_mark(row), reversed(outline.stem[1:]))
    lines = [*above, *answer]
    return len(lines) >= _FEWEST_ALIKE and all(len(row.text) <= _LONGEST_VALUE for row in lines)


def _lists_options(stem: list[Row], may_choose: bool) -> bool:
    """Lines follow a question that may offer a choice, or the stem has an option's trappings."""
    if any(row.role in (roles.FLAG, roles.BOX) for row in stem):
        return True
    if any(rest[:1] == ":" for _, rest in leading(stem[-1].text, (Cue.OPTIONS,))):
        return True
    asked = max((place for place, row in enumerate(stem) if has_question_mark(row)), default=None)
    if asked is None or not (may_choose or mentions(stem[asked].text, Cue.AMONG)):
        return False
    below = [row for row in stem[asked + 1 :] if row.role not in (roles.CODE, roles.PICTURE)]
    is_program = (
        bool(below) and below[-1].text.endswith("}") and any("{" in one.text for one in below)
    )
    return len(below) > 2 and not (is_program and len(below[-1].text) < 3)


def _runs_into(stem: list[Row], answer: list[Row]) -> bool:
    """Options that were set in one paragraph with the question."""
    text = " ".join(row.text[-_LONGEST_PARAGRAPH:] for row in [*stem[-4:], *answer[:4]])
    return bool(_OPTIONS_IN_PARAGRAPH.search(text) or _OPTIONS_IN_LINE.match(answer[0].line.text))


def _points_at_option(stem: list[Row], answer: str) -> bool:
    if is_only_labels(answer):
        is_command = len(answer) > 1 and answer.islower() and answer.isalpha()  # such as "df"
        has_list = sum(row.role in LIST_ROLES for row in stem) > 1
        return has_list or (starts_with_key(answer) and not is_command)
    return folded(answer) in {folded(row.body) for row in stem[1:] if row.role is not roles.CODE}
