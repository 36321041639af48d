import json

import pytest

from gpucards.domain.errors import BadInput
from tests.importing.records.test_json_banks import PLAIN, is_the_plain_card, only, reading

YAML = "- question: Jobs?\n  options: [sinfo, squeue]\n  answer: B\n"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (YAML, "bank.yml"),
        (YAML, "bank.txt"),
        (
            "set:\n- q: |\n    Jobs?\n  answers:\n  - {a: sinfo}\n  - {a: squeue, ok: true}",
            "b.yaml",
        ),
        (
            "<?xml version='1.0'?><set><item answer='B'><question>Jobs?</question>"
            "<option>sinfo</option><option>squeue</option></item></set>",
            "bank.xml",
        ),
        (
            "<quiz><question><text>Jobs?</text><choices><choice>sinfo</choice>"
            "<choice correct='true'>s<b>queue</b></choice></choices></question></quiz>",
            "bank.txt",
        ),
        (f"Here it is:\n\n```json\n{json.dumps([PLAIN])}\n```\n\nGood luck!", "chat.txt"),
        ('items = [\n  ("Jobs?", ["sinfo", "squeue"], "B"),  # the queue\n]', "bank.py"),
    ],
)
def test_a_bank_in_another_notation_gives_the_same_card(text, name):
    assert is_the_plain_card(only(text, name))


def test_yaml_options_stay_as_they_were_written():
    note = only("question: Which?\noptions: [No, 1.10, 0x1F]\nanswer: 0x1F", "bank.yaml")
    assert ([one.text for one in note.options], note.correct) == (["No", "1.10", "0x1F"], (2,))


def test_a_yaml_alias_does_not_multiply_a_list():
    text = "- &all\n  - {q: 'Jobs?', a: squeue}\n" + "- *all\n" * 3
    assert len(reading(text, "b.yaml").drafts) == 1


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("a: b\nc: d: e", "b.yaml", "YAML is broken at line 2"),
        ("[" * 500, "b.yaml", "nests deeper"),
        ("kind: Pod\nspec: {replicas: 2}", "b.yaml", "YAML has no entries"),
        ("<?xml version='1.0'?><pod><name>one</name></pod>", "b.xml", "XML has no elements"),
    ],
)
def test_what_is_no_bank_is_refused_with_the_cause(text, name, cause):
    with pytest.raises(BadInput, match=cause):
        reading(text, name)


@pytest.mark.parametrize(
    ("lookup", "key"), [("q.answer", (1,)), ("q.answer - 1", ()), ("q.at", ())]
)
def test_a_script_that_looks_up_its_key_shows_that_it_counts_from_zero(lookup, key):
    script = f"const all = {json.dumps([PLAIN | {'answer': 1}])}; show(q.options[{lookup}])"
    assert (only(script, "quiz.js").correct or ()) == key
