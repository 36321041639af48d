"""The main window: sidebar, menus and the current screen."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from gpucards.services.collection import Collection
from gpucards.ui import tasks, theme
from gpucards.ui.cards.indexer import Indexer
from gpucards.ui.context import Context
from gpucards.ui.menus import fill_menus
from gpucards.ui.navigation import Navigator
from gpucards.ui.places import Place
from gpucards.ui.sidebar import Sidebar
from gpucards.ui.stage import Stage
from gpucards.ui.theme import ZOOM_PERCENTS
from gpucards.ui.watcher import Watcher
from gpucards.ui.widgets.labels import literal
from gpucards.ui.widgets.layout import holding, row
from gpucards.ui.widgets.panels import Toast

_FIRST_SIZE = QSize(1100, 740)


class MainWindow(QMainWindow):
    """`memory` keeps what belongs to this computer: size, zoom and the folder of exports."""

    def __init__(self, collection: Collection, memory: QSettings) -> None:
        super().__init__()
        self._collection, self._memory = collection, memory
        self._apply_theme()
        theme.look().dress(self)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

        self.watcher = Watcher(self, collection)
        self.watcher.changed.connect(self._changed)
        self.stage = Stage(self._context_for)
        self.context = self.stage.context
        Indexer(self, self.context)
        self.sidebar = Sidebar()
        self.sidebar.chosen.connect(self.stage.go_to)
        self.stage.moved.connect(self._moved)
        self.setCentralWidget(holding(row(self.sidebar, self.stage, gap=0)))
        self.toast = Toast(self, self.undo)
        self.stage.left.connect(self.toast.hide)
        self.undo_action, self.redo_action = fill_menus(self)

        self.setWindowTitle("gpucards")
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 480)
        geometry = memory.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))
        self.stage.go_to(Place.TODAY)

    def undo(self) -> None:
        screen = self.stage.current
        if screen and screen.undo_label():
            screen.undo()
        elif label := self._collection.undo_label:
            tasks.run_with_progress(self, "Undoing", lambda _: self._collection.undo())
            self.watcher.check()
            self.toast.say(f"Undone: {label}")

    def redo(self) -> None:
        if label := self._collection.redo_label:
            tasks.run_with_progress(self, "Redoing", lambda _: self._collection.redo())
            self.watcher.check()
            self.toast.say(f"Redone: {label}")

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if data and _importable(data):
            self._import(data)
        else:
            self.toast.say("The clipboard holds no text or file to import.")

    def zoom(self, steps: int) -> None:
        at = ZOOM_PERCENTS.index(theme.look().zoom_percent) + steps
        self.set_zoom(ZOOM_PERCENTS[min(max(at, 0), len(ZOOM_PERCENTS) - 1)])

    def set_zoom(self, percent: int) -> None:
        self._memory.setValue("zoom", percent)
        self._apply_theme()
        self._fit_sidebar()
        self.toast.say(f"Text size {percent}%")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and _importable(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, from a copy: the other program is frozen until this returns.
        data = QMimeData()
        for kind in {"text/plain", "text/html", "text/uri-list"} & set(event.mimeData().formats()):
            data.setData(kind, event.mimeData().data(kind))
        QTimer.singleShot(0, self, lambda: self._import(data))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.toast.place()
        self._fit_sidebar()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.ActivationChange and self.isActiveWindow():
            self.watcher.check()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()  # also if the screen fails to save its work
        if self.stage.current and not self.stage.current.may_leave():
            return
        event.accept()
        self._memory.setValue("geometry", self.saveGeometry())
        self.watcher.stop()
        tasks.stop_all()

    def _context_for(self, stage: Stage) -> Context:
        return Context(
            self._collection,
            Navigator(stage),
            self._memory,
            self.watcher.changed,
            undo=self.undo,
            set_zoom=self.set_zoom,
            notify=lambda text: self.toast.say(text),
            notify_undoable=self._notify_undoable,
        )

    def _notify_undoable(self, text: str) -> None:
        self.watcher.check()  # now, since the next change withdraws the offer
        self.toast.say(text, undoable=True)

    def _import(self, data: QMimeData) -> None:
        if paths := _local_paths(data):
            self.context.go.import_paths(paths)
        else:
            self.context.go.import_data(data)

    def _moved(self) -> None:
        self.sidebar.mark(self.stage.place)
        self.sidebar.setVisible(not (self.stage.current and self.stage.current.immersive))
        self._fit_sidebar()
        self._name_undo()

    def _fit_sidebar(self) -> None:
        if screen := self.stage.current:
            self.sidebar.fit(self.width() - theme.zoomed(screen.width_wanted))

    def _changed(self) -> None:
        if self.toast.undo.isVisible():
            self.toast.hide()
        self._apply_theme()
        self._name_undo()

    def _apply_theme(self) -> None:
        kept = str(self._memory.value("zoom"))
        percent = next((each for each in ZOOM_PERCENTS if str(each) == kept), 100)
        theme.look().apply(self._collection.settings.theme, percent)

    def _name_undo(self) -> None:
        screens_own = self.stage.current and self.stage.current.undo_label()
        for action, verb, label in (
            (self.undo_action, "&Undo", screens_own or self._collection.undo_label),
            (self.redo_action, "&Redo", self._collection.redo_label),
        ):
            action.setText(f"{verb}: {literal(label)}" if label else verb)
            action.setEnabled(bool(label))


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _importable(data: QMimeData) -> bool:
    return bool(_local_paths(data) or data.text().strip() or data.hasHtml())
