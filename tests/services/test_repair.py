from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gpucards.domain.drafts import Draft
from gpucards.domain.errors import BadInput
from gpucards.domain.holds import MISSING_PICTURE
from gpucards.domain.notes import Kind, Note
from gpucards.importing.repair import merged
from gpucards.services import browse, notes, pending, repair
from gpucards.services.collection import Collection
from gpucards.services.pending import Paste, Status
from gpucards.services.reading import ReadOptions
from tests.builders import basic, choice
from tests.exam_texts import KEYED, QUESTIONS


def previewed(collection, text):
    return pending.planned(collection, pending.read(Paste(text)))


def statuses(collection, waiting):
    return [row.status for row in pending.planned(collection, waiting).rows]


def with_key(waiting, at, *key):
    return repair.edited(waiting, at, notes.keyed(waiting.rows[at].note, key))


def repaired(waiting, step, at):
    row = waiting.rows[at]
    if step == "skip":
        return repair.with_skip_toggled(waiting, at)
    if step == "edit":
        return repair.edited(waiting, at, replace(row.note, stem=f"{row.note.stem} Why?"))
    if step == "key" and len(row.note.options) > 1:
        return with_key(waiting, at, 1)
    if step == "merge" and repair.can_merge(waiting, at):
        return repair.merged(waiting, at)
    if step == "split" and len(row.draft.lines) > 3:
        return repair.split(waiting, at, 2, 0)
    return waiting


STEPS = st.tuples(st.sampled_from(["skip", "edit", "key", "merge", "split"]), st.integers(0, 5))


@given(st.lists(STEPS, max_size=5))
def test_after_any_repairs_the_same_text_again_changes_nothing(tmp_path_factory, steps):
    with closing(Collection.open(tmp_path_factory.mktemp("repairs") / "cards.db")) as collection:
        waiting = previewed(collection, QUESTIONS)
        for step, at in steps:
            waiting = pending.planned(collection, repaired(waiting, step, at % len(waiting.rows)))
        pending.apply(collection, waiting)
        revision = collection.revision()
        pending.apply(collection, previewed(collection, QUESTIONS))
        assert collection.revision() == revision


def test_a_question_given_twice_with_two_keys_is_settled_from_either(collection):
    waiting = previewed(collection, f"{KEYED}\n{KEYED.replace('Answer: C', 'Answer: A')}")
    assert statuses(collection, waiting) == [Status.NEEDS_YOU, Status.KEY_DIFFERS]
    for at in (0, 1):
        first, second = pending.planned(collection, with_key(waiting, at, 2)).rows
        assert (first.status, second.status) == (Status.READY, Status.REPEAT)
        assert first.note.correct == (2,)


def test_skipping_a_repeat_keeps_the_card_importable(collection):
    waiting = repair.with_skip_toggled(previewed(collection, f"{KEYED}\n{KEYED}"), 0)
    pending.apply(collection, waiting)
    assert statuses(collection, previewed(collection, KEYED)) == [Status.HERE]


def test_a_repair_of_a_stored_card_starts_from_the_users_version(collection):
    pending.apply(collection, previewed(collection, KEYED))
    card = notes.card(collection, browse.find_ids(collection)[0])
    notes.edit(collection, card.note_id, replace(card.note, explanation="One per node."))
    [row] = previewed(collection, KEYED).rows
    assert pending.current_note(collection, row).explanation == "One per node."


def test_merging_two_choice_cards_keeps_neither_key(collection):
    [row, _] = repair.merged(previewed(collection, QUESTIONS), 0).rows
    assert (len(row.note.options), row.note.correct, row.draft.key_lines) == (6, None, ())
    assert row.note.held


def test_a_stem_that_was_split_off_merges_with_its_options(collection):
    waiting = previewed(
        collection, "1. A node is drained.\nWhich daemon stops?\nA. x\nB. y\nAnswer: B"
    )
    parts = pending.planned(collection, repair.split(waiting, 0, 1, 0))
    assert [(row.note.kind, row.status) for row in parts.rows] == [
        (Kind.BASIC, Status.NEEDS_YOU),
        (Kind.CHOICE, Status.READY),
    ]
    assert parts.rows[1].draft.key_lines == (5,)
    [whole] = repair.merged(parts, 0).rows
    assert whole.note.stem.endswith("drained.\n\nWhich daemon stops?")
    assert (whole.note.correct, whole.note.held) == ((1,), None)


def test_a_split_needs_text_on_both_sides(collection):
    with pytest.raises(BadInput, match="where the second card begins"):
        repair.split(previewed(collection, KEYED), 0, 0, 0)


def test_a_cards_own_text_stops_short_of_a_key_list(collection):
    text = "1. One?\nA. x\nB. y\n\n2. Two?\nA. x\nB. y\n\nAnswers\n1. B\n2. A\n"
    lines = repair.own_lines(previewed(collection, text), 0)
    assert [text for _, text in lines if text] == ["1. One?", "A. x", "B. y"]


def test_a_question_in_selected_lines_keeps_the_files_line_numbers(collection):
    [draft] = repair.questions_in(previewed(collection, QUESTIONS), 0, range(3, 9))
    assert (draft.key_lines, draft.note.source.key_origin) == ((8,), "line 8")


def test_rereading_one_file_keeps_the_repairs_to_another(collection, tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(KEYED.replace("daemon", name))
    waiting = pending.planned(collection, pending.read([tmp_path / "a.txt", tmp_path / "b.txt"]))
    waiting = repair.with_skip_toggled(repair.with_skip_toggled(waiting, 0), 1)
    again = pending.reread(waiting, 0, ReadOptions("utf-8"), lambda _: None)
    assert statuses(collection, again) == [Status.READY, Status.SKIPPED]


@given(st.lists(STEPS, max_size=5))
def test_a_repair_that_needs_no_planning_shows_what_planning_would(tmp_path_factory, steps):
    with closing(Collection.open(tmp_path_factory.mktemp("repairs") / "cards.db")) as collection:
        pending.apply(collection, previewed(collection, KEYED))
        waiting = previewed(
            collection, f"{QUESTIONS}\n{QUESTIONS[QUESTIONS.index('Question 9') :]}"
        )
        for step, at in steps:
            shown = repaired(waiting, step, at % len(waiting.rows))
            waiting = pending.planned(collection, shown)
            if shown.planned_at is not None:
                assert [row.status for row in shown.rows] == [row.status for row in waiting.rows]
                assert shown.new_cards() == waiting.new_cards()


def test_a_merged_stem_that_asks_for_two_holds_a_key_of_one():
    stem = Draft(basic("Choose two.", answer="", held="No answer."))
    assert "asks for 2" in merged(stem, Draft(choice())).note.held


def test_a_merge_does_not_forget_a_missing_picture():
    stem = Draft(basic("See the exhibit.", answer="", held=MISSING_PICTURE))
    assert merged(stem, Draft(choice())).note.held == MISSING_PICTURE


def test_blanks_are_filled_when_a_cloze_card_joins_another_kind():
    blanked = Draft(Note(Kind.CLOZE, "It listens on {{c1::6818}}."))
    assert merged(Draft(basic()), blanked).note.answer == "slurmd\n\nIt listens on 6818."
