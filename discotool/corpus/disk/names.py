"""File names that every system can hold, and can tell apart."""

import ntpath
import re
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath
from unicodedata import normalize

from discotool.corpus.errors import DiscotoolError

IS_WINDOWS = sys.platform == "win32"
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


def portable(name: str) -> str:
    """Returns the name, changed only if Windows could not give it to a file."""
    name = _FORBIDDEN.sub("_", name).rstrip(". ") or "_"
    return f"_{name}" if _is_device(name) else name


def _is_device(name: str) -> bool:
    # Explorer refuses COM0 and LPT0 too, which Python does not list.
    name = name.replace("0", "1")
    if sys.version_info >= (3, 13):
        return ntpath.isreserved(name)
    return PureWindowsPath(name).is_reserved()


def require_possible(path: Path) -> None:
    """On Windows, raises if creating `path` would make a file or folder that other programs cannot open."""
    if not IS_WINDOWS:
        return
    for part in (path, *path.parents):
        if part.name not in ("", "..") and portable(part.name) != part.name and not part.exists():
            raise DiscotoolError(f"Windows does not allow the name “{part.name}”. Choose another name.")


def name_key(name: str) -> str:
    """Returns the same key for names that Windows or macOS takes for the same file."""
    return normalize("NFC", name).casefold()


def unused(wanted: str, taken: set[str]) -> str:
    """Returns the name or relative path, numbered if its key is in `taken`, and adds the key of that."""
    path = PurePosixPath(wanted)
    name = wanted
    number = 1
    while name_key(name) in taken:
        number += 1
        name = str(path.with_stem(f"{path.stem}_{number}"))
    taken.add(name_key(name))
    return name
