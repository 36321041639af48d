import json

import pytest

from gpucards.formats.docx.lists import Lists
from gpucards.formats.xml_tree import parse_xml
from gpucards.importing.files.sources import read_bytes
from tests.formats.made_files import docx, paragraph
from tests.importing.records.test_json_layouts import ASKED, CARDS, NUMBERED, cards

RADIOS = "<label><input type=radio name=q{n} value={letter}> {text}</label>"
KEYS = {f"q{number}": key for number, (*_, key) in NUMBERED}


def page(question, option, right="", wrong="", end=""):
    def asked(n, stem, texts, key):
        options = "".join(
            option.format(n=n, letter=one, text=text, key=key, mark=right if one == key else wrong)
            for one, text in zip("ABC", texts, strict=True)
        )
        return question.format(n=n, stem=stem, options=options, key=key)

    return cards("".join(asked(n, *one) for n, one in NUMBERED) + end, "page.html")


@pytest.mark.parametrize(
    ("option", "right", "wrong", "expected"),
    [
        ("<li class='{mark}'>{text}", "pick true", "pick false", CARDS),
        ("<li class='{mark}'>{text}", "row_isCorrect__x1", "row", CARDS),
        ("<li class='{mark}'>{text}", "bg-green-100", "bg-red-100", CARDS),
        ("<li class='{mark}'>{text}", "bg-green-100", "", []),
        ("<li class='{mark}'>{text}", "ok", "", []),
        ("<li data-state={mark}>{text}", "true", "false", []),
        ("<li data-state={mark}>{text}", "correct", "wrong", CARDS),
        ("<li>{text} <img width=9 alt='{mark}'>", "Correct", "Incorrect", CARDS),
        ("<li style='background:{mark}'>{text}", "PaleGreen", "white", CARDS),
        ("<li>{mark}{letter}. {text}</i>", "<i>", "", CARDS),
        ("<li class='{mark}'>{text}", "selected success", "", []),
        ("<li class='{mark}'>{text}", "float-right", "", []),
        ("<li class='{mark}'>{text}", "given-answer", "", []),
        ("<li class='{mark}'>{text}", "partially-correct", "", []),
        ("<li>{text} {mark}", "<span class=success>Most Voted</span>", "", []),
    ],
)
def test_what_singles_out_an_option_is_its_key_if_it_says_so(option, right, wrong, expected):
    assert page("<p>{n}. {stem}</p><ul>{options}</ul>", option, right, wrong) == expected


@pytest.mark.parametrize(
    ("after", "script", "expected"),
    [
        ("<button data-answer={key}>Check</button>", "", CARDS),
        ("<button onclick=\"check({n}, '{key}')\">Check</button>", "", CARDS),
        ("<input type=hidden name=correct{n} value={key}>", "", CARDS),
        ("", f"key = {KEYS}", CARDS),
        ("", f"quiz = {json.dumps({name: {'correct': key} for name, key in KEYS.items()})}", CARDS),
        ("<button onclick=\"check({n}, 'A')\">Check</button>", "", []),
        ("<input type=hidden name=answer{n} value={key}>", "", []),
        ("", f"userAnswers = {KEYS}", []),
        ("", f"answers = {[*'ACCB']}; correct = {KEYS}", CARDS),
        ("", f"// answers = {[*'ACCB']}\nanswers = {KEYS}", []),
    ],
)
def test_a_key_may_stand_on_anything_that_each_question_has(after, script, expected):
    question = "<p>{n}. {stem}</p><div>{options}</div>" + after
    assert page(question, RADIOS, end=f"<script>{script}</script>") == expected


def test_a_drop_down_list_offers_options():
    question = "<p>{n}. {stem}</p><select name=q{n}><option>-- Choose --{options}</select>"
    script = f"<script>answers = {KEYS}</script>"
    assert page(question, "<option value={letter}>{text}", end=script) == CARDS


def test_a_drop_down_list_amid_its_sentence_leaves_a_blank():
    question = "<p>{n}. Of these tools <select data-answer={key}>{options}</select> is {n}.</p>"
    assert page(question, "<option>{text}")[0] == ("Of these tools _____ is 1.", *CARDS[0][1:])


def test_a_link_that_follows_every_question_is_left_out():
    question = "<p>{n}. {stem} <a href=#>Report</a></p><ol type=A>{options}</ol>Answer: {key}"
    assert page(question, "<li>{text}") == CARDS


@pytest.mark.parametrize(
    ("question", "option"),
    [
        ("<tr><td>{n}<td>{stem}{options}<tr><td>Answer<td>{key}", "<tr><td>{letter}<td>{text}"),
        ("<tr><td>Q{n}<td>{stem}{options}<tr><td>ANS:<td>{key}", "<tr><td><td>{letter}.<td>{text}"),
        ("<tr><td>{n}<td>{stem}<tr>{options}<tr><td>Answer<td>{key}", "<td>{letter}<td>{text}"),
        (
            "<tr><td>Question<td>{stem}<tr><td>Type<td>choice{options}<tr><td>Marks<td>1",
            "<tr><td>Option<td>{text}<td>{mark}",
        ),
    ],
)
def test_a_table_may_be_the_form_of_one_question(question, option):
    assert page(f"<table>{question}</table>", option, "correct", "incorrect") == CARDS


def test_a_table_without_a_key_column_may_mark_its_keys():
    header = "<table><tr><th>No<th>Question<th>A<th>B<th>C"
    question = header + "<tr><td>{n}<td>{stem}{options}</table>"
    assert page(question, "<td>{mark}{text}", "<b>") == CARDS


@pytest.mark.parametrize("style", ["<w:i/>", '<w:color w:val="0070C0"/>'])
def test_word_may_set_its_keys_in_italics_or_in_blue(style):
    body = (
        paragraph(stem, list_id=1)
        + "".join(
            paragraph(text, style * (letter == key), 1, 1)
            for letter, text in zip("ABC", texts, strict=True)
        )
        for stem, texts, key in ASKED
    )
    assert cards(docx(*body), "quiz.docx") == CARDS


def test_a_class_may_be_all_that_tells_a_question():
    question = "<p class=question>{stem}</p>{options}<p>Explanation:</p><p>It does.</p>"
    option = "<p class='choice {mark}'>{letter}. {text}</p>"
    assert page(question, option, "true", "false") == CARDS


def test_classes_may_name_the_sides_of_a_card():
    sides = "<div><div class=front>{stem}</div><div class=back>Back {n}</div></div>"
    html = "".join(sides.format(stem=stem, n=stem) for stem in ("MIG", "NCCL", "DCGM"))
    notes = [draft.note for draft in read_bytes(html.encode(), "cards.html").drafts]
    assert [(note.stem, note.answer) for note in notes][1:2] == [("NCCL", "Back NCCL")]


@pytest.mark.parametrize("options", ["{options}", "<div class=answer>{options}</div>"])
def test_options_that_are_called_answers_are_no_back(options):
    question = f"<div><p class=question>{{stem}}</p>{options}</div>"
    assert page(question, "<div class=answer>{letter}. {text}</div>") == []


@pytest.mark.parametrize(
    ("header", "row", "option"),
    [
        ("Options<th>Answer", "<td>{options}<td>{key}", "<p>{text}</p>"),
        ("Options", "<td>{options}", "<p>{mark}{text}</b></p>"),
        ("Answer", "<td>{key}{options}", "<tr><td><td>{letter}. {text}<td>"),
    ],
)
def test_a_table_may_list_options_in_one_cell_or_under_the_question(header, row, option):
    table = f"<table><tr><th>No<th>Question<th>{header}<tr><td>{{n}}<td>{{stem}}{row}</table>"
    assert page(table, option, "<b>") == CARDS


def test_options_may_be_lettered_down_two_columns():
    rows = "<tr><td>a.<td>sinfo<td>c.<td>squeue<tr><td>b.<td>sacct<td>d.<td>srun"
    found = cards(f"<p>1. Which lists jobs?<table>{rows}</table>ANS: C", "page.html")
    assert found == [("Which lists jobs?", ["sinfo", "sacct", "squeue", "srun"], ["squeue"])]


@pytest.mark.parametrize(
    ("box", "crossed", "empty"),
    [
        ('<w:sym w:char="{}"/>', "F0FD", "F0A8"),
        ('<w:checkBox><w:default w:val="{}"/></w:checkBox>', 1, 0),
    ],
)
def test_word_may_cross_a_box(box, crossed, empty):
    body = (
        paragraph(stem, list_id=1)
        + "".join(
            f"<w:p>{box.format(crossed if letter == key else empty)}<w:t> {text}</w:t></w:p>"
            for letter, text in zip("ABC", texts, strict=True)
        )
        for stem, texts, key in ASKED
    )
    assert cards(docx(*body), "quiz.docx") == CARDS


def test_word_may_have_a_box_for_a_lists_bullet():
    level = '<lvl ilvl="0"><numFmt val="bullet"/><lvlText val="☒"/></lvl>'
    kind = f'<abstractNum abstractNumId="0">{level}</abstractNum>'
    numbering = parse_xml(f'<all>{kind}<num numId="1"><abstractNumId val="0"/></num></all>')
    assert Lists(numbering).next_label("1", 0) == "- [x]"


def test_a_rendered_task_list_keeps_its_ticks():
    question = "<p>{stem}</p><ul class=task-list>{options}</ul>"
    assert (
        page(question, "<li><label><input type=checkbox {mark}>{text}</label>", "checked") == CARDS
    )


@pytest.mark.parametrize(
    ("end", "expected"),
    [
        ("<input type=search><style>.go, a {color: green}</style><a class=go>Go</a>", CARDS),
        ("<style>p.good {color: green}</style><p class=good>Well done</p>", []),
        ("<input type=radio>", []),
    ],
)
def test_red_marks_the_key_unless_the_page_shows_green_or_is_a_form(end, expected):
    asked = "<p>{n}. {stem}</p><ul>{options}</ul>"
    assert page(asked, "<li style='{mark}'>{text}", "color:red", "", end) == expected


def test_a_tables_question_cell_may_hold_the_options():
    row = "<tr><td>{n}<td><p>{stem}</p>{options}<td>{key}</tr>"
    head = "<table><tr><td>No<td>Question<td>Answer</tr>"
    rows = (
        row.format(
            n=n, stem=stem, key=key, options="".join(map("<p>{}. {}</p>".format, "ABC", texts))
        )
        for n, (stem, texts, key) in NUMBERED
    )
    assert cards(head + "".join(rows), "page.html") == CARDS


def test_an_empty_cell_beside_a_bold_option_leaves_it_bold():
    option = "<tr><td>{mark}{letter}. {text}</td><td></td></tr>"
    assert page("<p>{n}. {stem}</p><table>{options}</table>", option, "<b>") == CARDS


@pytest.mark.parametrize(("corner", "first"), [("", "Q{}"), ("No", "")])
def test_an_empty_first_cell_shifts_no_column(corner, first):
    rows = [[corner, "Question", "A", "B", "C", "Answer"]]
    rows += [[first.format(n), stem, *texts, key] for n, (stem, texts, key) in NUMBERED]
    table = "".join("<tr><td>" + "<td>".join(row) for row in rows)
    assert cards(f"<table>{table}</table>", "page.html") == CARDS


def test_red_type_and_a_highlight_do_not_pass_for_one_mark():
    styles = ["color:red", "background:yellow", ""]
    options = [f'<p style="{css}">{at}. s{at}</p>' for at, css in zip("ABC", styles, strict=True)]
    html = f"<html><p>1. Which lists jobs?</p>{''.join(options)}"
    assert [right for *_, right in cards(html, "page.html")] in ([], [["sB"]])


def test_a_bar_alone_is_an_option():
    html = "<html><p>1. Which sign pipes?</p><ul><li>&amp;</li><li><b>|</b></li><li>;</li></ul>"
    assert cards(html, "page.html") == [("Which sign pipes?", ["&", "|", ";"], ["|"])]


def test_the_button_in_each_summary_is_left_out():
    fold = "<details><summary><span>{}</span><span>Show ▾</span></summary><p>{}</p></details>"
    html = "<html>" + "".join(fold.format(stem, texts[0]) for stem, texts, _ in ASKED)
    assert [stem for stem, *_ in cards(html, "page.html")] == [stem for stem, *_ in ASKED]


@pytest.mark.parametrize(
    ("header", "ready"),
    [("<th>State<th>Meaning", 0), ("<td><b>State</b><td><b>Meaning</b>", 3)],
)
def test_the_header_of_a_table_under_a_question_is_no_key(header, ready):
    rows = f"<tr>{header}<tr><td>idle<td>It is free.<tr><td>drain<td>It takes no jobs."
    html = "<html>" + "".join(
        f"<p>{n}. What do states {n} mean?</p><table>{rows}</table>" for n in (1, 2, 3)
    )
    assert [options for _, options, _ in cards(html, "page.html")] == [[]] * ready


def test_the_header_of_a_table_under_a_paragraph_is_neither_a_key_nor_a_question():
    table = "<table><tr><td><b>State</b><td><b>Meaning</b><tr><td>idle<td>Free<tr><td>down<td>Off"
    answer = f"<p>Each node is in one of the states below.</p>{table}</table>"
    html = "<html>" + "".join(f"<p><b>What are the states {n}?</b></p>{answer}" for n in range(4))
    assert cards(html, "page.html") == [(f"What are the states {n}?", [], []) for n in range(4)]
