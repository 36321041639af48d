"""One showing of one card, from its question to its verdict."""

from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.cards import Card
from gpucards.domain.reviews import Grade
from gpucards.scheduling import showing
from gpucards.scheduling.showing import Offer, Showing


class CardAttempt(Struct, frozen=True):
    card: Card
    showing: Showing
    began_ms: int
    revealed: bool = False
    chosen: tuple[int, ...] = ()
    typed: str = ""

    @classmethod
    def begin(cls, card: Card, random: Random, now_ms: int) -> Self:
        return cls(card, showing.show(card.note, random), now_ms)

    def checked(self, chosen: tuple[int, ...], typed: str) -> Self:
        return replace(self, revealed=True, chosen=chosen, typed=typed)

    def taken_back(self) -> Self:
        return replace(self, revealed=False, chosen=(), typed="")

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

    @property
    def is_judged(self) -> bool:
        return self.revealed and self.right is not None

    @property
    def must_be_kept(self) -> bool:
        """A choice that has been checked is an answer, even if no grade follows."""
        return self.revealed and self.is_choice

    def may_get(self, grade: Grade) -> bool:
        return self.revealed and grade in self.offer.grades

    def duration_ms(self, now_ms: int) -> int:
        return max(now_ms - self.began_ms, 0)  # the clock may have been put back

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
