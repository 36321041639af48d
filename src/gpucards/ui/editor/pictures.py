"""Pictures from the clipboard, a drop or a file, by the names that they will be stored under."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage, QImageWriter

from gpucards.domain.errors import BadInput
from gpucards.domain.media import PICTURE_SUFFIXES, is_picture
from gpucards.services import media
from gpucards.ui.widgets.pictures import decode

FILE_FILTER = f"Pictures ({' '.join(f'*{suffix}' for suffix in sorted(PICTURE_SUFFIXES))})"


def offers_pictures(data: QMimeData) -> bool:
    """Copied cells come with a picture of themselves, and are meant as text."""
    text = data.text().strip()
    only_picture = data.hasImage() and (not text or text.startswith(("http://", "https://")))
    return only_picture or bool(_picture_paths(data))


def from_data(data: QMimeData) -> dict[str, bytes]:
    if paths := _picture_paths(data):
        return from_files(paths)
    buffer = QBuffer()
    if not QImageWriter(buffer, b"png").write(QImage(data.imageData())):
        raise BadInput("The clipboard's picture cannot be read.")
    return dict([media.named(bytes(buffer.data().data()), ".png", "The picture")])


def from_files(paths: Iterable[Path]) -> dict[str, bytes]:
    return dict(map(_showable, paths))


def _showable(path: Path) -> tuple[str, bytes]:
    name, picture = media.read(path)
    if not is_picture(name) or decode(picture).isNull():
        raise BadInput(f"{path.name} is not a picture that can be shown.")
    return name, picture


def _picture_paths(data: QMimeData) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return [path for path in paths if is_picture(path.name)]
