"""Editing a deck's blueprint: its exam's length, target and weighted domains."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from gpucards.domain.decks import Blueprint, ExamDomain
from gpucards.domain.exams import counts_as
from gpucards.domain.notes import tag_from
from gpucards.domain.wording import count
from gpucards.services import domains, mock, plan
from gpucards.ui.context import Context
from gpucards.ui.tasks import run_with_progress
from gpucards.ui.theme import GAP, TIGHT, Tone, zoomed
from gpucards.ui.widgets.buttons import Button, Weight
from gpucards.ui.widgets.dialogs import Dialog
from gpucards.ui.widgets.fields import captioned, number_field
from gpucards.ui.widgets.labels import Label, Role
from gpucards.ui.widgets.layout import STRETCH, column, row, scroll_to, scrolling

_TAGS_OFFERED = 200
_ABOUT = "A card belongs to a domain by its tag. Mock exams draw from the domains by their weights."


class BlueprintDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, deck: str) -> None:
        collection = context.collection
        self._context, self._deck = context, deck
        self._tags = run_with_progress(
            parent, "Reading tags", lambda _: domains.tags_in(collection, deck)
        )
        blueprint = domains.blueprint_of(collection, deck) or Blueprint()
        self.questions = number_field(1, mock.MOST_QUESTIONS, blueprint.questions)
        self.minutes = number_field(1, mock.MOST_MINUTES, blueprint.minutes)
        self.target = number_field(0, 100, blueprint.target_percent, "%")
        self.rows: list[DomainRow] = []
        self._list = column(gap=6)
        self.add = Button("Add a domain", self._add_new, Weight.QUIET, tone=Tone.GOOD)
        self.total = Label(role=Role.SMALL, tone=Tone.MUTED)
        super().__init__(
            parent,
            f"Blueprint of {deck}",
            Label(_ABOUT, tone=Tone.MUTED, wrap=True),
            row(
                captioned("Questions", self.questions),
                captioned("Minutes", self.minutes),
                captioned("Target score", self.target),
            ),
            Label("Domains, with their tags and weights", Role.CAPTION, Tone.MUTED),
            scrolling(column(self._list, row(self.add, STRETCH, self.total), STRETCH)),
            ok="Save",
        )
        if collection.deck(deck).blueprint:
            self.buttons.insertWidget(0, Button("Remove blueprint", self._remove, Weight.QUIET))
        for domain in blueprint.domains:
            self._add(domain)
        self._changed()
        self.take_size(700, 520)

    def accept(self) -> None:
        listed = tuple(each.domain for each in self.rows if each.domain.name or each.domain.tag)
        figures = (self.questions.value(), self.minutes.value(), self.target.value())
        self._save(Blueprint(listed, *figures), "Blueprint saved.")

    def _remove(self) -> None:
        self._save(None, "Blueprint removed.")

    def _save(self, blueprint: Blueprint | None, news: str) -> None:
        with self._context.announcing(news):
            plan.set_blueprint(self._context.collection, self._deck, blueprint)
            super().accept()

    def _add(self, domain: ExamDomain) -> "DomainRow":
        added = DomainRow(domain, self._tags, self._changed, self._drop)
        self._list.addWidget(added)
        last: QWidget = self.rows[-1].remove if self.rows else self.target
        for field in (added.name, added.tag, added.weight, added.remove):
            QWidget.setTabOrder(last, last := field)
        self.rows.append(added)
        return added

    def _add_new(self) -> None:
        added = self._add(ExamDomain("", "", max(0, 100 - self._total_percent())))
        added.show()
        added.name.setFocus()
        scroll_to(self.add)
        self._changed()

    def _drop(self, gone: "DomainRow") -> None:
        self.rows.remove(gone)
        self.add.setFocus()
        gone.hide()
        gone.deleteLater()
        self._changed()

    def _total_percent(self) -> int:
        return sum(each.weight.value() for each in self.rows)

    def _changed(self) -> None:
        total = self._total_percent()
        shares = "" if total == 100 else ", and count as shares of that"
        text = f"The weights add up to {total}%{shares}."
        self.total.setText(text if self.rows else "Without domains, any card may be drawn.")


class DomainRow(QWidget):
    def __init__(
        self,
        domain: ExamDomain,
        tags: Counter[str],
        changed: Callable[[], object],
        drop: Callable[["DomainRow"], object],
    ) -> None:
        super().__init__()
        self._tags = tags
        self.name = QLineEdit(domain.name, placeholderText="Domain")
        self.name.setCursorPosition(0)
        self.tag = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.tag.addItems(sorted(tag for tag, _ in tags.most_common(_TAGS_OFFERED)))
        self.tag.setEditText(domain.tag)
        if typed := self.tag.lineEdit():
            typed.setPlaceholderText("Tag")
        self.tag.setFixedWidth(zoomed(170))
        self.weight = number_field(0, 100, domain.weight_percent, "%")
        self.cards = Label(role=Role.SMALL)
        self.cards.setMinimumWidth(zoomed(64))
        self.remove = Button("", lambda: drop(self), Weight.QUIET, icon="wrong")
        for field, name in (
            (self.name, "Domain"),
            (self.tag, "Tag"),
            (self.weight, "Weight"),
            (self.remove, "Remove this domain"),
        ):
            field.setAccessibleName(name)
        self.setLayout(
            row(self.name, self.tag, self.weight, self.cards, self.remove, gap=GAP - TIGHT)
        )
        self.weight.valueChanged.connect(lambda: changed())
        self.tag.editTextChanged.connect(self._count)
        self._count()

    @property
    def domain(self) -> ExamDomain:
        return ExamDomain(self.name.text(), tag_from(self.tag.currentText()), self.weight.value())

    def _count(self) -> None:
        cards = sum(n for tag, n in self._tags.items() if counts_as(tag, self.domain.tag))
        self.cards.setText(count(cards, "card"))
        self.cards.set_tone(Tone.MUTED if cards else Tone.WARN)
