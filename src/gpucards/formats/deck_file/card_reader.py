"""The lines between two rules, read as one note."""

import re
from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from gpucards.domain import cloze
from gpucards.domain.drafts import Draft
from gpucards.domain.identity import content_hash
from gpucards.domain.notes import Kind, Markup, Note, Option, Source, tag_from
from gpucards.formats.deck_file.attachments import Attachments, missing
from gpucards.formats.deck_file.escapes import read_comment, unescape, unescape_value
from gpucards.formats.deck_file.syntax import COMMENT, LABEL, OPTION, OTHER_BOX, Line, Role

TYPED = "typed"
BOTH_WAYS = "both ways"

_ONE_LINE_LABELS = {"tags", "source", "held", "media"}
_SYNONYMS = {"question": "stem", "explanation": "why", "tag": "tags"}
_QUOTE = re.compile(r"\s*> ?")
_BULLET = re.compile(r"[-*+] ")
_HASHTAGS = re.compile(r"#\S+(?:\s+#\S+)*")
_LINK = re.compile(r"\[([^\]]*)\]\((.*)\)")


class _OptionLines(Struct):
    marked: bool
    text: list[str]
    note: list[str] = field(default_factory=list)

    def read(self, markup: Markup) -> Option:
        first, *rest = self.text
        # Not textwrap.dedent, which empties lines of white space.
        indent = min(
            (len(line) - len(line.lstrip(" \t")) for line in rest if line.strip()), default=0
        )
        text = [first, *(line[indent:] for line in rest)]
        return Option(unescape(text, markup), unescape(self.note, markup))


class _Parts:
    """Sorts a card's lines by the part that each belongs to."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.fields: dict[str, list[str]] = {"stem": []}
        self.options: list[_OptionLines] = []
        self.details: dict[str, str] = {}
        self.manner = ""  # what stands in brackets after "Answer"
        self.key_lines: list[int] = []
        self.faults: list[str] = []
        self._open = "stem"
        for line in lines:
            if line.role is Role.UNCLOSED_FENCE:
                self.faults.append(
                    f"The code block that opens on line {line.number} is not closed."
                )
            if comment := line.match(COMMENT):
                self.details |= read_comment(comment[1])
            elif option := line.match(OPTION):
                self._add_option(line, option)
            elif label := line.match(LABEL):
                self._add_label(line, label)
            else:
                self._add_text(line)

    def value(self, label: str) -> str:
        return ",".join(self.fields.get(label, ())).strip()

    def _add_option(self, line: Line, found: re.Match[str]) -> None:
        if self._open != "options" and (self.options or "why" in self.fields):
            self._out_of_place(line)
        self._open = "options"
        self.options.append(_OptionLines(bool(found[1].strip()), [line.text[found.end() :]]))
        if self.options[-1].marked:
            self.key_lines.append(line.number)

    def _add_label(self, line: Line, found: re.Match[str]) -> None:
        self._open = _SYNONYMS.get(label := found[1].lower(), label)
        if self._open == "stem" and (self.options or "answer" in self.fields):
            self._out_of_place(line)
        if self._open == "answer":
            if "answer" in self.fields:
                self._out_of_place(line)
            self.manner = (found[2] or "").lower()
            self.key_lines.append(line.number)
        self.fields.setdefault(self._open, []).append(line.text[found.end() :])

    def _add_text(self, line: Line) -> None:
        if self._open in ("stem", "options") and line.match(OTHER_BOX):
            self._out_of_place(line)
        if self._open == "options":
            option = self.options[-1]
            if quote := line.match(_QUOTE):
                option.note.append(line.text[quote.end() :])
                return
            if line.role is Role.CODE or not line.text[:1].strip():
                (option.note or option.text).append(line.text)
                return
            if _BULLET.match(line.text) and (option.note or option.text)[-1].strip():
                self._out_of_place(line)
            self._open = "why"
        elif self._open in _ONE_LINE_LABELS:
            if not line.text.strip():
                return
            self._open = "why" if self.value("stem").strip(",") else "stem"
            if self._open == "why":
                self._out_of_place(line)
        self.fields.setdefault(self._open, []).append(line.text)

    def _out_of_place(self, line: Line) -> None:
        self.faults.append(
            f"Line {line.number} is out of place: it is mistyped, or a --- is missing."
        )


def read_card(lines: Sequence[Line], file: str, deck: str, attachments: Attachments) -> Draft:
    parts = _Parts(lines)
    numbers = tuple(line.number for line in lines if line.text.strip())
    markup = _markup(parts)
    stem, answer, why = (
        unescape(parts.fields.get(name, ()), markup) for name in ("stem", "answer", "why")
    )
    options = tuple(option.read(markup) for option in parts.options)
    kind = parts.details.get("kind", "").lower()
    note = Note(
        kind=Kind(kind) if kind in set(Kind) else evident_kind(stem, options),
        stem=stem,
        options=options,
        correct=tuple(index for index, each in enumerate(parts.options) if each.marked) or None,
        answer=answer,
        explanation=why,
        markup=markup,
        reversed=BOTH_WAYS in parts.manner,
        typed=TYPED in parts.manner,
        media=tuple(re.findall(r"\[([^\[\]]+)\]", parts.value("media"))),
        deck=deck,
        tags=_tags(parts.value("tags")),
        generated=parts.details.get("generated") == "yes",
        source=_source(parts, file, numbers[0]),
        uid=parts.details.get("id", ""),
    )
    parts.faults += (_not_found(name) for name in note.media if not attachments.find(name))
    note = attachments.attach(note)
    note, version = replace(note, held=_held(note, parts)), parts.details.get("version", "")
    edited_from = version if version.isalnum() and version != content_hash(note) else ""
    return Draft(note, numbers, tuple(parts.key_lines), edited_from=edited_from)


def evident_kind(stem: str, options: Sequence[Option]) -> Kind:
    if options:
        return Kind.CHOICE
    return Kind.CLOZE if "{{c" in stem and cloze.numbers(stem) else Kind.BASIC


def doubt(note: Note) -> str | None:
    """What looks amiss in a note that could still be studied, if its author says so."""
    if lost := missing(note):
        return _not_found(lost[0])
    if not note.stem.strip() and not note.media:
        return "The card has no question."
    if note.kind is Kind.BASIC and not note.answer.strip():
        return "The card has no answer: no Answer line, [x] option or {{c1::blank}}."
    if note.kind is Kind.CLOZE and not cloze.numbers(note.stem):
        return "The card has no blank."
    if note.kind is Kind.CLOZE and note.answer:
        return "The card has both a blank and an Answer line."
    return _doubt_about_options(note) if note.kind is Kind.CHOICE else None


def _doubt_about_options(note: Note) -> str | None:
    if note.answer:
        return "The card has both options and an Answer line."
    if len(note.options) < 2:
        return "The card has only one option."
    if not all(option.text for option in note.options):
        return "An option is empty."
    right = {option.text for option in note.right_options}
    if sum(option.text in right for option in note.options) > len(note.right_options):
        return "The same option is marked both right and wrong."
    return None


def _not_found(name: str) -> str:
    return f"“{name[:80]}” was not found in the file or beside it."


def _held(note: Note, parts: _Parts) -> str | None:
    if "held" in parts.fields:
        return unescape_value(parts.value("held")) or "The deck file holds this card back."
    if parts.faults:
        return parts.faults[0]
    if note.kind is Kind.CHOICE and not note.correct:
        return "No option is marked with [x]."
    return None if parts.details.get("checked") == "yes" else doubt(note)


def _tags(written: str) -> tuple[str, ...]:
    if _HASHTAGS.fullmatch(written):
        written = ",".join(word[1:] for word in written.split())
    tags = (tag_from(unescape_value(tag_from(tag))) for tag in written.split(","))
    return tuple(dict.fromkeys(filter(None, tags)))


def _markup(parts: _Parts) -> Markup:
    name = parts.details.get("markup", "").lower()
    return Markup(name) if name in set(Markup) else Markup.MARKDOWN


def _source(parts: _Parts, file: str, first_line: int) -> Source:
    cited = parts.value("source")
    if link := _LINK.fullmatch(cited):
        title, url = link.groups()
    elif re.fullmatch(r"<?https?://\S+", cited):
        title, url = "", cited.strip("<>")
    else:
        title, url = cited, ""
    source = Source(url=unescape_value(url), title=unescape_value(title))
    if "file" not in parts.details:
        origin = f"line {parts.key_lines[0]}" if parts.key_lines else ""
        return replace(source, file=file, line=first_line, key_origin=origin)
    line = parts.details.get("line", "")
    return replace(
        source,
        file=parts.details["file"],
        line=int(line) if re.fullmatch(r"\d{1,15}", line) else None,
        key_origin=parts.details.get("key from", ""),
    )
