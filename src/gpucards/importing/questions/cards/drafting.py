"""Turn one outline into a draft."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.drafts import Draft
from gpucards.domain.notes import Kind, Markup, Note, Option, Source
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.choice_cards import TRUE_FALSE, choice_parts
from gpucards.importing.questions.cards.joining import escaped, joined
from gpucards.importing.questions.cards.open_cards import open_parts
from gpucards.importing.questions.cards.options import Choice, with_even_stops
from gpucards.importing.questions.cards.parts import Parts
from gpucards.importing.questions.cards.stems import Stem, read_stem, take_keys_from_blanks
from gpucards.importing.questions.cards.trimmings import trim
from gpucards.importing.questions.cues import words_of
from gpucards.importing.questions.cutting.outlines import Outline
from gpucards.importing.questions.keys.forms import truth_of
from gpucards.importing.questions.keys.habits import Habits
from gpucards.importing.questions.keys.tails import answer_text, before_comments
from gpucards.importing.questions.lines.furniture import shape_of, usual_lines, without_usual
from gpucards.importing.questions.rows import Row

_FEWEST_REPEATS = 3
_USUAL_SHARE = 0.6


class Setting(Struct, frozen=True):
    """What all the notes of one text share."""

    markup: Markup
    habits: Habits
    deck: str


def drop_usual_lines(outlines: Sequence[Outline]) -> None:
    """They are no part of any question."""
    _free_last_options(outlines)
    usual = usual_lines([one.stem for one in outlines], [one.tail for one in outlines])
    for one in outlines if usual else ():
        one.stem, one.tail = without_usual(one.stem, usual), without_usual(one.tail, usual)
        if one.options and len(last := one.options[-1]) > 1 and last[0].body:
            last[1:] = [row for row in last[1:] if shape_of(row) not in usual]


def _free_last_options(outlines: Sequence[Outline]) -> None:
    """A line that opens alike under most last options, and under no others, is no part of them."""
    plain = [one for one in outlines if one.options and one.options[-1][0].body]
    if all(len(one.options[-1]) == 1 for one in plain):
        return
    under = [(one, _opening(one.options[-1][1:] + one.tail[:1])) for one in plain]
    uses = Counter(word for one, word in under if word != _opening(one.options[0][1:]))
    for one, word in under:
        if word and uses[word] >= max(_FEWEST_REPEATS, len(plain) * _USUAL_SHARE):
            one.tail[:0] = one.options[-1][1:]
            del one.options[-1][1:]


def _opening(rows: Sequence[Row]) -> str:
    text = "".join(row.text[:20] for row in rows[:1] if row.role is roles.TEXT)
    may_be_wrapped = text[:1].islower() and "://" not in text
    return "" if may_be_wrapped else "".join(words_of(text)[:1])


def stems_of(outlines: Sequence[Outline], habits: Habits) -> list[Stem]:
    stems = []
    for one in outlines:
        stems.append(read_stem(one.stem, one.is_headed, [rows[0] for rows in one.options]))
        if habits.keys_in_blanks:
            take_keys_from_blanks(stems[-1])
    trim(stems)
    return stems


def draft_of(
    outline: Outline, stem: Stem, choices: list[Choice], tags: tuple[str, ...], setting: Setting
) -> Draft:
    if choices or _is_true_or_false([*stem.answers, *outline.listed, *outline.tail]):
        if not choices and [truth_of(row.text) for row in stem.rows[1:][-2:]] == [True, False]:
            del stem.rows[-2:]
        parts = choice_parts(outline, stem, choices, setting.habits, setting.markup)
    else:
        parts = open_parts(outline, stem, is_among_choices=setting.habits.option_count > 0)
    later = list(chain(parts.answer, parts.explanation, *parts.options, *parts.notes))
    lines = {row.line.number for row in later}.union(parts.cue_lines)
    key_lines = parts.key_lines
    is_keyed = key_lines and (parts.correct or not parts.marked)
    origin = f"line {key_lines[0]}" if is_keyed else ""
    if outline.listed_elsewhere:
        lines &= {row.line.number for row in chain(*outline.options, outline.tail)}
        key_lines, origin = (), "the key file"
    lines.update([row.line.number for row in outline.stem[: outline.is_headed] + stem.rows])
    lines.update(number for row in stem.rows + later for number in row.line.runs_over)
    media = [name for row in stem.rows + later for name in row.line.media]
    asked, markup = stem.rows, setting.markup
    # Plain text cannot place a picture, and under the stem it could give the answer away.
    if media and (markup is Markup.MARKDOWN or any(row.line.media for row in later)):
        asked, parts = _placed(asked, markup), _all_placed(parts, markup)
        markup = Markup.MARKDOWN
    texts = with_even_stops([joined(rows, markup) for rows in parts.options], parts.correct or ())
    note = Note(
        Kind.CHOICE if texts else Kind.BASIC,
        joined(asked, markup),
        tuple(map(Option, texts, [joined(rows, markup) for rows in parts.notes])),
        parts.correct,
        joined(parts.answer, markup),
        joined(parts.explanation, markup),
        markup,
        media=tuple(dict.fromkeys(media)),
        deck=setting.deck,
        tags=tags,
        held=parts.held,
        source=Source(line=(stem.rows or outline.stem)[0].line.number, key_origin=origin),
    )
    return Draft(note, tuple(sorted(lines)), key_lines, outline.number, marked=parts.marked)


def _is_true_or_false(rows: Sequence[Row]) -> bool:
    """Several lines of "True" and "False" are what a program prints."""
    rows = before_comments(rows)
    lone = sum(row.role is roles.TEXT and row.text in TRUE_FALSE for row in rows[1:3])
    is_printed = lone + bool(rows and rows[0].body) > 1
    return truth_of(answer_text(rows)) is not None and not is_printed


def _all_placed(parts: Parts, written_in: Markup) -> Parts:
    return replace(
        parts,
        answer=_placed(parts.answer, written_in),
        explanation=_placed(parts.explanation, written_in),
        options=[_placed(rows, written_in) for rows in parts.options],
        notes=[_placed(rows, written_in) for rows in parts.notes],
    )


def _placed(rows: Sequence[Row], written_in: Markup) -> list[Row]:
    """The rows as Markdown that shows each picture where it stood."""

    def text(row: Row) -> str:
        if row.role is roles.PICTURE:
            return " ".join(f"![]({name})" for name in row.line.media)
        return escaped(row.text) if written_in is Markup.PLAIN else row.text

    return [row._replace(text=text(row)) for row in rows]
