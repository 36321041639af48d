from pathlib import Path

import pytest

from gpucards.domain.documents import Document, Line
from gpucards.domain.errors import Cancelled
from gpucards.domain.notes import DEFAULT_DECK, Markup
from gpucards.formats.text import read_text
from gpucards.importing.questions.finder import find_questions
from tests.importing.questions.reading import found, key, keys, notes, only, options

SAMPLES = Path(__file__).parents[3] / "decks" / "samples"
QUESTION = "Which?\nA. one\nB. two\nAnswer: B\n"


def sample(name):
    return (SAMPLES / f"{name}.txt").read_text(encoding="utf-8")


def test_a_discussion_page_gives_one_card_without_adverts_or_comments():
    note = only(sample("discussion-page"))
    assert (key(note), note.deck, note.tags) == ("B", "NCP-AIO", ("topic-3",))
    assert note.stem.startswith("A Slurm node")
    assert options(note)[0] == "Run scancel --nodelist=<node> to clear the node."
    assert note.explanation.endswith("ends the jobs on it.")


def test_a_glued_explanation_is_split_off_and_no_full_stop_betrays_the_key():
    cards = notes(sample("accepted-answers"))
    assert [key(note) for note in cards] == ["A", None, "A", "A"]
    assert options(cards[0])[0] == "A limit on nvidia.com/gpu."
    assert cards[0].stem.endswith("GPU?")
    assert cards[2].explanation.startswith("The DCGM diagnostic")
    assert all(len({text.endswith(".") for text in options(note)}) == 1 for note in cards)


def test_a_held_card_keeps_what_the_text_marked():
    held = notes(sample("accepted-answers"))[1]
    assert (held.correct, held.held) == (
        (0,),
        "The question asks for 2 answers, and the text marks 1.",
    )


def test_each_option_keeps_its_note():
    note = only(sample("notes-per-option"))
    assert (key(note), note.stem[:5]) == ("ABD", "A new")
    assert note.options[3].note == "Rising error counters point to a bad cable or transceiver."
    assert note.explanation.endswith("look for errors.")


def test_questions_without_a_key_are_held_until_the_key_file_comes():
    held = notes(sample("no-key"))
    assert [(note.correct, bool(note.held)) for note in held] == [(None, True)] * 4
    assert held[1].stem.startswith("A BlueField")
    assert keys(sample("no-key"), key=sample("no-key-answers")) == ["A", "C", "B", "D"]


@pytest.mark.parametrize(
    "text",
    [
        sample("prose-guide"),
        "",
        "# Release\n\n- [x] Tag the commit\n- [ ] Publish it\n",
        "You must:\n\na) keep this notice\nb) state your changes\n",
        "## Why use it?\n\n- **Fast**\n- small\n\n## Install\n\nRun it.\n\n## Licence\n\nMIT",
        "".join(f"## Why {n}?\n\nSo.\n\n## Use\n\nOne.\n\nTwo.\n\nThree.\n\n" for n in "xyz"),
        "Steps\n\n1. Drain the node\n2. Swap the GPU\n3. Resume the node\n",
        "## What is it?\n\nA scheduler.\n\n## Use\n\nSubmit jobs.\n\n## Limits\n\nFew.",
    ],
)
def test_prose_gives_no_drafts(text):
    assert found(text, markdown=True).drafts == ()


def test_a_draft_names_its_lines_and_where_its_key_stands():
    (draft,) = found("Quiz\n\n7. Which?\nA. one\nB. two\nAdvertisement\nAnswer: B").drafts
    assert (draft.lines, draft.key_lines, draft.number) == ((3, 4, 5, 7), (7,), 7)
    assert (draft.note.source.line, draft.note.source.key_origin) == (3, "line 7")


def test_page_furniture_inside_questions_is_left_out():
    lines = "".join(
        f"QUESTION {n}\nWhich?\nA. a\nB. b\nC. c\nD. d\nAnswer: B\n" for n in range(1, 13)
    )
    rows = lines.splitlines()
    for page, position in enumerate((73, 55, 38, 17), 1):
        rows[position:position] = ["", "Visit www.example.com for more", str(page), ""]
    cards = notes("\n".join(rows))
    assert [(note.stem, options(note), key(note)) for note in cards] == [
        ("Which?", list("abcd"), "B")
    ] * 12


@pytest.mark.parametrize(
    "stem",
    [
        "Refer to the exhibit. Which link is down?",
        "Which link is down?\n[image]",
        "Which link is down?\n![](https://example.com/fabric.png)",
        "Given the following output:\nWhich link is down?",
        "如图，哪个链路断了？",
    ],
)
def test_a_question_whose_picture_is_missing_is_held(stem):
    assert "does not contain" in only(f"1. {stem}\nA. one\nB. two\nAnswer: B", markdown=True).held


def test_a_gpu_that_exhibits_a_fault_needs_no_picture():
    assert keys("A GPU exhibits ECC errors. What now?\nA. reset\nB. wait\nAnswer: A") == ["A"]


def pictured(position):
    texts = [
        "1. Refer to the exhibit. Is a_b up?",
        "A. yes",
        "B. no",
        "Answer: B",
        "Explanation: So.",
    ]
    lines = [Line(number, text) for number, text in enumerate(texts, 1)]
    lines.insert(position, Line(position, "", media=("fabric.png",)))
    return find_questions(Document(tuple(lines), tuple(texts))).drafts[0].note


def test_a_question_carries_its_picture():
    note = pictured(1)
    assert (note.media, note.held, note.markup) == (("fabric.png",), None, Markup.PLAIN)


def test_a_picture_in_the_explanation_stays_there():
    note = pictured(5)
    assert (note.explanation, note.markup) == ("So.\n![](fabric.png)", Markup.MARKDOWN)
    assert "a\\_b" in note.stem


@pytest.mark.parametrize(
    ("front", "deck"),
    [
        ("Free NCA-AIIO questions\n\n", "NCA-AIIO"),
        ("# Slurm basics\n\n", "Slurm basics"),
        ("Read each question with care.\n\n", DEFAULT_DECK),
        ("", DEFAULT_DECK),
    ],
)
def test_the_deck_comes_from_the_exam_code_or_the_title(front, deck):
    assert only(f"{front}1. {QUESTION}", markdown=True).deck == deck


def test_tags_come_from_headings_and_topics():
    text = f"# Quiz\n## Part 1: GPU basics\n1. {QUESTION}## Fabrics\n2. {QUESTION}Topic: RDMA"
    assert [note.tags for note in notes(text, markdown=True)] == [
        ("gpu-basics",),
        ("fabrics", "rdma"),
    ]


def test_missing_questions_are_reported():
    assert found(f"Test with 5 questions\n\n1. {QUESTION}3. {QUESTION}").notices == (
        "The text announces 5 questions, and 2 could be found.",
        "No question was found with the number 2.",
    )


def test_progress_rises_and_can_cancel():
    document = read_text(QUESTION * 600)
    seen = []
    find_questions(document, progress=seen.append)
    assert seen == sorted(seen) and seen[-1] > 0.9

    def cancel(_fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        find_questions(document, progress=cancel)
