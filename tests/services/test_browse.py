import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gpucards.domain import query
from gpucards.domain.errors import BadInput, Cancelled
from gpucards.domain.notes import Kind, Markup, Note, Option, Source
from gpucards.domain.query import Sort
from gpucards.domain.reviews import Grade
from gpucards.services import answers, browse, notes
from gpucards.services.collection import Collection
from tests.builders import add_all, add_basics, basic, choice

NOTES = {
    "smi": basic("What does nvidia-smi -q print?", "Details", deck="AIO::Tools", tags=("cli",)),
    "spaced": basic("NVIDIA SMI is which tool?", "A gres gpu monitor", deck="AIO"),
    "gres": choice(
        "How are cards requested?",
        ("--gres=gpu:<number>", Option("--ntasks", "Counts processes")),
        (0,),
        deck="My deck",
        tags=("slurm::jobs", "a_b"),
        source=Source("set 3.txt"),
    ),
    "han": basic("如何查看GPU显存使用情况？", "用命令", deck="AIO2"),
    "html": basic("<b>Caf</b>é <span>slurmctld</span>", "a &lt; b", markup=Markup.HTML),
    "cloze": Note(Kind.CLOZE, "MIG makes {{c1::seven::a number}} instances", generated=True),
    "held": choice("Which fabric?", ("InfiniBand", "ext4"), None, held="No key", tags=("axb",)),
}


@pytest.fixture
def found(collection):
    names = dict(zip(add_all(collection, NOTES.values()), NOTES, strict=True))
    return lambda *args: " ".join(names[each] for each in browse.find_ids(collection, *args))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "smi spaced gres han html cloze held"),
        ("nvid", "smi spaced"),
        ("nvidia-smi", "smi"),
        ("NVIDIA-S", "smi"),
        ("nvidia -q", "smi"),
        ("nvidia -print", "spaced"),
        ("--gres=gpu", "gres"),
        ("gpu:<number>", "gres"),
        ("gres gpu", "spaced gres"),
        ("processes", "gres"),
        ('"which tool"', "spaced"),
        ("“which tool”", "spaced"),
        ('"which too"', ""),
        ("显存", "han"),
        ("存显", ""),
        ("gpu显存", "han"),
        ("ＧＰＵ显", "han"),
        ("cafe", "html"),
        ("span", ""),
        ("<", "gres html"),
        ("ctld", ""),
        ("*ctld", "html"),
        ('"makes seven instances"', "cloze"),
        ("c1", ""),
        ("deck:aio", "smi spaced"),
        ("deck:AIO*", "smi spaced han"),
        ("deck:tools", "smi"),
        ('deck:"My deck"', "gres"),
        ('"deck:my deck"', "gres"),
        ("deck:nowhere", ""),
        ("nvidia -deck:AIO::Tools", "spaced"),
        ("nvidia deck:", "smi spaced"),
        ("tag:CLI", "smi"),
        ("tag:cl", ""),
        ("tag:cl*", "smi"),
        ("tag:slurm", "gres"),
        ("tag:a_b", "gres"),
        ('file:"set 3.txt"', "gres"),
        ("is:held", "held"),
        ("-is:new", "held"),
        ("Is:Generated", "cloze"),
        ("is:unknown", ""),
        ("id:3,1", "smi gres"),
    ],
)
def test_a_query_finds(found, text, expected):
    assert found(text) == expected


def test_no_query_is_a_syntax_error(found):
    pieces = st.sampled_from(
        [*'"“”-*:()^%_\\\0 ,1a显\ud800¨', "OR", "NEAR", "deck:", "tag:", "is:", "id:", "file:"]
    )

    @given(st.lists(pieces).map("".join) | st.text(), st.sampled_from(Sort), st.booleans())
    def finds_a_subset(text, sort, descending):
        assert set(found(text, sort, descending).split()) <= set(NOTES)

    finds_a_subset()


def test_a_pasted_page_is_refused_as_a_query(collection):
    with pytest.raises(BadInput, match="at most 100"):
        browse.find_ids(collection, " ".join(f"w{n}" for n in range(101)))


@pytest.mark.parametrize("name", ['The "big" one', "a:b -c", "“x”", "50%", "C*"])
def test_a_deck_of_any_name_can_be_asked_for(collection, name):
    wanted, _ = add_all(collection, [basic(deck=name), basic(deck="Cx")])
    assert browse.find_ids(collection, query.in_deck(name)) == [wanted]


def test_states_follow_the_answers(collection, clock):
    failed, passed, new = add_basics(collection, 3)
    answers.record(collection, passed, Grade.GOOD)
    for _ in range(6):
        answers.record(collection, failed, Grade.AGAIN)
        clock.advance(days=1)
    for text in ("is:leech", "is:hard", "is:missed"):
        assert browse.find_ids(collection, text) == [failed]
    assert browse.find_ids(collection, "is:due") == [failed, passed]
    assert browse.find_ids(collection, "-is:due") == [new]
    assert browse.find_ids(collection, "", Sort.DUE) == [passed, failed, new]
    assert browse.find_ids(collection, "", Sort.DUE, True) == [failed, passed, new]
    assert browse.find_ids(collection, "", Sort.ACCURACY) == [failed, passed, new]
    assert len(browse.history(collection, failed)) == 6


def test_questions_sort_as_they_read(collection):
    many = [
        basic("<p>cat</p>", markup=Markup.HTML),
        basic("Dog", "ant", reversed=True),
        basic("Bee"),
    ]
    add_all(collection, many)
    assert browse.find_ids(collection, "", Sort.QUESTION) == [3, 4, 1, 2]


@pytest.mark.parametrize("sort", Sort)
@pytest.mark.parametrize("text", ["", "q"])
@pytest.mark.parametrize("descending", [False, True])
def test_a_first_page_is_the_start_of_the_whole(collection, sort, text, descending):
    add_basics(collection, 12, reversed=True)
    whole = browse.find_ids(collection, text, sort, descending)
    assert sorted(whole) == list(range(1, 25))
    assert browse.find_ids(collection, text, sort, descending, limit=5) == whole[:5]


def test_the_index_follows_edit_undo_and_redo(collection):
    card = notes.card(collection, notes.add(collection, basic("alpha")))
    assert browse.find_ids(collection, "alpha") == [card.id]
    notes.edit(collection, card.note_id, replace(card.note, stem="beta"))
    assert browse.find_ids(collection, "alpha") == []
    assert collection.undo() == "Edit card"
    assert browse.find_ids(collection, "alpha") == [card.id]
    assert collection.redo() == "Edit card"
    assert browse.find_ids(collection, "beta") == [card.id]


def test_a_search_with_nothing_to_index_does_not_wait_for_a_writer(collection, found):
    found("nvidia")
    other = Collection.open(collection.path)
    with other.store.writing("Long import"):
        assert found("nvidia") == "smi spaced"
    other.close()


def test_indexing_that_was_stopped_carries_on(collection):
    add_basics(collection, 600)

    def stop(fraction):
        if fraction:
            raise Cancelled

    with pytest.raises(Cancelled):
        browse.update_index(collection, stop)
    assert browse.index_is_behind(collection)
    assert len(browse.find_ids(collection, "q")) == 600


def test_an_edit_between_reading_and_indexing_a_note_is_not_missed(collection, monkeypatch):
    card = notes.card(collection, notes.add(collection, basic("alpha")))
    housekeeping = collection.store.housekeeping

    def after_an_edit():
        monkeypatch.undo()
        notes.edit(collection, card.note_id, replace(card.note, stem="beta"))
        return housekeeping()

    monkeypatch.setattr(collection.store, "housekeeping", after_an_edit)
    assert browse.find_ids(collection, "beta") == [card.id]


def test_duplicates_differ_only_in_case_punctuation_or_order(collection):
    first, second, *_ = add_all(
        collection,
        [
            choice("Which lists jobs?", ("sinfo", "squeue")),
            choice("which  lists `jobs`", ("squeue.", "sinfo")),
            choice("Which lists jobs?", ("ps", "top")),
            basic("Both ways", reversed=True),
        ],
    )
    assert browse.find_ids(collection, "is:duplicate") == [first, second]


def test_the_closest_cards_speak_of_both_the_question_and_an_option(collection):
    held = choice("Which of these is the compute fabric?", ("InfiniBand", "ext4"), None, held="No")
    evidence, *_ = add_all(
        collection,
        [
            basic("What is the compute fabric of a cluster?", "InfiniBand", reversed=True),
            basic("Which of these is a daemon?", "slurmd"),
            basic("What is a compute node?", "A server"),
            held,
        ],
    )
    assert [card.id for card in browse.closest(collection, held)] == [evidence]
    assert browse.closest(collection, basic("?")) == []


def test_the_closest_cards_are_found_in_chinese(collection):
    evidence, _ = add_all(
        collection, [basic("查看显存用什么？", "监控工具"), basic("存在的问题", "没有")]
    )
    held = choice("如何查看显存？", ("监控工具", "编辑器"), None, held="No key")
    assert [card.id for card in browse.closest(collection, held)] == [evidence]
