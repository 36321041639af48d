"""The pictures and sounds that Anki's fields refer to, renamed by their content."""

import html
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import unquote

from msgspec.structs import replace

from gpucards.domain.media import is_picture, is_sound, media_name
from gpucards.domain.notes import Markup, Note, Option
from gpucards.formats.anki.losses import Loss, Losses

_REFERENCE = re.compile(
    r"\[sound:(?P<sound>[^\[\]]+)\]"
    r"|(?P<tag><(?:img|audio|video|source)\b[^<>]*?\ssrc=)"
    r"""(?P<source>"[^"<>]*"|'[^'<>]*'|[^\s<>]+)""",
    re.IGNORECASE,
)


class Media:
    def __init__(self, load: Callable[[str], bytes | None], losses: Losses) -> None:
        self.files: dict[str, bytes] = {}
        self._load = load
        self._losses = losses
        self._names: dict[str, str | None] = {}

    def attach(self, note: Note, all_text: str) -> Note:
        """`all_text` is the note's texts in one, to pass quickly over those without media."""
        if not note.media and not _may_refer(all_text):
            return note
        used = list(map(self._stored_name, note.media))

        def renamed(found: re.Match[str]) -> str:
            spelled = found["sound"] or found["source"].strip("\"'")
            used.append(self._stored_name(html.unescape(spelled)))
            return "" if found["sound"] else f'{found["tag"]}"{used[-1] or ""}"'

        def placed(text: str) -> str:
            return _REFERENCE.sub(renamed, text) if note.markup is Markup.HTML else text

        return replace(
            note,
            stem=placed(note.stem),
            options=tuple(Option(placed(each.text), placed(each.note)) for each in note.options),
            answer=placed(note.answer),
            explanation=placed(note.explanation),
            media=tuple(dict.fromkeys(filter(None, used))),
        )

    def _stored_name(self, name: str) -> str | None:
        if name not in self._names:
            data = (is_picture(name) or is_sound(name)) and (
                self._load(name) or self._load(unquote(name))
            )
            if data:
                self._names[name] = stored = media_name(data, PurePosixPath(name).suffix)
                self.files[stored] = data
            else:
                self._names[name] = None
                self._losses.add(Loss.MEDIA, name)
        return self._names[name]


def _may_refer(text: str) -> bool:
    # One character is found ten times as fast as a word.
    has_source = "=" in text and ("src=" in text or "SRC=" in text)
    return has_source or ("[" in text and "[sound:" in text)
