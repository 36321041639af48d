import pytest
from msgspec.structs import replace

from gpucards.domain.notes import Kind, Markup, Note
from gpucards.domain.reviews import Grade
from gpucards.services import answers, editing, notes
from gpucards.services.editing import Consequences
from tests.builders import all_cards, basic, choice

CLOZE = Note(Kind.CLOZE, "{{c1::slurmd}} reports to {{c2::slurmctld}}")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (choice(), choice("Typo fixed?"), Consequences()),
        (choice(), choice(options=("squeue", "sinfo"), correct=(0,)), Consequences()),
        (choice(), choice(correct=(2,)), Consequences(rekeyed=(1,))),
        (basic(), basic(answer="munge"), Consequences(rekeyed=(1,))),
        (basic(answer="a*b"), basic(answer=r"a\*b", markup=Markup.MARKDOWN), Consequences()),
        (basic(reversed=True), basic(), Consequences(dropped=(2,))),
        (CLOZE, replace(CLOZE, stem="{{c1::slurmd}} reports"), Consequences(dropped=(2,))),
        (CLOZE, replace(CLOZE, stem="{{c1::slurmd}} {{c2::x}}"), Consequences(rekeyed=(2,))),
    ],
)
def test_what_an_edit_costs(collection, before, after, expected):
    notes.add(collection, before)
    assert editing.consequences(all_cards(collection), after) == Consequences()
    for card in all_cards(collection):
        answers.record(collection, card.id, Grade.GOOD)
    assert editing.consequences(all_cards(collection), after) == expected
