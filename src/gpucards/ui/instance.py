"""One window to a collection: a second launch leaves a note for the first, and ends."""

import json
import os
import zlib
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict
from platformdirs import user_cache_path
from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal


class Request(Struct, frozen=True):
    study: bool = False
    deck: str | None = None


class Instance(QObject):
    requested = Signal(Request)

    def __init__(self, collection: Path) -> None:
        super().__init__()
        name = f"{zlib.crc32(os.fsencode(collection.resolve())):08x}"
        self._folder = user_cache_path("gpucards", appauthor=False) / "windows" / name
        self._note = self._folder / "request.json"
        self._lock = QLockFile(str(self._folder / "lock"))
        self._lock.setStaleLockTime(0)  # stale only once its process has gone
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._read_note)

    def claim(self) -> bool:
        """False if another process has this collection's window."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            return True  # two windows are safe, and better than none
        if not self._lock.tryLock(0):
            return self._lock.error() is not QLockFile.LockError.LockFailedError
        self._note.unlink(missing_ok=True)
        self._watcher.addPath(str(self._folder))
        return True

    def hand_over(self, request: Request) -> None:
        draft = self._folder / f"{os.getpid()}.tmp"
        draft.write_text(json.dumps(asdict(request)), encoding="utf-8")
        draft.replace(self._note)

    def close(self) -> None:
        self._lock.unlock()

    def _read_note(self) -> None:
        if self._note.exists():
            text = self._note.read_text(encoding="utf-8")
            self._note.unlink()
            self.requested.emit(Request(**json.loads(text)))
