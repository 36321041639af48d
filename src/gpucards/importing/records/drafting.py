"""Drafts from the records of a table, a JSON bank or a Moodle file.

What only choice questions need is loaded where it is used: that takes as long as 2,000 cards.
"""

import re
from collections import Counter
from itertools import islice
from string import ascii_uppercase

from msgspec.structs import replace

from gpucards.domain import cloze
from gpucards.domain.documents import Document
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.notes import Kind, Markup, Note, Option, Source
from gpucards.domain.progress import Progress, tracked
from gpucards.formats.fields import asks, is_sentence
from gpucards.formats.pictures import no_pictures
from gpucards.formats.records import TRUE_FALSE, Bank, Record
from gpucards.formats.text import read_text
from gpucards.importing.naming import deck_for
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import asks_for_order, leading
from gpucards.importing.questions.keys.evidence import MOST_OPTIONS, Clue, Evidence, reason_to_hold
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.records.counting import counting_notices
from gpucards.importing.records.keys import (
    KeyStyle,
    Places,
    by_name,
    by_text,
    key_style,
    labels_in,
    places,
)
from gpucards.importing.records.orders import FEWEST_STEPS, as_open_question

_OPTIONS_IN_STEM = re.compile(r"[\s?:(*][Aa][.):][ *].{1,1000}?[\s(*][Bb][.):][ *]", re.DOTALL)
_LETTERS = re.compile(r"[A-F](?:[, ]{0,2}[A-F]){0,3}")
_SERIAL = re.compile(r"([a-z]{1,6}[_-]?)\d")  # as in "opt2"
_ID = re.compile(r"[\w-]*\d[\w-]*")
_NO_OPTIONS = "The file gives a key and no options."
_NO_ANSWER = "The file gives no answer."
_YES_OR_NO = re.compile("[yn]|yes|no|si|sí|sim|não|ja|nein|oui|non")
_MOSTLY = 0.8
_RECORDS_SAMPLED = 20
_FEWEST_TO_SHOW_HABIT = 5
_LONGEST_VERDICT = 10


def reading_of(
    bank: Bank, name: str, key: Document | None, first_number: int | None, progress: Progress
) -> Reading:
    records = _with_marks([_without_labels(one) if one.options else one for one in bank.records])
    records, notices = _with_explained_keys(records), bank.notices
    if key is not None:
        from gpucards.importing.key_files import with_key_file

        records, unmatched = with_key_file(records, key)
        notices += unmatched
    records = _with_lost_options_held(records)
    style, deck = key_style(records, first_number), deck_for(name)
    if _list_only_wrong_options(records, style):
        records = [_with_answer_as_option(one) if one.has_options else one for one in records]
    drafts = [
        Draft(_note(record, style, name, record.deck or deck), record.lines)
        for record in tracked(records, len(records), progress)
    ]
    notices += tuple(counting_notices(drafts, first_number, style.first_number))
    return Reading(name, tuple(drafts), bank.shown, media=bank.media, notices=notices)


def _with_lost_options_held(records: list[Record]) -> list[Record]:
    are_all_lost = _are_keyed_by_letter(records)
    if not (are_all_lost or any(one.options for one in records)):
        return records

    def is_lost(one: Record) -> bool:
        return not one.options if are_all_lost else _is_only_lettered(one) and one.key != ("F",)

    return [
        one._replace(fault=one.fault or _NO_OPTIONS) if is_lost(one) else one for one in records
    ]


def _are_keyed_by_letter(records: list[Record]) -> bool:
    """Then the file has options that were not recognised, and its letters or ids are no answers."""
    sample = records[:: len(records) // _RECORDS_SAMPLED + 1]
    ids = Counter(found[1] for one in sample if (found := _SERIAL.fullmatch("".join(one.key[:1]))))
    if max(ids.values(), default=0) > max(2, len(sample) * _MOSTLY):
        return True
    lettered = sum(map(_is_only_lettered, sample))
    are_truths = {one.key for one in sample} <= {("T",), ("F",)}
    return lettered > max(2, len(sample) / 2) and not are_truths


def _is_only_lettered(record: Record) -> bool:
    is_lettered = not record.options and _LETTERS.fullmatch("".join(record.key).rstrip(".)"))
    return bool(is_lettered) and not _OPTIONS_IN_STEM.search(record.stem)


def _list_only_wrong_options(records: list[Record], style: KeyStyle) -> bool:
    """Whether no answer is among its options, though each reads like one of them."""
    opening = list(islice((one for one in records if one.has_options), _RECORDS_SAMPLED))
    if len(opening) < _FEWEST_TO_SHOW_HABIT or any(
        len(one.key) != 1 or one.marked or one.listed or one.other_keys for one in opening
    ):
        return False
    fitting = {one.key for one in opening if _reads_like_an_option(one)}
    is_habit = len(fitting) >= _MOSTLY * len(opening)
    return is_habit and not any(_choice(one, style).correct for one in opening)


def _reads_like_an_option(record: Record) -> bool:
    lengths = [len(option.text) for option in record.options if option.text]
    fits = min(lengths) / 2 <= len(record.key[0]) <= 2 * max(lengths)
    is_within = any(record.key[0] in option.text for option in record.options)
    return fits and not is_within and not labels_in(record.key) and not _ID.fullmatch(record.key[0])


def _with_answer_as_option(record: Record) -> Record:
    wrong = [option for option in record.options if option.text]
    options = (*map(Option, record.key), *wrong)
    return record._replace(options=options, labels=(), key=(), marked=tuple(range(len(record.key))))


def _with_marks(records: list[Record]) -> list[Record]:
    """A bank without keys may mark its right options as a text does, with a star or any sign."""
    choices = [at for at, one in enumerate(records) if one.has_options]
    if not choices or any(records[at].key or records[at].marked for at in choices):
        return records
    from gpucards.importing.questions.records import marked_options

    marked = records.copy()
    found = marked_options([records[at].options for at in choices])
    for at, (options, right) in zip(choices, found, strict=False):
        # The mark may have stood before a label.
        marked[at] = _without_labels(records[at]._replace(options=options, marked=right))
    return marked


def _with_explained_keys(records: list[Record]) -> list[Record]:
    """A bank without keys may open each explanation with an answer line."""
    has_keys = any(one.key or one.marked for one in records)
    if has_keys or not any(one.options and one.explanation for one in records):
        return records
    from gpucards.importing.questions.records import opening_key

    found = (opening_key(one.explanation) for one in records)
    return [
        one._replace(key=(key,), explanation=rest) if one.options and labels_in((key,)) else one
        for one, (key, rest) in zip(records, found, strict=True)
    ]


def _without_labels(record: Record) -> Record:
    """Options may spell out their own labels, as in "B. Slurm"."""
    from gpucards.importing.questions.lines.labels import labelled

    options = list(record.options)
    while options and not options[-1].text:
        options.pop()
    if len(options) > MOST_OPTIONS:
        return record._replace(key=(), other_keys=(), fault=f"It has over {MOST_OPTIONS} options.")
    if not options and _may_be_label(record):
        return record._replace(options=(), fault=_NO_OPTIONS)
    found = [row for row in labelled(option.text for option in options) if row.verdict is None]
    labels = tuple(
        str(row.value) if row.role is roles.NUMBERED else ascii_uppercase[row.value or 0]
        for row in found
    )
    size = len(options)
    rising = (tuple(ascii_uppercase[:size]), tuple(map(str, range(1, size + 1))))
    if size < 2 or not any(sorted(labels) == sorted(one) for one in rising):
        return record._replace(options=tuple(options))
    bare = tuple(replace(one, text=row.body) for one, row in zip(options, found, strict=True))
    whole = {option.text: label for option, label in zip(options, ascii_uppercase, strict=False)}
    if record.key and record.marked is None and all(value in whole for value in record.key):
        marked = tuple(sorted({ascii_uppercase.index(whole[value]) for value in record.key}))
        record = record._replace(key=(), marked=marked)
    return record._replace(options=bare, labels=record.labels if labels == rising[0] else labels)


def _may_be_label(record: Record) -> bool:
    if record.options and record.stem.isalpha() and "".join(record.key).isdigit():
        return True  # one word and a number under a table of choices, as in a row of totals
    names = labels_in(record.key)
    return bool(names) and all(name.isalpha() or int(name) <= len(record.options) for name in names)


def _note(record: Record, style: KeyStyle, name: str, deck: str) -> Note:
    if record.options and (order := _order(record, style)):
        record = as_open_question(record, order)
    line = record.lines[0]
    answer = "\n".join(record.key)
    judged = _choice(record, style) if record.options else _hidden_choice(record, answer)
    if judged and len(judged.options) == 1 and judged.correct:
        # An open question in a table of choice questions has its answer as its only option.
        opened = record._replace(options=(), key=(judged.options[0].text,))
        return _note(opened, style, name, deck)
    if judged is not None:
        origin = "the key file" if record.listed else f"the entry at line {line}"
        return replace(
            judged,
            explanation=record.explanation or judged.explanation,
            media=record.media,
            deck=deck,
            tags=record.tags,
            held=record.fault or judged.held,
            source=Source(name, line, origin if judged.correct else ""),
        )
    kind, explanation, held = Kind.BASIC, record.explanation, None if answer else _NO_ANSWER
    if "{{c" in record.stem and cloze.numbers(record.stem):
        kind, answer, explanation, held = Kind.CLOZE, "", f"{answer}\n\n{explanation}".strip(), None
    return Note(
        kind,
        record.stem,
        answer=answer,
        explanation=explanation,
        markup=record.markup,
        media=record.media,
        deck=deck,
        tags=record.tags,
        held=record.fault or held,
        source=Source(name, line),
    )


def _order(record: Record, style: KeyStyle) -> list[int]:
    """Of the options that the key lists, if the question asks for one."""
    parts = record.key if record.key[1:] else labels_in(record.key)
    if len(parts) < FEWEST_STEPS or not asks_for_order(record.stem):
        return []
    readings = (_reading(record, (part,), style) for part in parts)
    order = [one[0] for one in readings if isinstance(one, tuple) and len(one) == 1]
    is_there = all(at in range(len(record.options)) for at in order)
    # The options of a matching question may be its pairs, which would give the answer away.
    are_pairs = order == sorted(order) and record.stem.lower().startswith("match")
    return order if is_there and len(order) == len(parts) and not are_pairs else []


def _hidden_choice(record: Record, answer: str) -> Note | None:
    """A front and a back may still be a choice question."""
    if (verdict := _verdict(record.stem, answer)) is not None:
        return _keyed(record._replace(options=TRUE_FALSE), (int(not verdict),))
    stem = record.stem
    # The pattern is too slow to try on every row of a long table.
    if ("." in stem or ")" in stem or ":" in stem) and _OPTIONS_IN_STEM.search(stem):
        from gpucards.importing.records.front_options import with_plain_options

        if (plain := with_plain_options(record, answer)) and plain.marked:
            return _keyed(plain._replace(markup=Markup.PLAIN), plain.marked)
        if found := _found_in(stem, answer):
            return found
        if _LETTERS.fullmatch(answer):
            return _held(record, "Its options could not be told from its question.")
    return None


def _found_in(front: str, back: str) -> Note | None:
    """The finder is slow to load, and most tables never need it."""
    from gpucards.formats.markdown.document import looks_like_markdown, read_markdown
    from gpucards.importing.questions.finder import find_questions

    cue = "" if leading(back, (Cue.ANSWER,)) else "Answer: "
    text = f"Question 1\n{front}\n{cue}{back}"
    document = read_markdown(text, no_pictures) if looks_like_markdown(text) else read_text(text)
    drafts = find_questions(document).drafts
    return drafts[0].note if len(drafts) == 1 and drafts[0].note.options else None


def _verdict(stem: str, answer: str) -> bool | None:
    """Only of a statement: "F" may also answer a question, and "true" translate a word."""
    if len(answer) > _LONGEST_VERDICT or (not is_sentence(stem) and stem.count(" ") < 2):
        return None
    word = answer.lower()
    is_open = _YES_OR_NO.fullmatch(word) or (word not in ("true", "false") and asks(stem))
    if is_open or " " in word:
        return None
    from gpucards.importing.questions.keys.forms import truth_of

    return truth_of(answer.upper())


def _choice(record: Record, style: KeyStyle) -> Note:
    if any(record.labels.count(value) > 1 for value in record.key):
        return _held(record, "Two options have the id that the key names.")
    keys = [key for key in (record.key, *record.other_keys) if key]
    readings = [_reading(record, key, style) for key in keys]
    named = {one for one in (record.marked, record.listed, *readings) if isinstance(one, tuple)}
    if len(named) > 1:
        twice = "The file states its key twice, and the two disagree."
        return _held(record, "The file and the key file disagree." if record.listed else twice)
    if named:
        return _keyed(record, named.pop())
    return _held(record, str(readings[0]) if readings else "The file gives no key.")


def _reading(record: Record, key: tuple[str, ...], style: KeyStyle) -> Places | str:
    found = places(record, key, style) or by_name(record, key) or by_text(record, key)
    if found:
        return found
    from gpucards.importing.questions.keys.forms import NO_MATCH, Convention
    from gpucards.importing.questions.keys.reading import read_key

    read = read_key(", ".join(key).strip(), [one.text for one in record.options], Convention())
    return read.fault or read.indexes or NO_MATCH


def _keyed(record: Record, right: Places) -> Note:
    from gpucards.importing.questions.cards.options import with_even_stops

    used = [index for index, option in enumerate(record.options) if option.text]
    if not right:
        return _held(record, "The file marks no option as right.")
    if not set(right) <= set(used):
        return _held(record, f"The key {', '.join(record.key)} names an option that is not there.")
    correct = tuple(map(used.index, right))
    texts = with_even_stops([record.options[index].text for index in used], correct)
    notes = (record.options[index].note for index in used)
    held = reason_to_hold(record.stem, texts, Evidence([Clue(correct)]))
    options = tuple(map(Option, texts, notes))
    return Note(Kind.CHOICE, record.stem, options, correct, markup=record.markup, held=held)


def _held(record: Record, reason: str) -> Note:
    options = tuple(option for option in record.options if option.text)
    return Note(Kind.CHOICE, record.stem, options, markup=record.markup, held=reason)
