from itertools import product

import pytest

from gpucards.formats.records import Record
from gpucards.importing.files.sources import read_bytes
from gpucards.importing.records import front_options
from gpucards.importing.records.front_options import with_plain_options

STEMS = [
    "Which command lists jobs?",
    "Which two tools list jobs?",
    "What does the exhibit show?",
    "The usual limit is:",
    "3. Which tool is best?",
]
OPTIONS = [
    ("sinfo", "squeue", "sacct"),
    ("--gres", "nvidia-smi -q", "/etc/slurm.conf", "All of the above"),
    ("2", "1", "3.5", "40 GB"),
    ("It waits.", "It runs", "It fails."),
    ("sinfo", "squeue", "sacct - correct"),
    ("sinfo", "squeue", "squeue"),
    ("Memory", "Disks", "A and B"),
]


def test_a_plain_cell_is_parted_without_the_finder():
    plain = with_plain_options(Record("Which lists jobs? A. sinfo B. squeue C. sacct"), "B")
    assert (plain.stem, plain.marked) == ("Which lists jobs?", (1,))
    assert [option.text for option in plain.options] == ["sinfo", "squeue", "sacct"]


@pytest.mark.parametrize("label", [" {}. ", " ({}) ", "\n{}) "])
@pytest.mark.parametrize("letters", ["ABCD", "abcd"])
def test_the_short_cut_gives_what_the_finder_gives(label, letters, monkeypatch):
    rows = ["Front\tBack"]
    for stem, texts in product(STEMS, OPTIONS):
        listed = [label.format(letters[at]) + text for at, text in enumerate(texts)]
        answers = ("B", "c", "F", "A, B", texts[1], listed[1].strip())
        rows += (f'"{stem}{"".join(listed)}"\t{answer}' for answer in answers)
    data = "\n".join(rows).encode()
    quick = read_bytes(data, "bank.tsv").drafts
    monkeypatch.setattr(front_options, "with_plain_options", lambda *_: None)
    assert quick == read_bytes(data, "bank.tsv").drafts
