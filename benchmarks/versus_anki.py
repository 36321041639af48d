"""gpucards beside Anki, on the same generated collections in one run. Prints a Markdown table."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import corpus

NO_NETWORK = ["unshare", "--map-root-user", "--net"]
TURNS = 3  # the two take turns, so that a slow minute of the machine decides nothing


def measured(*command):
    output = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout
    return json.loads(output.splitlines()[-1])


def compare(cards, folder, anki_python, windows):
    corpus.write_tsv(folder / "cards.tsv", cards)
    sides = (
        (*NO_NETWORK, anki_python, "-m", "benchmarks.anki_library", folder),
        (sys.executable, "-m", "benchmarks.our_library", folder),
    )
    turns = [[measured(*side) for side in sides] for _ in range(TURNS)]
    anki, ours = (
        {name: median(run[name] for run in runs) for name in runs[0]}
        for runs in zip(*turns, strict=True)
    )
    if windows:
        seen = measured(
            *NO_NETWORK, sys.executable, "-m", "benchmarks.windows", folder, anki_python
        )
        anki, ours = seen["anki"] | anki, seen["ours"] | ours
    print(f"\n| {cards:,} cards (ms) | Anki | gpucards | ratio |\n|---|--:|--:|--:|")
    for name, value in ours.items():
        theirs, ratio = (
            (f"{anki[name]:,.1f}", f"{anki[name] / value:.1f}x") if name in anki else "--"
        )
        print(f"| {name} | {theirs} | {value:,.1f} | {ratio} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anki_python", help="the Python of an environment that has aqt")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000, 100_000])
    parser.add_argument("--no-windows", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder for the generated files")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for cards in arguments.sizes:
            folder = Path(arguments.keep or scratch, str(cards))
            folder.mkdir(parents=True, exist_ok=True)
            compare(cards, folder, arguments.anki_python, not arguments.no_windows)


if __name__ == "__main__":
    main()
