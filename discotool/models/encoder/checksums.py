"""Checks downloaded files against their checksums, and notes the result so that each is read only once."""

import json
import os
import re
from contextlib import suppress
from hashlib import sha1, sha256
from pathlib import Path
from typing import Any

from discotool.corpus.progress import Progress
from discotool.models.encoder.catalog import user_folder

SHA256_LENGTH = 64
MEGABYTE = 10**6


def is_checksum(text: str) -> bool:
    """Returns whether it is a SHA-256, which the hub gives for weights, or a SHA-1, as for other files."""
    return bool(re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", text))


def matches(path: Path, checksum: str, progress: Progress) -> bool:
    """Reads the whole file, and returns whether it has that checksum."""
    size = path.stat().st_size
    # The hub's SHA-1 is git's, which begins with the size. Some mirrors give the plain one.
    digests = [sha256()] if len(checksum) == SHA256_LENGTH else [sha1(b"blob %d\0" % size), sha1()]
    with path.open("rb") as file:
        while block := file.read(MEGABYTE):
            for digest in digests:
                digest.update(block)
            progress("Checking the download", file.tell() // MEGABYTE, size // MEGABYTE)
    return any(digest.hexdigest() == checksum for digest in digests)


def still_matches(path: Path, checksum: str, progress: Progress) -> bool:
    """Is like `matches`, but does not read a file that has not been written since it last matched."""
    if _read_note(path) == _note(path, checksum):
        return True
    if not matches(path, checksum, progress):
        return False
    note_match(path, checksum)
    return True


def note_match(path: Path, checksum: str) -> None:
    # Without its note, the file is only read again.
    with suppress(OSError):
        _note_path(path).parent.mkdir(parents=True, exist_ok=True)
        _note_path(path).write_text(json.dumps(_note(path, checksum)), encoding="utf-8")


def noted_checksum(path: Path) -> str | None:
    """Returns the checksum that the file had when it last matched."""
    return _read_note(path).get("checksum")


def _note(path: Path, checksum: str) -> dict[str, Any]:
    about = path.stat()
    return {"checksum": checksum, "size": about.st_size, "written": about.st_mtime_ns}


def _read_note(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(_note_path(path).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _note_path(path: Path) -> Path:
    name = sha256(os.fsencode(path.absolute())).hexdigest()[:32]
    return user_folder("cache") / "checked" / f"{name}.json"
