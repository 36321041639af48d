"""The check box that lets a key have several options."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox

from gpucards.ui.keys import is_bare
from gpucards.ui.widgets.card_view import CardView


class SeveralBox(QCheckBox):
    def __init__(self, view: CardView) -> None:
        super().__init__("More than one is right (M)")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(view.allow_several)

    def take_key(self, event: QKeyEvent) -> bool:
        is_mine = event.key() == Qt.Key.Key_M and is_bare(event) and not event.isAutoRepeat()
        if is_mine and self.isVisible():
            self.click()
            return True
        return False
