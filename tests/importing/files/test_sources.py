import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpucards.domain.errors import BadInput, Cancelled
from gpucards.domain.limits import MAX_FILE_BYTES, MAX_NOTE_CHARACTERS
from gpucards.domain.notes import DEFAULT_DECK
from gpucards.importing.files.sources import (
    ReadOptions,
    files_in,
    read_bytes,
    read_file,
    read_pasted,
)
from tests.formats.made_files import PNG, docx, paragraph, pdf, text_at, workbook, zipped

LINES = ["1. Which command lists jobs?", "A. sinfo", "B. squeue", "C. sacct", "Answer: B"]
KEYLESS = "\n".join(LINES[:-1])
ROWS = [["Question", "A", "B", "C", "Answer"], [LINES[0][3:], "sinfo", "squeue", "sacct", "B"]]
FILES = {
    "text": "\n".join(LINES).encode(),
    "html": ("<!doctype html><p>" + "<p>".join(LINES)).encode(),
    "pdf": pdf("".join(text_at(600 - 14 * index, line) for index, line in enumerate(LINES))),
    "docx": docx(*map(paragraph, LINES)),
    "xlsx": workbook(One=ROWS),
    "csv": "\n".join(map(",".join, ROWS)).encode(),
    "json": b'[{"q": "Which command lists jobs?", "options": ["sinfo", "squeue"], "answer": "B"}]',
    "gift": b"Which command lists jobs? {~sinfo =squeue ~sacct}",
    "moodle": b'<quiz><question type="multichoice"><questiontext><text>Which command lists jobs?'
    b'</text></questiontext><answer fraction="0"><text>sinfo</text></answer>'
    b'<answer fraction="100"><text>squeue</text></answer></question></quiz>',
}


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("kind", FILES)
def test_content_decides_the_format_and_the_name_gives_the_deck(kind, tmp_path):
    reading = read_file(saved(tmp_path, "week_one.txt", FILES[kind]))
    [draft] = reading.drafts
    note = draft.note
    assert (note.stem, note.correct, note.held) == ("Which command lists jobs?", (1,), None)
    assert (note.deck, note.source.file) == ("week one", "week_one.txt")
    assert "squeue" in "".join(reading.shown[line - 1] for line in draft.lines)


@pytest.mark.parametrize("kind", FILES)
def test_reading_can_be_cancelled(kind):
    def cancel(_fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_bytes(FILES[kind], "file", progress=cancel)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (bytes(range(256)) * 4, "not text"),
        (PNG, "picture"),
        (zipped({"a.txt": "x"}), "unpack it"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (b"Thanks for coming.\nSee you next week.", "No questions"),
        (b"card_id,deck,question\n1,Slurm,Which?", "progress report"),
        (workbook(Cards=[["card_id", "question"], [1, "Which?"]]), "progress report"),
        (b"1. B\n2. A\n3. D\n4. C", "list of answers"),
        (b"x" * (MAX_NOTE_CHARACTERS + 1), "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_a_message_with_the_file_and_the_cause(content, cause, tmp_path):
    with pytest.raises(BadInput, match=rf"^notes\.txt: .*{cause}"):
        read_file(saved(tmp_path, "notes.txt", content))


@pytest.mark.parametrize("name", ["gone.txt", "gone.apkg"])
def test_a_missing_file_is_named(name, tmp_path):
    with pytest.raises(BadInput, match=f"{name}: There is no such file"):
        read_file(tmp_path / name)


def test_an_unreadable_file_is_named(tmp_path):
    (tmp_path / "loop.txt").symlink_to("loop.txt")
    with pytest.raises(BadInput, match=r"loop\.txt: It cannot be read"):
        read_file(tmp_path / "loop.txt")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(BadInput, match="256 MB"):
        read_file(tmp_path / "big.txt")


def test_a_card_past_the_limit_is_left_out_visibly():
    text = f'[{{"q": "Big?", "a": "{"x" * MAX_NOTE_CHARACTERS}"}}, {{"q": "Small?", "a": "Yes"}}]'
    reading = read_bytes(text.encode(), "bank.json")
    assert [draft.note.stem for draft in reading.drafts] == ["Small?"]
    assert "1 MB" in reading.notices[0]


def test_a_folder_gives_its_importable_files_in_order(tmp_path):
    wanted = [saved(tmp_path, name, "x") for name in ("a.PDF", "b.html", "sub/c.md")]
    for name in (".hidden.txt", ".git/d.txt", "e.png", "~$f.docx", "b_files/frame.html"):
        saved(tmp_path, name, "x")
    assert files_in([tmp_path, wanted[0], tmp_path / "gone"]) == [*wanted, tmp_path / "gone"]


def test_a_folder_with_nothing_to_import_says_so(tmp_path):
    [path] = files_in([tmp_path])
    with pytest.raises(BadInput, match="no file of a type"):
        read_file(path)


def test_a_key_file_settles_questions(tmp_path):
    options = ReadOptions(key=saved(tmp_path, "key.txt", "1. B"))
    assert read_pasted(KEYLESS, options=options).drafts[0].note.correct == (1,)


@pytest.mark.parametrize(("detail", "is_held"), [("", True), ("<!-- checked: yes -->", False)])
def test_a_deck_card_with_too_few_boxes_ticked_is_held_until_checked(detail, is_held):
    card = f"Which? (Choose two.)\n\n- [x] a\n- [ ] b\n\n{detail}"
    deck = f"<!-- gpucards deck -->\n# D\n\n---\n\n{card}"
    [draft] = read_bytes(deck.encode(), "deck.md").drafts
    assert bool(draft.note.held) is is_held


def test_the_hour_that_starts_a_day_reaches_the_package_reader(tmp_path, monkeypatch):
    hours = []

    def read_package(_path, _progress, day_start_hour):
        hours.append(day_start_hour)
        return read_pasted(KEYLESS)

    monkeypatch.setattr("gpucards.formats.anki.read_package", read_package)
    read_file(saved(tmp_path, "deck.apkg", "PK"), ReadOptions(day_start_hour=6))
    assert hours == [6]


def test_a_programs_comments_give_no_cards():
    with pytest.raises(BadInput, match="No questions"):
        read_bytes(b"/*\n\nA slot is a named place in the ring.\n\n*/", "ring.c")


def test_a_missing_key_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"key file key\.txt: There is no such file"):
        read_pasted(KEYLESS, options=ReadOptions(key=tmp_path / "key.txt"))


@pytest.mark.parametrize("template", ["![]({})", '<html><p>{lines}<img src="{}">'])
@pytest.mark.parametrize(
    ("reference", "is_loaded"),
    [("in/a%20b.png", True), ("../out.png", False), ("link.png", False), ("{}/out.png", False)],
)
def test_pictures_load_only_from_the_files_own_folder(template, reference, is_loaded, tmp_path):
    saved(tmp_path, "set/in/a b.png", PNG)
    (tmp_path / "set/link.png").symlink_to(saved(tmp_path, "out.png", PNG))
    is_page = template.startswith("<")
    picture = template.format(reference.format(tmp_path), lines=LINES[0])
    parts = [picture, *LINES[1:]] if is_page else [LINES[0], picture, *LINES[1:]]
    reading = read_file(saved(tmp_path, "set/quiz", ("<p>" if is_page else "\n").join(parts)))
    assert bool(reading.media) is is_loaded
    assert bool(reading.drafts[0].note.held) is not is_loaded


def test_a_paste_uses_its_rich_version_where_that_shows_the_key():
    html = "<p>" + "<p>".join(LINES[:-1]).replace("B. squeue", "<b>B. squeue</b>")
    note = read_pasted(KEYLESS, html).drafts[0].note
    assert (note.correct, note.deck, note.source.file) == ((1,), DEFAULT_DECK, "Pasted text")


def test_a_paste_keeps_its_plain_version_where_that_reads_as_well():
    assert read_pasted("\n".join(LINES), "<img src=x>").shown == tuple(LINES)


PIECES = [
    *'{}[]=~#:,;|"\\\t\n',
    *["::", "%50%", "->", "\n\n", "A. ", "B", "0", "²", "\ud800", "&#0;", "--mem ", "`", " is a "],
    *["Question", "Answer", "Options", '"q":', '"options":', '"answer":', "null", "at most 4 GB "],
    *["<ol start=", "<li>", "<td>", "<table>", "<pre>", "<script>x=[{", "<img src=", ">"],
]


@settings(max_examples=400)
@given(
    st.sampled_from(["csv", "gift", "html", "json", "moodle", "text"]),
    st.lists(st.tuples(st.integers(0, 200), st.sampled_from(PIECES)), max_size=12),
)
def test_mangled_text_gives_sound_cards_or_a_message(kind, insertions):
    text = FILES[kind].decode()
    for position, piece in insertions:
        text = text[:position] + piece + text[position:]
    with suppress(BadInput):
        for draft in read_pasted(text).drafts:
            note = draft.note
            assert "".join(note.texts).encode()
            assert note.held or not note.options or note.right_options


def test_gift_is_read_between_other_questions_in_a_pdf():
    lines = [*LINES, "::Q1::Which lists nodes?", "{", "~sacct", "=sinfo", "}"]
    data = pdf("".join(text_at(600 - 14 * index, line) for index, line in enumerate(lines)))
    notes = [draft.note for draft in read_bytes(data, "set.pdf").drafts]
    assert [(note.right_options[0].text, note.held) for note in notes] == [
        ("squeue", None),
        ("sinfo", None),
    ]


def test_no_reader_is_loaded_before_reading_begins():
    code = "import sys, gpucards.services.pending; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    slow = ("importing.questions", "importing.prose", "formats.anki", "formats.deck_file")
    assert [name for name in slow if name in loaded] == []


def test_a_verdict_in_place_of_a_tick_marks_the_key():
    text = "Q1: Which command lists jobs?\n[ ] sinfo\n[CORRECT] squeue\n[ ] sacct"
    [draft] = read_pasted(text).drafts
    assert (draft.note.right_options[0].text, draft.note.held) == ("squeue", None)
