"""The list of backups, to take one or to go back to one."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from gpucards.domain.progress import Progress
from gpucards.domain.wording import full_date
from gpucards.services import backups, checking
from gpucards.services.backups import Backup
from gpucards.services.collection import Collection
from gpucards.ui.context import Context
from gpucards.ui.tasks import Background, run_with_progress
from gpucards.ui.theme import TIGHT, Tone, zoomed
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.dialogs import Dialog, confirm
from gpucards.ui.widgets.labels import Label
from gpucards.ui.widgets.layout import STRETCH, row

_REASONS = {backups.DAILY: "daily", backups.MANUAL: "made by you"}


class BackupsDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        self._context, self._path = context, context.collection.path
        self._backups: list[Backup] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Backups")
        self.list.setSpacing(TIGHT)  # or the selection paints over the round corners
        self.list.setMinimumSize(zoomed(560), zoomed(200))
        self._none_yet = Label("There is no backup yet.")
        about = (
            "One is taken each day that you use gpucards, and before a large import."
            f" They are kept in {backups.folder_of(self._path)}."
        )
        super().__init__(
            parent,
            "Backups",
            Label(about, tone=Tone.MUTED, wrap=True),
            self.list,
            self._none_yet,
            row(
                Button("Back up now", self._take),
                Button("Restore from a file…", self._choose_file, Weight.QUIET),
                STRETCH,
            ),
            ok="Restore…",
            cancel="Close",
        )
        self._counting = Background(self)
        self._fill()

    def accept(self) -> None:
        backup = self._backups[self.list.currentRow()]
        self._restore(backup.path, f"the backup of {when_taken(backup)}")

    def _fill(self) -> None:
        self._backups = backups.available(self._path)
        self.list.clear()
        self.list.addItems([f"{when_taken(backup)} · {_why(backup)}" for backup in self._backups])
        self.list.setCurrentRow(0)
        self.ok.setEnabled(bool(self._backups))
        self._none_yet.setVisible(not self._backups)
        paths = [backup.path for backup in self._backups]
        self._counting.run(lambda _: list(map(checking.contents, paths)), self._show_contents)

    def _show_contents(self, contents: list[str]) -> None:
        for at, words in enumerate(contents):
            item = self.list.item(at)
            item.setText(f"{item.text()} · {words}")

    def _take(self) -> None:
        path, now = self._path, self._context.collection.now()
        run_with_progress(self, "Backing up", lambda step: backups.take(path, now, progress=step))
        self._fill()

    def _choose_file(self) -> None:
        folder = str(backups.folder_of(self._path))
        name, _ = QFileDialog.getOpenFileName(self, "Restore", folder, "Backups (*.db)")
        if name:
            self._restore(Path(name), Path(name).name)

    def _restore(self, file: Path, name: str) -> None:
        detail = (
            "It replaces all cards, progress and study settings."
            " What you have now is kept as a backup."
        )
        if confirm(self, f"Restore {name}?", detail, "Restore"):
            # First, or the screen left would save its answer into the restored collection.
            self._context.go.today()
            run_with_progress(self, "Restoring", partial(_load, self._context.collection, file))
            self._context.notify(f"Restored {name}.")
            super().accept()


def _load(collection: Collection, file: Path, progress: Progress) -> None:
    theme = collection.settings.theme
    backups.restore(collection.path, file, collection.now(), progress)
    if (restored := collection.settings).theme is not theme:
        collection.save_settings(replace(restored, theme=theme), undoable=False)


def _why(backup: Backup) -> str:
    return _REASONS.get(backup.reason, backup.reason.replace("-", " "))


def when_taken(backup: Backup) -> str:
    return f"{full_date(backup.taken)}, {backup.taken:%H:%M}"
