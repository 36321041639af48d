import pytest

from tests.importing.questions.reading import key, keys, notes, options

QUIZ = [
    ("Which command lists the queue?", ["sinfo", "squeue", "sacct", "srun"], 1),
    ("The tool that runs health checks is", ["DCGM", "Helm", "Pyxis", "Enroot"], 0),
    ("What does MIG do?", ["It links nodes", "It cools", "It logs", "It splits a GPU"], 3),
    ("Where are images kept?", ["In the BMC", "In a switch", "In a registry", "In a rack"], 2),
    ("Which fabric is quickest?", ["Wi-Fi", "InfiniBand", "USB", "Bluetooth"], 1),
    ("Why drain a node?", ["To service it", "To name it", "To paint it", "To sell it"], 0),
]
KEYS = ["ABCD"[right] for _, _, right in QUIZ]
KINDS = ["Fan", "Cable", "Switch", "Disk", "Rail", "Card", "Plug", "Tray"]


def written(question, between="\n\n"):
    return between.join(question(stem, texts, right) for stem, texts, right in QUIZ)


def lettered(stem, texts, right):
    listed = (f"{letter}. {text}" for letter, text in zip("ABCD", texts, strict=True))
    return "\n".join([stem, *listed, f"Answer: {'ABCD'[right]}"])


def quoted(stem, texts, right):
    return "\n".join([stem, *texts, f"Answer: {texts[right]}"])


def tagged(wrong, right_tag):
    def question(stem, texts, right):
        listed = ((right_tag if at == right else wrong) + text for at, text in enumerate(texts))
        return "\n".join([stem, *listed])

    return question


def assert_whole(text, expected=KEYS, **how):
    found = notes(text, **how)
    assert [(note.stem, options(note)) for note in found] == [one[:2] for one in QUIZ]
    assert [key(note) for note in found] == expected


@pytest.mark.parametrize("question", [lettered, quoted])
@pytest.mark.parametrize(
    "margin", ["- {text}", "{n}. {text}", "{n} {text}", "// {text}", "| {text} |"]
)
def test_what_surrounds_every_line_is_no_part_of_it(question, margin):
    lines = written(question, "\n").splitlines()
    assert_whole("\n".join(margin.format(n=n, text=text) for n, text in enumerate(lines, 1)))


def test_a_flat_list_without_keys_is_cut_into_held_questions():
    def nested(stem, texts, _):
        return "\n\n".join(f"- {text}" for text in [" ".join([stem, *texts]), *texts])

    assert_whole(written(nested), [None] * len(QUIZ))


def test_a_list_of_questions_alone_does_not_become_a_quiz():
    text = "\n".join(f"- What is the use of part {number}?" for number in range(20))
    assert not any(note.options for note in notes(text))


def test_letters_that_count_on_through_the_questions_label_nothing():
    letters = iter("abcdefghijklmnopqrstuvwx")

    def question(stem, texts, right):
        listed = (f"{next(letters)}) {text}" + " ✅" * (text == texts[right]) for text in texts)
        return "\n".join([stem, *listed])

    assert_whole(written(question))


def test_options_in_a_diff_are_keyed_by_the_added_line():
    def question(stem, texts, right):
        listed = (f"{'+' if at == right else '-'} {'abcd'[at]}) {texts[at]}" for at in range(4))
        return "\n".join([f"1. {stem}", "```diff", *listed, "```"])

    assert_whole(written(question), markdown=True)


@pytest.mark.parametrize("tags", [("OPTION:", "SOLUTION:"), ("Wrong: ", "Correct: ")])
def test_a_tag_before_each_option_is_its_bullet(tags):
    assert_whole(written(tagged(*tags)))


@pytest.mark.parametrize("odd", ["MINE: ", "STRUCK: ", "Incorrect: "])
def test_an_odd_tag_that_does_not_mean_right_gives_no_key(odd):
    assert not any(keys(written(tagged("OPTION: ", odd))))


@pytest.mark.parametrize("sign", ["\\n", "<br>"])
def test_signs_for_line_breaks_break_lines(sign):
    assert_whole(written(lambda *parts: lettered(*parts).replace("\n", sign)))


@pytest.mark.parametrize("separator", [", ", " / ", " | ", "\t"])
def test_options_side_by_side_are_parted(separator):
    def question(stem, texts, right):
        return f"{stem}\n{separator.join(texts)}\nAnswer: {texts[right]}"

    assert_whole(written(question))


def test_answers_that_list_things_stay_answers():
    text = "\n\n".join(f"Q: What is in rack {n}?\nA: fans, cables, switches" for n in range(6))
    assert {note.answer for note in notes(text)} == {"fans, cables, switches"}


def test_a_letter_under_unlabelled_options_is_the_key():
    assert_whole(written(lambda stem, texts, right: "\n".join([stem, *texts, "ABCD"[right]])))


def test_a_line_beside_every_option_is_left_out():
    def question(stem, texts, right):
        return quoted(stem, [f"radio_button\n{text}" for text in texts], right).replace(
            ": radio_button\n", ": "
        )

    assert_whole(written(question))


def test_a_form_is_read_past_its_stars_and_points():
    def question(stem, texts, right):
        return "\n".join([stem, "*", "1 point", *texts, "Correct answer", texts[right]])

    assert_whole(written(question, "\n"))


def test_a_column_of_labels_is_paired_with_the_column_of_options():
    def question(stem, texts, right):
        return "\n".join([stem, "A.", "B.", "C.", "D.", *texts, f"Answer: {'ABCD'[right]}"])

    assert_whole(written(question))


def test_a_flat_list_under_a_preface_is_cut_though_its_questions_differ_in_length():
    lists = [
        [f"{kind} {one}" for one in "ZYWVUS"[: 4 + n % 2 * (n % 3)]] for n, kind in enumerate(KINDS)
    ]
    items = (
        item
        for n, texts in enumerate(lists)
        for item in [f"Which fits rack {n}? (Choose all that apply.)", *texts]
    )
    preface = [f"Line {n} of the preface." for n in range(9)]
    text = "\n\n".join([*preface, *(f"- {item}" for item in items)])
    assert [options(note) for note in notes(text)] == lists


def signed(label):
    return "\n".join(
        line
        for n, (stem, texts, right) in enumerate(QUIZ, 1)
        for line in [
            f"{label.format(n)}{stem.rstrip('?')}",
            *(f"{label.format(at + 1)}{'-+'[at == right]} {one}" for at, one in enumerate(texts)),
        ]
    )


def test_a_sign_after_each_number_tells_options_from_questions():
    found = [(note.stem, key(note)) for note in notes(signed("{}) "))]
    assert found == [(stem.rstrip("?"), "ABCD"[right]) for stem, _, right in QUIZ]


def test_a_stem_with_the_signed_options_of_another_question_is_held():
    text = (
        "1. MIG splits a GPU.\n+ True\n- False\nWhich lists jobs?\nA. sinfo\nB. squeue\nAnswer: B"
    )
    assert keys(text) == [None]


def test_the_end_of_an_acronym_is_no_glued_label():
    glued = "A.sinfoB.squeueC.sacctD.srun"
    lines = [f"{n}. Which is {n}?\n{glued}" for n in range(1, 5)]
    lines.append("5. Which guards?\nA.PolicyB.SCIMC.Roles (RBAC)D.A key pair")
    assert [bool(note.held) for note in notes("\n".join(lines))] == [True] * 5
