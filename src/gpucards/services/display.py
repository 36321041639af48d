"""Card text for the window, which reaches formats only through the services."""

from gpucards.formats.conversion import with_markup
from gpucards.formats.markup import to_html

__all__ = ["to_html", "with_markup"]
