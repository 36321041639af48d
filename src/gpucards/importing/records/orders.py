"""Questions whose key puts the options in order. As a choice, they would lose that order."""

from collections.abc import Sequence

from gpucards.formats.records import Record
from gpucards.importing.questions.cues import leading, mentions
from gpucards.importing.questions.languages.cue import Cue

FEWEST_STEPS = 3


def asks_for_order(stem: str) -> bool:
    end = stem[-2000:]
    sentences = (one for line in end.splitlines() for one in line.split(". "))
    return mentions(end, Cue.IN_ORDER) or any(leading(one, (Cue.ARRANGE,)) for one in sentences)


def as_open_question(record: Record, order: Sequence[int]) -> Record:
    """The items stand in an order that tells nothing."""
    texts = [option.text for option in record.options]
    items = "\n".join(f"- {text}" for text in sorted(filter(None, texts)))
    steps = tuple(f"{number}. {texts[at]}" for number, at in enumerate(order, 1))
    return record._replace(stem=f"{record.stem}\n\n{items}", key=steps, options=(), marked=None)
