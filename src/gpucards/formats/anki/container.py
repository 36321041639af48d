"""The zip around an Anki collection: its database, and media files stored under numbers."""

import hashlib
import io
import json
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

import msgspec

from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_MEDIA_BYTES, MAX_UNPACKED_BYTES, MB
from gpucards.domain.progress import Progress, part, tracked
from gpucards.formats.anki import protobuf

_MEDIA_INDEX = "media"
_MODERN_VERSION = 3
_MODERN_DATABASE = "collection.anki21b"
# Newest first: beside a newer one, the oldest holds only a note that says to update Anki.
_DATABASES = (_MODERN_DATABASE, "collection.anki21", "collection.anki2")


def pack(
    path: Path,
    database: Path,
    media: Sequence[str],
    load: Callable[[str], bytes | None],
    progress: Progress,
) -> None:
    """In the modern form, where zstd compresses each member and the zip none."""
    import zstandard

    packer = zstandard.ZstdCompressor(level=1, threads=-1)
    index: list[bytes] = []
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("meta", protobuf.field(1, _MODERN_VERSION))
        progress(0)
        with (
            database.open("rb") as source,
            archive.open(_MODERN_DATABASE, "w", force_zip64=True) as target,
        ):
            packer.copy_stream(source, target)
        for name in tracked(media, len(media), part(progress, 0.5, 1)):
            if (data := load(name)) is not None:
                archive.writestr(str(len(index)), packer.compress(data))
                index.append(protobuf.field(1, _media_entry(name, data)))
        archive.writestr(_MEDIA_INDEX, packer.compress(b"".join(index)))


def _media_entry(name: str, data: bytes) -> bytes:
    checksum = hashlib.sha1(data).digest()
    return (
        protobuf.field(1, name.encode())
        + protobuf.field(2, len(data))
        + protobuf.field(3, checksum)
    )


class Container:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._members = set(archive.namelist())
        self._database = next((name for name in _DATABASES if name in self._members), "")
        if not self._database:
            raise BadInput("The file is not an Anki package: it holds no collection.")
        self._unpacked_bytes = 0
        self._media_members = self._read_media_index()

    def unpack_database(self, target: Path) -> None:
        """A second thread writes each piece while the next is unpacked."""
        with target.open("wb") as file, ThreadPoolExecutor(1) as helper:
            writing = helper.submit(file.write, b"")
            for piece in self._pieces(self._database):
                writing.result()
                writing = helper.submit(file.write, piece)
            writing.result()

    def media(self, name: str) -> bytes | None:
        """None if the file is absent or too large."""
        member = self._media_members.get(unicodedata.normalize("NFC", name))
        return self._read(member) if member in self._members else None

    def _read_media_index(self) -> dict[str, str]:
        index = self._read(_MEDIA_INDEX) if _MEDIA_INDEX in self._members else None
        if not index:
            return {}
        if self._database == _MODERN_DATABASE:
            entries = enumerate(protobuf.parts(index, 1))
            names = {str(number): protobuf.text(entry, 1) for number, entry in entries}
        else:
            names = msgspec.convert(json.loads(index), dict[str, str])
        return {unicodedata.normalize("NFC", name): member for member, name in names.items()}

    def _read(self, member: str) -> bytes | None:
        buffer = io.BytesIO()
        for piece in self._pieces(member):
            if buffer.tell() + len(piece) > MAX_MEDIA_BYTES:
                return None
            buffer.write(piece)
        return buffer.getvalue()

    def _pieces(self, member: str) -> Iterator[bytes]:
        import zstandard

        with self._archive.open(member) as packed:
            source: IO[bytes] = packed
            if self._database == _MODERN_DATABASE:
                source = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True)
            while piece := source.read(MB):
                self._unpacked_bytes += len(piece)
                if self._unpacked_bytes > MAX_UNPACKED_BYTES:
                    limit = f"{MAX_UNPACKED_BYTES // MB:,} MB"
                    raise BadInput(f"The file unpacks to more than the limit of {limit}.")
                yield piece
