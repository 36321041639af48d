from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule
from msgspec.structs import replace

from gpucards.domain.cards import CardHistory
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.errors import Cancelled
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.services import answers, browse, bulk, importing, notes
from gpucards.services.checking import faults
from gpucards.services.collection import Collection
from gpucards.services.importing import Rules
from gpucards.services.reading import Batch
from gpucards.store import notes as stored_notes
from gpucards.store import search
from tests.builders import FakeClock, add_basics, basic

TABLES = ("decks", "notes", "cards", "reviews", "day_totals", "deleted_notes")
DECKS = st.sampled_from(["A", "A::B", "C"])


class EditsAnswersAndUndo(RuleBasedStateMachine):
    """Undo and redo must land on exactly the rows that were there at the time."""

    def __init__(self):
        super().__init__()
        self.folder, self.clock = TemporaryDirectory(), FakeClock()
        self.collection = Collection.open(Path(self.folder.name, "cards.db"), self.clock)
        self.past, self.future = [self.rows()], []

    def teardown(self):
        found = faults(self.collection)
        self.collection.close()
        self.folder.cleanup()
        assert found == []

    def rows(self):
        return [sorted(self.collection.store.rows(f"SELECT * FROM {name}")) for name in TABLES]

    def card_ids(self):
        return self.collection.store.column("SELECT id FROM cards ORDER BY id")

    def pick(self, data):
        return notes.card(self.collection, data.draw(st.sampled_from(self.card_ids())))

    def changed(self):
        self.past, self.future = [*self.past, self.rows()], []

    @rule(deck=DECKS, both_ways=st.booleans())
    def add(self, deck, both_ways):
        notes.add(self.collection, basic(deck=deck, reversed=both_ways))
        self.changed()

    @precondition(card_ids)
    @rule(data=st.data(), grade=st.sampled_from(Grade), days=st.integers(0, 7))
    def answer(self, data, grade, days):
        self.clock.advance(days=days)
        answers.record(self.collection, self.pick(data).id, grade)
        self.changed()

    @precondition(card_ids)
    @rule(data=st.data(), deck=DECKS, both_ways=st.booleans(), relearn=st.booleans())
    def edit(self, data, deck, both_ways, relearn):
        card = self.pick(data)
        note = replace(card.note, stem=card.note.stem + "!", deck=deck, reversed=both_ways)
        notes.edit(self.collection, card.note_id, note, relearn=relearn)
        if not relearn and card.ordinal == 0:
            assert notes.card(self.collection, card.id).schedule == card.schedule
        self.changed()

    @precondition(card_ids)
    @rule(data=st.data())
    def delete(self, data):
        with self.collection.store.writing("Delete"):
            stored_notes.delete(self.collection.store, [self.pick(data).note_id])
        self.changed()

    @precondition(card_ids)
    @rule(data=st.data(), actions=st.lists(st.sampled_from(["tag", "edit", "add"]), max_size=3))
    def tag_among_other_changes(self, data, actions):
        card, store = self.pick(data), self.collection.store
        with store.writing("Several"):
            for number, action in enumerate(["tag", *actions]):
                self.clock.advance(hours=1)
                if action == "tag":
                    bulk.add_tags(self.collection, self.card_ids(), [f"t{self.clock():%j%H}"])
                elif action == "edit":
                    note = replace(card.note, stem=f"{card.note.stem}{number}", tags=("edited",))
                    notes.edit(self.collection, card.note_id, note)
                else:
                    notes.add(self.collection, basic())
            if data.draw(st.booleans()):
                stored_notes.delete(store, [card.note_id])
        self.changed()

    @rule(data=st.data(), deck=DECKS, copies=st.integers(1, 2))
    def import_with_progress(self, data, deck, copies):
        """A new note, perhaps twice over, and another answer to one that is here, now one-way."""
        new = basic(deck=deck, reversed=True, uid=f"note-{self.clock()}")
        known = [replace(self.pick(data).note, reversed=False)] if self.card_ids() else []
        drafts = tuple(
            Draft(note, history=(self.answered(),)) for note in [*known, *[new] * copies]
        )
        importing.apply(
            self.collection, Batch((Reading("file", drafts),)), Rules(replace_edits=True)
        )
        self.changed()

    def answered(self):
        self.clock.advance(hours=1)
        review = Review(
            self.collection.now_ms(), self.collection.today(), Grade.GOOD, ReviewKind.MOCK
        )
        return CardHistory(flagged=True, reviews=(review,))

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        assert self.collection.undo()
        self.future.append(self.past.pop())
        assert self.rows() == self.past[-1]

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        assert self.collection.redo()
        self.past.append(self.future.pop())
        assert self.rows() == self.past[-1]


TestEditsAnswersAndUndo = EditsAnswersAndUndo.TestCase
TestEditsAnswersAndUndo.settings = settings(max_examples=20, stateful_step_count=30)


def test_undo_never_erases_what_another_program_wrote(collection, clock):
    (card_id,) = add_basics(collection, 1)
    with closing(Collection.open(collection.path, clock)) as other:
        answers.record(other, card_id, Grade.GOOD)
    assert collection.undo() is None
    assert notes.card(collection, card_id).reviews == 1


def test_a_write_that_fails_leaves_nothing_behind(collection):
    with pytest.raises(ZeroDivisionError), collection.store.writing("Add"):
        notes.add(collection, basic(answer=str(1 / len(add_basics(collection, 2)[2:]))))
    assert (collection.decks(), collection.undo_label, collection.revision()) == ({}, None, 0)


def test_after_a_cancelled_import_changes_can_still_be_undone(collection):
    def cancel_once_written(_fraction):
        if not stored_notes.is_empty(collection.store):
            raise Cancelled

    draft = Draft(basic(), history=(CardHistory(flagged=True),))
    with pytest.raises(Cancelled):
        importing.apply(
            collection, Batch((Reading("file", (draft,)),)), progress=cancel_once_written
        )
    answers.record(collection, add_basics(collection, 1)[0], Grade.GOOD)
    assert [collection.undo(), collection.undo()] == ["Answer", "Add cards"]
    assert [collection.store.rows(f"SELECT * FROM {name}") for name in TABLES] == [[]] * len(TABLES)


def test_a_long_session_can_still_undo_its_last_hundred_answers(collection):
    (card_id,) = add_basics(collection, 1)
    for _ in range(210):
        answers.record(collection, card_id, Grade.GOOD)
    assert all(collection.undo() == "Answer" for _ in range(100))
    assert notes.card(collection, card_id).reviews == 110


def test_undoing_a_change_of_tags_leaves_the_search_index_alone(collection):
    add_basics(collection, 3)
    browse.update_index(collection)
    with collection.store.writing("Tag"):
        collection.store.execute("UPDATE notes SET tags = 'new'")
    collection.undo()
    assert collection.store.column("SELECT DISTINCT tags FROM notes") == [""]
    assert not search.is_behind(collection.store)


def test_names_that_were_swapped_come_back(collection):
    store = collection.store
    for deck in "AB":
        notes.add(collection, basic(deck, deck=deck))
    with store.writing("Swap"):
        for old, new in ("AC", "BA", "CB"):
            store.execute("UPDATE decks SET name = ? WHERE name = ?", [new, old])
    for move, names in [(collection.undo, "AB"), (collection.redo, "BA"), (collection.undo, "AB")]:
        move()
        assert store.column("SELECT name FROM decks ORDER BY id") == list(names)
    assert faults(collection) == []
