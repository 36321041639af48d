import base64
import gzip
from pathlib import Path

import pytest
from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QColor, QDesktopServices, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gpucards.domain.notes import Kind, Markup, Note
from gpucards.ui import theme
from gpucards.ui.widgets.card_view import CardView
from gpucards.ui.widgets.rich_text import RichText, open_link

MAGENTA = QColor("#ff00ff")
PICTURE = "\ufffc"


def png(width=40, height=40):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(MAGENTA)
    image.save(buffer, "PNG")
    return bytes(buffer.data())


def shows_magenta(widget):
    image = widget.grab().toImage()
    return any(image.pixelColor(10, y) == MAGENTA for y in range(image.height()))


@pytest.fixture
def shown(qtbot):
    def show(text, markup=Markup.MARKDOWN, media=None, attached=()):
        view = RichText("Text", (media or {}).get)
        qtbot.addWidget(view)
        view.set_text(text, markup, attached)
        view.resize(400, 300)
        view.show()
        return view

    return show


@pytest.fixture
def opened(monkeypatch):
    urls = []
    monkeypatch.setattr(QDesktopServices, "openUrl", urls.append)
    return urls


@pytest.mark.parametrize("text", ["gpu:<number>", "2*3*4 __init__", "a  b\n  c", "&amp; $$x$$"])
def test_plain_text_shows_as_typed(shown, text):
    assert shown(text, Markup.PLAIN).toPlainText() == text


def test_code_is_highlighted_and_keeps_its_characters(shown):
    view = shown("```bash\nfor n in <list>; do\n  echo\ndone\n```")
    assert "for n in <list>; do\n  echo\ndone" in view.toPlainText()
    assert view.document().find("for").charFormat().foreground().color() == theme.LIGHT.keyword


def test_code_in_an_unknown_language_shows_plainly(shown):
    assert "<x>" in shown("```nosuch\n<x>\n```").toPlainText()


def test_a_formula_is_drawn_and_a_broken_one_shows_its_source(shown):
    assert shown(r"So \(\frac{a}{b}\).").toPlainText() == f"So {PICTURE}."
    assert r"\frac{a}{\left(" in shown(r"So \(\frac{a}{\left(\).").toPlainText()


def test_pictures_come_from_the_collection_and_never_from_disk(shown, tmp_path, monkeypatch):
    assert shows_magenta(shown("![](a.png)", media={"a.png": png()}))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.png").write_bytes(png())
    for source in ("a.png", tmp_path / "a.png", (tmp_path / "a.png").as_uri()):
        assert not shows_magenta(shown(f'<img src="{source}">', Markup.HTML))


def test_a_wide_picture_shrinks_to_fit(shown):
    view = shown("![](a.png)", media={"a.png": png(2000, 500)})
    assert view.heightForWidth(400) < 130


def test_a_link_opens_only_on_a_click(shown, opened):
    view = shown("[the manual](https://example.org/a)")
    assert opened == []
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 10))
    assert [url.toString() for url in opened] == ["https://example.org/a"]


def test_only_web_addresses_are_opened(opened, tmp_path):
    open_link(tmp_path.as_uri())
    assert opened == []


def test_a_sound_is_handed_to_the_system_s_player(shown, opened):
    view = shown("", media={"a.mp3": b"sound"}, attached=["a.mp3"])
    box = view.cursorRect(view.document().find("Play"))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=box.center())
    file = Path(opened[0].toLocalFile())
    assert file.read_bytes() == b"sound"


def test_a_picture_that_the_text_does_not_place_shows_under_the_question(qtbot):
    view = CardView({"a.png": png(), "b.png": png()}.get)
    qtbot.addWidget(view)
    view.ask(
        Note(Kind.BASIC, "Q", answer="![](b.png)", markup=Markup.MARKDOWN, media=("a.png", "b.png"))
    )
    assert view.stem.toPlainText().count(PICTURE) == 1


@pytest.mark.parametrize("markup", Markup)
def test_a_cloze_blank_stands_out_in_any_markup(qtbot, markup):
    view = CardView()
    qtbot.addWidget(view)
    view.preview(Note(Kind.CLOZE, "Run {{c1::sinfo}} now", markup=markup))
    document = view.stem.document()
    assert document.toPlainText() == "Run sinfo now"
    assert document.find("sinfo").charFormat().font().bold()
    assert not document.find("now").charFormat().font().bold()


@pytest.mark.qt_log_ignore("(?s).*(<image>|[Ii]mage filename)", extend=True)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_drawing_cannot_bring_in_a_picture_from_disk(shown, tmp_path, pack):
    def drawing(source):
        namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        picture = f'<image xlink:href="{source}" width="40" height="40"/>'
        return pack(f'<svg {namespaces} width="40" height="40">{picture}</svg>'.encode())

    (tmp_path / "own.png").write_bytes(png())
    assert not shows_magenta(shown("![](a.svg)", media={"a.svg": drawing(tmp_path / "own.png")}))
    if pack is bytes:
        inside = drawing(f"data:image/png;base64,{base64.b64encode(png()).decode()}")
        assert shows_magenta(shown("![](a.svg)", media={"a.svg": inside}))


def test_coloured_code_is_as_large_as_the_rest():
    view = RichText("Code", size=theme.Size.QUESTION)
    view.set_text('```python\nprint(2, "x")\n```', Markup.MARKDOWN)
    runs = view.document().find("print").block().textFormats()
    assert len(runs) > 1
    assert len({run.format.font().pixelSize() for run in runs}) == 1


@pytest.mark.parametrize("markup", list(Markup))
def test_a_flag_is_never_broken_and_is_copied_as_typed(markup):
    text, view = "Ask with --gres=gpu or --cpus-per-task", RichText("Flags")
    view.set_text(text, markup)
    for width in range(150, 300, 5):
        view.document().setTextWidth(width)
        view.document().size()
        block = view.document().begin()
        starts = [block.layout().lineAt(at).textStart() for at in range(block.layout().lineCount())]
        assert all(block.text()[start - 1] == " " for start in starts[1:])
    view.selectAll()
    view.copy()
    copied = QApplication.clipboard().mimeData()
    assert copied.text() == text
    assert text in copied.html()
    QApplication.clipboard().clear()
