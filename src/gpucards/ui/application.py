"""Qt's application. It starts before the screens load, so that its fonts load meanwhile."""

from threading import Thread

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QApplication

_A_LETTER = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text>a</text></svg>'


def start_application() -> QApplication:
    # Not by `setStyle`, for which PySide would build QStyle's many enums.
    app = QApplication(["gpucards", "-style", "Fusion"])
    app.setApplicationName("gpucards")
    app.setDesktopFileName("gpucards")
    Thread(target=_load_fonts).start()
    return app


def _load_fonts() -> None:
    """By way of a picture: of the calls that load them, only this one frees Python's lock."""
    drawing = QBuffer()
    drawing.setData(_A_LETTER)
    QImageReader(drawing, b"svg").read()
