import re

import pytest

from gpucards.importing.questions.cues import any_of

TEXTS = ["ans", "answer", "answer(s)", "answer key", "key", "答案"]


@pytest.mark.parametrize("text", TEXTS)
def test_the_longest_text_is_found(text):
    assert re.match(any_of(TEXTS), f"{text}: B")[0] == text


@pytest.mark.parametrize("text", ["", "an", "answers", "answer(s", "anskey"])
def test_nothing_else_is_found(text):
    assert re.fullmatch(any_of(TEXTS), text) is None
