"""Matches incoming notes to the collection's, and to each other, before anything is written."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.drafts import Draft
from gpucards.domain.identity import fingerprint
from gpucards.domain.notes import Note
from gpucards.domain.stored import StoredNote
from gpucards.importing.versions import Change, came_before, join, marks_of, reconcile


class Target(Struct, eq=False, gc=False):
    """A note as the import will leave it."""

    note_id: int | None  # None until a new note is stored
    imported: str
    stored: StoredNote | None = None  # read only when it is needed
    unmarked: Note | None = None  # what a file gave it, until the marks of that are needed
    dirty: bool = False
    claimed: bool = False  # by an id in this import
    fingerprint: str = ""  # of `stored`, if it has been worked out


class Rules(Struct, frozen=True):
    restore_deleted: bool = False
    replace_edits: bool = False


class Planner:
    def __init__(
        self,
        identities: Iterable[tuple[int, str, str, str]],
        deleted_uids: set[str],
        load: Callable[[int], StoredNote],
        rules: Rules,
    ) -> None:
        self._by_uid: dict[str, Target] = {}
        self._by_fingerprint: dict[str, Target] = {}
        for note_id, uid, print_, imported in identities:
            self._by_uid[uid] = self._by_fingerprint[print_] = Target(note_id, imported)
        self._deleted = set() if rules.restore_deleted else deleted_uids
        self._load = load
        self._rules = rules

    def read(self, target: Target) -> StoredNote:
        stored = target.stored or self._load(target.note_id or 0)
        if target.unmarked is not None:
            target.imported, target.unmarked = " ".join(marks_of(target.unmarked)), None
            stored = StoredNote(stored.note, target.imported)
        target.stored = stored
        return stored

    def writes(self) -> list[Target]:
        return [target for target in self._by_uid.values() if target.dirty]

    def take_draft(self, draft: Draft) -> tuple[Change, Target | None]:
        as_read = draft.as_read or draft.note
        print_ = fingerprint(as_read)
        # Without an id, the question itself is the id: the same on every computer, and for good.
        uid = as_read.uid or print_
        target = self._find(uid, print_, has_id=bool(as_read.uid))
        if target is None:
            note = draft.note if draft.note.uid == uid else replace(draft.note, uid=uid)
            change, target = self._add(StoredNote(note), print_, bool(as_read.uid))
            if target:
                target.unmarked, target.fingerprint = as_read, "" if draft.as_read else print_
            return change, target
        if draft.as_read is not None:  # what the user says in the preview overrules both
            mine = self.read(target)
            note = replace(draft.note, uid=mine.note.uid, deck=mine.note.deck)
            stored = replace(mine, note=note).with_marks(*marks_of(as_read))
            return self._set(target, Change.UPDATED, stored)
        replace_edits = self._rules.replace_edits
        imported = self.read(target).imported if target.unmarked else target.imported
        if not replace_edits and came_before(as_read, imported):
            return Change.UNCHANGED, target
        outcome = reconcile(self.read(target), as_read, replace_edits, draft.edited_from)
        return self._set(target, *outcome)

    def take_stored(self, theirs: StoredNote) -> tuple[Change, Target | None]:
        """A note from another collection."""
        target = self._by_uid.get(theirs.note.uid)
        if target is None:
            return self._add(theirs, fingerprint(theirs.note), has_id=True)
        if self.read(target) == theirs:
            return Change.UNCHANGED, target
        return self._set(target, *join(self.read(target), theirs))

    def _find(self, uid: str, print_: str, has_id: bool) -> Target | None:
        target = self._by_uid.get(uid)
        if target is None and uid not in self._deleted:
            target = self._by_fingerprint.get(print_)
            # Two ids are two notes, however alike; a look-alike must have come without one.
            if target and has_id and (target.claimed or self.read(target).note.uid != print_):
                return None
        if target:
            target.claimed |= has_id
        return target

    def _add(self, stored: StoredNote, print_: str, has_id: bool) -> tuple[Change, Target | None]:
        if stored.note.uid in self._deleted:
            return Change.DELETED, None
        target = Target(None, stored.imported, stored, dirty=True, claimed=has_id)
        self._by_uid[stored.note.uid] = self._by_fingerprint[print_] = target
        return Change.ADDED, target

    def _set(self, target: Target, change: Change, stored: StoredNote) -> tuple[Change, Target]:
        target.dirty |= stored != target.stored
        target.stored, target.imported, target.fingerprint = stored, stored.imported, ""
        return change, target
