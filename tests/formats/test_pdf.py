import pytest
from PySide6.QtGui import QImage

from gpucards.domain.errors import BadInput
from gpucards.formats.pdf.document import read_pdf
from gpucards.formats.pdf.pages import read_page
from gpucards.formats.pdf.text import has_bold_header
from tests.formats.made_files import pdf, picture_at, text_at

STEM = text_at(600, "Which command lists jobs?")


def texts(data):
    return [line.text for line in read_pdf(data).lines if line.text]


def test_running_headers_go_and_question_numbers_at_the_same_height_stay():
    pages = (
        text_at(780, "Practice set")
        + text_at(750, f"Question {number}")
        + STEM
        + text_at(30, f"Page {number} of 2")
        for number in (1, 2)
    )
    asked = "Which command lists jobs?"
    assert texts(pdf(*pages)) == ["Question 1", asked, "Question 2", asked]


def test_a_bold_option_is_emphasised():
    page = STEM + text_at(585, "A. sinfo") + text_at(570, "B. squeue", "Bold")
    assert [line.text for line in read_pdf(pdf(page)).lines if line.emphasised] == ["B. squeue"]


def test_a_highlighted_option_is_emphasised():
    page = STEM + text_at(585, "A. sinfo") + text_at(570, "B. squeue")
    data = pdf(page, page_extras="/Annots[<</Subtype/Highlight/Rect[70 567 200 581]>>]")
    assert [line.text for line in read_pdf(data).lines if line.emphasised] == ["B. squeue"]


def test_a_wide_gap_parts_paragraphs():
    page = STEM + text_at(586, "Say so.") + text_at(540, "Next.")
    assert read_pdf(pdf(page)).shown[1:] == ("Say so.", "", "Next.")


def test_a_line_end_hyphen_goes_only_from_a_word_that_is_known_whole():
    lines = ["Run nvidia-", "smi on a parti-", "tion, any partition."]
    page = "".join(text_at(600 - 14 * index, line) for index, line in enumerate(lines))
    assert " ".join(texts(pdf(page))) == "Run nvidia-smi on a partition, any partition."


def test_a_picture_stands_between_the_lines_around_it():
    document = read_pdf(pdf(picture_at(530) + STEM + text_at(500, "A. sinfo")))
    picture = QImage.fromData(document.media[document.lines[1].media[0]])
    assert picture.pixelColor(picture.rect().center()).name() == "#ff0000"


def test_a_scan_is_called_a_scan():
    with pytest.raises(BadInput, match="scanned"):
        read_pdf(pdf(picture_at(300)))


def test_a_pdf_that_needs_a_password_is_called_encrypted():
    key = "<" + "ab" * 32 + ">"
    lock = f"/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>"
    with pytest.raises(BadInput, match="encrypted"):
        read_pdf(pdf(STEM, trailer=lock))


def test_a_cut_off_pdf_is_called_damaged():
    with pytest.raises(BadInput, match="damaged"):
        read_pdf(pdf(STEM)[:40])


@pytest.mark.parametrize(("first", "second"), [("0 0 0", "1 0 0"), ("1 0 0", "0 0.6 0")])
def test_a_red_option_is_emphasised_unless_another_is_green(first, second):
    page = f"{STEM}{first} rg {text_at(585, 'A. sinfo')}{second} rg {text_at(570, 'B. squeue')}"
    assert [line.text for line in read_pdf(pdf(page)).lines if line.emphasised] == ["B. squeue"]


def test_large_type_that_runs_on_is_no_heading():
    large = text_at(700, "Which command") + text_at(682, "lists jobs?") + text_at(620, "Part two")
    options = "".join(text_at(590 - 18 * at, f"{label}. sinfo") for at, label in enumerate("ABCD"))
    lines = read_pdf(pdf(large.replace(" 11 Tf", " 15 Tf") + options)).lines
    assert [line.text for line in lines if line.heading] == ["Part two"]


@pytest.mark.parametrize(
    ("second", "expected"),
    [("\uf078", ["[ ] sinfo", "[x] squeue"]), ("\uf06f", ["• sinfo", "• squeue"])],
)
def test_symbol_boxes_are_bullets_unless_one_is_crossed(second, expected, monkeypatch):
    def in_symbols(page, gutters):
        found = read_page(page, gutters)
        signs = str.maketrans("@#", "\uf06f" + second)
        return found._replace(rows=[r._replace(text=r.text.translate(signs)) for r in found.rows])

    monkeypatch.setattr("gpucards.formats.pdf.document.read_page", in_symbols)
    assert texts(pdf(STEM + text_at(585, "@ sinfo") + text_at(570, "# squeue")))[1:] == expected


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("1 1 0 rg 70 567 54 13 re f", ["B. squeue"]),
        ("72 568 49 0.6 re f", ["B. squeue"]),
        ("72 568 400 0.6 re f", []),
        ("0.9 0.9 0.9 rg 70 567 54 13 re f", []),
    ],
    ids=["highlight", "underline", "rule", "grey"],
)
def test_a_drawn_highlight_or_underline_marks_an_option(shape, expected):
    page = f"q {shape} Q {STEM}{text_at(585, 'A. sinfo')}{text_at(570, 'B. squeue')}"
    assert [line.text for line in read_pdf(pdf(page)).lines if line.emphasised] == expected


def test_blocks_are_read_from_the_top_whatever_order_they_are_drawn_in():
    page = STEM + text_at(500, "Answer: B") + text_at(570, "A. sinfo") + text_at(556, "B. squeue")
    assert texts(pdf(page))[1:] == ["A. sinfo", "B. squeue", "Answer: B"]


def test_two_columns_are_read_one_after_the_other():
    def column(name):
        return "".join(text_at(600 - 40 * at, f"The {name} row {at}") for at in range(3))

    page = column("left") + column("right").replace(" 72 ", " 330 ")
    assert [text.split()[1] for text in texts(pdf(page))] == ["left"] * 3 + ["right"] * 3


def test_page_numbers_go_even_from_outside_the_margin():
    pages = (STEM + text_at(580, "7") + text_at(120, str(number)) for number in (4, 5, 6))
    assert set(texts(pdf(*pages))) == {"Which command lists jobs?", "7"}


def test_narrow_spaces_between_letters_placed_one_by_one_are_found():
    # An "m" of this size is 9.16 points wide.
    steps = [9.16 + 2.3 * (at % 4 == 3) for at in range(12)]
    page = "BT /Plain 11 Tf 72 600 Td " + "".join(f"(m) Tj {step} 0 Td " for step in steps) + "ET"
    assert texts(pdf(page)) == ["mmmm mmmm mmmm"]


def item_at(y, text):
    return text_at(y, text).replace(" 72 ", " 95 ")


def test_labels_that_are_drawn_last_join_their_items():
    page = STEM + item_at(585, "sinfo") + item_at(570, "squeue")
    page += text_at(585, "A.") + text_at(570, "B.")
    assert texts(pdf(page))[1:] == ["A. sinfo", "B. squeue"]


def test_a_drawn_box_is_a_bullet_before_the_first_row_of_its_item():
    page = STEM + item_at(580, "sinfo") + item_at(560, "squeue with") + item_at(547, "a user")
    page += "72 578 10 10 re S 72 551.5 10 10 re S"
    assert texts(pdf(page))[1:] == ["• sinfo", "• squeue with", "a user"]


def emphasised(*pages):
    return [line.text for line in read_pdf(pdf(*pages)).lines if line.emphasised]


@pytest.mark.parametrize("labels", [("a)", "b)", "c)"), ("A:", "B:", "C:")])
def test_one_of_several_options_in_a_row_may_stand_out(labels):
    first, second, third = labels
    row = (
        (
            f"BT /Plain 11 Tf 72 585 Td ({first} sinfo   ) Tj /Bold 11 Tf ({second} squeue   ) Tj "
            f"/Plain 11 Tf ({third} both) Tj ET\n"
        )
        .replace("a)", "a\\)")
        .replace("b)", "b\\)")
        .replace("c)", "c\\)")
    )
    assert emphasised(STEM + row) == [f"{second} squeue"]


def test_type_that_is_thickened_by_an_outline_is_bold():
    page = f"{STEM}{text_at(585, 'A. sinfo')}2 Tr {text_at(570, 'B. squeue')}"
    assert emphasised(page) == ["B. squeue"]


def test_a_highlight_may_be_drawn_word_by_word():
    words = "".join(f"{x} 567 20 14 re f\n" for x in range(72, 192, 20))
    page = f"1 1 0 rg {words}0 g {STEM}{text_at(570, 'B. squeue with no flags at all')}"
    assert emphasised(page) == ["B. squeue with no flags at all"]


def test_a_header_below_the_margin_goes_if_nearly_every_page_has_it():
    pages = (text_at(700, "Sample exam") + text_at(685, "Which is so?") + STEM for _ in range(3))
    assert texts(pdf(*pages)) == ["Which is so?", "Which command lists jobs?"] * 3


def test_sizes_that_change_from_option_to_option_make_no_headings():
    rows = [text_at(700 - 20 * at, f"{label}. sinfo") for at, label in enumerate("ABCDABCD")]
    rows[1::4] = [row.replace(" 11 Tf", " 15 Tf") for row in rows[1::4]]
    assert not any(line.heading for line in read_pdf(pdf("".join(rows))).lines)


@pytest.mark.parametrize(("style", "is_bold"), [(0, False), (1, True), (2, False), (3, True)])
def test_a_font_without_a_name_says_in_its_header_whether_it_is_bold(style, is_bold):
    tables = bytes(12) + b"head" + bytes(4) + (28).to_bytes(4) + (54).to_bytes(4)
    assert has_bold_header(tables + bytes(44) + style.to_bytes(2) + bytes(8)) is is_bold


def indents(*rows):
    page = "".join(
        text_at(700 - 14 * at, text).replace(" 72 ", f" {left} ")
        for at, (left, text) in enumerate(rows)
    )
    return [line.indent for line in read_pdf(pdf(page)).lines if line.text]


def test_a_list_within_a_list_is_indented():
    rows = [
        (72, "9. Which lists jobs?"),
        (100, "1. sinfo"),
        (100, "2. squeue"),
        (66, "10. Which next?"),
    ]
    assert indents(*rows) == [0, 2, 2, 0]


def test_a_list_under_a_paragraph_or_in_another_column_is_not():
    rows = [(72, "1. Which one?"), (72, "Some more text"), (100, "a. sinfo"), (320, "c. squeue")]
    assert indents(*rows) == [0, 0, 0, 0]


def test_a_word_drawn_after_its_paragraph_goes_into_the_gap_left_for_it():
    line = text_at(600, "What does") + text_at(600, "list by", x=165) + text_at(586, "default?")
    data = pdf(line + text_at(600, "squeue", x=127))
    assert texts(data) == ["What does squeue list by", "default?"]


def test_a_word_drawn_over_a_line_stays_out_of_it():
    page = STEM + text_at(586, "Say so.") + text_at(600, "draft", x=110)
    assert "Which command lists jobs?" in texts(pdf(page))


def test_red_type_beside_a_highlight_on_another_option_is_no_mark():
    red = f"q 1 0 0 rg {text_at(585, 'A. sinfo')} Q\n"
    page = STEM + red + text_at(570, "B. squeue") + text_at(555, "C. sacct")
    data = pdf(page, page_extras="/Annots[<</Subtype/Highlight/Rect[70 567 200 581]>>]")
    assert "A. sinfo" not in [line.text for line in read_pdf(data).lines if line.emphasised]


def test_items_with_a_dash_for_a_bullet_nest_by_their_margins():
    page = STEM + text_at(585, "- squeue", x=90) + text_at(570, "- It lists the queue.", x=126)
    assert [line.indent for line in read_pdf(pdf(page)).lines if line.text] == [0, 0, 2]


def test_a_plain_label_may_touch_its_bold_option():
    page = (
        STEM
        + text_at(585, "A.Use sinfo")
        + text_at(570, "B.")
        + text_at(570, "Use squeue", "Bold", 82)
    )
    assert [line.text for line in read_pdf(pdf(page)).lines if line.emphasised] == ["B.Use squeue"]


def test_what_a_browser_prints_in_the_margins_goes_even_from_one_page():
    margins = text_at(780, "1/4/27, 4:43 AM Quiz") + text_at(15, "https://example.org/quiz 1/1")
    assert texts(pdf(STEM + margins)) == ["Which command lists jobs?"]
