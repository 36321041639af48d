"""How a card is put to the learner, and which grades an attempt at it earns."""

import re
from collections.abc import Collection
from random import Random

from msgspec import Struct

from gpucards.domain.cards import STARTING_EASE_PERCENT, Card
from gpucards.domain.faces import without_html
from gpucards.domain.identity import folded
from gpucards.domain.notes import Markup, Note
from gpucards.domain.reviews import Grade

_PASSES_BEFORE_EASE_RECOVERS = 3

_STAYS_LAST = re.compile(
    r"""\b(?:all|none|both|neither|any|either)\b.{0,30}\b(?:above|these|previous|mentioned|listed)\b
    |\b(?:todas|todos|ninguna|ninguno|nenhuma|nenhum)\b.{0,30}\b(?:anteriores|acima)\b
    |\b(?:alle|keine)\b.{0,30}\b(?:genannten|oben|obigen)\b
    |\b(?:toutes|tous|aucune?)\b.{0,30}\b(?:ci-dessus|précédente?s|ces\ réponses)
    |以上|上述""",
    re.IGNORECASE | re.VERBOSE,
)
_AND = r"(?:\s*[,&/+、和与或]\s*|,?\s+(?:and|n?or|y|e|und|oder|et|ou|o)\s+)"
_LETTER = r"\(?[A-L]\)?"
_CITES_LETTER = re.compile(
    rf"""\b(?i:options?|choices?|answers?|opción|opção|alternativa|antwort|réponse|respuesta)
        (?:\s+is)?:?\s+(?:{_LETTER}|\([a-l]\)|[b-l]\)?)(?![\w+\#-])
    |(?:选项|答案|选)\s*[A-L](?![A-Za-z])|(?<![A-Za-z])[A-L]\s*(?:选?项|正确|错误)
    |(?<![\w/-]){_LETTER}{_AND}{_LETTER}(?![\w+\#/-])
    |(?<![\w-])\([A-L]\)
    |(?<![\w/-])[A-L]\ (?:is|are)\ (?:also\ |not\ )?(?:in)?(?:correct|wrong|right|true|false)\b
    |^[-*•\ ]*[A-L][.:)]\**\s""",
    re.VERBOSE | re.MULTILINE,
)
# An option that is nothing but a list of other options, such as "both a and b" or "1 and 3 only".
_LISTS_OPTIONS = re.compile(
    rf"(?:both|only|neither|either)?\s*\(?[a-l]\)?(?:{_AND}\(?[a-l]\)?)+(?:\s+(?:only|both))?\.?"
    rf"|(?:both|neither|options?)\s+\(?[1-9]\)?(?:{_AND}\(?[1-9]\)?)+\.?",
    re.IGNORECASE,
)


class Showing(Struct, frozen=True):
    order: tuple[int, ...]  # indexes into the note's options, top to bottom
    lettered: bool = False  # the text cites options by letter, so the letters are shown


class Offer(Struct, frozen=True):
    grades: tuple[Grade, ...]
    suggested: Grade


def show(note: Note, random: Random) -> Showing:
    indexes = range(len(note.options))
    if cites_letters(note):
        return Showing(tuple(indexes), lettered=True)
    last = [index for index in indexes if _STAYS_LAST.search(note.options[index].text)]
    shuffled = [index for index in indexes if index not in last]
    random.shuffle(shuffled)
    return Showing((*shuffled, *last))


def cites_letters(note: Note) -> bool:
    if not note.options:
        return False
    texts = [note.explanation, *(text for o in note.options for text in (o.text, o.note))]
    return any(map(_CITES_LETTER.search, texts)) or any(
        _LISTS_OPTIONS.fullmatch(option.text.strip()) for option in note.options
    )


def is_right(note: Note, chosen: Collection[int]) -> bool:
    return set(chosen) == set(note.correct or ())


def expected_typing(card: Card) -> str:
    text = without_html(card.face.answer, card.note.markup)
    return folded(text.replace("`", "") if card.note.markup is Markup.MARKDOWN else text)


def is_typed_right(card: Card, typed: str) -> bool:
    return folded(typed) == expected_typing(card)


def offer(card: Card, right: bool | None) -> Offer:
    """`right` is None where learners judge themselves. They may overrule a typing mistake."""
    if right is False:
        return Offer((Grade.AGAIN,) if card.note.options else tuple(Grade), Grade.AGAIN)
    schedule = card.schedule
    recovering = (
        schedule.repetitions >= _PASSES_BEFORE_EASE_RECOVERS
        and schedule.ease_percent < STARTING_EASE_PERCENT
    )
    grades = (Grade.HARD, Grade.GOOD, Grade.EASY) if card.note.options else tuple(Grade)
    return Offer(grades, Grade.EASY if recovering else Grade.GOOD)
