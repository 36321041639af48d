"""What the Import screen says."""

from msgspec.structs import replace

from gpucards.domain.faces import ordinals
from gpucards.domain.notes import Note
from gpucards.domain.wording import count
from gpucards.services.gist import gist
from gpucards.services.importing import Change
from gpucards.services.pending import File, Pending, Row, Status
from gpucards.ui.theme import Tone

_LISTED_DECKS = 30
_LISTED_OPTIONS = 6
_CAPTIONS = {
    Status.READY: ("✓ Ready", Tone.GOOD),
    Status.NEEDS_YOU: ("Needs you", Tone.WARN),
    Status.KEY_DIFFERS: ("Key differs", Tone.WARN),
    Status.UPDATED: ("✓ Updates your card", Tone.GOOD),
    Status.HERE: ("Already here", Tone.MUTED),
    Status.REPEAT: ("Repeats an earlier card", Tone.MUTED),
    Status.EDIT_KEPT: ("Changed in the file; your edit stays", Tone.MUTED),
    Status.DELETED: ("Deleted or skipped before", Tone.MUTED),
    Status.SKIPPED: ("Skipped", Tone.MUTED),
}


def caption(row: Row) -> tuple[str, Tone]:
    words, tone = _CAPTIONS[row.status]
    note, details = row.note, []
    if tone is Tone.WARN:
        details.append(note.held or "")
    elif tone is Tone.GOOD:
        if note.source.key_origin == "you":
            details.append("key set by you")
        elif note.generated:
            details.append("made from prose")
        elif note.source.key_origin:
            details.append(f"{'key' if note.options else 'answer'} from {note.source.key_origin}")
        if row.new_cards > 1:
            details.append(count(row.new_cards, "card"))
    return " · ".join((words, *details)), tone


def brief(note: Note) -> tuple[str, str]:
    """Question and answer. A held note's key is not to be learned, even at a glance."""
    if not note.held:
        return gist(note)
    shown = tuple(range(min(len(note.options), _LISTED_OPTIONS)))
    question, options = gist(replace(note, correct=shown))
    return question, options if shown else ""


def subtitle(pending: Pending) -> str:
    files, tally = pending.files, pending.tally()
    name = files[0].reading.name if len(files) == 1 else count(len(files), "file")
    if pending.is_unreadable:
        return "Select lines, or words within a line, and press C to make a card."
    if not pending.rows:
        return name
    plurals = {Status.NEEDS_YOU: "need you", Status.KEY_DIFFERS: "keys differ"}
    parts = (count(tally[each], each, plurals.get(each, each)) for each in Status if tally[each])
    return f"{name} · {count(len(pending.rows), 'question')}: {', '.join(parts)}"


def destinations(pending: Pending) -> str:
    """Where the cards go unless the user names a deck."""
    return ", ".join(_listed(sorted(pending.decks)))


def action(pending: Pending) -> str:
    """The main button's text; empty if importing would change nothing."""
    if new := pending.new_cards():
        return f"Add {count(new, 'card')}"
    tally = pending.tally()
    changed = tally[Status.UPDATED] + tally[Status.KEY_DIFFERS]
    if changed := changed + pending.whole_cards[Change.UPDATED]:
        return f"Update {count(changed, 'card')}"
    if pending.has_progress:
        return "Merge progress"
    return "" if pending.rows or pending.is_unreadable else "Import"


def remarks(pending: Pending) -> list[str]:
    """Failures first."""
    several = len(pending.files) > 1
    return [file.failure for file in pending.files if file.failure] + [
        f"{file.reading.name}: {notice}" if several else notice
        for file in pending.files
        for notice in file.reading.notices
    ]


def summary(file: File) -> tuple[str, str]:
    """A heading and a text, for a file that has no lines to show."""
    if file.failure:
        return "This file could not be read", file.failure
    if whole := file.whole:
        title, decks, media = "A whole gpucards collection", whole.decks, whole.media
        entries = [(entry.note, entry.cards) for entry in whole.notes]
    else:
        title, decks, media = "A package of cards", file.reading.decks, file.reading.media
        entries = [(draft.note, draft.history) for draft in file.reading.drafts]
    reviews = sum(len(card.reviews) for _, cards in entries for card in cards)
    figures = [
        count(sum(len(ordinals(note)) for note, _ in entries), "card"),
        count(len(decks), "deck"),
        count(reviews, "review"),
    ]
    if media:
        figures.append(count(len(media), "picture or sound", "pictures and sounds"))
    names = _listed([deck.name for deck in decks])
    promise = "Cards bring their progress with them, and you keep every review of your own."
    return title, "\n\n".join(filter(None, (" · ".join(figures), promise, "\n".join(names))))


def _listed(names: list[str]) -> list[str]:
    return names[:_LISTED_DECKS] + ["…"] * (len(names) > _LISTED_DECKS)
