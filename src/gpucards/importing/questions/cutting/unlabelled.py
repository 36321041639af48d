"""Part one question whose options have no labels, or whose answer has no cue."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.stems import closing_button, is_caption
from gpucards.importing.questions.cues import leading, mentions, phrases
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS
from gpucards.importing.questions.keys.forms import (
    folded,
    is_only_labels,
)
from gpucards.importing.questions.keys.marks import has_mark, is_praise, opening_verdict
from gpucards.importing.questions.keys.tails import answer_text
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import ATTEMPT, RESULT, SCORE
from gpucards.importing.questions.lines.furniture import is_score, shape_of
from gpucards.importing.questions.rows import (
    WORDING_ROLES,
    Row,
    are_table,
    asks,
    has_answer_line,
    has_question_mark,
)
from gpucards.importing.questions.uncued.flags import is_flag_above

BARE = "bare"  # the style of an option that has no label

FLAGGED = "flagged"  # likewise, under a line that judges it

_JUDGING = (roles.FLAG, roles.PICK, roles.ANSWER)
_WORDED = (roles.TEXT, roles.HEADER, roles.NUMBERED, roles.HEADING)
_AFTER_QUESTION = (*_JUDGING, roles.EXPLANATION)
_WITHIN_STEM = (roles.CODE, roles.PICTURE, roles.NOISE, roles.RULE)
_FIELDS = (roles.DETAIL, roles.TOPIC, roles.REFERENCE)
_OF_ANSWERS = (Cue.ANSWER, Cue.CHOSEN, Cue.NUMBERS, Cue.SEVERAL, Cue.TRUE)
_BLANK = re.compile(r"(?:^| )\[[^\W\d]+ [^\W\d]+\][ .]")  # as in "[your pick] is the scheduler"
_NOTE = re.compile(r"(?:NOTE|Note|Nota|Hinweis|Remarque): ")
_MARKUP = 12  # as many characters as bold and backticks may add to a text
_ROWS_AT_EDGE = 2
_FEWEST_OPTIONS = 3
LONGEST_INSTRUCTION = 45


def take_judged_answer(outline: Outline) -> bool:
    """A summary lists no options: only a cue, then each answer with its verdict under it."""
    rows = outline.stem + outline.tail
    cues = [at for at, row in enumerate(rows) if row.role in _JUDGING and not row.body]
    if not cues or not cues[0] or rows[cues[-1]].role is roles.FLAG:
        return False
    below = rows[cues[-1] + 1 : cues[-1] + 1 + MOST_OPTIONS]
    judged = [
        at for at, row in enumerate(below) if row.role is roles.VERDICT and row.text[-1] == "."
    ]
    listed = below[: judged[-1] + 1] if judged else []
    answers = [row._replace(spaced=False) for row in listed if row.role is roles.TEXT]
    if not judged or len(answers) != len(judged):
        return False
    line = rows[cues[-1]].line
    outline.stem, outline.tail = rows[: cues[0]], [Row(roles.ANSWER, line, "", False)]
    if all(below[at].verdict for at in judged):
        rest = rows[cues[-1] + 1 + len(listed) :]
        outline.tail += [*answers, Row(roles.EXPLANATION, line, "", False), *rest]
    return True


def parted_at_question(outline: Outline, frame: set[str], skipped: int = 0) -> Outline | None:
    rows, limit = [*map(_unlettered, outline.stem), *outline.tail], len(outline.stem)
    for at in _framing(outline.stem, frame) if frame else ():
        rows[at] = rows[at]._replace(role=roles.NOISE)
    if any(row.role is roles.PICK for row in outline.stem) and _heads_options(outline.tail):
        start, stem = limit + 1, [*takewhile(lambda row: row.role is not roles.PICK, outline.stem)]
    elif end_of_question := _first_explained(rows) or _end_of_question(rows, limit):
        start, stem = end_of_question + skipped, rows[: end_of_question + skipped]
    else:
        return None
    options, end = _options(rows, start)
    tail = rows[end:]
    for option in options if start > limit else ():
        word, _, rest = option[0].text.partition(" ")
        if word.lower() in phrases(Cue.RIGHT) and rest:  # the text of an icon
            option[0] = option[0]._replace(body=rest, verdict=True, style=FLAGGED)
    if len(options) > 2 and not answer_text(tail):
        tail = _closing_key(options, tail)
    if not 2 <= len(options) <= MOST_OPTIONS or are_table(stem, [one[0] for one in options]):
        return None
    if [option[0].text.endswith(":") for option in options[:2]] == [True, False]:
        return None  # a sentence that leads up to a list
    return Outline(stem, options, tail, outline.is_headed, listed=outline.listed)


def _unlettered(row: Row) -> Row:
    """A lone small letter among options without labels is one of them."""
    is_letter = row.style == "a" and not (row.body or row.bullet)
    return row._replace(role=roles.TEXT, body=row.text, value=None) if is_letter else row


def _framing(stem: Sequence[Row], frame: set[str]) -> list[int]:
    """Only at the edges of a question that has options of its own, for all may share theirs."""
    texts = [at for at, row in enumerate(stem) if row.role is roles.TEXT]
    shared = [at for at in texts if shape_of(stem[at]) in frame]
    is_judged = any(stem[at].text.lower() in phrases(Cue.TRUE, Cue.FALSE) for at in texts)
    if len(texts) - len(shared) + is_judged <= _FEWEST_OPTIONS:
        is_bare = not stem[0].body and bool(shared) and shared[-1] < texts[-1]
        return shared if is_bare and shared == texts[: len(shared)] else []
    return [at for at in shared if not _ROWS_AT_EDGE < at < len(stem) - _ROWS_AT_EDGE]


def _heads_options(tail: Sequence[Row]) -> bool:
    return bool(tail) and not tail[0].body and tail[0].style in phrases(Cue.OPTIONS)


def _closing_key(options: list[list[Row]], tail: list[Row]) -> list[Row]:
    """The tail, when the last line only repeats an option."""
    last = options[-1][0]
    alike = [one[0] for one in options[:-1] if abs(len(one[0].body) - len(last.body)) < _MARKUP]
    if alike and _wording(last) in map(_wording, alike):
        return as_answer(last, [*options.pop()[1:], *tail])
    return tail


def as_answer(key: Row, tail: list[Row]) -> list[Row]:
    return [Row(roles.ANSWER, key.line, key.text, key.spaced, key.text), *tail]


def _wording(row: Row) -> str:
    return folded(row.body)


def note_cue_in(rows: Sequence[Row]) -> str | None:
    """The line under each option, where each is explained."""
    cues = [row.text for row in rows if row.role is roles.EXPLANATION]
    return cues[0] if cues[1:2] == cues[:1] != [] else None


def _first_explained(rows: Sequence[Row]) -> int | None:
    """The first option stands above the first such line, whatever the stem ends in."""
    cue = note_cue_in(rows)
    at = next((at for at, row in enumerate(rows) if row.text == cue and not row.body), 0) - 1
    if at < 1 or rows[at].role is not roles.TEXT or has_question_mark(rows[at]):
        return None
    return at - (at > 1 and rows[at - 1].role in _JUDGING)


def _end_of_question(rows: Sequence[Row], limit: int) -> int | None:
    if any(row.role is roles.OPTIONS for row in rows[:limit]):
        return max(place for place in range(limit) if rows[place].role is roles.OPTIONS) + 1
    limit = next((at for at in range(1, limit) if rows[at].role in _AFTER_QUESTION), limit)
    stem = rows[:limit]
    worded = (row for row in stem if row.body and row.role in _WORDED)
    first = next((row for row in worded if not is_caption(row.body)), None)
    if (buttoned := next((at for at, row in enumerate(stem) if closing_button(row.text)), -1)) >= 0:
        return past_question(stem, buttoned)
    for is_end in (
        has_question_mark,
        lambda row: row.text.endswith(":") or asks(row),
        lambda row: row is first,
    ):
        if ends := [place for place, row in enumerate(stem) if is_end(row)]:
            return past_question(stem, ends[-1])
    return None


def past_question(rows: Sequence[Row], asked: int) -> int:
    """Where the listings, instructions and fields under the row that asks have ended."""
    others = (at for at in range(asked + 1, len(rows)) if not _is_part_of_question(rows[at]))
    return next(others, len(rows))


def _is_part_of_question(row: Row) -> bool:
    if _NOTE.match(row.text) or (row.spaced and _BLANK.search(row.text[:400])):
        return True
    is_short = len(row.text) <= LONGEST_INSTRUCTION
    is_instruction = is_short and (row.text.startswith("(") or _says_how(row)) and " " in row.text
    is_instruction = is_instruction and not has_mark(row)
    is_field = row.role in _FIELDS and bool(row.body)
    return row.role in _WITHIN_STEM or is_field or is_instruction or is_score(row)


def _says_how(row: Row) -> bool:
    """As "Select two answers." does, unlike the option "Select the newer driver."."""
    is_command = row.text.endswith(".") and row.text.count(" ") > 1
    if is_command and leading(row.text, (Cue.CHOOSE,)):
        return asks(row) and any(mentions(row.text, cue) for cue in _OF_ANSWERS)
    return asks(row)


def _options(rows: Sequence[Row], start: int) -> tuple[list[list[Row]], int]:
    """The options from `start` on, each with its verdict and note, and where they end."""
    note_cue = note_cue_in(rows[start:])
    lines = [row for row in rows[start : start + MOST_OPTIONS] if row.role is roles.TEXT]
    is_airy = sum(row.spaced for row in lines) > 2
    is_scored = any(row.style == SCORE for row in rows[:start])
    remarks = [row for row in lines if opening_verdict(row.text)[0] is not None]
    remarks = [] if remarks[:1] == lines[:1] else remarks  # each is an option with its verdict
    # One alone may be the result of the attempt, unless it clings to an option set apart.
    is_remarked = len(remarks) > 1 or any(is_praise(one) and is_airy for one in remarks)
    options: list[list[Row]] = []
    flag: Row | None = None
    position = start
    while position < len(rows) and len(options) <= MOST_OPTIONS:
        row, below = rows[position], rows[position + 1 : position + 2]
        is_last = not any(other.role is roles.TEXT for other in below)
        is_explained = any(other.text == note_cue for other in rows[position + 2 : position + 3])
        is_flag = is_explained and row.role is roles.ANSWER and not row.body
        if is_flag or (below and _is_flag(row, below[0], options, is_scored)):
            flag = row
        elif options and (
            row.text == note_cue
            or (is_remarked and row in remarks and rows[position - 1] not in remarks)
            or (row.role is roles.VERDICT and not _judges_attempt(rows, position))
        ):
            options[-1].append(row)
        elif not (note_cue or _may_be_within(row, options)):
            break
        elif note_cue and not flag and not (below and below[0].text == note_cue):
            if not options or row.role not in WORDING_ROLES:
                break
            options[-1].append(row)
        elif row.role is not roles.NOISE:
            above = rows[position - 1]
            is_feedback = (
                above.role is roles.VERDICT and not row.spaced and (is_airy or above.spaced)
            )
            if not (flag or note_cue) and _is_afterword(
                options, row, is_last and (row in remarks or _is_result(row))
            ):
                if above.role is not roles.VERDICT or above.text.endswith("."):
                    break
                is_feedback = True
            if flag or note_cue or (not is_feedback and _is_like(options, row)):
                options.append([as_option(row, flag)])
            elif options[-1][-1].role is roles.VERDICT:
                options[-1].append(row)
            else:
                break
            flag = None
        position += 1
    return options, position


def _may_be_within(row: Row, options: list[list[Row]]) -> bool:
    return row.role in (roles.TEXT, roles.BOX, roles.NOISE) and not (
        options and row.style == ATTEMPT
    )


def _is_result(row: Row) -> bool:
    """As "Yes, the answer is correct." is."""
    return (
        ", " in row.text[:6]
        and mentions(row.text, Cue.ANSWER)
        and len(row.text) < LONGEST_INSTRUCTION
    )


def _is_afterword(options: list[list[Row]], row: Row, is_result: bool) -> bool:
    """The attempt's result, or a sentence after options that are none and have had a verdict."""
    if not options or is_result:
        return bool(options)
    is_judged = any(one.role is roles.VERDICT for option in options for one in option)
    is_unlike = row.text.endswith(".") and not any(one[0].text.endswith(".") for one in options)
    return is_judged and is_unlike and (len(options) > 2 or options[-1][-1].text[-1] != ".")


def _is_flag(row: Row, below: Row, options: list[list[Row]], is_scored: bool) -> bool:
    """Results pages put a line such as "Correct answer" above the option that it judges."""
    if row.body or (below.role is not roles.TEXT and row.role is not roles.PICK):
        return False
    if row.role is roles.VERDICT:
        return is_scored and row.text.endswith("!")
    if row.role is roles.ANSWER:
        is_repeat = any(option[0].text == below.text for option in options)
        is_key = is_repeat or is_only_labels(below.text)
        return is_flag_above(row) and not is_key
    return row.role is roles.FLAG or (row.role is roles.PICK and not row.text.endswith((":", "：")))


def _judges_attempt(rows: Sequence[Row], position: int) -> bool:
    """A verdict with an answer line still to come is the result of the whole attempt."""
    is_bare = not rows[position].text.startswith(("(", "["))
    is_answered = is_bare and has_answer_line(rows[position : position + 40])
    return is_answered or rows[position].style == RESULT


def _is_like(options: list[list[Row]], row: Row) -> bool:
    """Options are of much the same length, and all set apart by empty lines or none."""
    longest = max((len(option[0].text) for option in options), default=0)
    if len(options) > 1 and len(row.text) > 2 * longest + LONGEST_INSTRUCTION * 2:
        return False
    if any(option[0].style == FLAGGED for option in options):
        return True
    if len(options) < 3 or options[1][0].spaced == row.spaced:
        return True
    return not row.spaced and len(row.text) <= 2 * longest


def as_option(row: Row, flag: Row | None) -> Row:
    body = row.body if row.role is roles.BOX else row.text
    if flag is None or flag.role is roles.PICK:
        return row._replace(body=body, style=BARE)
    verdict = flag.verdict is not False
    return row._replace(body=body, verdict=verdict, style=FLAGGED, flag_line=flag.line.number)
