"""Questions whose key puts the options in order. As a choice, they would lose that order."""

from collections.abc import Sequence

from gpucards.formats.records import Record

FEWEST_STEPS = 3


def as_open_question(record: Record, order: Sequence[int]) -> Record:
    """The items stand in an order that tells nothing."""
    texts = [option.text for option in record.options]
    items = "\n".join(f"- {text}" for text in sorted(filter(None, texts)))
    steps = tuple(f"{number}. {texts[at]}" for number, at in enumerate(order, 1))
    return record._replace(stem=f"{record.stem}\n\n{items}", key=steps, options=(), marked=None)
