"""Labels that never take their text for markup."""

from enum import StrEnum

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from gpucards.ui.theme import TONE_ROLES, Tone


class Role(StrEnum):
    """Size and weight, from largest to smallest."""

    TITLE = "title"  # of a screen; also a big figure
    HEADLINE = "headline"
    HEADING = "heading"
    STRONG = "strong"
    BODY = "body"
    CAPTION = "caption"  # small and bold
    SMALL = "small"


class Label(QLabel):
    def __init__(
        self, text: str = "", role: Role = Role.BODY, tone: Tone = Tone.TEXT, *, wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role.value)
        self.setWordWrap(wrap)
        self.setText(text)
        self.set_tone(tone)

    def set_tone(self, tone: Tone) -> None:
        self.setForegroundRole(TONE_ROLES[tone])


class ElidedLabel(Label):
    """One line that ends in an ellipsis where it would otherwise widen the window."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


def plain_tip(text: str) -> str:
    """For `setToolTip`, which would otherwise guess that `<number>` is HTML."""
    import html

    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>'


def literal(text: str) -> str:
    """For a menu item, tab or standard button, where `&` would otherwise mark a shortcut."""
    return text.replace("&", "&&")
