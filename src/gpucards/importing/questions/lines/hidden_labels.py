"""Options whose label or bullet is hidden by a mark. The mark moves to the option's text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.lines.labels import read_label
from gpucards.importing.questions.rows import Row

_Options = dict[int, Row]  # by position, as they read with the mark moved

_MARK = re.compile(
    r"(?P<sign>:\w{1,20}:|[^\w\s(\[`\"'*]{1,4}+|\*{2,3}+(?!.*\*)|[(\[][^()\[\]]{1,16}[)\]]"
    r"|[Xx_](?= )) ?(?:(?P<label>\(?[A-Ha-h])(?:~~|==)?(?P<close>[.)])(?:~~|==)? ?)?(?=\S)"
)
_WRAPPING = {"~~": "~~{}~~", "==": "**{}**"}
_MOVED = {"X": "{} X", "x": "{} X", "_": "{}"}
_MAY_HIDE = (roles.TEXT, roles.BULLET, roles.BOX)
_FEWEST_REPEATS = 3


def free_hidden_labels(rows: list[Row]) -> None:
    """As in "★B. text" and "~~A. text~~", or "✓ text" among bullets."""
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


def _marks(rows: Sequence[Row]) -> Iterator[tuple[int, re.Match[str]]]:
    for at, row in enumerate(rows):
        if row.role in _MAY_HIDE:
            text = row.body if row.bullet else row.line.text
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
