"""Makes written files and their names survive a power cut.

A file's content is safe once the file is synced. Its name is safe once the folder that holds it is synced.
"""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def sync_files(paths: Iterable[Path]) -> None:
    """Not for an open project: closing any handle on it would drop SQLite's locks."""
    waiting = list(paths)
    while waiting:
        with waiting.pop().open("r+b") as file:
            _sync(file.fileno(), is_last=not waiting)


def sync_folders(paths: Iterable[Path]) -> None:
    """Skips those that are gone or cannot be synced, as on Windows and on some network drives."""
    waiting = [path for path in set(paths) if path.is_dir()]
    while waiting:
        with suppress(OSError):
            descriptor = os.open(waiting.pop(), os.O_RDONLY)
            try:
                _sync(descriptor, is_last=not waiting)
            finally:
                os.close(descriptor)


def _sync(descriptor: int, *, is_last: bool) -> None:
    os.fsync(descriptor)
    # On macOS, fsync leaves the data in the drive's cache. Flushing that is slow, and covers all files.
    if sys.platform == "darwin" and is_last:
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
