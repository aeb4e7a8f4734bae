"""Replaces several files as one step, which is rolled back if it fails or is interrupted."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from discotool.corpus.disk import sync_files, sync_folders

# In the hidden staging folder: the list of files that are new, and the folder of replaced files.
_PLAN, _REPLACED = ".plan", ".replaced"


def swap(stage: Path, folder: Path, drafts: Mapping[Path, Path], stale: Sequence[Path]) -> None:
    """Moves the `drafts`, which are keyed by their final paths, into place, and removes the `stale` files."""
    if len(drafts) < 2 and not stale:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(path)
        return
    stage.mkdir(exist_ok=True)
    new = [path.relative_to(folder).as_posix() for path in drafts if not path.exists()]
    (stage / _PLAN).write_text(json.dumps(new), encoding="utf-8")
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
    """Whether a swap was interrupted. If so, `stage` may hold files that belong in its parent folder."""
    return (stage / _PLAN).exists()


def take_back(stage: Path) -> None:
    if not is_unfinished(stage):
        return
    folder, replaced = stage.parent, stage / _REPLACED
    # If the plan is incomplete, no file had been moved yet.
    with suppress(ValueError):
        names = map(Path, json.loads((stage / _PLAN).read_text(encoding="utf-8")))
        new = [folder / name for name in names if not name.anchor and ".." not in name.parts]
        for path in filter(Path.is_file, new):
            path.unlink()
        _drop_emptied(new, folder)
        sync_folders(path.parent for path in new)
    old = list(filter(Path.is_file, replaced.rglob("*")))
    _move_all(((path, folder / path.relative_to(replaced)) for path in old), folder)
    (stage / _PLAN).unlink()


def _move_all(moves: Iterable[tuple[Path, Path]], root: Path) -> None:
    """Moves each file and syncs the folders, so that a power cut cannot keep a later step without these."""
    touched: set[Path] = set()
    for source, target in moves:
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)
        touched.update([source.parent, *target.parents])
    sync_folders(touched - set(root.parents))


def _drop_emptied(gone: Iterable[Path], folder: Path) -> None:
    for path in gone:
        with suppress(OSError):
            for inner in path.relative_to(folder).parents[:-1]:
                (folder / inner).rmdir()
