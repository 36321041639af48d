"""A studied collection, and questions in every format that can be imported.

Usage: python -m benchmarks.generated FOLDER CARDS QUESTIONS
"""

import csv
import io
import json
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from textwrap import wrap

from benchmarks import corpus
from gpucards.domain.bulk import collector_paused
from gpucards.domain.cards import CardHistory, Schedule
from gpucards.domain.drafts import Draft, Reading
from gpucards.domain.notes import Kind, Note, Option
from gpucards.domain.reviews import Grade, Review, ReviewKind
from gpucards.scheduling import sm2
from gpucards.services import browse, importing, plan
from gpucards.services.collection import Collection
from gpucards.services.exporting import export
from gpucards.services.reading import Batch
from tests.formats import made_files

_LETTERS = "ABCD"
_DAY_MS = 86_400_000
_GRADE_WEIGHTS = (15, 10, 65, 10)
_LONGEST_GAP_DAYS = 40
_LINES_PER_PAGE = 50


def history(random, today, now_ms):
    """Answers on days of their own, so that no two cards can share a calculation for long."""
    schedule, reviews = Schedule(), []
    ago = sorted(
        random.sample(
            range(1, corpus.REVIEWS_PER_CARD * _LONGEST_GAP_DAYS), corpus.REVIEWS_PER_CARD
        )
    )
    for days, grade in zip(
        reversed(ago), random.choices(list(Grade), _GRADE_WEIGHTS, k=len(ago)), strict=True
    ):
        day = today - timedelta(days)
        schedule = sm2.reschedule(schedule, grade, day)
        after = schedule.interval_days, schedule.ease_percent
        reviews.append(
            Review(now_ms - days * _DAY_MS, day, grade, ReviewKind.SCHEDULED, 9000, *after)
        )
    return CardHistory(schedule=schedule, reviews=tuple(reviews))


def fill(collection, questions):
    """Ten decks inside Exam, fifty tags, and ten reviews of each card."""
    random, today, now_ms = Random(7), collection.today(), collection.now_ms()
    drafts = []
    for number, (stem, options, key, explanation) in enumerate(questions):
        filed = {"deck": f"Exam::Part {number % 10}", "tags": (f"topic{number % 50}",)}
        options = tuple(map(Option, options))
        note = Note(Kind.CHOICE, stem, options, (key,), explanation=explanation, **filed)
        drafts.append(Draft(note, history=(history(random, today, now_ms),)))
    importing.apply(collection, Batch((Reading("generated", tuple(drafts)),)))


def write_collection(path, cards):
    with closing(Collection.open(path, undoable=False)) as collection:
        fill(collection, corpus.questions(cards))
        plan.set_exam(collection, "Exam", collection.today() + timedelta(weeks=5))
        browse.update_index(collection)


def exam_lines(questions):
    for number, (stem, options, key, explanation) in enumerate(questions, start=1):
        yield f"{number}. {stem}"
        yield from (f"{letter}. {text}" for letter, text in zip(_LETTERS, options, strict=True))
        yield from (f"Answer: {_LETTERS[key]}", f"Explanation: {explanation}", "")


def markdown(questions):
    for number, (stem, options, key, explanation) in enumerate(questions, start=1):
        yield f"### {number}. {stem}\n"
        yield from (f"- [{'x' if at == key else ' '}] {text}" for at, text in enumerate(options))
        yield f"\n**Explanation:** {explanation}\n"


def html(questions):
    yield "<!doctype html><html><body>"
    for number, (stem, options, key, explanation) in enumerate(questions, start=1):
        items = "".join(f"<li>{text}</li>" for text in options)
        yield f'<div><h3>{number}. {stem}</h3><ol type="A">{items}</ol>'
        yield f"<p><b>Answer:</b> {_LETTERS[key]}</p><p>Explanation: {explanation}</p></div>"


def gift(questions):
    for stem, options, key, explanation in questions:
        answers = " ".join(f"{'=' if at == key else '~'}{text}" for at, text in enumerate(options))
        yield f"{stem} {{{answers} ####{explanation}}}\n"


def moodle(questions):
    yield '<?xml version="1.0" encoding="UTF-8"?><quiz>'
    for stem, options, key, explanation in questions:
        yield f'<question type="multichoice"><questiontext><text>{stem}</text></questiontext>'
        for at, text in enumerate(options):
            yield f'<answer fraction="{100 * (at == key)}"><text>{text}</text></answer>'
        yield f"<generalfeedback><text>{explanation}</text></generalfeedback></question>"
    yield "</quiz>"


def results_page(questions):
    for number, (stem, options, key, why) in enumerate(questions, 1):
        yield from (f"Question {number}", "Skipped", stem, *options[:key], "Correct answer")
        yield from (*options[key:], "Overall explanation", why)


def pdf(questions):
    lines = [part for line in exam_lines(questions) for part in wrap(line, 85) or [""]]
    pages = (lines[at : at + _LINES_PER_PAGE] for at in range(0, len(lines), _LINES_PER_PAGE))
    return made_files.pdf(
        *(
            "".join(made_files.text_at(750 - 14 * at, line) for at, line in enumerate(page))
            for page in pages
        )
    )


def write_files(folder, questions):
    rows = [["Question", *_LETTERS, "Answer", "Explanation"]]
    rows += [[stem, *options, _LETTERS[key], why] for stem, options, key, why in questions]
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    bank = [
        {"question": stem, "options": options, "answer": _LETTERS[key], "explanation": why}
        for stem, options, key, why in questions
    ]
    contents = {
        "exam.txt": "\n".join(exam_lines(questions)).encode(),
        "results.txt": "\n".join(results_page(questions)).encode(),
        "exam.md": "\n".join(markdown(questions)).encode(),
        "exam.html": "\n".join(html(questions)).encode(),
        "exam.pdf": pdf(questions),
        "exam.docx": made_files.docx(*map(made_files.paragraph, exam_lines(questions))),
        "exam.csv": table.getvalue().encode(),
        "exam.xlsx": made_files.workbook(Questions=rows),
        "exam.json": json.dumps(bank, indent=1).encode(),
        "exam.gift": "\n".join(gift(questions)).encode(),
        "exam.xml": "\n".join(moodle(questions)).encode(),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    with TemporaryDirectory() as scratch, closing(Collection.open(Path(scratch, "c.db"))) as own:
        fill(own, questions)
        export(own, folder / "deck.md")
        export(own, folder / "collection.json")


if __name__ == "__main__":
    with collector_paused():
        write_collection(Path(sys.argv[1], "studied.db"), int(sys.argv[2]))
        if count := int(sys.argv[3]):
            write_files(Path(sys.argv[1]), list(corpus.questions(count, seed=8)))
