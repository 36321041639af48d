"""The note types, decks and settings of a collection, from either layout of its database."""

import json
import sqlite3
from collections import defaultdict
from typing import Any

from msgspec import Struct

from gpucards.domain.decks import SEPARATOR, Deck, clean_name
from gpucards.domain.notes import DEFAULT_DECK
from gpucards.formats.anki import protobuf
from gpucards.formats.anki.templates import NoteType, Template, as_text

_FIRST_VERSION_WITH_TABLES = 15  # before it, everything here was JSON in one row


class Catalogue(Struct, frozen=True):
    created_s: int
    config: dict[str, Any]
    note_types: dict[int, NoteType]
    decks: dict[int, Deck]


def read_catalogue(database: sqlite3.Connection) -> Catalogue:
    created_s, version, config, models, decks = database.execute(
        "select crt, ver, conf, models, decks from col"
    ).fetchone()
    if version >= _FIRST_VERSION_WITH_TABLES:
        settings = database.execute("select key, val from config")
        return Catalogue(
            created_s,
            {key: json.loads(value) for key, value in settings if value},
            _note_types(database),
            {
                deck_id: _deck(name, protobuf.text(protobuf.part(kind, 1), 4))
                for deck_id, name, kind in database.execute("select id, name, kind from decks")
            },
        )
    return Catalogue(
        created_s,
        json.loads(config),
        {int(key): _legacy_note_type(model) for key, model in json.loads(models).items()},
        {
            int(key): _deck(deck["name"], deck.get("desc") or "")
            for key, deck in json.loads(decks).items()
        },
    )


def deck_name(spelled: str) -> str:
    name = spelled.replace("\x1f", SEPARATOR)
    return clean_name(name) if name.replace(":", "").strip() else DEFAULT_DECK


def _deck(name: str, description: str) -> Deck:
    return Deck(deck_name(name), description and as_text(description))


def _note_types(database: sqlite3.Connection) -> dict[int, NoteType]:
    fields, templates = defaultdict(list), defaultdict(list)
    for owner, name in database.execute("select ntid, name from fields order by ntid, ord"):
        fields[owner].append(name)
    for owner, name, config in database.execute(
        "select ntid, name, config from templates order by ntid, ord"
    ):
        templates[owner].append(Template(name, protobuf.text(config, 1), protobuf.text(config, 2)))
    return {
        key: NoteType(
            name, tuple(fields[key]), tuple(templates[key]), protobuf.integer(config, 1) == 1
        )
        for key, name, config in database.execute("select id, name, config from notetypes")
    }


def _legacy_note_type(model: dict[str, Any]) -> NoteType:
    return NoteType(
        model["name"],
        tuple(field["name"] for field in model["flds"]),
        tuple(Template(each["name"], each["qfmt"], each["afmt"]) for each in model["tmpls"]),
        model.get("type") == 1,
    )
