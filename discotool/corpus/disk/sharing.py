"""Files that another program has open. Windows lets nobody replace or delete them, and sometimes not read.

It reports that as it does a missing permission, so the file itself is asked which of the two it is.
"""

import ctypes
import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from discotool.corpus.disk.paths import LongPath, plain
from discotool.corpus.errors import DiscotoolError, InUse

# A virus scanner or a search index opens a new file for a moment.
PAUSES_SECONDS = (0.02, 0.08, 0.3, 0.6)
# Windows's numbers.
_READ = 0x80000000
_WRITE = 0x40000000
_SHARE_NOTHING = 0
_SHARE_ALL = 7
_OPEN_EXISTING = 3
_ACCESS_DENIED = 5
_SHARING_VIOLATION = 32


def is_held(path: Path) -> bool:
    """Whether any program, this one included, has the file open. Outside Windows, that is no obstacle."""
    return _clashes(path, _READ, _SHARE_NOTHING)


def is_locked(path: Path) -> bool:
    """Whether a program has the file open, and keeps others from reading it or from writing to it."""
    return _clashes(path, _READ | _WRITE, _SHARE_ALL)


def _clashes(path: Path, access: int, sharing: int) -> bool:
    if sys.platform != "win32":
        return False
    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.CreateFileW.restype = ctypes.c_void_p
    name = os.fspath(LongPath(path))
    handle = kernel.CreateFileW(name, ctypes.c_uint32(access), sharing, None, _OPEN_EXISTING, 0, None)
    if handle == ctypes.c_void_p(-1).value:
        return ctypes.get_last_error() == _SHARING_VIOLATION
    kernel.CloseHandle(ctypes.c_void_p(handle))
    return False


def require_unlocked(path: Path) -> None:
    for pause in PAUSES_SECONDS:
        if not is_locked(path):
            return
        time.sleep(pause)
    raise InUse(path)


def move(source: Path, target: Path) -> None:
    """Moves a file over `target`, or a folder to it. It outwaits a program that only looks at either."""
    for pause in PAUSES_SECONDS:
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in (_ACCESS_DENIED, _SHARING_VIOLATION):
                raise
            time.sleep(pause)
    source.replace(target)


def explained(error: OSError, what: str = "", path: Path | None = None) -> DiscotoolError:
    """Returns the error for a user.

    `what` says what failed, for causes other than a file that is open. `path` is the file that was being
    read, since an error in the middle of that names none.
    """
    named = [name for name in (path, error.filename2, error.filename) if isinstance(name, str | os.PathLike)]
    paths = [LongPath(plain(str(name))) for name in named]
    for file in paths:
        # A network drive tells macOS and Linux that the file is busy.
        if (error.errno == errno.EACCES and is_held(file)) or (error.errno == errno.EBUSY and file.is_file()):
            return InUse(file)
    cause = (error.strerror or str(error)).rstrip(".")
    if paths and not what:
        what = f"{paths[0]} cannot be used"
    return DiscotoolError(f"{what}: {cause}." if what else f"{cause}.")


@contextmanager
def noticing_use(path: Path | None = None) -> Iterator[None]:
    """Raises `InUse` for an error that is due to an open file, and lets any other error pass."""
    try:
        yield
    except OSError as error:
        if isinstance(failure := explained(error, path=path), InUse):
            raise failure from error
        raise
