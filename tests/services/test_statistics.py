import csv
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from gpucards.domain.notes import Markup
from gpucards.domain.reviews import Grade, ReviewKind
from gpucards.services import answers, bulk, notes, plots
from gpucards.services.browse import find_ids
from gpucards.services.statistics import next_exam_deck, summary, weaknesses
from tests.builders import add_all, add_basics, all_cards, basic, choice
from tests.studied import answer, set_exam, study_for_exam

REAL_LOG = Path(__file__).parents[3] / "shared" / "reviews" / "real-review-log.csv"


def replay(collection, log):
    """Each entry is a card's name, a rating, a time and a duration. Every other card is Odd."""
    names = sorted({name for name, *_ in log})
    made = (basic(str(name), deck="Odd" if n % 2 else "Even") for n, name in enumerate(names))
    ids = dict(zip(names, add_all(collection, made), strict=True))
    with collection.store.writing(None):
        for name, rating, at, duration_ms in log:
            answers.record(collection, ids[name], Grade(rating), at=at, duration_ms=duration_ms)
    return set(names[1::2]), ids


def assert_matches_a_plain_count(collection, deck, log, ids):
    reviews, passes, spent, misses = Counter(), Counter(), Counter(), Counter()
    for name, rating, at, duration_ms in log:
        day = at.date() if at.hour >= 4 else at.date() - timedelta(1)
        reviews[day] += 1
        passes[day] += rating > 1
        spent[day] += min(duration_ms, 300_000)
        misses[ids[name]] += rating == 1
    first, today = min(reviews), collection.today()
    days = [first + timedelta(n) for n in range((today - first).days + 1)]
    runs = "".join("x" if reviews[day] else " " for day in days)

    found, weak = summary(collection, deck), weaknesses(collection, deck)
    assert {day: (t.reviews, t.passes, t.duration_ms) for day, t in found.days.items()} == {
        day: (reviews[day], passes[day], spent[day]) for day in reviews
    }
    assert found.recent.reviews == sum(reviews[day] for day in days[-30:])
    assert found.longest_streak_days == max(map(len, runs.split()))
    assert found.streak_days == len(runs.removesuffix(" ").rpartition(" ")[2])
    assert sum(each.score.right for each in weak.by_deck) == passes.total()
    assert sum(each.score.total for each in weak.by_deck) == len(log)
    assert [each.misses for each in weak.missed] == [n for _, n in misses.most_common(10)]
    assert all(misses[each.card_id] == each.misses for each in weak.missed)

    cards = [card for card in all_cards(collection) if card.id in misses]
    due = Counter(max(card.schedule.due, today) for card in cards)
    assert found.forecast == {today + timedelta(n): due[today + timedelta(n)] for n in range(31)}
    assert (found.counts.cards, found.counts.due) == (len(cards), due[today])


def check_log(collection, clock, log):
    odd, ids = replay(collection, log)
    clock.time = log[-1][2]
    assert_matches_a_plain_count(collection, None, log, ids)
    assert_matches_a_plain_count(collection, "Odd", [e for e in log if e[0] in odd], ids)


@pytest.mark.skipif(not REAL_LOG.exists(), reason="needs the reference review log")
def test_figures_match_an_independent_count_of_a_real_log(collection, clock):
    with REAL_LOG.open(newline="") as file:
        rows = list(csv.reader(file))[1:]
    log = [(card, int(grade), datetime.fromisoformat(at), int(ms)) for card, grade, at, ms in rows]
    check_log(collection, clock, sorted(log, key=lambda entry: entry[2]))


def test_figures_match_an_independent_count_of_a_generated_log(collection, clock):
    random, start = Random(7), datetime(2026, 9, 1, tzinfo=UTC)
    times = sorted(start + timedelta(seconds=random.randrange(120 * 86_400)) for _ in range(400))
    log = [
        (random.randrange(40), random.randint(1, 4), at, random.randrange(10**6)) for at in times
    ]
    check_log(collection, clock, log)


@pytest.mark.parametrize("deck", [None, "My cards"])
def test_retention_counts_only_the_first_answer_to_a_new_or_due_card(collection, deck):
    first, second = add_basics(collection, 2)
    answer(collection, first, Grade.AGAIN)
    answer(collection, first, Grade.GOOD)
    answer(collection, second, Grade.HARD)
    answer(collection, second, Grade.GOOD, unscheduled=ReviewKind.PRACTICE)
    recent = summary(collection, deck).recent
    assert (recent.reviews, recent.retention) == (4, (1, 2))


def test_due_is_the_true_backlog_without_new_held_or_suspended_cards(collection):
    collection.save_settings(replace(collection.settings, reviews_per_day=2))
    ids = add_basics(collection, 8)
    add_all(collection, [choice(correct=None, held="No key.")])
    for card_id in ids[:6]:
        answer(collection, card_id, Grade.GOOD, days_ago=9)
    bulk.suspend(collection, ids[:1], True)
    found = summary(collection, None)
    assert found.counts[:4] == (9, 1, 2, 5)
    assert found.forecast[found.today] == 5


def test_an_undone_answer_leaves_no_day_of_study(collection):
    answer(collection, *add_basics(collection, 1), Grade.GOOD)
    collection.undo()
    found = summary(collection, None)
    assert (found.days, found.streak_days) == ({}, 0)


def test_deleting_a_card_keeps_its_reviews_in_the_streak_of_all_decks(collection):
    ids = add_basics(collection, 2)
    answer(collection, ids[0], Grade.AGAIN)
    bulk.delete(collection, ids[:1])
    assert summary(collection, None).streak_days == 1
    assert weaknesses(collection, None).missed == ()


def test_the_only_deck_has_every_review_but_those_of_deleted_cards(collection):
    ids = add_basics(collection, 2, deck="Only")
    for card_id in ids:
        answer(collection, card_id, Grade.GOOD)
    assert summary(collection, "Only").total.reviews == 2
    bulk.delete(collection, ids[:1])
    assert summary(collection, "Only").total.reviews == 1


@pytest.mark.parametrize(
    ("days_left", "days_shown", "title"),
    [
        (20, 21, "Due until the exam"),
        (200, 31, "Due in the coming month"),
        (-1, 31, "Due in the coming month"),
    ],
)
def test_the_forecast_runs_to_an_exam_that_is_near(collection, days_left, days_shown, title):
    add_basics(collection, 1, deck="Exam::Slurm")
    set_exam(collection, "Exam", days_left)
    for deck in (None, "Exam", "Exam::Slurm"):
        plot = plots.forecast(summary(collection, deck))
        assert (len(plot.points), plot.title) == (days_shown, title)


def test_the_next_exam_is_the_soonest_still_ahead(collection):
    assert next_exam_deck(collection) is None
    for deck, days_left in (("Past", -1), ("Far", 40), ("Near", 0)):
        add_basics(collection, 1, deck=deck)
        set_exam(collection, deck, days_left)
    assert next_exam_deck(collection) == "Near"


def test_accuracy_counts_inner_decks_and_tags_and_finds_their_cards(collection):
    wrong, right, elsewhere = add_all(
        collection,
        [
            basic("1", deck="My exam::Slurm", tags=("jobs::queue", "jobs::limits")),
            basic("2", deck="My exam", tags=("Jobs",)),
            basic("3", deck="Other", tags=("jobs",)),
        ],
    )
    for card_id, grade in ((wrong, Grade.AGAIN), (right, Grade.GOOD), (elsewhere, Grade.GOOD)):
        answer(collection, card_id, grade)
    weak = weaknesses(collection, "my exam")
    assert [(each.name, each.score) for each in weak.by_deck] == [
        ("My exam::Slurm", (0, 1)),
        ("My exam", (1, 2)),
    ]
    assert [each.score for each in weak.by_tag] == [(0, 1), (0, 1), (1, 2)]
    assert find_ids(collection, weak.by_tag[-1].query) == [wrong, right]
    assert find_ids(collection, weak.by_deck[0].query) == [wrong]


def test_a_missed_question_names_the_wrong_option_picked_most(collection):
    study_for_exam(collection)
    worst = weaknesses(collection, None).missed[0]
    assert (worst.misses, worst.reviews, worst.answer) == (3, 3, "squeue")
    assert (worst.wrong_option, worst.wrong_picks) == ("<script>sacct</script>", 2)


def test_an_option_since_removed_or_made_the_key_is_not_called_wrong(collection):
    card = notes.card(collection, study_for_exam(collection)[0])
    notes.edit(collection, card.note_id, choice(options=("sinfo", "squeue"), correct=(0,)))
    assert weaknesses(collection, None).missed[0].wrong_option == ""


@pytest.mark.parametrize(
    ("markup", "stem", "shown"),
    [
        (Markup.PLAIN, "Is `a`\n<b>?", "Is `a` <b>?"),
        (Markup.MARKDOWN, "**Is** `gpu:<n>` set?", "Is gpu:<n> set?"),
        (Markup.HTML, "<p>Is <b>gpu:&lt;n&gt;</b></p><p>set?</p>", "Is gpu:<n> set?"),
    ],
)
def test_a_missed_question_reads_as_its_card_does(collection, markup, stem, shown):
    answer(collection, *add_all(collection, [basic(stem, markup=markup)]), Grade.AGAIN)
    assert weaknesses(collection, None).missed[0].question == shown
