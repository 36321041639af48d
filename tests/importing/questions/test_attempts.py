import pytest

from tests.importing.questions.quizzes import RIGHT, quiz
from tests.importing.questions.reading import key, keys, notes, only, options

TOOLS = ["sinfo", "scontrol", "squeue"]


@pytest.mark.parametrize(
    "text",
    [
        "Score: 1/2\n1. Which drains a node?\n☑ sinfo\n☐ scontrol",
        "1. Which drains a node?\nA. sinfo ✓ Your answer\nB. scontrol",
        "1. Which drains a node?\nA. sinfo ✓\nB. scontrol\nYour answer: A",
        "Question 1\nAnswer saved\nWhich drains a node?\n(x) sinfo\n( ) scontrol",
        "Question 1\nMark 0.50 out of 1.00\nWhich drains a node?\n[x] sinfo\n[ ] scontrol",
    ],
)
def test_a_tick_on_the_learners_own_pick_gives_no_key(text):
    note = only(text)
    assert (options(note), note.correct, bool(note.held)) == (TOOLS[:2], None, True)


@pytest.mark.parametrize(
    "text",
    [
        "Score: 1/2\nQuestion 1\n1 / 1 point\nWhich drains a node?\n☐ sinfo\n☑ scontrol",
        "1. Which drains a node?\nA. sinfo ✗ Your answer\nB. scontrol ✓",
        "1. Which drains a node?\nA. sinfo\nB. scontrol ✓\nYour answer: A",
        "1. Which drains a node?\nA. sinfo\nB. scontrol (Your answer) (Correct)",
    ],
)
def test_a_tick_that_the_page_confirms_is_the_key(text):
    note = only(text)
    assert (options(note), key(note)) == (TOOLS[:2], "B")


@pytest.mark.parametrize(
    "text",
    [
        "Question 1\n0 / 1 pts\nWhich?\nYou Answered\nsinfo\nCorrect Answer\nscontrol\nsqueue",
        "PartialQuestion 1\n1 / 1 pts\nWhich?\nsinfo\nCorrect!\nscontrol\nsqueue",
        "Question 1\nWhich?\nSelected Answer:\nsinfo\nAnswers:\nsinfo\nCorrect scontrol\nsqueue",
        "Which?\n0/1\nsinfo\nscontrol\nsqueue\nCorrect answer\nscontrol",
        "Question 1\nWhich?\n\nsinfo\nThis answer is incorrect.\n\nscontrol\n"
        "This answer is correct.\n\nsqueue\nOnly one of them changes a node.",
        "Question 1\nWhich?\nsinfo\nscontrol\nsqueue\nCorrect\nNodes have a state.\n\n"
        "Hence, the correct answer is: scontrol.",
        "Question 1\nWhich?\nQuestion 1Answer\na.\nsinfo\nb.\nscontrol\nc.\nsqueue\n"
        "Feedback\nThe correct answer is: scontrol",
        "Which?\n\n(view)\n1\n0\n00:01:10\n- sinfo\n- scontrol\n- squeue\n\nNodes have a state.\n\n"
        "So the correct answer is: scontrol.",
    ],
)
def test_a_review_page_gives_its_options_and_the_judged_key(text):
    note = only(text)
    assert (options(note), key(note)) == (TOOLS, "B")
    assert note.stem.startswith("Which?")


@pytest.mark.parametrize(
    ("header", "wrong", "right", "note_cue", "overall"),
    [
        ("Question", "Your answer is incorrect", "Correct answer", "Explanation", "Rationale"),
        ("Pregunta", "Tu respuesta es incorrecta", "Respuesta correcta", "Explicación", "Fuente"),
        ("Pergunta", "Sua resposta está incorreta", "Resposta correta", "Explicação", "Fonte"),
        ("Frage", "Deine Antwort ist falsch", "Richtige Antwort", "Erklärung", "Quelle"),
        ("Question", "Votre réponse est incorrecte", "Bonne réponse", "Explication", "Référence"),
    ],
)
def test_each_unlabelled_option_may_have_its_own_note(header, wrong, right, note_cue, overall):
    lines = [f"{header} 1", "Which?", wrong, "sinfo", note_cue, "It reads.", right, "scontrol"]
    lines += [note_cue, "It writes.", "squeue", note_cue, "It lists.", overall, "The manual."]
    note = only("\n".join(lines))
    assert (options(note), key(note)) == (TOOLS, "B")
    assert [option.note for option in note.options] == ["It reads.", "It writes.", "It lists."]


def test_a_summary_without_options_gives_open_cards():
    page = "Question {}\nWhich drains a node?\n\nYour Answer\n{}\nThis answer is {}.\n\nIt is so.\n"
    right, wrong = notes(page.format(1, "scontrol", "correct") + page.format(2, "ls", "incorrect"))
    assert (right.options, right.answer, right.held) == ((), "scontrol", None)
    assert wrong.held
    assert not wrong.answer


def test_the_learners_pick_after_the_key_is_left_out():
    assert keys("1.哪个命令排空节点\nA.sinfo\nB.scontrol\n正确答案:B 你的答案:A") == ["B"]


def test_a_pick_on_the_line_of_the_key_may_have_a_verb():
    assert keys(quiz(tail="正确答案是：{key} 你的答案是：A 此题得分：0\n")) == RIGHT
