from gpucards.bundled import bundled
from gpucards.domain.cards import Card
from gpucards.domain.notes import Markup
from gpucards.services.gist import quick_question
from tests.builders import all_cards, basic, import_text


def test_cards_made_from_prose_are_listed_by_question_and_not_by_page_title(collection):
    import_text(collection, (bundled("decks") / "samples/prose-guide.txt").read_text("utf-8"))
    cards = all_cards(collection)
    assert cards
    assert not any(quick_question(card).startswith(card.note.stem.split("\n")[0]) for card in cards)


def test_a_table_shows_markdown_without_its_signs_and_escapes():
    note = basic("Is **gpu\\[01-04\\]**\nin `sinfo` or MY\\_LIST?", markup=Markup.MARKDOWN)
    assert quick_question(Card(1, 1, note)) == "Is gpu[01-04] in sinfo or MY_LIST?"
