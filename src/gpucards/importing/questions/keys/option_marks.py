"""What the marks on a question's options say of its key."""

from collections.abc import Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.options import Choice, Hint
from gpucards.importing.questions.cues import leading, phrases
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.cutting.unlabelled import BARE, FLAGGED
from gpucards.importing.questions.keys.attempts import answers_as_picked, is_only_a_pick
from gpucards.importing.questions.keys.evidence import Clue, Evidence, answers_wanted
from gpucards.importing.questions.keys.forms import UNKNOWN_SIGN
from gpucards.importing.questions.keys.habits import Habits, is_judged_below
from gpucards.importing.questions.keys.marks import opening_verdict
from gpucards.importing.questions.keys.signs import take_signs
from gpucards.importing.questions.keys.tails import LEARNERS_PICK
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.faint_labels import SERIES
from gpucards.importing.questions.rows import asks, has_answer_line

ALL_TICKED = "Every item is ticked, so this may be a list and not a question."
FEEDBACK = "The page's feedback cannot be told from the options."


def add_marks(outline: Outline, choices: list[Choice], habits: Habits, evidence: Evidence) -> bool:
    """Returns whether the marks were set aside as a learner's own pick."""
    crossed = [at for at, choice in enumerate(choices) if choice.verdict is False]
    evidence.wrongs.update(crossed)
    if answers_as_picked(outline, choices, habits.ticks_may_be_picks):
        evidence.faults.append(LEARNERS_PICK)
    if choices and _may_hold_feedback(choices) and any(map(_is_feedback, choices)):
        evidence.faults.append(FEEDBACK)
    ticked = [at for at, choice in enumerate(choices) if choice.verdict]
    if habits.verdicts_close_questions and len(ticked) == 1 and is_judged_below(choices[ticked[0]]):
        ticked = []
    left = [at for at in range(len(choices)) if at not in crossed]
    may_be_cut = not outline.tail and len(choices) == 2 < habits.option_count
    if crossed and not (ticked or may_be_cut) and len(left) == _wanted(outline):
        ticked = left
    signed = [at for at in take_signs(choices, habits.signs) if not choices[at].is_picked]
    hinted = ([at for at, one in enumerate(choices) if hint in one.hints] for hint in habits.hints)
    weak = [places for places in (*sorted(hinted), signed) if 0 < len(places) < len(choices)]
    weak = [places for places in weak if not set(places) < set(ticked)]  # it only adds stress
    if not (ticked or weak):
        return False
    # Where two of two are to be chosen, the others have been lost.
    if len(ticked) == len(choices) and (
        habits.ticks_everything or len(choices) == 2 == _wanted(outline)
    ):
        evidence.faults.append(ALL_TICKED)
    is_strange = weak == [signed] and not (habits.signs.is_plain or ticked)
    if signed[1:] and leading(outline.stem[0].body, (Cue.ARRANGE,)):
        evidence.faults.append(UNKNOWN_SIGN)  # items to match or order have no key of their own
    is_answered = has_answer_line(outline.tail + outline.listed)
    if (is_strange or habits.has_stray_mark) and not is_answered:
        evidence.faults.append(UNKNOWN_SIGN)
    is_judged = any(choice.head.style in (FLAGGED, SERIES) for choice in choices)
    if not is_judged and _ends_in_result(choices):
        return True
    is_praised = habits.verdicts_close_questions and Hint.VERDICT_BELOW in choices[-1].hints
    may_be_pick = habits.ticks_may_be_picks and not is_praised
    is_pick = not is_judged and is_only_a_pick(outline, choices, may_be_pick)
    for places in filter(None, (ticked, *weak)):
        lines = tuple(choices[place].head.line.number for place in places)
        if is_answered and not (is_pick or ticked) and len(places) < (_wanted(outline) or 0):
            evidence.rights.update(zip(places, lines, strict=True))  # a mark was forgotten
            continue
        (evidence.picks if is_pick else evidence.keys).append(Clue(tuple(places), lines))
    return is_pick


def _wanted(outline: Outline) -> int | None:
    """None for a list that may be no options at all."""
    if outline.options[0][0].role is not roles.LETTERED and not any(map(asks, outline.stem)):
        return None
    return answers_wanted("\n".join(row.text for row in outline.stem), ()) or 1


def _may_hold_feedback(choices: Sequence[Choice]) -> bool:
    """Nothing labels the options, or some have such a remark under them."""
    is_remarked = choices[0].head.role is roles.BULLET and any(one.note for one in choices)
    return is_remarked or choices[0].head.style in (BARE, FLAGGED)


def _is_feedback(choice: Choice) -> bool:
    verdict, remark = opening_verdict(choice.head.body)
    return verdict is not None and remark[:1].isupper() and choice.head.body[0].isalpha()


def _ends_in_result(choices: Sequence[Choice]) -> bool:
    """The page's "Correct" was set as one more item of the list."""
    *others, last = (choice.head.body.strip("*!. ").lower() for choice in choices)
    is_pair = len(others) == 1 and others[0] in phrases(Cue.WRONG, Cue.FALSE)
    return last in phrases(Cue.RIGHT) and not is_pair
