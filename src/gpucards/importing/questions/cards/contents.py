"""A text may list its questions first, and then say each again with its answer."""

from collections.abc import Sequence

from gpucards.domain.drafts import Draft
from gpucards.importing.questions.keys.evidence import NO_KEY

_FEWEST_REPEATED = 3


def without_contents(drafts: Sequence[Draft]) -> tuple[Draft, ...]:
    """Where some are repeated word for word, the number shows those that were reworded."""
    start = next((at for at, one in enumerate(drafts) if not _is_bare(one)), 0)
    if start < _FEWEST_REPEATED:
        return tuple(drafts)
    answered = [one for one in drafts[start:] if not _is_bare(one)]
    wordings, numbers = set(map(_wording, answered)), {one.number for one in answered} - {None}
    if sum(_wording(one) in wordings for one in drafts[:start]) < _FEWEST_REPEATED:
        return tuple(drafts)
    others = (
        one for one in drafts[:start] if _wording(one) not in wordings and one.number not in numbers
    )
    return (*others, *drafts[start:])


def _is_bare(draft: Draft) -> bool:
    return draft.note.held == NO_KEY and not draft.note.options


def _wording(draft: Draft) -> str:
    return draft.note.stem.lower().strip("?. ")
