import json

import pytest

from gpucards.importing.files.sources import read_bytes

MATCH = "Match each command to what it lists."
ARRANGE = "Arrange the steps of a repair."
STEPS = ["Resume the node", "Drain the node", "Swap the card"]
IN_ORDER = "1. Drain the node\n2. Swap the card\n3. Resume the node"


def only(entry):
    [draft] = read_bytes(json.dumps([entry]).encode(), "bank.json").drafts
    return draft.note


@pytest.mark.parametrize(
    "rest",
    [
        {"answer": [{"left": "sinfo -N", "right": "nodes"}, {"left": "squeue", "right": "jobs"}]},
        {"answer": [{"x": "nodes", "term": "sinfo -N"}, {"x": "jobs", "term": "squeue"}]},
        {"answer": {"sinfo -N": "nodes", "squeue": "jobs"}},
        {"options": ["nodes", "jobs"], "answer": {"sinfo -N": "nodes", "squeue": "jobs"}},
    ],
)
def test_a_matching_question_shows_its_items_and_answers_with_every_pair(rest):
    note = only({"question": MATCH, **rest})
    offered = "\n\n→ jobs\n→ nodes" if "options" in rest else ""
    assert note.stem == f"{MATCH}\n\n- sinfo -N\n- squeue{offered}"
    assert (note.answer, note.options, note.held) == ("sinfo -N → nodes\nsqueue → jobs", (), None)


def test_accepted_answers_with_a_setting_each_are_no_pairs():
    key = [{"text": "sinfo", "exact": False}, {"text": "sinfo -N", "exact": False}]
    assert only({"question": "Which lists nodes?", "answer": key}).answer == "sinfo\nsinfo -N"


def test_verdicts_on_the_options_true_and_false_are_no_pairs():
    key = {"a_correct": "false", "b_correct": "true"}
    entry = {"question": "Is it so?", "options": ["true", "false"], "correct": key}
    assert only(entry).correct == (1,)


@pytest.mark.parametrize("items", [["22", "443"], ["eth0", "ib0"]])
@pytest.mark.parametrize("side", ["left", "item"])
def test_items_with_digits_are_no_ids(items, side):
    pairs = [{side: items[0], "partner": "one"}, {side: items[1], "partner": "other"}]
    note = only({"question": MATCH, "options": ["other", "one", "third"], "answer": pairs})
    assert (note.answer, note.held) == (f"{items[0]} → one\n{items[1]} → other", None)


def test_pairs_of_nothing_but_numbers_are_held():
    pairs = [{"left": "101", "right": "205"}, {"left": "102", "right": "204"}]
    assert "ids" in only({"question": MATCH, "answer": pairs}).held


def test_pairs_of_ids_are_held():
    pairs = [{"left": "item1", "right": "t2"}, {"left": "item2", "right": "t1"}]
    assert "ids" in only({"question": MATCH, "answer": pairs}).held


@pytest.mark.parametrize(
    "key",
    [
        [{"label": "A", "text": "sinfo"}, {"label": "C", "text": "squeue"}],
        {"A": "sinfo", "C": "squeue"},
        {"sinfo": True, "s batch": False, "squeue": True},
    ],
)
def test_a_key_that_describes_the_right_options_is_no_matching(key):
    note = only(
        {"question": "Which list?", "options": ["sinfo", "s batch", "squeue"], "answer": key}
    )
    assert (note.correct, note.held) == ((0, 2), None)


@pytest.mark.parametrize("key", [[1, 2, 0], "B, C, A", [STEPS[1], STEPS[2], STEPS[0]]])
def test_an_order_is_kept_and_the_question_does_not_show_it(key):
    note = only({"question": ARRANGE, "options": STEPS, "answer": key})
    assert (note.answer, note.options, note.held) == (IN_ORDER, (), None)
    assert note.stem == f"{ARRANGE}\n\n- Drain the node\n- Resume the node\n- Swap the card"


def test_a_table_keeps_an_order_too():
    table = f"Question,A,B,C,Answer\n{ARRANGE},{','.join(STEPS)},B;C;A\n"
    assert read_bytes(table.encode(), "bank.csv").drafts[0].note.answer == IN_ORDER


def test_three_right_options_of_an_ordinary_question_stay_a_choice():
    entry = {"question": "Which are steps?", "options": [*STEPS, "Sing"], "answer": "B, C, A"}
    assert only(entry).correct == (0, 1, 2)


def test_the_key_may_end_the_list_of_options():
    note = only(
        {"question": "Jobs?", "choices": [{"A": "sinfo"}, {"B": "squeue"}, {"Answer": "B"}]}
    )
    assert ([one.text for one in note.options], note.correct) == (["sinfo", "squeue"], (1,))


def test_of_two_lists_the_one_with_verdicts_holds_the_options():
    answers = [{"text": "sinfo", "correct": False}, {"text": "squeue", "correct": True}]
    note = only({"question": "Jobs?", "options": ["now", "mine", "all"], "answers": answers})
    assert [one.text for one in note.right_options] == ["squeue"]


@pytest.mark.parametrize("places", [[1, 2, 0], [2, 3, 1], [1.0, 2.0, 0.0], None])
def test_the_right_side_of_a_matching_question_is_not_its_key(places):
    entry = {
        "q": "Match each command to what it lists.",
        "left": ["sinfo", "squeue", "sacct"],
        "right": ["past jobs", "nodes", "waiting jobs"],
        "correctMap": places,
    }
    (draft,) = read_bytes(json.dumps([entry]).encode(), "bank.json").drafts
    pairs = "sinfo → nodes\nsqueue → waiting jobs\nsacct → past jobs"
    assert (draft.note.answer, bool(draft.note.held)) == ((pairs, False) if places else ("", True))


def test_the_number_of_answers_and_a_banks_own_title_are_no_key_and_no_card():
    entries = [
        {
            "question": f"Which is {n}?",
            "choices": STEPS,
            "expected_answers": 1,
            "answers": n % 3 + 1,
        }
        for n in range(9)
    ]
    bank = {"metadata": {"title": "Repairs", "description": "How to do them"}, "questions": entries}
    drafts = read_bytes(json.dumps(bank).encode(), "bank.json").drafts
    assert [(one.note.correct, one.note.held) for one in drafts] == [
        ((n % 3,), None) for n in range(9)
    ]
