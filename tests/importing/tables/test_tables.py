import pytest

from gpucards.domain.drafts import ColumnRole
from gpucards.domain.errors import BadInput
from gpucards.domain.notes import Kind
from gpucards.importing.files.sources import ReadOptions, read_bytes
from tests.formats.made_files import workbook

PAIRS = [("Which starts at 9:00?", "--gres=gpu:4"), ("Café?", "sinfo"), ("Jobs?", "squeue")]
TOOLS = {"jobs": "squeue", "nodes": "sinfo", "past jobs": "sacct"}
HEADER = "Question,Option A,Option B,Option C,Answer\n"


def reading(text, name="bank.csv", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_bytes(data, name, ReadOptions(**options))


def notes(text, name="bank.csv", **options):
    return [draft.note for draft in reading(text, name, **options).drafts]


def keys(text):
    return [None if note.held else [o.text for o in note.right_options] for note in notes(text)]


def sides(found):
    return [(note.stem, note.answer) for note in found]


@pytest.mark.parametrize("name", ["bank.csv", "bank.txt"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("top", ["", "FRONT{0}back\r\n", "My set\r\n\r\nTerm{0}Definition\r\n"])
def test_pairs_read_alike_however_they_were_saved(name, separator, top):
    text = top.format(separator) + "\r\n".join(separator.join(pair) for pair in PAIRS) + "\r\n\r\n"
    assert sides(notes(text, name)) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_usual_encodings_give_the_same_cards(encoding):
    text = "Question,Answer\n" + "\n".join(",".join(pair) for pair in PAIRS)
    assert sides(notes(text.encode(encoding))) == PAIRS


def test_a_quoted_cell_may_span_lines():
    [draft] = reading('Question,Answer\n"Which,\nthen?","say ""hi"""\n').drafts
    assert (*sides([draft.note]), draft.lines) == (("Which,\nthen?", 'say "hi"'), (2, 3))


def test_an_unclosed_quote_spoils_only_its_own_row():
    found = notes('Question,Answer\n"One?,sinfo\nTwo?,squeue\nThree?,sacct\n')
    assert [bool(note.held) for note in found] == [True, False, False]


def test_a_row_with_too_many_cells_is_held():
    assert keys(HEADER + "Which?,x, or y,z,w,B\nWhich?,x,y,z,B") == [None, ["y"]]


@pytest.mark.parametrize("key", ["B", "b", "(b)", "Option B", "squeue", "SQUEUE", "B. squeue"])
def test_a_key_may_be_a_label_or_the_options_text(key):
    assert keys(HEADER + f"Which?,sinfo,squeue,sacct,{key}") == [["squeue"]]


@pytest.mark.parametrize("key", ["AC", "A C", '"A, C"', "A and C", "sinfo|sacct"])
def test_a_key_may_name_several_options(key):
    assert keys(HEADER + f"Which?,sinfo,squeue,sacct,{key}") == [["sinfo", "sacct"]]


@pytest.mark.parametrize("row", ["x,y,z,E", "x,,z,B", "x,y,z,", "x,y,z,other", ",,,B", "x,y,z,2"])
def test_a_key_that_does_not_fit_holds_the_card(row):
    assert keys(HEADER + f"Which?,{row}") == [None]


def test_an_empty_option_does_not_shift_the_letters():
    assert keys(HEADER + "Which?,x,,z,C") == [["z"]]


def test_lettered_columns_keep_their_letters_in_any_order():
    assert keys("answer,C,B,A,question\nA,z,y,x,Which?") == [["x"]]


@pytest.mark.parametrize(
    ("numbers", "right"),
    [("10", [["y"], ["x"]]), ("13", [["x"], ["z"]]), ("12", [None, None]), ("03", [None, None])],
)
def test_numbers_count_from_zero_or_one_only_as_the_file_proves(numbers, right):
    assert keys(HEADER + "".join(f"Which?,x,y,z,{number}\n" for number in numbers)) == right


@pytest.mark.parametrize(("heading", "right"), [("correct", ["y"]), ("correct_index", None)])
def test_numbered_columns_prove_the_count_unless_the_key_is_an_index(heading, right):
    assert keys(f"question,option1,option2,option3,{heading}\nWhich?,x,y,z,2") == [right]


@pytest.mark.parametrize(
    ("other_row", "right"), [("Which?,x,y,z,3", ["4"]), ("Which?,x,y,z,z", ["2"]), ("", None)]
)
def test_other_rows_tell_whether_a_number_is_a_place_or_a_text(other_row, right):
    assert keys(HEADER + f"How many?,2,4,8,2\n{other_row}")[0] == right


def test_letter_keys_do_not_make_a_number_a_place():
    rows = "How many?,2,4,8,2\nWhich?,x,y,z,z\nWhat?,x,y,z,A"
    assert keys(HEADER + rows) == [["2"], ["z"], ["x"]]


def test_letters_that_overshoot_the_option_columns_give_no_key():
    assert keys("".join(f"Which?,,yy,zz,{key}\n" for key in "BBC")) == [None] * 3


def test_choose_two_with_one_key_is_held():
    assert keys(HEADER + "Which? (Choose two.),x,y,z,A") == [None]


@pytest.mark.parametrize("cell", ["x|y|z", "A. x B. y C. z", "\"['x', 'y', 'z']\"", '"x\ny\nz"'])
def test_options_may_share_one_cell(cell):
    assert keys(f"question,options,answer\nWhich?,{cell},B") == [["y"]]


def test_an_answer_with_distractors_is_a_choice():
    [note] = notes("question,correct answer,wrong 1,wrong 2\nWhich?,x,y,z")
    assert (len(note.options), note.correct, note.held) == (3, (0,), None)


def test_other_columns_reach_the_card_or_a_notice():
    read = reading(
        "id,Question,Option 1,Explanation 1,Option 2,Correct,Why,Topic,Deck,Mood\n"
        "7,Which?,x,Not x,y,2,Since y,Job control,Slurm,glad"
    )
    note = read.drafts[0].note
    assert (note.options[0].note, note.explanation) == ("Not x", "Since y")
    assert (note.tags, note.deck) == (("Job-control",), "Slurm")
    assert read.notices == ("Left out 1 column: Mood.",)


def test_without_a_header_the_key_column_is_found_by_its_values():
    assert keys("1,Which?,x,y,z,C\n2,What?,u,v,w,A") == [["z"], ["u"]]


def test_a_column_of_levels_is_not_taken_for_the_key():
    assert keys("Which?,xx,yy,zz,zz,1\nWhat?,uu,vv,ww,uu,2") == [["zz"], ["uu"]]


def test_without_a_key_column_position_gives_no_key():
    assert keys("Which?,x,y,z\nWhat?,uu,vv,ww") == [None, None]


def test_a_column_of_topics_is_neither_answer_nor_option():
    found = notes("".join(f"Size {n}?,Memory,{n} GB\n" for n in range(12)))
    assert (found[3].answer, found[3].tags) == ("3 GB", ("Memory",))


@pytest.mark.parametrize(
    "text",
    [
        "Pytanie,Pierwsza,Druga,Trzecia,Poprawna\n" + "Which?,xx,yy,zz,B\n" * 3,
        "Question,A,B,C,Poprawna\n" + "Which?,xx,yy,zz,yy\n" * 3,
        "Level,Question,Lista,Poprawna\n" + "easy,Which?,xx;yy;zz,yy\n" * 3,
        "Question name,Question text,A,B,Answer\n" + "Item 1,Which?,xx,yy,B\n" * 3,
        "Question,Mood,Wariant A,Wariant B,Wariant C,Answer\n" + "Which?,glad,xx,yy,zz,B\n" * 3,
        "B,Which?,xx,yy,zz\n" * 3,
        "7,Jobs,Which?,A. xx B. yy C. zz,B\n" * 3,
        "Question,A,B,C\n" + "Which?,xx,*yy,zz\n" * 3,
        "Question,A,B,Answer\n" + "<p>Which?</p>,xx,yy,B\n" * 3,
    ],
)
def test_columns_are_told_by_their_values(text):
    assert (keys(text), notes(text)[0].stem) == ([["yy"]] * 3, "Which?")


@pytest.mark.parametrize(("heading", "value"), [("My pick", "B"), ("Stufe", "2")])
def test_a_pick_or_a_level_is_not_taken_for_the_key(heading, value):
    assert keys(f"Question,A,B,C,{heading}\n" + f"Which?,xx,yy,zz,{value}\n" * 3) == [None] * 3


def test_letters_that_name_the_parts_of_an_exam_are_no_key():
    rows = "".join(f"Which?,xx,yy,zz,{part}\n" for part in "AAAAABBBBB")
    assert keys("Question,A,B,C,Teil\n" + rows) == [None] * 10


def test_an_option_that_is_often_right_is_not_taken_for_the_key():
    assert keys("Which?,xx,yy,zz,xx\n" * 4 + "What?,xx,yy,zz,zz")[3:] == [["xx"], ["zz"]]


def test_a_header_told_by_its_form_alone_is_named_in_a_notice():
    read = reading("Pytanie,Wynik\n" + "How many?,4\n" * 3)
    assert (len(read.drafts), read.notices[0][:30]) == (3, "Read the first row as a header")


def test_the_user_may_remap_the_columns():
    roles = (ColumnRole.ANSWER, ColumnRole.QUESTION)
    read = reading("Front,Back\nsinfo,Shows nodes", column_roles=roles)
    assert sides([read.drafts[0].note]) == [("Shows nodes", "sinfo")]
    assert tuple(column.role for column in read.columns) == roles


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("Slurm schedules jobs.,TRUE", Kind.CHOICE),
        ('"Which?\nA. sinfo\nB. squeue\nC. sacct",B', Kind.CHOICE),
        ("Run {{c1::sinfo}},", Kind.CLOZE),
        ("verdadero,true", Kind.BASIC),
    ],
)
def test_a_front_and_back_become_the_kind_of_card_that_they_spell(row, kind):
    [note] = notes(f"Front,Back\n{row}")
    assert (note.kind, note.held) == (kind, None)


def test_a_lone_keyed_option_is_an_open_answer():
    assert sides(notes(HEADER + "Which?,sinfo,,,A")) == [("Which?", "sinfo")]


def test_a_workbook_reads_each_sheet_that_has_a_header():
    header = ["Question", "A", "B", "Answer"]
    data = workbook(
        Help=[["Fill in", "the next sheet"]],
        One=[["My set"], [], header, ["How many?", 4, 8.5, "B"]],
        Two=[header, ["Which?", "x", "y", "A"]],
    )
    read = reading(data, "bank")
    assert [draft.note.right_options[0].text for draft in read.drafts] == ["8.5", "x"]
    assert read.shown[read.drafts[1].lines[0] - 1].startswith("Which?")
    assert "Help" in read.notices[0]


def test_a_far_off_cell_is_refused_before_the_grid_is_built():
    data = workbook(One=[["a"], *[[]] * 5000, {"XFD": "far"}])
    with pytest.raises(BadInput, match="cells"):
        reading(data, "bank.xlsx")


def test_questions_in_one_column_are_read_as_text():
    lines = ["1. Which lists jobs?", "A. sinfo", "B. squeue", "Answer: B"]
    for data in (workbook(One=[[line] for line in lines]), "\n".join(lines)):
        assert notes(data)[0].correct == (1,)


@pytest.mark.parametrize(
    "text",
    [
        "| Question | Answer |\n|---|---|\n| Nodes? | sinfo |",
        "<table><tr><th>Question<th>Answer<tr><td>Nodes?<td>sinfo</table>",
    ],
)
def test_a_table_inside_a_document_is_read(text):
    assert sides(notes(text, "page")) == [("Nodes?", "sinfo")]


def test_a_list_of_terms_and_meanings_is_a_table():
    text = "sinfo - shows nodes\nsqueue - shows jobs\nsacct - shows past jobs"
    assert sides(notes(text, "terms.txt"))[2] == ("sacct", "shows past jobs")


def test_tabs_after_list_labels_do_not_make_a_table():
    [note] = notes("1.\tWhich lists jobs?\nA.\tsinfo\nB.\tsqueue\nAnswer:\tB", "word.txt")
    assert note.correct == (1,)


UNCOUNTED = "Question,A,B,C,D,Answer\nWhich first?,w,x,y,z,1\nWhich next?,w,x,y,z,2\n"


def test_keys_that_may_count_from_0_or_1_get_a_notice_with_the_remedy():
    [notice] = reading(UNCOUNTED).notices
    assert "2 cards" in notice
    assert "--keys-from" in notice


@pytest.mark.parametrize(("first", "correct"), [(0, [(1,), (2,)]), (1, [(0,), (1,)])])
def test_the_user_can_say_where_keys_count_from(first, correct):
    found = reading(UNCOUNTED, first_number=first)
    assert [one.note.correct for one in found.drafts if not one.note.held] == correct
    assert found.notices == ()


def test_what_the_keys_prove_outweighs_the_stated_first_number():
    found = reading(UNCOUNTED + "Which last?,w,x,y,z,0\n", first_number=1)
    assert [one.note.correct for one in found.drafts] == [(1,), (2,), (0,)]
    assert "count from 0" in found.notices[0]


def test_a_key_table_keys_its_questions_and_makes_no_cards_of_its_own():
    questions = "1. Lists jobs?\nA. sinfo\nB. squeue\n\n2. Lists nodes?\nA. sinfo\nB. sacct\n\n"
    table = "## Answers\n\n| Question | Answer |\n|---|---|\n| 1 | B |\n| 2 | A |\n"
    assert [note.correct for note in notes(questions + table, "quiz.md")] == [(1,), (0,)]


def test_a_totals_row_under_choice_questions_is_never_studied():
    rows = "Jobs?,sinfo,squeue,sacct,B\nNodes?,sinfo,squeue,sacct,A\nPast?,sinfo,squeue,sacct,C\n"
    assert keys(HEADER + rows + "Total,,,,40\n")[3:] == [None]


def test_an_html_table_inside_markdown_gives_its_rows():
    rows = "".join(f"<tr>\n<td>{q}</td>\n<td>{a}</td>\n</tr>\n" for q, a in PAIRS)
    text = f"# Jobs\n\n<table>\n<tr><th>Question</th><th>Answer</th></tr>\n{rows}</table>\n"
    assert [(note.stem, note.answer) for note in notes(text, "jobs.md")] == PAIRS


def test_a_summary_whose_tags_stand_on_their_own_lines_asks_what_it_hides():
    pairs = [(f"Use _____ to list {what}", tool) for what, tool in TOOLS.items()]
    folds = (f"<details>\n<summary>\n\t{q}\n</summary>\n\t{a}\n</details>\n" for q, a in pairs)
    assert [(note.stem, note.answer) for note in notes("\n".join(folds), "jobs.md")] == pairs
