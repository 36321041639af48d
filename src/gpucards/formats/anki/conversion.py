"""Anki's notes and cards, turned into ours."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain import cloze
from gpucards.domain.cards import CardHistory
from gpucards.domain.decks import SEPARATOR
from gpucards.domain.faces import REVERSE, ordinals
from gpucards.domain.limits import MAX_NOTE_CHARACTERS
from gpucards.domain.notes import Kind, Markup, Note, Option, Source
from gpucards.formats.anki import blanks, own_notes
from gpucards.formats.anki.losses import Loss, Losses
from gpucards.formats.anki.media import Media
from gpucards.formats.anki.sides import Sides, bare_sides, sides
from gpucards.formats.anki.templates import NoteType, is_empty, without_scripts

_OLD_FORMULA_MARKS = {"[$]": r"\(", "[/$]": r"\)", "[$$]": r"\[", "[/$$]": r"\]"}
_SCRIPT = re.compile("<script", re.IGNORECASE)

Converted = tuple[Note, tuple[CardHistory, ...]]


class AnkiCard(Struct, frozen=True):
    deck: str
    history: CardHistory  # its ordinal is Anki's: the template, or the blank


class AnkiNote(Struct, frozen=True):
    guid: str
    note_type: NoteType
    values: Sequence[str]
    tags: tuple[str, ...]
    cards: Sequence[AnkiCard]  # by rising ordinal; at least one
    source: Source


class Converter:
    def __init__(self, load_media: Callable[[str], bytes | None]) -> None:
        self.losses = Losses()
        self.media = Media(load_media, self.losses)

    def convert(self, anki: AnkiNote) -> list[Converted]:
        if anki.note_type.is_bare and (bare := _bare(anki)):
            return [bare]
        found = []
        for note, cards in self._notes(anki):
            all_text = "".join(note.texts)
            if len(all_text) > MAX_NOTE_CHARACTERS:
                self.losses.add(Loss.TOO_LONG, anki.note_type.name)
            else:
                found.append((self.media.attach(note, all_text), cards))
        return found

    def _notes(self, anki: AnkiNote) -> list[Converted]:
        note_type, deck = anki.note_type, anki.cards[0].deck
        fields = dict(zip(note_type.fields, anki.values, strict=False))
        if own_notes.ORIGINAL in fields and (own := own_notes.from_fields(fields)):
            # Anki sorts tags and may change their case.
            same_tags = set(map(str.lower, own.tags)) == set(map(str.lower, anki.tags))
            own = replace(own, uid=anki.guid, deck=deck, tags=own.tags if same_tags else anki.tags)
            return [self._with_histories(own, anki)]
        all_text = "".join(fields.values())
        # The add-on that came before Anki's own image occlusion has a field for each mask.
        if "Question Mask" in fields or (":" in all_text and "::image-occlusion:" in all_text):
            self.losses.add(Loss.OCCLUSION, note_type.name)
            return []
        fields = self._portable(fields, all_text, note_type)
        if note_type.may_show_origin:
            origin = {"Tags": " ".join(anki.tags), "Deck": deck, "Type": note_type.name}
            fields = {**origin, "Subdeck": deck.rpartition(SEPARATOR)[2], **fields}
        if "Q_1" in fields and "Answers" in fields and "Question" in fields:
            return [(_multiple_choice(fields, anki), (anki.cards[0].history,))]
        if note_type.has_scripts:
            self.losses.add(Loss.SCRIPT, note_type.name)
        if note_type.is_cloze and note_type.templates:
            return [self._with_histories(_cloze(fields, anki, self.losses), anki)]
        return self._basic(fields, anki)

    def _portable(self, fields: dict[str, str], text: str, note_type: NoteType) -> dict[str, str]:
        if _SCRIPT.search(text):
            if not note_type.has_scripts:
                self.losses.add(Loss.SCRIPT, note_type.name)
            fields = {name: without_scripts(value) for name, value in fields.items()}
        if "[" in text:
            if "[latex]" in text:
                self.losses.add(Loss.LATEX, note_type.name)
            if "[$" in text:
                fields = {name: _with_mathjax(value) for name, value in fields.items()}
        return fields

    def _basic(self, fields: dict[str, str], anki: AnkiNote) -> list[Converted]:
        """Each card becomes a note, except that two mirrored cards become one reversed note."""
        templates = anki.note_type.templates
        found: list[Converted] = []
        for card in anki.cards:
            ordinal = card.history.ordinal
            shown = sides(templates[ordinal], fields) if 0 <= ordinal < len(templates) else None
            if shown and not is_empty(shown.front):
                history = replace(card.history, ordinal=0) if ordinal else card.history
                found.append((_basic_note(card, shown, anki), (history,)))
            else:
                self.losses.add(Loss.EMPTY_CARD, anki.note_type.name)
        if len(found) == 2:
            (note, (forward,)), (other, (backward,)) = found
            if _mirror_each_other(note, other):
                return [
                    (replace(note, reversed=True), (forward, replace(backward, ordinal=REVERSE)))
                ]
        return found

    def _with_histories(self, note: Note, anki: AnkiNote) -> Converted:
        asked = set(ordinals(note))
        for card in anki.cards:
            if card.history.ordinal not in asked:
                self.losses.add(Loss.EMPTY_CARD, anki.note_type.name)
            elif card.deck != note.deck:
                self.losses.add(Loss.DECK, card.deck)
        return note, tuple(card.history for card in anki.cards if card.history.ordinal in asked)


def _bare(anki: AnkiNote) -> Converted | None:
    """Most notes need none of the converter's care, and are spared two thirds of its time."""
    card, shown = anki.cards[0], bare_sides(anki.values)
    if shown is None or len(anki.cards) > 1 or card.history.ordinal:
        return None
    fits = len(shown.front) + len(shown.back) <= MAX_NOTE_CHARACTERS
    return (_basic_note(card, shown, anki), (card.history,)) if fits else None


def _mirror_each_other(first: Note, second: Note) -> bool:
    turned = replace(second, stem=second.answer, answer=second.stem, uid=first.uid)
    return first == turned


def _basic_note(card: AnkiCard, shown: Sides, anki: AnkiNote) -> Note:
    ordinal = card.history.ordinal
    return Note(
        Kind.BASIC,
        shown.front,
        answer=shown.back,
        explanation=shown.extra,
        markup=Markup.HTML,
        typed=shown.typed,
        deck=card.deck,
        tags=anki.tags,
        held="The card has no answer." if is_empty(shown.back) else None,
        source=anki.source,
        # No guid that Anki makes contains an apostrophe.
        uid=f"{anki.guid}'{ordinal}" if ordinal and anki.guid else anki.guid,
    )


def _cloze(fields: dict[str, str], anki: AnkiNote, losses: Losses) -> Note:
    shown = sides(anki.note_type.templates[0], fields)
    stem, unasked = blanks.for_cards(shown.front, {card.history.ordinal + 1 for card in anki.cards})
    if unasked:
        losses.add(Loss.BLANK, anki.note_type.name)
    return Note(
        Kind.CLOZE,
        stem,
        explanation="<br>".join(part for part in (shown.back, shown.extra) if not is_empty(part)),
        markup=Markup.HTML,
        typed=shown.typed,
        deck=anki.cards[0].deck,
        tags=anki.tags,
        held=None if cloze.numbers(stem) else "The card has no blank.",
        source=anki.source,
        uid=anki.guid,
    )


def _multiple_choice(fields: dict[str, str], anki: AnkiNote) -> Note:
    """The Multiple Choice add-on keeps options in Q_1, Q_2… and the key as "0 1 0 0"."""
    texts = [value for name, value in fields.items() if re.fullmatch(r"Q_\d+", name)]
    while texts and is_empty(texts[-1]):
        texts.pop()
    marks = re.sub(r"<[^<>]*>|&nbsp;", " ", fields["Answers"]).split()
    sound = len(marks) == len(texts) and "1" in marks and set(marks) <= {"0", "1"}
    return Note(
        Kind.CHOICE,
        fields["Question"],
        tuple(map(Option, texts)),
        tuple(index for index, mark in enumerate(marks) if mark == "1") if sound else None,
        explanation="<br>".join(filter(None, map(fields.get, ("Extra 1", "Sources")))),
        markup=Markup.HTML,
        deck=anki.cards[0].deck,
        tags=anki.tags,
        held=None if sound else "The Answers field does not fit the options.",
        source=replace(anki.source, key_origin="the Answers field" if sound else ""),
        uid=anki.guid,
    )


def _with_mathjax(value: str) -> str:
    for old, new in _OLD_FORMULA_MARKS.items():
        value = value.replace(old, new)
    return value
