"""Finds the files that a path with * and ? stands for, as the shells of Linux and macOS do."""

import fnmatch
import re
from pathlib import Path

from discotool.corpus.disk.paths import LongPath, children
from discotool.corpus.errors import DiscotoolError
from discotool.formats.files import is_system_file

_WILDCARD = re.compile(r"[*?]")


def expand(pattern: Path) -> list[Path]:
    """Returns the matches in order, or the path itself if it has no wildcard.

    As is usual on Windows, case does not count, and brackets are part of a name.
    """
    parts = pattern.parts[1:] if pattern.anchor else pattern.parts
    if not any(map(_WILDCARD.search, parts)):
        return [pattern]
    found: list[Path] = [LongPath(pattern.anchor)]
    for part in parts:
        found = [path for folder in found if folder.is_dir() for path in _matches(folder, part)]
    if not found:
        raise DiscotoolError(f"No file or folder matches {pattern}.")
    return found


def _matches(folder: Path, name: str) -> list[Path]:
    if not _WILDCARD.search(name):
        return [folder / name] if (folder / name).exists() else []
    fits = re.compile(fnmatch.translate(name.replace("[", "[[]")), re.IGNORECASE).match
    return [path for path in children(folder) if fits(path.name) and not is_system_file(path.name)]
