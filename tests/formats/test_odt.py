import zipfile

import pytest

from gpucards.domain.errors import BadInput
from gpucards.formats.odt.document import read_odt
from gpucards.importing.files.sources import read_bytes
from tests.formats.made_files import PNG, zipped

LISTS = """
<text:list-style style:name="Quiz">
<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
<text:list-level-style-number text:level="2" style:num-format="a" style:num-suffix=")"/>
</text:list-style>
<text:list-style style:name="Letters">
<text:list-level-style-number text:level="1" style:num-format="A" style:num-suffix="."/>
</text:list-style>
<text:list-style style:name="Dots">
<text:list-level-style-bullet text:level="1" text:bullet-char="•"/>
</text:list-style>"""


def odt(body, styles="", files=None):
    content = (
        f"<office:document-content><office:automatic-styles>{LISTS}{styles}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    members = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}
    return zipped(members | (files or {}), zipfile.ZIP_STORED)


def style(name, settings, family="text", more=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}" {more}>'
        f"<style:text-properties {settings}/></style:style>"
    )


def span(name, text):
    return f'<text:span text:style-name="{name}">{text}</text:span>'


def item(text, inner=""):
    return f"<text:list-item><text:p>{text}</text:p>{inner}</text:list-item>"


def listed(name, *items, more=""):
    named = f'text:style-name="{name}"' if name else ""
    return f"<text:list {named} {more}>{''.join(items)}</text:list>"


def texts(*parts):
    return [line.text for line in read_odt(odt(*parts)).lines if line.text]


def emphasised(*parts):
    return [line.text for line in read_odt(odt(*parts)).lines if line.emphasised]


def test_a_writer_file_gives_keyed_cards():
    options = listed("", item("sinfo"), item(span("Bold", "squeue")), item("sacct"))
    body = listed("Quiz", item("Which command lists jobs?", options))
    (draft,) = read_bytes(odt(body, style("Bold", 'fo:font-weight="bold"')), "quiz").drafts
    assert [option.text for option in draft.note.options] == ["sinfo", "squeue", "sacct"]
    assert (draft.note.correct, draft.note.held) == ((1,), None)


def test_a_sublist_starts_again_under_each_item():
    question = item("Which?", listed("", item("this"), item("that")))
    assert texts(listed("Quiz", question, question))[2:5] == ["b) that", "2. Which?", "a) this"]


@pytest.mark.parametrize("link", ['text:continue-numbering="true"', 'text:continue-list="one"'])
def test_questions_count_on_while_their_options_start_again(link):
    options = listed("Letters", item("this"), item("that"))
    first = listed("Quiz", item("First?"), more='xml:id="one"')
    lines = texts(first + options + listed("Quiz", item("Second?"), more=link) + options)
    assert lines == ["1. First?", "A. this", "B. that", "2. Second?", "A. this", "B. that"]


def test_an_item_may_restart_the_count():
    restart = '<text:list-item text:start-value="7"><text:p>Next?</text:p></text:list-item>'
    lines = texts(
        listed("Quiz", item("First?"), restart, item("Last?")) + listed("Dots", item("x"))
    )
    assert lines == ["1. First?", "7. Next?", "8. Last?", "- x"]


@pytest.mark.parametrize(
    "settings",
    [
        'fo:font-weight="bold"',
        'style:text-underline-style="solid"',
        'fo:background-color="#ffff00"',
        'fo:color="#ff0000"',
    ],
)
def test_a_marked_option_is_emphasised(settings):
    styles = style("Key", settings) + style("Pasted", 'fo:background-color="#f5f5f5"')
    body = listed("Letters", item(span("Pasted", "one")), item(span("Key", "two")))
    assert emphasised(body, styles) == ["B. two"]


def test_beside_green_red_is_no_key():
    styles = style("Red", 'fo:color="#ff0000"') + style("Green", 'fo:color="#00a933"')
    body = listed("Letters", item(span("Red", "one")), item(span("Green", "two")))
    assert emphasised(body, styles) == ["B. two"]


def test_a_style_inherits_unless_it_says_otherwise():
    child = 'style:parent-style-name="Strong"'
    styles = style("Strong", 'fo:font-weight="bold"', "paragraph", child)  # its own parent too
    styles += style("Same", "", "paragraph", child)
    styles += style("Plain", 'fo:font-weight="normal"', "paragraph", child)
    body = '<text:p text:style-name="Same">one</text:p><text:p text:style-name="Plain">two</text:p>'
    assert emphasised(body, styles) == ["one"]


def test_text_stays_text_and_comments_and_deletions_go():
    comment = "<office:annotation><text:p>Answer: B</text:p></office:annotation>"
    deleted = "<text:tracked-changes><text:p>old</text:p></text:tracked-changes>"
    body = f"{deleted}<text:p>gpu:&lt;b&gt;{comment}<text:s/>one<text:line-break/>two</text:p>"
    assert texts(body) == ["gpu:<b> one", "two"]


def test_pictures_are_carried_and_icons_are_not():
    frame = '<draw:frame svg:width="{}"><draw:image xlink:href="Pictures/1.png"/></draw:frame>'
    body = f"<text:p>{frame.format('0.4cm')}</text:p><text:p>{frame.format('3in')}</text:p>"
    document = read_odt(odt(body, files={"Pictures/1.png": PNG}))
    assert [document.media[name] for line in document.lines for name in line.media] == [PNG]


def test_an_encrypted_file_says_so():
    manifest = "<m:manifest><m:file-entry><m:encryption-data/></m:file-entry></m:manifest>"
    with pytest.raises(BadInput, match="encrypted"):
        read_odt(odt("", files={"META-INF/manifest.xml": manifest}))
