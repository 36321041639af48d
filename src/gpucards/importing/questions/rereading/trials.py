"""Try each rewriting on the start of a text, and keep one only if it brings out far more."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec.structs import replace

from gpucards.domain.documents import Document
from gpucards.domain.drafts import Draft
from gpucards.domain.notes import Note
from gpucards.importing.questions.keys.evidence import NO_KEY
from gpucards.importing.questions.rereading.rewritings import REWRITINGS

_SAMPLE_LINES = 1500
_SAMPLE_CHARACTERS = 100_000
_LITTER = " \"',;|/\\#-"
_FEWEST_CHOICES = 3
_SURE_GAIN = 2
_KEYED_WORTH = 3  # a key that fits its options is hardly ever chance, unlike a mere list
_USUAL_OPTION_COUNTS = range(3, 7)


def best_seen(document: Document, read: Callable[[Document], Sequence[Draft]]) -> Document:
    """The document itself, unless it reads better when rewritten."""
    sizes = list(accumulate(len(line.text) for line in document.lines[:_SAMPLE_LINES]))
    sample = document.lines[: bisect_right(sizes, _SAMPLE_CHARACTERS)]
    trials = [(rewrite, lines) for rewrite in REWRITINGS if (lines := rewrite(sample))]
    if not trials:
        return document
    as_it_is = _notes(read(replace(document, lines=sample)))
    readings = [
        (rewrite, _notes(read(replace(document, lines=tuple(lines))))) for rewrite, lines in trials
    ]
    is_whole = len(sample) == len(document.lines)
    better = [one for one in readings if _is_better(one[1], as_it_is, is_whole)]
    if not better:
        return document
    best = max(better, key=lambda reading: sum(map(_worth, reading[1])))[0]
    return replace(document, lines=tuple(best(document.lines) or document.lines))


def _notes(drafts: Sequence[Draft]) -> list[Note]:
    return [draft.note for draft in drafts]


def _is_better(notes: Sequence[Note], usual: Sequence[Note], is_whole_text: bool) -> bool:
    """It has twice as much, or it keeps every sound card and adds to them or cleans them."""
    worths = list(filter(None, map(_worth, notes)))
    sound = [note for note in usual if not note.held]
    gain = sum(worths) / max(sum(map(_worth, usual)) + sum(not one.options for one in sound), 1)
    if len(worths) < _FEWEST_CHOICES or gain >= _SURE_GAIN:
        return len(worths) >= _FEWEST_CHOICES
    found = {_wording(note, _LITTER): note for note in notes if not note.held}
    kept = [(note, same) for note in sound if (same := found.get(_wording(note, _LITTER)))]
    cleaned = sum(_wording(note) != _wording(same) for note, same in kept)
    has_more = worths.count(_KEYED_WORTH) > len(sound) + 1
    return cleaned * 2 > len(sound) or (has_more and is_whole_text and len(kept) == len(sound))


def _worth(note: Note) -> int:
    if note.held:
        is_well_cut = bool(note.correct) or note.held == NO_KEY
        return is_well_cut and len(note.options) in _USUAL_OPTION_COUNTS
    return _KEYED_WORTH if note.options else 0


def _wording(note: Note, ignored: str = "") -> tuple[object, ...]:
    texts = (note.stem, *(option.text for option in note.options))
    return note.correct, *(text.removesuffix(ignored and "<br>").strip(ignored) for text in texts)
