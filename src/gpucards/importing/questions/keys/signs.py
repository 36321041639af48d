"""Any sign that singles out options throughout a text marks its keys."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.joining import reworded
from gpucards.importing.questions.cards.options import Choice, split_symbol
from gpucards.importing.questions.cues import mentions, pattern, phrases
from gpucards.importing.questions.keys.forms import speaks_of_keys
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import TICKS

_SYMBOL = "symbol"  # any of those that people are known to use, such as a star
_ITALIC = "italic"
_TYPED_TICK = "a closing v"

_WORDS = r"[^\W_]{1,12}(?: [^\W\d_]{1,12})?"
_ENCLOSED = r"\\?[(\[{]\s?([^()\[\]{}]{1,16}?)\s?\\?[)\]}]"
_CLOSING = re.compile(
    rf"\s?{_ENCLOSED}$"
    r"""|\s?(?P<signs>[^\w\s.,;:"'`)\]}%/\\]{1,4})$"""
    rf"|\s?(?:[-:;|#]|//|<-{{1,3}}|←)\s?(?P<pointed>{_WORDS})$"
)
_LAST_WORD = re.compile(rf"\s((?i:{pattern(Cue.RIGHT, Cue.WRONG, Cue.YES, Cue.NO)})|OK)$")
_GLUED_WORDS = ("right", "wrong")  # the text of an icon
_OPENING = re.compile(
    rf"""(?:(?P<signs>[^\w\s"'`(\[{{<./\\*]{{1,4}}+|\*++(?!.*\*))\s?|{_ENCLOSED}\s?"""
    rf"|(?P<word>(?i:{pattern(Cue.RIGHT, Cue.WRONG)}|right))(?::\s?|\t))(?=\S)"
)
_WRAPPED = re.compile(r"([*_`]|==)([^*_`]+)\1|\[{1,2}([^\[\]]+)\]{1,2}|\{([^{}]+)\}")
_ENDS_SENTENCE = re.compile(rf"{pattern(Cue.IS, Cue.NOT)}$")
_DISOWNING = (Cue.NOT_A_KEY, Cue.WRONG, Cue.NOT, Cue.VOTE, Cue.OR, Cue.FALSE, Cue.NO)
_PLAINLY_RIGHT = phrases(Cue.RIGHT, Cue.TRUE, Cue.FITTING, Cue.YES)
_PLAIN = {_SYMBOL, _ITALIC, "1", "100%", "ok", "this", "this one", *_PLAINLY_RIGHT}
# Pointers, highlights, filled shapes and ticks, those of Word's symbol font too.
_AFFIRMING = re.compile(rf"[-#$&*+<=>@^\[{{←-⇿➔-➿👉■-◿•🟩√☒{TICKS}\uf0fc\uf0fe\ufe0f]+")
_EDGE = 30
_FEWEST_SIGNS = 3
_FEWEST_STRANGE_WORDS = 5
_USUAL_SHARE = 0.7
_AGREEING_SHARE = 0.9
_MOST_QUESTIONS_SAMPLED = 300


class Signs(NamedTuple):
    right: str = ""
    wrong: str = ""  # on the other options, if they have one too

    @property
    def is_plain(self) -> bool:
        """Any other sign may as well mean "ruled out" or "look this up"."""
        if self.right in phrases(Cue.REPLY):
            return False
        if self.right[:1].isalnum():
            return self.right in _PLAIN or (self.right[0].isalpha() and speaks_of_keys(self.right))
        return bool(_AFFIRMING.fullmatch(self.right))


def learn_signs(questions: Sequence[Sequence[Choice]]) -> Signs:
    asked = [options for options in questions if options]
    asked = asked[:: len(asked) // _MOST_QUESTIONS_SAMPLED + 1]
    places: dict[str, list[tuple[bool, ...]]] = defaultdict(list)
    for options in asked:
        signs = [dict(_signs_on(choice)) for choice in options]
        for sign in {sign for own in signs for sign in own}:
            if not all(signed := tuple(sign in own for own in signs)):
                places[sign].append(signed)
    if len(places.get(_TYPED_TICK, ())) >= max(_FEWEST_STRANGE_WORDS, len(asked) / 4):
        return Signs(_TYPED_TICK, _SYMBOL)  # beside it, an x is a cross
    usual = [sign for sign in sorted(places) if _is_habit(sign, places[sign], len(asked))]
    rare = [sign for sign in usual if _singles_out(sign, places[sign]) and not _disowns(sign)]
    if (_SYMBOL not in rare and len(rare) != 1) or _are_tags(asked):
        return Signs()
    right = _SYMBOL if _SYMBOL in rare else rare[0]
    others = [tuple(not one for one in signed) for signed in places[right]]
    wrong = next((sign for sign in usual if _agree(places[sign], others)), "")
    return Signs(*_GLUED_WORDS) if right == _GLUED_WORDS[0] and not wrong else Signs(right, wrong)


def _are_tags(questions: Sequence[Sequence[Choice]]) -> bool:
    """Lines such as "@A" that frame most questions only pass for options with a sign."""
    texts = (choice.head.text for options in questions for choice in options)
    uses = Counter(text for text in texts if len(text) == len("@A") and split_symbol(text))
    return max(uses.values(), default=0) >= max(_FEWEST_SIGNS, len(questions) * _USUAL_SHARE)


def _agree(one: Sequence[tuple[bool, ...]], other: Sequence[tuple[bool, ...]]) -> bool:
    return (Counter(one) & Counter(other)).total() >= len(other) * _AGREEING_SHARE


def take_signs(choices: Sequence[Choice], signs: Signs) -> list[int]:
    """The options with the sign of a key. No option keeps a sign."""
    signed = []
    for place, choice in enumerate(choices if signs.right else ()):
        own = dict(_signs_on(choice))
        if signs.right in own:
            signed.append(place)
        if text := own.get(signs.right) or own.get(signs.wrong):
            choice.rows[-1] = reworded(choice.rows[-1], text)
    return signed


def _is_habit(sign: str, uses: Sequence[tuple[bool, ...]], asked: int) -> bool:
    if sign == _SYMBOL:
        return len(uses) > max(1, asked / 2)
    is_strange = sign[0].isalnum() and sign not in _PLAINLY_RIGHT and not _disowns(sign)
    fewest = _FEWEST_STRANGE_WORDS if is_strange and sign != _ITALIC else _FEWEST_SIGNS
    return (
        len(uses) >= max(fewest, asked * _USUAL_SHARE)
        and len({one.index(True) for one in uses}) > 1
    )


def _singles_out(sign: str, uses: Sequence[tuple[bool, ...]]) -> bool:
    """A sign that is often on most of the options may cross them out, or be part of their text."""
    on_most = sum(sum(signed) * 2 > len(signed) for signed in uses)
    is_known = sign == _SYMBOL or sign in _PLAINLY_RIGHT
    return on_most <= len(uses) * (0.5 if is_known else 1 - _AGREEING_SHARE)


def _disowns(sign: str) -> bool:
    is_doubt = "?" in sign or sign in ("0", "0%", "-", "~")
    return is_doubt or any(mentions(sign, cue) for cue in _DISOWNING)


def _signs_on(choice: Choice) -> Iterator[tuple[str, str]]:
    """Each with the option's last line as it reads without it."""
    if not choice.rows or choice.rows[-1].role is not roles.TEXT:
        return
    text, line = choice.rows[-1].text, choice.head.text.removeprefix(choice.head.bullet + " ")
    if (bare := split_symbol(text)) is not None:
        yield _SYMBOL, bare
        return
    if text.endswith(" v"):
        yield _TYPED_TICK, text[:-2]
    if wrapped := _WRAPPED.fullmatch(text):
        yield _ITALIC if text[0] in "*_" else text[0], wrapped[wrapped.lastindex or 0]
        return
    if closing := _CLOSING.search(text, max(len(text) - _EDGE, 1)):
        yield "".join(filter(None, closing.groups())).lower(), text[: closing.start()].rstrip()
    if word := _LAST_WORD.search(text, max(len(text) - _EDGE, 1)):
        before = text[: word.start()].rstrip(" -:;|#/<←")
        if not _ENDS_SENTENCE.search(before[-_EDGE:]):
            yield word[1].lower(), before
    if text.endswith(_GLUED_WORDS):
        yield text[-5:], text[:-5].rstrip(" -")
    if opening := _OPENING.match(text):
        yield "".join(filter(None, opening.groups())).lower(), text[opening.end() :]
    if _WRAPPED.fullmatch(line) and line[0] in "*_`":
        yield _ITALIC, text
