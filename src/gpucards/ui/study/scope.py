"""Which cards a session is about."""

from collections.abc import Sequence

from msgspec import Struct


class Scope(Struct, frozen=True):
    """Without a title, the heading names each card's deck."""

    deck: str | None = None
    card_ids: Sequence[int] | None = None
    practice: bool = False
    title: str = ""
