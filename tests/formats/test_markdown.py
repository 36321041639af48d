import base64

import pytest

from gpucards.formats.markdown.document import looks_like_markdown, read_markdown


def lines(text):
    return read_markdown(text, lambda _: None).lines


def texts(text):
    return [line.text for line in lines(text) if line.text]


def test_headings_lose_their_marks_and_give_the_title():
    document = read_markdown("# Quiz\n### Part\n#SBATCH -N 2", lambda _: None)
    assert [(line.text, line.heading) for line in document.lines] == [
        ("Quiz", 1),
        ("Part", 3),
        ("#SBATCH -N 2", 0),
    ]
    assert document.title == "Quiz"


def test_front_matter_and_comments_are_left_out():
    text = "---\ntitle: Quiz\n---\n<!-- one\ntwo -->\nKept"
    assert (texts(text), read_markdown(text, lambda _: None).title) == (["Kept"], "Quiz")


def test_a_code_block_is_left_as_it_is():
    assert [(line.text, line.code) for line in lines("```\n# <b>x</b>\n```\nend")] == [
        ("```", True),
        ("# <b>x</b>", True),
        ("```", True),
        ("end", False),
    ]


def test_html_becomes_markdown_on_the_same_source_line():
    found = lines("<details><summary>Answer</summary><b>B</b><br>Use <code>ls</code></details>")
    assert [line.text for line in found[1:]] == ["Answer", "**B**", "Use `ls`", "---"]
    assert {line.number for line in found} == {1}


@pytest.mark.parametrize(
    "text", ["--gres=gpu:<number>", "`<br>` and `&lt;`", "The <a> tag", "a &b"]
)
def test_what_only_resembles_html_stays(text):
    assert texts(text) == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- **all**", True),
        ("B. <u>all</u>", True),
        ("**a** or **b**", False),
        ("**B.** text", False),
    ],
)
def test_a_line_is_emphasised_when_all_but_its_label_is(text, expected):
    assert lines(text)[0].emphasised is expected


def test_pictures_are_loaded_from_beside_the_file_or_from_the_text():
    inline = base64.b64encode(b"second").decode()
    text = f"![a](img/a%20b.png)\n<img src='data:image/png;base64,{inline}'>"
    document = read_markdown(text, {"img/a b.png": b"first"}.get)
    names = [name for line in document.lines for name in line.media]
    assert [document.media[name] for name in names] == [b"first", b"second"]


@pytest.mark.parametrize("address", ["https://example.com/a.png", "/srv/a.png", "notes.txt"])
def test_other_addresses_are_never_loaded(address):
    document = read_markdown(f"![]({address})", lambda _: b"data")
    assert (document.media, document.lines[-1].lost_picture) == ({}, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Question 1\n**Answer:** B", True),
        ("Run:\n```\nls\n```", True),
        ("A. 2**3**4\nB. __init__\n#SBATCH -N 2\n# a comment", False),
        ("- one\n- two", False),
    ],
)
def test_markdown_is_told_from_plain_text(text, expected):
    assert looks_like_markdown(text) is expected


@pytest.mark.parametrize("opening", ["```", "```text", "```markdown"])
def test_a_fence_around_a_question_is_no_code(opening):
    found = lines(f"Here:\n{opening}\nWhich?\nA. sinfo\nB. squeue\n```\n\n```\nls\n```")
    assert [line.text for line in found if line.code] == ["```", "ls", "```"]


def test_a_text_wrapped_as_markdown_keeps_its_own_code():
    found = lines("```markdown\nWhat prints?\n```\nls\n```\nA. one\n```")
    assert [line.text for line in found if line.code] == ["```", "ls", "```"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<!-- Answer: B -->", ["Answer: B"]),
        ("<!--\nAnswer: B\nchecked twice\n-->", ["Answer: B"]),
        ("[//]: # (Answer: B)", ["Answer: B"]),
        ("B. squeue <!-- correct -->", ["B. squeue (correct)"]),
        ("<!-- todo: a better option -->", []),
        ("What does <!-- x --> do?", ["What does <!-- x --> do?"]),
    ],
)
def test_only_a_key_is_taken_from_a_comment(text, expected):
    assert texts(text) == expected


def test_a_table_in_html_gives_a_line_for_each_row_at_its_place():
    text = (
        "Key\n<table>\n<tr>\n<td>1</td>\n<td>B</td>\n</tr>\n<tr><td>2</td><td>A</td></tr></table>"
    )
    assert [(line.number, line.text) for line in lines(text)][1:] == [(3, "1 | B"), (7, "2 | A")]


def folds(*summaries):
    return lines(
        "".join(f"<details><summary>{one}</summary>\nText\n</details>\n" for one in summaries)
    )


def test_summaries_that_differ_are_headings_and_those_that_repeat_are_buttons():
    assert sum(line.heading > 0 for line in folds("MIG", "NVLink", "DCGM", "Slurm")) == 4
    assert sum(line.reveals for line in folds(*(f"Ready for answer {n}?" for n in "1234"))) == 4


def test_a_summary_of_several_lines_ends_where_its_answer_starts():
    text = "<details>\n<summary>Explain:\n- MIG\n- MPS</summary>\n- Both share.\n</details>"
    assert texts(text) == ["Explain:", "- MIG", "- MPS", "Answer:", "- Both share.", "---"]


@pytest.mark.parametrize("summary", ["", "<summary>👀</summary>"])
def test_a_fold_without_words_still_has_a_button(summary):
    assert any(line.reveals for line in lines(f"<details>{summary}\nB\n</details>"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. ### Why? ##", "1. Why?"),
        ("Q7\\", "Q7"),
        ("A\\) one", "A) one"),
        ("## [Why?](#why)", "Why?"),
        ("C:\\bin\\", "C:\\bin\\"),
    ],
)
def test_heading_marks_and_hard_breaks_go(text, expected):
    assert texts(text) == [expected]


@pytest.mark.parametrize(("typed", "shown"), [("111", "123"), ("112", "112")])
def test_only_a_list_of_ones_is_counted_out(typed, shown):
    assert "".join(text[0] for text in texts("".join(f"{n}. item\n" for n in typed))) == shown


def test_a_table_tag_that_is_only_named_swallows_nothing():
    assert texts("<table>\nis the tag.\n\nClose it with\n</table>")[1] == "is the tag."
