"""The registry of screens. Each is imported and built when it is first visited."""

from enum import StrEnum

from PySide6.QtWidgets import QWidget

from gpucards.domain.progress import Progress
from gpucards.ui.context import Context
from gpucards.ui.screen import Screen
from gpucards.ui.tasks import run_with_progress


class Place(StrEnum):
    """The value is the name in the sidebar; the lower-case member name is the icon's."""

    TODAY = "Today"
    MOCK = "Mock exam"
    CARDS = "Cards"
    IMPORT = "Import"
    PROGRESS = "Progress"
    SETTINGS = "Settings"
    STUDY = "Study"
    HELD = "Held cards"


IN_SIDEBAR = (Place.TODAY, Place.MOCK, Place.CARDS, Place.IMPORT, Place.PROGRESS, Place.SETTINGS)


def prepare(place: Place, parent: QWidget) -> None:
    """The importer compiles too many patterns for the window to stand still meanwhile."""
    if place in (Place.IMPORT, Place.HELD):
        run_with_progress(parent, "Loading", _load_importer)


def _load_importer(_progress: Progress) -> None:
    from gpucards.services import repair, settling  # noqa: F401


def build(place: Place, context: Context) -> Screen:
    match place:
        case Place.TODAY:
            from gpucards.ui.today.screen import TodayScreen

            return TodayScreen(context)
        case Place.MOCK:
            from gpucards.ui.exams.screen import MockScreen

            return MockScreen(context)
        case Place.CARDS:
            from gpucards.ui.cards.screen import CardsScreen

            return CardsScreen(context)
        case Place.IMPORT:
            from gpucards.ui.importing.screen import ImportScreen

            return ImportScreen(context)
        case Place.HELD:
            from gpucards.ui.held.screen import HeldScreen

            return HeldScreen(context)
        case Place.PROGRESS:
            from gpucards.ui.progress.screen import ProgressScreen

            return ProgressScreen(context)
        case Place.SETTINGS:
            from gpucards.ui.settings import SettingsScreen

            return SettingsScreen(context)
        case Place.STUDY:
            from gpucards.ui.study.screen import StudyScreen

            return StudyScreen(context)
