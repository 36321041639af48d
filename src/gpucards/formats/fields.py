"""What the name of a column or of a JSON field says about its content."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby, takewhile
from operator import not_
from string import ascii_uppercase, digits
from typing import NamedTuple, TypeVar

from gpucards.domain.notes import tag_from

T = TypeVar("T")


class Field(Enum):
    QUESTION = auto()
    TITLE = auto()  # the question, where no field is plainly that
    CAPTION = auto()  # the question, where no other field is
    CONTEXT = auto()  # a scenario, which goes before the question
    CODE = auto()
    OPTION = auto()
    OPTIONS = auto()  # all of them in one value
    WRONG = auto()  # options that go with an answer given apart from them
    OPTION_NOTE = auto()
    KEY = auto()
    ANSWER = auto()  # the key, where no field is plainly that
    MEANING = auto()  # the answer, where no other field is
    EXPLANATION = auto()
    PICTURE = auto()
    TAGS = auto()
    DECK = auto()
    NUMBER = auto()  # what a key file calls the question
    OTHER = auto()  # known, and of no use on a card
    UNKNOWN = auto()


class Name(NamedTuple):
    field: Field
    label: str = ""  # "B" of "Option B"
    is_index: bool = False  # such a key may count from 0, whatever the options are called
    is_doubtful: bool = False  # taken for the key, though it is not called that


_QUESTION = (
    "question|ques|qn|q|mcq|frage|pregunta|pergunta|questao|domanda|题目|題目|问题|問題|题干|试题"
)
_OPTION = "option|opt|op|choice|alternative|alternativa|opcion|opcao|choix|proposition|选项|選項"
_ANSWER = "answer|ans|antwort|respuesta|resposta|reponse|risposta|答案"
_RIGHT = (
    "correct|right|true|richtige?|korrekte?|corr?ect[aoe]|corrett?[ao]|certa|giust[ao]|bonnes?"
    "|good|best|expected|正确|正確|参考|标准"
)
_WRONG = "incorr?ect[aoe]?|incorreta|wrong|false|falsche?|errada|errat[aeio]|mauvaises?|fausse"
_WHY = "explanation|rationale|feedback|erklarung|explicacion|explicacao|explication|解析"
_FORM = "(?:te?xt|html|content|body|string|statement|en|内容|內容)?"
_WHOSE = f"(?:{_ANSWER}|question|q|mcq|possible|all)?"
_PLACE = "(?:(?P<index>index(?:es)?|indices|idx)|(?:id|key|letter|label|number|value)s?|no|num)?"
_COUNTS = {
    word: str(number)
    for words in ("one two three four five six", "first second third fourth fifth sixth")
    for number, word in enumerate(words.split(), 1)
}
_LABEL = r"(?P<label>[a-l]|\d{1,2})"
_ORDINAL = rf"(?P<label>[a-l]|\d{{1,2}}|{'|'.join(_COUNTS)})"
# A pick by the learner, by voters or by a program looks just like a key, in a field or in a class.
PICKED = "selected|chosen|picked|checked|given|submitted|attempt|guess|voted|saved|stored"
PICKER = "your|my|user|student|last|previous|community|gpt|llm"
_NOT_THE_KEY = (
    rf"(?:{PICKED}|{PICKER}|select|default|initial|pred|most|vot|(?:what)?i(?:put|picked|chose))\w*"
)

# Names are compared in lower case, without accents, spaces or punctuation. The first match wins.
_NAMES = (
    (Field.QUESTION, rf"(?:{_QUESTION})s?(?:title|stem|name|description)?{_FORM}s?"),
    (Field.QUESTION, "stem|prompt|front(?:side)?"),
    (Field.QUESTION, "enunciado|enonce|vorderseite|recto|anverso|frente|正面|side1|sidea"),
    (Field.TITLE, "term|word|text|body|statement|problem|query|concept|command|acronym|flag"),
    (Field.TITLE, "abbreviation|keyword|content|begriff|texto|texte|testo|termino|termo|terme"),
    (Field.TITLE, "术语|单词"),
    (Field.CAPTION, "title"),
    (Field.CONTEXT, "scenario|context|passage|casestudy|situation|preamble|stimulus|vignette"),
    (Field.CODE, "code|codesnippet|snippet|codeblock"),
    (Field.WRONG, rf"(?:(?:{_WRONG})(?:{_ANSWER}|{_OPTION})?|distractor)s?{_LABEL}?"),
    (Field.WRONG, rf"(?:other|fake|bad)(?:{_ANSWER}|{_OPTION})s|decoys"),
    (Field.WRONG, rf"(?:{_ANSWER}|{_OPTION})s?(?:{_WRONG})s?{_LABEL}?"),
    (Field.OPTIONS, rf"{_WHOSE}(?:{_OPTION}|{_ANSWER})(?:s|es|(?<!answer)en){_FORM}"),
    (Field.OPTIONS, rf"opcoes|opzioni|选项|選項|(?:{_OPTION}|{_ANSWER})s?(?:list|json)|variants"),
    (Field.KEY, rf"(?:is)?(?:{_RIGHT})(?:{_ANSWER}|{_OPTION}|response)?s?{_PLACE}{_FORM}"),
    (Field.KEY, rf"(?:{_RIGHT})(?:{_ANSWER}|{_OPTION})(?P<label>[1-6])"),  # one of several
    (Field.KEY, rf"(?:{_ANSWER}|{_OPTION})s?(?:{_RIGHT})s?|solutions?|losung|gabarito|cop"),
    (Field.KEY, rf"(?:(?:ground)?truth|gt|gold|actual|real|official)(?:{_ANSWER})?|shouldbe"),
    (Field.OPTION, rf"{_LABEL}{_FORM}"),
    (Field.OPTION, rf"{_WHOSE}(?:{_OPTION}|{_ANSWER}|response|alt|mcq)s?{_ORDINAL}{_FORM}"),
    (Field.OPTION, rf"{_ORDINAL}(?:{_OPTION}|answer)"),
    (
        Field.ANSWER,
        rf"(?:question)?(?:{_ANSWER}){_PLACE}{_FORM}|key|back(?:side)?|response|side2|sideb",
    ),
    (Field.ANSWER, "ruckseite|verso|reverso|背面"),
    (Field.MEANING, "definitions?|meaning|description|translation|whatitdoes|purpose|standsfor"),
    (Field.MEANING, "bedeutung|definicion|definicao|significado|定义|释义"),
    (Field.OPTION_NOTE, rf"(?:{_WHY})(?:{_OPTION})?{_LABEL}"),
    (Field.EXPLANATION, rf"(?:overall|general|{_ANSWER})?(?:{_WHY})s?{_FORM}|why|exp|explain"),
    (Field.EXPLANATION, "reason(?:ing)?|justification|analysis|notes?|extra|references?|examples?"),
    (Field.PICTURE, "(?:question)?(?:image|img|picture|figure|exhibit)s?(?:url|path|file|src)?"),
    (Field.TAGS, "tags?|topics?|category|categories|domain|subject|chapter|section|thema|tema"),
    (Field.DECK, "deck(?:name)?"),
    (Field.NUMBER, rf"(?:{_QUESTION}|s|sr|sl|serial)?(?:id|no|nr|num|number)|序号|题号"),
    (Field.OTHER, rf"(?:{_QUESTION})?type|题型|題型|{_NOT_THE_KEY}"),
    (Field.OTHER, "difficulty|level|points?|marks?|score|time(?:limit)?|hint|source|date|index"),
    (Field.EXPLANATION, rf"\w*(?:{_WHY})\w*"),
)
_PATTERNS = tuple((field, re.compile(pattern)) for field, pattern in _NAMES)
_KEY_WORD = re.compile(
    "answer|^ans|ans$|antwo+r|respuesta|resposta|reponse|risposta|答案|^(?:is)?true$"
    "|corr?e[ck]t|corret|right|richtig|solu|losung"
    "|juste|poprawn|dogru|cevap|jawab|benar|dapan|spravn|juist|helyes|pravil|правил|ответ|正解|정답"
    "|^(?:[ackr]|[ac][ai]|ok|cor|sol|keys?|gold)$"
)
_NO_KEY_WORD = re.compile(
    rf"{_WRONG}|^(?:{_NOT_THE_KEY})|^(?:num|n(?=corr)|min|max|has|show)|count|total|time|rate|percent"
    f"|required|answered|type|mode|copyright|resolu|history|demo|{PICKED}|{PICKER}"
)
_LONGEST_NAME = 120
_IN_SERIES = re.compile(r"(\D{1,40}?)[ _-]?((?<![A-Za-z])[a-h]|(?<![A-Z])[A-H]|\d)")
_FEWEST_IN_SERIES = 3
_FEWEST_IN_GROUP = 5


def names_of(headings: Iterable[str]) -> list[Name]:
    """In any language, "Variant 1", "Variant 2" and "Variant 3" are options."""
    headings = list(headings)
    names = list(map(name_of, headings))
    if any(name.field in (Field.OPTION, Field.OPTIONS, Field.WRONG) for name in names):
        return _with_options_mended(names, headings)
    answers = [one for one, name in zip(headings, names, strict=True) if name.field is Field.ANSWER]
    if len(answers) >= _FEWEST_IN_SERIES and len(set(answers)) == 1:
        return [Name(Field.OPTION) if name.field is Field.ANSWER else name for name in names]
    series: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for at, heading in enumerate(headings):
        if names[at].field is Field.UNKNOWN and (found := _IN_SERIES.fullmatch(heading)):
            series[found[1]][at] = found[2].upper()
    for stem, labels in series.items():
        order = "".join(labels.values())
        is_rising = any(one.startswith(order) for one in (ascii_uppercase, digits, digits[1:]))
        is_free = name_of(stem).field in (Field.UNKNOWN, Field.OPTION, Field.ANSWER)
        if is_rising and is_free and len(order) >= _FEWEST_IN_SERIES:
            for at, label in labels.items():
                names[at] = Name(Field.OPTION, label)
            break
    return names


def _with_options_mended(names: list[Name], headings: list[str]) -> list[Name]:
    for at in range(len(names) - 2):  # one heading in a cell that is merged over the options
        if names[at].field is Field.OPTIONS and headings[at + 1 : at + 3] == ["", ""]:
            width = 1 + sum(1 for _ in takewhile(not_, headings[at + 1 :]))
            names[at : at + width] = [Name(Field.OPTION)] * width
    listing = [at for at, name in enumerate(names) if name.field in (Field.OPTION, Field.OPTIONS)]
    answering = {at for at in listing if re.match(_ANSWER, _folded(headings[at]))}
    labels = {names[at].label for at in listing if at not in answering}
    if labels >= set("ABC") or labels >= set("123"):
        for at in answering:  # "Answer 1" and "Answer 2" beside "A" to "D"
            names[at] = names[at]._replace(field=Field.ANSWER)
    letters = [name.label for name in names if name.field is Field.OPTION]
    at = names.index(Name(Field.OPTION, "B")) if letters[:2] == ["B", "C"] else 0
    if at > 1 and names[at - 1].field is Field.UNKNOWN:
        names[at - 1] = Name(Field.OPTION, "A")  # misspelt, or typed over
    return names


def name_of(heading: str) -> Name:
    return _name_of(heading) if len(heading) <= _LONGEST_NAME else Name(Field.UNKNOWN)


@lru_cache(maxsize=1024)
def _name_of(heading: str) -> Name:
    # Templates put instructions after the name: "Answer 1 - max 75 characters", "Answer (A-D)".
    for words in (heading, re.split(r"[(\[（\n]| - ", heading)[0]):
        folded = _folded(words)
        for field, pattern in _PATTERNS:
            if match := pattern.fullmatch(folded):
                parts = match.groupdict()
                label = parts.get("label") or ""
                return Name(field, _COUNTS.get(label, label.upper()), bool(parts.get("index")))
    return Name(Field.UNKNOWN)


def _folded(words: str) -> str:
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words).lower()))
    return unicodedata.normalize("NFC", letters)  # Korean syllables


@lru_cache(maxsize=1024)
def speaks_of_key(heading: str) -> bool:
    """Loosely, as "stated_answer" does: the values must bear it out."""
    folded = _folded(heading[:_LONGEST_NAME])
    if (field := name_of(heading).field) in (Field.KEY, Field.ANSWER, Field.EXPLANATION):
        return field is not Field.EXPLANATION
    return bool(_KEY_WORD.search(folded)) and not _NO_KEY_WORD.search(folded)


def settled(names: list[Name]) -> list[Name]:
    """The names of one header or object, with those that depend on the others decided."""
    fields = [name.field for name in names]

    def turn(old: Field, new: Field, count: int = len(names)) -> None:
        for index in [index for index, field in enumerate(fields) if field is old][:count]:
            fields[index] = new

    if fields.count(Field.OPTION) == 1 and Name(Field.OPTION, "A") in names:
        turn(Field.OPTION, Field.ANSWER)  # "Q" and "A"
    front, back = Name(Field.OPTION, "F"), Name(Field.OPTION, "B")
    if front in names and back in names and Name(Field.OPTION, "A") not in names:
        fields[names.index(front)], fields[names.index(back)] = Field.QUESTION, Field.ANSWER
    if fields.count(Field.OPTION) == 1 and Name(Field.OPTION, "1") not in names:
        turn(Field.OPTION, Field.UNKNOWN)
    if fields.count(Field.OPTION) > 2:
        turn(Field.WRONG, Field.OTHER)  # a tally, or a message
    if Field.KEY in fields and fields.count(Field.ANSWER) > 1 and Field.OPTION not in fields:
        turn(Field.ANSWER, Field.OPTION)
    if Field.KEY not in fields and Field.ANSWER not in fields and Field.OPTIONS not in fields:
        turn(Field.MEANING, Field.ANSWER, 1)
    for stand_in in (Field.TITLE, Field.CAPTION):
        if Field.QUESTION not in fields:
            turn(stand_in, Field.QUESTION, 1)
    turn(Field.CAPTION, Field.OTHER)
    turn(Field.ANSWER, Field.KEY)
    turn(Field.MEANING, Field.EXPLANATION)
    turn(Field.TITLE, Field.OTHER)
    return [name._replace(field=field) for field, name in zip(fields, names, strict=True)]


def whole_keys(stated: Sequence[tuple[Name, T]]) -> list[T | list[T]]:
    """Numbered fields state a right option each. Any other states the whole key."""
    parts = [value for name, value in stated if name.label.isdecimal()]
    wholes: list[T | list[T]] = [value for name, value in stated if not name.label.isdecimal()]
    return [*wholes, parts] if parts else wholes


def heads_cards(headings: Sequence[str]) -> bool:
    """Whether a table in a document plainly lists questions with their answers."""
    names = list(map(name_of, headings))
    is_asking = any(name.field is Field.QUESTION for name in names)
    return is_asking and any(name.field is Field.KEY for name in settled(names))


def asks(text: str) -> bool:
    return "?" in text or "？" in text or "___" in text


def is_sentence(text: str) -> bool:
    """Unlike a name, a number or a heading."""
    return asks(text) or text.count(" ") > 3 or (len(text) > 12 and max(text) >= "\u3400")


def are_group_labels(values: Sequence[str]) -> bool:
    """Letters that come in blocks name a part or a version of the exam; keys jump about."""
    blocks = sum(1 for _ in groupby(values))
    return len(values) >= _FEWEST_IN_GROUP * blocks and all(len(value) < 3 for value in values)


def tags_in(text: str) -> tuple[str, ...]:
    return tuple(tag_from(tag) for tag in re.split("[,;|]", text) if tag.strip())
