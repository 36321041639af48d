"""The decks that ship with the program, offered on first launch and in a dialog."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtWidgets import QWidget

from gpucards.bundled import bundled
from gpucards.domain.drafts import Reading
from gpucards.domain.faces import ordinals
from gpucards.domain.wording import count
from gpucards.services import importing
from gpucards.services.reading import Batch, read_paths
from gpucards.ui.context import Context
from gpucards.ui.tasks import run_with_progress
from gpucards.ui.theme import GAP, PAD, Tone, zoomed
from gpucards.ui.widgets.buttons import Button
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, column, row
from gpucards.ui.widgets.panels import Panel

_FILES = ("ncp-aio.md", "ncp-aii.md", "slurm.md")


class StarterList(QWidget):
    """A deck's button adds it, then calls `added` with its name."""

    def __init__(self, context: Context, action: str, added: Callable[[str], object]) -> None:
        super().__init__()
        self._context, self._added = context, added
        self.buttons: list[Button] = []
        caveat = Label("Model-written, and not real exam questions.", Role.SMALL, Tone.MUTED)
        self.setLayout(column(*(self._offer(each, action) for each in _readings()), caveat, gap=6))

    def _offer(self, reading: Reading, action: str) -> Panel:
        deck = reading.decks[0]
        button = Button(action, partial(self._add, reading))
        button.setAccessibleName(f"{action} {deck.name}")
        button.setMinimumWidth(130)
        self.buttons.append(button)
        cards = count(sum(len(ordinals(draft.note)) for draft in reading.drafts), "card")
        about = " ".join(deck.description.partition("\n\n")[0].split())
        words = column(
            row(Label(deck.name, Role.STRONG), Label(cards, Role.SMALL, Tone.MUTED), STRETCH),
            Label(about, Role.SMALL, Tone.MUTED, wrap=True),
            gap=2,
        )
        line = row(words, button, gap=PAD)
        line.setStretch(0, 1)
        panel = Panel(line)
        line.setContentsMargins(PAD, GAP, PAD, GAP)
        return panel

    def _add(self, reading: Reading) -> None:
        collection, name = self._context.collection, reading.decks[0].name
        work = partial(importing.apply, collection, Batch((reading,)))
        run_with_progress(self, f"Adding {name}", lambda progress: work(progress=progress))
        self._added(name)


class StartersDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        self._context = context
        run_with_progress(parent, "Reading", lambda _: _readings())
        starters = StarterList(context, "Add", self._added)
        super().__init__(parent, "Starter decks", starters, ok="", cancel="Close")
        self.setMinimumWidth(min(zoomed(620), parent.window().width()))

    def _added(self, name: str) -> None:
        self.accept()
        self._context.go.today()
        self._context.notify(f"{name} is among your decks.")


@cache
def _readings() -> tuple[Reading, ...]:
    """One by one: together, each would be tried as an answer key, which loads far more."""
    return tuple(read_paths([bundled("decks") / name]).readings[0] for name in _FILES)
