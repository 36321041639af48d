import base64

import pytest

from gpucards.domain.errors import BadInput
from gpucards.formats.html.document import read_html
from tests.formats.made_files import PNG


def texts(html):
    return [line.text for line in read_html(html).lines if line.text]


def emphasised(html):
    return [line.text for line in read_html(html).lines if line.emphasised]


@pytest.mark.parametrize(
    ("opening", "labels"),
    [
        ("<ol>", ["1.", "2."]),
        ("<ol start=7>", ["7.", "8."]),
        ("<ol type=a>", ["a.", "b."]),
        ('<ol style="list-style-type: upper-alpha">', ["A.", "B."]),
        ("<style>/* c */ .picks { list-style: upper-latin }</style><ol class=picks>", ["A.", "B."]),
        ("<ul>", ["-", "-"]),
    ],
)
def test_list_labels_are_spelled_out_as_a_browser_shows_them(opening, labels):
    lines = texts(f"{opening}<li><p>sinfo</p><li>squeue")
    assert lines == [f"{labels[0]} sinfo", f"{labels[1]} squeue"]


def test_a_bullet_gives_way_to_an_items_own_label():
    assert texts("<ul><li>A. sinfo<li>B. squeue</ul>") == ["A. sinfo", "B. squeue"]


def test_hidden_answers_stay_while_scripts_and_menus_go():
    page = "<nav>Home</nav><script>x()</script><p hidden>Answer: B<details>Because</details>"
    assert texts(page) == ["Answer: B", "Because"]


@pytest.mark.parametrize(
    "option",
    [
        "<p><b>B. squeue</b>",
        "<p>B. <mark>squeue</mark>.",
        '<p style="font-weight:700">B. squeue',
        '<p class="choice correct">B. squeue',
    ],
)
def test_a_wholly_marked_line_is_emphasised(option):
    assert len(emphasised(f"<p>A. sinfo</p>{option}")) == 1


@pytest.mark.parametrize(
    "option",
    [
        "<p><b>B.</b> squeue",
        "<p>B. run <b>squeue</b>",
        '<b style="font-weight:normal"><p>B. squeue</b>',
        '<p class="incorrect not-correct">B. squeue',
    ],
)
def test_a_bold_label_or_word_is_no_mark(option):
    assert emphasised(option) == []


def test_the_learners_own_pick_leaves_no_mark():
    form = "<label><input type=radio checked>sinfo</label><label><input type=radio>squeue</label>"
    assert texts(form) == ["- sinfo", "- squeue"]


def test_a_task_list_keeps_its_ticks():
    box = "<li><input type=checkbox class=task-list-item-checkbox {}> {}"
    page = "<ul>" + box.format("checked", "sinfo") + box.format("", "squeue")
    assert texts(page) == ["- [x] sinfo", "- [ ] squeue"]


def test_code_keeps_its_lines_and_its_brackets():
    lines = read_html("<pre>if x:\n    <i>run</i>(&lt;n&gt;)</pre>").lines
    assert [line.text for line in lines if line.code] == ["if x:", "    run(<n>)"]


def test_powers_stay_apart_from_their_base():
    assert texts("10<sup>3</sup> of H<sub>2</sub>") == ["10³ of H₂"]


def test_table_rows_read_as_their_layout_means():
    page = "<table><tr><td>1<td>B<tr><td>A.<td>sinfo<tr><td>a) one<td>b) two</table>"
    assert texts(page) == ["1 | B", "A. sinfo", "a) one", "b) two"]


def test_a_picture_is_carried_or_marked_as_lost():
    inline = base64.b64encode(PNG).decode()
    page = f'<img src="data:image/png;base64,{inline}"><img src="far.png"><img src=i width=16>'
    document = read_html(page)
    assert [(bool(line.media), line.lost_picture) for line in document.lines] == [
        (True, False),
        (False, True),
    ]
    assert list(document.media.values()) == [PNG]


@pytest.mark.parametrize("unit", ["<div>", "<span><div></span></div>"])
def test_endless_nesting_is_refused(unit):
    with pytest.raises(BadInput, match="nests deeper"):
        read_html(unit * 3000)


def radios(*attributes):
    options = zip(attributes, ("sinfo", "squeue", "sacct"), strict=True)
    return "".join(
        f"<label><input type=radio name=q1 {one}> {text}</label>" for one, text in options
    )


LETTERED = radios("value=a", "value=b", "value=c")
ITEMS = "<ul><li>sinfo<li>squeue<li>sacct</ul>"


@pytest.mark.parametrize(
    "page",
    [
        f"<div data-answer=B>{ITEMS}</div>",
        f"<div data-answer=a data-correct=b><p>{LETTERED}</div>",
        f"<div data-correct=20>{radios('value=10', 'value=20', 'value=30')}</div>",
        radios("value=wrong checked", "value=right", "value=wrong"),
        "<div data-answer=B><button>sinfo</button><button>squeue</button><button>sacct</div>",
        radios("value=0", "value=1", "value=0"),
        radios("", "data-correct", ""),
        radios(*(f'onclick="check(this, {one})"' for one in ("false", "true", "false"))),
        "<div class=option>sinfo</div><div class=option data-correct=true>squeue</div>"
        "<div class=option>sacct</div>",
        "<input type=radio>sinfo<input type=radio value=correct>squeue<input type=radio>sacct",
    ],
)
def test_a_key_in_the_attributes_becomes_an_answer_line(page):
    assert texts(page) == ["- sinfo", "- squeue", "- sacct", "Answer: B"]


@pytest.mark.parametrize(
    ("script", "keys"),
    [
        ("const answers = {q2: 'a', q1: 'b'}", ["B", "A"]),
        ("var correctAnswers = ['c', 'a'];", ["C", "A"]),
        ("let answerKey = {1: {correct: 'b'}, 2: {correct: 'c'}}", ["B", "C"]),
        ("let userAnswers = ['c', 'a']", []),
        ("let answers = ['a', 'a']", []),
        ("let answers = ['a', 'b', 'c']", []),
    ],
)
def test_a_script_gives_the_keys_that_fit_the_form(script, keys):
    page = f"<p>{LETTERED}<p>{LETTERED.replace('q1', 'q2')}<script>{script}</script>"
    assert [text[8:] for text in texts(page) if text.startswith("Answer")] == keys


@pytest.mark.parametrize(
    "page",
    [
        f"<div data-user-answer=B data-key=2 data-answer-id=1>{ITEMS}</div>",
        f"<div data-correct-message='Well done'>{LETTERED}</div>",
        f"<div data-answer=b data-correct=false>{LETTERED}</div>",
        "<input type=radio value=true>True<br><input type=radio value=false>False",
        radios(*['onclick="pick(this, true)"'] * 3),
    ],
)
def test_a_pick_an_id_or_a_plain_value_is_no_key(page):
    assert not any(text.startswith("Answer") for text in texts(page))


def test_what_only_a_style_sheet_sets_apart_is_set_apart():
    option = "<div class=choice><span>{}</span>{}</div>"
    page = "<p><span class=n>Q1</span><span class=topic>Slurm</span><span class=t>Which?</span></p>"
    page += option.format("A", "sinfo") + option.format("B", "squeue")
    assert texts(page) == ["Q1 Which?", "A. sinfo", "B. squeue"]


@pytest.mark.parametrize(
    "page",
    [
        '<p style="color: #c00000">one<p><font color="green">two</font>',
        '<p>one<p style="color: rgb(255, 0, 0)">two',
        "<style>.c2{font-weight:700}.my{font-weight:700}</style><p class=my>one<p class=c2>two",
    ],
)
def test_a_colour_or_an_exported_class_marks_a_line(page):
    assert emphasised(page) == ["two"]


def test_a_preformatted_question_keeps_its_lines_and_is_no_code():
    lines = read_html("<pre>Which?\nA. sinfo\nB. squeue</pre>").lines
    assert [line.text for line in lines if line.text and not line.code] == [
        "Which?",
        "A. sinfo",
        "B. squeue",
    ]


def test_a_table_of_cards_gives_a_line_for_each_row_however_its_cells_are_set():
    page = "<table><tr><th>Question<th>Answer<tr><td><p>Jobs?<p>Mine.<td>squeue<br>| less</table>"
    assert texts(page) == ["Question | Answer", r"Jobs? Mine. | squeue \| less"]
