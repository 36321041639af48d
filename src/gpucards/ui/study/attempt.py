"""One showing of one card, from its question to its verdict."""

from msgspec import Struct

from gpucards.domain.cards import Card
from gpucards.scheduling import showing
from gpucards.scheduling.showing import Offer, Showing


class Attempt(Struct, frozen=True):
    card: Card
    showing: Showing
    began_ms: int
    revealed: bool = False
    chosen: tuple[int, ...] = ()
    typed: str = ""

    @property
    def is_choice(self) -> bool:
        return bool(self.card.note.options)

    @property
    def takes_several(self) -> bool:
        return len(self.card.note.correct or ()) > 1

    @property
    def is_typed(self) -> bool:
        return self.card.note.typed and not self.is_choice

    @property
    def right(self) -> bool | None:
        """None where learners judge themselves, as they do when they type nothing."""
        if self.is_choice:
            return showing.is_right(self.card.note, self.chosen)
        return showing.is_typed_right(self.card, self.typed) if self.typed.strip() else None

    @property
    def offer(self) -> Offer:
        return showing.offer(self.card, self.right)

    def carries_over_to(self, card: Card) -> bool:
        """Whether this is still the same question, after an edit or an undo."""
        old, new = ([option.text for option in each.note.options] for each in (self.card, card))
        in_place = len(old) == len(new) and all(
            before == after or before not in new for before, after in zip(old, new, strict=True)
        )
        same_order = showing.cites_letters(card.note) == self.showing.lettered
        return (
            (card.id, card.reviews) == (self.card.id, self.card.reviews) and in_place and same_order
        )
