"""Pictures on their way into the collection, and sounds on their way to a player."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_MEDIA_BYTES, MB
from gpucards.domain.media import media_name
from gpucards.services.atomic import replacing


def read(path: Path) -> tuple[str, bytes]:
    """The name to store it under, and its content."""
    try:
        with path.open("rb") as file:
            return named(file.read(MAX_MEDIA_BYTES + 1), path.suffix, path.name)
    except OSError as error:
        raise BadInput(f"Cannot read {path.name}: {error.strerror}.") from error


def named(data: bytes, suffix: str, described: str) -> tuple[str, bytes]:
    if len(data) > MAX_MEDIA_BYTES:
        raise BadInput(f"{described} is larger than {MAX_MEDIA_BYTES // MB} MB.")
    return media_name(data, suffix), data


def as_file(name: str, data: bytes) -> Path:
    """For another program to open. It is removed when this one ends."""
    file = _scratch_folder() / Path(name).name
    if not file.exists():  # a name follows from its content
        with replacing(file) as unfinished:
            unfinished.write_bytes(data)
    return file


@cache
def _scratch_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="gpucards-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
