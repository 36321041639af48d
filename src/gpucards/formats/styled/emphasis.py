"""Which lines stand out, where a text is set in runs of bold, underlined or coloured type."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from gpucards.domain.documents import Line

LABEL = re.compile(r"\(?(?:[A-La-l]|\d{1,3})[.):、．](?!\d)\s*")
_BULLET = re.compile(r"[-•*o] ")
_OPTION = re.compile(r"\(?[A-La-l][.):、]|[-•] ")
_NUMBERED = re.compile(r"\d[.)][^?]*")
_LETTER = re.compile(r"(?<!\S)(\(?)([A-La-l])([.):、．](?!\w\.))")
_WEIGHTLESS = re.compile(r"^ \| $|[\s.,;]")  # a bar may part two cells
_KEYS_SHARE = (0.1, 0.6)  # of all the options


class Emphasis(IntEnum):
    NONE = 0
    FAINT = 1  # in italics, or in a colour that says neither right nor wrong
    BOLD = 2
    MARKED = 3  # underlined, highlighted or coloured


Run = tuple[str, Emphasis]


class Standing(NamedTuple):
    """The ways in which a line may stand out, from the likeliest to mark a key."""

    is_emphasised: bool = False
    is_marked: bool = False
    has_emphasised_label: bool = False
    has_marked_label: bool = False
    is_faint: bool = False


def standing_of(runs: Sequence[Run]) -> Standing:
    text = "".join(run for run, _ in runs).lstrip()
    label = LABEL.match(text) or _BULLET.match(text)
    label_weight = _weight(label[0]) if label else 0
    weighed = [(weight, emphasis) for run, emphasis in runs if (weight := _weight(run))]
    if sum(weight for weight, _ in weighed) <= label_weight:
        return Standing()
    first = weighed[0][1]

    def covers(least: Emphasis) -> bool:
        """Every word, bar the label."""
        plain = sum(weight for weight, emphasis in weighed if emphasis < least)
        return plain <= (0 if first >= least else label_weight)

    opening = first if label else Emphasis.NONE
    bold, marked, faint = map(covers, (Emphasis.BOLD, Emphasis.MARKED, Emphasis.FAINT))
    return Standing(bold, marked, opening >= Emphasis.BOLD, opening is Emphasis.MARKED, faint)


def _weight(text: str) -> int:
    return len(_WEIGHTLESS.sub("", text))


def option_spans(text: str) -> list[tuple[int, int]]:
    """Where each option of a line starts and ends. Any other line is one span."""
    starts = [0]
    if first := _LETTER.match(text, len(text) - len(text.lstrip())):
        for label in _LETTER.finditer(text, first.end()):
            if label.groups() == (first[1], chr(ord(first[2]) + len(starts)), first[3]):
                starts.append(label.start())
    return list(pairwise([*starts, len(text)]))


def options_among(runs: list[Run]) -> Iterator[list[Run]]:
    """Parts a line of several options, so that each has its own emphasis."""
    for start, end in option_spans("".join(run for run, _ in runs)):
        piece, at = [], 0
        for run, emphasis in runs:
            piece.append((run[max(start - at, 0) : max(end - at, 0)], emphasis))
            at += len(run)
        yield piece


def with_telling_emphasis(lines: list[Line], standings: Mapping[int, Standing]) -> list[Line]:
    """Where every option is bold, or none, the key stands out in another way.

    `standings` is by line number.
    """
    if not standings:
        return lines
    options = {line.number: label[0] for line in lines if (label := _OPTION.match(line.text))}
    plain = Standing()

    def tells(way: int) -> bool:
        labels = Counter(label for at, label in options.items() if standings.get(at, plain)[way])
        # The style of a question often runs on into its first option.
        is_spill = way > 1 and labels.total() > 2 and max(labels.values()) > 0.7 * labels.total()
        low, high = _KEYS_SHARE
        return low * len(options) < labels.total() < high * len(options) and not is_spill

    way = next(filter(tells, range(len(plain))), 0)
    if way:
        settled = {at: standings.get(at, plain)[way] for at in options}
    else:
        settled = dict.fromkeys(_marked_unalike(lines, standings), False)
    return [
        replace(line, emphasised=settled[line.number]) if line.number in settled else line
        for line in lines
    ]


def _marked_unalike(lines: list[Line], standings: Mapping[int, Standing]) -> Iterator[int]:
    """Of a bold option and a highlighted one, either may be the reader's own pick."""
    questions: list[list[int]] = [[]]
    above = ""
    for line in (one for one in lines if one.text):
        found = _OPTION.match(line.text) or _NUMBERED.fullmatch(line.text)
        label = found[0].strip("(")[:1] if found else ""
        goes_on = label.isalpha() or label == above or (label.isdigit() and above.isdigit())
        if label in ("a", "A", "1") or (label and not goes_on):
            questions.append([])
        if label and line.emphasised:
            questions[-1].append(line.number)
        above = label
    for numbers in questions:
        if len({standings[at].is_marked for at in numbers}) > 1:
            yield from numbers
