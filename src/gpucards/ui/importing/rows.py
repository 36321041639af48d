"""A list whose rows differ in height, and cost nothing until they come into view."""

from collections.abc import Callable

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    Qt,
)
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gpucards.ui import theme
from gpucards.ui.theme import Tone

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()


class RowsView(QTableView):
    """A table of one column, because a QListView would measure every row."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._rows = _Model(self, self.text_of)
        self.setModel(self._rows)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("RowsView { background: transparent; border: none; border-radius: 0 }")
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().hide()

    def text_of(self, row: int) -> str:
        """For screen readers."""
        raise NotImplementedError

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        raise NotImplementedError

    def set_rows(self, number: int, height: int) -> None:
        self._rows.resize(0)  # forgets each row's own height
        self.verticalHeader().setDefaultSectionSize(height)
        self._rows.resize(number)

    def index_of(self, row: int) -> QModelIndex:
        return self._rows.index(row)

    def keyboardSearch(self, _search: str) -> None:
        """Letters are commands here."""


def paint_line(painter: QPainter, box: QRect, text: str, font: QFont, tone: Tone) -> None:
    painter.setFont(font)
    painter.setPen(theme.colors().of(tone))
    text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


class _Model(QAbstractListModel):
    def __init__(self, parent: QObject, text_of: Callable[[int], str]) -> None:
        super().__init__(parent)
        self._text_of, self._number = text_of, 0

    def resize(self, number: int) -> None:
        self.beginResetModel()
        self._number = number
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._number

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        wanted = role == Qt.ItemDataRole.AccessibleTextRole and index.isValid()
        return self._text_of(index.row()) if wanted else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: RowsView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._view.paint_row(painter, option.rect, index.row())
        painter.restore()
