import pytest

from gpucards.domain.errors import BadInput
from gpucards.formats.docx.document import read_docx
from tests.formats.made_files import PNG, docx, paragraph, zipped


def texts(*body):
    return [line.text for line in read_docx(docx(*body)).lines if line.text]


def test_questions_count_on_while_their_options_start_again():
    lines = texts(
        paragraph("First?", list_id=1),
        paragraph("one", list_id=2),
        paragraph("two", list_id=2),
        paragraph("Second?", list_id=1),
        paragraph("three", list_id=3),
    )
    assert lines == ["1. First?", "A. one", "B. two", "2. Second?", "A. three"]


def test_a_sublist_starts_again_under_each_item():
    item = paragraph("Which?", list_id=1) + paragraph("this", list_id=1, depth=1)
    assert texts(item, item) == ["1. Which?", "a) this", "2. Which?", "a) this"]


@pytest.mark.parametrize(
    "style",
    [
        "<w:b/>",
        '<w:u w:val="single"/>',
        '<w:highlight w:val="yellow"/>',
        '<w:color w:val="FF0000"/>',
    ],
)
def test_a_marked_option_is_emphasised(style):
    body = paragraph("one", '<w:b w:val="0"/>', list_id=2) + paragraph("two", style, list_id=2)
    assert [line.text for line in read_docx(docx(body)).lines if line.emphasised] == ["B. two"]


def test_a_typed_bullet_does_not_hide_the_mark():
    body = "<w:p><w:r><w:t>• </w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>two</w:t></w:r></w:p>"
    assert read_docx(docx(body)).lines[0].emphasised


def test_beside_green_red_is_no_key():
    body = paragraph("one", '<w:color w:val="FF0000"/>')
    body += paragraph("two", '<w:color w:val="00B050"/>')
    assert [line.text for line in read_docx(docx(body)).lines if line.emphasised] == ["two"]


def test_text_stays_text_and_deleted_text_goes():
    deleted = "<w:p><w:del><w:r><w:t>old</w:t></w:r></w:del></w:p>"
    assert texts(paragraph("gpu:&lt;b&gt;"), deleted) == ["gpu:<b>"]


def test_pictures_are_carried():
    document = read_docx(
        docx('<w:p><w:r><w:drawing><a:blip r:embed="p1"/></w:drawing></w:r></w:p>')
    )
    assert document.media[document.lines[0].media[0]] == PNG


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("<a>" * 200, "nests deeper"),
        ("<a>", "broken"),
        ('<!DOCTYPE a [<!ENTITY e "x">]>', "entities"),
    ],
)
def test_unsound_xml_is_refused(xml, cause):
    with pytest.raises(BadInput, match=cause):
        read_docx(zipped({"word/document.xml": xml}))


def test_a_pasted_radio_button_is_no_picture():
    button = '<w:shape style="width:20.05pt;height:18pt"><w:imagedata r:id="p1"/></w:shape>'
    document = read_docx(docx(f"<w:p><w:r>{button}<w:t>A. sinfo</w:t></w:r></w:p>"))
    assert (document.lines[0].text, document.media) == ("A. sinfo", {})


def test_a_sublist_is_indented():
    body = paragraph("Which?", list_id=1) + paragraph("this", list_id=1, depth=1)
    assert [line.indent for line in read_docx(docx(body)).lines] == [0, 2]


def test_a_cell_shaded_green_is_emphasised():
    row = '<w:tr><w:tc><w:tcPr><w:shd w:fill="{}"/></w:tcPr>{}</w:tc></w:tr>'
    rows = row.format("EEEEEE", paragraph("one")) + row.format("C6EFCE", paragraph("two"))
    lines = read_docx(docx(f"<w:tbl>{rows}</w:tbl>")).lines
    assert [line.text for line in lines if line.emphasised] == ["two"]


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text} </w:t></w:r>"


BOLD, UNDERLINED = "<w:b/>", '<w:u w:val="single"/>'


@pytest.mark.parametrize(
    "paragraphs",
    [
        [run("A. one", BOLD), run("B. two", BOLD + UNDERLINED), run("C. three", BOLD)],
        [run("A. one"), run("B.", UNDERLINED) + run("two"), run("C. three")],
        [run("A. one") + run("B. two", BOLD) + run("C. three")],
    ],
    ids=["all bold", "label", "one line"],
)
def test_the_option_that_is_set_unlike_the_others_is_emphasised(paragraphs):
    lines = read_docx(docx(*(f"<w:p>{runs}</w:p>" for runs in paragraphs))).lines
    assert [line.text for line in lines if line.emphasised] == ["B. two"]


def test_a_bold_label_that_is_always_the_first_is_no_mark():
    question = f"<w:p>{run('A.', BOLD)}{run('one')}</w:p>" + paragraph("B. two")
    assert not any(line.emphasised for line in read_docx(docx(question * 3)).lines)


BOLD, RED, GREEN = "<w:b/>", '<w:color w:val="FF0000"/>', '<w:color w:val="00B050"/>'


def highlight(colour):
    return f'<w:highlight w:val="{colour}"/>'


def standing_out(first, second, count=1, title="", **parts):
    looks = zip("ABCD", (first, second, "", ""), strict=True)
    options = [paragraph(f"{label}. text", look) for label, look in looks]
    question = paragraph("Which lists jobs?") + "".join(options)
    lines = read_docx(docx(paragraph("Quiz", title), question * count, **parts)).lines
    return {line.text[0] for line in lines if line.emphasised} - {"Q"}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (BOLD, BOLD, {"A", "B"}),
        (BOLD + "<w:strike/>", BOLD, {"B"}),
        (BOLD + RED, GREEN, {"B"}),
        (highlight("red"), highlight("green"), {"B"}),
        ('<w:u w:val="single"/><w:color w:val="0000FF"/>', BOLD, {"B"}),
        (BOLD, highlight("yellow"), set()),
        (RED, highlight("yellow"), set()),
        (RED, RED, {"A", "B"}),
        (highlight("yellow"), highlight("green"), set()),
    ],
)
def test_two_options_are_both_marked_only_if_marked_alike(first, second, expected):
    assert standing_out(first, second) == expected


def test_a_style_marks_an_option_unless_the_text_overrides_it():
    style = f'<w:style w:styleId="Key"><w:rPr>{BOLD}</w:rPr></w:style>'
    styled = '<w:rStyle w:val="Key"/>'
    assert standing_out(styled + '<w:b w:val="0"/>', styled, styles=style) == {"B"}


@pytest.mark.parametrize(("count", "expected"), [(2, set()), (5, {"B"})])
def test_red_on_many_options_outweighs_green_elsewhere(count, expected):
    assert standing_out("", RED, count, title=GREEN) == expected


def test_numbered_options_that_are_marked_unalike_are_not_marked():
    looks = enumerate((RED, highlight("yellow"), ""), 1)
    options = [paragraph(f"{number}. text", look) for number, look in looks]
    lines = read_docx(docx(paragraph("Which lists jobs?"), *options)).lines
    assert [line.emphasised for line in lines if line.text] == [False] * 4
