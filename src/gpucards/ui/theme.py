"""The one source of colours, text sizes and spacing.

Standard controls are styled by resources/style.qss. A widget that paints itself reads `colors()`
and `font()` in its paint event, so that it follows a change of theme or zoom by itself.
"""

from enum import IntEnum, StrEnum
from functools import cache, lru_cache
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QImage, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from gpucards.bundled import bundled
from gpucards.domain.settings import Theme

TIGHT, GAP, PAD, MARGIN = 4, 10, 18, 28  # pixels: within a group, between, inside a panel, page
RADIUS = 8
SCROLL_BAR = 12  # its thickness
PAGE_WIDTH, CARD_WIDTH = 1100, 760  # the most, so that lines stay easy to read
ZOOM_PERCENTS = (80, 90, 100, 110, 125, 150, 175, 200)


class Size(IntEnum):
    """Text sizes in pixels, before zoom."""

    SMALL = 13
    BODY = 14
    READING = 15
    HEADING = 16
    LONG_QUESTION = 17
    QUESTION = 20
    HEADLINE = 21
    TITLE = 26


class Tone(StrEnum):
    """The colour of text. Each value names a field of `Colors`."""

    TEXT = "text"
    MUTED = "muted"
    GOOD = "good"
    WARN = "warn"
    BAD = "bad"


class Colors(Struct, frozen=True):
    """Every tone has 4.5:1 contrast on window, sidebar, surface, raised and its own soft colour."""

    name: str
    window: str
    sidebar: str
    surface: str  # panels and fields
    raised: str  # hovered rows, key caps, the track of a bar
    border: str  # of panels
    outline: str  # of controls
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    good: str
    good_soft: str
    warn: str
    warn_soft: str
    warn_fill: str  # of a bar, which need not be as dark as text
    bad: str
    bad_soft: str
    keyword: str  # in code

    def of(self, tone: Tone) -> QColor:
        return QColor(getattr(self, tone))

    def fill(self, tone: Tone) -> QColor:
        brighter = {Tone.GOOD: self.accent, Tone.WARN: self.warn_fill}
        return QColor(brighter[tone]) if tone in brighter else self.of(tone)


LIGHT = Colors(
    name="light",
    window="#f6f7f9",
    sidebar="#eceef2",
    surface="#ffffff",
    raised="#e2e5eb",
    border="#dfe2e8",
    outline="#c2c8d1",
    text="#191d23",
    muted="#555e6b",
    disabled="#8d95a1",
    accent="#2f7d14",
    on_accent="#ffffff",
    good="#286e10",
    good_soft="#e5f4dc",
    warn="#805500",
    warn_soft="#fff3d9",
    warn_fill="#c27400",
    bad="#b3261e",
    bad_soft="#fde9e7",
    keyword="#1d56b8",
)
DARK = Colors(
    name="dark",
    window="#15181c",
    sidebar="#101215",
    surface="#1e2227",
    raised="#2a3037",
    border="#2e343c",
    outline="#454d58",
    text="#e9ecef",
    muted="#a0a9b4",
    disabled="#6c7581",
    accent="#7fd04f",
    on_accent="#10200a",
    good="#7fd04f",
    good_soft="#1e3018",
    warn="#f0b952",
    warn_soft="#33290f",
    warn_fill="#f0b952",
    bad="#ff9187",
    bad_soft="#3a1e1d",
    keyword="#86b7ff",
)

# A label changes tone by pointing at another palette role, which costs no restyling.
TONE_ROLES = {
    Tone.TEXT: QPalette.ColorRole.WindowText,
    Tone.MUTED: QPalette.ColorRole.PlaceholderText,
    Tone.GOOD: QPalette.ColorRole.Link,
    Tone.WARN: QPalette.ColorRole.LinkVisited,
    Tone.BAD: QPalette.ColorRole.BrightText,
}


class Look(QObject):
    """The colours and zoom in force. Text that has either baked in redraws on `changed`."""

    changed = Signal()
    _sheet_changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.colors = LIGHT
        self.zoom_percent = 100
        self._sheet = ""
        # Some desktops name no scheme, and only hand over a dark palette.
        self._began_dark = QApplication.palette().window().color().lightnessF() < 0.5

    def apply(self, choice: Theme, zoom_percent: int) -> None:
        wanted = DARK if self._is_dark(choice) else LIGHT
        if self._sheet and (wanted, zoom_percent) == (self.colors, self.zoom_percent):
            return
        self.colors, self.zoom_percent = wanted, zoom_percent
        self._sheet = _style_sheet(wanted)
        QApplication.setPalette(_palette(wanted))
        QApplication.setFont(font())
        # Before the style sheet, or styled widgets would keep the old font.
        QApplication.sendPostedEvents(None, QEvent.Type.ApplicationFontChange)
        self._sheet_changed.emit(self._sheet)
        self.changed.emit()

    def dress(self, window: QWidget) -> None:
        """For each window without a parent. A style sheet on the application would be worked out
        anew for a widget each time that it, or anything around it, is put into a layout.
        """
        window.setStyleSheet(self._sheet)
        self._sheet_changed.connect(window.setStyleSheet)

    def _is_dark(self, choice: Theme) -> bool:
        if choice is not Theme.SYSTEM:
            return choice is Theme.DARK
        scheme = QApplication.styleHints().colorScheme()
        if scheme is Qt.ColorScheme.Unknown:
            return self._began_dark
        return scheme is Qt.ColorScheme.Dark


@cache
def look() -> Look:
    return Look()


def colors() -> Colors:
    return look().colors


def zoomed(pixels: int) -> int:
    return round(pixels * look().zoom_percent / 100)


def font(size: Size = Size.BODY, bold: bool = False) -> QFont:
    sized = QApplication.font()
    sized.setPixelSize(zoomed(size))
    sized.setBold(bold)
    return sized


def icon_file(name: str) -> QIcon:
    return QIcon(str(bundled("resources") / "icons" / f"{name}.svg"))


@lru_cache(maxsize=128)
def icon(name: str, color: str, pixels: int, ratio: float) -> QPixmap:
    """resources/icons/NAME.svg in one colour, sharp at the given device pixel ratio."""
    drawing = (bundled("resources") / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    side = round(pixels * ratio)
    drawing = drawing.replace("<svg ", f'<svg width="{side}" height="{side}" ')
    image = QImage.fromData(drawing.replace("currentColor", color).encode())
    image.setDevicePixelRatio(ratio)
    return QPixmap.fromImage(image)


def _palette(scheme: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.surface), QColor(scheme.window))
    for color, roles in (
        (scheme.surface, (role.Base, role.ToolTipBase)),
        (scheme.window, (role.AlternateBase,)),
        (scheme.text, (role.Text, role.ButtonText, role.ToolTipText)),
        (scheme.accent, (role.Highlight, role.Accent)),
        (scheme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for tone, each in TONE_ROLES.items():
        palette.setColor(each, scheme.of(tone))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.disabled))
    return palette


def _style_sheet(scheme: Colors) -> str:
    resources = bundled("resources")
    sizes = {size.name.lower(): f"{zoomed(size)}px" for size in Size}
    template = Template((resources / "style.qss").read_text(encoding="utf-8"))
    sizes["scroll_bar"] = f"{SCROLL_BAR}px"
    return template.substitute(asdict(scheme) | sizes, icons=(resources / "icons").as_posix())
