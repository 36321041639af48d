"""Put rows back together as the text of a card."""

import re
from collections.abc import Sequence

from gpucards.domain.notes import Markup
from gpucards.formats.markup import MARKDOWN_FORMULA
from gpucards.importing.questions import roles
from gpucards.importing.questions.rows import Row, has_question_mark

SENTENCE_ENDS = (".", "?", "!", ":", "。", "？", "！", "：", '."', ".)", ".**", "?**")
NARROWEST_PAGE = 55  # in characters

_SHORTEST_WRAPPED_LINE = 30
_SHORTEST_FULL_LINE = 65
_CODE_ENDS = (";", "{", "}", ">", "|")
_WHOLLY_BOLD = re.compile(
    r"(\*\*\*|\*\*|__(?=\S+\s)|[*_](?=[^\s*_]+\s))((?>(?:(?!\1).)+))\1([.:?!]?)", re.DOTALL
)
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]#$]|^>|^-(?=[- ]+$)")
_SIGN_WITHOUT_ESCAPE = re.compile(r"&(?=#?\w+;)|<(?=https?:|ftps?:)|^=(?==*$)")


def is_wrapped(above: str, below: str) -> bool:
    """Whether the line break between them is only where the page ended."""
    if above.endswith(SENTENCE_ENDS + _CODE_ENDS) or below.endswith((";", "{", "}")):
        return False
    shortest = _SHORTEST_WRAPPED_LINE if below[:1].islower() else _SHORTEST_FULL_LINE
    return len(above) >= shortest


def continues_sentence(above: Row, row: Row) -> bool:
    """In small letters, straight under a line that was wrapped."""
    return row.text[:1].islower() and not row.spaced and is_wrapped(above.text, row.text)


def is_last_word(above: Row, row: Row) -> bool:
    """A name with a capital may be all that was wrapped onto the next line."""
    is_plain = row.role is roles.TEXT and not (row.spaced or has_question_mark(row))
    is_short = len(row.text) * 3 < len(above.text) and not row.text.endswith(":")
    is_full = len(above.text) >= NARROWEST_PAGE and is_wrapped(above.text, row.text.lower())
    return is_plain and is_short and is_full


def continues_heading(above: Row, row: Row) -> bool:
    """A question in a heading may be wrapped onto the next line."""
    is_under = above.role is roles.HEADING and row.line.heading in (0, above.line.heading)
    return is_under and not row.spaced and is_wrapped(above.text, row.text)


def without_bold(text: str) -> str:
    whole = _WHOLLY_BOLD.fullmatch(text) if text.startswith(("*", "_")) else None
    return (
        whole[2].strip() + whole[3]
        if whole and (len(whole[1]) > 1 or whole[2][-1] != " ")
        else text
    )


def reworded(row: Row, text: str) -> Row:
    """The row as plain wording, such as a header without its number."""
    return Row(roles.TEXT, row.line, text, row.spaced, text)


def escaped(text: str) -> str:
    """Plain text as Markdown. Unlike `formats.conversion` this must keep its spelling: stored
    cards are recognised by it when their file is imported again.
    """
    text = _SIGN_WITHOUT_ESCAPE.sub(
        lambda sign: f"&#{ord(sign[0])};", _MARKDOWN_SIGN.sub(r"\\\g<0>", text)
    )
    # Escaped brackets also mark a formula, which may have opened on a line above.
    if text.count("]") > text.count("[") or re.search(MARKDOWN_FORMULA, text):
        return text.replace(r"\]", "&#93;")
    return text


def joined(rows: Sequence[Row], markup: Markup) -> str:
    if len(rows) <= 1:
        return rows[0].text if rows else ""
    rows = [row for row in rows if row.text or row.role is roles.CODE]
    margin = min((row.line.indent for row in rows if row.text), default=0)
    parts: list[str] = []
    above = None
    fence_margin = 0
    for row in rows:
        text = row.text
        opens_code = row.role is roles.CODE and (above is None or above.role is not roles.CODE)
        fence_margin = row.line.indent if opens_code else fence_margin
        if row.role is roles.CODE and markup is Markup.MARKDOWN:
            text = " " * max(row.line.indent - fence_margin, 0) + text
        elif markup is Markup.PLAIN and above is not None:
            text = " " * (row.line.indent - margin) + text
        if above is not None:
            separator = _separator(above, row, markup)
            parts.append(separator)
            text = row.text if separator == " " else text
        parts.append(text)
        above = row
    return "".join(parts).strip()


def _separator(above: Row, row: Row, markup: Markup) -> str:
    if row.spaced:
        return "\n\n"
    is_prose = (
        row.role is roles.TEXT and above.role is not roles.CODE and row.line is not above.line
    )
    if is_prose and row.line.number != above.line.number and is_wrapped(above.text, row.text):
        return " "
    opens_list = row.role in (roles.BULLET, roles.NUMBERED) and above.role is roles.TEXT
    return "\n\n" if opens_list and markup is Markup.MARKDOWN else "\n"
