"""What happens when a file brings a note that the collection already has."""

from enum import StrEnum

from msgspec.structs import replace

from gpucards.domain.faces import without_html
from gpucards.domain.holds import dispute
from gpucards.domain.identity import content_hash, folded, key_hash
from gpucards.domain.notes import Kind, Note
from gpucards.domain.stored import StoredNote

_TAG = "#"  # sets a tag apart from the hashes in `StoredNote.imported`


class Change(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    DISPUTED = "disputed"  # the keys disagree, so the note is now held
    EDIT_KEPT = "edit kept"  # file and user both changed it; the user's text stays
    DELETED = "deleted"  # the user deleted it, and it stays deleted


def marks_of(note: Note, edited_from: str = "") -> list[str]:
    """What to remember of a file's version, so that the same again changes nothing.

    An edited export is the user's own work. Its mark differs, so that no other file replaces it.
    """
    return [edited_from + content_hash(note), key_hash(note), *map(_TAG.__add__, note.tags)]


def came_before(note: Note, imported: str) -> bool:
    """Whether its marks are all known. The same content has the same key, so that needs no hash."""
    return set(imported.split()) >= {content_hash(note), *map(_TAG.__add__, note.tags)}


def reconcile(
    stored: StoredNote, incoming: Note, replace_edits: bool, edited_from: str = ""
) -> tuple[Change, StoredNote]:
    known, mine = stored.imported.split(), stored.note
    new_tags = _new_tags(incoming, known)
    tags = tuple(dict.fromkeys((*mine.tags, *new_tags)))
    if content_hash(incoming) == content_hash(mine):
        if tags == mine.tags:
            return Change.UNCHANGED, stored
        tagged = replace(stored, note=replace(mine, tags=tags))
        return Change.UPDATED, tagged.with_marks(*map(_TAG.__add__, new_tags))
    change, note = _decide(mine, incoming, known, replace_edits, edited_from)
    if change is Change.EDIT_KEPT:
        return change, stored
    note = replace(note, uid=mine.uid, deck=mine.deck, tags=tags)
    if incoming.uid and content_hash(note) != content_hash(mine):
        # The old text is forgotten, so that a deck file can also go back to it.
        known = [mark for mark in known if mark != edited_from + content_hash(mine)]
    result = replace(stored, note=note, imported=" ".join(known))
    change = Change.UNCHANGED if note == mine else change
    return change, result.with_marks(*marks_of(incoming, edited_from))


def join(mine: StoredNote, theirs: StoredNote) -> tuple[Change, StoredNote]:
    """The same note in two collections. Deck and tags come from the one changed later."""
    later, earlier = (theirs, mine) if theirs.changed_at_ms > mine.changed_at_ms else (mine, theirs)
    is_disputed, note = False, later.note
    if earlier.has_replaced(later.note):
        note = later.note if later.has_replaced(earlier.note) else earlier.note
    elif not later.has_replaced(earlier.note):  # neither has seen the other's text
        is_disputed = _contradicts(mine.note, theirs.note)
        if is_disputed:
            note = _disputed(note, mine.note, theirs.note, "The other collection")
        elif note.held and not note.correct and not earlier.note.held:
            note = earlier.note
    note = replace(note, deck=later.note.deck, tags=later.note.tags)
    joint = StoredNote(note, mine.imported, later.changed_at_ms)
    joint = joint.with_marks(*theirs.imported.split()).replacing(mine.note, theirs.note)
    if note == mine.note:
        return Change.UNCHANGED, joint
    return Change.DISPUTED if is_disputed else Change.UPDATED, joint


def _decide(
    mine: Note, incoming: Note, known: list[str], replace_edits: bool, edited_from: str
) -> tuple[Change, Note]:
    current = content_hash(mine)
    unedited = current == edited_from or current in known or edited_from + current in known
    has_id, file = bool(incoming.uid), incoming.source.file or "The file"
    if replace_edits and incoming.held is None:
        return Change.UPDATED, incoming
    if edited_from + content_hash(incoming) in known:
        return Change.UPDATED, mine
    if has_id and unedited:
        if mine.options and _contradicts(mine, incoming):
            return Change.DISPUTED, _disputed(incoming, mine, incoming, file)
        return Change.UPDATED, incoming
    if _contradicts(mine, incoming) and key_hash(incoming) not in known:
        return Change.DISPUTED, _disputed(mine, mine, incoming, file)
    if not unedited:
        return (Change.EDIT_KEPT if has_id else Change.UPDATED), mine
    if mine.held and not incoming.held:
        return Change.UPDATED, incoming
    adds_explanation = incoming.explanation and not mine.explanation and not incoming.held
    return Change.UPDATED, incoming if adds_explanation else mine


def _new_tags(incoming: Note, known: list[str]) -> list[str]:
    """Only a file with ids may add tags: the same question under another heading adds none."""
    return [tag for tag in incoming.tags if incoming.uid and _TAG + tag not in known]


def _contradicts(mine: Note, incoming: Note) -> bool:
    if mine.kind is not Kind.CHOICE:
        return bool(mine.answer and incoming.answer) and key_hash(mine) != key_hash(incoming)
    ours, theirs = _verdicts(mine), _verdicts(incoming)
    return any(ours[text] != theirs[text] for text in ours.keys() & theirs.keys())


def _verdicts(note: Note) -> dict[str, bool]:
    """By option text. A held note's key may be partial, so it calls no option wrong."""
    wrong = {} if note.held else {folded(option.text): False for option in note.options}
    return wrong | {folded(option.text): True for option in note.right_options}


def _disputed(shown: Note, mine: Note, incoming: Note, origin: str) -> Note:
    return replace(shown, held=dispute(origin, _key(incoming), _key(mine)))


def _key(note: Note) -> list[str]:
    texts = [option.text for option in note.right_options] or [note.answer]
    return [folded(without_html(text, note.markup)) for text in texts]
