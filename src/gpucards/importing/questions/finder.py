"""From a document to drafts, in a fixed number of passes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gpucards.domain.documents import Document
from gpucards.domain.drafts import Draft
from gpucards.domain.notes import Markup
from gpucards.domain.progress import Progress, part, tracked, unwatched
from gpucards.domain.wording import count
from gpucards.importing.questions import roles
from gpucards.importing.questions.cards.contents import without_contents
from gpucards.importing.questions.cards.drafting import (
    Setting,
    draft_of,
    drop_usual_lines,
    stems_of,
)
from gpucards.importing.questions.cards.naming import section_tag, topic_tags
from gpucards.importing.questions.cards.open_cards import without_adverts
from gpucards.importing.questions.cards.options import Choice, read_choices
from gpucards.importing.questions.cards.stems import Stem
from gpucards.importing.questions.cues import pattern
from gpucards.importing.questions.cutting.blocks import split_blocks
from gpucards.importing.questions.cutting.outlines import Outline, outlines_of
from gpucards.importing.questions.cutting.pages import Page, pages_of, with_titles
from gpucards.importing.questions.cutting.passages import share_passages
from gpucards.importing.questions.cutting.rejoining import with_stems_rejoined
from gpucards.importing.questions.cutting.selection import questions_among
from gpucards.importing.questions.key_lists import matching, sheets
from gpucards.importing.questions.key_lists.grids import with_key_entries
from gpucards.importing.questions.keys.habits import habits_of
from gpucards.importing.questions.keys.late_doubts import with_late_doubts
from gpucards.importing.questions.keys.ticked_answers import settle_ticked_answers
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.classify import classify
from gpucards.importing.questions.lines.faint_labels import mark_faint_labels
from gpucards.importing.questions.lines.furniture import without_furniture
from gpucards.importing.questions.lines.headers import count_ones, mark_headers, mark_partners
from gpucards.importing.questions.lines.hidden_labels import (
    free_hidden_labels,
    with_bullets_joined,
    with_labels_first,
)
from gpucards.importing.questions.lines.inline import split_rows
from gpucards.importing.questions.lines.label_series import mark_label_series
from gpucards.importing.questions.lines.lookalikes import restore_lookalikes
from gpucards.importing.questions.lines.one_liners import with_one_liners_parted
from gpucards.importing.questions.lines.openers import mark_openers
from gpucards.importing.questions.lines.remarks import mark_remark_headings
from gpucards.importing.questions.lines.run_on import with_run_on_parted
from gpucards.importing.questions.lines.scenarios import mark_scenarios
from gpucards.importing.questions.lines.unwrapping import unwrapped_rows
from gpucards.importing.questions.lines.wrapping import mark_wrapped
from gpucards.importing.questions.open_questions.exercises import with_exercises
from gpucards.importing.questions.open_questions.series import with_open_series
from gpucards.importing.questions.open_questions.tasks import settle_task
from gpucards.importing.questions.rereading.trials import Found, best_seen
from gpucards.importing.questions.rows import Row
from gpucards.importing.questions.uncued.flags import with_flags_taken
from gpucards.importing.questions.uncued.marking import with_uncued_keys

_ANNOUNCED = re.compile(rf"(?<![\d.,-])(\d{{1,5}})\s?{pattern(Cue.QUESTIONS)}")


def find_questions(
    document: Document, key: Document | None = None, progress: Progress = unwatched
) -> Found:
    """Prose gives no drafts. `key` is a separate list of answers by question number."""
    document, found = best_seen(document, _found)
    return found if found and key is None else _found(document, key, progress)


def _found(
    document: Document, key: Document | None = None, progress: Progress = unwatched
) -> Found:
    rows = _rows(document, part(progress, 0, 0.4))
    notices: list[str] = []
    outlines = with_stems_rejoined([*_outlines(rows, part(progress, 0.4, 0.6))])
    outlines = matching.without_key_lists(outlines, notices)
    if key is not None:
        notices += _apply_key_file(key, outlines)
    questions = questions_among(outlines, len(rows))
    if not questions:
        return Found()
    share_passages(rows, questions)
    for question in questions:
        settle_task(question)
    settle_ticked_answers(questions)
    pages = list(pages_of(document.title, rows, questions))
    parts = zip(_settled(pages, document.markup), _tags(rows, questions), strict=True)
    drafts = tuple(
        draft_of(question, stem, options, tags, setting)
        for (question, stem, options, setting), tags in tracked(
            parts, len(questions), part(progress, 0.6, 1)
        )
    )
    drafts = with_late_doubts(drafts, questions, rows, key)
    drafts = without_contents(without_adverts(drafts))
    return Found(drafts, (*notices, *_shortfalls(pages[0].front, drafts)))


def _settled(
    pages: Sequence[Page], markup: Markup
) -> Iterator[tuple[Outline, Stem, list[Choice], Setting]]:
    for page in pages:
        drop_usual_lines(page.questions)
        choices = [read_choices(one.options) if one.options else [] for one in page.questions]
        setting = Setting(markup, habits_of(page.front, page.questions, choices), page.deck)
        stems = stems_of(page.questions, setting.habits)
        for question, stem, options in zip(page.questions, stems, choices, strict=True):
            yield question, stem, options, setting


def _rows(document: Document, progress: Progress) -> list[Row]:
    rows = list(classify(document.lines, progress))
    restore_lookalikes(rows)
    rows = with_labels_first(without_furniture(with_bullets_joined(rows)))
    rows = list(with_key_entries(with_titles(rows)))
    free_hidden_labels(rows)
    rows = with_flags_taken(rows)
    rows = list(split_rows(with_run_on_parted(with_one_liners_parted(rows))))
    mark_wrapped(rows)
    count_ones(rows)
    mark_label_series(rows)
    mark_faint_labels(rows)
    mark_remark_headings(rows)
    rows = with_uncued_keys(rows)
    mark_headers(rows)
    mark_scenarios(rows)
    rows = unwrapped_rows(rows)
    mark_openers(rows)
    mark_partners(rows)
    return rows


def _outlines(rows: list[Row], progress: Progress, is_key_list: bool = False) -> Iterator[Outline]:
    blocks = list(split_blocks(rows, is_key_list=is_key_list))
    blocks = with_exercises(with_open_series(blocks))
    for block in tracked(blocks, len(blocks), progress):
        for outline in outlines_of(block):
            if matching.may_matter(outline):
                yield outline


def _apply_key_file(key: Document, questions: Sequence[Outline]) -> list[str]:
    rows = _rows(key, unwatched)
    found = map(matching.entry_of, _outlines(rows, unwatched, is_key_list=True))
    entries = [entry for entry in found if entry] or sheets.paired_entries(rows)
    if len(entries) * 2 < sum(row.role is roles.LETTERED and row.value == 1 for row in rows):
        entries = sheets.solved_entries(find_questions(key).drafts, questions) or entries
    if not entries:
        entries = sheets.unnumbered_entries(rows)
        if len(entries) != sum(bool(question.options) for question in questions):
            return ["The key file has no numbered answers, nor one answer for each question."]
    matched = matching.assign(entries, questions, elsewhere=True) if entries else 0
    if not matched:
        return ["The numbers in the key file do not fit the questions, so it was not used."]
    spare = len(entries) - matched
    return [f"The key file has {count(spare, 'answer')} without a question."] if spare else []


def _tags(rows: Sequence[Row], questions: Sequence[Outline]) -> Iterator[tuple[str, ...]]:
    starts = {question.stem[0].line.number for question in questions if question.stem}
    headings = [
        row for row in rows[1:] if row.role is roles.HEADING and row.line.number not in starts
    ]
    upcoming, section = 0, ""
    for question in questions:
        first = question.stem[0].line
        while upcoming < len(headings) and headings[upcoming].line.number < first.number:
            if not 0 < first.heading <= headings[upcoming].line.heading:
                section = section_tag(headings[upcoming])
            upcoming += 1
        yield tuple(dict.fromkeys(filter(None, [section, *topic_tags(question)])))


def _shortfalls(front: Sequence[Row], drafts: Sequence[Draft]) -> Iterator[str]:
    announced = _ANNOUNCED.search("\n".join(row.text[:200] for row in front).lower())
    if announced and int(announced[1]) > len(drafts):
        yield f"The text announces {announced[1]} questions, and {len(drafts):,} could be found."
    numbers = [draft.number for draft in drafts if draft.number is not None]
    skipped = [earlier + 1 for earlier, later in pairwise(numbers) if later == earlier + 2]
    if 0 < len(skipped) <= 10:
        yield f"No question was found with the number {', '.join(map(str, skipped))}."
