"""The user's repairs to drafts. Each keeps the file's version, so a re-import changes nothing."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gpucards.domain import cloze
from gpucards.domain.drafts import Draft
from gpucards.domain.errors import BadInput
from gpucards.domain.holds import MISSING_PICTURE
from gpucards.domain.notes import Kind, Markup, Note, Source
from gpucards.domain.progress import unwatched
from gpucards.formats.conversion import with_markup
from gpucards.importing.files.file_types import Input, document_of
from gpucards.importing.prose.passages import Passage, Shape
from gpucards.importing.questions.finder import find_questions
from gpucards.importing.questions.keys.evidence import NO_KEY, Clue, Evidence, reason_to_hold

MERGED = "It was merged from two cards, so its key is yours to set."

NumberedLine = tuple[int, str]


_WORD = re.compile(r'[^\s()\[\]"“”`*.,;:!?]+(?:[.,;:!?]+[^\s()\[\]"“”`*.,;:!?]+)*')
_RUNS_ON = re.compile(r"\s*(?!\w[.)]\s)[a-z]")  # a line in lower case that is no option
_MOST_WRAPPED_LINES = 8
_HOLE = "\ufdd4"  # a non-character, so no text has it


def changed(draft: Draft, note: Note) -> Draft:
    return replace(draft, note=note, as_read=draft.as_read or draft.note)


def questions_in(lines: Sequence[NumberedLine], file: str, deck: str) -> list[Draft]:
    """What the question finder makes of these lines alone."""
    text = "\n".join(line for _, line in lines)
    found = find_questions(document_of(text, Input(file), False, unwatched)).drafts

    def placed(draft: Draft) -> Draft:
        own, keys = (
            tuple(lines[number - 1][0] for number in numbers)
            for numbers in (draft.lines, draft.key_lines)
        )
        source = Source(file, own[0], f"line {keys[0]}" if keys else "")
        return Draft(replace(draft.note, deck=deck, source=source), own, keys, draft.number)

    return [placed(draft) for draft in found]


def plain_card(lines: Sequence[NumberedLine], file: str, deck: str) -> Draft:
    """The first line asks, and the others answer."""
    filled = [(number, text.strip()) for number, text in lines if text.strip()]
    if not filled:
        raise BadInput("There is no text there to make a card from.")
    numbers, texts = zip(*filled, strict=True)
    answer = "\n".join(texts[1:])
    held = None if answer else NO_KEY
    source = Source(file, numbers[0])
    note = Note(Kind.BASIC, texts[0], answer=answer, deck=deck, held=held, source=source)
    return Draft(note, numbers)


def word_spans(line: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. A flag, path or number counts as one."""
    return [word.span() for word in _WORD.finditer(line)]


def blank_card(lines: Sequence[str], number: int, words: range, file: str, deck: str) -> Draft:
    """Those words of the line with that number are the blank of their sentence."""
    line, spans = lines[number - 1], word_spans(lines[number - 1])
    start, end = spans[words[0]][0], spans[words[-1]][1]
    phrase, numbers = " ".join(line[start:end].split()), _wrapped_around(lines, number)
    # The hole opens with the phrase's first letter, which tells where a sentence begins.
    hole = phrase[0] + _HOLE
    holed = (line[:start] + hole + line[end:] if n == number else lines[n - 1] for n in numbers)
    paragraph = Passage(Shape.PARAGRAPH, " ".join(" ".join(holed).split()), ())
    sentence = next(each for each in paragraph.sentences if hole in each)
    if not word_spans(sentence.replace(hole, "")):
        raise BadInput("Select less than the whole sentence, so that some of it is left to ask.")
    stem = sentence.replace(hole, f"{{{{c1::{phrase}}}}}")
    if cloze.numbers(stem) != [1] or cloze.hidden(stem, 1) != phrase:
        raise BadInput("Words with “::” or double braces cannot be a blank.")
    return Draft(Note(Kind.CLOZE, stem, deck=deck, source=Source(file, number)), (number,))


def split(draft: Draft, lines: Sequence[NumberedLine], at: int, column: int) -> list[Draft]:
    """The second part begins at `lines[at]`, after `column` characters."""
    number, text = lines[at]
    halves = ([*lines[:at], (number, text[:column])], [(number, text[column:]), *lines[at + 1 :]])
    if not all(any(line.strip() for _, line in half) for half in halves):
        raise BadInput("Put the cursor where the second card begins.")
    note = draft.note

    def cards_in(half: Sequence[NumberedLine]) -> list[Draft]:
        found = questions_in(half, note.source.file, note.deck)
        return found or [_unconfirmed(plain_card(half, note.source.file, note.deck))]

    first, *others = (
        replace(part, note=replace(part.note, tags=note.tags))
        for half in halves
        for part in cards_in(half)
    )
    kept = replace(first.note, media=note.media, uid=note.uid)
    return [replace(changed(draft, kept), lines=first.lines, key_lines=first.key_lines), *others]


def merged(first: Draft, second: Draft) -> Draft:
    one, other = first.note, second.note
    if one.markup is not other.markup:
        one, other = _as_markdown(one), _as_markdown(other)
    if one.kind is not other.kind:
        one, other = _without_blanks(one), _without_blanks(other)
    key_lines = first.key_lines
    if not one.options and not one.answer:
        note = _with_opening(other, one)
        key_lines = second.key_lines
    elif other.options:
        stem, options = _joined(one.stem, one.answer, other.stem), one.options + other.options
        note = replace(other, stem=stem, options=options, correct=None, held=MERGED)
        note, key_lines = replace(note, source=replace(note.source, key_origin="")), ()
    elif one.options:
        note, other = one, replace(other, explanation=_joined(*other.texts))
    else:
        note = replace(one, answer=_joined(one.answer, other.stem, other.answer))
    note = replace(
        note,
        explanation=_joined(one.explanation, other.explanation),
        media=tuple(dict.fromkeys(one.media + other.media)),
        tags=tuple(dict.fromkeys(one.tags + other.tags)),
        deck=one.deck,
        source=replace(note.source, line=one.source.line),
        uid=one.uid,
    )
    lines = tuple(sorted({*first.lines, *second.lines}))
    return replace(changed(first, note), lines=lines, key_lines=key_lines)


def _wrapped_around(lines: Sequence[str], number: int) -> range:
    """The numbers of the lines over which the text of this one runs on."""

    def continues(later: int) -> bool:
        if not 1 < later <= len(lines) or abs(later - number) > _MOST_WRAPPED_LINES:
            return False
        return bool(lines[later - 2].strip() and _RUNS_ON.match(lines[later - 1]))

    first = last = number
    while continues(first):
        first -= 1
    while continues(last + 1):
        last += 1
    return range(first, last + 1)


def _with_opening(note: Note, opening: Note) -> Note:
    """The longer question may ask for more than the key gives, or depend on a picture."""
    stem = _joined(opening.stem, note.stem)
    held = MISSING_PICTURE if opening.held == MISSING_PICTURE else note.held
    if note.correct and not held:
        options = [option.text for option in note.options]
        held = reason_to_hold(stem, options, Evidence([Clue(note.correct)]))
    return replace(note, stem=stem, held=held)


def _without_blanks(note: Note) -> Note:
    is_cloze = note.kind is Kind.CLOZE
    return replace(note, kind=Kind.BASIC, stem=cloze.revealed(note.stem)) if is_cloze else note


def _unconfirmed(draft: Draft) -> Draft:
    """Nothing in the text says that its other lines answer the first."""
    held = draft.note.held or "No question was recognised in this part, so check its answer."
    return replace(draft, note=replace(draft.note, held=held))


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _as_markdown(note: Note) -> Note:
    if note.markup is Markup.HTML:
        raise BadInput("Only one of these cards is HTML, so they cannot be merged.")
    return with_markup(note, Markup.MARKDOWN)
