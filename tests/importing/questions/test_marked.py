"""`Draft.marked` is what the preview may offer for a held card."""

import pytest

from tests.importing.questions.reading import found, only

KEYS = [1, 0, 2, 1, 0, 2]


def quiz(mark, front="", under_first="", first_stem="Which is 1?"):
    blocks = [front]
    for number, key in enumerate(KEYS, 1):
        words = enumerate(("one", "two", "three"))
        options = [f"{'ABC'[at]}. {word}{mark * (at == key)}" for at, word in words]
        stem, under = (first_stem, under_first) if number == 1 else (f"Which is {number}?", "")
        blocks.append("\n".join([f"{number}. {stem}", *options, under]))
    return "\n\n".join(blocks)


def offered(text):
    drafts = found(text).drafts
    assert len(drafts) == len(KEYS)
    assert all(draft.note.held for draft in drafts if draft.marked)
    return [draft.marked for draft in drafts]


EACH = pytest.mark.parametrize(("mark", "front"), [(" (zz)", ""), (" ✓", "Review your attempt")])


@EACH
def test_a_mark_whose_meaning_is_the_only_doubt_is_offered(mark, front):
    assert offered(quiz(mark, front)) == [(key,) for key in KEYS]


@EACH
@pytest.mark.parametrize(
    "dispute",
    [
        {"under_first": "Incorrect"},
        {"under_first": "Answer: C"},
        {"under_first": "E. five"},
        {"under_first": "\nCorrection: question 1 is C"},
        {"first_stem": "Which are even? (Choose two.)"},
    ],
)
def test_a_mark_that_anything_else_speaks_against_is_not_offered(mark, front, dispute):
    assert offered(quiz(mark, front, **dispute))[:2] == [(), (0,)]


@pytest.mark.parametrize(
    "front", ["Score: 4/6", "My wrong answers are ticked", "My mistakes are ticked"]
)
def test_no_mark_is_offered_where_the_page_says_that_some_are_wrong(front):
    assert not any(offered(quiz(" ✓", front)))


@pytest.mark.parametrize("tildes", ["~", "~~"])
def test_options_that_are_struck_with_their_labels_lose_the_stroke(tildes):
    struck = [f"{tildes}{text}{tildes}\\" for text in ("A. sinfo", "C. srun")]
    text = f"1. Which lists jobs?\n{struck[0]}\n**B. squeue** (Correct)\\\n{struck[1]}"
    note = only(text, markdown=True)
    assert [option.text for option in note.options] == ["sinfo", "squeue", "srun"]
    assert (note.correct, note.held) == ((1,), None)


@pytest.mark.parametrize("kind", ["mark", "underline"])
def test_a_mark_that_a_converter_kept_from_word_is_a_key(kind):
    asked = "{}. Which lists jobs?\n\nA. sinfo\n\nB. [squeue]{{.{}}}\n\nC. srun\n\n"
    drafts = found("".join(asked.format(n, kind) for n in (1, 2, 3)), markdown=True).drafts
    assert [[one.text for one in draft.note.right_options] for draft in drafts] == [["squeue"]] * 3
