from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import mkdtemp

import pytest
from msgspec.structs import replace

from gpucards.domain.cards import CardHistory, Schedule
from gpucards.domain.days import to_ms
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.media import media_name
from gpucards.domain.notes import Kind, Markup, Note, Option, Source
from gpucards.domain.progress import unwatched
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.formats.anki import read_anki_text, read_package
from gpucards.formats.anki.templates import as_text, without_scripts
from gpucards.services import importing
from gpucards.services.collection import Collection
from gpucards.services.exporting import export
from gpucards.services.reading import Batch
from tests.formats.anki.oracle import due_day, read_export, take_in, today

RACK, FAN = media_name(b"rack", ".png"), media_name(b"fan", ".mp3")
MEDIA = {RACK: b"rack", FAN: b"fan"}
CHOICE = Note(
    Kind.CHOICE,
    "Which flag?",
    (Option("--gpus", "Per job."), Option("--gres=gpu:<number>")),
    (1,),
    explanation="Per node.",
    media=(RACK, FAN),
    deck="Exam::Slurm",
    tags=("slurm", "gres"),
    source=Source("set.txt", 8, "line 12", "https://example.org/", "Manual"),
    uid="choice",
)
NOTES = [
    CHOICE,
    Note(Kind.BASIC, "Cafe\u0301\x1f [sound:x.mp3] \\(", answer="a\n b", reversed=True, uid="both"),
    Note(
        Kind.BASIC,
        f"![]({RACK})",
        answer="`a<b`",
        markup=Markup.MARKDOWN,
        typed=True,
        media=(RACK,),
        uid="typed",
    ),
    Note(Kind.CLOZE, "{{c1::A}} and {{c3::B::hint}}", generated=True, uid="blanks"),
]


@pytest.fixture
def write(tmp_path):
    def write(*notes, history=(), start_hour=4, seconds_later=0, media=MEDIA):
        drafts = tuple(Draft(note, history=history) for note in notes)
        now, path = (
            datetime.now().astimezone() + timedelta(seconds=seconds_later),
            tmp_path / "ours.apkg",
        )
        with closing(Collection.open(Path(mkdtemp(dir=tmp_path), "c.db"), lambda: now)) as ours:
            ours.save_settings(replace(ours.settings, day_start_hour=start_hour))
            importing.apply(ours, Batch((Reading("notes", drafts, media=media),)))
            export(ours, path)
        return path

    return write


def studied(start_hour=4):
    day = today(start_hour) - timedelta(3)
    start_ms = to_ms(datetime.fromisoformat(f"{day} {start_hour:02}:00").astimezone())
    reviews = (
        Review(start_ms, day, Grade.HARD, ReviewKind.SCHEDULED, 900, 6, 236),
        Review(start_ms + 5, day, Grade.GOOD, ReviewKind.REPEAT, 800, 6, 236),
    )
    schedule = Schedule(day + timedelta(6), 6, 236, 2, 1, day)
    return CardHistory(0, schedule, suspended=True, flagged=True, reviews=reviews)


def shown(page):
    return as_text(without_scripts(page))


def test_anki_shows_a_choice_card_with_its_options_key_and_explanation(anki, write):
    (card,) = take_in(anki, write(CHOICE))
    front = "Which flag? [anki:play:q:0] --gpus --gres=gpu:<number>"
    assert shown(card.question()) == front
    assert "B. --gres=gpu:<number> A: Per job. Per node." in shown(card.answer())
    assert anki.decks.name(card.did) == "Exam::Slurm"
    assert set(card.note().tags) == {"slurm", "gres"}
    assert RACK in card.question()
    assert Path(anki.media.dir(), RACK).read_bytes() == b"rack"


def test_anki_finds_every_card_and_nothing_to_repair(anki, write):
    cards = take_in(anki, write(*NOTES))
    assert [card.ord for card in cards] == [0, 0, 1, 0, 0, 2]
    assert "[sound:x.mp3]" in shown(cards[1].question())
    assert cards[3].note()["Typed"] == "a&lt;b"
    assert shown(cards[5].question()) == "A and [hint]"
    assert not anki.get_empty_cards().notes
    assert not anki.media.check().missing
    assert anki.find_notes('"Question:*Which flag*"')
    assert anki.fix_integrity()[1]


def test_progress_arrives_on_the_same_days_in_every_zone(anki_in_each_zone, write):
    anki = anki_in_each_zone
    for start_hour in (0, 4, 23):
        anki.set_config("rollover", start_hour)
        history = studied(start_hour)
        note = replace(CHOICE, uid=f"hour-{start_hour}")
        package = write(note, history=(history,), start_hour=start_hour)
        (card,) = (card for card in take_in(anki, package) if card.note().guid == note.uid)
        assert due_day(anki, card, start_hour) == history.schedule.due
        assert (card.ivl, card.factor, card.lapses, card.queue, card.flags) == (6, 2360, 1, -1, 1)
        assert anki.db.list("select ease from revlog where cid = ? order by id", card.id) == [2, 3]
        assert read_package(package, unwatched).drafts[0].history == (history,)


def test_answers_in_one_millisecond_all_arrive(anki, write):
    take_in(anki, write(*NOTES, history=(studied(),)))
    assert anki.db.scalar("select count() from revlog") == 2 * len(NOTES)


def test_exporting_again_updates_and_does_not_duplicate(anki, write):
    take_in(anki, write(CHOICE))
    note_types = len(anki.models.all())
    (card,) = take_in(anki, write(replace(CHOICE, stem="Which option?"), seconds_later=2))
    assert "Which option?" in card.question()
    assert len(anki.models.all()) == note_types


def test_held_notes_stay_out_of_anki(anki, write):
    assert take_in(anki, write(replace(CHOICE, held="No key."))) == []


def test_notes_come_back_unchanged_directly_and_through_anki(anki, write, tmp_path):
    package = write(*NOTES)
    take_in(anki, package)
    for reading in (read_package(package, unwatched), read_export(anki, tmp_path)):
        assert [draft.note for draft in reading.drafts] == NOTES
        assert (reading.media, reading.notices) == (MEDIA, ())


def test_notes_come_back_through_ankis_text_export(anki, write, tmp_path):
    take_in(anki, write(*NOTES))
    path = tmp_path / "notes.txt"
    columns = dict.fromkeys(
        ["with_html", "with_tags", "with_deck", "with_notetype", "with_guid"], True
    )
    anki.export_note_csv(out_path=str(path), limit=None, **columns)
    reading = read_anki_text(path.read_text(encoding="utf-8"), path.name)
    assert [draft.note for draft in reading.drafts] == [replace(note, media=()) for note in NOTES]


@pytest.mark.parametrize(("field", "kind"), [("Question", Kind.CHOICE), ("Answer", Kind.BASIC)])
def test_an_edit_in_anki_comes_back_and_never_with_a_stale_key(anki, write, tmp_path, field, kind):
    note = take_in(anki, write(CHOICE))[0].note()
    note[field] = "Edited"
    anki.update_note(note)
    (draft,) = read_export(anki, tmp_path).drafts
    assert (draft.note.uid, draft.note.kind) == ("choice", kind)
    assert "Edited" in "".join(draft.note.texts)


def test_html_that_anki_shows_as_it_is_travels_once_and_comes_back(anki, write, tmp_path):
    note = Note(Kind.BASIC, "One<br>two", answer="<b>Three</b>", markup=Markup.HTML, uid="html")
    (card,) = take_in(anki, write(note))
    assert [sum(word in field for field in card.note().fields) for word in ("two", "Three")] == [
        1,
        1,
    ]
    assert read_export(anki, tmp_path).drafts[0].note == note


def test_html_is_cleaned_for_anki_and_comes_back_as_it_was(anki, write, tmp_path):
    note = Note(Kind.BASIC, 'a<br onclick="b()">c', answer="d", markup=Markup.HTML, uid="html")
    (card,) = take_in(anki, write(note))
    assert card.note()["Question"] == "a<br>c"
    assert read_export(anki, tmp_path).drafts[0].note == note


def test_a_large_picture_arrives_whole(anki, write):
    data = bytes(range(256)) * 10_000
    name = media_name(data, ".png")
    take_in(anki, write(replace(CHOICE, media=(name,)), media={name: data}))
    assert Path(anki.media.dir(), name).read_bytes() == data


def test_each_kind_of_answer_and_a_reset_arrive_in_order_as_ankis_own(anki, write):
    day, kinds = today(), ReviewKind
    answers = [(kinds.SCHEDULED, 1), (kinds.REPEAT, 1), (kinds.MOCK, 1), (kinds.SCHEDULED, 6)]
    reviews = tuple(
        Review(10**12 + at, day, Grade.GOOD, kind, 900, interval, 250)
        for at, (kind, interval) in enumerate(answers)
    )
    history = CardHistory(reviews=reviews, reset_at_ms=10**12 + 4)
    cards = take_in(anki, write(CHOICE, replace(CHOICE, uid="twin"), history=(history,)))
    query = "select type, lastIvl, ivl, factor from revlog where cid = ? order by id"
    log = [[0, 0, 1, 2500], [2, 1, 1, 2500], [3, 1, 1, 0], [1, 1, 6, 2500], [4, 0, 0, 0]]
    assert [anki.db.all(query, card.id) for card in cards] == [log, log]
