"""Page headers and footers that came along with pasted text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile

from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions
from gpucards.importing.questions.cutting.runs import run_starts
from gpucards.importing.questions.keys.forms import truth_of
from gpucards.importing.questions.keys.marks import disowns_key
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import SCORE
from gpucards.importing.questions.lines.copy_buttons import copy_buttons
from gpucards.importing.questions.roles import Role
from gpucards.importing.questions.rows import WORDING_ROLES, Row, asks

_DIGITS = re.compile(r"\d+")
_IMPRINT = re.compile(r"www\.|https?://|©|All [Rr]ights [Rr]eserved|\.com\b|^[0-9A-F]{24,}$")
_SITE = re.compile(r"https?://www\.[\w.-]+/")
_LINK = re.compile(r"[-*+\d. |]{0,10}\[(.{1,500})\]\((\S{0,500})\)[* |]{0,4}")
_LEADER = re.compile(r"\.{5} ?\d{1,4}$")
_CODE_ENDINGS = (";", "{", "}", ":", "?")
_SHORTEST, _LONGEST = 10, 160
_FEWEST_PAGES = 3
_FEWEST_ROWS_ON_A_PAGE = 12
_MOST_ROWS_ON_PAGES = 120
_MOST_FURNITURE_ROWS = 6
_USUAL_SHARE = 0.6
_LONGEST_SLIGHT_LINE = 40
_WORDING = re.compile(r"[.:;{}=<>。：`$]$|[#=]|\w\(")
_WORDED = WORDING_ROLES | {roles.HEADER}
_STRUCTURE = frozenset({roles.LETTERED, roles.ANSWER, roles.HEADER, roles.NUMBERED, roles.BOX})


def without_furniture(rows: list[Row]) -> list[Row]:
    """A line goes when it recurs a page apart, in places that have nothing else in common."""
    rows = [row for row in rows if not _is_in_contents(row)]
    places = defaultdict(list)
    for position, row in enumerate(rows):
        if (
            row.role is roles.TEXT
            and _SHORTEST <= len(row.text) <= _LONGEST
            and not _ends_in_key(row)
        ):
            places[shape_of(row)].append(position)
    dropped: set[int] = set()
    for positions in places.values():
        if len(positions) >= _FEWEST_PAGES and _is_furniture(rows, positions):
            dropped.update(
                positions, _companions(rows, positions, -1), _companions(rows, positions, 1)
            )
    pages = [at for at, row in enumerate(rows) if row.role is roles.NOISE and row.style == "page"]
    pages = pages or _bare_page_numbers(rows)
    if len(pages) > 1:
        dropped.update(pages, _companions(rows, pages, -1), _companions(rows, pages, 1))
    dropped.update(_beside_options(rows), copy_buttons(rows))
    if not dropped:
        return rows
    return [
        row._replace(spaced=False) if position - 1 in dropped else row
        for position, row in enumerate(rows)
        if position not in dropped
    ]


def _bare_page_numbers(rows: list[Row]) -> list[int]:
    """Nearly all the lone numbers count up, and several questions stand between them."""
    lone = [at for at, row in enumerate(rows) if row.role is roles.TEXT and _is_count(row.text)]
    steps = [
        (at, later)
        for at, later in pairwise(lone)
        if int(rows[later].text) == int(rows[at].text) + 1 and later - at >= _FEWEST_ROWS_ON_A_PAGE
    ]
    if len(steps) < max(_FEWEST_PAGES - 1, len(lone) * _USUAL_SHARE):
        return []
    asked = sum(len(run_starts(rows[at:later])) for at, later in steps)
    return sorted({at for step in steps for at in step}) if asked > len(steps) * 1.5 else []


def _is_count(text: str) -> bool:
    return len(text) < 5 and text.isdecimal()


def _beside_options(rows: list[Row]) -> Iterator[int]:
    """A button's name or a share of votes with every option, and a form's star of "required"."""
    places = defaultdict(list)
    for at, row in enumerate(rows):
        if row.role is roles.TEXT and len(row.text) <= _LONGEST_SLIGHT_LINE and row.text[-1] != ".":
            places[shape_of(row) if row.text[-1] == "%" else row.text].append(at)
        elif row.text == "*" and any(map(shows_points, rows[at : at + 2])):
            yield at
    for positions in places.values():
        is_often = len(positions) >= max(_FEWEST_PAGES**2, len(rows) / 5)
        alternate = sum(later == at + 2 for at, later in pairwise(positions))
        if is_often and alternate > len(positions) * _USUAL_SHARE:
            above = [rows[at - 1] for at in positions]
            is_answer = sum(map(asks, above)) * 2 > len(above)
            is_answer |= truth_of(rows[positions[0]].text) is not None
            if not is_answer and all(row.body and row.role in _WORDED for row in above[1:]):
                yield from positions


def _is_in_contents(row: Row) -> bool:
    """A table of contents repeats the questions, as links or with page numbers."""
    if (
        "](" in row.text
        and not (row.line.code or row.line.heading)
        and (link := _LINK.fullmatch(row.text))
    ):
        return "?" in link[1] or link[2][:1] in "#" or row.role is roles.HEADER
    return "....." in row.text and _LEADER.search(row.text[-20:]) is not None


def _is_furniture(rows: list[Row], positions: list[int]) -> bool:
    text = rows[positions[0]].text
    if _SITE.fullmatch(text) and len(positions) > _FEWEST_PAGES * 2:
        return True  # a watermark, which falls anywhere
    gaps = sorted(later - earlier for earlier, later in pairwise(positions[1:]))
    if text.endswith(_CODE_ENDINGS) or gaps[len(gaps) // 10] < _FEWEST_ROWS_ON_A_PAGE:
        return False
    surroundings = {(_nearest(rows, at, -1), _nearest(rows, at, 1)) for at in positions}
    parts_options = (roles.LETTERED, roles.LETTERED) in surroundings
    if len({below for _, below in surroundings}) > 1 and _is_beside_page_numbers(rows, positions):
        return True
    if _IMPRINT.search(text):
        is_link = text.startswith(("http", "[", "<"))
        return len(surroundings) > 1 and (parts_options or not is_link)
    is_option = all(rows[at - 1].role is roles.LETTERED for at in positions)
    is_sentence = text.endswith(".") or text[0].islower()
    return parts_options and len(surroundings) > 1 and not (is_option or is_sentence)


def _is_beside_page_numbers(rows: list[Row], positions: list[int]) -> bool:
    """Unlike the numbers of questions, they have several sets of options between them."""
    for step in (-1, 1):
        texts = [rows[(at + step) % len(rows)].text.strip("-–[] ") for at in positions]
        numbers = [int(text) for text in texts if _is_count(text)]
        rising = sum(later == one + 1 for one, later in pairwise(numbers))
        if rising >= len(positions) * _USUAL_SHARE:
            two_pages = rows[positions[0] : min(positions[2], positions[0] + _MOST_ROWS_ON_PAGES)]
            return len(run_starts(two_pages)) > 2
    return False


def _ends_in_key(row: Row) -> bool:
    return row.text[-1] in "ABCDE" and not row.text[-2:-1].isalnum()


def _nearest(rows: list[Row], position: int, step: int) -> Role | None:
    for distance in range(1, _MOST_FURNITURE_ROWS + 1):
        other = position + step * distance
        if 0 <= other < len(rows) and rows[other].role in _STRUCTURE:
            return rows[other].role
    return None


def _companions(rows: list[Row], positions: list[int], step: int) -> list[int]:
    """The lines that stand beside it on most pages, such as the page number."""
    found: list[int] = []
    for distance in range(1, _MOST_FURNITURE_ROWS):
        alike = defaultdict(list)
        for position in positions:
            other = position + step * distance
            if 0 <= other < len(rows) and _may_accompany(rows[other]):
                alike[shape_of(rows[other])].append(other)
        usual = max(alike.values(), key=len, default=[])
        if len(usual) < max(2, len(positions) * _USUAL_SHARE):
            break
        found += usual
    return found


def _may_accompany(row: Row) -> bool:
    if row.role is not roles.TEXT or row.text.endswith(_CODE_ENDINGS):
        return False
    if _ends_in_key(row) and not mentions(row.text, Cue.EXAM):
        return False
    return not row.text[0].islower() or _IMPRINT.search(row.text) is not None


def usual_lines(stems: list[list[Row]], tails: list[list[Row]]) -> frozenset[str]:
    """Short lines around most stems, and any line that recurs just above an answer line."""
    uses = Counter(
        shape
        for stem in stems
        if len(stem) > 2 or (len(stem) == 2 and stem[0].body)
        for shape in {shape_of(row) for row in _edges(stem)}
    )
    usual = max(_FEWEST_PAGES, len(stems) * _USUAL_SHARE)
    banners = Counter(
        shape_of(row)
        for tail in tails
        if tail and tail[0].role is roles.TEXT
        for row in takewhile(lambda row: row.role is not roles.ANSWER, tail[:_MOST_FURNITURE_ROWS])
        if any(other.role is roles.ANSWER for other in tail[:_MOST_FURNITURE_ROWS])
    )
    closing = (tail[-1] for tail in tails if len(tail) > 1 and tail[-2].body)
    closing = (row for row in closing if is_slight(row) and not disowns_key(row))
    uses.update(shape_of(row) for row in closing if len(row.text) > 2)
    return frozenset(
        [shape for shape, times in uses.items() if times >= usual]
        + [shape for shape, times in banners.items() if times > 1 and len(shape) > _SHORTEST]
    )


def without_usual(rows: list[Row], usual: frozenset[str]) -> list[Row]:
    kept = [row for row in rows if row.role is not roles.TEXT or shape_of(row) not in usual]
    return kept if any(row.body or row.role is roles.ANSWER for row in kept) else rows


def shape_of(row: Row) -> str:
    return _DIGITS.sub("0", row.text)


def _edges(stem: list[Row]) -> Iterator[Row]:
    for side in (stem, stem[::-1]):
        for row in side:
            if is_slight(row):
                yield row
            elif row.role in WORDING_ROLES and row.body:
                break


def is_slight(row: Row) -> bool:
    """Too little to be a sentence, a question or a line of code."""
    if row.role is not roles.TEXT or len(row.text) > _LONGEST_SLIGHT_LINE:
        return False
    return not (_WORDING.search(row.text) or asks(row) or mentions(row.text, Cue.CHOOSE))


def shows_points(row: Row) -> bool:
    return row.style == SCORE or is_score(row)


def is_score(row: Row) -> bool:
    """As a form shows it, straight under the question."""
    return row.text in ("0/1", "1/1", "0/2", "2/2") and not row.spaced
