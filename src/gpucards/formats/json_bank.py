"""Question banks in JSON, in JSON Lines, or as a literal in a page's script."""

import html
import re
from collections.abc import Iterator
from typing import Any

from gpucards.domain.errors import BadInput
from gpucards.domain.holds import MISSING_PICTURE
from gpucards.domain.limits import MAX_NESTING
from gpucards.domain.notes import Markup, Option
from gpucards.domain.progress import Progress, tracked, unwatched
from gpucards.domain.wording import count
from gpucards.formats.fields import Field, are_group_labels, is_sentence, name_of, tags_in
from gpucards.formats.json_members import (
    Members,
    entries_of,
    is_flagged,
    members_of,
    text_of,
    texts_of,
)
from gpucards.formats.json_values import TOO_DEEP
from gpucards.formats.pictures import LoadPicture, Pictures
from gpucards.formats.records import Bank, Record, listed, without_html

_ROW_NAMES = ("question", "options", "answer", "explanation")
_NEARLY_ALL = 0.9
_ANSWERING = (Field.KEY, Field.OPTION, Field.OPTIONS, Field.WRONG)
_IDENTIFIER = re.compile(r"^\S*(?:_|[a-z][.A-Z])\S*$|^\d+$|^(?:title|content|description)$")


def read_bank(value: Any, load_picture: LoadPicture, progress: Progress = unwatched) -> Bank:
    pictures = Pictures(load_picture)
    questions = list(_questions(value, 0))
    _drop_chance_keys(questions)
    records = [
        without_html(_record(one, pictures)) for one in tracked(questions, len(questions), progress)
    ]
    asked = [record for record in records if record.stem]
    notice = f"Left out {count(len(records) - len(asked), 'entry', 'entries')} without a question."
    notices = (notice,) if len(asked) < len(records) else ()
    return listed(Bank(asked or list(_pairs(value)), media=pictures.media, notices=notices))


def _questions(value: Any, depth: int) -> Iterator[Members]:
    if depth > MAX_NESTING:
        raise BadInput(TOO_DEEP)
    if isinstance(value, dict):
        fields = members_of(value)
        asks = any(text_of(text) for _, text in fields[Field.QUESTION])
        # Options that are objects have a text and a verdict, and so look like questions.
        children = (
            child
            for field, named in fields.items()
            for _, child in named
            if not (asks and field in _ANSWERING)
        )
        inside = [one for child in children for one in _questions(child, depth + 1)]
        yield from inside
        answers = any(fields[field] for field in _ANSWERING)
        is_choice = fields[Field.OPTIONS] and fields[Field.KEY]
        if not inside and ((asks and answers and not _is_setting(value, fields)) or is_choice):
            yield fields
    elif isinstance(value, list):
        if _is_question_row(value):
            yield members_of(dict(zip(_ROW_NAMES, value, strict=False)))
            return
        for child in value:
            yield from _questions(child, depth + 1)


def _drop_chance_keys(questions: list[Members]) -> None:
    """A member of unknown name is the key only if it fits throughout the bank."""
    choices = [one for one in questions if one[Field.OPTIONS]]
    guessed = [one for one in choices if any(name.is_guessed for name, _ in one[Field.KEY])]
    keys = [text_of(one[Field.KEY][0][1]) for one in guessed]
    if len(guessed) < _NEARLY_ALL * len(choices) or are_group_labels(keys):
        for one in guessed:
            one[Field.KEY].clear()


def _is_question_row(row: list[Any]) -> bool:
    """["Which lists jobs?", ["sinfo", "squeue"], 1]"""
    shape = [type(one) for one in row[:3]]
    return shape == [str, list, str] and is_sentence(row[0]) and len(texts_of(row[1])) > 1


def _is_setting(item: dict[str, Any], fields: Members) -> bool:
    """Settings have a "title" and "options" too."""
    return not (
        fields[Field.KEY]
        or any(name_of(name).field is Field.QUESTION for name in item)
        or any(is_sentence(text_of(text)) for _, text in fields[Field.QUESTION])
        or any(isinstance(options, list) for _, options in fields[Field.OPTIONS])
    )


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
    def texts(*kinds: Field) -> list[str]:
        return [text for kind in kinds for _, value in fields[kind] for text in texts_of(value)]

    stem = "\n\n".join(
        [*texts(Field.CONTEXT), *_wordiest(texts(Field.QUESTION)), *texts(Field.CODE)]
    )
    media = [pictures.add(reference) for reference in texts(Field.PICTURE) if "." in reference]
    record = Record(
        stem,
        explanation="\n\n".join(texts(Field.EXPLANATION)),
        tags=tuple(tag for text in texts(Field.TAGS) for tag in tags_in(text)),
        deck="".join(texts(Field.DECK)[:1]),
        markup=Markup.MARKDOWN if "```" in stem else Markup.PLAIN,
        media=tuple(filter(None, media)),
        fault=MISSING_PICTURE if None in media else "",
        number="".join(texts(Field.NUMBER)[:1]),
    )
    if wrong := texts(Field.WRONG):
        return _with_distractors(record, texts(Field.KEY), wrong)
    lists = [value for _, value in fields[Field.OPTIONS]]
    keys = [value for _, value in fields[Field.KEY]]
    if len(lists) > 1 and not keys:
        # Beside "options", the shorter list "answers" is the key.
        lists.sort(key=lambda value: -len(texts_of(value)))
        keys = lists[1:]
    entries = [(name.label, value) for name, value in fields[Field.OPTION]]
    record = _with_options(record, entries or entries_of(lists[0] if lists else None))
    if any(name.is_index for name, _ in fields[Field.KEY]):
        record = record._replace(labels=())
    if len(record.options) == 1 and not keys:
        return record._replace(options=(), labels=(), key=(record.options[0].text,))
    return _with_key(record, keys)


def _wordiest(questions: list[str]) -> list[str]:
    """Beside the question may stand its short name, or a translation."""
    return (list(filter(is_sentence, questions)) or questions)[:1]


def _with_distractors(record: Record, right: list[str], wrong: list[str]) -> Record:
    # Trivia banks have this shape, and write their text with HTML entities.
    options = tuple(Option(html.unescape(text)) for text in (*right, *wrong))
    marked = tuple(range(len(right)))
    return record._replace(stem=html.unescape(record.stem), options=options, marked=marked)


def _with_options(record: Record, entries: list[tuple[str, Any]]) -> Record:
    options = []
    for _, entry in entries:
        parts = entry if isinstance(entry, dict) else {}
        notes = (part for name, part in parts.items() if name_of(name).field is Field.EXPLANATION)
        options.append(Option(text_of(entry), text_of(next(notes, ""))))
    labels = tuple(label for label, _ in entries)
    return record._replace(
        options=tuple(options),
        labels=labels if all(labels) else (),
        marked=tuple(index for index, (_, one) in enumerate(entries) if is_flagged(one)) or None,
    )


def _with_key(record: Record, keys: list[Any]) -> Record:
    for key in keys:
        flags = list(key.values()) if isinstance(key, dict) else key
        if isinstance(flags, list) and len(flags) == len(record.options) > 1:
            words = [text_of(flag).lower() for flag in flags]
            if set(words) <= {"true", "false"}:
                marked = tuple(index for index, word in enumerate(words) if word == "true")
                return record._replace(marked=marked)
    first, *others = [texts for key in keys if (texts := texts_of(key))] or [[]]
    return record._replace(key=tuple(first), other_keys=tuple(map(tuple, others)))
