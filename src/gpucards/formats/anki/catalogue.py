"""The note types, decks and settings of a collection, from either layout of its database."""

import json
import sqlite3
from collections import defaultdict
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from gpucards.domain.decks import SEPARATOR, Deck, clean_name
from gpucards.domain.notes import DEFAULT_DECK
from gpucards.formats.anki import protobuf
from gpucards.formats.anki.columns import blob, integer, text
from gpucards.formats.anki.templates import NoteType, Template, as_text

_FIRST_VERSION_WITH_TABLES = 15  # before it, everything here was JSON in one row
_CLOZE_TYPE = 1


T = TypeVar("T")


class Config(Struct, frozen=True, rename="camel"):
    creation_offset: int | None = None  # minutes west of UTC
    rollover: int | None = None  # the hour at which a day starts
    sched_ver: int = 1


class Catalogue(Struct, frozen=True):
    created_s: int
    config: Config
    note_types: dict[int, NoteType]
    decks: dict[int, Deck]


class _Named(Struct):
    """A deck or a field, in the JSON of the older layout."""

    name: str
    desc: str | None = None


class _LegacyTemplate(Struct):
    name: str
    qfmt: str
    afmt: str


class _LegacyNoteType(Struct):
    name: str
    flds: list[_Named]
    tmpls: list[_LegacyTemplate]
    type: Any = 0

    def read(self) -> NoteType:
        templates = tuple(Template(each.name, each.qfmt, each.afmt) for each in self.tmpls)
        fields = tuple(field.name for field in self.flds)
        return NoteType(self.name, fields, templates, self.type == _CLOZE_TYPE)


def read_catalogue(database: sqlite3.Connection) -> Catalogue:
    in_json = ", ".join(map(text, ("conf", "models", "decks")))
    row = database.execute(
        f"select {integer('crt')}, {integer('ver')}, {in_json} from col"
    ).fetchone()
    if row is None:
        raise sqlite3.DatabaseError("the collection has no header")
    created_s, version, config, models, decks = row
    if version >= _FIRST_VERSION_WITH_TABLES:
        return Catalogue(created_s, _config(database), _note_types(database), _decks(database))
    note_types = _as(dict[int, _LegacyNoteType], json.loads(models))
    named = _as(dict[int, _Named], json.loads(decks))
    return Catalogue(
        created_s,
        _as(Config, json.loads(config)),
        {key: note_type.read() for key, note_type in note_types.items()},
        {key: _deck(deck.name, deck.desc or "") for key, deck in named.items()},
    )


def deck_name(spelled: str) -> str:
    name = spelled.replace("\x1f", SEPARATOR)
    return clean_name(name) if name.replace(":", "").strip() else DEFAULT_DECK


def _deck(name: str, description: str) -> Deck:
    return Deck(deck_name(name), description and as_text(description))


def _as(shape: type[T], value: object) -> T:
    return msgspec.convert(value, shape, strict=False)


def _config(database: sqlite3.Connection) -> Config:
    rows = database.execute(f"select {text('key')}, {text('val')} from config")
    return _as(Config, {key: json.loads(value) for key, value in rows if value})


def _decks(database: sqlite3.Connection) -> dict[int, Deck]:
    rows = database.execute(f"select id, {text('name')}, {blob('kind')} from decks")
    return {key: _deck(name, protobuf.text(protobuf.part(kind, 1), 4)) for key, name, kind in rows}


def _note_types(database: sqlite3.Connection) -> dict[int, NoteType]:
    fields, templates = defaultdict(list), defaultdict(list)
    described = f"{text('name')}, {blob('config')}"
    for owner, name, _ in database.execute(f"select ntid, {described} from fields order by 1, ord"):
        fields[owner].append(name)
    for owner, name, config in database.execute(
        f"select ntid, {described} from templates order by 1, ord"
    ):
        templates[owner].append(Template(name, protobuf.text(config, 1), protobuf.text(config, 2)))
    return {
        key: NoteType(
            name,
            tuple(fields[key]),
            tuple(templates[key]),
            protobuf.integer(config, 1) == _CLOZE_TYPE,
        )
        for key, name, config in database.execute(f"select id, {described} from notetypes")
    }
