"""Checksums for the folders of fine-tuned models, which lie beside the project."""

import json
from pathlib import Path

from discotool.corpus.disk import sync_files, sync_folders
from discotool.corpus.disk.paths import children
from discotool.formats.atomic_write import digest_of

_CHECKSUMS = "checksums.json"


def seal(folder: Path) -> None:
    """Adds the checksums, and syncs the folder, so that a power cut leaves no version without its files."""
    files = [path for path in children(folder) if path.name != _CHECKSUMS]
    checksums = {path.name: digest_of(path) for path in files}
    (folder / _CHECKSUMS).write_text(json.dumps(checksums, indent=1), encoding="utf-8")
    sync_files([*files, folder / _CHECKSUMS])
    sync_folders([folder, *folder.parents[:2]])


def is_damaged(folder: Path) -> bool:
    """Returns whether a file differs from its checksum. A folder without checksums counts as whole."""
    if not (folder / _CHECKSUMS).exists():
        return False
    try:
        checksums = json.loads((folder / _CHECKSUMS).read_bytes())
        found = {path.name: digest_of(path) for path in folder.iterdir() if path.name in checksums}
    except (OSError, ValueError, TypeError):
        return True
    return found != checksums
