"""Tells which structured format a text is in, and reads its records."""

import re
from typing import Any

from msgspec.structs import replace

from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, part, unwatched
from gpucards.formats.fields import asks, speaks_of_key
from gpucards.formats.records import Bank, listed
from gpucards.importing.files.file_types import JSON_SUFFIXES, YAML_SUFFIXES, Input

_OPENING = 4096
_FEWEST_SALVAGED = 3
_JSON_OPENING = re.compile(
    r"(?:\s|//[^\n]*+)*+(?:\[\s*+(?:\{|\[\s*+\")|\{\s*+(?:[\"']|\w++\s*+:\s*+[\"'\d\[]))"
)
_JSON_FENCE = "```json"
_INDEXING_MEMBER = re.compile(
    r"(?i:opt\w{0,4}|choices|answers)\[\w{1,40}(?:\[\w{1,40}\])?\.(\w{1,40})\]"
)
_XML_OPENING = re.compile(r"\s*+(?:<\?xml|(?:<![^>]*+>\s*+)*+<(?:quiz|quest)[^<>]*+>\s*+<)")
_YAML_ENTRY = re.compile(
    r"^ *- +(?:(?:question|q|id|front|prompt): .*\n +\w+|\w+: .*\n +(?:options|choices|answers)):",
    re.MULTILINE,
)
_TOML_ENTRY = re.compile(r"^\[\[[\w.]*questions?\]\]", re.MULTILINE)
_SCRIPT_OPENING = re.compile(
    r"^(?:export |const |let |var |module\.exports|[\w.]+ ?= ?[\[{]\s*[{\[(\"'/#])", re.MULTILINE
)


def bank_in(text: str, source: Input, progress: Progress) -> Bank | None:
    """None for a text in no such format."""
    is_json = source.suffix in JSON_SUFFIXES or _JSON_OPENING.match(text)
    if is_json and not _SCRIPT_OPENING.match(text):
        return _required(_json_bank(text, source, progress), "JSON has no objects")
    if _XML_OPENING.match(text) or (source.suffix == ".xml" and text.lstrip()[:1] == "<"):
        return _xml_bank(text, source, progress)
    if _TOML_ENTRY.search(text, 0, _OPENING) and (bank := _toml_bank(text, source, progress)):
        return _required(bank, "TOML has no tables")
    may_be_yaml = source.suffix in YAML_SUFFIXES or _YAML_ENTRY.search(text, 0, _OPENING)
    if may_be_yaml and (bank := _yaml_bank(text, source, progress)):
        return bank
    from gpucards.formats.gift import looks_like_gift, read_gift

    return read_gift(text) if source.suffix == ".gift" or looks_like_gift(text) else None


def scripted_bank(text: str, source: Input, is_html: bool) -> Bank | None:
    """The questions that a program, the scripts of a page or blocks of JSON spell out."""
    is_program = not is_html and _SCRIPT_OPENING.search(text, 0, _OPENING)
    if not (is_html or is_program or ("`" in text and _JSON_FENCE in text)):
        return None
    from gpucards.formats.json_banks.joining import joined
    from gpucards.formats.json_banks.values import literals_in, scripts_in

    blocks = [block.partition("```")[0] for block in text.split(_JSON_FENCE)[1:]]
    scripts = scripts_in(text) if is_html else [text] if is_program else blocks
    named = [literal for script in scripts for literal in literals_in(script)]
    # Questions and keys may be lists of their own.
    is_joined = (together := joined(apart := dict(named))) is not apart
    values = list(together.values()) if is_joined else [value for _, value in named]
    return _records_in(values, source, unwatched) if values else None


def counts_from_zero(script: str) -> bool:
    """It looks the right option up by the key, as in `options[question.correct]`."""
    return any(map(speaks_of_key, _INDEXING_MEMBER.findall(script)))


def _json_bank(text: str, source: Input, progress: Progress) -> Bank:
    """One slip, or a file that was cut short, costs only the entry that it is in."""
    from gpucards.formats.json_banks.values import parse_json, whole_objects

    try:
        return _records_in(parse_json(text), source, progress)
    except BadInput as broken:
        bank = _records_in(whole_objects(text), source, progress)
        if len(bank.records) < _FEWEST_SALVAGED:
            raise
        return replace(bank, notices=(f"{broken} Only its whole entries were read.", *bank.notices))


def _xml_bank(text: str, source: Input, progress: Progress) -> Bank:
    from gpucards.formats.moodle import is_moodle, read_moodle
    from gpucards.formats.qti import is_qti, read_qti
    from gpucards.formats.xml_tree import parse_xml, value_of

    root, rest = parse_xml(text, part(progress, 0, 0.3)), part(progress, 0.3, 1)
    if is_moodle(root):
        return read_moodle(root, rest)
    if is_qti(root):
        return read_qti(root)
    return _required(_records_in(value_of(root), source, rest), "XML has no elements")


def _yaml_bank(text: str, source: Input, progress: Progress) -> Bank | None:
    """Text may only resemble YAML."""
    from gpucards.formats.json_banks.yaml_values import parse_yaml

    try:
        return _required(_records_in(parse_yaml(text), source, progress), "YAML has no entries")
    except BadInput:
        if source.suffix in YAML_SUFFIXES:
            raise
        return None


def _toml_bank(text: str, source: Input, progress: Progress) -> Bank | None:
    import json
    import tomllib

    try:
        return _json_bank(json.dumps(tomllib.loads(text), default=str), source, progress)
    except (tomllib.TOMLDecodeError, RecursionError):
        return None


def _records_in(value: Any, source: Input, progress: Progress) -> Bank:
    from gpucards.formats.json_banks.bank import read_bank

    bank = read_bank(value, source.load_picture, progress)
    return bank if bank.records else _table_bank(value, source, progress) or bank


def _table_bank(value: Any, source: Input, progress: Progress) -> Bank | None:
    """Rows of cells, as a spreadsheet gives them."""
    from gpucards.formats.json_banks.options import text_of
    from gpucards.formats.tables import Row, Sheet
    from gpucards.importing.tables.sheets import read_sheets

    for table in value.values() if isinstance(value, dict) else [value]:
        if isinstance(table, list) and table and all(map(_is_row, table)):
            rows = [Row(list(map(text_of, cells)), (at,)) for at, cells in enumerate(table, 1)]
            if any(asks(cell) for row in rows for cell in row.cells):
                bank, _ = read_sheets([Sheet("", rows)], (), None, source.load_picture, progress)
                return listed(bank)
    return None


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and sum(isinstance(one, str) for one in value) > 2


def _required(bank: Bank, lack: str) -> Bank:
    if not bank.records:
        raise BadInput(f"The {lack} with a question and its options or answer.")
    return bank
