import sys

from hypothesis import given
from hypothesis import strategies as st

from gpucards.domain.identity import content_hash, fingerprint, folded, key_hash
from gpucards.domain.notes import Kind, Note, Option

SPACES = [chr(code) for code in range(sys.maxunicode) if chr(code).isspace()]


def test_each_kind_of_white_space_is_folded():
    assert {folded(f"{space}a{space}b{space}") for space in SPACES} == {"a b"}
    assert {folded(f"é{space} b") for space in SPACES} == {"é b"}


@given(st.text("aé\0 \t\n\x1f\xa0"))
def test_words_stay_as_they_are(text):
    assert folded(text) == " ".join(text.split())


def test_quotes_and_accents_are_folded():
    assert folded("‘a’ ‚b‛ “c” „e\u0301‟") == "'a' 'b' \"c\" \"é\""


def test_the_hashes_that_collections_hold_stay_the_same():
    note = Note(Kind.CHOICE, "Which\nlink?", (Option("PCIe"), Option("NVLink")), (1,), media=("a",))
    assert [fingerprint(note), key_hash(note), content_hash(note)] == [
        "efab0d1810cd225e",
        "94a0925e8b36cd34",
        "7b149308d6bf16a4",
    ]
