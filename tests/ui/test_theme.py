import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QStyleHints

from gpucards.domain.settings import Theme
from gpucards.ui import theme
from gpucards.ui.theme import DARK, LIGHT, Size, Tone
from gpucards.ui.widgets.dialogs import Message
from gpucards.ui.widgets.fields import DeckField
from gpucards.ui.widgets.labels import Label
from tests.ui.driving import settle


def luminance(name):
    def linear(part):
        return part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4

    red, green, blue, _ = map(linear, QColor(name).getRgbF())
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colors", [LIGHT, DARK], ids=lambda colors: colors.name)
def test_every_text_colour_has_enough_contrast_on_every_ground(colors):
    grounds = ("window", "sidebar", "surface", "raised", "good_soft", "warn_soft", "bad_soft")
    pairs = [(ink, ground) for ink in (*Tone, "keyword") for ground in grounds]
    weak = [
        (ink, ground)
        for ink, ground in [*pairs, ("on_accent", "accent")]
        if contrast(getattr(colors, ink), getattr(colors, ground)) < 4.5
    ]
    assert weak == []


def test_the_theme_follows_the_system_unless_one_is_chosen(window, qapp, monkeypatch):
    monkeypatch.setattr(QStyleHints, "colorScheme", lambda _: Qt.ColorScheme.Dark)
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.colors() is DARK
    theme.look().apply(Theme.LIGHT, 100)
    assert theme.colors() is LIGHT


def test_what_is_on_show_takes_a_new_theme_and_text_size(window):
    theme.look().apply(Theme.DARK, 150)
    settle()
    labels = window.findChildren(Label)
    assert {label.palette().brightText().color().name() for label in labels} == {DARK.bad}
    assert min(label.font().pixelSize() for label in labels) == theme.zoomed(Size.SMALL)
    assert window.menuBar().font().pixelSize() == theme.zoomed(Size.BODY)
    assert window.sidebar.grab().toImage().pixelColor(1, 1).name() == DARK.sidebar


def test_a_message_without_a_window_is_styled_too(qtbot):
    message = Message(None, "Title", "Text")
    qtbot.addWidget(message)
    message.show()
    assert message.heading.font().pixelSize() == Size.HEADING


def test_the_list_of_a_completing_field_follows_the_theme(qtbot):
    field = DeckField(["Slurm"])
    qtbot.addWidget(field)
    theme.look().apply(Theme.DARK, 100)
    assert DARK.good_soft in field.completer().popup().styleSheet()
