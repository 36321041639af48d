"""Loads PySide without the costs that the window has no use for."""

import builtins
import marshal
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType
from typing import Any

from platformdirs import user_cache_path

from gpucards.domain.errors import NotSaved

_EMBEDDED = "shibokensupport/"
_STUB_WRITER = "/pyi_generator.py"  # a tool for PySide's own build, and its slowest module to load


def load_qt() -> None:
    """Call it before anything else imports PySide."""
    if sys.platform == "linux":  # as for any program: look a C function up when it is first called
        sys.setdlopenflags(os.RTLD_LAZY)
    cache = user_cache_path("gpucards", appauthor=False) / f"pyside.{sys.implementation.cache_tag}"
    # For `from __feature__ import`, PySide hooks every import and reads each module's source.
    plain_import = builtins.__import__
    with compiling_once(cache):
        import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import


@contextmanager
def compiling_once(cache: Path) -> Iterator[None]:
    """PySide compiles its embedded modules at each start, which would be a seventh of the launch.

    Code is kept under its whole source, so it cannot go stale.
    """
    kept: dict[bytes, CodeType] = {}
    with suppress(OSError, EOFError, ValueError, TypeError):
        kept.update(marshal.loads(cache.read_bytes()))
    used, plain_compile = {}, builtins.compile

    def compile_or_recall(source: Any, filename: Any, *how: Any, **options: Any) -> Any:
        if not str(filename).startswith(_EMBEDDED):
            return plain_compile(source, filename, *how, **options)
        if filename.endswith(_STUB_WRITER):
            source = b""
        used[source] = kept.get(source) or plain_compile(source, filename, *how, **options)
        return used[source]

    builtins.compile = compile_or_recall
    try:
        yield
    finally:
        builtins.compile = plain_compile
    if used.keys() - kept.keys():
        _keep(cache, marshal.dumps(used))


def _keep(cache: Path, code: bytes) -> None:
    from gpucards.services.atomic import replacing

    with suppress(OSError, NotSaved):  # then the next launch compiles again
        cache.parent.mkdir(parents=True, exist_ok=True)
        with replacing(cache) as unfinished:
            unfinished.write_bytes(code)
