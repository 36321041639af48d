"""What a column holds, judged by its values where its heading does not say."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby, takewhile
from statistics import median

from gpucards.formats.cells import is_lettered, items_in, literal_items
from gpucards.formats.fields import Field, Name, are_group_labels, asks, is_sentence
from gpucards.formats.json_banks.options import Options, include_keys

_MOSTLY = 0.8
_NEARLY_ALL = 0.95
_WIDEST_LIST_OF_PAIRS = 4
_ROWS_THAT_A_KEY_FITS = 0.6  # the others are held
_FEWEST_ROWS_TO_COMPARE = 10
_USUAL_OPTIONS = 4
_LONGEST_USUAL_OPTION = 25  # "None of the above" may end every row
_LABELS = re.compile(r"[A-La-l0-9](?:[ ,;|]{0,2}[A-L0-9]){0,5}")
_LETTERS = re.compile(r"[A-La-l](?:[ ,;|]{0,2}[A-L]){0,5}")
_SERIAL = re.compile(r"[A-Za-z_-]{0,20}\d[\d-]*[.)]?")
_GRADES = {"correct", "incorrect", "right", "wrong"}
_VERDICTS = {"true", "false", "yes", "no", "t", "f"}


class Values:
    """A sample of a table's rows, without its header."""

    def __init__(self, rows: list[list[str]], width: int) -> None:
        full = [cells for cells in rows if sum(map(bool, cells)) > 1] or rows
        self._rows = [(cells + [""] * width)[:width] for cells in full]

    def are_headed_by(self, cells: list[str]) -> bool:
        """Whether some column has one form in every row, and another in `cells`."""
        forms: list[Callable[[str], object]] = [str.isdecimal, _LETTERS.fullmatch]
        return len(self._rows) > 2 and any(
            heading and not form(heading) and self._share(form, at) >= _MOSTLY
            for at, heading in enumerate(cells)
            for form in ([*forms, is_sentence] if at == 0 else forms)
        )

    def completed(self, names: list[Name]) -> list[Name]:
        """With the question, the options and the key found among the columns of unknown name."""
        fields = [name.field for name in names]
        for find in (self._question, self._topics, self._answers):
            free = [at for at in _holding(fields, Field.UNKNOWN) if any(self._column(at))]
            found = find(fields, free)
            fields = [found.get(at, field) for at, field in enumerate(fields)]
        return [name._replace(field=field) for name, field in zip(names, fields, strict=True)]

    def _question(self, fields: list[Field], free: list[int]) -> dict[int, Field]:
        named = _holding(fields, Field.QUESTION)
        if all(self._share(_SERIAL.fullmatch, at) == 1 for at in named):
            # It may be called "Description" or "Subject", with only its number under "Question".
            spare = (*free, *_holding(fields, Field.EXPLANATION, Field.TAGS, Field.OTHER))
            asking = [at for at in spare if self._share(asks, at) > 1 / 2]
            if asking and (named or asking[0] not in free):
                return dict.fromkeys(named, Field.NUMBER) | {asking[0]: Field.QUESTION}
        if named:
            # Beside the question itself may stand its number or its short name.
            worded = [at for at in named if self._share(is_sentence, at) > 1 / 2] or named
            kept = [at for at in worded if at == worded[0] or not self._repeats(at, worded[0])]
            return {at: Field.OTHER for at in named if at not in kept}
        is_answered = Field.KEY in fields or Field.OPTIONS in fields
        candidates = free if is_answered else free[:-1] or free
        tests: list[Callable[[int], bool]] = [
            lambda at: self._share(asks, at) > 1 / 2,
            lambda at: at + 1 in free and self._share(_is_verdict, at + 1) >= _MOSTLY,
            lambda at: self._share(_SERIAL.fullmatch, at) < _MOSTLY and not self._are_topics(at),
            lambda _: len(free) < 3,
        ]
        question = next((at for test in tests for at in candidates if test(at)), None)
        if question is None:
            return {}
        before = {at: self._before_question(at) for at in free if at < question}
        return before | {question: Field.QUESTION}

    def _topics(self, fields: list[Field], free: list[int]) -> dict[int, Field]:
        topics = [at for at in free if self._are_topics(at)]
        # Options may repeat too ("Both", "None"), but they stand side by side with other options.
        lone = [at for at in topics if len(free) < 4 or at in (free[0], free[-1])]
        is_needed = Field.KEY not in fields and lone == free
        is_settled = Field.OPTION in fields or Field.OPTIONS in fields or len(free) < 2
        return {} if is_needed or is_settled else dict.fromkeys(lone, Field.TAGS)

    def _answers(self, fields: list[Field], free: list[int]) -> dict[int, Field]:
        options = _holding(fields, Field.OPTION, Field.OPTIONS)
        keys = _holding(fields, Field.KEY)
        wrong = _holding(fields, Field.WRONG)
        listed = ((Options(_texts(row, wrong)), row[keys[0]]) for row in self._rows)
        if wrong and keys and include_keys(list(listed)):
            return dict.fromkeys(wrong, Field.OPTION if wrong[1:] else Field.OPTIONS)
        if wrong or (options and keys):
            return {}
        varied = [at for at in free if not are_group_labels(self._column(at))]
        if options:
            return dict.fromkeys(self._key_beside(options, varied), Field.KEY)
        if keys:
            return self._options_for(keys[0], free)
        # Beside another key, a column of numbers is a level or a score.
        choices = {key: found for key in varied if (found := self._options_for(key, free))}
        worded = [key for key in choices if self._share(str.isdecimal, key) < _MOSTLY]
        likely = worded or list(choices)
        labelled = [at for at in likely if self._share(_LABELS.fullmatch, at) >= _MOSTLY]
        if labelled:
            likely = labelled
        elif likely:
            # An option that is often right looks like a key, but less so than the key itself.
            fit = {at: self._fit(at, list(choices[at])) for at in likely}
            likely = [at for at in likely if fit[at] == max(fit.values())]
        if likely and all(self._column(at) == self._column(likely[0]) for at in likely):
            rest = dict.fromkeys(filter(self._is_worded, free), Field.EXPLANATION)
            return rest | choices[likely[-1]] | {likely[-1]: Field.KEY}
        return self._by_position(fields, free)

    def _by_position(self, fields: list[Field], free: list[int]) -> dict[int, Field]:
        free = free[:1] + list(takewhile(self._may_be_on_card, free[1:]))
        verdicts = [at for at in free if self._share(_is_verdict, at) >= _MOSTLY]
        questions = _holding(fields, Field.QUESTION)
        is_asked = any(self._share(is_sentence, at) > 1 / 2 for at in questions)
        lists = (at for at in free if self._share(_is_list, at) >= _MOSTLY)
        if is_asked and free[1:] and list(lists) == [free[0]]:  # it may hold only wrong options
            return {free[0]: Field.OPTIONS, free[1]: Field.KEY}
        if is_asked and free[2:] and self._repeats(questions[0], free[0]):
            return {free[0]: Field.KEY}  # the front lists the options
        # A term's meaning and the remarks on it differ in length, as options do not.
        is_uneven = free[1:] and self._length(free[1]) > 3 * self._length(free[0])
        if len(free) < 3 or verdicts[:1] == free[:1] or (is_uneven and not is_asked):
            if len(fields) > _WIDEST_LIST_OF_PAIRS and not is_asked:
                return {}  # a table of data
            explaining = _holding(fields, Field.EXPLANATION)
            backs = [at for at in free if not self._is_grade(at, bool(explaining))] or explaining
            return dict(zip(backs, (Field.KEY, Field.EXPLANATION), strict=False))
        # Which of them is right, the table does not say: these cards will be held.
        worded = takewhile(lambda at: self._share(_LETTERS.fullmatch, at) < 1 / 2, free[2:])
        return dict.fromkeys([*free[:2], *worded], Field.OPTION)

    def _may_be_on_card(self, at: int) -> bool:
        """An export goes on to say where its cards are from, alike in every row."""
        values = self._column(at)
        is_alike = len(values) >= _FEWEST_ROWS_TO_COMPARE and len(set(values)) == 1
        return not (is_alike and len(values[0]) > _LONGEST_USUAL_OPTION)

    def _is_grade(self, at: int, is_explained: bool) -> bool:
        """What the learner scored, or a code such as a level where a text may be the back."""
        values = {value.lower() for value in self._column(at)} - {""}
        is_code = all(map(str.isdecimal, values)) and len(self._rows) > 4 * len(values)
        return values <= _GRADES or (is_code and is_explained)

    def _key_beside(self, options: list[int], free: list[int]) -> list[int]:
        def counts_options(at: int) -> bool:
            places = set(self._column(at))
            return at == options[-1] + 1 and len(places) == len(options) > 2

        fitting = [at for at in free if self._fits(at, options)]
        keys = [at for at in fitting if self._share(str.isdecimal, at) < _MOSTLY]
        return keys or list(filter(counts_options, fitting))

    def _options_for(self, key: int, free: list[int]) -> dict[int, Field]:
        others = [at for at in free if at != key]
        runs = [run for run in _runs(others) if len(run) > 1 and self._fits(key, run)]
        # Beside options in columns of their own, a semicolon is only a sentence's or a tag's.
        has_columns = bool(runs) and len(runs[0]) > 2 and runs[0][-1] < key
        for at in (at for at in others if not (has_columns and at > key)):
            rows = [row for row in self._rows if row[at]] if at < key else self._rows
            listed = sum(_lists(row[at], row[key], 2 + has_columns) for row in rows)
            if listed >= max(_ROWS_THAT_A_KEY_FITS * len(rows), len(self._rows) / 4):
                return {at: Field.OPTIONS}
        if not runs:
            return {}
        run = runs[0]
        # An explanation may follow the options.
        if len(run) > _USUAL_OPTIONS and self._length(run[-1]) > 2 * self._length(run[-2]):
            run = run[:-1]
        return dict.fromkeys(run, Field.OPTION)

    def _fits(self, key: int, options: list[int]) -> bool:
        # Labels that fit only mostly may be off by a column, and small numbers fit by chance.
        is_label = self._share(_LABELS.fullmatch, key) > 1 / 2
        return self._fit(key, options) >= (_NEARLY_ALL if is_label else _ROWS_THAT_A_KEY_FITS)

    def _fit(self, key: int, options: list[int]) -> float:
        def names_one(row: list[str]) -> bool:
            texts, value = _texts(row, options), row[key]
            if value and value.casefold() in map(str.casefold, texts):
                return True
            places = (int(one, 36) - 9 * one.isalpha() for one in value if one.isalnum())
            filled = max((place for place, text in enumerate(texts, 1) if text), default=0)
            return bool(_LABELS.fullmatch(value)) and max(places) <= filled

        keyed = [row for row in self._rows if row[key]]
        return sum(map(names_one, keyed)) / max(len(keyed), len(self._rows) / 2, 1)

    def _are_topics(self, at: int) -> bool:
        """A few names, each of them on many rows."""
        names = {value.lower() for value in self._column(at)}
        is_worded = all(len(name) > 2 and not _LABELS.fullmatch(name.upper()) for name in names)
        repeats = len(self._rows) >= max(_FEWEST_ROWS_TO_COMPARE, 4 * len(names))
        return is_worded and repeats and not names & _VERDICTS

    def _before_question(self, at: int) -> Field:
        if self._share(_LETTERS.fullmatch, at) >= _MOSTLY:
            return Field.UNKNOWN  # it may yet be the key
        if self._are_topics(at):
            return Field.TAGS
        if self._share(is_sentence, at) > 1 / 2:
            return Field.CONTEXT
        return Field.NUMBER if self._share(_SERIAL.fullmatch, at) >= _MOSTLY else Field.OTHER

    def _repeats(self, at: int, other: int) -> bool:
        """Whether most cells of one column quote those of the other."""
        rows = (row for row in self._rows if row[other] and row[other] in row[at])
        return sum(1 for _ in rows) > len(self._rows) / 2

    def _is_worded(self, at: int) -> bool:
        return any(" " in value or len(value) > 20 for value in self._column(at))

    def _length(self, at: int) -> float:
        return median(map(len, self._column(at)))

    def _share(self, test: Callable[[str], object], at: int) -> float:
        return sum(bool(test(row[at])) for row in self._rows) / max(len(self._rows), 1)

    def _column(self, at: int) -> list[str]:
        return [row[at] for row in self._rows]


def _holding(fields: list[Field], *wanted: Field) -> list[int]:
    return [at for at, field in enumerate(fields) if field in wanted]


def _texts(row: list[str], options: list[int]) -> list[str]:
    return [row[at] for at in options] if options[1:] else items_in(row[options[0]])


def _runs(indexes: Iterable[int]) -> list[list[int]]:
    groups = groupby(enumerate(indexes), lambda pair: pair[1] - pair[0])
    return [[at for _, at in group] for _, group in groups]


def _is_list(value: str) -> bool:
    return len(literal_items(value)) > 1


def _is_verdict(value: str) -> bool:
    return value.lower() in _VERDICTS


def _lists(cell: str, key: str, fewest: int) -> bool:
    """Whether the cell holds the options that the key chooses among."""
    if is_lettered(cell):
        return bool(key)
    items, is_plainly_list = items_in(cell), re.search(r"[|;\n\[]", cell)
    if not is_plainly_list:
        return len(items) > 2 and key in items
    return len(items) >= fewest and (key in items or bool(_LABELS.fullmatch(key)))
