"""One thing to learn."""

from msgspec import Struct


class Fact(Struct, frozen=True):
    front: str  # with `is_cloze`, it marks its blank
    answer: str
    identity: tuple[str, ...]  # equal for two statements of one fact
    is_cloze: bool = False
    explanation: str = ""


def blank(text: str) -> str:
    return "{{c1::" + text + "}}"
