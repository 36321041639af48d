import pytest

from gpucards.importing.questions.key_lists.fit import OTHER_COUNT, OTHER_TITLE, OTHER_WORDS
from tests.importing.questions.reading import notes

SUBJECTS = ["cables", "drivers", "firmware", "quotas", "racks", "switches", "tensors", "volumes"]
ELSEWHERE = [
    "Bread rises slowly overnight", "Owls hunt small mice", "Rivers carve deep valleys",
    "Glass breaks under stress", "Bees visit many flowers", "Trains leave every hour",
]  # fmt: skip


def asked(count, first=1):
    return "".join(
        f"{n}. Who checks {subject}?\na) one\nb) two\nc) three\n\n"
        for n, subject in enumerate(SUBJECTS[:count], first)
    )


def listed(count, remarks=()):
    ends = [f" - {remark}" for remark in remarks] or [""] * count
    return "".join(f"{n}. {'BAC'[n % 3]}{end}\n" for n, end in enumerate(ends, 1))


def reasons(text, **how):
    return {note.held for note in notes(text, **how)}


@pytest.mark.parametrize(
    ("title", "caption", "reason"),
    [
        ("Mock exam 1", "Answers to mock exam 2", OTHER_TITLE),
        ("Paper A", "Paper B answers", OTHER_TITLE),
        ("Chapter 3 review", "Answers to chapter 4", OTHER_TITLE),
        ("NCP-AIO drill", "NCP-AII answers", OTHER_TITLE),
        ("Drill", "Answers to test 2 (next week)", OTHER_TITLE),
        ("Mock exam 02", "Answers to mock exam 2", None),
        ("Part 1: Questions", "Part 2: Answers", None),
        ("Drill", "Answers to mock exam 2", None),
    ],
)
def test_a_list_or_key_file_with_another_tests_name_is_not_trusted(title, caption, reason):
    assert reasons(f"{title}\n\n{asked(4)}{caption}\n{listed(4)}") == {reason}
    assert reasons(f"{title}\n\n{asked(4)}", key=f"{caption}\n{listed(4)}") == {reason}


@pytest.mark.parametrize("parts", [("Part A", "Part B"), ("Storage", "Network")])
def test_parts_of_a_list_must_come_in_the_order_of_the_questions(parts):
    text = "".join(f"{part}\n{asked(3)}" for part in parts) + "Answers\n"
    assert reasons(text + "".join(f"{part}\n{listed(3)}" for part in parts)) == {None}
    assert reasons(text + "".join(f"{part}\n{listed(3)}" for part in parts[::-1])) == {OTHER_TITLE}


@pytest.mark.parametrize("count", [5, 7, 8])
def test_a_list_that_nearly_ends_with_the_questions_may_be_out_of_step(count):
    assert notes(f"{asked(6)}Answers\n{listed(count)}")[0].held == OTHER_COUNT


@pytest.mark.parametrize(("first", "count"), [(1, 30), (2, 8)])
def test_part_of_a_test_may_be_pasted_with_the_whole_list(first, count):
    assert reasons(f"{asked(6, first)}Answers\n{listed(count)}") == {None}


def test_explanations_show_that_a_longer_list_is_in_step():
    assert reasons(f"{asked(6)}Answers\n{listed(7, SUBJECTS[:7])}") == {None}


@pytest.mark.parametrize("remarks", [[SUBJECTS[0], *SUBJECTS[2:7]], ELSEWHERE])
def test_explanations_of_other_questions_give_a_list_away(remarks):
    assert reasons(f"{asked(6)}Answers\n{listed(6, remarks)}") == {OTHER_WORDS}


def test_a_column_of_topics_is_no_explanation():
    assert reasons(f"{asked(6)}Answers\n{listed(6, ['drivers, quotas', 'racks'] * 3)}") == {None}
