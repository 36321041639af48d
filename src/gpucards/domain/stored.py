"""A note with what the collection remembers about its past."""

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.identity import content_hash
from gpucards.domain.notes import Note

_REPLACED = "<"  # before the hash of a content that the note has left behind


class StoredNote(Struct, frozen=True, gc=False):
    note: Note
    imported: str = ""  # marks of what files have given it and what it was before, space-separated
    changed_at_ms: int = 0  # when it last changed here; the later change wins a merge

    def with_marks(self, *marks: str) -> "StoredNote":
        joined = dict.fromkeys((*self.imported.split(), *marks))
        return replace(self, imported=" ".join(joined))

    def replacing(self, *earlier: Note) -> "StoredNote":
        """Remembers those contents as past ones, so that no merge brings them back."""
        marks = self.with_marks(*map(_as_replaced, earlier)).imported.split()
        own = _as_replaced(self.note)
        return replace(self, imported=" ".join(mark for mark in marks if mark != own))

    def has_replaced(self, other: Note) -> bool:
        return _as_replaced(other) in self.imported.split()


def _as_replaced(note: Note) -> str:
    return _REPLACED + content_hash(note)
