"""The pictures and sounds of a deck file: embedded at its end, or lying beside it."""

import base64
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from msgspec.structs import replace

from gpucards.domain.limits import MAX_MEDIA_BYTES
from gpucards.domain.media import is_picture, is_sound, media_name
from gpucards.domain.notes import Markup, Note, Option
from gpucards.formats.pictures import LoadPicture, from_base64

# Code comes first, so that a picture quoted in it is passed over.
_PLACED = re.compile(
    r"```.*?```|`[^`\n]+`|(?<!\\)!\[[^\[\]\n]*\]\((?P<target>[^()\n\"]+)", re.DOTALL
)


class Attachments:
    """Finds what notes refer to, and gathers it under its content name."""

    def __init__(self, embedded: dict[str, str], load: LoadPicture) -> None:
        self.media: dict[str, bytes] = {}
        self._embedded = embedded
        self._load = load
        self._names: dict[str, str | None] = {}

    def attach(self, note: Note) -> Note:
        """A picture that is not found keeps its place in the text and leaves the list."""
        wanted = [*note.media, *_placed(note)]
        if not wanted:
            return note

        def renamed(found: re.Match[str]) -> str:
            name = found["target"] and self.find(found["target"].strip())
            return (
                found[0].replace(f"]({found['target'].rstrip()}", f"]({name}") if name else found[0]
            )

        def placed(text: str) -> str:
            return _PLACED.sub(renamed, text) if note.markup is Markup.MARKDOWN else text

        return replace(
            note,
            stem=placed(note.stem),
            answer=placed(note.answer),
            explanation=placed(note.explanation),
            options=tuple(Option(placed(each.text), placed(each.note)) for each in note.options),
            media=tuple(dict.fromkeys(filter(None, map(self.find, wanted)))),
        )

    def find(self, target: str) -> str | None:
        if target not in self._names:
            self._names[target] = self._gather(target)
        return self._names[target]

    def _gather(self, target: str) -> str | None:
        path = unquote(target.strip("<>"))
        if "://" in path or not (is_picture(path) or is_sound(path)):
            return None
        embedded = self._embedded.get(target)
        data = self._load(path) if embedded is None else from_base64(embedded)
        if data is None or len(data) > MAX_MEDIA_BYTES:
            return None
        name = media_name(data, PurePosixPath(path).suffix)
        self.media[name] = data
        return name


def missing(note: Note) -> list[str]:
    return [target for target in _placed(note) if target not in note.media]


def write_embedded(name: str, data: bytes) -> str:
    import mimetypes

    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return f"[{name}]: data:{media_type};base64,{base64.b64encode(data).decode()}"


def _placed(note: Note) -> Iterator[str]:
    if note.markup is Markup.MARKDOWN:
        for text in note.texts:
            if "![" in text:
                yield from (found.strip() for found in _PLACED.findall(text) if found)
