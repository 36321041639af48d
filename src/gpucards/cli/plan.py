"""The command that sets and prints a deck's exam plan and readiness."""

from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import asdict

from gpucards.cli.output import json_option, print_json, progress_bar, say
from gpucards.domain.wording import count

if TYPE_CHECKING:
    from gpucards.services.plan import Plan
    from gpucards.services.readiness import Readiness

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.argument("deck")
@click.option("--exam", type=_DAY, metavar="DATE", help="Set the exam date, as in 2027-02-06.")
@click.option("--clear", is_flag=True, help="Clear the exam date and the days off.")
@json_option
@click.pass_obj
def plan(path: Path, deck: str, exam: datetime | None, clear: bool, as_json: bool) -> None:
    """Set or show a deck's exam plan and readiness."""
    from gpucards.cli.opening import opened
    from gpucards.services import plan as plans
    from gpucards.services.readiness import readiness

    if exam and clear:
        raise click.UsageError("Give either --exam or --clear, not both.")
    with opened(path) as collection:
        deck = collection.deck(deck).name
        if exam:
            plans.set_exam(collection, deck, exam.date())
        elif clear:
            plans.clear_exam(collection, deck)
        current = plans.plan(collection, deck)
        with progress_bar("Reading the review log") as progress:
            ready = readiness(collection, deck, progress)
    if as_json:
        print_json(
            {
                "deck": deck,
                "exam_date": _iso(ready.exam_date),
                "plan": current and _plan_json(current),
                "readiness": _readiness_json(ready),
            }
        )
        return
    no_plan = [f"{deck} has no exam ahead. Set one with --exam DATE."]
    for line in (*(_plan_lines(current) if current else no_plan), "", *_readiness_lines(ready)):
        say(line)


def _plan_lines(current: "Plan") -> Iterator[str]:
    yield current.sentence
    yield f"Exam date: {current.countdown.exam_date}"
    if days_off := sorted(current.countdown.days_off):
        yield f"Days off: {', '.join(map(str, days_off))}"
    looks = f", {current.looks:,} for a last look" if current.looks else ""
    yield f"Left today: {current.due:,} to review, {current.new:,} new{looks}"


def _readiness_lines(ready: "Readiness") -> Iterator[str]:
    yield f"Expected recall of {count(ready.cards, 'card')}. It is not a chance of passing."
    if ready.unseen:
        yield f"Counted as unknown: {count(ready.unseen, 'unseen card')}."
    if ready.too_little_history:
        yield "There is too little history to rely on these figures yet."
    rows = [(each.name, each.today, each.exam_day) for each in ready.domains]
    rows = [*(rows if len(rows) > 1 else ()), ("All", ready.today, ready.exam_day)]
    width = max(len(name) for name, _, _ in rows)
    yield f"{'':{width}}  Today{'  Exam day, with no more study' if ready.exam_date else ''}"
    for name, today, exam_day in rows:
        yield f"{name:{width}}  {today:5.0%}" + ("" if exam_day is None else f"  {exam_day:8.0%}")


def _plan_json(current: "Plan") -> dict[str, Any]:
    return {
        "deck": current.deck,
        "days_left": current.days_left,
        "days_off": sorted(map(str, current.countdown.days_off)),
        "on_track": current.on_track,
        "summary": current.sentence,
        "new_left": current.new_left,
        "all_met_on": _iso(current.all_met_on),
        "today": {"due": current.due, "new": current.new, "looks": current.looks},
        "shortfalls": [asdict(each) for each in current.shortfalls],
    }


def _readiness_json(ready: "Readiness") -> dict[str, Any]:
    return {
        "cards": ready.cards,
        "unseen": ready.unseen,
        "today": ready.today,
        "exam_day": ready.exam_day,
        "too_little_history": ready.too_little_history,
        "domains": [
            {
                "name": each.name,
                "weight": each.weight_percent,
                "cards": each.cards,
                "unseen": each.unseen,
                "today": each.today,
                "exam_day": each.exam_day,
            }
            for each in ready.domains
        ],
    }


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
