"""Loads PySide without two costs that the window has no use for."""

import builtins
import os
import sys


def load_qt() -> None:
    """Call it before anything else imports PySide."""
    if sys.platform == "linux":  # as for any program: look a C function up when it is first called
        sys.setdlopenflags(os.RTLD_LAZY)
    # For `from __feature__ import`, PySide hooks every import and reads each module's source.
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import
