import pytest

from tests.importing.questions.reading import keys, notes

TASKS = [
    ("Drain the node gpu07 for repair.", "scontrol update node=gpu07 state=drain --verbose"),
    ("Submit train.sh with two GPUs.", "sbatch --gpus=2 train.sh"),
    ("Nobody knows why job 81 waits.", "squeue --job 81 --start"),
    ("Show the partitions in short.", "sinfo --summarize"),
]
FENCED = "```\n{command}\n```\n"
RATED = "QUESTION {n}\n{task}\nA. Mastered\nB. Not Mastered\nAnswer: A\n"


def page(entry, title="# Slurm\n"):
    entries = (entry.format(n=n, task=one[0], command=one[1]) for n, one in enumerate(TASKS, 1))
    return "\n".join([title, *entries])


def solved(text):
    found = notes(text, markdown="```" in text)
    return [(note.stem, note.answer.strip("`\n")) for note in found if not note.held]


@pytest.mark.parametrize(
    "text",
    [
        page("### {task}\n<details><summary>show</summary>\n\n" + FENCED + "</details>\n"),
        page("{n}. {task}\n<details><summary>Solution</summary>\n\n" + FENCED + "</details>\n"),
        page("## Task {n}:\n{task}\n### Solution:\n" + FENCED),
        page("## Task {n}\n{task}\n" + FENCED),
        page("{n}. {task}\n" + FENCED, title="# Slurm exercises\n"),
        page("QUESTION {n}\n{task}\n\n{command}\n", title=""),
        page(RATED + "Explanation:\n{command}\n"),
    ],
)
def test_a_task_is_answered_by_its_commands(text):
    assert solved(text) == TASKS


@pytest.mark.parametrize(
    "text",
    [
        page("{n}. {task}\n" + FENCED, title="# Setting up a cluster\n"),
        page("{n}. {task}\n" + FENCED, title="# A small app that makes a practice exam for you\n"),
        page("### {task}\n<details><summary>Output</summary>\n\n" + FENCED + "</details>\n"),
        page("## Task {n}\n{task} Start from the following script:\n" + FENCED),
        page("## Task {n}\n{task}\n<details><summary>Hint</summary>\n\n" + FENCED + "</details>\n"),
        page("## Task {n}\n{task}\n\n**Usage:**\n" + FENCED),
        page(RATED),
    ],
)
def test_steps_hints_and_exhibits_are_no_solutions(text):
    assert solved(text) == []


def test_the_requirements_of_a_task_are_no_options():
    task = "Create a partition named gpu.\n\n- It has four nodes.\n- Jobs last a day."
    text = f"# Exercise 1\n{task}\n# Solution\n```\nscontrol create partition=gpu\n```"
    assert solved(text) == [(task, "scontrol create partition=gpu")]


@pytest.mark.parametrize("answer", ["B", "squeue"])
def test_a_choice_may_be_explained_with_code(answer):
    text = f"1. Jobs are listed by\n- sinfo\n- squeue\n\nAnswer:\n{answer}\n\n```\nsqueue -l\n```"
    assert keys(text, markdown=True) == ["B"]


def test_empty_options_leave_a_question_to_fill_in():
    asked = "QUESTION 1\nWhich file lists the GPUs?\nA.\nB.\nC.\nD.\nCorrect Answer:"
    text = f"{asked}\nSection: (none)\nExplanation:\nAnswer: gres.conf"
    assert solved(text) == [("Which file lists the GPUs?", "gres.conf")]
    assert solved(f"{asked} B") == []
