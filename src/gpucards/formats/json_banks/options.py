"""The texts and options that a JSON value holds."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from gpucards.formats.cells import items_in
from gpucards.formats.fields import Field, name_of, speaks_of_key
from gpucards.formats.json_banks.values import Number, parse_literal
from gpucards.formats.records import printable, right_by_credit
from gpucards.formats.text import cleaned

LANGUAGE = re.compile(r"(?:en|de|fr|es|pt|it|nl|pl|ru|tr|ar|hi|zh|cn|ja|ko|vi)(?:[-_]\w{2,4})?")
_ANY_LANGUAGE = re.compile(r"(?!id|ok)[a-z]{2}(?:[-_]\w{2,4})?")  # beside English
# From the likeliest name for an object's text to the least likely.
_TEXT_NAMES = tuple(
    map(
        re.compile,
        (r"\w*te?xt\w?", "content|body|html|en", "answer|option|choice|title|label|name"),
    )
)
_ID_NAME = re.compile(r"(?:.*[a-z_])?(?:Id|ID)|(?:.*_)?(?i:id|key|letter|index|order|no|number)")
_NO_TEXT = (Field.PICTURE, Field.OTHER, Field.NUMBER, Field.TAGS)
_VERDICT_NAME = re.compile(r"(?:is|es|est|ist)?_?(?:valid|truth)")
_STATE_NAME = re.compile(r"status|state|result|value|type")  # true there may mean "selected"
_CREDIT_NAME = re.compile(r"fraction|(?:answer_?)?weight|score|points?|credit|grade")
_CREDIT = re.compile(r"-?\d{1,3}(?:\.\d+)?")
_RIGHT = frozenset({"correct", "right"})
_YES = _RIGHT | {"true", "1", "yes", "y"}
_NO = frozenset({"false", "0", "no", "n", "incorrect", "wrong", ""})
_LETTERS = re.compile(r"[A-L](?:[,;& ]{0,2}[A-L]){0,5}|[a-l]|\(?[A-La-l][.):] .*", re.DOTALL)
_LEVELS_OF_RICH_TEXT = 6
_NEARLY_ALL = 0.9
_SOLE_LABEL = re.compile(r"^([A-L])[.)]$", re.MULTILINE)
_LISTED = re.compile(r"[|;\n]|^\(?[Aa][.)] |^\[[\"']")


class Options(NamedTuple):
    texts: Sequence[str] = ()
    namings: Sequence[Sequence[str]] = ()  # each way in which the file names them, such as ids
    notes: Sequence[str] = ()
    marked: tuple[int, ...] = ()
    switched_on: tuple[int, ...] = ()  # by a flag that may be a verdict or someone's pick

    def fit(self, key: Any, by_number: bool = True) -> bool:
        """Whether the value could be their key."""
        values = texts_of(key)
        return 0 < len(values) <= len(ascii_uppercase) and all(
            (by_number or not value.isdecimal())
            and (
                value in self.texts
                or any(value in naming for naming in self.namings)
                or _LETTERS.fullmatch(value)
                or (value.isdecimal() and len(value) < 3 and int(value) <= len(self.texts))
            )
            for value in values
        )


def include_keys(entries: Sequence[tuple[Options, Any]]) -> bool:
    """Options that are called the wrong ones may be all of them, which their keys then show."""
    fitting = sum(options.fit(key, by_number=False) for options, key in entries)
    return fitting > max(2, _NEARLY_ALL * len(entries))


def options_in(value: Any) -> Options:
    if isinstance(value, str) and value.startswith(("[{", '{"')):
        value = parse_literal(value, 0)[0] or value
    if isinstance(value, str) and _LISTED.search(value):
        value = items_in(value)
    value = _regular(value)
    if isinstance(value, dict):
        if all(map(_is_verdict, value.values())):
            flags = (one if isinstance(one, dict) else {"ok": one} for one in value.values())
            return _described(
                [{"text": text} | one for text, one in zip(value, flags, strict=True)]
            )
        return labelled_options([(name_of(name).label or name, one) for name, one in value.items()])
    if not isinstance(value, list):
        return Options([text_of(value)] if value else [])
    if len(value) > len(ascii_uppercase) or not any(isinstance(one, dict | list) for one in value):
        return Options([text_of(one) for one in value])
    return _described([_as_object(translated(one)) for one in value])


def _is_verdict(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(value) and all(isinstance(one, bool) for one in value.values())
    return isinstance(value, bool) or value in ("correct", "incorrect")


def _regular(value: Any) -> Any:
    """Options may come as ["A.", ..., "B.", ...], [{"a": ...}, {"b": ...}] or {"text": [...]}."""
    while isinstance(value, dict) and [type(one) for one in value.values()] in ([list], [dict]):
        [value] = value.values()  # a wrapper, such as a database's name for the type
    if isinstance(value, list) and value[:1] in (["A."], ["A)"]):
        _, *parts = _SOLE_LABEL.split("\n".join(texts_of(value)))
        if all(map(str.strip, parts)):
            return dict(zip(parts[::2], parts[1::2], strict=True))
    if isinstance(value, list) and all(isinstance(one, dict) for one in value):
        merged = {name: text for one in value for name, text in one.items()}
        is_lettered = all(name_of(name).field is Field.OPTION for name in merged)
        if len(merged) == sum(map(len, value)) > 1 and (is_lettered or len(merged) == len(value)):
            return merged
    if (
        isinstance(value, dict)
        and "text" in value
        and all(isinstance(one, list) for one in value.values())
    ):
        return [dict(zip(value, one, strict=True)) for one in zip(*value.values(), strict=False)]
    return value


def labelled_options(entries: Sequence[tuple[str, Any]]) -> Options:
    options = options_in([{"text": one} if isinstance(one, str) else one for _, one in entries])
    labels = [label for label, _ in entries]
    return options._replace(namings=[labels, *options.namings]) if all(labels) else options


def _as_object(option: Any) -> dict[str, Any]:
    """An option may be a list, such as ["B", "squeue", true]."""
    if isinstance(option, list):
        return {"ok" if _is_verdict(one) else f"#{at}": one for at, one in enumerate(option)}
    return option if isinstance(option, dict) else {"text": option}


def _described(options: list[dict[str, Any]]) -> Options:
    """Each member is judged by its values in all the options."""
    names = dict.fromkeys(name for option in options for name in option)
    columns = {name: [whole_text(option.get(name)) for option in options] for name in names}
    wording = _text_name(options, columns)
    # The text's name may change from option to option, as "option1" and "option2" do.
    worded = zip(options, columns.pop(wording, [""] * len(options)), strict=True)
    texts = [text if wording in option else text_of(option) for option, text in worded]
    verdicts = {name: _right(name, values) for name, values in columns.items()}
    notes = (values for name, values in columns.items() if _explains(name))
    namings = [
        values
        for name, values in columns.items()
        if all(values) and not verdicts[name] and _names_options(name, values)
    ]
    marked = set(filter(None, verdicts.values()))
    # Two options may have the values 0 and 1, or true and false, because that is what they say.
    states = (_true(values) for name, values in columns.items() if _STATE_NAME.fullmatch(name))
    on = next(filter(None, states), ()) if options[2:] else ()
    return Options(texts, namings, next(notes, ()), marked.pop() if len(marked) == 1 else (), on)


def _text_name(options: list[dict[str, Any]], columns: dict[str, list[str]]) -> str:
    def likelihood(name: str) -> tuple[int, ...]:
        named = (-at for at, form in enumerate(_TEXT_NAMES) if form.fullmatch(name.lower()))
        rank = next(named, -len(_TEXT_NAMES))
        return (
            not (_ID_NAME.fullmatch(name) or _explains(name) or name_of(name).field in _NO_TEXT),
            rank == 0,
            not any(_is_verdict(option.get(name)) for option in options),
            not _is_run(columns[name]),
            not any(isinstance(option.get(name), Number) for option in options),
            rank,
            sum(map(len, columns[name])),
        )

    return max((name for name in columns if any(columns[name])), key=likelihood, default="")


def _explains(name: str) -> bool:
    return name_of(name).field is Field.EXPLANATION


def _is_run(values: list[str]) -> bool:
    run = "".join(value.strip("().").upper() or "?" for value in values)
    is_rising = any(order.startswith(run) for order in (ascii_uppercase, "0123456789", "123456789"))
    return is_rising and len(run) == len(values)


def _names_options(name: str, values: list[str]) -> bool:
    is_id = _ID_NAME.fullmatch(name) or name in ("label", "value")
    return bool(is_id) or (_is_run(values) and not values[0].isdecimal())


def _right(name: str, values: list[str]) -> tuple[int, ...]:
    """The options that this member calls right, if it is a verdict or a credit."""
    words = [value.lower() for value in values]
    if _CREDIT_NAME.fullmatch(name.lower()) and all(map(_CREDIT.fullmatch, words)):
        credits = list(map(float, words))
        # A survey scores every option differently.
        is_key = min(credits) <= 0 and len({one for one in credits if one > 0}) == 1
        return right_by_credit(credits) if is_key else ()
    is_named = speaks_of_key(name) or _VERDICT_NAME.fullmatch(name.lower())
    is_verdict = is_named or (_STATE_NAME.fullmatch(name.lower()) and not _RIGHT.isdisjoint(words))
    return _true(words) if is_verdict and not _ID_NAME.fullmatch(name) else ()


def _true(flags: list[str]) -> tuple[int, ...]:
    words = [flag.lower() for flag in flags]
    are_flags = set(words) <= _YES | _NO
    return tuple(at for at, word in enumerate(words) if word in _YES) if are_flags else ()


def translated(value: Any) -> Any:
    """One language of several: English, or else the first."""
    if not isinstance(value, dict) or not value:
        return value
    is_translated = all(map((_ANY_LANGUAGE if "en" in value else LANGUAGE).fullmatch, value))
    return value.get("en") or next(iter(value.values())) if is_translated else value


def whole_text(value: Any) -> str:
    """A text may come as a list of its lines or paragraphs."""
    return "\n".join(texts_of(value)) if isinstance(value, list) else text_of(value)


def texts_of(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [text for one in values if (text := text_of(one))]


def text_of(value: Any, levels: int = _LEVELS_OF_RICH_TEXT) -> str:
    if isinstance(value, dict):
        if levels and isinstance(parts := value.get("content") or value.get("children"), list):
            is_inline = all(isinstance(one, dict) and "text" in one for one in parts)
            gap = " " if is_inline else "\n"
            return gap.join(filter(None, (text_of(one, levels - 1) for one in parts)))
        if (one := translated(value)) is not value:
            return "" if isinstance(one, dict) else text_of(one)
        columns = {name: [text_of(one)] for name, one in value.items() if isinstance(one, str)}
        return columns[name][0] if (name := _text_name([value], columns)) else ""
    if value is None or isinstance(value, list):
        return ""
    text = str(value)
    return printable((cleaned(text) if "\0" in text or "\x1b" in text else text).strip())
