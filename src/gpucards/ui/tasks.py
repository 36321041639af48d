"""Work off the GUI thread. `work` takes a Progress callback and must touch no widget."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from threading import Event
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QDeadlineTimer, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from gpucards.domain.errors import Cancelled
from gpucards.domain.progress import Progress
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.panels import Bar

T = TypeVar("T")

_UNNOTICED_SECONDS = 0.016
_DIALOG_AFTER_MS = 250  # a dialog that only flashed would be worse than none
_POLL_MS, _QUICK_POLL_MS = 30, 5

_workers = ThreadPoolExecutor(max_workers=4, thread_name_prefix="gpucards")
_running: dict[Future[Any], Event] = {}


def run_with_progress(parent: QWidget | None, title: str, work: Callable[[Progress], T]) -> T:
    """Run a write or other long job and return its result, or raise what it raised.

    Unless it ends at once, a modal dialog shows a bar and Cancel. Cancel raises `Cancelled`
    here, which the window ignores, so a slot need not catch it.
    """
    job = _Job(work)
    if not wait([job.future], _UNNOTICED_SECONDS).done:
        _keep_painting(job.future)
    if not job.future.done():
        _ProgressDialog(parent, title, job).ask()
    return job.future.result()


def paint_now() -> None:
    """Between two slow steps on the GUI thread. Keys and clicks wait their turn."""
    QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def _keep_painting(future: Future[Any]) -> None:
    """Until the work ends or its dialog is due. Keys and clicks wait their turn."""
    loop, deadline = QEventLoop(), QDeadlineTimer(_DIALOG_AFTER_MS)

    def poll() -> None:
        if future.done() or deadline.hasExpired():
            loop.quit()

    timer = QTimer(interval=_QUICK_POLL_MS)
    timer.timeout.connect(poll)
    timer.start()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    timer.stop()


class Background(QObject):
    """Quiet reads for one widget. Each `run` cancels the one before, whose result is dropped."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._stop: Event | None = None

    @property
    def busy(self) -> bool:
        return self._stop is not None

    def run(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """`done` gets the result on the GUI thread. An error is raised there instead."""
        self.cancel()
        job, relay = _Job(work), _relay()
        self._stop = job.stop

        def deliver() -> None:
            if not job.stop.is_set() and isValid(self):
                self._stop = None
                done(job.future.result())

        job.future.add_done_callback(lambda _future: relay.posted.emit(deliver))

    def cancel(self) -> None:
        if self._stop:
            self._stop.set()
        self._stop = None


def started(work: Callable[[], T]) -> Future[T]:
    """For a short read whose result the caller will wait for, once it has done something else."""
    return _Job(lambda _progress: work()).future


def stop_all() -> None:
    """Cancel all work and wait for it, as is needed before the collection closes."""
    running = _running.copy()
    for stop in running.values():
        stop.set()
    wait(running)


class _Job(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.fraction = 0.0
        self.stop = Event()
        self.future = _workers.submit(self._run, work)
        _running[self.future] = self.stop
        self.future.add_done_callback(_running.pop)

    def _run(self, work: Callable[[Progress], T]) -> T:
        self._report(0)
        return work(self._report)

    def _report(self, fraction: float) -> None:
        if self.stop.is_set():
            raise Cancelled
        self.fraction = fraction


class _ProgressDialog(Dialog, Generic[T]):
    def __init__(self, parent: QWidget | None, title: str, job: _Job[T]) -> None:
        self._job, self._bar = job, Bar(title)
        super().__init__(parent, title, self._bar, ok="")
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def reject(self) -> None:
        """Stay open until the work has stopped and rolled back."""
        self._job.stop.set()
        self.heading.setText("Stopping…")
        self.cancel.setEnabled(False)

    def _poll(self) -> None:
        self._bar.set_fraction(self._job.fraction)
        if self._job.future.done():
            self._timer.stop()
            self.accept()


class _Relay(QObject):
    """Carries calls to the GUI thread. It outlives every widget, so a worker may always post."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, function: Callable[[], None]) -> None:
        function()


@cache
def _relay() -> _Relay:
    return _Relay()
