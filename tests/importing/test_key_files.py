import json

import pytest

from gpucards.domain.errors import BadInput
from gpucards.importing.files.sources import ReadOptions, read_bytes
from gpucards.services import pending
from gpucards.services.reading import read_paths

TABLE = "Question,A,B,C\nJobs?,sinfo,squeue,sacct\nNodes?,sinfo,squeue,sacct\n"
BANK = [{"question": stem, "options": ["sinfo", "squeue", "sacct"]} for stem in ("Jobs?", "Nodes?")]
TEXT = "1. Jobs?\nA. sinfo\nB. squeue\n\n2. Nodes?\nA. sinfo\nB. squeue\n"
KEY = "1. B\n2. A\n"


def keys_of(reading):
    return [None if draft.note.held else draft.note.correct for draft in reading.drafts]


@pytest.fixture
def keyed(tmp_path):
    def read(bank, key):
        (tmp_path / "key.txt").write_text(key)
        name, text = ("b.csv", bank) if isinstance(bank, str) else ("b.json", json.dumps(bank))
        return read_bytes(text.encode(), name, ReadOptions(key=tmp_path / "key.txt"))

    return read


def folder(path, files):
    for name, text in files.items():
        (path / name).write_text(text)
    return [path]


@pytest.mark.parametrize("bank", [TABLE, BANK], ids=["table", "json"])
@pytest.mark.parametrize("key", [KEY, "B\nA\n", "1,B\n2,A\n", "Question,Answer\n1,B\n2,A\n"])
def test_a_key_file_settles_a_table_or_a_bank(keyed, bank, key):
    read = keyed(bank, key)
    assert keys_of(read) == [(1,), (0,)]
    assert read.drafts[0].note.source.key_origin == "the key file"


def test_entries_are_matched_by_their_own_numbers(keyed):
    assert keys_of(keyed([BANK[0] | {"id": 2}, BANK[1] | {"id": 1}], KEY)) == [(0,), (1,)]


@pytest.mark.parametrize("key", ["1. B\n", KEY + "3. C\n"])
def test_unnumbered_entries_need_one_answer_each(keyed, key):
    read = keyed(BANK, key)
    assert keys_of(read) == [None, None]
    assert "one answer for each" in read.notices[0]


def test_a_key_file_that_disagrees_with_the_bank_holds_the_card(keyed):
    assert keys_of(keyed([entry | {"answer": "B"} for entry in BANK], KEY)) == [(1,), None]


@pytest.mark.parametrize(
    "names", [("set3.txt", "set3-key.txt"), ("Set 3 questions.txt", "Set 3 answer key.txt")]
)
def test_a_key_list_serves_the_file_whose_name_it_extends(tmp_path, names):
    paths = folder(tmp_path, {names[0]: TEXT, names[1]: KEY, "set30.txt": TEXT})
    batch = read_paths(paths)
    found = {reading.name: keys_of(reading) for reading in batch.readings}
    assert found == {names[0]: [(1,), (0,)], names[1]: [], "set30.txt": [None, None]}
    assert not batch.failures
    assert [file.reading for file in pending.read(paths).files] == list(batch.readings)


@pytest.mark.parametrize(
    "files",
    [
        {"set3.txt": TEXT, "other.txt": KEY},
        {"set3.txt": TEXT, "set3-part2-key.txt": KEY},
        {"set3.txt": TEXT, "set3.csv": TABLE, "set3-key.txt": KEY},
    ],
)
def test_a_key_list_without_one_such_file_is_passed_over(tmp_path, files):
    batch = read_paths(folder(tmp_path, files))
    assert not batch.failures
    assert not any(key for reading in batch.readings for key in keys_of(reading))
    assert any("passed over" in notice for one in batch.readings for notice in one.notices)


def test_a_list_of_cards_is_no_key_list(tmp_path):
    cards = "1. What lists jobs?\nAnswer: squeue\n\n2. What lists nodes?\nAnswer: sinfo\n"
    batch = read_paths(folder(tmp_path, {"set3.txt": TEXT, "set3-answers.txt": cards}))
    assert [len(reading.drafts) for reading in batch.readings] == [2, 2]


def test_a_key_list_alone_is_refused():
    with pytest.raises(BadInput):
        read_bytes(KEY.encode(), "key.txt")
