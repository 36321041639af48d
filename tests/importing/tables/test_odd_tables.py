import pytest

from gpucards.importing.files.sources import read_bytes
from gpucards.services.reading import read_paths
from tests.formats.test_markdown_quizzes import ANSWERED, backs, quiz
from tests.importing.records.test_json_layouts import CARDS, cards


def test_a_column_of_codes_or_of_grades_is_no_back():
    table = "Question,Explanation,Format\n" + quiz("{stem},{text},2\n") * 2
    assert backs(table, "cards.csv")[0] == "sbatch"
    assert not any(backs("Question,Your answer,Result\n" + quiz("{stem},top,Wrong\n"), "log.csv"))


@pytest.mark.parametrize("sign", ["|", "#", "::", " ~ ", "#//#"])
def test_any_sign_after_the_questions_may_part_the_cells(sign):
    assert cards(quiz("{stem}{options}|{key}\n", "|{text}").replace("|", sign), "a.txt") == CARDS


def test_toml_holds_a_bank():
    entry = '[[questions]]\nquestion = "{stem}"\noptions = [{options}]\nanswer = "{key}"\n'
    assert cards(quiz(entry, '"{text}",'), "bank.toml") == CARDS


@pytest.mark.parametrize(
    ("header", "row", "option"),
    [
        ("Question,Options,Answer", "{stem},[{options}],{key}\n", "'{text}' "),
        ("Question,first,B,C,Answer", "{stem},{options}{key}\n", "{text},"),
    ],
)
def test_a_tables_options_survive_a_slip_of_its_writer(header, row, option):
    assert cards(f"{header}\n{quiz(row, option)}", "bank.csv") == CARDS


def test_true_and_false_are_options_where_credits_lead_the_rows():
    rows = quiz("Question,{stem}\n{options}", "Option,0,{text}\n", "Option,100,{text}\n")
    rows += "Question,MIG works on every GPU.\nOption,0,True\nOption,100,False\n"
    assert cards(rows, "bank.csv")[-1][1:] == (["True", "False"], ["False"])


def test_a_stray_nul_does_not_make_a_text_binary():
    assert cards(quiz(ANSWERED).replace("script", "scr\0ipt"), "quiz.txt") == CARDS


@pytest.mark.parametrize(("padded_rows", "options"), [(4, 2), (1, 3)])
def test_a_filler_in_the_last_column_is_no_option_if_it_is_usual(tmp_path, padded_rows, options):
    lasts = ["N/A"] * padded_rows + ["sacct"] * 4
    rows = [f"Which runs job {n}?,srun,sinfo,{last},A" for n, last in enumerate(lasts)]
    (file := tmp_path / "bank.csv").write_text("\n".join(["Question,A,B,C,Answer", *rows]))
    notes = [draft.note for draft in read_paths([file]).readings[0].drafts]
    assert [len(notes[0].options), len(notes[-1].options)] == [options, 3]
    assert {note.correct for note in notes} == {(0,)}


def test_a_prompt_that_repeats_the_question_is_left_out():
    rows = quiz("{stem},{options}{key},Pick a letter. {stem}\n", "{text},")
    assert cards("Question,A,B,C,GT,Prompt\n" + rows, "set.csv") == CARDS


def test_markdown_may_hold_a_quiz_whose_tags_tell_the_keys():
    entry = '<div class="quiz" data-answer="{key}"><p>{stem}</p>{options}</div>\n\n'
    assert cards("# Quiz\n\n" + quiz(entry, '<div class="option">{text}</div>'), "a.md") == CARDS


def test_a_front_with_its_options_is_answered_by_the_next_column():
    row = '"Which lists {0}?\na) sinfo\nb) squeue\nc) sacct",squeue,TRUE,{0}\n'
    found = cards("".join(map(row.format, range(11, 16))), "deck.csv")
    assert found == cards(
        "Q,A,B,C,Answer\n"
        + "".join(f"Which lists {n}?,sinfo,squeue,sacct,B\n" for n in range(11, 16)),
        "deck.csv",
    )


def test_a_padded_header_still_keeps_each_row_on_its_line():
    table = f"| Question{' ' * 200}| Answer |\n|-|-|\n| What lists jobs? | Run<br>squeue |\n"
    assert backs(table, "cards.md") == ["Run\nsqueue"]


def test_lettered_options_may_wrap_in_their_cell():
    table = 'Question,Options,Answer\nWhat drains?,"A. Run\nscontrol\nB. Run sinfo",A\n'
    [(_, options, *_)] = cards(table, "cards.csv")
    assert options == ["Run\nscontrol", "Run sinfo"]


def test_remarks_may_stand_between_the_rows():
    rows = quiz("{stem} | sacct{options} | 4 | easy\n> As the manual says.\n\n", " | {text}")
    found = cards("# question | options | key\n\n" + rows, "a.txt")
    assert found == [(stem, ["sacct", *texts], texts[-1:]) for stem, texts, _ in CARDS]


def test_an_export_may_name_its_source_after_the_back():
    row = "What does job {0} run?,step {0},A Handbook of Clusters and Queues,Page {0}x,{0}.png\n"
    assert backs("".join(map(row.format, range(12))), "a.csv") == [f"step {n}" for n in range(12)]


def test_f_for_false_is_no_letter_of_an_option():
    rows = "".join(f"Rack {n} has eight nodes.,{'TFFF'[n % 4]}\n" for n in range(8))
    assert [right for *_, right in cards(rows, "a.csv")] == [["True"], *[["False"]] * 3] * 2


@pytest.mark.parametrize("header", ["", "#separator:tab\n"])
def test_a_wrapped_back_is_whole(header):
    rows = "sinfo\tShows the\nnodes and queues.\n" + "".join(f"s{n}\tDoes {n}\n" for n in range(5))
    assert backs(header + rows, "a.txt")[:2] == ["Shows the nodes and queues.", "Does 0"]


@pytest.mark.parametrize("line", ["networking", "Good luck.", "see you next week."])
def test_a_section_or_a_remark_is_no_part_of_the_back_above(line):
    rows = "".join(f"What lists queue {n}?,squeue\n" for n in range(5))
    assert backs(f"Question,Answer\n{rows}{line}\n{rows}", "a.csv") == ["squeue"] * 10


def notes_in(text, name="rows.txt"):
    return [draft.note for draft in read_bytes(text.encode(), name).drafts]


def test_tags_after_the_key_are_no_options():
    rows = quiz("{stem}{options}\t\t{key}\t\tslurm;commands\n", "\t{text}")
    assert cards(rows, "rows.txt") == CARDS


def test_a_semicolon_in_an_option_does_not_make_it_a_list():
    (note,) = notes_in(
        "What now?\tWait; it may pass\tDrain it\tReboot it\tAsk\tB\tSlurm\n", "rows.tsv"
    )
    assert note.held or note.options[note.correct[0]].text == "Drain it"


def test_a_formula_after_the_keys_marks_no_option():
    rows = "".join(
        f"Which is {n}?\tone\ttwo\t{key}\t=IF(C{n}=D{n},1,0)\tSlurm {n}\n"
        for n, key in enumerate("ABEBA")
    )
    assert not any("IF(" in option.text for note in notes_in(rows) for option in note.options)


def test_an_option_that_an_unquoted_separator_split_holds_its_card():
    table = "Question;A;B;C;D;E;Answer\nWhat now?;Wait.;Do not reboot; drain it.;Ask.;Leave.;C\n"
    assert "split over two cells" in notes_in(table, "rows.csv")[0].held


def test_the_right_option_may_be_written_as_a_list_like_the_wrong_ones():
    table = "question,correct,incorrect\nWhich lists jobs?,['squeue'],\"['sinfo', 'sacct']\"\n"
    assert cards(table, "a.csv") == [
        ("Which lists jobs?", ["squeue", "sinfo", "sacct"], ["squeue"])
    ]


def page_of(rows, before=""):
    cells = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    page = f"<html><body>{before}<table>{cells}</table>"
    return [draft.note for draft in read_bytes(page.encode(), "quiz.html").drafts]


def test_a_table_of_cards_is_not_read_as_running_text():
    rows = [["No.", "Question", "Options", "Answer"]]
    rows += [[n, f"Which is {n}?", "A. sinfo B. squeue C. srun D. sacct", "B"] for n in range(1, 6)]
    rows.append([6, "Which logs in?", "A. A policy B. SCIM C. Roles (RBAC) D. A key pair", "D"])
    found = [(len(note.options), note.correct) for note in page_of(rows)]
    assert found == [(4, (1,))] * 5 + [(4, (3,))]


def test_a_row_of_keys_is_no_row_of_lettered_options():
    asked = "".join(f"<p>{n}. Which is {n}?<p>A. one<p>B. two<p>C. three" for n in range(1, 7))
    found = page_of([range(1, 7), "ACBACB"], f"{asked}<h2>Answers</h2>")
    assert [note.correct for note in found] == [(0,), (2,), (1,), (0,), (2,), (1,)]


def test_a_form_may_caption_an_answer_that_repeats_its_option():
    rows = []
    for number, key in enumerate(["b) two", "a) one"], 1):
        rows += [[number, f"<p>Which is {number}?<p>a) one<p>b) two"], ["Answer", key]]
    assert [(note.stem, note.correct) for note in page_of(rows)] == [
        ("Which is 1?", (1,)),
        ("Which is 2?", (0,)),
    ]


def test_a_further_paragraph_of_a_lettered_option_gets_no_letter():
    listed = "<p>A. sinfo<p>B. squeue<p>with no flags"
    (note,) = page_of([["Question", "Options", "Answer"], ["Which lists jobs?", listed, "B"]])
    assert [option.text for option in note.options] == ["sinfo", "squeue with no flags"]
