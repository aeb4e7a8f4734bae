"""Paths that have any length, and the same order, on every system."""

import ntpath
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, Self
from unicodedata import normalize

if sys.platform == "win32":
    from pathlib import WindowsPath as _SystemPath
else:
    from pathlib import PosixPath as _SystemPath

_EXTENDED = "\\\\?\\"
_EXTENDED_SHARE = "\\\\?\\UNC\\"


class LongPath(_SystemPath):
    """A path that Windows opens even if it has more than 260 characters. Each path from a user becomes one.

    The system is handed the extended form, which has no such limit. Messages show the path as it was given.
    A path that is derived from it is a `LongPath` too, but `Path(path)` and `str(path)` are not.
    """

    def __fspath__(self) -> str:
        return extended(str(self)) if sys.platform == "win32" else str(self)

    def resolve(self, strict: bool = False) -> Self:
        return type(self)(plain(os.path.realpath(self, strict=strict)))

    # Since Python 3.13, these three would hand the system the path as it is shown.

    def iterdir(self) -> Iterator[Self]:  # type: ignore[override]
        return self._below(self._as_handed().iterdir())

    def glob(self, pattern: str, **options: Any) -> Iterator[Self]:  # type: ignore[override]
        return self._below(self._as_handed().glob(pattern, **options))

    def rglob(self, pattern: str, **options: Any) -> Iterator[Self]:  # type: ignore[override]
        return self.glob(f"**/{pattern}", **options)

    def _as_handed(self) -> Path:
        return Path(os.fspath(self))

    def _below(self, found: Iterable[Path]) -> Iterator[Self]:
        depth = len(self._as_handed().parts)
        return (self.joinpath(*path.parts[depth:]) for path in found)


def extended(path: str) -> str:
    """Returns a Windows path in the form that the system takes literally, and at any length."""
    if path.startswith((_EXTENDED, "\\\\.\\")):
        return path
    # Only the anchor is made absolute, since Windows would drop the spaces and full stops that end a name.
    anchor = PureWindowsPath(path).anchor
    whole = ntpath.normpath(ntpath.join(plain(ntpath.abspath(anchor)), path[len(anchor) :]))
    if whole.startswith("\\\\"):
        return _EXTENDED_SHARE + whole[2:]
    return _EXTENDED + whole


def plain(path: str) -> str:
    """Returns a path that the system has named as a user would write it."""
    if path.startswith(_EXTENDED_SHARE):
        return "\\\\" + path.removeprefix(_EXTENDED_SHARE)
    # A volume without a drive letter has no other name.
    if path[len(_EXTENDED) + 1 :].startswith(":"):
        return path.removeprefix(_EXTENDED)
    return path


@contextmanager
def temporary_folder(within: Path | None = None, suffix: str = "") -> Iterator[Path]:
    """Yields a new folder, which is deleted afterwards. A file that a virus scanner still holds may stay."""
    parent = os.fspath(LongPath(within or gettempdir()))
    with TemporaryDirectory(suffix, dir=parent, ignore_cleanup_errors=True) as name:
        yield LongPath(plain(name))


def in_order(paths: Iterable[Path]) -> list[Path]:
    """Sorts by code points, folder by folder. Paths themselves compare without case on Windows."""
    # macOS may store a letter and its accent apart.
    return sorted(paths, key=lambda path: ([normalize("NFC", part) for part in path.parts], path.parts))


def children(folder: Path) -> list[Path]:
    """Returns the files and folders directly inside `folder`, in order."""
    return in_order(folder.iterdir())
