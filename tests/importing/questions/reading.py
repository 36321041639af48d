"""Short ways for tests to read a text."""

from textwrap import dedent

from gpucards.formats.markdown.document import read_markdown
from gpucards.formats.text import read_text
from gpucards.importing.questions.finder import find_questions


def found(text, key=None, markdown=False):
    text = dedent(text).strip("\n")
    document = read_markdown(text, lambda _: None) if markdown else read_text(text)
    return find_questions(document, None if key is None else read_text(dedent(key)))


def notes(text, **how):
    return [draft.note for draft in found(text, **how).drafts]


def only(text, **how):
    (note,) = notes(text, **how)
    return note


def options(note):
    return [option.text for option in note.options]


def key(note):
    """The letters that the learner would be drilled on, or None for a held card."""
    return None if note.held else "".join(chr(ord("A") + index) for index in note.correct)


def keys(text, **how):
    return [key(note) for note in notes(text, **how)]
