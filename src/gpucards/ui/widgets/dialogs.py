"""The frame of every dialog, a message and a question."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from gpucards.ui.theme import GAP, MARGIN, Tone, look, zoomed
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, Item, column, row

_TITLE_BAR = QSize(0, 32)


class Dialog(QDialog):
    """A heading, a body and the buttons `cancel` and `ok`; an empty text leaves a button out.

    Override `accept` to save: a UserError raised before `super().accept()` keeps it open.
    """

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        *body: Item,
        ok: str = "OK",
        cancel: str = "Cancel",
    ) -> None:
        super().__init__(parent)
        if parent is None:
            look().dress(self)
        self.setWindowTitle("gpucards")
        self.setAccessibleName(title)
        self.setMinimumWidth(zoomed(440))
        self.heading = Label(title, Role.HEADING, wrap=True)
        self.body = column(*body)
        self.cancel = Button(cancel, self.reject)
        self.ok = Button(ok, self.accept, Weight.PRIMARY)
        self.buttons = row(STRETCH, self.cancel, self.ok)
        self.buttons.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(column(self.heading, self.body, self.buttons, gap=GAP, margin=MARGIN))
        self.cancel.setVisible(bool(cancel))
        self.ok.setVisible(bool(ok))
        self.ok.setDefault(bool(ok))

    def take_size(self, width: int, height: int) -> None:
        """In pixels before zoom, and no larger than the window that it opens over."""
        size, over = QSize(zoomed(width), zoomed(height)), self.parentWidget()
        self.resize(size.boundedTo(over.window().size() - _TITLE_BAR) if over else size)

    def suggest_cancel(self) -> None:
        self.ok.set_weight(Weight.SECONDARY)  # filled, it would look like what Enter presses
        self.cancel.setFocus()

    def ask(self) -> bool:
        """Wait for the answer. The dialog can be read until control returns to the event loop."""
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


class Message(Dialog):
    def __init__(self, parent: QWidget | None, title: str, text: str) -> None:
        self.text = Label(text, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        super().__init__(parent, title, self.text, cancel="")
        self.setAccessibleDescription(text)
        self.ok.setFocus()


def tell(parent: QWidget | None, title: str, text: str) -> None:
    """Show a message without waiting for it to be closed."""
    message = Message(parent, title, text)
    message.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    message.open()


def confirm(
    parent: QWidget, question: str, detail: str, action: str, cancel: str = "Cancel"
) -> bool:
    """Wait for a yes or no. `action` names what yes does, as in "Delete". Enter means no."""
    detail_label = Label(detail, tone=Tone.MUTED, wrap=True)
    dialog = Dialog(parent, question, detail_label, ok=action, cancel=cancel)
    dialog.suggest_cancel()
    return dialog.ask()
