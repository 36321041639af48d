"""Moodle's GIFT format."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpucards.domain.notes import Markup, Option
from gpucards.domain.wording import count
from gpucards.formats.records import (
    BLANK,
    TRUE_FALSE,
    Bank,
    Record,
    category_tags,
    matched,
    right_by_credit,
    short_answer,
)
from gpucards.formats.text import split_lines

# While a question is taken apart, each escaped character hides as a private-use one.
_SPECIAL = "\\~=#{}:n"
_HIDDEN = {character: chr(0x10FF00 + index) for index, character in enumerate(_SPECIAL)}
_RESTORED = str.maketrans("".join(_HIDDEN.values()), _SPECIAL.replace("n", "\n"))
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")

_ANSWERS = re.compile(r"\{\s*+((?:[~=#]|(?:TRUE|FALSE|T|F)\s*+(?=[#}]))[^{}]*+)\}", re.IGNORECASE)
_TITLE = re.compile(r"::(.{0,300}?)::", re.DOTALL)
_FORMAT = re.compile(r"\[(markdown|html|plain|moodle)\]")
_CREDIT = re.compile(r"\s*%(-?\d{1,3}(?:\.\d{1,10})?)%")
_TAGS = re.compile(r"</(?:p|b|i|em|strong|code|pre|span|div|sub|sup)>|<br ?/?>")
# Code opens braces with a comment, formulas put T or F in them, and GIFT labels no options.
_OTHER_BRACES = re.compile(r"\{\s*+#(?![\s=]*+-?\d)|(?:[\^_]|\\\w{1,12})\{|\n\(?[Bb][.)] ")
_SAMPLE_CHARACTERS = 100_000


class _Block(NamedTuple):
    text: str
    lines: tuple[int, ...]
    category: str


class _Answer(NamedTuple):
    text: str
    feedback: str
    percent: float
    mark: str


def looks_like_gift(text: str) -> bool:
    blocks = list(_blocks(split_lines(text[:_SAMPLE_CHARACTERS])))
    asking = [block for block in blocks if _ANSWERS.search(block.text)]
    return 3 * sum(not _OTHER_BRACES.search(block.text) for block in asking) > len(blocks)


def read_gift(text: str) -> Bank:
    rows = split_lines(text)
    records: list[Record] = []
    unread = []
    for block in _blocks(rows):
        found = _records(block)
        records += found
        if not found:
            unread.append(block.lines[0])
    notices = [
        f"Left out {count(len(unread), 'item')} without answers, the first on line {line}."
        for line in unread[:1]
    ]
    return Bank(records, tuple(rows), notices=tuple(notices))


def gift_within(rows: Sequence[str]) -> Bank:
    """The GIFT questions in a text that may hold others. Amid other text, they need a title."""
    text = "\n".join(rows)
    if not _ANSWERS.search(text):
        return Bank(())
    is_gift = looks_like_gift(text)
    blocks = (one for one in _blocks(rows) if is_gift or _TITLE.match(one.text))
    return Bank([record for block in blocks for record in _records(block)], tuple(rows))


def _blocks(rows: Sequence[str]) -> Iterator[_Block]:
    block: dict[int, str] = {}
    category, last, after_gap, awaits_answers = "", "", False, False
    for number, row in enumerate(rows, 1):
        row = _ESCAPE.sub(lambda escape: _HIDDEN[escape[1]], row.strip())
        if not row or row.startswith("//"):
            after_gap = after_gap or not row
            continue
        is_category = row.startswith("$CATEGORY:")
        is_opening = is_category or row.startswith("::")
        goes_on = row[0] in "~={}#" or awaits_answers  # a titled question may have paragraphs
        awaits_answers = (awaits_answers or is_opening) and not is_category and "{" not in row
        if block and (is_opening or ((last == "}" or after_gap) and not goes_on)):
            yield _Block("\n".join(block.values()), tuple(block), category)
            block = {}
        if is_category:
            category = row.removeprefix("$CATEGORY:")
        else:
            block[number] = row
        last, after_gap = row, False
    if block:
        yield _Block("\n".join(block.values()), tuple(block), category)


def _records(block: _Block) -> list[Record]:
    title = _TITLE.match(block.text)
    text = block.text[title.end() if title else 0 :].strip()
    groups = list(_ANSWERS.finditer(text))
    if not groups:
        return []
    before, after = text[: groups[0].start()], text[groups[0].end() :]
    stem = before + BLANK + after if after.strip() else before.strip() or (title and title[1]) or ""
    body, _, explanation = groups[0][1].partition("####")
    is_html = stem.startswith("[html]")
    record = Record(
        _text(stem),
        lines=block.lines,
        explanation=_text(explanation, is_html),
        tags=category_tags(block.category),
        markup=Markup.MARKDOWN if stem.startswith("[markdown]") else Markup.PLAIN,
        fault="It has several sets of answers." if len(groups) > 1 else "",
    )
    if body[:1].upper() in ("T", "F"):
        # The first feedback is for a wrong answer and the second for a right one.
        feedback = [_text(one, is_html) for one in body.split("#")[1:]]
        explanation = "\n\n".join(dict.fromkeys(filter(None, [*feedback, record.explanation])))
        marked = (int(body[0].upper() == "F"),)
        return [record._replace(options=TRUE_FALSE, marked=marked, explanation=explanation)]
    if body.startswith("#"):
        return _open(record, _answers("=" + body[1:].strip().removeprefix("="), False), True)
    answers = _answers(body, is_html)
    if any(answer.mark == "~" for answer in answers):
        return [_choice(record, answers, body)]
    return _open(record, answers, False)


def _answers(body: str, is_html: bool) -> list[_Answer]:
    # Authors forget to escape "=" and "~", so the layout decides which of them start an answer.
    if len(re.findall(r"^[~=]", body, re.MULTILINE)) > 1:
        pieces = re.split(r"\n(?=[~=])| (?=~\S)", body)
    else:
        pieces = re.split(r"\s(?=[~=])" if re.search(r"\s[~=]", body) else "(?=[~=])", body)
    answers = []
    for piece in filter(str.strip, pieces):
        mark, text = piece[0], piece[1:].strip()
        credit = _CREDIT.match(text)
        text = text[credit.end() if credit else 0 :]
        split = re.search(r"(?<=.)#(?=\s*+\S)|\s#$", text, re.DOTALL)
        text, feedback = (text[: split.start()], text[split.end() :]) if split else (text, "")
        percent = float(credit[1]) if credit else 100 * (mark == "=")
        answers.append(_Answer(_text(text, is_html), _text(feedback, is_html), percent, mark))
    return answers


def _choice(record: Record, answers: list[_Answer], body: str) -> Record:
    if "\n" not in body.strip() and sum(answer.mark == "=" for answer in answers) > 1:
        record = record._replace(fault="An = in its answers may be text or may mark a key.")
    return record._replace(
        options=tuple(Option(answer.text, answer.feedback) for answer in answers),
        marked=right_by_credit([answer.percent for answer in answers]),
    )


def _open(record: Record, answers: list[_Answer], is_number: bool) -> list[Record]:
    if len(answers) > 1 and all("->" in answer.text for answer in answers):
        pairs = (answer.text.partition("->") for answer in answers)
        return [matched(record, left, right) for left, _, right in pairs if left.strip()]
    right = [answers[index] for index in right_by_credit([answer.percent for answer in answers])]
    texts = [answer.text for answer in right]
    if is_number:
        texts = [
            re.sub(":0$", "", text).replace(":", " ± ").replace("..", " to ") for text in texts
        ]
    return [short_answer(record, texts, right[0].feedback if right else "")]


def _text(text: str, is_html: bool = False) -> str:
    text = text.strip()
    if stated := _FORMAT.match(text):
        text, is_html = text[stated.end() :], stated[1] == "html"
    text = text.replace("\n", " ").translate(_RESTORED).strip()
    if is_html or (not stated and _TAGS.search(text) and not text.startswith("<")):
        from gpucards.formats.html.document import read_html, text_of

        return text_of(read_html(text))
    return text
