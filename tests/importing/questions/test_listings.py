"""Scripts, settings and output that stand in a question without a fence."""

import pytest

from tests.importing.questions.reading import key, notes, only, options

OPTIONS = "A. Drain the node\nB. Reset the GPU\nC. Reboot\nAnswer: B"


def test_a_key_in_yaml_is_no_answer():
    stem = "A pod has:\ntolerations:\n- key: a\n  effect: NoSchedule\nWhat should be done?"
    note = only(f"1. {stem}\n{OPTIONS}")
    assert (note.stem, key(note)) == (stem, "B")


def test_a_list_in_yaml_stays_in_its_option():
    note = only("1. Which is valid?\nA. args: run\nB. args:\n  - run\n  - now\nC. run\nAnswer: B")
    assert options(note) == ["args: run", "args:\n  - run\n  - now", "run"]


def test_ticks_in_a_stem_give_no_key():
    note = only(f"Question 1\nThe checks show:\n✓ Driver\n✗ NVLink\nWhat is next?\n{OPTIONS}")
    assert (options(note), note.correct) == (["Drain the node", "Reset the GPU", "Reboot"], (1,))


def test_a_comment_in_a_script_is_no_heading():
    script = "#!/bin/bash\n#SBATCH -N 2\n\n# load modules\nmodule load cuda"
    note = only(f"1. A job runs:\n\n{script}\n\nWhat helps?\n{OPTIONS}", markdown=True)
    assert note.stem.replace("\\#", "#") == f"A job runs:\n\n{script}\n\nWhat helps?"


def test_an_unnumbered_question_keeps_the_program_that_it_brings_in():
    program = "Given:\nint main() {\n\n    run();\n\n    return 0;\n}"
    assert only(f"{program}\n\nWhat helps?\n\n{OPTIONS}").stem == f"{program}\n\nWhat helps?"


def test_the_last_option_keeps_lines_that_open_other_options():
    texts = ["1\n2", "ERROR\n1\n2", "0\n2", "0\nERROR\n1\n2"]
    listed = "\n\n".join(f"{letter}. {text}" for letter, text in zip("ABCD", texts, strict=True))
    assert options(only(f"Question 1\nWhat is printed?\n\n{listed}\n\nAnswer: D")) == texts


def test_a_list_of_needs_is_parted_from_the_options_under_it():
    needs, offered = "- Low cost\n- No downtime", "- Drain\n- Reset\n- Update\n- Replace"
    note = only(f"Question 1\nWhat meets these needs?\n{needs}\n\n{offered}\n\nAnswer: Reset")
    assert (note.stem.endswith(needs), len(note.options), key(note)) == (True, 4, "B")


@pytest.mark.parametrize(("plain", "right"), [("- [ ] ", "- [x] "), ("- ", "- ✅ ")])
def test_an_item_may_be_a_list_of_steps(plain, right):
    steps = ["1. Drain\n2. Reboot", "1. Reset\n2. Test", "1. Update\n2. Reboot"]
    listed = "\n".join(
        label + text for label, text in zip((plain, right, plain), steps, strict=True)
    )
    note = only(f"1. Which order is right?\n{listed}")
    assert (options(note), key(note)) == (steps, "B")


def test_output_in_paragraphs_of_its_own_belongs_to_the_question_that_brings_it_in():
    asked = "Which option gives the following output?"
    shown = "nodes = {\n\n}\n\nfirst node is idle,\n\nsecond node is drained\n\nthird node is down"
    text = f"1. What then?\n{OPTIONS}\n\n{asked}\n\n{shown}\n\n{OPTIONS}"
    assert notes(text)[1].stem == f"{asked}\n\n{shown}"
