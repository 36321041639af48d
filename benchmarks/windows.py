"""Both real windows on the same collection, measured from the pixels.

Usage: python -m benchmarks.windows FOLDER ANKI_PYTHON, in a network namespace of its own.
"""

import json
import os
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from benchmarks import pixels
from benchmarks.timing import Samples

LAUNCHES = 5
ANSWERS_PER_LAUNCH = 15
ANSWER = "key to next card"


@dataclass(frozen=True)
class App:
    command: list[str]
    deck_rows: range  # of the screen: where decks and counts appear
    quiet_seconds: float  # longer than any pause in the middle of its painting
    to_study: list[str]
    to_leave_study: str
    to_table: str
    to_statistics: str
    to_close: str


def apps(folder, anki_python):
    anki = [anki_python, "-c", "import aqt; aqt.run()", "-b", str(folder / "anki-profile")]
    ours = [str(Path(sys.executable).with_name("gpucards")), "--db", str(folder / "ours.db")]
    home = "Control_L+1"
    return {
        # Anki repaints its toolbar well after its deck list, which is not held against it.
        "anki": App(anki, range(250, 460), 2, ["s", "s"], "d", "b", "t", "Escape"),
        "ours": App(
            ours, pixels.WHOLE, 0.4, ["Return"], "Escape", "Control_L+3", "Control_L+5", home
        ),
    }


def session(desk, app, samples):
    with ExitStack() as stack:
        process = []
        samples["launch"].append(
            desk.until_painted_ms(
                lambda: process.append(stack.enter_context(pixels.started(app.command))),
                quiet_seconds=3,
                rows=app.deck_rows,
            )
        )
        for key in app.to_study:
            desk.key_to_paint_ms(key, 1)
        for _ in range(ANSWERS_PER_LAUNCH):
            samples["key to answer shown"].append(desk.key_to_paint_ms("space", 0.25))
            samples[ANSWER].append(desk.key_to_paint_ms("3", 0.25))
        samples["memory while reviewing (MB)"].append(pixels.memory_mb(process[0]))
        desk.key_to_paint_ms(app.to_leave_study, 1)
        for name, key in (
            ("open card table", app.to_table),
            ("open statistics", app.to_statistics),
        ):
            samples[name].append(desk.key_to_paint_ms(key, app.quiet_seconds))
            desk.key_to_paint_ms(app.to_close, 1)
    time.sleep(0.5)


def main(folder, anki_python):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "Anki must have no network"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    os.environ |= {
        "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox",  # the namespace makes us root
        "ANKI_SINGLE_INSTANCE_KEY": str(folder / "anki-lock"),
        "XDG_CONFIG_HOME": str(folder / "config"),
    }
    results, both = {}, apps(folder, anki_python)
    # An imported log is replayed once. After that, readiness is part of opening statistics.
    subprocess.run([*both["ours"].command, "stats", "--readiness"], check=True, capture_output=True)
    taken = {name: Samples() for name in both}
    with pixels.desk() as desk:
        for app in both.values():
            session(desk, app, Samples())  # warms the caches
        for name in [*both] * LAUNCHES:  # in turns, so that a slow minute falls on both
            session(desk, both[name], taken[name])
    for name, samples in taken.items():
        slowest = statistics.quantiles(samples[ANSWER], n=100, method="inclusive")[-1]
        results[name] = samples.medians() | {f"{ANSWER}, p99": slowest}
    print(json.dumps(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
