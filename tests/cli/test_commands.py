import io
import subprocess
import sys

import pytest

from gpucards.cli.main import main

QUIZ = """1. Which flag asks for GPUs on each node?
A. --mem=<size>
B. --gres=gpu:<number>
Answer: B
Explanation: Generic resources count per node.

2. Which daemon keeps the accounts?
A. slurmd
B. slurmdbd
"""


@pytest.fixture
def quiz(tmp_path):
    (tmp_path / "quiz.txt").write_text(QUIZ)
    return tmp_path / "quiz.txt"


def assert_one_line_error(ran, cause):
    assert ran.status != 0
    assert cause in ran.err
    assert (ran.err.count("\n"), ran.out) == (1, "")


def test_import_prints_cards_as_the_contract_says(run, quiz):
    result = run("import", quiz, "--deck", "Slurm", "--json").json
    assert [result[name] for name in ("added", "updated", "unchanged", "held")] == [2, 0, 0, 1]
    assert result["cards"][0] == {
        "id": 1,
        "deck": "Slurm",
        "tags": [],
        "kind": "choice",
        "stem": "Which flag asks for GPUs on each node?",
        "options": ["--mem=<size>", "--gres=gpu:<number>"],
        "correct": [1],
        "option_notes": ["", ""],
        "answer": "",
        "explanation": "Generic resources count per node.",
        "held": None,
        "generated": False,
        "source": {"file": "quiz.txt", "line": 1},
        "schedule": {
            **{"due": None, "interval": 0, "ease": 2.5, "repetitions": 0},
            **{"lapses": 0, "reviews": 0, "suspended": False},
        },
    }
    again = run("import", quiz, "--json").json
    assert (again["added"], again["unchanged"], again["cards"]) == (0, 2, result["cards"])
    assert run("cards", "--json").json == {"cards": result["cards"]}


def test_a_key_file_settles_cards_that_were_imported_without_one(run, quiz, tmp_path):
    run("import", quiz)
    (tmp_path / "key.txt").write_text("1. B\n2. B\n")
    result = run("import", quiz, "--key", tmp_path / "key.txt", "--json").json
    assert (result["added"], result["updated"], result["held"]) == (0, 1, 0)


def test_a_dry_run_from_standard_input_writes_nothing(run, db, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(QUIZ.encode("utf-16"))))
    assert "Would add 2 cards" in run("import", "-", "--dry-run").out
    assert not db.exists()


@pytest.mark.parametrize("content", [b"", b"\0\1\2\xff" * 99, b"hello", None])
def test_bad_input_gets_one_line_and_changes_nothing(run, db, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.txt").write_bytes(content)
    assert_one_line_error(run("import", tmp_path / "bad.txt"), "bad.txt")
    assert not db.exists()


def test_one_bad_file_does_not_stop_the_others(run, quiz, tmp_path):
    (tmp_path / "empty.txt").touch()
    ran = run("import", tmp_path, "--json")
    assert (ran.status, ran.json["added"]) == (1, 2)
    assert "empty.txt" in ran.err


def test_answers_follow_sm2_and_the_study_day(run, quiz):
    run("import", quiz)
    times = ["2027-01-05T03:59", "2027-01-05T04:00", "2027-01-05T20:00", "2027-01-11"]
    states = [run("answer", 1, "good", "--at", at, "--json").json["schedule"] for at in times]
    assert [(state["due"], state["interval"], state["reviews"]) for state in states] == [
        ("2027-01-05", 1, 1),
        ("2027-01-11", 6, 2),
        ("2027-01-11", 6, 3),
        ("2027-01-26", 15, 4),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("answer", 99, "good"), "no card 99"),
        (("answer", 2, "good"), "held"),
        (("answer", 1, "fine"), "again"),
        (("answer", 1, "good", "--at", "soon"), "--at"),
        (("export", "out.doc"), ".csv"),
        (("export", "out.csv", "--deck", "Nope"), "no deck"),
        (("study", "Nope"), "no deck"),
        (("restore",), "sound"),
        (("frobnicate",), "No such command"),
    ],
)
def test_mistakes_get_one_line(run, quiz, arguments, cause):
    run("import", quiz)
    assert_one_line_error(run(*arguments), cause)


def test_queries_may_start_with_a_dash(run, quiz):
    run("import", quiz)
    for query in ("--gres=gpu", "-is:held"):
        assert [card["id"] for card in run("cards", query, "--json").json["cards"]] == [1]


def test_a_day_of_use_leaves_a_backup_that_mends_a_lost_collection(run, quiz, db):
    run("import", quiz)
    run("answer", 1, "good")
    db.write_bytes(b"")
    assert_one_line_error(run("cards"), "gpucards restore")
    assert run("restore").status == 0
    assert run("check").status == 0
    assert run("cards", "--json").json["cards"][0]["schedule"]["reviews"] == 1


def test_backup_prints_a_file_that_restore_takes(run, quiz):
    run("import", quiz)
    taken = run("backup").out.strip()
    run("answer", 1, "good")
    assert taken in run("backup", "--list").out
    run("restore", taken)
    assert run("stats", "--json").json["reviews"] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_points_to_the_commands(run, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert_one_line_error(run(), "gpucards --help")


@pytest.mark.parametrize("command", [[], ["stats"]])
def test_a_folder_is_not_taken_for_a_collection(run, db, command):
    db.mkdir()
    assert_one_line_error(run(*command), "is a folder")


def test_the_variable_names_the_collection_unless_the_option_does(run, db, quiz, monkeypatch):
    monkeypatch.setenv("GPUCARDS_DB", str(other := db.with_name("other.db")))
    assert main(["import", str(quiz)]) == 0
    assert (other.exists(), db.exists()) == (True, False)
    run("import", quiz)
    assert db.exists()


def test_a_shell_that_asks_for_completions_gets_no_window(monkeypatch, capsys):
    monkeypatch.setenv("_GPUCARDS_COMPLETE", "zsh_source")
    with pytest.raises(SystemExit):
        main([])
    assert "compdef" in capsys.readouterr().out


def test_commands_do_not_load_qt(db, quiz):
    command = [sys.executable, "-X", "importtime", "-m", "gpucards", "--db", db, "import", quiz]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "sqlite_utils" in imported
    assert "PySide6" not in imported


def test_importing_again_with_keys_from_settles_the_held_cards(run, tmp_path):
    bank = tmp_path / "bank.json"
    bank.write_text('[{"question": "Which?", "options": ["x", "y", "z"], "answer": 1}]')
    assert "--keys-from" in run("import", bank).out
    result = run("import", bank, "--keys-from", "0", "--json").json
    assert [result[name] for name in ("added", "updated", "held")] == [0, 1, 0]
    assert result["cards"][0]["correct"] == [1]


@pytest.mark.parametrize(("wording", "held"), [("Which?", 0), ("Which ones?", 1)])
def test_a_settled_card_with_too_few_keys_stays_ready_in_an_unedited_export(
    run, db, tmp_path, wording, held
):
    deck, card = tmp_path / "deck.md", "Which? (Choose two.)\n\n- [x] a\n- [ ] b\n- [ ] c\n\n"
    deck.write_text(f"<!-- gpucards deck -->\n# D\n\n---\n\n{card}<!-- checked: yes -->")
    run("import", deck)
    exported = tmp_path / "exported.md"
    run("export", exported)
    exported.write_text(exported.read_text().replace("Which?", wording))
    db.unlink()
    result = run("import", exported, "--json").json
    assert (result["added"], result["held"]) == (1, held)
