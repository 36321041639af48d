from PySide6.QtWidgets import QStyleOptionComboBox

from gpucards.ui.widgets.fields import DeckChooser


def test_a_long_name_is_drawn_with_an_ellipsis_and_chosen_whole(qtbot):
    name = "Operating a cluster of GPU servers with Slurm and Kubernetes"
    chooser, drawn = DeckChooser(or_all=False), QStyleOptionComboBox()
    qtbot.addWidget(chooser)
    chooser.offer([name], name)
    chooser.resize(chooser.sizeHint())
    chooser.initStyleOption(drawn)
    assert drawn.currentText.startswith("Operating") and drawn.currentText.endswith("…")
    assert chooser.chosen == name
