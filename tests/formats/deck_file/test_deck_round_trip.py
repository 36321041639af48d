from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gpucards.domain.decks import Blueprint, Deck, ExamDomain, SchedulerName, clean_name
from gpucards.domain.media import media_name
from gpucards.domain.notes import Kind, Markup, Note, Option, Source, tag_from
from gpucards.formats.deck_file import is_deck_file, read_deck_file, write_deck_file

MEDIA = {media_name(data, suffix): data for data, suffix in [(b"rack", ".png"), (b"beep", ".mp3")]}
AWKWARD = [
    *["\n", "\n", "\n", "\n\n", "\r", "\t", " ", "  ", "\xa0", "\x00", "\u2028", "word", "é", "😀"],
    *["---", "# ", "- [x] ", "1. [ ]", "> ", "```", "```sh\n", "\n```\n", "~~~", "`", "|", ","],
    *["Answer:", "Why: ", "**Tags:**", "Source:", "Held:", "Exam: 5 questions", "**", "(", ")"],
    *["<!-- id: x -->", "<!--", "-->", "| Domain | Tag | Weight |", "{{c1::a}}", "[", "]", "_"],
    *["\\", "&#x0041;", "&amp;", "<number>", "![](lost.png)", "https://example.org/"],
    "[a.png]: data:image/png;base64,AA==",
    *["***", "___", "[x] ", "-[*]", "Question :", " Tag:", "#"],
    f"![]({next(iter(MEDIA))})",
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join) | st.text(max_size=8)
filled = texts.filter(bool)
tags = texts.map(tag_from).filter(bool)
names = texts.map(lambda text: clean_name(f"Deck{text}"))
percents = st.integers(1, 99)
thorough = settings(
    derandomize=True, max_examples=200, deadline=None, suppress_health_check=list(HealthCheck)
)


@st.composite
def notes(draw):
    options = draw(st.lists(st.builds(Option, texts, texts), max_size=3))
    correct = tuple(index for index in range(len(options)) if draw(st.booleans())) or None
    kind = draw(st.sampled_from(Kind))
    note = Note(
        kind=kind,
        stem=draw(filled),
        options=tuple(options),
        correct=correct,
        answer=draw(texts),
        explanation=draw(texts),
        markup=draw(st.sampled_from(Markup)),
        reversed=draw(st.booleans()),
        typed=draw(st.booleans()),
        tags=tuple(draw(st.lists(tags, max_size=2, unique=True))),
        held=draw(filled if kind is Kind.CHOICE and not correct else st.none() | filled),
        generated=draw(st.booleans()),
        source=draw(st.builds(Source, texts, st.none() | percents, texts, texts, texts)),
    )
    used = [name for name in MEDIA if name in "".join(note.texts) or draw(st.booleans())]
    return replace(note, media=tuple(used))


domains = st.lists(st.builds(ExamDomain, texts, tags, percents), max_size=2).map(tuple)
decks = st.builds(
    Deck,
    names,
    texts,
    st.none() | st.integers(0, 9999),
    st.none() | st.integers(0, 9999),
    st.sampled_from(SchedulerName),
    st.integers(70, 99),
    st.none() | st.dates(),
    st.lists(st.dates(), max_size=2).map(tuple),
    st.none() | st.builds(Blueprint, domains, percents, percents, percents),
)


def written(decks, notes):
    decks = decks or map(Deck, dict.fromkeys(note.deck for note in notes))
    content = [(deck, [note for note in notes if note.deck == deck.name]) for deck in decks]
    return "".join(write_deck_file(content, MEDIA.get))


def read_back(decks, notes):
    text = written(decks, notes)
    assert is_deck_file(text)
    reading = read_deck_file(text, "deck.md", lambda path: None)
    assert reading.notices == ()
    return reading


@thorough
@given(st.lists(notes(), min_size=1, max_size=2), texts)
def test_any_note_reads_back_as_it_was_written(notes, uid):
    notes[0] = replace(notes[0], uid=uid)
    reading = read_back([], notes)
    assert [draft.note for draft in reading.drafts] == notes
    assert reading.media == {name: MEDIA[name] for note in notes for name in note.media}


@thorough
@given(st.lists(decks, max_size=2, unique_by=lambda deck: deck.name))
def test_any_deck_reads_back_with_its_own_notes(decks):
    notes = [Note(Kind.BASIC, "Front", answer="Back", deck=deck.name) for deck in decks]
    reading = read_back(decks, notes)
    assert list(reading.decks) == decks
    assert [draft.note for draft in reading.drafts] == notes


def test_plain_text_is_written_so_that_markdown_shows_it_as_typed():
    note = Note(Kind.BASIC, "Is 2*3 in --gres=gpu:<number>\nor NCCL_DEBUG?", answer="__init__")
    text = written([], [note])
    assert "Is 2\\*3 in --gres=gpu:\\<number>\\\nor NCCL_DEBUG?" in text
    assert r"Answer: \_\_init\_\_" in text


def test_markdown_code_is_written_untouched():
    code = "```yaml\n# a comment\n---\nAnswer: 4\n```"
    note = Note(Kind.BASIC, f"What is this?\n\n{code}", answer="YAML", markup=Markup.MARKDOWN)
    assert code in written([], [note])
    assert read_back([], [note]).drafts[0].note == note
