import pytest

from gpucards.domain.errors import BadInput
from gpucards.formats.text import decode, read_text, split_lines

GERMAN = "Welche Größe hat ein Warp? Die Lösung steht im nächsten Kapitel – „32 Threads“.\n"
CHINESE = "下列哪个命令可以查看作业队列？正确答案是第二个选项，因为它会列出所有等待中的作业。\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(GERMAN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    + [(CHINESE, "gb18030")],
)
def test_the_usual_encodings_are_recognised(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        "a\n",
        "Which one?\n" + "\uf0a7\tthis one ##\n" * 9,
        "Q: é?\n",
        "|-|-|\n✅ ❌ → ★ ☐ ☑ ±§¶\n",
        "\x1b[1mPasted\x1b[0m from a terminal, with its colours\x0c\n",
    ],
)
def test_short_or_odd_utf_8_is_read_as_it_is(text):
    assert decode(text.encode()) == text


def test_a_named_encoding_is_used():
    assert decode("Ответ".encode("koi8-r"), "koi8-r") == "Ответ"


@pytest.mark.parametrize(
    ("data", "encoding"), [(bytes(range(256)) * 4, None), (b"\xff", "utf-8"), (b"a", "no-such")]
)
def test_what_cannot_be_decoded_is_refused(data, encoding):
    with pytest.raises(BadInput):
        decode(data, encoding)


def test_lines_keep_their_number_and_indent_whatever_ends_them():
    lines = read_text("\x1b[32mone\x1b[0m\r\n\r\ttwo\xa0words\u200b \n").lines
    assert [(line.number, line.text, line.indent) for line in lines] == [
        (1, "one", 0),
        (2, "", 0),
        (3, "two words", 4),
    ]


def test_a_long_text_splits_as_its_parts_do():
    assert split_lines("a\u200bb\r\n\r\n" * 100_000) == ["ab", ""] * 100_000
