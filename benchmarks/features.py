"""Every feature through command line and window, small and large. Prints Markdown tables."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import commands
from benchmarks.versus_anki import measured

EVERYDAY_CARDS = 1000
ANSWERS = 2000
_CARDS_PER_QUESTION = 10  # a file to import is a tenth of the collection's size
# PySide is loaded as the program loads it.
_INTERACTIONS = """import runpy, gpucards.ui.binding
gpucards.ui.binding.load_qt()
runpy.run_module("benchmarks.interactions", run_name="__main__")"""
_CARDS_PER_ANSWER = 5


def generated(root, cards, questions):
    folder = root / f"{cards}-{questions}"
    if not folder.exists():
        folder.mkdir(parents=True)
        command = [sys.executable, "-m", "benchmarks.generated", folder, str(cards), str(questions)]
        subprocess.run(command, check=True)
    return folder


def print_table(headings, rows):
    print(f"\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def print_costs(title, unit, second, by_size):
    """For each size the time and a second figure, then how the time grew from first to last."""
    first, *_, last = [*by_size.values()] * 2
    headings = [each for size in by_size for each in (f"{size:,} {unit} (ms)", second)]
    rows = [
        [name, *(f"{value:,.0f}" for costs in by_size.values() for value in costs[name])]
        for name in first
    ]
    if len(by_size) > 1:
        headings.append("growth")
        rows = [[*row, f"{last[row[0]][0] / first[row[0]][0]:.1f}x"] for row in rows]
    print_table([title, *headings], rows)


def command_line(root, folders):
    everyday = min(EVERYDAY_CARDS, *folders)
    folder = folders.get(everyday) or generated(root, everyday, 0)
    costs = {everyday: commands.quick(folder)}
    print_costs("everyday command", "cards", "peak MB", costs)
    files = {cards // _CARDS_PER_QUESTION: folder for cards, folder in folders.items()}
    costs = {questions: commands.imports(folder, questions) for questions, folder in files.items()}
    print_costs("import", "questions", "peak MB", costs)
    costs = {cards: commands.whole_collection(folder) for cards, folder in folders.items()}
    print_costs("command", "cards", "peak MB", costs)


def window(folders):
    """The same paste, the largest, goes into each collection."""
    pasted = folders[max(folders)] / "exam.txt"
    answers = min(ANSWERS, min(folders) // _CARDS_PER_ANSWER)
    seen = {
        cards: measured(sys.executable, "-c", _INTERACTIONS, folder, pasted, answers)
        for cards, folder in folders.items()
    }
    title = f"window, with {max(folders) // _CARDS_PER_QUESTION:,} questions to paste"
    print_costs(title, "cards", "longest stall", {size: seen[size]["jobs"] for size in seen})
    levels = [each["levels"] for each in seen.values()]
    print_table(
        ["window", *(f"{cards:,} cards" for cards in seen)],
        ([name, *(f"{each[name]:.1f}" for each in levels)] for name in levels[0]),
    )


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000], help="in cards")
    parser.add_argument("--only", choices=["commands", "window"])
    parser.add_argument("--keep", type=Path, help="a folder for the generated files, to reuse them")
    options = parser.parse_args(arguments)
    with TemporaryDirectory() as scratch:
        root = Path(options.keep or scratch)
        folders = {n: generated(root, n, n // _CARDS_PER_QUESTION) for n in sorted(options.sizes)}
        if options.only != "window":
            command_line(root, folders)
        if options.only != "commands":
            window(folders)


if __name__ == "__main__":
    main()
