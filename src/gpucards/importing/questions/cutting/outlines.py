"""Divide a block into questions, and each into its stem, its options and what follows them."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from msgspec import Struct, field

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions
from gpucards.importing.questions.cutting.blocks import Block
from gpucards.importing.questions.cutting.edges import option_end, stem_start
from gpucards.importing.questions.cutting.runs import Run, find_runs
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS
from gpucards.importing.questions.keys.forms import (
    folded,
    is_only_labels,
    starts_with_key,
    truth_of,
)
from gpucards.importing.questions.keys.marks import has_mark, opening_verdict, read_marks
from gpucards.importing.questions.keys.sides import keys_come_first
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.furniture import is_slight
from gpucards.importing.questions.rows import Row, are_truths, asks, has_question_mark

_ANSWERING = (roles.ANSWER, roles.REVEAL, roles.PICK)
_STEM_ROLES = frozenset({roles.TEXT, roles.HEADING, roles.HEADER, roles.NUMBERED, roles.PICTURE})
_ROWS_OF_QUESTION = 4
_LONGEST_COMBINATION = 60
_MOST_ROWS_IN_STEM = 40


class Outline(Struct):
    stem: list[Row]
    options: list[list[Row]]
    tail: list[Row]
    is_headed: bool = False
    in_key_list: bool = False
    listed: list[Row] = field(default_factory=list)  # its entry in a key list
    listed_elsewhere: bool = False  # that entry is in another file
    preface: list[Row] = field(default_factory=list)  # left out, above the stem

    @property
    def number(self) -> int | None:
        return self.stem[0].value if self.is_headed else None

    @property
    def rows(self) -> list[Row]:
        return [*self.stem, *(row for option in self.options for row in option), *self.tail]

    @property
    def layout(self) -> tuple[object, ...]:
        """Equal for the questions of one source."""
        head, first = self.options[0][0] if self.options else None, self.stem[0]
        return (
            (head.role, head.style, head.bullet) if head else None,
            (first.role, first.line.heading) if self.is_headed else None,
        )


class _Core(Struct):
    """The options or, in an open question, the answer: what the rest is grown from."""

    start: int
    end: int
    run: Run | None = None
    answer: int | None = None  # where its first answer row stands

    @property
    def heads(self) -> list[int]:
        return self.run.heads if self.run else []


def outlines_of(block: Block) -> Iterator[Outline]:
    """A block with neither options nor an answer gives one outline that is all stem."""
    rows = block.rows
    if block.is_open:
        cue = next(at for at, row in enumerate(rows) if row.role is roles.ANSWER)
        yield Outline(rows[:cue], [], rows[cue:], is_headed=True)
        return
    cores = _cores(rows, block.is_headed)
    if not cores:
        if rows:
            yield Outline(rows, [], [], block.is_headed, block.in_key_list)
        return
    if block.is_headed and len(cores) == 1:  # as most are
        outline = _outline(rows, cores[0], 0, len(rows))
        outline.is_headed, outline.in_key_list = True, block.in_key_list
        yield outline
        return
    floors = [0, *(core.end for core in cores[:-1])]
    starts = [
        0 if block.is_headed and floor == 0 else stem_start(rows, floor, core.start)
        for floor, core in zip(floors, cores, strict=True)
    ]
    if not block.is_headed and (answers := _leading_answers(rows, cores)):
        cores = [
            _Core(core.start, core.end, core.run, at)
            for core, at in zip(cores[1:], answers, strict=True)
        ]
        starts = answers
    elif not block.is_headed and len(cores) > 2:
        starts = _after_remarks(rows, cores, starts)
    for core, start, end in zip(cores, starts, [*starts[1:], len(rows)], strict=True):
        is_first = core is cores[0]
        outline = _outline(rows, core, start, end)
        outline.is_headed, outline.in_key_list = block.is_headed and is_first, block.in_key_list
        outline.preface = rows[:start] if is_first else []
        yield outline


def _after_remarks(rows: list[Row], cores: list[_Core], starts: list[int]) -> list[int]:
    """A sentence under the last key, and under most others, is no part of the next question."""

    def remark_end(core: _Core, limit: int) -> int | None:
        below = rows[core.end : min(limit, core.end + 2)] if core.answer is not None else []
        lines = takewhile(lambda row: row.role is roles.TEXT and not row.spaced, below)
        return next((at for at, row in enumerate(lines, core.end + 1) if row.text[-1] == "."), None)

    later = {
        place: end
        for place, (above, core) in enumerate(pairwise(cores), 1)
        if starts[place] == above.end and (end := remark_end(above, core.start - 1))
    }
    if not remark_end(cores[-1], len(rows)) or len(later) * 2 < len(cores):
        return starts
    return [later.get(place, start) for place, start in enumerate(starts)]


def _leading_answers(rows: list[Row], cores: list[_Core]) -> list[int]:
    """Where each key stands, if they head their questions."""
    answers = [core.answer for core in cores if core.answer is not None]
    if len(cores) < 2 or cores[0].run or cores[-1].answer is not None:
        return []
    is_regular = len(answers) == len(cores) - 1 and all(core.run for core in cores[1:])
    if not is_regular or not starts_with_key(rows[answers[0]].body):
        return []
    options = [[rows[head] for head in core.heads] for core in cores[1:]]
    return answers if keys_come_first(rows, answers, options, None) else []


def _outline(rows: list[Row], core: _Core, start: int, end: int) -> Outline:
    if core.run is None:
        return Outline(rows[start : core.start], [], rows[core.start : end])
    heads = core.run.heads
    last = option_end(rows, heads, end)
    options = [rows[head:stop] for head, stop in zip(heads, [*heads[1:], last], strict=True)]
    stem, tail = rows[start : heads[0]], rows[last:end]
    if (
        core.answer is not None
        and core.answer < heads[0]
        and _is_folded(rows, core.answer, heads[0])
    ):
        stem, tail = rows[start : core.answer], rows[core.answer : heads[0]] + tail
    elif core.answer is not None and core.answer < heads[0]:
        stem = [row for row in stem if row.role is not roles.ANSWER]
        tail = [
            row for row in rows[start : heads[0]] if row.role is roles.ANSWER and row.body
        ] + tail
    return Outline(stem, options, tail)


def _cores(rows: list[Row], is_headed: bool) -> list[_Core]:
    runs = {run.heads[0]: run for run in find_runs(rows, is_headed)}
    cores: list[_Core] = []
    position = int(is_headed)
    while position < len(rows):
        if run := runs.get(position):
            _place_run(rows, cores, run, is_headed)
            position = run.heads[-1] if cores and cores[-1].run is run else position
        elif rows[position].role is roles.ANSWER:
            _place_answer(rows, cores, position, is_headed)
        position += 1
    return cores


def _place_answer(rows: list[Row], cores: list[_Core], position: int, is_headed: bool) -> None:
    current = cores[-1] if cores else None
    if current is None:
        cores.append(_Core(position, position + 1, answer=position))
        return
    reach = _ROWS_OF_QUESTION if current.run or is_headed else MOST_OPTIONS
    above = rows[max(current.end, position - reach) : position]
    asked = [row for row in above if row.role is roles.TEXT and has_question_mark(row)]
    is_next = not is_headed and current.answer is not None and _asks_again(rows[position], above)
    between = rows[max(current.end, position - MOST_OPTIONS - 1) : position]
    is_next |= current.answer is not None and _is_ruled_off(between)
    is_next |= current.run is None and any(row.spaced and asks(row) for row in above[-1:])
    if is_next or (asked and (not is_headed or asked[-1] is above[-1])):
        cores.append(_Core(position, position + 1, answer=position))
    elif current.answer is None:
        current.answer, current.end = position, position + 1


def _is_ruled_off(between: list[Row]) -> bool:
    """A rule, and under it a question and its unlabelled options."""
    below = list(takewhile(lambda row: row.role is roles.TEXT, reversed(between)))
    is_under_rule = len(below) < len(between) and between[-len(below) - 1].role is roles.RULE
    return is_under_rule and len(below) > 2


def _asks_again(answer: Row, above: list[Row]) -> bool:
    """The text between two answer lines is a question, though it has no question mark."""
    if not above or (
        above[-1].role is not roles.TEXT
        and not (above[-1].bullet and above[-1].spaced and len(above) == 1)
    ):
        return False
    is_paragraph = any(row.spaced for row in above) and not answer.spaced
    is_judged = above[-1].spaced and truth_of(answer.body) is not None
    is_quoted = len(above) > 2 and folded(answer.body) in [folded(row.text) for row in above]
    return (
        is_judged
        or is_quoted
        or (is_paragraph and (len(above) > 2 or not starts_with_key(answer.body)))
    )


def _place_run(rows: list[Row], cores: list[_Core], run: Run, is_headed: bool) -> None:
    current = cores[-1] if cores else None
    core = _Core(run.heads[0], run.heads[-1] + 1, run)
    if current is None:
        if run.is_clear or _is_options(rows, run, is_headed):
            cores.append(core)
    elif current.run is None and _awaits_options(rows, current, run, is_headed):
        core.answer = current.answer
        cores[-1] = core
    elif current.run and _is_commentary(rows, current, run):
        return
    elif current.run and current.answer is None and _supersedes(rows, current.run, run, is_headed):
        cores[-1] = core
    elif _begins_question(rows, current, run, is_headed):
        cores.append(core)


def _awaits_options(rows: list[Row], core: _Core, run: Run, is_headed: bool) -> bool:
    """The answer line came first, or "Answers:" heads the options."""
    answer = rows[core.start]
    between = rows[core.start + 1 : min(run.heads[0], core.start + _MOST_ROWS_IN_STEM)]
    is_next = all(row.role in (roles.OPTIONS, roles.DETAIL, roles.TOPIC) for row in between)
    if _is_folded(rows, core.start, run.heads[0]):
        key = between[0].body or between[0].text
        is_quoted = folded(key) in [folded(rows[head].body) for head in run.heads]
        return is_headed and (is_quoted or (run.is_clear and is_only_labels(key)))
    if not answer.body:
        is_all_right = all(rows[head].verdict for head in run.heads)
        return is_next and run.is_clear and len(run.heads) > 2 and not is_all_right
    if is_next:
        # Bullets under an answer that has its own words say more about it.
        return run.is_clear or is_only_labels(answer.body)
    has_no_stem = not any(row.body for row in rows[: min(core.start, 9)] if row.role in _STEM_ROLES)
    return is_headed and has_no_stem and run.is_clear and not _rejects_others(rows, run, answer)


def _is_folded(rows: list[Row], answer: int, options: int) -> bool:
    """The key stands under its cue, in a fold that ends above the options."""
    return not rows[answer].body and answer + 2 < options and rows[options - 1].role is roles.RULE


def _rejects_others(rows: list[Row], run: Run, answer: Row) -> bool:
    """An entry of a key list may go through the wrong options."""
    letters = {chr(ord("A") + (rows[head].value or 0)) for head in run.heads}
    is_judging = any(mentions(rows[run.heads[0] - 1].text, cue) for cue in (Cue.WRONG, Cue.NOT))
    return is_judging and run.role is roles.LETTERED and answer.body[0].upper() not in letters


def _row_after(rows: list[Row], run: Run) -> Row | None:
    end = option_end(rows, run.heads, len(rows))
    after = (row for row in rows[end : end + 4] if row.role not in (roles.NOISE, roles.RULE))
    return next(after, None)


def _is_answered(rows: list[Row], run: Run) -> bool:
    after = _row_after(rows, run)
    return after is not None and after.role in _ANSWERING


def _is_marked(rows: list[Row], run: Run) -> bool:
    judged = (rows[head + 1].role is roles.VERDICT for head in run.heads[:-1])
    return 0 < sum(has_mark(rows[head]) for head in run.heads) < len(run.heads) or any(judged)


def _is_ticked(rows: list[Row], run: Run) -> bool:
    """More surely marked than by bold, which any list may have."""
    ticks = sum(bool(rows[at].verdict or read_marks(rows[at].body).verdict) for at in run.heads)
    return 0 < ticks < len(run.heads)


def _is_options(rows: list[Row], run: Run, is_headed: bool) -> bool:
    """Whether a plain list stands where options would."""
    above = rows[max(run.heads[0] - _MOST_ROWS_IN_STEM, 0) : run.heads[0]]
    if not above or any(row.role in (roles.EXPLANATION, roles.PICK) for row in above):
        return False
    if above[-1].role is roles.OPTIONS or _is_answered(rows, run):
        return True
    after = _row_after(rows, run)
    if after is not None and after.role is roles.TEXT and has_question_mark(after) and is_headed:
        return _is_marked(rows, run)
    return is_headed or any(map(asks, last_rows(above))) or _is_ticked(rows, run)


def _is_commentary(rows: list[Row], earlier: _Core, run: Run) -> bool:
    """The run goes through the options again, judging or explaining them."""
    wordings = {folded(rows[head].body)[:25] for head in earlier.heads[:MOST_OPTIONS]} - {""}
    above = rows[run.heads[0] - 1]
    if above.role in _STEM_ROLES and has_question_mark(above) and len(above.text) > 45:
        return False
    bodies = [rows[head].body for head in run.heads]
    judged = sum(opening_verdict(body)[0] is not None for body in bodies)
    repeated = sum(folded(body)[:25].startswith(tuple(wordings)) for body in bodies)
    is_introduced = above.role is not roles.TEXT or above.text.endswith((":", ":**"))
    is_introduced &= earlier.answer is None or not _is_answered(rows, run)
    return judged * 2 > len(bodies) or (repeated * 2 > len(bodies) and is_introduced)


def _supersedes(rows: list[Row], earlier: Run, later: Run, is_headed: bool) -> bool:
    """The earlier run was a list within the stem."""
    start = earlier.heads[-1] + 1
    between = rows[start : min(later.heads[0], start + _MOST_ROWS_IN_STEM + 1)]
    if len(between) > _MOST_ROWS_IN_STEM or any(
        row.role in (roles.EXPLANATION, roles.REVEAL, roles.COMMENTS) for row in between
    ):
        return False
    if not (between or rows[earlier.heads[-1]].body):
        return False  # the steps of the last option
    if between and between[-1].role is roles.OPTIONS:
        return is_headed
    if not earlier.is_clear:
        if between and _is_ticked(rows, earlier):
            return False
        return later.is_clear or (
            not _is_marked(rows, earlier)
            and (_is_answered(rows, later) or _is_marked(rows, later))
            and is_headed
        )
    if _is_checklist(rows, earlier) and any(map(has_question_mark, between)):
        return is_headed
    if rows[earlier.heads[0]].style == "A|" and any(map(has_question_mark, between)):
        return rows[later.heads[0]].style != "A|" and not _is_marked(rows, earlier)
    if sum(_names_labels(rows[head].body) for head in later.heads) * 2 > len(later.heads):
        return not _is_marked(rows, earlier) and (is_headed or not between)
    is_same_style = rows[earlier.heads[0]].style == rows[later.heads[0]].style
    if _is_marked(rows, earlier) or is_same_style or (between and not is_headed):
        return False
    return later.is_clear or (later.role is roles.NUMBERED and _is_answered(rows, later))


def _is_checklist(rows: list[Row], run: Run) -> bool:
    """Ticks and crosses that a colon leads up to, and no question."""
    above = rows[max(run.heads[0] - _MOST_ROWS_IN_STEM, 0) : run.heads[0]]
    is_judged = all(rows[at].role is roles.BOX and rows[at].verdict is not None for at in run.heads)
    is_led_up_to = any(row.text.endswith(":") for row in above[-1:])
    return is_judged and is_led_up_to and not any(map(asks, above))


def _names_labels(text: str) -> bool:
    """As "A, C and D only" does."""
    words = re.findall(r"\w+", text[:_LONGEST_COMBINATION])
    return sum(len(word) == 1 and word.isalpha() for word in words) >= max(2, len(words) - 2)


def _begins_question(rows: list[Row], current: _Core, run: Run, is_headed: bool) -> bool:
    above = rows[max(current.end, run.heads[0] - _MOST_ROWS_IN_STEM) : run.heads[0]]
    wording = [row for row in above if row.role in _STEM_ROLES]
    if not wording:
        return False
    last_words = last_rows(wording)
    is_asked = any(map(has_question_mark, last_words))
    if _is_answered(rows, run):
        return run.is_clear or is_asked or not is_headed
    is_explaining = any(row.role in (roles.EXPLANATION, roles.COMMENTS) for row in above)
    if run.is_clear and not is_headed:
        return is_asked or _is_marked(rows, run) or not is_explaining
    is_just_asked = any(map(has_question_mark, last_words[-1:]))
    if run.is_clear:
        is_first = rows[run.heads[0]].value in (0, None)
        is_alike = current.answer is None and len(run.heads) == len(current.heads)
        is_apart = is_alike and wording[-1] is above[-1] and above[-1].spaced
        is_apart &= " " in above[-1].text or not above[-1].text.isascii()
        return is_first and (is_just_asked or ((is_asked or is_apart) and not is_explaining))
    if not is_headed and above[-1] is wording[-1] and are_truths([rows[at] for at in run.heads]):
        return True
    is_like_the_last = current.run is not None and current.run.role is run.role
    if is_like_the_last and wording[-1] is above[-1] and _is_marked(rows, run) and not is_headed:
        return len(run.heads) == len(current.heads) or above[-1].spaced
    return not is_headed and is_just_asked and (is_like_the_last or not is_explaining)


def last_rows(rows: list[Row]) -> list[Row]:
    """Where a question would be, above the scores and buttons that a page may put under it."""
    end = len(rows)
    while end and is_slight(rows[end - 1]):
        end -= 1
    return rows[max(end - _ROWS_OF_QUESTION, 0) : end]
