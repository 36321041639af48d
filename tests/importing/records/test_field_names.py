"""One disturbance at a time, to a bank that reads well as a table and as JSON."""

import csv
import io
import json

import pytest

from gpucards.importing.files.sources import read_bytes

ASKED = [
    ("Which command submits a script?", ["plain srun", "plain sbatch", "plain squeue"], 1),
    ("Which tool lists the GPUs?", ["nvidia-smi -L", "lsblk -a", "ibstat -l"], 0),
    ("Which daemon runs on each node?", ["the slurmctld", "the slurmdbd", "the slurmd one"], 2),
]
CARDS = [(stem, options, (key,)) for stem, options, key in ASKED]


def cards(text, name):
    notes = (draft.note for draft in read_bytes(text.encode(), name).drafts)
    return [(n.stem, [one.text for one in n.options], n.correct) for n in notes if not n.held]


def as_json(headings, rows):
    return cards(json.dumps([dict(zip(headings, row, strict=True)) for row in rows]), "bank.json")


def as_table(headings, rows):
    csv.writer(text := io.StringIO()).writerows([headings, *rows])
    return cards(text.getvalue(), "bank.csv")


@pytest.mark.parametrize("saved", [as_table, as_json])
@pytest.mark.parametrize(
    "headings",
    [
        "question,optionOne,optionTwo,optionThree,answer",
        "question,first choice,second choice,third choice,answer",
        "question,options/0,options/1,options/2,answer",
        "question,A选项,B选项,C选项,questionAnswer",
        "question,Distractor A,Distractor B,Distractor C,answer",
        "question,A,B,C,answer_en",
        "question,A,B,C,Answer 1",
        "question,A,B,C,Answers",
        "subject,A,B,C,answer",
    ],
)
def test_other_names_give_the_same_cards(saved, headings):
    rows = [[stem, *options, "ABC"[key]] for stem, options, key in ASKED]
    assert saved(headings.split(","), rows) == CARDS


@pytest.mark.parametrize(
    "headings",
    ["Q,Text,A,B,C,Answer", "Wrong,Question,A,B,C,Answer", "No,Question,Options,,,Answer"],
)
def test_a_column_of_numbers_is_neither_question_nor_option(headings):
    rows = [[at, stem, *each, "ABC"[key]] for at, (stem, each, key) in enumerate(ASKED, 1)]
    assert as_table(headings.split(","), rows) == CARDS


@pytest.mark.parametrize(
    "cell",
    [
        lambda texts: [{"id": one, "text": text} for one, text in zip("ABC", texts, strict=True)],
        lambda texts: {"text": texts, "label": [*"ABC"]},
    ],
)
def test_a_cell_may_hold_its_options_as_json_objects(cell):
    rows = [[stem, json.dumps(cell(each)), "ABC"[key]] for stem, each, key in ASKED]
    assert as_table(["question", "choices", "answer"], rows) == CARDS


def test_keys_that_count_from_one_outweigh_columns_that_count_from_zero():
    rows = [[stem, *options, key + 1] for stem, options, key in ASKED]
    assert as_table(["question", "option0", "option1", "option2", "answer"], rows) == CARDS


@pytest.mark.parametrize("saved", [as_table, as_json])
@pytest.mark.parametrize("name", ["Answer", "correct_answer_"])
def test_a_key_may_take_a_field_for_each_right_option(saved, name):
    rows = [[stem, *options, "A", "C"] for stem, options, _ in ASKED]
    found = saved(["question", *"ABC", f"{name}1", f"{name}2"], rows)
    assert [right for *_, right in found] == [(0, 2)] * 3


def test_a_key_may_string_whole_options_together():
    rows = [[stem, options, " ".join(options[1:])] for stem, options, _ in ASKED]
    assert [right for *_, right in as_json(["q", "options", "answer"], rows)] == [(1, 2)] * 3


@pytest.mark.parametrize(
    "inner",
    [
        [{"content": "Is it not A?", "answer": "A"}],
        {"es": {"question": "¿Cuál es?", "options": ["uno", "dos", "tres"]}},
    ],
)
def test_what_looks_like_a_question_within_one_does_not_replace_it(inner):
    rows = [[stem, options, "ABC"[key], inner] for stem, options, key in ASKED]
    assert as_json(["question", "options", "answer", "discussion"], rows) == CARDS


def test_entries_may_stand_under_their_numbers_and_name_their_parts_differently():
    names = ["description", "description", "question"]
    bank = {
        at: {name: stem, "options": options, "answer": "ABC"[key]}
        for at, name, (stem, options, key) in zip("123", names, ASKED, strict=True)
    }
    assert cards(json.dumps(bank), "bank.json") == CARDS


def test_english_is_taken_from_among_any_languages():
    rows = [[{"sv": "Vilken är det?", "en": stem}, each, each[key]] for stem, each, key in ASKED]
    assert as_json(["question", "options", "answer"], rows) == CARDS


@pytest.mark.parametrize("tag", ["p", "code"])
def test_tags_around_options_go_though_the_question_has_none(tag):
    rows = [
        [stem, [f"<{tag}>{one}</{tag}>" for one in each], "ABC"[key]] for stem, each, key in ASKED
    ]
    assert as_json(["question", "options", "answer"], rows) == CARDS


@pytest.mark.parametrize(
    ("back", "expected"), [("Jobs.<br>And steps.", "Jobs.\nAnd steps."), ("Use <br> here", None)]
)
def test_a_break_in_an_answer_is_text_only_where_it_stands_alone(back, expected):
    [draft] = read_bytes(f"Front,Back\nWhat is it?,{back}".encode(), "bank.csv").drafts
    assert draft.note.answer == (expected or back)


@pytest.mark.parametrize("form", ["{} - {}", "[{}] {}", "（{}）{}", "Option {}: {}", "**{}.** {}"])
def test_options_lose_their_labels_in_any_form(form):
    rows = [[stem, [*map(form.format, "ABC", each)], "ABC"[key]] for stem, each, key in ASKED]
    assert as_json(["question", "options", "answer"], rows) == CARDS


def test_letters_are_no_answers_though_the_table_opens_with_other_rows():
    rows = [["Which lists jobs?", answer] for answer in ["squeue", *"BACD"]]
    assert as_table(["question", "answer"], rows) == []
