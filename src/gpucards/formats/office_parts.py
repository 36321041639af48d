"""The XML and the pictures inside a word processor's file, each read within its limit."""

import zipfile
from xml.etree.ElementTree import Element

from gpucards.domain.errors import BadInput
from gpucards.domain.limits import MAX_FILE_BYTES, MAX_MEDIA_BYTES, MB
from gpucards.domain.progress import Progress, unwatched
from gpucards.formats.xml_tree import parse_xml


def xml_part(archive: zipfile.ZipFile, name: str, progress: Progress = unwatched) -> Element:
    if name not in archive.NameToInfo:
        return Element("absent")
    if archive.getinfo(name).file_size > MAX_FILE_BYTES:
        raise BadInput(f"Its text is larger than the limit of {MAX_FILE_BYTES // MB} MB.")
    with archive.open(name) as content:
        return parse_xml(content.read(MAX_FILE_BYTES).decode("utf-8-sig"), progress)


def picture_part(archive: zipfile.ZipFile, name: str) -> bytes | None:
    if name not in archive.NameToInfo:
        return None
    with archive.open(name) as picture:
        return picture.read(MAX_MEDIA_BYTES + 1)
