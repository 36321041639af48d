"""Questions as a structured file states them, before their keys are judged."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from gpucards.domain.holds import MISSING_PICTURE
from gpucards.domain.notes import Markup, Option, tag_from

BLANK = "_____"
TRUE_FALSE = (Option("True"), Option("False"))

_STYLING = "p|div|span|br|b|strong|i|em|u|code|pre|sub|sup|[ou]l|li|a|img|table|tbody|t[rdh]"
_STYLED = re.compile(rf"</(?:{_STYLING})>|<br ?/?>")
_STRAY_BRACKET = re.compile(rf"<(?!/?(?:{_STYLING})[\s/>])")
_TAG_AMID_WORDS = re.compile(r"[\w.!?]<br ?/?>|<br ?/?>[\w<]|</code>")
_ABOUT_HTML = re.compile(r"\b(?:html5?|xml|jsx|tags?|elements?|markup)\b", re.IGNORECASE)


class Record(NamedTuple):
    """A tuple, because a table holds these by the hundred thousand."""

    stem: str
    key: tuple[str, ...] = ()  # as written; without options, the answer
    lines: tuple[int, ...] = ()  # of `Bank.shown`, from 1
    options: tuple[Option, ...] = ()  # an unused column leaves an empty one
    labels: tuple[str, ...] = ()  # what the file calls each option, where it names them
    marked: tuple[int, ...] | None = None  # the options that the file itself flags as right
    explanation: str = ""
    tags: tuple[str, ...] = ()
    deck: str = ""
    markup: Markup = Markup.PLAIN
    media: tuple[str, ...] = ()  # names in `Bank.media`
    fault: str = ""  # why it cannot be trusted
    other_keys: tuple[tuple[str, ...], ...] = ()  # where several fields state the key
    number: str = ""  # as the file writes it
    listed: tuple[int, ...] | None = None  # the options that a key file names

    @property
    def has_options(self) -> bool:
        return bool(self.options) and any(option.text for option in self.options)


class Bank(Struct, frozen=True):
    records: Sequence[Record]
    shown: tuple[str, ...] = ()
    media: Mapping[str, bytes] = field(default_factory=dict)
    notices: tuple[str, ...] = ()


def printable(text: str) -> str:
    """Names, pastes and JSON escapes may hold half a character, which cannot be stored."""
    return text.encode(errors="replace").decode()


def right_by_credit(percents: Sequence[float]) -> tuple[int, ...]:
    """Beside an option with full credit, partial credit marks a near miss and not a key."""
    full = tuple(index for index, percent in enumerate(percents) if percent >= 100)
    return full or tuple(index for index, percent in enumerate(percents) if percent > 0)


def category_tags(path: str) -> tuple[str, ...]:
    name = path.rpartition("/")[2].strip()
    return (tag_from(name),) if name and not re.match(r"\$|top$|Default for ", name) else ()


def matched(record: Record, left: str, right: str) -> Record:
    """One pair of a matching question."""
    return record._replace(stem=f"{record.stem}\n\n{left.strip()}", key=(right.strip(),))


def short_answer(record: Record, accepted: list[str], feedback: str) -> Record:
    others = f"Also accepted: {', '.join(accepted[1:])}" if accepted[1:] else ""
    explanation = "\n\n".join(filter(None, (feedback, record.explanation, others)))
    return record._replace(key=tuple(accepted[:1]), explanation=explanation)


def listed(bank: Bank) -> Bank:
    """With a listing of its records to show, for a file whose own text is hard to read."""
    shown: list[str] = []
    records = []
    for record in bank.records:
        start = len(shown) + 1
        shown += "\n".join(_listing(record)).split("\n")
        records.append(record._replace(lines=tuple(range(start, len(shown) + 1))))
        shown.append("")
    return replace(bank, records=records, shown=tuple(shown))


def _listing(record: Record) -> list[str]:
    options = zip(record.labels or ascii_uppercase, record.options, strict=False)
    lines = [
        record.stem,
        *(
            f"{label}. {option.text}{' ✓' if index in (record.marked or ()) else ''}"
            for index, (label, option) in enumerate(options)
            if option.text
        ),
        f"Answer: {', '.join(record.key)}" if record.key else "",
        record.explanation,
    ]
    return [line for line in lines if line]


def _has_styled_answer(record: Record) -> bool:
    """Alone, a tag may be what is asked for. It is not amid words, or around every option."""
    if not record.options:
        return "<" in (back := "".join(record.key)) and bool(_TAG_AMID_WORDS.search(back))
    texts = [option.text for option in record.options if option.text]
    return any("</code>" in text for text in texts) or all(text[:3] == "<p>" for text in texts)


def without_html(record: Record) -> Record:
    """Banks made for the web style their text with tags. In a question about tags, they stay."""
    if "<" not in record.stem and "<" not in record.explanation and not _has_styled_answer(record):
        return record
    if _ABOUT_HTML.search(record.stem) and not record.stem.startswith(("<p>", "<div")):
        return record
    from gpucards.formats.html.document import read_html, text_of

    def plain(text: str) -> str:
        if not _STYLED.search(text):
            return text
        return text_of(read_html(_STRAY_BRACKET.sub("&lt;", text))) or text

    return record._replace(
        stem=plain(record.stem),
        key=tuple(map(plain, record.key)),
        options=tuple(Option(plain(one.text), plain(one.note)) for one in record.options),
        explanation=plain(record.explanation),
        fault=MISSING_PICTURE if "<img " in record.stem else record.fault,
    )
