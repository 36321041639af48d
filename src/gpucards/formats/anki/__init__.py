"""Anki's packages and text export. docs/anki.md says what travels in each direction."""

from gpucards.formats.anki.package_reader import read_package
from gpucards.formats.anki.package_writer import Contents, write_package
from gpucards.formats.anki.text_export import is_anki_text, read_anki_text

__all__ = ["Contents", "is_anki_text", "read_anki_text", "read_package", "write_package"]
