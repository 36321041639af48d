"""Copied from a chat assistant's page, a code block starts with its language and a button."""

import re
from collections.abc import Iterator, Sequence

from gpucards.importing.questions import roles
from gpucards.importing.questions.rows import Row

_LANGUAGE = re.compile(
    "bash|sh|shell|console|powershell|python|c|cpp|cuda|java|javascript|typescript|go|rust|sql"
    "|yaml|json|xml|html|css|ini|toml|hcl|dockerfile|makefile|text|plaintext",
    re.IGNORECASE,
)
_BUTTONS = frozenset({"Copy code", "Copy Code", "CopyEdit", "Copy to clipboard"})
_UNDER_LANGUAGE = _BUTTONS | {"Copy"}  # alone, that may be an option
_FURTHER_BUTTONS = ("Edit", "Download")


def copy_buttons(rows: Sequence[Row]) -> Iterator[int]:
    """Where they stand, and the languages above them."""
    for at in [at for at, row in enumerate(rows) if row.text in _UNDER_LANGUAGE]:
        is_named = at > 0 and bool(_LANGUAGE.fullmatch(rows[at - 1].text))
        if rows[at].role is not roles.CODE and (is_named or rows[at].text in _BUTTONS):
            has_more = any(row.text in _FURTHER_BUTTONS for row in rows[at + 1 : at + 2])
            yield from range(at - is_named, at + 1 + has_more)
