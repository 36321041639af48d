"""An exam's questions at a glance. A click or the arrow keys go to one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QShortcut
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from gpucards.domain.exams import Question
from gpucards.ui import theme
from gpucards.ui.theme import TIGHT, Size, Tone, zoomed
from gpucards.ui.widgets.layout import clear

_COLUMNS = 5
_SIDE = 34
_CORNER = 12  # of the flag's triangle
_MARK = 12


def step_with_arrows(widget: QWidget, step: Callable[[int], object]) -> None:
    """Shortcuts, because a scrolling area would keep the keys. With Alt they work in a field."""
    for key, by in (("Left", -1), ("Right", 1), ("Alt+Left", -1), ("Alt+Right", 1)):
        shortcut = QShortcut(key, widget, partial(step, by))
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)


class QuestionGrid(QWidget):
    """It takes no focus: the arrow keys walk the questions wherever the focus is."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Cell] = []
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(TIGHT)
        self._layout.setColumnStretch(_COLUMNS, 1)
        self.setAccessibleName("Questions")

    def full_width(self) -> int:
        return _COLUMNS * (zoomed(_SIDE) + TIGHT)

    def show_questions(self, questions: Sequence[Question], current: int) -> None:
        if len(questions) != len(self.cells):
            clear(self._layout)
            self.cells = [Cell(position + 1) for position in range(len(questions))]
            for position, cell in enumerate(self.cells):
                cell.clicked.connect(partial(self._pick, position))
                self._layout.addWidget(cell, *divmod(position, _COLUMNS))
        for position, (cell, question) in enumerate(zip(self.cells, questions, strict=True)):
            cell.show_question(question, position == current)

    def _pick(self, position: int, _checked: bool = False) -> None:
        self.picked.emit(position)


class Cell(QAbstractButton):
    def __init__(self, number: int) -> None:
        super().__init__()
        self._number, self._question, self._current = number, Question(""), False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_question(self, question: Question, current: bool) -> None:
        if (question, current) == (self._question, self._current):
            return
        self._question, self._current = question, current
        if question.right is None:
            state = "answered" if question.answered else "not answered"
        else:
            state = "right" if question.right else "wrong"
        self.setAccessibleName(f"Question {self._number}, {state}{', flagged' * question.flagged}")
        self.setToolTip(self.accessibleName())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(zoomed(_SIDE), zoomed(_SIDE))

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, question = theme.colors(), self._question
        fill, ink, mark = {
            True: (colors.good_soft, colors.good, "right"),
            False: (colors.bad_soft, colors.bad, "wrong"),
            None: (colors.muted, colors.surface, "")
            if question.answered
            else (colors.surface, colors.muted, ""),
        }[question.right]
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        face = box.adjusted(2, 2, -2, -2) if self._current else box
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors.outline if fill == colors.surface else fill))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(face, 5, 5)
            if self._current:
                painter.setPen(QPen(QColor(colors.text), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 7, 7)
            painter.setPen(QColor(ink))
            painter.setFont(theme.font(Size.SMALL, bold=self._current))
            lift = zoomed(_MARK) if mark else 0
            words = box.adjusted(0, 0, 0, -lift + 2 * bool(mark))
            painter.drawText(words, Qt.AlignmentFlag.AlignCenter, str(self._number))
            if mark:
                picture = theme.icon(mark, ink, lift, self.devicePixelRatioF())
                painter.drawPixmap((self.width() - lift) // 2, self.height() - lift - 3, picture)
            if question.flagged:
                _paint_flag(painter, box.topRight())


def _paint_flag(painter: QPainter, corner: QPointF) -> None:
    side = zoomed(_CORNER)
    painter.setPen(QColor(theme.colors().window))
    painter.setBrush(theme.colors().fill(Tone.WARN))
    painter.drawPolygon(QPolygonF([corner, corner - QPointF(side, 0), corner + QPointF(0, side)]))
