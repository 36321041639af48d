"""Preferences, kept in the collection."""

from enum import StrEnum

from msgspec import Struct


class Theme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class Settings(Struct, frozen=True):
    day_start_hour: int = 4
    new_per_day: int = 20  # for each top-level deck without a limit of its own
    reviews_per_day: int = 200
    theme: Theme = Theme.SYSTEM
