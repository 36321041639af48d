"""Progress put into words: the parts that the screen shows, and the report made of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gpucards.domain import query
from gpucards.domain.exams import Attempt
from gpucards.domain.progress import Progress, unwatched
from gpucards.domain.report import NO_FIGURE, Figure, Report, Section, Share, WeakQuestion
from gpucards.domain.statistics import Accuracy, Missed
from gpucards.domain.wording import count, full_date, short_day, time_spent
from gpucards.services import plots, statistics
from gpucards.services.collection import Collection
from gpucards.services.statistics import RECENT_DAYS, Summary

if TYPE_CHECKING:
    from gpucards.services.readiness import DomainReadiness, Readiness

READINESS_TITLE = "Readiness by domain, weakest first"

_WEAK_BELOW_PERCENT = 70
_LONGEST_TEXT = 400  # characters
_REPORTED_DOMAINS, _REPORTED_ACCURACIES = 20, 8


def report(collection: Collection, deck: str | None, progress: Progress = unwatched) -> Report:
    from gpucards.services import mock
    from gpucards.services.readiness import readiness

    ready = readiness(collection, deck, progress)
    attempts = mock.attempts(collection, deck)
    summary = statistics.summary(collection, deck)
    weak = statistics.weaknesses(collection, deck)
    counts = summary.counts
    facts = [f"Progress report, {full_date(summary.today)}"]
    if summary.exam_date:
        facts.append(f"exam on {full_date(summary.exam_date)}")
    charts = (plots.reviews, plots.minutes, plots.retention, plots.forecast)
    accuracies = (accuracy("deck", weak.by_deck), accuracy("tag", weak.by_tag))
    sections = (
        _weakest(_REPORTED_DOMAINS, domains(ready)),
        _mock_exams(attempts),
        Section("Study", _habit(summary), tuple(chart(summary) for chart in charts)),
        *(_weakest(_REPORTED_ACCURACIES, each) for each in accuracies if len(each.shares) > 1),
        missed(weak.missed),
    )
    return Report(
        summary.deck or "All decks",
        " · ".join(facts),
        (
            recall_figure(ready),
            mock_figure(attempts),
            retention_figure(summary),
            streak_figure(summary),
            time_figure(summary),
            Figure(f"{counts.learned:,} / {counts.cards:,}", "cards learned"),
        ),
        sections,
    )


def recall_figure(ready: "Readiness") -> Figure:
    if ready.too_little_history:
        return Figure(NO_FIGURE, "expected recall: too little history")
    when = "on exam day" if ready.exam_date else "today"
    return Figure(f"{_expected_percent(ready)}%", f"expected recall {when}")


def retention_figure(summary: Summary) -> Figure:
    score = summary.recent.retention
    value = f"{score.percent}%" if score.total else NO_FIGURE
    return Figure(value, f"right at first try in {RECENT_DAYS} days")


def mock_figure(attempts: Sequence[Attempt]) -> Figure:
    if not attempts:
        return Figure(NO_FIGURE, "no mock exam yet")
    last = attempts[-1]
    return Figure(
        f"{last.score.right} / {last.score.total}", f"last mock exam, {short_day(last.day)}"
    )


def streak_figure(summary: Summary) -> Figure:
    return Figure(count(summary.streak_days, "day"), "current streak")


def time_figure(summary: Summary) -> Figure:
    return Figure(time_spent(summary.recent.duration_ms), f"studied in {RECENT_DAYS} days")


def history(summary: Summary) -> str:
    if not summary.days:
        return "No reviews yet."
    return (
        f"{count(summary.total.reviews, 'review')} on {count(len(summary.days), 'day')}. "
        f"Longest streak: {count(summary.longest_streak_days, 'day')}."
    )


def domains(ready: "Readiness") -> Section:
    if not ready.cards:
        note = "There are no cards to study."
    elif ready.too_little_history:
        note = (
            "There is too little history to estimate recall. "
            "It appears once more cards have been answered on two different days."
        )
    else:
        when = "today"
        if ready.exam_date:
            when = f"on {full_date(ready.exam_date)} with no more study ({ready.today:.0%} today)"
        note = f"Expected recall of these cards {when}. It is not a chance of passing."
        if ready.unseen:
            note += " Unseen cards count as unknown."
    shares = tuple(_domain(each, ready.too_little_history) for each in ready.domains)
    return Section(READINESS_TITLE, note, shares=shares)


def accuracy(kind: str, ranked: Sequence[Accuracy]) -> Section:
    shares = tuple(
        Share(
            each.name,
            f"{each.score.right:,} of {count(each.score.total, 'answer')} right",
            each.score.percent,
            each.score.percent < _WEAK_BELOW_PERCENT,
            f"{each.query} {query.in_state(query.State.MISSED)}"
            if each.score.right < each.score.total
            else each.query,
        )
        for each in ranked
    )
    return Section(f"Accuracy by {kind}", shares=shares)


def missed(worst: Sequence[Missed]) -> Section:
    questions = tuple(
        WeakQuestion(
            _brief(each.question) or "(a picture)",
            f"Missed {each.misses:,} of {count(each.reviews, 'time')}",
            each.answer and f"Right answer: {_brief(each.answer)}",
            each.wrong_option
            and f"Wrongly picked {count(each.wrong_picks, 'time')}: {_brief(each.wrong_option)}",
            query.with_ids([each.card_id]),
        )
        for each in worst
    )
    note = "" if questions else "No question has been missed yet."
    return Section("Most-missed questions", note, questions=questions)


def _domain(domain: "DomainReadiness", unknown: bool) -> Share:
    facts = [count(domain.cards, "card")]
    if domain.unseen:
        facts.append(f"{domain.unseen:,} unseen")
    if domain.weight_percent:
        facts.append(f"{domain.weight_percent}% of the exam")
    percent = _expected_percent(domain)
    return Share(
        domain.name,
        " · ".join(facts),
        None if unknown else percent,
        percent < _WEAK_BELOW_PERCENT,
        query.with_ids(domain.weakest_ids),
    )


def _expected_percent(ready: "Readiness | DomainReadiness") -> int:
    return round(100 * (ready.today if ready.exam_day is None else ready.exam_day))


def _mock_exams(attempts: Sequence[Attempt]) -> Section:
    plot = plots.mock_scores(attempts)
    if not attempts:
        return Section("Mock exams", plot.empty_text)
    last = attempts[-1]
    parts = ", ".join(f"{name} {score.right} of {score.total}" for name, score in last.by_domain)
    note = (
        f"{count(len(attempts), 'exam')} taken. The latest, on {full_date(last.day)}, "
        f"scored {last.score.percent}%: {_brief(parts)}."
    )
    return Section("Mock exams", note, (plot,))


def _habit(summary: Summary) -> str:
    return f"{history(summary)} A card counts as learned after two passes in a row."


def _weakest(rows: int, section: Section) -> Section:
    if len(section.shares) <= rows:
        return section
    note = f"{section.note} The weakest {rows} of {len(section.shares):,}.".strip()
    return replace(section, note=note, shares=section.shares[:rows])


def _brief(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT].rstrip()}…"
