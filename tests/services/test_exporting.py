import csv
import gc
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gpucards.domain.days import from_ms
from gpucards.domain.errors import BadInput, Cancelled, NotSaved
from gpucards.domain.media import media_name
from gpucards.domain.notes import Markup
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.formats.progress_tables import review_table
from gpucards.services import answers, histories, importing, notes, reading
from gpucards.services.checking import faults
from gpucards.services.collection import Collection
from gpucards.services.exporting import export
from gpucards.store import notes as stored_notes
from tests.builders import FakeClock, add_all, add_basics, all_cards, basic, choice

FORMULAS = ["=1+1", "+2", "--gres=gpu:<number>", "@SUM(A1)"]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def send(source, target, folder):
    export(source, folder / "all.json")
    return importing.apply(target, reading.read_paths([folder / "all.json"]))


@pytest.fixture
def laptop(tmp_path, clock):
    with closing(Collection.open(tmp_path / "laptop.db", clock)) as opened:
        yield opened


def test_progress_has_a_row_per_card_with_schedule_and_accuracy(collection, tmp_path):
    studied, _ = add_all(collection, [choice('Line one\n"two", 三'), basic(deck="Other")])
    answers.record(collection, studied, Grade.AGAIN)
    answers.record(collection, studied, Grade.GOOD)
    export(collection, tmp_path / "progress.csv", deck="my cards")
    (row,) = rows_of(tmp_path / "progress.csv")
    assert (row["question"], row["answer"]) == ('Line one\n"two", 三', "squeue")
    assert (row["due"], row["ease"], row["accuracy"]) == ("2027-01-05", "2.18", "0.5")


def test_the_review_log_has_the_columns_that_fsrs_tools_read(collection, tmp_path):
    answers.record(collection, add_basics(collection, 1)[0], Grade.EASY, duration_ms=1500)
    export(collection, tmp_path / "log.csv", per_review=True)
    (row,) = rows_of(tmp_path / "log.csv")
    assert (row["card_id"], row["review_rating"], row["review_duration"]) == ("1", "4", "1500")
    assert row["review_time"].startswith("2027-01-04T12:00:00.")


def test_text_that_looks_like_a_formula_stays_text(collection, tmp_path):
    add_all(collection, [basic(text, "a\x07b") for text in FORMULAS] + [basic("{=1}")])
    answers.record(collection, 1, Grade.GOOD)
    export(collection, tmp_path / "p.csv")
    export(collection, tmp_path / "p.xlsx")
    assert [r["question"] for r in rows_of(tmp_path / "p.csv")][:4] == [f"'{t}" for t in FORMULAS]
    sheet = openpyxl.load_workbook(tmp_path / "p.xlsx").active
    assert [(c.value, c.data_type) for c in sheet["E"][1:]] == [
        (t, "s") for t in [*FORMULAS, "{=1}"]
    ]
    assert sheet["H2"].value.date() == date(2027, 1, 5)


def test_an_export_never_replaces_the_collection(collection, tmp_path):
    (tmp_path / "link.csv").symlink_to(collection.path)
    with pytest.raises(BadInput, match="is the collection"):
        export(collection, tmp_path / "link.csv")


def test_a_failed_export_leaves_the_old_file_and_no_litter(collection, tmp_path):
    add_basics(collection, 1)
    target = tmp_path / "out" / "progress.csv"
    with pytest.raises(NotSaved, match="Cannot write"):
        export(collection, target)
    target.parent.mkdir()
    target.write_text("old")

    def cancel(_fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        export(collection, target, progress=cancel)
    assert [path.read_text() for path in target.parent.iterdir()] == ["old"]


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # XlsxWriter leaves its parts open
@pytest.mark.parametrize("suffix", [".xlsx", ".apkg", ".json", ".md", ".csv"])
def test_a_disk_that_fills_up_at_any_point_gives_one_message(collection, tmp_path, suffix):
    resource = pytest.importorskip("resource")
    add_basics(collection, 20)
    before, failures = resource.getrlimit(resource.RLIMIT_FSIZE), 0
    for size_bytes in (500, *range(1000, 16_000, 1000), 100_000, 200_000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, before[1]))
        try:
            export(collection, tmp_path / f"out{suffix}")
        except NotSaved as error:
            failures += 1
            assert f"out{suffix}" in str(error)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    gc.collect()  # a zip left open would now fail to close
    assert failures


def test_a_note_whose_cards_fall_in_two_batches_stays_one(
    collection, laptop, tmp_path, monkeypatch
):
    monkeypatch.setattr(histories, "_CARDS_AT_ONCE", 3)
    add_basics(collection, 2, reversed=True)
    answers.record(collection, 4, Grade.GOOD)
    send(collection, laptop, tmp_path)
    assert all_cards(laptop) == all_cards(collection)


def test_a_deck_file_has_each_note_once_under_its_own_deck(collection, tmp_path):
    written = [
        basic("1", deck="A::B", reversed=True),
        basic("2", deck="C"),
        basic("3", deck="A::B"),
    ]
    add_all(collection, written)
    export(collection, tmp_path / "all.md")
    (found,) = reading.read_paths([tmp_path / "all.md"]).readings
    assert [(each.note.deck, each.note.stem) for each in found.drafts] == [
        ("A::B", "1"),
        ("A::B", "3"),
        ("C", "2"),
    ]


@given(st.integers(0, 10**13))
def test_a_review_time_is_written_as_iso_8601(at_ms):
    review = Review(at_ms, date(2027, 1, 4), Grade.GOOD, ReviewKind.MOCK)
    (row,) = review_table([(1, [review])]).rows
    assert row[2] == from_ms(at_ms).isoformat(timespec="milliseconds")


texts = st.text(min_size=1, max_size=20).filter(str.strip)
any_note = st.builds(
    basic, texts, texts, reversed=st.booleans(), markup=st.sampled_from(Markup)
) | st.builds(choice, texts, st.lists(texts, min_size=2, max_size=5), explanation=texts)


@settings(max_examples=15)
@given(st.lists(st.tuples(any_note, st.lists(st.sampled_from(Grade), max_size=4)), max_size=5))
def test_json_into_an_empty_collection_restores_everything(studied):
    clock, picture = FakeClock(), media_name(b"picture", ".png")
    with (
        TemporaryDirectory() as name,
        closing(Collection.open(Path(name, "a.db"), clock)) as first,
        closing(Collection.open(Path(name, "b.db"), clock)) as second,
    ):
        first.save_settings(replace(first.settings, day_start_hour=6))
        notes.add(first, basic(media=(picture,), deck="A::B"), {picture: b"picture"})
        for note, grades in [*studied, (basic(), [Grade.GOOD])]:
            card_id = notes.add(first, note)
            for grade in grades:
                clock.advance(hours=15)
                answers.record(first, card_id, grade, chosen=(1,), duration_ms=7)
        with first.store.writing("Delete"):
            stored_notes.delete(first.store, [notes.card(first, card_id).note_id])
        send(first, second, Path(name))
        export(second, Path(name, "again.json"))
        assert Path(name, "again.json").read_bytes() == Path(name, "all.json").read_bytes()
        assert all_cards(second) == all_cards(first)
        assert (second.media(picture), second.settings.day_start_hour) == (b"picture", 6)
        assert send(first, second, Path(name)).reviews == 0
        assert faults(second) == []


def test_two_computers_merge_without_counting_twice(collection, laptop, clock, tmp_path):
    add_basics(collection, 2)
    answers.record(collection, 1, Grade.GOOD)
    send(collection, laptop, tmp_path)
    clock.advance(days=1)
    answers.record(laptop, 1, Grade.GOOD)
    notes.edit(laptop, 2, basic("Edited on the laptop"))
    clock.advance(days=6)
    answers.record(collection, 1, Grade.GOOD)
    for _ in range(2):
        send(laptop, collection, tmp_path)
        send(collection, laptop, tmp_path)
    first, second = all_cards(collection)
    assert (first.reviews, first.schedule.interval_days) == (3, 15)
    assert second.note.stem == "Edited on the laptop"
    assert all_cards(laptop) == [first, second]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-40], "not a whole collection"),
        (lambda data: data.replace(b'collection":1', b'collection":99'), "newer"),
        (lambda data: data.replace(b'"correct":[1]', b'"correct":[9]'), "note 1"),
    ],
)
def test_a_spoilt_json_export_is_refused(collection, tmp_path, damage, cause):
    add_all(collection, [choice()])
    export(collection, tmp_path / "all.json")
    with pytest.raises(BadInput, match=cause):
        reading.read_bytes(damage((tmp_path / "all.json").read_bytes()), "all.json")
