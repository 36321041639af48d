import pytest
from msgspec.structs import replace

from gpucards.domain.faces import without_html
from gpucards.domain.notes import Kind, Markup, Note
from gpucards.domain.reviews import Grade
from gpucards.formats.markup import to_html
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


@pytest.mark.parametrize(
    "text",
    [
        "--gres=gpu:<number>",
        "2*3*4 and __init__ and CUDA_VISIBLE_DEVICES",
        "# comment\n#SBATCH -N 1\n> out\n- item\n1. first\n12. twelfth",
        "`date` costs $$5 or $$6 ~~ a|b",
        r"C:\temp\*.txt \\server",
        "[a](b) <https://example.org> &lt; R&D",
        "spec:\n    replicas:  2",
        "Title\n=====\nOther\n---",
    ],
)
def test_plain_text_reads_the_same_once_switched_to_markdown(text):
    switched = editing.with_markup(basic(text), Markup.MARKDOWN)
    assert without_html(to_html(switched.stem, Markup.MARKDOWN), Markup.HTML) == text


def test_html_switched_to_markdown_keeps_its_pictures_in_place():
    note = basic("<b>2*3</b>", 'See<br><img alt="x" src="a_b.png">', markup=Markup.HTML)
    switched = editing.with_markup(note, Markup.MARKDOWN)
    assert (switched.stem, switched.answer) == (r"2\*3", "See\n![](a_b.png)")
