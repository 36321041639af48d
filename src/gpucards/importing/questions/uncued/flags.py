"""Give a results page's verdicts to their options, on whichever side of them they stand."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import pattern, phrases
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import read_label
from gpucards.importing.questions.rows import LIST_ROLES, Row, has_question_mark

_BEFORE_LABEL = re.compile(
    rf"[(\[]? ?(?i:(?P<wrong>{pattern(Cue.WRONG)})|{pattern(Cue.RIGHT, Cue.ANSWER)})"
    r"(?P<closed> ?[)\]])?[\s:!>→–-]{1,4}(?=\(?[A-Ha-h][.)] )"
)
_MAY_FLAG = (roles.ANSWER, roles.TEXT, roles.FLAG, roles.VERDICT, roles.PICK)
_RIGHT = phrases(Cue.RIGHT)
_ICON_TEXTS = tuple(sorted(map(str.capitalize, phrases(Cue.ICON))))
_ICON_TEXT = re.compile(rf"(.*?[^\s:(–—-])\s*({'|'.join(_ICON_TEXTS)})")
_ENDS_SENTENCE = re.compile(rf"(?i:{pattern(Cue.IS, Cue.NOT, Cue.AND, Cue.CONTRAST, Cue.FILLER)})$")
_EDGE = 60
_SHORTEST_QUESTION = 20
_FEWEST_REPEATS = 3


def with_flags_taken(rows: list[Row]) -> list[Row]:
    """The verdict may stand before the label, after the text, or on a line above or below."""
    _enclose_last_words(rows)
    flags = [at for at, row in enumerate(rows) if row.role in _MAY_FLAG]
    _restore_labels(rows, [at for at in flags if _may_hide_label(rows, at)])
    lines = [at for at in flags if not rows[at].body]
    taken = {at + 1 for at in lines if _repeats_pick(rows, at)}
    for at in taken:
        rows[at - 1] = rows[at - 1]._replace(body=rows[at].text)
    lines = [at for at in lines if _is_flag_line(rows[at])]
    below = lines if _stand_below(rows, lines) else [at for at in lines if _is_in_item(rows, at)]
    for at in below:
        row = rows[at]._replace(role=roles.VERDICT, verdict=rows[at].verdict is not False)
        rows[at] = row._replace(text=f"({row.text})")
    if lines := sorted({*lines} - {*below}):
        for at in _above_letters(rows, lines):
            flag, option = rows[at : at + 2]
            text = f"{option.text} ({flag.text})"
            rows[at + 1] = option._replace(text=text, verdict=flag.verdict is not False)
            taken.add(at)
        taken.update(_unplaced_cheers(rows, [at for at in lines if at not in taken]))
    return [row for at, row in enumerate(rows) if at not in taken] if taken else rows


def _enclose_last_words(rows: list[Row]) -> None:
    """The text of an icon runs on from its option, as in "sinfo Incorrect"."""
    found = {
        at: word
        for at, row in enumerate(rows)
        if row.text.endswith(_ICON_TEXTS)
        and (word := _ICON_TEXT.fullmatch(row.body[-_EDGE:]))
        and (row.role is roles.LETTERED or (row.role is roles.TEXT and " " in word[2]))
        and not _ENDS_SENTENCE.search(word[1])
    }
    if len(found) < _FEWEST_REPEATS or len(found) * 3 < sum(row.value == 0 for row in rows):
        return
    for at, word in found.items():
        # One word may be said of a pick, which a tick keeps open.
        mark = f"({word[2]})" if " " in word[2] else "✓" if word[2].lower() in _RIGHT else "✗"
        text = f"{rows[at].text.removesuffix(word[2]).rstrip()} {mark}"
        rows[at] = read_label(rows[at].line, text, rows[at].spaced)


def _repeats_pick(rows: Sequence[Row], at: int) -> bool:
    """Under "Your answer", a letter, or an option that is said again, is no key."""
    if rows[at].role is not roles.PICK or at + 1 == len(rows):
        return False
    if rows[at + 1].role is roles.LETTERED:
        return not rows[at + 1].body
    near = reversed(rows[max(at - MOST_OPTIONS, 0) : at])
    above = takewhile(lambda row: not has_question_mark(row), near)
    return any(row.role is roles.TEXT and row.text == rows[at + 1].text for row in above)


def _letter(rows: Sequence[Row], at: int) -> int | None:
    return rows[at].value if 0 <= at < len(rows) and rows[at].role is roles.LETTERED else None


def _may_hide_label(rows: Sequence[Row], at: int) -> bool:
    is_near = roles.LETTERED in (rows[max(at - 1, 0)].role, rows[min(at + 1, len(rows) - 1)].role)
    return is_near and len(rows[at].body) >= len("A. x")


def _restore_labels(rows: list[Row], flags: Sequence[int]) -> None:
    """Only where one stands between A and C is a line such as "Answer: B. text" an option."""
    found = {at: mark for at in flags if (mark := _BEFORE_LABEL.match(rows[at].text))}
    options = {
        at: read_label(rows[at].line, rows[at].text[mark.end() :], rows[at].spaced)
        for at, mark in found.items()
    }
    sides = {at: _sides(rows, at, option.value or 0) for at, option in options.items()}
    usual = {found[at][0] for at in found if all(sides[at])}
    for at, mark in found.items():
        follows, precedes = sides[at]
        is_first = precedes and _letter(rows, at - 1) is None
        if mark["closed"] or (mark[0] in usual and (follows or is_first)):
            text = f"{options[at].text} {mark[0].strip()}"
            rows[at] = options[at]._replace(text=text, verdict=not mark["wrong"])


def _sides(rows: Sequence[Row], at: int, letter: int) -> tuple[bool, bool]:
    return _letter(rows, at - 1) == letter - 1, _letter(rows, at + 1) == letter + 1


def is_flag_above(row: Row) -> bool:
    """Without a colon, "Correct answer" may stand above an option."""
    return row.role is roles.FLAG or (row.role is roles.ANSWER and row.text.lower() in _RIGHT)


def _is_flag_line(row: Row) -> bool:
    if row.role is roles.ANSWER:
        return not row.body and row.style in _RIGHT
    is_cheer = row.role is roles.VERDICT and bool(row.verdict) and row.text.endswith("!")
    return is_cheer or (row.role is roles.FLAG and not row.body)


def _is_in_item(rows: Sequence[Row], at: int) -> bool:
    """Indented between two bullets, it ends the first."""
    if not 0 < at < len(rows) - 1 or rows[at].spaced or ":" in rows[at].text:
        return False
    above, row, below = rows[at - 1 : at + 2]
    is_listed = above.role is below.role is roles.BULLET
    return is_listed and row.line.indent > above.line.indent == below.line.indent


def _stand_below(rows: Sequence[Row], lines: Sequence[int]) -> bool:
    """Some end their question, and none stands straight under one."""
    if any(rows[at].role is not roles.ANSWER or rows[at].text[-1] in ":：" for at in lines):
        return False
    is_lettered = any(_letter(rows, at - 1) is not None for at in lines)
    if is_lettered and not any(_is_among_letters(rows, at) for at in lines):
        return False  # they judge whole questions
    ends = sum(any(map(_opens_question, rows[at + 1 : at + 2])) for at in lines)
    # At the very end, the text may only have been cut off above the answer.
    if lines[-1:] == [len(rows) - 1]:
        ends += bool(ends) or all(_is_among_letters(rows, at) for at in lines[:-1])
    return 0 < ends < len(lines) and not any(
        has_question_mark(rows[at - 1]) or _letter(rows, at + 1) == 0 for at in lines
    )


def _is_among_letters(rows: Sequence[Row], at: int) -> bool:
    above = _letter(rows, at - 1)
    return above is not None and _letter(rows, at + 1) == above + 1


def _unplaced_cheers(rows: Sequence[Row], lines: Sequence[int]) -> list[int]:
    """Unless one closes a list, "Correct!" may as well stand above its option as below it."""
    cheers = [at for at in lines if rows[at].role is roles.VERDICT]
    after_items = [at for at in cheers if rows[at - 1].role in LIST_ROLES]
    is_closing = any(
        not any(row.role is rows[at - 1].role for row in rows[at + 1 : at + 2])
        for at in after_items
    )
    return [] if is_closing else after_items


def _opens_question(row: Row) -> bool:
    """Unlike an option that has numbered steps or a question mark of its own."""
    is_number = row.role is roles.HEADER or (row.role is roles.NUMBERED and not row.body)
    return is_number or (has_question_mark(row) and len(row.text) > _SHORTEST_QUESTION)


def _above_letters(rows: Sequence[Row], lines: Sequence[int]) -> list[int]:
    """Only the first and the last option show on which side of them the lines stand."""
    steps = {at: (_letter(rows, at - 1), _letter(rows, at + 1)) for at in lines}
    within = [at for at, (above, below) in steps.items() if below and above == below - 1]
    first = [at for at, step in steps.items() if step == (None, 0)]
    is_last = any(above is not None and below is None for above, below in steps.values())
    if within and ((first and not is_last) or any(rows[at].role is roles.FLAG for at in lines)):
        return first + within + [at for at, step in steps.items() if step[0] is None and step[1]]
    return []
