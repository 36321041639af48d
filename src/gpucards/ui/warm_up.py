"""What the window needs soon and its first painting does not, started between the two."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from gpucards.domain.errors import UserError
from gpucards.domain.progress import Progress
from gpucards.ui.context import Context
from gpucards.ui.tasks import Background

_AFTER_LAUNCH_MS = 60  # the window has painted by then, and no hand is as quick


def warm_up(window: QObject, context: Context) -> None:
    def prepare_first_answer(_progress: Progress) -> None:
        with suppress(UserError):  # the answer will say so
            context.collection.prepare_undo()

    def start() -> None:
        from gpucards.ui.daily_backup import DailyBackup

        DailyBackup(window, context)
        Background(window).run(prepare_first_answer, lambda _: None)

    QTimer.singleShot(_AFTER_LAUNCH_MS, window, start)
