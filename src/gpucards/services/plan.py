"""Exam dates and blueprints, and what the plan for an exam asks today."""

from collections.abc import Iterable
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.decks import Blueprint, Deck, ExamDomain
from gpucards.domain.errors import BadInput
from gpucards.domain.exams import exam_ahead
from gpucards.domain.notes import tag_from
from gpucards.domain.wording import count, short_day
from gpucards.scheduling import plan as rules
from gpucards.scheduling.plan import Countdown
from gpucards.services.collection import Collection
from gpucards.services.queue import Day
from gpucards.store import decks

FURTHEST_EXAM_DAYS = 3650


class Shortfall(Struct, frozen=True):
    """A daily limit that keeps the plan from working."""

    deck: str
    of_new_cards: bool  # or else of reviews
    limit: int
    enough: int


class Plan(Struct, frozen=True):
    deck: str  # the one with the exam date
    countdown: Countdown
    new_left: int
    all_met_on: date | None  # None if no card is new, or some would never be met
    due: int  # this and the next two: what is left of today
    new: int
    looks: int
    shortfalls: tuple[Shortfall, ...]

    @property
    def days_left(self) -> int:
        return (self.countdown.exam_date - self.countdown.today).days

    @property
    def on_track(self) -> bool:
        return not self.shortfalls and (self.countdown.last_week_days > 0 or self.days_left == 0)

    @property
    def sentence(self) -> str:
        if self.days_left == 0:
            return f"{self.deck} is today. Good luck."
        when = "tomorrow" if self.days_left == 1 else f"in {count(self.days_left, 'day')}"
        rest = (
            " Today is a day off: due cards can wait." if not self.countdown.studies_today else ""
        )
        return f"{self.deck} is {when}: {self._outlook()}.{rest}"

    @property
    def offer(self) -> str:
        """Names what `raise_limits` would do. Empty if no limit is too low."""
        if len(self.shortfalls) != 1:
            return "Raise the limits" if self.shortfalls else ""
        return f"Raise it to {self.shortfalls[0].enough:,}"

    def _outlook(self) -> str:
        if self.shortfalls:
            return "; ".join(map(self._lack, self.shortfalls))
        if not self.on_track:
            return "every day left of the last week is a day off, so no card gets a last look"
        if self.all_met_on:
            day = self.all_met_on
            by = "today" if day == self.countdown.today else f"by {short_day(day)}"
            return f"on track to see every card {by}"
        if self.countdown.in_last_week:
            return "on track to see every card once more before then"
        return "on track, with one more look at every card in the last week"

    def _lack(self, short: Shortfall) -> str:
        limit = count(short.limit, "new card" if short.of_new_cards else "review")
        where = "" if short.deck == self.deck else f" in {short.deck}"
        aim = "meet every card in time" if short.of_new_cards else "see every card in the last week"
        return f"a limit of {limit} a day{where} is too low to {aim}, and {short.enough:,} would do"


def plan(collection: Collection, deck: str) -> Plan | None:
    """The plan that the deck follows: for its own exam, or that of a deck above it."""
    with collection.store.reading():
        day = Day(collection)
        exam = _exam_of(day, collection.deck(deck).name)
        return _plan(day, exam) if exam else None


def preview(collection: Collection, deck: str, exam_date: date, days_off: Iterable[date]) -> Plan:
    """The plan that `set_exam` would give. Nothing is saved."""
    changed = _with_exam(collection, deck, exam_date, days_off)
    with collection.store.reading():
        day = Day(collection, trying=changed)
        return _plan(day, _exam_of(day, changed.name) or changed)


def plans(day: Day) -> list[Plan]:
    exams = dict.fromkeys(each.exam for each in day.new_allowances if each.exam)
    return sorted((_plan(day, exam) for exam in exams), key=lambda each: each.days_left)


def set_exam(
    collection: Collection,
    deck: str,
    exam_date: date,
    days_off: Iterable[date] | None = None,
    raising_limits: bool = False,
) -> None:
    """No card is touched. Without `days_off`, those already marked stay."""
    with collection.store.writing("Set exam date"):
        off = collection.deck(deck).days_off if days_off is None else days_off
        decks.save(collection.store, _with_exam(collection, deck, exam_date, off))
        if raising_limits:
            raise_limits(collection, deck)


def clear_exam(collection: Collection, deck: str) -> None:
    with collection.store.writing("Clear exam date"):
        decks.save(collection.store, replace(collection.deck(deck), exam_date=None, days_off=()))


def raise_limits(collection: Collection, deck: str) -> None:
    """To what the deck's plan needs."""
    with collection.store.writing("Raise daily limit"):
        current = plan(collection, deck)
        for short in current.shortfalls if current else ():
            owner = collection.deck(short.deck)
            raised = (
                replace(owner, new_per_day=short.enough)
                if short.of_new_cards
                else replace(owner, reviews_per_day=short.enough)
            )
            decks.save(collection.store, raised)


def set_blueprint(collection: Collection, deck: str, blueprint: Blueprint | None) -> None:
    blueprint = _checked(blueprint) if blueprint else None
    with collection.store.writing("Edit blueprint"):
        decks.save(collection.store, replace(collection.deck(deck), blueprint=blueprint))


def _with_exam(collection: Collection, deck: str, exam_date: date, off: Iterable[date]) -> Deck:
    today = collection.today()
    if exam_date < today:
        raise BadInput(f"The exam date, {exam_date}, has passed.")
    if (exam_date - today).days > FURTHEST_EXAM_DAYS:
        raise BadInput(f"The exam date, {exam_date}, is more than ten years away.")
    days_off = tuple(sorted({day for day in off if today <= day < exam_date}))
    return replace(collection.deck(deck), exam_date=exam_date, days_off=days_off)


def _exam_of(day: Day, deck: str) -> Deck | None:
    return exam_ahead(deck, {each.name: each for each in day.decks.values()}, day.date)


def _plan(day: Day, exam: Deck) -> Plan:
    countdown = Countdown.to(exam, day.date)
    for_new = [each for each in day.new_allowances if each.exam == exam]
    shortfalls, met = [], []
    for allowance in for_new:
        if day.new_left(allowance):
            new = day.new_this_morning(allowance)
            met.append(rules.all_met_on(countdown, new, allowance.per_day))
            if (needed := rules.new_limit_needed(countdown, new)) > allowance.per_day:
                shortfalls.append(Shortfall(allowance.owner.name, True, allowance.per_day, needed))
    for allowance in (each for each in day.review_allowances if each.exam == exam):
        needed = rules.review_limit_needed(countdown, day.unseen_this_morning(allowance, countdown))
        if needed > allowance.per_day:
            enough = rules.review_limit_offered(needed)
            shortfalls.append(Shortfall(allowance.owner.name, False, allowance.per_day, enough))
    queue = day.queue({deck_id for each in for_new for deck_id in each.deck_ids})
    return Plan(
        exam.name,
        countdown,
        sum(map(day.new_left, for_new)),
        max(filter(None, met), default=None) if all(met) else None,
        len(queue.due) + len(queue.repeats),
        len(queue.new),
        len(queue.looks),
        tuple(shortfalls),
    )


def _checked(blueprint: Blueprint) -> Blueprint:
    domains = tuple(
        ExamDomain(" ".join(each.name.split()), tag_from(each.tag), each.weight_percent)
        for each in blueprint.domains
    )
    names, tags = set(), set()
    for each in domains:
        if not (each.name and each.tag):
            raise BadInput("Each domain needs a name and a tag.")
        if each.name.casefold() in names or each.tag.casefold() in tags:
            raise BadInput(f"“{each.name}” has the same name or tag as another domain.")
        names.add(each.name.casefold())
        tags.add(each.tag.casefold())
    if domains and not any(each.weight_percent for each in domains):
        raise BadInput("Give at least one domain a weight.")
    return replace(blueprint, domains=domains)
