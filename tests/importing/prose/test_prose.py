from pathlib import Path

import pytest

from gpucards.domain.faces import face
from gpucards.formats.markdown.document import read_markdown
from gpucards.formats.text import read_text
from gpucards.importing.prose import find_facts

CORE = Path(__file__).parents[4] / "shared/exam-text/core"


def faces(document):
    return [face(draft.note, 0) for draft in find_facts(document, "guide")]


def cards(text):
    return [(one.front.partition("\n\n")[2], one.answer) for one in faces(read_text(text))]


@pytest.mark.parametrize(
    ("text", "front", "answer"),
    [
        ("--time sets the longest run.", "Which option sets the longest run?", "--time"),
        ("The sinfo command lists all partitions.", "Which command lists all partitions?", "sinfo"),
        ("sacct is used to list past jobs.", "What is used to list past jobs?", "sacct"),
        ("A job may run for at most 48 hours.", "A job may run for at most [...] hours.", "48"),
        (
            "• Maximum 2 nodes: A test job can use no more than 2 nodes (e.g., -N 2)",
            "A test job can use no more than [...] nodes.",
            "2",
        ),
        (
            "You can hold a job back with the --hold option.",
            "You can hold a job back with the [...] option.",
            "--hold",
        ),
        (
            "A partition is a named group of nodes.",
            "What is a partition?",
            "A named group of nodes.",
        ),
        ("- NVLink: a direct link between GPUs", "What is NVLink?", "A direct link between GPUs."),
        ("Try Multi-Instance GPU (MIG) today.", "What does MIG stand for?", "Multi-Instance GPU"),
        (
            "To list your own jobs, run:\n\n$ squeue --me",
            "Which command would you run to list your own jobs?",
            "squeue --me",
        ),
        (
            "Check the state of the links:\n\n$ ibstat -s",
            "Which command would you run to check the state of the links?",
            "ibstat -s",
        ),
        (
            "To drain a node, run:\n\n.. code-block:: sh\n\n   # as root\n   drain gpu1\n\nDone.",
            "Which command would you run to drain a node?",
            "drain gpu1",
        ),
        (
            "-t, --time=<minutes>\nLimits the length of a run.",
            "Which option limits the length of a run?",
            "--time",
        ),
        ("The default partition is batch.", "The default partition is [...].", "batch"),
    ],
)
def test_each_kind_of_fact_gives_one_card(text, front, answer):
    assert cards(text) == [(front, answer)]


def test_a_bare_limit_names_the_option_that_it_limits():
    found = cards("--time sets the longest run. Maximum value is 48 hours per job.")
    assert found[1] == ("The maximum value of --time is [...] hours per job.", "48")


def test_a_default_belongs_to_the_variable_that_heads_its_section():
    text = "NET_RETRIES\n---\n\nValues accepted\n^^^\n\nThe default is 7.\n\nOther\n---\n\n"
    found = cards(text + "The default is 9.")
    assert found == [("The default value of NET_RETRIES is [...].", "7")]


def test_a_card_names_its_page_and_heading_and_is_marked_generated():
    text = "Cluster guide\n\nLong jobs\n\nA job may run for\nat most 48 hours."
    [draft] = find_facts(read_text(text), "guide")
    assert draft.note.stem.startswith("Cluster guide › Long jobs\n\n")
    assert (draft.note.generated, draft.note.deck, draft.lines) == (True, "Cluster guide", (5, 6))


def test_a_heading_that_shows_the_answer_is_left_off():
    [card] = faces(read_text("Using sinfo\n\nThe sinfo command lists all partitions."))
    assert "sinfo" not in card.front


def test_a_table_of_options_asks_for_each_option():
    text = "# Jobs\n\n| Option | Description |\n|---|---|\n| `--time` | Set the **longest** run |"
    [card] = faces(read_markdown(text, lambda _: None))
    assert card.front.endswith("Which option lets you set the longest run?")
    assert card.answer == "`--time`"


def test_a_fact_stated_twice_gives_one_card():
    assert len(cards("Ask for at most 4 GPUs per job. The limit is 4 GPUs per job.")) == 1


@pytest.mark.parametrize(
    "text",
    [
        "- No limit set: the count of cores will be shared out",
        "To enable it, one needs to set MOUNT_HOME to any value.",
        "Covered by the General Public License (GPL) as usual.",
        "- Too complex: Changes that are hard to review",
        "The maximum is 4 GPUs per job.",
        "To deploy the sample, run:\n\n$ kubectl apply -f sample.yaml",
        "It allows at most 4 GPUs per job.",
        "See below to learn how you use the --mem option.",
        "This guide is a collection of tips for the exam.",
        "- Time Limit: 90 minutes\n- Format: multiple choice",
        "Slurm is a registered trademark of its makers.",
        "Cluster Design: A Guide for Operators, Example Press, 2019.",
        "--time sets the longest run. --limit sets the longest run.",
    ],
)
def test_what_cannot_stand_alone_gives_no_card(text):
    assert cards(text) == []


@pytest.mark.skipif(not CORE.exists(), reason="needs the reference texts")
def test_the_allocation_guide_gives_each_flag_and_limit():
    found = faces(read_text(next(CORE.glob("004*.txt")).read_text(encoding="utf-8")))
    flags = {"--mem", "--cpus-per-task", "--gres=gpu", "--ntasks", "nvidia-smi"}
    assert 10 <= len(found) <= 25
    assert {card.answer for card in found} >= flags | {"24", "15", "4", "8"}


@pytest.mark.parametrize(
    ("command", "count"),
    [("sudo apt-get update", 0), ("dnf clean all", 0), ("apt-get install slurm-wlm", 1)],
)
def test_routine_upkeep_makes_no_card(command, count):
    text = f"To prepare the packages of a node, run:\n\n```\n{command}\n```"
    assert len(faces(read_markdown(text, lambda _: None))) == count


def test_a_default_may_be_stated_without_a_subject():
    found = cards("NET_RETRIES\n---\n\nValues accepted\n^^^\n\nDefaults to 7.")
    assert found == [("The default value of NET_RETRIES is [...].", "7")]
