"""Read-only card text that is as tall as its content."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from gpucards.domain.media import is_sound
from gpucards.domain.notes import Markup
from gpucards.ui import theme
from gpucards.ui.keys import is_enter
from gpucards.ui.theme import Size
from gpucards.ui.widgets.document import SOUND_SCHEME, CardDocument, Media, as_typed, no_media

_LEAST_WIDTH = 120


class RichText(QTextBrowser):
    """Any markup, with code, formulas and the pictures that `media` gives. It can be selected
    and copied; other keys go on to its parent. Put it in a `scrolling` page if it may be long.
    """

    def __init__(
        self, name: str, media: Media = no_media, size: Size = Size.READING, bold: bool = False
    ) -> None:
        super().__init__()
        self._media = media
        self._document = CardDocument(self, media, size, bold)
        self.setDocument(self._document)
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(False)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._size, self._bold = size, bold
        self._restyle()
        theme.look().changed.connect(self._restyle)
        self.anchorClicked.connect(self._open)

    def set_text(self, text: str, markup: Markup, attached: Sequence[str] = ()) -> None:
        """`attached` names pictures and sounds to show under the text."""
        self._document.set_text(text, markup, attached)
        has_link = bool(attached) or (markup is not Markup.PLAIN and "http" in text)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if has_link else Qt.FocusPolicy.ClickFocus)
        self.updateGeometry()

    def set_size(self, size: Size) -> None:
        if size is not self._size:
            self._size = size
            self._document.set_size(size)
            self._restyle()

    def heightForWidth(self, width: int) -> int:
        size = self._document.size_at(width)
        self._document.lay_out(self.maximumViewportSize().width())
        scrolls = size.width() > width
        return size.height() + (self.horizontalScrollBar().sizeHint().height() if scrolls else 0)

    def sizeHint(self) -> QSize:
        return QSize(_LEAST_WIDTH, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        on_link = cursor.hasSelection() and cursor.charFormat().isAnchor()
        if event.matches(QKeySequence.StandardKey.Copy) or (on_link and is_enter(event)):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def createMimeDataFromSelection(self) -> QMimeData:
        data = super().createMimeDataFromSelection()
        text, page = as_typed(data.text()), as_typed(data.html())
        data.clear()
        data.setText(text)
        data.setHtml(page)
        return data

    def _restyle(self) -> None:
        # A text widget forces its own font on its document.
        self.setFont(theme.font(self._size, self._bold))
        self.updateGeometry()

    def _open(self, url: QUrl) -> None:
        if url.scheme() != SOUND_SCHEME:
            open_link(url.toString())
        elif is_sound(url.path()) and (sound := self._media(url.path())):
            from gpucards.services.media import as_file

            QDesktopServices.openUrl(QUrl.fromLocalFile(as_file(url.path(), sound)))


def open_link(address: str) -> None:
    """Open a web page in the user's browser. Any other kind of address is ignored."""
    url = QUrl(address)
    if url.scheme() in ("http", "https"):
        QDesktopServices.openUrl(url)
