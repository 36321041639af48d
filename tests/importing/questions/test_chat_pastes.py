import pytest

from tests.importing.questions.quizzes import BANK
from tests.importing.questions.reading import notes, only, options

PAIRS = [(f"How do you see item {n}?", f"scontrol show item {n}") for n in range(6)]


@pytest.mark.parametrize(
    "frame", ["bash\nCopy code\n", "bash\n\nCopy code\n\n", "Copy code\n", "shell\nCopy\nEdit\n"]
)
def test_the_button_of_a_code_block_is_left_out(frame):
    found = notes("".join(f"{stem}\n{frame}{command}\n" for stem, command in PAIRS))
    assert [(note.stem, note.answer) for note in found] == PAIRS


def test_copy_may_be_an_option():
    note = only("Question 1\nWhich keeps the original?\nMove\nCopy\nEdit\nAnswer: Copy")
    assert options(note) == ["Move", "Copy", "Edit"]


def test_a_second_batch_may_count_from_one_again():
    batch = "".join(
        f"**{n}. {stem}**\n\nUse {texts[at]}.\n\n" for n, (stem, texts, at) in enumerate(BANK, 1)
    )
    found = notes(f"{batch}Here are some more:\n\n{batch}", markdown=True)
    assert [note.stem for note in found] == [stem for stem, *_ in BANK] * 2
