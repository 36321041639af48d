"""The command line, as whole processes, on what generated.py has left in a folder."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import corpus

IMPORTS = {
    "text": "exam.txt",
    "a results page without labels": "results.txt",
    "Markdown": "exam.md",
    "HTML": "exam.html",
    "PDF": "exam.pdf",
    "DOCX": "exam.docx",
    "CSV": "exam.csv",
    "XLSX": "exam.xlsx",
    "JSON bank": "exam.json",
    "GIFT": "exam.gift",
    "Moodle XML": "exam.xml",
    "deck file": "deck.md",
    "whole collection, with reviews": "collection.json",
}
_EXPORTS = (".csv", ".csv --reviews", ".xlsx", ".html", ".pdf", ".md", ".apkg", ".json")
QUICK_RUNS = 5
_RSS_UNITS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    ms: float
    peak_mb: float


def run(db, *arguments):
    """Its cost and output. A child's peak is never under its parent's, so ours must stay small."""
    command = [sys.executable, "-m", "gpucards", "--db", db, *arguments]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    ms = (time.perf_counter() - start) * 1000
    assert child.returncode == 0, (arguments, output)
    return Cost(ms, usage.ru_maxrss / _RSS_UNITS_PER_MB), output


def imports(folder, questions):
    costs = {}
    for name, file in IMPORTS.items():
        with TemporaryDirectory(dir=folder) as scratch:
            db = Path(scratch, "empty.db")
            costs[name], _ = run(db, "import", folder / file)
            found = json.loads(run(db, "stats", "--json")[1])
            assert (found["cards"], found["held"]) == (questions, 0), (name, found["cards"])
    return costs


def quick(folder):
    """Medians. The day's backup is taken first, as it is by the day's first answer."""
    costs = {}
    with TemporaryDirectory(dir=folder) as scratch:
        db = shutil.copy(folder / "studied.db", scratch)
        run(db, "answer", "1", "good")
        for name, arguments in {
            "--help": ["--help"],
            "stats": ["stats"],
            "stats --json": ["stats", "--json"],
            "cards WORD": ["cards", corpus.rare_word()],
            "answer": ["answer", "2", "good"],
        }.items():
            samples = [run(db, *arguments)[0] for _ in range(QUICK_RUNS)]
            costs[name] = Cost(*map(statistics.median, zip(*samples, strict=True)))
    return costs


def whole_collection(folder):
    costs = quick(folder)
    with TemporaryDirectory(dir=folder) as scratch:
        db = shutil.copy(folder / "studied.db", scratch)
        for name in ("plan, replaying the log", "plan again"):
            costs[name], _ = run(db, "plan", "Exam")
        for name in ("backup", "check"):
            costs[name], _ = run(db, name)
        for kind in _EXPORTS:
            suffix, *options = kind.split()
            costs[f"export {kind}"], _ = run(db, "export", Path(scratch, f"out{suffix}"), *options)
    return costs
