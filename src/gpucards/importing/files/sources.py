"""The importer's front door: files, standard input and pastes, each read to drafts."""

import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from gpucards.domain.bulk import collector_paused
from gpucards.domain.drafts import ColumnRole, Draft, Reading
from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_FILE_BYTES, MAX_MEDIA_BYTES, MAX_NOTE_CHARACTERS, MB
from gpucards.domain.media import is_picture
from gpucards.domain.notes import DEFAULT_DECK
from gpucards.domain.progress import Progress, part, unwatched
from gpucards.domain.settings import Settings
from gpucards.domain.wording import count
from gpucards.formats.records import printable
from gpucards.formats.text import read_text
from gpucards.importing.files.file_types import PACKAGE_SUFFIXES, SUFFIXES, Input, is_page
from gpucards.importing.files.readers import Job, read, read_anki_package, read_string
from gpucards.importing.naming import PASTED, deck_for

_NOTHING_FOUND = "No questions, card table or facts to learn were found in it."
_ONLY_ANSWERS = (
    "It is a list of answers. Open its questions, then choose “Read with” and “A key file”,"
    " or give it as --key."
)
_KEY_WORDS = re.compile(
    r"[\W_]*(?:(?:answers?|keys?|solutions?|respuestas|respostas|gabarito|l[oö]sung(?:en)?"
    r"|r[eé]ponses|corrig[eé]|答案)[\W_]*){1,2}$"
)
_QUESTION_WORD = re.compile(r"[\W_]*questions?$")
_BARE_KEY_LIST_BYTES = 8192  # a larger file is looked into only if its name speaks of answers


class ReadOptions(Struct, frozen=True):
    encoding: str | None = None
    key: Path | None = None  # a separate file that lists the answers
    column_roles: tuple[ColumnRole, ...] | None = None
    day_start_hour: int = Settings().day_start_hour  # for Anki reviews, where the package has none
    first_number: int | None = None  # 0 or 1, for a bank whose numeric keys do not show it
    passed_over: str = ""  # why the file is not to be read for cards


class NoCards(BadInput):
    """The text was read, and the user may still make cards of it by hand."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading


_DEFAULTS = ReadOptions()


def files_in(paths: Iterable[Path]) -> list[Path]:
    """A path that is not a folder is kept, whatever it is, so that reading it can say why not."""
    found = (file for path in paths for file in (_files_under(path) if path.is_dir() else [path]))
    return list(dict.fromkeys(found))


def files_to_read(paths: Iterable[Path], options: ReadOptions) -> list[tuple[Path, ReadOptions]]:
    """Among several files, one that only lists answers serves the file whose name it extends."""
    files = files_in(paths)
    keys = [path for path in files if files[1:] and _lists_answers(path, options)]
    own = dict.fromkeys(files, options)
    for key in keys:
        asking = [path for path in files if _namesake(path) == _namesake(key)]
        served = [path for path in asking if path not in keys]
        if len(asking) == 2 and served and not options.key and _KEY_WORDS.search(key.stem.lower()):
            own[served[0]] = replace(options, key=key)
            notice = f"It lists answers, and was used as the key to {printable(served[0].name)}."
        else:
            notice = "It only lists answers, and was passed over."
        own[key] = replace(options, passed_over=notice)
    return list(own.items())


def read_file(
    path: Path, options: ReadOptions = _DEFAULTS, progress: Progress = unwatched
) -> Reading:
    name = printable(path.name or str(path))
    if options.passed_over:
        return Reading(name, (), notices=(options.passed_over,))
    with _naming(name):
        if path.suffix.lower() in PACKAGE_SUFFIXES:
            _content(path, size=1)
            return _finished(read_anki_package(path, progress, options.day_start_hour))
        source = Input(name, options.encoding, partial(_picture_within, path.parent))
        return _finished(read(_content(path), _job(source, options, progress)))


def read_bytes(
    data: bytes, name: str, options: ReadOptions = _DEFAULTS, progress: Progress = unwatched
) -> Reading:
    with _naming(name):
        _check_size(len(data))
        return _finished(read(data, _job(Input(name, options.encoding), options, progress)))


def read_pasted(
    text: str,
    html: str | None = None,
    options: ReadOptions = _DEFAULTS,
    progress: Progress = unwatched,
) -> Reading:
    """`html` is the clipboard's rich version, which may show the bold that marks a key."""

    def version(content: str, start: float, is_html: bool) -> Reading:
        _check_size(len(content))
        job = _job(Input(PASTED), options, part(progress, start, start + 0.5 if html else 1))
        return _finished(read_string(printable(content), job, is_html))

    with _naming(PASTED):
        rich = None
        if html:
            with suppress(BadInput):
                rich = version(html, 0, True)
        try:
            plain = version(text, 0.5 if html else 0, is_page(text, Input(PASTED)))
        except BadInput:
            if rich is None:
                raise
            return rich
        return rich if rich and _worth(rich) > _worth(plain) else plain


def _worth(reading: Reading) -> tuple[int, int, int]:
    asked = [draft.note for draft in reading.drafts if not draft.note.generated]
    return sum(note.held is None for note in asked), len(asked), len(reading.media)


def _job(source: Input, options: ReadOptions, progress: Progress) -> Job:
    key = None
    if options.key:
        from gpucards.importing.key_files import read_key_file

        with _naming(f"the key file {printable(options.key.name)}"):
            key = read_key_file(_content(options.key), Input(options.key.name, options.encoding))
    return Job(
        source, key, options.column_roles, options.first_number, options.day_start_hour, progress
    )


def _namesake(path: Path) -> tuple[Path, str]:
    """The same for "set3", "set3-questions" and "set3-key" in one folder."""
    return path.parent, _QUESTION_WORD.sub("", _KEY_WORDS.sub("", path.stem.lower()))


def _lists_answers(path: Path, options: ReadOptions) -> bool:
    from gpucards.importing.key_files import is_key_list, read_key_file

    most_bytes = MB if _KEY_WORDS.search(path.stem.lower()) else _BARE_KEY_LIST_BYTES
    try:
        if not path.is_file() or path.stat().st_size > most_bytes:
            return False
        return is_key_list(read_key_file(_content(path), Input(path.name, options.encoding)))
    except (BadInput, OSError):
        return False  # reading it for cards names the cause


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        with collector_paused():
            yield
    except BadInput as error:
        if not str(error).startswith(name):
            error.args = (f"{name}: {error}",)
        raise


def _files_under(folder: Path) -> list[Path]:
    found: list[Path] = []

    def keep_unreadable(error: OSError) -> None:
        found.append(Path(error.filename))

    for parent, folders, names in os.walk(folder, onerror=keep_unreadable):
        # A browser saves a page's scripts and frames in a folder beside it.
        saved_with_pages = {f"{Path(name).stem}_files" for name in names}
        folders[:] = sorted(n for n in folders if n[0] != "." and n not in saved_with_pages)
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$")))
        found.extend(path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file())
    return found or [folder]


def _content(path: Path, size: int = MAX_FILE_BYTES + 1) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            next(path.iterdir(), None)
            raise BadInput("The folder has no file of a type that can be imported.")
        _check_size(min(status.st_size, size))
        with path.open("rb") as file:
            data = file.read(size)
    except FileNotFoundError:
        raise BadInput("There is no such file.") from None
    except OSError as error:
        raise BadInput(f"It cannot be read ({error.strerror}).") from error
    _check_size(len(data))
    if not data:
        raise BadInput("It is empty.")
    return data


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BadInput(f"It is larger than the limit of {MAX_FILE_BYTES // MB} MB.")


def _picture_within(folder: Path, reference: str) -> bytes | None:
    for name in dict.fromkeys((reference, unquote(reference.partition("?")[0]))):
        # Resolving an absolute or network path could itself reach another machine.
        if not is_picture(name) or name.startswith(("/", "\\")) or ":" in name:
            continue
        with suppress(OSError, ValueError, RuntimeError):
            path = (folder / name).resolve()
            is_inside = path.is_relative_to(folder.resolve()) and path.is_file()
            if is_inside and path.stat().st_size <= MAX_MEDIA_BYTES:
                return path.read_bytes()
    return None


def _finished(reading: Reading) -> Reading:
    describes_default = any(deck.name == DEFAULT_DECK for deck in reading.decks)
    deck = DEFAULT_DECK if describes_default else deck_for(reading.name)
    drafts = [_named(draft, reading.name, deck) for draft in reading.drafts if _fits(draft)]
    notices = reading.notices
    if too_large := len(reading.drafts) - len(drafts):
        limit = f"larger than the limit of {MAX_NOTE_CHARACTERS // MB} MB"
        notices = (f"Left out {count(too_large, 'card')} {limit}.", *notices)
    if not drafts and not reading.decks:
        why = " ".join((_why_no_cards(reading.shown), *notices[:1]))
        raise NoCards(why, Reading(reading.name, (), reading.shown, columns=reading.columns))
    used = {name for draft in drafts for name in draft.note.media} if reading.media else ()
    media = {name: data for name, data in reading.media.items() if name in used}
    return replace(reading, drafts=tuple(drafts), media=media, notices=notices)


def _why_no_cards(shown: Sequence[str]) -> str:
    from gpucards.importing.key_files import is_key_list

    is_short = sum(map(len, shown)) <= _BARE_KEY_LIST_BYTES
    return (
        _ONLY_ANSWERS if is_short and is_key_list(read_text("\n".join(shown))) else _NOTHING_FOUND
    )


def _fits(draft: Draft) -> bool:
    note = draft.note
    size = len(note.stem) + len(note.answer) + len(note.explanation)
    if note.options:
        size += sum(len(option.text) + len(option.note) for option in note.options)
    return size <= MAX_NOTE_CHARACTERS


def _named(draft: Draft, name: str, deck: str) -> Draft:
    note = draft.note
    deck = deck if note.deck == DEFAULT_DECK else note.deck
    if note.source.file and note.deck == deck:
        return draft
    source = replace(note.source, file=note.source.file or name)
    return replace(draft, note=replace(note, deck=deck, source=source))
