import sqlite3
import zipfile
from contextlib import closing
from datetime import date, datetime, timedelta

import pytest
import zstandard

from gpucards.domain.days import to_ms
from gpucards.domain.errors import BadInput, Cancelled
from gpucards.domain.faces import face
from gpucards.domain.media import media_name
from gpucards.domain.notes import Kind
from gpucards.domain.progress import unwatched
from gpucards.domain.reviews import ReviewKind
from gpucards.formats.anki import container, read_package
from gpucards.formats.markup import to_html
from gpucards.services import importing
from gpucards.services.checking import faults
from gpucards.services.reading import Batch
from tests.formats.anki.oracle import ZONES, add, add_type, export, read_export, today


def notes(reading):
    return [draft.note for draft in reading.drafts]


def log(anki, note, *entries):
    """Each entry is a local time, Anki's button and its type of review."""
    for moment, button, state in entries:
        at_ms = to_ms(datetime.fromisoformat(moment).astimezone())
        factor = 2500 if button else 0
        row = (at_ms, note.card_ids()[0], button, factor, state)
        anki.db.execute("insert into revlog values (?, ?, -1, ?, 1, 1, ?, 900, ?)", *row)


@pytest.mark.parametrize("legacy", [False, True])
def test_ankis_own_note_types_keep_their_kind(anki, tmp_path, legacy):
    basic = add(anki, "Basic", "Warp size?", "<b>32</b>", deck="GPU::CUDA", tags=["a::b"])
    add(anki, "Basic (and reversed card)", "MIG", "Multi-Instance GPU")
    add(anki, "Basic (type in the answer)", "List GPUs", "nvidia-smi -L")
    add(anki, "Cloze", "{{c1::A {{c2::grid::noun}}}} has blocks", "More")
    first, both_ways, typed, blanks = notes(read_export(anki, tmp_path, legacy))
    assert (first.uid, first.stem, first.answer) == (basic.guid, "Warp size?", "<b>32</b>")
    assert (first.deck, first.tags) == ("GPU::CUDA", ("a::b",))
    assert (both_ways.reversed, both_ways.answer) == (True, "Multi-Instance GPU")
    assert (typed.typed, typed.stem, typed.answer) == (True, "List GPUs", "nvidia-smi -L")
    assert (face(blanks, 1).front, blanks.explanation) == ("A [noun] has blocks", "More")


@pytest.mark.parametrize("legacy", [False, True])
def test_media_come_along_and_missing_ones_are_named(anki, tmp_path, legacy):
    anki.media.write_data("my rack.png", b"rack")
    anki.media.write_data("fan.mp3", b"fan")
    add(anki, "Basic", '<img src="my rack.png">[sound:fan.mp3]', '<img src="gone.png">')
    reading = read_export(anki, tmp_path, legacy)
    rack, fan = media_name(b"rack", ".png"), media_name(b"fan", ".mp3")
    assert reading.media == {rack: b"rack", fan: b"fan"}
    assert (notes(reading)[0].stem, notes(reading)[0].media) == (f'<img src="{rack}">', (rack, fan))
    assert "1 (“gone.png”)" in reading.notices[0]


def test_each_card_of_a_custom_type_shows_what_its_template_shows(anki, tmp_path):
    ask = (
        "{{Q}}{{#Unit}} in {{text:Unit}}{{#A}}?{{/A}}{{/Unit}}{{^Unit}}!{{/Unit}}{{hint:Tip}}",
        "{{Q}}<hr id=answer>{{A}}",
    )
    add_type(anki, "Sizes", ["Q", "A", "Unit", "Tip"], ask, ("{{Unit}}", "{{Tags}} {{Subdeck}}"))
    with_unit = add(anki, "Sizes", "Size", "80", "<i>GB</i>", "Even", deck="A::B", tags=["t"])
    add(anki, "Sizes", "Count", "8")
    size, unit, count = notes(read_export(anki, tmp_path))
    assert (size.stem, size.answer, size.explanation) == ("Size in GB?", "80", "Even")
    assert (unit.stem, unit.answer, unit.uid) == ("<i>GB</i>", "t B", f"{with_unit.guid}'1")
    assert count.stem == "Count!"


def test_a_blank_with_two_numbers_is_asked_on_both_cards(anki, tmp_path):
    add(anki, "Cloze", "{{c1,2::Eight}} GPUs, {{c2::two}} CPUs")
    (note,) = notes(read_export(anki, tmp_path))
    assert face(note, 0).front == "[...] GPUs, two CPUs"
    assert face(note, 1).front == "[...] GPUs, [...] CPUs"


def test_a_blank_whose_card_was_deleted_is_not_asked(anki, tmp_path):
    note = add(anki, "Cloze", "{{c1::A {{c2::grid::noun}}}} has blocks")
    anki.remove_cards_and_orphaned_notes(note.card_ids()[1:])
    reading = read_export(anki, tmp_path)
    assert notes(reading)[0].stem == "{{c1::A grid}} has blocks"
    assert "not asked" in reading.notices[0]


def test_scripts_and_image_occlusion_are_counted_and_named(anki, tmp_path):
    front = '{{Q}}<div style="display:none">{{A}}</div><script>reveal()</script>'
    add_type(anki, "Scripted", ["Q", "A"], (front, "{{A}}"))
    add(anki, "Scripted", "Area? [$]r^2[/$]", "Secret")
    add(anki, "Image Occlusion", "{{c1::image-occlusion:rect:left=.1:top=.1:width=.2:height=.2}}")
    reading = read_export(anki, tmp_path)
    assert [(note.stem, note.answer) for note in notes(reading)] == [(r"Area? \(r^2\)", "Secret")]
    assert reading.notices == (
        "Notes that show without their scripts: 1 (“Scripted”).",
        "Image occlusion notes left out: 1 (“Image Occlusion”).",
    )


@pytest.mark.parametrize(("key", "correct"), [("0 1", (1,)), ("0 1 0", None), ("0 0", None)])
def test_the_multiple_choice_add_on_gives_a_key_only_if_it_fits(anki, tmp_path, key, correct):
    add_type(anki, "AllInOne", ["Question", "Q_1", "Q_2", "Q_3", "Answers"], ("{{Question}}", ""))
    add(anki, "AllInOne", "Fastest?", "PCIe", "NVLink", "", key)
    (note,) = notes(read_export(anki, tmp_path))
    assert (note.kind, len(note.options), note.correct) == (Kind.CHOICE, 2, correct)
    assert bool(note.held) == (correct is None)


def test_due_days_match_in_every_zone(anki_in_each_zone, tmp_path):
    anki = anki_in_each_zone
    cards = add(anki, "Basic", "Q", "A").card_ids()
    anki.sched.set_due_date(cards, "30!")
    anki.sched.suspend_cards(cards)
    anki.set_user_flag_for_cards(2, cards)
    (history,) = read_export(anki, tmp_path).drafts[0].history
    assert history.schedule.due == today() + timedelta(30)
    assert (history.suspended, history.flagged, history.reviews) == (True, True, ())
    assert history.schedule.repetitions == 2  # so that the next pass builds on the 30 days


@pytest.mark.parametrize("zone", [*ZONES, "Europe/Berlin"])
def test_only_the_first_answer_of_a_study_day_is_scheduled(set_zone, anki, tmp_path, zone):
    set_zone(zone)
    log(
        anki,
        add(anki, "Basic", "Q", "A"),
        ("2025-10-25 23:00", 1, 0),
        ("2025-10-26 03:59", 3, 0),
        ("2025-10-26 04:00", 3, 1),
        ("2025-10-27 12:00", 3, 3),
    )
    (history,) = read_export(anki, tmp_path).drafts[0].history
    assert [(review.day, review.kind) for review in history.reviews] == [
        (date(2025, 10, 25), ReviewKind.SCHEDULED),
        (date(2025, 10, 25), ReviewKind.REPEAT),
        (date(2025, 10, 26), ReviewKind.SCHEDULED),
        (date(2025, 10, 27), ReviewKind.PRACTICE),
    ]


def test_a_reset_is_no_answer_and_ends_what_came_before(anki, tmp_path):
    log(anki, add(anki, "Basic", "Q", "A"), ("2025-05-01 12:00", 3, 1), ("2025-05-02 12:00", 0, 4))
    (history,) = read_export(anki, tmp_path).drafts[0].history
    (review,) = history.reviews
    assert history.reset_at_ms > review.at_ms


@pytest.mark.parametrize(
    "members",
    [{}, {"collection.anki2": b"text"}, {"collection.anki21b": b"text"}, {"collection.anki2": b""}],
)
def test_a_damaged_package_is_refused(tmp_path, members):
    with zipfile.ZipFile(tmp_path / "deck.apkg", "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    with pytest.raises(BadInput, match="Anki package"):
        read_package(tmp_path / "deck.apkg", unwatched)


def test_a_package_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(container, "MAX_UNPACKED_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / "deck.apkg", "w") as archive:
        archive.writestr("collection.anki21b", zstandard.compress(bytes(2**22)))
    with pytest.raises(BadInput, match="limit of 1 MB"):
        read_package(tmp_path / "deck.apkg", unwatched)


def test_reading_can_be_cancelled(anki, tmp_path):
    def cancel(_fraction):
        raise Cancelled

    add(anki, "Basic", "Q", "A")
    with pytest.raises(Cancelled):
        read_package(export(anki, tmp_path / "deck.apkg"), cancel)


@pytest.mark.parametrize("mark", ['class="option correct"', 'style="color: green"'])
def test_a_key_that_only_a_colour_marks_shows_in_bold(anki, tmp_path, mark):
    add_type(anki, "Quiz", ["Q", "Marked"], ("{{Q}}", "{{Marked}}<hr id=answer>See the manual."))
    question = "Which lists jobs?<div>sinfo</div><div {}>squeue</div>"
    add(anki, "Quiz", question.format(""), question.format(mark))
    (note,) = notes(read_export(anki, tmp_path))
    assert '<div>sinfo</div><div style="font-weight:bold">squeue' in to_html(
        note.answer, note.markup
    )


def tampered(anki, folder, *statements):
    """A legacy package whose database has been through the statements."""
    with zipfile.ZipFile(export(anki, folder / "sound.apkg", legacy=True)) as archive:
        file = archive.extract("collection.anki21", folder)
    with closing(sqlite3.connect(file)) as database:
        database.executescript(";".join(statements))
    with zipfile.ZipFile(folder / "odd.apkg", "w") as archive:
        archive.write(file, "collection.anki21")
    return folder / "odd.apkg"


def test_a_log_of_many_batches_arrives_whole_and_in_order(anki, tmp_path, monkeypatch):
    monkeypatch.setattr("gpucards.formats.anki.history._REVIEWS_AT_ONCE", 2)
    log(anki, add(anki, "Basic", "Q", "A"), *((f"2025-05-01 1{at}:00", 3, 1) for at in range(5)))
    (history,) = read_export(anki, tmp_path).drafts[0].history
    assert [review.kind for review in history.reviews] == [
        ReviewKind.SCHEDULED,
        *[ReviewKind.REPEAT] * 4,
    ]


@pytest.mark.parametrize("value", ["'soon'", "x'31'", "2.5", "-3", "1e18"])
def test_figures_of_any_type_import_as_possible_ones(anki, collection, tmp_path, value):
    log(anki, add(anki, "Basic", "Q", "A"), ("2025-05-01 12:00", 3, 1))
    package = tampered(
        anki,
        tmp_path,
        f"update revlog set time = {value}, ivl = {value}, factor = {value}",
        f"update cards set type = 2, ivl = {value}, factor = {value}, lapses = {value}",
        f"update notes set tags = {value}",
    )
    assert importing.apply(collection, Batch((read_package(package, unwatched),))).reviews == 1
    assert faults(collection) == []


@pytest.mark.parametrize(
    "damage",
    [
        "delete from col",
        "update col set conf = '[]'",
        """update col set conf = '{"rollover": "dawn"}'""",
        """update col set models = '{"1": {"name": 5}}'""",
        "update col set decks = 'null'",
        "update revlog set id = 9e18",
        "alter table revlog rename to log; create table revlog as select * from log",
        "drop table cards",
    ],
)
def test_a_damaged_database_is_refused(anki, tmp_path, damage):
    log(anki, add(anki, "Basic", "Q", "A"), ("2025-05-01 12:00", 3, 1))
    with pytest.raises(BadInput, match="damaged"):
        read_package(tampered(anki, tmp_path, damage), unwatched)


def test_a_fault_of_our_own_is_not_blamed_on_the_package(anki, tmp_path):
    add(anki, "Basic", "Q", "A")
    with pytest.raises(TypeError):
        read_package(export(anki, tmp_path / "deck.apkg"), lambda: None)
