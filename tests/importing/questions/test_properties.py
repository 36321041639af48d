"""Layout features composed at random."""

import textwrap

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import replace

from tests.importing.questions.reading import found, key, notes, options

WORDS = [
    "node",
    "driver",
    "fabric",
    "queue",
    "kernel",
    "rack",
    "memory",
    "link",
    "switch",
    "image",
    "tensor",
    "cable",
]
HEADERS = [
    "{}. ",
    "{}) ",
    "Q{}. ",
    "Question {}\n",
    "QUESTION NO: {}\n",
    "Pregunta {}: ",
    "Soal {}: ",
    "",
]
LABELS = [
    "{L}. ",
    "{l}) ",
    "({l}) ",
    "{L}: ",
    "- {L}) ",
    "• {L}.",
    "{L}.\n",
    "{n}. ",
    "- ",
    "{l}> ",
]
CUES = ["Answer: ", "Correct Answer: ", "Ans. ", "Respuesta: ", "Lösung: ", "答案："]
NOISE = ["Advertisement", "Page 4 of 9", "Your answer: A", "Show Answer", "Selected Answer: B"]
COMMENT = "reader 3 days ago\nAnswer: A\nupvoted 4 times"
seeded = settings(
    derandomize=True, deadline=None, max_examples=200, database=None, phases=[Phase.generate]
)


class Question(Struct, frozen=True):
    stem: str
    options: tuple[str, ...]
    right: tuple[int, ...]


class Layout(Struct, frozen=True):
    header: str
    label: str
    cue: str
    place: str
    first_number: int
    width: int
    gap: str
    noise: str
    is_explained: bool
    has_comments: bool


@st.composite
def questions(draw):
    phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join)
    texts = draw(st.lists(phrases, min_size=2, max_size=6, unique=True))
    right = draw(st.sets(st.sampled_from(range(len(texts))), min_size=1, max_size=len(texts) - 1))
    return Question(f"Which {draw(phrases)} fails?", tuple(texts), tuple(sorted(right)))


banks = st.lists(questions(), min_size=3, max_size=5)
layouts = st.builds(
    Layout,
    st.sampled_from(HEADERS),
    st.sampled_from(LABELS),
    st.sampled_from(CUES),
    st.sampled_from(["line", "tick", "list"]),
    st.sampled_from([1, 2, 4, 98]),
    st.sampled_from([45, 72, 500]),
    st.sampled_from(["", "\n"]),
    st.sampled_from(["", *NOISE]),
    st.booleans(),
    st.booleans(),
)


def letters(question):
    return "".join("ABCDEF"[index] for index in question.right)


def written(bank, layout, unkeyed=()):
    first = layout.first_number if layout.header else 1
    parts = [
        _question(
            question, number, layout if number - first not in unkeyed else replace(layout, place="")
        )
        for number, question in enumerate(bank, first)
    ]
    if layout.place == "list":
        listed = [f"{first + n}. {letters(q)}" for n, q in enumerate(bank) if n not in unkeyed]
        parts.append("\n".join(["Answer key", *listed]))
    return f"\n{layout.gap}".join(parts)


def _question(question, number, layout):
    rows = [layout.header.format(number) + textwrap.fill(question.stem, layout.width)]
    for index, text in enumerate(question.options):
        label = layout.label.format(L="ABCDEF"[index], l="abcdef"[index], n=index + 1)
        tick = " ✅" if layout.place == "tick" and index in question.right else ""
        rows.append(label + textwrap.fill(text, layout.width) + tick)
    rows += [layout.noise] if layout.noise else []
    rows += [layout.cue + ", ".join(letters(question))] if layout.place == "line" else []
    rows += ["Explanation: The others keep working."] if layout.is_explained else []
    rows += [COMMENT] if layout.has_comments else []
    return "\n".join(rows)


def unwrapped(text):
    return " ".join(text.split())


@seeded
@given(banks, layouts)
def test_wrapping_numbering_and_noise_never_change_a_question_or_its_key(bank, layout):
    cards = notes(written(bank, layout))
    assert [(unwrapped(n.stem), tuple(map(unwrapped, options(n))), key(n)) for n in cards] == [
        (question.stem, question.options, letters(question)) for question in bank
    ]


@seeded
@given(banks, layouts, st.sets(st.integers(0, 4), min_size=1))
def test_a_question_without_its_key_is_never_studied_and_shifts_no_other(bank, layout, unkeyed):
    sound = {
        (question.stem, question.options, letters(question))
        for place, question in enumerate(bank)
        if place not in unkeyed
    }
    for note in notes(written(bank, layout, unkeyed)):
        if not note.held:
            assert note.options
            assert (unwrapped(note.stem), tuple(map(unwrapped, options(note))), key(note)) in sound


SCRAPS = [
    *CUES, *NOISE, "\n", "\n", "\n", "\n\n", " ", "    ", "A. ", "B. ", "C) ", "A", "B", "1. ",
    "2. ",
    "0", "²", "- ", "[x] ", "[ ] ", "**", "`", "```", "|", "?", "Which", "Question 2", "Answers",
    "Accepted Answer", "Answer", "Correct", "Explanation:", "True", "✅", "# ", "> ", "<details>",
    "</details>", "<summary>", "![](a.png)", "Options:", "Q: ", "---", "（B）", "题", "İ", "text",
]  # fmt: skip
scraps = st.lists(st.sampled_from(SCRAPS), max_size=60).map("".join)


@seeded
@given(scraps, st.none() | scraps, st.booleans())
def test_any_text_gives_drafts_that_are_held_or_sound(text, key_text, markdown):
    for draft in found(text, key=key_text, markdown=markdown).drafts:
        note = draft.note
        assert all(1 <= line <= text.count("\n") + 1 for line in draft.lines)
        assert all(index < len(note.options) for index in note.correct or ())
        assert note.held or (note.stem and (note.correct or note.answer))


OPEN_LAYOUTS = [
    "{n}. {q}\n{a}",
    "## {q}\n{a}",
    "**{q}**\n{a}",
    "Q{n}: {q}\nA{n}: {a}",
    "{q}\n-> {a}",
]


@seeded
@given(banks, st.sampled_from(OPEN_LAYOUTS), st.sampled_from([45, 500]), st.sampled_from([1, 98]))
def test_wrapping_and_numbering_never_change_an_open_answer(bank, layout, width, first):
    pairs = [(one.stem, f"Part {n} is the {one.options[0]}.") for n, one in enumerate(bank)]
    text = "\n\n".join(
        layout.format(n=n, q=q, a=textwrap.fill(a, width)) for n, (q, a) in enumerate(pairs, first)
    )
    assert [(note.stem, unwrapped(note.answer)) for note in notes(text, markdown=True)] == pairs


@seeded
@given(banks, layouts, st.sampled_from(["- ", "// ", "> ", "| "]))
def test_a_margin_on_every_line_never_gives_a_wrong_key(bank, layout, margin):
    right = {question.options[at] for question in bank for at in question.right}
    text = "\n".join(line and margin + line for line in written(bank, layout).splitlines())
    for note in notes(text):
        for option in () if note.held else note.right_options:
            assert any(unwrapped(option.text)[:20] in wording for wording in right)
