"""Notices that the collection changed or a new study day began, and costs nothing while idle."""

from datetime import date

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTime, QTimer, Signal

from gpucards.services.collection import Collection

_SETTLE_MS = 150  # a write touches the file several times before it can be read
_MINUTE_MS = 60_000


class Watcher(QObject):
    changed = Signal()
    _written = Signal()

    def __init__(self, parent: QObject, collection: Collection) -> None:
        super().__init__(parent)
        self._collection = collection
        self._seen = self._state()
        self._stopped = False

        self._written.connect(self.check, Qt.ConnectionType.QueuedConnection)
        collection.subscribe(self._on_write)

        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.check)
        self._files = QFileSystemWatcher(self)
        self._files.fileChanged.connect(self._on_touch)
        self._watch_files()

        # One long timer would miss the new day after a sleep or a change of time zone.
        self.minute = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self.minute.timeout.connect(self._on_minute)
        self._await_minute()

    def check(self) -> None:
        if not self._stopped and (state := self._state()) != self._seen:
            self._seen = state
            self.changed.emit()

    def stop(self) -> None:
        self._stopped = True
        self.minute.stop()

    def _state(self) -> tuple[int, date]:
        return self._collection.revision(), self._collection.today()

    def _on_write(self) -> None:
        if not self._stopped:
            self._written.emit()

    def _on_touch(self) -> None:
        self._settle.start()

    def _watch_files(self) -> None:
        path = self._collection.path
        for file in (path, path.with_name(f"{path.name}-wal")):
            if file.exists() and str(file) not in self._files.files():
                self._files.addPath(str(file))

    def _await_minute(self) -> None:
        self.minute.start(_MINUTE_MS - QTime.currentTime().msecsSinceStartOfDay() % _MINUTE_MS)

    def _on_minute(self) -> None:
        self._await_minute()
        self._watch_files()
        self.check()
