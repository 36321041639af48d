"""The deck and tags that a text suggests for its cards."""

import re
from collections.abc import Sequence

from gpucards.domain.notes import DEFAULT_DECK, tag_from
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import mentions, pattern
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.rows import Row, has_question_mark

_EXAM_CODE = re.compile(
    r"(?<![\w-])(?:NC[AP]-[A-Z]{2,5}|[A-Z][A-Z0-9]{1,4}-[A-Z]?\d{2,3}|\d[A-Z\d]{2}-\d{3})(?![\w-])"
)
_NUMBERED_TOPIC = re.compile(rf"{pattern(Cue.TOPIC)} \d{{1,3}}\b")
_SECTION_LABEL = re.compile(r"^\W*(?:\w+ [\dA-Z]{1,3}(?: ?& ?\d+)?[:.–—-]|\d+[.)])\s+")
_TRAILING_REMARK = re.compile(r"\s?[(（].*")
_LONGEST_NAME = 60
_LONGEST_TAG_WORDS = 6


def exam_code(text: str) -> str:
    code = _EXAM_CODE.search(text[:200])
    return code[0] if code else ""


def deck_name(title: str, front: Sequence[Row]) -> str:
    """`front` holds the rows above the first question's wording."""
    for text in (title, *(row.text for row in front)):
        if code := exam_code(text):
            return code
    titles = (row.body or row.text for row in front[:1] if _is_title(row))
    name = " ".join(re.sub(r"[*`#]|::", " ", title or next(titles, "")).split())
    return name if 0 < len(name) <= _LONGEST_NAME and not name.endswith("?") else DEFAULT_DECK


def _is_title(row: Row) -> bool:
    is_sentence = row.text.endswith((".", ":")) or has_question_mark(row)
    return row.role in (roles.TEXT, roles.HEADING, roles.DETAIL) and not is_sentence


def section_tag(heading: Row) -> str:
    """Empty for a heading that names no subject, such as "Practice questions"."""
    name = _SECTION_LABEL.sub("", heading.text[:200])
    is_generic = exam_code(name) or mentions(name, Cue.QUESTIONS) or mentions(name, Cue.KEY_LIST)
    return "" if is_generic or has_question_mark(heading) else _tag(name)


def topic_tags(outline: Outline) -> list[str]:
    tags: list[str] = []
    for rows in (outline.preface, outline.stem[:6], outline.tail):
        for position, row in enumerate(rows):
            if row.role is roles.TOPIC:
                below = rows[position + 1 : position + 2] if rows is outline.tail else []
                name = row.body or "".join(other.text for other in below)
                cue = "topic" if name.isdigit() else ""
                tags += (_tag(f"{cue} {part}") for part in name.split(",")[:5])
            elif row.role is roles.HEADER and len(row.body) < 15:
                tags += map(_tag, _NUMBERED_TOPIC.findall(row.text.lower()))
    return [tag for tag in tags if tag]


def _tag(name: str) -> str:
    words = re.findall(r"\w[\w+./-]*", _TRAILING_REMARK.sub("", name[:200]).lower())
    return tag_from(" ".join(words)) if len(words) <= _LONGEST_TAG_WORDS else ""
