"""Surfaces: a panel, a banner, a thin bar, an empty state and a toast."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QProgressBar, QWidget

from gpucards.ui import theme
from gpucards.ui.theme import GAP, MARGIN, PAD, TIGHT, Tone
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.labels import ElidedLabel, Label, Role
from gpucards.ui.widgets.layout import STRETCH, centred, column, row

_DROPPED_KINDS = "Text, Markdown, web pages, PDF, Word, spreadsheets, JSON, Moodle or Anki"
_TOAST_MS = 5000
_TOAST_LIFT = 88  # clear of a screen's footer


class Panel(QFrame):
    """A rounded surface that pads its layout. With Tone.WARN its border asks for attention."""

    def __init__(self, layout: QLayout, tone: Tone = Tone.TEXT, padding: int = PAD) -> None:
        super().__init__()
        self.setProperty("tone", tone.value)
        layout.setContentsMargins(padding, padding, padding, padding)
        self.setLayout(layout)


class Banner(QFrame):
    """One tinted sentence with an optional action. It is hidden while its text is empty."""

    def __init__(
        self,
        action: str = "",
        on_click: Callable[[], object] | None = None,
        tone: Tone = Tone.WARN,
        key: str = "",
    ) -> None:
        super().__init__()
        self.setProperty("tone", tone.value)
        self.label = Label(tone=tone, wrap=True)
        self.label.setMinimumHeight(30)
        self.button = Button(action, on_click, Weight.QUIET, tone=tone, key=key)
        self.line = row(self.label, self.button)
        self.line.setContentsMargins(PAD, GAP, GAP, GAP)
        self.line.setStretch(0, 1)
        self.setLayout(self.line)
        self.button.setVisible(bool(action))
        self.hide()

    def set_text(self, text: str) -> None:
        """Call this once the banner is in a layout, or it would open as a window."""
        self.label.setText(text)
        self.setVisible(bool(text))


class Bar(QProgressBar):
    """A thin bar that shows a fraction from 0 to 1."""

    def __init__(self, name: str, fraction: float = 0, tone: Tone = Tone.GOOD) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(0, 1000)
        self.setFixedHeight(6)
        self.set_fraction(fraction, tone)

    def set_fraction(self, fraction: float, tone: Tone = Tone.GOOD) -> None:
        self._tone = tone
        self.setUpdatesEnabled(False)  # or setValue paints the window at once, half changed
        self.setValue(round(min(max(fraction, 0), 1) * self.maximum()))
        self.setUpdatesEnabled(True)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_bar(painter, QRectF(self.rect()), self.value() / self.maximum(), self._tone)


def paint_bar(painter: QPainter, box: QRectF, fraction: float, tone: Tone = Tone.GOOD) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colors().raised))
    painter.drawRoundedRect(box, 3, 3)
    if fraction > 0:
        filled = QRectF(box.x(), box.y(), max(box.height(), box.width() * fraction), box.height())
        painter.setBrush(theme.colors().fill(tone))
        painter.drawRoundedRect(filled, 3, 3)


class FooterBar(QFrame):
    """The band of actions at the foot of a screen that hides the sidebar."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        layout.setContentsMargins(MARGIN, GAP + TIGHT, MARGIN, GAP + TIGHT)
        self.setLayout(layout)


class DropZone(QFrame):
    """Only a sign: the whole window takes drops."""

    def __init__(self, invitation: str, *buttons: QWidget) -> None:
        super().__init__()
        heading = Label(invitation, Role.HEADING, wrap=True)
        kinds = Label(_DROPPED_KINDS, tone=Tone.MUTED, wrap=True)
        for label in (heading, kinds):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        actions = row(STRETCH, *buttons, STRETCH)
        actions.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(column(STRETCH, heading, kinds, actions, STRETCH, gap=TIGHT, margin=GAP))


class EmptyState(QWidget):
    """What a screen shows in place of content: why there is none, and what to do next."""

    def __init__(self, title: str, text: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title = Label(title, Role.HEADLINE, wrap=True)
        self.text = Label(text, tone=Tone.MUTED, wrap=True)
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        actions = row(STRETCH, *buttons, STRETCH)
        actions.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(
            column(STRETCH, self.title, centred(self.text, 520), actions, STRETCH, margin=MARGIN)
        )


class Toast(QFrame):
    """A passing remark at the foot of its parent. Screens reach it by `Context.notify`."""

    def __init__(self, parent: QWidget, undo: Callable[[], object]) -> None:
        super().__init__(parent)
        self._over = parent
        self.label = ElidedLabel()
        self.label.setMinimumHeight(30)
        self.undo = Button("Undo", undo, Weight.QUIET, tone=Tone.GOOD)
        layout = row(self.label, self.undo)
        layout.setContentsMargins(PAD, 6, PAD, 6)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, undoable: bool = False) -> None:
        self.label.setText(text)
        self.undo.setVisible(undoable)
        self.show()
        self.raise_()
        self.place()
        self._timer.start()
        announce(self, text)

    def place(self) -> None:
        room, wanted = self._over.size(), self.sizeHint()
        self.resize(min(wanted.width(), room.width() - 2 * MARGIN), wanted.height())
        self.move(
            (room.width() - self.width()) // 2,
            room.height() - self.height() - theme.zoomed(_TOAST_LIFT),
        )


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader speak the text."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))
