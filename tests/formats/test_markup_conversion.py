import pytest

from gpucards.domain.faces import without_html
from gpucards.domain.notes import Markup
from gpucards.formats.conversion import with_markup
from gpucards.formats.markup import to_html
from tests.builders import basic


@pytest.mark.parametrize(
    "text",
    [
        "--gres=gpu:<number>",
        "2*3*4 and __init__ and CUDA_VISIBLE_DEVICES",
        "# comment\n#SBATCH -N 1\n> out\n- item\n1. first\n12. twelfth",
        "`date` costs $$5 or $$6 ~~ a|b",
        r"C:\temp\*.txt \\server",
        "[a](b) <https://example.org> &lt; R&D",
        "node[01-04] and gpu[0]",
        r"grep '\(gpu\)' and \[x\]",
        "spec:\n    replicas:  2",
        "Title\n=====\nOther\n---",
    ],
)
def test_plain_text_reads_the_same_once_switched_to_markdown(text):
    switched = with_markup(basic(text), Markup.MARKDOWN)
    page = to_html(switched.stem, Markup.MARKDOWN, formula=lambda *_: "a formula")
    assert without_html(page, Markup.HTML) == text


def test_html_switched_to_markdown_keeps_its_pictures_in_place():
    note = basic("<b>2*3</b>", 'See<br><img alt="x" src="a_b.png">', markup=Markup.HTML)
    switched = with_markup(note, Markup.MARKDOWN)
    assert (switched.stem, switched.answer) == (r"2\*3", "See\n![](a_b.png)")
