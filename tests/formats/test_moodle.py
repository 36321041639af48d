import base64

from gpucards.formats.moodle import read_moodle
from gpucards.formats.xml_tree import parse_xml
from tests.formats.made_files import PNG


def bank(kind, stem, rest="", files=""):
    return read_moodle(
        parse_xml(
            '<?xml version="1.0"?><quiz><question type="category"><category>'
            f'<text>$course$/Slurm</text></category></question><question type="{kind}">'
            f'<questiontext format="html"><text>{stem}</text>{files}</questiontext>{rest}'
            "</question></quiz>"
        )
    )


def answer(text, fraction):
    feedback = f"<feedback><text>On {text}</text></feedback>"
    return f'<answer fraction="{fraction}"><text>{text}</text>{feedback}</answer>'


def test_a_choice_loses_its_html_and_keeps_its_key_and_feedback():
    stem = "<![CDATA[<p>Which takes <b>&lt;n&gt;</b>?</p>]]>"
    answers = answer("a", -50) + answer("b", 50) + answer("c", 50.0)
    [record] = bank("multichoice", stem, answers).records
    assert (record.stem, record.marked, record.tags) == ("Which takes <n>?", (1, 2), ("Slurm",))
    assert record.options[1].note == "On b"


def test_html_left_unescaped_by_a_converter_is_read():
    [record] = bank("shortanswer", "Up &uarr;<br/>then?", answer("down", 100)).records
    assert (record.stem, record.key) == ("Up ↑\nthen?", ("down",))


def test_embedded_answers_become_blanks():
    [record] = bank("cloze", "Run {1:MULTICHOICE:sinfo~=squeue#Yes} now").records
    assert record.stem == "Run {{c1::squeue}} now"


def test_a_picture_comes_from_the_file_or_faults_the_question():
    stem = '<![CDATA[See <img src="@@PLUGINFILE@@/a%20b.png">]]>'
    file = f'<file name="a b.png">{base64.b64encode(PNG).decode()}</file>'
    whole = bank("truefalse", stem, answer("true", 100) + answer("false", 0), file)
    assert whole.media[whole.records[0].media[0]] == PNG
    assert "picture" in bank("truefalse", stem, answer("true", 100)).records[0].fault


def test_an_essay_is_left_out_visibly():
    read = bank("essay", "Discuss.")
    assert not read.records
    assert "essay" in read.notices[0]
