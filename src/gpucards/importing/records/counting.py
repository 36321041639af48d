"""What the user is told about keys that are numbers, which may count from 0 or from 1."""

from collections.abc import Iterable, Iterator

from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.wording import count

UNCOUNTED = "the file does not show whether it counts from 0 or 1."
_REMEDY = "Say which under “Read with”, or import it again with --keys-from 0 or --keys-from 1."


def counting_notices(
    drafts: Iterable[Draft], stated: int | None, used: int | None
) -> Iterator[str]:
    if stated is not None and used != stated:
        yield f"Its keys show that they count from {used}, so they were not counted from {stated}."
    if held := sum((draft.note.held or "").endswith(UNCOUNTED) for draft in drafts):
        yield f"Held {count(held, 'card')} with a number for a key, as {UNCOUNTED} {_REMEDY}"


def lacks_first_number(reading: Reading) -> bool:
    return any(notice.endswith(_REMEDY) for notice in reading.notices)
