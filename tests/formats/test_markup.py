import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from gpucards.domain.notes import Markup
from gpucards.formats.markup import to_html
from gpucards.importing.questions.cards.joining import escaped

RICH = [Markup.MARKDOWN, Markup.HTML]


def shown(page):
    return LexborHTMLParser(page.replace("<br>", "\n")).text()


def formula(latex, display):
    return f"[{'display' if display else 'inline'} {latex}]"


@settings(derandomize=True)
@given(st.text("<>&;*_`\\\"' \n\tab#"))
def test_plain_text_shows_every_character(text):
    assert shown(to_html(text, Markup.PLAIN)) == text


@pytest.mark.parametrize(
    "text", ["--gres=gpu:<number>", "<script>x</script>", "#SBATCH -N 2", "$HOME and $PATH"]
)
def test_markdown_shows_tags_directives_and_variables_as_typed(text):
    assert shown(to_html(text, Markup.MARKDOWN, formula=formula)) == text


def test_markdown_has_breaks_and_tables():
    page = to_html("one\ntwo\n\n| a | b |\n|---|---|\n| 1 | 2 |", Markup.MARKDOWN)
    assert "one<br>" in page
    assert "<td>2</td>" in page


def test_html_loses_scripts_handlers_and_colours():
    text = '<b onclick="x()">bold</b><script>x()</script><i style="color:black">it</i>'
    page = to_html(text, Markup.HTML)
    assert shown(page) == "boldit"
    assert "x()" not in page
    assert "black" not in page


@pytest.mark.parametrize("target", ["file:///notes.txt", "notes.txt", "mailto:a@example.org"])
def test_only_web_links_remain(target):
    assert "href" not in to_html(f"[a]({target})", Markup.MARKDOWN)
    assert 'href="https://example.org"' in to_html("[a](https://example.org)", Markup.MARKDOWN)


@pytest.mark.parametrize("source", ["../a.png", "/a.png", "https://example.org/a.png", "a.txt"])
def test_a_picture_from_outside_the_collection_leaves_its_description(source):
    assert to_html(f'<img src="{source}" alt="rack">', Markup.HTML) == "rack"


def test_a_stored_picture_stays():
    assert 'src="0a1b.png"' in to_html("![](0a1b.png)", Markup.MARKDOWN)


def test_code_blocks_go_to_the_highlighter_unescaped():
    page = to_html("```sh\na < b && c\n```", Markup.MARKDOWN, lambda *given: repr(given))
    assert page == "('a < b && c', 'sh')"


@pytest.mark.parametrize("markup", RICH)
def test_formulas_are_drawn_or_stay_as_typed(markup):
    text = r"\(a_1 * b_2 * c\) and \[x \\ y\] and $$z$$"
    assert shown(to_html(text, markup)) == text
    assert shown(to_html(text, markup, formula=formula)) == (
        r"[inline a_1 * b_2 * c] and [display x \\ y] and [display z]"
    )


def test_code_holds_no_formula():
    assert shown(to_html("`echo $$ $$`", Markup.MARKDOWN, formula=formula)) == "echo $$ $$"


def test_markdown_nested_too_deeply_still_shows():
    assert "end" in to_html("- " * 600 + "end", Markup.MARKDOWN)
    assert to_html("next", Markup.MARKDOWN) == "<p>next</p>"


def test_markdown_that_would_take_minutes_shows_as_plain_text():
    text = "[" * 100_000
    assert to_html(text, Markup.MARKDOWN) == to_html(text, Markup.PLAIN)


@pytest.mark.parametrize(
    "text", [r"gpu\[01-04\] and a\[0\]\[1\]", r"sbatch \[job\_name\]", r"\[main\] is a section"]
)
def test_escaped_brackets_around_words_within_a_line_are_no_formula(text):
    assert shown(to_html(text, Markup.MARKDOWN, formula=formula)) == text.replace("\\", "")


@pytest.mark.parametrize("text", [r"\[a - b\]", "So\n\\[x\\]\nholds", r"so \[x^2\] holds"])
def test_brackets_on_their_own_line_or_around_mathematics_are_a_formula(text):
    assert "drawn" in to_html(text, Markup.MARKDOWN, formula=lambda *_: "drawn")


@settings(derandomize=True, max_examples=400)
@given(st.lists(st.sampled_from([*"[]()^_\\$*`>=#x2", "&lt;", " x", "<http://a.b>"]), min_size=1))
def test_plain_text_beside_a_picture_shows_as_typed(pieces):
    text = "".join(pieces).strip()
    assert shown(to_html(escaped(text), Markup.MARKDOWN, formula=formula)) == text


def test_plain_brackets_over_several_lines_are_no_formula():
    lines = ["ports = [", "a + b", "]"]
    page = to_html("\n".join(map(escaped, lines)), Markup.MARKDOWN, formula=formula)
    assert shown(page).split() == " ".join(lines).split()


def test_names_in_cuda_and_python_keep_their_underscores():
    page = to_html("A __global__ function, **__init__**, __call__() and __bold__", Markup.MARKDOWN)
    assert page == (
        "<p>A __global__ function, <strong>__init__</strong>, __call__() and"
        " <strong>bold</strong></p>"
    )
