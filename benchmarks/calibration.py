"""How well the recall estimate predicts a real review log, each review from earlier ones only.

    python -m benchmarks.calibration [LOG.csv]

The log has the columns card_id, review_rating (1 to 4) and review_time (ISO 8601).
"""

import argparse
import csv
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from math import log
from pathlib import Path
from statistics import fmean

from gpucards.domain.cards import Schedule
from gpucards.domain.days import study_day, to_ms
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.domain.settings import Settings
from gpucards.scheduling import memory

DEFAULT_LOG = Path(__file__).parents[2] / "shared" / "reviews" / "real-review-log.csv"
BANDS = (0, 0.7, 0.8, 0.85, 0.9, 0.95, 1)

Guess = tuple[float, bool]  # the predicted chance, and whether the answer was right


def read_log(path: Path, day_start_hour: int) -> list[tuple[str, Review]]:
    """Each review with its card, oldest first."""
    found = []
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            at, grade = datetime.fromisoformat(row["review_time"]), Grade(int(row["review_rating"]))
            review = Review(to_ms(at), study_day(at, day_start_hour), grade, ReviewKind.SCHEDULED)
            found.append((row["card_id"], review))
    return sorted(found, key=lambda pair: pair[1].at_ms)


def guesses(reviews: Sequence[tuple[str, Review]]) -> Iterator[Guess]:
    """For a card's first answer of each day after the day it was met."""
    earlier: dict[str, list[Review]] = {}
    for card, review in reviews:
        before = earlier.setdefault(card, [])
        if before and before[-1].day < review.day:
            days = [each.day.toordinal() for each in before]
            left = memory.trace(days, [each.grade for each in before], Schedule())
            (chance,) = memory.recalls([left.stability_days], [left.day], review.day.toordinal())
            yield chance, review.grade.passed
        before.append(review)


def log_loss(made: Sequence[Guess]) -> float:
    return -fmean(log(chance if right else 1 - chance) for chance, right in made)


def report(made: Sequence[Guess]) -> Iterator[str]:
    rate = fmean(right for _, right in made)
    yield f"{len(made):,} predictions: {fmean(c for c, _ in made):.1%} expected, {rate:.1%} right"
    yield f"Log loss of the estimate: {log_loss(made):.4f}"
    yield f"Log loss of always guessing {rate:.1%}: {log_loss([(rate, r) for _, r in made]):.4f}"
    yield "\n| Estimate | Reviews | Predicted | Actual |\n|---|--:|--:|--:|"
    for low, high in pairwise(BANDS):
        if band := [(chance, right) for chance, right in made if low < chance <= high]:
            predicted, actual = map(fmean, zip(*band, strict=True))
            yield f"| {low:.0%} to {high:.0%} | {len(band):,} | {predicted:.1%} | {actual:.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", nargs="?", type=Path, default=DEFAULT_LOG)
    parser.add_argument("--day-start-hour", type=int, default=Settings().day_start_hour)
    given = parser.parse_args()
    if not given.log.is_file():
        parser.error(f"there is no review log at {given.log}")
    print(*report(list(guesses(read_log(given.log, given.day_start_hour)))), sep="\n")


if __name__ == "__main__":
    main()
