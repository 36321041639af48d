"""JSON as people write it: also one value to a line, or as a literal in a program."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_NESTING
from gpucards.formats.fields import Field, name_of

TOO_DEEP = f"The file nests deeper than the limit of {MAX_NESTING} levels."


class Number(str):
    """As it was written: 1.10 is another answer than 1.1."""

    __slots__ = ()


_DECODER = json.JSONDecoder(strict=False, parse_float=Number, parse_int=Number)
_OBJECT = re.compile(r'\{(?=\s*+")')
_MOST_FAULTS = 20
_SPACE = re.compile(r"[\s,;]*")
_TOKEN = re.compile(
    r"(?P<gap>(?:\s++|//[^\n]*+|#[ !][^\n]*+|/\*.*?(?:\*/|\Z))*+)"
    r'(?:(?P<long>""".*?(?:"""|\Z))'
    r"""|(?P<string>"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?)"""
    r"|(?P<number>-?\d++(?:\.\d++)?(?![\w$]))|(?P<word>[\w$.]++)|(?P<sign>.)|\Z)",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_WORDS = {"true": True, "false": False, "null": None, "none": None, "undefined": None}
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_LITERAL = re.compile(
    r"(?:^|\breturn|(?:(?<![\w$])(?P<name>[\w$]++)['\"]?\s*+)?[=:(])\s*+(?=[\[{])"
)


class _Sign(str):
    """Punctuation, as opposed to a string that holds some."""

    __slots__ = ()


class _Word(str):
    """Without quotation marks: in a program, a variable."""

    __slots__ = ()


class _Bracket:
    """An open bracket. Between two commas stands a value, a named value, or code."""

    def __init__(self, opener: str, has_variables: bool) -> None:
        self._has_variables = has_variables
        self.opener = opener
        self.pieces: list[Any] = []  # since the last comma
        self.has_code = False
        self._members: list[tuple[str | None, Any]] = []

    def end_member(self) -> None:
        pieces, self.pieces, name = self.pieces, [], None
        if len(pieces) > 2 and isinstance(pieces[0], str) and _is_sign(pieces[1], ":="):
            name, pieces = str(pieces[0]), pieces[2:]
        if pieces:
            self._members.append((name, self._value_of(pieces)))

    def value(self) -> Any:
        self.end_member()
        members = self._members
        if self.opener == "{" or (members and all(name for name, _ in members)):
            self.has_code |= any(name is None for name, _ in members)
            return {name or f"#{at}": value for at, (name, value) in enumerate(members)}
        values = [value for _, value in members]
        return values[0] if self.opener == "(" and len(values) == 1 else values

    def _value_of(self, pieces: list[Any]) -> Any:
        if len(pieces) == 1 and not isinstance(pieces[0], _Sign):
            return None if self._has_variables and isinstance(pieces[0], _Word) else pieces[0]
        parts = [piece for piece in pieces if not _is_sign(piece, "+")]
        is_joined = self.opener == "(" or len(pieces) == 2 * len(parts) - 1
        if is_joined and all(type(part) is str for part in parts):
            return "".join(parts)
        self.has_code = True
        inside = [piece for piece in pieces if isinstance(piece, list | dict)]
        return inside[0] if len(inside) == 1 else inside  # such as the arguments of a call


def parse_json(text: str) -> Any:
    """Several values in a row make a list."""
    try:
        values = list(_strict_values(text))
    except json.JSONDecodeError as error:
        values = list(_loose_values(text))
        if None in values:
            raise BadInput(f"The JSON is broken at line {error.lineno}: {error.msg}.") from error
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    return values[0] if len(values) == 1 else values


def _strict_values(text: str) -> Iterator[Any]:
    position = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = _DECODER.raw_decode(text, space.end())
        yield value


def _loose_values(text: str) -> Iterator[Any]:
    position = 0
    while (token := _TOKEN.match(text, position)) and token.lastgroup != "gap":
        position = token.end()
        if token["sign"] not in (",", ";"):
            value, position = parse_literal(text, token.start())
            yield value
            if value is None:
                return


def whole_objects(text: str) -> list[Any]:
    """Those of a broken text that are sound in themselves."""
    found, position, faults = [], 0, 0
    while start := _OBJECT.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
            found.append(value)
        except (json.JSONDecodeError, RecursionError):
            position, faults = start.end(), faults + 1
            if faults > _MOST_FAULTS:
                return []
    # The options of a broken entry would pass for questions.
    return [value for value in found if any(map(_is_more_than_an_option, value.items()))]


def _is_more_than_an_option(member: tuple[str, Any]) -> bool:
    return isinstance(member[1], list | dict) or name_of(member[0]).field is Field.QUESTION


def scripts_in(page: str) -> list[str]:
    elements = (piece.partition("</script")[0] for piece in page.split("<script")[1:])
    return [element.partition(">")[2] for element in elements]


def literals_in(script: str) -> Iterator[tuple[str, Any]]:
    """The lists and objects that a program spells out, each with its name. Nothing is run."""
    position = 0
    while start := _LITERAL.search(script, position):
        value, position, _ = _bracketed(script, start.end(), has_variables=True)
        if value:
            yield start["name"] or "", value


def parse_literal(text: str, start: int) -> tuple[Any, int]:
    """The JavaScript or Python list or object at `start`, or None, and where it ends."""
    value, end, has_code = _bracketed(text, start)
    return None if has_code else value, end


def _bracketed(text: str, start: int, has_variables: bool = False) -> tuple[Any, int, bool]:
    opened: list[_Bracket] = []
    has_code = False
    for token in _TOKEN.finditer(text, start):
        sign = token["sign"]
        if not opened and sign not in _CLOSERS:
            return None, token.end(), True
        if opened and _lacks_comma(opened[-1], token):
            opened[-1].end_member()
        if sign in _CLOSERS:
            opened.append(_Bracket(sign, has_variables))
            if len(opened) > MAX_NESTING:
                return None, token.end(), True
        elif sign in _CLOSERS.values():
            closed = opened.pop()
            value = closed.value()
            has_code |= closed.has_code or sign != _CLOSERS[closed.opener]
            if not opened:
                return value, token.end(), has_code
            opened[-1].pieces.append(value)
        elif sign in (",", ";"):
            opened[-1].end_member()
        else:
            opened[-1].pieces.append(_piece(token))
    return None, len(text), True


def _lacks_comma(bracket: _Bracket, token: re.Match[str]) -> bool:
    """As at the end of a line that was edited by hand."""
    if bracket.opener == "(" or not bracket.pieces or _is_sign(bracket.pieces[-1]):
        return False
    return token["sign"] == "{" or (token["sign"] in (None, "[") and "\n" in token["gap"])


def _piece(token: re.Match[str]) -> Any:
    if quoted := token["long"] or token["string"]:
        marks = 3 if token["long"] else 1
        text = _ESCAPE.sub(_unescaped, quoted[marks:-marks])
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if word := token["word"]:
        return _WORDS.get(word.lower(), _Word(word))
    return Number(token["number"]) if token["number"] else _Sign(token["sign"] or "")


def _is_sign(piece: Any, among: str = "") -> bool:
    return isinstance(piece, _Sign) and (not among or piece in among)


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "t": "\t"}.get(code, code)
