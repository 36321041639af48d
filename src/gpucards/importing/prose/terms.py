"""The options, variables and commands that a sentence names."""

import re

from msgspec import Struct

_NOUN = r"(?:environment variable|command|option|flag|parameter|variable|directive|tool|utility)"
_FLAG = r"--[a-z][\w-]{0,40}(?:=[\w:<>\[\]/.,-]{0,60}[\w>\]])?"
_NAME_IN_CAPITALS = r"[A-Z][A-Z0-9]{1,20}(?:_[A-Z0-9]{1,20}){1,6}"
_VARIABLE = _NAME_IN_CAPITALS + r"(?:=[\w,]{0,30}\w)?"
_WORD = r"[a-z][a-z0-9_-]{1,30}"
# Without backticks, a word is a command only if the text says so and it is no common word.
_NAMED_COMMAND = rf"(?<=command )[a-z]{{2,20}}[-_\d][\w-]{{1,20}}|(?<=[Tt]he ){_WORD}(?= command\b)"
# Only a command's name opens a sentence in lower case.
_OPENING_COMMAND = rf"^{_WORD}(?= is used to | (?:reports|displays|lists|shows|prints) )"
_COMMON_WORDS = re.compile(
    r"following|same|above|below|previous|next|first|second|last|other|full|right|correct|\w+ing"
    r"|it|this|that|which|and|also"
)
_TERM = re.compile(
    rf"`[^`]{{1,80}}`|(?<![\w=:/$-])(?:{_FLAG}|{_VARIABLE}|{_NAMED_COMMAND}|{_OPENING_COMMAND})(?![\w-])"
)
_SOLE_TERM = re.compile(
    rf"(?:-\w`?(?: \S+)?, `?)?(?P<term>--[a-z][\w-]{{1,40}}|{_NAME_IN_CAPITALS}$|\w{{4,40}}(?==<))"
    r"(?:[=\[ ]\S{1,60})?"
)
_NOUN_AFTER = re.compile(rf" ({_NOUN})\b")
_NOUN_BEFORE = re.compile(rf"({_NOUN}) $")


class Term(Struct, frozen=True):
    text: str  # as written, with any backticks
    before: str
    after: str

    @property
    def bare(self) -> str:
        return self.text.strip("`")

    @property
    def noun(self) -> str:
        """What kind of thing it is, or nothing where neither its shape nor the sentence tells."""
        if stated := _NOUN_AFTER.match(self.after) or _NOUN_BEFORE.search(self.before):
            return stated[1]
        if re.match(r"--?[A-Za-z]", self.bare):
            return "option"
        if re.fullmatch(_VARIABLE, self.bare):
            return "variable"
        return "command" if re.match(rf"{_WORD} (?:--?[A-Za-z]|{_WORD})", self.bare) else ""

    @property
    def opens_sentence(self) -> bool:
        return bool(re.fullmatch(rf"(?:The )?(?:{_NOUN} )?", self.before))

    @property
    def predicate(self) -> str:
        noun = _NOUN_AFTER.match(self.after)
        return self.after[noun.end() if noun else 0 :].strip()


def sole_term(text: str) -> str:
    """The option or variable that a line names and says nothing about, as above its description."""
    found = _SOLE_TERM.fullmatch(text.strip("`*: "))
    return f"`{found['term']}`" if found else ""


def terms_in(sentence: str) -> list[Term]:
    return [
        Term(match[0], sentence[: match.start()], sentence[match.end() :])
        for match in _TERM.finditer(sentence)
        if not _COMMON_WORDS.fullmatch(match[0])
    ]
