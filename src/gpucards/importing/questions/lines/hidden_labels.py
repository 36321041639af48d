"""Options whose label or bullet is hidden by a mark, or stands after their text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.lines.labels import read_label
from gpucards.importing.questions.rows import WORDING_ROLES, Row, has_question_mark

_Options = dict[int, Row]  # by position, as they read with the mark moved

_MARK = re.compile(
    r"(?P<sign>:\w{1,20}:|[^\w\s(\[`\"'*¿¡]{1,4}+|\*{2,3}+(?!.*\*)|[(\[][^()\[\]]{1,16}[)\]]"
    r"|[Xx_](?= )) ?(?:(?P<label>\(?[A-Ha-h])(?:~~|==)?(?P<close>[.)])(?:~~|==)? ?)?(?=\S)"
)
_WITHIN_LABEL = re.compile(r"^([A-Ha-h]) ?(\([^()]{1,16}\)|[✓✔✅])(?=[.)] )")
_WRAPPING = {"~~": "~~{}~~", "==": "**{}**"}
_MOVED = {"X": "{} X", "x": "{} X", "_": "{}"}
_MAY_HIDE = (roles.TEXT, roles.BULLET, roles.BOX)
_APART = "apart"  # a style of their own keeps such options from a list in the stem
_FIRST_LABELS = ("A.", "A)", "a.", "a)")
_FEWEST_REPEATS = 3
_MOST_ROWS_IN_RUN = 24


def free_hidden_labels(rows: list[Row]) -> None:
    """As in "★B. text", "B(correct). text" and "~~A. text~~", or "✓ text" among bullets."""
    lettered: defaultdict[str, _Options] = defaultdict(dict)
    bulleted: defaultdict[str, _Options] = defaultdict(dict)
    for at, mark in _marks(rows):
        row, words = rows[at], _moved(mark["sign"], mark.string[mark.end() :])
        if mark["label"]:
            text = f"{row.bullet} {mark['label']}{mark['close']} {words}".lstrip()
            lettered[mark["sign"]][at] = read_label(row.line, text, row.spaced)
        elif not row.bullet and (bullet := max(_bullets_beside(rows, at))):
            item = row._replace(role=roles.BULLET, body=words, verdict=None, bullet=bullet)
            bulleted[mark["sign"]][at] = item
    freed = {at: option for options in lettered.values() for at, option in options.items()}
    chosen = [options for options in lettered.values() if _are_in_runs(rows, options, freed)]
    chosen += [options for options in bulleted.values() if _move_among_bullets(rows, options)]
    for options in chosen:
        for at, option in options.items():
            rows[at] = option


def with_bullets_joined(rows: list[Row]) -> list[Row]:
    """A copied radio button may leave a bullet on a line of its own, above its option."""
    joined: list[Row] = []
    for row in _without_stacked_bullets(rows):
        if row.role is roles.TEXT and joined and _is_lone_bullet(bullet := joined[-1]):
            text = f"{bullet.text} {row.text}"
            option = read_label(row.line, text, bullet.spaced, may_have_label=False)
            joined[-1] = option._replace(style=_APART)
        else:
            joined.append(row)
    return joined


def _without_stacked_bullets(rows: list[Row]) -> list[Row]:
    """Copied from a PDF, the bullets of a list may all come before its items."""
    lone = {at for at, row in enumerate(rows) if _is_lone_bullet(row) and not row.text.isascii()}
    stacked = {at for at in lone if at - 1 in lone or at + 1 in lone}
    return [row for at, row in enumerate(rows) if at not in stacked] if stacked else rows


def _is_lone_bullet(row: Row) -> bool:
    return row.role is roles.BULLET and not row.body


def with_labels_first(rows: list[Row]) -> list[Row]:
    """A PDF may draw each label after its option, so that it ends the line or has the next one."""
    ends = [at for at, row in enumerate(rows) if row.text.endswith(_FIRST_LABELS) and at]
    runs = [run for at in ends if (run := _closing_labels(rows, at))[1:]]
    sure = [run for run in runs if run[2:] and _closes_options(rows, run)]
    if len(sure) * 2 <= max(len(runs), 2):
        return rows
    moved: dict[int, Row | None] = {}
    for at in (at for run in runs for at in run):
        own, label = at - (len(rows[at].text) == 2), rows[at].text[-2:]
        text = rows[own].text.removesuffix(label).rstrip()
        moved |= {at: None, own: read_label(rows[own].line, f"{label} {text}", rows[own].spaced)}
    return [new for at, row in enumerate(rows) if (new := moved.get(at, row))]


def _closing_labels(rows: Sequence[Row], start: int) -> list[int]:
    letter, close = rows[start].text[-2], rows[start].text[-1]
    step = 1 + (len(rows[start].text) == 2)

    def closes(at: int) -> bool:
        label = chr(ord(letter) + (at - start) // step) + close
        is_own = rows[at].text == label if step > 1 else rows[at].text.endswith(label)
        return is_own and rows[at + 1 - step].role is roles.TEXT

    return list(takewhile(closes, range(start, min(start + _MOST_ROWS_IN_RUN, len(rows)), step)))


def _closes_options(rows: Sequence[Row], run: list[int]) -> bool:
    """Unlike options such as "Class A.", and labels that each have their text under them."""
    if run[1] == run[0] + 1:
        return len({rows[at].text[:-2] for at in run}) == len(run)
    if has_question_mark(rows[run[0] - 1]) or rows[run[0] - 1].text.endswith(":"):
        return False
    after = rows[run[-1] + 1 : run[-1] + 2]
    return all(
        row.role not in WORDING_ROLES - {roles.NUMBERED} or has_question_mark(row) for row in after
    )


def _marks(rows: Sequence[Row]) -> Iterator[tuple[int, re.Match[str]]]:
    for at, row in enumerate(rows):
        if row.role in _MAY_HIDE:
            text = row.body if row.bullet else row.line.text
            text = _WITHIN_LABEL.sub(r"\2\1", text) if text[1:2] in " (✓✔✅" else text
            if (text[:1] in _MOVED or not text[:1].isalnum()) and (mark := _MARK.match(text)):
                yield at, mark


def _moved(sign: str, words: str) -> str:
    if sign in _WRAPPING:
        return _WRAPPING[sign].format(words.removesuffix(sign))
    return _MOVED[sign].format(words) if sign in _MOVED else f"{sign} {words}"


def _are_in_runs(rows: Sequence[Row], options: _Options, freed: _Options) -> bool:
    """Most stand where their letter is missing, unlike an answer line such as "=> B. text".

    A sign on every item of its runs is no mark: it may be a margin, or a drawing of folders.
    """

    def letter(at: int) -> int | None:
        row = freed.get(at) or rows[at % len(rows)]
        return row.value if row.role is roles.LETTERED else None

    neighbours = [
        [at + step for step in (-1, 1) if letter(at + step) == (option.value or 0) + step]
        for at, option in options.items()
    ]
    beside_others = sum(any(at not in options for at in own) for own in neighbours)
    return sum(map(bool, neighbours)) * 2 > len(options) and beside_others * 4 >= len(options)


def _move_among_bullets(rows: Sequence[Row], options: _Options) -> bool:
    """A remark on an option never comes first, and a remark on the question never in between."""
    sides = Counter(tuple(map(bool, _bullets_beside(rows, at))) for at in options)
    return len(options) >= _FEWEST_REPEATS and sides[False, True] > 0 and sides[True, True] > 0


def _bullets_beside(rows: Sequence[Row], at: int) -> list[str]:
    """Of the items straight above and below; empty where there is none."""
    indent = rows[at].line.indent
    return [
        other.bullet if other.role is roles.BULLET and abs(other.line.indent - indent) <= 1 else ""
        for other in (rows[max(at - 1, 0)], rows[min(at + 1, len(rows) - 1)])
    ]
