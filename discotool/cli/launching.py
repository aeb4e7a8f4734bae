"""Opens the window, or says which display or system library is missing. Qt itself would just abort."""

import ctypes
import os
import re
import sys
from pathlib import Path

from discotool.corpus.errors import DiscotoolError

# Debian's package names, where they cannot be derived from the library's name and version.
_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}


def open_window(project: Path | None, *, demo: bool, from_desktop: bool) -> int:
    try:
        if sys.platform == "linux" and os.environ.get("QT_QPA_PLATFORM", "xcb") == "xcb":
            _require_x()
        from discotool.gui.shell.application import run
    except (ImportError, OSError) as error:
        if missing := re.search(r"(lib[\w.+-]+)\.so\.(\d+): cannot open", str(error)):
            raise DiscotoolError(_lacking(missing[1], missing[2])) from error
        raise
    return run(project, demo=demo, from_desktop=from_desktop)


def _require_x() -> None:
    if os.environ.get("WAYLAND_DISPLAY") and "QT_QPA_PLATFORM" not in os.environ:
        return
    if not os.environ.get("DISPLAY"):
        raise DiscotoolError(
            "The window needs a display, but none was found. The other commands work without a display."
        )
    from discotool.gui.shell.system import x_plugin

    if x_plugin().is_file():
        ctypes.CDLL(str(x_plugin()))


def _lacking(name: str, number: str) -> str:
    library = f"{name}.so.{number}"
    dash = "-" if name[-1].isdigit() else ""
    package = _PACKAGES.get(library, f"{name.lower()}{dash}{number}")
    return (
        f"The window needs the system library {library}. On Debian or Ubuntu: sudo apt install {package}. "
        f"On Fedora: sudo dnf install '{library}()(64bit)'. The other commands work without it."
    )
