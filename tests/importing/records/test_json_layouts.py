import json

import pytest

from gpucards.domain.errors import BadInput
from gpucards.importing.files.sources import read_bytes
from tests.importing.records.test_key_doubts import ASKED

NUMBERED = list(enumerate(ASKED, 1))
PLAIN = [{"question": stem, "options": options, "answer": key} for stem, options, key in ASKED]
UNKEYED = [{"id": at, "question": stem, "options": options} for at, (stem, options, _) in NUMBERED]


def right(options, key):
    return options["ABC".index(key)]


CARDS = [(stem, options, [right(options, key)]) for stem, options, key in ASKED]


def cards(value, name="bank.json"):
    text = value if isinstance(value, str | bytes) else json.dumps(value, indent=1)
    drafts = read_bytes(text if isinstance(text, bytes) else text.encode(), name).drafts
    notes = [draft.note for draft in drafts if not draft.note.held]
    return [
        (note.stem, [one.text for one in note.options], [one.text for one in note.right_options])
        for note in notes
    ]


@pytest.mark.parametrize(
    "entry",
    [
        lambda q, o, k: {"content": {"stem": q, "choices": o}, "grading": {"correct": [k]}},
        lambda q, o, k: {"q": q, "options": o, "correct": {"type": "multiple", "letters": [k]}},
        lambda q, o, k: {"q": q, "options": dict(zip("ABC", o, strict=True)) | {"Answer": k}},
        lambda q, o, k: {"data": {"text": q}, "choices": o, "meta": {"correct_answer": k}},
        lambda q, o, k: {
            "de": {"question": "Wie bitte?", "options": ["eins", "zwei", "drei"]},
            "en": {"question": q, "options": o},
            "answer": k,
        },
        lambda q, o, k: {"question": "Question 7", "body": q, "options": o, "answer": k},
        lambda q, o, k: {"question_texts": [{"text": q, "type": "p"}], "options": o, "answer": k},
        lambda q, o, k: {"stem": {"children": [{"text": q}]}, "options": {"L": o}, "answer": k},
        lambda q, o, k: {"q": q, "one": o[0], "two": o[1], "three": o[2], "answer": right(o, k)},
        lambda q, o, k: {"q": q, "options": json.dumps([{"text": t} for t in o]), "answer": k},
        lambda q, o, k: {"q": q, "options": [f"{o[0]}Most Voted", *o[1:]], "answer": k},
        lambda q, o, k: {
            "q": q,
            "options": [[t, "in" * (t != right(o, k)) + "correct"] for t in o],
        },
        lambda q, o, k: {q: {text: text == right(o, k) for text in o}},
        lambda q, o, k: {"q": q, "options": o, "answer": [{"slot": 0, "option_id": k}]},
        lambda q, o, k: {"q": f"\x1b[32m{q}\x1b[0m\0", "options": o, "answer": k},
        lambda q, o, k: {"q": q, "picks": ["A.", o[0], "B.", o[1], "C.", o[2]], "answer": k},
        lambda q, o, k: {"task": q, "input": "A. {}\nB. {}\nC. {}".format(*o), "output": k},
        lambda q, o, k: {"q": q, "options": {one: {"correct": one == right(o, k)} for one in o}},
        lambda q, o, k: {"q": q, "options": o, "answer": f"Correct Answer: {k}"},
        lambda q, o, k: [q, *o, k],
    ],
)
def test_a_questions_parts_are_found_wherever_they_stand(entry):
    assert cards([entry(*asked) for asked in ASKED]) == CARDS


@pytest.mark.parametrize("beside", [{"stats": {"correct": 0}}, {"attempt1": {"answer": "A"}}])
def test_a_tally_or_an_attempt_beside_a_question_is_no_key(beside):
    assert cards([entry | beside for entry in UNKEYED]) == []


@pytest.mark.parametrize(
    "bank",
    [
        {"questions": UNKEYED, "answers": {at: key for at, (*_, key) in NUMBERED[::-1]}},
        {"questions": UNKEYED, "key": [{"id": at, "answer": k} for at, (*_, k) in NUMBERED[::-1]]},
        dict(zip(("questions", "options", "answers"), zip(*ASKED, strict=True), strict=True)),
        {
            "questions": [{"id": at, "text": stem} for at, (stem, *_) in NUMBERED],
            "answers": [
                {"question_id": at, "text": text, "correct": text == right(options, key)}
                for at, (_, options, key) in NUMBERED
                for text in options
            ],
        },
    ],
)
def test_lists_side_by_side_are_joined_by_id_or_by_place(bank):
    assert cards(bank) == CARDS


@pytest.mark.parametrize("answers", [["B", "A", "C"], {"0": "B", "1": "A", "2": "C", "3": "A"}])
def test_keys_that_do_not_match_the_questions_are_not_joined(answers):
    assert cards({"questions": UNKEYED, "answers": answers}) == []


def test_keys_are_not_matched_by_place_where_it_is_in_doubt():
    unnumbered = [{"question": stem, "options": options} for stem, options, _ in ASKED]
    assert cards({"questions": unnumbered, "answers": {1: "A", 2: "C", 3: "A"}}) == []
    assert cards({"questions": UNKEYED[::-1], "answers": ["B", "A", "C", "A"]}) == []


def test_a_program_may_keep_its_keys_in_a_list_of_their_own():
    program = f"const questions = {UNKEYED};\nconst answers = {[key for *_, key in ASKED]};"
    assert cards(program, "quiz.js") == CARDS


def test_a_slip_costs_only_its_entry_and_is_reported():
    text = json.dumps(PLAIN, indent=1).replace("a job", 'a "job"')
    assert cards(text) == CARDS[:3]
    assert "broken at line" in read_bytes(text.encode(), "bank.json").notices[0]


def test_a_bank_that_is_broken_throughout_is_refused():
    with pytest.raises(BadInput, match="broken at line"):
        cards(json.dumps(PLAIN * 9).replace("Which", '"Which"'))


def test_sentences_before_the_question_are_its_scenario():
    bank = [{"setting": f"Rack {at} has lost its power."} | PLAIN[at - 1] for at, _ in NUMBERED]
    assert cards(bank)[0][0] == f"Rack 1 has lost its power.\n\n{ASKED[0][0]}"


def test_a_pair_may_name_its_partner_by_an_options_id():
    options = [{"id": "of_nodes", "text": "sinfo"}, {"id": "of_jobs", "text": "squeue"}]
    pairs = [{"item": "List jobs", "id_of": "of_jobs"}, {"item": "List nodes", "id_of": "of_nodes"}]
    bank = json.dumps([{"question": "Match the commands.", "options": options, "answer": pairs}])
    [draft] = read_bytes(bank.encode(), "bank.json").drafts
    assert draft.note.answer == "List jobs → squeue\nList nodes → sinfo"


def test_options_that_are_the_pairs_are_no_order():
    pairs = ["sinfo: nodes", "squeue: jobs", "sacct: history"]
    bank = [{"question": "Match each command.", "options": pairs, "answer": ["A", "B", "C"]}]
    assert cards(bank) == [("Match each command.", pairs, pairs)]


def with_ids(name, ids="s0 s1 s2"):
    return [
        {
            "question": stem,
            "correct": [f"s{'ABC'.index(key)}"],
            name: [{"id": id_, "text": text} for id_, text in zip(ids.split(), texts, strict=True)],
        }
        for stem, texts, key in ASKED
    ]


def test_the_list_that_the_key_names_holds_the_options_whatever_it_is_called():
    assert cards(with_ids("questions")) == CARDS


def test_a_key_that_two_options_have_as_their_id_is_held():
    assert cards(with_ids("options", "s0 s1 s1")) == [CARDS[1], CARDS[3]]


def test_ids_without_their_options_are_no_answers():
    assert (
        cards([{"question": stem, "answer": f"opt{'ABC'.index(key)}"} for stem, _, key in ASKED])
        == []
    )


def test_answers_that_often_come_alone_are_all_right():
    bank = [{"question": stem, "answers": [right(texts, key)]} for stem, texts, key in ASKED]
    bank[0]["answers"].append("sbatch job.sh")
    first, *_ = read_bytes(json.dumps(bank).encode(), "bank.json").drafts
    assert (first.note.answer, first.note.held) == ("sbatch\nsbatch job.sh", None)


def test_a_letter_is_no_answer_to_an_entry_that_has_lost_its_options():
    assert cards([*PLAIN, {"question": "Drag each step into place.", "answer": "A."}]) == CARDS


@pytest.mark.parametrize(
    ("opening", "correct"),
    [("Answer: B", (1,)), ("Correct\nAnswer - A and C", (0, 2)), ("Your answer: B", None)],
)
def test_a_bank_without_keys_may_open_its_explanations_with_them(opening, correct):
    entry = {"options": ["sinfo", "squeue", "sacct"], "rationale": f"{opening}\nSee the manual."}
    bank = [{"question": f"Which command does job {n}?", **entry} for n in range(3)]
    note = read_bytes(json.dumps(bank).encode(), "bank.json").drafts[0].note
    assert (note.correct, note.explanation == "See the manual.") == (correct, bool(correct))
