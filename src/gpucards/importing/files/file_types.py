"""What kind of file this is. Its content decides, and its suffix only where content cannot."""

import re
from enum import Enum, auto
from pathlib import PurePath

from msgspec import Struct

from gpucards.domain.documents import Document
from gpucards.domain.errors import BadInput
from gpucards.domain.progress import Progress, unwatched
from gpucards.formats.archives import open_archive
from gpucards.formats.markdown.document import looks_like_markdown, read_markdown
from gpucards.formats.pictures import LoadPicture, no_pictures
from gpucards.formats.text import decode, read_text

PACKAGE_SUFFIXES = frozenset({".apkg", ".colpkg"})
TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".tab"})
JSON_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson"})
YAML_SUFFIXES = frozenset({".yaml", ".yml"})
CODE_SUFFIXES = frozenset(
    {".c", ".h", ".cc", ".cpp", ".cu", ".go", ".java", ".js", ".ts", ".py", ".rs", ".sh"}
    | {".toml", ".ini", ".conf", ".log"}
)
_MARKDOWN_SUFFIXES = frozenset({".md", ".markdown"})
_HTML_SUFFIXES = frozenset({".html", ".htm", ".xhtml"})
# What a folder is searched for. A file that is named outright may have any suffix.
SUFFIXES = frozenset(
    {".txt", ".text", ".rst", ".gift", ".aiken", ".xml", ".pdf", ".docx", ".xlsx", ".xls", ".ods"}
    | {".mhtml", ".mht", ".odt"}
).union(PACKAGE_SUFFIXES, TABLE_SUFFIXES, JSON_SUFFIXES, _MARKDOWN_SUFFIXES, _HTML_SUFFIXES)

_OPENING = 4096
_PAGE = re.compile(r"<!doctype html|<html[\s>]|<head>|<body[\s>]|<meta\s", re.IGNORECASE)
_FRAGMENT = re.compile(r"[\s\[]*+<(?:div|p|h[1-6]|[ou]l|li|table|section|form)[\s>]", re.I)
_WEB_ARCHIVE = re.compile(rb"(?:[\w-]+:.*\n|[ \t].*\n)*?Content-Type: multipart/related")
_OFFICE_BINARY = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")


class FileType(Enum):
    TEXT = auto()
    PDF = auto()
    WORD = auto()
    WRITER = auto()
    WEB_ARCHIVE = auto()
    WORKBOOK = auto()
    ANKI = auto()


class Input(Struct, frozen=True):
    name: str
    encoding: str | None = None
    load_picture: LoadPicture = no_pictures

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()


def type_of(data: bytes) -> FileType:
    if data[:_OPENING].lstrip().startswith(b"%PDF-"):
        return FileType.PDF
    if data.startswith(b"PK\x03\x04"):
        return _packed_type(data)
    if data.startswith(_OFFICE_BINARY):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise BadInput("It is encrypted; save a copy without the password.")
        if "WordDocument".encode("utf-16-le") in data:
            raise BadInput("It is an old Word file; save it as .docx.")
        return FileType.WORKBOOK
    if data.startswith(_PICTURES):
        raise BadInput("It is a picture, with no text to read. Run it through OCR first.")
    if data.startswith(b"{\\rtf"):
        raise BadInput("It is Rich Text; save it as .docx, or copy and paste its text.")
    return FileType.WEB_ARCHIVE if _WEB_ARCHIVE.match(data[:_OPENING]) else FileType.TEXT


def _packed_type(data: bytes) -> FileType:
    with open_archive(data) as archive:
        names = set(archive.namelist())
    # These archives name their type in their first member, which is stored as it is.
    if b"opendocument.text" in data[:100]:
        return FileType.WRITER
    if "ppt/presentation.xml" in names or b"opendocument.presentation" in data[:100]:
        raise BadInput("It is a presentation; export it as PDF.")
    if "word/document.xml" in names:
        return FileType.WORD
    if "xl/workbook.xml" in names or "content.xml" in names:
        return FileType.WORKBOOK
    if any(name.startswith("collection.anki") for name in names):
        return FileType.ANKI
    raise BadInput("It is an archive of another kind; unpack it and import the folder.")


def is_page(text: str, source: Input) -> bool:
    if source.suffix in _HTML_SUFFIXES:
        return True
    opening = text[:_OPENING]
    if source.suffix in _MARKDOWN_SUFFIXES:  # which may well open with a tag
        return bool(_PAGE.match(opening.lstrip())) and text.rstrip().lower().endswith("</html>")
    if not opening.lstrip().startswith(("<", "[<")):
        return False
    is_fragment = _FRAGMENT.match(opening) and text.rstrip().endswith((">", ">]"))
    return bool(_PAGE.search(opening) or is_fragment)


def document_in(data: bytes, source: Input, progress: Progress = unwatched) -> Document:
    kind = type_of(data)
    if kind is FileType.PDF:
        from gpucards.formats.pdf.document import read_pdf

        return read_pdf(data, progress)
    if kind is FileType.WORD:
        from gpucards.formats.docx.document import read_docx

        return read_docx(data, progress)
    if kind is FileType.WRITER:
        from gpucards.formats.odt.document import read_odt

        return read_odt(data, progress)
    if kind is FileType.WEB_ARCHIVE:
        from gpucards.formats.html.web_archive import unpacked_page

        page, files = unpacked_page(data)
        return document_of(page, Input(source.name, load_picture=files.get), True, progress)
    if kind is FileType.WORKBOOK:
        from gpucards.formats.tables import read_workbook, sheet_lines

        return read_text("\n".join(sheet_lines(read_workbook(data))))
    text = decode(data, source.encoding)
    return document_of(text, source, is_page(text, source), progress)


def document_of(text: str, source: Input, is_html: bool, progress: Progress) -> Document:
    if is_html:
        from gpucards.formats.html.document import read_html

        return read_html(text, source.load_picture, progress)
    if source.suffix in _MARKDOWN_SUFFIXES or (
        source.suffix != ".rst" and looks_like_markdown(text)
    ):
        return read_markdown(text, source.load_picture)
    return read_text(text)
