import pytest

from gpucards.importing.files.sources import read_bytes
from tests.importing.records.test_json_layouts import CARDS, NUMBERED, cards, right

ANSWERED = "### {n}. {stem}\n\n{options}\nAnswer: {key}\n\n"


def quiz(question, option="{letter}. {text}\n", marked=None):
    def asked(n, stem, texts, key):
        options = "".join(
            (marked if marked and one == key else option).format(letter=one, text=text)
            for one, text in zip("ABC", texts, strict=True)
        )
        return question.format(n=n, stem=stem, options=options, key=key, text=right(texts, key))

    return "".join(asked(n, *one) for n, one in NUMBERED)


def backs(text, name="quiz.md"):
    return [draft.note.answer for draft in read_bytes(text.encode(), name).drafts]


@pytest.mark.parametrize(
    "fold",
    [
        '::: {{.callout-note title="Answer"}}\n{key}\n:::',
        ":::tip[Answer]\n{key}\n:::",
        "```{{dropdown}} Answer\n:class: dropdown\n{key}\n```",
        "```ad-success\ntitle: Answer\n{key}\n```",
        '{{{{% expand title="Reveal" %}}}}\n{key}\n{{{{% /expand %}}}}',
        '<Accordion title="Answer">\n{key}\n</Accordion>',
    ],
)
def test_a_fold_is_known_by_its_title(fold):
    assert cards(quiz("### {n}. {stem}\n\n{options}\n" + fold + "\n\n"), "quiz.md") == CARDS


@pytest.mark.parametrize(
    ("option", "marked"),
    [
        ("- {letter}. {text}\n", "- {letter}. <span style='background:yellow'>{text}</span>\n"),
        ("- {letter}. {text}\n", "- {letter}. $\\color{{green}}{{{text}}}$\n"),
        (":red_circle: {text}\n", ":green_circle: {text}\n"),
        ("<input type=checkbox> {text}\n", "<input type=checkbox checked> {text}\n"),
        ("\\- \\[ ] {text}\n", "\\- \\[x] {text}\n"),
    ],
)
def test_a_mark_may_be_spelled_in_another_markup(option, marked):
    assert cards(quiz("### {n}. {stem}\n\n{options}\n", option, marked), "quiz.md") == CARDS


def test_a_diff_may_mark_the_key():
    question = "{n}. {stem}\n\n```diff\n{options}```\n\n"
    assert cards(quiz(question, "- {letter}) {text}\n", "+ {letter}) {text}\n"), "q.md") == CARDS


def test_dashes_under_a_question_make_it_a_heading():
    assert cards(quiz("{stem}\n---\n{options}Answer: {key}\n\n"), "quiz.md") == CARDS


def test_open_questions_may_stand_in_a_code_block():
    assert backs("# Notes\n```\n" + quiz("Q: {stem}\nA: {text}\n") + "```")[0] == "sbatch"


@pytest.mark.parametrize("row", ["| {n} | {key} | Slurm |\n", "| Q{n}, Q9 | Slurm | 2 |\n"])
def test_a_table_that_only_refers_to_the_questions_holds_no_cards(row):
    table = "| Question | Answer | Domain |\n|---|---|---|\n" + quiz(row)
    assert cards(f"{quiz(ANSWERED)}## Summary\n\n{table}", "quiz.md") == CARDS


def test_a_cell_may_list_the_options_on_lines_of_their_own():
    rows = quiz("| {stem} | {options} | {key} |\n", "{letter}. {text}<br>")
    assert cards(f"| Question | Options | Answer |\n|---|---|---|\n{rows}", "quiz.md") == CARDS


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Question | Answer", "{stem} | <details><summary>Show</summary>{text}</details>"),
        ("Need | Tool", "{stem} | {text}"),
    ],
)
def test_a_table_of_questions_gives_a_card_a_row(header, row):
    table = f"| {header} |\n|---|---|\n" + quiz(f"| {row} |\n")
    assert backs(table) == [answer for *_, [answer] in CARDS]


@pytest.mark.parametrize(
    "question",
    [
        '<Quiz\n  question="{stem}"\n  options={{[{options}]}}\n  answer={{"{key}"}}\n/>\n\n',
        "### {n}. {stem}\n\n<Question choices={{[{options}]}} />\n\n",
    ],
)
def test_a_quiz_component_is_read_by_its_properties(question):
    text = quiz(question, "{{text: '{text}'}},\n", "{{text: '{text}', correct: true}},\n")
    assert cards(text, "quiz.md") == CARDS


def test_an_outliner_tags_the_front_of_a_card():
    assert backs(quiz("- {stem} #card\n  collapsed:: true\n\t- {text}\n"))[0].endswith("sbatch")


def test_a_note_app_parts_options_from_their_key_by_a_question_mark():
    assert cards(quiz("{stem}\n{options}?\n{key}\n\n"), "quiz.md") == CARDS
