"""What the marks on a question's options say of its key."""

from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.options import Choice, Hint
from gpucards.importing.questions.cues import phrases
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.cutting.unlabelled import FLAGGED
from gpucards.importing.questions.keys.attempts import is_only_a_pick
from gpucards.importing.questions.keys.evidence import Clue, Evidence
from gpucards.importing.questions.keys.forms import UNKNOWN_SIGN
from gpucards.importing.questions.keys.habits import Habits
from gpucards.importing.questions.keys.marks import has_mark
from gpucards.importing.questions.keys.signs import take_signs
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.faint_labels import SERIES

ALL_TICKED = "Every item is ticked, so this may be a list and not a question."


def add_marks(outline: Outline, choices: list[Choice], habits: Habits, evidence: Evidence) -> bool:
    """Returns whether the marks were set aside as a learner's own pick."""
    crossed = [at for at, choice in enumerate(choices) if choice.verdict is False]
    evidence.wrongs.update(crossed)
    ticked = _ticked(choices, habits)
    if len(crossed) == len(choices) - 1 > 1:
        ticked = [at for at in range(len(choices)) if at not in crossed]
    signed = [at for at in take_signs(choices, habits.signs) if not choices[at].is_picked]
    hinted = ([at for at, one in enumerate(choices) if hint in one.hints] for hint in habits.hints)
    weak = [places for places in (*hinted, signed) if 0 < len(places) < len(choices)]
    if not (ticked or weak):
        return False
    if len(ticked) == len(choices) and habits.ticks_everything:
        evidence.faults.append(ALL_TICKED)
    is_strange = weak == [signed] and not (habits.signs.is_plain or ticked)
    is_answered = any(row.role is roles.ANSWER for row in outline.tail + outline.listed)
    if (is_strange or habits.has_stray_mark) and not is_answered:
        evidence.faults.append(UNKNOWN_SIGN)
    is_judged = any(choice.head.style in (FLAGGED, SERIES) for choice in choices)
    if not is_judged and (
        _ends_in_result(choices) or is_only_a_pick(outline, choices, habits.ticks_may_be_picks)
    ):
        return True
    for places in filter(None, (ticked, *weak)):
        lines = tuple(choices[place].head.line.number for place in places)
        evidence.keys.append(Clue(tuple(places), lines))
    return False


def _ticked(choices: Sequence[Choice], habits: Habits) -> list[int]:
    places = [at for at, choice in enumerate(choices) if choice.verdict]
    if places[-1:] != [len(choices) - 1] or has_mark(choices[-1].head):
        return places
    # The page's feedback on the whole attempt stands under the last option.
    return places[:-1] if Hint.VERDICT_BELOW in choices[-1].hints - habits.hints else places


def _ends_in_result(choices: Sequence[Choice]) -> bool:
    """The page's "Correct" was set as one more item of the list."""
    *others, last = (choice.head.body.strip("*!. ").lower() for choice in choices)
    return last in phrases(Cue.RIGHT) and phrases(Cue.WRONG, Cue.FALSE).isdisjoint(others)
