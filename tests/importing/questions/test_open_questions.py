import pytest

from tests.importing.questions.reading import key, keys, notes, only, options

PAIRS = [
    ("What does MIG stand for?", "Multi-Instance GPU"),
    ("How is a node drained?", "Set its state with scontrol."),
    ("NVLink and PCIe compared", "NVLink joins GPUs directly, and is faster."),
    ("Why use RDMA?", "It bypasses the CPU."),
    ("Explain the fabric manager.", "It sets up the switch routes."),
    ("What is DCGM?", "A suite that monitors GPUs."),
]
TERMS = [("MIG", "Splits a GPU"), ("DCGM", "Monitors GPUs"), ("RDMA", "Bypasses the CPU")]


def written(layout, pairs=PAIRS):
    return "".join(layout.format(n=n, q=q, a=a) for n, (q, a) in enumerate(pairs, 1))


def cards(text):
    return [(note.stem, note.answer) for note in notes(text, markdown=True) if not note.held]


@pytest.mark.parametrize(
    "layout",
    [
        "{n}. {q}\n{a}\n",
        "{n}. {q}\n   - {a}\n",
        "### {q}\n\n{a}\n\n",
        "**{q}**\n\n{a}\n\n",
        "- {q}\n  - {a}\n",
        "{q}\n{a}\n\n",
        "{q}\n\t{a}\n",
        "{q}\n\n{a}\n\n---\n\n",
        "{q}\n-----\n{a}\n\n",
        "2.{n} {q}\n{a}\n\n",
        "Q{n}: {q}\nA{n}: {a}\n\n",
        "F: {q}\nA: {a}\n\n",
        "Card {n}\nQ: {q}\nA: {a}\n",
        "Vraag {n}: {q}\nUitleg: {a}\n\n",
        "❓ {q}\n💡 {a}\n\n",
        "{n}. {q}\nShow Answer\n{a}\n\n",
        "{n}. {q} => {a}\n",
        "- **{q}** {a}\n",
        "Q: {q} | A: {a}\n",
    ],
)
def test_lines_like_the_questions_are_questions_even_when_they_ask_nothing(layout):
    assert cards(written(layout)) == PAIRS


@pytest.mark.parametrize(
    "layout",
    [
        "{q}::{a}\n",
        "{q}\n?\n{a}\n\n",
        "{q} #card\n{a}\n\n",
        "{q}\n-> {a}\n\n",
        "## {q}\n→ {a}\n\n",
        "Front: {q}\nBack: {a}\n\n",
        "Term: {q}\nDefinition: {a}\n\n",
    ],
)
def test_flashcard_notations_need_no_question(layout):
    assert cards(written(layout, TERMS)) == TERMS


def test_an_answer_keeps_its_lists_and_subheadings():
    answer = "In two steps:\n\n1. Drain it\n2. Why? Jobs still run.\n\n### Limits\n\nThere are few."
    found = cards(written("## {n}. {q}\n\n{a}\n\n", [*PAIRS, ("How is it swapped?", answer)]))
    assert found[-1] == ("How is it swapped?", answer.replace("### ", ""))


def test_bullets_of_uneven_number_are_answers():
    listed = [(q, "\n".join(["- a point"] * n)) for n, (q, _) in enumerate(PAIRS, 2)]
    assert cards(written("## {q}\n{a}\n", listed)) == listed


def test_bullets_of_one_number_are_options_without_a_key():
    found = notes(written("{n}. {q}\n- one\n- two\n- three\n"))
    assert [(len(options(note)), key(note)) for note in found] == [(3, None)] * len(PAIRS)


def test_the_listing_that_a_question_points_at_stays_in_its_stem():
    stem = "What does the following print?\n\n```\necho $((1+1))\n```"
    assert cards(written("### {q}\n\n{a}\n\n", [*PAIRS, (stem, "It prints 2.")]))[-1] == (
        stem,
        "It prints 2.",
    )


def test_contents_and_closing_sections_give_no_cards():
    contents = written("{n}. [{q}](#part-{n})\n")
    text = f"## Contents\n{contents}\n" + written("## {q}\n{a}\n\n") + "## Licence\nMIT"
    assert [(note.stem, note.answer) for note in notes(text, markdown=True)] == PAIRS


def test_numbered_questions_without_answers_are_held():
    found = notes(written("{n}. {q}\n", [*PAIRS, ("Who runs it?", "")]))
    assert [bool(note.held) for note in found] == [True] * 7


def test_an_advert_in_place_of_each_answer_is_no_answer():
    advert = "Unlock every answer with a premium account today."
    found = notes(written("Question {n}\n{q}\nShow Answer\n" + advert + "\n\n"))
    assert [(note.answer, bool(note.held)) for note in found] == [("", True)] * len(PAIRS)


def test_a_quiz_may_keep_only_the_right_option():
    quiz = "".join(f"{n}. Which?\n- [ ] one\n- [x] two\n" for n in range(1, 6))
    assert cards(quiz + "6. How many are left?\n- three\n")[-1] == ("How many are left?", "three")


@pytest.mark.parametrize(
    "line",
    [
        "Which is {n}?;one;two;three;B",
        "Which is {n}? one, two, ten, six",
        "{n}. Is it {n}? Yes / No",
        "{n}. Why {n}? {n} marks",
        "{n}. Why {n}?\n........",
    ],
)
def test_options_points_and_room_to_write_are_no_answer(line):
    assert cards(written(line + "\n")) == []


STEPS = "A. Swap the GPU\nB. Drain the node\nC. Resume the node\n"


@pytest.mark.parametrize(
    ("task", "answer"),
    [
        (
            f"Put the steps in order.\n{STEPS}Answer: B, A, C",
            "1. Drain the node\n2. Swap the GPU\n3. Resume the node",
        ),
        ("Order the steps\n- Swap\n- Drain\nAnswer:\n1. Drain\n2. Swap", "1. Drain\n2. Swap"),
        ("Match them.\n1. DCGM\n2. UFM\nA. Fabric\nB. Health\nAnswer: 1-B, 2-A", "1-B, 2-A"),
        ("Explain each:\n- MIG\n- MPS\nAnswer:\nMIG parts, MPS shares.", "MIG parts, MPS shares."),
    ],
)
def test_ordering_and_matching_tasks_are_open_cards_that_show_their_items(task, answer):
    (note,) = notes(f"Question 1\n{task}")
    assert (note.stem, note.answer, note.held) == (task.partition("\nAnswer")[0], answer, None)


def test_a_choice_among_orders_stays_a_choice():
    (note,) = notes(f"1. Put the steps in order.\n{STEPS}Answer: B")
    assert key(note) == "B"


def test_a_scenario_with_bullets_belongs_to_the_question_under_it():
    text = "### Question 1\nA rack is hot:\n- fans run\n- doors shut\n\n**Question:** What now?\n"
    (note,) = notes(f"{text}{STEPS}Answer: B", markdown=True)
    assert note.stem == "A rack is hot:\n\n- fans run\n- doors shut\n\nWhat now?"


@pytest.mark.parametrize(
    "text",
    [
        "## Why use it?\nIt has all this:\n\n✅ speed\n✅ safety\n✅ docs",
        "".join(f"### Week {n}\nReady?\n\nRead:\n\n" + "Text.\n" * 5 for n in (1, 2)),
        "".join(
            f"## 1.{n} Racks\nA rack holds nodes.\n\n!!! info\n    It is tall.\n" for n in "123"
        ),
    ],
)
def test_feature_lists_and_notes_give_no_cards(text):
    assert notes(text, markdown=True) == []


def test_an_unnumbered_stem_keeps_the_list_or_table_that_it_speaks_of():
    stems = [
        "You have these two needs:\n\n- The job must go on.\n- The node must rest.\n\nWhat now?",
        "You have these two nodes:\n\n| Id | State |\n|---|---|\n| A | up |\n| B | down |\n\nWhy?",
    ]
    found = notes("".join(f"{stem}\n{STEPS}Answer: B\n\n" for stem in stems), markdown=True)
    assert [(note.stem, key(note)) for note in found] == [(stem, "B") for stem in stems]


def test_an_unnumbered_statement_to_judge_is_not_lost_between_choices():
    choice = f"What now?\n{STEPS}Answer: B\n\n"
    found = notes(f"{choice}True or false: MIG needs a reboot.\n\nAnswer: False\n\n{choice}")
    assert [key(note) for note in found] == ["B", "B", "B"]


def test_a_statement_at_the_end_gets_its_verdict_from_the_key_list():
    choices = "".join(f"{n}. What now?\n{STEPS}" for n in (1, 2, 3))
    found = notes(
        f"{choices}4. True or false: MIG is free.\n\nAnswer key\n1. A\n2. B\n3. A\n4. False"
    )
    assert [key(note) for note in found] == ["A", "B", "A", "B"]


def test_cards_in_a_notation_are_found_among_other_notes():
    text = written("Some words on part {n}.\nMore words, in std::vector.\n{q} :: {a}\n\n")
    assert cards(text) == [pair for pair in PAIRS if pair[0].endswith("?")]


def test_keys_above_their_questions_do_not_shift():
    text = "".join(f"Answer: {letter}\nWhat now?\n{STEPS}\n" for letter in "BAC")
    assert [key(note) for note in notes(text)] == ["B", "A", "C"]


@pytest.mark.parametrize(
    "layout",
    [
        "Q{n}. What is part {n}?\nAnswer: TODO\n",
        "## What are parts {n}a and {n}b?\n### A\n??? Ask again\n### B\n??? Ask again\n\n",
        "Q{n}. What is part {n}?\nAnswer: Subscribe now to read the answer\n",
        "{n}. Which tool is it?\nsinfo / sacct / tool{n} / squeue\n\n",
        "{n}. What is part {n}? {n}0\n",
        "{n}. Service rack {n}\n   a. Log in\n   b. **Drain it**\n   c. Wait\n\n",
        "Question {n}\nSelect the word.\n\n[Your pick] runs.\n\nSlurm\n\nCorrect\nIt runs.\n\n",
    ],
)
def test_what_only_stands_where_an_answer_would_gives_no_ready_card(layout):
    assert cards(written(layout)) == []


def test_an_unnumbered_statement_with_options_does_not_join_the_next_question():
    text = "1. What now?\nA. a\nB. b\n\nMIG is\nA. one\nB. two\n\nWhich is last?\nA. x\nB. y"
    assert [note.stem for note in notes(text)] == [
        "What now?",
        "MIG is",
        "Which is last?",
    ]


def test_bullets_under_a_worded_answer_are_not_its_options():
    note = only(
        """
        - Question: Which command holds a pending job?
        - Correct answer: B (scontrol hold)
        - What to remember: release undoes it
        - Kind of slip: mixed up two commands
        """,
        markdown=True,
    )
    assert (note.options, note.held) == ((), None)
    assert "scontrol hold" in note.answer


def test_an_order_with_a_line_for_each_step_is_no_key_to_its_first():
    note = only(
        """
        Question 1
        Put the steps in the correct order.
        A. Resume the node
        B. Drain the node
        C. Replace the GPU
        Answer: 1. B. Drain the node
        2. C. Replace the GPU
        3. A. Resume the node
        """
    )
    assert note.answer == "1. Drain the node\n2. Replace the GPU\n3. Resume the node"


def test_an_answer_that_only_points_at_a_picture_is_held():
    found = notes("Q: How are the ports cabled?\nAnswer: See the image below.\n\nQ: Why?\nA: Speed")
    assert [bool(note.held) for note in found] == [True, False]


def test_an_answer_in_a_code_block_is_read():
    text = "1. Which lists jobs?\n\na. sinfo\nb. squeue\n```\nCorrect: b\nIt shows the queue.\n```"
    assert key(only(text, markdown=True)) == "B"


def test_a_separator_within_code_parts_no_card():
    lines = [f"What runs job {n}? :: sbatch {n}.sh" for n in "abcd"]
    text = "\n\n".join(["Each line is `Front :: Back`, to import.", *lines])
    assert [note.answer for note in notes(text, markdown=True)] == [
        f"sbatch {n}.sh" for n in "abcd"
    ]


def test_a_statement_to_judge_stays_with_its_question():
    asked = [f"Is the following true or false?\nRack {n} is full." for n in "abcd"]
    text = "".join(map("{}\n\n**{}**\n\n".format, asked, ["true", "false"] * 2))
    assert [note.stem for note in notes(text, markdown=True)] == asked
    assert keys(text, markdown=True) == list("ABAB")


def test_notes_may_list_just_the_answers_that_a_question_counts():
    text = (
        written("{n}. {q}\n> {a}\n\n")
        + "7. Which run on a node? (Choose two.)\n> A. slurmd\n> C. munged\n"
    )
    assert cards(text)[-1][1] == "- slurmd\n- munged"


def test_a_statement_may_be_completed_by_its_only_option():
    text = "".join(
        f"{n}. The rack in row {n} holds:\n    ({'ABC'[n % 3]}) {n} nodes\n\n" for n in range(1, 8)
    )
    assert [answer for _, answer in cards(text)] == [f"{n} nodes" for n in range(1, 8)]


def test_options_above_an_explanation_are_no_answer():
    listed = "It saves power.\nIt cools racks.\nIt joins nodes.\nExplanation: See part {n}.\n"
    remark = "A long remark follows, with a good deal to say of racks. " * 4
    assert cards(written("{n}. {q}\n" + listed + remark + "\n\n")) == []


@pytest.mark.parametrize("listed", ["True\nFalse v", "sinfo\nsqueue v\nsacct"])
def test_options_with_a_typed_tick_are_no_answer(listed):
    text = written("{n}. {q}\n{a}\n\n") + f"7. What lists jobs?\n{listed}\n"
    assert len(cards(text)) == len(PAIRS)


def test_one_rule_may_part_the_cards_and_another_their_sides():
    assert cards(written("===\n\n{q}\n\n---\n\n{a}\n\n")) == PAIRS


def test_a_solution_that_was_never_filled_in_is_no_answer():
    assert cards(written("{n}. {q}\nSolution:\n\t1]\n\n")) == []


def test_a_hint_is_no_answer():
    asked = ["What does sinfo list?", "What does squeue list?", "What does sacct list?"]
    text = "\n".join(f"{n}. {one}\n   * *Hint: read its name.*" for n, one in enumerate(asked, 1))
    assert [note.held for note in notes(text, markdown=True)] == ["The text gives no answer."] * 3


def test_an_answer_that_ends_in_another_question_is_held():
    note = only("Q: What does sinfo list?\nAnswer: Partitions.\nWhat does squeue list?")
    assert note.held or note.answer == "Partitions."


def test_an_answer_may_list_things_to_ask():
    text = "Q: What do you check first?\nAnswer:\n- Is the node drained?\n- Is the driver loaded?"
    assert not only(text).held


def test_a_long_answer_does_without_its_lost_picture():
    answer = "MIG parts a GPU into instances, each with memory and cores of its own. " * 4
    assert not only(f"Q: What is MIG?\nAnswer: {answer}\n[image]").held
    assert only("Q: What is MIG?\nAnswer: It looks so.\n[image]").held


def test_a_hands_on_task_is_known_by_its_caption():
    assert only(
        "Question 1\nPut the steps in place.\nSelect and Place:\nAnswer:\nDrain, reboot"
    ).held


def test_roman_numerals_under_an_answer_in_words_are_its_points():
    note = only("1. How is a node fixed?\nAns: there are two steps\n(i).drain it\n(ii).reboot it")
    assert (note.held, note.options) == (None, ())
    assert note.answer.endswith("reboot it")


def test_a_forgotten_gap_does_not_hide_a_question_in_the_answer_above():
    asked = [one for one in PAIRS if one[0].endswith("?")]
    pieces = [f"{stem}\n{answer}" for stem, answer in asked]
    found = notes("\n\n\n".join(pieces) + "\n\nWhat is a partition?\nA set of nodes.")
    assert [(note.stem, note.answer) for note in found][-2:] == [
        asked[-1],
        ("What is a partition?", "A set of nodes."),
    ]


SHORT = [one for one in PAIRS if one[0].endswith("?")]


@pytest.mark.parametrize("form", ["{}", "**{}**"])
def test_the_later_paragraphs_of_an_answer_stay_out_of_the_next_question(form):
    more = "The usual steps are these, and each of them should be taken in the order given here."
    pieces = [f"{form.format(stem)}\n\nAnswer: {answer}" for stem, answer in SHORT]
    pieces[1] += f"\n\n{more}"
    found = notes("\n\n".join(pieces), markdown=True)
    assert [note.stem for note in found] == [stem for stem, _ in SHORT]
    assert found[1].explanation == more


def test_a_question_that_refers_back_keeps_its_scenario():
    story = "A job has been pending for an hour, although several nodes of its partition are idle."
    pieces = [f"{stem}\n\nAnswer: {answer}" for stem, answer in SHORT]
    last = notes("\n\n".join([*pieces, story, "What causes this?\n\nAnswer: A limit."]))[-1]
    assert last.stem == f"{story}\n\nWhat causes this?"


def test_a_question_in_large_type_may_be_wrapped_early():
    pieces = [f"{stem}\n{answer}" for stem, answer in SHORT * 2]
    pieces[1] = "What are the states of a node, and what does\neach mean?\nIdle is free."
    assert notes("\n".join(pieces))[1].stem.split() == pieces[1].split()[:-3]


@pytest.mark.parametrize("caption", ["Benefits:\n-----", "What it brings\n=============="])
def test_an_underlined_caption_does_not_end_the_answer(caption):
    note = only(f"1. What is MIG?\nAnswer: It parts a GPU.\n{caption}\nEach part is isolated.")
    assert note.answer.endswith("Each part is isolated.")


def test_letters_without_their_options_are_no_answer():
    answers = ["It parts a GPU.", "B and C", "A set of nodes.", "It links GPUs."]
    text = "\n".join(f"{n}. What is item {n}?\n   {one}" for n, one in enumerate(answers, 1))
    assert [bool(note.held) for note in notes(text)] == [False, True, False, False]


def test_a_line_in_bold_may_complete_each_numbered_statement():
    pairs = [(f"Part {n} of the cluster is called", f"The {n}th rack") for n in range(4, 9)]
    text = "\n\n".join(f"{n}) {a}\n**{b}**" for n, (a, b) in enumerate(pairs, 1))
    assert [(note.stem, note.answer.strip("*")) for note in notes(text, markdown=True)] == pairs


def test_a_second_clause_does_not_refer_to_the_answer_above():
    more = "Each of them is listed by sinfo, together with the nodes that belong to it."
    pieces = [f"{stem}\n\nAnswer: {answer}" for stem, answer in SHORT]
    last = "What are features and how are they used?"
    found = notes("\n\n".join([*pieces, more, f"{last}\n\nAnswer: As constraints."]))
    assert (found[-2].explanation, found[-1].stem) == (more, last)


@pytest.mark.parametrize(
    ("lines", "stem"),
    [
        ("What is MIG? A way to part one GPU into several\nsmaller ones.", "What is MIG?"),
        ("What is MIG? Explain it with the help of an\nexample.\nIt parts a GPU.", "example."),
    ],
)
def test_an_answer_may_begin_on_the_line_of_its_question(lines, stem):
    pieces = [f"{asked}\n{answer}" for asked, answer in SHORT]
    text = "\n\n".join(f"{n}. {one}" for n, one in enumerate([*pieces, lines], 1))
    assert notes(text)[-1].stem.endswith(stem)


def test_the_last_paragraph_under_a_caption_is_no_scenario_of_a_question_that_needs_none():
    first = "A cluster keeps the service running when one of its machines has failed or is down."
    second = (
        "It does not promise that the service is always there, as all of them may fail at once."
    )
    text = (
        f"Why cluster?\n\nAnswer\n\n{first}\n\n{second}\n\nWhat is MIG?\n\nAnswer\n\nA parted GPU."
    )
    assert [(note.stem, note.answer) for note in notes(text)] == [
        ("Why cluster?", f"{first}\n\n{second}"),
        ("What is MIG?", "A parted GPU."),
    ]
