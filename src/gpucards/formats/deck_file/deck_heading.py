"""What stands under a deck's heading: its description, exam blueprint and settings."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from gpucards.domain.decks import RETENTION_PERCENTS, Blueprint, Deck, ExamDomain, SchedulerName
from gpucards.domain.notes import Markup, tag_from
from gpucards.formats.deck_file.escapes import (
    escape,
    escape_value,
    read_comment,
    unescape,
    unescape_value,
    write_comment,
)
from gpucards.formats.deck_file.syntax import COMMENT, Line

_EXAM = re.compile(r"exam:", re.IGNORECASE)
_EXAM_FIGURES = {
    "questions": re.compile(r"\b([1-9]\d{0,3}) questions?", re.IGNORECASE),
    "minutes": re.compile(r"\b([1-9]\d{0,3}) min", re.IGNORECASE),
    "target_percent": re.compile(r"\b(100|\d\d?) ?%"),
}
_TABLE_HEADER = re.compile(r"\| *domain *\| *tag *\| *weight", re.IGNORECASE)
_DOMAIN = re.compile(r"\|([^|]*)\|([^|]*)\| *(100|\d\d?) ?%? *\|?\s*$")


def _number_in(allowed: range) -> Callable[[str], int]:
    return lambda text: allowed[allowed.index(int(text.rstrip("%")))]


def _dates(text: str) -> tuple[date, ...]:
    return tuple(map(date.fromisoformat, text.replace(",", " ").split()))


# The name in the file, the field of Deck, and how its value is read.
_SETTINGS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "new per day": ("new_per_day", _number_in(range(10**9))),
    "reviews per day": ("reviews_per_day", _number_in(range(10**9))),
    "scheduler": ("scheduler", lambda text: SchedulerName(text.lower())),
    "retention": ("retention_percent", _number_in(RETENTION_PERCENTS)),
    "exam date": ("exam_date", date.fromisoformat),
    "days off": ("days_off", _dates),
}


def read_deck(name: str, lines: Sequence[Line], notices: list[str]) -> Deck:
    deck = Deck(name)
    description: list[str] = []
    domains: list[ExamDomain] = []
    figures: dict[str, Any] = {}
    in_table = False
    for line in lines:
        in_table = bool(line.match(_TABLE_HEADER)) or (in_table and line.text.startswith("|"))
        if in_table:
            if row := _DOMAIN.match(line.text):
                tag = tag_from(unescape_value(row[2]))
                domains.append(ExamDomain(unescape_value(row[1]), tag, int(row[3])))
            elif line.text.strip("|-: ") and not line.match(_TABLE_HEADER):
                notices.append(f"Line {line.number} needs a domain, a tag and a weight in percent.")
        elif comment := line.match(COMMENT):
            deck = _with_settings(deck, read_comment(comment[1]), line, notices)
        elif line.match(_EXAM) and (stated := _exam_figures(line.text)):
            figures |= stated
        else:
            description.append(line.text)
    return replace(
        deck,
        description=unescape(description, Markup.MARKDOWN),
        blueprint=Blueprint(tuple(domains), **figures) if domains or figures else None,
    )


def write_deck(deck: Deck) -> str:
    usual = Deck(deck.name)
    settings = {
        name: " ".join(map(str, value)) if isinstance(value, tuple) else value
        for name, (field, _) in _SETTINGS.items()
        if (value := getattr(deck, field)) != getattr(usual, field)
    }
    paragraphs = [
        f"# {escape_value(deck.name)}",
        escape(deck.description, Markup.MARKDOWN, in_card=False),
        _write_blueprint(deck.blueprint) if deck.blueprint else "",
        write_comment(settings),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _exam_figures(text: str) -> dict[str, int]:
    found = {name: pattern.search(text) for name, pattern in _EXAM_FIGURES.items()}
    return {name: int(figure[1]) for name, figure in found.items() if figure}


def _with_settings(deck: Deck, values: dict[str, str], line: Line, notices: list[str]) -> Deck:
    for name, (field, read) in _SETTINGS.items():
        try:
            if name in values:
                deck = replace(deck, **{field: read(values[name])})
        except ValueError:
            notices.append(f"Line {line.number}: “{values[name]}” is no valid {name}.")
    return deck


def _write_blueprint(blueprint: Blueprint) -> str:
    exam = (
        f"Exam: {blueprint.questions} questions, {blueprint.minutes} minutes,"
        f" target {blueprint.target_percent}%"
    )
    rows = [
        f"| {escape_value(each.name, '|{')} | {escape_value(each.tag, '|{')}"
        f" | {each.weight_percent}% |"
        for each in blueprint.domains
    ]
    return (
        "\n".join([exam, "", "| Domain | Tag | Weight |", "|---|---|---|", *rows]) if rows else exam
    )
