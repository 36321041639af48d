import pytest

from gpucards.formats.gift import looks_like_gift, read_gift


def only(text):
    [record] = read_gift(text).records
    return record


def options(record):
    return [option.text for option in record.options]


def test_a_choice_keeps_its_feedback_and_its_explanation():
    record = only("// c\n::t:: Which lists jobs? {\n~sinfo#Nodes\n=squeue\n####See the manual\n}")
    assert (record.stem, record.marked) == ("Which lists jobs?", (1,))
    assert (record.options[0].note, record.explanation) == ("Nodes", "See the manual")


def test_escaped_characters_become_text():
    assert options(only(r"Which? {=a\=b ~\{c\} ~\\ ~\#}")) == ["a=b", "{c}", "\\", "#"]


def test_unescaped_signs_inside_an_answer_do_not_split_it():
    record = only("Which? {\n~--gres=gpu:1\n=#SBATCH --mem = 4G\n~C#\n}")
    assert options(record) == ["--gres=gpu:1", "#SBATCH --mem = 4G", "C#"]
    assert record.marked == (1,)


def test_a_spaced_equals_sign_on_one_line_is_in_doubt():
    assert only("Which? {=x = 1 ~x = 2}").fault


@pytest.mark.parametrize(
    ("answers", "marked"), [("~a ~%50%b =c", (2,)), ("~%-50%a ~%50%b ~%50%c", (1, 2)), ("F", (1,))]
)
def test_partial_credit_is_a_key_only_without_full_credit(answers, marked):
    assert only(f"Which? {{{answers}}}").marked == marked


def test_a_missing_word_leaves_a_blank():
    assert only("Run {=srun ~sinfo} to start.").stem == "Run _____ to start."


@pytest.mark.parametrize(("answers", "key"), [("=srun =sbatch", "srun"), ("#80:2", "80 ± 2")])
def test_short_and_numeric_answers_are_backs(answers, key):
    assert only(f"What? {{{answers}}}").key == (key,)


def test_each_matching_pair_is_a_card():
    records = read_gift("Match. {=sinfo -> nodes =squeue -> jobs}").records
    assert [(one.stem, *one.key) for one in records] == [
        ("Match.\n\nsinfo", "nodes"),
        ("Match.\n\nsqueue", "jobs"),
    ]


def test_an_essay_is_left_out_visibly_and_the_rest_is_read():
    bank = read_gift("$CATEGORY: top/Job control\n\nDiscuss. {}\n\nSlurm queues. {T}")
    assert [record.tags for record in bank.records] == [("Job-control",)]
    assert "line 3" in bank.notices[0]


def test_a_formula_with_braces_is_not_gift():
    assert not looks_like_gift("What is A^{T}?\nAnswer: the transpose")


def test_code_with_braces_is_not_gift():
    assert not looks_like_gift("run() {\n  # start\n  srun job\n}\n\necho ${#jobs}")


def test_a_titled_question_may_have_several_paragraphs():
    text = "::Jobs::\nA queue is long.\n\nWhich lists jobs? {=squeue ~sinfo}\n\nAnd nodes? {=sinfo}"
    stems = [record.stem for record in read_gift(text).records]
    assert stems == ["A queue is long. Which lists jobs?", "And nodes?"]
