"""The search language. Any text is a valid query: what is not a filter is looked for as typed."""

import re
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from gpucards.domain.decks import SEPARATOR, is_within
from gpucards.domain.identity import folded

HARD_EASE_PERCENT = 150  # at or just above the floor
WILDCARD = "*"
MAX_TERMS = 100


class Field(StrEnum):
    TEXT = "text"
    DECK = "deck"
    TAG = "tag"
    STATE = "is"
    FILE = "file"
    ID = "id"


class State(StrEnum):
    DUE = "due"
    NEW = "new"
    HELD = "held"
    SUSPENDED = "suspended"
    FLAGGED = "flagged"
    LEECH = "leech"
    HARD = "hard"
    MISSED = "missed"
    GENERATED = "generated"
    DUPLICATE = "duplicate"


class Sort(StrEnum):
    ADDED = "added"
    QUESTION = "question"
    DECK = "deck"
    TAGS = "tags"
    DUE = "due"
    INTERVAL = "interval"
    EASE = "ease"
    REVIEWS = "reviews"
    LAPSES = "lapses"
    ACCURACY = "accuracy"


class Term(Struct, frozen=True):
    field: Field
    value: str
    negated: bool = False
    quoted: bool = False  # quoted text matches whole words only

    def __str__(self) -> str:
        needs_quotes = self.quoted or re.search(r'\s|^["“]', self.value)
        value = '"{}"'.format(self.value.replace('"', '""')) if needs_quotes else self.value
        name = "" if self.field is Field.TEXT else f"{self.field}:"
        return f"{'-' if self.negated else ''}{name}{value}"


_FIELD = "|".join(field for field in Field if field is not Field.TEXT)
# A dash negates, except in what looks like a command's option: --gres, -q.
_TERM = re.compile(
    rf"""(?P<minus>-(?=[^\s-])(?![a-z0-9](?:\s|$)))?
    (?:(?P<field>{_FIELD}):)?
    (?:"(?P<quoted>(?:[^"]|"")*)"?|“(?P<curly>[^”]*)”?|(?P<bare>\S+)|(?<=:))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_IDS = re.compile(r"[0-9]{1,18}(,[0-9]{1,18})*,?")


def parse(query: str) -> list[Term]:
    """A card must match every term."""
    sound = query.encode(errors="replace").decode().replace("\0", " ")
    terms = (_term(found) for found in _TERM.finditer(" ".join(sound.split())))
    return list(dict.fromkeys(term for term in terms if term.value.strip()))


def in_deck(name: str) -> str:
    return str(Term(Field.DECK, name))


def with_tag(tag: str) -> str:
    return str(Term(Field.TAG, tag))


def in_state(state: State) -> str:
    return str(Term(Field.STATE, state))


def with_ids(card_ids: Iterable[int]) -> str:
    return str(Term(Field.ID, ",".join(map(str, card_ids)) or "0"))


def toggled(query: str, term: Term) -> str:
    """The query without the term if it had it, else with it. A card is in one deck only, so
    another deck takes the place of the first.
    """
    terms = parse(query)
    if term in terms:
        return " ".join(str(each) for each in terms if each != term)
    kept = [
        each
        for each in terms
        if (each.field, each.value) != (term.field, term.value)
        and not (each.field is term.field is Field.DECK and not (each.negated or term.negated))
    ]
    return " ".join(map(str, [*kept, term]))


def decks_meant(wanted: str, names: Iterable[str]) -> set[str]:
    """The deck of that full name or, failing that, of that last name, and those inside it."""
    keys = {name: folded(name).casefold() for name in names}
    key = folded(wanted).casefold()
    tops = (
        [name for name in keys if name == wanted]
        or [name for name in keys if keys[name] == key]
        or [name for name in keys if keys[name].endswith(SEPARATOR + key)]
        or [name for name in keys if key.endswith(WILDCARD) and keys[name].startswith(key[:-1])]
    )
    return {name for name in keys if any(is_within(name, top) for top in tops)}


def _term(found: re.Match[str]) -> Term:
    negated, quoted = bool(found["minus"]), found["bare"] is None
    value = found["bare"] or found["curly"] or (found["quoted"] or "").replace('""', '"')
    name = found["field"]
    if not name and (inside := re.match(f"({_FIELD}):(.+)", value, re.IGNORECASE | re.ASCII)):
        name, value = inside.groups()  # the quotes may go around it all: "deck:My cards"
    if not name:
        return Term(Field.TEXT, value, negated, quoted)
    field = Field(name.lower())
    if value and not _is_known(field, value):
        return Term(Field.TEXT, f"{name}:{value}", negated, quoted)
    return Term(field, value.lower() if field is Field.STATE else value, negated)


def _is_known(field: Field, value: str) -> bool:
    if field is Field.STATE:
        return value.lower() in list(State)
    return field is not Field.ID or bool(_IDS.fullmatch(value))
