import json

import pytest

from gpucards.domain.errors import BadInput
from gpucards.importing.files.sources import read_bytes

OPTIONS = ["sinfo", "squeue"]
PLAIN = {"question": "Jobs?", "options": OPTIONS, "answer": "B"}


def reading(value, name="bank.json"):
    return read_bytes((value if isinstance(value, str) else json.dumps(value)).encode(), name)


def only(value, name="bank.json"):
    [draft] = reading(value, name).drafts
    return draft.note


def is_the_plain_card(note):
    right = [option.text for option in note.right_options]
    texts = sorted(option.text for option in note.options)
    return (note.stem, texts, right, note.held) == ("Jobs?", OPTIONS, ["squeue"], None)


@pytest.mark.parametrize(
    "rest",
    [
        {"choices": OPTIONS, "correctAnswer": "squeue"},
        {"options": ["A. sinfo", "B. squeue"], "answer": "B. squeue"},
        {"options": {"b": "squeue", "a": "sinfo"}, "answer": ["B"]},
        {"options": {"sinfo": False, "squeue": True}},
        {"options": OPTIONS, "answers": [2]},
        {"options": OPTIONS, "correct": [False, True]},
        {"answers": [{"text": "sinfo", "isCorrect": False}, {"text": "squeue", "isCorrect": True}]},
        {"picks": [{"text": "sinfo", "correct": 0}, {"text": "squeue", "correct": 1}]},
        {"options": [{"id": "x1", "text": "sinfo"}, {"id": "x2", "text": "squeue"}], "key": "x2"},
        {"option1": "sinfo", "option2": "squeue", "option3": None, "answer": "option2"},
        {"correct_answer": "squeue", "incorrect_answers": ["sinfo"]},
        {"a": OPTIONS, "c": 2},
        {"o": OPTIONS, "a": 2},
        {"lista": OPTIONS, "poprawna": "squeue"},
        {"lista": {"A": "sinfo", "B": "squeue"}, "poprawna": "B"},
        {"R1": "sinfo", "R2": "squeue", "R3": "", "answer": "squeue"},
        {"options": "sinfo|squeue", "answer": "B"},
        {"respuestas": [{"texto": "sinfo"}, {"texto": "squeue", "correcta": True}]},
    ],
)
def test_common_shapes_give_the_same_card(rest):
    assert is_the_plain_card(only([{"question": "Jobs?", **rest}]))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (json.dumps({"title": "Set", "description": "Mine", "parts": [{"items": [PLAIN]}]}), "b"),
        (f"```json\n{json.dumps([PLAIN])}\n```", "b.txt"),
        ("[{question: 'Jobs?', // asked\n options: ['sinfo', 'squeue',], answer: 'B'},]", "b.json"),
        ('const all = [/* one */ ["Jo" + "bs?", ["sinfo", "squeue"], "B"]];', "b.js"),
        (f"export const all = {json.dumps([PLAIN])};", "b.js"),
        (f"<html><p>Start</p><script>let all = {json.dumps([PLAIN])}</script>", "b.html"),
    ],
)
def test_a_bank_is_found_however_it_is_wrapped(text, name):
    assert is_the_plain_card(only(text, name))


def test_options_inside_the_body_are_found_and_the_title_is_no_question():
    body = "Jobs?\n\n**A:** sinfo\n\n**B:** squeue"
    assert is_the_plain_card(only([{"title": "Item 7", "body": body, "answer": "B"}]))


def test_letters_are_no_answers_where_the_options_were_not_found():
    entries = [{"question": "Jobs?", "picks": "sinfo or squeue", "answer": key} for key in "ABA"]
    assert all(draft.note.held for draft in reading(entries).drafts)


def test_a_question_is_told_by_its_form():
    assert is_the_plain_card(only([{"pytanie": "Jobs?", "options": OPTIONS, "answer": "B"}]))


@pytest.mark.parametrize("extra", [{"userPick": "squeue"}, {"stufe": 2}, {"default": "sinfo"}])
def test_a_pick_or_a_level_is_not_taken_for_the_key(extra):
    assert only([{"question": "Jobs?", "options": OPTIONS, **extra}]).held


def test_a_pair_in_another_language_is_a_front_and_a_back():
    note = only([{"pytanie": "Jobs?", "odpowiedz": "squeue"}])
    assert (note.stem, note.answer, note.held) == ("Jobs?", "squeue", None)


@pytest.mark.parametrize("values", [["A"] * 6, ["squeue", "Slurm", "Linux"]])
def test_a_member_that_fits_as_a_key_only_by_chance_is_none(values):
    entries = [{"question": "Jobs?", "options": OPTIONS, "gruppe": value} for value in values]
    assert all(draft.note.held for draft in reading(entries).drafts)


def test_f_and_b_are_a_front_and_a_back():
    note = only([{"d": "slurm", "f": "Jobs?", "b": "squeue"}])
    assert (note.stem, note.answer, note.held) == ("Jobs?", "squeue", None)


def test_a_pages_menu_does_not_displace_its_questions():
    menu = "<script>let menu = [{title: 'Home', description: 'Start here'}]</script>"
    page = f"<html>{menu}<p>1. Jobs?<p>A. sinfo<p>B. squeue<p>Answer: B"
    assert is_the_plain_card(only(page, "quiz.html"))


def test_json_lines_are_read():
    assert len(reading(f"{json.dumps(PLAIN)}\n" * 3, "bank.jsonl").drafts) == 3


@pytest.mark.parametrize(
    "change", [{"answer": 1}, {"answer": None}, {"correct": "A"}, {"image": "absent.png"}]
)
def test_a_doubtful_entry_is_held(change):
    assert only([PLAIN | change]).held


def test_one_zero_proves_how_the_whole_file_counts():
    drafts = reading([PLAIN | {"answer": 1}, PLAIN | {"answer": 0}]).drafts
    assert [draft.note.correct for draft in drafts] == [(1,), (0,)]


def test_styling_tags_go_unless_the_question_is_about_tags():
    styled = only([PLAIN | {"question": "What is <code>gpu:<n></code>?"}])
    literal = only([PLAIN | {"question": "Which tag does <b>this</b>?"}])
    assert (styled.stem, literal.stem) == ("What is gpu:<n>?", "Which tag does <b>this</b>?")


def test_an_object_of_questions_and_answers_gives_basic_cards():
    note = only({"Slurm": {"Which lists jobs?": "squeue"}})
    assert (note.stem, note.answer, note.tags) == ("Which lists jobs?", "squeue", ("Slurm",))


def test_an_entry_without_a_question_is_left_out_visibly():
    assert reading([PLAIN, PLAIN | {"question": None}]).notices == (
        "Left out 1 entry without a question.",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n{"question": "Jobs?" "answer"}]', "broken at line 2"),
        ("[" * 200 + "]" * 200, "nests deeper"),
        ("[" * 100_000, "nests deeper"),
        ('{"name": "tool", "version": "1"}', "no objects with a question"),
        ('{"panels": [{"title": "Load", "options": {"unit": "W"}}]}', "no objects"),
        ('{"menu.open": "Open a file", "menuSave": "Save the file"}', "no objects"),
    ],
    ids=["broken", "deep", "endless", "settings", "dashboard", "translations"],
)
def test_json_that_is_no_bank_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        reading(text)


@pytest.mark.parametrize(
    "entry",
    [
        {"q": "Jobs?", "o": OPTIONS, "a": 2, "d": "Slurm", "e": "It lists the queue."},
        {"question": "Jobs?", "options": OPTIONS, "stated_answer": ["B"]},
        {"soru": "Jobs?", "secenekler": OPTIONS, "dogruCevap": 2},
        {"question": {"text": "Jobs?", "options": OPTIONS}, "answer": {"key": "B", "why": "So."}},
        {"question": "Jobs?", "options": {"a": "sinfo", "b": "squeue", "correct": "b"}},
        {"question": "Jobs?", "answers": {"right": "squeue", "wrong": ["sinfo"]}},
        {"question": {"de": "Was?", "en": "Jobs?"}, "options": {"en": OPTIONS}, "answer": "B"},
        {"question": "Jobs?", "options": [{"value": "sinfo"}, {"value": "squeue", "answer": 1}]},
        {"question": "Jobs?", "options": [["sinfo", False], ["squeue", True]]},
        {"question": "Jobs?", "options": OPTIONS, "correct": {"squeue": True, "sinfo": False}},
        {
            "question": "Jobs?",
            "answers": [{"text": "sinfo", "weight": 0}, {"text": "squeue", "weight": 100}],
        },
        {
            "question": "Jobs?",
            "options": [{"a_id": 17, "caption": "sinfo"}, {"a_id": 18, "caption": "squeue"}],
            "answer": 18,
        },
        {
            "question": "Jobs?",
            "options": [{"value": "o1", "label": "sinfo"}, {"value": "o2", "label": "squeue"}],
            "answer": "o2",
        },
        {"question": "Jobs?", "choices": {"text": OPTIONS, "label": ["A", "B"]}, "key": "B"},
        {"question": "Jobs?", "options": [{"a": "sinfo", "b": "squeue"}], "answer": "b"},
        {"question": "Jobs?", "options": [{"A": "sinfo", "ok": 0}, {"B": "squeue", "ok": 1}]},
        {"question": "Jobs?", "answer": "squeue", "otherOptions": ["sinfo"]},
        {"qtxt": ["Jobs?"], "qanswers": [{"txt": ["sinfo"]}, {"txt": ["squeue"], "correct": True}]},
        {"Jobs?": {"options": OPTIONS, "answer": "B"}},
    ],
)
def test_nested_terse_and_parted_shapes_give_the_same_card(entry):
    assert is_the_plain_card(only([entry]))


@pytest.mark.parametrize(
    "options",
    [
        [{"text": "sinfo", "value": 0}, {"text": "squeue", "value": 1}],
        [{"text": "sinfo", "answerId": 0}, {"text": "squeue", "answerId": 1}],
        [{"text": "sinfo", "score": 1}, {"text": "squeue", "score": 3}],
        [{"text": "sinfo", "selected": False}, {"text": "squeue", "selected": True}],
        [{"text": "sinfo", "isIncorrect": False}, {"text": "squeue", "isIncorrect": True}],
        [{"label": "It does", "value": True}, {"label": "It does not", "value": False}],
        {"true": "sinfo", "false": "squeue"},
    ],
)
def test_an_order_a_score_or_a_pick_flags_no_option(options):
    assert only([{"question": "Jobs?", "options": options}]).held


@pytest.mark.parametrize("name", ["answer_count", "numCorrect", "userAnswer"])
def test_a_count_of_answers_is_no_key(name):
    assert only([{"question": "Jobs?", "options": OPTIONS, name: 2}]).held


@pytest.mark.parametrize(
    "script",
    [
        'const all: Item[] = [new Item("Jobs?", ["sinfo", "squeue"], "B")];',
        'const all = {one: {question: `Jobs?`, options: ["sinfo", "squeue"], answer: "B"}};',
        'let all = []; all.push({q: "Jobs?", options: ["sinfo", "squeue"], a: "B", f: () => 1})',
        'const all = [{q: "Jobs?"\n options: ["sinfo", "squeue"]\n answer: "B"}]; go({q: x, a: y})',
        '[{"question": "Jobs?"\n"options": ["sinfo", "squeue"]\n"answer": "B"}]',
    ],
)
def test_calls_code_and_missing_commas_do_not_hide_a_bank(script):
    assert is_the_plain_card(only(script, "bank.txt"))


def test_explanations_by_letter_become_notes():
    note = only([PLAIN | {"explanation": {"summary": "Queue.", "wrong": {"A": "Nodes."}}}])
    assert (note.explanation, [one.note for one in note.options]) == ("Queue.", ["Nodes.", ""])


def test_a_scenario_goes_before_each_of_its_questions():
    note = only([{"scenario": "A queue is long.", "questions": [PLAIN]}])
    assert note.stem == "A queue is long.\n\nJobs?"


def test_a_terse_number_that_comes_in_blocks_is_a_chapter():
    entries = [{"q": "Jobs?", "options": OPTIONS, "c": at // 6 + 1} for at in range(12)]
    assert all(draft.note.held for draft in reading(entries).drafts)
