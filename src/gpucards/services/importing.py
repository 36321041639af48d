"""Bringing a batch that has been read into the collection, as one undoable step."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import fields, replace

from gpucards.domain.bulk import collector_paused
from gpucards.domain.cards import Card, CardHistory
from gpucards.domain.decks import Deck, lineage
from gpucards.domain.faces import ordinals
from gpucards.domain.identity import moved_options
from gpucards.domain.notes import Note
from gpucards.domain.progress import Progress, part, tracked, unwatched
from gpucards.domain.stored import StoredNote
from gpucards.domain.wording import count
from gpucards.formats.collection_json import WholeCollection
from gpucards.importing import plausibility
from gpucards.importing.planner import Planner, Rules, Target
from gpucards.importing.versions import Change
from gpucards.services import backups, histories
from gpucards.services.collection import Collection
from gpucards.services.reading import Batch
from gpucards.store import cards, decks, exams, media, notes, reviews

__all__ = ["Change", "Item", "Outcome", "Rules", "apply", "cards_of", "preview"]

_LARGE_IMPORT_NOTES = 1000
_CAREFUL = Rules()


class Item(Struct, frozen=True, gc=False):
    change: Change
    note: Note  # as it came
    history: tuple[CardHistory, ...]
    target: Target | None

    @property
    def result(self) -> Note:
        """As the import leaves it; as it came, if nothing about it had to be looked up."""
        return self.target.stored.note if self.target and self.target.stored else self.note


class Outcome(Struct, frozen=True):
    items: tuple[Item, ...]  # one per draft, in order; then the notes of whole collections
    cards: Counter[Change]
    held: int  # cards of this batch that wait for the user
    reviews: int = 0  # brought in with the cards

    def sentences(self, done: bool = True) -> list[str]:
        n = self.cards
        lines = {
            f"{'Added' if done else 'Would add'} {count(n[Change.ADDED], 'card')}.": True,
            f"{n[Change.UPDATED]:,} updated.": n[Change.UPDATED],
            f"{n[Change.UNCHANGED]:,} already here.": n[Change.UNCHANGED],
            f"{count(self.reviews, 'review')} brought in.": self.reviews,
            f"{n[Change.DISPUTED]:,} with a key that differs from yours.": n[Change.DISPUTED],
            f"{n[Change.EDIT_KEPT]:,} kept as you edited them.": n[Change.EDIT_KEPT],
            f"{n[Change.DELETED]:,} left out because you deleted them.": n[Change.DELETED],
            f"{self.held:,} held, for you to settle.": self.held,
        }
        return [line for line, applies in lines.items() if applies]


def preview(
    collection: Collection, batch: Batch, rules: Rules = _CAREFUL, progress: Progress = unwatched
) -> Outcome:
    """What `apply` would do."""
    with collection.store.reading(), collector_paused():
        planner = _planner(collection, rules)
        return _outcome(planner, _plan(planner, batch, progress))


def apply(
    collection: Collection, batch: Batch, rules: Rules = _CAREFUL, progress: Progress = unwatched
) -> Outcome:
    store = collection.store
    with store.writing("Import"), collector_paused():
        was_empty = notes.is_empty(store)
        planner = _planner(collection, rules)
        items = _plan(planner, batch, part(progress, 0, 0.3))
        writes = planner.writes()
        if len(writes) >= _LARGE_IMPORT_NOTES and not was_empty:
            backups.take(store.path, collection.now(), "before-import", part(progress, 0.3, 0.35))
        studied = cards.studied_decks(store)
        _update_notes(collection, planner, writes, part(progress, 0.35, 0.45))
        with notes.only_new(store):
            _add_notes(collection, planner, writes, part(progress, 0.45, 0.6))
            fresh, existing = _histories_by_card(collection, items)
            histories.adopt(collection, fresh, part(progress, 0.6, 0.8))
        _write_decks(collection, batch, studied)
        news = histories.news(collection, existing, part(progress, 0.8, 0.9))
        histories.adopt(collection, news, part(progress, 0.9, 1))
        brought = sum(len(history.reviews) for history in (*fresh.values(), *news.values()))
        _add_media(collection, batch, items)
        for whole in batch.collections:
            brought += _write_rest(collection, whole, was_empty)
        return replace(_outcome(planner, items), reviews=brought)


def cards_of(collection: Collection, outcome: Outcome) -> Iterator[Card]:
    """In the order of the files. After a preview, a card that is not stored yet has the id 0."""
    targets = [item.target for item in outcome.items if item.target]
    ids = cards.ids_of_notes(collection.store, (target.note_id or 0 for target in targets))
    stored: dict[int, list[Card]] = {}
    for card in cards.each(collection.store, ids.values()):
        stored.setdefault(card.note_id, []).append(card)
    for target in targets:
        found = {card.ordinal: card for card in stored.get(target.note_id or 0, ())}
        if target.stored is None:
            yield from found.values()
            continue
        note = target.stored.note
        for ordinal in ordinals(note):
            card = found.get(ordinal) or Card(0, 0, note, ordinal)
            yield card if card.note == note else replace(card, note=note)


def _planner(collection: Collection, rules: Rules) -> Planner:
    store = collection.store
    return Planner(
        notes.identities(store),
        notes.deleted_uids(store),
        lambda note_id: notes.load(store, [note_id])[note_id],
        rules,
    )


def _plan(planner: Planner, batch: Batch, progress: Progress) -> tuple[Item, ...]:
    drafts = [draft for reading in batch.readings for draft in reading.drafts]
    entries = [entry for whole in batch.collections for entry in plausibility.checked(whole).notes]
    items = []
    for draft in tracked(drafts, len(drafts), progress):
        change, target = planner.take_draft(draft)
        items.append(Item(change, draft.note, draft.history, target))
    for entry in tracked(entries, len(entries), progress):
        stored = StoredNote(entry.note, entry.imported, entry.changed_at_ms)
        change, target = planner.take_stored(stored)
        items.append(Item(change, entry.note, entry.cards, target))
    return tuple(items)


def _outcome(planner: Planner, items: tuple[Item, ...]) -> Outcome:
    tally: defaultdict[Change, int] = defaultdict(int)
    held: dict[Target, int] = {}
    for item in items:
        size = len(ordinals(item.note))
        tally[item.change] += size
        if item.target and item.result.held and planner.read(item.target).note.held:
            held[item.target] = size
    return Outcome(items, Counter(tally), sum(held.values()))


def _update_notes(
    collection: Collection, planner: Planner, writes: list[Target], progress: Progress
) -> None:
    store, now_ms = collection.store, collection.now_ms()
    changed = {target.note_id: target for target in writes if target.note_id}
    before = notes.load(store, changed)
    for note_id, target in tracked(changed.items(), len(changed), progress):
        stored, old = planner.read(target), before[note_id]
        if stored.note != old.note and stored.changed_at_ms == old.changed_at_ms:
            stored = replace(stored, changed_at_ms=now_ms)
        notes.update(store, note_id, stored)


def _add_notes(
    collection: Collection, planner: Planner, writes: list[Target], progress: Progress
) -> None:
    store, new = collection.store, [target for target in writes if target.note_id is None]
    added = map(planner.read, tracked(new, len(new), progress))
    ids = notes.add(store, added, (target.fingerprint for target in new))
    for target, note_id in zip(new, ids, strict=True):
        target.note_id = note_id
    if deleted := notes.deleted_uids(store):
        notes.forget_deleted(store, deleted & {planner.read(target).note.uid for target in new})


def _add_media(collection: Collection, batch: Batch, items: tuple[Item, ...]) -> None:
    given = [one.media for one in batch.readings] + [one.media for one in batch.collections]
    if any(given):
        kept = {name for item in items if item.target for name in item.result.media}
        for files in given:
            media.add(collection.store, {name: files[name] for name in files if name in kept})


def _write_decks(collection: Collection, batch: Batch, studied: set[str]) -> None:
    """A file fills in what a deck leaves unset, and never overrules the user."""
    describing = [one for one in batch.readings if one.decks]
    files = [(one.decks, {draft.note.deck for draft in one.drafts}) for one in describing]
    files += [(one.decks, {entry.note.deck for entry in one.notes}) for one in batch.collections]
    for described, with_notes in files:
        used = {level for name in with_notes for level in lineage(name)}
        for deck in described:
            unset, mine = Deck(deck.name), decks.named(collection.store, deck.name)
            if mine is None and deck.name in used:
                continue  # it has been renamed or deleted here, and stays so
            mine, names = mine or unset, (field.name for field in fields(Deck))
            own = {n: getattr(mine, n) for n in names if getattr(mine, n) != getattr(unset, n)}
            if deck.name in studied:
                own |= {"scheduler": mine.scheduler, "retention_percent": mine.retention_percent}
            decks.save(collection.store, replace(deck, **own))


def _histories_by_card(
    collection: Collection, items: tuple[Item, ...]
) -> tuple[dict[int, CardHistory], dict[int, CardHistory]]:
    """The progress that came for cards just added, and for those that were here before."""
    with_history = [
        (item, item.target.note_id or 0) for item in items if item.target and item.history
    ]
    ids = cards.ids_of_notes(collection.store, (note_id for _, note_id in with_history))
    fresh: dict[int, CardHistory] = {}
    existing: dict[int, CardHistory] = {}
    for item, note_id in with_history:
        for history in _history_of(item):
            has_progress = history.reviews or history != CardHistory(history.ordinal)
            if has_progress and (card_id := ids.get((note_id, history.ordinal))):
                (fresh if item.change is Change.ADDED else existing)[card_id] = history
    return fresh, existing


def _history_of(item: Item) -> Sequence[CardHistory]:
    """With what was chosen pointing at the options as they stand here."""
    if not item.note.options or (places := moved_options(item.note, item.result)) is None:
        return item.history
    return [
        replace(history, reviews=tuple(one.with_options_moved(places) for one in history.reviews))
        for history in item.history
    ]


def _write_rest(collection: Collection, whole: WholeCollection, was_empty: bool) -> int:
    """What a whole collection has besides notes and decks. Returns how many reviews it added."""
    store = collection.store
    if was_empty:
        collection.save_settings(whole.settings)
    exams.add_missing(store, whole.exams)
    for attempt in whole.exams:
        if (mine := exams.get(store, attempt.uid)) and attempt.unmarked < mine.unmarked:
            exams.update(store, attempt)
    deleted_here = notes.deleted_uids(store)
    if whole.deleted_notes:
        here = {uid for _, uid, _, _ in notes.identities(store)}
        notes.remember_deleted(store, set(whole.deleted_notes) - here)
    left_out = (card for one in whole.notes if one.note.uid in deleted_here for card in one.cards)
    their_reviews = (review for card in left_out for review in dict.fromkeys(card.reviews))
    return reviews.add_without_cards(store, [*whole.reviews_of_deleted_cards, *their_reviews])
