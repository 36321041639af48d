"""What an import did, and what to do next."""

from collections.abc import Callable

from gpucards.services.importing import Change, Outcome
from gpucards.ui.context import Context
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.panels import EmptyState, announce


class Done(EmptyState):
    def __init__(self, context: Context, import_more: Callable[[], object]) -> None:
        self._deck: str | None = None
        self.settle = Button("", context.go.settle_held, Weight.PRIMARY)
        self.study = Button("Study", lambda: context.go.study(self._deck))
        self.undo = Button("Undo", context.undo, Weight.QUIET)
        more = Button("Import more", import_more, Weight.QUIET)
        super().__init__("", "", self.undo, more, self.study, self.settle)

    def show_outcome(self, outcome: Outcome, deck: str | None) -> None:
        self._deck = deck
        sentences = outcome.sentences()
        if len(sentences) > 1 and not outcome.cards[Change.ADDED]:
            sentences[0] = "Import finished"
        self.title.setText(sentences[0].removesuffix(".") + (f" to {deck}" if deck else ""))
        self.text.setText(" ".join(sentences[1:]) or "Ready to study.")
        self.settle.set_text(f"Settle {outcome.held:,} held")
        self.settle.setVisible(bool(outcome.held))
        self.study.set_weight(Weight.SECONDARY if outcome.held else Weight.PRIMARY)
        announce(self, " ".join(sentences))

    def take_focus(self) -> None:
        (self.study if self.settle.isHidden() else self.settle).setFocus()
