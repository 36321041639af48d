"""An open collection, which every other service takes as its first argument."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Self

from gpucards.domain.days import study_day, to_ms
from gpucards.domain.decks import Deck, is_within
from gpucards.domain.errors import BadInput
from gpucards.domain.settings import Settings
from gpucards.store import decks, media, settings
from gpucards.store.database import Store

Clock = Callable[[], datetime]  # the local time, with its offset


def local_now() -> datetime:
    return datetime.now(UTC).astimezone()


class Collection:
    """May be used from any thread."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self.store = store
        self.now = clock

    @classmethod
    def open(cls, path: Path, clock: Clock = local_now, undoable: bool = True) -> Self:
        """Creates the file if there is none."""

        def back_up() -> None:
            from gpucards.services import backups

            backups.take(path, clock(), "before-upgrade")

        return cls(Store(path, undoable, back_up), clock)

    def close(self) -> None:
        self.store.close()

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def settings(self) -> Settings:
        return settings.load(self.store)

    def save_settings(self, changed: Settings, undoable: bool = True) -> None:
        if not 0 <= changed.day_start_hour < 24:
            raise BadInput("The day starts at an hour from 0 to 23.")
        with self.store.writing("Change settings" if undoable else None):
            settings.save(self.store, changed)

    def now_ms(self) -> int:
        return to_ms(self.now())

    def today(self) -> date:
        return study_day(self.now(), self.settings.day_start_hour)

    def decks(self, within: str | None = None) -> dict[int, Deck]:
        """By id: every deck, or the one named and those inside it."""
        found = decks.by_id(self.store)
        if within is None:
            return found
        name = self.deck(within).name
        return {deck_id: deck for deck_id, deck in found.items() if is_within(deck.name, name)}

    def decks_by_name(self) -> dict[str, Deck]:
        return {deck.name: deck for deck in self.decks().values()}

    def deck(self, name: str) -> Deck:
        """Letter case matters only where two decks differ in nothing else."""
        if deck := decks.named(self.store, name):
            return deck
        for deck in decks.by_id(self.store).values():
            if deck.name.casefold() == name.casefold():
                return deck
        raise BadInput(f"There is no deck named “{name}”.")

    def media(self, name: str) -> bytes | None:
        return media.load(self.store, [name]).get(name)

    def revision(self) -> int:
        """Rises with each write, by this process or another."""
        return self.store.revision()

    def subscribe(self, callback: Callable[[], object]) -> None:
        """Called after each write of this process, on the thread that made it."""
        self.store.subscribe(callback)

    def prepare_undo(self) -> None:
        """Spares the first write the wait."""
        self.store.prepare_undo()

    @property
    def undo_label(self) -> str | None:
        return step.label if (step := self.store.next_step(redo=False)) else None

    @property
    def redo_label(self) -> str | None:
        return step.label if (step := self.store.next_step(redo=True)) else None

    def undo(self) -> str | None:
        """Returns the label of what was undone."""
        return step.label if (step := self.store.take_step(redo=False)) else None

    def redo(self) -> str | None:
        return step.label if (step := self.store.take_step(redo=True)) else None
