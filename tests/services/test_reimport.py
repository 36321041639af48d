import pytest
from msgspec.structs import replace

from gpucards.domain.decks import SchedulerName
from gpucards.domain.errors import Cancelled
from gpucards.domain.reviews import Grade
from gpucards.services import answers, backups, importing, notes, reading, schedulers
from gpucards.services.exporting import export
from gpucards.services.importing import Change, Rules
from gpucards.store import notes as stored_notes
from gpucards.store import reviews
from tests.builders import all_cards, basic, choice, import_text

QUESTION = "1. Which command lists “queued” jobs?\nA. sinfo\nB. squeue\nC. sacct\n"
KEYED, MISKEYED = QUESTION + "Answer: B\n", QUESTION + "Answer: C\n"
DECK = """<!-- gpucards deck -->
# Slurm

---

Which command lists jobs?

- [ ] sinfo
- [x] squeue

<!-- id: list-jobs -->
"""


def only_card(collection):
    (card,) = all_cards(collection)
    return card


def edit(collection, **changes):
    card = only_card(collection)
    notes.edit(collection, card.note_id, replace(card.note, **changes))


@pytest.mark.parametrize(
    "again",
    [KEYED, '7) Which  command lists "queued" jobs?\na) sacct\nb) sinfo\nc) squeue\nAnswer: c'],
)
def test_the_same_question_again_adds_nothing(collection, again):
    import_text(collection, KEYED)
    before = only_card(collection)
    assert import_text(collection, again).cards == {Change.UNCHANGED: 1}
    assert only_card(collection) == before


def test_the_same_text_again_writes_nothing(collection):
    import_text(collection, KEYED)
    revision = collection.revision()
    import_text(collection, KEYED)
    assert collection.revision() == revision


def test_letter_case_makes_another_question(collection):
    import_text(collection, "Which flag?\nA. -g\nB. -n\nAnswer: A")
    import_text(collection, "Which flag?\nA. -G\nB. -n\nAnswer: A")
    assert len(all_cards(collection)) == 2


def test_edits_and_corrected_keys_survive(collection):
    import_text(collection, MISKEYED)
    edit(collection, stem="Reworded?", correct=(1,))
    import_text(collection, MISKEYED + "Explanation: The file has grown.")
    note = only_card(collection).note
    assert (note.stem, note.correct, note.held) == ("Reworded?", (1,), None)


def test_a_key_settles_a_held_card_and_a_keyless_copy_does_not_unsettle_it(collection):
    assert import_text(collection, QUESTION).held == 1
    assert import_text(collection, KEYED).cards == {Change.UPDATED: 1}
    assert import_text(collection, QUESTION).held == 0
    assert only_card(collection).note.correct == (1,)


def test_sources_that_disagree_are_put_to_the_user_once(collection):
    import_text(collection, KEYED)
    assert import_text(collection, MISKEYED).cards == {Change.DISPUTED: 1}
    card = only_card(collection)
    assert "“sacct”" in card.note.held
    assert "“squeue”" in card.note.held
    notes.settle(collection, card.note_id, [1])
    import_text(collection, MISKEYED + KEYED)
    assert only_card(collection).note.held is None


def test_one_file_that_disagrees_with_itself_gives_a_held_card(collection):
    import_text(collection, KEYED + "\n" + MISKEYED)
    assert only_card(collection).note.held


def test_a_deleted_card_stays_deleted_until_asked_for(collection):
    import_text(collection, KEYED)
    with collection.store.writing("Delete"):
        stored_notes.delete(collection.store, [only_card(collection).note_id])
    assert import_text(collection, KEYED).cards == {Change.DELETED: 1}
    assert import_text(collection, KEYED, Rules(restore_deleted=True)).cards == {Change.ADDED: 1}


def test_a_later_version_of_a_deck_updates_in_place_and_keeps_progress(collection):
    import_text(collection, DECK)
    studied = answers.record(collection, only_card(collection).id, Grade.GOOD).card
    for text in (DECK.replace("lists jobs", "shows the queue"), DECK):
        assert import_text(collection, text).cards == {Change.UPDATED: 1}
        card = only_card(collection)
        assert card.note.stem in text
        assert (card.id, card.schedule, card.reviews) == (studied.id, studied.schedule, 1)


def test_a_deck_that_changes_its_key_asks_first(collection):
    import_text(collection, DECK)
    import_text(collection, DECK.replace("[ ] sinfo\n- [x]", "[x] sinfo\n- [ ]"))
    assert "“sinfo”" in only_card(collection).note.held


def test_when_both_sides_changed_the_users_text_stays_unless_they_say_otherwise(collection):
    import_text(collection, DECK)
    edit(collection, stem="Mine?")
    theirs = DECK.replace("Which command lists jobs?", "Theirs?")
    assert import_text(collection, theirs).cards == {Change.EDIT_KEPT: 1}
    assert only_card(collection).note.stem == "Mine?"
    import_text(collection, theirs, Rules(replace_edits=True))
    assert only_card(collection).note.stem == "Theirs?"


def test_a_preview_or_a_cancelled_import_changes_nothing(collection):
    batch = reading.read_paste(KEYED)

    def cancel_late(fraction):
        if fraction > 0.4:
            raise Cancelled

    assert importing.preview(collection, batch).cards == {Change.ADDED: 1}
    with pytest.raises(Cancelled):
        importing.apply(collection, batch, progress=cancel_late)
    assert (collection.revision(), collection.decks()) == (0, {})


def test_a_large_import_is_backed_up_first_and_undone_in_one_step(collection):
    import_text(collection, KEYED)
    import_text(collection, "".join(f"Term {n}\tMeaning {n}\n" for n in range(1000)))
    assert [backup.reason for backup in backups.available(collection.path)] == ["before-import"]
    assert collection.undo() == "Import"
    assert len(all_cards(collection)) == 1


def test_a_deck_that_an_import_makes_is_scheduled_as_the_one_above_it(collection):
    import_text(collection, DECK)
    schedulers.choose(collection, "Slurm", SchedulerName.FSRS, 85)
    import_text(collection, DECK.replace("# Slurm", "# Slurm::More").replace("jobs", "steps"))
    deck = collection.deck("Slurm::More")
    assert (deck.scheduler, deck.retention_percent) == (SchedulerName.FSRS, 85)


def import_edited(collection, file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return importing.apply(collection, reading.read_paths([file])).cards


def test_an_export_of_ones_own_card_can_be_edited_again_and_again(collection, tmp_path):
    notes.add(collection, basic("First?", tags=("mine",)))
    export(collection, file := tmp_path / "deck.md")
    assert import_edited(collection, file, "", "") == {Change.UNCHANGED: 1}
    for old, new in [("First?", "Second?"), ("Second?", "Third?"), ("Third?", "Second?")]:
        assert import_edited(collection, file, old, new) == {Change.UPDATED: 1}
        assert only_card(collection).note.stem == new
    edit(collection, stem="In the app?")
    assert import_edited(collection, file, "Second?", "Fourth?") == {Change.EDIT_KEPT: 1}


def test_an_edit_made_in_an_export_survives_the_original_deck(collection, tmp_path):
    import_text(collection, DECK)
    export(collection, file := tmp_path / "deck.md")
    import_edited(collection, file, "Which command lists jobs?", "Mine?")
    import_text(collection, DECK)
    import_text(collection, DECK.replace("lists jobs", "shows the queue"))
    assert only_card(collection).note.stem == "Mine?"


def test_a_file_does_not_switch_the_scheduler_of_a_studied_deck(collection):
    deck = DECK.replace("# Slurm", "# Slurm\n<!-- scheduler: fsrs -->")
    import_text(collection, deck)
    assert collection.deck("Slurm").scheduler is SchedulerName.FSRS
    answers.record(collection, only_card(collection).id, Grade.GOOD)
    schedulers.choose(collection, "Slurm", SchedulerName.SM2)
    import_text(collection, deck)
    assert collection.deck("Slurm").scheduler is SchedulerName.SM2


def test_accents_stored_another_way_make_no_second_card(collection):
    import_text(collection, DECK.replace("jobs?", "caf\xe9s?").replace("id:", "no id"))
    import_text(collection, DECK.replace("jobs?", "cafe\u0301s?").replace("id:", "no id"))
    assert len(all_cards(collection)) == 1


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        (("sacct", "squeue", "sinfo"), (0,)),
        (("sinfo", "squeue", "sacct -j"), (2,)),
        (("sinfo", "squeue"), ()),
        (("squeue", "sinfo", "scancel"), ()),
    ],
)
def test_the_log_follows_a_chosen_option_through_an_edit(collection, options, chosen):
    card_id = notes.add(collection, choice())
    answers.record(collection, card_id, Grade.AGAIN, chosen=(2,))
    edit(collection, options=choice(options=options).options)
    assert dict(reviews.by_card(collection.store, None))[card_id][0].chosen == chosen
    collection.undo()
    assert dict(reviews.by_card(collection.store, None))[card_id][0].chosen == (2,)
