"""One deck on Today. It is painted whole, so that a long list of decks opens at once."""

from msgspec import Struct
from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from gpucards.domain.decks import SEPARATOR
from gpucards.ui import theme
from gpucards.ui.keys import is_enter
from gpucards.ui.theme import GAP, PAD, Size, Tone, zoomed
from gpucards.ui.widgets.buttons import Button, Weight, paint_focus
from gpucards.ui.widgets.layout import STRETCH, row
from gpucards.ui.widgets.panels import paint_bar

_INDENT = 20
_DEEPEST_INDENT = 4
_WORK_WIDTH = 150
_BAR_NEEDS_WIDTH = 640


class DeckLine(Struct, frozen=True):
    facts: str
    learned: float
    work: str
    has_work: bool
    backlog: int
    unfolded: bool | None  # None without decks inside it


class DeckRow(QAbstractButton):
    """A click or Enter studies the deck."""

    menu_wanted = Signal(QPoint)
    fold_toggled = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self._line = DeckLine("", 0, "", False, 0, None)
        self._indent = _INDENT * min(name.count(SEPARATOR), _DEEPEST_INDENT)
        self.fold = Button("", self.fold_toggled.emit, Weight.QUIET, icon="forward")
        self.fold.setAccessibleName(f"Decks inside {name}")
        self.fold.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more = Button("", self._open_menu, Weight.QUIET, icon="more")
        self.more.setAccessibleName(f"Menu of {name}")
        layout = row(self.fold, STRETCH, self.more)
        layout.setContentsMargins(self._indent + 6, 0, GAP, 0)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_line(self, line: DeckLine) -> None:
        self._line = line
        self.fold.setVisible(line.unfolded is not None)
        self.fold.set_icon("down" if line.unfolded else "forward")
        self.setAccessibleName(f"{self.name}: {line.work}")
        self.setAccessibleDescription(f"{line.facts}. {line.learned:.0%} learned.")
        self.setFixedHeight(zoomed(62))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(300, zoomed(62))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        turns = Qt.Key.Key_Left if self._line.unfolded else Qt.Key.Key_Right
        if is_enter(event) or event.key() == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                self.click()
        elif event.key() == turns and self._line.unfolded is not None:
            self.fold_toggled.emit()
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, line = theme.colors(), self._line
        face = QRectF(self.rect()).adjusted(self._indent + 0.5, 0.5, -0.5, -0.5)
        left = self._indent + PAD if line.unfolded is None else self.fold.geometry().right() + 4
        work = self._column(self.more.x() - GAP - zoomed(_WORK_WIDTH), zoomed(_WORK_WIDTH))
        bar_width = self.width() // 5 if self.width() >= zoomed(_BAR_NEEDS_WIDTH) else 0
        bar = self._column(work.left() - GAP - bar_width, bar_width)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors.muted if self.underMouse() else colors.border))
            painter.setBrush(QColor(colors.surface))
            painter.drawRoundedRect(face, 10, 10)
            if self.hasFocus():
                paint_focus(painter, face)
            self._paint_name(painter, self._column(left, bar.left() - GAP - left))
            if bar_width:
                paint_bar(
                    painter, QRectF(bar.left(), bar.center().y() - 3, bar_width, 6), line.learned
                )
                _write(painter, _below(bar), f"{line.learned:.0%} learned", Size.SMALL, Tone.MUTED)
            self._paint_work(painter, work)

    def _column(self, left: int, width: int) -> QRect:
        """Its upper line."""
        return QRect(left, zoomed(10), width, zoomed(21))

    def _paint_name(self, painter: QPainter, box: QRect) -> None:
        _write(painter, box, self.name.rpartition(SEPARATOR)[2], Size.READING, Tone.TEXT, bold=True)
        _write(painter, _below(box), self._line.facts, Size.SMALL, Tone.MUTED)

    def _paint_work(self, painter: QPainter, box: QRect) -> None:
        line = self._line
        if line.backlog:
            words = f"{line.backlog:,} more waiting"
            _write(painter, _below(box), words, Size.SMALL, Tone.WARN, right=True)
        else:
            box = box.translated(0, box.height() // 2)
        tone = Tone.GOOD if line.has_work else Tone.MUTED
        _write(painter, box, line.work, Size.BODY, tone, right=True)

    def _open_menu(self) -> None:
        self.menu_wanted.emit(self.more.mapToGlobal(self.more.rect().bottomLeft()))


def _below(box: QRect) -> QRect:
    return box.translated(0, box.height())


def _write(
    painter: QPainter,
    box: QRect,
    text: str,
    size: Size,
    tone: Tone,
    *,
    bold: bool = False,
    right: bool = False,
) -> None:
    painter.setFont(theme.font(size, bold))
    painter.setPen(theme.colors().of(tone))
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, fitted)
