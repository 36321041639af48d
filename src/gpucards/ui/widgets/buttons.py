"""The app's button. It paints itself, so its text and weight can change at no cost."""

from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy

from gpucards.ui import theme
from gpucards.ui.keys import is_enter
from gpucards.ui.theme import GAP, RADIUS, Size, Tone, zoomed
from gpucards.ui.widgets.labels import literal

TWO_LINE_HEIGHT = 46
_ICON = 18
_BETWEEN = 8


class Weight(Enum):
    PRIMARY = auto()  # filled: one to a screen
    SECONDARY = auto()  # outlined
    QUIET = auto()  # text alone


class Button(QPushButton):
    """`key` is only a hint, such as "Enter": the screen binds it. `icon` names an SVG resource.

    Enter presses the focused button, and a click leaves the focus where it was. With `setMenu`
    it shows an arrow. In a dialog, call `setDefault(True)` on the one that Enter should press.
    """

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        weight: Weight = Weight.SECONDARY,
        *,
        key: str = "",
        icon: str = "",
        tone: Tone | None = None,
    ) -> None:
        super().__init__()
        self._weight, self._icon, self._tone = weight, icon, tone
        self.set_text(text, key)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def set_text(self, text: str, key: str = "", detail: str = "") -> None:
        """`detail` is a small second line."""
        self._key, self._detail = key, detail
        self.setText(literal(text))
        self.setAccessibleDescription(f"{detail} (key: {key})".strip() if key else detail)
        self.updateGeometry()
        self.update()

    def set_weight(self, weight: Weight) -> None:
        self._weight = weight
        self.updateGeometry()
        self.update()

    def set_tone(self, tone: Tone | None) -> None:
        self._tone = tone
        self.updateGeometry()
        self.update()

    def set_icon(self, icon: str) -> None:
        self._icon = icon
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def sizeHint(self) -> QSize:
        padding, height = (8, 30) if self._weight is Weight.QUIET else (18, 38)
        if self._detail:
            padding, height = 12, TWO_LINE_HEIGHT
        content = max(self._content_width(), zoomed(104) if self._detail else 0)
        return QSize(content + 2 * zoomed(padding), zoomed(height))

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(self._content_width() + GAP, hint.height()) if self._detail else hint

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_face(painter)
            self._paint_content(painter)

    @property
    def _bold(self) -> bool:
        return self._weight is Weight.PRIMARY or self._tone is not None

    def _ink(self) -> QColor:
        colors = theme.colors()
        if not self.isEnabled():
            return QColor(colors.disabled)
        if self._weight is Weight.PRIMARY:
            return QColor(colors.on_accent)
        return colors.of(self._tone or (Tone.MUTED if self._weight is Weight.QUIET else Tone.TEXT))

    def _widths(self) -> tuple[int, int, int, int]:
        """Of the icon, the text, the key cap and the menu's arrow; 0 for what is absent."""
        text, cap = _text_widths(self.text(), self._detail, self._key, self._bold, zoomed(100))
        icon = zoomed(_ICON)
        return (
            icon if self._icon else 0,
            text if self.text() else 0,
            cap if self._key else 0,
            icon if self.menu() and self.text() else 0,
        )

    def _content_width(self) -> int:
        return sum(width + _BETWEEN for width in self._widths() if width) - _BETWEEN

    def _paint_face(self, painter: QPainter) -> None:
        colors = theme.colors()
        lit = self.isEnabled() and (self.underMouse() or self.isDown() or self.isChecked())
        box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setPen(Qt.PenStyle.NoPen)
        if self._weight is Weight.PRIMARY and self.isEnabled():
            painter.setBrush(QColor(colors.accent).darker(112 if lit else 100))
        elif self._weight is not Weight.QUIET:
            painter.setPen(QColor(colors.outline if self.isEnabled() else colors.border))
            painter.setBrush(QColor(colors.raised if lit else colors.surface))
        elif lit:
            painter.setBrush(QColor(colors.raised))
        painter.drawRoundedRect(box, RADIUS, RADIUS)
        if self.hasFocus():
            paint_focus(painter, box, on_accent=self._weight is Weight.PRIMARY)

    def _paint_content(self, painter: QPainter) -> None:
        ink, centre = self._ink(), Qt.AlignmentFlag.AlignCenter
        left = (self.width() - self._content_width()) // 2
        boxes = []
        for width in self._widths():
            boxes.append(QRect(left, 0, width, self.height()))
            left += width + _BETWEEN if width else 0
        icon, text, cap, arrow = boxes
        for name, box in ((self._icon, icon), ("down", arrow)):
            if box.width():
                picture = theme.icon(name, ink.name(), box.width(), self.devicePixelRatioF())
                painter.drawPixmap(box.left(), (self.height() - box.width()) // 2, picture)
        painter.setPen(ink)
        if self._detail:
            painter.setFont(theme.font(Size.SMALL))
            painter.drawText(text.translated(0, zoomed(9)), centre, self._detail)
            text.translate(0, -zoomed(9))
        painter.setFont(theme.font(bold=self._bold))
        painter.drawText(text, centre | Qt.TextFlag.TextShowMnemonic, self.text())
        if self._key:
            painter.setFont(theme.font(Size.SMALL))
            painter.drawText(cap, centre, self._key)
            ink.setAlphaF(0.35)
            inset = (self.height() - zoomed(20)) // 2 + 0.5
            painter.setPen(ink)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(cap).adjusted(0.5, inset, -0.5, -inset), 5, 5)


@lru_cache(maxsize=256)  # each layout and painting of each button asks several times
def _text_widths(text: str, detail: str, key: str, bold: bool, _zoom: int) -> tuple[int, int]:
    """Of the words and of the key cap."""
    upper = QFontMetrics(theme.font(bold=bold)).size(Qt.TextFlag.TextShowMnemonic, text).width()
    small = QFontMetrics(theme.font(Size.SMALL))
    return max(upper, small.horizontalAdvance(detail)), small.horizontalAdvance(key) + zoomed(12)


def paint_focus(painter: QPainter, box: QRectF, on_accent: bool = False) -> None:
    """The focus ring of a widget that paints itself. It is not green, which means right."""
    colors = theme.colors()
    inset = 2.5 if on_accent else 0.5
    painter.setPen(QPen(QColor(colors.on_accent if on_accent else colors.text), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    radius = RADIUS - inset
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)
