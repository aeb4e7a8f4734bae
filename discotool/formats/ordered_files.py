"""Writes files in parts that may come in any order, without keeping them in memory."""

import shutil
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from discotool.formats.atomic_write import AtomicWriter

# A file has its parts in the order of their keys, such as documents' ids. The empty key comes first.
Key = tuple[int, ...]


class _Part(NamedTuple):
    key: Key
    start: int
    size: int


class OrderedFiles:
    """No file stays open, since a release in many languages has more of them than macOS lets one open."""

    def __init__(self, output_files: AtomicWriter) -> None:
        self._output_files = output_files
        self._drafts: dict[Path, Path] = {}
        self._parts: dict[Path, list[_Part]] = {}

    @property
    def paths(self) -> list[Path]:
        return list(self._drafts)

    def add(self, path: Path, key: Key, text: str, *, header: str = "") -> None:
        """Adds a part to a file. If that begins the file, `header` is written first."""
        if path not in self._drafts:
            self._drafts[path] = self._output_files.draft(path)
            self._parts[path] = [_Part((), 0, self._drafts[path].write_bytes(header.encode()))]
        last = self._parts[path][-1]
        with self._drafts[path].open("ab") as file:
            self._parts[path].append(_Part(key, last.start + last.size, file.write(text.encode())))

    def finish(self) -> None:
        """Puts the parts of each file in order."""
        for path, parts in self._parts.items():
            if parts != sorted(parts):
                _rewrite(self._drafts[path], sorted(parts))


def _rewrite(draft: Path, parts: list[_Part]) -> None:
    with draft.open("r+b") as file, TemporaryFile(dir=draft.parent) as copy:
        shutil.copyfileobj(file, copy)
        file.seek(0)
        for part in parts:
            copy.seek(part.start)
            file.write(copy.read(part.size))
