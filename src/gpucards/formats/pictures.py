"""The pictures that a file refers to or carries."""

import base64
import binascii
from collections.abc import Callable

from gpucards.domain.limits import MAX_MEDIA_BYTES
from gpucards.domain.media import media_name

# Given a reference as the file writes it; None where there is no such picture.
LoadPicture = Callable[[str], bytes | None]


_SUFFIXES = {
    b"\x89PNG": ".png",
    b"\xff\xd8\xff": ".jpg",
    b"GIF8": ".gif",
    b"RIFF": ".webp",
    b"BM": ".bmp",
    b"<svg": ".svg",
    b"<?xml": ".svg",
}


def no_pictures(_reference: str) -> None:
    """The loader for text that has no folder."""


class Pictures:
    """Collects one file's pictures under their names in the collection."""

    def __init__(self, load: LoadPicture) -> None:
        self._load = load
        self._names: dict[str, str | None] = {}
        self.media: dict[str, bytes] = {}

    def add(self, reference: str) -> str | None:
        """The picture's name, or None if it is missing or of a kind that cannot be shown."""
        if reference not in self._names:
            self._names[reference] = self._store(self._content(reference) or b"")
        return self._names[reference]

    def _content(self, reference: str) -> bytes | None:
        if reference.startswith("data:"):
            return from_base64(reference.partition(",")[2])
        return self._load(reference)

    def _store(self, data: bytes) -> str | None:
        suffix = next((suffix for mark, suffix in _SUFFIXES.items() if data.startswith(mark)), "")
        if not suffix or len(data) > MAX_MEDIA_BYTES:
            return None
        name = media_name(data, suffix)
        self.media[name] = data
        return name


def from_base64(text: str) -> bytes | None:
    try:
        return base64.b64decode(text.encode())
    except binascii.Error:
        return None
