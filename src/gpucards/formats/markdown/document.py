"""Markdown as lines. Each keeps its Markdown; the HTML that people mix in becomes Markdown too."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gpucards.domain.documents import Document, Line
from gpucards.domain.notes import Markup
from gpucards.formats.fields import heads_cards
from gpucards.formats.markdown.inline_html import (
    FOLD_START,
    SUMMARY_END,
    SUMMARY_START,
    InlineHtml,
    is_mixed,
    key_in_comment,
)
from gpucards.formats.markdown.source_rows import (
    FENCE,
    FENCE_AFTER_LABEL,
    front_matter_length,
    prepared,
)
from gpucards.formats.markup import CODE_NAME
from gpucards.formats.pictures import LoadPicture
from gpucards.formats.styled.containers import (
    SUMMARY_LEVEL,
    WORDLESS_SUMMARY,
    Summaries,
)
from gpucards.formats.text import indent_of, split_lines

CELL_BREAK = "\u2028"  # in a table of cards, whose rows must each stay on their line

_SIGN = re.compile(
    r"^ {0,3}#{2,6} \S|\A\s{0,9}# \S|(?<![\w*])\*\*[^\s*][^*\n]{0,400}\*\*(?!\*)"
    r"|(?<![\w`])`[^`\n]{1,200}`|\]\(https?:|^ {0,8}- \[[ xX]\] ",
    re.MULTILINE,
)
_SURE_SIGN = re.compile(
    r"^ {0,8}```|</summary>|!\[[^\]\n]{0,200}\]\(\S|^(?:\?{3}\+? [a-z]+ \"|> \[![a-z]+\]|:::[a-z])",
    re.MULTILINE,
)
_SAMPLE_CHARACTERS = 200_000
_LINES_PER_SIGN = 25
_TITLE_LINES = 8

_HEADING = re.compile(r"(\d{1,4}[.)] +(?=##))?(#{1,6})\s+(.*)")
_ANCHOR = re.compile(r"^\[(.*)\]\(#[^()]*\)$| \{#[\w-]{1,80}\}$")
_ESCAPED_LABEL = re.compile(r"((?:^\W{0,6}?|\| )\w{1,4})\\(?=[.)]\W)")
_LABEL_LENGTH = 12
_LONGEST_HEADER = 600
_HARD_BREAK = re.compile(r"(?:^|[ *.?!)\]`。？]|\w\w:|^[^\\]*\w)\\$")  # unlike the end of a path
_STRUCK_OPTION = re.compile(r"(~~?)(\(?[A-Ha-h][.)] )([^~]+)\1\\?")
_AFTER_SCRIPT = re.compile(r"\w\?|^(?:##|# [A-Z]\w* \d|[-*] |\W{0,2}\w{1,3}[.)] )")
_ABOVE_DASHES = re.compile(r"\? *\r?\n---+ *\r?\n")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_EMPHASISED = re.compile(
    r"(?:[-*+] +)?(?:\[[ xX]\] +)?(?:\(?\w{1,3}[.):] *)?"
    rf"(?!{CODE_NAME})(\*\*|__)(?>(?:(?!\1).)+)\1[^\w`]{{0,6}}"
)
# The folding boxes of site generators and note apps: "::: details", "??? tip", "> [!note]-".
# A sentence after "???" is no box's name.
_FOLD = re.compile(
    r"(?:(?::{3,} ?\{|<[A-Z])[^{}<>]{0,80}title=(\"[^\"]*+\").*|:{3,} ?(?:\w+|\{\w+\})"
    r"|[?!]{3}\+? (?![A-Z]\w+ [a-z])\w+|> ?\[!(\w+)\][-+]?) ?(.*)"
)
_SHORTCODE = re.compile(r"\{\{?[%<] ?(?:details|expand|spoiler|hint style=.success)\b.*\}$")
_FOLD_END = re.compile(r":::+|\{\{?[%<] ?(?:/|end)(?:details|expand|spoiler|hint)\W+")
_OPTION = re.compile(r"(?:- )?[B-Hb-h][.)] ")  # under the last, a note app's "?" parts the sides
_HIDDEN = {"<!--": "-->", "<style>": "</style>", "<script>": "</script>"}
_LINK_COMMENT = re.compile(r"\[(?://|comment)\]: (?:#|<>) [(\"](.*)[)\"]")
_TABLE_OPENING = re.compile(r"\s*<table[^<>]*+>\s*+<(?:t|caption|col)")
_BREAK = re.compile(r" ?<br ?/?> ?")
_WHITE_TEXT = re.compile(  # it shows only when selected, which hides an answer
    r"<(?:font|span style=.) ?color ?[=:]\W{0,2}(?:white|fff|ffffff)\b[^<>]*+>(?!.*[Aa]nswer|$)"
)
_FOLD_TAG = re.compile(r"</?details>|<summary>[^|]{0,80}?</summary>")
_ITEM = re.compile(r"^(?:[-*] )?(?:[(\[]?[A-Ha-h1-8][.)\]] )?")
_MOST_LINES_TO_OPTION = 16
_MOST_HEADINGS = 20
_ROW_END = re.compile(r"(?<=</tr>)|(?<=</table>)")


def looks_like_markdown(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    if _SURE_SIGN.search(sample):
        return True
    return len(_SIGN.findall(sample)) >= max(2, sample.count("\n") / _LINES_PER_SIGN)


def read_markdown(text: str, load_picture: LoadPicture) -> Document:
    rows = split_lines(text)
    reader = _Reader(text, load_picture, set(_table_starts(rows)) if "</table>" in text else set())
    skipped = front_matter_length(rows)
    for number, row in enumerate(rows[:skipped], 1):
        if row.startswith("question:"):
            reader.read(number, "Question: " + row.partition(":")[2].strip().strip('"'))
    for number, row in enumerate(prepared(rows[skipped:], text), skipped + 1):
        for line in row.split("\r"):
            reader.read(number, line)
    titles = (row[6:].strip(" \"'") for row in rows[:skipped] if row.startswith("title:"))
    headings = (line.text for line in reader.lines[:_TITLE_LINES] if line.heading == 1)
    title = next(titles, "") or next(headings, "")
    return Document(tuple(reader.lines), tuple(rows), Markup.MARKDOWN, title, reader.inline.media)


def _table_starts(rows: list[str]) -> Iterator[int]:
    """Line numbers. A tag that no row follows, or that is never closed, is only talked about."""
    start = None
    for at, row in enumerate(rows):
        if "<table" in row and start is None and _TABLE_OPENING.match("".join(rows[at : at + 3])):
            start = at + 1
        if "</table>" in row and start:
            yield start
            start = None


class _Reader:
    def __init__(self, text: str, load_picture: LoadPicture, table_starts: set[int]) -> None:
        self.lines: list[Line] = []
        self.inline = InlineHtml(text, load_picture)
        self._summaries = Summaries(text)
        self._hidden = {start: end for start, end in _HIDDEN.items() if end in text}
        self._table_starts = table_starts
        # They are more often a rule, but none is drawn between a question and its answer.
        self._dashes_underline = len(_ABOVE_DASHES.findall(text)) > 1
        self._fence = ""
        self._hidden_until = ""
        self._table: list[tuple[int, str]] = []  # the source of its unfinished row
        self._header = ""
        self._in_cards = False
        self._in_script = False  # one without a fence
        self._lacks_summary = False  # a fold has just opened
        self._in_summary = False
        self._summary_length = 0  # in lines

    def read(self, number: int, row: str) -> None:
        text, indent = row.strip(), indent_of(row)
        if self._fence:
            self.lines.append(Line(number, text, indent, code=True))
            if text.removeprefix("> ").startswith(self._fence) or text.endswith(self._fence):
                self._fence = ""
        elif self._hidden_until:
            self._read_hidden(number, text)
        elif (end := self._hidden.get(text[:4] if text[:2] == "<!" else text)) and end not in text:
            self._hidden_until = end
            self._read_hidden(number, text[4:])
        elif self._table or number in self._table_starts:
            self._read_table(number, text)
        else:
            self._read_shown(number, self._in_one_line(text) if "|" in text else text, indent)
        self._in_cards &= "|" in text

    def _in_one_line(self, row: str) -> str:
        self._in_cards = self._in_cards or heads_cards(
            [cell.strip() for cell in row.split("|")[:_MOST_HEADINGS]]
        )
        return _BREAK.sub(CELL_BREAK, _FOLD_TAG.sub("", row)) if self._in_cards else row

    def _read_shown(self, number: int, text: str, indent: int) -> None:
        if text[:1].isalpha() and "```" not in text and not is_mixed(text):
            self._read_part(number, text, indent)  # as most lines are
        elif fence := FENCE.fullmatch(text):
            self._fence = fence[1]
            self._add(Line(number, text, indent, code=True))
        elif labelled := FENCE_AFTER_LABEL.fullmatch(text):
            self.lines.append(Line(number, labelled[1].strip(), indent))
            self.read(number, " " * (indent + 2) + labelled[2])
        elif self._underlines(text):
            above = self.lines.pop()
            self.lines.append(Line(above.number, above.text, heading=1 + (text[0] == "-")))
        elif fold := _FOLD.fullmatch(text):
            summary = (fold[1] or fold[3]).strip('"[]') or (fold[2] or "").capitalize()
            self._read_part(number, SUMMARY_START + summary + SUMMARY_END, indent)
        elif _SHORTCODE.match(text):
            self._read_part(number, SUMMARY_START + SUMMARY_END, indent)
        elif text == "?" and any(_OPTION.match(line.text) for line in self.lines[-2:]):
            self.lines.append(Line(number, "Answer:", indent))
        elif _FOLD_END.fullmatch(text):
            self.lines.append(Line(number, "" if "hint" in text else "---"))
        elif comment := _LINK_COMMENT.fullmatch(text):
            self._add(Line(number, key_in_comment(comment[1]), indent))
        elif is_mixed(text):
            self._read_mixed(number, text, indent)
        else:
            self._read_part(number, text, indent)

    def _underlines(self, text: str) -> bool:
        if not _UNDERLINE.fullmatch(text) or not self.lines:
            return False
        *before, above = (line.text for line in self.lines[-2:])
        return bool(above) and (text[0] == "=" or (self._dashes_underline and not any(before)))

    def _read_hidden(self, number: int, text: str) -> None:
        content, end, _ = text.partition(self._hidden_until)
        if self._hidden_until == "-->" and (key := self._key_in(content)):
            self._add(Line(number, key))
        if end:
            self._hidden_until = ""

    def _key_in(self, comment: str) -> str:
        """A comment may also say one of the options above it again."""
        text = comment.strip()
        above = self.lines[-_MOST_LINES_TO_OPTION:] if text[1:] else []
        is_repeat = any(
            _ITEM.sub("", line.text) == _ITEM.sub("", text) != line.text for line in above
        )
        return text if is_repeat else key_in_comment(text)

    def _read_table(self, number: int, text: str) -> None:
        """A row at a time, so that each keeps its place in the source."""
        from gpucards.formats.html.document import read_html

        *ended, rest = _ROW_END.split(text)
        for piece in ended:
            start = next((at for at, source in self._table if "<tr" in source), number)
            source = "\n".join([*(source for _, source in self._table), piece])
            header, self._header = self._header, self._header or source[:_LONGEST_HEADER]
            # The header tells how the rows are to be read, and has been added already.
            known = sum(bool(one.text) for one in read_html(f"<table>{header}").lines)
            lines = read_html(f"<table>{header}<tr>{source}").lines
            for line in [one for one in lines if one.text or one.lost_picture][known:]:
                self._add(replace(line, number=start))
            self._table = []
        if "</table>" in text:
            self._header = ""
        else:
            self._table.append((number, rest))

    def _read_mixed(self, number: int, text: str, indent: int) -> None:
        parts, pictures = self.inline.lines_of(text)
        if text.startswith("<!--") and not any(parts):
            self._hidden_until = "-->"
            self._read_hidden(number, text[4:])
            return
        if _WHITE_TEXT.match(text):
            parts[0] = f"Answer: {parts[0]}"
        count = len(self.lines)
        for part in list(filter(None, parts)) or [""]:
            self._read_part(number, part, indent)
        if len(parts) == 1 and self.lines[count:] and self.inline.is_highlighted(text):
            self.lines[-1] = replace(self.lines[-1], emphasised=True)
        if pictures:
            found = tuple(name for name in pictures if name)
            self._add(Line(number, "", indent, media=found, lost_picture=None in pictures))

    def _read_part(self, number: int, text: str, indent: int) -> None:
        if text == FOLD_START:
            self._lacks_summary = True
            self.lines.append(Line(number, ""))
        elif self._in_summary or text.startswith(SUMMARY_START):
            self._read_summary(number, text, indent)
        elif self._is_comment(text):
            self._add(Line(number, f"\\{text}", indent))
        else:
            self._add(_line(number, text.replace(SUMMARY_END, ""), indent))

    def _is_comment(self, text: str) -> bool:
        """In a batch script, "# load modules" is no heading."""
        if self._in_script or text.startswith(("#!/", "#SBATCH")):
            self._in_script = not _AFTER_SCRIPT.search(text[:_LONGEST_HEADER])
        return self._in_script and text.startswith("# ")

    def _read_summary(self, number: int, text: str, indent: int) -> None:
        if text.startswith(SUMMARY_START):
            self._lacks_summary, self._summary_length = False, 0
        self._in_summary = SUMMARY_END not in text and text != "---"
        line = _line(number, text.strip(SUMMARY_START + SUMMARY_END).strip(), indent)
        if self._summary_length:
            self.lines.append(line)
        elif self._summaries.is_heading(line.text) or (line.text and self._in_summary):
            self.lines.append(replace(line, heading=line.heading or SUMMARY_LEVEL))
        elif any(map(str.isalnum, line.text)):
            self.lines.append(replace(line, reveals=True))
        elif not self._in_summary:
            self.lines.append(Line(number, WORDLESS_SUMMARY, indent, reveals=True))
        self._summary_length += bool(line.text)
        if self._summary_length > 1 and SUMMARY_END in text:
            self.lines.append(Line(number, "Answer:"))  # else the question's end would be lost

    def _add(self, line: Line) -> None:
        if self._lacks_summary and line.text:
            self._lacks_summary = False
            self.lines.append(Line(line.number, WORDLESS_SUMMARY, reveals=True))
        self.lines.append(line)


def _line(number: int, text: str, indent: int) -> Line:
    level = 0
    if "\\" in text[:_LABEL_LENGTH]:  # converters escape whatever could start a list
        text = _ESCAPED_LABEL.sub(r"\1", text)
    if "#" in text[:8] and (heading := _HEADING.match(text)):
        words, _, last = heading[3].rpartition(" ")
        title = words if words and not last.strip("#") else heading[3]
        level, text = len(heading[2]), (heading[1] or "") + _ANCHOR.sub(r"\1", title)
    if text[:1] == "~" and (struck := _STRUCK_OPTION.fullmatch(text)):
        text = f"{struck[2]}~~{struck[3]}~~"
    if text.endswith("\\") and _HARD_BREAK.search(text):
        text = text[:-1].rstrip()
    emphasised = ("**" in text or "__" in text) and bool(_EMPHASISED.fullmatch(text))
    return Line(number, text, indent, level, emphasised)
