"""Decks nest by name: "NCP-AIO::Slurm" lies inside "NCP-AIO"."""

from datetime import date
from enum import StrEnum

from msgspec import Struct

from gpucards.domain.errors import BadInput

SEPARATOR = "::"
RETENTION_PERCENTS = range(70, 100)


class SchedulerName(StrEnum):
    SM2 = "sm2"
    FSRS = "fsrs"


class ExamDomain(Struct, frozen=True):
    name: str
    tag: str  # cards with this tag belong to the domain
    weight_percent: int


class Blueprint(Struct, frozen=True):
    domains: tuple[ExamDomain, ...] = ()
    questions: int = 30
    minutes: int = 60
    target_percent: int = 70


class Deck(Struct, frozen=True):
    name: str
    description: str = ""  # Markdown
    new_per_day: int | None = None  # None: as the deck above it, or as the settings say
    reviews_per_day: int | None = None
    scheduler: SchedulerName = SchedulerName.SM2
    retention_percent: int = 90  # what FSRS aims for
    exam_date: date | None = None
    days_off: tuple[date, ...] = ()
    blueprint: Blueprint | None = None


def clean_name(name: str) -> str:
    levels = [" ".join(level.split()) for level in name.split(SEPARATOR)]
    if not any(levels):
        raise BadInput("A deck needs a name.")
    return SEPARATOR.join(filter(None, levels))


def lineage(name: str) -> list[str]:
    """The names from the top-level deck down to this one."""
    levels = name.split(SEPARATOR)
    return [SEPARATOR.join(levels[: depth + 1]) for depth in range(len(levels))]


def is_within(name: str, ancestor: str) -> bool:
    return name == ancestor or name.startswith(ancestor + SEPARATOR)
