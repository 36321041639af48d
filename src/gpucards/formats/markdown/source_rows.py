"""What is put right in the source of Markdown before its rows are read one by one."""

import re
from collections.abc import Iterator

from gpucards.formats.styled.containers import holds_questions
from gpucards.formats.text import indent_of

FENCE = re.compile(r"(?:> ?)?(`{3,}+|~{3,}+)[^`]*+")
FENCE_AFTER_LABEL = re.compile(r"([-*+] (?:\[[ xX]\] )?|(?:- )?\(?\w[.)] )(```\w*)")
_FRONT_MATTER_FIELD = re.compile(r"[\w-]+:.*|\s.*|- .*|")
_FENCED_FOLD = re.compile(r"`+(?:\{(?:dropdown|admonition|toggle|solution)\}|ad-\w+)(.*)")
_FOLD_SETTING = re.compile(r"^(?::?(?:class|collapse|color|icon): \S+$|title: )")
_WRAPPED = re.compile(r"\?[ *]*$|^\W{0,4}[Aa][.)] ", re.MULTILINE)
_ASKED_LIST = re.compile(
    r"(?:[?？][ *]*+|^#{2,6} .*+)\n\s{0,20}+(?:[-*+] .*+\n\s{0,20}+[-*+] |1\. |- \[|\[[ xX]\] )"
    r"|^#{2,6} .*[?？]|^ *</details>\s{1,9}(?:#|---|\d)",
    re.MULTILINE,
)
_ESCAPED_STRUCTURE = re.compile(r"\n\\(?:\*\\\*|#\\?#|- \\\[)")
_ESCAPED_SIGN = re.compile(r"\\(?=[-*#_`\[\].+>])")
_FEWEST_ESCAPED = 4
# In an outliner, a tagged block is a card's front, and the blocks within it are its back.
_CARD_BLOCK = re.compile(r"^\s*- (.*\S) #card$")
_PROPERTY = re.compile(r"\s+[a-z-]{2,30}:: ")


def prepared(rows: list[str], text: str) -> list[str]:
    """A row that stands for several lines parts them by carriage returns."""
    if "={" in text and "/>" in text:
        from gpucards.formats.markdown.components import without_components

        rows = without_components(rows)
    if " #card" in text:
        rows = [_CARD_BLOCK.sub(r"Question: \1\rAnswer:", row) for row in rows]
        rows = ["" if _PROPERTY.match(row) else row for row in rows]
    if "[!question]" in text:
        rows = list(_unquoted(rows))
    return _counted(_unfenced(_unescaped(rows, text)))


def front_matter_length(rows: list[str]) -> int:
    if rows[0].strip() == "---":
        for position, row in enumerate(rows[1:40], 2):
            if row.strip() == "---":
                return position
            if not _FRONT_MATTER_FIELD.fullmatch(row) or (row[-1:] == "?" and ":" not in row):
                break
    return 0


def _unquoted(rows: list[str]) -> Iterator[str]:
    """A note app's box for a question quotes all of it, and may hold a box for the answer."""
    is_inside = False
    for row in rows:
        opens = "[!question]" in row
        is_inside = row[:1] == ">" and (is_inside or opens)
        yield row[1:].removeprefix(" ") if is_inside and not opens else row


def _unescaped(rows: list[str], text: str) -> list[str]:
    """An editor that is given Markdown as text escapes every sign of it."""
    if len(_ESCAPED_STRUCTURE.findall(text)) < _FEWEST_ESCAPED:
        return rows
    return [_ESCAPED_SIGN.sub("", row) for row in rows]


def _counted(rows: list[str]) -> list[str]:
    """A list may number every item "1." and leave the counting to whatever shows it."""
    ones: dict[int, list[int]] = {}  # the rows of each open list, by its indent
    lists = []
    for at, row in enumerate(rows):
        if not (text := row.lstrip()) or not (ones or text.startswith("1. ")):
            continue
        indent, is_one = indent_of(row), text.startswith("1. ")
        if text.startswith("2. ") and indent in ones:
            ones[indent].pop()  # it began a list that does its own counting
        ones = {depth: items for depth, items in ones.items() if depth < indent + is_one}
        if is_one:
            if indent not in ones:
                lists.append(ones.setdefault(indent, []))
            ones[indent].append(at)
    for items in lists:
        for place, at in enumerate(items, 1):
            rows[at] = rows[at].replace("1", str(place), 1)
    return rows


def _unfenced(rows: list[str]) -> list[str]:
    """Without the fences around questions, or around a whole text that has code of its own."""
    fences = [
        (at, text)
        for at, row in enumerate(rows)
        if ("```" in row or "~~~" in row) and _is_fence(text := row.strip())
    ]
    in_code = in_quiz = in_wrapper = False
    for (at, text), (end, _) in zip(fences, [*fences[1:], (len(rows), "")], strict=False):
        content = "\n".join(rows[at + 1 : end])
        # Where a fence was never closed, the one with a language's name opens the next listing.
        if in_code or (in_quiz and not text.strip("`~> ")):
            stays, in_code, in_quiz = in_code, False, False
        elif in_wrapper and not text.strip("`~") and content[:1] in ("", "\n"):
            stays = in_wrapper = False
        elif fold := _FENCED_FOLD.fullmatch(text):
            rows[at + 1 : end] = [_FOLD_SETTING.sub("", row, 1) for row in rows[at + 1 : end]]
            rows[at], stays, in_quiz = f"::: details{fold[1]}", True, True
        elif text.lstrip("`~") in ("markdown", "md") and _WRAPPED.search(content):
            stays, in_wrapper = False, True
        else:
            in_quiz = bool(FENCE.fullmatch(text)) and _is_no_listing(content, end == len(rows))
            stays = in_code = not in_quiz
        if not stays:
            rows[at] = ""
    return rows


def _is_no_listing(content: str, is_unclosed: bool) -> bool:
    """A stray fence would turn the questions under it into code."""
    is_swallowed = _ASKED_LIST.search(content) or (is_unclosed and "?" in content)
    return bool(is_swallowed) or holds_questions(content)


def _is_fence(text: str) -> bool:
    return bool(FENCE.fullmatch(text) or FENCE_AFTER_LABEL.fullmatch(text))
