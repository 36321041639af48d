import base64

import pytest

from gpucards.domain.errors import BadInput
from gpucards.importing.files.file_types import Input, is_page
from gpucards.importing.files.sources import read_bytes
from tests.formats.made_files import PNG, zipped

ARCHIVE = 'MIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="part"\n\n'


def test_a_page_saved_as_one_file_is_read_with_its_pictures():
    page = "<p>1. Which is sh=\nown?<img src=3D'https://example.com/a.png'><p>A. caf=C3=A9<p>B. tea"
    text = (
        f"{ARCHIVE}--part\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        f"{page}<p>Answer: A\n--part\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n"
        f"Content-Location: https://example.com/a.png\n\n{base64.b64encode(PNG).decode()}\n--part--"
    )
    reading = read_bytes(text.encode(), "quiz.mhtml")
    [right] = reading.drafts[0].note.right_options
    assert (right.text, list(reading.media.values())) == ("café", [PNG])


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (ARCHIVE.encode(), "save it again as HTML"),
        (zipped({"ppt/presentation.xml": ""}), "export it as PDF"),
    ],
    ids=["page", "slides"],
)
def test_a_file_that_cannot_be_read_says_how_to_save_it(data, advice):
    with pytest.raises(BadInput, match=advice):
        read_bytes(data, "notes")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("<!DOCTYPE html>\n<p>Quiz</p>\n</html>\n", True), ("<div>Logo</div>\n# Quiz\n<hr>", False)],
)
def test_only_a_whole_page_is_read_as_html_under_the_name_of_markdown(text, expected):
    assert is_page(text, Input("quiz.md")) is expected
