"""A small collection with a past, for tests of Progress and the report."""

from datetime import timedelta
from random import Random

from msgspec.structs import replace

from gpucards.domain.decks import Blueprint, ExamDomain
from gpucards.domain.reviews import Grade
from gpucards.services import answers, decks, mock
from gpucards.services.sitting import Sitting
from tests.builders import add_all, add_basics, choice

AWKWARD = '<b>Set</b> --gres=gpu:<number> & "<img src=x>"?'
DOMAINS = (ExamDomain("Slurm <jobs>", "slurm", 60), ExamDomain("Fabrics", "fabric", 40))


def answer(collection, card_id, grade, days_ago=0, **details):
    at = collection.now() - timedelta(days_ago)
    return answers.record(collection, card_id, grade, at=at, **details)


def set_exam(collection, deck, in_days, **fields):
    day = collection.today() + timedelta(in_days)
    decks.change(collection, deck, replace(collection.deck(deck), exam_date=day, **fields))


def study_for_exam(collection):
    """Deck Exam: two Slurm cards, always missed, and two on fabrics, always right, on each of
    three days up to yesterday. Deck Other has two new cards. Returns the ids of the four.
    """
    options = ("sinfo", "squeue", "<script>sacct</script>")
    stems = ((AWKWARD, "slurm"), ("Queue?", "slurm"), ("Link?", "fabric"), ("Switch?", "fabric"))
    ids = add_all(collection, (choice(s, options, deck="Exam", tags=(tag,)) for s, tag in stems))
    add_basics(collection, 2, deck="Other")
    set_exam(collection, "Exam", 20, blueprint=Blueprint(DOMAINS))
    for days_ago, wrong in ((3, 0), (2, 2), (1, 2)):
        for card_id in ids[:2]:
            answer(collection, card_id, Grade.AGAIN, days_ago, chosen=(wrong,), duration_ms=20_000)
        for card_id in ids[2:]:
            answer(collection, card_id, Grade.GOOD, days_ago, chosen=(1,), duration_ms=10_000)
    return ids


def sit_mock(collection, right):
    sitting = Sitting(collection, mock.start(collection, "Exam", 4, 10, Random(1)), Random(1))
    for position in range(right):
        sitting.go_to(position)
        sitting.answer((1,))
    sitting.finish()
