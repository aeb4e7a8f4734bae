"""When a project is backed up, and going back to a backup."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from discotool.corpus.disk.paths import temporary_folder
from discotool.corpus.disk.sharing import explained
from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.progress import Progress, silent
from discotool.project.file.opening import ProjectFile, open_project
from discotool.project.reports import Report
from discotool.store.core import backups
from discotool.store.core.backups import Backup, listed

__all__ = ["Backup", "listed"]

INTERVAL_SECONDS = 15 * 60
# Up to this size, a backup is quicker than anybody notices.
_SMALL_BYTES = 50 * 10**6


def back_up(project: ProjectFile, reason: str = backups.REQUESTED, progress: Progress = silent) -> Report:
    path = _copy(project, reason, progress)
    backups.rotate(project.path)
    return Report(f"Backed up to {path}.", {"files": [str(path)]})


@contextmanager
def backed_up(project: ProjectFile, reason: str, progress: Progress = silent) -> Iterator[None]:
    """Backs up before a change. If that is refused, the backup is deleted, and pushes out no other."""
    path = _copy(project, reason, progress)
    try:
        yield
    except DiscotoolError:
        with suppress(OSError):
            path.unlink()
        raise
    backups.rotate(project.path)


def _copy(project: ProjectFile, reason: str, progress: Progress) -> Path:
    return backups.keep(project.path, project.store.copy(reason, lambda: progress("Backing up", 0, 0)))


def is_due(project: ProjectFile) -> bool:
    """Whether the project has changed since the last backup, and that is some time ago."""
    times = (backup.path.stat().st_mtime for backup in listed(project.path))
    # A backup that is dated in the future was made with a wrong clock, so it is ignored.
    last = max((made for made in times if made < time.time() + INTERVAL_SECONDS), default=0)
    return project.path.is_file() and last < min(project.path.stat().st_mtime, time.time() - INTERVAL_SECONDS)


def before_bulk_edit(project: ProjectFile) -> None:
    """Backs up first.

    For a large project a recent backup is enough, since the curator is waiting and can undo.
    """
    if project.path.stat().st_size <= _SMALL_BYTES or is_due(project):
        back_up(project, "before a bulk edit")


def describe(project: Path) -> Report:
    found = listed(project)
    lines = (
        f"{number:>3}  {when(backup)}  {size(backup):>9}  {backup.reason}"
        for number, backup in enumerate(found, start=1)
    )
    about = [
        {"file": str(backup.path), "made": backup.made.isoformat(), "reason": backup.reason}
        for backup in found
    ]
    return Report("\n".join(lines) or f"{project} has no backups.", {"backups": about})


def when(backup: Backup) -> str:
    return backup.made.strftime("%Y-%m-%d %H:%M:%S")


def size(backup: Backup) -> str:
    return f"{backup.size / 1e6:,.1f} MB"


def numbered(project: Path, number: int) -> Backup:
    """Returns the backup with that number. The newest is number 1."""
    found = listed(project)
    if not 0 < number <= len(found):
        raise DiscotoolError(f"There is no backup {number}: {project} has {len(found)}.", Remedy.LIST_BACKUPS)
    return found[number - 1]


def restore(project: Path, backup: Backup) -> Report:
    """Puts a backup in the place of a project, even a damaged or missing one. It backs that up first."""
    try:
        with temporary_folder(backup.path.parent, ".part") as folder:
            ready = folder / project.name
            shutil.copyfile(backup.path, ready)
            if not backups.is_sound(ready):
                raise DiscotoolError(f"The backup {backup.path} is damaged. Choose another.")
            open_project(ready).close()
            replaced = _set_aside(project)
            backups.put_back(ready, project)
    except OSError as error:
        raise explained(error, f"{project} could not be restored") from error
    summary = f"{project.name} is as it was on {when(backup)}."
    if replaced:
        summary += f" What it held until now is in {replaced}."
    return Report(summary, {"restored": str(backup.path), "files": [str(replaced)] if replaced else []})


def _set_aside(project: Path) -> Path | None:
    if not project.exists():
        return None
    if backups.is_sound(project):
        return backups.keep(project, backups.copy_file(project, backups.RESTORING))
    return backups.keep_damaged(project)
