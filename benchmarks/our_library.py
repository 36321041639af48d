"""Our side of the library benchmark: the same work as in anki_library.py, undo included.

Usage: python -m benchmarks.our_library FOLDER. Leaves FOLDER/ours.db, made from Anki's package.
"""

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpus
from benchmarks.timing import Samples
from gpucards.cli import interpreter
from gpucards.domain.query import Sort
from gpucards.services import browse, importing, notes, reading
from gpucards.services.collection import Collection
from gpucards.services.exporting import export

PAGE = 40


def import_file(collection, path):
    batch = reading.read_paths([path])
    assert not batch.failures, batch.failures
    importing.apply(collection, batch)


def first_page(collection, query, sort=Sort.ADDED):
    ids = browse.find_ids(collection, query, sort, limit=PAGE)
    return [card.face for card in notes.cards_by_id(collection, ids)]


def measure(folder, scratch):
    samples = Samples()
    with (
        closing(Collection.open(scratch / "plain.db")) as collection,
        samples.timing("import a TSV without a header"),
    ):
        import_file(collection, folder / "plain.tsv")
    with closing(Collection.open(scratch / "first.db")) as collection:
        for name in ("import TSV", "the same TSV again"):
            with samples.timing(name):
                import_file(collection, folder / "cards.tsv")
    with closing(Collection.open(scratch / "second.db")) as collection:
        with samples.timing("import .apkg"):
            import_file(collection, folder / "anki.apkg")
        with samples.timing("index for search, in the background"):
            browse.update_index(collection)
        for _ in range(5):
            for name, arguments in {
                "search a common word": [corpus.common_word()],
                "search a rare word": [corpus.rare_word()],
                "sort by question": ["", Sort.QUESTION],
                "sort by due date": ["", Sort.DUE],
            }.items():
                with samples.timing(name):
                    first_page(collection, *arguments)
        with samples.timing("export .apkg"):
            export(collection, scratch / "ours.apkg")
    for old in folder.glob("ours.db-???"):  # an earlier run's log would damage the copy
        old.unlink()
    shutil.copy(scratch / "second.db", folder / "ours.db")
    return samples


if __name__ == "__main__":
    interpreter.tune()
    with TemporaryDirectory() as scratch:
        print(json.dumps(measure(Path(sys.argv[1]), Path(scratch)).medians()))
