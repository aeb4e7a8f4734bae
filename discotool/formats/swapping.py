"""Replaces several files as one step, which is rolled back if it fails or is interrupted."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from discotool.corpus.disk import sync_files, sync_folders
from discotool.corpus.disk.sharing import move

# In the hidden staging folder: the digests of the files that move in, and the folder of replaced files.
_PLAN, _REPLACED = ".plan", ".replaced"


def swap(stage: Path, folder: Path, drafts: Mapping[Path, Path], stale: Sequence[Path]) -> None:
    """Moves the `drafts`, which are keyed by their final paths, into place, and removes the `stale` files."""
    if len(drafts) < 2 and not stale:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            move(draft, path)
        return
    stage.mkdir(exist_ok=True)
    plan = {path.relative_to(folder).as_posix(): digest_of(draft) for path, draft in drafts.items()}
    (stage / _PLAN).write_text(json.dumps(plan), encoding="utf-8")
    sync_files([stage / _PLAN])
    sync_folders([stage, stage.parent])
    try:
        old = filter(Path.exists, (*stale, *drafts))
        _move_all(((path, stage / _REPLACED / path.relative_to(folder)) for path in old), stage.parent)
        _move_all(((draft, path) for path, draft in drafts.items()), stage.parent)
    except BaseException:
        take_back(stage)
        raise
    (stage / _PLAN).unlink()
    _drop_emptied(stale, folder)


def is_unfinished(stage: Path) -> bool:
    """Returns whether a swap was interrupted, so that `stage` may hold files of its parent folder."""
    return (stage / _PLAN).exists()


def take_back(stage: Path) -> None:
    """Undoes an interrupted swap. A file that somebody has changed or added since then stays."""
    if not is_unfinished(stage):
        return
    folder = stage.parent
    replaced = stage / _REPLACED
    moved_in = [
        path
        for name, digest in _planned(stage).items()
        if (path := folder / name).is_file() and digest_of(path) == digest
    ]
    for path in moved_in:
        path.unlink()
    _drop_emptied(moved_in, folder)
    sync_folders(path.parent for path in moved_in)
    old = {path: folder / path.relative_to(replaced) for path in replaced.rglob("*") if path.is_file()}
    _move_all(((path, home) for path, home in old.items() if not home.exists()), folder)
    (stage / _PLAN).unlink()


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _planned(stage: Path) -> dict[Path, str]:
    """Returns the digests of the files that the swap has moved in, by their path in the folder."""
    try:
        plan = json.loads((stage / _PLAN).read_text(encoding="utf-8"))
    except ValueError:
        # If the plan is incomplete, no file had been moved yet.
        return {}
    # An older plan is a list of names, which cannot show that a file is unchanged.
    if not isinstance(plan, dict):
        return {}
    return {
        path: digest
        for name, digest in plan.items()
        if not (path := Path(name)).anchor and ".." not in path.parts and not (stage / path).exists()
    }


def _move_all(moves: Iterable[tuple[Path, Path]], root: Path) -> None:
    """Moves each file and syncs the folders, so that a power cut cannot keep a later step without these."""
    touched: set[Path] = set()
    for source, target in moves:
        target.parent.mkdir(parents=True, exist_ok=True)
        move(source, target)
        touched.update([source.parent, *target.parents])
    sync_folders(touched - set(root.parents))


def _drop_emptied(gone: Iterable[Path], folder: Path) -> None:
    for path in gone:
        with suppress(OSError):
            for inner in path.relative_to(folder).parents[:-1]:
                (folder / inner).rmdir()
