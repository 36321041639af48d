"""A deck file is a marker, then deck headings and cards with rules between them."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile

from msgspec.structs import replace

from gpucards.domain.decks import Deck, clean_name
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.limits import MAX_NOTE_CHARACTERS
from gpucards.domain.notes import DEFAULT_DECK, Note
from gpucards.formats.deck_file.attachments import Attachments, write_embedded
from gpucards.formats.deck_file.card_reader import read_card
from gpucards.formats.deck_file.card_writer import write_card
from gpucards.formats.deck_file.deck_heading import read_deck, write_deck
from gpucards.formats.deck_file.escapes import unescape_value
from gpucards.formats.deck_file.syntax import (
    BLANK,
    COMMENT,
    EMBEDDED,
    HEADING,
    RULE,
    Line,
    Role,
    gives_key,
    numbered,
)
from gpucards.formats.pictures import LoadPicture

MARKER = "<!-- gpucards deck -->"

_BETWEEN_CARDS = "\n\n---\n\n"
_TIGHT_HEADING = re.compile(r"#([^\s#].*)")  # only at the top: #SBATCH is no deck
_MARKER = re.compile(r"[\s\ufeff]*<!-- *gpucards +deck *-->", re.IGNORECASE)


def is_deck_file(text: str) -> bool:
    return bool(_MARKER.match(text))


def read_deck_file(text: str, name: str, load_picture: LoadPicture) -> Reading:
    """`load_picture` gets a path as the file spells it, and decides whether it may be read."""
    shown = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    lines = numbered(shown)
    embedded = {line.number: found for line in lines if (found := line.match(EMBEDDED))}
    attachments = Attachments({found[1]: found[2] for found in embedded.values()}, load_picture)
    for number, found in embedded.items():
        shown[number - 1] = f"[{found[1]}]: data:…"

    decks: dict[str, Deck] = {}
    drafts: list[Draft] = []
    notices: list[str] = []
    deck = DEFAULT_DECK
    for section in _sections(line for line in lines if line.number not in embedded):
        heading = section[0].match(HEADING)
        if not (heading or decks or drafts or any(map(_asks_something, section))):
            section = list(dropwhile(lambda line: not _has_content(line), section))
            heading = section[0].match(_TIGHT_HEADING) if section else None
        if heading and re.search(r"[^\s:]", spelled := unescape_value(heading[1])):
            deck = clean_name(spelled)
            section = section[1:]
            is_card = any(map(_asks_something, section))
            if decks.get(deck, Deck(deck)) == Deck(deck):
                decks[deck] = read_deck(deck, [] if is_card else section, notices)
            if not is_card:
                continue
        if not any(map(_has_content, section)):
            continue
        draft = read_card(section, name, deck, attachments)
        if sum(map(len, draft.note.texts)) > MAX_NOTE_CHARACTERS:
            notices.append(f"The card on line {draft.lines[0]} is too long and was left out.")
        else:
            drafts.append(draft)
    return Reading(
        name,
        tuple(_with_distinct_ids(drafts, notices)),
        tuple(shown),
        tuple(decks.values()),
        attachments.media,
        notices=tuple(notices),
    )


def write_deck_file(
    decks: Iterable[tuple[Deck, Iterable[Note]]], load_media: Callable[[str], bytes | None]
) -> Iterator[str]:
    """The text, piece by piece, of each deck with its notes."""
    used: dict[str, None] = {}
    yield f"{MARKER}\n"
    for number, (deck, notes) in enumerate(decks):
        yield (_BETWEEN_CARDS if number else "") + write_deck(deck)
        for note in notes:
            used |= dict.fromkeys(note.media)
            yield _BETWEEN_CARDS + write_card(note)
    yield "\n"
    for name in used:
        if (data := load_media(name)) is not None:
            yield f"\n{write_embedded(name, data)}\n"


def _sections(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A rule ends a section. So does a heading, unless it stands in the middle of a paragraph."""
    section: list[Line] = []
    for line in lines:
        is_rule = line.match(RULE)
        if section and (is_rule or (line.match(HEADING) and not _has_content(section[-1]))):
            yield section
            section = []
        if not is_rule and (section or line.text.strip()):
            section.append(line)
    if section:
        yield section


def _has_content(line: Line) -> bool:
    return bool(line.text.strip()) and not line.match(COMMENT)


def _asks_something(line: Line) -> bool:
    return line.role is not Role.CODE and (gives_key(line.text) or bool(BLANK.match(line.text)))


def _with_distinct_ids(drafts: list[Draft], notices: list[str]) -> Iterator[Draft]:
    """A card copied along with its id would overwrite the original."""
    first_lines: dict[str, int] = {}
    for draft in drafts:
        uid, line = draft.note.uid, draft.lines[0]
        if uid and first_lines.setdefault(uid, line) != line:
            notices.append(
                f"The card on line {line} has the id of the card on line {first_lines[uid]},"
                " and was read as a card without one."
            )
            draft = replace(draft, note=replace(draft.note, uid=""))
        yield draft
