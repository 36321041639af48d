from hypothesis import given
from hypothesis import strategies as st

from gpucards.domain.faces import without_html
from gpucards.domain.notes import Markup


@given(st.lists(st.sampled_from(["<br>", "a", "é", ">", " ", "\n", "\r", "\t", "\xa0", "\0"])))
def test_html_of_mere_line_breaks_reads_as_it_does_inside_a_tag(pieces):
    text = "".join(pieces)
    assert without_html(text, Markup.HTML) == without_html(f"<b>{text}</b>", Markup.HTML)
