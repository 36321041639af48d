"""Question banks in JSON, in JSON Lines, or as a literal in a page's script."""

import html
import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any

from gpucards.domain.holds import MISSING_PICTURE
from gpucards.domain.notes import Markup, Option
from gpucards.domain.progress import Progress, tracked, unwatched
from gpucards.domain.wording import count
from gpucards.formats.fields import Field, is_sentence, name_of, tags_in, whole_keys
from gpucards.formats.json_banks.entries import questions_in
from gpucards.formats.json_banks.members import Members
from gpucards.formats.json_banks.options import (
    Options,
    labelled_options,
    options_in,
    text_of,
    texts_of,
    whole_text,
)
from gpucards.formats.json_banks.pairs import as_matching, pairs_in
from gpucards.formats.key_doubts import UNNAMED, doubt_about
from gpucards.formats.pictures import LoadPicture, Pictures
from gpucards.formats.records import Bank, Record, listed, without_html

_UNUSED = (Field.UNKNOWN, Field.OTHER)
_IDENTIFIER = re.compile(r"^\S*(?:_|[a-z][.A-Z])\S*$|^\d+$|^(?:title|content|description)$")


def read_bank(value: Any, load_picture: LoadPicture, progress: Progress = unwatched) -> Bank:
    pictures = Pictures(load_picture)
    questions = list(questions_in([value]))
    records = [
        without_html(_record(one, pictures)) for one in tracked(questions, len(questions), progress)
    ]
    asked = [record for record in records if record.stem]
    notice = f"Left out {count(len(records) - len(asked), 'entry', 'entries')} without a question."
    notices = (notice,) if len(asked) < len(records) else ()
    return listed(Bank(asked or list(_pairs(value)), media=pictures.media, notices=notices))


def _pairs(value: Any, is_nested: bool = False) -> Iterator[Record]:
    """Fronts with their backs, as an object's names and values or as a list of pairs."""
    pairs = list(value.items()) if isinstance(value, dict) else value
    if not isinstance(pairs, list):
        return
    if all(
        isinstance(pair, list | tuple) and list(map(type, pair)) == [str, str] for pair in pairs
    ):
        # Settings and translations have this shape too, but their names are identifiers.
        worded = sum(
            not _IDENTIFIER.search(front) and (" " in front or (not is_nested and " " in back))
            for front, back in pairs
        )
        if 2 * worded > len(pairs):
            yield from (Record(text_of(front), tuple(texts_of(back))) for front, back in pairs)
    elif isinstance(value, dict):
        for topic, child in value.items():
            yield from (one._replace(tags=tags_in(text_of(topic))) for one in _pairs(child, True))


def _record(fields: Members, pictures: Pictures) -> Record:
    def values(field: Field) -> list[Any]:
        return [value for _, value in fields.get(field, ())]

    def texts(field: Field) -> list[str]:
        return [text for value in values(field) for text in texts_of(value)]

    wordings = list(map(whole_text, values(Field.QUESTION)))
    asked = _wordiest(wordings)
    code = (text for text in texts(Field.CODE) if text not in asked)
    stem = "\n\n".join(filter(None, [*texts(Field.CONTEXT), asked, *code]))
    media = [pictures.add(reference) for reference in texts(Field.PICTURE) if "." in reference]
    options, keys = _options_and_keys(fields)
    notes, remarks = _explained(options, values(Field.EXPLANATION))
    record = Record(
        stem,
        options=tuple(map(Option, map(_without_vote, options.texts), notes)),
        marked=options.marked or None,
        explanation="\n\n".join(remarks),
        tags=tuple(tag for text in texts(Field.TAGS) for tag in tags_in(text)),
        deck="".join(texts(Field.DECK)[:1]),
        markup=Markup.MARKDOWN
        if any("```" in one for one in (stem, *options.texts))
        else Markup.PLAIN,
        media=tuple(filter(None, media)),
        fault=MISSING_PICTURE if None in media else "",
        number="".join(texts(Field.NUMBER)[:1]),
    )
    matchings = (pairs_in(key, options) for key in keys if _flagged(key, options) is None)
    if pairs := next(filter(None, matchings), None):
        return as_matching(record, pairs)
    if len(options.texts) < 2 and (wrong := texts(Field.WRONG)):
        return _with_distractors(record, texts(Field.KEY) or options.texts, wrong)
    if len(options.texts) == 1 and not keys:
        return record._replace(options=(), marked=None, key=tuple(options.texts))
    if options.switched_on and not (keys or options.marked):
        return record._replace(marked=options.switched_on, fault=record.fault or UNNAMED)
    if any(name.is_index for name, _ in fields[Field.KEY]):
        options = options._replace(namings=())
    if keys and options.texts and not options.marked and not record.fault:
        stated = [text_of(key) for key in keys if not isinstance(key, list | dict)]
        others = (one for field in _UNUSED for one in values(field) if isinstance(one, str))
        names = [name for name, _ in fields[Field.KEY]]
        record = record._replace(fault=doubt_about(names, stated, record.options, others))
    return _with_key(record, options, keys)


def _without_vote(option: str) -> str:
    """The badge of a scraped page would give the answer away."""
    return option.removesuffix("Most Voted").rstrip() or option


def _wordiest(questions: list[str]) -> str:
    """Beside the question may stand its short name, or a translation."""
    return next(filter(is_sentence, questions), "") or next(filter(None, questions), "")


def _options_and_keys(fields: Members) -> tuple[Options, list[Any]]:
    lists = [options_in(value) for _, value in fields[Field.OPTIONS]]
    stated = [(name, value) for name, value in fields[Field.KEY] if value not in (None, "", [])]
    keys = whole_keys(stated)
    if entries := [(name.label, value) for name, value in fields[Field.OPTION]]:
        lists.append(labelled_options(entries))
    judged = [one for one in lists if 0 < len(one.marked) < len(one.texts)]
    options = max(judged or lists, key=lambda one: len(one.texts), default=Options())
    # Beside "options", the shorter list "answers" is the key.
    shorter = [one.texts for one in lists if 0 < len(one.texts) < len(options.texts)]
    flags = [
        one.texts for one in lists if one is not options and _flagged(list(one.texts), options)
    ]
    return options, keys or flags or ([] if judged else shorter)


def _explained(options: Options, explanations: list[Any]) -> tuple[list[str], list[str]]:
    """A note for each option, and what explains the question as a whole."""
    notes = list(options.notes) or [""] * len(options.texts)
    letters = next(filter(lambda naming: naming[0].isalpha(), options.namings), ascii_uppercase)
    places = {letter.upper(): at for at, letter in enumerate(letters[: len(notes)])}
    remarks = []
    pending = [("", value) for value in reversed(explanations)]
    while pending:
        name, value = pending.pop()
        if isinstance(value, dict):
            pending += reversed(value.items())
        elif (label := name_of(name).label) in places and label.isalpha():
            notes[places[label]] = text_of(value)
        else:
            remarks += texts_of(value)
    return notes, remarks


def _with_distractors(record: Record, right: Sequence[str], wrong: list[str]) -> Record:
    # Trivia banks have this shape, and write their text with HTML entities.
    options = tuple(Option(html.unescape(text)) for text in (*right, *wrong))
    marked = tuple(range(len(right)))
    return record._replace(stem=html.unescape(record.stem), options=options, marked=marked)


def _with_key(record: Record, options: Options, keys: list[Any]) -> Record:
    for key in keys:
        if (marked := _flagged(key, options)) is not None:
            return record._replace(marked=marked)
    stated = sorted(
        filter(None, (_key_texts(key, options) for key in keys)),
        key=lambda key: not options.fit(key),
    )
    first, *others = stated or [[]]
    if options.texts and not record.explanation:
        # Beside the key, a "solution" may explain it.
        remarks = (text for key in others if not options.fit(key) for text in key)
        record = record._replace(explanation="\n\n".join(filter(is_sentence, remarks)))
    named = (naming for naming in options.namings if set(first) <= set(naming))
    labels = next(named, options.namings[0] if options.namings else ())
    return record._replace(
        key=tuple(first), other_keys=tuple(map(tuple, others)), labels=tuple(labels)
    )


def _key_texts(key: Any, options: Options) -> list[str]:
    """An object may list several right options by their letters, or only wrap their list."""
    if isinstance(key, dict):
        key = {name: one for name, one in key.items() if name not in ("type", "kind")}
    if isinstance(key, dict) and [type(one) for one in key.values()] == [list]:
        [key] = key.values()
    if isinstance(key, list) and len(key) <= len(ascii_uppercase):
        key = [_naming_member(one, options) if isinstance(one, dict) else one for one in key]
    is_listing = isinstance(key, dict) and all(name_of(name).field is Field.OPTION for name in key)
    return list(map(_without_vote, texts_of(list(key.values()) if is_listing else key)))


def _naming_member(key: dict[str, Any], options: Options) -> Any:
    """Beside the option's id, a number may be the place of the gap that it fills."""
    named = (one for one in key.values() if options.fit(one, by_number=False))
    return next(named, key if len(key) == 1 or not text_of(key).isdecimal() else "?")


def _flagged(key: Any, options: Options) -> tuple[int, ...] | None:
    """For a key that gives a verdict on each option in turn."""
    if not isinstance(key, list | dict) or not len(key) == len(options.texts) > 1:
        return None
    if isinstance(key, dict):
        is_sorted = all(list(naming) == sorted(naming) for naming in options.namings[:1])
        names = (
            options.texts if set(key) == set(options.texts) else sorted(key) if is_sorted else key
        )
        key = [key[name] for name in names]
    words = [text_of(flag).lower() for flag in key]
    if set(words) <= {"true", "false"} or (set(words) == {"1", "0"} and len(words) > 2):
        return tuple(at for at, word in enumerate(words) if word in ("true", "1"))
    return None
