"""The command that prints the figures of Progress."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import asdict

from gpucards.cli.output import json_option, print_json, progress_bar, say
from gpucards.domain.wording import count

if TYPE_CHECKING:
    from gpucards.domain.exams import Attempt, Score
    from gpucards.domain.report import Section
    from gpucards.domain.statistics import Totals
    from gpucards.services.readiness import Readiness
    from gpucards.services.statistics import Summary, Weaknesses

_ROWS = 5  # of each list; JSON has them all


@click.command()
@click.option("--deck", metavar="NAME", help="Only this deck and those inside it.")
@click.option("--readiness", "with_readiness", is_flag=True, help="Also work out expected recall.")
@json_option
@click.pass_obj
def stats(path: Path, deck: str | None, with_readiness: bool, as_json: bool) -> None:
    """Show counts, streak, retention, the forecast and the weak spots."""
    from concurrent.futures import ThreadPoolExecutor

    from gpucards.cli.opening import opened
    from gpucards.services import statistics

    ready = None
    with opened(path) as collection, ThreadPoolExecutor() as other_core:
        ranking = other_core.submit(statistics.accuracies, collection, deck)
        from gpucards.services import mock

        summary = statistics.summary(collection, deck)
        attempts = mock.attempts(collection, deck)
        missed = statistics.most_missed(collection, deck, rendered=False)
        weak = statistics.Weaknesses(*ranking.result(), missed)
        if with_readiness:
            from gpucards.services.readiness import readiness

            with progress_bar("Working out recall") as progress:
                ready = readiness(collection, deck, progress)
    if as_json:
        extra = {"readiness": _readiness_json(ready)} if ready else {}
        print_json(_summary_json(summary) | _results_json(weak, attempts) | extra)
    else:
        _print(summary, weak, attempts, ready)


def _summary_json(summary: "Summary") -> dict[str, Any]:
    return {
        "deck": summary.deck,
        "today": str(summary.today),
        **summary.counts._asdict(),
        **_totals_json(summary.total),
        "streak_days": summary.streak_days,
        "longest_streak_days": summary.longest_streak_days,
        "recent": _totals_json(summary.recent),
        "days": {str(day): _totals_json(sums) for day, sums in summary.days.items()},
        "forecast": {str(day): cards for day, cards in summary.forecast.items()},
    }


def _totals_json(sums: "Totals") -> dict[str, Any]:
    return {**sums._asdict(), "retention": sums.retention.fraction if sums.scheduled else None}


def _results_json(weak: "Weaknesses", attempts: list["Attempt"]) -> dict[str, Any]:
    def scored(score: "Score", **named: str) -> dict[str, Any]:
        return named | score._asdict()

    return {
        "by_deck": [scored(each.score, name=each.name) for each in weak.by_deck],
        "by_tag": [scored(each.score, name=each.name) for each in weak.by_tag],
        "most_missed": [asdict(each) for each in weak.missed],
        "mock_exams": [scored(each.score, day=str(each.day), deck=each.deck) for each in attempts],
    }


def _readiness_json(ready: "Readiness") -> dict[str, Any]:
    return {
        "too_little_history": ready.too_little_history,
        "today": ready.today,
        "exam_day": ready.exam_day,
        "domains": [
            {"name": each.name, "today": each.today, "exam_day": each.exam_day}
            for each in ready.domains
        ],
    }


def _print(
    summary: "Summary", weak: "Weaknesses", attempts: list["Attempt"], ready: "Readiness | None"
) -> None:
    from gpucards.services import plots, report

    counts = summary.counts
    say(
        f"{summary.deck or 'All decks'}: {count(counts.cards, 'card')}, {counts.due:,} due, "
        f"{counts.new:,} new, {counts.held:,} held, {counts.learned:,} learned."
    )
    say(report.history(summary))
    say(f"Forecast: {plots.forecast(summary).summary}.")
    say("")
    for figure in (
        *([report.recall_figure(ready)] if ready else []),
        report.streak_figure(summary),
        report.retention_figure(summary),
        report.time_figure(summary),
        report.mock_figure(attempts),
    ):
        say(f"{figure.value:>12}  {figure.caption}")
    if ready:
        _print_section(report.domains(ready))
    _print_section(report.accuracy("deck", weak.by_deck))
    _print_section(report.accuracy("tag", weak.by_tag))
    _print_section(report.missed(weak.missed))


def _print_section(section: "Section") -> None:
    if not section.shares and not section.questions:
        return
    say("")
    say(f"{section.title}. {section.note}" if section.note else section.title)
    for share in section.shares[:_ROWS]:
        say(f"{share.value:>6}  {share.name} ({share.detail})")
    for each in section.questions[:_ROWS]:
        say(f"  {each.tally}: {each.question}")
        for line in filter(None, (each.answer, each.mistake)):
            say(f"      {line}")
    if (more := len(section.shares) + len(section.questions) - _ROWS) > 0:
        say(f"  and {more:,} more: see --json")
