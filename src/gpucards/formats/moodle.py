"""Moodle's XML question format."""

import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

from gpucards.domain.holds import MISSING_PICTURE
from gpucards.domain.notes import Markup, Option, tag_from
from gpucards.domain.progress import Progress, tracked, unwatched
from gpucards.domain.wording import count
from gpucards.formats.html.document import read_page
from gpucards.formats.pictures import Pictures, from_base64
from gpucards.formats.records import (
    Bank,
    Record,
    category_tags,
    listed,
    matched,
    right_by_credit,
    short_answer,
)

_EMBEDDED_ANSWERS = re.compile(r"\{\d{0,3}:[A-Z_]{2,20}:([^{}]*+)\}")
_RIGHT_EMBEDDED = re.compile(r"(?:^|~)\s*+(?:=|%100%)([^~#]+)")
_GAP = re.compile(r"\[\[(\d{1,2})\]\]")


def is_moodle(root: Element) -> bool:
    return root.find("question[@type]/questiontext") is not None


def read_moodle(quiz: Element, progress: Progress = unwatched) -> Bank:
    questions = quiz.findall("question")
    records: list[Record] = []
    media: dict[str, bytes] = {}
    unread: list[str] = []
    tags: tuple[str, ...] = ()
    for element in tracked(questions, len(questions), progress):
        kind = element.get("type", "untyped")
        if kind == "category":
            tags = category_tags(element.findtext("category/text", ""))
            continue
        question = _Question(element)
        found = question.records(kind, tags)
        records += found
        media |= question.pictures.media
        if not found:
            unread.append(kind)
    kinds = ", ".join(sorted(set(unread)))
    notice = f"Left out {count(len(unread), 'item')} with no answer to learn ({kinds})."
    return listed(Bank(records, media=media, notices=(notice,) if unread else ()))


class _Question:
    def __init__(self, element: Element) -> None:
        self._element = element
        self._files = {file.get("name"): file.text or "" for file in element.iter("file")}
        self._lost_picture = False
        self.pictures = Pictures(self._file)

    def records(self, kind: str, tags: tuple[str, ...]) -> list[Record]:
        element = self._element
        own_tags = (tag_from(tag.text or "") for tag in element.iterfind("tags/tag/text"))
        is_markdown = element.find("questiontext[@format='markdown']") is not None
        record = Record(
            self._text(element.find("questiontext")) or self._text(element.find("name")),
            explanation=self._text(element.find("generalfeedback"), needed=False),
            tags=(*tags, *filter(None, own_tags)),
            markup=Markup.MARKDOWN if is_markdown else Markup.PLAIN,
        )
        found = self._by_kind(kind, record)
        fault = MISSING_PICTURE if self._lost_picture else ""
        return [one._replace(media=tuple(self.pictures.media), fault=fault) for one in found]

    def _by_kind(self, kind: str, record: Record) -> list[Record]:
        if kind in ("multichoice", "multichoiceset", "oumultiresponse", "truefalse"):
            options, right = self._answers(is_html=kind != "truefalse")
            if kind == "truefalse":
                options = [Option(option.text.capitalize(), option.note) for option in options]
            return [record._replace(options=tuple(options), marked=right)]
        if kind in ("shortanswer", "numerical"):
            options, right = self._answers(is_html=False)
            feedback = options[right[0]].note if right else ""
            return [short_answer(record, [options[index].text for index in right], feedback)]
        if kind in ("matching", "match", "ddmatch"):
            pairs = (
                (self._text(pair), self._text(pair.find("answer"), is_html=False))
                for pair in self._element.iterfind("subquestion")
            )
            return [matched(record, left, right) for left, right in pairs if left]
        stem = self._with_blanks(record.stem)
        return [record._replace(stem=stem)] if stem != record.stem else []

    def _answers(self, is_html: bool) -> tuple[list[Option], tuple[int, ...]]:
        answers = self._element.findall("answer")
        options = [
            Option(self._text(one, is_html), self._text(one.find("feedback"), needed=False))
            for one in answers
        ]
        credits = [re.match(r"\d{1,3}(?:\.\d+)?", one.get("fraction", "")) for one in answers]
        return options, right_by_credit([float(credit[0]) if credit else 0 for credit in credits])

    def _with_blanks(self, stem: str) -> str:
        words = [
            choice.findtext("text", "")
            for choice in self._element
            if choice.tag in ("selectoption", "dragbox")
        ]

        def embedded(answers: re.Match[str]) -> str:
            right = _RIGHT_EMBEDDED.search(answers[1])
            return "{{c1::" + right[1].strip() + "}}" if right else answers[0]

        def gap(place: re.Match[str]) -> str:
            number = int(place[1])
            return "{{c1::" + words[number - 1] + "}}" if 0 < number <= len(words) else place[0]

        return _GAP.sub(gap, _EMBEDDED_ANSWERS.sub(embedded, stem))

    def _text(self, holder: Element | None, is_html: bool = True, needed: bool = True) -> str:
        """A picture that is lost from a `needed` text makes the question unanswerable."""
        inner = None if holder is None else holder.find("text")
        if holder is None or inner is None:
            return ""
        # Some converters write HTML as elements, and not as escaped text.
        text = "".join((inner.text or "", *(tostring(child, "unicode") for child in inner))).strip()
        is_plain = holder.get("format") in ("plain_text", "markdown")
        if is_plain or not is_html or not re.search("</|<br|<img|<p>|&", text):
            return text
        lines = read_page(text, self.pictures).lines
        self._lost_picture |= needed and any(line.lost_picture for line in lines)
        return re.sub("\n{3,}", "\n\n", "\n".join(line.text for line in lines)).strip()

    def _file(self, reference: str) -> bytes | None:
        name = unquote(reference.partition("?")[0].rpartition("/")[2])
        return from_base64(self._files.get(name, ""))
