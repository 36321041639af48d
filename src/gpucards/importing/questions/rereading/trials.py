"""Try each rewriting on the start of a text, and keep one only if it brings out far more."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.documents import Document
from gpucards.domain.drafts import Draft
from gpucards.domain.notes import Note
from gpucards.importing.questions.keys.evidence import NO_KEY
from gpucards.importing.questions.rereading.rewritings import REWRITINGS, without_margins

_SAMPLE_LINES = 1500
_SAMPLE_CHARACTERS = 100_000
_FEWEST_CHOICES = 3
_SURE_GAIN = 2
_LEAST_CLEAN_SHARE = 0.3  # the clean reading may rightly hold what the soiled one keyed
_KEYED_WORTH = 3  # a key that fits its options is hardly ever chance, unlike a mere list
_USUAL_OPTION_COUNTS = range(3, 7)


class Found(Struct, frozen=True):
    drafts: tuple[Draft, ...] = ()
    notices: tuple[str, ...] = ()


def best_seen(
    document: Document, read: Callable[[Document], Found]
) -> tuple[Document, Found | None]:
    """The document, rewritten if it reads better so, and its reading if a trial gave it whole."""
    sizes = list(accumulate(len(line.text) for line in document.lines[:_SAMPLE_LINES]))
    sample = document.lines[: bisect_right(sizes, _SAMPLE_CHARACTERS)]
    trials = {rewrite: lines for rewrite in REWRITINGS if (lines := rewrite(sample))}
    if not trials:
        return document, None
    best = read(replace(document, lines=sample))
    as_it_is, is_whole = _notes(best), len(sample) == len(document.lines)
    readings = {
        rewrite: read(replace(document, lines=tuple(lines))) for rewrite, lines in trials.items()
    }
    better = {
        rewrite: sum(map(_worth, notes))
        for rewrite, notes in zip(readings, map(_notes, readings.values()), strict=True)
        if sum(bool(_worth(note)) for note in notes) >= _FEWEST_CHOICES
        and (
            _gain(notes, as_it_is) >= _SURE_GAIN
            or (is_whole and _only_adds(notes, as_it_is))
            or (rewrite is without_margins and _is_cleaner(notes, as_it_is))
        )
    }
    if rewrite := max(better, key=better.__getitem__, default=None):
        best = readings[rewrite]
        document = replace(document, lines=tuple(rewrite(document.lines) or document.lines))
    return document, best if is_whole else None


def _notes(found: Found) -> list[Note]:
    return [draft.note for draft in found.drafts]


def _gain(notes: Sequence[Note], usual: Sequence[Note]) -> float:
    open_cards = sum(not (note.options or note.held) for note in usual)
    return sum(map(_worth, notes)) / max(sum(map(_worth, usual)) + open_cards, 1)


def _only_adds(notes: Sequence[Note], usual: Sequence[Note]) -> bool:
    found, sound = (
        {(note.stem, note.options, note.correct) for note in reading if not note.held}
        for reading in (notes, usual)
    )
    return found >= sound and sum(bool(options) for _, options, _ in found - sound) > 1


def _is_cleaner(notes: Sequence[Note], usual: Sequence[Note]) -> bool:
    """A margin also soils, and may cut wrongly, the cards that are found in spite of it."""
    length, before = (
        sum(len(note.stem) + sum(len(one.text) for one in note.options) for note in reading)
        / max(len(reading), 1)
        for reading in (notes, usual)
    )
    gain = _gain(notes, usual)
    return gain > 1 or (length < before and gain > _LEAST_CLEAN_SHARE)


def _worth(note: Note) -> int:
    if note.held:
        is_well_cut = bool(note.correct) or note.held == NO_KEY
        return is_well_cut and len(note.options) in _USUAL_OPTION_COUNTS
    return _KEYED_WORTH if note.options else 0
