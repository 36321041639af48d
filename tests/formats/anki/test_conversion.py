import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gpucards.domain.cards import CardHistory
from gpucards.domain.notes import Source
from gpucards.formats.anki.conversion import AnkiCard, AnkiNote, Converter
from gpucards.formats.anki.templates import NoteType, Template

BACKS = ["{{Back}}", "{{FrontSide}}\n\n<hr id=answer>\n\n{{Back}}"]
PIECES = [
    *("a", "b", " ", "\n", "=", "<", "&nbsp;", "hidden", "color", "correct", "src=", "[$]"),
    *("<br>", "<b>", "</b>", "<div>", "<hr>", "<hr id=answer>", "<p hidden>", "<SCRIPT>"),
    *("<img src=a.png>", "[sound:a.mp3]", "[latex]", "{{c1::a}}", "::image-occlusion:"),
]
FIELDS = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)


def note_type(front, back):
    return NoteType("Basic", ("Front", "Back", "Rest"), (Template("Card", front, back),))


def converted(kind, values):
    converter = Converter(str.encode)
    note = AnkiNote("id", kind, values, (), [AnkiCard("Deck", CardHistory())], Source())
    return converter.convert(note), converter.losses.notices()


@settings(max_examples=500)
@given(st.sampled_from(BACKS), st.lists(FIELDS, min_size=1, max_size=3))
def test_a_bare_note_type_gives_what_any_template_of_the_same_effect_gives(back, values):
    bare = note_type("{{Front}}", back)
    spelled_out = note_type("{{Front}}{{#Rest}}{{/Rest}}", back)
    assert bare.is_bare
    assert not spelled_out.is_bare
    assert converted(bare, values) == converted(spelled_out, values)


@pytest.mark.parametrize(
    "other",
    [
        note_type("{{Back}}", "{{Front}}"),
        note_type("Define {{Front}}", "{{Back}}"),
        note_type("{{Front}}", "{{Rest}}<hr id=answer>{{Back}}"),
        note_type("{{Front}}", "{{Back}}{{Rest}}"),
        note_type("{{Front}}", "{{FrontSide}}"),
        replace(note_type("{{Front}}", "{{Back}}"), is_cloze=True),
    ],
)
def test_a_note_type_that_shows_anything_else_is_not_bare(other):
    assert not other.is_bare
