"""Fields for card text, a deck and tags."""

import math
import re

from PySide6.QtCore import (
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QTextEdit

from gpucards.ui.editor.pictures import offers_pictures
from gpucards.ui.keys import is_enter
from gpucards.ui.widgets.fields import dress_list

_FRAME = 14  # the theme's border and padding, above and below
_LINE_ENDS = str.maketrans("\u2028\u2029", "\n\n")


class TextField(QTextEdit):
    """Source text, in a box that grows with it."""

    focused = Signal()
    pictures_offered = Signal(QMimeData)

    def __init__(self, name: str, hint: str = "", lines: int = 1, most_lines: int = 14) -> None:
        super().__init__()
        self._lines, self._most_lines = lines, most_lines
        self._given = self._given_as_shown = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    @property
    def text(self) -> str:
        """Until it is changed, exactly what was given: the widget rewrites line ends."""
        shown = self.document().toRawText()
        return self._given if shown == self._given_as_shown else shown.translate(_LINE_ENDS)

    @property
    def selected(self) -> str:
        return self.textCursor().selectedText().translate(_LINE_ENDS)

    def set_text(self, text: str) -> None:
        self.setPlainText(text)
        self._given, self._given_as_shown = text, self.document().toRawText()

    def surround(self, opening: str, closing: str = "", sample: str = "") -> None:
        """Wraps the selection, or else the sample, and leaves that selected."""
        cursor, selected = self.textCursor(), self.selected
        inside = selected.strip() or sample
        before, _, after = selected.partition(inside) if selected.strip() else (selected, "", "")
        cursor.beginEditBlock()
        cursor.insertText(before + opening)
        start = cursor.position()
        cursor.insertText(inside)
        end = cursor.position()
        cursor.insertText(closing + after)
        cursor.endEditBlock()
        cursor.setPosition(start)
        cursor.setPosition(end, cursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self.setFocus()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return offers_pictures(source) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if offers_pictures(source):
            self.focused.emit()  # a drop does not bring the focus
            self.pictures_offered.emit(source)
        else:
            super().insertFromMimeData(source)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        wanted = math.ceil(self.document().size().height())
        self.setFixedHeight(
            min(max(wanted, self._lines * line + 2), self._most_lines * line) + _FRAME
        )


class OptionField(TextField):
    """Enter goes on to the next option; Shift+Enter breaks the line."""

    entered = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class TagField(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText="Separated by spaces")
        self.setAccessibleName("Tags")
        self.setMaxLength(2**31 - 1)
        self._known = QStringListModel(self)
        self._given: tuple[str, ...] = ()
        self.setCompleter(_LastWordCompleter(self._known, self))

    @property
    def tags(self) -> tuple[str, ...]:
        """Commas separate too, but for those in a tag that was there already."""
        words = ([word] if word in self._given else word.split(",") for word in self.text().split())
        return tuple(dict.fromkeys(tag for tags in words for tag in tags if tag))

    def set_tags(self, tags: tuple[str, ...]) -> None:
        self._given = tags
        self.setText(" ".join(tags))

    def suggest(self, tags: list[str]) -> None:
        self._known.setStringList(tags)


class _LastWordCompleter(QCompleter):
    def __init__(self, words: QStringListModel, field: QLineEdit) -> None:
        super().__init__(words, field)
        self._words, self._start = words, ""
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        dress_list(self)

    def splitPath(self, text: str) -> list[str]:
        word = re.split(r"[\s,]", text)[-1]
        self._start = text.removesuffix(word)
        is_unfinished = word and word not in self._words.stringList()
        return [word if is_unfinished else " "]  # no tag starts with a space

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return f"{self._start}{index.data()}"
