"""A page that a browser saved as one file with its pictures (MHTML)."""

from email import message_from_bytes

from gpucards.domain.errors import BadInput
from gpucards.formats.text import decode


def unpacked_page(data: bytes) -> tuple[str, dict[str, bytes]]:
    """Its HTML, and its other parts by their addresses."""
    try:
        parts = list(message_from_bytes(data).walk())
    except RecursionError:
        parts = []
    contents = {
        part: content
        for part in parts
        if isinstance(content := part.get_payload(decode=True), bytes)
    }
    page = next((part for part in contents if part.get_content_type() == "text/html"), None)
    if page is None:
        raise BadInput("The saved page is damaged; save it again as HTML.")
    files = {str(part["Content-Location"]): content for part, content in contents.items()}
    return decode(contents[page]), files
