"""Kills gpucards at random while it answers, imports, migrates and exports, then looks for loss.

Usage: python -m benchmarks.crashes [ROUNDS]
"""

import csv
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from gpucards.domain.reviews import Grade
from gpucards.services import importing, reading
from gpucards.services.checking import faults
from gpucards.services.collection import Collection
from gpucards.services.exporting import export
from gpucards.services.study import Session
from gpucards.store import schema

BATCH = 400  # cards in each import
LONGEST_LIFE_SECONDS = 0.25


def import_batch(collection, name):
    rows = "".join(f"Term {name} {n}\tMeaning {n}\n" for n in range(BATCH))
    importing.apply(collection, reading.read_paste(rows))


def acknowledge():
    print(flush=True)


def answer_forever(path):
    session = Session(Collection.open(path), practice=False)
    acknowledge()
    while session.current():
        session.answer(Grade.AGAIN)
        acknowledge()


def import_forever(path):
    collection = Collection.open(path)
    acknowledge()
    for number in count():
        import_batch(collection, number)
        acknowledge()


def export_forever(path):
    collection = Collection.open(path)
    acknowledge()
    while True:
        export(collection, path.with_suffix(".csv"))
        acknowledge()


def migrate_forever(path):
    """No later schema exists, so this one is made up. It goes through the real upgrade path."""

    def rewrite_every_note(db):
        db.execute("CREATE TABLE migrated (id INTEGER) STRICT")
        for (note_id,) in db.execute("SELECT id FROM notes").fetchall():
            db.execute("UPDATE notes SET explanation = 'migrated' WHERE id = ?", [note_id])
            time.sleep(0.0003)

    schema.MIGRATIONS.append(rewrite_every_note)
    schema.VERSION += 1
    acknowledge()
    Collection.open(path)
    acknowledge()
    time.sleep(60)


JOBS = {
    job.__name__: job for job in (answer_forever, import_forever, export_forever, migrate_forever)
}


def kill_during(job, path, seconds):
    """Returns how many steps the process had acknowledged."""
    command = [sys.executable, "-m", "benchmarks.crashes", job, str(path)]
    root = Path(__file__).parent.parent
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as process:
        assert process.stdout.readline(), f"{job} did not start"
        time.sleep(seconds)
        assert process.poll() is None, f"{job} ended by itself"
        process.kill()
        return len(process.stdout.readlines())


def losses(job, path, acknowledged):
    with closing(Collection.open(path)) as collection:
        found, value = faults(collection), collection.store.value
        reviews, notes = (value(f"SELECT count(*) FROM {table}") for table in ("reviews", "notes"))
        migrated = value("SELECT count(*) FROM notes WHERE explanation = 'migrated'")
        begun = value("SELECT count(*) FROM sqlite_master WHERE name = 'migrated'")
    # One more than was acknowledged may have reached the disk.
    allowed = (acknowledged, acknowledged + 1)
    if job == "answer_forever" and reviews not in allowed:
        found.append(f"{acknowledged} answers acknowledged, {reviews} stored")
    if notes / BATCH - 1 not in (allowed if job == "import_forever" else (0,)):
        found.append(f"{acknowledged} steps acknowledged, {notes} notes stored")
    if migrated != begun * notes:
        found.append(f"{migrated} of {notes} notes migrated")
    if job == "export_forever" and (acknowledged or path.with_suffix(".csv").exists()):
        with path.with_suffix(".csv").open(encoding="utf-8-sig") as file:
            if len(list(csv.DictReader(file))) != notes:
                found.append("the export is partial")
    return [f"{job}: {loss}" for loss in found]


def run(rounds, seed=1):
    """Returns every loss, and how many steps each job had acknowledged in all."""
    random, found, steps = Random(seed), [], Counter()
    with TemporaryDirectory() as scratch:
        start = Path(scratch, "start.db")
        with closing(Collection.open(start)) as collection:
            import_batch(collection, "first")
        for number in range(rounds):
            job = list(JOBS)[number % len(JOBS)]
            path = Path(shutil.copy(start, Path(scratch, f"{number}.db")))
            acknowledged = kill_during(job, path, random.uniform(0, LONGEST_LIFE_SECONDS))
            steps[job] += acknowledged
            found += losses(job, path, acknowledged)
    return found, steps


if __name__ == "__main__":
    if len(sys.argv) == 3:
        JOBS[sys.argv[1]](Path(sys.argv[2]))
    else:
        rounds = int(sys.argv[1]) if sys.argv[1:] else 200
        found, steps = run(rounds)
        print(f"{rounds} kills, {len(found)} losses; acknowledged: {dict(steps)}", *found, sep="\n")
        sys.exit(bool(found))
